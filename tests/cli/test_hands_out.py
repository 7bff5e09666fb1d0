"""`hands --write`."""

import re
from pathlib import Path

from tests.conftest import SAMPLES
from tests.support.logs import table


def results(desk, path):
    return [(hand["hand"], hand["net"]) for hand in desk.json("check", path)]


def test_a_sites_hands_come_out_as_they_went_in_and_in_the_order_asked_for(stocked):
    chosen = ["hands", "--site", "pokerstars", "--sort", "pot", "--descending", "--limit", "3"]
    texts = stocked.run(*chosen, "--write", "text").out.strip().split("\n\n\n")
    original = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")
    assert all(text in original for text in texts)
    numbers = [re.search(r"#(\d+)", text)[1] for text in texts]
    assert numbers == [hand["hand"] for hand in stocked.json(*chosen)]


def test_hands_from_the_middle_of_a_log_stand_alone_once_converted(stocked):
    chosen = ["hands", "--table", "Club", "--player", "Ann", "--lost"]
    stocked.run(*chosen, "--write", "phh", "--output", "lost.phhs")
    listed = [(hand["hand"], hand["net"]) for hand in stocked.json(*chosen)]
    assert len(listed) > 5
    assert [(number, net["Ann"]) for number, net in results(stocked, "lost.phhs")] == listed


def test_a_hand_that_the_format_cannot_hold_is_named(stocked):
    said = stocked.run("hands", "--variant", "fluffer", "--write", "ohh", "-o", "x.ohh", status=1)
    assert "hand 1 is not written: ohh cannot express Fluffer" in said.err
    assert not Path("x.ohh").exists()


def test_forum_text_has_only_heros_cards_and_those_that_were_seen(desk):
    desk.ingest(
        table("no-limit 1/2", 200, 100, 50),
        "Ann dealt As Kd; Ben dealt 7c 2d; Cy dealt Qh Qs; note Ben looked weak",
        "Ann raises to 5; Ben folds; Cy calls; flop Kc 8d 3s; Cy checks; Ann bets 7; Cy folds",
    )
    assert desk.run("hands", "--player", "Ann", "--write", "forum").out.strip().split("\n") == [
        "No-limit hold'em 0.5 bb/1 bb, 3 players",
        "SB: 50 bb",
        "BB: 25 bb",
        "Hero (BTN): 100 bb, with As Kd",
        "",
        "Preflop",
        "SB posts small blind 0.5 bb (implied)",
        "BB posts big blind 1 bb (implied)",
        "Hero raises to 2.5 bb",
        "SB folds",
        "BB calls 1.5 bb",
        "",
        "Flop (5.5 bb): Kc 8d 3s",
        "BB checks",
        "Hero bets 3.5 bb",
        "BB folds",
        "",
        "Hero wins 5.5 bb",
    ]


def test_forum_text_has_no_name_or_number_of_any_sample(stocked):
    words = set(re.findall(r"[\w-]+", stocked.run("hands", "--write", "forum").out))
    private = stocked.rows(
        "SELECT player FROM player_hands UNION SELECT key FROM players "
        "UNION SELECT dealer FROM hands UNION SELECT table_name FROM hands "
        "UNION SELECT number FROM hands WHERE len(number) > 4"
    )
    assert len(private) > 30
    assert not words & {word for (word,) in private} - {"Hero"}
