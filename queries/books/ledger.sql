-- The ledger covers the money as it was paid, whatever the verdicts.

-- name: hands_in_books
CREATE OR REPLACE TEMP VIEW hands_in_books AS FROM {hands}

-- name: in_scope
books_in_scope WHERE game_id NOT IN ({games})

-- name: of_games
priced_hands WHERE game_id IN ({games})

-- name: games_in_scope
SELECT DISTINCT game_id FROM books_in_scope

-- name: removed_games
SELECT game_id FROM hands GROUP BY game_id HAVING NOT bool_or(status = 'counted')

-- name: joined_players
SELECT player_id, person_id FROM aliases

-- name: views
-- A correction pays off what a hand left owing.
CREATE OR REPLACE TEMP VIEW entries AS
SELECT hand_id, player_id, 'hand' AS kind, coalesce(net, 0) AS amount, rake, coalesce(owed, 0) AS owed
FROM player_hands
UNION ALL
SELECT hand_id, player_id, kind, amount, 0, CASE WHEN corrects IS NULL THEN 0 ELSE -amount END
FROM chip_moves WHERE kind NOT IN ('banker', 'cash', 'gap');

-- Where the hands in scope start in the middle of a game, these came before.
CREATE OR REPLACE TEMP VIEW earlier_hands AS
SELECT hand_id, unit
FROM hands
JOIN (
    SELECT game_id, min(place_in_game) AS first
    FROM hands_in_books
    WHERE document_id IS NOT NULL AND status = 'counted' AND NOT for_prizes
    GROUP BY game_id
) USING (game_id)
WHERE status = 'counted' AND place_in_game < first;

CREATE OR REPLACE TEMP MACRO has_settled(site) AS list_contains(getvariable('cashiers'), site);

CREATE OR REPLACE TEMP VIEW still_owed AS
SELECT hand_id, sum(owed - coalesce(repaid, 0)) AS owed_sum
FROM (SELECT hand_id, player_id, owed FROM player_hands WHERE owed <> 0)
JOIN (SELECT hand_id, game_id, line FROM hands WHERE misdirected > 0) USING (hand_id)
LEFT JOIN (
    SELECT game_id, corrects AS line, player_id, sum(amount) AS repaid
    FROM chip_moves JOIN hands_in_books USING (hand_id)
    WHERE corrects IS NOT NULL
    GROUP BY ALL
) USING (game_id, line, player_id)
WHERE owed <> coalesce(repaid, 0)
GROUP BY hand_id;

CREATE OR REPLACE TEMP VIEW tournament_money AS
SELECT *, coalesce(prize_unit, 'money') AS unit, coalesce(prize, 0) + bounties AS taken
FROM booked_finishes WHERE site = 'live' AND buy_in IS NOT NULL;

CREATE OR REPLACE TEMP VIEW booked AS
WITH books AS NOT MATERIALIZED (
    SELECT hand_id, game_id, unit, for_prizes, document_id IS NOT NULL AS counted_in, has_settled(site) AS has_settled
    FROM hands_in_books
),
lines AS (
    SELECT * EXCLUDE (for_prizes) FROM entries JOIN books USING (hand_id) WHERE NOT for_prizes
    UNION ALL BY NAME
    SELECT * EXCLUDE (for_prizes) REPLACE (0 AS amount, 0 AS owed)
    FROM entries JOIN books USING (hand_id) WHERE for_prizes AND kind = 'hand'
    UNION ALL BY NAME
    SELECT
        player_id, game_id, unit, true AS counted_in, false AS has_settled,
        unnest(['buy-in', 'cash-out', 'tournament']) AS kind,
        unnest([cost, taken, taken - cost])::DECIMAL(18, 2) AS amount, unnest([0, 0, owed]) AS owed
    FROM tournament_money WHERE cost IS NOT NULL AND NOT in_parts
    UNION ALL BY NAME
    SELECT
        player_id, unit, 'buy-in' AS kind, true AS counted_in,
        sum(CASE WHEN kind = 'cash-out' THEN -amount ELSE amount END)::DECIMAL(18, 2) AS amount
    FROM entries JOIN earlier_hands USING (hand_id) WHERE kind <> 'difference'
    GROUP BY player_id, unit
    HAVING sum(CASE WHEN kind = 'cash-out' THEN -amount ELSE amount END) <> 0
)
FROM lines;

-- What the house has of each hand, and the wrong rake that it has yet to give back.
CREATE OR REPLACE TEMP VIEW house_takes AS
SELECT
    *,
    CASE
        WHEN hand_id IN (SELECT hand_id FROM findings WHERE code = 'wrong-rake' AND severity = 'error')
        THEN coalesce(owed_sum, 0) ELSE 0
    END AS wrong_rake
