"""A replayed hand with every figure filled in, so that a writer need only spell it out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Final, Protocol
from zoneinfo import ZoneInfo

from handaudit.engine.audit import Audit, Place, Step
from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.findings import VALID
from handaudit.engine.play.uncalled_in_pot import uncalled_in_pot
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    THIRD_BLIND,
    Action,
    Award,
    Board,
    CashOut,
    Chop,
    Dealt,
    Draw,
    Event,
    Fee,
    Killed,
    Muck,
    Post,
    PotTotal,
    Show,
    SidePayment,
    Verb,
)
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import button_of
from handaudit.engine.record.vague_cards import is_vague
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.zones import seen_from
from handaudit.parsers.errors import InexpressibleError

GUN_FIRST: Final = "a button straddle with under the gun first"


@dataclass
class Transcript:
    """One hand's posts, play, showdown and money, in the order in which they are written."""

    audit: Audit
    record: HandRecord
    table: str
    number: str
    """Unique for its table and day."""
    button: int
    zone: ZoneInfo
    """The user's, which is taken for that of a log that gives none."""
    posts: list[Post] = field(default_factory=list)
    """Each gives the chips added, but a straddle the player's total."""
    dealt: dict[str, Cards] = field(default_factory=dict)
    """The first cards of the hands that were known before any was shown."""
    play: list[Action | Board | Dealt | Draw] = field(default_factory=list)
    """In stud and draw, each later round starts with a `Board`, and has its cards or `??`."""
    gaps: bool = False
    """Some up-card or draw is not known."""
    refunds: dict[str, int] = field(default_factory=dict)
    showdown: list[Show | Muck] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)
    cash_outs: dict[str, int] = field(default_factory=dict)
    pot: int = 0
    fees: int = 0
    """The part of `audit.rake` that the log does not call rake."""

    @property
    def when(self) -> datetime | None:
        """The start, on the clock that the players saw."""
        record = self.record
        if record.began is not None and record.started is not None:
            return seen_from(record.started, self.zone)
        return record.started and record.started.replace(tzinfo=record.zone or self.zone)

    def unique_number(self) -> str:
        """Trackers need a number that no other hand has, so a table's own count gets a prefix."""
        record = self.record
        digits = "".join(filter(str.isdecimal, record.number or ""))
        if len(digits) > 8 or (record.site == "pokerstars" and digits):
            return record.number or ""
        players = sorted(seat.key for seat in record.seats)
        whole = f"{record.identity}|{self.number}|{players if record.day else record.text}"
        return digits_of(whole, 10) + digits[-6:].zfill(6)

    def cards_of(self, name: str) -> Cards:
        """A player's first cards, with `??` for each that is not known."""
        game = self.record.played
        if not game.board_cards:
            return self.dealt.get(name, (UNKNOWN,) * game.hole_cards_by(0))
        seen = self.dealt.get(name) or next(
            (p.cards for p in self.audit.players if p.name == name), ()
        )
        return seen + (UNKNOWN,) * (self.record.played.hole_cards - len(seen))

    def bring_in(self) -> int | None:
        brought = (a.added for a in _actions(self) if a.verb == BRING_IN and not a.all_in)
        return self.record.stakes.bring_in or next(brought, None)

    def end_of_betting(self) -> int:
        """The place in `play` that follows its last action."""
        places = [at for at, event in enumerate(self.play, 1) if isinstance(event, Action)]
        return max(places, default=0)

    def won(self, name: str) -> int:
        return sum(award.amount or 0 for award in self.awards if award.player == name)

    def refuse(self, *features: str) -> None:
        """Raise InexpressibleError if the hand has one of these."""
        for feature in features:
            if _FEATURES[feature](self):
                raise InexpressibleError(feature)


def _is_capped(hand: Transcript) -> bool:
    """Someone is all-in with chips left."""
    for step in hand.audit.steps:
        for place in step.places:
            if place.all_in and place.stack:
                return True
    return False


def _gun_opens_over_a_straddle(hand: Transcript) -> bool:
    players = hand.audit.players
    if hand.audit.rules.button_straddle == "small_blind_first" or len(players) < 3:
        return False
    return any(p.kind is STRADDLE and p.player == players[-1].name for p in hand.posts)


def _has_event(hand: Transcript, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in hand.record.events)


