-- name: beside_the_pool
-- The pool's rate at each game, stakes and table size, weighted by this player's chances there.
WITH pools AS (
    SELECT
        {reads.kind_of_table}, unit, list_contains($ids, player_id) AS own,
        sum(COLUMNS('_did$|_could$'))::BIGINT
    FROM {pool}
    WHERE verdict = 'valid' OR (verdict = 'invalid' AND getvariable('invalid_too'))
    GROUP BY ALL
),
counts AS (
    SELECT game, structure, unit, stakes, seats, own, unnest($rates) AS rate,
        unnest([{did}]) AS did, unnest([{could}]) AS could
    FROM pools
)
SELECT
    rate, sum(one.did)::BIGINT AS did, sum(one.could)::BIGINT AS could,
    sum(one.could * pool.did / pool.could) AS expected,
    sum(
        one.could * (pool.did + 1) * (pool.could - pool.did + 1) / (pool.could + 2) ** 2
        * (1 + one.could / pool.could)
    ) AS variance
FROM (FROM counts WHERE own AND could > 0) AS one
JOIN (FROM counts WHERE NOT own AND could > 0) AS pool USING (game, structure, unit, stakes, seats, rate)
GROUP BY rate
ORDER BY list_position($rates, rate)

-- name: results_in_spots
-- A hand counts for a rate if it gave the chance, whatever was done, so that no choice of the player's
-- picks out their good cards. Their own hands count at all-in EV, as they are few and the pool's many.
WITH seats AS (
    SELECT {reads.kind_of_table}, true AS own, ev_net / big_blind AS result, {had_the_chance}
    FROM {results} WHERE big_blind > 0 AND list_contains($ids, player_id)
    UNION ALL
    SELECT {reads.kind_of_table}, false, net / big_blind, {had_the_chance}
    FROM {pool}
    WHERE big_blind > 0 AND net IS NOT NULL AND NOT list_contains($ids, player_id)
        AND (verdict = 'valid' OR (verdict = 'invalid' AND getvariable('invalid_too')))
),
-- Few sets of chances occur, so the hands are summed by those before they are shared among the rates.
sums AS (
    SELECT * EXCLUDE (result), count(*) AS alike, sum(result) AS total, sum(result ** 2) AS squares
    FROM seats GROUP BY ALL
),
spots AS (
    SELECT
        game, structure, stakes, seats, own, rate, sum(alike) AS hands, sum(total) / hands AS mean,
        greatest(sum(squares) - hands * mean ** 2, 0) / nullif(hands - 1, 0) AS variance
    FROM (SELECT *, unnest($rates) AS rate, unnest([{could}]) AS chance FROM sums)
    WHERE chance
    GROUP BY game, structure, stakes, seats, own, rate
)
SELECT
    rate, sum(one.hands)::BIGINT AS hands,
    100 * sum(one.hands * one.mean) / sum(one.hands) AS own_bb100,
    100 * sum(one.hands * pool.mean) / sum(one.hands) AS pool_bb100,
    -- A few hands that happen to be small show too little spread, so the pool's is the least taken.
    100 * sqrt(sum(
        one.hands * greatest(one.variance, pool.variance) + one.hands ** 2 * pool.variance / pool.hands
    )) / sum(one.hands) AS error
FROM (FROM spots WHERE own) AS one
JOIN (FROM spots WHERE NOT own AND hands > 1) AS pool USING (game, structure, stakes, seats, rate)
GROUP BY rate

-- name: kind_of_table
game, structure, CASE WHEN tournament IS NULL THEN stakes ELSE '' END AS stakes, coalesce(table_size, players) AS seats

-- name: showdowns
WITH shown AS (
    SELECT hand_id, seat, cards, board, game, won > 0 AS won FROM results
    WHERE showdown AND cards IS NOT NULL ORDER BY hand_id DESC LIMIT 2000
),
rounds AS (
    SELECT hand_id, min(ordinal) AS first, string_agg(action, '-' ORDER BY ordinal) AS play
    FROM decisions SEMI JOIN shown USING (hand_id, seat) GROUP BY hand_id, street, purchase
)
SELECT shown.*, string_agg(play, ', ' ORDER BY first) AS line
FROM shown JOIN rounds USING (hand_id)
GROUP BY ALL
ORDER BY hand_id DESC

-- name: against_me
-- Of what a loser loses in a hand, each winner is taken to get their share of the winnings.
WITH shared AS (
    SELECT hand_id, net AS theirs, mine FROM results
    JOIN (SELECT hand_id, net AS mine FROM player_hands WHERE player_id IN (SELECT unnest($mine))) USING (hand_id)
),
sides AS (
    SELECT hand_id, sum(net) FILTER (net > 0) AS winnings, sum(-net) FILTER (net < 0) AS losses
    FROM player_hands SEMI JOIN shared USING (hand_id) GROUP BY hand_id
)
SELECT
    count(*) AS hands, count_if(theirs * mine < 0)::BIGINT AS pots,
    coalesce(sum(theirs * abs(mine) / greatest(winnings, losses)) FILTER (theirs * mine < 0), 0)::DECIMAL(18, 2) AS net
FROM shared JOIN sides USING (hand_id)
HAVING count(*) > 0
