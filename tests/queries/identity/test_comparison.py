"""Two texts are the same game, different games, or a doubt."""

from handaudit.queries.identity.comparison import compare, has_all_of, runs_on
from tests.queries.identity.texts import (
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
    flops,
    mine,
    night,
    parts_of,
    reworded,
    river,
    steal,
    steals,
)
from tests.support.formats import pokernow_csv, pokernow_hands
from tests.support.logs import lines_of

SLIP = [*LONG[:3], flop(3, bet=6), *LONG[4:]]
TWO, THREE = flops(0, 1), flops(0, 1, 2)
CUP = "tournament Cup"
HOUR = 3600


def answer(old, new, **options):
    comparison = compare(old, new, **options)
    assert (comparison.relation == "doubt") == (comparison.doubt is not None)
    if comparison.proved and comparison.relation == "same":
        return "proved"
    return comparison.doubt or comparison.relation


def later(hands, **options):
    return night(hands, day=NEXT_WEEK, **options)


@cases(
    {
        "a copy": (night(LONG), night(LONG), "proved"),
        "whatever the date and table": (night(LONG), later(LONG, table="Den"), "proved"),
        "whatever the format": (night(LONG), download(night(LONG)), "proved"),
        "whatever the format, the site's first": (download(night(LONG)), night(LONG), "proved"),
        "whatever the numbers": (night(LONG), night(LONG, first=41), "proved"),
        "a renumbered end": (night(LONG), night(LONG, skip=3, first=1), "proved"),
        "a renumbered end, and then the whole": (
            night(LONG, skip=3, first=1),
            night(LONG),
            "proved",
        ),
        "a renumbered end with PokerNow's": (
            download(night(LONG)),
            night(LONG, skip=3, first=1),
            "proved",
        ),
        "PokerNow's with a renumbered end": (
            night(LONG, skip=3, first=1),
            download(night(LONG)),
            "proved",
        ),
        "a renumbered end among walks": (
            night([*[WALK] * 3, *THREE]),
            night([*[WALK] * 3, *THREE], skip=3, first=1),
            "proved",
        ),
        "a few shared hands with cards": (
            night(flops(0, 1, 2, 3, 4, 5, 6)),
            later(flops(0, 1, 2, 7, 8, 9, 10)),
            "told-differently",
        ),
        "renumbered, with other stacks": (
            night(THREE),
            later(THREE, first=9, stacks=(50, 60, 70)),
            "told-differently",
        ),
        "just beyond chance": (
            night([*TWO, *steals(5, 6)]),
            later([*TWO, *steals(5, 6)]),
            "proved",
        ),
        "just within chance": (night([*TWO, steal(5)]), later([*TWO, steal(5)]), "may-be-a-copy"),
        "a repeated hand is weighed once": (
            night(flops(0, 0, 0)),
            later(flops(0, 0, 0)),
            "may-be-a-copy",
        ),
        "wagers count only where most hands are alike": (
            night([*TWO, *steals(5, 6, 7, 7, 7, 7)]),
            later([*TWO, *steals(5, 6, 8, 8, 8, 8)]),
            "different",
        ),
        "no shared play, with one table, date and people": (
            night(THREE),
            night(flops(3, 4, 5)),
            "different",
        ),
        "no shared play, in one file": (
            mine(night(THREE)),
            mine(night([flop(3, 6), flop(4, 6)])),
            "different",
        ),
        "a conversion of a site's walk": (
            download(night([WALK])),
            converted(download(night([WALK]))),
            "proved",
        ),
        "a site's walk after its conversion": (
            converted(download(night([WALK]))),
            download(night([WALK])),
            "proved",
        ),
        "a conversion of a short night": (night([WALK]), converted(night([WALK])), "same"),
        "a conversion of another game that day": (
            night(TWO),
            converted(night(flops(3, 4))),
            "different",
        ),
        "a conversion of another site's game": (
            download(night(TWO)),
            converted(download(night(flops(3, 4)), later=HOUR)),
            "different",
        ),
        "a tournament's table, with other names for it and a player": (
            night(LONG, settings=CUP),
            night(LONG, settings=CUP, table="Den", names="Annie Ben Cy"),
            "told-differently",
        ),
        "the same, only just beyond chance": (
            night([*TWO, *steals(5, 6)], settings=CUP),
            night([*TWO, *steals(5, 6)], settings=CUP, table="Den", names="Annie Ben Cy"),
            "told-differently",
        ),
        "eight cards under other numbers": (
            night([flop(1), river(0)]),
            later([flop(1), river(0)], first=9, stacks=(50, 60, 70)),
            "told-differently",
        ),
        "a dealer log made from a site's walk": (
            download(night([WALK])),
            converted(download(night([WALK])), "dealer-log"),
            "proved",
        ),
    }
)
def test_shared_play_counts_once(case):
    *texts, expected = case
    assert answer(*files(*texts)) == expected


