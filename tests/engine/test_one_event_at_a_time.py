import random
from decimal import Decimal

import pytest

from handaudit.engine import PRESETS, Hand, Verb, Verdict
from handaudit.engine.core.games import GAMES
from handaudit.parsers import audit_file
from tests.conftest import HISTORIES
from tests.support.stepping import step_through

CENT = Decimal("0.01")


def offered(hand):
    return [(a.player, a.verb, a.least, a.most) for a in hand.legal_actions() if not a.needless]


@pytest.mark.parametrize("sample", HISTORIES)
def test_sample_hands_offer_each_action_and_step_back_to_the_start(sample):
    audits = [audit for audit in audit_file(sample) if audit.verdict == "valid"][:25]
    assert sum(step_through(audit) for audit in audits) > 0


@pytest.mark.corpus
@pytest.mark.parametrize("folder", ["pokerstars", "ggpoker", "pokernow", "phh", "ohh"])
def test_real_hands_offer_each_action_and_step_back_to_the_start(corpus, folder):
    audits = (audit for audit in audit_file(corpus / folder) if audit.verdict == "valid")
    actions = [step_through(audit, every_step=False) for audit in audits]
    print(folder, len(actions), "hands", sum(actions), "actions")
    assert sum(actions) > 10_000


def errors_of(hand, *action):
    errors = [finding for finding in hand.act(*action) if finding.severity == "error"]
    hand.pop()
    return errors


def assert_the_judges_agree(hand, names):
    """What is listed is no fault, and what lies just outside the list is one."""
    legal = hand.legal_actions()
    for name in names:
        for verb in ("fold", "check"):
            is_listed = any(action[:2] == (name, verb) for action in legal)
            assert is_listed != bool(errors_of(hand, name, verb))
    for action in [action for action in legal if action.least is not None]:
        alike = [other for other in legal if other[:2] == action[:2]]
        for amount in (action.least, action.most):
            assert not errors_of(hand, *action[:2], amount)
        answerable = len([n for n in hand.position().live if hand.position().stacks[n]]) > 1
        for amount in (action.least - CENT, action.most + CENT) if answerable else ():
            if amount > 0 and not any(other.least <= amount <= other.most for other in alike):
                assert errors_of(hand, *action[:2], amount) or action.verb == "bring-in"


@pytest.mark.parametrize("game", ["holdem", "omaha-hi-lo", "stud", "razz", "badugi"])
def test_any_walk_through_the_legal_actions_is_a_valid_hand(game):
    rng = random.Random(game)
    for _ in range(6):
        structure = rng.choice(["no-limit", "pot-limit", "fixed-limit"])
        stacks = {name: rng.randint(1, 60) for name in ("Ann", "Ben", "Cy")}
        variant = rng.choice([None, "buying-the-river"]) if game == "holdem" else None
        hand = Hand.start(stacks, (2, 4), game, structure, ante=1, bring_in=1, variant=variant)
        rounds = iter(GAMES[game].rounds[1:])
        while hand.finish().verdict == "incomplete":
            legal = [action for action in hand.legal_actions() if not action.needless]
            if not legal:
                assert not hand.deal("??" * next(rounds).board)
            elif legal[0].verb == "draw":
                assert not hand.draw(legal[0].player, rng.randint(0, 2))
            else:
                assert_the_judges_agree(hand, stacks)
                action = rng.choice([a for a in legal if a.verb != "fold" or rng.random() < 0.2])
                assert not hand.act(*action[:2], rng.choice([action.least, action.most]))
        assert hand.finish().verdict is Verdict.VALID
        assert sum(pot.amount for pot in hand.pots()) == sum(
            Decimal(player.paid) / 100 for player in hand.finish().players
        )


def test_a_fault_is_followed_until_it_is_taken_back():
    hand = Hand.start({"Ann": 100, "Ben": 100, "Cy": 100}, (1, 2))
    start = hand.position(), hand.legal_actions(), hand.pots()
    assert [finding.code for finding in hand.act("Ann", "raise", 6)] == ["out-of-turn"]
    assert hand.position().bets == {"Ann": 6, "Ben": 2}
    assert hand.finish().verdict == "invalid"
    assert hand.pop().verb is Verb.RAISE
    assert (hand.position(), hand.legal_actions(), hand.pots()) == start
    with pytest.raises(IndexError):
        hand.pop()


