"""Slips, missed hands and other things that happen while a game is dealt."""

import os
import signal
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from handaudit.cli.deal.log_file import LogFile
from handaudit.cli.deal.session import DealSession
from handaudit.cli.prompt.words import ledger_lines
from handaudit.cli.views import table as view
from handaudit.parsers import audit_file
from tests.cli.deal.test_session import on_disk, take
from tests.support.systems import needs_posix

SEATED = ["nlh 1/2", "Ann 100, Ben 100, Cy 100", ""]
THREE_HANDS = [
    *("r12 c f", "Ah Kd 2c", "x b20 f"),
    "r6 f f",
    *("f a c", "2c 7d 9h 3s Kc", "Ann shows Qs Qh", "Ben shows As Ah"),
]
FIX = "fix hand 1: Ann raises to 21"


def stacks(session):
    return {seat.name: seat.stack // 100 for seat in session.status.hand.record.seats}


def verdicts(session):
    session.close()
    return [audit.verdict for audit in audit_file("log")]


def test_a_fix_works_out_the_later_calls_all_ins_and_awards(session):
    reply = take(session, *SEATED, *THREE_HANDS, FIX)
    assert reply.sentences[1] == "The change in the results: Ann +18 and Ben -18."
    assert stacks(session) == {"Ann": 39, "Ben": 164, "Cy": 97}
    assert "note fixed: it was Ann: raises to 12" in on_disk()
    assert verdicts(session) == ["valid"] * 3


def test_a_fix_is_undone_whole(session):
    take(session, *SEATED, *THREE_HANDS)
    before = on_disk()
    take(session, FIX)
    assert session.undo().taken
    assert on_disk() == before


def test_a_fix_of_a_shown_hand_moves_the_pot(session):
    take(session, *SEATED, *THREE_HANDS, "fix hand 3: Ben shows 4s 5h")
    assert {seat.name: seat.stack for seat in session.status.hand.record.seats}["Ann"] == 20300


def test_a_fix_asks_which_line_is_meant(session):
    take(session, *SEATED, "c c x", "Ah Kd 2c", "b4 c f", "5d", "b8 c", "9s", "b20 f")
    assert take(session, "fix hand 1: Ben bets 10").sentences[1:] == [
        *("1) Ben: bets 4", "2) Ben: bets 8", "3) Ben: bets 20")
    ]
    take(session, "2")
    assert stacks(session) == {"Ann": 98, "Ben": 118, "Cy": 84}


@pytest.mark.parametrize("meanwhile", ["undo", "edit"])
def test_which_line_is_meant_is_no_longer_asked_once_the_lines_have_changed(session, meanwhile):
    take(session, *SEATED, "c c x", "Ah Kd 2c", "b4 c f", "5d", "b8", "fix hand 1: Ben bets 10")
    if meanwhile == "undo":
        session.undo()
    else:
        Path("log").write_text(f"# Friday\n{Path('log').read_text()}")
        assert "read again" in session.enter("2").sentences[0]
    session.enter("2")
    assert not any(line.startswith("note fixed") for line in on_disk())


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("fix hand 9: Ann raises to 21", "no hand 9"),
        ("fix hand 1: Ann raises to 3", "could not have been played"),
        ("fix hand 1: Ann folds", "Which line"),
        ("fix hand 2: turn 5d", "has no line like"),
    ],
)
def test_a_fix_that_cannot_stand_changes_nothing(session, entry, cause):
    take(session, *SEATED, *THREE_HANDS)
    before, reply = on_disk(), session.enter(entry)
    assert cause in reply.sentences[0]
    assert on_disk() == before


