"""Where a text's games begin, and which of its hands each has."""

from tests.queries.identity.texts import (
    LONG,
    NEXT_WEEK,
    SATURDAY,
    STRANGERS,
    WALK,
    cases,
    converted,
    download,
    files,
    flops,
    night,
    parts_of,
    steal,
)
from tests.support.logs import lines_of

TWO = night([WALK, WALK])
UNNUMBERED = TWO.replace("hand 1", "hand").replace("hand 2", "hand")
CUP = "tournament Cup"


def then(*lines):
    return TWO + lines_of(*lines)


@cases(
    {
        "one night": (TWO, [2]),
        "a new date": (TWO + night([WALK], day=NEXT_WEEK, first=3), [2, 1]),
        "a first date": (night([WALK], day=None) + night([WALK], first=2), [1, 1]),
        "a new date at midnight": (
            night([WALK], at="23:00") + night([WALK], day=SATURDAY, at="04:59", first=2),
            [2],
        ),
        "a new date after a long break": (
            night([WALK], at="23:00") + night([WALK], day=SATURDAY, at="05:00", first=2),
            [1, 1],
        ),
        "an earlier date": (night([WALK], day=NEXT_WEEK) + TWO, [1, 2]),
        "the numbers start again": (TWO + night([steal(5)]), [2, 1]),
        "and again": (TWO + night([steal(5)]) + night([steal(6)]), [2, 1, 1]),
        "they start again with the seats as they were": (then("hand 1", steal(5)), [2, 1]),
        "a misdeal is dealt again": (night(["misdeal"]) + lines_of("hand 1", WALK), [2]),
        "a tournament's numbers start again": (
            night([WALK, WALK], settings=CUP) + lines_of("hand 1", steal(5)),
            [3],
        ),
        "a number is typed twice": (then("hand 2", steal(5)), [3]),
        "a hand is pasted twice": (then("hand 2", WALK), [2]),
        "a number is missed": (then("hand 7", WALK), [3]),
        "a hand has no number": (then("hand", WALK, "hand", WALK), [4]),
        "a heading is repeated": (TWO + night([WALK], first=3), [3]),
        "a heading and other numbers": (TWO + night([WALK], first=20), [2, 1]),
        "a heading and lettered numbers": (
            TWO + night([WALK], first=3).replace("hand 3", "hand 3a"),
            [3],
        ),
        "two tables in turn": (
            TWO
            + night([WALK], table="Den", names=STRANGERS)
            + lines_of("table KITCHEN; hand 3", WALK),
            [3, 1],
        ),
        "a conversion": (converted(TWO), [2]),
        "a conversion of two games": (
            converted(night(LONG)) + converted(night(flops(7, 8, 9)), skip=1),
            [6, 2],
        ),
        "a conversion that repeats a number": (
            converted(TWO) + converted(night(flops(7, 8, 9)), skip=1),
            [2, 2],
        ),
        "a download": (download(TWO + night([steal(5)])), [3]),
        "a number again, at another time": (then("hand 2 19:00", WALK), [3]),
        "a number again, with another last line": (then("hand 2", WALK, "Ann wins 2"), [3]),
        "a first hand with no seats": (lines_of("game holdem no-limit 1/2; hand 7; hand 1"), [2]),
        "a heading and no number": (TWO + night([WALK]).replace("hand 1", "hand"), [3]),
        "hand 1 after no number": (
            night([steal(5)]).replace("hand 1", "hand") + lines_of("hand 1", WALK),
            [2],
        ),
        "a conversion with no numbers": (converted(UNNUMBERED), [2]),
        "a conversion with no date, after one with": (
            converted(TWO) + converted(night([WALK], day=None, first=3)),
            [2, 1],
        ),
        "a number again, with another last action": (
            night([steal(5)]) + lines_of("hand 2; UTG f; SB f; hand 2; UTG f; SB c"),
            [3],
        ),
        "a conversion that has lost a number": (
            converted(night([WALK] * 3), "dealer-log")
            .replace("hand 2", "hand")
            .replace("06|2", "06|x"),
            [3],
        ),
        "a conversion with a date, after one without": (
            converted(night([WALK], day=None)) + converted(night([WALK], first=3)),
            [1, 1],
        ),
    }
)
def test_the_games_of_a_text(case):
    text, expected = case
    assert [len(part.hands) for part in parts_of(text)] == expected


@cases(
    {
        "as typed": (night([WALK, WALK], first=7), [7, 8]),
        "a long number": (night([WALK], first=123456789), [123456789]),
        "without letters": (TWO.replace("hand 2", "hand A5"), [1, 5]),
        "counted where there are none": (UNNUMBERED, [1, 2]),
        "and so in their conversion": (converted(UNNUMBERED), [1, 2]),
        "a conversion has the table's own": (
            converted(download(night([WALK, WALK])).replace("hand #", "hand #12345")),
            [123451, 123452],
        ),
        "a download's stray end has none": (download(night(LONG), 3, cut=2), [5, 6]),
        "a stray end alone": (download(night(LONG), 3, 4, cut=2), [0]),
        "the end of an endless number": (
            converted(download(night([WALK])), "phh").replace("hand = 1", f"hand = {10**45 + 7}"),
            [7],
        ),
    }
)
def test_the_numbers_of_its_hands(case):
    text, expected = case
    assert files(text)[0].numbers == expected


def test_a_pasted_hand_is_noted_whatever_follows_it():
    assert [part.repeats for part in files(TWO, then("hand 2", WALK, "Ann buys in 5"))] == [0, 1]


def test_a_misdeal_does_not_take_the_place_of_its_hand():
    (part,) = files(night(["misdeal"]) + lines_of("hand 1", WALK))
    assert list(part.hands) == [(1, "void"), (1, "")]


def test_the_games_of_one_reading_are_not_versions_of_a_file():
    first, second = parts_of(TWO + night([WALK], day=NEXT_WEEK))
    assert not first.is_same_file(second)


def test_each_game_of_a_text_has_a_last_hand():
    first, _ = parts_of(TWO + night([WALK], day=NEXT_WEEK))
    assert [hand.is_last for hand in first.hands.values()] == [False, True]


def test_a_download_is_one_part_whatever_its_file_is_called():
    assert [part.log.name for part in files(download(TWO), download(TWO))] == ["", ""]


def test_a_download_without_its_times_has_no_clock():
    parts = files(download(TWO), download(TWO).replace("2026-03-06T", "?T"))
    assert [part.has_site_clock for part in parts] == [True, False]
