import pytest

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord, Seat, Stakes
from handaudit.parsers.formats.pokernow.tournaments import note_a_tournament
from tests.conftest import SAMPLES
from tests.engine.test_tournaments import BEN_BUSTS, CUP, CY_BUSTS, THREE
from tests.support.logs import table

STARS = """
PokerStars Tournament #77, No Limit Hold'em
Buy-In: $8.00/$1.00/$1.00 USD
4 players
Total Prize Pool: $32.00 USD
Tournament started 2026/03/08 14:05:00 ET
  1: Wren (Norway), {}
  2: zed [2] (Brazil), $12.00 (37.5%)
  3: me (too) (Chile),
  4: zed (Brazil),

You finished in 2nd place (eliminated at hand #5).
You collected 1 bounties for a total of USD 1.00.
"""
GG = """
Tournament #88, Mystery $0.25, Hold'em No Limit
Buy-in: $0.125+$0.02+$0.105
18 Players
Tournament started 2026/04/01 18:00:00
121th : Hero, $1.5
You made 3 re-entries and received a total of $1.5.
"""
WINAMAX = """
Winamax Poker - Tournament summary : KO (2)(99) - Late Registration
Player : wren
Buy-In : 4€ + 5€ + 1€
Registered players : {}
Tournament started 2026/04/02 15:40:00 UTC
You finished in {}th place
{}
"""
HAND = """
PokerStars Hand #{number}: {game} - 2026/03/02 19:0{minute}:00 ET
Table 'Vesta' 6-max Seat #{button} is the button
Seat 1: Ann ({stacks[0]} in chips)
Seat 2: Ben ({stacks[1]} in chips)
Seat 3: Cy ({stacks[2]} in chips)
Seat 4: Dee ({stacks[3]} in chips)
{ring[0]}: posts small blind 5
{ring[1]}: posts big blind 10
*** HOLE CARDS ***
Dealt to Ann [7c 2d]
{ring[2]}: folds
{ring[3]}: folds
{ring[0]}: folds
Uncalled bet (5) returned to {ring[1]}
{ring[1]} collected 10 from pot
{more}*** SUMMARY ***
Total pot 10 | Rake 0
"""
CASH = " Hold'em No Limit (5/10)"
TOURNEY = "Tournament #66, $4+$5+$1 USD Hold'em No Limit - Level I (5/10)"
FIELDS = ("place", "entrants", "entries", "cost", "prize", "net", "currency")


def hand(button, *stacks, game=CASH, more="", minute=None):
    ring = (["Ann", "Ben", "Cy", "Dee"] * 2)[button:]
    slots = {"stacks": stacks, "ring": ring, "game": game, "more": more, "button": button}
    return HAND.format(number=7000 + button, minute=minute or button, **slots)


def rows(desk, *options):
    return {
        r["player"]: tuple(r[key] for key in FIELDS) for r in desk.json("tournaments", *options)
    }


def test_a_live_tournament_is_settled_in_money_with_the_cash_game_before_it(desk):
    cash = table("no-limit 1/2", 50, 50), "Ann raises to 6; Ben folds"
    desk.ingest("date 2026-01-09; currency USD", *cash, CUP, THREE, CY_BUSTS, BEN_BUSTS)
    assert rows(desk)["Ben"] == (2, 3, 1, "22.00", "18.00", "-4.00", "USD")
    books = desk.json("ledger", "--currency", "USD")
    assert {row["player"]: row["net"] for row in books["players"]} == {
        "Ann": "22.00",
        "Ben": "-6.00",
        "Cy": "-22.00",
    }
    assert books["balances"] and books["books"][0]["fees"] == "6.00"
    desk.run("verify")


def test_a_tournament_that_is_not_over_does_not_balance_and_is_completed_later(desk):
    desk.ingest("date 2026-01-09", CUP, THREE, CY_BUSTS, name="early.hands")
    assert "Cup is not over" in desk.run("ledger").out
    assert rows(desk)["Ann"] == (None, 3, 1, "22.00", None, None, "USD")
    desk.ingest("date 2026-01-09", CUP, THREE, CY_BUSTS, BEN_BUSTS)
    assert desk.json("ledger")["balances"] and len(desk.json("tournaments")) == 3


def test_each_weeks_tournament_is_its_own(desk):
    night = (THREE, CY_BUSTS, BEN_BUSTS)
    desk.ingest("date 2026-01-09", CUP, *night, "date 2026-01-16; prizes 100%", *night)
    assert [row["prize"] for row in desk.json("tournaments", "-p", "Ann")] == ["60.00", "42.00"]
    assert not desk.json("findings")


def test_a_wrong_prize_is_booked_as_paid_and_put_right(desk):
    desk.ingest(CUP, THREE, CY_BUSTS, BEN_BUSTS, "Ben finishes 2 wins 10")
    assert not desk.json("ledger")["balances"]
    books = desk.json("ledger", "--corrected")
    assert books["balances"] and books["players"][1]["net"] == "-4.00"


def test_a_summary_with_a_re_entry_gives_way_to_a_later_one(desk):
    assert desk.ingest(STARS.format("still playing"), name="early.txt")["summaries"] == 1
    assert rows(desk) == {
        "zed": (2, 4, 2, "20.00", "13.00", "-7.00", "USD"),
        "Wren": (None, 4, 1, "10.00", None, None, "USD"),
        "me (too)": (3, 4, 1, "10.00", "0.00", "-10.00", "USD"),
    }
    desk.ingest(STARS.format("$20.00 (62.5%)"), name="late.txt")
    assert rows(desk)["Wren"][:5] == (1, 4, 1, "10.00", "20.00")
    assert list(rows(desk, "--me")) == ["zed"]
    desk.run("remove", "early.txt", "late.txt")
    assert rows(desk) == {}


