-- name: identities
-- Past the busiest, only those are wanted who might be taken for someone else.
WITH by_name AS (
    SELECT person_id, player_id, player, count(*) AS hands, min(day) AS first, max(day) AS last
    FROM seats_in_scope GROUP BY ALL
    UNION ALL
    SELECT person_id, player_id, name, 0, min(day), max(day) FROM ({people.counted}) GROUP BY ALL
),
known AS MATERIALIZED (
    SELECT by_name.*, site, key, p.player AS person, list_contains($typed, site) AS typed
    FROM by_name JOIN players USING (player_id)
    JOIN (SELECT player_id, player FROM people) AS p USING (player_id)
    WHERE key <> '(anonymous)'
),
ranked AS (
    SELECT
        person_id, row_number() OVER (ORDER BY sum(hands) DESC, person_id) AS rank,
        count_if(sum(hands) >= $least) OVER () AS of_all,
        bool_or(typed OR list_contains($mine::INTEGER[], player_id))
            OR lower(any_value(person)) IN (SELECT lower(player) FROM known WHERE typed) AS doubtful
    FROM known GROUP BY person_id
)
SELECT
    person_id, person, site, key, player_id, list(player ORDER BY player) AS names,
    sum(hands)::BIGINT AS hands, min(first) AS first, max(last) AS last, of_all::BIGINT AS of_all
FROM known JOIN (FROM ranked WHERE rank <= $most OR doubtful) USING (person_id)
GROUP BY person_id, person, site, key, player_id, rank, of_all
ORDER BY rank, hands DESC, player_id

-- name: counted
-- Those who are named in a night of counts, which has no hands.
SELECT coalesce(aliases.person_id, player_id) AS person_id, player_id, players.name, day
FROM chip_moves JOIN chosen_hands USING (hand_id) JOIN players USING (player_id) LEFT JOIN aliases USING (player_id)
WHERE verdict IN ('counts', 'unsettled')
    AND (len($chosen::INTEGER[]) = 0 OR list_contains($chosen::INTEGER[], player_id))

-- name: counted_together
-- In a night that does not settle, two names may be one person's, misspelt.
WITH named AS (
    SELECT DISTINCT hand_id, person_id FROM chip_moves JOIN people USING (player_id)
    WHERE person_id IN (SELECT unnest($ids)) AND hand_id IN (SELECT hand_id FROM hands WHERE verdict = 'counts')
)
SELECT DISTINCT one.person_id, other.person_id FROM named AS one JOIN named AS other USING (hand_id)
WHERE one.person_id <> other.person_id

-- name: sat_together
WITH seats AS (
    SELECT hand_id, person_id FROM player_hands JOIN people USING (player_id)
    WHERE person_id IN (SELECT unnest($ids))
)
SELECT DISTINCT one.person_id, other.person_id FROM seats AS one JOIN seats AS other USING (hand_id)
WHERE one.person_id <> other.person_id

-- name: typed_count
SELECT count(DISTINCT person_id) FROM seats_in_scope WHERE list_contains($typed, site)

-- name: spelt
SELECT player_id FROM players
WHERE list_has_any($names, [lower(name), lower(key), lower(site || ':' || name), lower(site || ':' || key)])

-- name: players_of
SELECT player_id FROM people WHERE person_id IN (SELECT unnest($ids))

-- name: of_players
SELECT person_id FROM people WHERE player_id IN (SELECT unnest($ids::INTEGER[]))
