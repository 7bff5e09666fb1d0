-- name: worth_a_look
-- Whether two games have three hands. It costs less than planning the next statement.
SELECT min(game_id) <> max(game_id) FROM hands WHERE site = 'live' AND status = 'counted' AND place_in_game >= 2

-- name: runs
-- Runs of three or more hands that a new log and another game play alike, whatever the names.
-- A run is paired only with the first of its kind, so many copies do not make many more pairs.
WITH dealt AS MATERIALIZED (
    SELECT
        hand_id, game_id, place_in_game, board, hash(players, pot, board) AS outline,
        document_id IN (SELECT unnest($documents::VARCHAR[])) AS is_new
    FROM hands WHERE site = 'live' AND status = 'counted' AND game_id IS NOT NULL
),
outlined AS (
    FROM dealt WHERE outline IN (
        SELECT outline FROM dealt WHERE outline IN (SELECT outline FROM dealt WHERE is_new)
        GROUP BY outline HAVING min(game_id) <> max(game_id)
    )
),
seated AS (
    SELECT
        hand_id, game_id, place_in_game, is_new, board, string_agg(cards, ' ') AS cards,
        hash(board, bit_xor(hash(seat, stack, net, cards))) AS seats
    FROM outlined JOIN player_hands USING (hand_id)
    GROUP BY hand_id, game_id, place_in_game, is_new, board
    WINDOW alike AS (PARTITION BY seats)
    QUALIFY min(game_id) OVER alike <> max(game_id) OVER alike AND bool_or(is_new) OVER alike
),
played AS MATERIALIZED (
    SELECT
        hand_id, game_id, place_in_game, is_new,
        hash(seats, bit_xor(hash(ordinal, seat, action, amount))) AS play,
        count(*) FILTER (amount > 0) AS wagers,
        len(regexp_extract_all(concat(board, cards), '[2-9TJQKA][cdhs]')) AS cards_known
    FROM seated LEFT JOIN decisions USING (hand_id)
    GROUP BY hand_id, game_id, place_in_game, is_new, seats, board, cards
),
threes AS (
    SELECT *, hash(play, lead(play) OVER game, lead(play, 2) OVER game) AS three
    FROM played
    WINDOW game AS (PARTITION BY game_id ORDER BY place_in_game)
    QUALIFY lead(place_in_game, 2) OVER game = place_in_game + 2
),
pairs AS (
    SELECT DISTINCT
        one.game_id, first.game_id AS first_game, one.place_in_game + step AS place_in_game,
        first.place_in_game - one.place_in_game AS shift
    FROM threes AS one
    JOIN (SELECT DISTINCT ON (three) * FROM threes ORDER BY three, hand_id) AS first USING (three)
    CROSS JOIN range(3) AS steps(step)
    WHERE one.game_id <> first.game_id AND (one.is_new OR first.is_new)
),
runs AS (
    SELECT
        arg_min(copy.hand_id, copy.place_in_game) AS copy_id,
        arg_min(first.hand_id, copy.place_in_game) AS first_id, count(*) AS hands
    FROM (
        SELECT *, place_in_game - row_number() OVER (
            PARTITION BY game_id, first_game, shift ORDER BY place_in_game
        ) AS run
        FROM pairs
    ) AS pair
    JOIN played AS copy USING (game_id, place_in_game)
    JOIN played AS first ON first.game_id = first_game AND first.place_in_game = pair.place_in_game + shift
    GROUP BY pair.game_id, first_game, shift, run
    HAVING sum(copy.wagers + $card * copy.cards_known) >= $enough
)
SELECT copy.source, first.source, sum(runs.hands)::BIGINT, copy.path = first.path
FROM runs JOIN hands AS copy ON copy.hand_id = copy_id JOIN hands AS first ON first.hand_id = first_id
GROUP BY copy.source, first.source, copy.path, first.path
ORDER BY min(copy_id)
