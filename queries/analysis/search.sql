-- Putting conditions to seats. Only the hands of the `candidates` are looked into.

-- name: search
WITH candidates AS MATERIALIZED (FROM {seats} AS s WHERE {likely}),
neighbours AS (FROM player_hands SEMI JOIN candidates USING (hand_id)),
seats AS ({looked_into})
SELECT hand_id, seat, {answers} FROM {facts} AS s WHERE is_candidate

-- name: candidates_alone
SELECT *, true AS is_candidate FROM candidates

-- name: with_likely_opponents
SELECT *, (hand_id, seat) IN (SELECT hand_id, seat FROM candidates) AS is_candidate
FROM neighbours AS s
JOIN (SELECT * EXCLUDE (rake, showdown) FROM hands SEMI JOIN candidates USING (hand_id)) USING (hand_id)
WHERE is_candidate OR {likely}

-- name: facts
(SELECT *, {place} AS place, {search.flop} FROM seats {joins})

-- name: flop
-- A card whose rank or suit was not logged leaves the flop's unknown. An ace is 14.
nullif(strpos(' 23456789TJQKA', board[1]), 0) AS first_rank,
nullif(strpos(' 23456789TJQKA', board[4]), 0) AS second_rank,
nullif(strpos(' 23456789TJQKA', board[7]), 0) AS third_rank,
CASE WHEN first_rank + second_rank + third_rank IS NOT NULL AND length(board) >= 8
    THEN greatest(first_rank, second_rank, third_rank) END AS flop_high,
least(first_rank, second_rank, third_rank) AS flop_low,
first_rank + second_rank + third_rank - flop_high - flop_low AS flop_middle,
1 + (flop_middle > flop_low)::INTEGER + (flop_high > flop_middle)::INTEGER AS flop_ranks,
CASE WHEN regexp_matches(board, '^.[cdhs] .[cdhs] .[cdhs]') THEN
    1 + (board[5] <> board[2])::INTEGER + (board[8] NOT IN (board[2], board[5]))::INTEGER
END AS flop_suits

-- name: decisions
-- A join on the hand alone lets the scan pass over other hands, which one on the seat too does not.
LEFT JOIN (
    WITH in_these_hands AS MATERIALIZED (
        FROM decisions SEMI JOIN candidates USING (hand_id) WHERE street IN ({streets}) AND NOT purchase
    )
    SELECT hand_id, seat, {aggregates}
    FROM in_these_hands SEMI JOIN seats USING (hand_id, seat)
    GROUP BY hand_id, seat
) USING (hand_id, seat)

-- name: place
-- It grows in the order of play after the flop, and is highest on the button.
(seat::INTEGER + 999 - button) % 1000

-- name: seating
-- With only blinds, the small one has the button. A jotted hand may leave out the players who folded:
-- then the button is just before the small blind, and the hijack cannot be counted back from it.
LEFT JOIN (
    SELECT
        hand_id,
        any_value(button) AS button,
        count_if(saw_flop) AS flop_players,
        max({search.place}) FILTER (saw_flop) AS last_on_flop,
        max({search.place}) FILTER (position IN ('UTG', 'EP', 'MP') AND late_seats = 2) AS hijack,
        (max({search.place}, 2) FILTER (position IN ('UTG', 'EP', 'MP') AND late_seats = 2))[2] AS lojack
    FROM neighbours LEFT JOIN (
        SELECT
            hand_id,
            count_if(position IN ('CO', 'BTN')) AS late_seats,
            coalesce(
                max(seat::INTEGER) FILTER (position = 'BTN'),
                max(seat::INTEGER) FILTER (position = 'SB') - bool_or(position NOT IN ('SB', 'BB'))::INTEGER
            ) AS button
        FROM neighbours GROUP BY hand_id
    ) USING (hand_id)
    GROUP BY hand_id
) USING (hand_id)

-- name: with_opponents
(SELECT *, {opponents} FROM (SELECT *, {tests} FROM {facts} AS s))

-- name: any_opponent
count_if({is_one}) OVER (PARTITION BY hand_id) > {is_one}::INTEGER

-- name: opponent_behind
saw_flop AND max(CASE WHEN {is_one} THEN place END) OVER (PARTITION BY hand_id) > place

-- name: opponent_ahead
saw_flop AND min(CASE WHEN {is_one} THEN place END) OVER (PARTITION BY hand_id) < place

-- name: opponent_met
-- A player who folded at once met only those who had come into the pot before.
CASE
    WHEN {conditions.played_the_pot} THEN {search.any_opponent}
    ELSE min(CASE WHEN {is_one} THEN {came_in} END) OVER (PARTITION BY hand_id) < {folded}
END

-- name: came_in
min(ordinal) FILTER (action IN ('call', 'bet', 'raise') AND street IN ({streets}))

-- name: folded
min(ordinal) FILTER (action = 'fold' AND street IN ({streets}))

-- name: chosen
SELECT hand_id, seat FROM ({search}) WHERE is_chosen

-- name: counts
-- A chance that is not had cannot be taken.
coalesce({chance}, false) AS {column}_could, coalesce({column}_could AND {taken}, false) AS {column}_did

-- name: with_counts
(
    SELECT counted.*, coalesce(COLUMNS(counts.* EXCLUDE (hand_id, seat)), false)::UTINYINT
    FROM {seats} AS counted LEFT JOIN ({search}) AS counts USING (hand_id, seat)
)
