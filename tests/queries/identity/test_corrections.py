"""What a new text of a game does to the earlier ones."""

from handaudit.queries.identity.corrections import (
    has_grown,
    has_more_than,
    is_a_backup,
    plainly_corrects,
    replaced_by,
)
from handaudit.queries.store.journal import Kind
from tests.queries.identity.texts import (
    GONE,
    LONG,
    NEXT_WEEK,
    SATURDAY,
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
    said,
    steal,
    steals,
)

SLIP = [*LONG[:3], flop(3, bet=6), *LONG[4:]]
RIGHT, WRONG = night(LONG), night(SLIP)
MISDATED = night(LONG, day=NEXT_WEEK)
START, END = night(LONG[:3]), night(LONG, skip=3)


@cases(
    {
        "more hands": (mine(START), mine(RIGHT), True),
        "in another file": (START, RIGHT, False),
        "a comment at the top": (mine(START), mine(f"# Friday\n{RIGHT}"), True),
        "a slip": (mine(RIGHT), mine(WRONG), False),
        "only the next hands": (mine(START), mine(END), False),
        "another dealer": (mine(START), mine(night(LONG, settings="dealer Sam")), False),
        "a last line that is changed": (
            mine(night([f"{steal(5)}; Ann wins 5"])[:-1]),
            mine(night([f"{steal(5)}; Ann wins 50"])),
            False,
        ),
        "a setting that is added to an open hand": (
            mine(night(["UTG f"])),
            mine(night(["UTG f; dealer Sam; SB f; hand 2"])),
            True,
        ),
        "an open hand turns out a misdeal": (
            mine(night([WALK, "UTG f"])),
            mine(night([WALK, "UTG f; misdeal"])),
            True,
        ),
    }
)
def test_a_file_has_grown(case):
    *texts, expected = case
    assert has_grown(*files(*texts)) is expected


def test_a_second_game_in_a_file_is_not_the_first_grown():
    (old,) = parts_of(START, 1, "mine")
    assert [has_grown(old, new) for new in parts_of(START + MISDATED, 2, "mine")] == [True, False]


@cases(
    {
        "the replaced text": (mine(WRONG), mine(RIGHT), WRONG, True),
        "the replaced text, in its own file": (mine(WRONG), mine(RIGHT), mine(WRONG), True),
        "a piece with the fault": (mine(WRONG), mine(RIGHT), night(SLIP[:4]), True),
        "a piece without it": (mine(WRONG), mine(RIGHT), START, False),
        "the right text": (mine(WRONG), mine(RIGHT), RIGHT, False),
        "the fault, and more hands": (mine(WRONG), mine(RIGHT), night([*SLIP, WALK]), False),
        "the wrong date": (mine(MISDATED), mine(RIGHT), MISDATED, True),
        "the wrong date, in its own file": (mine(MISDATED), mine(RIGHT), mine(MISDATED), True),
        "the fault under a new date": (mine(WRONG), mine(RIGHT), night(SLIP, day=NEXT_WEEK), True),
        "its own file gets a new date": (
            mine(WRONG),
            mine(RIGHT),
            mine(night(SLIP, day=NEXT_WEEK)),
            False,
        ),
        "a hand that was struck out": (
            mine(RIGHT),
            mine(night(LONG[:5])),
            night(LONG, skip=5),
            True,
        ),
        "the other piece of a file cut in two": (
            mine(RIGHT),
            mine(night(LONG[:4])),
            night(LONG, skip=4),
            False,
        ),
        "the whole of a file cut in two": (mine(RIGHT), mine(START), RIGHT, True),
        "a conversion of the hands struck out": (
            mine(RIGHT),
            mine(START),
            converted(RIGHT, skip=3),
            True,
        ),
        "hands struck out with a correction": (
            mine(WRONG),
            mine(night(LONG[:4])),
            night(SLIP, skip=4),
            True,
        ),
        "a sound piece that is a buy-in longer": (
            mine(night([*LONG[:5], f"{LONG[5]}; Ann buys in 5"])),
            mine(RIGHT),
            night([*LONG[:5], f"{LONG[5]}; Ann buys in 5"]),
            False,
        ),
        "its own file loses the hand with the fault": (
            mine(WRONG),
            mine(RIGHT),
            mine(START),
            False,
        ),
        "its own file gets the old heading, and loses hands": (
            mine(night(LONG, settings="dealer Sam")),
            mine(RIGHT),
            mine(night(LONG[:3], settings="dealer Sam")),
            False,
        ),
    }
)
def test_a_backup_of_a_replaced_text(case):
    *texts, expected = case
    replaced, right, part = files(*texts)
    assert is_a_backup(part, replaced, [right]) is expected


def short(to, **options):
    return night([steal(to)], **options)


