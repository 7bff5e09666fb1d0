"""The reader remembers what a play's words meant, which must never change a reading."""

import random

import pytest

from handaudit.parsers import audit_text
from tests.support.dealer import Game
from tests.support.nights import Night

TABLE = "game holdem no-limit 1/2\nAnn: buys in 500\nBen: buys in 500\n"


def events_of(text):
    return [repr(audit.record.typed or audit.record.events) for audit in audit_text(text)]


def with_full_stops(text):
    """Only a line that ends with its play is remembered."""
    lines = text.split("\n")
    return "\n".join(f"{line}." if line.startswith(("Ann", "Ben")) else line for line in lines)


@pytest.mark.parametrize("seed", range(3))
def test_a_night_reads_as_if_nothing_were_remembered(seed):
    text = Night(random.Random(seed), Game(), 25).text
    assert events_of(text) == events_of(with_full_stops(text))


@pytest.mark.parametrize(
    "words", ["r 6", "3x", "raises 4 more", "shoves", "calls all-in for 2", "pots", "x/r to 9"]
)
def test_shorthand_reads_the_same_the_second_time(words):
    text = f"{TABLE}hand 1\nbutton Ann\nAnn {words}\nBen {words}\n"
    assert events_of(text) == events_of(with_full_stops(text))


def test_big_blinds_are_counted_afresh_when_the_blinds_go_up():
    hand = "hand {}\nbutton Ann\nAnn: raises to 3bb\nBen: folds\n"
    first, second = audit_text(TABLE + hand.format(1) + "blinds 2/4\n" + hand.format(2))
    assert [one.decisions[0].amount for one in (first, second)] == [500, 1000]


def test_a_longer_name_is_not_taken_for_a_play():
    text = f"{TABLE}Ann R: buys in 500\nhand 1\nbutton Ben\nBen R 6\nAnn R 6\n"
    (audit,) = audit_text(text)
    assert audit.verdict == "unreadable"
