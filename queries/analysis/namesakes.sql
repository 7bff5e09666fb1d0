-- name: called
SELECT player_id, player, site, key FROM people WHERE player IN (SELECT unnest($names::VARCHAR[]))

-- name: seated
SELECT DISTINCT player_id FROM seats_in_scope WHERE player_id IN ({ids})

-- name: entered
SELECT DISTINCT player, {site} AS site, key FROM chosen_rows WHERE player IN (SELECT unnest($names::VARCHAR[]))
