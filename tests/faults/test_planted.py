from handaudit.cli.views.explanations import explanations
from tests.faults.harness import run


def test_planted_faults_are_caught_and_named():
    tally = run(seed=7, each=12)
    errors = {code for code, entry in explanations().items() if entry.severity == "error"}
    assert set(tally.by_code) == errors
    assert tally.total.caught == tally.total.planted > 800
    assert tally.total.exact >= 0.97 * tally.total.planted
    assert all(score.exact >= 0.9 * score.planted for score in tally.by_source.values())
    assert not tally.unbalanced
