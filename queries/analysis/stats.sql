-- name: unknown_matchups
SELECT DISTINCT matchup
FROM all_in_pots
WHERE hand_id IN (SELECT hand_id FROM {hands}) AND matchup NOT IN (SELECT matchup FROM equities)

-- name: fresh_equities
CREATE OR REPLACE TEMP TABLE fresh_equities AS
SELECT
    unnest($matchups::VARCHAR[]) AS matchup,
    unnest($contenders::UTINYINT[]) AS contender,
    unnest($equities::DOUBLE[])::DECIMAL(13, 12) AS equity

-- name: keep_equities
-- A question should not have to wait while the store is tidied.
SET max_vacuum_tasks = 0;
INSERT INTO equities FROM fresh_equities ANTI JOIN equities USING (matchup)

-- name: results
-- Rounded to hundredths, the antes of a thousand hands would be out by several big blinds.
CREATE OR REPLACE TEMP MACRO addable(amount, unit, big_blind) AS CASE
    WHEN unit = 'tournament chips' THEN coalesce(amount / nullif(big_blind, 0), 0)::DECIMAL(26, 8)
    ELSE amount
END;
CREATE OR REPLACE TEMP VIEW results AS
SELECT {columns} FROM (
    SELECT s.*, {ev_net} AS ev_net
    FROM seats_in_scope AS s {expectations}
    WHERE net IS NOT NULL AND (verdict = 'valid' OR (verdict = 'invalid' AND getvariable('invalid_too')))
) AS r

-- name: in_big_blinds
* REPLACE (
    addable(net, r.unit, r.big_blind) AS net,
    addable(ev_net, r.unit, r.big_blind) AS ev_net,
    addable(paid, r.unit, r.big_blind) AS paid,
    addable(won, r.unit, r.big_blind) AS won,
    addable(stack, r.unit, r.big_blind) AS stack,
    addable(big_blind, r.unit, r.big_blind) AS big_blind,
    CASE WHEN unit = 'tournament chips' THEN 'big blinds' ELSE unit END AS unit
)

-- name: of_people
(FROM results WHERE player_id NOT IN (SELECT player_id FROM players WHERE key = '(anonymous)'))

-- name: by_session
-- No session ends within a stretch as long as the gap, so the stretches are sorted and not the hands.
WITH timed AS {kept} (
    SELECT *, epoch_us(moment) // epoch_us({sessions.gap}) AS stretch FROM {results}
),
stretches AS (
    SELECT person_id, stretch, arg_min(local_time, moment) AS start, min(moment) AS first, max(moment) AS last
    FROM timed GROUP BY person_id, stretch
),
sessions AS (
    SELECT person_id, stretch, arg_min(start, first) OVER (PARTITION BY person_id, session_number) AS opened
    FROM ({stretches_in_sessions})
)
SELECT *, CASE WHEN started IS NULL THEN source ELSE session END AS session_name
FROM timed
LEFT JOIN (SELECT * EXCLUDE (opened), strftime(opened, '%Y-%m-%d %H:%M') AS session FROM sessions)
USING (person_id, stretch)

-- name: ev_net
coalesce(expected - paid, net)

-- name: expectations
LEFT JOIN (
    SELECT hand_id, seat, sum(amount::DECIMAL(24, 2) * equity)::DECIMAL(18, 2) AS expected
    FROM all_in_pots
    JOIN (FROM equities UNION ALL FROM fresh_equities) USING (matchup, contender)
    WHERE hand_id IN (SELECT hand_id FROM {hands})
    GROUP BY hand_id, seat
) USING (hand_id, seat)

-- name: stats
WITH sums AS (
    SELECT
        person_id,
        unit,
        {groups}
        count(*) AS hands,
        sum(net) AS net,
        sum(ev_net) AS ev_net,
        sum(CASE WHEN showdown THEN net ELSE 0 END) AS showdown_net,
        sum(rake) AS rake,
        sum(rake_contributed)::DECIMAL(38, 2) AS rake_contributed,
        avg(net::DOUBLE / nullif(big_blind, 0)::DOUBLE) AS mean_bb,
        stddev_samp(net::DOUBLE / nullif(big_blind, 0)::DOUBLE) AS spread_bb,
        avg(ev_net::DOUBLE / nullif(big_blind, 0)::DOUBLE) AS mean_ev_bb,
        arg_min(local_time, moment) AS start,
        min(moment) AS first,
        max(moment) AS latest,
        {tables}
        sum(COLUMNS('_did$|_could$|^postflop_calls$'))::BIGINT
    FROM {source}
    GROUP BY ALL
),
figures AS (
    SELECT
        player,
        site,
        key,
        sums.* REPLACE (
            net::DECIMAL(38, 2) AS net, ev_net::DECIMAL(38, 2) AS ev_net,
            showdown_net::DECIMAL(38, 2) AS showdown_net, rake::DECIMAL(38, 2) AS rake
        ),
        (net - showdown_net)::DECIMAL(38, 2) AS non_showdown_net,
        (net - ev_net)::DECIMAL(38, 2) AS luck,
        mean_bb * hands AS net_bb,
        -- The order of a sum of floats must not decide how a half is rounded.
        round(100 * mean_bb, 9) AS bb100,
        100 * 1.96 * spread_bb / sqrt(hands) AS bb100_margin,
        bb100 - bb100_margin AS bb100_low,
        bb100 + bb100_margin AS bb100_high,
        round(100 * mean_ev_bb, 9) AS ev_bb100,
        date_diff('second', first, latest) // 60 AS minutes,
        (net * 60 / nullif(minutes, 0))::DECIMAL(38, 2) AS hourly,
        afq_did / nullif(postflop_calls, 0) AS af,
        {rates},
        sum(hands) OVER (PARTITION BY unit) AS unit_hands,
        sum(hands) OVER (PARTITION BY unit, sums.person_id) AS person_hands
    FROM sums JOIN people ON people.player_id = sums.person_id
)
{rows}
{limit}

