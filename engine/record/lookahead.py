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
        return any(isinstance(e, Action) and e.player == name for e in self._after(event))

    def is_dealt_after(self, street: str, event: Event) -> bool:
        boards = [later for later in self._after(event) if isinstance(later, Board)]
        return any(board.street == street and not board.board for board in boards)

    def streets_next(self, event: Event) -> int:
        """How many streets come after this event with no betting or burn between them."""
        count = 0
        for later in self._after(event):
            if isinstance(later, Board) and later.cards:
                count += 1
            elif count and isinstance(later, (Action, Burn)):
                break
        return count

    def betting_after(self, event: Event) -> bool:
        return any(isinstance(later, Action) for later in self._after(event))

    def only_cards_from(self, event: Event) -> bool:
        """Whether the log ends on this deal or draw, and those that go with it."""
        return event in self._events and all(
            isinstance(later, (Board, Burn, Dealt, Draw, Remark))
            for later in [event, *self._after(event)]
        )

    def draws_after(self, event: Event) -> bool:
        return any(isinstance(later, Draw) for later in self._after(event))

    def cards_come_next(self, action: Action) -> bool:
        """Whether the next thing to happen after this action is a deal to a player, or a draw."""
        for later in self._after(action):
            if isinstance(later, (Action, Dealt, Draw)):
                return not isinstance(later, Action)
        return False

    def plays_on(self, name: str, event: Event) -> bool:
        """Whether the log has the player still in the hand, at this event or later."""
        return any(
            isinstance(later, (Action, Draw, Show, Award)) and later.player == name
            for later in [event, *self._after(event)]
        )

    def _after(self, event: Event) -> list[Event]:
        """Nothing comes after an event that the log does not have."""
        for at, other in enumerate(self._events):
            if other is event:
                return self._events[at + 1 :]
        return []
