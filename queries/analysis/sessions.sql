-- The one definition of a session, which statistics, hourly rates and `--last` all use.

-- name: gap
INTERVAL 30 MINUTE

-- name: numbered
-- Each span is some play from `first` to `last`. A span opens a session if it begins more than the
-- gap after all the earlier ones have ended. A span with no time is in no session.
-- Each value of `whose` has its own sessions.
SELECT * EXCLUDE (opens), count_if(opens) OVER (PARTITION BY {whose} ORDER BY first, last) AS session_number
FROM (
    SELECT *, coalesce(first - max(last) OVER earlier > {sessions.gap}, true) AS opens
    FROM {spans} WHERE first IS NOT NULL
    WINDOW earlier AS (PARTITION BY {whose} ORDER BY first, last ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)
