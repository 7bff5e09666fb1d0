"""Writing PHH, as a `.phhs` file with a numbered table for each hand."""

from collections.abc import Iterator
from typing import Final
from zoneinfo import ZoneInfo

import orjson

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.money import format_machine
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT
from handaudit.parsers.common.originals import mark_of, site_of
from handaudit.parsers.common.transcript import GUN_FIRST, Transcript
from handaudit.parsers.common.zones import zone_name
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.phh.reader import VARIANTS

_CODES: Final = {game: code for code, game in VARIANTS.items()}


class PhhWriter:
    """Writes each hand as one numbered table of a `.phhs` file."""

    def __init__(self) -> None:
        self._count = 0

    def write(self, hand: Transcript) -> str:
        hand.refuse(
            *("Buying the River", "Fluffer", "a cash-out", "a payment beside the pot"),
            *("money added by the house", "a cap on the betting", "more than one board"),
            *("up-cards or draws that are not logged", "a shared last card", GUN_FIRST),
        )
        record = hand.record
        code = _CODES.get((record.game, record.stakes.structure))
        if code is None:
            raise InexpressibleError(f"{record.stakes.structure} {record.played.title}")
        fields = [("variant", _text(code)), *_play(hand), *_context(hand), *_results(hand)]
        return "".join(f"{key} = {value}\n" for key, value in fields)

    def append(self, text: str) -> str:
        self._count += 1
        return f"[{self._count}]\n{text}\n"


def _text(value: str) -> str:
    return orjson.dumps(value).decode().replace("\x7f", "\\u007f")


def _amounts(amounts: list[int] | list[int | None]) -> str:
    return (
        f"[{', '.join('inf' if amount is None else format_machine(amount) for amount in amounts)}]"
    )


