-- name: tables
-- A card is its place in the deck, from 0. One that is missing or not known is -1.
CREATE OR REPLACE TEMP MACRO card_at(cards, place) AS coalesce(list_position([
    '2c', '3c', '4c', '5c', '6c', '7c', '8c', '9c', 'Tc', 'Jc', 'Qc', 'Kc', 'Ac',
    '2d', '3d', '4d', '5d', '6d', '7d', '8d', '9d', 'Td', 'Jd', 'Qd', 'Kd', 'Ad',
    '2h', '3h', '4h', '5h', '6h', '7h', '8h', '9h', 'Th', 'Jh', 'Qh', 'Kh', 'Ah',
    '2s', '3s', '4s', '5s', '6s', '7s', '8s', '9s', 'Ts', 'Js', 'Qs', 'Ks', 'As'
], substr(cards, 3 * place - 2, 2)) - 1, -1)::TINYINT;

-- One hand may be stored twice, from two formats that number it differently.
CREATE OR REPLACE TEMP TABLE tested AS
SELECT
    row_number() OVER (ORDER BY moment, place_in_game, hand_id) - 1 AS place,
    hand_id, site, table_name, coalesce(dealer, '') AS dealer, game, variant, fluffer, board, players,
    big_blind, path, unit, showdown,
    concat_ws('|', site, format, CASE WHEN site = 'live' THEN game_id END) AS source, game = 'holdem' AND fluffer IS NULL AS plain
FROM (
    FROM hands_in_scope
    WHERE status = 'counted' AND verdict = 'valid'
    QUALIFY site <> 'pokernow' OR instant IS NULL OR row_number() OVER (
        PARTITION BY site, date_trunc('second', instant), players, pot, board ORDER BY format = 'ohh', hand_id
    ) = 1
);

-- A player's cards are a fair sample only from a file that gives them whatever the player does.
CREATE OR REPLACE TEMP TABLE tested_seats AS
WITH seats AS (
    SELECT
        place, hand_id, seat, plain, dealer, path, net, stack, paid, big_blind, saw_flop, s.showdown, cards,
        coalesce(person_id, player_id) AS person_id, key = '(anonymous)' AS pooled,
        coalesce(cards_known IN ('own', 'dealt') AND starting_hand IS NOT NULL, false) AS dealt
    FROM tested JOIN player_hands AS s USING (hand_id) JOIN players USING (player_id)
    LEFT JOIN aliases USING (player_id)
),
samples AS (
    SELECT path, person_id FROM seats WHERE plain GROUP BY ALL HAVING avg(dealt::INT) >= 0.9
)
SELECT
    seats.* EXCLUDE (path, cards), plain AND samples.path IS NOT NULL AS sampled,
    card_at(cards, 1) AS one, card_at(cards, 2) AS other
FROM seats LEFT JOIN samples USING (path, person_id);

CREATE OR REPLACE TEMP TABLE face_up AS
SELECT place, hand_id FROM tested_seats GROUP BY ALL HAVING bool_and(sampled AND dealt) AND count(*) <= 10;

-- Where names are hidden, a pair is of seats at one table. A fluffer may never have been dealt in.
CREATE OR REPLACE TEMP TABLE hidden_seats AS
SELECT -row_number() OVER (ORDER BY site, label) AS party, *
FROM (
    SELECT DISTINCT site, coalesce(table_name, '') AS table_name, seat, concat_ws(' at ', 'seat ' || seat, table_name) AS label
    FROM tested_seats JOIN tested USING (place) WHERE pooled
    UNION SELECT site, NULL, NULL, fluffer FROM tested WHERE fluffer IS NOT NULL
);

CREATE OR REPLACE TEMP VIEW parties AS
SELECT s.*, CASE WHEN pooled THEN party ELSE person_id END AS party
FROM tested_seats AS s JOIN tested AS t USING (place)
LEFT JOIN hidden_seats AS h ON h.site = t.site AND h.table_name = coalesce(t.table_name, '') AND h.seat = s.seat

-- name: counts
SELECT
    count(*) AS hands, count(*) FILTER (plain) AS plain, count(fluffer) AS fluffed,
    (SELECT count(*) FROM face_up) AS face_up,
    (SELECT count(DISTINCT place) FROM tested_seats WHERE sampled) AS sampled,
    (SELECT count(*) FROM hands_in_scope WHERE status = 'counted' AND verdict NOT IN ('valid', 'counts', 'unsettled')) AS not_valid
FROM tested

-- name: unsampled
-- Their cards are logged at the deal, but in some file too seldom to be a fair sample.
SELECT person_id FROM tested_seats WHERE dealt AND plain AND NOT sampled AND NOT pooled
GROUP BY person_id ORDER BY count(*) DESC, person_id