@cases(
    {
        "a short copy": (night([WALK]), night([WALK]), "same"),
        "a short copy with no date": (night([WALK], day=None), night([WALK], day=None), "same"),
        "a walk on another night": (night([WALK]), later([WALK]), "different"),
        "two raises on another night": (night(steals(5, 6)), later(steals(5, 6)), "different"),
        "three raises on another night": (
            night(steals(5, 6, 7)),
            later(steals(5, 6, 7)),
            "may-be-a-copy",
        ),
        "only one has a date": (night([WALK]), night([WALK], day=None), "may-be-a-copy"),
        "a minute apart": (night([WALK], at="19:00"), night([WALK], at="19:01"), "same"),
        "two minutes apart": (night([WALK], at="19:00"), night([WALK], at="19:02"), "different"),
        "only the first has times": (night([WALK], at="19:00"), night([WALK]), "same"),
        "only the second has times": (night([WALK]), night([WALK], at="19:00"), "same"),
        "a flop at another time": (night(TWO, at="19:00"), night(TWO, at="22:00"), "may-be-a-copy"),
        "a conversion keeps the dealer's clock": (
            night([WALK], at="19:00"),
            converted(night([WALK], at="22:00")),
            "different",
        ),
        "a site has another clock": (night([WALK], at="22:00"), download(night([WALK])), "same"),
        "a time put right": (
            mine(night([WALK], at="19:00")),
            mine(night([WALK], at="22:00")),
            "same",
        ),
        "a date put right": (mine(night(TWO)), mine(later(TWO)), "changed"),
        "strangers": (night(TWO), night(TWO, names=STRANGERS), "different"),
        "one of three people": (night(TWO), night(TWO, names="Ann Eli Fay"), "different"),
        "two of four people": (
            night([steal(5)], names="Ann Ben Cy Dee"),
            night([steal(5)], names="Ann Ben Eli Fay"),
            "may-be-a-correction",
        ),
        "another bet": (night([flop(0)]), night([flop(0, 6)]), "may-be-a-correction"),
        "another bet, in one file": (mine(night([flop(0)])), mine(night([flop(0, 6)])), "changed"),
        "another bet in each hand": (
            night(TWO),
            night([flop(0, 6), flop(1, 6)]),
            "may-be-a-correction",
        ),
        "another card": (night([flop(0)]), night([flop(1)]), "may-be-a-correction"),
        "another card and bet": (night([flop(0)]), night([flop(1, 6)]), "different"),
        "another raise": (night([steal(5)]), night([steal(6)]), "may-be-a-correction"),
        "two other raises": (night(steals(5, 6)), night(steals(7, 8)), "different"),
        "a flop for a raise": (night([steal(5)]), night([flop(0)]), "may-be-a-correction"),
        "a raise for a flop": (night([flop(0)]), night([steal(5)]), "may-be-a-correction"),
        "another raise, and night": (night([steal(5)]), later([steal(6)]), "different"),
        "another raise, and table": (
            night([steal(5)]),
            night([steal(6)], table="Den"),
            "different",
        ),
        "another raise, on a site": (
            night([steal(5)]),
            download(night([steal(6)])),
            "may-be-a-correction",
        ),
        "another raise, the site's first": (
            download(night([steal(5)])),
            night([steal(6)]),
            "may-be-a-correction",
        ),
        "another raise, and stacks": (
            night([steal(5)]),
            night([steal(6)], stacks=(50, 50, 50)),
            "different",
        ),
        "another raise, and blinds": (
            night([steal(5)]),
            night([steal(6)], blinds="1/3"),
            "different",
        ),
        "other blinds, in one file": (
            mine(night([steal(5)])),
            mine(night([steal(6)], blinds="1/3")),
            "changed",
        ),
        "another raise and name": (
            night([steal(5)]),
            night([steal(6)], names="Ann Ben Di"),
            "may-be-a-correction",
        ),
        "another raise, with no dates": (
            night([steal(5)], day=None),
            night([steal(6)], day=None),
            "different",
        ),
        "another raise, in one file with no date": (
            mine(night([steal(5)], day=None)),
            mine(night([steal(6)], day=None)),
            "changed",
        ),
        "the same walk with other stacks": (
            night([WALK]),
            night([WALK], stacks=(50, 50, 50)),
            "may-be-a-correction",
        ),
        "three raises of four on another night": (
            night(steals(5, 6, 7, 8)),
            later(steals(5, 6, 7, 9)),
            "may-be-a-correction",
        ),
        "two raises of three on another night": (
            night(steals(5, 6, 7)),
            later(steals(5, 6, 9)),
            "different",
        ),
        "one flop of two on another night": (night(TWO), later(flops(0, 5)), "different"),
        "renumbered, with the same stacks": (night([steal(5)]), night([steal(5)], first=7), "same"),
        "renumbered, with other stacks": (
            night(TWO),
            later(TWO, first=7, stacks=(50, 50, 50)),
            "different",
        ),
        "a renumbered start": (
            night([*steals(5, 6, 7), WALK]),
            night(steals(5, 6, 7), first=11, table="Den"),
            "same",
        ),
        "a renumbered start, and then the whole": (
            night(steals(5, 6, 7), first=11, table="Den"),
            night([*steals(5, 6, 7), WALK]),
            "same",
        ),
        "too slight a renumbered start": (
            night([*steals(5, 6), WALK]),
            night(steals(5, 6), first=11, table="Den"),
            "different",
        ),
        "too slight a start, and then the whole": (
            night(steals(5, 6), first=11, table="Den"),
            night([*steals(5, 6), WALK]),
            "different",
        ),
        "a short renumbered end": (night(LONG), night(LONG, skip=5, first=1), "same"),
        "renumbered walks": (night([WALK] * 3), night([WALK] * 3, first=11, table="Den"), "same"),
        "half the hands and stacks under other numbers": (
            night([flop(0), steal(5)]),
            later([flop(0), steal(6)], first=11),
            "different",
        ),
        "a hand after midnight, under the night's date": (
            night([WALK], at="23:00") + lines_of("hand 2 01:00", WALK),
            night([WALK] * 2, skip=1, at="01:00"),
            "same",
        ),
        "a time and a raise put right": (
            mine(night([steal(5)], at="19:00")),
            mine(night([steal(6)], at="22:00")),
            "changed",
        ),
    }
)
def test_too_little_to_tell_is_a_doubt(case):
    *texts, expected = case
    assert answer(*files(*texts)) == expected


