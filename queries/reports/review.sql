-- name: largest
-- The seats with the most big blinds won or lost. Folds cost less, so they are ranked apart.
WITH seats AS (
    SELECT
        hand_id, seat, person_id, number, position, cards, board,
        (net / big_blind)::DOUBLE AS net_bb, (paid / big_blind)::DOUBLE AS paid_bb,
        tournament IS NOT NULL AND paid = stack AND won = 0 AS went_out
    FROM results
    WHERE net <> 0 AND big_blind > 0
        AND (len($ids::INTEGER[]) = 0 OR list_contains($ids::INTEGER[], player_id))
    QUALIFY row_number() OVER (PARTITION BY showdown ORDER BY abs(net_bb) DESC, hand_id, seat) <= $most
),
endings AS (
    SELECT hand_id, seat, arg_max(action, ordinal) AS last_action, arg_max(street, ordinal) AS last_street
    FROM decisions SEMI JOIN seats USING (hand_id, seat) GROUP BY ALL
),
-- Every player of an all-in is in its first pot.
all_ins AS (
    SELECT hand_id, seat, arg_min(equity, pot)::DOUBLE AS equity, count(*) OVER (PARTITION BY hand_id) AS contenders
    FROM all_in_pots SEMI JOIN seats USING (hand_id)
    JOIN (FROM equities UNION ALL FROM fresh_equities) USING (matchup, contender)
    GROUP BY hand_id, seat
)
SELECT
    hand_id AS id, number AS hand, player, seat, position, cards, board, net_bb, paid_bb, went_out,
    last_action, last_street, equity, contenders
FROM seats
JOIN people ON people.player_id = seats.person_id
LEFT JOIN endings USING (hand_id, seat)
LEFT JOIN all_ins USING (hand_id, seat)
ORDER BY abs(net_bb) DESC, id, seat
