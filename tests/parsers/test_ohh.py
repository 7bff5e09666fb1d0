"""Open Hand History is read as its specification and its writers mean it."""

import json

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.pipeline.conversion import Converter
from tests.conftest import LITERAL
from tests.support.formats import in_format, piece_of
from tests.support.logs import lines_of, money, table, traced

TRACKERS = (LITERAL / "ohh/tracker.ohh").read_text(encoding="utf-8")
LOG = lines_of(table("no-limit 1/2", 50, 50, 50), "Ann: raises to 6; Ben: folds; Cy: folds")


@pytest.fixture
def hand():
    return json.loads(in_format(LOG, "ohh"))["ohh"]


def judged(hand):
    (audit,) = audit_text(json.dumps({"ohh": hand}))
    return [finding.code for finding in audit.findings], audit.net


def test_the_house_adds_to_the_pot(hand):
    hand["rounds"][0]["actions"].insert(0, {"action": "Add to Pot", "amount": 10})
    hand["pots"][0]["amount"] = hand["pots"][0]["player_wins"][0]["win_amount"] = 15
    assert judged(hand) == ([], money(Ann=13, Ben=-1, Cy=-2))


def test_a_bonus_comes_on_top_of_the_pot(hand):
    hand["pots"][0]["player_wins"][0]["bonus_amount"] = 4
    assert judged(hand) == ([], money(Ann=7, Ben=-1, Cy=-2))


def test_a_blind_that_is_not_stated_is_what_was_posted(hand):
    assert judged(hand | {"small_blind_amount": None}) == ([], money(Ann=3, Ben=-1, Cy=-2))


def test_a_fold_has_no_amount(hand):
    hand["rounds"][0]["actions"][-1]["amount"] = 4
    assert judged(hand)[0] == ["amount-mismatch"]


def test_an_anonymous_table_for_play_money():
    audit = audit_text(TRACKERS)[0]
    assert (audit.verdict, audit.record.unit) == ("valid", "play money")
    assert audit.net == money(**{"heron": 0.3, "Player 2": -0.1, "Player 4": -0.2, "Player 6": 0})
    assert {player.seat.key for player in audit.players} == {"heron", "(anonymous)"}


def test_a_newcomer_behind_the_stated_button_is_the_sites_misprint():
    assert [finding.code for finding in audit_text(TRACKERS)[0].findings] == ["site-misprint"]


def test_a_tournaments_price_and_bounties_are_kept(desk):
    desk.run("ingest", LITERAL / "ohh/tracker.ohh")
    (heron,) = desk.json("tournaments", "--player", "heron")
    assert (heron["cost"], heron["bounties"], heron["currency"]) == ("10.00", "4.50", "EUR")


def test_what_is_read_of_a_table_and_a_tournament_is_written_again():
    cash, tournament = (
        json.loads(piece_of(Converter("ohh"), "t", audit))["ohh"] for audit in traced(TRACKERS)
    )
    assert (cash["flags"], cash["hero_player_id"], cash["currency"]) == (["Anonymous"], 1, "XPM")
    ours, theirs = tournament["tournament_info"], json.loads(TRACKERS.split("\n\n")[1])["ohh"]
    assert ours.keys() == theirs["tournament_info"].keys()
    for key in ("currency", "buyin_amount", "fee_amount", "bounty_fee_amount", "initial_stack"):
        assert ours[key] == theirs["tournament_info"][key]
