import os
import random
import re

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.cli.views.table import last_result
from handaudit.parsers import audit_text
from tests.support.logs import judge, lines_of, money
from tests.support.tournaments import Tournament

CUP = """
currency USD; tournament Cup; entry 20+2 for 1000; prizes 70% 30%; game holdem no-limit 25/50
"""
THREE = "hand 1; seat 1 Ann 1000; seat 2 Ben 1000; seat 3 Cy 1000; button 3"
CY_BUSTS = "Cy all-in; Ann calls; Ben folds; board Kc 8d 3s 5h 2c; Cy shows Qs Qd; Ann shows Ks Kd"
BEN_BUSTS = """
hand 2; button Ben; Ben all-in; Ann calls; board Ac 9d 4s 6h 2d; Ben shows Js Jd; Ann shows As Ad
"""
BOTH_BUST = """
Cy all-in; Ann calls; Ben calls; board Kc 8d 3s 5h 2c
Cy shows Qs Qd; Ben shows Js Jd; Ann shows Ks Kd
"""


def results(*parts):
    finishes = judge(*parts).record.finishes
    return {f.name: (f.place, f.prize and f.prize / 100, f.bounties / 100) for f in finishes}


def test_places_and_prizes_are_checked():
    claims = "Ben finishes 2nd wins 20 # wrong-prize; Ann finishes 1 wins 42"
    assert results(CUP, THREE, CY_BUSTS, "Cy finishes 2 # wrong-place", BEN_BUSTS, claims) == {
        "Ann": (1, 42, 0),
        "Ben": (2, 20, 0),
        "Cy": (3, 0, 0),
    }
    judge(CUP, THREE, CY_BUSTS, "Ben finishes 2 # wrong-place; Zed finishes 4 # wrong-place")


def test_the_larger_stack_finishes_higher_and_equal_ones_share():
    assert results(CUP, THREE, BOTH_BUST)["Cy"] == (2, 9, 0)
    seats = THREE.replace("button", "seat 4 Dee 1000; button").replace("button 3", "button 2")
    first = "Ann folds; Ben folds; Cy folds"
    both = "hand 2; Ben folds; Cy all-in; Dee all-in; Ann calls; board Kc 8d 3s 5h 2c"
    ending = "Cy shows Qs Qd; Ann shows Js Jd; Dee shows Ks Kd; Cy finishes 4; Ann finishes 3"
    assert results(CUP, seats, first, both, ending)["Ben"] == (None, None, 0)


def test_bounties_come_out_of_the_pool_and_the_winner_keeps_their_own():
    assert results(CUP, "bounty 5", THREE, CY_BUSTS, BEN_BUSTS) == {
        "Ann": (1, 31.5, 15),
        "Ben": (2, 13.5, 0),
        "Cy": (3, 0, 0),
    }


def test_those_who_are_left_may_make_a_deal_for_what_is_left():
    deal = "Ann finishes 1 wins 35; Ben finishes 2 wins 25"
    assert results(CUP, THREE, CY_BUSTS, deal)["Ben"] == (2, 25, 0)
    judge(CUP, THREE, CY_BUSTS, "Ann finishes 1 wins 35; Ben finishes 2 wins 20 # wrong-prize")


def test_prizes_that_are_amounts_must_empty_the_pool():
    judge(CUP, "prizes 40 10 # wrong-prize", THREE, BOTH_BUST)
    judge(CUP, "prizes 50 20 # wrong-prize", THREE, BOTH_BUST)
    for line in ("prizes 70% 20%", "bounty 25"):
        assert results(CUP, f"{line} # warning unread-line", THREE, BOTH_BUST)["Ann"] == (
            1,
            None,
            0,
        )


