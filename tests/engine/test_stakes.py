"""Spread-limit, caps, a button ante, and the order of play after a button straddle."""

from dataclasses import replace

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.engine import PRESETS, Hand
from handaudit.parsers import audit_text
from tests.support.formats import in_format
from tests.support.logs import judge, lines_of, money, now, table, traced

SPREAD = table("spread-limit 2-100 blinds 1/2", 500, 500, 500)
LIMPED = "Ann calls; Ben calls; Cy checks; flop 2c 7d Jh"
SHOWDOWN = "board 2c 7d Jh 3s 9d; Ann shows As Ad; Ben shows Ks Kd"
FIVE = table("no-limit 1/2", 200, 200, 200, 200, 200)
CAPPED = table("no-limit 1/2 cap 30bb", 200, 200, 200), "Ann all-in; Ben calls; Cy folds", SHOWDOWN
BUTTON_ANTE = table("no-limit 5/10", 500, 500, 500, settings="ante 5 button")


def stakes(game, settings=""):
    return judge(table(game, 500, 500, 500, settings=settings), "all fold").record.stakes


@pytest.mark.parametrize(
    ("game", "settings", "sizes"),
    [
        ("spread-limit 2-100 blinds 2/2", "", (2, 2, 2, 100)),
        ("spread limit $2 to $100", "blinds 1/1", (1, 1, 2, 100)),
        ("1/2 spread-limit 5-1000", "", (1, 2, 5, 1000)),
        ("3-300 spread", "", (1, 3, 3, 300)),
        ("spread-limit 5-500", "", (2, 5, 5, 500)),
    ],
)
def test_a_spread_and_its_blinds(game, settings, sizes):
    read = stakes(game, settings)
    figures = read.small_blind, read.big_blind, read.small_bet, read.most_bet
    assert figures == tuple(100 * size for size in sizes)


@pytest.mark.parametrize(
    "game",
    [
        "spread-limit 1/2",
        "spread-limit 100-2",
        "spread-limit 1-4-8",
        "nl 1/2 cap 1",
        "nl 1/2 cap 0",
    ],
)
def test_stakes_that_cannot_be_played_are_refused(game):
    assert audit_text(lines_of(table(game, 50, 50), "Ann folds"))[0].verdict == "unreadable"


def test_a_spread_bounds_each_bet_and_raise():
    judge(SPREAD, "Ann raises to 102; Ben raises to 202; Cy folds; Ann folds")
    judge(SPREAD, "Ann raises to 103 # bet-too-large; Ben folds; Cy folds")
    judge(SPREAD, LIMPED, "Ben bets 1 # bet-too-small; Cy folds; Ann folds")
    judge(SPREAD, LIMPED, "Ben bets 30; Cy raises to 50 # bet-too-small; Ann folds; Ben folds")
    judge(SPREAD, LIMPED, "Ben bets 150 # bet-too-large; Cy raises to 250; Ann folds; Ben folds")
    assert "cut back to 100" in str(now(SPREAD, LIMPED, "Ben all-in").text)
    judge(SPREAD, LIMPED, "Ben puts in chip 500 # note deemed-action; Cy folds; Ann folds")


def test_a_bring_in_of_the_least_bet_is_a_bet():
    stud = "game stud spread-limit 1-5 bring-in 1; hand 1; seat 1 Ann 50; seat 2 Ben 50"
    judge(stud, "Ann brings in; Ben raises to 6; Ann folds")
    judge(stud, "Ann brings in; Ben raises to 7 # bet-too-large; Ann folds")
    judge(stud.replace("1-5", "2-5"), "Ann brings in; Ben raises to 6 # bet-too-large; Ann folds")


def test_a_cap_is_the_most_for_the_hand():
    assert judge(*CAPPED).net == money(Ann=62, Ben=-60, Cy=-2)
    judge(CAPPED[0], "Ann raises to 70 # over-stack; Ben folds; Cy folds")
    assert stakes("nl 1/2", "cap 30bb; blinds 2/5").cap == 150_00
    assert stakes("nl 1/2 cap 100", "cap none").cap is None
    assert stakes("nl 1/2 100 cap").cap == 100_00


def test_under_a_cap_an_uncounted_stack_may_be_less():
    start = table("no-limit 1/2 cap 100", "?", "?", "?")
    audit = judge(start, "Ann raises to 40 all-in; Ben calls; Cy folds", SHOWDOWN)
    assert audit.net == money(Ann=42, Ben=-40, Cy=-2)


def test_a_title_is_no_cap():
    judge("Cape Cod 2026", table("no-limit 1/2", 50, 50), "Ann folds")


@pytest.mark.parametrize("title", ["Poker night 4 Dec 2026", "Friday, March 6", "Club 2026-03-06"])
def test_a_date_in_a_title_is_not_passed_over_in_silence(title):
    hand = table("no-limit 1/2", 50, 50), "Ann folds"
    judge(f"{title} # warning unread-line", *hand)
    judge(title, "date 2026-03-06", *hand)


