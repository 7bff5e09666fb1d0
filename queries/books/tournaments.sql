-- name: whole_logs
-- A log that grew may have left an earlier state of the same tournament on another hand.
CREATE OR REPLACE TEMP VIEW {view} AS
WITH versions AS (
    SELECT
        hand_id, game_id, event, site, tournament, day, buy_in, prize_unit, bool_or(partial) AS partial
    FROM finishes JOIN (FROM hands WHERE tournament IS NOT NULL) USING (hand_id)
    WHERE event IS NOT NULL
    GROUP BY hand_id, game_id, event, site, tournament, day, buy_in, prize_unit
    QUALIFY row_number() OVER (
        PARTITION BY game_id, event, lower(tournament)
        ORDER BY count(finished) DESC, sum(cost) DESC, hand_id DESC
    ) = 1
),
-- Where one log of a tournament is a part of it, so is any other.
judged AS (
    SELECT *, bool_or(partial) OVER (PARTITION BY site, lower(tournament), day) AS in_parts FROM versions
)
SELECT f.*, game_id, site, tournament, day, buy_in, prize_unit, in_parts
FROM finishes AS f JOIN judged USING (hand_id)
WHERE hand_id IN (SELECT hand_id FROM {hands} WHERE tournament IS NOT NULL AND document_id IS NOT NULL)
    OR game_id IN (SELECT game_id FROM {hands} WHERE site = 'live' AND tournament IS NOT NULL)

