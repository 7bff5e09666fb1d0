"""Whether two copies of a hand agree: a site's hands and those of logs are compared alike."""

from collections import Counter
from functools import cached_property
from typing import Final

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.core.findings import UNREADABLE, UNSETTLED, Code
from handaudit.engine.core.names import plain_name
from handaudit.engine.record.events import Verb
from handaudit.engine.record.hand_record import BUY_IN, NEW_GAME, OWNER
from handaudit.parsers.common.records import fingerprint

_VERBS: Final = {verb: str(verb) for verb in Verb}
# These depend on the hands before, which only one of the logs may have.
_ACROSS_HANDS: Final = (
    *(Code.STACK_MISMATCH, Code.WRONG_BUTTON, Code.WRONG_BUY_IN, Code.FLUFFER_ROTATION),
    Code.TOO_MANY_PLAYERS,
)


class HandCopy:
    """One hand, as one text has it."""

    def __init__(self, audit: Audit, is_last: bool, last_line_whole: bool) -> None:
        self.audit = audit
        self.record = audit.record
        self.is_last = is_last
        self.last_line_whole = last_line_whole
        self.is_converted = audit.record.original is not None
        self.is_typed = audit.record.format == "dealer-log" and not self.is_converted

    @cached_property
    def sha256(self) -> str:
        return fingerprint(self.record.text)

    @cached_property
    def actions(self) -> list[tuple[int, str, int]]:
        """Each names its player by their place from the button, which every format keeps."""
        places = self._places()
        return [(places[made.seat], str(made.action), made.amount) for made in self.audit.decisions]

    def _places(self) -> dict[int, int]:
        return {player.seat.number: player.index for player in self.audit.players}

    @cached_property
    def board(self) -> tuple[str, ...]:
        return tuple(card for board in self.audit.boards for card in board)

    @cached_property
    def play(self) -> str:
        """What was done and dealt, whoever did it and whatever their stacks were."""
        if self.record.counts_only:
            return str(self.money)
        if not self.audit.players:
            return self.record.text
        # Stores keep hashes of this, which is the `repr` of `actions`, made far more quickly.
        places = self._places()
        actions = [
            f"({places[made.seat]}, '{_VERBS[made.action]}', {made.amount})"
            for made in self.audit.decisions
        ]
        return f"[{', '.join(actions)}]{self.board}"

    @cached_property
    def money(self) -> list[str]:
        """Each thing that a game of counts says, however it was typed and in whatever order."""
        return sorted(
            f"{one.kind}|{plain_name(one.name)}|{one.amount}|{one.up_to}|{one.in_cash}|{one.other}"
            for one in self.record.after
            if one.kind != NEW_GAME
        )

    @cached_property
    def stacks(self) -> frozenset[tuple[str, int | None]]:
        if self.record.counts_only:
            buy_ins = [move for move in reversed(self.record.after) if move.kind == BUY_IN]
            return frozenset({plain_name(move.name): move.amount for move in buy_ins}.items())
        return frozenset((plain_name(s.name), s.stack) for s in self.record.seats if s.dealt_in)

    @property
    def stacks_left(self) -> dict[str, int]:
        """What those whose stacks are known take to the next hand."""
        return {
            plain_name(player.name): player.seat.stack + (player.net or 0)
            for player in self.audit.players
            if player.seat.stack is not None
        }

    @property
    def wagers(self) -> int:
        return sum(1 for made in self.audit.decisions if made.amount)


def agree(one: HandCopy, other: HandCopy) -> bool:
    """Whether the two can both be right, though one may stop early."""
    return same_hand(one, other) or is_cut_short(one, other) or is_cut_short(other, one)


