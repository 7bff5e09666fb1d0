"""A cash room's money beside the pots."""

from decimal import Decimal

import pytest

from handaudit.parsers import audit_text
from tests.support.logs import judge, lines_of, money, table

START = table("no-limit 1/2", 100, 100, 100, settings="table Den; date 2026-03-06")
WRONGLY_PAID = (
    "Ann r 10; Ben f; Cy c; flop Kc 8d 3s; checks through; turn 5h; checks through; river 2c",
    "checks through; Cy shows Ks Qs; Ann shows 9c 9d; Ann wins 21",
)


def books(desk, *parts):
    desk.ingest(*parts)
    ledger = desk.json("ledger")
    assert ledger["balances"], ledger["books"]
    return ledger, {row["player"]: row for row in ledger["players"]}


def column(players, name):
    return {player: Decimal(row[name]) for player, row in players.items() if Decimal(row[name])}


def transfers(ledger):
    return {(one["from"], one["to"], Decimal(one["amount"])) for one in ledger["transfers"]}


def test_rake_drop_time_and_tips_are_shown_apart(desk):
    ledger, players = books(
        desk,
        START,
        "Ann r 20; Ben f; Cy c; flop Kc 8d 3s; Cy b 10; Ann f; rake 2; drop 1; Cy wins 38",
        "Cy tips 4; Ben pays time 8; Cy has 114; hand 2; all fold",
    )
    (book,) = ledger["books"]
    assert [Decimal(book[part]) for part in ("rake", "drop", "tips", "time", "house")] == [
        *(2, 1, 4, 8, 15)
    ]
    assert column(players, "net") == money(Ann=-19, Ben=-9, Cy=13)
    assert "2 in rake, 1 in drop, 8 in time and 4 in tips" in " ".join(
        desk.run("ledger").out.split()
    )


def test_a_loan_is_repaid_in_the_settlement(desk):
    ledger, players = books(
        desk, START, "all fold; Ann lends Ben 50; Ben has 149; hand 2; all fold"
    )
    assert column(players, "net") == money(Ann=1, Ben=-1)
    assert column(players, "borrowed") == money(Ann=-50, Ben=50)
    assert transfers(ledger) == {("Ben", "Ann", 1)}


def test_a_loan_that_is_paid_back_in_chips_is_not_charged_again(desk):
    ledger, players = books(desk, START, "chop; Ann lends Ben 50; Ben pays Ann back 50")
    assert (column(players, "net"), column(players, "borrowed"), ledger["transfers"]) == (
        {},
        {},
        [],
    )


def test_a_repayment_clears_the_debt_and_keeps_the_finding(desk):
    _, players = books(desk, START, *WRONGLY_PAID, "Ann pays Cy 21 for hand 1; hand 2; all fold")
    corrected = {row["player"]: row for row in desk.json("ledger", "--corrected")["players"]}
    assert column(players, "net") == column(corrected, "net") == money(Ann=-9, Ben=-1, Cy=10)
    assert [row["code"] for row in desk.json("findings")] == ["wrong-winner"]
    assert "Ann has since paid Cy 21." in desk.run("check", "night.hands", status=1).out


def test_a_move_to_another_table_is_no_new_buy_in(desk):
    _, players = books(
        desk,
        START,
        "Ann r 6; all fold; Ann moves to table Hall seat 4; Cy moves to seat 7; hand 2; all fold",
        "table Hall; Dee buys in 80 seat 1; hand 1; button 1; Dee folds; Ann cashes out 104",
    )
    assert (Decimal(players["Ann"]["bought_in"]), Decimal(players["Ann"]["net"])) == (100, 4)
    assert desk.json("findings") == []


def test_a_count_of_one_stack_is_checked():
    judge(START, "Ann r 6; all fold; Ann has 104 # stack-mismatch; hand 2; all fold")


@pytest.mark.parametrize("play", ["Ann folds; chop", "chop", "folds around, blinds chop"])
def test_a_chop(play):
    assert judge(START, play).net == money(Ann=0, Ben=0, Cy=0)


@pytest.mark.parametrize("play", ["Ann calls; chop", "Ann r 6; Ben c; Cy c; chop"])
def test_only_the_blinds_chop(play):
    assert judge_loosely(START, play).verdict != "valid"


def judge_loosely(*parts):
    return audit_text(lines_of(*parts))[-1]


def test_three_blinds():
    start = table("no-limit 1/2", 100, 100, 100, 100, settings="blinds 1/2/5")
    judge(start, "Ann raises to 9 # bet-too-small")
    assert judge(start, "Ann raises to 10; all fold").net == money(Ann=8, Ben=-1, Cy=-2, Dee=-5)


def test_a_kill_pot_doubles_the_bets():
    start = table("fixed-limit 4/8", 100, 100, 100, 100) + "kill Ann"
    audit = judge(start, "Dee calls 8; Ann checks; Ben f; Cy f; flop Kc 8d 3s; Dee bets 8; Ann f")
    assert audit.net == money(Ann=-8, Ben=-2, Cy=-4, Dee=14)
    judge(start, "Dee calls 4 # wrong-call")


@pytest.mark.parametrize(
    ("rules", "hand_4"),
    [
        ("missed_blinds: free", "hand 4; all fold"),
        ("missed_blinds: posted", "hand 4 # wrong-blind; all fold"),
        ("missed_blinds: posted", "hand 4; Dee posts big blind 2; Dee r 6; all fold"),
    ],
)
def test_missed_blinds_are_a_house_rule(rules, hand_4):
    start = table("no-limit 1/2", 100, 100, 100, 100, 100)
    away = "all fold; Dee sits out; hand 2; all fold; hand 3; all fold; Dee sits in"
    judge(start, away, hand_4.replace("Dee r 6", "folds to Dee; Dee r 6"), rules=rules)
