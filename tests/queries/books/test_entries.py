"""One account for each entry, from hands and summaries in any order."""

from decimal import Decimal

import pytest

from handaudit.parsers import audit_text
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
BATTLE = "Tournament #8, Mystery Battle Royale\nBuy-in: $1\nTotal Prize Pool: $16\n3rd : Hero, $102"
SATELLITE = (
    "Winamax Poker - Tournament summary : Ticket 5€(9)\nBuy-In : 1€\nPrizepool : 40€\n"
    "You finished in 2nd place\nYou won Ticket {}€"
)
OLD_KNOCKOUT = WINAMAX.replace("4€ + 5€ + 1€", "4€ + 1€").format(
    10, 9, "Prizepool : {}€\nMode : ttType : knockout"
)
EIGHTS = "Tournament ID: 7\nBuy-In: {}\nann finished 6/180{}"


@pytest.mark.parametrize(
    ("text", "cost", "prize"),
    [
        (GG.format("0 chips", "You made 1 re-entries and received a total of 0 chips."), 20, 0),
        (GG.format("$0 Entry$7.5", "You have re-entered 2 times, and have advanced to"), 30, "7.5"),
        (BATTLE, 1, 102),
        (SATELLITE.format(500), 1, 5),
        (EIGHTS.format("Бесплатно", ""), 0, 0),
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
    summary, error = read_summaries("file", SATELLITE.format(900))
    assert isinstance(error, FileError) and summary.finishes[0].prize is None


def test_a_winamax_summary_with_no_place_has_no_result():
    text = SATELLITE.replace("2nd place\nYou won Ticket {}€", "... place")
    (summary,) = read_summaries("file", text)
    assert [(finish.cost, finish.prize) for finish in summary.finishes] == [(100, None)]


@pytest.mark.parametrize(
    ("name", "price"), [("₮5.50 Hyper", 550), ("₮500 GTD", None), ("₮55 Main Satellite", None)]
)
def test_coinpoker_gives_the_price_in_a_tournaments_name(name, price):
    (audit,) = audit_text(
        "CoinPoker Hand #1: NLH (50/100) 2026/08/11 18:10:10 CEST\n"
        f"Tournament '{name}' '8' 7-max Seat #1 is the button\n"
        "Seat 1: Hero (900 in chips)\nSeat 2: ab12cd34 (900 in chips)\nHero: posts small blind 50\n"
    )
    terms = audit.record.terms
    assert (terms and terms.entry.total) == price


def test_a_shared_place_does_not_make_a_stranger_the_owner():
    text = FIRST_SUMMARY.format(event=1) + "  2: cy (Peru),\nYou finished in 2nd place."
    (summary,) = read_summaries("file", text)
    assert summary.owner is None


DAY = (
    "Tournament #{}, Harbour [Day {}], Hold'em No Limit\nBuy-in: ${}+$1\n90 Players\n"
    "Tournament started 2026/03/0{} 10:00:00\n12th : Hero, {}\n\n"
)


def registered(code, hour, place="N/A", win="N/A"):
    text = SESSION.format(place=place, hour=hour, win=win)
    text = text.replace(f'sessioncode="{place}"', f'sessioncode="{code}"')
    return text.replace('name="ann"', f'name="ann" reg_code="{code}"')


@pytest.mark.parametrize("step", [1, -1])
def test_the_files_add_up_to_the_same_in_either_order(desk, step):
    ticket = "ann wins the tournament - congratulations!\nann wins a '{}' ticket\n"
    no_value = "Super Satellite\n" + FIRST_SUMMARY.format(event=4).replace(
        "ann (Peru),", "ann (Peru), (qualified for the target tournament)"
    )
    files = {
        "stars.txt": [
            BUST.format(hand=1, event=1, end=ticket.format("$22 Step")),
            BUST.format(hand=2, event=2, end=ticket.format("Sunday")),
            BUST.format(hand=3, event=3, end=EARLY),
            BUST.format(hand=4, event=3, end=""),
            BUST.format(hand=5, event=4, end="ann finished the tournament in 2nd place\n"),
        ],
        # It has the prize, though it lists only one of the two entries.
        "paid.txt": [FIRST_SUMMARY.format(event=3).replace("ann (Peru),", "ann (Peru), $30.00")],
        "ticket.txt": [no_value],
        "first-day.txt": [DAY.format(11, 1, 9, 1, "$0 Entry\nYou have advanced to Day2")],
        "last-days.txt": [DAY.format(12, 2, 9, 2, "$70"), DAY.format(13, 2, 4, 2, "$8")],
        # The hand that ended the first entry is missing, and the second went on at another table.
        "a.xml": [registered(71, 10)],
        "b.xml": [registered(72, 11)],
        "c.xml": [registered(72, 12, 1, "€25")],
    }
    paths = [desk.write(name, *texts) for name, texts in files.items()]
    desk.run("ingest", *paths[::step])
    rows = desk.json("tournaments", "--me")
    assert {row["tournament"]: [row["entries"], row["cost"], row["prize"]] for row in rows} == {
        "1": [1, "10.00", "22.00"],
        "2": [1, "10.00", None],
        "3": [2, "20.00", "30.00"],
        "4": [1, "10.00", None],
        "5": [2, "20.00", "29.50"],
        "11": [1, "10.00", "0.00"],
        "12": [0, "0.00", "70.00"],
        "13": [1, "5.00", "8.00"],
    }


def test_a_summary_with_no_hands_is_of_the_session_in_which_it_began(desk):
    desk.write("in/hands.txt", BUST.format(hand=1, event=1, end=PAID))
    for event, start in {2: "11:10", 3: "08:00"}.items():
        summary = FIRST_SUMMARY.format(event=event).replace("10:00:00", f"{start}:00")
        desk.write(f"in/{event}.txt", summary + "\nYou finished in 2nd place.")
    desk.run("ingest", "in")

    def chosen(*options):
        return sorted(row["tournament"] for row in desk.json("tournaments", "--me", *options))

    assert chosen("--last") == chosen("--from", "2026-03-01 10:30") == ["1", "2"]
    assert chosen("--to", "2026-03-01 10:30") == ["3"]
    assert "You: 2 tournaments cost 20 USD" in desk.run("report", "--last").out
    assert "Left out: 2 tournaments" in desk.run("tournaments", "--game", "holdem").err