-- name: rows
CREATE OR REPLACE TEMP VIEW tournament_rows AS
WITH events AS (
    SELECT site, tournament, min(day) AS day, max(buy_in) AS buy_in, max(prize_unit) AS prize_unit
    FROM hands
    WHERE tournament IS NOT NULL AND document_id IS NULL AND status = 'counted'
    GROUP BY ALL
),
-- Each entry but the last ends in a bust, and so may the last.
played AS (
    SELECT
        site, tournament, player_id, max(started) AS last_played,
        coalesce(max(started) FILTER (stack + net = 0) = max(started), false) AS busted,
        count_if(stack + net = 0) + CASE WHEN busted THEN 0 ELSE 1 END AS lives
    FROM (FROM hands WHERE tournament IS NOT NULL AND document_id IS NULL AND status = 'counted')
    JOIN player_hands USING (hand_id)
    WHERE cards_known = 'own'
    GROUP BY site, tournament, player_id
),
stated AS (
    SELECT
        site, tournament, player_id,
        arg_max(finished, (started, hand_id)) AS finished,
        sum(entries) AS entries, bool_or(rebought) AS rebought,
        max(started) FILTER (entries IS NOT NULL OR cashed) AS last_finished,
        CASE WHEN NOT bool_or(rebought AND cost IS NULL) THEN coalesce(sum(cost), 0) END AS extras,
        -- The line of a place may leave its ticket to the next line, which may or may not value it.
        CASE WHEN count_if(cashed AND prize IS NULL AND entries IS NULL) = 0 THEN sum(prize) END AS prize,
        sum(bounties) AS bounties,
        bool_or(cashed) AS cashed
    FROM finishes JOIN hands USING (hand_id)
    WHERE event IS NULL AND tournament IS NOT NULL
    GROUP BY ALL
),
from_hands AS (
    SELECT
        site, tournament, player_id, bounties, busted, lives IS NOT NULL AS own,
        CASE WHEN rebought THEN coalesce(entries, 1) ELSE greatest(entries, lives) END AS entries,
        CASE WHEN stated.player_id IS NULL THEN 0 ELSE extras END AS extras,
        -- What was said of an earlier entry is no result, if the player came in again.
        NOT coalesce(last_finished < last_played, false) AS is_the_last,
        CASE WHEN is_the_last THEN finished END AS finished,
        CASE WHEN is_the_last THEN prize END AS prize,
        CASE WHEN is_the_last THEN cashed END AS cashed
    FROM played FULL JOIN stated USING (site, tournament, player_id)
    WHERE lives IS NOT NULL OR stated.entries IS NOT NULL
),
copies AS (
    SELECT DISTINCT ON (sha256, player_id) * FROM summaries
    ORDER BY sha256, player_id, prize IS NULL, cost DESC, path
),
-- Of two summaries of the same entries, the later knows more.
latest AS (
    FROM copies
    QUALIFY one_entry OR row_number() OVER (
        PARTITION BY site, tournament, player_id
        ORDER BY
            one_entry DESC, entries DESC, prize IS NULL, finished IS NULL, own DESC, entrants DESC,
            cost DESC, sha256
    ) = 1
),
summed AS (
    SELECT
        site, tournament, player_id, min(started)::DATE AS day, max(buy_in) AS buy_in,
        max(prize_unit) AS prize_unit, max(entrants) AS entrants, sum(entries) AS entries,
        last(finished ORDER BY started, entrants, line) AS finished,
        last(prize ORDER BY started, entrants, line) IS NOT NULL AS has_ended,
        CASE WHEN count(cost) = count(*) THEN sum(cost) END AS cost,
        CASE WHEN has_ended AND count_if(cashed AND prize IS NULL) = 0 THEN sum(prize) END AS prize,
        sum(bounties) AS bounties,
        CASE WHEN has_ended OR bool_or(cashed) THEN bool_or(cashed) END AS cashed
    FROM latest GROUP BY ALL
),
-- A later day has no entry of its own. It is charged one all the same if its first day is missing.
paid_for_earlier AS (
    SELECT later.site, later.tournament, later.player_id, 1 AS carried
    FROM summed AS later SEMI JOIN summed AS first
        ON (first.site, first.player_id, first.buy_in) = (later.site, later.player_id, later.buy_in)
        AND first.entries > 0 AND first.finished IS NULL AND later.day - first.day BETWEEN 0 AND 90
    WHERE later.entries = 0
),
accounts AS (
    SELECT
        site, tournament, player_id, s.entrants,
        coalesce(s.day, e.day) AS day,
        coalesce(s.prize_unit, e.prize_unit) AS currency,
        -- A summary may leave a bounty out of the price.
        CASE WHEN e.prize_unit = s.prize_unit THEN greatest(s.buy_in, e.buy_in) ELSE coalesce(s.buy_in, e.buy_in) END AS price,
        -- Where a summary counts rebuys, the busts in the hands are those.
        CASE
            WHEN s.cost > s.buy_in * s.entries THEN s.entries
            ELSE greatest(s.entries, greatest(h.entries, 1) - coalesce(carried, 0))
        END AS bought,
        greatest(
            s.cost + coalesce(price - s.buy_in, 0) * bought,
            CASE
                WHEN h.player_id IS NULL AND s.cost IS NOT NULL THEN price * bought
                -- Only one's own hands would show all the rebuys that a summary leaves out.
                WHEN h.own OR s.buy_in IS NULL OR s.cost IS NOT NULL THEN price * bought + h.extras
            END
        ) AS paid_in,
        greatest(s.bounties, h.bounties) AS won_in_bounties,
        -- A summary that lacks an entry was saved before it, unless it has a prize, after which nobody
        -- comes in again. GGPoker and 888poker do not write theirs entry by entry.
        bought > s.entries AND NOT coalesce(s.cashed, false) AND site NOT IN ('ggpoker', '888poker') AS is_outdated,
        -- iPoker gives no place for a bust while entries are open.
        site = 'ipoker' AND h.busted AND (is_outdated OR NOT s.has_ended) AS out_early,
        CASE WHEN is_outdated OR h.cashed > s.cashed THEN h.finished ELSE coalesce(s.finished, h.finished) END AS place,
        CASE WHEN out_early THEN false WHEN is_outdated THEN h.cashed ELSE greatest(s.cashed, h.cashed) END AS in_the_money,
        CASE WHEN out_early THEN 0 WHEN is_outdated THEN h.prize ELSE greatest(s.prize, h.prize) END AS stated_prize,
        -- A ticket with no stated value is not nothing.
        CASE WHEN in_the_money THEN nullif(stated_prize, 0) ELSE stated_prize END AS for_the_place
    FROM summed AS s FULL JOIN from_hands AS h USING (site, tournament, player_id)
    LEFT JOIN events AS e USING (site, tournament)
    LEFT JOIN paid_for_earlier USING (site, tournament, player_id)
)
SELECT
    site, tournament, player_id, day, price AS buy_in, currency, place, entrants, bought AS entries,
    paid_in AS cost, won_in_bounties AS bounties,
    for_the_place + coalesce(won_in_bounties, 0) AS prize, in_the_money AS cashed
