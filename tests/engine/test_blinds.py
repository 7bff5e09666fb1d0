import pytest

from tests.support.logs import judge, money, table

BLINDS = "Ben: posts sb 5; Cy: posts bb 10"
RUN_OUT = "flop 2c 7d Jh; turn 3s; river 9d"


@pytest.mark.parametrize(
    "play",
    [
        "Ben: posts sb 4 # wrong-blind; Cy: posts bb 10; Dee: folds; Ann: folds; Ben: folds",
        "Ben: posts sb 5; Dee: posts bb 10 # wrong-blind; Dee: folds; Ann: folds; Ben: folds",
        f"{BLINDS}; Dee: posts bb 10; Dee: posts dead 5; Dee: checks; Ann: folds",
        f"{BLINDS}; Dee: posts straddle 20; Ann: calls 20; "
        "Ben: folds; Cy: folds; Dee: raises to 40",
        f"{BLINDS}; Dee: posts straddle 20; Ann: raises to 30 # bet-too-small",
    ],
)
def test_posts(play):
    judge(table("no-limit 5/10", 500, 500, 500, 500), play)


def test_half_an_odd_bet_rounds_down():
    audit = judge(table("fixed-limit 5/10", 90, 90, settings="chip 1"), "Ann: folds")
    assert audit.net == money(Ann=-2, Ben=2)


def test_a_single_blind_is_left_of_the_button():
    audit = judge(
        table("no-limit 1/2", 90, 90, 90, settings="blinds 5"),
        "Cy: calls 5; Ann: folds; Ben: folds",
    )
    assert audit.net == money(Ann=0, Ben=-5, Cy=5)


def test_a_short_big_blind_does_not_lower_the_price():
    start = table("no-limit 5/10", 500, 500, 4)
    judge(start, "Ann: calls 10; Ben: calls 5")
    judge(start, "Ann: calls 5 # wrong-call")


def test_part_of_an_ante_wins_that_much_from_each():
    audit = judge(
        table("no-limit 5/10", 1, 500, 500, settings="ante 2"),
        f"Ben: folds; {RUN_OUT}; Ann: shows As Ad; Cy: shows Ks Kd",
    )
    assert audit.net == money(Ann=2, Ben=-7, Cy=5)


def test_a_big_blind_ante_goes_whole_into_the_main_pot():
    audit = judge(
        table("no-limit 5/10", 3, 500, 500, settings="ante 10 big blind"),
        f"Ann: all-in; Ben: folds; {RUN_OUT}; Ann: shows As Ad; Cy: shows Ks Kd",
    )
    assert audit.net == money(Ann=16, Ben=-5, Cy=-11)


def test_a_bomb_pot_starts_on_the_flop_and_may_have_two_boards():
    audit = judge(
        table("no-limit 1/2", 20, 20),
        "bomb pot 5; flop 2c 7d Jh; second flop Kc 8d 4h; Ben: all-in; Ann: calls",
        "turn 3s; second turn 5s; river 9d; second river Qd; Ann: shows As Ad; Ben: shows Ks Kd",
    )
    assert audit.net == money(Ann=0, Ben=0)
