-- name: givers
-- Each file that gives one of a site's hands, unless that has been set aside.
CREATE OR REPLACE TEMP TABLE givers AS
WITH standing AS (FROM hands WHERE document_id IS NULL AND status IN ('counted', 'conflict', 'copy'))
FROM (
    SELECT hand_id, game_id, path, source FROM standing
    UNION ALL
    SELECT hand_id, game_id, copies.path, copies.source FROM copies JOIN standing USING (hand_id)
)
ANTI JOIN (FROM set_aside JOIN journal USING (entry) WHERE NOT undone) USING (hand_id, path)

-- name: known_paths
SELECT path FROM givers UNION SELECT path FROM logs UNION SELECT path FROM site_ledgers
UNION SELECT path FROM summaries ORDER BY path

-- name: with_the_same_hands
WITH files AS (SELECT path, count(*) AS hands, bit_xor(hash(hand_id)) AS which FROM givers GROUP BY path)
SELECT path FROM files
WHERE (hands, which) IN (SELECT (hands, which) FROM files WHERE path IN (SELECT unnest($paths)))

-- name: with_these_texts
SELECT path FROM givers
WHERE hand_id IN (SELECT hand_id FROM hands WHERE sha256 IN (SELECT unnest($hashes::VARCHAR[])))
GROUP BY path
HAVING count(*) >= $count
UNION
SELECT path FROM logs JOIN documents USING (document_id) WHERE text IN (SELECT unnest($texts::VARCHAR[]))

-- name: hands_of_a_file
SELECT hand_id, game_id, source FROM givers WHERE path = $path

-- name: hands_of_a_game
INSERT INTO set_aside (entry, hand_id, path) SELECT $entry, hand_id, path FROM givers WHERE game_id = $game

-- name: results
FROM {table} WHERE path = $path

-- name: forget_results
DELETE FROM {table} WHERE path = $path

-- name: put_back
INSERT INTO {table} VALUES ({slots})

-- name: read_again
DELETE FROM files WHERE path = $path OR starts_with($path, path || '/')

-- name: read_all_again
DELETE FROM files

-- name: removed_files
SELECT DISTINCT new_keys.path, new_keys.source, entry
FROM set_aside JOIN journal USING (entry) JOIN hands USING (hand_id)
JOIN new_keys ON new_keys.identity = hands.identity AND new_keys.path = set_aside.path
WHERE NOT undone AND kind = 'removal'

-- name: games_of_paths
WITH aside AS (FROM set_aside JOIN journal USING (entry) WHERE NOT undone AND part_id IS NOT NULL)
SELECT DISTINCT game_id FROM logs ANTI JOIN aside USING (part_id)
WHERE path IN (SELECT unnest($paths::VARCHAR[]))
ORDER BY game_id

-- name: still_counted
SELECT DISTINCT game_id FROM hands WHERE status = 'counted' AND game_id IN (SELECT unnest($games::INTEGER[])) ORDER BY 1