def test_a_tournament_as_it_is_typed():
    entries = "Ann enters; Ben enters; Cy enters; hand 1; button Cy"
    assert results(CUP, entries, BOTH_BUST, "Ben finishes 2nd, wins 9; Cy out in 3rd")["Ben"] == (
        2,
        9,
        0,
    )
    judge(CUP, entries, CY_BUSTS, "Cy adds on 10 for 1000 # wrong-buy-in")


def test_no_place_is_judged_after_a_hand_that_cannot_be_read():
    slip = CY_BUSTS.replace("Ben folds", "Ben flods # warning unread-line")
    audits = audit_text(lines_of(CUP, THREE, slip, "Cy finishes 3", BEN_BUSTS, "Ben finishes 2"))
    assert not any(audit.errors for audit in audits)
    assert all(finish.partial for finish in audits[-1].record.finishes)


def test_each_player_starts_with_the_chips_that_they_bought():
    judge(CUP, THREE.replace("Ben 1000", "Ben 1100 # stack-mismatch"), "Cy folds; Ann folds")


def test_a_player_arrives_with_what_they_left_with():
    other = "table B; hand 1; seat 1 Dee 1000; seat 2 Eli 1000; button 1; Dee folds; hand 2"
    seats = "seat 1 Dee 975; seat 2 Eli 1025; seat 3 Ben {}; all fold"
    for stack in ("1025", "1000 # stack-mismatch"):
        judge(CUP, "table A", THREE, "Cy folds; Ann folds", other, seats.format(stack))


def test_chips_that_leave_the_seats_and_never_come_back():
    second = "hand 2 # stack-mismatch; seat 1 Ann 975; seat 2 Ben 1025; button 2; Ben folds"
    judge(CUP, THREE, "Cy folds; Ann folds", second)


def test_a_colour_up_moves_less_than_a_chip_and_races_nobody_out():
    start = (CUP, THREE, "Cy folds; Ann folds; color up 100")
    judge(*start, "Ann has 1000; Ben has 1000; Cy has 900 # stack-mismatch")
    judge(*start, "Ann has 1000; Ann has 950 # stack-mismatch")
    short = "Cy raises to 975; Ann calls; Ben folds; board Kc 8d 3s 5h 2c; checked down"
    short += "; Cy shows Qs Qd; Ann shows Ks Kd; colour up 100; Cy has 0 # stack-mismatch"
    judge(CUP, THREE, short)


def test_a_player_who_is_away_is_blinded_off():
    start = (CUP, THREE, "Cy folds; Ann folds; Cy sits out")
    assert judge(*start, "hand 2; Ann raises to 150; Ben folds").net == money(
        Ann=75, Ben=-25, Cy=-50
    )
    without = "hand 2 # warning wrong-blind; Ann posts sb 25; Ben posts bb 50; Ann folds"
    assert judge(*start, without).net == money(Ann=-25, Ben=25)


@pytest.mark.parametrize(
    ("line", "blind", "ante"),
    [
        ("level 50/100", 100, None),
        ("Level 3: 50/100, ante 10", 100, 10),
        ("level 1k/2k/200", 2000, 200),
    ],
)
def test_a_level(line, blind, ante):
    stakes = judge(CUP, THREE, "Cy folds; Ann folds", line, "hand 2; all fold").record.stakes
    assert (stakes.big_blind, stakes.ante) == (100 * blind, ante and 100 * ante)


def test_a_buy_in_with_no_price_is_not_guessed_at():
    audits = audit_text(
        "\n".join([CUP, THREE, CY_BUSTS, "Cy rebuys 500; hand 2"]).replace("; ", "\n")
    )
    assert "give the price and the chips" in audits[-1].findings[0].message


SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "40")) // 10)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_tournaments_are_valid_and_pay_out_the_pool(seed):
    played = Tournament(random.Random(seed))
    audits = audit_text(played.text)
    assert [f for audit in audits for f in audit.findings if f.severity != "note"] == []
    assert all(sum(audit.net.values()) == 0 for audit in audits)
    finishes = audits[-1].record.finishes
    assert {f.name: (f.place, f.prize) for f in finishes} == played.results()
    assert {f.name: f.cost for f in finishes} == {n: 100 * c for n, c in played.cost.items()}
    assert {f.name: f.bounties for f in finishes if f.bounties} == played.bounties
    assert sum(f.cost - f.fee - f.prize - f.bounties for f in finishes) == 0


def _raised(line, at):
    figures = list(re.finditer(r" (\d+)", line))
    return line[: figures[at].start()] + f" {int(figures[at][1]) + 7}" + line[figures[at].end() :]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.first(1)
def test_faults_between_the_hands_of_a_tournament_are_caught(seed):
    rng = random.Random(seed)
    played = Tournament(rng)
    lines = played.lines
    purchase = next(at for at, line in enumerate(lines) if " adds on " in line)
    race = lines.index("color up 5") + 2
    faults = [
        (rng.choice(played.counts), lambda line: _raised(line, -1), "stack-mismatch"),
        (rng.choice(played.claims), lambda line: _raised(line, 0), "wrong-place"),
        (rng.choice(played.claims), lambda line: _raised(line, 1), "wrong-prize"),
        (played.levels[0], lambda line: "", "wrong-blind"),
        (purchase, lambda line: "", None),
        (race + lines[race].startswith("table"), lambda line: line + "0", "stack-mismatch"),
    ]
    for at, change, code in faults:
        audits = audit_text("\n".join([*lines[:at], change(lines[at]), *lines[at + 1 :], ""]))
        errors = [error for audit in audits for error in audit.errors]
        assert errors and code in (None, *(error.code for error in errors)), (lines[at], errors)


def test_a_tournament_is_dealt(tmp_path):
    book = DealSession(str(tmp_path / "cup.hands"))
    entries = f"{CUP}; Ann enters; Ben enters; Cy enters; button Cy; a; c; f; Kc 8d 3s 5h 2c"
    for entry in [
        *entries.strip().replace("\n", "").split("; "),
        "Cy shows Qs Qd",
        "Ann shows Ks Kd",
    ]:
        assert book.enter(entry).taken, entry
    assert last_result(book)[-2:] == ["Cy finishes 3rd.", "`l` shows what a deal would pay."]
    assert not book.enter("Cy finishes 2").taken
    assert all(book.enter(entry).taken for entry in ("Cy rebuys", "level 50/100", "f"))
    book.close()
    audits = audit_text((tmp_path / "cup.hands").read_text(encoding="utf-8"))
    assert (audits[-1].record.stakes.sizes(), audits[-1].record.finishes[2].cost) == (
        "50/100",
        4400,
    )


def test_a_miscounted_stack_is_allowed_for_under_either_set_of_rules():
    """The button moves forward, as only the standard rules have it, and Ann has her true stack."""
    audit = judge(
        CUP,
        "hand 1; seat 1 Ann 1000; seat 2 Ben 1000; seat 3 Cy 1000; seat 4 Dee 1000; button 2",
        "Ann all-in; Ben folds; Cy calls; Dee folds; board Kc 8d 3s 5h 2c",
        "Cy shows Qs Qd; Ann shows Ks Kd",
        "hand 2; seat 1 Ann 2000 # stack-mismatch; seat 2 Ben 1000; seat 4 Dee 950; button 4",
        "Dee folds; Ann raises to 2050 all-in; Ben folds",
    )
    assert audit.rules.name == "standard"


def test_in_the_money_a_big_blind_ante_comes_off_the_stack():
    seats = "hand 1; seat 1 Ann 2000; seat 2 Ben 1000; seat 3 Cy 950; button 3"
    cup = "tournament Cup; game holdem no-limit 25/50; ante 100 big blind"
    assert results(cup, "prizes 20 10", seats, BOTH_BUST)["Cy"][0] == 2
    assert results(cup, "prizes 30", seats, BOTH_BUST)["Cy"][0] == 3
    judge(cup, seats, BOTH_BUST, "Cy finishes 2; Ben finishes 3")


