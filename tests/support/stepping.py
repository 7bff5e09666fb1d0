"""Feeds a hand that was read to the engine's public interface, one event at a time."""

from decimal import Decimal

from handaudit.engine import Hand
from handaudit.engine.record.events import Action, Board, Draw
from handaudit.engine.record.lookahead import sets_the_table

_MEANS = {
    "check or call": {"check", "call"},
    "bet or raise": {"bet", "raise", "call"},
    "all-in": {"call", "bet", "raise"},
    "call": {"call", "check"},
    "bet": {"bet", "raise", "call"},
    "raise": {"raise", "bet", "call"},
    "bring-in": {"bring-in", "bet"},
}


def state_of(hand):
    return hand.position(), hand.legal_actions(), hand.pots()


def step_through(audit, every_step=True):
    """Checks that each action is offered and that stepping back restores. Gives their number."""
    hand = Hand(audit.record, audit.rules)
    events = sorted(audit.record.events, key=lambda event: not sets_the_table(event))
    states, actions = [state_of(hand)], 0
    for event in events:
        if isinstance(event, Action | Draw):
            actions += 1
            _take_offered(hand, event, audit)
        else:
            hand.push(event)
        states.append(state_of(hand) if every_step else None)
    again = hand.finish()
    assert (again.verdict, again.net) == (audit.verdict, audit.net)
    for state in reversed(states[:-1]):
        assert hand.pop() is events.pop()
        assert state is None or state_of(hand) == state
    return actions


def _take_offered(hand, event, audit):
    legal, before = hand.legal_actions(), hand.position()
    hand.push(event)
    where = (audit.record.number, audit.record.line_text(event.line), legal)
    if isinstance(event, Draw):
        assert (event.player, "draw") in [action[:2] for action in legal], where
        return
    if hand.position().street != before.street and all(
        a.needless or a.verb == "draw" for a in legal
    ):
        # The log goes on to a round whose cards or draws it leaves out.
        street = hand.position().street
        hand.pop()
        assert not hand.push(Board(event.line, street, ())), where
        legal, before = hand.legal_actions(), hand.position()
        hand.pop()
        hand.push(event)
    after = hand.position()
    total = after.bets.get(event.player, Decimal(0))
    added = total - (before.bets.get(event.player, 0) if after.street == before.street else 0)
    unknown = before.stacks[event.player] is None and not after.stacks[event.player]
    for action in legal:
        if action.player == event.player and action.verb in _MEANS.get(event.verb, {event.verb}):
            amount = total if action.verb in ("bet", "raise") else added
            least = 0 if unknown and after.stacks[event.player] == 0 else action.least or 0
            if (
                least
                <= amount
                <= (amount if action.most is None and action.least else action.most or 0)
            ):
                return
    raise AssertionError(where)