def test_the_button_pays_a_button_ante():
    assert judge(BUTTON_ANTE, "all fold").net == money(Ann=-5, Ben=-5, Cy=10)
    judge(BUTTON_ANTE, "Cy posts ante 5 # wrong-blind; all fold")
    for game, line in [("nl 5/10", "button ante 5"), ("nl 5/10 button ante 5", "")]:
        assert stakes(game, line) == stakes("nl 5/10", "ante 5 button")
    assert stakes("nl 5/10", "level 10/20 ante 20 button").button_ante
    dead = BUTTON_ANTE.replace("button 1", "button 9")
    assert judge(dead, "all fold", rules="button: dead").net == money(Ann=-5, Ben=5, Cy=0)


@pytest.mark.parametrize(
    ("order", "limped", "raised"),
    [
        ("small_blind_first", "Ben Cy Dee Eli Ann", "Ben Cy Dee Eli Ann"),
        ("last_unless_raised", "Dee Eli Ben Cy Ann", "Dee Eli Ann Ben Cy"),
        ("always_last", "Dee Eli Ben Cy Ann", "Dee Eli Ben Cy Ann"),
        ("in_turn", "Dee Eli Ann Ben Cy", "Dee Eli Ann Ben Cy"),
    ],
)
def test_who_acts_after_a_button_straddle(order, limped, raised):
    rules = replace(PRESETS["wsop-cash"], button_straddle=order)
    for first, expected in ((("call",), limped), (("raise", 12), raised)):
        hand = Hand.start(
            dict.fromkeys(["Ben", "Cy", "Dee", "Eli", "Ann"], 99), (1, 2), rules=rules
        )
        hand.act("Ann", "straddle")
        acted = []
        while (due := hand.due()) is not None:
            verb = ("check or call",) if acted else first
            assert hand.act(due.name, *verb) == []
            acted.append(due.name)
        assert " ".join(acted) == expected


def test_a_skipped_button_who_acts_is_out_of_turn():
    rules = "{straddle: gun_or_button, button_straddle: last_unless_raised}"
    start = FIVE, "Ann straddles; Dee calls; Eli folds"
    judge(*start, "Ben folds; Cy folds; Ann raises to 20; Dee folds", rules=rules)
    judge(*start, "Ann raises to 20 # out-of-turn; Ben folds; Cy folds; Dee folds", rules=rules)


@pytest.mark.parametrize(
    ("text", "net"),
    [
        ("2-100 spread limit; CO raises to 102, BB folds", 3),
        ("1/2 spread-limit holdem, $2 to $100; CO raises to 10, BB folds", 3),
        ("1/2 nl, 30bb cap, 200 eff; CO shoves, BB calls; CO shows AsAd, BB shows KsKd; "
         "board 2c 7d Jh 3s 9d", 61),
        ("5/10, button ante 5; CO raises to 30, BB folds", 20),
        ("1/2, BTN straddle 4, action starts on UTG; "
         "CO calls, SB folds, BB folds, BTN raises to 20, CO raises to 60, BTN folds", 23),
    ],
)  # fmt: skip
def test_a_jotted_heading_takes_the_same_words(text, net):
    audit = traced(lines_of(text))[-1]
    assert (audit.verdict, audit.net["CO"]) == ("valid", net), audit.findings


@pytest.mark.parametrize(
    "log", [(SPREAD, "Ann raises to 102; all fold"), CAPPED, (BUTTON_ANTE, "all fold")]
)
def test_they_are_written_back(log):
    (back,) = audit_text(in_format(lines_of(*log), "dealer-log"))
    first = judge(*log)
    assert (back.verdict, back.net) == ("valid", first.net)
    assert replace(back.record.stakes, ante=0) == replace(first.record.stakes, ante=0)


def test_they_are_stored_and_refused_by_name(desk, tmp_path):
    log = tmp_path / "spread.hands"
    log.write_text(lines_of(SPREAD, "all fold", BUTTON_ANTE.replace("hand 1", "hand 2")))
    log.write_text(lines_of("carry off", log.read_text(), "all fold"))
    desk.run("ingest", log)
    assert "2-100" in desk.run("hands", "--game", "spread-limit", "--stakes", "2-100").out
    for target in ("pokerstars", "ohh"):
        said = desk.run("convert", log, "--to", target, status=None).err
        assert "spread-limit" in said
        assert "button ante" in said


def test_a_program_can_play_them():
    stacks = {"Ann": 500, "Ben": 500, "Cy": 500}
    hand = Hand.start(
        stacks, (2, 100), structure="spread-limit", blinds=(2, 2), ante=5, ante_from="button"
    )
    assert hand.legal_actions()[-1][2:4] == (4, 102)
    assert hand.position().stacks == money(Ann=498, Ben=498, Cy=495)
    assert Hand.start(stacks, (1, 2), cap=60).legal_actions()[-1].most == 60


def test_they_can_be_dealt(tmp_path):
    session = DealSession(str(tmp_path / "night.hands"))
    answers = "spread-limit holdem", "2-100 cap 150", "Ann 500, Ben 500, Cy 500", "button ante 5"
    for answer in (*answers, "button Ann"):
        assert session.enter(answer).taken, answer
    assert session.status.glance.choices.raises == (4_00, 102_00)
    assert not session.enter("r 103").taken
    assert session.enter("r 102").taken
    assert session.status.glance.choices.raises == (150_00, 150_00)
