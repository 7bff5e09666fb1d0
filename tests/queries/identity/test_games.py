"""From parts and the user's answers to games and their questions."""

from datetime import datetime

from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.games import games_of, linked, questions_about
from handaudit.queries.identity.match_keys import match_keys
from handaudit.queries.store.journal import Entry, Kind
from tests.queries.identity.texts import (
    LONG,
    NEXT_WEEK,
    RISING,
    SATURDAY,
    STRANGERS,
    WALK,
    cases,
    download,
    files,
    flop,
    flops,
    night,
    said,
    steal,
    steals,
)
from tests.support.logs import lines_of

SAME, DIFFERENT, REPLACES = Kind.SAME, Kind.DIFFERENT, Kind.REPLACEMENT
RIGHT, WRONG = night(LONG), night([*LONG[:3], flop(3, bet=6), *LONG[4:]])
START, END = night(LONG[:3]), night(LONG, skip=3)
OTHER = night(flops(7, 8, 9), stacks=(50, 50, 50))
AFRESH = night([WALK], first=9, stacks=(10, 20, 30))


@cases(
    {
        "two games": ([START, OTHER], [], [[1], [2]]),
        "a copy": ([RIGHT, OTHER, RIGHT], [], [[1, 3], [2]]),
        "a doubt holds both": ([RIGHT, WRONG], [], [[1, 2]]),
        "pieces that only the whole joins": (
            [night(LONG[:3], day=NEXT_WEEK), END, RIGHT],
            [],
            [[1, 2, 3]],
        ),
        "an end goes with the stacks that run on": ([OTHER, START, END], [], [[1], [2, 3]]),
        "even if it came first": ([END, OTHER, START], [], [[1, 3], [2]]),
        "or else with the nearest numbers": ([OTHER, RIGHT, AFRESH], [], [[1], [2, 3]]),
        "even if those came last": ([AFRESH, OTHER, RIGHT], [], [[1, 3], [2]]),
        "a short piece goes where it agrees": (
            [night(steals(6, 7)), night(steals(5, 8)), night(steals(5))],
            [],
            [[1], [2, 3]],
        ),
        "a doubt comes before a mere date": (
            [
                night(flops(7, 8, 9, 10), stacks=(50, 50, 50)).replace("hand 4", "hand 6"),
                night([WALK] * 6, skip=2) + lines_of("hand 7", steal(5)),
                night([steal(6)], first=7),
            ],
            [],
            [[1], [2, 3]],
        ),
        "said to be different": ([RIGHT, RIGHT], [(DIFFERENT, 1, 2)], [[1], [2]]),
        "a third does not join them": ([RIGHT, RIGHT, RIGHT], [(DIFFERENT, 2, 1)], [[1, 3], [2]]),
        "proof comes before agreement": (
            [night(LONG[:1]), RIGHT, RIGHT],
            [(DIFFERENT, 1, 2)],
            [[1], [2, 3]],
        ),
        "said to be one": ([START, OTHER], [(SAME, 1, 2)], [[1, 2]]),
        "one replaces the other": ([START, OTHER], [(REPLACES, 1, 2)], [[1, 2]]),
        "the later answer holds": ([START, OTHER], [(SAME, 1, 2), (DIFFERENT, 2, 1)], [[1], [2]]),
        "answers join by way of a third": (
            [START, OTHER, night([WALK])],
            [(SAME, 1, 3), (SAME, 2, 3)],
            [[1, 2, 3]],
        ),
        "an answer comes before stacks that run on": (
            [START, END, night(flops(7, 8))],
            [(SAME, 2, 3)],
            [[1], [2, 3]],
        ),
        "a chain of doubts": (
            [night([flop(0)]), night([flop(0, 6)]), night([flop(1, 6)])],
            [],
            [[1, 2, 3]],
        ),
        "a slight piece that agrees with a misdated whole": (
            [START, night([*LONG[:3], WALK], skip=3), night([*LONG[:3], WALK], day=NEXT_WEEK)],
            [],
            [[1, 2, 3]],
        ),
        "two games that only begin alike": (
            [night([WALK, *flops(0, 1)]), night([WALK, *flops(7, 8)]), AFRESH],
            [],
            [[1, 3], [2]],
        ),
    }
)
def test_parts_make_games(case):
    texts, answers, expected = case
    games = games_of(files(*texts)[::-1], said(*answers))
    assert [[part.log.part_id for part in game.parts] for game in games] == expected


@cases(
    {
        "a copy": ([RIGHT, RIGHT], [], []),
        "a slip": ([RIGHT, WRONG], [], [("told-differently", 1, 2, "4")]),
        "a slip in what is said to be one": (
            [RIGHT, WRONG],
            [(SAME, 1, 2)],
            [("told-differently", 1, 2, "4")],
        ),
        "the first is right": ([RIGHT, WRONG], [(REPLACES, 1, 2)], []),
        "the second is right": ([WRONG, RIGHT], [(REPLACES, 2, 1)], []),
        "other hands in one game": ([START, OTHER], [], [("told-differently", 1, 2, "1")]),
        "the same hands at another date": ([night([WALK]), night([WALK], day=NEXT_WEEK)], [], []),
        "a short piece at another date": (
            [night(LONG[:1]), night(LONG, day=NEXT_WEEK)],
            [],
            [("may-be-a-copy", 1, 2, None)],
        ),
        "the whole answers for the piece": (
            [night(LONG[:1]), night(LONG, day=NEXT_WEEK), RIGHT],
            [],
            [],
        ),
        "a copy of the piece does not": (
            [night(LONG[:1]), night(LONG, day=NEXT_WEEK), night(LONG[:1])],
            [],
            [("may-be-a-copy", 1, 2, None), ("may-be-a-copy", 2, 3, None)],
        ),
        "a shared start settles no slip": (
            [RIGHT, WRONG, START],
            [],
            [("told-differently", 1, 2, "4")],
        ),
        "rising blinds and no winner": (
            [download(night(RISING))],
            [],
            [("may-be-cash", 1, 1, None)],
        ),
    }
)
def test_the_questions_about_a_game(case):
    texts, answers, expected = case
    questions = questions_about(files(*texts), said(*answers))
    assert [(q.doubt, q.old.log.part_id, q.new.log.part_id, q.hand) for q in questions] == expected


