-- name: for_removed_hands
-- The payments in these books whose run of hands has lost some, which have not been ingested again.
WITH removed AS MATERIALIZED (FROM hands_in_books WHERE status = 'removed' AND {which}),
gone AS (
    FROM removed WHERE NOT EXISTS (
        FROM hands AS back
        WHERE back.status = 'counted' AND back.sha256 = removed.sha256
            AND back.started IS NOT DISTINCT FROM removed.started
            AND back.table_name IS NOT DISTINCT FROM removed.table_name
    )
)
SELECT p.unit, count(*)
FROM payments AS p
JOIN (SELECT hand_id AS first_hand_id, moment AS first FROM hands_in_books) USING (first_hand_id)
JOIN (SELECT hand_id AS last_hand_id, moment AS last FROM hands_in_books) USING (last_hand_id)
WHERE EXISTS (
    FROM gone
    WHERE gone.unit = p.unit AND coalesce(
        moment BETWEEN first AND last,
        hand_id BETWEEN least(first_hand_id, last_hand_id) AND greatest(first_hand_id, last_hand_id)
    )
)
GROUP BY p.unit

-- name: among
hand_id IN (SELECT unnest($ids::INTEGER[]))

-- name: any_with_removed_hands
SELECT EXISTS (FROM payments) AND EXISTS (FROM hands WHERE status = 'removed')
