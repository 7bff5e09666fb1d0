"""Each option changes a verdict or a payout."""

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.config.rules_file import OPTIONS, rules_from_yaml
from tests.support.logs import lines_of, table

LIMPED = "Ann: calls; Ben: calls; Cy: checks; flop 2c 7d Jh"
RUN_OUT = "flop 2c 7d Jh; turn 3s; river 9d"
FOUR = table("no-limit 5/10", 500, 500, 500, 500)
CHECKED = "Ben: checks; Cy: checks; Ann: checks"
BUYING = "variant buying-the-river"
FOURTH_RAISE = "Ann: raises; Ben: raises; Ann: raises; Ben: raises"
CAPPED = table("fixed-limit 2/4", 99, 99), FOURTH_RAISE
RAKED = table("no-limit 1/2", 35, 35, settings="chip 1")
STUD = (
    "game stud fixed-limit 10/20 ante 1 bring-in 3; chip 1; hand 1; "
    "seat 1 Ann 10; seat 2 Ben 10; seat 3 Cy 99"
)
SHOWDOWN = f"Ann: all-in; Ben: calls; {RUN_OUT}; Ann: shows As Ad; Ben: shows Ks Kd"
# The deal and a burn leave 21 cards, and the last of them completes the draw.
SHORT_STUB = (
    table("no-limit 1/2", *[50] * 6).replace("holdem", "five-card-draw").replace("on 1", "on 6"),
    "all call; Ann: discards As 2s 3s; Ben: draws 4; Cy: draws 4; Dee: draws 4; Eli: draws 3",
    "Fay: draws 3",
)

