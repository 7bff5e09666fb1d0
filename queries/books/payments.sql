-- name: cuts_a_game
-- A game that is kept in two units has books in each.
SELECT EXISTS (
    FROM priced_hands SEMI JOIN books_in_scope USING (game_id, unit) ANTI JOIN books_in_scope USING (hand_id)
    WHERE status = 'counted'
)

-- name: games
-- With those that were merged into them, so that each stays paid if they are parted again.
SELECT game_id FROM games WHERE coalesce(merged_into, game_id) IN (SELECT unnest($games::INTEGER[])) ORDER BY game_id
