"""A program plays random hands of six-handed hold'em, on `Hand` and on PokerKit's `State`."""

import random
import time

from pokerkit import Automation, NoLimitTexasHoldem

from handaudit.engine import Hand
from tests.support.evaluator import DECK

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")
STACK = 200
FOLDS, RAISES = 0.4, 0.15


def on_hand(rng):
    deck = iter(rng.sample(DECK, 17))
    hand = Hand.start(dict.fromkeys(NAMES, STACK), (1, 2))
    cards = {name: [next(deck), next(deck)] for name in NAMES}
    for name in NAMES:
        hand.deal(cards[name], to=name)
    live = list(NAMES)
    for count in (0, 3, 1, 1):
        if count and len(live) > 1:
            hand.deal([next(deck) for _ in range(count)])
        while actions := {one.verb: one for one in hand.legal_actions() if not one.needless}:
            action = _choice(rng.random(), actions)
            hand.act(action.player, action.verb, action.least)
            if action.verb == "fold":
                live.remove(action.player)
    for name in live if len(live) > 1 else []:
        hand.show(name, cards[name])
    assert hand.finish().verdict == "valid"


def _choice(chance, actions):
    wager = actions.get("raise") or actions.get("bet")
    if chance < FOLDS and "call" in actions:
        return actions["fold"]
    if chance > 1 - RAISES and wager is not None:
        return wager
    return actions.get("call") or actions["check"]


def on_state(rng):
    """PokerKit deals, shows and pays by itself."""
    state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, STACK, 6)
    while state.status:
        chance = rng.random()
        if chance < FOLDS and state.checking_or_calling_amount:
            state.fold()
        elif chance > 1 - RAISES and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        else:
            state.check_or_call()


def rate(play, hands):
    rng, started = random.Random(1), time.process_time()
    for _ in range(hands):
        play(rng)
    return hands / (time.process_time() - started)


def against_state():
    ours, theirs = rate(on_hand, 3_000), rate(on_state, 500)
    figure = f"{ours / theirs:.1f} times ({ours:,.0f} against {theirs:,.0f} hands/s)"
    yield "`Hand` against PokerKit's `State`", figure
