import pytest

from tests.support.logs import judge, money, table

RUN_OUT = "flop 2c 7d Jh; turn 3s; river 9d"
SIDE_POTS = (
    table("no-limit 25/50", 500, 300, 1000, 100),
    "Dee: all-in; Ann: all-in; Ben: all-in; Cy: folds",
    f"{RUN_OUT}; Dee: shows As Ad; Ben: shows Ks Kd; Ann: shows Qs Qd",
)
ALL_IN = table("no-limit 1/2", 20, 20), f"Ann: all-in; Ben: calls; {RUN_OUT}"
ACES_WIN = *ALL_IN, "Ann: shows As Ad; Ben: shows Ks Kd"


def test_pots_are_cut_at_live_all_ins():
    audit = judge(*SIDE_POTS)
    assert [pot.amount for pot in audit.pots] == [35_000, 40_000]
    assert audit.net == money(Ann=-300, Ben=100, Cy=-50, Dee=250)


def test_a_side_pot_paid_to_the_short_stack():
    audit = judge(
        *SIDE_POTS, "Dee: wins 350 from main pot; Dee: wins 400 from side pot 1 # wrong-winner"
    )
    assert audit.owed == money(Ben=400, Dee=-400)


def test_the_faulty_award_is_named_wherever_the_rake_fell():
    judge(
        *SIDE_POTS,
        "rake 10; Dee: wins 340 from main pot; Ben: wins 800 from side pot 1 # wrong-payout",
    )


@pytest.mark.parametrize(
    ("ending", "owed"),
    [
        ("Ann: wins", {}),
        ("pot 40; rake 2; Ann: wins 38", {}),
        ("Ben: wins # wrong-winner", money(Ann=40, Ben=-40)),
        ("Ann: wins 38 # wrong-payout", money(Ann=2)),
        ("Ann: wins 20; Ben: wins 20 # wrong-winner", money(Ann=20, Ben=-20)),
        ("pot 42 # wrong-pot; Ann: wins 40", {}),
        ("rake 9 # warning wrong-rake; Ann: wins 31", {}),
    ],
)
def test_awards(ending, owed):
    assert judge(*ACES_WIN, ending).owed == owed


def test_one_of_two_tied_winners_taking_it_all_is_a_wrong_payout():
    judge(*ALL_IN, "Ann: shows As Kd; Ben: shows Ah Ks; Ann: wins 40 # wrong-payout")


def test_a_mucked_winner_has_lost():
    audit = judge(*ALL_IN, "Ben: shows Ks Kd; Ann: mucks As Ad # note mucked-winner; Ben: wins 40")
    assert (audit.verdict, audit.owed) == ("valid", {})


def test_hidden_cards_are_nobodys_fault():
    audit = judge(*ALL_IN, "Ann: shows As Ad; Ben: wins 40 # note unverified-showdown")
    assert (audit.verdict, audit.owed, audit.net) == ("valid", None, money(Ann=-20, Ben=20))


def test_a_wrong_refund_is_one_fault_though_the_pot_follows_it():
    audit = judge(
        table("no-limit 1/2", 50, 50),
        "Ann: raises to 10; Ben: folds; Ann: returned 6 # wrong-refund; pot 6; Ann: wins 6",
    )
    assert audit.net == money(Ann=2, Ben=-2)


def test_running_it_twice_divides_the_pot():
    audit = judge(*ACES_WIN[:2], "run 2; flop Kc 8d 4h; turn 5s; river Qd", ACES_WIN[2])
    assert audit.net == money(Ann=0, Ben=0)


def test_omaha_plays_exactly_two_hole_cards():
    judge(
        table("omaha pot-limit 1/2", 6, 6),
        "Ann: all-in; Ben: calls; flop 2h 7h Jh; turn 3h; river 9d",
        "Ann: shows Ah Ks Kd Qc; Ben: shows 4h 5h 8c 8s; Ann: wins 12 # wrong-winner",
    )


def test_a_low_can_be_quartered():
    audit = judge(
        table("omaha-hi-lo pot-limit 1/2", 6, 6),
        "Ann: all-in; Ben: calls; flop 3c 7d 8h; turn Ks; river Qd",
        "Ann: shows As 2d Kd Kc; Ben: shows Ah 2c 9s 9d",
    )
    assert audit.net == money(Ann=3, Ben=-3)


def test_a_misdeal_is_void():
    assert judge(table("no-limit 1/2", 50, 50), "Ann: calls; misdeal").verdict == "void"


@pytest.mark.parametrize(
    "awards",
    ["Ann wins main 60; Ben wins side 8", "Ben wins main 60 # wrong-winner; Ann wins side 8"],
)
def test_a_side_pot_behind_an_all_in_of_unknown_size(awards):
    judge(
        table("no-limit 1/2", "?", 100, 100),
        "Ann calls; Ben shoves; Cy calls; Ann calls all-in # note unverified-amounts",
        "board 2c 7d 9h Js 3c; Ann shows As Ad; Ben shows Ks Kd; Cy shows Qs Qd",
        awards,
    )
    judge(
        table("no-limit 1/2", "?", 100, 100),
        "Ann: all-in # note unverified-amounts; Ben calls; Cy calls; board 2c 7d 9h Js 3c",
        "checked down; Ann shows As Ad; Ben shows Ks Kd; Cy shows Qs Qd",
        awards,
    )
