"""Who pays whom, on which day, and from which files."""

import os
import shutil
from pathlib import Path

import pytest

from tests.conftest import SAMPLES
from tests.support.club import nets
from tests.support.formats import pokernow_csv, pokernow_hands, who
from tests.support.logs import lines_of, table

HEADS_UP = table("no-limit 1/2", 100, 100)
NIGHT = "date 2026-03-06", HEADS_UP, "Ann: folds; hand 2; Ben: raises to 6; Ann: folds"
STARS = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
SHOWDOWN = (
    "Ann: raises to 20; Ben: calls; flop 2c 7d Jh; Ben: checks; Ann: checks; turn 3s; Ben: checks",
    "Ann: checks; river 9d; Ben: checks; Ann: checks; Ann: shows As Ad; Ben: shows Ks Kd",
)


def pokernow(name, *log, second=0):
    entries = [entry for hand in pokernow_hands(lines_of(*log)) for entry in hand]
    Path(name).write_text(pokernow_csv(entries, second), encoding="utf-8")
    return name


def test_two_pokernow_nights_that_begin_alike_are_two(desk):
    desk.run("ingest", pokernow("a.csv", *NIGHT), pokernow("b.csv", *NIGHT, second=7 * 86400))
    assert nets(desk) == {"Ben": "6.00", "Ann": "-6.00"}


def test_other_people_at_the_same_table_on_the_same_day(desk):
    desk.ingest(*NIGHT)
    desk.ingest(lines_of(*NIGHT).replace("Ann", "Cy").replace("Ben", "Dee"), name="late.hands")
    assert nets(desk) == {"Ann": "-3.00", "Ben": "3.00", "Cy": "-3.00", "Dee": "3.00"}


def test_a_copy_with_two_names_exchanged_is_a_conflict(desk):
    desk.ingest(STARS, name="true.txt")
    before = nets(desk)
    swapped = STARS.replace("zed", "@").replace("Wren", "zed").replace("@", "Wren")
    assert desk.ingest(swapped, name="false.txt")["conflicts"] == 4
    assert (nets(desk), desk.ledger()["balances"]) == ({}, False)
    desk.run("remove", "false.txt")
    assert (nets(desk), desk.ledger()["balances"]) == (before, True)


def test_a_figure_that_loses_its_last_digit_is_a_correction_and_no_cut(desk):
    desk.ingest(*NIGHT, "Ben: wins 40")
    assert desk.ingest(*NIGHT, "Ben: wins 4")["conflicts"] == 1


def test_replace_leaves_other_nights_that_the_file_once_held(desk):
    desk.ingest(*NIGHT)
    desk.write("night.hands", "date 2026-03-13", HEADS_UP, "Ann: raises to 6; Ben: folds")
    desk.run("ingest", "--replace", "night.hands")
    assert nets(desk) == {"Ann": "-1.00", "Ben": "1.00"}


def test_removed_hands_stay_on_record_and_can_come_back(desk):
    desk.ingest(*NIGHT)
    assert desk.json("remove", "night.hands") == {"files": 1, "removed": 2}
    assert desk.rows("SELECT DISTINCT status FROM hands JOIN hand_texts USING (hand_id)") == [
        ("removed",)
    ]
    assert "no hands from this file" in desk.run("remove", "night.hands", status=2).err
    desk.run("ingest", "night.hands")
    assert nets(desk) == {"Ann": "-3.00", "Ben": "3.00"}


@pytest.mark.parametrize(
    ("counts", "paid"), [((120, 80), "20.00"), ((80, 120), "-20.00")], ids=["put right", "left"]
)
def test_a_wrong_pot_is_made_good_once(desk, counts, paid):
    cashed = "Ann: cashes out {}; Ben: cashes out {}".format(*counts)
    desk.ingest(HEADS_UP, *SHOWDOWN, "Ben: wins 40", cashed)
    assert (nets(desk)["Ann"], nets(desk, "--corrected")["Ann"]) == (paid, "20.00")


def test_what_is_not_explained_comes_first(desk):
    desk.ingest(*NIGHT, "Ann: cashes out 87; Ben: cashes out 113")
    text = desk.run("ledger").out
    assert text.startswith("The books add up, but not every chip is explained.")
    assert "Ben is counted with 10 more" in text
    assert "The books balance" not in text


@pytest.mark.parametrize("text", [STARS, STARS.replace(" USD", "").replace("$", "")])
def test_a_site_has_settled_and_play_money_is_no_debt(desk, text):
    desk.ingest(text)
    assert desk.ledger()["transfers"] == []
    assert desk.ledger("--settle")["transfers"]


@pytest.mark.parametrize(("theirs", "balances"), [(3, True), (5, False)])
def test_pokernows_ledger_is_compared_with_ours(desk, theirs, balances):
    keys = [who(name).strip('"').replace(" @ ", ",") for name in ("Ann", "Ben")]
    desk.write(
        "ledger.csv",
        "player_nickname,player_id,session_start_at,session_end_at,buy_in,buy_out,stack,net",
        f"{keys[0]},2026-03-06T18:59:00.000Z,,100,,97,-3",
        f"{keys[1]},2026-03-06T18:59:00.000Z,,100,,{100 + theirs},{theirs}",
    )
    desk.run("ingest", pokernow("log.csv", *NIGHT), "ledger.csv")
    assert desk.ledger()["balances"] == balances
    assert f"ledger.csv agrees for {1 + balances} of 2 players" in desk.run("ledger").out


