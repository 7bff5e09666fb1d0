"""A house's own game, from its file to every command."""

from pathlib import Path

import pytest

from handaudit.engine.core.games import GAMES
from tests.support.club import nets
from tests.support.logs import table

MARKET = """name: market
rounds:
  - {down: 3}
  - {board: 3, purchase: false}
  - {board: 1, purchase: true}
  - {board: 1}
parts:
  - {ranking: high, hole: 0-2}
"""
START = table("no-limit 1/2", 100, 100).replace("holdem", "market.yaml")
HAND = (
    "Ann calls; Ben checks; flop Qh 8h 3c; Ben shoves; Ann calls; turn 5d; river Kd",
    "Ben shows Qs Jd 2c; Ann shows Ah 9h 4h",
)


@pytest.fixture
def market(desk):
    desk.write("market.yaml", MARKET)
    desk.write("log.hands", START, *HAND)
    return desk


@pytest.mark.slow
def test_it_is_kept_in_the_store_for_every_question(market):
    market.run("ingest", "--strict", "log.hands")
    Path("market.yaml").unlink()
    assert nets(market) == {"Ben": "100.00", "Ann": "-100.00"}
    ann, ben = sorted(market.json("stats", "--game", "market"), key=lambda row: row["player"])
    assert -100 < float(ann["ev_net"]) < 0 < float(ben["ev_net"]) < 100
    replay = market.json("replay", "1")
    assert replay["game"] == "no-limit market 1/2"
    assert [street["street"] for street in replay["equities"]] == [
        "preflop",
        "flop",
        "turn",
        "river",
    ]
    assert market.json("reaudit") == []
    for command in ("verify", "integrity", "report --html r.html", "replay 1 --html h.html"):
        market.run(*command.split())


def test_a_changed_file_leaves_stored_hands_alone_until_they_are_replaced(market):
    market.run("ingest", "log.hands")
    market.write("market.yaml", MARKET.replace("ranking: high", "ranking: ace-to-five"))
    again = market.run("ingest", "log.hands")
    assert "--replace" in again.out + again.err
    assert nets(market) == {"Ben": "100.00", "Ann": "-100.00"}
    market.run("ingest", "--replace", "log.hands")
    assert nets(market) == {"Ann": "100.00", "Ben": "-100.00"}


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.first(1)
def test_a_file_that_was_missing_is_taken_when_it_comes(market, removed):
    Path("market.yaml").unlink()
    market.run("ingest", "log.hands")
    if removed:
        market.run("remove", "log.hands")
    market.write("market.yaml", MARKET)
    market.run("ingest", "log.hands")
    assert nets(market) == {"Ben": "100.00", "Ann": "-100.00"}
    market.run("verify")


def test_the_high_spade_is_one_in_the_hand(market):
    market.write("market.yaml", MARKET + "  - {ranking: high-spade}\n")
    market.write("log.hands", START, *(line.replace("Kd", "As") for line in HAND))
    assert "Ben wins the spade" in market.run("replay", "log.hands").out


def test_a_discard_is_not_told_as_a_draw(desk):
    start = START.replace("market.yaml", "irish")
    play = "Ann calls; Ben checks; flop Qh 8h 3c; checks through"
    end = "Ben bets 2; Ann folds"
    desk.write("log.hands", start, play, "Ben discards 4s 5s; Ann discards 2; turn 2d", end)
    told = desk.run("replay", "log.hands").out
    assert "Ben discards 4s 5s" in told and "Ann discards 2 cards" in told
    assert "draws" not in told + desk.run("convert", "log.hands", "--to", "dealer-log").out


def test_a_game_that_is_not_read_is_not_taken_for_holdem(market):
    market.write("log.hands", START, "Ann calls; Ben checks; Ann discards 2c")
    Path("market.yaml").unlink()
    (hand,) = market.json("check", "log.hands", status=1)
    assert [finding["line"] for finding in hand["findings"]] == [1]


def test_a_purchase_counts_in_the_statistics_on_any_street(market):
    market.write("market.yaml", MARKET.replace("false", "true").replace("down: 3", "down: 5"))
    market.write("market.yaml", Path("market.yaml").read_text().replace("0-2", "0-5"))
    assert market.ingest(START, "Ann calls; Ben checks; flop Qh 8h 3c; Ben bets 4; Ann declines")
    assert market.rows("SELECT count(*) FROM decisions WHERE purchase") == [(2,)]


@pytest.mark.parametrize("target", ["dealer-log", "phh", "ohh", "pokerstars"])
def test_it_is_not_converted_into_another_game(market, target):
    assert "cannot express" in market.run("convert", "log.hands", "--to", target, status=1).err


def test_each_built_in_game_prints_as_a_file_that_is_that_game(desk):
    for name in GAMES:
        text = desk.run("rules", name).out
        assert desk.run("rules", desk.write("copy.yaml", text)).out == text


def test_a_file_that_was_copied_from_a_page_is_the_same_game(market):
    market.write("market.yaml", 'title: "Our 👩\u200d🌾 market"\n' + MARKET)
    clean = market.run("rules", "market.yaml").out
    market.write("market.yaml", clean.replace(" ", "\xa0"))
    assert market.run("rules", "market.yaml").out == clean


def test_a_changed_copy_of_a_built_in_game_is_not_taken_for_it(desk):
    desk.write("market.yaml", desk.run("rules", "holdem").out.replace("down: 2", "down: 3"))
    desk.ingest(START, *HAND)
    assert desk.rows("SELECT game, verdict FROM hands") == [("market.yaml", "valid")]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("down: 3", "dwon: 3", 3, "Did you mean `down`?"),
        ("down: 3", "down: three", 3, "a number of cards"),
        ("down: 3", "down: 24", 2, "need 53 cards, and the deck has 52"),
        ("down: 3", "down: 10", 2, "at most 9 cards"),
        ("down: 3", "board: 1", 3, "The first round deals cards `down`"),
        ("{board: 1}", "{board: 1, discard: 3}", 6, "must keep one"),
        ("{board: 1}", "{purchase: true}", 6, "this round has none"),
        ("{board: 1}", "{up: 1}", 6, "for a stud game"),
        ("{down: 3}", "{down: 2, up: 1}", 4, "has no board"),
        ("{board: 1}", "river", 6, "like `{key: value}`"),
        ("ranking: high", "ranking: hihg", 8, "Did you mean `high`?"),
        ("ranking: high", "ranking: eight-or-better", 8, "cannot come first"),
        ("0-2", "2-0", 8, "a range such as"),
        ("0-2", "4", 8, "No more than 3 hole cards"),
        ("0-2", "0", 8, "may have only 4"),
        ("name: market", "name: [market", 2, "not valid YAML"),
    ],
)
def test_a_file_that_makes_no_sense_is_refused_with_its_line(market, old, new, line, cause):
    market.write("market.yaml", MARKET.replace(old, new))
    said = market.run("rules", "market.yaml", status=2).err
    assert f"market.yaml:{line}: " in said and cause in said
    (hand,) = market.json("check", "log.hands", status=1)
    assert hand["verdict"] == "unreadable" and cause in hand["findings"][0]["message"]
