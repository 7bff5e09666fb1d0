import pytest

from tests.support.logs import judge, table

FLOP = "Ann: calls; Ben: checks; flop 2c 7d Jh; Ben: checks; Ann: checks"


@pytest.mark.parametrize(
    "play",
    [
        "Ann: dealt As Kd; Ben: dealt As Qd # duplicate-card",
        "Ann: dealt As Kd Qd # wrong-card-count",
        "Ann: dealt As ??; Ben: dealt ?? ??",
        "Ann: dealt As Kd; Ann: folds; Ann: shows As Qd # card-mismatch",
        "Ann: calls; Ben: checks; flop 2c 7d # wrong-card-count",
        f"{FLOP}; burn 9s; turn 9s # duplicate-card",
        f"{FLOP}; river 9s # missing-street",
        f"{FLOP}; Ann: wins 4 # missing-street",
    ],
)
def test_cards(play):
    judge(table("no-limit 1/2", 50, 50), play)


def test_a_short_deck_has_no_deuces():
    judge(table("short-deck no-limit 1/2", 50, 50), "Ann: dealt As 2d # card-mismatch")


def test_a_missing_street_leaves_its_bets_in_doubt():
    audit = judge(
        table("no-limit 1/2", 50, 50),
        f"{FLOP}; river 9s # missing-street; Ben: bets 6; Ann: folds",
        "pot 24 # note unverified-amounts; Ben: wins 24",
    )
    assert audit.owed is None


def test_a_player_who_has_folded_shows_with_cards_to_come():
    judge(
        table("no-limit 1/2", 50, 50, 50),
        "Ann shoves; Ben folds; Cy calls; Ben shows 7c 2d # warning inactive-player",
        "board Kc 8d 3s 5h 9c",
    )
