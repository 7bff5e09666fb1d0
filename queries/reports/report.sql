-- name: units
SELECT unit FROM chosen_hands WHERE status = 'counted'
GROUP BY unit ORDER BY $money_first AND unit = 'tournament chips', count_if(players > 0) DESC, unit

-- name: own_names_as_one
-- It does nothing unless the owner sat in these hands under names that are not yet joined.
CREATE OR REPLACE TEMP TABLE own_names AS
SELECT player_id, site FROM players
WHERE list_contains(getvariable('own_ids'), player_id) AND 1 < (
    SELECT count(DISTINCT person_id) FROM seats_in_scope WHERE list_contains(getvariable('own_ids'), player_id)
);
DELETE FROM aliases WHERE player_id IN (SELECT player_id FROM own_names);
INSERT INTO aliases BY NAME
SELECT
    player_id, 'You' AS person, min(player_id) OVER () AS person_id,
    array_to_string(list_sort(list_distinct(list(site) OVER ())), ', ') AS sites
FROM own_names

-- name: overview
SELECT
    count(*) FILTER (verdict NOT IN ('counts', 'unsettled')) AS hands,
    count(DISTINCT (site, tournament)) FILTER (tournament IS NOT NULL) AS tournaments,
    arg_min(local_time, moment) AS first,
    arg_max(local_time, moment) AS last,
    list_sort(list(DISTINCT table_name) FILTER (table_name IS NOT NULL)) AS tables,
    list_sort(list_distinct(list(CASE WHEN site = 'pokernow' THEN 'PokerNow' ELSE table_name END))) AS venues,
    list_sort(list(DISTINCT structure || ' ' || game || ' ' || stakes) FILTER (players > 0)) AS games,
    sum(rake) AS rake
FROM chosen_hands
WHERE status = 'counted'

-- name: featured
CREATE OR REPLACE TEMP TABLE ranked AS
SELECT
    person_id, count(*) AS hands,
    row_number() OVER (ORDER BY {first} count(*) DESC, count(cards) DESC, person_id) AS rank
FROM results GROUP BY person_id;
CREATE OR REPLACE TEMP TABLE featured AS
SELECT person_id, rank FROM ranked WHERE rank <= getvariable('featured_count');
-- Three questions are asked of these seats, and `results` would work them out afresh for each.
CREATE OR REPLACE TEMP TABLE featured_results AS
SELECT
    person_id, player_id, hand_id, seat, moment, place_in_game, big_blind, won, net, ev_net, showdown,
    starting_hand, cards_known, vpip_did
FROM results SEMI JOIN featured USING (person_id);
CREATE OR REPLACE TEMP TABLE busiest AS SELECT person_id FROM ranked WHERE rank <= getvariable('most_listed')

-- name: player_count
SELECT count(*) FROM ranked WHERE hands >= $least

-- name: featured_people
SELECT featured.person_id, player, site, key
FROM featured JOIN people ON people.player_id = featured.person_id
ORDER BY rank

