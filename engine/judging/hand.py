"""A hand that is played one event at a time, and can be taken back or rewritten."""

# Not compiled: a program's bad argument must raise ValueError, and not mypyc's TypeError.

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import FULL_DECK, UNKNOWN, Cards
from handaudit.engine.core.findings import ERROR, FaultKey, Finding
from handaudit.engine.core.games import GAMES, with_variant
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import UNIT, decimal
from handaudit.engine.judging.auditor import audit_hand, refusal
from handaudit.engine.judging.replay import Replay
from handaudit.engine.judging.snapshot import (
    gathered,
    player_due,
    player_waited_for,
    snapshot_of,
    unannounced_round,
)
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.legal_actions import LegalAction, legal_actions
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import Event, PostKind, Verb
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    LIVE,
    NO_LIMIT,
    SPREAD_LIMIT,
    STRUCTURES,
    HandRecord,
    Seat,
    Stakes,
    stakes_of,
)
from handaudit.engine.record.lookahead import sets_the_table
from handaudit.engine.record.seating import button_of
from handaudit.engine.record.vague_cards import face_down
from handaudit.engine.settlement.pots import build_pots

Money = int | str | Decimal
SomeCards = str | Sequence[str]

_PLAY: Final = (ev.Action, ev.Board)
_WAGERS: Final = (ev.BET, ev.RAISE, ev.BET_OR_RAISE)
_KINDS: Final[dict[str, Verb | PostKind]] = {
    **{str(kind): kind for kind in PostKind},
    **{str(verb): verb for verb in Verb},
    "complete": ev.BET_OR_RAISE,
}
_DEALT_BY_A_PROGRAM: Final = Conventions(
    posts_optional=True, awards_optional=True, draws_optional=True
)


class Position(NamedTuple):
    """A snapshot as programs see it, with this round's `bets` counted in `pot`."""

    street: str
    pot: Decimal
    stacks: dict[str, Decimal | None]
    bets: dict[str, Decimal]
    live: list[str]
    boards: list[Cards]
    cards: dict[str, Cards]


class PotShare(NamedTuple):
    """The main pot or a side pot, and who can win it."""

    amount: Decimal
    players: list[str]


class PlacedError(NamedTuple):
    """An error, and the place of the event that showed it; -1 for the forced bets."""

    finding: Finding
    at: int

    @property
    def key(self) -> FaultKey:
        return self.finding.key


