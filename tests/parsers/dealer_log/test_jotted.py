"""Hands as players jot them: what is read, what is refused, and what is said back."""

import re

import pytest

from handaudit.cli.story.story import account_of
from handaudit.parsers.formats.dealer_log.grammar import vocabulary
from handaudit.parsers.formats.dealer_log.grammar.tokens import phrases_in
from tests.manual import ROOT
from tests.support.logs import money, traced


def told(text):
    """A semicolon is a line break here."""
    return traced(text.replace("; ", "\n") + "\n")[-1]


def nets(text):
    audit = told(text)
    assert audit.verdict == "valid", audit.findings
    return {name: net for name, net in audit.net.items() if net}


TO_THE_FLOP = "1/2 200 eff; CO opens 10, Hero (BTN) calls, blinds fold; "


@pytest.mark.parametrize(
    ("flop", "won"),
    [
        ("F: K83r CO b 10, H r 25 more, CO c; T: 2 x, b 50, f", 48),
        ("F: K83r CO b 10, H raises 25 on top, CO c; T: 2 x, b 50, f", 48),
        ("F: K83r CO b 10, H raises 35 all day, CO c; T: 2 x, b 50, f", 48),
        ("F: K83r CO b 10, H raises 3x, CO c; T: 2 x, b 50, f", 43),
        ("Flop ($23): K♠️8♥️3♦️ → CO x/c 20 → turn 2 → CO x/f 60", 33),
        ("K 8 3 | check, 4bb, call | 2 | check, half pot, fold", 21),
        ("Kh8s3d check, 45, call; 2c k/b 50/f", 58),
        ("9-6-2 CO checks, I bet fifteen, he calls. J he checks, I jam, he folds", 28),
        ("flop [Kh 8s 3d] 23: CO checks, Hero bets pot, CO folds", 13),
    ],
)
def test_streets_and_sizes(flop, won):
    assert nets(TO_THE_FLOP + flop)["Hero"] == won


@pytest.mark.parametrize(
    "heading",
    [
        "$1/$2 NL, $200 effective",
        "200 eff, 1-2",
        "100bb deep | NLH | blinds 1 and 2",
        "Friday at Sam's, playing 1/2 200e",
        "## **1/2**; * Stacks: 200",
        "Game: Hold'em cash; Stakes: 1/2; Eff. stack: 200; Dealer: Rosa",
    ],
)
def test_a_heading_in_any_order(heading):
    play = "; CO shoves, BB calls; CO AsAd, BB KsKd; board 2c 7h 9d Jc 3s"
    assert nets(heading + play) == money(CO=201, BB=-200, SB=-1)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("1/2; utg 12, I call on the button with 44; K74 he bets 20, I fold", {"Hero": -12}),
        ("1/2; Villain (CO) opens 6, I call BB; J 6 3 I check, he bets 8, I fold", {"Hero": -6}),
        ("1/2; Villain (BTN); Hero (CO) opens 6, Villain 3-bets 20, I fold", {"Hero": -6}),
        ("1/2; Hero (SB) has KcQc; fold, fold, BTN raises to 5, Hero folds, fold", {"Hero": -1}),
        ("1/3; BB with 44; MP opens 12, I call; J84r I check, MP 20, I fold", {"Hero": -12}),
        ("2/5; A5s in sb; lj 20 co call; squeezed to 130; all fold", {"Hero": 45}),
        ("Bubble, 4k/8k/8k; CO minraises, BTN rips 152k, all fold", {"BB": -16000}),
        ("2k/4k; UTG opens 9k; I reshove CO 74k; all fold", {"Hero": 15000}),
        ("1/2; I raise to 12 utg, hj co and bb call; A 8 3r: x, I bet 25, all fold", {"Hero": 37}),
        ("1/2; BTN: Seat 9 Gus, SB: Seat 1 Al; Gus raises to 10, Al folds, BB folds", {"Gus": 3}),
        ("Final table, 25k/50k; CO shoves 200k, all fold", {"CO": 75000}),
        ("blinds 0.5bb/1bb; CO opens 2, BB calls; Flop (T52): xx; Turn (7): b 3, f", {"BB": 2.5}),
        ("0.5/1; UTG (9bb) jams 77, all fold", {"UTG": 1.5}),
        ("10c/20c; CO opens 50c, all fold", {"CO": 0.3}),
        ("sb = 400; bb = 800; UTG raises to 1700, all fold", {"UTG": 1200}),
        ("1/3; Button 6, SB 7, BB 8; Seat 1 raises to 9; Seats 6, 7 and 8 fold", {"Seat 8": -3}),
        ("1/2 ante 1; Seating: Al (SB), Bo (BB), Cy; Cy raises to 8, all fold", {"Cy": 5}),
        ("Me: 1/2; Me: CO opens 6, I call BB; Me: flop K83 x, b 8, f", {"Hero": -6}),
    ],
)
def test_who_is_who(text, right):
    assert money(**right).items() <= nets(text).items()


SHOWDOWN = "1/2; I raise to 6 in the CO with 7d6d, BB calls; 7s 6c Kh xx; 2d xx; Qs xx; "


@pytest.mark.parametrize(
    "end",
    [
        "BB shows AcKc, two pair wins",
        "He has AcKc. Won",
        "he has AcKc, mhig",
        "BB mucks, scoop",
        "Villain hand: AcKc",
        "Result: +7",
        "my two pair beats his AcKc",
    ],
)
def test_the_end_of_a_hand(end):
    assert nets(SHOWDOWN + end)["Hero"] == 7


