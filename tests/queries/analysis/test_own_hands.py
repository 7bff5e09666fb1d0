"""Finding hands, and what a report says of one player."""

from pathlib import Path

import pytest

from handaudit.parsers.common.ranges import starting_hands
from handaudit.parsers.errors import UnreadLineError
from tests.conftest import SAMPLES
from tests.support.logs import table

DOWN = "checks through; turn 2h; checks through; river 3d; checks through"
NIGHT = f"""
date 2026-02-06; {table("no-limit 1/2", 100, 100, 100)}
Ann dealt As Ks; Ann raises to 6; Ben raises to 18; Cy folds; Ann calls
flop Kc 8d 7s; Ben bets 20; Ann calls; turn 2h; Ben checks; Ann bets 20; Ben folds
hand 2; Ann dealt Ah Kd; Ben raises to 6; Cy folds; Ann raises to 20; Ben calls
flop 9c 8d 7s; {DOWN}; Ann shows Ah Kd; Ben shows Tc Td
hand 3; Ann dealt Jh Jd; Cy calls; Ann folds; Ben checks; flop 9c 8d 7s; Ben bets 2; Cy folds
hand 4; Ann dealt 7h 2d; Ann raises to 6; Ben raises to 14; Cy shoves; Ann folds; Ben calls
board 9c 8d 7s 2h 3d; Ben shows Ac Ad; Cy shows Kc Kd
"""


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("ak", "AKs AKo"),
        ("QQ+, KAs", "QQ KK AA AKs"),
        ("AJo+", "AJo AQo AKo"),
        ("44-22", "22 33 44"),
        ("A2s-A4s 98s-76s", "A2s A3s A4s 76s 87s 98s"),
    ],
)
def test_ranges(text, hands):
    assert starting_hands(text) == tuple(hands.split())


@pytest.mark.parametrize("text", ["AAs", "AKs-Q2s", "AKs-AQo", "A", ""])
def test_what_is_no_range(text):
    with pytest.raises(UnreadLineError):
        starting_hands(text)


def test_each_filter_keeps_its_hands(desk):
    desk.ingest(NIGHT)
    for options, numbers in {
        "-p Ann --cards AK": "12",
        "-p Ann --cards TT+,KsAs": "13",
        "--pot-type limped": "3",
        "--pot-type 3bet": "12",
        "--pot-type 4bet": "4",
        "-p Ann --position in": "1",
        "-p Ann --cards AK --position out --pot-type 3bet": "2",
        "-p Ann --vs Cy": "4",
        "-p Ben --street turn": "124",
        "-p Ben --street river": "24",
        "-p Ben --street showdown --all-in": "4",
        "-p Ann --won": "1",
        "-p Ann --stack 60-": "23",
        "-p Ann --lost --sort net": "243",
        "--sort pot --descending --limit 2 --date 2026": "41",
    }.items():
        found = desk.json("hands", *options.split())
        assert "".join(row["hand"] for row in found) == numbers, options
    (row,) = desk.json("stats", "-p", "Ann", "--cards", "AK", "--min-pot", "50")
    assert (row["hands"], row["net"]) == (1, "40.00")


def test_me_is_the_owner_on_every_site(stocked):
    mine = {(row["site"], row["player"]) for row in stocked.json("stats", "--me")}
    assert {("pokerstars", "annie_oakley"), ("ggpoker", "Hero"), ("ignition", "Hero")} <= mine
    assert len(mine) == len(dict(mine)) and "live" not in dict(mine)
    stocked.write("me.yaml", "me: [live:Cy, nobody at all]")
    told = stocked.run("stats", "--me", "--aliases", "me.yaml")
    assert "nobody is called `nobody at all`" in told.err and "Hero" not in told.out


def test_me_may_be_a_person_with_aliases(stocked):
    stocked.write("me.yaml", "Cy: [Cy, live:Zoe]", "me: [cy]")
    told = stocked.run("stats", "--me", "--aliases", "me.yaml")
    assert "warning" not in told.err
    assert {row["player"] for row in stocked.json("stats", "--me", "--aliases", "me.yaml")} == {
        "Cy"
    }


