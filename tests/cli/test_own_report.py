"""An online player's report: tournaments in big blinds, rake, hands to review, and the bankroll."""

from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from handaudit.cli.options.rates import split_rates
from handaudit.cli.output.terminal import UsageError
from handaudit.queries.books.exchange import Exchange, worths_in
from tests.queries.books.test_entries import BUST, EARLY, PAID
from tests.support.logs import table

RAKED = """
PokerStars Hand #90: Hold'em No Limit (£1/£2 GBP) - 2026/02/01 20:00:00 ET
Table 'Alpha' 6-max Seat #1 is the button
Seat 1: ann (£200 in chips)
Seat 2: ben (£200 in chips)
ann: posts small blind £1
ben: posts big blind £2
*** HOLE CARDS ***
Dealt to ann [7s 2d]
ann: raises £18 to £20
ben: calls £18
*** FLOP *** [2c 7d 9h]
ben: checks
ann: bets £10
ben: folds
Uncalled bet (£10) returned to ann
ann collected £38 from pot
*** SUMMARY ***
Total pot £40 | Rake £2
"""
SUMMARY = (
    "Tournament #{0}, Daily, Hold'em No Limit\nBuy-in: $9+$1\n90 Players\n"
    "Tournament started 2026/03/0{0} 10:00:00\n12th : Hero, ${1}\n\n"
)
CHIPS = {"500": "5000", "900": "9000", "480": "4800", "1000": "10000", "10/20": "100/200"}


def two_tournaments():
    """ann loses 25 big blinds in each: 500 chips in the first, and 5,000 in the second."""
    deeper = BUST.replace("blind 10", "blind 100").replace("blind 20", "blind 200")
    for chips, more in reversed(CHIPS.items()):
        deeper = deeper.replace(chips, more)
    later = (
        deeper.format(hand=1, event=2, end=PAID).replace("#1:", "#2:").replace(":00 ET", ":30 ET")
    )
    return BUST.format(hand=1, event=1, end=EARLY), later


@pytest.mark.slow
def test_a_tournament_night_leads_with_money_and_counts_in_big_blinds(desk):
    desk.ingest(*two_tournaments(), name="stars.txt")
    desk.run("journal", "--club", "The Den")
    out = desk.run("report", "--last", "--html", "page.html").out
    assert out.splitlines()[1].startswith("You: 2 tournaments cost 20 USD and paid 45. ROI 125%")
    # Queens have 17.375% against kings of the same two suits, in a pot of 50 big blinds.
    assert "ann: net -50 over 2 hands, in big blinds; all-in EV -32.62" in out
    assert " ".join(out.split()).endswith(
        "All-in as an underdog, with 17% equity, and lost 25 bb. That was the whole stack."
    )
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Profit, in big blinds" in page
    for text in (out, page):
        assert not any(word in text for word in ("5,500", "Ledger", "The Den", "won from whom"))
    assert [(row["unit"], row["net"]) for row in desk.json("sessions", "--me")] == [
        ("big blinds", "-50.00")
    ]


@pytest.mark.slow
def test_the_owners_names_share_one_graph(desk):
    desk.ingest(
        RAKED,
        RAKED.replace("#90", "#91").replace("ann", "amy").replace("Alpha", "B"),
        name="stars.txt",
    )
    assert "You: net 36 over 2 hands, in GBP" in desk.run("report").out


@pytest.mark.slow
def test_roi_has_a_graph_from_summaries_alone(desk):
    prizes = [0, 0, 40, 0, 0, 5]
    desk.write("gg.txt", *(SUMMARY.format(day, prize) for day, prize in enumerate(prizes, 1)))
    desk.run("ingest", "gg.txt")
    course = desk.json("report")["tournaments"]["course"]
    assert [round(point["roi"]) for point in course] == [-100, -100, 33, 0, -20, -25]
    assert "ROI so far, in percent, over 6 tournaments in USD" in desk.run("report").out


