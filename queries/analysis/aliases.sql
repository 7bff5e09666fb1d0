-- name: from_the_file
CREATE OR REPLACE TEMP TABLE file_aliases AS
WITH given AS (SELECT unnest($people::VARCHAR[]) AS person, unnest($names::VARCHAR[]) AS spelling),
spellings AS (
    SELECT player_id, site, unnest([site || ':' || key, site || ':' || name, key, name]) AS spelling,
        unnest([1, 2 + old, 4, 5 + old]) AS looseness
    FROM (
        SELECT player_id, site, key, name, 0 AS old FROM players
        UNION ALL
        SELECT DISTINCT player_id, site, key, player, 1
        FROM player_hands JOIN (FROM players WHERE key <> name AND site <> 'live') USING (player_id)
    )
    WHERE len($names::VARCHAR[]) > 0
)
SELECT player_id, arg_min(person, looseness) AS person, list(given.spelling) AS matched
FROM spellings JOIN given ON given.spelling = lower(spellings.spelling)
GROUP BY player_id

-- name: people_of_the_file
SELECT person, list(player_id ORDER BY player_id) FROM file_aliases GROUP BY person ORDER BY person

-- name: unmatched
SELECT name FROM unnest($names::VARCHAR[]) AS given(name)
WHERE name NOT IN (SELECT unnest(matched) FROM file_aliases)

-- name: typed_players
SELECT player_id, name FROM players WHERE site = 'live' ORDER BY player_id

-- name: players_together
WITH seats AS (SELECT hand_id, player_id FROM player_hands WHERE player_id IN (SELECT unnest($ids)))
SELECT DISTINCT one.player_id, other.player_id FROM seats AS one JOIN seats AS other USING (hand_id)

-- name: names
SELECT CASE WHEN site = 'live' THEN name ELSE name || ' (' || site || ':' || key || ')' END
FROM players WHERE player_id IN (SELECT unnest($ids)) ORDER BY player_id

-- name: define
CREATE OR REPLACE TEMP TABLE aliases AS
SELECT
    player_id, person, person_id,
    array_to_string(list_sort(list_distinct(list(site) OVER (PARTITION BY person_id))), ', ') AS sites
FROM (
    SELECT unnest($ids::INTEGER[]) AS player_id, unnest($people::VARCHAR[]) AS person, unnest($leaders::INTEGER[]) AS person_id
)
JOIN players USING (player_id)

-- name: people
CREATE OR REPLACE TEMP TABLE names_used (player_id INTEGER, used VARCHAR);
CREATE OR REPLACE TEMP VIEW people AS
SELECT
    player_id,
    coalesce(person_id, player_id) AS person_id,
    coalesce(person, used, name) AS player,
    coalesce(sites, site) AS site,
    coalesce(person, key) AS key
FROM players LEFT JOIN aliases USING (player_id) LEFT JOIN names_used USING (player_id)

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
