-- name: days
-- A home game, with its tournaments, counts as it does in the ledger. Play money is worth nothing.
WITH games_played AS (
    SELECT game_id, any_value(site) AS site FROM hands_in_books GROUP BY game_id
),
tournament_hands AS (SELECT hand_id FROM hands_in_books WHERE for_prizes),
booked_days AS (
    SELECT
        day, site, CASE WHEN kind = 'tournament' THEN 'tournaments' ELSE 'cash' END AS game, unit,
        count(*) FILTER (kind = 'tournament' OR (kind = 'hand' AND hand_id NOT IN (FROM tournament_hands))) AS played,
        sum(paid_of(kind, amount)) AS net
    FROM booked JOIN games_played USING (game_id)
    JOIN (SELECT game_id, day FROM game_days WHERE is_own) USING (game_id)
    WHERE player_id IN ({ids}) AND unit <> 'tournament chips'
    GROUP BY ALL
)
SELECT * REPLACE (net::DECIMAL(38, 2) AS net, net_at_worst::DECIMAL(38, 2) AS net_at_worst)
FROM (
    SELECT *, net AS net_at_worst, 0 AS unknown, 0 AS unpriced FROM booked_days WHERE played > 0 OR net <> 0
    UNION ALL BY NAME
    SELECT
        day, site, 'tournaments' AS game, currency AS unit, count(net) AS played, coalesce(sum(net), 0) AS net,
        coalesce(sum(coalesce(prize, bounties, 0) - cost), 0) AS net_at_worst,
        count(cost) - count(net) AS unknown, count(*) - count(cost) AS unpriced
    FROM chosen_rows WHERE site <> 'live'
    GROUP BY ALL
)
WHERE unit IS DISTINCT FROM 'play money'
ORDER BY day NULLS FIRST, site, game, unit
