"""The ruling that is due, words and chips, and what the floor ruled."""

import pytest

from handaudit.cli.story.story import account_of
from handaudit.engine.judging import dealing
from tests.support.logs import judge, lines_of, money, now, table, traced

PREFLOP = table("no-limit 5/10", 1000, 1000, 1000, 1000, settings="rules tda")
FLOP = PREFLOP + "all call; flop Kc 8d 3s"
POT_LIMIT = table("pot-limit 5/10", 1000, 1000, 1000, 1000)


def turn(position):
    return position.player, position.to_call, position.least_raise


@pytest.mark.parametrize(
    ("play", "next_turn", "back"),
    [
        ("Ben says raise", ("Cy", 10, 20), {"Ben": -10}),
        ("Ben says call", ("Cy", 0, 10), {}),
        ("Ben puts in chip 100", ("Cy", 100, 200), {}),
        ("Ben puts in chip 5", ("Cy", 10, 20), {"Ben": -5}),
        ("Ben b 20; Cy says check", ("Cy", 20, None), {}),
        ("Ben b 20; Cy puts in chip 100", ("Dee", 20, 40), {"Cy": 80}),
        ("Ben b 20; Cy says raise and puts in chip 100", ("Dee", 100, 180), {}),
        ("Ben b 20; Cy says raise; Cy puts in 70", ("Dee", 70, 120), {}),
        ("Ben b 20; Cy says 29", ("Dee", 20, 40), {}),
        ("Ben b 20; Cy puts in 29", ("Dee", 20, 40), {"Cy": 9}),
        ("Ben b 20; Cy puts in 30", ("Dee", 40, 60), {"Cy": -10}),
        ("Ben b 30; Cy puts in chips 2x25", ("Dee", 30, 60), {"Cy": 20}),
        ("Ben b 30; Cy puts in chips 25 25 5", ("Dee", 60, 90), {"Cy": -5}),
        ("Ben b 20; Cy puts in 5", ("Dee", 20, 40), {"Cy": -15}),
        ("Ben b 20; Cy r 80; Dee says call and puts in 20", ("Ann", 80, 140), {"Dee": -60}),
        ("Ben b 20; Cy r 80; Dee f; Ann f; Ben puts in chip 500", (None,) * 3, {"Ben": 440}),
        ("Ben b 20; Cy r 80; Dee f; Ann f; Ben puts in chips 100 25", ("Cy", 65, 210), {}),
    ],
)
def test_words_and_chips(play, next_turn, back):
    (audit,) = traced(lines_of(FLOP, play))
    position = account_of(audit).now
    assert (turn(position), position.back, audit.errors) == (next_turn, money(**back), [])
    assert "(TDA 2026 rule" in position.text


def test_a_players_last_chips_are_all_in():
    start = table("no-limit 5/10", 1000, 1000, 35, 1000) + "all call; flop Kc 8d 3s"
    assert turn(now(start, "Ben b 20; Cy puts in chips 20 5")) == ("Dee", 25, 45)


@pytest.mark.parametrize(
    ("play", "next_turn", "back"),
    [
        ("Ben b 20; Cy raises to 30; Dee c", ("Ann", 40, 60), {"Cy": -10, "Dee": -10}),
        ("Ben b 20; Cy raises to 30; all call; turn 5h", ("Ben", 0, 10), {}),
        ("Ben b 20; Cy raises to 30; Dee raises to 50", ("Ann", 60, 80), {"Cy": -10, "Dee": -10}),
        ("Ben b 20; Cy calls 50", ("Dee", 20, 40), {"Cy": 30}),
        ("Ben b 20; Cy checks", ("Cy", 20, None), {}),
        ("Ben b 20; Dee raises to 60; floor: back to Cy; Cy c", ("Ann", 60, 100), {}),
        ("Ben b 20; Dee raises to 60; floor: back to Cy; Cy r 50", ("Dee", 50, 80), {"Dee": 60}),
        ("Ben b 20; Dee f; floor: back to Cy; Cy r 50", ("Ann", 50, 80), {}),
        ("Ben b 20; Cy c; turn 5h", ("Dee", 20, 40), {}),
        ("Ben b 20; Cy r 100; floor: Cy is dead", ("Dee", 20, 40), {"Cy": 80}),
    ],
)
def test_the_table_once_the_ruling_is_applied(play, next_turn, back):
    position = now(FLOP, play)
    assert (turn(position), position.back) == (next_turn, money(**back))
    assert not position.discretion


