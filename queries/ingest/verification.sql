-- name: judged_earlier
SELECT hand_id FROM hands WHERE audited_by <> $program

-- name: unsound
SELECT hand_id, 'its text does not match its hash'
FROM hands LEFT JOIN hand_texts USING (hand_id) WHERE sha256(text) IS DISTINCT FROM hands.sha256
UNION ALL
SELECT DISTINCT hand_id, 'it has results, but does not count'
FROM (SELECT hand_id FROM player_hands UNION SELECT hand_id FROM chip_moves UNION SELECT hand_id FROM decisions)
ANTI JOIN (FROM hands WHERE status = 'counted') USING (hand_id)
UNION ALL
SELECT DISTINCT hand_id, 'its text is stored, but not the hand' FROM hand_texts ANTI JOIN hands USING (hand_id)
ORDER BY 1

-- name: misnamed
SELECT site, key, name, min(hand_id) FROM players JOIN player_hands USING (player_id)
GROUP BY ALL HAVING NOT bool_or(player = name)

-- name: in_scope
SELECT hand_id FROM chosen_hands

-- name: counted
SELECT hand_id, sha256 FROM chosen_hands WHERE status = 'counted'

-- name: games
SELECT DISTINCT game_id FROM chosen_hands
WHERE (document_id IS NOT NULL OR status = 'copy')
    AND game_id NOT IN (SELECT game_id FROM doubts WHERE doubt = 'earlier-version')
ORDER BY game_id

-- name: waiting
SELECT hand_id FROM chosen_hands
WHERE status = 'counted' AND game_id IN (SELECT game_id FROM doubts WHERE doubt = 'earlier-version')
UNION
-- This version may play a game that the earlier one did not.
SELECT hand_id FROM chosen_hands WHERE status = 'counted' AND verdict = 'unsupported' AND audited_by <> $program
