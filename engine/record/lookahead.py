"""A pass over a hand's events before they are played.

The engine takes one event at a time. The little that it needs from the rest of a log is here: the
forced bets, which are judged together, and what later lines show of a line that is in doubt. In a
hand that is still being played, there are no later lines.
"""

from handaudit.engine.record.events import (
    Action,
    Award,
    Board,
    Burn,
    Dealt,
    Draw,
    Event,
    FlufferHands,
    HouseMoney,
    PlayerEvent,
    Post,
    Refund,
    Remark,
    Show,
)


def sets_the_table(event: Event) -> bool:
    """Whether the event counts from the start of the hand, wherever it stands."""
    return isinstance(event, (Post, HouseMoney, FlufferHands))


class Lookahead:
    """What the later lines of a hand say, for the judge of an earlier one."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._places: dict[Event, int] = {}
        self._last: dict[tuple[str, str], int] = {}
        self.posts: list[Post] = []
        self.late_posts: list[Post] = []
        self.fluffed: list[FlufferHands] = []
        self.house_money = 0
        self.first_play = 0
        """The line of the first action or street, or 0."""
        self.pays = False
        for event in events:
            if isinstance(event, (Action, Board)):
                if not self.first_play:
                    self.first_play = event.line
            elif isinstance(event, Post):
                self.posts.append(event)
                if self.first_play:
                    self.late_posts.append(event)
            elif isinstance(event, Award):
                self.pays = True
            elif isinstance(event, HouseMoney):
                self.house_money += event.amount
            elif isinstance(event, FlufferHands):
                self.fluffed.append(event)

    def refunded(self, name: str) -> int:
        return sum([e.amount for e in self._events if isinstance(e, Refund) and e.player == name])

    def acts_after(self, name: str, event: Event) -> bool:
        return self._comes_after(event, "acts", name)

    def is_dealt_after(self, street: str, event: Event) -> bool:
        return self._comes_after(event, "street", street)

    def betting_after(self, event: Event) -> bool:
        """Every showdown asks this, so it is answered without the index."""
        betting = False
        for later in reversed(self._events):
            if later is event:
                return betting
            betting = betting or isinstance(later, Action)
        return False

    def only_cards_from(self, event: Event) -> bool:
        """Whether the log ends on this deal or draw, and those that go with it."""
        for later in reversed(self._events):
            if not isinstance(later, (Board, Burn, Dealt, Draw, Remark)):
                return False
            if later is event:
                return True
        return False

    def draws_after(self, event: Event) -> bool:
        return self._comes_after(event, "draws", "")

    def cards_come_next(self, action: Action) -> bool:
        """Whether the next thing to happen after this action is a deal to a player, or a draw."""
        if not self._places:
            self._index()
        for at in range(self._places.get(action, len(self._events)) + 1, len(self._events)):
            later = self._events[at]
            if isinstance(later, (Action, Dealt, Draw)):
                return not isinstance(later, Action)
        return False

    def plays_on(self, name: str, event: Event) -> bool:
        """Whether the log has the player still in the hand, at this event or later."""
        return _player_in(event) == name or self._comes_after(event, "plays", name)

    def _comes_after(self, event: Event, what: str, name: str) -> bool:
        if not self._places:
            self._index()
        return self._last.get((what, name), -1) > self._places.get(event, len(self._events))

    def _index(self) -> None:
        for at, event in enumerate(self._events):
            self._places[event] = at
            if (name := _player_in(event)) is not None:
                self._last["plays", name] = at
            if isinstance(event, Action):
                self._last["acts", event.player] = at
            elif isinstance(event, Draw):
                self._last["draws", ""] = at
            elif isinstance(event, Board) and not event.board:
                self._last["street", event.street] = at


def _player_in(event: Event) -> str | None:
    """The player whom this event shows to be in the hand."""
    if isinstance(event, PlayerEvent) and isinstance(event, (Action, Draw, Show, Award)):
        return event.player
    return None
