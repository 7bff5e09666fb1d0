"""PHH files are read with all that their specification allows."""

from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pokerkit
import pytest
import tomli

from handaudit.parsers import audit_file, audit_text
from handaudit.parsers.formats.phh.document import fields_of
from handaudit.parsers.pipeline.conversion import Converter
from tests.conftest import LITERAL
from tests.support.formats import piece_of
from tests.support.logs import lines_of, money, table, traced

HAND = """\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 50, 50]
actions = [
  "d dh p1 ????", "d dh p2 ????", "d dh p3 AsKd",
  "p3 cbr 6  # an opening raise",
  "p1 f",
  "p2 f",
]
players = ["Ben", "Cy", "Ann"]
"""


def test_with_no_award_the_engine_gives_one():
    (audit,) = audit_text(HAND)
    assert (audit.verdict, audit.record.number, audit.net) == (
        "valid",
        None,
        money(Ann=3, Ben=-1, Cy=-2),
    )


@pytest.mark.parametrize(
    ("ending", "errors"),
    [
        ("finishing_stacks = [49, 48, 53]", []),
        ("finishing_stacks = [49, 53, 48]", ["wrong-winner"]),
        ("finishing_stacks = [49, 48, 54]", ["wrong-payout"]),
        ("winnings = [5, 0, 0]", ["wrong-winner"]),
    ],
)
def test_final_figures_count_as_awards(ending, errors):
    assert [error.code for error in audit_text(f"{HAND}{ending}\n")[0].errors] == errors


def test_a_finding_points_at_its_action():
    (error,) = audit_text(HAND.replace("cbr 6", "cbr 3"))[0].errors
    assert (error.code, error.line) == ("bet-too-small", 8)


def test_what_some_preset_allows_is_not_an_error():
    limit = HAND.replace('"NT"', '"FT"').replace("min_bet = 2", "small_bet = 2\nbig_bet = 4")
    raises = '"p3 cbr 4", "p1 cbr 6", "p2 cbr 8", "p3 cbr 10",'
    (audit,) = audit_text(limit.replace('"p3 cbr 6  # an opening raise",', raises))
    assert audit.verdict == "valid"


def test_each_hand_of_a_collection_stands_alone():
    hands = [HAND, HAND.replace("min_bet = 2", "min_bet = = 2"), HAND.replace('"NT"', '"NP"')]
    text = "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, 1))
    assert [audit.verdict for audit in audit_text(text)] == ["valid", "unreadable", "unsupported"]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ('"d dh p3 AsKd"', '"d dh p3 As", "d dh p3 Kd"', "valid"),
        ("min_bet", '_rake = "a tenth"\nmin_bet', "valid"),
        ("min_bet", '_story = """\n[1]\nand so on\n"""\nmin_bet', "valid"),
        ('  "p2 f",\n]', "]\nfinishing_stacks = [49, 48, 44]", "incomplete"),
    ],
    ids=["a card at a time", "a field of another's", "a long string", "an unfinished hand"],
)
def test_what_the_specification_allows(old, new, verdict):
    assert [audit.verdict for audit in audit_text(HAND.replace(old, new))] == [verdict]


def test_a_collection_with_its_writers_habits(desk):
    hands = desk.json("check", LITERAL / "phh/collected.phhs")
    assert [(hand["verdict"], hand["findings"]) for hand in hands] == [("valid", [])] * 3
    assert hands[0]["net"] == {"heron": "-1.00", "wren": "-2.00", "plover": "3.00", "stilt": "0.00"}


def test_a_stack_below_the_cap_must_still_carry_over(desk):
    text = (LITERAL / "phh/collected.phhs").read_text(encoding="utf-8")
    Path("cap.phhs").write_text(text.replace("[58, 60,", "[50, 60,"), encoding="utf-8")
    (finding,) = desk.json("check", "cap.phhs")[1]["findings"]
    assert (finding["code"], finding["player"]) == ("stack-mismatch", "wren")


def test_a_time_is_local_where_the_place_is_given():
    online, _, casino = (audit.record for audit in audit_file(LITERAL / "phh/collected.phhs"))
    assert online.instant == datetime(2026, 3, 6, 19)
    assert (casino.started, casino.instant) == (datetime(2026, 3, 6, 2, 30), None)


@pytest.mark.parametrize("turn", ["Ann: checks", "Ann: calls", ""])
def test_nobody_is_written_acting_once_a_short_blind_has_ended_the_betting(turn):
    ending = "flop 2c 7d 9h; turn Js; river 3d; Ann: shows Ks Kh; Ben: shows Qs 4h; Ann: wins 12"
    (audit,) = traced(lines_of(table("no-limit 10/20", 500, 6), turn, ending))
    text = piece_of(Converter("phh"), "t", audit)
    assert " cc" not in text
    *_, state = next(pokerkit.HandHistory.loads_all(text))
    assert state.stacks == [0, 506]


@pytest.mark.parametrize(
    "text",
    [
        "a = 1\nb = [\n  0.5,\n]\n# c\nd = 'e'",
        'a = """\nb = 1\n"""\nc = 2',
        "a = 1\n[_own]\nb = 2",
        "[_own]\na = 1",
        "A = 1\nb = 2\nc.d = 3\nc.e = 4",
    ],
)
def test_fields_that_are_parsed_apart_mean_what_the_whole_does(text):
    assert fields_of(text, False) == tomli.loads(text, parse_float=Decimal)
    assert fields_of(f"[1]\n{text}", True) == tomli.loads(f"[1]\n{text}", parse_float=Decimal)["1"]


@pytest.mark.parametrize("text", ["a = 1\nb = 2\na = 1\n", "a = 1\nb = 2\nc = ]\n"])
def test_a_fault_among_the_fields_has_its_line_in_the_whole(text):
    with pytest.raises(ValueError, match="line 3"):
        fields_of(text, False)
