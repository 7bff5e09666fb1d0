"""A hand that two people tell at the table."""

import io
from pathlib import Path

import pytest

from handaudit.cli.story.story import account_of
from tests.support.logs import lines_of, traced


def told(text):
    (audit,) = traced(lines_of(text))
    return account_of(audit).now.text


@pytest.mark.parametrize(
    ("story", "ruling"),
    [
        ("1/2; UTG raises to 10, CO raises to 15", "CO's raise to 15 is made up to 18"),
        ("Ann bets 10; Ben raises to 13", 'If "raise" was not said, it is a call'),
        ("plo 2/5; flop; SB bets 50, BB says pot", "`pot X` before the betting"),
        ("plo 2/5; flop; pot is 100; SB bets 50, BB says pot", "raises to 250"),
        ("2/5; on the turn; BB bets 100, BTN calls", "the river is next"),
        ("river; BB bets 50, BTN calls; BB shows 99, BTN shows AK; board K 9 4 2 2", "BB wins"),
        (
            "Joe has pocket fours, Sue has ace three; board 9 9 8 8 2; no flush",
            "ace beats the four",
        ),
        ("25/50; flop; SB bets 300, CO raises to 800, BB calls", "CO is held to it"),
        ("2/5; flop; SB bets 25, BB puts in 25, BB puts in 50", "string bet"),
        ("1/2; flop; SB says call", "and so checks"),
        ("Ann has AK, Cy has QQ, Bob has 77; board 2 7 9 J 4 rainbow", "Bob wins"),
        ("I have AK, Cy has 9c 9d, Bob has AQ; board A 8 3 K 2 rainbow", "Hero wins"),
        ("Ann has AK, Bob has AK; board 2 7 9 J 4 rainbow", "Ann and Bob split the pot"),
        ("1/3; flop; Ann checks, Cy bets 20 out of turn, Bob bets 10", "Cy takes back 20"),
        ("2/5; UTG raises to 25, BTN says call, then says raise to 75", "call 23"),
        ("1/2; flop; Ann bets 20, Bob calls; dealer puts out the turn early", "`dealer`"),
        ("Joe has the nuts; Ann has AK, Bob has AQ; board 2 7 9 J 4 rainbow", "No ruling"),
        ("plo 1/2; UTG raises to 10", "cut back to 7"),
        ("flop K 8 3; Ben bets 10; Ann puts in chip 25", "Ann takes back 15"),
        ("1/2; 50bb effective; CO shoves, BB calls 150", "BB"),
        ("board Kc 8d 3s 5h 2c; Ann shows AK; Ben shows QQ", "Ann wins"),
        ("Ann shows AK, Ben shows QQ; board Kc 8d 3s 5h 2c", "Ann wins"),
        ("board K 8 3 5 2; Ann shows AK; Ben shows QQ", "unless Ben has the best flush"),
        ("board K 8 3 5 2; no flush; Ann shows AK; Ben shows QQ; Ben wins", "It belongs to Ann"),
        ("board Kh 8h 3h 5c 2c; Ann shows JT; Ben shows Qs Qd", "flush in hearts"),
        ("board K K 8 8 2; Ann shows K3; Ben shows AQs", "Ann wins"),
    ],
)
def test_what_can_be_ruled_is(story, ruling):
    assert ruling in told(story)


@pytest.mark.parametrize(
    "story",
    [
        "board K K 8 8 2; Ann shows K3; Ben shows AQs",
        "board Kh 8h 3h 5c 2c; A shows JTo; B shows QsQd",
    ],
)
def test_suits_are_not_asked_for_where_they_cannot_matter(story):
    assert "suits" not in told(story)


def test_five_of_a_rank_cannot_be():
    (audit,) = traced(lines_of("board K K K 8 2; Ann shows KK; Ben shows AQ"))
    assert [error.code for error in audit.errors] == ["duplicate-card"]


def test_from_the_keyboard(desk, monkeypatch):
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"1/2\nUTG r 10, CO raises to 15\n")))
    monkeypatch.setattr("sys.stdin", typed)
    now = desk.json("replay", "-")["now"]
    assert (now["player"], now["to_call"], now["back"]) == ("SB", "17.00", {"CO": "-3.00"})


SIDE_POT = (
    "Ann shoves, Ben shoves, Cy calls\nAnn shows Ac Ad, Ben shows Kc Kd, Cy shows Qc Qd\n"
    "board 2s 7h 9s Jh 3c\n"
)
TOLD = "1/2\nAnn has 50, Ben has 120, Cy has 200\n"
LOGGED = "game holdem nl 1/2\nhand 1\nseat 1 Ann 50\nseat 2 Ben 120\nseat 3 Cy 200\nbutton 1\n"


@pytest.mark.parametrize(
    ("start", "award", "stands"),
    [
        (TOLD, "Ben wins 290", False),
        (TOLD, "Ben wins 140, Ann wins 150", True),
        (LOGGED, "pot to Ben", False),
        (LOGGED, "Ben wins, Ann wins", True),
        (LOGGED, "Ben wins side pot", True),
    ],
)
def test_one_winner_of_two_pots_is_not_said_to_stand(desk, start, award, stands):
    Path("hand.txt").write_text(start + SIDE_POT + award, encoding="utf-8")
    out = " ".join(desk.run("replay", "hand.txt").out.split())
    assert ("The hand stands" in out) == stands
    assert ("No line gives the main pot to Ann" in out) != stands


def test_no_flush_may_end_the_board(desk):
    desk.write("hand.txt", "Ann shows AKs, Ben shows QQ", "board Q 7 2 9 4 no flush")
    assert desk.run("replay", "hand.txt").out.startswith("Ben wins")


TIE = "board As Kh Kd Qc 2s; Ann shows Ah 5c, Ben shows Ad 9c"


@pytest.mark.parametrize("pot", ["", "1/2; pot 80"])
@pytest.mark.parametrize("award", ["Ann wins", "Ben wins", "Ben wins 80"])
def test_a_tie_that_is_pushed_to_one_player_is_wrong(pot, award):
    (audit,) = traced(lines_of(pot, TIE, award))
    assert [error.code for error in audit.errors] == ["wrong-payout"]
    assert "Ann and Ben split the pot." in account_of(audit).ruling


@pytest.mark.parametrize("award", ["Ann and Ben split", "chop", "Ann wins; Ben wins"])
def test_a_tie_that_is_split_stands(award):
    assert told(f"{TIE}; {award}").startswith("The hand stands.")


def test_amounts_that_are_not_checked_are_said_to_be_so():
    assert "cannot be checked" in told(f"pot 80; {TIE}; Ann wins 60; Ben wins 20")


def test_the_ruling_gives_every_pot_its_winner():
    story = (
        "1/2; Ann has 40, Ben has 100, Cy has 100; Ann shoves, Ben calls, Cy calls; flop Ks 9s 4d; "
        "Ben bets 20, Cy calls; turn 2s; checks through; river 9d; checks through; "
        "Ann shows Kh Kd, Ben shows As Qs, Cy shows 4h 4c; Ben wins"
    )
    assert "Ann wins the main pot and Cy wins side pot 1." in told(story)


@pytest.mark.parametrize(("last", "codes"), [("AJs", []), ("AA", ["duplicate-card"])])
def test_cards_are_impossible_only_if_no_suits_would_fit_them(last, codes):
    hands = f"Ann has QTo, Ben has KQ, Cy has Q8, Dee has K9, Eli has {last}"
    (audit,) = traced(lines_of(hands, "board Q J A A A"))
    assert [error.code for error in audit.errors] == codes