def test_asking_changes_nothing():
    hand = Hand.start({"Ann": 100, "Ben": 40}, (1, 2))
    hand.act("Ben", "raise", 10)
    before = hand.position()
    assert [pot.amount for pot in hand.pots()] == [12]
    assert hand.finish().verdict == "incomplete"
    assert hand.position() == before
    hand.act("Ann", "fold")
    assert hand.pots() == [(4, ["Ben"])]
    assert hand.finish().net == {"Ann": -2, "Ben": 2}


def test_a_straddle_moves_the_turn():
    hand = Hand.start({"Ann": 100, "Ben": 100, "Cy": 100, "Dee": 100}, (1, 2))
    assert not hand.act("Cy", "straddle", 4)
    assert offered(hand)[1:] == [("Dee", "call", 4, 4), ("Dee", "raise", 8, 100)]
    strict = Hand.start({"Ann": 100, "Ben": 100, "Cy": 100}, (1, 2), rules=PRESETS["tda"])
    assert [finding.code for finding in strict.act("Cy", "straddle", 4)] == ["wrong-blind"]


def test_stud_offers_the_bring_in_and_then_either_bet_on_an_open_pair():
    hand = Hand.start({"Ann": 99, "Ben": 99}, (4, 8), "stud", "fixed-limit", ante=1, bring_in=2)
    hand.deal("As Ad Kc", to="Ann")
    hand.deal("3d", to="Ben")
    assert offered(hand) == [("Ben", "bring-in", 2, 2), ("Ben", "bet", 4, 4)]
    hand.act("Ben", "bring-in")
    hand.act("Ann", "call")
    assert offered(hand) == []
    hand.deal("2c", to="Ann")
    hand.deal("3h", to="Ben")
    assert offered(hand)[2:] == [("Ben", "bet", 4, 4), ("Ben", "bet", 8, 8)]
    hand.act("Ben", "bet", 8)
    assert offered(hand)[2:] == [("Ann", "raise", 16, 16)]


@pytest.mark.parametrize(
    "slip",
    [
        lambda hand: hand.act("Ben", "raise", 6.0),
        lambda hand: hand.act("Ben", "raise", "6.001"),
        lambda hand: hand.act("Ben", "raise", "six"),
        lambda hand: hand.act("Ben", "raise"),
        lambda hand: hand.act("Ben", "dance"),
        lambda hand: hand.deal("Ks 1d"),
        lambda hand: Hand.start({"Ann": 100}, (1, 2)),
        lambda hand: Hand.start({"Ann": 100, "Ben": 100}, (None, 2)),
        lambda hand: Hand.start({"Ann": 100, "Ben": 100}, (1, 2), "fusion"),
        lambda hand: Hand.start({"Ann": 9, "Ben": 9}, (1, 2), "razz", variant="buying-the-river"),
    ],
)
def test_a_bad_argument_is_refused_and_plays_nothing(slip):
    hand = Hand.start({"Ann": 100, "Ben": 100}, (1, 2))
    with pytest.raises(ValueError):
        slip(hand)
    assert hand.events == ()


def test_a_player_who_is_passed_over_keeps_their_claim_to_the_pot():
    hand = Hand.start({"Ann": 100, "Ben": 100, "Cy": 100}, stakes=(1, 2), button="Ann")
    assert hand.act("Cy", "raise", 6)[0].code == "out-of-turn"
    assert [(pot.amount, pot.players) for pot in hand.pots()] == [(7, ["Ben", "Cy", "Ann"])]
    assert hand.finish().net is None


def test_rules_by_name_are_a_bad_argument():
    with pytest.raises(ValueError, match="PRESETS"):
        Hand.start({"Ann": 100, "Ben": 100}, stakes=(1, 2), rules="tda")
