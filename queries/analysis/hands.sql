-- name: hands
SELECT
    hand_id AS id, number AS hand, status, site, table_name AS "table", dealer, day, started, game,
    structure, variant, fluffer, stakes, unit, players, board, pot, rake, verdict, errors, {own}
    source, line, instant, local_time, game_id, tournament
FROM {rows}

-- name: found
-- Seats that filters pick are found once, and kept.
CREATE OR REPLACE TEMP {kind} own_seats AS
SELECT hand_id, coalesce(person, player) AS player, position, cards, starting_hand, net, seat, paid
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
    SELECT {own} hand_id, unit_place, {key} AS sort_key FROM {listed}
    ORDER BY {hands.order}
    LIMIT getvariable('most')
) JOIN timed_hands USING (hand_id)
ORDER BY {hands.order}

-- name: order
{in_unit} sort_key {direction} NULLS LAST, hand_id {direction}

-- name: sorted_seat
player, position, cards, net, seat, paid,

-- name: by_id
hand_id
-- name: by_hand
lpad(number, 40, ' ')
-- name: by_date
moment
-- name: by_table
lower(table_name)
-- name: by_stakes
big_blind
-- name: by_unit
unit
-- name: by_pot
pot
-- name: by_verdict
verdict
-- name: by_player
lower(player)
-- name: by_position
list_position([{stats.positions}], position)
-- name: by_cards
translate(coalesce(starting_hand, cards), 'TJQKA', 'ABCDE')
-- name: by_board
translate(nullif(board, ''), 'TJQKA', 'ABCDE')
-- name: by_tags
(SELECT names FROM ({hands.tags}) AS tagged(id, names) WHERE tagged.id = hand_id)
-- name: by_net
net
-- name: by_ev
{stats.ev_net}
-- name: by_luck
net - {stats.ev_net}

-- name: own_seats_with_ev
(FROM own_seats {stats.expectations})

-- name: page
CREATE OR REPLACE TEMP TABLE page AS SELECT * FROM {rows}

-- name: page_with_ev
page {stats.expectations} ORDER BY page.rowid

-- name: with_ev
{hands.own_columns} {stats.ev_net} AS ev_net, net - ev_net AS luck,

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
    FROM listed JOIN {seats} USING (hand_id)
    UNION ALL BY NAME FROM listed WHERE status <> 'counted' OR players = 0
)

-- name: hand_count
SELECT coalesce(sum({rows}), 0)::BIGINT FROM found
WHERE status IN ('counted', 'conflict') OR getvariable('replaced_too')

-- name: rows_by_seat
CASE WHEN status = 'counted' THEN greatest(players, 1) ELSE 1 END

-- name: picked_count
SELECT count(*) FROM own_seats

-- name: tags
SELECT hand_id, string_agg(tag, ', ' ORDER BY entry) FROM tags WHERE hand_id IS NOT NULL GROUP BY hand_id

-- name: chosen_findings
SELECT f.* REPLACE (coalesce(person, f.player) AS player), h.* EXCLUDE (hand_id, line)
FROM findings AS f JOIN chosen_hands AS h USING (hand_id)
LEFT JOIN (
    SELECT hand_id, player, person FROM player_hands JOIN aliases USING (player_id)
) USING (hand_id, player)
WHERE status IN ('counted', 'conflict')
    AND severity = coalesce($severity::VARCHAR, severity)
    AND (len($codes::VARCHAR[]) = 0 OR list_contains($codes::VARCHAR[], code))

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
