"""Open Hand History is read as its specification and its writers mean it."""

import json

import pytest

from handaudit.parsers import audit_text
from tests.support.formats import in_format
from tests.support.logs import lines_of, money, table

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
