"""A payment never makes a debt, counts once, and looks the same from a night or the season."""

import shlex
import subprocess
import sys

import pytest

from tests.support.club import decisions, night, three_nights, transfers

FIRST = ("--date", "2026-01-09")


def test_a_payment_takes_its_amount_off_the_night_and_the_season(desk):
    three_nights(desk)
    desk.run("ledger", *FIRST, "--paid", "cy paid ANN 4")
    assert transfers(desk, *FIRST) == ["Ben pays Ann 10.00", "Cy pays Ann 6.00"]
    assert transfers(desk) == ["Cy pays Ann 1.00", "Cy pays Ben 35.00"]
    assert transfers(desk, "--last") == ["Ann pays Ben 25.00", "Cy pays Ben 25.00"]


@pytest.mark.slow
def test_a_night_that_was_paid_with_the_season_is_not_asked_for_again(desk):
    three_nights(desk)
    desk.run("ledger", "--paid", "Cy pays Ben 35")
    for chosen in ([], FIRST, ["--date", "2026-01"], ["--last"]):
        assert transfers(desk, *chosen) == ["Cy pays Ann 5.00"]
    assert "Those payments were for 2 other games too" in desk.run("ledger", "--last").out
    desk.run("ledger", *FIRST, "--paid", "all")
    desk.ingest(night("2026-02-13", "Cy", 4), name="next.hands")
    assert transfers(desk) == ["Ann pays Cy 4.00", "Ben pays Cy 4.00"]


@pytest.mark.slow
def test_the_same_payment_twice_in_a_day_needs_a_word(desk):
    three_nights(desk)
    paid = ("ledger", *FIRST, "--paid", "Cy pays Ann 4")
    desk.run(*paid)
    assert "add --again" in desk.run(*paid, status=2).err
    assert "add --again" in desk.run("ledger", *paid[-2:], status=2).err
    desk.run(*paid, "--again")
    assert "Cy pays Ann 2.00" in transfers(desk, *FIRST)


@pytest.mark.parametrize(
    ("payments", "cause"),
    [
        (["Cy pays Ann 11"], "Cy owes 10"),
        (["Ann pays Cy 1"], "Ann owes nothing"),
        (["Cy pays Ben 1"], "Ben is owed nothing"),
        (["Cy pays Ann 6", "Cy pays Ann 5"], "Cy owes 10"),
        (["Cy pays Ann 3", "Cy pays Ann 3"], "is given twice"),
        (["Cy pays Ann 3", "Cy pays Anne 3"], "Did you mean"),
        (["Cy pays Cy 3"], "moves no money"),
        (["Cy Ann 3"], "Write a payment like"),
        (["all", "Cy pays Ann 3"], "by itself"),
    ],
)
@pytest.mark.first(2)
def test_a_payment_that_is_refused_records_nothing(desk, payments, cause):
    desk.ingest(night("2026-01-09", "Ann", 10))
    flags = [word for payment in payments for word in ("--paid", payment)]
    assert cause in desk.run("ledger", *flags, status=2).err
    assert decisions(desk) == []


@pytest.mark.slow
def test_two_runs_at_once_record_it_once(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    command = [sys.executable, "-m", "handaudit.cli", "ledger", "--paid", "Cy pays Ann 4"]
    runs = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert sorted(run.wait(60) for run in runs) == [0, 2]
    assert decisions(desk) == ["payment"]


def test_a_payment_is_for_whole_games(desk):
    desk.ingest(night("2026-01-09", "Ann", 10), "game holdem no-limit 2/4; hand 2; Ben f, Cy f")
    refused = desk.run("ledger", "--stakes", "1/2", "--paid", "all", status=2)
    assert "for whole games" in refused.err


@pytest.mark.slow
def test_only_the_difference_is_due_after_a_correction(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.run("ledger", "--paid", "all")
    desk.ingest(night("2026-01-09", "Ann", 12))
    assert transfers(desk) == []
    assert "held game" in desk.run("ledger", "--paid", "Cy pays Ann 2", status=2).err
    desk.run("ingest", "--replace", "night.hands")
    assert transfers(desk) == ["Ben pays Ann 2.00", "Cy pays Ann 2.00"]


@pytest.mark.slow
def test_games_that_were_paid_with_a_held_one_wait_for_it(desk):
    three_nights(desk)
    desk.run("ledger", "--date", "2026-01", "--paid", "Cy pays Ann 15")
    desk.ingest(night("2026-01-09", "Ann", 12), name="01-09.hands")
    assert transfers(desk, "--date", "2026-01-16") == []
    assert desk.ledger()["waiting"] == [2]
    assert transfers(desk) == ["Ann pays Ben 25.00", "Cy pays Ben 25.00"]


@pytest.mark.slow
def test_what_was_paid_for_a_removed_game_is_handed_back(desk):
    three_nights(desk)
    desk.run("ledger", *FIRST, "--paid", "all")
    desk.run("ledger", "--paid", "all")
    desk.run("remove", "01-09.hands")
    assert transfers(desk) == ["Ann pays Ben 10.00", "Ann pays Cy 10.00"]


def test_a_corrected_settlement_stays_corrected(desk):
    desk.ingest(night("2026-01-09", "Ann", 10), "Ben wins 30")
    desk.run("ledger", "--corrected", "--paid", "Cy pays Ann 10")
    assert transfers(desk) == transfers(desk, "--corrected") == ["Ben pays Ann 10.00"]


def test_the_rate_of_a_payment_need_not_be_given_again(desk):
    three_nights(desk)
    desk.run("ledger", *FIRST, "--rate", "10=1EUR", "--paid", "Cy pays Ann 1")
    assert transfers(desk, *FIRST) == ["Ben pays Ann 1.00"]
    assert desk.json("report", "--season")["leaderboard"][0]["net"] == "3.50"
    assert decisions(desk) == ["rate", "payment"]


def test_a_payment_that_relied_on_an_aliases_file_records_its_joins(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-16", "Ann", 5, ("Ann", "Ben", "Cyril")), name="next.hands")
    desk.write("people.yaml", "Cy: [Cy, Cyril]")
    desk.run("ledger", "--aliases", "people.yaml", "--paid", "Cy pays Ann 15")
    assert transfers(desk) == ["Ben pays Ann 15.00"]


def test_a_players_last_game_has_only_those_who_played_in_it(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-09", "Ben", 5, ("Dee", "Eli", "Fay")), name="late.hands")
    assert transfers(desk, "--player", "Ann", "--last") == [
        "Ben pays Ann 10.00",
        "Cy pays Ann 10.00",
    ]


@pytest.mark.parametrize(("answer", "left"), [(0, []), (1, ["Cyril pays Cy 10.00"])])
@pytest.mark.slow
def test_a_name_that_is_corrected_after_paying_is_asked_about(desk, answer, left):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.run("ledger", "--paid", "all")
    desk.write("night.hands", night("2026-01-09", "Ann", 10, ("Ann", "Ben", "Cyril")))
    assert "Are they one person?" in desk.run("ingest", "--replace", "night.hands").err
    books = desk.ledger()
    assert books["transfers"] == []
    desk.run(*shlex.split(books["held"][0]["answers"][answer]["command"])[1:])
    assert (transfers(desk), desk.ledger()["balances"]) == (left, True)
