-- `ids` are the players whose season it is. With none, it is everyone's.

-- name: nights
-- With a rate each game is rounded by itself, as it is in the ledger.
-- Each log with no date is a night of its own, which goes by the first of its games.
WITH undated AS (
    SELECT game_id, min(game_id) OVER (PARTITION BY arg_min(document_id, hand_id)) AS undated_night
    FROM hands_in_books SEMI JOIN (FROM game_days WHERE is_own AND day IS NULL) USING (game_id)
    WHERE status = 'counted' AND document_id IS NOT NULL
    GROUP BY game_id
)
SELECT
    coalesce(person_id, player_id) AS person_id, day, undated_night, CASE WHEN $by_game THEN game_id END AS game,
    count_if(kind = 'hand')::BIGINT AS hands, sum(result_of(kind, amount, owed))::DECIMAL(38, 2) AS net
FROM booked JOIN (SELECT game_id, day FROM game_days WHERE is_own) USING (game_id)
LEFT JOIN undated USING (game_id) LEFT JOIN aliases USING (player_id)
WHERE unit = $unit
GROUP BY ALL
HAVING bool_or(kind NOT IN ('buy-in', 'cash-out'))
ORDER BY day NULLS FIRST, undated_night, game, person_id

-- name: units
SELECT unit FROM hands_in_books
WHERE status = 'counted' AND unit <> 'tournament chips'
    AND (len($ids::INTEGER[]) = 0 OR hand_id IN (SELECT hand_id FROM entries WHERE list_contains($ids::INTEGER[], player_id)))
GROUP BY unit ORDER BY count(*) DESC, unit

-- name: biggest_pot
SELECT hand_id AS id, day, pot, arg_max(person_id, net) AS person_id
FROM (
    FROM hands_in_books
    WHERE unit = $unit AND NOT for_prizes AND status = 'counted' AND verdict IN ('valid', 'invalid')
        AND (len($ids::INTEGER[]) = 0 OR hand_id IN (
            SELECT hand_id FROM player_hands WHERE list_contains($ids::INTEGER[], player_id) AND won > 0 AND net > 0
        ))
        AND hand_id NOT IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
    ORDER BY pot DESC, hand_id LIMIT 1
)
JOIN player_hands USING (hand_id) JOIN people USING (player_id)
WHERE len($ids::INTEGER[]) = 0 OR list_contains($ids::INTEGER[], player_id)
GROUP BY ALL

-- name: in_doubt
SELECT count(*) FROM hands_in_books
WHERE unit = $unit AND status = 'counted' AND (
    verdict IN ('incomplete', 'unreadable', 'unsupported')
    OR hand_id IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
    OR (NOT for_prizes AND hand_id IN (SELECT hand_id FROM still_owed))
) AND (
    -- Who played a hand that could not be read is not known, so one at their games may be theirs.
    hand_id IN (SELECT hand_id FROM player_hands WHERE list_contains($ids::INTEGER[], player_id))
    OR (
        hand_id NOT IN (SELECT hand_id FROM player_hands)
        AND hash(site, table_name, day) IN (
            SELECT hash(site, table_name, day) FROM hands_in_books
            WHERE hand_id IN (SELECT hand_id FROM player_hands WHERE list_contains($ids::INTEGER[], player_id))
        )
    )
)
