"""Doubts, the answers to them, and taking each kind of decision back."""

import shlex
import shutil
from pathlib import Path

import pytest

from tests.conftest import SAMPLES
from tests.support.club import decisions, nets, night, three_nights, transfers

STARS = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")


def states(desk):
    return {game["game"]: game["state"] for game in desk.json("games")}


def answer(desk, name):
    """Runs the command that the ledger gives for it."""
    (held,) = desk.ledger()["held"]
    (command,) = [one["command"] for one in held["answers"] if one["answer"] == name]
    desk.run(*shlex.split(command)[1:])


def edit_the_first_of_three_nights(desk):
    three_nights(desk)
    desk.ingest(night("2026-01-09", "Ann", 12), name="01-09.hands")


@pytest.mark.slow
def test_a_held_game_is_asked_about_first_and_the_rest_are_settled(desk):
    edit_the_first_of_three_nights(desk)
    assert states(desk) == {1: "held", 2: "open", 3: "open"}
    assert transfers(desk) == ["Ann pays Ben 15.00", "Cy pays Ben 30.00"]
    assert not desk.ledger()["balances"]
    assert len(desk.json("report", "--season", status=1)["nights"]) == 2
    for command in (["ledger"], ["games"], ["report"], ["report", "--season"]):
        result = desk.run(*command, status=0 if command == ["games"] else 1)
        assert result.out.startswith("Game 1 (2026-01-09) is held"), command
    for flags in ([], ["--season"]):
        desk.run("report", *flags, "--html", "page.html", status=1)
        assert "Game 1 (2026-01-09) is held" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "net"), [("new", "24.00"), ("old", "20.00"), ("different", "44.00")]
)
@pytest.mark.first(1)
def test_each_answer_holds_until_it_is_undone(desk, name, net):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-09", "Ann", 12))
    answer(desk, name)
    for command in (["ingest", "."], ["reaudit"], ["verify"]):
        desk.run(*command)
        assert nets(desk)["Ann"] == net
    desk.run("journal", "--undo", "1")
    assert states(desk) == {1: "held"}
    desk.run("journal", "--undo", "2")
    assert nets(desk)["Ann"] == net


@pytest.mark.parametrize(("name", "won"), [("new", "Wren"), ("old", "zed")])
@pytest.mark.slow
def test_a_sites_hand_that_is_told_in_two_ways(desk, name, won):
    desk.ingest(STARS, name="first.txt")
    zeds = nets(desk)["zed"]
    desk.ingest(STARS.replace("zed", "@").replace("Wren", "zed").replace("@", "Wren"), name="b.txt")
    answer(desk, name)
    desk.run("ingest", "--strict", ".")
    assert nets(desk)[won] == zeds
    desk.run("journal", "--undo", "1")
    assert states(desk) == {1: "held"}


@pytest.mark.parametrize(("name", "net"), [("same", "20.00"), ("different", "40.00")])
@pytest.mark.first(1)
def test_a_short_log_under_another_date_may_be_a_copy(desk, name, net):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-16", "Ann", 10), name="other.hands")
    answer(desk, name)
    assert nets(desk)["Ann"] == net


