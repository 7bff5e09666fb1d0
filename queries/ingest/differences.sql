-- name: hands
-- A hand's rows cancel out, unless the two sides differ.
SELECT hand_id FROM (
    SELECT hand_id, hash({stored})::HUGEINT AS mark FROM {rows}
    WHERE hand_id BETWEEN $first AND $last AND hand_id IN (FROM compared)
    UNION ALL
    SELECT hand_id, -hash({due})::HUGEINT FROM due_rows
)
GROUP BY hand_id HAVING sum(mark) <> 0
ORDER BY hand_id

-- name: own_findings
-- Stacks that differ from the hand before are found in the store, and not in one text.
(FROM findings WHERE ordinal <> -2)

-- name: player_ids
SELECT player_id FROM due_players LEFT JOIN players USING (site, key) ORDER BY place

-- name: money
("{name}_hundredths"::DECIMAL(18, 0) * 0.01)::{kind}

-- name: plain
"{name}"::{kind}

-- name: beside_the_hands
-- The other tables that judging again may change.
SELECT sum(hash(players)) FROM players
UNION ALL SELECT sum(hash(games)) FROM games
UNION ALL SELECT sum(hash(logs)) FROM logs
UNION ALL SELECT sum(hash(match_keys)) FROM match_keys
UNION ALL SELECT sum(hash(doubts)) FROM doubts