FROM accounts
WHERE {of_events}
UNION ALL BY NAME
SELECT
    site, tournament, player_id, day, buy_in, prize_unit AS currency, entries, cost, bounties,
    CASE WHEN partial OR NOT in_parts THEN finished END AS place,
    CASE WHEN NOT in_parts THEN entrants END AS entrants,
    CASE WHEN partial OR NOT in_parts THEN prize + bounties END AS prize,
    CASE WHEN partial OR NOT in_parts THEN cashed END AS cashed
FROM logged_finishes;

CREATE OR REPLACE TEMP TABLE chosen_rows AS
SELECT
    t.* REPLACE (cost::DECIMAL(38, 2) AS cost, prize::DECIMAL(38, 2) AS prize, entries::BIGINT AS entries),
    (prize - cost)::DECIMAL(38, 2) AS net, player, person_id, key, people.site AS sites,
    list_contains(getvariable('my_ids'), player_id) AS mine
FROM tournament_rows AS t JOIN people USING (player_id)
WHERE {of_players}

-- name: with_hands_in_scope
(site, tournament) IN (SELECT (site, tournament) FROM hands_in_scope WHERE tournament IS NOT NULL)

-- name: without_hands
FROM summaries ANTI JOIN (FROM hands WHERE status = 'counted') USING (site, tournament)

-- name: own_without_hands
SELECT count(DISTINCT (site, tournament)) FROM ({tournaments.without_hands}) WHERE own

-- name: in_the_hours
{tournaments.with_hands_in_scope}
OR (site, tournament) IN (SELECT (site, tournament) FROM ({tournaments.without_hands}) AS summary WHERE {of_start})

-- name: start_not_before
started >= getvariable('not_before')

-- name: start_before
started < getvariable('before')

-- name: start_last
-- A summary is on the same clock as its site's hands.
EXISTS (
    FROM (SELECT site, min(started) AS first, max(started) AS last FROM hands_in_scope GROUP BY site) AS session
    WHERE session.site = summary.site AND summary.started BETWEEN first - {sessions.gap} AND last + {sessions.gap}
)

-- name: first_day
day >= getvariable('first_day')

-- name: last_day
day <= getvariable('last_day')

-- name: currency
lower(currency) = lower(getvariable('currency'))

-- name: live
SELECT DISTINCT tournament FROM chosen_rows WHERE site = 'live'

-- name: listing
SELECT
    site, tournament, day, player, key, place, entrants, entries, buy_in, cost, prize,
    bounties::DECIMAL(38, 2) AS bounties, net, currency, cashed
FROM chosen_rows WHERE {which}
ORDER BY NOT mine, day DESC NULLS LAST, site, tournament DESC, place NULLS FIRST, player, key