-- name: games
SELECT game, count(*) FROM tested GROUP BY game ORDER BY 2 DESC, 1

-- name: names
SELECT player_id AS id, player, site, key FROM people WHERE player_id IN (SELECT unnest($ids::BIGINT[]))
UNION ALL
SELECT party, label, site, '' FROM hidden_seats
WHERE party IN (SELECT unnest($ids::BIGINT[]))

-- name: hole_cards
-- The hidden players are one subject, and so have one seat in each hand.
SELECT place, hand_id, person_id, dealer, CASE WHEN dealt THEN one ELSE -1 END AS one, other
FROM (
    FROM tested_seats WHERE sampled AND NOT pooled
    UNION ALL
    (SELECT DISTINCT ON (place) * FROM tested_seats WHERE sampled AND pooled ORDER BY place, seat)
)
ORDER BY place, seat

-- name: offered
SELECT place, hand_id, dealer, card_at(cards, 1) AS one, card_at(cards, 2) AS other
FROM tested JOIN fluffed_hands USING (hand_id)
WHERE game = 'holdem' AND NOT kept
QUALIFY count_if(one >= 0 AND other >= 0) OVER (PARTITION BY place) = 2 * players
    AND count(*) OVER (PARTITION BY place) = 2 * players
ORDER BY place

-- name: kept
SELECT place, card_at(cards, 1) AS one, card_at(cards, 2) AS other
FROM tested JOIN fluffed_hands USING (hand_id)
WHERE game = 'holdem' AND kept
QUALIFY count_if(one >= 0 AND other >= 0) OVER (PARTITION BY place) = players
    AND count(*) OVER (PARTITION BY place) = players

-- name: fluffed_seats
SELECT place, t.hand_id, s.person_id, one, other, dealt, coalesce(aliases.person_id, p.player_id, party) AS fluffer
FROM tested AS t JOIN tested_seats AS s USING (place)
JOIN hidden_seats AS h ON h.site = t.site AND h.label = t.fluffer
LEFT JOIN players AS p ON p.site = t.site AND lower(p.name) = lower(t.fluffer)
LEFT JOIN aliases ON aliases.player_id = p.player_id
WHERE game = 'holdem'
ORDER BY place, s.seat

-- name: boards
SELECT
    place, hand_id, site, dealer, place IN (SELECT place FROM face_up) AND NOT contains(board, '/') AS face_up,
    variant IS NULL AS whole_board,
    card_at(board, 1) AS b1, card_at(board, 2) AS b2, card_at(board, 3) AS b3,
    card_at(split_part(board, ' / ', 1), 4) AS b4, card_at(split_part(board, ' / ', 1), 5) AS b5
FROM tested
WHERE length(board) >= 8 AND NOT contains(board, '?') AND b1 >= 0 AND b2 >= 0 AND b3 >= 0
    AND game IN (SELECT unnest($games::VARCHAR[]))
ORDER BY place

-- name: face_up_seats
-- In the order of their first actions. Whoever never acts comes last.
WITH acts AS (
    SELECT
        hand_id, seat,
        min(ordinal) AS turn,
        arg_min(action IN ('call', 'bet', 'raise'), ordinal) AS plays,
        arg_min(action IN ('bet', 'raise'), ordinal) AS raised,
        arg_min(CASE WHEN to_call = 0 THEN 0 ELSE 1 + least(raises, 2) END, ordinal) AS spot,
        arg_min(street, ordinal) = 'preflop' AS preflop,
        bool_or(action = 'fold' AND street <> 'river') AS gone
    FROM decisions SEMI JOIN face_up USING (hand_id)
    GROUP BY ALL
)
SELECT
    place, hand_id, person_id, pooled, one, other, saw_flop, NOT coalesce(gone, false) AS at_the_river,
    coalesce(preflop, false) AS acts, coalesce(plays, false) AS plays, coalesce(spot, 0) AS spot,
    coalesce(raised, false) AS raised,
    row_number() OVER (PARTITION BY place ORDER BY NOT coalesce(preflop, false), turn, seat) - 1 AS turn
FROM tested_seats SEMI JOIN face_up USING (place) LEFT JOIN acts USING (hand_id, seat)
ORDER BY place, turn

