-- name: whole
SELECT entry, recorded, kind, details, undone FROM journal ORDER BY entry

-- name: standing
SELECT entry, recorded, kind, details, undone FROM journal
WHERE NOT undone AND list_contains($kinds, kind)
ORDER BY entry

-- name: record
INSERT INTO journal
SELECT coalesce(max(entry), 0) + 1, $recorded, $kind, $details, false FROM journal
RETURNING entry

-- name: mark
UPDATE journal SET undone = $undone WHERE entry = $entry

-- name: merged_games
SELECT game_id, merged_into FROM games WHERE merged_into IS NOT NULL