FROM (
    SELECT * REPLACE (
        CASE WHEN for_prizes THEN 0 ELSE rake END AS rake, CASE WHEN for_prizes THEN 0 ELSE house_net END AS house_net
    )
    FROM hands_in_books
)
LEFT JOIN still_owed USING (hand_id)
LEFT JOIN (
    SELECT hand_id, sum(-amount) AS charges, sum(-amount) FILTER (kind = 'tip') AS tipped
    FROM chip_moves WHERE kind IN ('tip', 'time')
        AND hand_id NOT IN (SELECT hand_id FROM hands_in_books WHERE for_prizes)
    GROUP BY hand_id
) USING (hand_id)
WHERE status = 'counted';

CREATE OR REPLACE TEMP MACRO paid_of(kind, amount) AS
    CASE WHEN kind IN ('buy-in', 'cash-out', 'loan', 'moved', 'race', 'forfeit') THEN 0 ELSE amount END;
CREATE OR REPLACE TEMP MACRO result_of(kind, amount, owed) AS
    paid_of(kind, amount) + CASE WHEN getvariable('corrected') THEN coalesce(owed, 0) ELSE 0 END

-- name: dues
-- Each person's result in each game, as paid and what correcting it would add. The house is 0.
SELECT game_id, unit, coalesce(person_id, player_id), sum(paid_of(kind, amount)), coalesce(sum(owed), 0), has_settled
FROM booked LEFT JOIN aliases USING (player_id)
WHERE game_id IS NOT NULL AND ($of_sites_too OR NOT has_settled)
GROUP BY ALL
UNION ALL
SELECT game_id, unit, 0, sum(house_net + coalesce(charges, 0)), sum(-wrong_rake), has_settled(site)
FROM house_takes WHERE $of_sites_too OR NOT has_settled(site)
GROUP BY ALL
UNION ALL
SELECT game_id, unit, 0, sum(cost - taken), sum(-owed), false
FROM tournament_money GROUP BY game_id, unit, tournament, event
HAVING count(cost) = count(*) AND NOT bool_or(in_parts)

-- name: bank
-- The bankers in their order, and the cash that each person has handed over.
SELECT game_id, unit, coalesce(person_id, player_id), kind, amount
FROM chip_moves AS moves JOIN hands_in_books USING (hand_id) LEFT JOIN aliases USING (player_id)
WHERE kind IN ('banker', 'cash')
ORDER BY place_in_game, moves.line

-- name: tournaments
SELECT
    unit, tournament, bool_or(in_parts) AS in_parts, count(cost) = count(*) AS priced,
    count(finished) = count(*) AS is_over,
    coalesce(sum(fee), 0) AS fees, coalesce(sum(cost - fee - taken), 0) AS held, sum(owed) AS owed,
    count_if(owed <> 0) AS wrong_prizes, count(prize) > 0 AS has_prizes,
    tournament IN (SELECT tournament FROM hands_in_books JOIN still_owed USING (hand_id) WHERE for_prizes) AS disputed,
    any_value(why) AS why
FROM tournament_money
LEFT JOIN (
    SELECT hand_id, min(message) AS why FROM findings
    WHERE code = 'partial-tournament' AND severity = 'warning' GROUP BY hand_id
) USING (hand_id)
GROUP BY unit, game_id, tournament, event ORDER BY min(hand_id)

-- name: players
-- Most figures of most players are 0, and a null is much quicker to fetch.
WITH kinds AS (
    SELECT *, paid_of(kind, amount) AS paid, result_of(kind, amount, owed) AS result
    FROM (
        SELECT
            player_id, unit, kind, counted_in, count(*) AS entries,
            sum(COLUMNS(['amount', 'rake', 'owed']))
        FROM booked GROUP BY ALL
    )
),
sums AS (
    SELECT
        coalesce(person_id, player_id) AS person_id,
        unit,
        coalesce(sum(entries) FILTER (kind = 'hand'), 0)::BIGINT AS hands,
        sum(amount) FILTER (kind = 'buy-in') AS bought_in,
        coalesce(sum(amount) FILTER (kind = 'cash-out'), 0) AS cashed,
        coalesce(sum(paid) FILTER (counted_in AND kind <> 'difference'), 0) AS booked,
        coalesce(sum(amount) FILTER (kind IN ('recount', 'correction')), 0) AS recounts,
        coalesce(sum(amount) FILTER (kind IN ('loan', 'moved', 'race', 'forfeit')), 0) AS carried,
        coalesce(sum(-amount) FILTER (kind = 'tip'), 0) AS tips,
        coalesce(sum(-amount) FILTER (kind = 'time'), 0) AS time,
        coalesce(sum(amount) FILTER (kind = 'payment'), 0) AS payments,
        coalesce(sum(amount) FILTER (kind = 'loan'), 0) AS borrowed,
        coalesce(sum(amount) FILTER (kind = 'play'), 0) AS unlogged,
        coalesce(sum(amount) FILTER (kind = 'difference'), 0) AS difference,
        coalesce(sum(rake), 0) AS rake,
        coalesce(sum(owed), 0) AS owed,
        sum(result) AS net
    FROM kinds LEFT JOIN aliases USING (player_id)
    GROUP BY ALL
)
SELECT
    sums.person_id, player, site, key, unit, hands, bought_in,
    CASE WHEN bought_in IS NOT NULL THEN cashed END AS cashed_out,
    bought_in + booked + carried - cashed AS on_table,
    nullif(rake, 0) AS rake, nullif(recounts, 0) AS recounts, nullif(owed, 0) AS owed, net,
    nullif(COLUMNS(['tips', 'time', 'payments', 'borrowed', 'unlogged', 'difference']), 0)
