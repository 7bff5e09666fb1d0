-- name: games_of_entry
SELECT game_id FROM logs JOIN set_aside USING (part_id) WHERE entry = $entry
UNION SELECT game_id FROM hands JOIN set_aside ON hands.hand_id = -part_id WHERE entry = $entry

-- name: hands_of
SELECT DISTINCT hand_id FROM set_aside WHERE hand_id IS NOT NULL AND entry IN (SELECT unnest($entries::INTEGER[]))

-- name: set_hands_aside
-- With a path, that file no longer gives the hand. Without one, the hand is wrong whoever gives it.
INSERT INTO set_aside (entry, hand_id, path) SELECT $entry, unnest($hands::INTEGER[]), unnest($paths::VARCHAR[])

-- name: rivals
-- For each file: the other tellings of its hands, and those that it once gave at the same table
-- on the same day, and has no longer.
WITH standing AS NOT MATERIALIZED (FROM hands WHERE document_id IS NULL AND status IN ('counted', 'conflict', 'copy')),
kept AS (SELECT given.path AS file, hands.* FROM given JOIN hands USING (hand_id)),
givers AS (
    SELECT hand_id, path, source FROM standing
    UNION ALL SELECT hand_id, path, source FROM copies
),
losers AS (
    SELECT file, other.hand_id, NULL AS path
    FROM kept JOIN standing AS other USING (identity)
    WHERE other.hand_id NOT IN (SELECT hand_id FROM given)
    UNION
    SELECT givers.path, hand_id, givers.path
    FROM givers JOIN standing USING (hand_id)
    WHERE $whole AND (givers.path, table_name, day) IN (SELECT (file, table_name, day) FROM kept)
        AND (hand_id, givers.path) NOT IN (SELECT (hand_id, path) FROM given)
)
SELECT
    (SELECT any_value(source) FROM givers WHERE givers.path = file),
    list_sort(list(DISTINCT source)), list_sort(list(DISTINCT game_id)), list(hand_id), list(losers.path)
FROM losers JOIN standing USING (hand_id)
GROUP BY file
ORDER BY file

-- name: due
CREATE OR REPLACE TEMP TABLE due AS
WITH affected AS MATERIALIZED (
    SELECT hand_id, identity, status, game_id, path, source, line FROM hands
    WHERE document_id IS NULL AND identity IN (SELECT identity FROM hands SEMI JOIN touched USING (hand_id))
),
aside AS MATERIALIZED (FROM set_aside JOIN journal USING (entry) WHERE NOT undone AND hand_id IS NOT NULL),
givers AS (
    SELECT hand_id, path, source, line, false AS is_heir FROM affected
    UNION ALL SELECT hand_id, path, source, line, true FROM copies SEMI JOIN affected USING (hand_id)
),
standing AS (
    SELECT DISTINCT ON (hand_id) * FROM givers
    ANTI JOIN aside USING (hand_id, path) ANTI JOIN (FROM aside WHERE path IS NULL) USING (hand_id)
    ORDER BY hand_id, is_heir, path
)
SELECT
    hand_id, status AS was, game_id, standing.path, standing.source, standing.line, is_heir,
    CASE
        WHEN is_heir IS NULL THEN CASE WHEN is_replaced THEN 'replaced' ELSE 'removed' END
        WHEN hand_id > min(hand_id) FILTER (is_heir IS NOT NULL) OVER (PARTITION BY identity)
            AND NOT list_contains($apart::INTEGER[], hand_id) THEN 'conflict'
        WHEN status = 'copy' THEN 'copy'
        ELSE 'counted'
    END AS status
FROM affected
LEFT JOIN standing USING (hand_id)
LEFT JOIN (SELECT hand_id, bool_or(kind = 'replacement') AS is_replaced FROM aside GROUP BY ALL) USING (hand_id)

-- name: changed
SELECT hand_id, was, status, game_id, source FROM due WHERE was <> status OR is_heir ORDER BY hand_id

-- name: apply
INSERT INTO copies SELECT hand_id, path, source, line FROM hands SEMI JOIN (FROM due WHERE is_heir) USING (hand_id);
DELETE FROM copies WHERE (hand_id, path) IN (SELECT (hand_id, path) FROM due WHERE is_heir);
UPDATE hands SET status = due.status, path = due.path, source = due.source, line = due.line
FROM due WHERE hands.hand_id = due.hand_id AND is_heir IS NOT NULL AND (was <> due.status OR is_heir)

-- name: game
SELECT coalesce(merged_into, game_id) FROM games WHERE game_id = $game

-- name: counts
SELECT EXISTS (FROM hands WHERE game_id = $game AND status = 'counted')

-- name: games_of_parts
SELECT game_id FROM logs WHERE part_id IN (SELECT unnest($parts::INTEGER[]))
UNION SELECT game_id FROM hands WHERE -hand_id IN (SELECT unnest($parts::INTEGER[]))