def test_summaries_of_one_player_and_their_roi(desk):
    entries = [
        WINAMAX.format(50, 35, ""),
        WINAMAX.format(87, 4, "You won 9€ + Ticket 5€ + Bounty 6€"),
    ]
    desk.ingest(GG, *entries, name="all.txt")
    desk.ingest(entries[1], name="again.txt")
    assert rows(desk, "--me", "--date", "2026") == {
        "Hero": (121, 18, 4, "1.00", "1.50", "0.50", "USD"),
        "wren": (4, 87, 2, "20.00", "20.00", "0.00", "EUR"),
    }
    desk.ingest(GG.replace("#88", "#89").replace("$1.5", "$0"), name="lost.txt")
    (row,) = desk.json("tournaments", "--by", "month", "--site", "ggpoker")
    assert (row["month"], row["tournaments"], row["roi"], row["itm"]) == ("2026-04", 2, -25, 50)
    assert (row["roi_high"], row["itm_low"]) == pytest.approx((-25 + 12.706 * 75, 9.45), rel=0.001)


def test_a_summary_that_is_cut_short_is_named(desk):
    desk.write("cut.txt", GG.partition("121th")[0])
    assert "cut.txt:1: the tournament summary cannot" in desk.run("ingest", "cut.txt", status=2).err


def test_results_that_hands_state(desk):
    more = "Ann wins the $5 bounty for eliminating Cy\nCy finished the tournament in 9th place\n"
    last = "Ann finished the tournament in 3rd place and received $30.50.\n"
    desk.ingest(hand(1, 99, 99, 99, 99, game=TOURNEY, more=more), name="1.txt")
    assert rows(desk)["Ann"] == (None, None, 1, "10.00", None, None, "USD")
    desk.ingest(hand(2, 99, 94, 104, 99, game=TOURNEY, more=last), name="2.txt")
    assert rows(desk)["Ann"] == (3, None, 1, "10.00", "35.50", "25.50", "USD")
    assert rows(desk)["Cy"][:5] == (9, None, 1, "10.00", "0.00")
    assert [row["tournament"] for row in desk.json("stats", "--me", "--by", "tournament")] == ["66"]
    assert desk.json("stats", "--me", "--by", "stack", "--stack", "-10")[0]["stack"] == "under 10"


@pytest.mark.parametrize(
    ("game", "second", "flagged"),
    [
        (CASH, {"button": 2, "ann": 40}, True),
        (CASH, {"button": 2, "ann": 500}, False),
        (TOURNEY, {"button": 2, "ann": 500}, True),
        (
            TOURNEY,
            {"button": 2, "ann": 500, "more": "Ann re-buys and receives 400 chips for $4\n"},
            False,
        ),
        (CASH, {"button": 3, "ann": 40}, False),
        (CASH, {"button": 2, "ann": 40, "minute": 9}, False),
    ],
)
@pytest.mark.first(2)
def test_a_stack_that_changes_between_a_sites_hands(desk, game, second, flagged):
    button, ann, *_ = second.values()
    more = {key: second[key] for key in second.keys() - {"button", "ann"}}
    desk.ingest(hand(button, ann, 95, 105, 100, game=game, **more), name="later.txt")
    desk.ingest(hand(1, 100, 100, 100, 100, game=game), name="earlier.txt")
    found = [(f["code"], f["player"], f["line"]) for f in desk.json("findings")]
    assert found == [("stack-mismatch", "Ann", 3)] * flagged
    assert ("stack-mismatch" in desk.run("check", "later.txt", "earlier.txt").out) == flagged
    if flagged and game == CASH:
        desk.run("verify")
        desk.run("reaudit")
        assert len(desk.json("findings")) == 1
        desk.run("remove", "earlier.txt")
        assert desk.json("findings") == []


@pytest.mark.slow
def test_the_user_says_what_a_pokernow_game_was(desk):
    log = SAMPLES / "pokernow.csv"
    for options, unit in (([], "chips"), (["--as", "tournament"], "tournament chips")):
        desk.run("ingest", log, *options)
        desk.run("reaudit")
        books = desk.json("ledger")
        assert (books["books"][0]["unit"], bool(books["transfers"])) == (unit, unit == "chips")
    desk.run("ingest", log, "--as", "cash")
    assert desk.json("ledger")["transfers"]


def test_pokernow_plays_like_a_tournament():
    def records(blinds, late_stack):
        seats = [Seat(1, 1, "Ann", 1000), Seat(1, 2, "Ben", late_stack)]
        return [
            HandRecord(
                "", "", 1, Conventions(), table="t", seats=seats, stakes=Stakes(big_blind=size)
            )
            for size in blinds
        ]

    for hands, is_one in (
        (records([2, 4, 6, 8], 1000), True),
        (records([2, 4, 4, 8], 1000), False),
        (records([2, 4, 6, 8], 500), False),
    ):
        note_a_tournament(hands, None, False)
        assert (hands[0].tournament is not None) == is_one


def test_a_log_with_results_and_no_hands_is_named(desk):
    desk.write("cup.hands", CUP, "Ann enters; Ben enters; Ben finishes 2; Ann finishes 1")
    assert "a dealer log with no hands" in desk.run("check", "cup.hands", status=2).err


def test_tournaments_says_why_one_is_not_settled_and_gives_a_players_roi(desk):
    desk.ingest("date 2026-01-09", CUP, THREE, CY_BUSTS)
    assert "Cup is not over" in desk.run("tournaments").err
    desk.ingest("date 2026-01-09", CUP, THREE, CY_BUSTS, BEN_BUSTS)
    result = desk.run("tournaments", "-p", "Ben")
    assert result.out.startswith("Ben: 1 tournament cost 22") and "ROI -18%" in result.out
    assert not result.err
