-- name: place
CREATE OR REPLACE TEMP TABLE sittings AS
WITH known AS (
    SELECT sitting, min(game_id) AS game_id
    FROM new_sittings AS s JOIN games AS g USING (venue)
    WHERE s.first IS NULL OR (earliest <= g.last AND latest >= g.first)
    GROUP BY sitting
)
SELECT
    sitting, venue, first, last,
    coalesce(
        game_id,
        (SELECT coalesce(max(game_id), 0) FROM games) + count_if(game_id IS NULL) OVER (ORDER BY "row")
    )::INTEGER AS game_id
FROM new_sittings LEFT JOIN known USING (sitting);

MERGE INTO games
USING (SELECT game_id, any_value(venue) AS venue, min(first) AS first, max(last) AS last FROM sittings GROUP BY game_id) AS s
USING (game_id)
WHEN MATCHED THEN UPDATE SET first = least(games.first, s.first), last = greatest(games.last, s.last)
WHEN NOT MATCHED THEN INSERT BY NAME

-- name: placed
SELECT sitting, coalesce(merged_into, game_id) AS game_id FROM sittings JOIN games USING (game_id)
