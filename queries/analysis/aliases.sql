-- name: of_one_site
-- Only these could have sat together.
SELECT player_id FROM aliases JOIN players USING (player_id)
QUALIFY count(*) OVER (PARTITION BY person_id, site) > 1

-- name: sat_together
WITH seats AS (
    SELECT hand_id, player_id, player, person
    FROM player_hands JOIN aliases USING (player_id) WHERE player_id IN ({ids})
)
SELECT
    one.person, arg_min(one.player, hand_id) AS one, arg_min(other.player, hand_id) AS other,
    count(DISTINCT hand_id) AS hands, min(hand_id) AS first
FROM seats AS one JOIN seats AS other USING (hand_id, person)
WHERE one.player_id < other.player_id
GROUP BY one.person, one.player_id, other.player_id
ORDER BY one.person, one.player_id, other.player_id
