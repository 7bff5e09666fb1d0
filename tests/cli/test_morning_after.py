"""Answers from files alone, the recap, the floor's sheet, and pages with nothing raw in them."""

import re
from pathlib import Path

from tests.conftest import SAMPLES

COUNTS = (
    "banker Bo; Ana buys in 100 cash; Bo buys in 100; Cal buys in 100; "
    "Ana cashes out 250; Bo cashes out 30; Cal cashes out 20"
)
SEATS = "game holdem no-limit 1/2; table Den; dealer Sam; date 2026-01-09; "
SEATS += "hand 1 20:00; seat 1 Ana 100; seat 2 Bo 100; button 1"


def test_files_are_answered_with_no_store_and_a_bad_one_is_not_silent(desk):
    night = desk.write("night.hands", COUNTS)
    result = desk.run("ledger", night, "lost.hands", status=2)
    assert "Bo pays Ana 250" in result.out and "lost.hands" in result.err
    assert "keeps nothing" in desk.run("ledger", night, "--paid", "all", status=2).err
    assert [path.name for path in Path().iterdir()] == [night]


def test_a_doubt_among_files_is_answered_by_leaving_one_out(desk):
    desk.write("a", SEATS, "Ana raises to 6; Bo folds")
    desk.write("b", SEATS, "Ana folds")
    (held,) = desk.ledger("a", "b")["held"]
    commands = {answer["command"] for answer in held["answers"]}
    assert {"handaudit ledger a", "handaudit ledger b"} <= commands


def test_the_recap_has_the_beat_and_the_moves_in_the_season(desk):
    desk.write("nights/one", "date 2026-01-02", COUNTS)
    play = "Ana all-in; Bo calls; Ana shows As Ad; Bo shows Qs Qd; board Qc 8d 3s 5h 2c"
    desk.write("nights/two", SEATS, play)
    out = desk.run("report", "nights", "--last").out
    assert "Ana pays Bo 100" in out and "Biggest pot: 200, in hand 1" in out
    assert re.search(r"Ana was 8\d% to win, all-in before the flop", out)
    assert out.endswith("after 2 nights\n1. Ana +50\n2. Bo +30\n3. Cal -80\n")


def test_the_recap_keeps_a_hand_that_was_not_shown(desk):
    night = desk.write("night", SEATS, "Ana dealt 7c 2d; Ana raises to 6; Bo folds")
    out = desk.run("report", night).out
    assert "Ana won\n" in out and "♣" not in out


def test_the_floors_sheet_gives_each_dealer_their_own(desk):
    first = "Ana raises to 3; floor: Ana raises to 4; Bo folds; Ana tips 1"
    rest = "dealer Kit; hand 2 20:03; Bo folds; hand 3; Ana folds; hand 4 20:07; Bo folds"
    night = desk.write("night", SEATS, first, rest, "hand 5 21:30; Ana folds")
    keys = ("dealer", "hands", "hands_an_hour", "tips", "faults", "rulings")
    rows = [[row[key] for key in keys] for row in desk.json("report", night, "--floor")["shifts"]]
    assert rows == [["Kit", 4, 30, "0.00", 0, 0], ["Sam", 1, 20, "1.00", 1, 1]]


def test_a_page_has_no_ids_or_rows_and_no_test_with_too_little_data(desk):
    for command in (["report"], ["replay", "--hand", 1]):
        desk.run(*command, SAMPLES / "pokernow.csv", "--html", "page.html")
        page = Path("page.html").read_text(encoding="utf-8")
        assert not re.search(r" @ id|\bid:\d|\.000Z|too little data<", page)


SHORT = "Ana buys in 100; Bo buys in 100; Ana cashes out 160; Bo cashes out 30"


def test_a_ledger_that_leaves_out_a_held_game_does_not_pass_for_a_whole_one(desk):
    short = desk.write("short.hands", "date 2026-03-06", SHORT)
    assert "is held" in desk.run("ledger", short, status=1).out
    desk.run("ingest", short)
    desk.ingest("date 2026-03-13", SHORT.replace("160", "170"))
    for form in ("table", "json", "csv"):
        desk.run("ledger", "--format", form, status=1)
    assert "Bo pays Ana 70" in desk.run("ledger", "--date", "2026-03-13").out


def test_a_night_of_counts_is_never_called_a_hand(desk):
    desk.ingest("date 2026-03-06", SHORT, name="short.hands")
    assert desk.run("findings").out.endswith(" in 1 night of counts.\n")
    assert "A game with no hands: unsettled" in desk.run("replay", "id:1").out
    desk.ingest(SEATS, "Ana folds")
    both = "1 hand and 1 night of counts"
    assert desk.run("verify").out.startswith(f"{both}: each text")
    assert desk.run("verify", "--date", "2026-01-09").out.startswith("1 hand: each text")
    assert desk.run("reaudit").out.startswith(f"{both} judged again")
    assert "1 night of counts no longer" in desk.run("remove", "short.hands").out
    assert "1 hand no longer" in desk.run("remove", "night.hands").out
