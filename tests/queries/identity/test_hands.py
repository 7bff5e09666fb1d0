"""Two copies of one hand agree, or they do not."""

from dataclasses import replace

import pytest

from handaudit.engine.core.findings import ERROR, Code, Finding
from handaudit.engine.judging.auditor import add_findings
from handaudit.engine.record.hand_record import OWNER
from handaudit.parsers import audit_file
from handaudit.queries.identity.hands import HandCopy, agree, is_cut_short, same_hand
from tests.conftest import HISTORIES
from tests.queries.identity.texts import (
    WALK,
    cases,
    converted,
    download,
    files,
    flop,
    night,
    reworded,
    river,
    steal,
)
from tests.support.formats import in_format

ONE = night([flop(0)])
PAID = night([f"{steal(5)}; Ann wins 5"])
SITE = in_format(ONE, "pokerstars")
TOP_UP = f"{WALK}; Ann buys in 50"
GARBLED = "UTG raises to plenty; all fold"


def dealt(cards):
    return night([f"Ann dealt {cards}; {flop(0)}"])


@cases(
    {
        "the same text": (ONE, ONE, True),
        "other words": (ONE, ONE.replace("SB c", "Ben calls"), True),
        "another format": (ONE, SITE, True),
        "other seat numbers": (ONE, ONE.replace("seat 3", "seat 7"), True),
        "another card": (ONE, night([flop(1)]), False),
        "another bet that nobody called": (ONE, night([flop(0, 6)]), False),
        "another stack": (ONE, night([flop(0)], stacks=(90, 100, 100)), False),
        "an unknown stack": (ONE, night([flop(0)], stacks=("?", 100, 100)), True),
        "another game": (ONE, ONE.replace("holdem", "omaha"), False),
        "another number of players": (night([WALK]), night([WALK], names="Ann Ben Cy Dee"), False),
        "another winner": (PAID, PAID.replace("Ann wins", "Ben wins"), False),
        "another currency": (
            night([WALK], settings="currency USD"),
            night([WALK], settings="currency EUR"),
            False,
        ),
        "a currency that a site leaves out": (
            night([flop(0)], settings="currency EUR"),
            download(ONE),
            True,
        ),
        "an error in one": (PAID, PAID.replace("Ann wins", "pot 9\nAnn wins"), False),
        "a name in capitals": (ONE, ONE.replace("Ann", "ANN"), True),
        "a name with another apostrophe": (
            ONE.replace("Ann", "O'Neil"),
            ONE.replace("Ann", "O’Neil"),
            True,
        ),
        "another name": (ONE, ONE.replace("Ann", "Dee"), False),
        "another name on a site": (ONE, SITE.replace("Ann", "Dee"), True),
        "another name in a conversion": (ONE, converted(ONE.replace("Ann", "Dee")), False),
        "names exchanged on a site": (
            ONE,
            in_format(night([flop(0)], names="Ben Ann Cy"), "pokerstars"),
            False,
        ),
        "a new name for a site's id": (
            download(ONE),
            download(ONE).replace("Ann @", "Dee @"),
            True,
        ),
        "cards that only one saw": (ONE, dealt("9h 9d"), True),
        "each saw one card": (dealt("9h ??"), dealt("9d ??"), True),
        "other cards": (dealt("9h 9d"), dealt("9h 8d"), False),
        "four cards that only one saw": (
            ONE.replace("holdem", "omaha"),
            dealt("9h 9d 8h 8d").replace("holdem", "omaha"),
            True,
        ),
        "a conversion's own spelling": (ONE, converted(night([flop(0, 6)])), True),
        "a conversion with another result": (night([WALK]), converted(night([steal(5)])), False),
        "a conversion of an unfinished hand": (night(["UTG f"]), converted(night([WALK])), False),
        "a buy-in that one lacks": (night([TOP_UP, WALK]), night([WALK, WALK]), False),
        "a buy-in after one ends": (night([TOP_UP, WALK]), night([WALK]), True),
        "a buy-in that a site would not show": (
            night([TOP_UP, WALK]),
            in_format(night([WALK, WALK]), "pokerstars"),
            True,
        ),
        "another amount bought": (night([TOP_UP]), night([TOP_UP.replace("50", "60")]), False),
        "another buyer": (night([TOP_UP]), night([TOP_UP.replace("Ann", "Ben")]), False),
        "a tip for a buy-in": (night([TOP_UP]), night([TOP_UP.replace("buys in", "tips")]), False),
        "one unreadable text": (night([GARBLED]), night([GARBLED]), True),
        "two unreadable texts": (
            night([GARBLED]),
            night([GARBLED.replace("plenty", "heaps")]),
            False,
        ),
        "an unreadable text and a sound one": (night([GARBLED]), night([WALK]), False),
        "a game that is not played, seen twice": (
            download(ONE).replace("Texas Hold'em", "Snap"),
            download(ONE, later=1).replace("Texas Hold'em", "Snap"),
            True,
        ),
        "a game that is not played, and one that is": (
            download(ONE).replace("Texas Hold'em", "Snap"),
            download(ONE),
            False,
        ),
        "another rake from an unknown winner": (
            night([f"{river(0)}; rake 1"]),
            night([f"{river(0)}; rake 2"]),
            False,
        ),
        "a conversion that reaches the showdown": (
            night([river(0).removesuffix("; checks through")]),
            converted(night([river(0)]), "dealer-log"),
            False,
        ),
        "two damaged downloads": (
            download(ONE).replace("bets 4", "bets ?"),
            download(ONE).replace("bets 4", "bets !"),
            False,
        ),
        "two typed hands that nobody sat in": (
            "game holdem no-limit 1/2\nhand 1\nmisdeal\n",
            "game holdem no-limit 1/2\nhand 1 19:00\nmisdeal\n",
            False,
        ),
    }
)
def test_one_hand_in_two_texts(case):
    *texts, expected = case
    one, other = (part.first for part in files(*texts))
    assert same_hand(one, other) == same_hand(other, one) == expected