# The option, a log, and its errors or nets under the standard rules and then under the option.
CASES = [
    ("max_players: 3", [FOUR], [], ["too-many-players"]),
    (
        "min_buy_in: 5",
        ["game holdem nl 1/2; Ann: buys in 10; Ben: buys in 50; hand 1; button 1; Ann: folds"],
        ["wrong-buy-in"],
        [],
    ),
    ("raise_cap: 4", CAPPED, ["raise-cap"], []),
    ("heads_up_uncapped: round_start", CAPPED, ["raise-cap"], []),
    (
        "heads_up_uncapped: before_cap",
        [
            table("fixed-limit 2/4", 99, 99, 99),
            "Ann: raises; Ben: raises; Cy: folds; Ann: raises; Ben: raises",
        ],
        ["raise-cap"],
        [],
    ),
    (
        "limit_reopen: full",
        [
            table("fixed-limit 10/20", 99, 99, 25),
            LIMPED,
            "Ben: bets; Cy: all-in; Ann: calls; Ben: raises",
        ],
        [],
        ["raise-not-open"],
    ),
    (
        "short_open_raise: matching",
        [table("no-limit 5/10", 99, 14, 99), LIMPED, "Ben: all-in; Cy: raises to 10"],
        ["bet-too-small"],
        [],
    ),
    (
        "short_opponent_lowers_minimum: true",
        [table("no-limit 5/10", 99, 15), "Ann: raises to 15"],
        ["bet-too-small"],
        [],
    ),
    (
        "pot_limit_counts_antes: false",
        [table("pot-limit 5/10", 99, 99, 99, settings="ante 1"), "Ann: raises to 38"],
        [],
        ["bet-too-large"],
    ),
    (
        "button: dead",
        [
            FOUR,
            "Dee: folds; Ann: folds; Ben: folds; Ben: cashes out; "
            "hand 2; button 2; Ann: folds; Cy: folds",
        ],
        ["wrong-button"],
        [],
    ),
    ("straddle: none", [FOUR, "Dee: posts straddle 20"], [], ["wrong-blind"]),
    ("straddle: any", [FOUR, "Ann: posts straddle 20"], ["wrong-blind"], []),
    ("straddle_size: any", [FOUR, "Dee: posts straddle 50"], ["wrong-blind"], []),
    (
        "straddle_min_raise: increment",
        [FOUR, "Dee: posts straddle 20; Ann: raises to 30"],
        ["bet-too-small"],
        [],
    ),
    (
        "short_ante: ante_first",
        [
            table("no-limit 5/10", 99, 99, 14, settings="ante 10 big blind"),
            f"Ann: calls; Ben: folds; {RUN_OUT}; Cy: shows As Ad; Ann: shows Ks Kd",
        ],
        {"Ann": -10, "Ben": -5, "Cy": 15},
        {"Ann": -3, "Ben": -5, "Cy": 8},
    ),
    (
        "odd_chips: one_each",
        [
            table("no-limit 2/4", 10, 10, 10, 10, settings="chip 1"),
            "Dee: all-in; Ann: all-in; Ben: folds; Cy: all-in; flop As Ks Qs; turn Js; river Ts",
            "Cy: shows 2c 2d; Dee: shows 3c 3d; Ann: shows 4c 4d",
        ],
        {"Ann": 0, "Ben": -2, "Cy": 2, "Dee": 0},
        {"Ann": 0, "Ben": -2, "Cy": 1, "Dee": 1},
    ),
    (
        "trips_beat_straight: true",
        [
            table("short-deck no-limit 1/2", 9, 9),
            "Ann: all-in; Ben: calls; flop 6c 7d 8h; turn Ks; "
            "river Qd; Ann: shows As 9d; Ben: shows Kd Kc",
        ],
        {"Ann": 9, "Ben": -9},
        {"Ann": -9, "Ben": 9},
    ),
    ("rake: {percent: 5}", [RAKED, SHOWDOWN, "rake 4; Ann: wins 66"], [], ["wrong-rake"]),
    (
        "uncalled_purchase: returned",
        [
            table("no-limit 1/2", 99, 99, 99, settings=BUYING),
            f"{LIMPED}; {CHECKED}; turn 3s; Ben: bets 10; Cy: folds; Ann: folds",
            f"river 9d; {CHECKED}; final; Ben: checks; Cy: bets 2; Ann: folds; Ben: folds",
        ],
        {"Ann": -2, "Ben": -12, "Cy": 14},
        {"Ann": -2, "Ben": -2, "Cy": 4},
    ),
    (
        "purchase_all_in: true",
        [
            table("no-limit 1/2", 99, 20, 99, settings=BUYING),
            f"{LIMPED}; {CHECKED}; turn 3s; Ben: all-in",
        ],
        ["purchase-all-in"],
        [],
    ),
    (
        "all_in_gets_cards: false",
        [
            table("no-limit 1/2", 2, 99, 99, settings=BUYING),
            f"{LIMPED}; Ben: checks; Cy: checks; turn As; Ben: checks; Cy: checks",
            "river 9d; Ben: checks; Cy: checks; final; Ben: checks; Cy: checks",
            "Ann: shows Ad 4d; Ben: shows Ks Kd; Cy: shows Qs Qd",
        ],
        {"Ann": 4, "Ben": -2, "Cy": -2},
        {"Ann": -2, "Ben": 4, "Cy": -2},
    ),
    (
        "fluffer_rotation: false",
        [
            table("no-limit 1/2", 50, 50, 50),
            "fluffer Cy; Ann: folds; hand 2; fluffer Cy; Ben: folds",
        ],
        ["fluffer-rotation"],
        [],
    ),
    (
        "equal_boards: high_suit",
        [
            STUD,
            "Ann: dealt 2c; Ben: dealt Ks; Cy: dealt 9h; Ann: brings in; Ben: calls; Cy: folds",
            "Ann: dealt Kc; Ben: dealt 2d; Ann: checks; Ben: checks",
        ],
        [],
        ["wrong-opener"],
    ),
    (
        "open_pair_doubles: false",
        [
            STUD.replace(" 10;", " 99;"),
            "Ann: dealt 2c; Ben: dealt Ks; Cy: dealt 9h; Ann: brings in; Ben: calls; Cy: folds",
            "Ann: dealt 2d; Ben: dealt 5d; Ann: bets 20; Ben: folds",
        ],
        [],
        ["bet-too-large"],
    ),
    (
        "button_straddle: in_turn",
        [table("no-limit 1/2", 50, 50, 50), "Ann: straddles; Ben: folds; Cy: folds"],
        [],
        ["out-of-turn"],
    ),
    ("reshuffle: burns_first", [*SHORT_STUB, "Fay: dealt As 2s 3s"], [], ["duplicate-card"]),
    (
        "split_odd_chip: position",
        [
            table("no-limit 1/2", 10, 10, 10, settings="chip 1"),
            "Ann: all-in; Ben: folds; Cy: calls; flop 2c 7d Jh; second flop Kc 8d 4h",
            "turn 3s; second turn 5s; river 9d; second river Td",
            "Ann: shows As Ad; Cy: shows Ks Kd",
        ],
        {"Ann": 1, "Ben": -1, "Cy": 0},
        {"Ann": 0, "Ben": -1, "Cy": 1},
    ),
    (
        "stud_odd_chip: first_seat",
        [
            STUD,
            "Ann: bets; Ben: calls; Cy: folds",
            "Ann: shows Ac Kd Qh Js 9c 2d 3h; Ben: shows As Kc Qd Jh 9s 2c 3d",
            "Ann: wins 11; Ben: wins 10",
        ],
        ["odd-chip"],
        [],
    ),
    (
        "small_blind_counts_as_big: true",
        [table("pot-limit 5/10", 500, 500, 500), "Ann: raises to 40; Ben: folds; Cy: folds"],
        ["bet-too-large"],
        [],
    ),
    (
        "missed_blinds: posted",
        [
            FOUR,
            "folds around; Dee: sits out; hand 2; folds around; Dee: sits in; hand 3; folds around",
        ],
        [],
        ["wrong-blind"],
    ),
    (
        "heads_up_uncapped: last_two",
        [*CAPPED, "Ann: folds"],
        ["raise-cap"],
        [],
    ),
    (
        "straddle: gun_or_button",
        [FOUR, "Ann: posts straddle 20; folds around"],
        ["wrong-blind"],
        [],
    ),
    (
        "any_known_house: true",
        [FOUR, "Ann: posts straddle 30; Ben: folds; Cy: folds; Dee: folds"],
        ["wrong-blind"],
        [],
    ),
]


