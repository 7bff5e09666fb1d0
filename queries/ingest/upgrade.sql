-- `old_logs` and `old_payments` are the tables of schema 2, which the migration has put aside.

-- name: site_hands
SELECT hand_id, game_id, site, table_name, tournament, started, path, format
FROM hands WHERE document_id IS NULL ORDER BY hand_id

-- name: set_games
UPDATE hands SET game_id = placed.game_id FROM placed WHERE hands.hand_id = placed.hand_id

-- name: texts
-- A text that was replaced or removed had lost its row, and is known only from its hands.
SELECT * EXCLUDE (given), row_number() OVER (ORDER BY status IS NULL, given)::INTEGER AS seen FROM (
    SELECT
        path, source, document_id, format, rules_name, rules_yaml, zone, replaces, withdrawn, played_as,
        given, NULL::VARCHAR AS status
    FROM old_logs
    UNION ALL
    SELECT
        path, any_value(source), document_id, any_value(format), NULL, NULL, any_value(zone), false, [], NULL,
        min(hand_id), min(status)
    FROM hands ANTI JOIN old_logs USING (path, document_id)
    WHERE document_id IS NOT NULL AND NOT ends_with(source, ' more, joined')
    GROUP BY path, document_id
    HAVING bool_and(status IN ('removed', 'replaced'))
)
ORDER BY seen

-- name: games_of_hands
-- The hands of downloads that were joined are in a text of their own, and are known by their times.
SELECT hand_id, coalesce(min(same.game_id), min(timed.game_id)) AS game_id
FROM hands
LEFT JOIN lines AS same USING (path, document_id, line)
LEFT JOIN (SELECT number, started, min(game_id) AS game_id FROM lines GROUP BY ALL) AS timed
    ON timed.number IS NOT DISTINCT FROM hands.number AND timed.started = hands.started
WHERE hands.document_id IS NOT NULL
GROUP BY hand_id

-- name: hands_with_no_part
-- Their text was altered, which `verify` reports.
CREATE TEMP TABLE unread AS
SELECT document_id, (SELECT coalesce(max(game_id), 0) FROM games) + row_number() OVER () AS game_id
FROM (SELECT DISTINCT document_id FROM hands WHERE game_id IS NULL);
INSERT INTO games (game_id) SELECT game_id FROM unread;
UPDATE hands SET game_id = unread.game_id FROM unread
WHERE hands.game_id IS NULL AND hands.document_id = unread.document_id

-- name: site_hands_set_aside
SELECT
    status, path, any_value(source), list_sort(list(DISTINCT game_id)), list(hand_id),
    list(CASE WHEN status = 'removed' THEN path END)
FROM hands WHERE document_id IS NULL AND status IN ('removed', 'replaced')
GROUP BY status, path
ORDER BY min(hand_id)

-- name: payments
-- A payment was for a run of hands. It is now for the games of those.
WITH ordered AS (
    SELECT
        hand_id, game_id, site, status,
        CASE WHEN site = 'live' AND buy_in IS NOT NULL THEN coalesce(prize_unit, 'money') ELSE unit END AS unit,
        row_number() OVER (
            ORDER BY coalesce(instant, timezone('UTC', timezone(coalesce(zone, 'UTC'), started))), hand_id
        ) AS place
    FROM hands
),
runs AS (
    SELECT p.rowid AS made, list_sort(list(DISTINCT h.game_id)) AS games
    FROM old_payments AS p
    JOIN ordered AS first ON first.hand_id = first_hand_id
    JOIN ordered AS last ON last.hand_id = last_hand_id
    JOIN ordered AS h ON h.place BETWEEN least(first.place, last.place) AND greatest(first.place, last.place)
    WHERE h.hand_id IN (first_hand_id, last_hand_id) OR (
        first.game_id <> last.game_id AND h.unit = p.unit AND h.status IN ('counted', 'removed')
        AND (h.site IN ('live', 'pokernow') OR h.site IN (first.site, last.site))
    )
    GROUP BY made
)
SELECT
    coalesce(games, (SELECT list(DISTINCT game_id) FROM ordered WHERE ordered.unit = p.unit)) AS games,
    payer_id, payer.name AS payer, payee_id, payee.name AS payee, amount, unit, rate, recorded
FROM old_payments AS p
LEFT JOIN runs ON made = p.rowid
LEFT JOIN players AS payer ON payer.player_id = payer_id
LEFT JOIN players AS payee ON payee.player_id = payee_id
ORDER BY p.rowid

-- name: backdate
UPDATE journal SET recorded = $recorded WHERE entry = $entry
