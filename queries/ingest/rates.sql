-- Every rate is defined here and nowhere else, as a pair of counts for one player in one hand.
-- It is worked out as hands are loaded, from new_seats and new_decisions.

-- name: rates
WITH turns AS (
    SELECT
        d.*,
        d.to_call_hundredths > 0 AS owes,
        s.position,
        -- In stud and draw, the first round stands for the one before the flop.
        d.street IN ('preflop', 'third street', 'predraw') AS preflop,
        NOT preflop AND NOT d.purchase AS postflop,
        d.action IN ('bet', 'raise') AS raised,
        d.action = 'call' AS called,
        d.action = 'fold' AS folded,
        s.position IN ('CO', 'BTN', 'SB') AS late,
        coalesce(opening.position IN ('CO', 'BTN', 'SB'), false) AS opened_late,
        postflop AND d.raises = 0 AND d.leader IS NOT DISTINCT FROM d.seat AND d.can_raise AS may_continue,
        postflop AND d.raises = 1 AND coalesce(d.leader = d.aggressor, false) AND owes AS faces_leader
    FROM new_decisions AS d
    JOIN new_seats AS s ON s.place = d.place AND s.seat = d.seat
    LEFT JOIN new_seats AS opening ON opening.place = d.place AND opening.seat = d.opener
),

chances AS (
    SELECT
        place,
        seat,

        preflop AS vpip_could,
        vpip_could AND (called OR raised) AS vpip_did,

        preflop AS pfr_could,
        pfr_could AND raised AS pfr_did,

        preflop AND entered = 0 AS rfi_could,
        rfi_could AND raised AS rfi_did,

        preflop AND raises = 0 AND position <> 'BB' AS limp_could,
        limp_could AND called AS limp_did,

        preflop AND raises = 1 AND can_raise AS three_bet_could,
        three_bet_could AND raised AS three_bet_did,

        preflop AND raises = 2 AND opener = seat AS fold_to_three_bet_could,
        fold_to_three_bet_could AND folded AS fold_to_three_bet_did,

        preflop AND raises = 2 AND can_raise AS four_bet_could,
        four_bet_could AND raised AS four_bet_did,

        three_bet_could AND callers > 0 AS squeeze_could,
        squeeze_could AND raised AS squeeze_did,

        rfi_could AND late AS steal_could,
        steal_could AND raised AS steal_did,

        preflop AND position IN ('SB', 'BB') AND raises = 1 AND entered = 1 AND opened_late
            AS fold_to_steal_could,
        fold_to_steal_could AND folded AS fold_to_steal_did,

        may_continue AND street = 'flop' AS cbet_flop_could,
        cbet_flop_could AND raised AS cbet_flop_did,
        may_continue AND street = 'turn' AND leader_rounds = 2 AS cbet_turn_could,
        cbet_turn_could AND raised AS cbet_turn_did,
        may_continue AND street = 'river' AND leader_rounds = 3 AS cbet_river_could,
        cbet_river_could AND raised AS cbet_river_did,

        faces_leader AND street = 'flop' AS fold_to_cbet_flop_could,
        fold_to_cbet_flop_could AND folded AS fold_to_cbet_flop_did,
        faces_leader AND street = 'turn' AND leader_rounds = 2 AS fold_to_cbet_turn_could,
        fold_to_cbet_turn_could AND folded AS fold_to_cbet_turn_did,
        faces_leader AND street = 'river' AND leader_rounds = 3 AS fold_to_cbet_river_could,
        fold_to_cbet_river_could AND folded AS fold_to_cbet_river_did,

        NOT purchase AND last_action IS NOT DISTINCT FROM 'check' AND owes AND can_raise
            AS check_raise_could,
        check_raise_could AND raised AS check_raise_did,

        postflop AND raises = 0 AND leader_behind AS donk_could,
        donk_could AND raised AS donk_did,

        postflop AND (raised OR called OR folded) AS afq_could,
        postflop AND raised AS afq_did,
        postflop AND called AS postflop_calls,

        purchase AND street = 'turn' AND (owes OR raised) AS buy_turn_could,
        purchase AND street = 'turn' AND folded AS declined_turn,
        purchase AND street = 'river' AND (owes OR raised) AS buy_river_could,
        purchase AND street = 'river' AND folded AS declined_river
    FROM turns
),

-- These three count each decision. The others count once a hand.
counts AS (
    SELECT
        place,
        seat,
        count_if(COLUMNS('^(check_raise_|donk_|afq_|postflop_calls)')),
        bool_or(COLUMNS('^(vpip|pfr|rfi|limp|three|four|squeeze|steal|fold|cbet|buy|declined)'))
    FROM chances
    GROUP BY place, seat
)

SELECT
    s.*,
    coalesce(COLUMNS('_did$|_could$|^postflop_calls$')::USMALLINT, 0),

    s.saw_flop AS wtsd_could,
    s.saw_flop AND s.showdown AS wtsd_did,

    s.showdown AS wsd_could,
    s.showdown AND s.won_hundredths > 0 AS wsd_did,

    s.saw_flop AS wwsf_could,
    s.saw_flop AND s.won_hundredths > 0 AS wwsf_did,

    coalesce(counts.buy_turn_could AND NOT declined_turn, false) AS buy_turn_did,
    coalesce(counts.buy_river_could AND NOT declined_river, false) AS buy_river_did
FROM new_seats AS s
LEFT JOIN counts USING (place, seat)
