"""The people of a jotted hand: which names, positions and seats are one player."""

from dataclasses import dataclass, field
from typing import Final

from handaudit.engine.core.cards import ANY_SUIT
from handaudit.engine.core.wording import nearest
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.places import named_in
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import Stakes
from handaudit.engine.record.spoken import (
    BY_PLACE,
    HERO,
    PLAY,
    STRADDLER,
    VILLAIN,
    Ruling,
    Shorthand,
    Slang,
)
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.line import About, Jot
from handaudit.parsers.formats.dealer_log.grammar.people import is_position

# A first raise is no larger than this many big blinds, and a stack is seldom smaller.
_LARGEST_OPEN: Final = {"cash": 12, "tournament": 4}
_MOST_SEATS: Final = 10
_POSTED_FROM: Final = {ev.SMALL_BLIND: "SB", ev.BIG_BLIND: "BB"}


@dataclass(eq=False)
class Person:
    """One player, with every label that the story gives them."""

    line: int
    labels: list[str]
    stack: int | None = None
    covers: bool = False
    unnamed: bool = False
    is_listed: bool = False
    """They have a line among the players, above the play."""
    nets: list[About] = field(default_factory=list)

    @property
    def position(self) -> str:
        """Heads-up, the button is the small blind too."""
        return max(filter(is_position, self.labels), default="")

    @property
    def seat(self) -> int | None:
        return next((int(label[5:]) for label in self.labels if _is_a_seat(label)), None)

    @property
    def own_labels(self) -> list[str]:
        """`caller 1` is ours, and not the teller's."""
        return self.labels[1:] if self.unnamed else self.labels

    @property
    def name(self) -> str:
        """A player's own name comes first, and their position last."""
        return min(self.own_labels or self.labels, key=_rank)

    def may_be(self, other: "Person") -> bool:
        """Nobody has two positions, two seats or two names."""
        labels = self.own_labels + other.own_labels
        positions = {label for label in labels if is_position(label)}
        if len(positions) > 1 and positions != {"BTN", "SB"}:
            return False
        if self.unnamed and other.unnamed:
            return False
        ranks = [_rank(label) for label in set(labels) if not is_position(label)]
        return len(ranks) == len(set(ranks))

    def joined_with(self, other: "Person") -> "Person":
        first, second = (other, self) if other.unnamed else (self, other)
        return Person(
            min(self.line, other.line),
            first.labels + second.labels,
            self.stack if other.stack is None else other.stack,
            self.covers or other.covers,
            first.unnamed,
            self.is_listed or other.is_listed,
            self.nets + other.nets,
        )


def _is_a_seat(label: str) -> bool:
    return label.startswith("Seat ") and label[5:].isdecimal()


def _rank(label: str) -> int:
    if label in (HERO, VILLAIN) or (label[0] == "V" and label[1:].isdecimal()):
        return 1
    if _is_a_seat(label):
        return 2
    if is_position(label):
        return 3
    return 4 if label == STRADDLER else 0


def _sharing_a_word(name: str, others: list[str]) -> str | None:
    """`Ann` may be short for `Ann Lee`."""
    key = name.casefold()
    for other in others:
        if other.casefold() in key.split() or key in other.casefold().split():
            return other
    return None


