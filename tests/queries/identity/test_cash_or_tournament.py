"""A PokerNow game is a doubt, unless its log shows whether it was for cash."""

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    SET_STACK,
    SIT_OUT,
    HandRecord,
    Move,
    Seat,
    Stakes,
)
from handaudit.parsers.formats.pokernow.tournaments import note_a_tournament
from tests.queries.identity.texts import cases


def hand(big_blind, *after, **stacks):
    seats = [Seat(1, at, name, stack) for at, (name, stack) in enumerate(stacks.items(), 1)]
    return HandRecord(
        "pokernow",
        "pokernow",
        1,
        Conventions(),
        table="t",
        stakes=Stakes(big_blind=big_blind),
        seats=seats,
        after=list(after),
    )


def leaves(name, chips=0):
    return Move(1, CASH_OUT, name, name, chips)


def game(*blinds, first=(), last=(), ben=100):
    hands = [hand(blind, Ann=100, Ben=100) for blind in blinds]
    hands[0].seats[1].stack = ben
    hands[0].after += first
    hands[-1].after += last
    return hands


WON = [leaves("Ben"), leaves("Ann", 200)]


@cases(
    {
        "level blinds": ((2, 2), {}, "cash"),
        "level blinds, and one takes all": ((2, 2), {"last": WON}, "cash"),
        "two rises": ((2, 4, 4, 6), {}, "cash"),
        "one rise, and one takes all": ((2, 4), {"last": WON}, "doubt"),
        "two rises, and one takes all": ((2, 4, 6), {"last": WON}, "doubt"),
        "three rises": ((2, 4, 6, 8), {}, "doubt"),
        "three rises, and one takes all": ((2, 4, 4, 6, 8), {"last": WON}, "tournament"),
        "a hand whose blind is not known": ((2, 0, 4, 6, 8), {"last": WON}, "tournament"),
        "unequal first stacks": ((2, 4, 6, 8), {"last": WON, "ben": 50}, "cash"),
        "chips are taken away": ((2, 4, 6, 8), {"last": WON, "first": [leaves("Cy", 50)]}, "cash"),
        "a player goes broke": ((2, 4, 6, 8), {"last": WON, "first": [leaves("Cy")]}, "tournament"),
        "a player buys in again": (
            (2, 4, 6, 8),
            {"last": WON, "first": [Move(1, BUY_IN, "Ann", "Ann", 100)]},
            "tournament",
        ),
        "the blinds fall early": ((2, 4, 6, 4, 8), {"last": WON}, "cash"),
        "they fall late, and once": ((2, 4, 6, 8, 6), {"last": WON}, "tournament"),
        "they fall twice": ((2, 4, 6, 8, 6, 4), {"last": WON}, "cash"),
    }
)
def test_what_the_log_shows(case):
    blinds, options, expected = case
    hands = [*game(*blinds, **options), hand(0)]
    note_a_tournament(hands, None, False)
    assert {kind_of(one) for one in hands} == {expected}


def kind_of(record):
    return "doubt" if record.may_be_cash else "tournament" if record.tournament else "cash"


@cases(
    {
        "the user says cash": ("cash", True, "cash"),
        "the user says tournament": ("tournament", False, "tournament"),
        "there are several tables": (None, True, "tournament"),
    }
)
def test_what_is_stated_holds(case):
    played_as, several_tables, expected = case
    for hands in (game(2, 2, ben=50), game(2, 4, 6, 8, last=WON), [hand(0)]):
        note_a_tournament(hands, played_as, several_tables)
        assert {kind_of(one) for one in hands} == {expected}


@cases(
    {
        "by who lasted": (
            [hand(2, leaves("Cy"), Ann=1, Ben=2, Cy=9), hand(2, leaves("Ben"), Ann=1, Ben=9)],
            False,
            {"Ann": 1, "Ben": 2, "Cy": 3},
        ),
        "by stack in one hand": (
            [hand(2, leaves("Ben"), leaves("Cy"), Ann=9, Ben=1, Cy=2)],
            False,
            {"Ann": 1, "Ben": 3, "Cy": 2},
        ),
        "none without a winner": (
            [hand(2, leaves("Cy"), Ann=1, Ben=2, Cy=9)],
            False,
            {"Ann": None, "Ben": None, "Cy": None},
        ),
        "none for one who left with chips": (
            [hand(2, leaves("Cy", 5), Ann=1, Ben=2, Cy=9), hand(2, leaves("Ben"), Ann=1, Ben=9)],
            False,
            {"Ann": 1, "Ben": 2, "Cy": None},
        ),
        "a latecomer at the only table": (
            [hand(2, leaves("Cy"), Ann=1, Cy=9), hand(2, leaves("Ben"), Ann=1, Ben=9)],
            False,
            {"Ann": 1, "Ben": 2, "Cy": 3},
        ),
        "none before the final table": (
            [
                hand(2, leaves("Cy"), Ann=1, Cy=9),
                hand(2, leaves("Dee"), Ann=1, Ben=9, Dee=1),
                hand(2, leaves("Ben"), Ann=1, Ben=9),
            ],
            True,
            {"Ann": 1, "Ben": 2, "Dee": 3, "Cy": None},
        ),
        "sitting out is not losing": (
            [hand(2, leaves("Ben"), Move(1, SIT_OUT, "Ann", "Ann"), Ann=1, Ben=9)],
            False,
            {"Ann": 1, "Ben": 2},
        ),
        "nor is a stack that the host empties": (
            [
                hand(2, Move(1, SET_STACK, "Cy", "Cy", 0), Ann=1, Cy=9),
                hand(2, leaves("Ben"), Ann=1, Ben=9),
            ],
            False,
            {"Ann": 1, "Ben": 2, "Cy": None},
        ),
        "an unknown stack is the least": (
            [hand(2, leaves("Ben"), leaves("Cy"), Ann=9, Ben=None, Cy=2)],
            False,
            {"Ann": 1, "Ben": 3, "Cy": 2},
        ),
    }
)
def test_places(case):
    hands, several_tables, expected = case
    hands = [one.copy() for one in hands]
    note_a_tournament(hands, "tournament", several_tables)
    assert {finish.key: finish.place for finish in hands[-1].finishes} == expected
    entrants = None if several_tables else len(expected)
    assert {finish.entrants for finish in hands[-1].finishes} == {entrants}
