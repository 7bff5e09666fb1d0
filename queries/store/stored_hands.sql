-- name: of_hands
SELECT
    hand_id, status, verdict, number, format, source, path, line, open_ended, text,
    last_line_whole, document_id, rules_id, rules_chosen, sha256, zone
FROM (FROM hands WHERE hand_id BETWEEN $first AND $last AND hand_id IN (SELECT unnest($ids)))
JOIN (FROM hand_texts WHERE hand_id BETWEEN $first AND $last) USING (hand_id)
ORDER BY hand_id

-- name: document
SELECT text, rule_files FROM documents WHERE document_id = $id

-- name: rule_sets
SELECT rules_id, name, yaml FROM rule_sets

-- name: standing_alone
SELECT hand_id FROM hands WHERE status IN ('counted', 'conflict') AND document_id IS NULL
ORDER BY hand_id

-- name: standing
SELECT count(*) FROM hands WHERE status IN ('counted', 'conflict')

-- name: conflict_messages
SELECT hand_id, message FROM findings WHERE code = 'conflicting-hand' AND ordinal < 0

-- name: candidates
SELECT hand_id AS id, table_name AS "table", started, verdict, status, source || ':' || line AS place
FROM chosen_hands
WHERE hand_id = $id OR (lower(number) = lower($number) AND status IN ('counted', 'conflict'))
ORDER BY hand_id
