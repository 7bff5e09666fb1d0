"""The reader remembers what a line's words mean, which must never change a reading."""

import random
from dataclasses import replace
from datetime import date

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.formats.dealer_log.settings import NOTHING_SET
from tests.support.dealer import Game
from tests.support.nights import Night

TABLE = "game holdem no-limit 1/2\nAnn: buys in 500\nBen: buys in 500\n"


def events_of(text):
    return [repr(audit.record.typed or audit.record.events) for audit in audit_text(text)]


def with_loose_ends(text):
    """Only a line that needs no tidying is remembered."""
    return text.replace("\n", " \n")


@pytest.mark.parametrize("seed", range(3))
def test_a_night_reads_as_if_nothing_were_remembered(seed):
    text = Night(random.Random(seed), Game(), 25).text
    assert events_of(text) == events_of(with_loose_ends(text))


@pytest.mark.parametrize(
    "words", ["r 6", "3x", "raises 4 more", "shoves", "calls all-in for 2", "pots", "x/r to 9"]
)
def test_shorthand_reads_the_same_the_second_time(words):
    text = f"{TABLE}hand 1\nbutton Ann\nAnn {words}\nBen {words}\n"
    assert events_of(text) == events_of(with_loose_ends(text))


def test_big_blinds_are_counted_afresh_when_the_blinds_go_up():
    hand = "hand {}\nbutton Ann\nAnn: raises to 3bb\nBen: folds\n"
    first, second = audit_text(TABLE + hand.format(1) + "blinds 2/4\n" + hand.format(2))
    assert [one.decisions[0].amount for one in (first, second)] == [500, 1000]


def test_a_longer_name_is_not_taken_for_a_play():
    text = f"{TABLE}Ann R: buys in 500\nhand 1\nbutton Ben\nBen R 6\nAnn R 6\n"
    (audit,) = audit_text(text)
    assert audit.verdict == "unreadable"


@pytest.mark.parametrize("name", ["turn", "turn 5c", "pot", "button", "side", "10", "Al", "?x"])
def test_words_from_another_table_give_way_to_a_name(name):
    play = "button 1\n{0}: calls 10\nturn 5c\nturn bets 10\npot 10\nAnn: wins 10 from side pot 1\n"
    for player in ("Ben", name):
        seats = f"seat 1 Ann 500\nseat 2 {player} 500\n"
        text = f"game holdem no-limit 1/2\nhand 1\n{seats}{play.format(player)}"
        assert events_of(text) == events_of(with_loose_ends(text))


def test_a_setting_from_another_log_gives_way_to_a_name():
    (unseated,) = audit_text("game holdem no-limit 1/2\ndealer folds\nhand 1\nseat 1 Ann 5\n")
    (seated,) = audit_text(f"{TABLE}Dealer: buys in 500\ndealer folds\nhand 1\nseat 1 Ann 5\n")
    assert seated.record.dealer is None
    assert unseated.record.dealer == "folds"


def test_what_a_hand_does_to_an_event_does_not_reach_the_next():
    hand = "hand {}\nbutton Ann\nAnn: is all-in\nBen: calls\nflop 2c 3d 9h\n{}turn 5c\n"
    first, second = audit_text(TABLE + hand.format(1, "run 2\n") + hand.format(2, ""))
    assert [one.record.events[-1].board for one in (first, second)] == [1, 0]


def test_nights_that_differ_only_in_their_date_share_what_is_remembered():
    first, second = (replace(NOTHING_SET, day=date(2026, 3, day)) for day in (6, 13))
    assert first.of_the_play is second.of_the_play
    assert first.of_the_play is not replace(first, sizes=(100, 200)).of_the_play
