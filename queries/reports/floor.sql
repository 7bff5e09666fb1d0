-- name: shifts
-- The pace runs from the start of one hand to that of a later one. It leaves out hands that were
-- missed, and a break, which is more than twenty minutes a hand.
WITH dealt AS (
    SELECT
        hand_id, game_id, table_name, dealer, moment,
        started::TIME <> TIME '00:00:00' AND moment IS DISTINCT FROM lag(moment) OVER play AS is_timed,
        row_number() OVER play AS place,
        dealer IS DISTINCT FROM lag(dealer) OVER play AS is_push,
        coalesce(lag(ends_in_gap) OVER play, false) OR follows_gap AS resumes
    FROM (
        SELECT
            *, hand_id IN (SELECT hand_id FROM chip_moves WHERE kind = 'gap') AS ends_in_gap,
            hand_id IN (SELECT hand_id FROM findings WHERE code = 'hand-gap') AS follows_gap
        FROM house_takes WHERE verdict NOT IN ('counts', 'unsettled')
    )
    WINDOW play AS (PARTITION BY game_id, table_name ORDER BY place_in_game, moment, hand_id)
),
runs AS (
    SELECT *, count_if(is_push) OVER play AS shift, count_if(resumes) OVER play AS stretch
    FROM dealt WINDOW play AS (PARTITION BY game_id, table_name ORDER BY place)
),
paces AS (
    SELECT
        hand_id, lead(place) OVER timed - place AS timed_hands,
        date_diff('second', moment, lead(moment) OVER timed) AS seconds
    FROM runs WHERE is_timed
    WINDOW timed AS (PARTITION BY game_id, table_name, stretch ORDER BY place)
    QUALIFY (timed_hands = 1 OR lead(shift) OVER timed = shift) AND seconds BETWEEN 1 AND 1200 * timed_hands
),
faults AS (
    SELECT hand_id, count(*) AS faults FROM findings WHERE severity = 'error' OR ruled GROUP BY hand_id
)
SELECT
    arg_min(dealer, hand_id) AS dealer, arg_min(table_shown, hand_id) AS "table", unit,
    count_if(verdict NOT IN ('counts', 'unsettled'))::BIGINT AS hands,
    coalesce(sum(timed_hands), 0)::BIGINT AS timed_hands, coalesce(sum(seconds), 0)::BIGINT AS seconds,
    coalesce(sum(rake - house_drop), 0) AS rake, coalesce(sum(house_drop), 0) AS "drop",
    coalesce(sum(charges - coalesce(tipped, 0)), 0) AS time, coalesce(sum(tipped), 0) AS tips,
    coalesce(sum(faults), 0)::BIGINT AS faults,
    coalesce(list(hand_id) FILTER (format = 'dealer-log'), []) AS typed_hands
FROM (SELECT *, CASE WHEN site = 'pokernow' THEN 'PokerNow' ELSE table_name END AS table_shown FROM house_takes)
LEFT JOIN paces USING (hand_id) LEFT JOIN faults USING (hand_id)
WHERE hand_id IN (SELECT hand_id FROM chosen_hands)
GROUP BY lower(dealer), lower(table_shown), unit
ORDER BY unit, lower(dealer) NULLS LAST, lower(table_shown) NULLS LAST

-- name: faults
SELECT
    hand_id AS id, number AS hand, day, dealer, CASE WHEN site <> 'pokernow' THEN table_name END AS "table",
    code, severity, findings.line, player, message, line_text, ruled
FROM findings JOIN hands_in_books USING (hand_id)
WHERE (severity = 'error' OR ruled) AND status = 'counted' AND hand_id IN (SELECT hand_id FROM chosen_hands)
ORDER BY day DESC, hand_id, ordinal LIMIT $most