def test_a_pot_that_was_counted_low_is_topped_up_until_substantial_action():
    low = "Dee says pot and puts in 30; Ann calls 30"
    assert now(POT_LIMIT, low).back == money(Dee=-5, Ann=-5)
    assert turn(now(POT_LIMIT, low, "Ben folds")) == ("Cy", 20, 50)


def test_each_of_the_floors_choices_has_its_figures():
    short = now(FLOP, "Ben b 20; Cy r 80; Dee calls 20")
    assert short.discretion
    assert [(one.back, one.floor) for one in short.choices] == [
        (money(Dee=-60), ["floor: Dee calls"]),
        ({}, ["floor: Dee folds"]),
    ]
    skipped = now(FLOP, "Ben b 20; Dee c; Ann c")
    assert [(one.dead, one.player, one.least_raise) for one in skipped.choices] == [
        (["Cy"], None, None),
        ([], "Cy", 40),
        ([], "Cy", None),
    ]
    assert len(now(PREFLOP, "all call; flop Kc 8d 3s 2h").choices) == 4


def test_three_hole_cards_are_a_misdeal_and_later_a_dead_hand():
    assert now(PREFLOP, "Dee dealt As Kd Qh; Dee calls").back == money(Ben=5, Cy=10, Dee=10)
    late = now(PREFLOP, "Dee dealt As Kd Qh; Dee calls; Ann calls")
    assert (late.dead, late.back, late.player) == (["Dee"], {}, "Ben")


def test_a_forfeited_short_call_stays_in_the_pot():
    audit = judge(
        FLOP, "Ben b 20; Cy r 80; Dee calls 20 # warning wrong-call; floor: Dee folds; all fold"
    )
    assert audit.net == money(Ann=-10, Ben=-30, Cy=70, Dee=-30)


def test_a_ruling_that_the_book_does_not_allow_is_followed():
    audit = judge(
        FLOP,
        "Ben b 20; Cy raises to 30 # warning bet-too-small",
        "floor: stands # warning ruling-differs; all fold",
    )
    assert (audit.verdict, audit.net["Cy"]) == ("valid", 50)


@pytest.mark.parametrize("ruling", ["void", "Ben is dead"])
def test_a_kill_or_void_with_no_fault_in_sight(ruling):
    audit = judge(FLOP, f"Ben b 20; Cy c; floor: {ruling} # warning ruling-differs")
    assert audit.verdict in ("void", "incomplete")


@pytest.mark.parametrize(
    ("preflop", "back", "is_cited"),
    [("Ann c; Ben c", "Ben; Ben x; Cy x", True), ("Ann f; Ben f", "Cy; Cy x", False)],
)
def test_the_rule_on_an_early_action_is_for_three_or_more_in_the_hand(preflop, back, is_cited):
    audit = judge(
        table("no-limit 1/2", 200, 200, 200, 200),
        f"Dee c; {preflop}; Cy x; flop 2c 7d Jh",
        "Dee b 10 # warning out-of-turn",
        f"floor: back to {back}",
        "Dee b 20 # warning ruling-differs",
    )
    (differs,) = [finding for finding in audit.findings if finding.code == "ruling-differs"]
    assert ("55-A-1" in differs.message) == is_cited


def test_no_ruling_excuses_a_wrong_payout():
    audit = judge(
        FLOP,
        "Ben b 20; all fold; Cy wins 40 # wrong-winner; floor: stands # warning ruling-differs",
    )
    assert audit.owed == money(Ben=40, Cy=-40)


@pytest.mark.parametrize(
    ("play", "nets"),
    [
        ("Dee raises to 60 # out-of-turn; Cy c; Ann f; Ben f; Cy f", (-10, -30, -30, 70)),
        ("Cy calls 5 # wrong-call; Cy calls 15; Dee r 90; all fold", (-10, -30, -30, 70)),
        ("Cy c; turn 5h # early-card; Dee f; Ann f; turn 2c; Ben b 50; Cy f", (-10, 50, -30, -10)),
    ],
)
def test_a_table_that_puts_a_fault_right_by_itself_is_followed(play, nets):
    audit = judge(FLOP, "Ben b 20", play)
    assert audit.net == dict(zip(("Ann", "Ben", "Cy", "Dee"), nets, strict=True))