@cases(
    {
        "one text with other stacks carried to it": (
            night([WALK, WALK]),
            night([steal(5), WALK]),
            False,
        ),
        "a miscount that only the longer text can see": (
            night([WALK]) + night([WALK], first=2),
            night([WALK], first=2),
            True,
        ),
    }
)
def test_a_hand_after_other_hands(case):
    *texts, expected = case
    assert agree(*(part.last for part in files(*texts))) == expected


OVERPAID = night([f"{steal(5)}; Ann wins 50"])
STUCK = night([WALK]) + "Ann buys in"


@cases(
    {
        "a whole copy": (ONE, ONE, False),
        "a line is still to come": (ONE.removesuffix("BB f\n"), ONE, True),
        "a finished hand gets its winner": (night([steal(5)]), PAID, True),
        "in other words": (night(["Ann folds"]), ONE, True),
        "with another action": (night(["Ann calls"]), ONE, False),
        "with other stacks": (night(["UTG f"], stacks=(90, 100, 100)), ONE, False),
        "a typed hand that was left unfinished": (night(["UTG f", WALK]), ONE, False),
        "a site's hand that was left unfinished": (
            SITE[: SITE.index("*** FLOP")] + "\n\n" + in_format(night([WALK]), "pokerstars"),
            SITE,
            True,
        ),
        "the other is unreadable": (night(["note soon"]), night([GARBLED]), False),
        "an unreadable hand": (night([GARBLED]), ONE, False),
        "a finished hand in other words": (ONE.replace("SB c", "Ben calls"), ONE, False),
        "an amount put right": (PAID, OVERPAID, False),
        "an amount put right, before more hands": (PAID, OVERPAID + "hand 2\n", False),
        "a sound last amount is changed": (PAID[:-1], OVERPAID, False),
        "an amount is cut, before more hands": (PAID[:-1], OVERPAID + "hand 2\n", True),
        "an amount is cut, before more lines": (PAID[:-1], OVERPAID + "Ann tips 1\n", True),
        "an amount is cut, and so is wrong": (
            OVERPAID[:-1],
            night([f"{steal(5)}; Ann wins 500"]),
            True,
        ),
        "a site's line is cut": (SITE[: SITE.index("bets") + 3] + "\n", SITE, True),
        "by another player": (night(["Ben folds"]), ONE, False),
        "with a fold for a check": (
            night(["UTG c; SB c; BB x"]),
            night(["UTG c; SB c; BB f; flop As Kd 2c"]),
            False,
        ),
        "a player who sits out is left out": (
            night(["Ann folds"]).replace("button 1", "seat 4 Dee 0\nbutton 1"),
            ONE,
            True,
        ),
        "a site's finished hand, before another": (
            SITE[: SITE.index("Seat 3: Cy (big")] + "\n\n" + SITE.replace("#1", "#2"),
            SITE,
            False,
        ),
        "the next hand's first letters": (STUCK, night([WALK, WALK]), True),
        "those, where the other ends too": (STUCK, night([WALK]), False),
        "those, after another hand": (STUCK, night([steal(5), WALK]), False),
        "a site's damaged hand, before another": (
            SITE.rstrip() + "\nAnn: bets ?\n\n" + SITE.replace("#1", "#2"),
            SITE + SITE.replace("#1", "#2"),
            False,
        ),
    }
)
def test_a_copy_that_stops_early(case):
    *texts, expected = case
    part, whole = (one.first for one in files(*texts))
    assert is_cut_short(part, whole) == expected
    assert agree(part, whole) == agree(whole, part) == (expected or same_hand(part, whole))


@pytest.mark.parametrize(
    "code",
    ["stack-mismatch", "wrong-button", "wrong-buy-in", "fluffer-rotation", "too-many-players"],
)
def test_an_error_that_rests_on_earlier_hands_is_no_difference(code):
    one, other = (part.first for part in files(ONE, reworded(ONE)))
    add_findings(one.audit, [Finding(Code(code), ERROR, 1, "")])
    assert same_hand(one, other)


@pytest.mark.parametrize("disguise", ["owner", "hidden"])
def test_a_site_may_disguise_a_name(disguise):
    one, other = (part.first for part in files(SITE, SITE.replace("Ann", "Dee")))
    assert not same_hand(one, other)
    if disguise == "owner":
        next(p for p in one.audit.players if p.name == "Ann").seat.key = OWNER
    else:
        one.record.conventions = replace(one.record.conventions, names_hidden=True)
    assert same_hand(one, other) and same_hand(other, one)


def test_unreadable_hands_share_no_play():
    one, other = files(night([GARBLED]), night([GARBLED.replace("plenty", "heaps")]))
    assert one.first.play != other.first.play


def test_the_play_that_stores_keep_a_hash_of_is_the_repr_of_the_actions():
    audits = [audit for path in HISTORIES for audit in audit_file(path) if audit.players]
    copies = [HandCopy(audit, False, True) for audit in audits]
    verbs = {verb for copy in copies for _, verb, _ in copy.actions}
    assert verbs >= {"fold", "check", "call", "bet", "raise"}
    for copy in copies:
        assert copy.play == f"{copy.actions!r}{copy.board!r}"
