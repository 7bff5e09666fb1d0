from tests.support.logs import judge, money, table

BUYING = "variant buying-the-river"
TO_THE_TURN = (
    "Ann: calls; Ben: calls; Cy: checks; flop Kh 7h 2c; Ben: checks; Cy: checks; Ann: checks"
)
CHECKED = "Ben: checks; Cy: checks; Ann: checks"
FLUFFED = table("no-limit 1/2", 50, 50, 50), "fluffer Cy"
OFFER = "offered AsKs 7d2c QhQd 9c4s"


def test_a_declined_card_does_not_play_and_the_money_is_communal():
    audit = judge(
        table("no-limit 1/2", 99, 99, 99, settings=BUYING),
        TO_THE_TURN,
        "turn 9h; Ben: bets 10; Cy: declines; Ann: calls",
        f"river 3s; {CHECKED}; final; {CHECKED}",
        "Ben: shows Qs Qd; Cy: shows Ah Ad; Ann: shows Kd Jd",
    )
    assert audit.net == money(Ann=-12, Ben=-12, Cy=24)


def test_a_flush_with_a_card_that_was_not_bought_does_not_win():
    judge(
        table("no-limit 1/2", 99, 99, 99, settings=BUYING),
        TO_THE_TURN,
        "turn 9h; Ben: bets 10; Cy: folds; Ann: folds; Cy: pips turn # wrong-pip",
        f"river 3s; {CHECKED}; {CHECKED}",
        "Ben: shows Qs Qd; Cy: shows Ah 4h; Ann: shows Jd Td; Cy: wins 16 # wrong-winner",
    )


def test_a_fold_in_the_final_round_gives_up_the_hand():
    audit = judge(
        table("fixed-limit 2/4", 99, 99, 99, settings=BUYING),
        f"{TO_THE_TURN}; turn 9h; {CHECKED}; river 3s; {CHECKED}",
        "final; Ben: bets 4; Cy: folds; Ann: folds",
    )
    assert audit.net == money(Ann=-2, Ben=4, Cy=-2)


def test_an_all_in_in_the_final_round_contests_all_that_came_before():
    audit = judge(
        table("no-limit 1/2", 5, 99, 99, settings=BUYING),
        f"{TO_THE_TURN}; turn 9s; Ben: bets 20; Cy: calls; Ann: declines; river 3s; {CHECKED}",
        "final; Ben: bets 10; Cy: calls; Ann: all-in",
        "Ben: shows Qs Qd; Cy: shows Js Jd; Ann: shows Ah Ad",
    )
    assert audit.net == money(Ann=50, Ben=-18, Cy=-32)


def test_the_fluffer_sits_out_and_two_others_play_heads_up():
    audit = judge(*FLUFFED, OFFER, "kept AsKs QhQd; Ann: folds")
    assert audit.net == money(Ann=-1, Ben=1)
    judge(*FLUFFED, "Ann: calls; Cy: checks # inactive-player; Ben: checks")


def test_the_fluffers_hands():
    judge(*FLUFFED, "offered AsKs 7d2c QhQd # fluffer-count")
    judge(*FLUFFED, OFFER, "kept AsKs # fluffer-count")
    judge(*FLUFFED, OFFER, "kept AsKs 8h8d # fluffer-card")
    judge(*FLUFFED, OFFER, "kept AsKs QhQd; Ann: dealt 7d 2c # fluffer-card")
    judge(*FLUFFED, OFFER, "Ann: calls; Ben: checks; flop 9c 3d 5h # duplicate-card")
    judge(*FLUFFED, "offered ???? ???? ???? ????; kept ???? ????; Ann: dealt As Ks")


def test_the_deck_must_hold_the_fluffers_hands():
    judge(table("omaha pot-limit 1/2", *[50] * 6), "seat 7 Gus 50; fluffer Gus # fluffer-count")
