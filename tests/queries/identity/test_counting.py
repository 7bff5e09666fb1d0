"""Each hand of a game counts once, in its place, and in one set of books."""

from handaudit.engine.core.money import UNIT
from handaudit.queries.identity.counting import place_hands
from handaudit.queries.store.journal import Kind
from tests.queries.identity.texts import (
    FRIDAY,
    LONG,
    NEXT_WEEK,
    RISING,
    SATURDAY,
    STRANGERS,
    WALK,
    cases,
    converted,
    download,
    files,
    flop,
    night,
    reworded,
    said,
    steal,
)
from tests.support.formats import in_format
from tests.support.logs import lines_of

THREE = LONG[:3]
RIGHT, WRONG = night(THREE), night([flop(0), flop(1, bet=6), flop(2)])
START, END = night(LONG[:2]), night(LONG[:4], skip=2)
TOP_UP = night([*LONG[:2], f"{LONG[2]}; Ann buys in 50"])
CUP = "tournament Cup"


def counted(*texts):
    return [copy for copy in place_hands(files(*texts), said()) if copy.status == "counted"]


@cases(
    {
        "a copy": ([RIGHT, RIGHT], "1:1 1:2 1:3"),
        "pieces in any order": ([END, START], "2:1 2:2 1:3 1:4"),
        "a renumbered end": (
            [night(LONG[:4]), night(LONG, skip=1, first=11)],
            "1:1 1:2 1:3 2:13 2:14 2:15",
        ),
        "a renumbered middle, and an end": (
            [night(LONG[:4]), night(LONG[:5], skip=1, first=11), night(LONG, skip=5)],
            "1:1 1:2 1:3 2:13 2:14 3:6",
        ),
        "a hand that one lacks": (
            [
                RIGHT.replace("hand 3", "hand 4"),
                night(THREE, skip=2).replace("2c", "9c").replace("4c", "9c"),
            ],
            "1:1 1:2 2:3 1:4",
        ),
        "numbers out of order stay so": ([RIGHT.replace("hand 2", "hand 9")], "1:1 1:9 1:3"),
        "a whole hand, not its start": ([RIGHT.removesuffix("BB f\n"), RIGHT], "1:1 1:2 2:3"),
        "an original, not its conversion": ([converted(RIGHT, "dealer-log"), RIGHT], "2:1 2:2 2:3"),
        "a log with buy-ins, not a site's hands": (
            [in_format(RIGHT, "pokerstars"), RIGHT],
            "2:1 2:2 2:3",
        ),
        "the copy with the last buy-in": ([RIGHT, TOP_UP], "1:1 1:2 2:3"),
        "the first date": ([RIGHT, night(LONG[:4], day=NEXT_WEEK)], "1:1 1:2 1:3 2:4"),
        "the first table": ([RIGHT, night(LONG[:4], table="Den")], "1:1 1:2 1:3 2:4"),
        "the first of two that differ": ([WRONG, night(LONG[:4])], "2:1 1:2 2:3 2:4"),
        "a stray end that nothing else has": ([download(night(LONG), 4, cut=2)], "1:None 1:6"),
        "a stray end of a known hand": (
            [download(night(THREE), 1, cut=2), download(night(THREE), 0, 2)],
            "2:1 2:2 1:3",
        ),
        "a stray end after a gap": (
            [download(night(LONG), 4, cut=2), download(night(LONG), 0, 2)],
            "2:1 2:2 1:None 1:6",
        ),
        "the longest text": ([START, reworded(RIGHT)], "2:1 2:2 2:3"),
        "the first path": ([("b", RIGHT), ("a", RIGHT)], "2:1 2:2 2:3"),
        "the text decides before the path": ([("a", reworded(RIGHT)), ("b", RIGHT)], "2:1 2:2 2:3"),
        "a last buy-in in other words": ([RIGHT, reworded(TOP_UP)], "1:1 1:2 2:3"),
        "numbers out of order, and a further file": (
            [RIGHT.replace("hand 2", "hand 9"), night([WALK], first=12)],
            "1:1 1:9 1:3 2:12",
        ),
        "one of two unfinished hands": ([night(["Ann folds"]), night(["UTG f"])], "1:1"),
        "a longer download": ([START, download(RIGHT)], "2:1 2:2 2:3"),
        "a longer log than a download": ([download(START), RIGHT], "2:1 2:2 2:3"),
        "a site's hands, not a longer conversion": (
            [in_format(START, "phh").replace("_original", "_note"), converted(RIGHT)],
            "1:1 1:2 2:3",
        ),
    }
)
def test_which_copy_counts(case):
    texts, expected = case
    copies = counted(*texts)
    assert [f"{c.part.log.part_id}:{c.hand.record.number}" for c in copies] == expected.split()
    assert [copy.place for copy in copies] == list(range(len(copies)))


