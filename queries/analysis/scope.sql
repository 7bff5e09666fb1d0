-- The hands and seats that a command is about, as views. A user's values come in as variables.

-- name: any_renamed
SELECT EXISTS (FROM players WHERE site = 'pokernow')

-- name: names_used
-- Only PokerNow's players change their names. Each goes by the last that they had in these hands.
INSERT INTO names_used
SELECT player_id, arg_max(player, (moment, hand_id))
FROM player_hands JOIN (FROM hands_in_scope WHERE site = 'pokernow') USING (hand_id)
GROUP BY player_id

-- name: number_namesakes
-- A log adds the id to a name that two at one table share. Those in scope are numbered first.
CREATE OR REPLACE TEMP TABLE numbered_names AS
SELECT player_id, CASE WHEN place = 1 THEN plain ELSE plain || ' (' || place || ')' END AS used
FROM (
    SELECT *, row_number() OVER (PARTITION BY plain ORDER BY NOT in_scope, player_id) AS place
    FROM (
        SELECT player_id, replace(coalesce(used, name), ' @ ' || key, '') AS plain, used IS NOT NULL AS in_scope
        FROM (FROM players ANTI JOIN aliases USING (player_id)) LEFT JOIN names_used USING (player_id)
        WHERE site = 'pokernow'
    )
);
DELETE FROM names_used;
INSERT INTO names_used FROM numbered_names

-- name: owners
-- One who sat in a hand with a busier owner is someone else, whose files were stored too.
WITH owners AS (
    SELECT player_id, site, count(*) AS hands
    FROM (
        SELECT player_id FROM player_hands WHERE cards_known = 'own'
        UNION ALL SELECT player_id FROM summaries WHERE own
    ) JOIN players USING (player_id)
    GROUP BY ALL
),
rivals AS (
    SELECT hand_id, player_id, hands
    FROM player_hands JOIN (FROM owners QUALIFY count(*) OVER (PARTITION BY site) > 1) USING (player_id)
),
chosen AS (
    SELECT player_id FROM owners
    WHERE player_id NOT IN (
        SELECT one.player_id FROM rivals AS one JOIN rivals AS other USING (hand_id)
        WHERE (other.hands, other.player_id) > (one.hands, one.player_id)
    )
)
FROM chosen
UNION SELECT player_id FROM aliases WHERE person_id IN (SELECT person_id FROM aliases SEMI JOIN chosen USING (player_id))

-- name: called_me
SELECT player_id FROM aliases WHERE list_contains($persons, lower(person))

-- name: judged_earlier
SELECT EXISTS (FROM player_hands WHERE cards IS NOT NULL AND cards_known IS NULL)

-- name: named
-- Few names pass the first test, which is much the quicker.
WITH meant AS (
    SELECT player_id FROM players
    WHERE CASE WHEN ends_with(lower($name), lower(name)) OR key <> name THEN
        lower($name) IN (lower(name), lower(key), lower(site || ':' || name), lower(site || ':' || key))
    END
    UNION SELECT player_id FROM aliases WHERE lower(person) = lower($name)
    UNION SELECT player_id FROM names_used ANTI JOIN aliases USING (player_id) WHERE lower(used) = lower($name)
)
FROM meant
UNION SELECT player_id FROM aliases WHERE person_id IN (SELECT person_id FROM aliases SEMI JOIN meant USING (player_id))
ORDER BY player_id

-- name: once_named
SELECT DISTINCT player_id FROM player_hands WHERE lower(player) = lower($name)

-- name: nearest_names
SELECT DISTINCT player, jaro_winkler_similarity(lower(player), lower($name)) AS likeness
FROM people ORDER BY likeness DESC, player LIMIT 3

-- name: views
CREATE OR REPLACE TEMP MACRO own_zone(zone) AS coalesce(getvariable('zone'), zone, 'UTC');
CREATE OR REPLACE TEMP MACRO own_time(zone, instant) AS timezone(own_zone(zone), timezone('UTC', instant));

-- `local_time` is on the players' clock, and `moment` is in UTC, which puts hands in order.
CREATE OR REPLACE TEMP VIEW timed_hands AS (
    SELECT
        * REPLACE ({day} AS day),
        CASE WHEN began IS NULL THEN started ELSE own_time(zone, instant) END AS local_time,
        CASE
            WHEN instant IS NOT NULL THEN instant
            WHEN own_zone(zone) = 'UTC' THEN started
            ELSE timezone('UTC', timezone(own_zone(zone), started))
        END AS moment
    FROM hands
);

CREATE OR REPLACE TEMP VIEW hands_in_scope AS FROM timed_hands WHERE {of_hands};

-- A live tournament with a price is booked in money, and not in its chips.
CREATE OR REPLACE TEMP VIEW priced_hands AS
SELECT * REPLACE (CASE WHEN for_prizes THEN coalesce(prize_unit, 'money') ELSE unit END AS unit)
FROM (SELECT *, site = 'live' AND buy_in IS NOT NULL AS for_prizes FROM timed_hands);

