-- The ledger's questions, where the season is that of some players. `ids` are theirs.

-- name: units
SELECT unit FROM hands_in_books
WHERE status = 'counted' AND unit <> 'tournament chips'
    AND hand_id IN (SELECT hand_id FROM player_hands WHERE player_id IN ({ids}))
GROUP BY unit ORDER BY count(*) DESC, unit

-- name: biggest_pot
SELECT hand_id AS id, day, pot, arg_max(person_id, net) AS person_id
FROM (
    FROM hands_in_books
    WHERE unit = getvariable('season_unit') AND NOT for_prizes AND status = 'counted' AND verdict IN ('valid', 'invalid')
        AND hand_id IN (SELECT hand_id FROM player_hands WHERE player_id IN ({ids}) AND won > 0 AND net > 0)
        AND hand_id NOT IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
    ORDER BY pot DESC, hand_id LIMIT 1
)
JOIN player_hands USING (hand_id) JOIN people USING (player_id)
WHERE player_id IN ({ids})
GROUP BY ALL

-- name: in_doubt
SELECT count(*) FROM hands_in_books
WHERE unit = getvariable('season_unit') AND status = 'counted' AND (
    verdict IN ('incomplete', 'unreadable', 'unsupported')
    OR hand_id IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
    OR (NOT for_prizes AND hand_id IN (SELECT hand_id FROM still_owed))
) AND (
    -- Who played a hand that could not be read is not known, so one at their games may be theirs.
    hand_id IN (SELECT hand_id FROM player_hands WHERE player_id IN ({ids}))
    OR (
        hand_id NOT IN (SELECT hand_id FROM player_hands)
        AND hash(site, table_name, day) IN (
            SELECT hash(site, table_name, day) FROM hands_in_books
            WHERE hand_id IN (SELECT hand_id FROM player_hands WHERE player_id IN ({ids}))
        )
    )
)