@cases(
    {
        "a conflict": ([RIGHT, WRONG], [], ["counted", "conflict"]),
        "a conflict is shown once": (
            [RIGHT, WRONG, WRONG.replace("SB b", "SB bets")],
            [],
            ["counted", "conflict", "copy"],
        ),
        "the user's choice": ([WRONG, RIGHT], [(Kind.REPLACEMENT, 2, 1)], ["replaced", "counted"]),
        "a slip's effect on later stacks is no new conflict": (
            [night([WALK, WALK]), night([steal(5), WALK])],
            [],
            ["counted", "copy"],
        ),
    }
)
def test_copies_that_differ(case):
    texts, answers, expected = case
    copies = [copy for copy in place_hands(files(*texts), said(*answers)) if copy.place == 1]
    copies.sort(key=lambda copy: copy.part.log.part_id)
    assert [copy.status for copy in copies] == expected
    assert all(copy.status == "counted" or copy.rival.status == "counted" for copy in copies)


@cases(
    {
        "one text": ([RIGHT], 300, []),
        "stacks that run on": ([START, END], 300, []),
        "an overlap": ([RIGHT, END], 300, []),
        "a top-up between files": (
            [TOP_UP, night([WALK], first=4, stacks=(150, 100, 100))],
            350,
            [],
        ),
        "a stack that does not run on": (
            [RIGHT, night([WALK], first=4, stacks=(150, 100, 100))],
            450,
            ["stack-mismatch"],
        ),
        "a missing hand": (
            [RIGHT, night([WALK], first=5, stacks=(150, 100, 100))],
            450,
            ["hand-gap"],
        ),
        "lettered numbers": ([RIGHT, night([WALK], first=4).replace("hand 4", "hand 4a")], 300, []),
        "a conversion goes on from a log": ([START, converted(night(LONG[:4]))], 300, []),
        "a log goes on from a conversion": ([converted(START), END], 300, []),
        "two tables of a tournament": (
            [
                night([WALK, WALK], settings=CUP),
                night([steal(5), WALK], settings=CUP, table="Den", names=STRANGERS),
            ],
            600,
            [],
        ),
        "a stray end that follows at once": (
            [download(night(LONG), 0, 2), download(night(LONG), 2, cut=3)],
            300,
            [],
        ),
        "a cash table under a new name": ([START, night(LONG[:4], skip=2, table="Den")], 300, []),
        "a hand pasted with its buy-in": (
            [night([WALK]) + lines_of("hand 2", WALK, "Ann buys in 50") * 2],
            350,
            [],
        ),
        "a buy-in within the second file": (
            [START, night([*LONG[:2], f"{WALK}; Ann buys in 50", WALK], skip=2)],
            350,
            [],
        ),
        "an overlap, and a later number": (
            [RIGHT, END.replace("hand 4", "hand 7")],
            300,
            ["hand-gap"],
        ),
        "a disputed hand, and a file after it": (
            [night([*LONG[:2], steal(5)]), RIGHT, night([WALK], first=4, stacks=(150, 100, 100))],
            550,
            [],
        ),
        "a conversion does not show its top-ups": (
            [RIGHT, converted(night([WALK], first=4, stacks=(150, 100, 100)))],
            450,
            [],
        ),
        "nor those that follow it": (
            [converted(RIGHT), night([WALK], first=4, stacks=(150, 100, 100))],
            450,
            [],
        ),
        "a log and a site's hands keep one set of books": (
            [in_format(RIGHT, "pokerstars"), night([WALK], first=4, names=STRANGERS)],
            600,
            [],
        ),
        "sites' hands alone keep no books": (
            [in_format(START, "pokerstars"), in_format(RIGHT, "pokerstars")],
            0,
            [],
        ),
        "two downloads of a tournament": (
            [download(night(RISING), 0, 13), download(night(RISING), 3)],
            300,
            [],
        ),
        "a stray end after a gap": (
            [download(night(LONG), 0, 2), download(night(LONG), 4, cut=1)],
            300,
            [],
        ),
        "a file after an unnumbered hand": (
            [night([WALK]).replace("hand 1", "hand"), night([WALK] * 2, skip=1)],
            300,
            [],
        ),
        "a miscount within an overlap is reported once": (
            [
                RIGHT,
                night(THREE, skip=1, table="Den")
                + night([WALK], first=4, stacks=(99, 101, 100)).partition("1/2")[2],
            ],
            300,
            ["stack-mismatch", "stack-mismatch"],
        ),
        "a download whose first hand is a stray end": (
            [download(night(LONG), 0, 2), download(night(LONG), 4, cut=3)],
            300,
            [],
        ),
        "a dispute within a text leaves its books alone": (
            [
                night([steal(5), f"{WALK}; Ann cashes out; Ann buys in 50 seat 1", WALK]),
                night([steal(5), steal(6)]),
            ],
            350,
            [],
        ),
        "a miscount after a disputed hand is no buy-in": (
            [
                night([steal(5)])
                + night([WALK], first=2, stacks=(103, 98, 99)).partition("1/2")[2],
                night([steal(6)]),
            ],
            300,
            ["stack-mismatch", "stack-mismatch"],
        ),
    }
)
def test_chips_are_bought_once(case):
    texts, bought, warnings = case
    audits = [copy.hand.audit for copy in counted(*texts)]
    entries = [entry for audit in audits for entry in audit.ledger]
    assert (
        sum(entry.amount for entry in entries if entry.kind in ("buy-in", "opening"))
        == bought * UNIT
    )
    codes = [finding.code for audit in audits for finding in audit.findings]
    assert [code for code in codes if code in ("stack-mismatch", "hand-gap")] == warnings