-- name: totals
-- Only known results count, but in `roi_at_worst`, where the others paid only their known bounties.
-- ROI is a ratio of sums, and the rate has Wilson's interval.
WITH known AS (
    SELECT
        *, {group} AS "group",
        sum(net) OVER own / nullif(sum(cost) FILTER (net IS NOT NULL) OVER own, 0) AS ratio
    FROM chosen_rows WHERE {which}
    WINDOW own AS (PARTITION BY {person}, currency, {group})
),
sums AS (
    SELECT
        any_value({person}) AS person_id, any_value(player) AS player, any_value(sites) AS site,
        any_value(key) AS key, bool_or(mine) AS mine, currency, "group",
        count(net) AS tournaments, count(*) - count(net) AS unknown,
        sum(entries) FILTER (net IS NOT NULL)::BIGINT AS entries,
        sum(cost) FILTER (net IS NOT NULL) AS paid_in, sum(prize) FILTER (net IS NOT NULL) AS prize,
        100 * any_value(ratio) AS roi,
        sum(cost) FILTER (net IS NULL) AS unknown_cost,
        100 * sum(coalesce(prize, bounties, 0) - cost) / nullif(sum(cost), 0) AS roi_at_worst,
        -- Student's t, to within 2%
        100 * (1.96 + 2.4 / nullif(count(net) - 1, 0) + 8.35 / nullif(count(net) - 1, 0) ** 3)
            * sqrt(sum((net - ratio * cost) ** 2) * count(net) / nullif(count(net) - 1, 0))
            / nullif(sum(cost) FILTER (net IS NOT NULL), 0) AS margin,
        count(cashed) AS n, count_if(cashed)::BIGINT AS cashes, sum(net) AS total
    FROM known GROUP BY {person}, currency, "group"
)
SELECT
    player, {site} key, {column} currency, tournaments, unknown, entries, paid_in AS cost, prize,
    total AS net, roi,
    CASE WHEN margin > 0 THEN greatest(roi - margin, -100) END AS roi_low,
    CASE WHEN margin > 0 THEN roi + margin END AS roi_high,
    unknown_cost, roi_at_worst,
    cashes, 100 * cashes / nullif(n, 0) AS itm,
    100 * (cashes + 1.9208 - 1.96 * sqrt(cashes * (n - cashes) / nullif(n, 0) + 0.9604)) / (n + 3.8416) AS itm_low,
    100 * (cashes + 1.9208 + 1.96 * sqrt(cashes * (n - cashes) / nullif(n, 0) + 0.9604)) / (n + 3.8416) AS itm_high
FROM sums
ORDER BY
    NOT mine, sum(tournaments) OVER (PARTITION BY person_id) DESC, CASE WHEN NOT mine THEN sums.player END, person_id,
    sum(tournaments + unknown) OVER (PARTITION BY person_id, currency) DESC, currency, "group"

-- name: course
-- One person's net and ROI after each tournament, in the currency that has most of their results.
WITH priced AS (FROM chosen_rows WHERE ({which}) AND cost IS NOT NULL AND day IS NOT NULL),
commonest AS (
    SELECT currency FROM priced WHERE net IS NOT NULL AND cost > 0
    GROUP BY currency ORDER BY currency = 'play money', count(*) DESC, currency LIMIT 1
)
SELECT
    row_number() OVER so_far AS tournaments, day, priced.currency,
    coalesce(sum(net) OVER so_far, 0)::DECIMAL(38, 2) AS net,
    100 * sum(net) OVER so_far / nullif(sum(cost) FILTER (net IS NOT NULL) OVER so_far, 0) AS roi,
    (sum(coalesce(prize, bounties, 0) - cost) OVER so_far)::DECIMAL(38, 2) AS net_at_worst,
    100 * net_at_worst / nullif(sum(cost) OVER so_far, 0) AS roi_at_worst
FROM priced SEMI JOIN commonest ON priced.currency IS NOT DISTINCT FROM commonest.currency
WINDOW so_far AS (ORDER BY day, site, length(tournament), tournament ROWS UNBOUNDED PRECEDING)
ORDER BY tournaments

-- name: player
NULL::VARCHAR

-- name: month
strftime(day, '%Y-%m')

-- name: year
year(day)::VARCHAR

-- name: buy_in
buy_in

-- name: site
site