-- name: in_order
SELECT {columns}, count(*) OVER () AS total
FROM figures
WHERE {counting} >= getvariable('least_hands')
ORDER BY {first} {order}

-- name: first_people
-- Finding them takes only a count of each one's hands, so the other sums are made for them alone.
CREATE OR REPLACE TEMP TABLE first_people AS
WITH counts AS MATERIALIZED (SELECT person_id, unit, count(*) AS person_hands FROM {results} GROUP BY ALL),
enough AS NOT MATERIALIZED (FROM counts WHERE person_hands >= getvariable('least_hands'))
SELECT person_id, unit, (SELECT count(*) FROM enough) AS everyone
FROM enough
JOIN (SELECT unit, sum(person_hands) AS unit_hands FROM counts GROUP BY unit) USING (unit)
JOIN (SELECT player_id AS person_id, player FROM people) USING (person_id)
ORDER BY {first} {stats.by_player}
LIMIT {most};
SELECT count(*), coalesce(max(everyone), 0) FROM first_people

-- name: of_first_people
SELECT {columns}, greatest(count(*) OVER (), everyone) AS total
FROM figures
JOIN (SELECT person_id, unit, everyone, rowid AS place FROM first_people) USING (person_id, unit)
ORDER BY {order}

-- name: tables
-- Unlike the other sums, it is worked out even where it is not wanted.
count(DISTINCT table_name) AS tables,

-- name: rate
100 * {rate}_did / nullif({rate}_could, 0) AS {rate}

-- name: by_player
unit_hands DESC, unit, person_hands DESC, player, person_id

-- name: by_group
(
    coalesce(list_position([
        {stats.positions}, 'under 10', '10 to 20', '20 to 40', '40 to 80', '80 to 150'
    ], by_{group}), 99),
    by_{group}
)

-- name: positions
'UTG', 'EP', 'MP', 'CO', 'BTN', 'SB', 'BB'

-- name: by_column
unit_hands DESC, unit, {key} {direction} NULLS LAST

-- name: by_time
first DESC NULLS LAST, by_session, unit, net DESC, player, person_id

-- name: position
nullif(position, '')
-- name: stakes
structure || ' ' || stakes
-- name: game
game
-- name: variant
coalesce(nullif(concat_ws(' + ', variant, CASE WHEN fluffer IS NOT NULL THEN 'fluffer' END), ''), 'none')
-- name: table
table_name
-- name: session
session_name
-- name: day
day::VARCHAR
-- name: month
strftime(day, '%Y-%m')
-- name: starting_hand
starting_hand

-- name: tournament
tournament

-- name: stack
CASE
    WHEN stack < 10 * big_blind THEN 'under 10'
    WHEN stack < 20 * big_blind THEN '10 to 20'
    WHEN stack < 40 * big_blind THEN '20 to 40'
    WHEN stack < 80 * big_blind THEN '40 to 80'
    WHEN stack < 150 * big_blind THEN '80 to 150'
    WHEN stack >= 150 * big_blind THEN '150 and over'
END

-- name: own_files
-- A club's logs have an owner too, but are about everyone.
SELECT count_if(site NOT IN ('live', 'pokernow') AND hand_id IN (
    SELECT hand_id FROM player_hands WHERE player_id IN (SELECT unnest($ids))
)) * 2 >= greatest(count(*), 1)
FROM chosen_hands WHERE status = 'counted'

-- name: mine_first
NOT list_contains(getvariable('my_ids'), person_id),

-- name: hourly
-- Time at two sites or tables at once counts once.
WITH own_hands AS (
    SELECT unit, net, moment AS first, moment AS last
    FROM results
    WHERE player_id IN (SELECT unnest($ids)) AND unit NOT IN ('tournament chips', 'big blinds')
),
sessions AS (
    SELECT unit, count(*) AS played, sum(net) AS won, epoch(max(last) - min(first)) AS seconds
    FROM ({own_hands_in_sessions}) GROUP BY unit, session_number
)
SELECT
    unit,
    sum(played)::BIGINT AS hands,
    count(*) AS sessions,
    sum(seconds)::BIGINT // 60 AS minutes,
    sum(won)::DECIMAL(38, 2) AS net,
    (sum(won) * 60 / nullif(minutes, 0))::DECIMAL(38, 2) AS hourly
FROM sessions GROUP BY unit ORDER BY hands DESC, unit