def test_links_make_sets():
    assert linked([(1, 2), (5, 6), (3, 4), (2, 3), (4, 1), (4, 7)]) == [{1, 2, 3, 4, 7}, {5, 6}]


@cases(
    {
        "its correction": ([(DIFFERENT, 1, 2), (REPLACES, 3, 1)], True),
        "not its copy": ([(DIFFERENT, 1, 2), (SAME, 3, 1)], False),
        "not another's correction": ([(DIFFERENT, 1, 2), (REPLACES, 3, 4)], False),
        "only what was told apart": ([(SAME, 1, 2), (REPLACES, 3, 1)], False),
    }
)
def test_a_game_stays_apart_from(case):
    entries, expected = case
    answers, (_, other, heir) = said(*entries), files(START, START, START)
    assert answers.are_different(heir, other) is answers.are_different(other, heir) is expected
    assert not answers.are_one_game(heir, other)


def test_the_last_word_on_cash_or_tournament_holds():
    words = [{"games": [1, 2], "played_as": "cash"}, {"games": [2], "played_as": "tournament"}]
    entries = [Entry(1, datetime(2026, 3, 7), Kind.PLAYED_AS, word, False) for word in words]
    assert Answers(entries).played_as == {1: "cash", 2: "tournament"}


def undated(hands, **options):
    return night(hands, day=None, **options)


CUP = "tournament Cup"
OTHER_NIGHT = {"day": NEXT_WEEK, "stacks": (50, 50, 50)}
ELSEWHERE = {"first": 9, "stacks": (10, 20, 30)}


@cases(
    {
        "a hand with a board": (START, night(LONG[:1], day=NEXT_WEEK, **ELSEWHERE), True),
        "a raise with its stacks": (night([steal(5)]), night([steal(5)], day=NEXT_WEEK), True),
        "not a raise with other stacks": (
            night([steal(5)]),
            night([steal(5)], day=NEXT_WEEK, stacks=(9, 9, 9)),
            False,
        ),
        "not another raise": (night([steal(5)]), night([steal(6)], **OTHER_NIGHT), False),
        "not a walk": (night([WALK]), night([WALK], **OTHER_NIGHT), False),
        "the stacks that were left": (
            night([WALK]),
            night([WALK] * 2, skip=1, first=1, day=SATURDAY),
            True,
        ),
        "a renumbered copy of walks": (undated([WALK]), undated([WALK], first=9), True),
        "a person that day": (START, night([WALK], table="Den", **ELSEWHERE), True),
        "a table that day": (START, night([WALK], names=STRANGERS), True),
        "a tournament that day": (
            night([WALK], settings=CUP),
            night([WALK], table="Den", names=STRANGERS, settings=CUP),
            True,
        ),
        "not the day alone": (night([WALK]), night([WALK], table="Den", names=STRANGERS), False),
        "the day before a later piece": (START, night([WALK], day=SATURDAY, first=2), True),
        "not the day before a first hand": (START, night([WALK], day=SATURDAY), False),
        "the day on which it ends": (
            night([WALK], at="23:00") + lines_of("hand 2 01:00", WALK),
            night([steal(5)], day=SATURDAY),
            True,
        ),
        "not the first day that there is": (START, night([WALK], day="0001-01-01", first=2), False),
        "with no date, a number and its stacks": (
            undated([WALK] * 4),
            undated([WALK] * 3, skip=2),
            True,
        ),
        "with no date, a first stack": (
            undated([WALK]),
            undated([steal(5)], stacks=(100, 50, 50)),
            True,
        ),
        "with no date, stacks that run on": (
            undated([WALK]),
            undated([WALK], first=2, stacks=(5, 99, 5)),
            True,
        ),
        "with no date, a number and its raise": (
            undated([steal(5)]),
            undated([steal(5)], stacks=(9, 9, 9)),
            True,
        ),
        "not where there are boards to go by": (
            undated([steal(5), flop(0)]),
            undated([steal(5), flop(1)], stacks=(9, 9, 9)),
            False,
        ),
        "not a number and its walk": (undated([WALK]), undated([WALK], stacks=(9, 9, 9)), False),
        "not stacks under other numbers": (undated([WALK]), undated([steal(5)], first=9), False),
        "not a raise under other numbers": (
            undated([steal(5)]),
            undated([steal(5)], **ELSEWHERE),
            False,
        ),
        "the day on which it begins": (
            night([WALK], at="23:00") + lines_of("hand 2 01:00", WALK),
            night([steal(5)]),
            True,
        ),
    }
)
def test_related_parts_are_found_by(case):
    *texts, expected = case
    one, other = map(match_keys, files(*texts))
    assert bool(one & other) is expected


def test_a_replacement_is_of_one_game_and_goes_one_way():
    answers, (right, wrong) = said((REPLACES, 1, 2)), files(RIGHT, WRONG)
    assert answers.are_one_game(right, wrong) and answers.are_one_game(wrong, right)
    assert answers.overrules(right, wrong) and not answers.overrules(wrong, right)


def test_an_entry_may_name_no_parts():
    answers = Answers([Entry(1, datetime(2026, 3, 7), REPLACES, {}, False)])
    assert not answers.are_one_game(*files(RIGHT, WRONG))