CREATE OR REPLACE TEMP VIEW books_in_scope AS FROM priced_hands WHERE {of_hands};

CREATE OR REPLACE TEMP VIEW seats_in_scope AS
SELECT
    s.*,
    coalesce(aliases.person_id, player_id) AS person_id,
    -- A player contributes to a hand's rake by their share of its pot, whoever wins it.
    coalesce(h.rake * paid / nullif(pot, 0), 0)::DECIMAL(26, 8) AS rake_contributed,
    h.* EXCLUDE (hand_id, rake, showdown)
FROM player_hands AS s
JOIN hands_in_scope AS h USING (hand_id)
LEFT JOIN aliases USING (player_id)
WHERE {of_seats};

CREATE OR REPLACE TEMP VIEW pool_in_scope AS {scope.anyone};

CREATE OR REPLACE TEMP VIEW chosen_hands AS FROM hands_in_scope WHERE {has_seat}

-- name: anyone
FROM player_hands AS s JOIN (SELECT * EXCLUDE (rake, showdown) FROM hands_in_scope) USING (hand_id)
WHERE {of_anyone}

-- name: pick
CREATE OR REPLACE TEMP TABLE picked_seats AS {search}

-- name: tags_on_players
SELECT DISTINCT tag FROM tags WHERE player_id IS NOT NULL

-- name: day_in_zone
CASE WHEN began IS NULL THEN day ELSE own_time(zone, began)::DATE END

-- name: has_seat
hand_id IN (SELECT hand_id FROM {seats})

-- name: has_seat_or_count
hand_id IN (SELECT hand_id FROM {seats})
OR (verdict IN ('counts', 'unsettled') AND hand_id IN (SELECT hand_id FROM chip_moves WHERE {of_players}))

-- name: seats_alone
player_hands AS s WHERE {of_seats}

-- name: players
player_id IN ({ids})
-- name: picked
(hand_id, seat) IN (SELECT hand_id, seat FROM {picked})
-- name: tournament
lower(tournament) = lower(getvariable('tournament'))
-- name: first_day
game_id IN (SELECT game_id FROM game_days WHERE day >= getvariable('first_day'))
-- name: last_day
game_id IN (SELECT game_id FROM game_days WHERE day <= getvariable('last_day'))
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
lower(game) = lower(getvariable('game'))
-- name: structure
structure = getvariable('structure')
-- name: variant
CASE getvariable('variant')
    WHEN 'fluffer' THEN fluffer IS NOT NULL
    WHEN 'none' THEN fluffer IS NULL AND variant IS NULL
    ELSE variant = getvariable('variant')
END
-- name: stakes
getvariable('stakes') IN (stakes, {scope.stakes_by_name})
-- name: stakes_by_name
-- Players name a cash game by a hundred big blinds, as in NL25.
CASE
    WHEN tournament IS NOT NULL THEN NULL
    WHEN structure = 'no-limit' THEN 'NL'
    WHEN structure = 'pot-limit' AND starts_with(game, 'omaha') THEN 'PLO'
END || (100 * big_blind::DECIMAL(24, 2))::HUGEINT
-- name: unit
lower(unit) = lower(getvariable('unit'))
-- name: table_size
coalesce(table_size, players) = getvariable('table_size')
-- name: games
list_contains(getvariable('games')::INTEGER[], game_id)

-- name: game_days
-- A game is of the day on which it began. One that is held may also be of its other text's day.
CREATE OR REPLACE TEMP TABLE game_days AS
SELECT game_id, coalesce(min(day) FILTER (status = 'counted'), min(day) FILTER (status = 'removed')) AS day, true AS is_own
FROM timed_hands GROUP BY game_id
UNION ALL SELECT game_id, new_day, false FROM doubts

-- name: latest_games
-- The last game, with those that were played beside it. Where the game that was stored last has
-- no date, it has no place in time, and is taken to be the last.
WITH spans AS MATERIALIZED (
    SELECT game_id, min(moment) AS first, max(moment) AS last, any_value(coalesce(document_id, path)) AS text,
        bool_or(document_id IS NOT NULL) AS is_log
    FROM chosen_hands WHERE status = 'counted'
    GROUP BY game_id
),
stored_last AS (FROM spans ORDER BY game_id DESC LIMIT 1),
session AS (
    SELECT min(first) AS start FROM ({spans_in_sessions})
    GROUP BY session_number ORDER BY session_number DESC LIMIT 1
)
SELECT spans.game_id FROM spans, stored_last
WHERE CASE
    WHEN stored_last.first IS NOT NULL THEN spans.first >= (SELECT start FROM session)
    WHEN stored_last.is_log THEN spans.game_id = stored_last.game_id
    ELSE spans.text = stored_last.text AND spans.first IS NULL
END

-- name: verdicts
SELECT verdict, count(*) FROM chosen_hands
WHERE status = 'counted' AND ($valid_too OR verdict <> 'valid')
GROUP BY verdict ORDER BY verdict

-- name: games_played
SELECT DISTINCT game FROM hands