ROUND = steals(5, 6, 7)
AFRESH = {"first": 9, "stacks": (50, 60, 70)}


@cases(
    {
        "the stacks run on": (night(THREE), night(LONG, skip=3, table="Den"), "same"),
        "they run on with no date": (night(THREE, day=None), night(LONG, skip=3, day=None), "same"),
        "they run on a week later": (night(THREE), later(LONG, skip=3), "different"),
        "they run on past midnight": (
            night(THREE, at="23:50"),
            night(LONG, skip=3, day=SATURDAY, at="00:10"),
            "same",
        ),
        "later hands at the table that night": (night(THREE), night([WALK], **AFRESH), "same"),
        "the table's name in capitals": (
            night(THREE),
            night([WALK], table="KITCHEN", **AFRESH),
            "same",
        ),
        "tables with no name": (
            night(THREE, table=None),
            night([WALK], table=None, **AFRESH),
            "same",
        ),
        "later hands at another table": (
            night(THREE),
            night([WALK], table="Den", **AFRESH),
            "different",
        ),
        "later hands of strangers": (
            night(THREE),
            night([WALK], names=STRANGERS, **AFRESH),
            "different",
        ),
        "later hands of the two who stayed": (
            night([WALK], names="Ann Ben Cy Dee Eli"),
            night([WALK], names="Ann Ben Fay", **AFRESH),
            "same",
        ),
        "later hands with no date": (
            night(THREE, day=None),
            night([WALK], day=None, **AFRESH),
            "different",
        ),
        "after a short break": (
            night(THREE, at="13:00"),
            night([WALK], at="18:59", **AFRESH),
            "same",
        ),
        "after a long break": (
            night(THREE, at="13:00"),
            night([WALK], at="19:00", **AFRESH),
            "different",
        ),
        "after midnight, under the night's date": (
            night(THREE, at="23:00"),
            night([WALK], at="00:30", **AFRESH),
            "same",
        ),
        "long after midnight": (
            night(THREE, at="23:00"),
            night([WALK], at="10:00", **AFRESH),
            "different",
        ),
        "only the first has times": (night(THREE, at="13:00"), night([WALK], **AFRESH), "same"),
        "only the second has times": (night(THREE), night([WALK], at="19:00", **AFRESH), "same"),
        "a site's next hands": (download(night(LONG), 0, 3), download(night(LONG), 3), "same"),
        "a site's hands many hours on": (
            download(night(LONG), 0, 3),
            download(night(LONG), 4, later=23 * HOUR),
            "same",
        ),
        "a site's hands a day on": (
            download(night(LONG), 0, 3),
            download(night(LONG), 3, later=25 * HOUR),
            "different",
        ),
        "a site's later numbers from before": (
            download(night(LONG), 0, 3),
            download(night(LONG), 3, later=-HOUR),
            "different",
        ),
        "the end of a site's hand": (
            download(night(LONG), 0, 3),
            download(night(LONG), 3, 4, cut=2),
            "same",
        ),
        "a site's hands a week after typed ones": (
            night(THREE, day="2026-02-27"),
            download(night(LONG), 3),
            "different",
        ),
        "typed hands at another table than a site's": (
            download(night(THREE)),
            night([WALK], at="20:00", **AFRESH),
            "different",
        ),
        "a site's hands at another table than typed ones": (
            night(THREE, at="18:00"),
            download(night(LONG), 4),
            "different",
        ),
        "two tables of a tournament": (
            night(TWO, settings=CUP),
            night(flops(3, 4), settings=CUP, table="Den", names=STRANGERS),
            "same",
        ),
        "two tables for cash": (
            night(TWO),
            night(flops(3, 4), table="Den", names=STRANGERS),
            "different",
        ),
        "tables of two tournaments": (
            night(TWO, settings=CUP),
            night(flops(3, 4), settings="tournament Plate", table="Den", names=STRANGERS),
            "different",
        ),
        "next week's tournament": (
            night(TWO, settings=CUP),
            later(flops(3, 4), settings=CUP, table="Den", names=STRANGERS),
            "different",
        ),
        "a second tournament at one table": (
            night(TWO, settings=CUP),
            night(flops(3, 4), settings=CUP, names=STRANGERS),
            "different",
        ),
        "a misdeal is dealt again in the next file": (
            night([*TWO, "misdeal"]),
            night(THREE, skip=2),
            "same",
        ),
        "an unnumbered hand is no scrap of a later one": (
            night([WALK], at="13:00", **AFRESH),
            night([steal(5), WALK], at="14:00").replace("hand 1 14:00", "hand"),
            "different",
        ),
        "a site's next hand in the same second": (
            download(night([WALK])),
            download(night([steal(5)])).replace("hand #1", "hand #2"),
            "same",
        ),
        "a site's next hand exactly a day on": (
            download(night([WALK])),
            download(night([WALK]), later=24 * HOUR).replace("hand #1", "hand #2"),
            "different",
        ),
        "a site's tournament has no typed tables": (
            ("Cup", download(night(RISING))),
            night(TWO, settings=CUP, names=STRANGERS),
            "different",
        ),
    }
)
def test_what_carries_on_is_joined_in_either_order(case):
    *texts, expected = case
    one, other = files(*texts)
    assert answer(one, other) == answer(other, one) == expected


