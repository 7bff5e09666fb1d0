-- Each new_ relation is a frame of one load, keyed by the hand's place in it, with money in
-- hundredths.

-- name: prepare
-- A load is large, so it goes straight into the store, and is not kept in memory and the journal.
SET checkpoint_threshold = '1MB';
CREATE TEMP MACRO money(hundredths) AS hundredths::DECIMAL(18, 0) * 0.01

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
DELETE FROM all_in_pots WHERE hand_id IN (FROM dropped)

-- name: retire
UPDATE hands SET status = 'replaced' WHERE hand_id IN (FROM dropped)

-- name: forget_audits
DELETE FROM findings WHERE hand_id IN (FROM dropped);
DELETE FROM hands WHERE hand_id IN (FROM dropped)

-- name: forget_texts
DELETE FROM hand_texts WHERE hand_id IN (FROM dropped)

-- name: forget_documents
DELETE FROM documents
WHERE document_id NOT IN (SELECT document_id FROM hands WHERE document_id IS NOT NULL)

-- name: hands
INSERT INTO hands BY NAME
SELECT
    * EXCLUDE (place, text, last_line_whole) REPLACE (
        money(big_blind) AS big_blind, money(pot) AS pot, money(rake) AS rake,
        money(house_net) AS house_net, money(misdirected) AS misdirected
    ),
    $program AS audited_by
FROM new_hands

-- name: hand_texts
INSERT INTO hand_texts SELECT hand_id, text, last_line_whole FROM new_hands

-- name: findings
INSERT INTO findings BY NAME SELECT * EXCLUDE (place) FROM new_findings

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

-- name: player_hands
INSERT INTO player_hands BY NAME
SELECT * EXCLUDE (place) REPLACE (
    money(stack) AS stack, money(paid) AS paid, money(won) AS won, money(rake) AS rake,
    money(net) AS net, money(owed) AS owed
)
FROM ({rates})

-- name: decisions
INSERT INTO decisions BY NAME
SELECT * EXCLUDE (place) REPLACE (
    money(amount) AS amount, money(to_call) AS to_call, money(pot) AS pot,
    nullif(last_action, '') AS last_action, nullif(opener, 0) AS opener,
    nullif(aggressor, 0) AS aggressor, nullif(leader, 0) AS leader
)
FROM new_decisions

-- name: chip_moves
INSERT INTO chip_moves SELECT hand_id, line, player_id, kind, money(amount) FROM new_moves

-- name: all_in_pots
INSERT INTO all_in_pots
SELECT hand_id, seat, pot, money(amount), matchup, contender FROM new_all_ins

-- name: rule_sets
INSERT INTO rule_sets FROM new_rule_sets ANTI JOIN rule_sets USING (rules_id)

-- name: documents
INSERT INTO documents FROM new_documents ANTI JOIN documents USING (document_id)

-- name: files
DELETE FROM files WHERE path IN (SELECT path FROM new_files);
INSERT INTO files FROM new_files

-- name: known_files
FROM files

-- name: namesakes
SELECT hand_id, status, identity, sha256, path, line, document_id, rules_id, verdict, open_ended
FROM hands
WHERE hand_id IN (
    SELECT hand_id FROM hands SEMI JOIN new_keys USING (identity)
    UNION ALL
    SELECT hand_id FROM hands
    WHERE (open_ended OR format = 'dealer-log') AND status = 'counted'
        AND path IN (SELECT path FROM new_keys)
)
ORDER BY hand_id
