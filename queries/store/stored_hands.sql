-- name: of_hands
SELECT
    hand_id, status, verdict, number, format, source, path, line, open_ended, text,
    last_line_whole, document_id, rules_id, rules_chosen, sha256, zone, game_id
FROM (FROM hands WHERE hand_id BETWEEN $first AND $last AND hand_id IN (SELECT unnest($ids)))
JOIN (FROM hand_texts WHERE hand_id BETWEEN $first AND $last) USING (hand_id)
ORDER BY hand_id

-- name: names
SELECT hand_id, arg_min(player, list_position($players::INTEGER[], player_id)) FROM player_hands
WHERE player_id IN (SELECT unnest($players::INTEGER[])) AND hand_id IN (SELECT unnest($ids::INTEGER[]))
GROUP BY hand_id

-- name: document
SELECT text, rule_files FROM documents WHERE document_id = $id

-- name: rule_sets
SELECT rules_id, name, yaml FROM rule_sets

-- name: standing_alone
SELECT hand_id FROM hands WHERE status IN ('counted', 'conflict', 'copy') AND document_id IS NULL
ORDER BY hand_id

-- name: standing
SELECT count(*) FROM hands WHERE status IN ('counted', 'conflict', 'copy')

-- name: rivals
-- Each of a site's hands that is in conflict, with the one that counts in its place.
SELECT DISTINCT ON (ours.hand_id) ours.hand_id, theirs.hand_id, theirs.source, theirs.line
FROM (FROM hands WHERE status = 'conflict' AND document_id IS NULL) AS ours
JOIN (FROM hands WHERE status IN ('counted', 'copy') AND document_id IS NULL) AS theirs USING (identity)
ORDER BY ours.hand_id, theirs.hand_id

-- name: candidates
SELECT hand_id AS id, table_name AS "table", started, verdict, status, source || ':' || line AS place
FROM chosen_hands
WHERE hand_id = $id OR (lower(number) = lower($number) AND status IN ('counted', 'conflict'))
ORDER BY hand_id
