"""From the logs that stand to the hands that count. It depends on nothing but those logs."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations
from typing import Final

from handaudit.engine.table.seams import Seam, join_books
from handaudit.parsers.formats.dealer_log.dates import is_past_midnight
from handaudit.queries.ingest.loader import CONFLICT, COUNTED, REPLACED, Status
from handaudit.queries.ingest.marks import game_id
from handaudit.queries.ingest.same_play import same_play
from handaudit.queries.ingest.stretches import (
    Kinship,
    Stretch,
    Telling,
    kinship,
    leads_to,
    retold,
    runs_on,
)

_DAY: Final = timedelta(days=1)


@dataclass
class Placed:
    hand: Telling
    status: Status
    game_id: str
    place: int
    rival: Telling | None = None
    """The telling that counts in its place."""


def assemble(stretches: list[Stretch]) -> list[Placed]:
    """A telling that only repeats another is left out."""
    return [placed for game in _games(stretches) for placed in _place_hands(game)]


def _reading_order(stretch: Stretch) -> tuple[object, ...]:
    """It has nothing to do with the order in which the files came."""
    start = stretch.numbers[0] if stretch.numbers else 0
    return start, -len(stretch.hands), stretch.chunk.document_id, stretch.book, stretch.log.path


def _games(stretches: list[Stretch]) -> list[list[Stretch]]:
    stretches = sorted(stretches, key=_reading_order)
    kin = {pair: kinship(*pair) for pair in combinations(stretches, 2)}
    games = {stretch: [stretch] for stretch in stretches}
    for (one, other), link in sorted(kin.items(), key=lambda item: item[1]):
        if link >= Kinship.UNRELATED or games[one] is games[other]:
            continue
        both = sorted(games[one] + games[other], key=_reading_order)
        if all(kin[pair] != Kinship.OTHER_GAME for pair in combinations(both, 2)):
            games.update(dict.fromkeys(both, both))
    distinct = [game for stretch, game in games.items() if stretch is game[0]]
    return sorted(
        distinct, key=lambda game: min((s.log.given, s.hands[0].record.line) for s in game)
    )


def agree(one: Telling, other: Telling) -> bool:
    """A file that ends at this hand may lack the buy-ins and cash-outs that follow it."""
    moves = [[(m.kind, m.key, m.amount) for m in hand.record.after] for hand in (one, other)]
    fewer, more = sorted(moves, key=len)
    shorter = one if moves[0] is fewer else other
    cut_short = shorter.is_last and more[: len(fewer)] == fewer
    if fewer != more and not cut_short and not shorter.record.conventions.moves_unlogged:
        return False
    if one.sha256 == other.sha256 and not one.audit.players and not other.audit.players:
        return True
    return same_play(one.audit, other.audit)


def align(stretch: Stretch, standard: Stretch) -> None:
    """Give hands that were renumbered the keys that they have in `standard`."""
    theirs = standard.by_key()
    matching = [h for h in stretch.hands if h.key in theirs and theirs[h.key].play == h.play]
    if (
        matching
        or kinship(stretch, standard) != Kinship.SAME_HANDS
        or not retold(stretch, standard)
    ):
        return
    places = {hand.play: at for at, hand in reversed(list(enumerate(standard.hands)))}
    shift = next(places[h.play] - at for at, h in enumerate(stretch.hands) if h.play in places)
    for at, hand in enumerate(stretch.hands, shift):
        hand.key = standard.hands[at].key if 0 <= at < len(standard.hands) else f"{hand.key}+"


def _place_hands(game: list[Stretch]) -> list[Placed]:
    by_rank = sorted(game, key=lambda stretch: stretch.log.rank)
    for standard, stretch in combinations(by_rank, 2):
        align(stretch, standard)
    tellings: dict[str, list[Telling]] = {}
    for stretch in game:
        for hand in stretch.hands:
            if not _is_stray_end(hand, game):
                tellings.setdefault(hand.key, []).append(hand)
    groups = list(tellings.values())
    if all(stretch.numbers == sorted(set(stretch.numbers)) for stretch in game):
        if all(group[0].number is not None for group in groups):
            groups.sort(key=lambda group: group[0].number or 0)
    name = game_id(game[0].chunk.document_id or "", game[0].book)
    placed: list[Placed] = []
    for place, group in enumerate(groups):
        placed += [Placed(*ruling[:2], name, place, ruling[2]) for ruling in _rule_on(group, game)]
    if len(game) > 1 or game[0].repeats:
        _make_one_game([one.hand for one in placed if one.status is COUNTED], game)
    return placed


def _is_stray_end(hand: Telling, game: list[Stretch]) -> bool:
    """The end of a hand, with which a log begins, and which another log has whole."""
    stretch = hand.stretch
    if hand.record.number is not None or not stretch.site_clock or hand is not stretch.hands[0]:
        return False
    return any(stretch.numbers[:1] == [number + 1] for s in game for number in s.numbers)


def _rule_on(
    group: list[Telling], game: list[Stretch]
) -> list[tuple[Telling, Status, Telling | None]]:
    """`group` is in reading order."""
    whole = [hand for hand in group if not any(leads_to(hand, other) for other in group)] or group
    first = min(whole, key=lambda hand: hand.stretch.log.rank)
    if any(_strikes_out(stretch, first, group) for stretch in game):
        return [(first, REPLACED, None)]
    alike = [hand for hand in whole if hand is first or agree(hand, first)]
    counted = min(
        alike, key=lambda h: (h.record.conventions.moves_unlogged, h.is_last, -len(h.record.after))
    )
    rulings: list[tuple[Telling, Status, Telling | None]] = [(counted, COUNTED, None)]
    for hand in whole:
        if not any(hand.sha256 == other.sha256 or agree(hand, other) for other, _, _ in rulings):
            log = first.stretch.log
            replaced = log.replaces and log.given > hand.stretch.log.given
            rulings.append((hand, REPLACED if replaced else CONFLICT, counted))
    return rulings


def _strikes_out(stretch: Stretch, hand: Telling, group: list[Telling]) -> bool:
    """Whether a replacement has the hands on both sides of this one, and not this one."""
    if not stretch.log.replaces or hand.number is None or not stretch.numbers:
        return False
    lacks = all(h.stretch is not stretch and h.stretch.log.given < stretch.log.given for h in group)
    return lacks and min(stretch.numbers) < hand.number < max(stretch.numbers)


def _make_one_game(hands: list[Telling], game: list[Stretch]) -> None:
    seams = {}
    for place, (before, hand) in enumerate(zip(hands, hands[1:], strict=False), 1):
        if hand.stretch is not before.stretch and hand is hand.stretch.hands[0]:
            gap = (
                None not in (before.number, hand.number)
                and (hand.number or 0) > (before.number or 0) + 1
            )
            _run_the_clock_on(before, hand)
            seams[place] = Seam(before.record.number, runs_on(before, hand), gap)
    if len({hand.stretch for hand in hands}) > 1 or game[0].repeats:
        join_books([hand.audit for hand in hands], seams)
    began = min((s.clocks[0] for s in game if s.site_clock and s.clocks), default=None)
    for hand in hands if began else []:
        hand.record.began = began


def _run_the_clock_on(before: Telling, first: Telling) -> None:
    """The second file of a night may begin after midnight."""
    if first.stretch.dated and before.clock and first.clock:
        if is_past_midnight(before.clock, first.clock) and before.clock - first.clock < _DAY:
            for hand in first.stretch.hands:
                hand.record.started = hand.record.started and hand.record.started + _DAY