@cases(
    {
        "after midnight": ("23:50", "00:10", FRIDAY, "2026-03-07 00:10:00"),
        "before midnight": ("22:00", "23:00", FRIDAY, "2026-03-06 23:00:00"),
        "with its own date": ("23:50", "00:10", SATURDAY, "2026-03-07 00:10:00"),
        "with a wrong date": ("23:50", "00:10", "2026-03-01", "2026-03-01 00:10:00"),
        "with no times": ("23:50", None, FRIDAY, "2026-03-06 00:00:00"),
        "after no times": (None, "00:10", FRIDAY, "2026-03-06 00:10:00"),
        "a whole day early": ("23:50", "23:50", "2026-03-05", "2026-03-05 23:50:00"),
    }
)
def test_the_clock_of_a_second_file(case):
    first, second, day, expected = case
    copies = counted(night(LONG[:2], at=first), night(LONG[:4], skip=2, at=second, day=day))
    assert [str(copy.hand.record.started) for copy in copies[2:]] == [expected] * 2


def test_downloads_and_conversions_have_one_start_site_and_set_of_people():
    whole = night(LONG)
    texts = download(whole, 0, 2), download(whole, 2, 4), converted(download(whole), "phh", skip=5)
    copies = counted(*texts)
    records = [copy.hand.record for copy in copies]
    assert {record.began for record in records[:4]} == {records[0].started}
    assert {record.site for record in records} == {"pokernow"}
    assert len({seat.key for record in records for seat in record.seats}) == 3
    assert len({player.seat.key for copy in copies for player in copy.hand.audit.players}) == 3


def test_a_typed_end_of_a_download_keeps_its_own_site_and_clock():
    *_, last = counted(download(START), END)
    assert (last.hand.record.site, last.hand.record.began) == ("live", None)


def test_conversions_alone_are_joined():
    assert len(counted(converted(START), converted(RIGHT))) == len(THREE)


def test_a_sites_clock_is_never_moved():
    *_, last = counted(night(LONG[:2], at="23:50"), download(night(THREE), 2))
    assert str(last.hand.record.started.date()) == FRIDAY
