-- The hands and seats that a command is about, as views. A user's values come in as variables.

-- name: aliases
CREATE OR REPLACE TEMP TABLE aliases AS
WITH given AS (SELECT unnest($people::VARCHAR[]) AS person, unnest($names::VARCHAR[]) AS spelling),
spellings AS (
    SELECT player_id, site, unnest([site || ':' || key, site || ':' || name, key, name]) AS spelling,
        unnest([1, 2, 3, 4]) AS looseness
    FROM players
    WHERE len($names::VARCHAR[]) > 0
),
owned AS (
    SELECT player_id, any_value(site) AS site, arg_min(person, looseness) AS person
    FROM spellings JOIN given ON given.spelling = lower(spellings.spelling)
    GROUP BY player_id
)
SELECT
    player_id,
    person,
    min(player_id) OVER person AS person_id,
    array_to_string(list_sort(list_distinct(list(site) OVER person)), ', ') AS sites
FROM owned
WINDOW person AS (PARTITION BY person);

CREATE OR REPLACE TEMP VIEW people AS
SELECT
    player_id,
    coalesce(person_id, player_id) AS person_id,
    coalesce(person, name) AS player,
    coalesce(sites, site) AS site,
    coalesce(person, key) AS key
FROM players LEFT JOIN aliases USING (player_id)

-- name: named
SELECT player_id FROM people
WHERE person_id IN (
    SELECT person_id FROM people JOIN players AS p USING (player_id)
    WHERE lower($name) IN (
        lower(player), lower(p.name), lower(p.key),
        lower(p.site || ':' || p.name), lower(p.site || ':' || p.key)
    )
)

-- name: once_named
SELECT DISTINCT player_id FROM player_hands WHERE lower(player) = lower($name)

-- name: nearest_names
SELECT DISTINCT player, jaro_winkler_similarity(lower(player), lower($name)) AS likeness
FROM people ORDER BY likeness DESC, player LIMIT 3

-- name: views
CREATE OR REPLACE TEMP MACRO own_zone(zone) AS coalesce(getvariable('zone'), zone, 'UTC');
CREATE OR REPLACE TEMP MACRO own_time(zone, instant) AS timezone(own_zone(zone), timezone('UTC', instant));

-- `local_time` is on the players' clock, and `moment` is in UTC, which puts hands in order.
CREATE OR REPLACE TEMP VIEW hands_in_scope AS
FROM (
    SELECT
        * REPLACE ({day} AS day),
        CASE WHEN began IS NULL THEN started ELSE own_time(zone, instant) END AS local_time,
        CASE
            WHEN instant IS NOT NULL THEN instant
            WHEN own_zone(zone) = 'UTC' THEN started
            ELSE timezone('UTC', timezone(own_zone(zone), started))
        END AS moment
    FROM hands
)
WHERE {of_hands};

CREATE OR REPLACE TEMP VIEW seats_in_scope AS
SELECT
    s.*,
    coalesce(aliases.person_id, player_id) AS person_id,
    h.* EXCLUDE (hand_id, rake, showdown)
FROM player_hands AS s
JOIN hands_in_scope AS h USING (hand_id)
LEFT JOIN aliases USING (player_id)
WHERE {of_seats};

CREATE OR REPLACE TEMP VIEW chosen_hands AS FROM hands_in_scope WHERE {has_seat}

-- name: day_in_zone
CASE WHEN began IS NULL THEN day ELSE own_time(zone, began)::DATE END

-- name: has_seat
hand_id IN (SELECT hand_id FROM player_hands WHERE {of_seats})

-- name: players
player_id IN ({ids})
-- name: position
position = getvariable('position')
-- name: did
{rate}_did > 0
-- name: could
{rate}_could > 0

-- name: first_day
day >= getvariable('first_day')
-- name: last_day
day <= getvariable('last_day')
-- name: not_before
local_time >= getvariable('not_before')
-- name: before
local_time < getvariable('before')
-- name: site
site = lower(getvariable('site'))
-- name: table_name
lower(table_name) = lower(getvariable('table_name'))
-- name: dealer
lower(dealer) = lower(getvariable('dealer'))
-- name: game
game = getvariable('game')
-- name: structure
structure = getvariable('structure')
-- name: variant
CASE getvariable('variant')
    WHEN 'fluffer' THEN fluffer IS NOT NULL
    WHEN 'none' THEN fluffer IS NULL AND variant IS NULL
    ELSE variant = getvariable('variant')
END
-- name: stakes
stakes = getvariable('stakes')
-- name: unit
lower(unit) = lower(getvariable('unit'))
-- name: table_size
coalesce(table_size, players) = getvariable('table_size')
-- name: least_pot
pot >= getvariable('least_pot')
-- name: most_pot
pot <= getvariable('most_pot')
-- name: verdict
verdict = getvariable('verdict')
-- name: code
hand_id IN (SELECT hand_id FROM findings WHERE code = getvariable('code'))
-- name: session_start
moment >= getvariable('session_start')

-- name: undated_session
started IS NULL AND (path = getvariable('undated_session') OR game_id IN (
    SELECT game_id FROM hands WHERE path = getvariable('undated_session') AND status = 'counted'
))

-- name: latest_stored
SELECT started, path FROM chosen_hands WHERE status = 'counted' ORDER BY hand_id DESC LIMIT 1

-- name: latest_session_start
-- A game is never cut in two, however long its break.
WITH spans AS (
    -- A dealer may type the new date at midnight, and play on.
    SELECT first, CASE
        WHEN log IS NOT NULL AND lead(first) OVER nights - last < INTERVAL 6 HOUR THEN lead(first) OVER nights
        ELSE last
    END AS last
    FROM (
        SELECT min(moment) AS first, max(moment) AS last, min(document_id || coalesce(table_name, '')) AS log
        FROM chosen_hands
        WHERE status = 'counted' AND started IS NOT NULL
        GROUP BY game_id, CASE WHEN game_id IS NULL THEN moment END
    )
    WINDOW nights AS (PARTITION BY log ORDER BY first)
)
SELECT max(first)
FROM (
    SELECT first, max(last) OVER (ORDER BY first, last ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS previous
    FROM spans
)
WHERE previous IS NULL OR first - previous > {session_gap}

-- name: session_gap
INTERVAL 30 MINUTE

-- name: verdicts
SELECT verdict, count(*) FROM chosen_hands WHERE status = 'counted' GROUP BY verdict ORDER BY verdict