def test_the_hands_worth_a_look_are_varied_and_keep_hidden_cards(desk):
    flop, rest = "flop Kc 8d 7s", "turn 2h; checks through; river 3d"
    desk.ingest(
        table("no-limit 1/2", 900, 900),
        f"Ann dealt As Qs; Ann raises to 40; Ben calls; {flop}; Ben bets 9; Ann folds",
        f"hand 2; Ben raises to 60; Ann calls; {flop}; checks through; {rest}; Ann checks",
        "Ben bets 40; Ann calls; Ben shows Kd Kh; Ann shows 9h 9d",
        f"hand 3; Ann raises to 30; Ben calls; {flop}; Ben bets 9; Ann folds",
        f"hand 4; Ben raises to 20; Ann calls; {flop}; checks through; {rest}; Ann bets 6",
        "Ben calls; Ben shows Kd Kh; Ann shows 9h 9d",
        "hand 5; Ann folds; hand 6; Ben raises to 8; Ann raises to 30; Ben folds",
    )
    hands = desk.json("report", "--last", "-p", "Ann")["worth_a_look"]
    assert [(hand["hand"], hand["reason"], hand["net_bb"], hand["cards"]) for hand in hands] == [
        ("2", "called", -50, "9h 9d"),
        ("1", "folded", -20, None),
        ("4", "bet", -13, "9h 9d"),
        ("3", "folded", -15, None),
        ("6", "won", 4, None),
    ]


def test_one_bankroll_over_sites_games_and_currencies(desk):
    unknown = BUST.format(hand=3, event=3, end="")
    desk.write("in/stars.txt", RAKED, *two_tournaments(), unknown)
    desk.write("in/gg.txt", SUMMARY.format(4, 15), SUMMARY.format(5, 99).replace("2026", "2025"))
    desk.write("in/club.hands", "date 2026-04-01", table("no-limit 1/2", 50, 50), "Ann folds")
    desk.run("ingest", "in")
    desk.run("players", "--join", "live:Ann", "pokerstars:ann")
    assert desk.json("report", "--me", "--currency", "GBP")["rake"] == {
        "taken": "2.00",
        "contributed": "1.00",
    }
    raked = desk.json("stats", "--currency", "GBP", "--columns", "rake,rake_contributed")
    assert [(row["rake"], row["rake_contributed"]) for row in raked] == [
        ("2.00", "1.00"),
        ("0.00", "1.00"),
    ]
    ask = ("report", "--bankroll", "--date", "2026", "--currency", "euros")
    out = " ".join(desk.run(*ask, "--rate", "$1=€0.90").out.split())
    assert "Net 27 EUR, leaving out the play in GBP and chips" in out
    assert "handaudit journal --rate 1GBP=XEUR --rate 1=XEUR" in out
    desk.run("journal", "--rate", "1USD=0.5EUR", "--rate", "1GBP=1.25USD", "--rate", "10=20USD")
    desk.run("journal", "--rate", "1EUR=1.25USD")
    found = desk.json(*ask, "--html", "page.html")
    assert [(row["site"], row["played"], row["worth"]) for row in found["accounts"]] == [
        ("ggpoker", 1, "4.00"),
        ("live", 1, "-1.60"),
        ("pokerstars", 1, "18.00"),
        ("pokerstars", 2, "20.00"),
    ]
    assert (found["net"], found["net_at_worst"]) == ("40.40", "32.40")
    assert [point["net"] for point in found["course"]] == ["18.00", "38.00", "42.00", "40.40"]
    assert "Net 40.40 EUR." in Path("page.html").read_text(encoding="utf-8")


def test_a_bankroll_for_this_year(desk):
    this_year = SUMMARY.format(1, 15).replace("2026/03", f"{date.today().year}/01")
    desk.write("gg.txt", this_year, SUMMARY.format(2, 99).replace("2026", "2019"))
    assert desk.json("report", "gg.txt", "--bankroll", "--date", "this year")["net"] == "5.00"


def test_a_direct_rate_is_taken_before_a_chain():
    rates = [("GBP", 3, "EUR"), ("GBP", 2, "USD"), ("EUR", 2, "USD"), ("CNY", 1, "INR")]
    exchanges = [Exchange(unit, Fraction(worth), currency) for unit, worth, currency in rates]
    assert worths_in("EUR", exchanges) == {"EUR": 1, "GBP": 3, "USD": Fraction(1, 2)}


@pytest.mark.parametrize(
    "text", ["1USD=0EUR", "USD=USD", "1USD=0.9", "1USD=-1EUR", "=", "$1USD=€1"]
)
def test_a_rate_that_makes_no_sense_is_refused(text):
    with pytest.raises(UsageError, match="is no rate"):
        split_rates([text])
