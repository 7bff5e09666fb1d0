"""Playing a hand from a program, on the engine that `check` runs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import FULL_DECK, UNKNOWN, Cards
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import GAMES, with_variant
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import decimal
from handaudit.engine.judging.auditor import audit_hand, refusal
from handaudit.engine.judging.replay import Replay
from handaudit.engine.play.legal_actions import LegalAction, legal_actions
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import Event, PostKind, Verb
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    HandRecord,
    Seat,
    stakes_of,
)
from handaudit.engine.record.lookahead import sets_the_table
from handaudit.engine.record.seating import button_of
from handaudit.engine.settlement.pots import build_pots

Money = int | str | Decimal
SomeCards = str | Sequence[str]

_DEALT_BY_A_PROGRAM: Final = Conventions(
    posts_optional=True, awards_optional=True, draws_optional=True
)


class Position(NamedTuple):
    """The table as it stands. `bets` are this round's, and are counted in `pot`."""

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


class Hand:
    """An event that breaks a rule is followed all the same, as at a table. `pop` takes it back."""

    def __init__(self, record: HandRecord, rules: HouseRules | None = None) -> None:
        """The start of a recorded hand, with none of its events played."""
        if not isinstance(rules or record.rules, HouseRules):
            raise ValueError("`rules` takes HouseRules, such as one of PRESETS.")
        refused = refusal(record)
        if refused is not None:
            why = "".join(f" {finding.message}" for finding in refused[1][:1])
            raise ValueError(f"The hand is {refused[0]}.{why}")
        self._record = replace(record, button=button_of(record))
        self._rules = rules or record.rules
        self._events: list[Event] = []
        self._replay = self._from_the_start()

    @classmethod
    def start(
        cls,
        stacks: Mapping[str, Money | None],
        stakes: tuple[Money, Money],
        game: str = "holdem",
        structure: str = NO_LIMIT,
        *,
        button: str | None = None,
        ante: Money = 0,
        bring_in: Money | None = None,
        variant: str | None = None,
        rules: HouseRules = STANDARD,
    ) -> "Hand":
        """`stacks` go clockwise, and the last has the button unless another is named.

        `stakes` are the blinds, or in fixed-limit the two bets. Blinds and antes post themselves.
        """
        if game not in GAMES or structure not in (NO_LIMIT, POT_LIMIT, FIXED_LIMIT):
            raise ValueError(f"handaudit does not play {structure} {game}.")
        if variant is not None and with_variant(GAMES[game], variant) is GAMES[game]:
            raise ValueError(f"{variant} is not a variant of {game}.")
        if button is not None and button not in stacks:
            raise ValueError(f"{button} has the button, but no stack.")
        lower, upper = (_hundredths(size) for size in stakes)
        if not 0 <= lower <= upper > 0:
            raise ValueError("The stakes should give the smaller figure first.")
        sizes = replace(stakes_of(structure, lower, upper), ante=_hundredths(ante))
        if not GAMES[game].has_button:
            least = None if bring_in is None else _hundredths(bring_in)
            if (least or 0) > sizes.small_bet:
                raise ValueError("The bring-in is more than the small bet.")
            sizes = replace(sizes, small_blind=0, big_blind=0, bring_in=least)
        record = HandRecord("python", "live", 0, _DEALT_BY_A_PROGRAM, rules, game=game)
        record.variant, record.stakes, record.open_ended = variant, sizes, True
        for number, (name, stack) in enumerate(stacks.items(), 1):
            chips = None if stack is None else _hundredths(stack)
            record.seats.append(Seat(0, number, name, chips, chips != 0))
        record.button = len(stacks) if button is None else list(stacks).index(button) + 1
        return cls(record)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._events)

    def push(self, event: Event) -> list[Finding]:
        """Play one event, and give what is found in it."""
        before = list(self._replay.hand.log.findings)
        self._events.append(event)
        if sets_the_table(event) or not self._replay.hand.ahead.first_play:
            self._replay = self._from_the_start()
        else:
            self._replay.push(event)
        return [finding for finding in self._replay.hand.log.findings if finding not in before]

    def pop(self) -> Event:
        """Take back the last event. Raises IndexError at the start of the hand."""
        event = self._events.pop()
        self._replay = self._from_the_start()
        return event

    def act(self, player: str, verb: str, amount: Money | None = None) -> list[Finding]:
        """An action or a post, with an amount as `legal_actions` gives it."""
        line, chips = self._next_line(), None if amount is None else _hundredths(amount)
        if verb in tuple(PostKind):
            return self.push(ev.Post(line, player, PostKind(verb), chips))
        verb = Verb.BET_OR_RAISE if verb == "complete" else verb
        if verb not in tuple(Verb):
            raise ValueError(f"{verb!r} is not one of {', '.join([*Verb, *PostKind])}.")
        if Verb(verb) is Verb.DRAW:
            raise ValueError("A draw is made with `draw`.")
        if verb in (Verb.BET, Verb.RAISE, Verb.BET_OR_RAISE):
            if chips is None and self._record.stakes.structure != FIXED_LIMIT:
                raise ValueError(f"A {verb} needs its total, except in fixed-limit.")
            return self.push(ev.Action(line, player, Verb(verb), to=chips))
        return self.push(ev.Action(line, player, Verb(verb), chips, all_in=verb == Verb.ALL_IN))

    def deal(self, cards: SomeCards = "", to: str | None = None) -> list[Finding]:
        """Cards to a player. With nobody named, the next street, with any cards for the board."""
        if to is not None:
            return self.push(ev.Dealt(self._next_line(), to, _cards(cards)))
        rounds = self._replay.hand.game.rounds
        street = rounds[min(self._replay.dealer.betting.index + 1, len(rounds) - 1)]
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
        dealer = self._replay.dealer
        actions, betting = legal_actions(dealer), dealer.betting
        following = dealer.hand.game.rounds[betting.index + 1 : betting.index + 2]
        if following and all(action.needless for action in actions):
            if not following[0].board + following[0].down + following[0].up:
                dealer = self._from_the_start().dealer
                dealer.open_round(betting.index + 1, None)
                return legal_actions(dealer) or actions
        return actions

    def pots(self) -> list[PotShare]:
        """The main pot first. A bet counts until its round ends without a call of it."""
        replay = self._from_the_start()
        for player in replay.hand.players:
            # Whoever was passed over in this round is still in it.
            player.excused = False
        replay.hand.keeps_uncalled = replay.dealer.betting.to_act() is not None
        replay.dealer.close_round(None)
        return [PotShare(decimal(pot.amount), pot.contenders) for pot in build_pots(replay.hand)]

    def position(self) -> Position:
        hand, dealer = self._replay.hand, self._replay.dealer
        players = sorted(hand.players, key=lambda player: player.seat.number)
        return Position(
            street=dealer.betting.name,
            pot=decimal(hand.pot),
            stacks={p.name: decimal(p.stack) if p.stack_known else None for p in players},
            bets={player.name: decimal(player.bet) for player in players if player.bet},
            live=[player.name for player in players if player.live and not player.mucked],
            boards=[board for board in dealer.cards.boards if board],
            cards={name: held.cards for name, held in dealer.cards.held.items() if held.cards},
        )

    def finish(self) -> Audit:
        """The audit of the events so far, as `check` would give it. The hand is left as it is."""
        return audit_hand(replace(self._record, events=list(self._events)), self._rules)

    def _next_line(self) -> int:
        return max([self._record.line, *(event.line for event in self._events)]) + 1

    def _from_the_start(self) -> Replay:
        """A hand is short, so going back is playing it again, with no sight of what came later."""
        plays = [event for event in self._events if isinstance(event, ev.Action | ev.Board)]
        seen = [event for event in self._events if sets_the_table(event) or event in plays[:1]]
        replay = Replay(replace(self._record, events=seen), self._rules, False)
        for event in self._events:
            replay.push(event)
        return replay


def _hundredths(amount: Money) -> int:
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
