-- What the store has, for a filter that found none of it. The commonest comes first.

-- name: sites
SELECT site FROM hands WHERE status = 'counted' GROUP BY site ORDER BY count(*) DESC, site

-- name: stakes
-- They are written as the filter was.
SELECT CASE WHEN regexp_matches(getvariable('stakes'), '^[A-Z]') THEN {scope.stakes_by_name} ELSE stakes END AS name
FROM hands WHERE status = 'counted' AND name IS NOT NULL AND players > 0
GROUP BY name ORDER BY count_if(tournament IS NULL) DESC, count(*) DESC, name

-- name: units
SELECT unit FROM hands WHERE status = 'counted' AND unit IS NOT NULL GROUP BY unit ORDER BY count(*) DESC, unit

-- name: tags
SELECT tag FROM tags GROUP BY tag ORDER BY count(*) DESC, tag

-- name: days
SELECT min(day), max(day) FROM timed_hands WHERE status = 'counted' AND {no_match.of_the_players}

-- name: any_seat
SELECT EXISTS (FROM hands_in_scope WHERE {no_match.of_the_players})

-- name: of_the_players
(len($ids::INTEGER[]) = 0 OR hand_id IN (SELECT hand_id FROM player_hands WHERE list_contains($ids::INTEGER[], player_id)))