def test_an_exposed_card_is_out_of_play():
    assert judge(PREFLOP, "exposed Kc; all call; flop Kc 8d 3s # duplicate-card").errors


def test_a_muck_at_an_all_in_is_live_in_a_tournament():
    audit = judge(
        table("no-limit 5/10", 100, 100, settings="tournament Friday"),
        "Ann shoves; Ben calls; Ann mucks As Ad # note deemed-action; Ben shows 7c 2d",
        "board Kc 8d 3s 5h 9c",
    )
    assert audit.net == money(Ann=100, Ben=-100)


def test_the_dealers_record_tells_what_was_put_right(desk):
    desk.ingest(
        table("no-limit 1/2", 100, 100, settings="dealer Pat"),
        "Ann raises to 3; floor: Ann raises to 4; Ben folds",
        "hand 2; Ben raises to 3; Ann folds; hand 3; Ann folds",
    )
    (row,) = desk.json("findings", "--by", "dealer")
    assert (row["hands"], row["put_right"], row["not_put_right"]) == (3, 1, 1)
    assert [row["hands"] for row in desk.json("stats")] == [2, 2]
    assert desk.rows("SELECT amount FROM decisions WHERE action = 'raise' ORDER BY hand_id")[0] == (
        "3.00",
    )


HEADS_UP = table("no-limit 5/10", 1000, 1000) + "all call; flop Kc 8d 3s"


@pytest.mark.parametrize("play", ["Ann b 20 # out-of-turn", "Ben b 20; turn 5h # early-card"])
def test_nobody_is_taken_to_have_folded_where_the_log_stops_at_the_fault(play):
    audit = judge(HEADS_UP, play)
    assert (audit.finished, audit.net) == (False, None)
    assert "folded" not in now(HEADS_UP, play).text


@pytest.mark.parametrize("fold", ["f", "all fold", "Ann wins 20"])
def test_a_player_who_was_passed_over_is_out_once_the_log_says_so(fold):
    assert judge(HEADS_UP, "Ann b 20 # out-of-turn", fold).net == money(Ann=10, Ben=-10)


def test_a_chop_at_the_showdown_is_a_split():
    start = (HEADS_UP, "checked down; turn Kd; river Qs")
    assert judge(*start, "Ben shows Ah 5c; Ann shows Ad 7c; chop").net == money(Ann=0, Ben=0)
    audit = judge(*start, "Ben shows Kh 5c; Ann shows Ad 9c; they chop # wrong-winner")
    assert audit.owed == money(Ann=-10, Ben=10)
    judge(FLOP, "checked down; turn Kd; river Qs; chop # warning unread-line")


CASH = table("no-limit 5/10", 1000, 1000, 1000, 1000) + "all call; flop Kc 8d 3s"
DEEP = table("no-limit 200/400", *[50000] * 4, settings="rules tda")
TO_THE_RIVER = "checks through; turn 5h; checks through; river 2c"
RAISED = "Ben b 20; Cy r 80; Dee f; Ann f"


