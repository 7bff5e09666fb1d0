-- The test of each condition on a hand's play. A user's values come into the slots as variables.
-- These first ones need only the row of a seat, which is called `s`, and that of its hand.

-- name: position
position IN ({names})

-- name: cards
list_contains({hands}, starting_hand)
OR (contains(array_to_string({hands}, ''), ' ') AND list_contains({hands}, cards))

-- name: reached_flop
saw_flop

-- name: reached_turn
saw_flop AND hand_id IN (SELECT hand_id FROM hands WHERE length(split_part(board, ' / ', 1)) >= 11)
AND (hand_id, seat) NOT IN (
    SELECT (hand_id, seat) FROM decisions WHERE action = 'fold' AND street = 'flop'
)

-- name: reached_river
saw_flop AND hand_id IN (SELECT hand_id FROM hands WHERE length(split_part(board, ' / ', 1)) >= 14)
AND (hand_id, seat) NOT IN (
    SELECT (hand_id, seat) FROM decisions WHERE action = 'fold' AND street IN ('flop', 'turn') AND NOT purchase
)

-- name: reached_showdown
s.showdown

-- name: all_in
paid = stack OR (s.showdown AND hand_id IN (SELECT hand_id FROM player_hands WHERE paid = stack))

-- name: won
net > 0

-- name: lost
net < 0

-- name: stack
stack >= {least} * big_blind AND ({most} IS NULL OR stack <= {most} * big_blind)

-- name: played_the_pot
(vpip_did > 0 OR saw_flop OR won > 0)

-- name: against
{conditions.played_the_pot} AND NOT list_contains({ids}, player_id)
AND hand_id IN (SELECT hand_id FROM player_hands WHERE {conditions.is_named} AND {conditions.played_the_pot})

-- name: is_named
list_contains({ids}, player_id)

-- name: did
{rate}_did > 0

-- name: could
{rate}_could > 0

-- name: player_tag
player_id IN (
    WITH tagged AS (SELECT player_id FROM tags WHERE tag IN ({tags}) AND player_id IS NOT NULL)
    FROM tagged
    UNION SELECT player_id FROM aliases
    WHERE person_id IN (SELECT person_id FROM aliases SEMI JOIN tagged USING (player_id))
)

-- name: tag
{conditions.hand_tag} OR {conditions.player_tag}

-- name: hand_tag
hand_id IN (SELECT hand_id FROM tags WHERE tag IN ({tags}) AND hand_id IS NOT NULL)

-- name: tagged
hand_id IN (SELECT hand_id FROM tags WHERE hand_id IS NOT NULL)

-- name: pot_type
-- A limped pot has no raise to be found by. Where those are wanted, the other pots are found.
players > 0 AND ({fewest} > 0) = hand_id IN (
    SELECT hand_id FROM decisions
    WHERE raises >= {fewest} - 1 AND action IN ('raise', 'bet') AND {conditions.in_first_round}
    GROUP BY hand_id
    HAVING ({fewest} > 0) = (least(max(raises) + 1, 3) IN ({raises}))
)

-- name: in_first_round
street IN ('preflop', 'predraw', 'third street')

-- name: least_pot
pot >= {conditions.pot_size}

-- name: most_pot
pot <= {conditions.pot_size}

-- name: pot_size
CASE WHEN {in_big_blinds} THEN {amount} * big_blind ELSE {amount} END

-- name: verdict
verdict = {word}

-- name: code
hand_id IN (SELECT hand_id FROM findings WHERE code = {word})

-- name: play
-- This and the next two are aggregates of one player's decisions in one hand.
regexp_matches(
    string_agg({conditions.letter}, '' ORDER BY ordinal) FILTER (street IN ({streets})), {pattern}
)

-- name: facing
bool_or(
    street IN ({streets}) AND to_call > 0 AND raises BETWEEN {least} AND {most} AND (
        {conditions.letter} IN ({answers})
        OR ('cold' IN ({answers}) AND last_action IS NULL)
        OR ('could-raise' IN ({answers}) AND can_raise)
    )
)

-- name: bet_size
bool_or(
    street IN ({streets}) AND action = 'bet'
    AND 100 * amount::DECIMAL(24, 2) >= {least} * pot::DECIMAL(24, 2)
    AND ({most} IS NULL OR 100 * amount::DECIMAL(24, 2) <= {most} * pot::DECIMAL(24, 2))
)

-- name: letter
CASE action WHEN 'fold' THEN 'f' WHEN 'check' THEN 'x' WHEN 'call' THEN 'c' WHEN 'bet' THEN 'b' ELSE 'r' END

-- name: place
-- This and the next two need the `seating` of `search.sql`.
position IN ({names}) OR ('HJ' IN ({names}) AND place = hijack) OR ('LJ' IN ({names}) AND place = lojack)

-- name: in_position
saw_flop AND position <> '' AND {wanted} = (place = last_on_flop)

-- name: flop_players
saw_flop AND flop_players BETWEEN {least} AND {most}

-- name: flop
-- It needs the `flop` of `search.sql`. Only the tests that are asked for are planned.
saw_flop AND (
    ('monotone' IN ({kinds}) AND flop_suits = 1)
    OR ('two-tone' IN ({kinds}) AND flop_suits = 2)
    OR ('rainbow' IN ({kinds}) AND flop_suits = 3)
    OR ('trips' IN ({kinds}) AND flop_ranks = 1)
    OR ('paired' IN ({kinds}) AND flop_ranks < 3)
    OR ('unpaired' IN ({kinds}) AND flop_ranks = 3)
    OR ('connected' IN ({kinds}) AND flop_ranks = 3
        AND (flop_high - flop_low <= 4 OR (flop_high = 14 AND flop_middle <= 5)))
    OR flop_high IN ({highs})
)

-- name: made
-- The function is Python's and so is slow. The CASE keeps it to the seats that it could be true of.
CASE WHEN saw_flop AND cards IS NOT NULL AND length(board) >= 3 * {cards} - 1 AND {still_in}
    AND ({cards} = 3 OR variant IS NULL)
THEN {function}(concat_ws(',', game, cards, left(split_part(board, ' / ', 1), 3 * {cards} - 1))) END
