-- Each new_ relation is a frame of one load, keyed by the hand's place in it, with money in
-- hundredths. `schema.py` says what their columns are.

-- name: prepare
-- A load is large, so it goes straight into the store, and is not kept in memory and the journal.
SET checkpoint_threshold = '1MB';
-- Trying it on each column of text takes a tenth of the loading, to save a tenth of the space.
SET disabled_compression_methods = 'fsst'

-- name: tidy
-- How many runs of part-filled row groups may be merged after each load.
SET max_vacuum_tasks = {tasks}

-- name: threads
SET threads = {threads}

-- name: last_id
SELECT coalesce(max(hand_id), 0) FROM hands

-- name: forget_results
DELETE FROM player_hands WHERE hand_id IN (FROM dropped);
DELETE FROM decisions WHERE hand_id IN (FROM dropped);
DELETE FROM chip_moves WHERE hand_id IN (FROM dropped);
DELETE FROM fluffed_hands WHERE hand_id IN (FROM dropped);
DELETE FROM finishes WHERE hand_id IN (FROM dropped);
DELETE FROM all_in_pots WHERE hand_id IN (FROM dropped)

-- name: retire
UPDATE hands SET status = $status WHERE hand_id IN (FROM dropped)

-- name: forget_audits
DELETE FROM findings WHERE hand_id IN (FROM dropped);
DELETE FROM hands WHERE hand_id IN (FROM dropped)

-- name: forget_texts
DELETE FROM hand_texts WHERE hand_id IN (FROM dropped)

-- name: forget_documents
DELETE FROM documents
WHERE document_id NOT IN (SELECT document_id FROM hands WHERE document_id IS NOT NULL)
    AND document_id NOT IN (SELECT document_id FROM logs)

-- name: with_money
INSERT INTO {table} BY NAME
SELECT
    COLUMNS(lambda name: NOT ends_with(name, '_hundredths')),
    COLUMNS('^(.*)_hundredths$')::DECIMAL(18, 0) * 0.01 AS '\1'
FROM new_rows

-- name: plain
INSERT INTO {table} BY NAME FROM new_rows

-- name: hand_texts
INSERT INTO hand_texts SELECT hand_id, text, last_line_whole FROM new_rows

-- name: players
INSERT INTO players
SELECT (SELECT coalesce(max(player_id), 0) FROM players) + row_number() OVER (ORDER BY n.ordinal),
    n.site, n.key, n.name
FROM new_players AS n
ANTI JOIN players USING (site, key)

-- name: player_ids
SELECT n.ordinal, players.player_id, players.name <> n.name AS renamed
FROM players JOIN new_players AS n USING (site, key)

-- name: rename_players
UPDATE players SET name = n.name
FROM new_players AS n
WHERE players.site = n.site AND players.key = n.key AND players.name <> n.name

-- name: rule_sets
INSERT INTO rule_sets FROM new_rows ANTI JOIN rule_sets USING (rules_id)

-- name: documents
INSERT INTO documents FROM new_rows ANTI JOIN documents USING (document_id)

-- name: copies
INSERT INTO copies BY NAME
SELECT DISTINCT ON (hand_id, path) * FROM new_rows ANTI JOIN copies USING (hand_id, path)

-- name: site_ledger
DELETE FROM site_ledgers WHERE (path, sha256) IN (SELECT (path, sha256) FROM new_rows)

-- name: forget_summaries
-- A file's new text stands for what it said before of the same tournaments.
DELETE FROM summaries WHERE (path, site, tournament) IN (SELECT (path, site, tournament) FROM new_rows)

-- name: files
DELETE FROM files WHERE path IN (SELECT path FROM new_files);
INSERT INTO files FROM new_files

-- name: known_files
FROM files

-- name: namesake_ids
SELECT hand_id FROM hands SEMI JOIN new_keys USING (identity)
UNION
SELECT hand_id FROM hands WHERE open_ended AND status = 'counted' AND path IN (SELECT path FROM new_keys)

-- name: namesakes
SELECT hand_id, status, game_id, identity, sha256, path, line, rules_id, open_ended
FROM hands
WHERE document_id IS NULL AND hand_id BETWEEN $first AND $last AND hand_id IN (SELECT unnest($ids))
ORDER BY hand_id
