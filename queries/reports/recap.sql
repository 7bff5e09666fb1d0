-- name: extent
-- A game is of the day on which it began, and each log with no date is a night of its own.
SELECT
    count(DISTINCT coalesce(day::VARCHAR, document_id, '')) AS nights, min(day) AS first_day, max(day) AS last_day,
    coalesce(bool_and(at_home), false) AS at_home, coalesce(list(DISTINCT game_id), []) AS games,
    coalesce(sum(hands), 0)::BIGINT AS hands, list_sort(list_distinct(flatten(list(names)))) AS names
FROM (
    SELECT
        game_id, min(day) AS day, arg_min(document_id, hand_id) AS document_id,
        bool_and(list_contains($home, site)) AS at_home,
        count_if(verdict NOT IN ('counts', 'unsettled')) AS hands,
        -- PokerNow's games have an id, and no name.
        list(DISTINCT CASE WHEN site = 'pokernow' THEN 'PokerNow' ELSE coalesce(tournament, table_name) END) AS names
    FROM chosen_hands WHERE status = 'counted' GROUP BY game_id
)

-- name: hands
CREATE OR REPLACE TEMP VIEW recap_hands AS
FROM chosen_hands
WHERE status = 'counted' AND verdict IN ('valid', 'invalid') AND pot > 0
    AND hand_id IN (SELECT hand_id FROM hands_in_books)
    AND hand_id NOT IN (SELECT hand_id FROM player_hands WHERE net IS NULL)

-- name: biggest_pot
-- Units are never compared. Money comes before tournament chips, and then the commonest.
SELECT hand_id, unit FROM recap_hands
ORDER BY unit = 'tournament chips', count(*) OVER (PARTITION BY unit) DESC, unit, pot DESC, hand_id LIMIT 1

-- name: lost_all_ins
SELECT hand_id, unit, seat, equity
FROM all_in_pots
JOIN (FROM equities UNION ALL FROM fresh_equities) USING (matchup, contender)
JOIN (SELECT hand_id, unit FROM recap_hands WHERE verdict = 'valid') USING (hand_id)
JOIN player_hands USING (hand_id, seat)
WHERE won = 0 AND equity > 0.5
ORDER BY round(equity, 2) DESC, net, hand_id, seat LIMIT $most

-- name: showdowns
-- Only the hands of one game can be ranked together.
SELECT hand_id, unit FROM recap_hands
WHERE showdown AND verdict = 'valid'
    AND game = (SELECT game FROM recap_hands GROUP BY game ORDER BY count(*) DESC, game LIMIT 1)
ORDER BY pot DESC, hand_id LIMIT $most

-- name: seats
SELECT seat, person_id FROM player_hands JOIN people USING (player_id) WHERE hand_id = $hand

-- name: earlier_games
SELECT game_id FROM timed_hands
WHERE status = 'counted' AND list_contains($home, site)
GROUP BY game_id
HAVING coalesce(min(day) <= $last_day::DATE, true)
    AND ($first_day::DATE IS NULL OR min(day) >= $first_day::DATE)
    AND ($site::VARCHAR IS NULL OR bool_or(site = lower($site::VARCHAR)))
    AND ($table::VARCHAR IS NULL OR bool_or(lower(table_name) = lower($table::VARCHAR)))

-- name: any_tournament
SELECT EXISTS (FROM hands_in_books WHERE tournament IS NOT NULL)
