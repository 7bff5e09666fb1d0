-- name: hands
SELECT hand_id, status, game_id, document_id, path, source, line, number, sha256, verdict, open_ended
FROM hands
WHERE game_id IN (SELECT unnest($games::INTEGER[])) AND (document_id IS NOT NULL OR status IN ('counted', 'copy'))
ORDER BY status <> 'counted', hand_id

-- name: save_games
-- What was replaced or removed follows its game into the one that it is merged with.
CREATE OR REPLACE TEMP TABLE heirs AS
SELECT unnest(getvariable('own_games')::INTEGER[]) AS game_id, unnest(getvariable('heirs')::INTEGER[]) AS heir;
INSERT INTO games (game_id) SELECT game_id FROM heirs ANTI JOIN games USING (game_id);
DELETE FROM doubts WHERE list_contains(getvariable('old_games')::INTEGER[], game_id);
UPDATE games SET merged_into = nullif(heir, games.game_id)
FROM heirs WHERE games.game_id = heirs.game_id AND merged_into IS DISTINCT FROM nullif(heir, games.game_id);
DELETE FROM heirs WHERE game_id = heir;
UPDATE games SET merged_into = heir FROM heirs WHERE merged_into = heirs.game_id;
UPDATE logs SET game_id = heir FROM heirs WHERE logs.game_id = heirs.game_id;
UPDATE hands SET game_id = heir FROM heirs WHERE hands.game_id = heirs.game_id

-- name: add_doubt
INSERT INTO doubts VALUES (?, ?, ?, ?, ?, ?, ?, ?)

-- name: worth_crossing
-- Only a log, or a format that programs convert to, can repeat the hands of another format.
SELECT bool_or(document_id IS NULL) AND (
    bool_or(document_id IS NOT NULL) OR (min(format) <> max(format) AND bool_or(format IN ('phh', 'ohh')))
)
FROM hands

-- name: across_formats
-- The games of hands from this id on, each with those that may have the same hands in another format.
-- Programs convert to the first three formats, and write home games in PokerStars' layout.
WITH candidates AS NOT MATERIALIZED (
    SELECT
        hand_id, game_id, board, pot, players, day, lower(table_name) AS table_name,
        {'format': format, 'is_log': document_id IS NOT NULL} AS kind
    FROM hands WHERE status IN ('counted', 'copy')
),
new AS MATERIALIZED (FROM candidates WHERE hand_id >= $first OR game_id IN (SELECT unnest($games::INTEGER[]))),
tables AS (SELECT DISTINCT game_id, kind, table_name, day FROM candidates),
kinds AS (SELECT DISTINCT kind FROM tables),
copying AS (
    SELECT copy.kind AS copy, original.kind AS original FROM kinds AS copy, kinds AS original
    WHERE copy.kind <> original.kind AND NOT (copy.kind.is_log AND original.kind.is_log) AND (
        copy.kind.format IN ('phh', 'ohh', 'dealer-log')
        OR (starts_with(copy.kind.format, 'pokerstars') AND (original.kind.is_log OR copy.kind.is_log))
    )
),
either AS (SELECT copy AS kind, original AS other FROM copying UNION SELECT original, copy FROM copying),
pairs AS (
    SELECT one.game_id AS one, others.game_id AS other
    FROM (FROM new JOIN either USING (kind)) AS one JOIN candidates AS others USING (board, pot, players)
    WHERE others.kind = one.other
    GROUP BY ALL
    HAVING count(DISTINCT board) > 1 OR max(length(board)) > 11
    UNION
    SELECT one.game_id, others.game_id
    FROM (FROM tables SEMI JOIN new USING (game_id) JOIN either USING (kind)) AS one JOIN tables AS others USING (table_name)
    WHERE others.kind = one.other AND coalesce(abs(one.day - others.day) <= 1, one.day IS NOT DISTINCT FROM others.day)
)
SELECT DISTINCT least(one, other), greatest(one, other) FROM pairs ORDER BY ALL

-- name: with_several_sources
SELECT game_id FROM hands WHERE game_id IN (SELECT unnest($games::INTEGER[])) AND status = 'copy'
UNION SELECT game_id FROM logs WHERE game_id IN (SELECT unnest($games::INTEGER[]))

-- name: with_logs_or_copies
SELECT game_id FROM hands WHERE status = 'copy' UNION SELECT game_id FROM logs ORDER BY 1

-- name: with_earlier_keys
SELECT game_id FROM hands WHERE document_id IS NOT NULL AND audited_by <> $program
UNION SELECT game_id FROM logs ANTI JOIN match_keys USING (part_id)

-- name: keys_of_parts
SELECT part_id, key, hands FROM match_keys JOIN logs USING (part_id)
WHERE part_id IN (SELECT unnest($parts::INTEGER[]))

-- name: altered
SELECT hand_id FROM hands JOIN hand_texts USING (hand_id)
WHERE game_id IN (SELECT unnest($games::INTEGER[])) AND sha256(text) <> hands.sha256