@pytest.mark.parametrize(
    ("start", "play", "next_turn", "back"),
    [
        (
            FLOP,
            "Ben b 30, Cy raises to 50, Dee raises to 80",
            ("Ann", 90, 120),
            {"Cy": -10, "Dee": -10},
        ),
        (
            FLOP,
            "Ben b 30; Cy raises to 50; Dee c; Ann f; turn 5h",
            ("Ben", 30, 90),
            {"Cy": -10, "Dee": -10},
        ),
        (FLOP, "Ben b 20; Cy checks; Cy r 60", ("Dee", 20, 40), {"Cy": 40}),
        (FLOP, "Ben b 20; Cy checks; Cy calls", ("Dee", 20, 40), {}),
        (PREFLOP, "Ann r 40; floor: back to Dee; Dee c", ("Ben", 35, 70), {}),
        (POT_LIMIT, "Ann says pot; floor: back to Dee; Dee c", ("Ben", 40, 80), {}),
        (POT_LIMIT, "Ann pots; floor: back to Dee; Dee c", ("Ben", 40, 80), {"Ann": -10}),
        (FLOP, "Ben says pot", ("Cy", 10, 20), {}),
        (DEEP, "all call; flop Kc 8d 3s; Ben says five", ("Cy", 500, 1000), {}),
        (DEEP, "Dee r 1250; all call; flop Kc 8d 3s; Ben says 5", ("Cy", 5000, 10000), {}),
        (DEEP, "Dee says raise to twelve", ("Ann", 1200, 2000), {}),
        (FLOP, "Ben says 5", ("Cy", 10, 20), {}),
        (FLOP, "Ben b 30; all call; turn 5h; Ben says same bet", ("Cy", 30, 60), {}),
        (FLOP, "Ben b 30; Cy says same bet", ("Dee", 30, 60), {}),
        (FLOP, f"{RAISED}; Ben pulls back his chips", ("Ben", 60, 140), {"Ben": -20}),
        (FLOP, f"{RAISED}; Ben pulls back 20 and puts in chip 500", (None,) * 3, {"Ben": 420}),
        (FLOP, f"{RAISED}; Ben pulls back 20; Ben puts in chip 100", (None,) * 3, {"Ben": 20}),
        (FLOP, f"{RAISED}; Ben pulls back 10 and puts in chip 100", ("Cy", 60, 200), {"Ben": -30}),
        (FLOP, f"{RAISED}; Ben pulls back 20; Ben folds", (None,) * 3, {"Ben": -80}),
        (
            FLOP,
            f"{RAISED}; Ben pulls back 20; Ben says raise; Ben puts in 200",
            ("Cy", 120, 320),
            {},
        ),
        (
            FLOP,
            "Ben b 20; Cy r 80; Dee puts in chip 25; floor: Dee folds",
            ("Ann", 80, 140),
            {"Dee": 5},
        ),
        (FLOP, "Ben b 20; Cy r 80; Dee puts in chip 25; Dee folds", ("Ann", 80, 140), {"Dee": 5}),
        (FLOP, "Ben b 20; Dee c; Ann c; floor: Cy may not raise", ("Cy", 20, None), {}),
        (HEADS_UP, "Ann checks; floor: back to Ben; Ben b 20", ("Ann", 20, None), {}),
        (HEADS_UP, "Ann checks; Ben b 20; Ann r 60", (None,) * 3, {"Ann": 40}),
        (PREFLOP, "Dee c; Ann dealt As", ("Ann", 10, 20), {}),
        (PREFLOP, "Dee c; Ann dealt As; Ann c", ("Ben", 5, 20), {}),
        (
            CASH,
            f"{TO_THE_RIVER}; Ben b 40; Cy calls 30; all fold; Ben shows As Ad",
            (None,) * 3,
            {"Cy": -10},
        ),
        (
            FLOP,
            f"{TO_THE_RIVER}; Ben b 40; Cy calls 30; all fold; Ben shows As Ad",
            (None,) * 3,
            {},
        ),
        (
            PREFLOP,
            "Ben posts small blind 2; Cy posts big blind 4",
            ("Dee", 10, 20),
            {"Ben": -3, "Cy": -6},
        ),
        (
            PREFLOP,
            "Ben posts small blind 2; Cy posts big blind 4; Dee r 8; Ann c",
            ("Ben", 6, 12),
            {},
        ),
    ],
)
def test_a_ruling_and_the_lines_that_record_it(start, play, next_turn, back):
    due = now(start, play)
    for position in (due, now(start, play, *due.floor)):
        assert (turn(position), position.back) == (next_turn, money(**back))
    assert (position.floor, position.dead) == ([], due.dead)


@pytest.mark.parametrize(
    ("start", "play"),
    [
        (PREFLOP, "boxed 5h; boxed 9c"),
        (PREFLOP, "exposed 5h 9c; Dee f"),
        (FLOP, "Ben b 20; all call; turn joker"),
        (PREFLOP, "Dee dealt As joker"),
        (FLOP, "checked down; turn 5h; river 2c; Ben shows As joker; Ben wins 40"),
        (table("short-deck no-limit 5/10", 99, 99), "all call; flop Kc 8d 4s"),
    ],
)
def test_a_hand_that_must_be_void(start, play):
    assert now(start, play).floor == ["floor: void"]
    (audit,) = traced(lines_of(start, play, "floor: void"))
    assert (audit.verdict, audit.errors) == ("void", [])


