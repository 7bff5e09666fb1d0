-- name: chosen
CREATE OR REPLACE TEMP TABLE chosen_games AS
SELECT
    game_id,
    arg_min(local_time, (status <> 'counted', moment)) AS started,
    min(moment) AS moment,
    arg_min(table_name, (status <> 'counted', hand_id)) AS table_name,
    arg_min(tournament, (status <> 'counted', hand_id)) AS tournament,
    arg_min(site, (status <> 'counted', hand_id)) AS site,
    count_if(status = 'counted' AND verdict NOT IN ('counts', 'unsettled'))::BIGINT AS hands,
    list(DISTINCT unit) FILTER (status = 'counted') AS units
FROM priced_hands
WHERE game_id IN (SELECT game_id FROM chosen_hands)
    AND (len($ids::INTEGER[]) = 0 OR list_contains($ids::INTEGER[], game_id))
GROUP BY game_id
HAVING bool_or(status IN ('counted', 'conflict', 'removed'))

-- name: ids
SELECT game_id FROM chosen_games

-- name: listing
WITH listed AS MATERIALIZED (
    FROM chosen_games JOIN (SELECT game_id, day FROM game_days WHERE is_own) USING (game_id)
    ORDER BY day DESC NULLS FIRST, moment DESC, game_id DESC LIMIT $most
),
own_hands AS MATERIALIZED (
    SELECT hand_id, game_id, source, status, document_id FROM hands SEMI JOIN listed USING (game_id)
),
aside AS (FROM set_aside JOIN journal USING (entry) WHERE NOT undone),
files AS (
    SELECT game_id, list(DISTINCT source ORDER BY source) FILTER (counts) AS standing, list(DISTINCT source ORDER BY source) AS ever
    FROM (
        SELECT game_id, source, part_id NOT IN (SELECT part_id FROM aside WHERE part_id IS NOT NULL) AS counts FROM logs
        UNION SELECT game_id, source, status NOT IN ('removed', 'replaced') FROM own_hands WHERE document_id IS NULL
        UNION SELECT game_id, copies.source, status = 'counted' FROM copies ANTI JOIN aside USING (hand_id, path) JOIN own_hands USING (hand_id)
    )
    GROUP BY game_id
),
players AS (
    SELECT game_id, list(player ORDER BY player, person_id) AS people
    FROM (
        SELECT DISTINCT game_id, person_id, people.player
        FROM (SELECT hand_id, player_id FROM player_hands UNION ALL SELECT hand_id, player_id FROM chip_moves WHERE kind = 'play')
        JOIN own_hands USING (hand_id) JOIN people USING (player_id)
    )
    GROUP BY game_id
)
SELECT
    game_id AS game, day, started, table_name AS "table", tournament, site, hands,
    coalesce(people, []) AS people, coalesce(standing, ever, []) AS files,
    units, list_contains($cashiers, site) AS settled_by_site
FROM listed LEFT JOIN files USING (game_id) LEFT JOIN players USING (game_id)
ORDER BY day NULLS LAST, moment, game_id

-- name: nights_of_counts
SELECT count(*) FROM {hands}
WHERE verdict IN ('counts', 'unsettled') AND list_contains($statuses, status)