def outcome(log, option, like):
    audits = audit_text(lines_of(*log), rules_from_yaml(option, "test"))
    errors = [error.code for audit in audits for error in audit.errors]
    assert all(audit.verdict != "unreadable" for audit in audits), audits[-1].findings
    return audits[-1].net if isinstance(like, dict) and not errors else errors


@pytest.mark.parametrize(("option", "log", "standard", "changed"), CASES, ids=[c[0] for c in CASES])
def test_option(option, log, standard, changed):
    assert outcome(log, "", standard) == standard
    assert outcome(log, option, changed) == changed


def test_every_option_has_a_case():
    assert {case[0].partition(":")[0] for case in CASES} == set(OPTIONS)


@pytest.mark.parametrize(
    ("schedule", "due"),
    [("", 3), (", rounding: nearest", 4), (", rounding: up", 4), (", cap: 2", 2)],
)
def test_a_rake_schedule(schedule, due):
    for rake in (2, 3, 4):
        log = [RAKED, SHOWDOWN, f"rake {rake}; Ann: wins {70 - rake}"]
        assert outcome(log, f"rake: {{percent: 5{schedule}}}", []) == ["wrong-rake"] * (rake != due)


def test_no_flop_no_drop():
    log = [RAKED, "Ann: raises to 10; Ben: all-in; Ann: folds; rake 1; Ben: wins 19"]
    assert outcome(log, "rake: {percent: 5}", []) == []
    assert outcome(log, "rake: {percent: 5, no_flop_no_drop: true}", []) == ["wrong-rake"]
