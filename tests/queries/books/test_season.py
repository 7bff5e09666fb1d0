from pathlib import Path

import pytest

from tests.conftest import SAMPLES
from tests.support.club import night, three_nights

LOG = (SAMPLES / "pokernow.csv").read_text(encoding="utf-8")


def test_the_season(desk):
    three_nights(desk)
    season = desk.json("report", "--season")
    assert [
        (r["place"], r["player"], r["net"], r["winning_nights"]) for r in season["leaderboard"]
    ] == [
        (1, "Ben", "35.00", 1),
        (2, "Ann", "5.00", 2),
        (3, "Cy", "-40.00", 0),
    ]
    assert season["nights"][1] == {
        "day": "2026-01-16",
        "nets": {"Ann": "10.00", "Ben": "-5.00", "Cy": "-5.00"},
    }
    records = {row["record"]: (row["player"], row["figure"]) for row in season["records"]}
    assert records["Best night"] == ("Ben", "50.00") and records["Biggest pot"] == ("Ben", "75.00")
    assert records["Most winning nights in a row"] == ("Ann", 2)
    out = desk.run("report", "--date", "2026-01", "--rate", "100=$5", "--image", "season.png").out
    assert "2 nights and 3 players, in USD." in out and "Ann +0.50, Ben -0.25" in out
    assert Path("season.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("rate", [[], ["--rate", "1"]])
@pytest.mark.first(1)
def test_each_log_with_no_date_is_a_night_of_its_own(desk, rate):
    desk.ingest(night("2026-01-09", "Cy", 4), name="dated.hands")
    for winner, size, third in (("Ann", 10, "Dee"), ("Ben", 25, "Eli")):
        undated = night("", winner, size, ("Ann", "Ben", third)).partition("\n")[2]
        desk.ingest(undated.replace("200", f"2{size}"), name=f"{winner}.hands")
    season = desk.json("report", "--season", *rate)
    nights = [(one["day"], one["nets"]["Ann"]) for one in season["nights"]]
    assert nights == [(None, "20.00"), (None, "-25.00"), ("2026-01-09", "-4.00")]
    assert "The season, after 3 nights" in desk.run("report", "--last", *rate).out
    assert "2 nights" in desk.run("report", "Ann.hands", "Ben.hands", "--image", "a.png").out


def test_a_rate_turns_chips_into_cents_that_still_add_up(desk):
    three_nights(desk)
    books = desk.json("ledger", "--rate", "3=0.01")
    assert [row["net"] for row in books["players"]] == ["0.13", "0.00", "-0.13"]
    season = desk.json("report", "--season", "--rate", "3=0.01")["leaderboard"]
    assert [row["net"] for row in season] == ["0.13", "0.00", "-0.13"]
    assert books["balances"]
    desk.run("ledger", "--rate", "free", status=2)


def test_people_are_suggested_but_never_two_who_sat_together(desk):
    desk.ingest(night("2026-01-09", "Ann", 10, ("Ann", "Jonathan", "Jon")), name="1.hands")
    desk.ingest(night("2026-01-16", "Ann", 10, ("ann_2", "Jonathon", "Cy")), name="2.hands")
    people = desk.json("players", "--write", "people.yaml")
    assert {row["player"]: (row["same_as"], row["reason"]) for row in people if row["same_as"]} == {
        "ann_2": ("live:ann", "ann_2 is spelt like Ann"),
        "Jonathon": ("live:jonathan", "Jonathon is nearly Jonathan"),
    }
    board = desk.json("report", "--season", "--aliases", "people.yaml")["leaderboard"]
    assert (len(board), board[0]["player"], board[0]["net"]) == (4, "Ann", "40.00")
    listed = desk.json("hands", "-p", "Ann", "--aliases", "people.yaml")
    assert [row["player"] for row in listed] == ["Ann", "Ann"]
    desk.write("people.yaml", "Ann: [ann_2]")
    assert "never written over" in desk.run("players", "--write", "people.yaml", status=2).err


def test_an_old_night_shows_the_name_of_that_night(desk):
    name = "Quin"
    later = (
        LOG.replace("2026-03-04", "2026-04-04")
        .replace(f'""{name} @', '""Renamed @')
        .replace("(id: ", "(id: b")
    )
    for file, text in (("later.csv", later), ("first.csv", LOG)):
        Path(file).write_text(text, encoding="utf-8")
        desk.run("ingest", file)
    for options, wanted in (
        ([], "Renamed"),
        (["--date", "2026-03"], name),
        (["--date", "2026-04"], "Renamed"),
    ):
        names = {row["player"] for row in desk.json("ledger", *options)["players"]}
        assert names & {name, "Renamed"} == {wanted}


def test_a_night_that_ends_with_only_the_blinds_out_ends_quietly(desk):
    desk.ingest(night("2026-01-09", "Ann", 10), "hand 2; Cy posts sb 1; Ann posts bb 2")
    assert "warning" not in desk.run("check", "night.hands").out
    assert desk.json("ledger")["balances"]


def test_an_alias_that_joins_two_who_sat_together_is_warned_of(desk):
    desk.ingest(night("2026-01-09", "Ann", 10), name="1.hands")
    desk.ingest(night("2026-01-16", "Ann", 5, ("Annie", "Ben", "Cy")), name="2.hands")
    assert not desk.run("ledger", "--aliases", desk.write("a.yaml", "Ann: [Ann, Annie]")).err
    err = desk.run("ledger", "--aliases", desk.write("a.yaml", "Ben: [Ben, Cy]")).err
    assert "`Ben` and `Cy` are both taken for Ben, but sat together in 2 hands" in err


def test_a_players_season_has_only_their_nights_and_records(desk):
    desk.ingest(night("2026-01-09", "Ann", 10), name="1.hands")
    desk.ingest(night("2026-01-16", "Ben", 50, ("Dee", "Ben", "Cy")), name="2.hands")
    season = desk.json("report", "--season", "--player", "Ann")
    assert season["nights"] == [{"day": "2026-01-09", "nets": {"Ann": "20.00"}}]
    assert [(row["place"], row["player"]) for row in season["leaderboard"]] == [(2, "Ann")]
    assert [(row["record"], row["player"], row["figure"]) for row in season["records"]] == [
        ("Best night", "Ann", "20.00"),
        ("Biggest pot", "Ann", "30.00"),
    ]


def test_a_limit_does_not_change_what_a_player_is_called(stocked):
    for filters in ([], ["--from", "2000-01-01"]):
        lines = stocked.run("stats", "--limit", "0", *filters).out.splitlines()
        rows = [line for line in lines if line and not line.startswith(("In ", "player "))]
        place = next(at for at, row in enumerate(rows, 1) if row.startswith("Hero ("))
        out = stocked.run("stats", "--limit", place, *filters).out
        assert out.count("Hero") == out.count("Hero (") == 1
    assert "Hero (" not in stocked.run("stats", "--site", "ggpoker").out
