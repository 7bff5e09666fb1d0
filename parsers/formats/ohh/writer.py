"""Writing Open Hand History."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Final

import orjson

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import is_omaha
from handaudit.engine.core.money import format_machine
from handaudit.engine.record.events import (
    ANTE,
    BIG_BLIND,
    DEAD,
    STRADDLE,
    Action,
    Board,
    Show,
    SidePayment,
)
from handaudit.engine.record.hand_record import PLAY_MONEY, POOLED, HandRecord, Seat
from handaudit.engine.record.tournament import Price, Terms
from handaudit.engine.version import VERSION
from handaudit.parsers.common.originals import mark_of, site_of
from handaudit.parsers.common.transcript import GUN_FIRST, Transcript
from handaudit.parsers.common.zones import UNDATED
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.ohh.reader import NO_CURRENCY, PLAY_CHIPS, POSTS, STRUCTURES, VERBS

Object = dict[str, Any]
_STRUCTURES: Final = {ours: theirs for theirs, ours in STRUCTURES.items()}
_VERBS: Final = {ours: theirs for theirs, ours in VERBS.items()}
_POSTS: Final = {ours: theirs for theirs, ours in reversed(POSTS.items())}


class OhhWriter:
    """Writes each hand as one JSON object of Open Hand History."""

    def write(self, hand: Transcript) -> str:
        hand.refuse("Buying the River", "Fluffer", "an unknown stack", "a button ante", GUN_FIRST)
        record = hand.record
        has_a_name = record.game == "holdem" or is_omaha(record.played)
        if not has_a_name or record.stakes.structure not in _STRUCTURES:
            raise InexpressibleError(f"{record.stakes.structure} {record.played.title}")
        document = _context(hand) | {"rounds": _Rounds(hand).build(), "pots": _pots(hand)}
        return orjson.dumps({"ohh": document}, option=orjson.OPT_INDENT_2).decode() + "\n"

    def append(self, text: str) -> str:
        return f"{text}\n"


@lru_cache(maxsize=1 << 12)
def _amount(amount: int) -> orjson.Fragment:
    """A number as it is to be written, since money is never a float."""
    return orjson.Fragment(format_machine(amount))


def _game_type(game: Game) -> str:
    if game.must_use is None:
        return "Holdem"
    return "OmahaHiLo" if game.low else "Omaha"


def _flags(hand: Transcript) -> list[str]:
    flags = []
    if len(hand.audit.boards) > 1 and not hand.record.double_board:
        flags.append("Run_It_Twice")
    if hand.record.stakes.bomb_pot:
        flags.append("Bomb_Pot")
    keys = [seat.key for seat in hand.record.seats]
    if POOLED in keys and len(keys) - keys.count(POOLED) < 2:
        flags.append("Anonymous")
    return flags


def _hero(hand: Transcript, seats: list[Seat]) -> int | None:
    """At an anonymous table it is the one player who is not hidden."""
    heroes = [seat.number for seat in seats if seat.name in hand.dealt]
    if any(seat.key == POOLED for seat in seats):
        heroes = [seat.number for seat in seats if seat.key != POOLED]
    return heroes[0] if len(heroes) == 1 else None


def _tournament(record: HandRecord) -> Object | None:
    """Every one of these fields is required, so what the log does not say is empty or nothing."""
    if record.tournament is None:
        return None
    terms = record.terms or Terms()
    entry = terms.entry or Price(0)
    currency = None if terms.entry is None else terms.currency
    return {
        "tournament_number": record.tournament,
        "name": "",
        "start_date_utc": _moment(UNDATED),
        "currency": PLAY_CHIPS if currency == PLAY_MONEY else currency or NO_CURRENCY,
        "buyin_amount": _amount(entry.pool - terms.bounty),
        "fee_amount": _amount(entry.fee),
        "bounty_fee_amount": _amount(terms.bounty),
        "initial_stack": _amount(terms.chips or 0),
        "type": "MTT",
        "flags": ["Bounty"] if terms.bounty else [],
        "speed": {"type": "Normal", "round_time": 0},
    }


def _moment(instant: datetime) -> str:
    return f"{instant.date().isoformat()}T{instant.time().isoformat('seconds')}Z"


def _context(hand: Transcript) -> Object:
    record, stakes = hand.record, hand.record.stakes
    seats = [seat for seat in record.seats if seat.dealt_in]
    antes = [post.amount or 0 for post in hand.posts if post.kind == ANTE]
    when = hand.when
    context = {
        "spec_version": "1.4.6",
        "internal_version": VERSION,
        "original": mark_of(record),
        "site_name": site_of(record),
        "network_name": site_of(record),
        "tournament": record.tournament is not None,
        "tournament_info": _tournament(record),
        "game_number": hand.unique_number(),
        "start_date_utc": _moment(when.astimezone(UTC) if when else UNDATED),
        "table_name": hand.table,
        "table_size": record.table_size or max(hand.button, *(seat.number for seat in seats)),
        "game_type": _game_type(record.played),
        "bet_limit": {
            "bet_type": _STRUCTURES[stakes.structure],
            "bet_cap": _amount(stakes.cap or 0),
        },
        "currency": record.currency or (PLAY_CHIPS if record.play_money else NO_CURRENCY),
        "dealer_seat": hand.button,
        "small_blind_amount": _amount(stakes.small_blind),
        "big_blind_amount": _amount(stakes.big_blind),
        "ante_amount": _amount(stakes.ante or max(antes, default=0)),
        "hero_player_id": _hero(hand, seats),
        "flags": _flags(hand),
        "players": [
            {
                "id": seat.number,
                "seat": seat.number,
                "name": seat.name,
                "starting_stack": _amount(seat.stack or 0),
            }
            for seat in seats
        ],
    }
    return {key: value for key, value in context.items() if value is not None}


class _Rounds:
    def __init__(self, hand: Transcript) -> None:
        self._hand = hand
        self._ids = {player.name: player.seat.number for player in hand.audit.players}
        self._rounds: list[Object] = []
        self._count = 0

    def build(self) -> list[Object]:
        hand = self._hand
        self._open("Preflop")
        self._post()
        shown = {event.player for event in hand.showdown if event.cards}
        for player in hand.audit.players:
            cards = hand.cards_of(player.name)
            if UNKNOWN not in cards and (player.name in hand.dealt or player.name not in shown):
                self._act(player.name, "Dealt Cards", cards=list(cards))
        for event in hand.play:
            if isinstance(event, Board):
                self._open(event.street.title(), cards=list(event.cards))
            elif isinstance(event, Action):
                amount = _amount(event.added or 0)
                self._act(event.player, _VERBS[event.verb], amount=amount, is_allin=event.all_in)
        if hand.showdown:
            self._open("Showdown")
        for held in hand.showdown:
            action = "Shows Cards" if isinstance(held, Show) else "Mucks Cards"
            self._act(held.player, action, cards=list(held.cards))
        for paid in hand.record.events:
            if isinstance(paid, SidePayment):
                self._act(paid.player, "Player Adjustment", amount=_amount(paid.amount))
        return self._rounds

    def _post(self) -> None:
        hand = self._hand
        live: dict[str, int] = {}
        blinds = {player.name for player in hand.audit.players if player.position == "BB"}
        for post in hand.posts:
            added = (post.amount or 0) - (live.get(post.player, 0) if post.kind == STRADDLE else 0)
            if post.kind not in (ANTE, DEAD):
                live[post.player] = live.get(post.player, 0) + added
            extra = post.kind == BIG_BLIND and post.player not in blinds
            action = "Post Extra Blind" if extra else _POSTS[post.kind]
            self._act(post.player, action, amount=_amount(added), is_allin=post.all_in)
        if hand.audit.house_money:
            self._act(None, "Add to Pot", amount=_amount(hand.audit.house_money))

    def _open(self, street: str, **fields: object) -> None:
        self._rounds.append({"id": len(self._rounds), "street": street, **fields, "actions": []})

    def _act(self, name: str | None, action: str, **fields: object) -> None:
        if name is not None and name not in self._ids:
            raise InexpressibleError("an action by a player who was not dealt in")
        self._count += 1
        who = {} if name is None else {"player_id": self._ids[name]}
        entry = {"action_number": self._count, **who, "action": action, **fields}
        self._rounds[-1]["actions"].append(entry)


def _pots(hand: Transcript) -> list[Object]:
    """The pots are written one by one if the awards allow it, and otherwise as a single pot."""
    audit = hand.audit
    if not audit.finished:
        return []
    each_has_its_pot = all(award.pot is not None for award in hand.awards)
    adds_up = sum(pot.amount for pot in audit.pots) == hand.pot
    if hand.fees or hand.cash_outs or not each_has_its_pot or not adds_up:
        totals = {award.player: hand.won(award.player) for award in hand.awards}
        return [_pot(hand, 0, hand.pot, audit.rake - hand.fees, totals)]
    pots = []
    for number, pot in enumerate(audit.pots):
        won = {award.player: award.amount or 0 for award in hand.awards if award.pot == number}
        pots.append(_pot(hand, number, pot.amount, pot.rake, won))
    return pots


def _pot(hand: Transcript, number: int, amount: int, rake: int, won: dict[str, int]) -> Object:
    ids = {player.name: player.seat.number for player in hand.audit.players}
    wins = []
    for name in {**won, **hand.cash_outs}:
        if name not in ids:
            raise InexpressibleError("a payment to a player who was not dealt in")
        win = {"player_id": ids[name], "win_amount": _amount(won.get(name, 0))}
        if name in hand.cash_outs:
            win["cashout_amount"] = _amount(hand.cash_outs[name])
        wins.append(win)
    return {
        "number": number,
        "amount": _amount(amount),
        "rake": _amount(rake),
        "jackpot": _amount(hand.fees),
        "player_wins": wins,
    }
