"""A night of counts in the store: one game, held until it adds up, and settled by its banker."""

from decimal import Decimal

import pytest

NIGHT = """date 2026-03-06
banker Bo
Ana buys in 100 cash
Bo buys in 100
Cal buys in 100
Cal is now Cy
Ana cashes out 250
Bo cashes out 30
Cy cashes out {}
"""


def books(desk, *options):
    return desk.ledger(*options)


def pays(ledger):
    return {(one["from"], one["to"]): Decimal(one["amount"]) for one in ledger["transfers"]}


def test_a_night_from_its_first_count_to_its_payments(desk, tmp_path):
    night, copy = tmp_path / "night.txt", tmp_path / "copy.txt"
    night.write_text(NIGHT.format(8))
    desk.run("ingest", str(night), status=None)
    held = books(desk)
    assert (held["balances"], held["transfers"]) == (False, [])
    assert "12 short" in held["held"][0]["question"]

    night.write_text(NIGHT.format(20))
    copy.write_text(NIGHT.format(20).replace("buys in", "in"))
    desk.run("ingest", "--replace", str(night), str(copy))
    ledger = books(desk)
    nets = {one["player"]: Decimal(one["net"]) for one in ledger["players"]}
    assert nets == {"Ana": 150, "Bo": -70, "Cy": -80}
    assert pays(ledger) == {("Cy", "Bo"): 80, ("Bo", "Ana"): 250}
    assert pays(books(desk, "--paid", "Bo pays Ana 250")) == {("Cy", "Bo"): 80}
    desk.run("verify")

    copy.write_text(NIGHT.format(20).replace("250", "240").replace("30", "40"))
    desk.run("ingest", str(copy), status=None)
    assert [one["kind"] for one in books(desk)["held"]] == ["may-be-a-correction"]


def test_cash_with_no_banker_is_with_the_house(desk, tmp_path):
    (tmp_path / "night.txt").write_text(NIGHT.format(20).replace("banker Bo\n", ""))
    desk.run("ingest", str(tmp_path / "night.txt"))
    house = "the house"
    assert pays(books(desk)) == {("Cy", house): 80, ("Bo", house): 70, (house, "Ana"): 250}


@pytest.mark.slow
def test_a_banker_is_named_only_for_the_games_that_they_banked(desk):
    def said(*command):
        return " ".join(desk.run(*command).out.split())

    desk.ingest(NIGHT.format(20), name="banked.txt")
    assert "The money goes through Bo, less any cash that was paid." in said("ledger")
    counts = "Dee buys in 50; Eli buys in 50; Dee cashes out 70; Eli cashes out 30"
    desk.ingest("date 2026-03-13", counts, name="unbanked.txt")
    assert pays(books(desk)) == {("Cy", "Bo"): 80, ("Bo", "Ana"): 250, ("Eli", "Dee"): 20}
    assert "Only part of the money goes through Bo," in said("ledger")
    assert "Only part of it goes through Bo," in said("report", "--recap")
    assert "The money goes through Bo," in said("ledger", "--date", "2026-03-06")
    desk.run("ledger", "--date", "2026-03-13", "--paid", "all")
    assert "The money goes through Bo," in said("ledger")


def test_a_banker_whose_game_is_paid_for_is_not_named(desk):
    desk.ingest(NIGHT.format(20), name="banked.txt")
    desk.run("ledger", "--paid", "all")
    counts = "Dee buys in 50; Eli buys in 50; Dee cashes out 70; Eli cashes out 30"
    desk.ingest("date 2026-03-13", counts, name="unbanked.txt")
    assert "through" not in desk.run("ledger").out


@pytest.mark.parametrize(
    "command",
    [["ledger"], ["report"], ["report", "--season"], ["report", "--recap"], ["report", "--floor"]],
)
@pytest.mark.first(1)
def test_a_held_game_among_those_asked_about_gives_a_status_of_1(desk, command):
    desk.ingest(NIGHT.format(8), name="short.txt")
    desk.run(*command, status=1)
    desk.run(*command, "short.txt", status=1)
    desk.ingest(NIGHT.format(20).replace("03-06", "03-13").replace("Ana", "Dee"), name="right.txt")
    desk.run(*command, "--format", "json", status=1)
    desk.run(*command, "--date", "2026-03-13", status=0)


def test_a_gap_may_lie_between_two_files(desk):
    heading = "table Den\ndate 2026-03-06\ngame holdem no-limit 1/2\n"
    hand = "hand {}\nseat 1 Ana {}\nseat 2 Bo {}\nbutton 1\nAna folds\n"
    desk.ingest(heading + hand.format(1, 100, 100) + "gap", name="one.hands")
    assert not books(desk)["balances"]
    desk.ingest(heading + hand.format(5, 150, 50), name="two.hands")
    ledger = books(desk)
    assert (ledger["balances"], pays(ledger)) == (True, {("Bo", "Ana"): 49})


def test_buy_ins_may_grow_into_a_log_of_hands(desk):
    start = "date 2026-03-06\ngame holdem no-limit 1/2\nAna buys in 100\nBo buys in 100\n"
    desk.ingest(start)
    desk.ingest(start + "hand 1\nbutton 1\nAna folds")
    ledger = books(desk)
    assert (ledger["balances"], pays(ledger)) == (True, {("Ana", "Bo"): 1})
    desk.ingest(start + "Ana cashes out 99\nBo cashes out 101", name="host.txt")
    assert [one["kind"] for one in books(desk)["held"]] == ["may-be-a-correction"]


def test_all_in_for_is_a_buy_in_only_where_it_is_said_of_several(desk):
    desk.ingest("Ana, Bo and Cal all in for 100\nAna out 250\nBo out 30\nCal out 20\n")
    assert pays(books(desk)) == {("Cal", "Ana"): 80, ("Bo", "Ana"): 70}


def test_the_word_rebuy_may_follow_its_figure(desk):
    desk.ingest("Ana in 50 out 130", "Bo in 50 + 50 rebuy, out 20")
    assert pays(books(desk)) == {("Bo", "Ana"): 80}


@pytest.mark.parametrize("often", ["twice", "3 times", "x2"])
def test_no_hint_drops_a_buy_in(desk, often):
    desk.write("night.txt", "Ana in 50 out 130", f"Bo bought in 50 {often}", "Bo out 20")
    assert "`Bo bought in 50`?" not in " ".join(
        desk.run("check", "night.txt", status=1).out.split()
    )