def _play(hand: Transcript) -> Iterator[tuple[str, str]]:
    stakes, players = hand.record.stakes, hand.audit.players
    antes, blinds = _forced_bets(hand)
    order = -1 if len(players) == 2 else 1
    for_table = len([post for post in hand.posts if post.kind == ev.ANTE]) < 2
    yield (
        "ante_trimming_status",
        str(not (for_table or hand.record.conventions.antes_whole)).lower(),
    )
    yield "antes", _amounts(antes[::order])
    if hand.record.played.has_button:
        yield "blinds_or_straddles", _amounts(blinds[::order])
    else:
        yield "bring_in", format_machine(hand.bring_in() or stakes.small_bet // 2)
    if stakes.structure == FIXED_LIMIT:
        yield "small_bet", format_machine(stakes.small_bet)
        yield "big_bet", format_machine(stakes.big_bet)
    else:
        yield "min_bet", format_machine(stakes.small_bet)
    yield "starting_stacks", _amounts([player.seat.stack for player in players])
    yield "actions", "[\n" + "".join(f'  "{action}",\n' for action in _actions(hand)) + "]"


def _forced_bets(hand: Transcript) -> tuple[list[int], list[int]]:
    """What was due, even from a short stack. A dead blind is an ante."""
    stakes, players = hand.record.stakes, hand.audit.players
    antes, blinds = [0] * len(players), [0] * len(players)
    by_name = {player.name: player for player in players}
    ante = stakes.ante or max((p.amount or 0 for p in hand.posts if p.kind == ev.ANTE), default=0)
    due = {ev.ANTE: ante, ev.SMALL_BLIND: stakes.small_blind, ev.BIG_BLIND: stakes.big_blind}
    for post in hand.posts:
        player = by_name[post.player]
        amount = post.amount or 0
        if post.all_in:
            amount = due.get(post.kind, amount)
        if post.kind in (ev.ANTE, ev.DEAD):
            antes[player.index] += amount
        elif post.kind == ev.STRADDLE:
            blinds[player.index] = amount
        elif post.kind == ev.BIG_BLIND and player.position != "BB" and not stakes.button_blind:
            raise InexpressibleError("a big blind posted from another seat")
        else:
            blinds[player.index] += amount
    for player in players:
        if not blinds[player.index] and player.all_in and not stakes.bomb_pot:
            blinds[player.index] = {"SB": stakes.small_blind, "BB": stakes.big_blind}.get(
                player.position, 0
            )
    return antes, blinds


def _actions(hand: Transcript) -> Iterator[str]:
    players = hand.audit.players
    label = {player.name: f"p{player.index + 1}" for player in players}
    for player in players:
        yield f"d dh {label[player.name]} {''.join(hand.cards_of(player.name))}"
    # Hands are turned up as soon as the betting is over, before the rest of the board.
    shown_at = hand.end_of_betting() if hand.record.played.board_cards else len(hand.play)
    needless = _needless_check(hand)
    yield from _events([one for one in hand.play[:shown_at] if one is not needless], label)
    at_showdown = {player.name for player in players if player.showdown}
    for event in hand.showdown:
        if event.player in at_showdown:
            cards = "".join(event.cards) if isinstance(event, ev.Show) else ""
            yield f"{label[event.player]} sm {cards}".strip()
    yield from _events(hand.play[shown_at:], label)


def _needless_check(hand: Transcript) -> ev.Action | None:
    """Some logs give a turn to the only player with chips, who covers every bet. PHH gives none."""
    end = hand.end_of_betting()
    action = hand.play[end - 1] if end else None
    if not isinstance(action, ev.Action) or action.verb not in (ev.CHECK, ev.CALL):
        return None
    if end > 1 and isinstance(hand.play[end - 2], ev.Action):
        return None
    others = [p for p in hand.audit.players if p.live and p.name != action.player]
    if not all(player.all_in for player in others):
        return None
    step = next((s for s in reversed(hand.audit.steps) if isinstance(s.event, ev.Action)), None)
    largest = 0 if step is None else max([step.bets[p.name] for p in others], default=0)
    return action if (action.to or 0) - (action.added or 0) >= largest else None


def _events(
    play: list[ev.Action | ev.Board | ev.Dealt | ev.Draw], label: dict[str, str]
) -> Iterator[str]:
    for event in play:
        if isinstance(event, ev.Board):
            if event.cards:
                yield f"d db {''.join(event.cards)}"
        elif event.player not in label:
            raise InexpressibleError("an action by a player who was not dealt in")
        elif isinstance(event, ev.Dealt):
            yield f"d dh {label[event.player]} {''.join(event.cards)}"
        elif isinstance(event, ev.Draw):
            discards = "".join(event.cards) or UNKNOWN * event.count
            yield f"{label[event.player]} sd {discards}".strip()
        elif event.verb == ev.BRING_IN:
            yield f"{label[event.player]} pb"
        elif event.verb in (ev.BET, ev.RAISE):
            yield f"{label[event.player]} cbr {format_machine(event.to or 0)}"
        else:
            yield f"{label[event.player]} {'f' if event.verb == ev.FOLD else 'cc'}"


def _context(hand: Transcript) -> Iterator[tuple[str, str]]:
    record, players = hand.record, hand.audit.players
    yield "players", f"[{', '.join(_text(player.name) for player in players)}]"
    yield "seats", str([player.seat.number for player in players])
    plain_number = (
        hand.number.isdecimal() and len(hand.number) < 19 and hand.number == str(int(hand.number))
    )
    yield "hand", hand.number if plain_number else _text(hand.number)
    texts = {
        "_original": mark_of(record),
        "venue": None if record.site == "phh" else site_of(record),
        "table": record.table,
        "currency": record.currency,
        "_tournament": None if record.tournament is None else record.tournament or "unnamed",
    }
    yield from ((key, _text(value)) for key, value in texts.items() if value)
    if record.table_size:
        yield "seat_count", str(record.table_size)
    if (when := hand.when) is not None:
        # A time needs a zone by name, or else it is read as UTC.
        when = when if isinstance(when.tzinfo, ZoneInfo) else when.astimezone(hand.zone)
        yield from ((part, str(getattr(when, part))) for part in ("year", "month", "day"))
        yield "time", when.time().isoformat("seconds")
        yield "time_zone", _text(zone_name(when.tzinfo or hand.zone))


def _results(hand: Transcript) -> Iterator[tuple[str, str]]:
    audit = hand.audit
    if audit.net is None or not audit.finished:
        return
    if all(player.seat.stack is not None for player in audit.players):
        stacks = [(player.seat.stack or 0) + (player.net or 0) for player in audit.players]
        yield "finishing_stacks", _amounts(stacks)
    yield "winnings", _amounts([hand.won(player.name) for player in audit.players])
    yield "_rake", format_machine(audit.rake)
