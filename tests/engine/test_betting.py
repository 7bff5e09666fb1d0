import pytest

from tests.support.logs import judge, money, table

NO_LIMIT = table("no-limit 1/2", 1000, 1000, 1000)
LIMPED = "Ann: calls; Ben: calls; Cy: checks; flop 2c 7d Jh"


@pytest.mark.parametrize(
    "play",
    [
        "Ben: folds # out-of-turn; Ann: folds",
        "Ann: folds; Ben: calls 1; Ann: checks # inactive-player; Cy: checks",
        "Ann: checks # illegal-check; Ben: folds",
        "Ann: calls 3 # wrong-call",
        "Ann: raises to 3 # bet-too-small",
        "Ann: raises to 1001 # over-stack",
        "Ann: raises 4 to 8 # amount-mismatch",
        "Ann: raises to 8 all-in # amount-mismatch",
        "Ann: calls; Ben: calls; flop 2c 7d Jh # early-card",
        f"{LIMPED}; Ben: bets 1 # bet-too-small",
        f"{LIMPED}; Ben: calls # warning misnamed-action",
        f"{LIMPED}; Ben: bets 4; Cy: bets 8 # warning misnamed-action",
        f"{LIMPED}; Ben: folds; Cy: folds",
        f"{LIMPED}; Ben: bets 60; Cy: raises to 160; Ann: raises to 360; Ben: raises to 560",
        f"{LIMPED}; Ben: bets 60; Cy: raises to 160; Ann: raises to 259 # bet-too-small",
    ],
)
def test_no_limit(play):
    judge(NO_LIMIT, play)


def test_heads_up_the_button_acts_first_only_before_the_flop():
    heads_up = table("no-limit 1/2", 50, 50)
    judge(heads_up, "Ann: calls 1; Ben: checks; flop 2c 7d Jh; Ben: checks; Ann: checks")
    judge(heads_up, "Ann: calls 1; Ben: checks; flop 2c 7d Jh; Ann: checks # out-of-turn")


def test_a_short_all_in_raises_the_price_and_not_the_increment():
    start = table("no-limit 1/2", 1000, 1000, 142), LIMPED, "Ben: bets 100; Cy: all-in"
    judge(*start, "Ann: raises to 240")
    judge(*start, "Ann: raises to 239 # bet-too-small")
    judge(*start, "Ann: calls 140; Ben: raises to 300 # raise-not-open")


def test_short_all_ins_add_up_for_each_player():
    start = (
        table("no-limit 1/2", 1000, 1000, 127, 1000, 202),
        "Dee: calls; Eli: calls; Ann: calls; Ben: calls; Cy: checks; flop 2c 7d Jh",
        "Ben: bets 100; Cy: all-in; Dee: calls 125; Eli: all-in; Ann: folds",
    )
    judge(*start, "Ben: raises to 300")
    judge(*start, "Ben: calls 100; Dee: raises to 300 # raise-not-open")


def test_fixed_limit_sizes_and_cap():
    start = table("fixed-limit 10/20", 500, 500, 500)
    judge(start, "Ann: raises; Ben: raises; Cy: raises; Ann: raises # raise-cap")
    judge(start, "Ann: raises to 30 # bet-too-large")
    judge(
        start, LIMPED, "Ben: checks; Cy: checks; Ann: checks; turn 3s; Ben: bets 10 # bet-too-small"
    )


def test_in_fixed_limit_less_than_half_a_bet_may_be_completed():
    judge(table("fixed-limit 10/20", 500, 14, 500), LIMPED, "Ben: all-in; Cy: raises to 10")
    judge(table("fixed-limit 10/20", 500, 15, 500), LIMPED, "Ben: all-in; Cy: raises to 15")


def test_the_pot_limit():
    start = table("pot-limit 5/10", 900, 900, 900)
    judge(start, "Ann: raises to 35")
    judge(start, "Ann: raises to 36 # bet-too-large")
    judge(start, LIMPED, "Ben: bets 20; Cy: raises to 90")
    judge(start, LIMPED, "Ben: bets 20; Cy: raises to 91 # bet-too-large")
    judge(table("pot-limit 5/10", 900, 2, 900), "Ann: raises to 35")


def test_a_raise_that_nobody_can_answer_is_refunded():
    audit = judge(
        table("no-limit 1/2", 30, 100),
        "Ann: all-in; Ben: raises to 100; flop 2c 7d Jh; turn 3s; river 9d",
        "Ann: shows As Ad; Ben: shows Ks Kd",
    )
    assert audit.net == money(Ann=30, Ben=-30)


@pytest.mark.parametrize("pot", [20, 22])
def test_after_a_wrong_call_the_pot_may_follow_either_figure(pot):
    judge(
        NO_LIMIT,
        "Ann: raises to 10; Ben: calls 7 # wrong-call; Cy: folds",
        f"flop 2c 7d Jh; Ben: checks; Ann: bets 10; Ben: folds; pot {pot}; Ann: wins {pot}",
    )


def test_a_mistyped_bet_is_one_fault_if_some_legal_size_fits_the_rest():
    start = NO_LIMIT, "Ann: raises to 3 # bet-too-small; Ben: raises to 90; Cy: folds; Ann: folds"
    assert judge(*start, "pot 62; Ben: wins 62").owed == {}
    judge(*start, "pot 62; Cy: wins 62 # wrong-winner")


def test_a_log_that_stops_says_whose_turn_it_is():
    audit = judge(NO_LIMIT, "Ann: raises to 6 # warning truncated")
    assert (audit.verdict, audit.waiting.player, audit.net) == ("incomplete", "Ben", None)