@cases(
    {
        "a round of walks, and the next": (night([WALK] * 3), night([WALK] * 6, skip=3), 0),
        "the next round of walks, and the first": (night([WALK] * 6, skip=3), night([WALK] * 3), 0),
        "a round of raises that is typed again": (night(ROUND), night(ROUND, first=4), 3),
        "a round of raises, and more that begin alike": (
            night(ROUND),
            night([*ROUND, *ROUND, WALK], skip=3),
            0,
        ),
        "a tournament's table under another name": (
            night(LONG, settings=CUP),
            night(LONG, settings=CUP, table="Den"),
            6,
        ),
        "a site's numbers do not move": (
            download(night(THREE)),
            download(night(THREE)).replace("hand #", "hand #1"),
            0,
        ),
        "four rounds of walks, and the next four": (
            night([WALK] * 12),
            night([WALK] * 24, skip=12),
            0,
        ),
        "the next four rounds, and the first": (night([WALK] * 24, skip=12), night([WALK] * 12), 0),
        "half the hands under other numbers": (
            night([flop(0), steal(5)]),
            later([flop(0), steal(6)], first=11),
            0,
        ),
        "most hands under other numbers": (
            night([*TWO, steal(5)]),
            later([*TWO, steal(6)], first=11),
            3,
        ),
        "a short table under another name, with a slip": (
            night([steal(5), WALK], settings=CUP),
            night([WALK, WALK], settings=CUP, table="Den"),
            2,
        ),
    }
)
def test_only_copies_of_a_hand_are_paired(case):
    *texts, expected = case
    assert len(compare(*files(*texts)).pairs) == expected


