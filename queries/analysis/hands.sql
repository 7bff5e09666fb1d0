-- name: hands
SELECT
    hand_id AS id, number AS hand, status, site, table_name AS "table", dealer, day, started, game,
    structure, variant, fluffer, stakes, unit, players, board, pot, rake, verdict, errors, {own}
    source, line, instant, local_time, game_id, tournament
FROM {rows}

-- name: found
-- Seats that filters pick are found once, and kept.
CREATE OR REPLACE TEMP {kind} own_seats AS
SELECT hand_id, coalesce(person, player) AS player, position, cards, net
FROM {seats} LEFT JOIN aliases USING (player_id);
CREATE OR REPLACE TEMP VIEW found AS FROM {hands}

-- name: with_own_seat
timed_hands SEMI JOIN own_seats USING (hand_id)

-- name: latest
(
    FROM found
    WHERE status IN ('counted', 'conflict') OR getvariable('replaced_too')
    ORDER BY hand_id DESC
    LIMIT getvariable('most')
) {seat}
ORDER BY hand_id

-- name: sorted
-- Only the columns that decide the order go through the sort.
(
    WITH listed AS NOT MATERIALIZED (
        SELECT *, list_position(getvariable('units'), unit) AS unit_place
        FROM found WHERE status IN ('counted', 'conflict') OR getvariable('replaced_too')
    )
    SELECT {own} hand_id, unit_place FROM {listed}
    ORDER BY {order}
    LIMIT getvariable('most')
) JOIN timed_hands USING (hand_id)
ORDER BY {order}

-- name: order
{key} {direction} NULLS LAST, hand_id {direction}

-- name: by_date
moment

-- name: by_pot
unit_place, pot

-- name: by_net
unit_place, net

-- name: units
-- Amounts of different units are never ranked together. Money comes first.
SELECT unit FROM found GROUP BY unit
ORDER BY unit IN ('tournament chips', 'play money'), count(*) DESC, unit

-- name: own_columns
player, nullif(position, '') AS position, cards, net,

-- name: own_seat
LEFT JOIN own_seats USING (hand_id)

-- name: listed_seats
-- An outer join would take twice as long.
(
    FROM listed JOIN own_seats USING (hand_id)
    UNION ALL BY NAME FROM listed WHERE status <> 'counted' OR players = 0
)

-- name: hand_count
SELECT coalesce(sum({rows}), 0)::BIGINT FROM found
WHERE status IN ('counted', 'conflict') OR getvariable('replaced_too')

-- name: rows_by_seat
CASE WHEN status = 'counted' THEN greatest(players, 1) ELSE 1 END

-- name: picked_count
SELECT count(*) FROM own_seats

-- name: chosen_findings
SELECT f.* REPLACE (coalesce(person, f.player) AS player), h.* EXCLUDE (hand_id, line)
FROM findings AS f JOIN chosen_hands AS h USING (hand_id)
LEFT JOIN (
    SELECT hand_id, player, person FROM player_hands JOIN aliases USING (player_id)
) USING (hand_id, player)
WHERE status IN ('counted', 'conflict')
    AND severity = coalesce($severity::VARCHAR, severity)
    AND code = coalesce($code::VARCHAR, code)

-- name: findings
SELECT
    hand_id AS id, number AS hand, source, line, code, severity, player, message, line_text, verdict,
    table_name AS "table", dealer, day, ruled
FROM ({hands.chosen_findings})
ORDER BY hand_id, line, ordinal

-- name: findings_by_code
SELECT code, severity, count(*) AS findings, count(DISTINCT hand_id) AS hands
FROM ({hands.chosen_findings})
GROUP BY code, severity
ORDER BY list_position(['error', 'warning', 'note'], severity), findings DESC, code

-- name: findings_by
WITH found AS (
    SELECT
        hand_id,
        count_if(severity = 'error') AS error_count,
        count_if(severity = 'warning') AS warning_count,
        count_if(ruled) AS ruled_count,
        count_if(severity = 'error' AND code IN ('wrong-winner', 'wrong-payout', 'odd-chip')) AS payouts
    FROM ({hands.chosen_findings})
    GROUP BY hand_id
),
-- A wrong payout is put right once all that went astray has been paid back.
repaid AS (
    SELECT game_id, corrects AS line, sum(amount) FILTER (amount > 0) AS repaid
    FROM chip_moves JOIN hands USING (hand_id)
    WHERE corrects IS NOT NULL
    GROUP BY ALL
)
SELECT
    {column} AS "{title}",
    unit,
    count(*) AS hands,
    coalesce(sum(error_count), 0)::BIGINT AS errors,
    100 * coalesce(sum(error_count + ruled_count), 0) / count(*) AS errors_per_100,
    coalesce(sum(warning_count), 0)::BIGINT AS warnings,
    coalesce(sum(misdirected) FILTER (error_count > 0), 0) AS misdirected,
    coalesce(sum(error_count + ruled_count), 0)::BIGINT AS faults,
    coalesce(sum(ruled_count + CASE WHEN repaid >= misdirected THEN payouts ELSE 0 END), 0)::BIGINT AS put_right,
    faults - put_right AS not_put_right
FROM chosen_hands LEFT JOIN found USING (hand_id) LEFT JOIN repaid USING (game_id, line)
WHERE status = 'counted' AND verdict NOT IN ('counts', 'unsettled')
GROUP BY 1, 2
ORDER BY 1, 2
