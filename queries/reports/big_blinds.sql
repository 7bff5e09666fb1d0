-- name: results
-- Rounded to hundredths, the antes of a thousand hands would be out by several big blinds.
CREATE OR REPLACE TEMP MACRO addable(amount, unit, big_blind) AS CASE
    WHEN unit = 'tournament chips' THEN coalesce(amount / nullif(big_blind, 0), 0)::DECIMAL(26, 8)
    ELSE amount
END;
DROP VIEW IF EXISTS results_as_logged;
ALTER VIEW results RENAME TO results_as_logged;
CREATE TEMP VIEW results AS
SELECT * REPLACE (
    addable(net, r.unit, r.big_blind) AS net,
    addable(ev_net, r.unit, r.big_blind) AS ev_net,
    addable(paid, r.unit, r.big_blind) AS paid,
    addable(won, r.unit, r.big_blind) AS won,
    addable(stack, r.unit, r.big_blind) AS stack,
    addable(big_blind, r.unit, r.big_blind) AS big_blind,
    CASE WHEN unit = 'tournament chips' THEN 'big blinds' ELSE unit END AS unit
)
FROM results_as_logged AS r