@pytest.mark.parametrize(
    ("zone", "day"), [("UTC", "2026-03-07"), ("America/Los_Angeles", "2026-03-06")]
)
def test_a_game_kept_in_utc_belongs_to_the_day_on_which_it_began_for_its_players(desk, zone, day):
    desk.run("ingest", pokernow("log.csv", *NIGHT, second=13 * 3600 - 5), "--tz", zone)
    assert len(desk.json("hands", "--date", day)) == 2
    assert len(desk.json("hands", "--date", "2026-03-07", "--tz", "Asia/Tokyo")) == 2


def test_a_printed_time_keeps_its_day_and_its_instant(desk):
    desk.ingest(STARS)
    assert len(desk.json("hands", "--date", "2026-03-02", "--tz", "Asia/Tokyo")) == 4
    assert desk.rows("SELECT min(instant)::VARCHAR FROM hands") == [("2026-03-03 00:03:00",)]
    assert "2026-03-03T00:03:00" in desk.run("convert", "night.hands", "--to", "ohh").out


def test_strict_answers_for_the_rules_now_in_force(desk):
    desk.write("house.yaml", "max_players: 3")
    desk.ingest("rules house.yaml", table("no-limit 1/2", 50, 50, 50), "Ann: folds; Ben: folds")
    desk.run("ingest", "--strict", "night.hands")
    desk.write("house.yaml", "max_players: 2")
    desk.run("ingest", "--strict", "night.hands", status=1)


@pytest.mark.parametrize("other_name", [shutil.copy, os.rename], ids=["a copy", "a rename"])
@pytest.mark.first(1)
def test_a_correction_holds_for_the_same_text_under_another_name(desk, other_name):
    desk.write("old.hands", *NIGHT, "hand 3; Ann: raises to 6; Ben: folds")
    desk.run("ingest", "old.hands")
    other_name("old.hands", "night.hands")
    if other_name is shutil.copy:
        desk.run("ingest", "night.hands")
    desk.run("ingest", "--replace", desk.write("night.hands", *NIGHT))
    assert nets(desk) == {"Ann": "-3.00", "Ben": "3.00"}


def test_a_new_date_at_midnight_does_not_end_the_game(desk):
    late = HEADS_UP.replace("hand 1", "hand 1 23:30")
    desk.ingest("date 2026-03-06", late, "Ann: folds; date 2026-03-07; hand 2 00:40; Ben: folds")
    assert len(desk.json("hands", "--last")) == 2


def test_a_time_that_is_a_little_early_is_no_new_day(desk):
    desk.ingest(*NIGHT, "hand 3 20:05; Ann: folds; hand 4 20:03; Ben: folds")
    assert desk.json("hands")[-1]["started"].startswith("2026-03-06")


def test_a_miscount_between_two_files_is_a_recount(desk):
    desk.ingest(*NIGHT)
    rest = "hand 3; seat 1 Ann 107; seat 2 Ben 93; button 1; Ann: folds"
    desk.ingest("date 2026-03-06; game holdem nl 1/2", rest, name="later.hands")
    assert (nets(desk)["Ann"], desk.ledger()["balances"]) == ("6.00", False)


def test_one_count_is_enough_to_show_a_pot_put_right(desk):
    desk.ingest(HEADS_UP, *SHOWDOWN, "Ben: wins 40; Ben: cashes out 80")
    assert (nets(desk)["Ann"], desk.ledger()["balances"]) == ("20.00", True)


def test_pokernow_nights_in_one_file_stay_apart(desk):
    texts = [Path(pokernow(f"{n}.csv", *NIGHT, second=n * 7 * 86400)).read_text() for n in range(3)]
    Path("all.csv").write_text("".join(texts))
    desk.run("ingest", "--strict", "all.csv", "1.csv")
    assert (nets(desk)["Ben"], nets(desk, "--last")["Ben"]) == ("9.00", "3.00")


def test_a_continued_log_with_no_seats_is_told_so_and_counts_no_stack(desk):
    desk.ingest("date 2026-01-09", table("no-limit 1/2", 100, 100, 100), "Ann f, Ben f")
    desk.ingest(
        "date 2026-01-09; game holdem no-limit 1/2; Ben buys in 50",
        "hand 2; Cy r 6; all fold; Cy buys in 20; hand 3; Ann f, Ben r 8, Cy f",
        name="later.hands",
    )
    findings = desk.json("findings")
    assert {row["code"] for row in findings} == {"unread-line"}
    assert all("must list the seats in its first hand" in row["message"] for row in findings)
    books = desk.ledger()
    assert books["books"][0]["unexplained"] == ["The result of 2 hands is not fully known."]
    assert {row["player"]: row["bought_in"] for row in books["players"]} == {
        "Ann": "100.00",
        "Ben": "150.00",
        "Cy": "120.00",
    }


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.first(1)
def test_a_night_whose_second_file_is_numbered_from_1_again(desk, order):
    later = "date 2026-03-06", table("no-limit 1/2", 97, 103), "Ann: raises to 8; Ben: folds"
    for name, text in [("a.hands", NIGHT), ("b.hands", later)][::order]:
        desk.ingest(*text, name=name)
    books = desk.ledger("--last")
    assert [(row["net"], row["bought_in"]) for row in books["players"]] == [
        ("1.00", "100.00"),
        ("-1.00", "100.00"),
    ]
    assert books["balances"]
    desk.run("verify")


def test_hand_1_after_hand_0_is_no_new_game(desk):
    desk.ingest(HEADS_UP.replace("hand 1", "hand 0"), "Ann: folds; hand 1; Ben: folds")
    assert [game["hands"] for game in desk.json("games")] == [2]