def same_hand(one: HandCopy, other: HandCopy) -> bool:
    """True for one hand as two players saw it, or as two programs wrote it down."""
    ours, theirs = one.audit, other.audit
    if one.sha256 == other.sha256 and one.stacks == other.stacks:
        return True
    if one.record.counts_only or other.record.counts_only:
        alike = ours.verdict == theirs.verdict and one.record.unit == other.record.unit
        return alike and one.play == other.play
    if _result(ours) != _result(theirs):
        return False
    if not ours.players:
        alike = ours.verdict == theirs.verdict and not one.record.problems.unread
        return alike and one.record.conventions.own_cards_only
    if not _same_people(one, other) or not all(map(_same_player, ours.players, theirs.players)):
        return False
    # A conversion keeps each hand's result, but may spell its actions in its own way.
    if one.is_converted or other.is_converted:
        return True
    return _story(one) == _story(other) and _same_moves(one, other)


def _result(audit: Audit) -> object:
    return audit.record.game, len(audit.players), audit.boards, audit.finished, audit.rake


def _story(hand: HandCopy) -> object:
    errors = [error.code for error in hand.audit.errors if error.code not in _ACROSS_HANDS]
    return hand.actions, errors


def _same_people(one: HandCopy, other: HandCopy) -> bool:
    """Some sites and programs give players other names, but none exchanges two."""
    seats = [(a.seat, b.seat) for a, b in zip(one.audit.players, other.audit.players, strict=True)]
    names = [
        (plain_name(ours.name), plain_name(theirs.name))
        for ours, theirs in seats
        if ours.key != theirs.key and OWNER not in (ours.key, theirs.key)
    ]
    differing = [(ours, theirs) for ours, theirs in names if ours != theirs]
    one_program = one.record.format == other.record.format or one.is_converted or other.is_converted
    if one_program and not any(hand.record.conventions.names_hidden for hand in (one, other)):
        return not differing
    return not {ours for ours, _ in differing} & {theirs for _, theirs in differing}


def _same_player(one: PlayerResult, other: PlayerResult) -> bool:
    stacks = {one.seat.stack, other.seat.stack} - {None}
    # Two players' copies may each have caught sight of another card of the same hand.
    cards = {*one.cards, *other.cards}
    whole_hand = max(len(one.cards), len(other.cards), 2)
    return len(stacks) < 2 and one.net == other.net and len(cards) <= whole_hand


def _same_moves(one: HandCopy, other: HandCopy) -> bool:
    """A file that ends at this hand may lack the buy-ins and cash-outs that follow it."""
    if one.is_typed and other.is_typed and one.record.unit != other.record.unit:
        return False
    if not all(hand.record.conventions.carries_over for hand in (one, other)):
        return True
    shorter, longer = sorted((one, other), key=lambda hand: len(hand.record.after))
    fewer, more = _moves(shorter), _moves(longer)
    return fewer == (more[: len(fewer)] if shorter.is_last else more)


def _moves(hand: HandCopy) -> list[object]:
    return [(move.kind, plain_name(move.key), move.amount) for move in hand.record.after]


def is_cut_short(part: HandCopy, whole: HandCopy) -> bool:
    """Whether the first is only the start of the second. A site's client may leave one anywhere."""
    if part.sha256 == whole.sha256 or (part.is_typed and not part.is_last):
        return False
    if part.is_last and whole.record.text.startswith(part.record.text):
        return not _last_line_corrected(part, whole)
    if part.record.counts_only and whole.record.counts_only:
        # A sheet is filled in row by row, so what is new need not be at its end.
        is_less = Counter(part.money) < Counter(whole.money)
        return is_less and part.audit.verdict is UNSETTLED and part.record.unit == whole.record.unit
    if part.audit.verdict is UNREADABLE:
        # The cut may have left the start of the next hand stuck to this one.
        return part.is_last and not whole.is_last and part.record.text.startswith(whole.record.text)
    if part.audit.finished or not whole.audit.players:
        return False
    return part.stacks <= whole.stacks and whole.actions[: len(part.actions)] == part.actions


def _last_line_corrected(part: HandCopy, whole: HandCopy) -> bool:
    """`wins 2` may be `wins 20` cut short, or put right."""
    rest = whole.record.text[len(part.record.text) :]
    if not part.is_typed or not rest.partition("\n")[0].strip():
        return False
    nothing_follows = whole.is_last and "\n" not in rest.strip()
    return part.last_line_whole or (nothing_follows and not part.audit.errors)