class Cast:
    """The people of a jotted hand, in the order in which it first speaks of them."""

    def __init__(self, jot: Jot, events: list[ev.Event], stakes: Stakes) -> None:
        """A figure that turns out to be a bet, or two cards, is added to `events`."""
        self._jot = jot
        self._events = events
        self._stakes = stakes
        self.people: list[Person] = []
        self._by_label: dict[str, Person] = {}
        for about in jot.people:
            self._take_labels(about)
        for event in events:
            self._take_player_of(event)
        figures = [about for about in jot.people if about.stack is not None]
        self._take_figures(self._without_seat_numbers(figures))
        self._find_the_tellers_position()

    def person(self, label: str, line: int = 0) -> Person:
        key = label.casefold()
        if key not in self._by_label:
            self._refuse_a_slip(label, line)
            self._by_label[key] = Person(line, [label])
            self.people.append(self._by_label[key])
        return self._by_label[key]

    def _refuse_a_slip(self, name: str, line: int) -> None:
        """`Player A` and `Player B` differ on purpose. `Ann` and `Anne` may not."""
        if _rank(name) or len(name.split()[-1]) == 1 or name[-1].isdecimal():
            return
        others = [label for one in self.people for label in one.labels if not _rank(label)]
        like = nearest(name, others, 0.8) or _sharing_a_word(name, others)
        if like is not None and not (self._jot.repeats(name) and self._jot.repeats(like)):
            advice = "Write one name, or two that differ more."
            raise UnclearError(line, f"Is `{name}` the same player as `{like}`? {advice}")

    def _tie(self, label: str, other_label: str, line: int) -> None:
        one, other = self.person(label, line), self.person(other_label, line)
        if one is other:
            return
        if not one.may_be(other):
            first, second = (" or ".join(person.labels) for person in (one, other))
            raise UnclearError(line, f"{first} cannot also be {second}.")
        both = one.joined_with(other)
        first_heard = min(self.people.index(one), self.people.index(other))
        self.people = [person for person in self.people if person not in (one, other)]
        self.people.insert(first_heard, both)
        self._by_label.update({label.casefold(): both for label in both.labels})

    def _take_labels(self, about: About) -> None:
        if about.who.startswith(BY_PLACE):
            raise UnclearError(about.line, "Give a name or a position here, and not `he` or `she`.")
        if about.also_called:
            self._tie(about.who, about.also_called, about.line)
        person = self.person(about.who, about.line)
        person.covers = person.covers or about.covers
        person.unnamed = person.unnamed or about.unnamed
        person.is_listed = person.is_listed or about == About(about.line, about.who)
        if about.net is not None or about.last_stack is not None:
            person.nets.append(about)

    def _take_player_of(self, event: ev.Event) -> None:
        label = named_in(event)
        is_a_street = isinstance(event, Ruling) and label in known.STREETS.spellings
        if not label or label.startswith(BY_PLACE) or is_a_street:
            return
        self.person(label, event.line)
        if isinstance(event, ev.Post) and event.kind is ev.STRADDLE:
            if event is self._last_straddle():
                self._tie(label, STRADDLER, event.line)
        elif isinstance(event, ev.Post) and event.kind in _POSTED_FROM:
            self._tie(label, _POSTED_FROM[event.kind], event.line)
        elif label == STRADDLER and self._stakes.third_blind:
            self._tie("UTG", label, event.line)

    def _last_straddle(self) -> ev.Event:
        return [e for e in self._events if isinstance(e, ev.Post) and e.kind is ev.STRADDLE][-1]

    def _without_seat_numbers(self, figures: list[About]) -> list[About]:
        """Where players go by their seats, so they do in `Button 6, SB 7, BB 8`."""
        seats = [one for one in figures if one.who in ("BTN", "SB", "BB") and _is_a_seats(one)]
        by_seats = any(person.seat is not None for person in self.people)
        if not by_seats or not any(about.who == "BTN" for about in seats):
            return figures
        for about in seats:
            self._tie(about.who, f"Seat {about.stack and about.stack.text}", about.line)
        return [about for about in figures if about not in seats]

    def _find_the_tellers_position(self) -> None:
        """A hand that opens with `BB with 44`, and never has BB act, is told from there."""
        first = next((e for e in self._events if isinstance(e, (ev.Dealt, *PLAY))), None)
        hero = self._by_label.get(HERO.casefold())
        if hero is None or not isinstance(first, ev.Dealt) or not is_position(first.player):
            return
        holder = self.person(first.player)
        labels = {named_in(event) for event in self._events if event is not first}
        has_cards = any(_has_cards(e) and named_in(e) == HERO for e in self._events)
        if holder.may_be(hero) and not has_cards and not labels & set(holder.labels):
            self._tie(HERO, first.player, first.line)

    def _take_figures(self, figures: list[About]) -> None:
        figures = [one for one in figures if not (self._is_a_blind(one) or self._takes_cards(one))]
        bets = self._bets_among(figures)
        plays = (at for at, event in enumerate(self._events) if isinstance(event, PLAY))
        first_play = next(plays, len(self._events))
        self._events[first_play:first_play] = [
            Shorthand(about.line, about.who, Slang.BARE, self._chips(about)) for about in bets
        ]
        for about in figures[: len(figures) - len(bets)]:
            person, chips = self.person(about.who), self._chips(about)
            if person.stack not in (None, chips):
                raise UnclearError(about.line, f"{person.name}'s stack is given twice.")
            person.stack = chips

    def _chips(self, about: About) -> int:
        assert about.stack is not None
        return about.stack.chips(self._stakes.third_blind or self._stakes.big_blind)

    def _is_a_blind(self, about: About) -> bool:
        """In `Seat 4 SB 1`, the figure is the post."""
        blinds = {"SB": self._stakes.small_blind, "BB": self._stakes.big_blind}
        return about.bare and blinds.get(self.person(about.who).position) == self._chips(about)

    def _takes_cards(self, about: About) -> bool:
        """`77` is a pair if its player has no other cards, and is Hero or others have some."""
        text, person = about.stack.text if about.stack else "", self.person(about.who)
        if not about.may_be_cards or len(text) != 2 or not "2" <= text[1] <= text[0] <= "9":
            return False
        holders = {self.person(named_in(event)) for event in self._events if _has_cards(event)}
        if person in holders:
            return False
        has_a_stack = self._jot.heading.effective is not None or any(
            other.stack and other is not about and self.person(other.who) is person
            for other in self._jot.people
        )
        is_a_pair = text[0] == text[1] and (HERO in person.labels or (holders and not about.bare))
        if not is_a_pair and not (has_a_stack and HERO in person.labels):
            return False
        cards = ev.Dealt(about.line, about.who, tuple(rank + ANY_SUIT for rank in text))
        later = (at for at, event in enumerate(self._events) if event.line >= about.line)
        self._events.insert(next(later, len(self._events)), cards)
        return True

    def _bets_among(self, figures: list[About]) -> list[About]:
        """In `LJ 30, BTN 100, LJ calls` the figures are bets, as no stacks would be so small."""
        first = next((event for event in self._events if isinstance(event, PLAY)), None)
        is_opened = isinstance(first, Shorthand) and first.slang in (Slang.LIMP, Slang.LEAST)
        opens = isinstance(first, ev.Action) and first.verb is ev.BET_OR_RAISE and not first.all_in
        is_opened = is_opened or (opens and not isinstance(first, Shorthand))
        if self._jot.has_a_preflop_heading or is_opened or self._are_listed(figures):
            return []
        stakes = self._stakes
        blind = max([stakes.big_blind, stakes.third_blind, *_straddles(self._events)])
        in_blinds = any(about.stack and about.stack.in_big_blinds for about in figures)
        largest = _LARGEST_OPEN["tournament" if stakes.ante or in_blinds else "cash"] * blind
        for start in range(len(figures)):
            sizes = [self._chips(about) for about in figures[start:]]
            if all(about.bare for about in figures[start:]) and sizes == sorted(sizes):
                if blind <= sizes[0] <= largest:
                    return figures[start:]
        return []

    def _are_listed(self, figures: list[About]) -> bool:
        """Each has a line to itself, with a name and a position."""
        are_described = all(len(self.person(about.who).labels) > 1 for about in figures)
        return are_described and 1 < len(figures) == len({about.line for about in figures})


def _is_a_seats(about: About) -> bool:
    text = "" if about.stack is None else about.stack.text
    return about.bare and text.isdecimal() and 0 < int(text[:3]) <= _MOST_SEATS


def _has_cards(event: ev.Event) -> bool:
    return isinstance(event, ev.Holding) and bool(event.cards) and event.player[0] != BY_PLACE


def _straddles(events: list[ev.Event]) -> list[int]:
    return [e.amount or 0 for e in events if isinstance(e, ev.Post) and e.kind is ev.STRADDLE]
