-- name: givers
CREATE OR REPLACE TEMP VIEW givers AS
SELECT hand_id, path FROM hands WHERE document_id IS NULL AND status IN ('counted', 'conflict')
UNION ALL
SELECT hand_id, path FROM copies SEMI JOIN (FROM hands WHERE status IN ('counted', 'conflict')) USING (hand_id)

-- name: known_paths
SELECT path FROM givers UNION SELECT path FROM logs UNION SELECT path FROM site_ledgers
UNION SELECT path FROM summaries

-- name: with_the_same_hands
WITH files AS (SELECT path, count(*) AS hands, bit_xor(hash(hand_id)) AS which FROM givers GROUP BY path)
SELECT path FROM files
WHERE (hands, which) IN (SELECT (hands, which) FROM files WHERE path IN (SELECT unnest($paths)))

-- name: with_these_texts
SELECT DISTINCT path FROM givers
WHERE hand_id IN (SELECT hand_id FROM hands WHERE sha256 IN (SELECT unnest($hashes::VARCHAR[])))
GROUP BY path
HAVING count(*) >= $count

-- name: whole_files
CREATE OR REPLACE TEMP TABLE withdrawn AS FROM givers WHERE path IN (SELECT unnest($paths))

-- name: deleted_hands
-- The hands that a file once gave, at a table and on a day that its new text still has.
CREATE OR REPLACE TEMP TABLE withdrawn AS
SELECT hand_id, givers.path
FROM givers JOIN hands USING (hand_id)
WHERE (givers.path, table_name, day) IN (
    SELECT (still_given.path, table_name, day) FROM still_given JOIN hands USING (hand_id)
) AND (hand_id, givers.path) NOT IN (SELECT (hand_id, path) FROM still_given)

-- name: forget_copies
DELETE FROM copies WHERE (hand_id, path) IN (SELECT (hand_id, path) FROM withdrawn);
CREATE OR REPLACE TEMP TABLE heirs AS
SELECT DISTINCT ON (hand_id) * FROM copies
WHERE hand_id IN (SELECT hand_id FROM hands SEMI JOIN withdrawn USING (hand_id, path))
ORDER BY hand_id, path

-- name: orphans
SELECT hand_id, status FROM hands SEMI JOIN withdrawn USING (hand_id, path) ANTI JOIN heirs USING (hand_id)

-- name: pass_to_heirs
UPDATE hands SET path = heirs.path, source = heirs.source, line = heirs.line
FROM heirs WHERE hands.hand_id = heirs.hand_id;
DELETE FROM copies WHERE (hand_id, path) IN (SELECT (hand_id, path) FROM heirs);
SELECT hand_id FROM heirs

-- name: promote
CREATE OR REPLACE TEMP TABLE promoted AS
SELECT min(hand_id) AS hand_id FROM hands
WHERE status IN ('counted', 'conflict') AND document_id IS NULL
    AND identity IN (SELECT identity FROM hands SEMI JOIN withdrawn USING (hand_id))
GROUP BY identity
HAVING bool_and(status = 'conflict');
UPDATE hands SET status = 'counted' WHERE hand_id IN (FROM promoted);
DELETE FROM findings WHERE ordinal < 0 AND hand_id IN (FROM promoted);
SELECT hand_id, source FROM hands SEMI JOIN promoted USING (hand_id) ORDER BY hand_id

-- name: forget_summaries
DELETE FROM summaries WHERE path IN (SELECT unnest($paths))

-- name: forget_files
DELETE FROM site_ledgers WHERE path IN (SELECT unnest($paths))

-- name: read_again
DELETE FROM files
WHERE EXISTS (FROM (SELECT unnest($paths) AS gone) WHERE path = gone OR starts_with(gone, path || '/'))
