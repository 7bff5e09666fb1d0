-- name: hand
-- The view `marked` finds the hand again by these.
SELECT hand_id AS id, identity, game_id AS game, table_name AS "table", number
FROM hands WHERE hand_id = $id

-- name: players
SELECT player_id, site, key, name FROM players WHERE player_id IN (SELECT unnest($ids)) ORDER BY player_id

-- name: tags_of_hand
SELECT entry, tag FROM tags WHERE hand_id = $id ORDER BY entry

-- name: tags_of_players
SELECT DISTINCT entry, tag FROM tags WHERE player_id IN (SELECT unnest($ids)) ORDER BY entry

-- name: of_hand
SELECT hand_id, kind, details ->> 'text' FROM marked JOIN journal USING (entry)
WHERE hand_id = $id
ORDER BY entry

-- name: of_people
SELECT person_id, kind, details ->> 'text'
FROM marked JOIN journal USING (entry) JOIN people USING (player_id)
ORDER BY entry

-- name: seats
SELECT player_hands.player, person_id FROM player_hands JOIN people USING (player_id)
WHERE hand_id = $id
ORDER BY seat
