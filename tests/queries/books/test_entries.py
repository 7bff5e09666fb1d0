"""One account for each entry, from hands and summaries in any order."""

from decimal import Decimal

import pytest

from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.summaries import read_summaries
from tests.queries.books.test_tournaments import STARS, WINAMAX

BUST = """
PokerStars Hand #{hand}: Tournament #{event}, $9+$1 USD Hold'em No Limit - Level I (10/20) - \
2026/03/01 1{hand}:00:00 ET
Table '{event} 1' 8-max Seat #1 is the button
Seat 1: ann (500 in chips)
Seat 2: ben (900 in chips)
ann: posts small blind 10
ben: posts big blind 20
*** HOLE CARDS ***
Dealt to ann [Qs Qd]
ann: raises 480 to 500 and is all-in
ben: calls 480
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Jc]
*** RIVER *** [2c 7d 9h Jc] [3s]
*** SHOW DOWN ***
ben: shows [Ks Kd]
ann: shows [Qs Qd]
ben collected 1000 from pot
{end}*** SUMMARY ***
Total pot 1000 | Rake 0
"""
EARLY = "ann finished the tournament\n"
PAID = "ann finished the tournament in 3rd place and received $45.00.\n"
FIRST_SUMMARY = """
PokerStars Tournament #{event}, No Limit Hold'em
Buy-In: $9.00/$1.00 USD
2 players
Tournament started 2026/03/01 10:00:00 ET
  1: ben (Peru), still playing
  2: ann (Peru),
"""
SESSION = """<session sessioncode="{place}"><general><gametype>Holdem NL</gametype>
<tablename>Late, 1</tablename><startdate>2026-03-01 {hour}:00:00</startdate><currency>EUR</currency>
<nickname>ann</nickname><tournamentcode>5</tournamentcode><place>{place}</place>
<buyin>€9 + €1</buyin><totalbuyin>€10</totalbuyin><win>{win}</win></general>
<game gamecode="{hour}"><general><startdate>2026-03-01 {hour}:00:00</startdate>
<smallblind>10</smallblind><bigblind>20</bigblind><players>
<player seat="1" name="ann" chips="500" dealer="1" win="0" bet="10">
<knockout kicked="cy" tobalance="€1.50" tobounty="€1.50"/></player>
<player seat="2" name="ben" chips="500" dealer="0" win="30" bet="20"/></players></general>
<round no="0"><action no="1" player="ann" type="1" sum="10"/>
<action no="2" player="ben" type="2" sum="20"/></round>
<round no="1"><cards type="Pocket" player="ann">S7 D2</cards>
<action no="3" player="ann" type="0" sum="0"/></round></game></session>
"""


def test_each_entry_costs_and_the_last_one_gives_the_result(desk):
    ends = {1: [EARLY], 2: [EARLY, PAID], 3: [EARLY, ""], 4: ["", ""]}
    numbers = iter(range(1, 9))
    hands = [
        BUST.format(hand=next(numbers), event=event, end=end)
        for event, own in ends.items()
        for end in own
    ]
    desk.write("in/hands.txt", *hands)
    desk.write("in/summaries.txt", FIRST_SUMMARY.format(event=2), FIRST_SUMMARY.format(event=3))
    desk.write("in/first.xml", SESSION.format(place=30, hour=10, win=0))
    desk.write("in/second.xml", SESSION.format(place=41, hour=11, win="€25"))
    desk.run("ingest", "in")
    fields = ("place", "entries", "cost", "prize")
    rows = desk.json("tournaments", "--me")
    assert {row["tournament"]: [row[field] for field in fields] for row in rows} == {
        "1": [None, 1, "10.00", "0.00"],
        "2": [3, 2, "20.00", "45.00"],
        "3": [None, 2, "20.00", None],
        "4": [None, 2, "20.00", None],
        "5": [41, 2, "20.00", "28.00"],
    }
    said = " ".join(desk.run("tournaments", "--me", "--site", "pokerstars").out.split())
    assert "2 tournaments cost 30 USD and paid 45. ROI 50%" in said
    assert "in 2 tournaments, which cost 40 USD. With no prize there, ROI is -36%." in said


GG = "Tournament #8, Day 1\nBuy-in: $4+$1+$5\n90 Players\n12th : Hero, {}\n{}"
OLD_KNOCKOUT = WINAMAX.replace("4€ + 5€ + 1€", "4€ + 1€").format(
    10, 9, "Prizepool : {}€\nMode : ttType : knockout"
)
EIGHTS = "Tournament ID: 7\nBuy-In: {}\nann finished 6/180{}"


@pytest.mark.parametrize(
    ("text", "cost", "prize"),
    [
        (GG.format("0 chips", "You made 1 re-entries and received a total of 0 chips."), 20, 0),
        (GG.format("$0 Entry$7.5", "You have re-entered 2 times, and have advanced to"), 30, "7.5"),
        (OLD_KNOCKOUT.format(80), 9, 0),
        (OLD_KNOCKOUT.format(40), 5, 0),
        (EIGHTS.format("4,50 € + 0,50 €", " and won 37,80 €"), 5, "37.8"),
        (EIGHTS.format("$3 + $1\nRebuy: $3\nann performed 2 rebuys", ""), 10, 0),
    ],
)
def test_what_a_summary_costs_and_pays(text, cost, prize):
    (summary,) = read_summaries("file", text)
    (finish,) = summary.finishes
    assert (finish.cost, finish.prize) == (100 * cost, 100 * Decimal(prize))


def test_a_prize_over_the_pool_is_reported_and_not_believed():
    summary, error = read_summaries("file", STARS.format("$200.00 (62.5%)"))
    assert isinstance(error, FileError) and "more than the pool of 32" in str(error)
    assert [finish.prize for finish in summary.finishes if finish.name == "Wren"] == [None]