# What some formats cannot express, each with the test of whether a hand has it.
_FEATURES: Final[dict[str, Callable[[Transcript], object]]] = {
    "Buying the River": lambda hand: hand.record.variant is not None,
    "a game from a file": lambda hand: hand.record.house_game is not None,
    "Fluffer": lambda hand: hand.record.fluffer is not None,
    "a cash-out": lambda hand: hand.cash_outs,
    "a payment beside the pot": lambda hand: _has_event(hand, SidePayment),
    "money added by the house": lambda hand: hand.audit.house_money > 0,
    "a cap on the betting": _is_capped,
    "spread-limit betting": lambda hand: hand.record.stakes.most_bet > 0,
    "a button ante": lambda hand: hand.record.stakes.button_ante and bool(hand.record.stakes.ante),
    GUN_FIRST: _gun_opens_over_a_straddle,
    "a third blind or a kill": lambda hand: (
        hand.record.stakes.third_blind or hand.record.stakes.kill
    ),
    "a dead hand or a chop": lambda hand: _has_event(hand, Killed, Chop),
    "cards without suits": lambda hand: any(map(is_vague, hand.record.events)),
    "a bomb pot": lambda hand: hand.record.stakes.bomb_pot,
    "two boards from the start": lambda hand: hand.record.double_board,
    "more than one board": lambda hand: len(hand.audit.boards) > 1,
    "up-cards or draws that are not logged": lambda hand: hand.gaps,
    "a shared last card": lambda hand: (
        bool(hand.audit.boards[0]) and not hand.record.played.board_cards
    ),
    "an unknown stack": lambda hand: None in [player.seat.stack for player in hand.audit.players],
}


class FormatWriter(Protocol):
    """What a format must supply for `convert` to write it."""

    def write(self, hand: Transcript) -> str:
        """Text that stands alone. Raises InexpressibleError if the format cannot hold the hand."""

    def append(self, text: str) -> str:
        """That text as it goes into the file, after the hands before it."""


def digits_of(text: str, count: int) -> str:
    return str(int(fingerprint(text), 16))[-count:].replace("0", "1", 1)


def transcribe(audit: Audit, table: str, number: str, zone: str = "UTC") -> Transcript:
    """`audit` must have been traced."""
    record = audit.record
    button = button_of(record)
    transcript = Transcript(audit, record, table, number, button or 0, ZoneInfo(zone))
    _take_posts(transcript)
    streets = _take_play(transcript)
    if not record.played.board_cards:
        _put_in_rounds(transcript, streets)
    _take_showdown(transcript)
    if audit.finished:
        _take_money(transcript)
    return transcript


def _take_posts(transcript: Transcript) -> None:
    audit = transcript.audit
    small_blind = next((p.name for p in audit.players if p.position == "SB"), None)
    if len(audit.players) == 2:
        small_blind = small_blind or audit.players[1].name
    live: dict[str, int] = {}
    for step in audit.steps:
        post = step.event
        if not isinstance(post, Post) or not step.added:
            continue
        name, kind, amount = post.player, post.kind, step.added
        if kind == SMALL_BLIND and (name != small_blind or name in live) and audit.verdict == VALID:
            kind = DEAD
        stack = _place_of(name, step).stack
        all_in = stack == 0 or (post.all_in and stack is None)
        if kind not in (ANTE, SMALL_BLIND, BIG_BLIND, STRADDLE, DEAD, THIRD_BLIND):
            kind, amount = BIG_BLIND, min(amount, audit.record.stakes.big_blind)
            if step.added > amount:
                transcript.posts.append(Post(post.line, name, DEAD, step.added - amount))
        if kind not in (ANTE, DEAD):
            live[name] = live.get(name, 0) + amount
        transcript.posts.append(
            Post(post.line, name, kind, live[name] if kind == STRADDLE else amount, all_in)
        )


def _take_play(transcript: Transcript) -> list[str]:
    """Gives the street of each action."""
    audit, streets = transcript.audit, []
    folded_on = {player.name: player.left_at for player in audit.players if not player.live}
    faulty = {error.line for error in audit.errors}
    for at, step in enumerate(audit.steps):
        event = step.event
        if isinstance(event, Action):
            before = audit.steps[max(at - 1, 0)]
            transcript.play.append(_action(event, step, before, event.line in faulty))
            streets.append(step.street)
        elif isinstance(event, Board):
            transcript.play.append(event)
        elif isinstance(event, Dealt):
            transcript.dealt.setdefault(event.player, event.cards)
        elif isinstance(event, Muck) and folded_on.get(event.player) == event.line:
            if not any(a.line == event.line and a.verb == FOLD for a in _actions(transcript)):
                transcript.play.append(Action(event.line, event.player, FOLD))
                streets.append(step.street)
    return streets


def _put_in_rounds(transcript: Transcript, streets: list[str]) -> None:
    """In stud and draw, the players' own cards come round by round, among the actions."""
    audit = transcript.audit
    game = audit.record.played
    actions = list(zip(_actions(transcript), streets, strict=True))
    live = [player.name for player in audit.players]
    transcript.play, transcript.dealt = [], {}
    for index, spec in enumerate(game.rounds[: _last_round(audit) + 1]):
        shared = audit.boards[0] if spec.may_be_shared else ()
        cards = [] if shared else _cards_of_round(transcript, index, live)
        if index:
            transcript.play += [Board(0, spec.name, shared), *cards]
        else:
            transcript.dealt = {e.player: e.cards for e in cards if isinstance(e, Dealt)}
        played = [action for action, street in actions if street == spec.name]
        transcript.play += played
        folded = {action.player for action in played if action.verb == FOLD}
        live = [name for name in live if name not in folded]


