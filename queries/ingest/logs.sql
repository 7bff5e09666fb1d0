-- name: all
SELECT path, source, document_id, format, given, replaces, rules_name, rules_yaml, zone, marks, withdrawn, played_as
FROM logs WHERE {which} ORDER BY given

-- name: related
list_has_any(marks, $marks::VARCHAR[])
OR given IN (SELECT max(given) FROM logs WHERE path IN (SELECT unnest($paths::VARCHAR[])) GROUP BY path)

-- name: unmarked
marks IS NULL

-- name: last_given
SELECT coalesce(max(given), 0) FROM logs

-- name: forget
DELETE FROM logs WHERE (path, document_id) IN (SELECT (path, document_id) FROM old_logs)

-- name: keep
INSERT INTO logs BY NAME FROM new_logs

-- name: hands
SELECT hand_id, status, document_id, path, source, line, number, day, sha256, verdict, open_ended
FROM hands
WHERE document_id IN (SELECT unnest($documents::VARCHAR[])) OR game_id IN (SELECT unnest($marks::VARCHAR[]))
ORDER BY status <> 'counted', hand_id
