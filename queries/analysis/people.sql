-- name: identities
SELECT
    person_id, p.player AS person, players.site, players.key, players.player_id,
    list(DISTINCT s.player ORDER BY s.player) AS names, count(*) AS hands, min(day) AS first, max(day) AS last
FROM seats_in_scope AS s
JOIN players USING (player_id)
JOIN (SELECT player_id, player FROM people) AS p USING (player_id)
WHERE players.key <> '(anonymous)'
GROUP BY person_id, person, players.site, players.key, players.player_id
ORDER BY sum(count(*)) OVER (PARTITION BY person_id) DESC, person_id, hands DESC, player_id

-- name: sat_together
WITH seats AS (
    SELECT hand_id, person_id FROM player_hands JOIN people USING (player_id)
    WHERE person_id IN (SELECT unnest($ids))
)
SELECT DISTINCT one.person_id, other.person_id FROM seats AS one JOIN seats AS other USING (hand_id)
WHERE one.person_id <> other.person_id