def test_a_form_may_have_the_board_above_the_play():
    form = "1/2; Hero: CO, 7d6d; Board: 7s 6c Kh 2d Qs; Preflop: Hero raises 6, BB calls; "
    play = "Flop: check, bet 5, call; Turn: check, check; River: check, check; BB shows AcKc"
    assert nets(form + play)["Hero"] == 12


def test_one_row_of_a_spreadsheet():
    rows = 'Stakes,Pos,Hand,Preflop,Flop; 1/3,CO,AsJd,"I raise 12, BB calls","Jc7h2s: x, b 15, f"'
    assert nets(rows)["Hero"] == 13


def test_all_ins_alone_give_the_side_pots():
    play = "Ann all in 30, Ben all in 80, Cy calls; Ann has AsAd, Ben KsKd, Cy QsQd; "
    audit = told(play + "board 2c 7h 9d Jc 3s")
    assert audit.net == money(Ann=60, Ben=20, Cy=-80)
    assert not re.search(r"\b0\b", " ".join(account_of(audit).read_as))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TO_THE_FLOP + "Flop ($40): K83r x, b 10, f", "The pot is given as 40"),
        (TO_THE_FLOP + "K83r CO never bets 10, Hero folds", "`never`"),
        (TO_THE_FLOP + "K83r x, b 10, f; Result: +50", "Hero's result is 13"),
        ("1/2; CO opens 6, I reraze to 20", "`I reraise to 20`"),
        ("1/2; Ann opens 6, Anne calls", "the same player"),
        ("1/2; CO opens 6, BTN calls, BB calls; K83 he bets 10", "could be"),
        ("1/2; CO opens 6, BB calls; K83r BB checks, CO bets 8; turn 2 xx; river 3 xx", "call"),
        ("2/5; UTG calls. BTN raises to 20 out of turn", "`skipping CO`"),
        ("1/2; Turn: Al bets 40, Bo calls, river 9h early", "whose turn it was"),
        ("1/2; CO raises to 40, BTN calls; Flop CO bets 90; floor: CO is all-in", "the amount"),
        ("zebra; CO opens 6, all fold", "`zebra`"),
    ],
)
def test_what_is_not_sure_is_refused_and_accuses_nobody(text, cause):
    audit = told(text)
    assert audit.verdict == "unreadable" and not audit.errors
    assert cause in " ".join(finding.message for finding in audit.findings)


@pytest.mark.parametrize(
    ("text", "player", "to_call", "back"),
    [
        ("1/2 with a 100 cap. Al raises to 40, Bo calls. Flop Al bets 90", "Bo", 60, {"Al": 30}),
        ("1/2. Turn: Al bets 40, Bo calls, river 9h early, Cy calls", "Cy", 40, {}),
        ("1/2. Turn: Al bets 40, Bo calls, river 9h but Cy hasn't acted yet", "Cy", 40, {}),
        ("2/5. UTG calls. BTN raises to 20, skipping CO. Does it stand?", "CO", 5, {}),
        ("1/2. Al bet 30 on the flop, Bo called. On the turn Al says same bet", "Bo", 30, {}),
        ("1/2. Flop: A bets 10, B all in 14, C all in 21, D calls. Can A raise?", "A", 11, {}),
        ("2/5 turn. Al bets 100, Bo raises to 150. what does he owe", "Al", 100, {"Bo": -50}),
        ("2/5 turn. Bo has 420. Al checks, Bo says all-in", "Al", 420, {}),
    ],
)
def test_a_dispute_gets_its_ruling(text, player, to_call, back):
    audit = told(text)
    now = account_of(audit).now
    assert audit.verdict != "unreadable" and "understood" not in now.text, audit.findings
    assert (now.player, now.to_call, now.back) == (player, to_call, money(**back)), now.text


def test_a_string_raise_is_read_back():
    said = account_of(told("1/3, river, Al bets 60. Bo says call and raise 100")).read_as
    assert "`and raise 100` comes too late" in said[-1]


def test_the_word_that_is_not_read_is_marked():
    line = "CO opens 6, BB zebras it"
    (finding,) = told(f"1/2; {line}").findings
    assert line[finding.marked.start : finding.marked.stop] == "zebras"


def test_the_hand_is_read_back_in_full_words():
    said = account_of(told("1/3 500 eff; hj r 12, h btn 3b 40, hj c; f J84r hj x/f 30")).read_as
    assert "Hero is BTN. Each has 500." in said[0]
    assert "Hero raises to 40; SB folds (implied)" in said[1]
    assert said[2].endswith("HJ checks; Hero bets 30; HJ folds.")


def test_no_figure_rests_on_blinds_that_are_not_given():
    audit = told("Ann raises to 10, Ben calls")
    now = account_of(audit).now
    assert now.text.endswith("they may fold, call or raise.")
    assert (audit.net, now.to_call, now.least_raise) == (None, None, None)


def test_the_manual_lists_every_filler():
    page = (ROOT / "docs" / "jotted-hands.md").read_text(encoding="utf-8")
    listed = re.findall("`(.*?)`", page.partition("wherever they stand:")[2].partition("\n\n")[0])
    fillers = phrases_in(vocabulary.FILLERS.spellings[True])
    links = {"and", "his", "her", "their", "my"}
    assert set(listed) == {" ".join(w for w in f.split() if w not in links) for f in fillers}


@pytest.mark.parametrize("words", ["all-in for", "all in for", "is all in for"])
def test_all_ins_alone_are_a_hand_and_no_night_of_counts(words):
    text = f"Ada {words} 50, Bo {words} 120, Cal {words} 300; "
    text += "Ada shows As Ad, Bo shows Ks Kd, Cal shows Qs Qd; board 2c 7d 9h 3s Jc"
    assert nets(text) == money(Ada=100, Bo=20, Cal=-120)