@cases(
    {
        "one moment": (download(night([WALK])), download(night([WALK])), "proved"),
        "an hour later": (download(night(LONG)), download(night(LONG), later=HOUR), "different"),
        "a day later": (download(night(LONG)), download(night(LONG), later=24 * HOUR), "different"),
        "other people": (
            download(night([WALK])),
            download(night([WALK], names=STRANGERS)),
            "different",
        ),
        "half of the people": (
            download(night([WALK], names="Ann Ben")),
            download(night([WALK], names="Ann Cy")),
            "different",
        ),
        "most of the people": (
            download(night([WALK])),
            download(night([WALK], names="Ann Ben Di Eli Fay")),
            "told-differently",
        ),
        "a hand with no seats yet": (
            download(night([WALK])),
            pokernow_csv(pokernow_hands(night([WALK]))[0][:1]),
            "proved",
        ),
        "a hand that gets its seats": (
            pokernow_csv(pokernow_hands(night([WALK]))[0][:1]),
            download(night([WALK])),
            "proved",
        ),
        "one hand of two": (
            download(night([WALK, WALK])),
            pokernow_csv(
                [
                    *pokernow_hands(night([WALK]))[0],
                    *pokernow_hands(night([WALK, WALK], names=STRANGERS))[1],
                ]
            ),
            "told-differently",
        ),
        "midnight is a time too": (
            download(night([WALK]), later=5 * HOUR),
            download(night([WALK])),
            "different",
        ),
    }
)
def test_a_sites_clock_decides(case):
    *texts, expected = case
    assert answer(*files(*texts)) == expected


TOP_UP = [*LONG[:5], f"{LONG[5]}; Ann buys in 50"]


