-- name: any
SELECT EXISTS (FROM doubts) OR EXISTS (FROM hands WHERE status = 'conflict')

-- name: held
WITH of_logs AS (
    SELECT
        doubts.game_id, doubt,
        [
            CASE WHEN path = (SELECT path FROM logs AS old WHERE old.part_id = old_part) THEN new_source ELSE old_source END,
            new_source
        ] AS files,
        hand, [old_part] AS old, [new_part] AS new,
        CASE WHEN seen = (SELECT max(seen) FROM logs AS later WHERE later.path = logs.path) THEN path END AS new_path,
        doubts.rowid AS place
    FROM doubts LEFT JOIN logs ON part_id = new_part
),
of_sites AS (
    SELECT
        unnest(list_distinct([old.game_id, new.game_id])) AS game_id, 'conflicting-hand' AS doubt,
        [old.source, new.source] AS files, arg_min(old.number, old.hand_id) AS hand,
        list(DISTINCT old.hand_id) AS old, list(DISTINCT new.hand_id) AS new,
        CASE WHEN old.path <> new.path THEN new.path END AS new_path, min(new.hand_id) AS place
    FROM (FROM hands WHERE status = 'conflict' AND document_id IS NULL) AS new
    JOIN (FROM hands WHERE status IN ('counted', 'copy') AND document_id IS NULL) AS old USING (identity)
    GROUP BY old.game_id, new.game_id, old.source, new.source, old.path, new.path
),
first_questions AS (
    SELECT DISTINCT ON (game_id) * FROM (FROM of_logs UNION ALL FROM of_sites) ORDER BY game_id, place
)
SELECT game_id, doubt, day, table_name, files, hand, old, new, new_path
FROM first_questions
LEFT JOIN (
    SELECT game_id, min(day) AS day, arg_min(table_name, hand_id) AS table_name
    FROM hands SEMI JOIN first_questions USING (game_id) WHERE status = 'counted'
    GROUP BY game_id
) USING (game_id)
ORDER BY game_id

-- name: renamed_after_paying
WITH paid AS (
    SELECT coalesce(merged_into, game_id) AS game_id, payer_id, payee_id
    FROM (SELECT unnest(games) AS game_id, payer_id, payee_id FROM payments WHERE entry < $entry)
    JOIN games USING (game_id)
)
SELECT game_id, min(day), arg_min(table_name, hand_id), old.player_id, new.player_id
FROM paid
JOIN hands USING (game_id)
JOIN players AS old ON (old.site, old.key) = ('live', $old) AND old.player_id IN (payer_id, payee_id)
JOIN players AS new ON (new.site, new.key) = ('live', $new)
WHERE status = 'counted' AND game_id IN (SELECT unnest($games::INTEGER[]))
GROUP BY ALL

-- name: unsettled
SELECT game_id, day, table_name, source, message
FROM (SELECT hand_id, message FROM findings WHERE code = 'unsettled-counts') JOIN hands USING (hand_id)
WHERE status = 'counted'
ORDER BY hand_id DESC