-- name: all_ins
-- Where losers may keep their cards hidden, the all-ins that are known are no fair sample.
WITH hidden AS (
    SELECT hand_id FROM tested_seats WHERE showdown
    GROUP BY hand_id HAVING bool_or(paid = stack) AND bool_or(one < 0)
        AND hand_id NOT IN (SELECT hand_id FROM decisions WHERE street IN ('river', 'final'))
),
sources AS (
    SELECT
        source,
        count_if(hand_id IN (FROM hidden)) <= 0.02 * count_if(hand_id IN (SELECT hand_id FROM all_in_pots)) AS fair
    FROM tested WHERE showdown AND board IS NOT NULL GROUP BY ALL
)
SELECT
    place, hand_id, person_id, pooled, matchup, contender, board, equity::DOUBLE AS equity,
    (amount / nullif(t.big_blind, 0))::DOUBLE AS pot, fair
FROM all_in_pots JOIN tested AS t USING (hand_id) JOIN tested_seats USING (place, hand_id, seat)
JOIN (FROM equities UNION ALL FROM fresh_equities) USING (matchup, contender)
JOIN sources USING (source)
WHERE all_in_pots.pot = 0 AND fluffer IS NULL
ORDER BY place, seat

-- name: big_losses
-- A row for each rival who could have won it.
WITH winners AS (
    SELECT place, any_value(party) AS winner FROM parties WHERE net > 0 GROUP BY place HAVING count(*) = 1
),
losses AS MATERIALIZED (
    SELECT place, hand_id, party AS loser, winner, NOT showdown AS folded,
        CASE WHEN plain THEN one ELSE -1 END AS one, other
    FROM parties JOIN winners USING (place) WHERE net <= -$least * big_blind AND big_blind > 0
),
deep AS MATERIALIZED (
    SELECT place, party FROM parties WHERE coalesce(stack >= $least * big_blind, true)
),
played AS (SELECT party AS rival, count(*) AS hands FROM deep GROUP BY ALL)
SELECT place, hand_id, loser, party AS rival, party = winner AS won, folded, one, other, hands
FROM losses JOIN deep USING (place) JOIN played ON rival = party
WHERE party <> loser
WINDOW loss AS (PARTITION BY place, loser)
QUALIFY count(*) OVER loss > 1 AND bool_or(won) OVER loss
ORDER BY place, loser, party

-- name: heads_up
-- The first street that began with two players, both of whom had chips.
WITH streets AS (
    SELECT
        hand_id, street, min(ordinal) AS first, count(DISTINCT seat) AS acting, min(seat) AS one, max(seat) AS other,
        bool_or(action IN ('bet', 'raise')) AS bet, count_if(action = 'fold') AS folds
    FROM decisions SEMI JOIN (FROM tested WHERE variant IS NULL) USING (hand_id)
    WHERE street IN ('flop', 'turn', 'river')
    GROUP BY ALL
),
onward AS (
    SELECT
        *,
        NOT bool_or(bet) OVER (in_order ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS checked,
        seen - coalesce(sum(folds) OVER (in_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS live
    FROM streets JOIN (SELECT hand_id, count_if(saw_flop) AS seen FROM tested_seats GROUP BY ALL) USING (hand_id)
    WINDOW in_order AS (PARTITION BY hand_id ORDER BY first)
),
duels AS (
    SELECT DISTINCT ON (hand_id) * FROM onward WHERE live = 2 AND acting = 2 ORDER BY hand_id, first
)
SELECT
    t.place, t.hand_id, least(a.party, b.party) AS one, greatest(a.party, b.party) AS other, checked,
    street = 'flop' AS on_the_flop, concat_ws('|', site, game, street, unit = 'tournament chips') AS kind
FROM duels JOIN tested AS t USING (hand_id)
JOIN parties AS a ON a.place = t.place AND a.seat = duels.one
JOIN parties AS b ON b.place = t.place AND b.seat = duels.other
WHERE a.party <> b.party
ORDER BY t.place

-- name: flows
-- Of what a loser loses in a hand, each winner is taken to get their share of the winnings.
WITH chosen AS (
    SELECT place, person_id, net::DOUBLE AS net FROM tested_seats JOIN tested USING (place)
    WHERE unit = $unit AND net <> 0
),
winnings AS (SELECT place, greatest(sum(greatest(net, 0)), -sum(least(net, 0))) AS whole FROM chosen GROUP BY ALL)
SELECT loser.person_id, winner.person_id, sum(-loser.net * winner.net / whole)::DECIMAL(18, 2)
FROM chosen AS loser JOIN chosen AS winner USING (place) JOIN winnings USING (place)
WHERE loser.net < 0 AND winner.net > 0
    AND loser.person_id IN (SELECT unnest($ids)) AND winner.person_id IN (SELECT unnest($ids))
GROUP BY ALL

-- name: regulars
SELECT person_id FROM tested_seats JOIN tested USING (place) WHERE unit = $unit
GROUP BY person_id ORDER BY list_contains($first, person_id) DESC, count(*) DESC, person_id LIMIT $most