def test_a_backup_of_a_replaced_text_raises_no_doubt(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    shutil.copy("night.hands", "backup.hands")
    desk.run("ingest", "--replace", desk.write("night.hands", night("2026-01-09", "Ann", 12)))
    desk.run("ingest", ".")
    assert (states(desk), nets(desk)["Ann"]) == ({1: "open"}, "24.00")


@pytest.mark.parametrize("name", ["limit-night.hands", "pokernow.csv", "pokerstars.txt"])
@pytest.mark.slow
def test_a_removed_file_stays_out_until_it_is_named(desk, name):
    shutil.copy(SAMPLES / name, name)
    desk.run("ingest", ".")
    before = nets(desk)
    desk.run("remove", name)
    Path(name).touch()
    desk.run("ingest", ".", status=None)
    desk.run("reaudit")
    assert (states(desk), decisions(desk)) == ({1: "removed"}, ["removal"])
    desk.run("ingest", name)
    assert nets(desk) == before
    desk.run("games", "1", "--remove")
    assert nets(desk) == {}
    desk.run("journal", "--undo", "3")
    assert nets(desk) == before
    desk.run("verify")


def test_the_removal_of_a_summary_can_be_undone(desk):
    summary = SAMPLES / "pokerstars-summary.txt"
    desk.run("ingest", summary)
    before = desk.json("tournaments")
    desk.run("remove", summary)
    assert desk.json("tournaments") == []
    desk.run("journal", "--undo", "1")
    assert desk.json("tournaments") == before != []


def test_a_file_that_is_used_again_gives_two_games_and_loses_only_the_last(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-16", "Ben", 25))
    assert nets(desk)["Cy"] == "-35.00"
    desk.run("remove", "night.hands")
    assert states(desk) == {1: "open", 2: "removed"}
    assert "Before that it held game 1" in desk.run("remove", "night.hands", status=2).err


def test_two_games_are_one_if_the_host_says_so(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-10", "Ben", 25).replace("hand 1", "hand 7"), name="late.hands")
    desk.run("games", "1", "2", "--same")
    assert [(game["game"], game["hands"]) for game in desk.json("games", "2")] == [(1, 2)]
    desk.run("journal", "--undo", "1")
    assert states(desk) == {1: "open", 2: "open"}


def test_a_payment_is_taken_back_once(desk):
    three_nights(desk)
    before = transfers(desk)
    desk.run("ledger", "--paid", "Cy pays Ben 35")
    desk.run("journal", "--undo", "1")
    assert transfers(desk) == before
    assert "undone already" in desk.run("journal", "--undo", "1", status=2).err
    assert "no entry 9" in desk.run("journal", "--undo", "9", status=2).err


@pytest.mark.slow
def test_the_rate_and_the_name_are_kept_and_exported(desk):
    three_nights(desk)
    desk.run("journal", "--rate", "10=1EUR", "--club", "Fridays")
    assert nets(desk)["Ben"] == "3.50"
    assert all("Fridays" in desk.run("report", *flags).out for flags in ([], ["--season"]))
    desk.run("export", "tables", "--format", "csv")
    assert "Fridays" in Path("tables/journal.csv").read_text(encoding="utf-8")
    desk.run("journal", "--undo", "1", "--undo", "2")
    assert nets(desk)["Ben"] == "35.00"
    assert "Fridays" not in desk.run("report").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["9"], "no game 9"),
        (["2", "--keep", "new"], "No two texts"),
        (["2", "--different"], "one text"),
        (["2", "--as", "cash"], "for a PokerNow log"),
        (["1", "--same"], "--keep old"),
    ],
)
@pytest.mark.first(1)
def test_an_answer_to_no_question(desk, flags, cause):
    edit_the_first_of_three_nights(desk)
    assert cause in desk.run("games", *flags, status=2).err
    assert decisions(desk) == []


def test_a_copy_under_another_date_counts_once_and_is_spoken_of(desk):
    text = (SAMPLES / "limit-night.hands").read_text(encoding="utf-8")
    desk.ingest(text.replace("2026-03-06", "2025-03-06"), name="copy.hands")
    told = desk.run("ingest", desk.write("night.hands", text)).err
    assert "counts once, under 2025-03-06" in told
    desk.run("ingest", "--replace", "night.hands")
    assert [(game["game"], game["day"]) for game in desk.json("games")] == [(1, "2026-03-06")]


@pytest.mark.slow
def test_a_game_keeps_its_id_and_its_payments_when_a_later_text_wins(desk):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.run("ledger", "--paid", "all")
    desk.ingest(night("2026-01-16", "Ann", 12), name="other.hands")
    desk.run("games", "1", "2", "--same")
    answer(desk, "new")
    assert states(desk) == {1: "part paid"}
    assert transfers(desk) == ["Ben pays Ann 2.00", "Cy pays Ann 2.00"]
