"""A hand that is played one event at a time, and can be taken back or rewritten."""

from collections.abc import Sequence
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import ERROR, FaultKey, Finding
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.judging.auditor import audit_hand
from handaudit.engine.judging.replay import Replay
from handaudit.engine.judging.snapshot import player_due, player_waited_for, unannounced_round
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.legal_actions import LegalAction, legal_actions
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.record import events as ev
from handaudit.engine.record.events import Event
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.lookahead import sets_the_table
from handaudit.engine.record.vague_cards import face_down


class PlacedError(NamedTuple):
    """An error, and the place of the event that showed it; -1 for the forced bets."""

    finding: Finding
    at: int

    @property
    def key(self) -> FaultKey:
        return self.finding.key


@mypyc_attr(allow_interpreted_subclasses=True)
class Playback:
    """A hand's plain events so far, and the table that they make, whether they are legal or not."""

    _replay: Replay
    _events: list[Event]
    slips: list[PlacedError]

    def __init__(
        self,
        record: HandRecord,
        rules: HouseRules,
        played: Sequence[Event] = (),
        to_come: Sequence[Event] | None = None,
    ) -> None:
        """None of the record's events is played, but those in `played`.

        A hand that follows a log is given its later lines as `to_come`, and may look ahead to them.
        """
        self._follows_a_log = to_come is not None
        self.record = record
        self.rules = rules
        self.to_come = list(to_come or ())
        self.statement = 0
        """The dealer's statement that is being followed, which a new event is taken to be from."""
        self.rewrite(played)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._events)

    @property
    def dealer(self) -> Dealer:
        return self._replay.dealer

    @property
    def state(self) -> HandState:
        return self._replay.hand

    @property
    def betting(self) -> BettingRound:
        return self.dealer.betting

    @property
    def cards(self) -> CardTracker:
        return self.dealer.cards

    def push(self, event: Event) -> list[Finding]:
        """Play one event, and give what is found in it."""
        state = self._replay.hand
        before = list(state.log.findings)
        is_first_play = not state.ahead.first_play and isinstance(event, (ev.Action, ev.Board))
        if (is_first_play or sets_the_table(event)) and not self._follows_a_log:
            self.rewrite([*self._events, event])
            found = self.state.log.findings
        else:
            found = self._play(event)
        return [finding for finding in found if finding not in before] if before else list(found)

    def pop(self) -> Event:
        """Take back the last event. Raises IndexError at the start of the hand."""
        event = self._events.pop()
        self.rewrite(self._events)
        return event

    def rewrite(self, events: Sequence[Event]) -> None:
        """Play these events from the start, in place of those so far."""
        record = self.record.copy()
        record.events = self._in_sight(events)
        self._replay = Replay(record, self.rules, False)
        self._events, self.slips = [], []
        self._last_line = record.line
        self._note_slips(self.state.log.findings)
        for event in events:
            self._play(event)

    def _in_sight(self, events: Sequence[Event]) -> list[Event]:
        """With no log to read ahead in, the engine sees only what sets the table."""
        if self._follows_a_log:
            return [*events, *self.to_come]
        first_play = next((e for e in events if isinstance(e, (ev.Action, ev.Board))), None)
        return [event for event in events if sets_the_table(event) or event is first_play]

    def _play(self, event: Event) -> list[Finding]:
        log = self._replay.hand.log
        seen = len(log.findings)
        event.statement = event.statement or self.statement
        self._events.append(event)
        self._last_line = max(self._last_line, event.line)
        self._replay.push(face_down(event))
        if found := log.findings[seen:]:
            self._note_slips(found)
        return found

    def _note_slips(self, findings: list[Finding]) -> None:
        for finding in findings:
            if finding.severity is ERROR:
                self.slips.append(PlacedError(finding, len(self._events) - 1))

    def before(self, at: int) -> "Playback":
        """Another hand, as the event at this place found it: for an action, in its own round."""
        at = max(at, 0)
        then = self._up_to(at)
        if at < len(self._events) and isinstance(event := self._events[at], ev.Action):
            then._replay.open_round_of(event)
        return then

    def _up_to(self, at: int) -> "Playback":
        to_come = [*self._events[at:], *self.to_come] if self._follows_a_log else None
        return Playback(self.record, self.rules, self._events[:at], to_come)

    def legal_actions(self) -> list[LegalAction]:
        """None but needless ones when it is the dealer's turn, or the hand is over."""
        actions = legal_actions(self._replay.dealer)
        if actions and not actions[0].needless:
            return actions
        betting = self.betting
        following = self.state.game.rounds[betting.index + 1 : betting.index + 2]
        if following and all(action.needless for action in actions):
            if not following[0].board + following[0].down + following[0].up:
                dealer = self.before(len(self._events)).dealer
                dealer.open_round(betting.index + 1, None)
                return legal_actions(dealer) or actions
        return actions

    def finish(self) -> Audit:
        """The audit of the events so far, as `check` would give it. The hand is left as it is."""
        record = self.record.copy()
        record.events = list(self._events)
        return audit_hand(record, self.rules)

    def next_line(self) -> int:
        return self._last_line + 1

    def due(self) -> Player | None:
        return player_due(self.betting)

    def waited_for(self) -> Player | None:
        return player_waited_for(self.betting)

    def open_next_round(self, line: int) -> None:
        """A round with no board cards needs no line of its own, but must be open to be acted in."""
        index = unannounced_round(self.betting)
        if index is not None:
            self.push(ev.Board(line, self.state.game.rounds[index].name, ()))

    def last_action(self, name: str) -> int | None:
        """The place of this player's last action among the events."""
        for at in reversed(range(len(self._events))):
            event = self._events[at]
            if isinstance(event, ev.Action) and event.player == name:
                return at
        return None

    def has_acted_since(self, name: str, at: int) -> bool:
        last = self.last_action(name)
        return last is not None and last >= at

    def put_in(self) -> dict[str, int]:
        """All that each player has pushed forward, with any bets that came back uncalled."""
        return {player.name: player.paid + player.refund_due for player in self.state.players}

    def amounts_from(self, at: int) -> list[int]:
        """The chips that each action put in, from this event on."""
        earlier = len(self.before(at).dealer.decisions.decisions) if at > 0 else 0
        return [made.amount for made in self.dealer.decisions.decisions[earlier:]]

    def has_substantial_action(self, since: int = 0) -> bool:
        return is_substantial(self.amounts_from(since))

    def is_under_way(self) -> bool:
        """It is too late to deal or to post again."""
        return self.betting.index > 0 or self.has_substantial_action()

    def is_in_the_last_round(self) -> bool:
        return self.betting.index + 1 == len(self.state.game.rounds)

    def moved_on(self, at: int) -> bool:
        """Whether another round has begun since this event, or the pot has been pushed."""
        later = self._events[at + 1 :]
        if any(isinstance(event, ev.Award) for event in later):
            return True
        if self.is_in_the_last_round() and self.due() is None:
            if any(isinstance(event, ev.Show | ev.Muck) for event in later):
                return True
        return self._up_to(at + 1).betting.index < self.betting.index


def is_substantial(amounts: list[int]) -> bool:
    """Substantial action is two actions of which one puts in chips, or any three."""
    return len(amounts) > 2 or (len(amounts) == 2 and any(amounts))