class Hand:
    """A hand's plain events so far, and the table that they make.

    An event that breaks a rule is followed all the same, as at a table. `pop` takes it back.
    """

    def __init__(
        self,
        record: HandRecord,
        rules: HouseRules | None = None,
        *,
        played: Sequence[Event] = (),
        to_come: Sequence[Event] | None = None,
    ) -> None:
        """The start of a recorded hand, with none of its events played but those in `played`.

        A hand that follows a log is given its later lines as `to_come`, and may look ahead to them.
        """
        self._follows_a_log = to_come is not None
        if not self._follows_a_log:
            _require_rules(rules or record.rules)
            _require_playable(record)
            record = record.copy()
            record.button = button_of(record)
        self.record = record
        self.rules = rules or record.rules
        self.to_come = list(to_come or ())
        self.statement = 0
        """The dealer's statement that is being followed, which a new event is taken to be from."""
        self.rewrite(played)

    @classmethod
    def start(
        cls,
        stacks: Mapping[str, Money | None],
        stakes: tuple[Money, Money],
        game: str = "holdem",
        structure: str = NO_LIMIT,
        *,
        button: str | None = None,
        blinds: tuple[Money, Money] | None = None,
        ante: Money = 0,
        ante_from: str = "each",
        cap: Money | None = None,
        bring_in: Money | None = None,
        variant: str | None = None,
        rules: HouseRules = STANDARD,
    ) -> "Hand":
        """`stacks` go clockwise, and the last has the button unless another is named.

        `stakes` are the blinds, or in a limit game the two bets, which may have other `blinds`.
        Blinds and antes post themselves.
        """
        _require_rules(rules)
        if game not in GAMES or structure not in STRUCTURES:
            raise ValueError(f"handaudit does not play {structure} {game}.")
        if variant is not None and with_variant(GAMES[game], variant) is GAMES[game]:
            raise ValueError(f"{variant} is not a variant of {game}.")
        if button is not None and button not in stacks:
            raise ValueError(f"{button} has the button, but no stack.")
        if ante_from not in ("each", "big blind", "button"):
            raise ValueError("The ante is from 'each', the 'big blind' or the 'button'.")
        sizes = replace(
            _stakes(structure, stakes, blinds),
            ante=_hundredths(ante),
            big_blind_ante=ante_from == "big blind",
            button_ante=ante_from == "button",
            cap=None if cap is None else _hundredths(cap),
        )
        if sizes.cap is not None and sizes.cap < max(sizes.big_blind, sizes.small_bet):
            raise ValueError("The cap is less than one bet.")
        if not GAMES[game].has_button:
            least = None if bring_in is None else _hundredths(bring_in)
            if (least or 0) > sizes.small_bet:
                raise ValueError("The bring-in is more than the small bet.")
            sizes = replace(sizes, small_blind=0, big_blind=0, bring_in=least)
        record = HandRecord("python", LIVE, 0, _DEALT_BY_A_PROGRAM, rules, game=game)
        record.variant, record.stakes, record.open_ended = variant, sizes, True
        for number, (name, stack) in enumerate(stacks.items(), 1):
            chips = None if stack is None else _hundredths(stack)
            record.seats.append(Seat(0, number, name, chips, chips != 0))
        record.button = len(stacks) if button is None else list(stacks).index(button) + 1
        return cls(record)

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
        is_first_play = not state.ahead.first_play and isinstance(event, _PLAY)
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
        self._events: list[Event] = []
        self.slips: list[PlacedError] = []
        self._last_line = record.line
        self._note_slips(self.state.log.findings)
        for event in events:
            self._play(event)

    def _in_sight(self, events: Sequence[Event]) -> list[Event]:
        """With no log to read ahead in, the engine sees only what sets the table."""
        if self._follows_a_log:
            return [*events, *self.to_come]
        first_play = next((e for e in events if isinstance(e, _PLAY)), None)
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

    def before(self, at: int) -> "Hand":
        """Another hand, as the event at this place found it: for an action, in its own round."""
        at = max(at, 0)
        then = self._up_to(at)
        if at < len(self._events) and isinstance(event := self._events[at], ev.Action):
            then._replay.open_round_of(event)
        return then

    def _up_to(self, at: int) -> "Hand":
        to_come = [*self._events[at:], *self.to_come] if self._follows_a_log else None
        return Hand(self.record, self.rules, played=self._events[:at], to_come=to_come)

    def act(self, player: str, verb: str, amount: Money | None = None) -> list[Finding]:
        """An action or a post, with an amount as `legal_actions` gives it."""
        line, chips = self._next_line(), None if amount is None else _hundredths(amount)
        kind = _KINDS.get(verb) if isinstance(verb, str) else None
        if kind is None:
            raise ValueError(f"{verb!r} is not one of {', '.join([*Verb, *PostKind])}.")
        if isinstance(kind, PostKind):
            return self.push(ev.Post(line, player, kind, chips))
        if kind is Verb.DRAW:
            raise ValueError("A draw is made with `draw`.")
        if kind in _WAGERS:
            if chips is None and self.record.stakes.structure != FIXED_LIMIT:
                raise ValueError(f"A {verb} needs its total, except in fixed-limit.")
            return self.push(ev.Action(line, player, kind, to=chips))
        return self.push(ev.Action(line, player, kind, chips, all_in=kind is ev.ALL_IN))

    def deal(self, cards: SomeCards = "", to: str | None = None) -> list[Finding]:
        """Cards to a player. With nobody named, the next street, with any cards for the board."""
        if to is not None:
            return self.push(ev.Dealt(self._next_line(), to, _cards(cards)))
        rounds = self.state.game.rounds
        street = rounds[min(self.betting.index + 1, len(rounds) - 1)]
        return self.push(ev.Board(self._next_line(), street.name, _cards(cards)))

    def draw(self, player: str, cards: int | SomeCards) -> list[Finding]:
        """The cards thrown away, or how many. 0 stands pat."""
        named = () if isinstance(cards, int) else _cards(cards)
        count = cards if isinstance(cards, int) else len(named)
        if count < 0:
            raise ValueError("A player cannot draw fewer than no cards.")
        return self.push(ev.Draw(self._next_line(), player, count, named))

    def show(self, player: str, cards: SomeCards = "") -> list[Finding]:
        return self.push(ev.Show(self._next_line(), player, _cards(cards)))

    def muck(self, player: str) -> list[Finding]:
        return self.push(ev.Muck(self._next_line(), player, ()))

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

    def pots(self) -> list[PotShare]:
        """The main pot first. A bet counts until its round ends without a call of it."""
        pots = build_pots(gathered(self.betting))
        return [PotShare(decimal(pot.amount), pot.contenders) for pot in pots]

    def position(self) -> Position:
        table = snapshot_of(self.betting, self.cards)
        places = sorted(table.places, key=lambda place: place.seat)
        return Position(
            street=table.street,
            pot=decimal(table.pot),
            stacks={p.name: None if p.stack is None else decimal(p.stack) for p in places},
            bets={place.name: decimal(place.bet) for place in places if place.bet},
            live=[place.name for place in places if place.live and not place.mucked],
            boards=[board for board in table.boards if board],
            cards={place.name: place.cards for place in places if place.cards},
        )

    def finish(self) -> Audit:
        """The audit of the events so far, as `check` would give it. The hand is left as it is."""
        record = self.record.copy()
        record.events = list(self._events)
        return audit_hand(record, self.rules)

    def _next_line(self) -> int:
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

    def moved_on(self, at: int) -> bool:
        """Whether another round has begun since this event, or the pot has been pushed."""
        later = self._events[at + 1 :]
        if any(isinstance(event, ev.Award) for event in later):
            return True
        if self.betting.index + 1 == len(self.state.game.rounds) and self.due() is None:
            if any(isinstance(event, ev.Show | ev.Muck) for event in later):
                return True
        return self._up_to(at + 1).betting.index < self.betting.index


