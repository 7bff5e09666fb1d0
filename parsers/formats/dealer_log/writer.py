"""Writing dealer logs. Each hand lists its seats and stands alone, under `carry off`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache

from handaudit.engine.core.cards import known
from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.core.money import format_machine
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT, POT_LIMIT_PREFLOP, Stakes, stakes_of
from handaudit.engine.record.kill_pots import before_the_kill
from handaudit.parsers.common.originals import mark_of
from handaudit.parsers.common.transcript import GUN_FIRST, Transcript
from handaudit.parsers.common.zones import seen_from, zone_name
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.dealer_log.as_written import (
    charge_lines,
    lines_as_written,
    needs_own_words,
)
from handaudit.parsers.formats.dealer_log.speller import lines_of


class DealerLogWriter:
    """Writes hands as a dealer log, and repeats the settings only when they change."""

    def __init__(self) -> None:
        self._settings = ""

    def write(self, hand: Transcript) -> str:
        hand.refuse(
            "a game from a file",
            "a cash-out",
            "a payment beside the pot",
            "money added by the house",
        )
        rules = hand.audit.rules
        if rules.button_straddle != PRESETS.get(rules.name, rules).button_straddle:
            # A jotted hand said so itself, and there is no rules file to name.
            hand.refuse(GUN_FIRST)
        if hand.record.stakes.structure == POT_LIMIT_PREFLOP:
            raise InexpressibleError("a limit that changes on the flop")
        if needs_own_words(hand.audit):
            play = lines_as_written(hand.audit)
        else:
            play = lines_of([*_deal(hand), *_play(hand), *_ending(hand)], hand.record)
        when = hand.when
        heading = [*_settings(hand, when), "", *_setup(hand, when)]
        return "\n".join([*heading, *play, *charge_lines(hand.record), ""])

    def append(self, text: str) -> str:
        settings, _, rest = text.partition("\n\n")
        repeated, self._settings = settings == self._settings, settings
        return f"{rest if repeated else text}\n"


def _settings(hand: Transcript, when: datetime | None) -> Iterator[str]:
    record = hand.record
    stakes = record.stakes
    yield f"table {hand.table}"
    began = record.began and seen_from(record.began, hand.zone).date()
    yield f"date {began or record.day or 'none'}"
    yield f"zone {zone_name(when.tzinfo or UTC) if when and record.zone else 'none'}"
    yield f"dealer {record.dealer or 'none'}"
    yield f"currency {record.currency or 'none'}"
    yield f"tournament {'none' if record.tournament is None else record.tournament or 'unnamed'}"
    yield from _stakes(record.game, stakes)
    ante = 0 if stakes.bomb_pot else stakes.ante
    antes = [post for post in hand.posts if post.kind == "ante" and not stakes.bomb_pot]
    if ante is None:
        ante = max((post.amount or 0 for post in antes), default=0)
    payer = "big blind" if stakes.ante is None and len(antes) == 1 else stakes.table_ante_from
    yield f"ante {format_machine(ante)} {payer if ante else ''}".strip()
    if not record.played.has_button:
        yield f"bring-in {format_machine(hand.bring_in() or 0) if hand.bring_in() else 'none'}"
    yield f"chip {format_machine(stakes.chip) if stakes.chip else 'none'}"
    yield f"variant {record.variant or 'none'}"
    yield f"rules {hand.audit.rules.name}"
    yield "carry off"


@lru_cache(maxsize=256)
def _stakes(game: str, stakes: Stakes) -> tuple[str, ...]:
    return tuple(_game_and_blinds(game, stakes))


def _game_and_blinds(game: str, stakes: Stakes) -> Iterator[str]:
    fixed = stakes.structure == FIXED_LIMIT
    stakes = before_the_kill(stakes)
    sizes = (stakes.small_bet, stakes.big_bet) if fixed else (stakes.small_blind, stakes.small_bet)
    written = stakes.sizes() if stakes.most_bet else "/".join(map(format_machine, sizes))
    cap = "" if stakes.cap is None else f" cap {format_machine(stakes.cap)}"
    yield f"game {game} {stakes.structure} {written}{cap}"
    implied = stakes_of(stakes.structure, *sizes, stakes.chip)
    blinds = (stakes.small_blind, stakes.big_blind)
    are_implied = not stakes.most_bet and blinds == (implied.small_blind, implied.big_blind)
    if stakes.third_blind:
        yield f"blinds {'/'.join(map(format_machine, (*blinds, stakes.third_blind)))}"
    elif stakes.button_blind:
        yield f"blinds {format_machine(stakes.big_blind)} button"
    elif stakes.big_blind and not are_implied:
        yield f"blinds {'/'.join(format_machine(blind) for blind in blinds if blind)}"


def _setup(hand: Transcript, when: datetime | None) -> Iterator[str]:
    record = hand.record
    yield f"hand {hand.number}" + (f" {when.time().isoformat('seconds')}" if when else "")
    yield f"# {mark_of(record)}"
    for seat in record.seats:
        if seat.dealt_in or seat.name == record.fluffer:
            stack = "?" if seat.stack is None else format_machine(seat.stack)
            yield f"seat {seat.number} {seat.name} {stack}"
    game = record.played
    if game.has_button:
        yield f"button {hand.button}"
    if record.fluffer is not None:
        yield f"fluffer {record.fluffer}"
    for event in record.events:
        if isinstance(event, ev.FlufferHands):
            yield f"{'kept' if event.kept else 'offered'} {' '.join(map(''.join, event.hands))}"
    if record.stakes.bomb_pot:
        yield f"bomb pot {format_machine(max([0, *(post.amount or 0 for post in hand.posts)]))}"


def _deal(hand: Transcript) -> Iterator[ev.Event]:
    game = hand.record.played
    yield from hand.posts
    shown = {event.player for event in hand.showdown if event.cards}
    for player in hand.audit.players:
        cards = hand.cards_of(player.name)
        wanted = player.name in hand.dealt or (player.cards and player.name not in shown)
        if wanted and (game.board_cards or known(cards)):
            yield ev.Dealt(0, player.name, cards)


def _play(hand: Transcript) -> Iterator[ev.Event]:
    faulty = {error.line for error in hand.audit.errors}
    for event in hand.play:
        if isinstance(event, ev.Action):
            # The rise is written beside the total only where the fault may be in it.
            rise = event.by if event.line in faulty and (event.by or 0) > 0 else None
            figures = event.added, event.to, rise
            yield ev.Action(event.line, event.player, event.verb, *figures, event.all_in)
        elif not isinstance(event, ev.Dealt) or known(event.cards):
            yield event


def _ending(hand: Transcript) -> Iterator[ev.Event]:
    for name, amount in hand.refunds.items():
        yield ev.Refund(0, name, amount)
    yield from hand.showdown
    if hand.audit.finished:
        yield ev.PotTotal(0, hand.pot)
    if hand.audit.rake:
        yield ev.Rake(0, hand.audit.rake)
    yield from hand.awards