def die_at_step(step):
    """Kill this process at that call or return, counted from when the file is being replaced."""
    steps = []

    def watch(frame, event, argument):
        if steps or frame.f_code is LogFile.replace.__code__:
            steps.append(event)
        if len(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


@needs_posix
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_kill_during_a_fix_leaves_the_old_log_or_the_new(session):
    take(session, *SEATED, *THREE_HANDS[:3])
    session.close()
    old, left = Path("log").read_text(), []
    with closing(DealSession("log")) as again:
        take(again, FIX)
        new = Path("log").read_text()
    for step in count(1, 1 if "FUZZ_ROUNDS" in os.environ else 15):
        Path("log").write_text(old)
        if not (child := os.fork()):
            try:
                again = DealSession("log")
                die_at_step(step)
                again.enter(FIX)
            finally:
                os._exit(1)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
        left.append(Path("log").read_text())
        if left[-1] != old:
            break
    assert (left[0], left[-1]) == (old, new)


def test_an_entry_does_not_run_on_into_the_next_hand(session):
    take(session, *SEATED)
    assert not session.enter("r6 f f f").taken
    assert verdicts(session) == ["valid"]


def test_one_entry_is_one_undo(session):
    take(session, *SEATED, "r6")
    before = on_disk()
    take(session, "c c")
    session.undo()
    assert on_disk() == before


@pytest.mark.parametrize("entry", ["gap", "hand 4"])
def test_after_missed_hands_the_stacks_and_the_button_are_asked_for(session, entry):
    take(session, *SEATED, "r6 f f", entry)
    assert "button NAME" in view.question(session)
    assert not session.enter("f").taken
    take(session, "Ann 143", "Ben 59", "button Cy")
    assert stacks(session) == {"Ann": 143, "Ben": 59, "Cy": 98}
    take(session, "r6 f f")
    assert verdicts(session) == ["valid"] * 2


def test_a_count_after_a_gap_is_no_buy_in_when_the_others_are_broke(session):
    take(session, *SEATED, "r6 f f", "gap", "Ann 0", "Ben 0", "Cy 300")
    assert on_disk()[-1] == "Cy: has 300"


def test_a_night_of_counts(session):
    take(session, "Ann in 100", "Ben in 100", "Ben rebuys 50", "Ann out 220", "Ben out 30")
    assert verdicts(session) == ["counts"]


def test_a_night_of_counts_shows_what_each_has_put_in_and_taken_out(session):
    take(session, "Ann in 100", "Ben in 100", "Cy in 50", "Di in 20", "Ann is in for 150")
    take(session, "Ann out 160", "Ben is now Benny", "Benny out 0", "Cy has 30")
    assert session.enter("Ann is now Annie").sentences == ["Ann has already left the table."]
    assert [line.split() for line in view.seat_lines(session)[1:]] == [
        *(["Ann", "150", "160"], ["Cy", "50", "30"], ["Di", "20"], ["Benny", "100", "0"]),
        ["in", "all", "320", "190"],
    ]


def test_a_count_is_put_right_at_the_prompt(session):
    take(session, "Ann in 100", "Ben in 100", "Ann out 17", "Ben out 30")
    assert "153 short" in ledger_lines(session)[0]
    for entry in ("Ann has 170", "Ann out 170", "oops Ann in 50", "Ben paid Ann 100"):
        assert not session.enter(entry).taken
    take(session, "fix Ann out 170")
    assert "  Ben pays Ann 70" in ledger_lines(session)


def test_results_after_a_gap_stand_for_the_counts(session):
    take(session, *SEATED, "r6 f f", "gap")
    assert "wins X from NAME" in session.enter("Cy won 30").sentences[0]
    take(session, "Cy wins 10 from Ann, 20 from Ben", "button Ben")
    assert stacks(session) == {"Ann": 93, "Ben": 79, "Cy": 128}
    take(session, "f f")
    assert verdicts(session) == ["valid"] * 2


def test_a_game_is_changed_for_the_hand_under_way(session):
    take(session, *SEATED, "c", "plo")
    assert "pot-limit Omaha 1/2" in view.title(session)
    assert session.status.glance.players[0] == "Ben"


def test_fluffer_is_set_for_the_night(session):
    take(session, *SEATED, "Dee buys in 100", "fluffer on", "# fluffer only tonight", "f f", "f f")
    assert len({line for line in on_disk() if line.startswith("fluffer ")}) == 2


def test_a_tournament_that_is_not_over_has_standings_and_no_debts(session):
    take(session, "tournament Cup", "nlh 25/50", "entry 20+2 for 1000", "prizes 40 20")
    take(session, "Ann enters", "Ben enters", "Cy enters", "")
    take(session, "a c f", "2c 7d 9h 3s Kc", "Ann shows Qs Qh", "Ben shows As Ah", "r200")
    shown = [" ".join(line.split()) for line in ledger_lines(session)]
    assert shown[:8] == [
        *("player stack place prize", "Ben 2,050", "Cy 950", "Ann 3rd", ""),
        *("The prize pool is 60.", "The prizes are 40 and 20."),
        "Who pays whom is shown when the tournament is over.",
    ]
    assert not any("the house" in line for line in shown)
    take(session, "f", "chop by chips")
    assert any(line.startswith("  Ann pays ") for line in ledger_lines(session))


def test_a_final_table_is_shown_what_each_deal_would_pay(session):
    take(session, "tournament Cup", "nlh 250/500", "entry 50 for 2000", "prizes 70% 30%")
    take(session, "Ann enters", "Ben enters", "", "r1000 c", "2c 7d 9h", "b500 f")
    assert [line.split() for line in ledger_lines(session)[-2:]] == [
        *(["Ann", "1,000", "40", "40"], ["Ben", "3,000", "60", "60"])
    ]
    take(session, "chop by icm")
    assert view.question(session).startswith("The tournament is over.")