FROM sums JOIN people ON people.player_id = sums.person_id
ORDER BY unit, net DESC, player, site, key

-- name: totals
WITH counted AS (SELECT *, CASE WHEN getvariable('corrected') THEN wrong_rake ELSE 0 END AS rake_back FROM house_takes)
SELECT
    unit,
    count_if(verdict NOT IN ('counts', 'unsettled'))::BIGINT AS hands,
    sum(rake - house_drop - rake_back) AS rake,
    sum(house_drop) AS "drop",
    coalesce(sum(charges - coalesce(tipped, 0)), 0) AS time,
    coalesce(sum(tipped), 0) AS tips,
    sum(house_net - rake_back + coalesce(charges, 0)) AS house,
    count_if(has_settled(site))::BIGINT AS settled,
    count(owed_sum) FILTER (NOT for_prizes) AS wrongly_paid,
    count_if(
        (
            verdict IN ('incomplete', 'unreadable', 'unsupported')
            OR hand_id IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
        )
        -- The counts after a gap give its result.
        AND (verdict = 'unreadable' OR hand_id NOT IN (SELECT hand_id FROM chip_moves WHERE kind = 'gap'))
    )::BIGINT AS unknown
FROM counted
GROUP BY unit
ORDER BY hands DESC, unit

-- name: uneven_hands
SELECT unit, hand_id AS id, number, any_value(house_net) + sum(net)
    + CASE WHEN getvariable('corrected') AND hand_id NOT IN (
        SELECT hand_id FROM findings WHERE code = 'wrong-rake' AND severity = 'error'
    ) THEN coalesce(sum(owed), 0) ELSE 0 END AS gap
FROM (FROM hands_in_books WHERE verdict <> 'valid' OR hand_id IN (SELECT hand_id FROM findings))
JOIN player_hands USING (hand_id)
WHERE misdirected IS NULL OR misdirected = 0 OR hand_id IN (SELECT hand_id FROM still_owed)
GROUP BY unit, hand_id, number
HAVING count(net) = count(*) AND gap <> 0
ORDER BY hand_id

-- name: recounts
SELECT unit, player, sum(amount) AS gap, arg_min(source || ':' || moves.line, hand_id) AS place
FROM chip_moves AS moves JOIN hands_in_books USING (hand_id) JOIN people USING (player_id)
WHERE kind = 'recount'
    AND game_id NOT IN (SELECT game_id FROM chip_moves JOIN hands USING (hand_id) WHERE kind = 'difference')
GROUP BY unit, game_id, player_id, player
HAVING gap <> 0
ORDER BY min(hand_id), player

-- name: gaps
SELECT unit, count(DISTINCT hand_id) FROM findings JOIN hands_in_books USING (hand_id)
WHERE code = 'hand-gap' AND status = 'counted'
GROUP BY unit

-- name: starts_midway
SELECT EXISTS (FROM earlier_hands)

-- name: people
SELECT person_id, player, site, key FROM people WHERE player_id IN (SELECT unnest($ids)) ORDER BY person_id

-- name: site_sittings
SELECT sha256, any_value(source) AS source, key, any_value(name) AS name, min(began) AS began,
    sum(buy_in) AS buy_in, sum(net) AS net, count(*) AS sittings
FROM (SELECT DISTINCT ON (sha256, line) * FROM site_ledgers ORDER BY sha256, line, source)
GROUP BY sha256, key
ORDER BY sha256, key

-- name: whole_pokernow_games
WITH games AS (
    SELECT game_id, any_value(unit) AS unit, min(started) AS first, max(started) AS last,
        bool_and(hand_id IN (SELECT hand_id FROM hands_in_books)) AS in_scope
    FROM hands WHERE site = 'pokernow' AND status = 'counted' AND document_id IS NOT NULL
    GROUP BY game_id
)
SELECT
    games.*, key, name,
    coalesce(sum(amount) FILTER (kind IN ('hand', 'recount', 'correction')), 0) AS net
FROM games
JOIN (SELECT hand_id, game_id FROM hands) USING (game_id)
JOIN entries USING (hand_id)
JOIN players USING (player_id)
GROUP BY ALL
ORDER BY game_id, key