-- name: profit
WITH running AS (
    SELECT
        person_id,
        row_number() OVER so_far AS hand,
        count(*) OVER (PARTITION BY person_id) AS hands,
        sum(net) OVER so_far AS net,
        sum(ev_net) OVER so_far AS ev_net,
        sum(CASE WHEN showdown THEN net ELSE 0 END) OVER so_far AS showdown_net,
        sum(CASE WHEN showdown THEN 0 ELSE net END) OVER so_far AS non_showdown_net
    FROM featured_results
    WINDOW so_far AS (PARTITION BY person_id ORDER BY moment, place_in_game, hand_id ROWS UNBOUNDED PRECEDING)
)
SELECT person_id, hand, COLUMNS('net$')::DECIMAL(38, 2) FROM running
WHERE hand = hands OR hand % (hands // 200 + 1) = 0
ORDER BY person_id, hand

-- name: perhaps_shown
-- The store does not say who showed. These hands are the latest in which a featured player may have.
SELECT DISTINCT hand_id
FROM featured_results
WHERE starting_hand IS NOT NULL AND NOT list_contains($mine::INTEGER[], player_id)
    AND (showdown OR won > 0 OR cards_known = 'shown')
ORDER BY hand_id DESC LIMIT $most

-- name: own_seats
SELECT hand_id, seat FROM player_hands
WHERE hand_id IN (SELECT unnest($hands::INTEGER[])) AND list_contains($mine::INTEGER[], player_id)

-- name: starting_hands
SELECT
    person_id, starting_hand, count(*) AS hands, sum(vpip_did)::BIGINT AS played, sum(net)::DECIMAL(38, 2) AS net,
    sum(net::DOUBLE / nullif(big_blind, 0)::DOUBLE) AS net_bb
FROM featured_results
WHERE starting_hand IS NOT NULL AND (
    $all_cards OR list_contains($mine::INTEGER[], player_id)
    OR (hand_id, seat) IN (SELECT (unnest($hands::INTEGER[]), unnest($seats::INTEGER[])))
)
GROUP BY person_id, starting_hand
ORDER BY person_id, starting_hand

-- name: biggest_pots
-- A pot is a player's if they won it, saw its showdown, or put in a quarter of it.
WITH biggest AS (
    FROM chosen_hands
    WHERE status = 'counted' AND verdict IN ('valid', 'invalid') AND pot IS NOT NULL
        AND (len($ids::INTEGER[]) = 0 OR hand_id IN (
            SELECT hand_id FROM seats_in_scope
            WHERE player_id IN (SELECT unnest($ids::INTEGER[])) AND (won > 0 OR showdown OR 4 * paid >= pot)
        ))
    ORDER BY addable(pot, unit, big_blind) DESC, hand_id LIMIT 10
)
SELECT
    hand_id AS id, number AS hand, started, day, addable(pot, unit, big_blind)::DECIMAL(18, 2) AS pot, board, verdict,
    list({
        'player': coalesce(person, used, player), 'seat': seat, 'cards': cards,
        'won': addable(won, unit, big_blind)::DECIMAL(18, 2), 'net': addable(net, unit, big_blind)::DECIMAL(18, 2)
    } ORDER BY net DESC, seat) FILTER (won > 0 OR s.showdown OR list_contains($ids::INTEGER[], player_id)) AS players
FROM biggest JOIN player_hands AS s USING (hand_id) LEFT JOIN aliases USING (player_id)
LEFT JOIN names_used USING (player_id)
GROUP BY ALL
ORDER BY pot DESC, id

-- name: rake
SELECT sum(rake)::DECIMAL(38, 2) AS taken, sum(rake_contributed)::DECIMAL(38, 2) AS contributed
FROM results WHERE list_contains($ids::INTEGER[], player_id)
HAVING contributed > 0

-- name: hand_names
SELECT hand_id, concat_ws(' of ', coalesce(number, 'one'), day) FROM timed_hands
WHERE hand_id IN (SELECT unnest($ids::INTEGER[]))

-- name: parties
SELECT count(DISTINCT player_id), bool_or(site IN ('live', 'pokernow'))
FROM player_hands RIGHT JOIN hands_in_scope USING (hand_id)

-- name: any_variant
SELECT bool_or(variant IS NOT NULL), bool_or(fluffer IS NOT NULL) FROM chosen_hands

-- name: purchases
WITH offers AS (
    SELECT hand_id, seat, street, sum(addable(amount, unit, big_blind)) AS price
    FROM decisions JOIN (SELECT hand_id, unit, big_blind FROM chosen_hands WHERE variant IS NOT NULL) USING (hand_id)
    WHERE purchase
    GROUP BY ALL
),
choices AS (
    SELECT
        person_id, street, price, net, won,
        CASE street WHEN 'turn' THEN buy_turn_could ELSE buy_river_could END > 0 AS on_sale,
        CASE street WHEN 'turn' THEN buy_turn_did ELSE buy_river_did END > 0 AS bought
    FROM offers JOIN results USING (hand_id, seat)
)
SELECT
    player, site, key, street AS card,
    count(*) AS chances,
    count_if(bought)::BIGINT AS bought,
    (sum(price) FILTER (bought) / nullif(count_if(bought), 0))::DECIMAL(18, 2) AS mean_price,
    count_if(bought AND won > 0)::BIGINT AS won_after_buying,
    (sum(net) FILTER (bought))::DECIMAL(38, 2) AS net_after_buying,
    (sum(net) FILTER (NOT bought))::DECIMAL(38, 2) AS net_after_declining
FROM choices JOIN people ON people.player_id = choices.person_id
WHERE on_sale
GROUP BY choices.person_id, player, site, key, street
ORDER BY player, choices.person_id, street DESC

-- name: fluffer
WITH compared AS (
    FROM chosen_hands
    WHERE status = 'counted' AND (verdict = 'valid' OR (verdict = 'invalid' AND getvariable('invalid_too')))
    QUALIFY count(fluffer) OVER (PARTITION BY site, table_name) > 0
)
SELECT
    CASE WHEN fluffer IS NULL THEN 'plain' ELSE 'fluffed' END AS kind,
    count(*) AS hands,
    avg(pot::DOUBLE / nullif(big_blind, 0)::DOUBLE) AS mean_pot_bb,
    1.96 * stddev_samp(pot::DOUBLE / nullif(big_blind, 0)::DOUBLE) / sqrt(count(*)) AS pot_margin,
    100 * avg(showdown::INTEGER) AS showdown_percent
FROM compared
GROUP BY kind
ORDER BY kind
