from itertools import repeat
from types import SimpleNamespace

from handaudit.engine.judging.readings import best_reading


def reading(errors):
    return SimpleNamespace(errors=["error"] * errors)


def test_the_fewest_errors_win_and_the_earlier_reading_wins_a_tie():
    first, second = reading(1), reading(1)
    assert best_reading(reading(3), [reading(2), first, second]) is first
    assert best_reading(first, [second]) is first


def test_nothing_is_audited_after_a_legal_reading():
    legal, spare = reading(0), reading(0)
    others = iter([legal, spare])
    assert best_reading(spare, others) is spare
    assert best_reading(reading(1), others) is legal
    assert next(others) is spare


def test_a_caller_may_accept_only_a_legal_reading():
    usual, legal = reading(2), reading(0)
    assert best_reading(usual, [reading(1)], only_if_legal=True) is usual
    assert best_reading(usual, [reading(1), legal], only_if_legal=True) is legal


def test_the_search_ends_within_its_budget():
    usual = reading(1)
    assert best_reading(usual, repeat(reading(1))) is usual
