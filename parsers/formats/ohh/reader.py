"""Reading Open Hand History: a JSON object for each hand, in which every amount is chips added."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import WARNING, Code, Finding
from handaudit.engine.core.games import STREETS, omaha
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    Board,
    CashOut,
    Dealt,
    Fee,
    Holding,
    HouseMoney,
    Muck,
    Post,
    PotTotal,
    Rake,
    Show,
    SidePayment,
)
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    LIVE,
    NO_LIMIT,
    PLAY_MONEY,
    POOLED,
    POT_LIMIT,
    HandRecord,
    Seat,
    Stakes,
    new_record,
)
from handaudit.engine.record.tournament import Finish, Price, Terms
from handaudit.parsers import limits
from handaudit.parsers.common import corrections
from handaudit.parsers.common.fields import Fields, as_text, check_nesting, site_key
from handaudit.parsers.common.format import Chunk, Reader, notice, unread, unsupported
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.notation import read_cards, signed_amount
from handaudit.parsers.common.records import fill_record, hand_texts, leftovers
from handaudit.parsers.common.zones import UNDATED
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokerstars.uneven_rake import charged_unevenly

STRUCTURES: Final = {"NL": NO_LIMIT, "PL": POT_LIMIT, "FL": FIXED_LIMIT}
VERBS: Final = {"Fold": FOLD, "Check": CHECK, "Call": CALL, "Bet": BET, "Raise": RAISE}
POSTS: Final = {
    "Post Ante": ANTE,
    "Post SB": SMALL_BLIND,
    "Post BB": BIG_BLIND,
    "Straddle": STRADDLE,
    "Post Dead": DEAD,
    "Post Extra Blind": BIG_BLIND,
}
_HOLDINGS: Final = {"Dealt Cards": Dealt, "Shows Cards": Show, "Mucks Cards": Muck}
_OUTSIDE_PLAY: Final = ("Added Chips", "Sits Down", "Stands Up", "Payout")
_CONVENTIONS: Final = Conventions(
    cash_out_hides_award=True,
    own_cards_only=True,
    uncalled_in_pot=True,
    all_in_covers=True,
    absent_all_in_folds=True,
    uneven_rake=charged_unevenly,
)
_START: Final = re.compile(r'\{\s{0,200}+"ohh"\s{0,20}:')
_COLON: Final = re.compile(r"\s{0,20}:")
_MARKS: Final = ('"action"', '"street"', '"win_amount"', '"starting_stack"', '"player_wins"')
PLAY_CHIPS: Final = "XPM"
NO_CURRENCY: Final = "XXX"
_UNITS: Final = {PLAY_CHIPS: PLAY_MONEY, "PPC": PLAY_MONEY, NO_CURRENCY: None}
_DECODER: Final = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)


def _starts(text: str) -> list[int]:
    return [match.start() for match in _START.finditer(text)]


def _detect(head: str) -> bool:
    return bool(_START.match(head.lstrip("[ \n\t")) or re.search(rf"(?m)^{_START.pattern}", head))


def _read(chunk: Chunk) -> Iterator[HandRecord]:
    for line, text, at_end in hand_texts(chunk, _starts(chunk.text)):
        if _START.match(text):
            record = new_record("ohh", "ohh", line, _CONVENTIONS)
            record.text, record.open_ended = text.rstrip(), at_end
            yield fill_record(record, _fill, long_lines=True)
            text = text[len(record.text) :]
            if not text.strip():
                continue
            line += record.text.count("\n")
        yield from leftovers("ohh", line, text, _MARKS)


def _fill(record: HandRecord) -> None:
    check_nesting(record.text)
    try:
        document, end = _DECODER.raw_decode(record.text)
    except json.JSONDecodeError as error:
        line = record.line + error.lineno - 1
        raise UnreadLineError(f"This is not valid JSON: {error.msg}.", line) from None
    except (ValueError, ArithmeticError):
        raise UnreadLineError("A number is over the limit.") from None
    record.text = record.text[:end]
    reader = _HandReader(record)
    try:
        reader.read(Fields(document["ohh"], "`ohh`"))
    except UnreadLineError as error:
        record.problems.unread.append(unread(reader.line, str(error)))


def _find_key(text: str, key: str, start: int) -> int:
    """Its next place as a key, and not as a value or a part of one; else -1."""
    written = f'"{key}"'
    while (at := text.find(written, start)) >= 0:
        start, end = at + 1, at + len(written)
        if text[at - 1] != "\\" and (text[end] == ":" or _COLON.match(text, end)):
            break
    return at


class _HandReader:
    def __init__(self, record: HandRecord) -> None:
        self._record = record
        self._names: dict[str | None, str] = {}
        self._live_posts: dict[str, int] = {}
        self.line = record.line
        self._at = 0
        """The place in the text that is on that line."""
        self._last: dict[str, tuple[int, int]] = {}
        """The place and the line at which each key was last found."""

    def _next(self, key: str) -> int:
        """Move on to the line of the next field with this key."""
        text = self._record.text
        start, line = self._last.get(key, (0, self._record.line))
        at = _find_key(text, key, start + 1)
        if at < 0:
            self._last[key] = len(text), line
            return self.line
        if start < self._at <= at:
            # Lines are counted from the nearer place, so most are counted only once.
            start, line = self._at, self.line
        self._at, self.line = at, line + text.count("\n", start, at)
        self._last[key] = at, self.line
        return self.line

    def read(self, hand: Fields) -> None:
        record = self._record
        self._read_context(hand)
        game = hand.need("game_type", str)
        if game not in ("Holdem", "Omaha", "OmahaHiLo"):
            record.game = as_text(game).lower()
            record.problems.unsupported = unsupported(record.line, record.game)
            return
        self._read_stakes(hand)
        self._read_players(hand)
        record.owner = self._names.get(hand.label("hero_player_id"))
        self._read_rounds(hand)
        self._read_pots(hand)
        self._read_bounties(hand)
        if "Anonymous" in (hand.get("flags", list) or []):
            self._hide_the_opponents()
        if record.site != LIVE and record.tournament is None:
            corrections.newcomer_behind_the_button(HandReading(record))
        if game != "Holdem":
            sizes = [len(event.cards) for event in record.events if isinstance(event, Holding)]
            usual = max(sizes, key=lambda size: (size >= 4, sizes.count(size)), default=4)
            record.game = omaha(usual, game == "OmahaHiLo")

    def _read_context(self, hand: Fields) -> None:
        record = self._record
        record.site = site_key(hand.label("site_name") or "") or "ohh"
        record.number, record.table = hand.label("game_number"), hand.label("table_name")
        size = hand.raw("table_size")
        record.table_size = size if type(size) is int and 0 < size <= limits.SEATS else None
        unit = _unit(hand)
        record.play_money = unit == PLAY_MONEY
        record.currency = None if record.play_money else unit
        if hand.raw("tournament"):
            info = Fields(hand.raw("tournament_info") or {}, "`tournament_info`")
            record.tournament, record.currency = info.label("tournament_number") or "", None
            record.terms = _terms(info, unit)
        started = hand.label("start_date_utc")
        if started is not None:
            try:
                moment = datetime.fromisoformat(started)
                moment = moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())
            except (ValueError, OverflowError):
                raise UnreadLineError(f"{quoted(started)} is not a date and time.") from None
            if moment != UNDATED:
                record.started = record.began = moment
                record.day, record.zone = moment.date(), UTC
        if record.number is not None:
            # Sites number hands into the millions. A small number is one table's own count.
            scope = "" if len(record.number) > 6 else f"{record.table}|{record.day}|"
            record.identity = f"{record.site}|{scope}{record.number}"

    def _read_stakes(self, hand: Fields) -> None:
        limit = Fields(hand.need("bet_limit", dict), "`bet_limit`")
        structure = STRUCTURES.get(limit.need("bet_type", str))
        if structure is None:
            raise UnreadLineError("`bet_type` should be NL, PL or FL.")
        small, big = (self._blind(hand, *words) for words in (("small", "SB"), ("big", "BB")))
        self._record.stakes = _stakes(structure, small, big, limit.amount("bet_cap") or None)

    @staticmethod
    def _blind(hand: Fields, size: str, letters: str) -> int:
        """A blind that is not stated is what was posted."""
        stated = hand.amount(f"{size}_blind_amount")
        rounds = hand.need("rounds", list) if stated is None else []
        for entry in rounds[:1]:
            for action in Fields(entry, "A round").get("actions", list) or []:
                if Fields(action, "An action").raw("action") == f"Post {letters}":
                    return Fields(action, "An action").amount("amount") or 0
        return stated or 0

    def _read_players(self, hand: Fields) -> None:
        record = self._record
        record.button = hand.get("dealer_seat", int)
        for entry in hand.need("players", list)[: limits.SEATS + 1]:
            line, player = self._next("starting_stack"), Fields(entry, "A player")
            number, stack = player.need("seat", int), player.amount("starting_stack")
            name = player.label("name") or f"Seat {number}"
            if not 0 <= number <= limits.SEAT_NUMBER:
                raise UnreadLineError(f"There is no seat {number}.")
            if any(seat.name == name or seat.number == number for seat in record.seats):
                raise UnreadLineError(f"Seat {number}, or its player, is listed twice.")
            self._names[player.label("id")] = name
            record.seats.append(
                Seat(line, number, name, stack, stack != 0 and not player.raw("is_sitting_out"))
            )

    def _name(self, entry: Fields) -> str:
        name = self._names.get(entry.label("player_id"))
        if name is None:
            raise UnreadLineError(f"No player has the id {entry.label('player_id')}.")
        return name

    def _read_rounds(self, hand: Fields) -> None:
        record = self._record
        dealt: list[str] = []
        for entry in hand.need("rounds", list):
            line, spec = self._next("street"), Fields(entry, "A round")
            street = spec.need("street", str).lower()
            if street in STREETS:
                # A street comes again when the board is run again.
                board = min(dealt.count(street), limits.BOARDS)
                record.events.append(Board(line, street, _cards(spec), board))
                if board and spec.raw("actions") and street == "flop":
                    record.double_board = True
                dealt.append(street)
            for action in spec.get("actions", list) or []:
                self._read_action(self._next("action"), Fields(action, "An action"))
        playing = {e.player for e in record.events if isinstance(e, (Post, Action))}
        for seat in record.seats:
            if seat.name in playing:
                seat.dealt_in = True
        self._take_antes(hand.amount("ante_amount") or 0)

    def _take_antes(self, ante: int) -> None:
        record = self._record
        posts = [event for event in record.events if isinstance(event, Post)]
        antes = [post for post in posts if post.kind == ANTE]
        first = next((e for e in record.events if isinstance(e, (Action, Board))), None)
        bomb_pot = bool(antes) and len(antes) == len(posts) and isinstance(first, Board)
        stated = ante if ante and len(antes) != 1 else None
        if stated or bomb_pot:
            record.stakes = replace(record.stakes, ante=stated, bomb_pot=bomb_pot)

    def _read_action(self, line: int, action: Fields) -> None:
        record = self._record
        kind = action.need("action", str)
        if kind == "Player Adjustment":
            change = signed_amount(action.raw("amount"))
            record.events.append(SidePayment(line, self._name(action), change))
            return
        amount = action.amount("amount")
        if kind in ("Add to Pot", "Added To Pot"):
            record.events.append(HouseMoney(line, amount or 0))
            return
        name, all_in = self._name(action), bool(action.raw("is_allin"))
        if kind in VERBS:
            added = None if kind in ("Fold", "Check") else amount
            if amount and added is None:
                self._doubt(Code.AMOUNT_MISMATCH, line, f"A {kind.lower()} is given an amount.")
            record.events.append(
                Action(line, name, VERBS[kind], added, all_in=all_in and bool(added))
            )
        elif kind in POSTS:
            before = self._live_posts.get(name, 0)
            if kind not in ("Post Ante", "Post Dead"):
                self._live_posts[name] = before + (amount or 0)
            total = self._live_posts[name] if kind == "Straddle" else amount
            record.events.append(Post(line, name, POSTS[kind], total, all_in))
        elif kind in _HOLDINGS:
            record.events.append(_HOLDINGS[kind](line, name, _cards(action)))
        elif kind not in _OUTSIDE_PLAY:
            record.problems.notices.append(notice(line, bool(amount)))

    def _read_pots(self, hand: Fields) -> None:
        record = self._record
        pots = [Fields(entry, "A pot") for entry in hand.get("pots", list) or []]
        record.cut = not pots
        total, first = 0, 0
        for pot in pots:
            line = self._next("player_wins")
            first = first or line
            total += pot.amount("amount") or 0
            record.events += [
                Rake(line, pot.amount("rake") or 0),
                Fee(line, pot.amount("jackpot") or 0),
            ]
            if pot.amount("amount") and not pot.get("player_wins", list):
                self._doubt(Code.UNVERIFIED_AMOUNTS, line, "Nobody is said to win this pot.")
            for entry in pot.get("player_wins", list) or []:
                line, win = self._next("win_amount"), Fields(entry, "A win")
                won, cashed = win.amount("win_amount"), win.amount("cashout_amount")
                if won:
                    record.events.append(Award(line, self._name(win), won))
                if bonus := win.amount("bonus_amount"):
                    record.events.append(SidePayment(line, self._name(win), bonus))
                if cashed:
                    record.events.append(CashOut(line, self._name(win), cashed))
        if pots:
            record.events.append(PotTotal(first, total))

    def _read_bounties(self, hand: Fields) -> None:
        for entry in hand.get("tournament_bounties", list) or []:
            line, bounty = self._next("bounty_won"), Fields(entry, "A bounty")
            name, won = self._name(bounty), bounty.amount("bounty_won")
            self._record.finishes += (Finish(line, name, name, bounties=won),)

    def _hide_the_opponents(self) -> None:
        for seat in self._record.seats:
            if seat.name != self._record.owner:
                seat.key = POOLED

    def _doubt(self, code: Code, line: int, message: str) -> None:
        self._record.problems.remarks.append(Finding(code, WARNING, line, message))


def _unit(fields: Fields) -> str | None:
    currency = fields.label("currency")
    return None if currency is None else _UNITS.get(currency, currency)


def _terms(info: Fields, unit_of_the_hand: str | None) -> Terms | None:
    """A price of nothing in no currency is one that the writer did not know."""
    unit = _unit(info) if info.label("currency") else unit_of_the_hand
    pool, fee, bounty = [info.amount(f"{part}_amount") for part in ("buyin", "fee", "bounty_fee")]
    if pool is None or not (unit or pool):
        return None if unit is None else Terms(currency=unit)
    price = Price(pool + (bounty or 0), fee or 0)
    return Terms(price, info.amount("initial_stack") or None, unit, bounty=bounty or 0)


@lru_cache(maxsize=256)
def _stakes(structure: str, small: int, big: int, cap: int | None) -> Stakes:
    return Stakes(structure, small, big, big, 2 * big if structure == FIXED_LIMIT else big, cap=cap)


def _cards(entry: Fields) -> Cards:
    cards = entry.raw("cards") or ""
    return read_cards(" ".join(map(as_text, cards)) if isinstance(cards, list) else as_text(cards))


READER: Final = Reader(_detect, _read, _starts)
