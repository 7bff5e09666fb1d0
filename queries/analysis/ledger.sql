-- The ledger covers the money as it was paid, whatever the verdicts.

-- name: entries
CREATE OR REPLACE TEMP MACRO book(site, table_name, day, path) AS
    (site, lower(table_name), day, CASE WHEN day IS NULL THEN path END);

CREATE OR REPLACE TEMP VIEW entries AS
SELECT hand_id, player_id, 'hand' AS kind, coalesce(net, 0) AS amount, rake, coalesce(owed, 0) AS owed
FROM player_hands
UNION ALL
SELECT hand_id, player_id, kind, amount, 0, 0 FROM chip_moves;

-- Where the hands in scope start in the middle of a table's books, these came before.
CREATE OR REPLACE TEMP VIEW earlier_hands AS
SELECT hand_id, unit
FROM hands
JOIN (
    SELECT book(site, table_name, day, path) AS opened, min(hand_id) AS first
    FROM hands_in_scope
    WHERE document_id IS NOT NULL AND status = 'counted'
    GROUP BY opened
) ON book(site, table_name, day, path) IS NOT DISTINCT FROM opened AND hand_id < first
WHERE document_id IS NOT NULL AND status = 'counted'

-- name: players
WITH lines AS (
    SELECT e.*, unit, document_id IS NOT NULL AS counted_in
    FROM entries AS e JOIN hands_in_scope USING (hand_id)
    UNION ALL BY NAME
    SELECT
        player_id, unit, 'buy-in' AS kind, true AS counted_in,
        sum(CASE WHEN kind = 'cash-out' THEN -amount ELSE amount END) AS amount
    FROM entries JOIN earlier_hands USING (hand_id)
    GROUP BY player_id, unit
    HAVING sum(CASE WHEN kind = 'cash-out' THEN -amount ELSE amount END) <> 0
),
sums AS (
    SELECT
        coalesce(person_id, player_id) AS person_id,
        unit,
        count_if(kind = 'hand')::BIGINT AS hands,
        sum(amount) FILTER (kind = 'buy-in') AS bought_in,
        coalesce(sum(amount) FILTER (kind = 'cash-out'), 0) AS cashed,
        coalesce(sum(amount) FILTER (kind IN ('hand', 'recount') AND counted_in), 0) AS booked,
        coalesce(sum(amount) FILTER (kind IN ('hand', 'recount')), 0) AS paid_net,
        coalesce(sum(amount) FILTER (kind = 'recount'), 0) AS recounts,
        coalesce(sum(rake), 0) AS rake,
        coalesce(sum(owed), 0) AS owed
    FROM lines LEFT JOIN aliases USING (player_id)
    GROUP BY ALL
)
SELECT
    sums.person_id, player, site, key, unit, hands, bought_in,
    CASE WHEN bought_in IS NOT NULL THEN cashed END AS cashed_out,
    bought_in + booked - cashed AS on_table,
    rake, recounts, owed,
    paid_net + CASE WHEN getvariable('corrected') THEN owed ELSE 0 END AS net
FROM sums JOIN people ON people.player_id = sums.person_id
ORDER BY unit, net DESC, player, sums.person_id

-- name: totals
SELECT
    unit,
    count(*) AS hands,
    sum(rake) AS rake,
    sum(house_net) AS house,
    count_if(misdirected > 0)::BIGINT AS wrongly_paid,
    count_if(
        verdict IN ('incomplete', 'unreadable', 'unsupported')
        OR hand_id IN (SELECT hand_id FROM player_hands WHERE net IS NULL)
    )::BIGINT AS unknown,
    coalesce(sum(owed_sum), 0) AS rake_owed
FROM hands_in_scope
LEFT JOIN (
    SELECT hand_id, sum(owed) AS owed_sum
    FROM player_hands
    WHERE owed <> 0 AND hand_id IN (SELECT hand_id FROM findings WHERE code = 'wrong-rake')
    GROUP BY hand_id
) USING (hand_id)
WHERE status = 'counted'
GROUP BY unit
ORDER BY hands DESC, unit

-- name: starts_midway
SELECT EXISTS (FROM earlier_hands)

-- name: chosen_people
SELECT person_id FROM people WHERE player_id IN (SELECT unnest($ids))