@cases(
    {
        "its earlier text": ([mine(WRONG)], mine(RIGHT), [1]),
        "another file that differs": ([WRONG], RIGHT, [1]),
        "a copy": ([RIGHT], RIGHT, []),
        "a copy under another date": ([MISDATED], RIGHT, [1]),
        "a conversion under another date": ([converted(MISDATED)], RIGHT, []),
        "a conversion corrects no date": ([MISDATED], converted(RIGHT), []),
        "hands after midnight": (
            [night(LONG, skip=3, day=SATURDAY, at="00:10")],
            night(LONG[:3], at="23:50"),
            [],
        ),
        "another night": ([short(6, day=NEXT_WEEK)], short(5), []),
        "a short text that differs": ([short(6)], short(5), [1]),
        "its own text, but not a game that looks like it": (
            [short(7), mine(short(6))],
            mine(short(5)),
            [2],
        ),
        "its own text, and a backup of that": ([short(6), mine(short(6))], mine(short(5)), [1, 2]),
        "its own text, and what surely differs": (
            [night([*SLIP, WALK]), mine(WRONG)],
            mine(RIGHT),
            [1, 2],
        ),
        "all its own texts": ([mine(short(7)), mine(short(6))], mine(short(5)), [1, 2]),
        "not another game that its file once held": (
            [mine(night(steals(5, 8))), mine(night(steals(7, 6)))],
            mine(night(steals(5, 6))),
            [2],
        ),
        "a renamed file with more hands": ([(GONE, RIGHT)], START, [1]),
        "a short renamed file": ([(GONE, night([WALK, WALK]))], night([WALK]), [1]),
        "a renamed file with other numbers": ([(GONE, night(LONG, first=11))], RIGHT, [1]),
        "a file that was only renamed": ([(GONE, RIGHT)], RIGHT, []),
        "a file with more hands that is still there": ([RIGHT], START, []),
        "a lost file that began earlier": ([(GONE, RIGHT)], END, []),
        "a lost download": ([(GONE, download(RIGHT))], START, []),
        "a lost file of another game": ([(GONE, night(flops(7, 8, 9)))], START, []),
        "a conversion to a dealer log under another date": (
            [converted(MISDATED, "dealer-log")],
            RIGHT,
            [],
        ),
    }
)
def test_what_a_correction_replaces(case):
    others, winner, expected = case
    *others, winner = files(*others, winner)
    for order in (others, others[::-1]):
        assert sorted(part.log.part_id for part in replaced_by(winner, order, said())) == expected


def test_a_game_that_was_said_to_be_another_is_not_replaced():
    other, winner = files(WRONG, RIGHT)
    assert replaced_by(winner, [other], said((Kind.DIFFERENT, 1, 2))) == []


@cases(
    {
        "the same hands": (WRONG, RIGHT, False),
        "later hands": (WRONG, night(LONG[:4]), True),
        "earlier hands": (WRONG, END, True),
        "its own file's hands were struck out": (mine(WRONG), mine(night(LONG[:4])), False),
        "so were a renamed file's": ((GONE, WRONG), night(LONG[:4]), False),
        "and a short renamed file's": ((GONE, night(steals(5, 6))), short(7), False),
        "the same single hand": (short(5), short(6), False),
    }
)
def test_a_loser_keeps_the_hands_that_only_it_has(case):
    *texts, expected = case
    assert has_more_than(*files(*texts)) is expected


def test_a_files_later_hands_outlast_a_return_to_its_earlier_text():
    winner, loser = files(mine(night(LONG[:4])), mine(WRONG))
    assert has_more_than(loser, winner)


@cases(
    {
        "nothing is changed": (START, RIGHT, False),
        "a slip in a long night": (WRONG, RIGHT, True),
        "two slips in a long night": (night([*SLIP[:5], flop(5, 6)]), RIGHT, True),
        "the last hand is taken back": (RIGHT, night(LONG[:5]), True),
        "two hands are lost": (RIGHT, night(LONG[:4]), False),
        "a slip in three hands": (night(steals(5, 6, 7)), night(steals(5, 6, 8)), True),
        "a sound hand of two is changed": (night(steals(5, 6)), night(steals(5, 8)), False),
        "a faulty hand of two is changed": (night(steals(3, 6)), night(steals(5, 6)), True),
        "two slips in a short night": (
            night(steals(5, 6, 7, 8, 9)),
            night(steals(5, 6, 7, 4, 4)),
            False,
        ),
        "a slip and a lost hand in a short night": (
            night(steals(5, 6, 7, 8)),
            night(steals(5, 6, 9)),
            False,
        ),
        "a sound hand of two is taken back": (night(steals(5, 6)), short(5), False),
        "a faulty hand of two is taken back": (night(steals(5, 3)), short(5), True),
    }
)
def test_a_followed_file_is_plainly_corrected(case):
    old, new, expected = case
    assert plainly_corrects(*files(mine(old), mine(new))) is expected


@cases(
    {
        "the replaced text": (mine(WRONG), mine(RIGHT), WRONG, True),
        "its own file gets a new date": (
            mine(WRONG),
            mine(RIGHT),
            mine(night(SLIP, day=NEXT_WEEK)),
            False,
        ),
        "the other piece of a file cut in two": (mine(RIGHT), mine(START), END, False),
    }
)
def test_a_further_file_of_the_game_changes_no_backup(case):
    *texts, expected = case
    further, replaced, right, part = files(night([*LONG, WALK], skip=6), *texts)
    assert is_a_backup(part, replaced, [right, further]) is expected