def is_substantial(amounts: list[int]) -> bool:
    """Substantial action is two actions of which one puts in chips, or any three."""
    return len(amounts) > 2 or (len(amounts) == 2 and any(amounts))


def _require_rules(rules: object) -> None:
    if not isinstance(rules, HouseRules):
        raise ValueError("`rules` takes HouseRules, such as one of PRESETS.")


def _require_playable(record: HandRecord) -> None:
    refused = refusal(record)
    if refused is not None:
        why = "".join(f" {finding.message}" for finding in refused[1][:1])
        raise ValueError(f"The hand is {refused[0]}.{why}")


def _stakes(
    structure: str, sizes: tuple[Money, Money], blinds: tuple[Money, Money] | None
) -> Stakes:
    stakes = stakes_of(structure, *_two_sizes(sizes))
    if structure == SPREAD_LIMIT and not stakes.small_bet:
        raise ValueError("The least bet cannot be 0.")
    if blinds is None:
        return stakes
    if structure not in (FIXED_LIMIT, SPREAD_LIMIT):
        raise ValueError(f"In {structure}, the stakes are the blinds.")
    small, big = _two_sizes(blinds)
    return replace(stakes, small_blind=small, big_blind=big)


def _two_sizes(sizes: tuple[Money, Money]) -> tuple[int, int]:
    lower, upper = (_hundredths(size) for size in sizes)
    if not 0 <= lower <= upper > 0:
        raise ValueError("The stakes should give the smaller figure first.")
    return lower, upper


def _hundredths(amount: Money) -> int:
    if isinstance(amount, int) and amount >= 0:
        return amount * UNIT
    try:
        exact = Decimal(amount).scaleb(2)
        if not isinstance(amount, float) and exact >= 0 and exact == int(exact):
            return int(exact)
    except (InvalidOperation, OverflowError):
        pass
    raise ValueError(f"{amount!r} is not money: give an int, a Decimal or a string, to the cent.")


def _cards(text: SomeCards) -> Cards:
    cards = tuple(re.findall("..?", "".join(text).replace(" ", "")))
    if not FULL_DECK.issuperset(set(cards) - {UNKNOWN}):
        raise ValueError(f"{text!r} is not a list of cards like 'As Td ??'.")
    return cards
