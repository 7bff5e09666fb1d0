"""The hand that a program plays, in its own words: names, money and cards."""

# Not compiled: a program's bad argument must raise ValueError, and not mypyc's TypeError.

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Final, NamedTuple

from handaudit.engine.core.cards import FULL_DECK, UNKNOWN, Cards
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import GAMES, with_variant
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import UNIT, decimal
from handaudit.engine.judging.auditor import refusal
from handaudit.engine.judging.playback import Playback
from handaudit.engine.judging.snapshot import gathered, snapshot_of
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import PostKind, Verb
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    LIVE,
    NO_LIMIT,
    SPREAD_LIMIT,
    STRUCTURES,
    HandRecord,
    Seat,
    Stakes,
    new_record,
    stakes_of,
)
from handaudit.engine.record.seating import button_of
from handaudit.engine.settlement.pots import build_pots

Money = int | str | Decimal
SomeCards = str | Sequence[str]

_CARD: Final = re.compile("..?")
_ANY_CARD: Final = FULL_DECK | {UNKNOWN}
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


class Hand(Playback):
    """An event that breaks a rule is followed all the same, as at a table. `pop` takes it back."""

    def __init__(self, record: HandRecord, rules: HouseRules | None = None) -> None:
        """The start of a recorded hand, with none of its events played."""
        _require_rules(rules or record.rules)
        _require_playable(record)
        record = record.copy()
        record.button = button_of(record)
        super().__init__(record, rules or record.rules)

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
        record = new_record("python", LIVE, 0, _DEALT_BY_A_PROGRAM)
        record.rules, record.game = rules, game
        record.variant, record.stakes, record.open_ended = variant, sizes, True
        for number, (name, stack) in enumerate(stacks.items(), 1):
            chips = None if stack is None else _hundredths(stack)
            record.seats.append(Seat(0, number, name, chips, chips != 0))
        record.button = len(stacks) if button is None else list(stacks).index(button) + 1
        return cls(record)

    def act(self, player: str, verb: str, amount: Money | None = None) -> list[Finding]:
        """An action or a post, with an amount as `legal_actions` gives it."""
        line, chips = self.next_line(), None if amount is None else _hundredths(amount)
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
            return self.push(ev.Dealt(self.next_line(), to, _cards(cards)))
        rounds = self.state.game.rounds
        street = rounds[min(self.betting.index + 1, len(rounds) - 1)]
        return self.push(ev.Board(self.next_line(), street.name, _cards(cards)))

    def draw(self, player: str, cards: int | SomeCards) -> list[Finding]:
        """The cards thrown away, or how many. 0 stands pat."""
        named = () if isinstance(cards, int) else _cards(cards)
        count = cards if isinstance(cards, int) else len(named)
        if count < 0:
            raise ValueError("A player cannot draw fewer than no cards.")
        return self.push(ev.Draw(self.next_line(), player, count, named))

    def show(self, player: str, cards: SomeCards = "") -> list[Finding]:
        return self.push(ev.Show(self.next_line(), player, _cards(cards)))

    def muck(self, player: str) -> list[Finding]:
        return self.push(ev.Muck(self.next_line(), player, ()))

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
    except (InvalidOperation, OverflowError, TypeError):
        pass
    raise ValueError(f"{amount!r} is not money: give an int, a Decimal or a string, to the cent.")


def _cards(text: SomeCards) -> Cards:
    cards = tuple(_CARD.findall("".join(text).replace(" ", "")))
    if not _ANY_CARD.issuperset(cards):
        raise ValueError(f"{text!r} is not a list of cards like 'As Td ??'.")
    return cards