@pytest.mark.parametrize("play", ["boxed 5h; exposed 9c", "boxed 5h 9c; Dee c; Ann c"])
def test_cards_seen_that_are_no_misdeal(play):
    assert now(PREFLOP, play).floor == []


def test_a_button_who_is_given_a_card_can_win():
    audit = judge(
        table("no-limit 5/10", 100, 100),
        "Ann dealt As # warning wrong-card-count; floor: Ann gets a card; Ann shoves; Ben calls",
        "board Kc 8d 3s 5h 9c; Ann shows As Ad; Ben shows 7c 2d",
    )
    assert audit.net == money(Ann=100, Ben=-100)


@pytest.mark.parametrize("first", ["Ben shows Qs Qd; ", ""])
@pytest.mark.parametrize(
    "checks", [f"{TO_THE_RIVER}; checks through", "turn 5h; river 2c; checked down"]
)
def test_fold_said_at_the_showdown_binds_nobody(checks, first):
    conceded = "Ann says fold # note deemed-action; Ann shows Ks Jh; Ben shows Qs Qd"
    assert judge(HEADS_UP, checks, first + conceded).net == money(Ann=10, Ben=-10)


def test_one_card_is_burnt_before_a_street():
    judge(HEADS_UP, "checks through; burn 4d; burn 6d # wrong-card-count; turn Ah")
    judge(HEADS_UP, "Ben shoves; Ann c; burn 4d; burn 6d; turn Ah; river 2c")
    judge(
        HEADS_UP,
        "Ben b 20; burn 4d; turn Ah # warning early-card; floor: takes back turn",
        "Ann c; burn 6d; turn 2c",
    )


def test_a_chip_larger_than_every_bet_divides_no_pot():
    start = table("no-limit 1/2", 100, 100, settings="chip 100").replace(
        "hand 1", "hand 1 # warning odd-chip"
    )
    play = "all call; board Ah Kd 2c 3c 9d; checked down; Ann shows Qs Js; Ben shows Qh Jh"
    assert judge(start, play).net == money(Ann=0, Ben=0)


@pytest.mark.parametrize(
    "gesture",
    [
        "pulls back their chips",
        "says raise and pulls back 20 and puts in chip 500",
        "says same bet",
    ],
)
def test_a_gesture_is_spelled_as_it_is_read(gesture):
    assert f"Ben {gesture}" in now(FLOP, RAISED, f"Ben {gesture}").text


def test_a_stored_hand_keeps_its_verdict_until_it_is_judged_again(desk, monkeypatch):
    def verdicts():
        return desk.rows("SELECT verdict FROM hands ORDER BY hand_id")

    night = (HEADS_UP, "checks through; burn 4d; burn 6d; turn Ah; Ben b 20; Ann f")
    with monkeypatch.context() as earlier_version:
        earlier_version.setattr(dealing, "burn", lambda dealer, event: None)
        desk.ingest(*night)
    if verdicts() != [("valid",)]:
        pytest.skip("a compiled engine cannot be made to judge as an earlier one did")
    desk.ingest(*night)
    desk.ingest("date 2026-03-06", table("no-limit 1/2", 50, 50), "Ann f", name="other.hands")
    for command in ("ledger", "findings", "stats"):
        desk.run(command)
    assert verdicts() == [("valid",), ("valid",)]
    desk.run("reaudit")
    assert sorted(verdicts()) == [("invalid",), ("valid",)]


def test_killing_one_early_hand_leaves_the_others_their_chips():
    rulings = "floor: back to Ben; floor: Ann is dead"
    assert now(FLOP, "Cy b 20; Dee c; Ann c", rulings, "Ben b 50").back == money(Cy=20, Dee=20)


def test_an_answer_to_a_bet_after_a_chop_is_refused():
    play = "Ann c; Ben x; flop Kc 8d 3s; chop; Ben x/c 20"
    (audit,) = traced(lines_of(table("no-limit 5/10", 500, 500), play))
    assert [f.message for f in audit.findings] == ["Ben answers a bet, but the betting is over."]