def _last_round(audit: Audit) -> int:
    game = audit.record.played
    if any(player.showdown for player in audit.players):
        return len(game.rounds) - 1
    if not audit.steps:
        return 0
    return game.round_named(audit.steps[-1].street) or 0


def _cards_of_round(transcript: Transcript, index: int, live: list[str]) -> list[Dealt | Draw]:
    steps = transcript.audit.steps
    spec = transcript.record.played.rounds[index]
    showing = steps[-1].showing if steps else {}
    events = [step.event for step in steps if step.street == spec.name]
    logged = {e.player: e.cards for e in events if isinstance(e, Dealt)}
    if spec.draw:
        draws = [event for event in events if isinstance(event, Draw)]
        if not draws:
            transcript.gaps = True
        due = [(draw.player, (UNKNOWN,) * draw.count) for draw in draws if draw.count]
        return [*draws, *(Dealt(0, name, logged.get(name, unseen)) for name, unseen in due)]
    dealt: list[Dealt | Draw] = []
    for name in live:
        up = showing.get(name, ())
        face_up = (*up[index : index + 1], UNKNOWN)[: spec.up]
        if UNKNOWN in face_up:
            transcript.gaps = True
        down = tuple(card for card in logged.get(name, ()) if card not in up)[: spec.down]
        dealt.append(Dealt(0, name, down + (UNKNOWN,) * (spec.down - len(down)) + face_up))
    return dealt


def _actions(transcript: Transcript) -> list[Action]:
    return [event for event in transcript.play if isinstance(event, Action)]


def _place_of(name: str, step: Step) -> Place:
    return next(place for place in step.places if place.name == name)


def _action(logged: Action, step: Step, before: Step, is_faulty: bool) -> Action:
    """The action as it was applied. A faulty line keeps the figures that make it one."""
    name, verb = logged.player, step.verb
    if not isinstance(verb, Verb):
        verb = logged.verb if logged.verb in (FOLD, CHECK, CALL, BET, RAISE) else CHECK
        amount = logged.added or logged.to or 0
        return Action(logged.line, name, verb, amount, amount, logged.by or amount)
    place = _place_of(name, step)
    by = place.bet - (before.price if before.street == step.street else 0)
    all_in = step.added > 0 and place.all_in and not place.stack
    if is_faulty:
        by, all_in = logged.by or by, logged.all_in
    return Action(logged.line, name, verb, step.added, place.bet, by, all_in)


def _take_showdown(transcript: Transcript) -> None:
    audit, record = transcript.audit, transcript.record
    faulty = {error.line for error in audit.errors}
    game = record.played
    size = game.hole_cards - (0 if game.board_cards else len(audit.boards[0]))
    order = [e.player for e in record.events if isinstance(e, (Show, Muck))]
    faulty_shows = [e for e in record.events if isinstance(e, Show) and e.line in faulty]
    anyone_shows = any(player.live and player.shown for player in audit.players)
    for player in sorted(audit.players, key=lambda p: [*order, p.name].index(p.name)):
        name = player.name
        cards = player.cards if len(player.cards) == size else ()
        wrong = [show for show in faulty_shows if show.player == name]
        silent = record.conventions.silent_muck and anyone_shows and not player.shown
        if wrong:
            transcript.showdown.append(wrong[0])
        elif player.showdown and (player.mucked or silent):
            transcript.showdown.append(Muck(player.left_at, name, cards))
        elif player.live and cards and (player.showdown or player.shown):
            transcript.showdown.append(Show(0, name, cards))


def _take_money(transcript: Transcript) -> None:
    audit = transcript.audit
    won = {player.name: player.won for player in audit.players if player.won}
    transcript.refunds = {
        player.name: player.refunded for player in audit.players if player.refunded
    }
    transcript.pot = audit.house_money + sum(player.paid for player in audit.players)
    for name, amount in uncalled_in_pot(audit, transcript.posts).items():
        transcript.refunds[name] = amount
        transcript.pot -= amount
        won[name] = won.get(name, 0) - amount
    _take_awards(transcript, won)
    faulty = {error.line for error in audit.errors}
    for event in audit.record.events:
        if isinstance(event, CashOut):
            transcript.cash_outs[event.player] = event.amount
        elif isinstance(event, Fee):
            transcript.fees += event.amount
        elif isinstance(event, PotTotal) and event.line in faulty:
            transcript.pot = event.amount


def _take_awards(transcript: Transcript, won: dict[str, int]) -> None:
    """Take the first list that adds up to `won`: the engine's, the log's, or one a player."""
    audit = transcript.audit
    transcript.awards = [
        Award(0, name, share, number if len(audit.pots) > 1 else None)
        for number, pot in enumerate(audit.pots)
        for name, share in pot.right.items()
    ]
    if any(transcript.won(player.name) != won.get(player.name, 0) for player in audit.players):
        transcript.awards = [event for event in audit.record.events if isinstance(event, Award)]
    if any(transcript.won(name) != amount for name, amount in won.items()):
        transcript.awards = [Award(0, name, amount) for name, amount in won.items() if amount]