@cases(
    {
        "a bet in another file": (night(LONG), night(SLIP), "told-differently", "4"),
        "a bet in one file": (mine(night(LONG)), mine(night(SLIP)), "changed", "4"),
        "a bet in a short night": (
            night(TWO),
            night([flop(0), flop(1, 6)]),
            "may-be-a-correction",
            "2",
        ),
        "a bet on standard input": (
            ("-", night(LONG)),
            ("-", night(SLIP)),
            "told-differently",
            "4",
        ),
        "the date": (mine(night(LONG)), mine(later(LONG)), "changed", "1"),
        "the table": (mine(night(LONG)), mine(night(LONG, table="Den")), "changed", "1"),
        "the dealer": (mine(night(LONG)), mine(night(LONG, settings="dealer Sam")), "changed", "1"),
        "the numbers": (mine(night(LONG)), mine(night(LONG, first=11)), "changed", "1"),
        "the stakes": (mine(night(LONG)), mine(night(LONG, settings="chip 1")), "changed", "1"),
        "the entry fee": (
            mine(night(LONG, settings=f"{CUP}; entry 20 for 100")),
            mine(night(LONG, settings=f"{CUP}; entry 30 for 100")),
            "changed",
            "1",
        ),
        "a setting before anyone acts": (
            mine(night([*LONG, "note soon"])),
            mine(night([*LONG, f"note soon; dealer Sam; {WALK}"])),
            "proved",
            None,
        ),
        "the last hand is lost": (mine(night(LONG)), mine(night(LONG[:5])), "lost-hands", "6"),
        "the first hand is lost": (mine(night(LONG)), mine(night(LONG, skip=1)), "lost-hands", "1"),
        "the last line is lost": (
            mine(night(LONG)),
            mine(night(LONG).removesuffix("BB f\n")),
            "lost-hands",
            "6",
        ),
        "a buy-in is lost": (mine(night(TOP_UP)), mine(night(LONG)), "lost-hands", "6"),
        "hands are added": (mine(night(THREE)), mine(night(LONG)), "proved", None),
        "another file has fewer": (night(LONG), night(THREE), "proved", None),
        "a conversion has fewer": (
            mine(converted(night(LONG))),
            mine(converted(night(THREE))),
            "proved",
            None,
        ),
        "a download drops old rows": (
            mine(download(night(LONG))),
            mine(download(night(LONG), 2)),
            "proved",
            None,
        ),
        "a download drops new rows": (
            mine(download(night(LONG))),
            mine(download(night(LONG), 0, 4)),
            "lost-hands",
            "6",
        ),
        "a download's day moves as it drops rows": (
            mine(download(night(LONG), later=5 * HOUR - 20)),
            mine(download(night(LONG), 3, later=5 * HOUR - 20)),
            "proved",
            None,
        ),
        "a buy-in is lost in a rewording": (
            mine(night(TOP_UP)),
            mine(reworded(night(LONG))),
            "lost-hands",
            "6",
        ),
        "a hand is taken back to its settings": (
            mine(night([*LONG, WALK])),
            mine(night([*LONG, "dealer Sam"])),
            "lost-hands",
            "7",
        ),
    }
)
def test_no_edit_is_taken_in_silence(case):
    *texts, expected, number = case
    old, new = files(*texts)
    hand = compare(old, new).hand
    assert (answer(old, new), hand and hand.record.number) == (expected, number)


def test_an_earlier_text_has_lost_nothing():
    earlier, grown = files(mine(night(THREE)), mine(night(LONG)))
    assert answer(grown, earlier) == "proved"


@cases(
    {
        "no hands in common": (night(TWO), later([WALK], **AFRESH), "proved"),
        "a short night": (night([WALK]), later([WALK]), "proved"),
        "other play": (night(TWO), night(flops(3, 4)), "told-differently"),
        "a site's other times": (download(night(TWO)), download(night(TWO), later=HOUR), "proved"),
    }
)
def test_the_user_may_say_that_two_are_one(case):
    *texts, expected = case
    assert answer(*files(*texts), said_to_be_one=True) == expected


