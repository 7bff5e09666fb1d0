"""The dealer log as people type it."""

import re

import pytest

from handaudit.parsers import audit_file, audit_text
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.config.rules_file import rules_from_yaml
from tests.conftest import SAMPLES
from tests.support.logs import judge, lines_of, money, table

CLEAN = lines_of(
    "date 2026-03-06; game holdem no-limit 1/2; hand 12 19:42",
    "seat 1 Ann 1250.50; seat 2 Mary Jo 45.50; button 1",
    "Ann: posts small blind 1; Mary Jo: posts big blind 2; Ann: dealt Th As",
    "Ann: raises to 4.50; Mary Jo: all-in; Ann: calls 41; flop 2c 7d Jh; turn 3s; river 9d",
    "Mary Jo: shows Ks Qd; Ann: wins 91",
)


def outcome(audits):
    return [(a.verdict, a.record.started, {n.lower(): v for n, v in a.net.items()}) for a in audits]


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        lambda text: "Friday at Sam's\n\n" + text.replace("\n", "\n\n\n"),
        lambda text: text.replace(" ", " \t "),
        lambda text: text.replace(": ", " "),
        lambda text: re.sub(r"(?m)^(date|game|flop|turn|river|button) ", r"\1: ", text),
        lambda text: re.sub(r"(post|raise|call|show|win)s", r"\1", text),
        lambda text: text.replace("hand 12", "hand #12").replace("\n", " # a remark\n"),
        lambda text: text.replace("Th As", "[10♥, A♠]").replace("2c 7d Jh", "2C7DJH"),
        lambda text: text.replace("1250.50", "$1,250.50").replace("4.50", "$4.50"),
        lambda text: text.replace("1250.50", "1.250,50").replace("4.50", "4,50"),
        lambda text: text.replace("holdem no-limit", "NL hold'em").replace("all-in", "all in"),
        lambda text: text.replace("small blind", "sb").replace("big blind", "bb"),
        lambda text: text.replace("2026-03-06", "6 March 2026"),
        lambda text: text.replace("raises to 4.50", "raises by 2.50"),
    ],
)
def test_ordinary_ways_of_typing(retype):
    assert outcome(audit_text(retype(CLEAN))) == outcome(audit_text(CLEAN))
    assert audit_text(CLEAN)[0].net == {"Ann": 45.5, "Mary Jo": -45.5}


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("raises to 4.50", "raises 2.50", "`raises to 2.50` or `raises by 2.50`"),
        ("1250.50", "1.250", "ambiguous"),
        ("2026-03-06", "03/06/2026", "2026-03-06 or 2026-06-03"),
        ("Ann: calls", "Anne: calls", "Did you mean `Ann`?"),
        ("Ann: calls", "Ann: cals", "Did you mean `calls`?"),
        ("turn 3s", "trun 3s", "Did you mean `turn`?"),
        ("turn 3s", "turn 3z", "not a card"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(clean, typed, cause):
    (audit,) = audit_text(CLEAN.replace(clean, typed))
    assert audit.verdict == "unreadable"
    assert cause in audit.findings[0].message
    assert typed in audit.record.line_text(audit.findings[0].line)


@pytest.mark.parametrize(
    ("text", "hundredths"), [("1,250", 125_000), ("1.5k", 150_000), ("2,50", 250)]
)
def test_amounts(text, hundredths):
    assert typed_amount(text) == hundredths


def test_a_player_may_be_called_river():
    audit = judge(table("no-limit 1/2", 50, 50).replace("Ann", "River"), "River: folds")
    assert audit.net == money(River=-1, Ben=1)


def test_an_earlier_time_means_that_midnight_has_passed():
    audit = judge(CLEAN, "Mary Jo: buys in 50; hand 13 00:05; Mary Jo: folds")
    assert (str(audit.record.started), str(audit.record.day)) == (
        "2026-03-07 00:05:00",
        "2026-03-06",
    )


def test_an_unreadable_hand_costs_only_itself():
    audits = audit_text(
        lines_of(
            table("no-limit 1/2", 50, 50),
            "Ann: razes to 9; Ben: calls; hand 2; Ben: folds",
            "hand 3; seat 1 Ann 70; seat 2 Ben 30; Ann: folds",
        )
    )
    assert [audit.verdict for audit in audits] == ["unreadable", "valid", "valid"]


def test_after_an_unread_setting_a_breach_of_the_stakes_is_a_warning():
    judge(
        table("no-limit 1/2", 50, 50),
        "Ann: folds; blnds 2/4 # warning unread-line; hand 2; Ben: folds",
        "hand 3; Ann: posts sb 2 # warning wrong-blind; "
        "Ben: posts bb 4 # warning wrong-blind; Ann: folds",
    )


def test_doubt_about_the_stakes_does_not_move_the_button_to_excuse_a_fault():
    judge(
        table("no-limit 1/2", 50, 50, 50, 50),
        "-1 # warning unread-line; Dee: folds; Ann: folds; Ben: folds",
        "hand 2; Cy: posts sb 1; Dee: posts bb 2; Ann: raises to 4; Ben: folds; Cy: folds",
        "Dee: folds; pot 5; Ann: wins 5; Ben: posts sb 1 # wrong-blind",
        "hand 3; Dee: posts sb 1; Ann: posts bb 2; Ben: folds; Cy: folds; Dee: folds",
    )


def test_a_rules_file_is_found_beside_the_log():
    audits = list(audit_file(SAMPLES / "no-limit-night.hands"))
    assert {(audit.rules.name, audit.verdict) for audit in audits} == {
        ("house-rules.yaml", "valid")
    }


SCREEN_NAMES = [
    "- $nake -",
    "K,pax",
    "lucky;duck",
    "Mr.Toad",
    "aka_d_fish",
    "allin404",
    "1. FC Nuts",
]
NICKNAMES = ["Pot Passive", "Out", "Doubles", "Caps", "snaps", "Note", "Banker", "Diff", "Blinds"]


@pytest.mark.parametrize(
    ("name", "colon"),
    [(name, ":") for name in SCREEN_NAMES + NICKNAMES] + [(name, "") for name in NICKNAMES],
)
def test_anybody_can_take_the_seat_of_someone_who_left(name, colon):
    hand = (
        "hand {number}\nseat 1 {player} 100\nseat 2 Ben {stack}\nbutton 1\n"
        "{player}{colon} posts small blind 1\nBen: posts big blind 2\n{player}{colon} folds\n"
        "Ben: wins 2\n"
    )
    audits = audit_text(
        "game holdem no-limit 1/2\n"
        + hand.format(number=1, player="Ann", stack=100, colon=colon)
        + hand.format(number=2, player=name, stack=101, colon=colon)
    )
    assert [audit.net for audit in audits] == [{"Ann": -1, "Ben": 1}, {name: -1, "Ben": 1}]


TWO_HANDS = """game holdem no-limit 1/2
folds implied
hand 1
seat 1 Ann 100
seat 2 Ben 100
seat 3 Cy 100
button 1
Ben raises to 6
Ben wins 4
hand 2
{}
seat 2 Ben 102
seat 3 Cy 98
button 2
Ben raises to 6
Ben wins
"""


@pytest.mark.parametrize("name", ["Snaps", "Out", "Sits", "Got", "Top Up", "Removed"])
def test_a_player_with_a_verb_for_a_name_need_not_act(name):
    second = list(audit_text(TWO_HANDS.format(f"seat 1 {name} 100")))[1]
    assert (second.verdict, second.net) == ("valid", {"Cy": -1, name: -2, "Ben": 3})


@pytest.mark.parametrize("line", ["Seat 1 Out 100", "SEAT 1 OUT 100"])
def test_a_name_or_a_move_is_asked_about_where_capitals_do_not_tell(line):
    second = list(audit_text(TWO_HANDS.format(line)))[1]
    assert (second.verdict, second.errors) == ("unreadable", [])
    assert "may be a player's name, or what Ann does" in second.findings[0].message


def test_a_seat_that_is_listed_below_was_making_a_move():
    second = list(audit_text(TWO_HANDS.format("seat 1 Rebuys 50\nseat 1 Ann 150")))[1]
    assert (second.verdict, second.net) == ("valid", {"Cy": -1, "Ann": -2, "Ben": 3})


@pytest.mark.parametrize("words", ["cashes out", "out"])
def test_a_seat_can_cash_out_just_above_the_list(words):
    second = list(audit_text(TWO_HANDS.format(f"seat 1 {words} 100")))[1]
    assert [(move.kind, move.name) for move in second.record.before] == [("cash-out", "Ann")]
    assert set(second.net) == {"Ben", "Cy"}


@pytest.mark.parametrize(
    ("name", "colon"),
    [(name, ":") for name in [*NICKNAMES, "And", "The Banker", "Sits Out"]]
    + [("Banker", ""), ("Note", ""), ("Diff", "")],
)
def test_anybody_can_buy_in(name, colon):
    (audit,) = audit_text(
        f"game holdem no-limit 1/2\n{name}{colon} buys in 100 seat 1\nBen: buys in 100 seat 2\n"
        f"hand 1\nbutton 1\n{name}: folds\n"
    )
    assert audit.net == {name: -1, "Ben": 1}


@pytest.mark.parametrize("words", ["flats; Ben c 1", "flats. Ben calls 1", "c; ben c 1"])
def test_a_seats_first_action_may_share_its_line(words):
    (audit,) = audit_text(
        "game holdem no-limit 1/2\nAnn: buys in 100\nBen: buys in 100\nCy: buys in 100\n"
        f"hand 1\nbutton 1\nseat 1 {words}\nseat 3 raises 10\nall fold\n"
    )
    assert (audit.verdict, audit.net) == ("valid", {"Ann": -2, "Ben": -2, "Cy": 4})


@pytest.mark.parametrize("who", ["BTN", "BTN:", "he"])
def test_a_position_is_no_newcomer(who):
    (audit,) = audit_text(
        "game holdem no-limit 1/2\nAnn: buys in 100\nBen: buys in 100\n"
        f"hand 1\nbutton 1\nAnn: folds\n{who} buys in 100\n"
    )
    assert "give a name or a seat" in audit.findings[-1].message


THREE_AND_A_LIST = """game holdem no-limit 1/2
hand 1
seat 1 Ann 100
seat 2 Ben 100
seat 3 Cy 100
button 1
Ann folds, Ben folds
hand 2
{}
button 2
Ann raises to 6, Ben folds, Cy folds, Dee folds
"""


def test_a_list_of_newcomers_alone_leaves_the_others_in_their_seats():
    second = audit_text(THREE_AND_A_LIST.format("seat 4 Dee 80"))[1]
    assert (second.verdict, second.net) == ("valid", {"Ann": 3, "Ben": 0, "Cy": -1, "Dee": -2})
    assert [(one.kind, one.name, one.amount) for one in second.ledger] == [("buy-in", "Dee", 8000)]


def test_nobody_is_accused_where_a_list_has_only_some_of_those_who_play():
    second = audit_text(THREE_AND_A_LIST.format("seat 3 Cy 101\nseat 4 Dee 80"))[1]
    assert (second.verdict, second.errors, second.ledger[1:]) == ("unreadable", [], [])
    assert "The list leaves out Ann and Ben" in second.findings[0].message


FOUR_AND_A_NEWCOMER = (
    table("no-limit 1/2", 100, 100, 100, 100),
    "Dee folds; Ann folds; Ben folds; hand 2; seat 5 Eli 80",
)
WITHOUT_ANN = "Eli folds; Ben folds; Cy folds"


def test_nobody_is_accused_while_one_who_is_left_off_a_list_may_have_gone():
    later = "hand 3; button 3; Ben folds; Cy folds; Dee folds"
    _, *audits = audit_text(lines_of(*FOUR_AND_A_NEWCOMER, WITHOUT_ANN, later))
    assert [(audit.verdict, audit.errors) for audit in audits] == [("unreadable", [])] * 2
    for audit, names in zip(audits, ["Ann and Dee", "Ann"], strict=True):
        assert (
            f"whether {names} had left. The list of seats on line 13" in audit.findings[0].message
        )


def test_one_who_is_left_off_a_list_and_then_plays_is_judged_as_before():
    stays = "Eli folds; Ann folds; Ben folds; Cy folds; Dee wins 2"
    judge(*FOUR_AND_A_NEWCOMER, stays, "hand 3; Ben folds # out-of-turn; Cy folds; Dee folds")


def test_a_full_list_says_who_had_gone():
    seats = "hand 3; seat 2 Ben 99; seat 3 Cy 100; seat 4 Dee 101; seat 5 Eli 80; button 3"
    log = lines_of(*FOUR_AND_A_NEWCOMER, WITHOUT_ANN, seats, "Ben folds; Cy folds; Dee folds")
    assert audit_text(log)[-1].verdict == "valid"


def test_one_who_sits_out_need_not_be_heard_of_after_a_list():
    first, second = FOUR_AND_A_NEWCOMER
    second = second.replace("hand 2", "Ann sits out; hand 2")
    assert judge(first, second, WITHOUT_ANN).verdict == "valid"


@pytest.mark.parametrize(
    ("folds", "verdict"), [("Cy folds; Dee folds", "valid"), ("Cy folds", "unreadable")]
)
def test_one_who_may_have_gone_is_charged_no_blind(folds, verdict):
    log = lines_of("folds implied", *FOUR_AND_A_NEWCOMER, "Eli raises to 6", folds, "Eli wins")
    assert audit_text(log)[-1].verdict == verdict


def test_those_who_may_have_gone_do_not_crowd_a_table():
    log = lines_of("folds implied", *FOUR_AND_A_NEWCOMER, "Eli raises to 6; Cy folds; Dee folds")
    last = audit_text(log, rules_from_yaml("max_players: 4", "test"))[-1]
    assert (last.verdict, last.errors) == ("unreadable", [])


WITHOUT_SEATS = (
    "game holdem no-limit 1/2; Ann buys in 100; Bob buys in 100; Cy buys in 100",
    "hand 1; Ann has the button; Ann folds; Bob folds",
    "Zoe buys in 80",
)
ZOE_AFTER_ANN = "Cy posts small blind 1; Ann posts big blind 2; Zoe folds; Bob folds; Cy folds"


@pytest.mark.parametrize("button", ["Bob has the button", ""])
def test_nobody_is_accused_because_a_seat_was_guessed(button):
    last = audit_text(lines_of(*WITHOUT_SEATS, "hand 2", button, ZOE_AFTER_ANN))[-1]
    assert (last.verdict, last.errors) == ("unreadable", [])
    assert "gives no seat for Zoe," in last.findings[0].message


def test_a_guessed_seat_stands_once_a_hand_bears_it_out():
    second = "hand 2; Ann folds; Bob folds; Cy folds"
    judge(*WITHOUT_SEATS, second, "hand 3; Cy folds # out-of-turn; Bob folds; Zoe folds")


@pytest.mark.parametrize("line", ["Zoe moves to seat 4", "Zoe buys in 20 seat 4"])
def test_a_seat_that_is_given_later_is_no_guess(line):
    last = audit_text(lines_of(*WITHOUT_SEATS, line, "hand 2", ZOE_AFTER_ANN))[-1]
    assert (last.verdict, last.errors[0].code) == ("invalid", "wrong-blind")


def test_a_fault_that_no_seat_explains_is_still_found():
    judge(*WITHOUT_SEATS, "hand 2; Ann raises to 3 # bet-too-small; Bob folds; Cy folds; Zoe folds")


@pytest.mark.parametrize("mark", [" -", ":", ""])
def test_a_pot_may_stand_between_a_street_and_its_cards(mark):
    (audit,) = audit_text(f"1/2\nBTN raises to 6, BB calls\nFlop $13{mark} Ah Kd 4s\nBB x, BTN x")
    assert (audit.verdict, audit.boards) == ("incomplete", [("Ah", "Kd", "4s")])


@pytest.mark.parametrize(("told", "guessed"), [("blinds fold, ", False), ("", True)])
def test_only_folds_that_are_not_told_are_said_to_be_implied(told, guessed):
    (audit,) = audit_text(f"1/2\nUTG raises to 6, BTN r 20, {told}UTG calls\nF: 9c 5d 2s\nUTG x")
    assert any("must have folded" in one.message for one in audit.findings) is guessed
