"""Whatever a log says of a hand is checked, and so is the house."""

import pytest

from tests.parsers.test_pokerstars import GGPOKER, HAND, edited
from tests.support.logs import judge, money, table

THREE = table("no-limit 1/2", 100, 100, 100)
PAID = "Ann collected $40 from pot"
# Kings have 17.4% against aces of the same suits, and the pot is 40 after the rake.
CASHED = f"{PAID}\nBen cashed out the hand for ${{}} | Cash Out Fee $0.07"


def found(audit):
    return [
        (finding.severity, finding.code)
        for finding in audit.findings
        if finding.code != "unverified-showdown"
    ]


@pytest.mark.parametrize(
    ("old", "new", "severity", "code"),
    [
        ("Board [2c 7d Jh 3s 9d]", "Board [2c 7d Jh 3s 8d]", "error", "card-mismatch"),
        ("showed [Ks Kd] and", "showed [Ks Ks] and", "error", "duplicate-card"),
        ("Cy (big blind) folded before Flop", "Cy won", "error", "wrong-summary"),
        ("Seat 3: Cy (big blind)", "Seat 3: Zed (big blind)", "error", "wrong-summary"),
        ("showed [Ks Kd] and lost with a pair of Kings", "folded", "error", "wrong-summary"),
        ("folded before Flop", "folded on the Turn", "warning", "wrong-summary"),
        ("Cy (big blind)", "Cy (button)", "warning", "wrong-summary"),
        ("lost with a pair of Kings", "lost with a flush", "warning", "wrong-summary"),
        (PAID, f"{PAID}\nZed collected $5 from pot", "error", "wrong-winner"),
    ],
)
def test_a_summary_must_agree_with_its_hand(old, new, severity, code):
    assert found(edited(old, new)) == [(severity, code)]


def test_words_before_a_players_fate_are_passed_over():
    words = "Cy (big blind) bought time bank card ($0.05), folded"
    assert found(edited("Cy (big blind) folded", words, text=GGPOKER)) == []


@pytest.mark.parametrize(("fee", "severity"), [(10, "warning"), (30, "error")])
def test_fees_count_toward_the_take(fee, severity):
    audit = edited("$40", f"${40 - fee}", "Rake $2", f"Rake $2 | Jackpot ${fee}", text=GGPOKER)
    assert found(audit) == [(severity, "wrong-rake")]


@pytest.mark.parametrize(
    ("amount", "severities"),
    [("6.87", []), ("7.70", ["warning"]), ("9", ["error"]), ("3", ["error"]), ("43", ["error"])],
)
def test_a_cash_out_is_the_equity_less_the_fee(amount, severities):
    audit = edited(PAID, CASHED.format(amount))
    assert found(audit) == [(severity, "wrong-cash-out") for severity in severities]


def test_a_player_who_folded_cannot_cash_out():
    audit = edited(PAID, CASHED.format(1).replace("Ben", "Cy"))
    assert "not in the hand" in audit.errors[0].message


@pytest.mark.parametrize(
    ("risk", "severities"),
    [("7.28", []), ("2.20", []), ("0.70", ["note"]), ("15", ["error"])],
    ids=["before the flop", "on the turn", "in part", "too dear"],
)
def test_a_cash_out_on_the_side_may_be_taken_on_any_street(risk, severities):
    line = f"Ann: Pays Cashout Risk (${risk})\n*** SHOW DOWN ***"
    audit = edited("*** SHOW DOWN ***", line, text=GGPOKER)
    assert found(audit) == [(severity, "wrong-cash-out") for severity in severities]


def test_a_tax_that_the_awards_show_was_not_taken():
    audit = edited("Rake $2", "Rake $2 | Tax $0.50", text=GGPOKER)
    assert (found(audit), audit.net) == ([], money(Ann=20, Ben=-20, Cy=-2))


def test_a_hand_that_pays_is_not_void():
    judge(THREE, "Ann: raises to 6; Ben: folds; Cy: folds; Ann: wins 5; misdeal # wrong-misdeal")
    assert judge(THREE, "Ann: raises to 6; misdeal").verdict == "void"


def test_a_player_who_mucks_in_mid_hand_is_out():
    judge(
        THREE,
        "Ann: calls; Ben: calls; Cy: checks; flop 2c 7d Jh; Ben: mucks; Cy: bets 4; Ann: calls",
        "turn 3s; Ben: bets 10 # inactive-player; Cy: bets 10; Ann: folds",
    )


def test_a_post_comes_before_the_play():
    judge(THREE, "Ann: calls; Ben: calls; Cy: checks; Ann: posts straddle 4 # wrong-blind")


def test_an_unshown_winner_must_be_able_to_hold_a_better_kept_hand():
    start = (
        THREE,
        "fluffer Cy; offered AcKc 8d3s JhJs Td4h; kept AcKc JhJs; Ann: all-in; Ben: calls",
    )
    end = "turn 3h; river 4d; Ann: shows Jh Js"
    judge(*start, "flop 2c 7d 9s", end, "Ben: wins 200 # wrong-winner")
    assert judge(*start, "flop 2c 7d Ks", end, "Ben: wins 200").verdict == "valid"


def test_a_header_with_one_space_is_judged_like_any_other():
    audit = edited("#101:  Hold", "#101: Hold", "raises $28", "raises $27", text=HAND)
    assert found(audit) == [("error", "amount-mismatch")]