@cases(
    {
        "a new date": (night(LONG), later(LONG)),
        "a new time": (night(LONG, at="13:00"), night(LONG, at="20:00")),
        "new stacks": (night(LONG), night(LONG, stacks=(50, 50, 50))),
        "a new third hand": (night(LONG), night([*TWO, flop(9), *LONG[3:]])),
    }
)
def test_two_games_of_one_text_are_different(case):
    first, second = parts_of("".join(case))
    (alone,) = parts_of(case[1].partition("hand 6")[0], 2)
    assert answer(first, second) == answer(first, alone) == answer(alone, first) == "different"
    assert len(compare(first, second).pairs) == len(LONG)
    assert answer(second, alone) == "proved"
    assert compare(first, second, said_to_be_one=True).proved


@cases(
    {
        "a copy": (night(LONG), night(LONG), True),
        "its start": (night(LONG), night(THREE), True),
        "more hands": (night(THREE), night(LONG), False),
        "a slip": (night(LONG), night(SLIP), False),
        "a walk on another night": (night([WALK]), later([WALK]), False),
        "a further buy-in": (night(LONG), night(TOP_UP), False),
        "a conversion, which has no buy-ins": (converted(night(TOP_UP)), night(TOP_UP), True),
    }
)
def test_a_text_has_all_of_another(case):
    *texts, expected = case
    assert has_all_of(*files(*texts)) is expected


@cases(
    {
        "all the stacks": (night([WALK], first=2, stacks=(100, 99, 101)), True),
        "a number is missed": (night([WALK], first=3, stacks=(100, 99, 101)), False),
        "two stacks of three": (night([WALK], first=2, stacks=(50, 99, 101)), True),
        "one stack of two": (night([WALK], first=2, names="Ben Cy", stacks=(99, 50)), True),
        "one stack of three": (night([WALK], first=2, stacks=(100, 100, 100)), False),
        "strangers": (night([WALK], first=2, names=STRANGERS, stacks=(100, 99, 101)), False),
    }
)
def test_stacks_run_on(case):
    text, expected = case
    assert runs_on(*files(night([WALK]), text)) is expected


def test_a_repeated_round_keeps_its_own_numbers():
    pairs = compare(*files(night(ROUND * 2), night(ROUND * 2, skip=3))).pairs
    assert [ours.record.number for ours, _ in pairs] == ["4", "5", "6"]


@cases(
    {
        "a hand that was not finished": night(["UTG f"]),
        "stacks that were not known": night([WALK], stacks=(100, "?", "?")),
    }
)
def test_stacks_run_on_past(case):
    assert runs_on(*files(case, night([WALK], first=2)))


def first_half(**options):
    return night(flops(0, 1), **options)


def second_half(**options):
    return night(flops(0, 1, 7, 8), skip=2, first=1, **options)


@cases(
    {
        "the stacks that were left": (first_half(), second_half(), "same"),
        "in either order": (second_half(), first_half(), "same"),
        "other stacks": (first_half(), night(flops(7, 8), stacks=[90, 104, 106]), "different"),
        "next week": (first_half(), second_half(day=NEXT_WEEK), "different"),
        "next week, by the clock": (
            first_half(at="20:00"),
            second_half(day=NEXT_WEEK, at="21:00"),
            "different",
        ),
        "after midnight": (first_half(at="23:40"), second_half(day=SATURDAY, at="00:15"), "same"),
        "after midnight, undated": (first_half(at="23:40"), second_half(at="00:15"), "same"),
        "after a long break": (first_half(at="11:00"), second_half(at="20:00"), "different"),
    }
)
def test_a_second_file_from_hand_1_again(case):
    old, new, right = case
    assert answer(*files(old, new)) == right


def test_a_game_that_was_cashed_out_is_over():
    (first,) = files(first_half())
    cashed = [f"{name} cashes out {stack // 100}" for name, stack in first.last.stacks_left.items()]
    assert answer(*files(first_half() + lines_of(*cashed), second_half())) == "different"
