"""A hand's plain events so far, with the table that they make. A ruling rewrites them."""

from collections.abc import Sequence
from typing import NamedTuple

from handaudit.engine.core.findings import ERROR, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.floor.suits import face_down
from handaudit.engine.judging.replay import Replay
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.player import Player
from handaudit.engine.play.turns import still_waited_for
from handaudit.engine.record.events import Action, Award, Board, Event, Muck, Show
from handaudit.engine.record.hand_record import HandRecord


class UnclearError(Exception):
    """A line that reads well enough has no meaning at this table."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class PlacedError(NamedTuple):
    """An error, and the place of the event that showed it; -1 for the forced bets."""

    finding: Finding
    at: int

    @property
    def key(self) -> tuple[str, int]:
        return self.finding.code, self.finding.line


class Sheet:
    def __init__(
        self,
        record: HandRecord,
        rules: HouseRules,
        events: Sequence[Event] = (),
        to_come: Sequence[Event] = (),
    ) -> None:
        """`to_come` are the later lines of the log, which the engine may look ahead to."""
        self.record = record
        self.rules = rules
        self.to_come = list(to_come)
        self.rewrite(events)

    def rewrite(self, events: Sequence[Event]) -> None:
        record = self.record.copy()
        record.events = [*events, *self.to_come]
        self._replay = Replay(record, self.rules, False)
        self.hand, self.cards = self._replay.hand, self._replay.dealer.cards
        self.events: list[Event] = []
        self.slips: list[PlacedError] = []
        self._seen = 0
        self._note_slips()
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        self.events.append(event)
        self._replay.push(face_down(event))
        self._note_slips()

    def _note_slips(self) -> None:
        new, self._seen = self.hand.log.findings[self._seen :], len(self.hand.log.findings)
        self.slips += [PlacedError(f, len(self.events) - 1) for f in new if f.severity is ERROR]

    def before(self, at: int) -> "Sheet":
        """The table as this event found it: for an action, in its own round."""
        at = max(at, 0)
        then = self._up_to(at)
        if at < len(self.events) and isinstance(event := self.events[at], Action):
            then._replay.open_round_of(event)
        return then

    def _up_to(self, at: int) -> "Sheet":
        return Sheet(self.record, self.rules, self.events[:at], [*self.events[at:], *self.to_come])

    @property
    def betting(self) -> BettingRound:
        return self._replay.dealer.betting

    def due(self) -> Player | None:
        return self.betting.to_act() if self.hand.live > 1 else None

    def waited_for(self) -> Player | None:
        """Whoever is due, or else was passed over and has a bet to call."""
        return self.due() or still_waited_for(self.betting)

    def open_next_round(self, line: int) -> None:
        """A round with no board cards needs no line of its own, but must be open to be acted in."""
        following = self.hand.game.rounds[self.betting.index + 1 :][:1]
        if following and not following[0].board and self.hand.live > 1 and not self.waited_for():
            if self.betting.with_chips > 1 or self.betting.purchase:
                self.add(Board(line, following[0].name, ()))

    def gathered(self) -> "Sheet":
        """With the bets in the pot. One counts until its round ends without a call of it."""
        copy = self.before(len(self.events))
        copy.hand.keeps_uncalled = self.waited_for() is not None
        for player in copy.hand.players:
            player.excused = False
        copy._replay.dealer.close_round(None)
        return copy

    def shared_cards(self) -> int:
        """How many board cards were out when the betting ended for good; -1 if it has not."""
        return self._replay.dealer.all_in_at

    def last_action(self, name: str) -> int | None:
        places = range(len(self.events) - 1, -1, -1)
        actions = ((at, self.events[at]) for at in places)
        return next((at for at, e in actions if isinstance(e, Action) and e.player == name), None)

    def put_in(self) -> dict[str, int]:
        """All that each player has pushed forward, with any bets that came back uncalled."""
        return {player.name: player.paid + player.refund_due for player in self.hand.players}

    def amounts_from(self, at: int) -> list[int]:
        """The chips that each action put in, from this event on."""
        earlier = len(self.before(at)._replay.dealer.decisions.decisions) if at > 0 else 0
        return [made.amount for made in self._replay.dealer.decisions.decisions[earlier:]]

    def moved_on(self, at: int) -> bool:
        """Whether another round has begun since this event, or the pot has been pushed."""
        later = self.events[at + 1 :]
        if any(isinstance(event, Award) for event in later):
            return True
        if self.betting.index + 1 == len(self.hand.game.rounds) and self.due() is None:
            if any(isinstance(event, (Show, Muck)) for event in later):
                return True
        return self._up_to(at + 1).betting.index < self.betting.index


def is_substantial(amounts: list[int]) -> bool:
    """Two actions of which one puts in chips, or any three (TDA 36)."""
    return len(amounts) > 2 or (len(amounts) == 2 and any(amounts))