def test_what_a_table_prints_can_be_typed_back(stocked):
    (hero,) = stocked.json("stats", "--player", "Hero (ggpoker)", "--columns", "3bet")
    assert (hero["site"], "three_bet" in hero) == ("ggpoker", True)
    assert "888poker" in stocked.run("stats", "--site", "888pkr").err


def test_own_histories_lead_with_their_owner_and_an_hourly_rate(desk):
    desk.run("ingest", SAMPLES / "pokerstars.txt")
    (own,) = desk.json("sessions", "--me")
    assert float(own["hourly"]) == pytest.approx(float(own["net"]) * 60 / own["minutes"], abs=0.005)
    for command in ("sessions", "report"):
        out = " ".join(desk.run(command).out.split())
        assert f"for a net of {own['net']} USD: {own['hourly']} an hour." in out
        assert out.partition(" rake " if command == "sessions" else " 3bet ")[2].startswith("annie")
    assert "annie_oakley: net" in out


def test_a_difference_from_the_pool_is_a_leak_only_if_it_costs_money(desk):
    hands = [
        f"hand {n}; Ann raises to 6; Ben folds" if n % 2 else f"hand {n}; Ben folds"
        for n in range(2, 41)
    ]
    desk.ingest(table("no-limit 1/2", 500, 500), "Ann raises to 6; Ben folds", *hands)
    # Ben loses a big blind in 20 hands and half of one in 20, and Ann wins them.
    winner = desk.json("report", "-p", "Ann")["reads"]
    assert "pfr" in [row["rate"] for row in winner["differences"]] and winner["leaks"] == []
    out = " ".join(desk.run("report", "-p", "Ben").out.split())
    assert (
        "pfr is low: 0.0%, where the pool has 100.0%. The 40 hands with that chance made "
        "-75.0 bb/100 at all-in EV, and the pool's make 100.0: 70 big blinds less. "
        "handaudit hands --player Ben --could pfr"
    ) in out


def test_what_an_opponent_showed_down_and_won_from_me(desk):
    desk.ingest(NIGHT)
    desk.write("me.yaml", "me: [Ann]")
    reads = desk.json("report", "-p", "Ben", "--aliases", "me.yaml")["reads"]
    shown = {row["line"]: [hand["cards"] for hand in row["hands"]] for row in reads["lines"]}
    assert shown == {"raise-call, check, check, check": ["TT"], "raise-call": ["AA"]}
    assert reads["differences"] == []
    assert reads["against_me"] == {"hands": 4, "pots": 4, "net": "-11.00"}


def test_biggest_pots_are_the_players_own_and_finished(desk):
    desk.ingest(NIGHT, "hand 5; Ben shoves")
    pots = desk.json("report", "-p", "Ann")["biggest_pots"]
    assert [(pot["hand"], pot["day"]) for pot in pots] == [("1", "2026-02-06"), ("2", "2026-02-06")]


def test_a_replay_has_pot_odds_and_equities(desk):
    replay = desk.json("replay", desk.write("night.hands", NIGHT), "--hand", 2)
    assert [step["pot_odds"] for step in replay["steps"] if step["action"] == "call"] == [34.1]
    assert [(e["street"], e["equities"]["Ann"]) for e in replay["equities"]][2:] == [
        ("turn", round(100 * 6 / 44, 2)),
        ("river", 0),
    ]


def test_a_shared_page_hides_names_and_counts_big_blinds(desk):
    desk.write("log", "table Kitchen", table("no-limit 5/10", 500, 500, 500), "Ann raises to 15")
    desk.run("replay", "log", "--html", "page.html", "--hide-names", "--big-blinds")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "BTN raises to 1.5 bb, but the least raise is to 2 bb" in page
    assert not any(word in page for word in ("Ann", "Ben", "Kitchen", "500"))
