-- `uncompared` has the tables and days whose hands have changed since their stacks were compared.

-- name: note_new
INSERT INTO uncompared
SELECT DISTINCT site, table_name, day FROM new_rows
WHERE document_id IS NULL AND table_name IS NOT NULL AND day IS NOT NULL

-- name: note_dropped
INSERT INTO uncompared
SELECT DISTINCT site, table_name, day FROM hands
WHERE hand_id IN (FROM dropped) AND document_id IS NULL AND table_name IS NOT NULL AND day IS NOT NULL

-- name: any
SELECT EXISTS (FROM uncompared)

-- name: pairs
-- The day before is read only for its last hand.
CREATE OR REPLACE TEMP TABLE pairs AS
WITH days AS (
    SELECT site, table_name, day + shift AS day, bool_or(shift >= 0) AS due
    FROM uncompared, (VALUES (-1), (0), (1)) AS shifts(shift)
    GROUP BY ALL
)
SELECT
    hand_id,
    tournament IS NOT NULL AS in_a_tournament,
    CASE WHEN started - lag(started) OVER one_table <= $gap THEN lag(hand_id) OVER one_table END AS earlier_id
FROM hands JOIN days USING (site, table_name, day)
WHERE status = 'counted' AND document_id IS NULL AND started IS NOT NULL AND site NOT IN ('live', 'pokernow')
WINDOW one_table AS (PARTITION BY site, table_name, tournament ORDER BY started, length(number), number)
QUALIFY due

-- name: forget
DELETE FROM findings WHERE ordinal = -2 AND hand_id IN (SELECT hand_id FROM pairs);
DELETE FROM uncompared

-- name: suspects
-- These are only worth a look: the engine judges them.
SELECT earlier_id, pairs.hand_id
FROM pairs
JOIN player_hands AS now USING (hand_id)
JOIN player_hands AS was ON was.hand_id = earlier_id AND was.seat = now.seat AND was.player_id = now.player_id
WHERE now.stack IS NOT NULL AND was.stack + was.net IS NOT NULL
GROUP BY ALL
HAVING 2 * count_if(now.stack <> was.stack + was.net) <= count(*)
    AND bool_or(now.stack < was.stack + was.net OR (in_a_tournament AND now.stack > was.stack + was.net))
ORDER BY 2
