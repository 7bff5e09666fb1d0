from handaudit.engine.core.transfers import transfers
from tests.support.logs import judge, money, table

FIRST = table("no-limit 1/2", 100, 100, 100), "Ann: folds; Ben: folds"


def test_seats_stacks_and_the_button_carry_over():
    audit = judge(*FIRST, "hand 2; Ben: folds; Cy: folds")
    assert audit.net == money(Ann=1, Ben=0, Cy=-1)
    assert [seat.stack for seat in audit.record.seats] == [10_000, 9_900, 10_100]


def test_one_miscount_gives_one_finding_whichever_figure_was_right():
    counted = (
        "hand 2; seat 1 Ann 100; seat 2 Ben 90 # stack-mismatch; "
        "seat 3 Cy 101; Ben: folds; Cy: folds"
    )
    for stack in (90, 99):
        judge(*FIRST, counted, f"Ben: cashes out {stack}")
        judge(
            *FIRST,
            counted,
            f"hand 3; Cy: folds; Ann: calls; Ben: raises to {stack} all-in; Ann: folds",
        )


def test_a_wrong_award_carries_over_as_paid():
    judge(*FIRST, "Ann: wins 2 # wrong-winner", "Ann: cashes out 102; Cy: cashes out 99")


def test_the_button_moves_on():
    judge(
        *FIRST,
        "hand 2; button 3 # wrong-button; Cy: folds; Ann: folds; hand 3; Ann: folds; Ben: folds",
    )


def test_a_misdeal_leaves_the_button():
    judge(*FIRST, "hand 2; misdeal; hand 3; Ben: folds; Cy: folds")


def test_players_sit_out_join_and_top_up():
    audit = judge(
        *FIRST,
        "Ben: sits out; Dee: buys in 19 seat 4 # wrong-buy-in; Ann: buys in 1",
        "hand 2; Cy: folds; Dee: folds",
    )
    assert audit.net == money(Ann=1, Cy=0, Dee=-1)


def test_a_gap_or_a_repeat_in_the_numbers():
    judge(*FIRST, "hand 3 # warning hand-gap; seat 1 Ann 7; seat 2 Ben 9; button 1; Ann: folds")
    judge(*FIRST, "hand 1 # warning conflicting-hand; Ben: folds; Cy: folds")


def test_tables_are_kept_apart():
    judge(
        "table A",
        *FIRST,
        "table B; hand 1; seat 1 Ann 30; seat 2 Dee 30; button 2; Dee: folds",
        "table A; hand 2; Ben: folds; Cy: folds; Ann: cashes out 101",
    )


def test_transfers_settle_everyone_in_few_payments():
    payments, left = transfers({"a": -5, "b": 7, "c": -9, "d": 5, "e": 2})
    assert (payments, left) == ([("a", "d", 5), ("c", "b", 7), ("c", "e", 2)], {})
    assert transfers({"a": -5, "b": 7})[1] == {"b": 2}