def bust(table, winner, loser, heading="hand 1", midway=""):
    seats = f"table {table}; {heading}; seat 1 {winner} 1000; seat 2 {loser} 1000; button 1"
    cards = f"board Kc 8d 3s 5h 2c; {winner} shows As Ad; {loser} shows Qs Qd"
    return f"{seats}; {winner} all-in; {midway}; {loser} calls; {cards}"


def test_an_entrant_who_is_moved_twice_before_playing_is_in_this_log():
    entries = "table A; Ann enters seat 1; table B; Ben enters seat 1"
    moves = "Ben moves to table C seat 1; table C; Ben moves to table A seat 2"
    audits = audit_text(lines_of(CUP, entries, moves, bust("A", "Ann", "Ben"), "Ben finishes 1"))
    assert [one.code for audit in audits for one in audit.errors] == ["wrong-place"]


def test_hand_for_hand_shares_the_places():
    cup, two = CUP.replace("70% 30%", "40 24 16; date 2026-11-07"), bust("B", "Cy", "Dee")
    one, claim = bust("A", "Ann", "Ben"), "Ben finishes 3 wins 8"
    assert results(cup, one, two)["Ben"] == (4, 0, 0)
    assert results(cup, "hand for hand", one, claim, two)["Dee"] == (3, 8, 0)
    assert results(cup, bust("A", "Ann", "Ben", midway="hand-for-hand"), two)["Ben"] == (3, 8, 0)
    assert results(cup, one, "hand for hand", two)["Ben"] == (4, 0, 0)
    assert results(cup, "hand for hand", one, "hand for hand off", two)["Ben"] == (4, 0, 0)
    timed = [hand.replace("hand 1", "hand 1 21:00") for hand in (one, two)]
    assert results(cup, *timed)["Ben"] == (3, 8, 0)


def test_a_dead_button_may_go_on_through_open_seats():
    seats = "hand 1; seat 1 Cy 1000; seat 4 Ann 1000; seat 5 Ben 1000; seat 9 Dee 1000; button 9"
    out = "Ben folds; Dee folds; " + CY_BUSTS.replace("Ben folds; ", "")
    newcomers = "Eli enters seat 1; Fay enters seat 2; hand 2"
    for button in ("button 3", "button 2", "button 9 # wrong-button"):
        judge(CUP, seats, out, newcomers, button, "all fold")
    judge(CUP, seats, "all fold; hand 2; button 3 # wrong-button; all fold")


def test_chips_that_leave_play(desk, tmp_path):
    start = CUP, THREE, "Cy folds; Ann folds"
    judge(*start, "Cy is penalized 200; Cy has 800")
    judge(*start, "Cy is penalized 2000 # over-stack")
    judge(*start, "Cy is removed with 900 # stack-mismatch")
    for line in ("Cy is removed", "Cy is penalized 1000"):
        assert results(*start, line)["Cy"] == (3, 0, 0)
    log = tmp_path / "cup.hands"
    log.write_text(lines_of(*start, "Cy is removed; Ben is penalized 100", BEN_BUSTS))
    assert "2 valid" in desk.run("ingest", log).out
    assert "The books balance" in desk.run("ledger").out


def test_a_dealer_can_announce_hand_for_hand_in_mid_hand(tmp_path):
    session = DealSession(str(tmp_path / "cup.hands"))
    for entry in lines_of(CUP, "Ann enters; Ben enters; Cy enters; button Cy; a").splitlines():
        assert session.enter(entry).taken, entry
    assert session.enter("hand for hand").sentences == ["hand for hand"]
    for entry in lines_of(CY_BUSTS).splitlines()[1:]:
        assert session.enter(entry).taken, entry
    assert "shares the place" in last_result(session)[-2]
