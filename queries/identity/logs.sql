-- name: rows
SELECT
    part_id, game_id, own_game_id, path, source, document_id, format, part, rules_name, rules_yaml,
    zone, seen, entry
FROM logs
LEFT JOIN (
    SELECT part_id, max(entry) AS entry FROM set_aside JOIN journal USING (entry) WHERE NOT undone GROUP BY ALL
) USING (part_id)
WHERE {which}
ORDER BY part_id

-- name: of_games
game_id IN (SELECT unnest($games::INTEGER[]))

-- name: last_seen_in
(path, seen) IN (
    SELECT (path, max(seen)) FROM logs WHERE path IN (SELECT unnest($paths::VARCHAR[])) GROUP BY path
)

-- name: last_ids
SELECT
    greatest(coalesce(max(part_id), 0), (SELECT coalesce(max(part_id), 0) FROM set_aside)),
    coalesce(max(seen), 0)
FROM logs

-- name: last_game
SELECT coalesce(max(game_id), 0) FROM games

-- name: likely_games
-- Only the longest few games with a key are looked at, so the work does not grow with the store.
WITH holders AS (
    SELECT key, game_id AS game, max(hands) AS hands
    FROM match_keys SEMI JOIN new_keys USING (key) JOIN logs USING (part_id)
    GROUP BY ALL
    UNION ALL SELECT key, -part_id, hands FROM new_keys
),
longest AS (
    SELECT key, game, count(*) OVER (PARTITION BY key) AS games
    FROM holders
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY hands DESC, game DESC) <= $rare
),
likely AS (
    SELECT part_id, game
    FROM (SELECT *, count(*) OVER (PARTITION BY part_id) AS keys FROM new_keys) JOIN longest USING (key)
    WHERE game <> -part_id
    GROUP BY ALL
    HAVING min(key) < 0 OR min(games) <= $rare OR 2 * count(*) >= any_value(keys)
)
SELECT part_id, list(game ORDER BY game) FROM likely GROUP BY part_id

-- name: site_hands
SELECT hand_id, game_id, path FROM hands
WHERE game_id IN (SELECT unnest($games::INTEGER[])) AND document_id IS NULL AND status IN ('counted', 'copy')
ORDER BY game_id, path, started, hand_id

-- name: site_parts_set_aside
SELECT part_id, max(entry) FROM set_aside JOIN journal USING (entry) WHERE NOT undone AND part_id < 0 GROUP BY ALL

-- name: keep
DELETE FROM logs WHERE part_id IN (SELECT part_id FROM new_logs);
DELETE FROM match_keys WHERE part_id IN (SELECT part_id FROM new_logs);
INSERT INTO logs BY NAME FROM new_logs;
INSERT INTO match_keys SELECT part_id, key FROM new_keys SEMI JOIN new_logs USING (part_id);
INSERT INTO games (game_id) SELECT DISTINCT game_id FROM new_logs ANTI JOIN games USING (game_id)

-- name: forget
DELETE FROM logs WHERE part_id IN (SELECT unnest($parts::INTEGER[]))

-- name: set_aside
INSERT INTO set_aside (entry, part_id) SELECT $entry, unnest($parts::INTEGER[])
