"""Reading a PokerNow log, whose hands follow on from each other with every chip accounted for."""

import re
from dataclasses import replace
from datetime import UTC
from functools import lru_cache
from pathlib import PurePath
from typing import Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.games import omaha
from handaudit.engine.core.money import UNIT
from handaudit.engine.judging.unread_lines import figures_in
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    ANTE,
    BIG_BLIND,
    SMALL_BLIND,
    Action,
    Board,
    Bounty,
    Holding,
    OwnCards,
    Post,
    Refund,
    Show,
    Undealt,
)
from handaudit.engine.record.hand_record import (
    CASH_OUT,
    CHANGE_OF_UNIT,
    COUNT,
    FIXED_LIMIT,
    POT_LIMIT,
    UNKNOWN_CHANGE,
    HandRecord,
    Move,
    Seat,
    Stakes,
    new_record,
)
from handaudit.parsers.common.format import Chunk, Reader, notice, unread, unsupported
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.common.records import check_counts, fingerprint, leftovers
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.pokernow import habits, lines
from handaudit.parsers.formats.pokernow.blinds import blind_sizes
from handaudit.parsers.formats.pokernow.json_hands import is_json, read_json
from handaudit.parsers.formats.pokernow.logins import new_ids
from handaudit.parsers.formats.pokernow.own_cards import add_own_cards
from handaudit.parsers.formats.pokernow.parts import join_logs, later_games
from handaudit.parsers.formats.pokernow.rows import HEADER, MARK, Row, read_rows, split_log
from handaudit.parsers.formats.pokernow.tournaments import note_a_tournament

_CONVENTIONS: Final = Conventions(
    uncalled_in_pot=True,
    silent_muck=True,
    own_cards_only=True,
    shown_as_dealt=True,
    carries_over=True,
    site_moves_button=True,
    all_in_covers=True,
    posts_are_totals=True,
)
_DECIMALS: Final = re.compile(r"[ (]\d+\.\d")
_LATER_BOARDS: Final = {"": 0, "second": 1, "third": 2}


def _detect(head: str) -> bool:
    if is_json(head):
        return True
    header = HEADER.search(head[:2000])
    if header is not None and "order" in head[header.start() : header.start() + 80].lower():
        return True
    return "ing hand #" in head and " @ " in head and bool(MARK.search(head))


class _Hand:
    """A hand being read, with what the rest of the log will settle."""

    def __init__(self, record: HandRecord) -> None:
        self.record = record
        self.rows: list[Row] = []
        self.names: dict[str, str] = {}
        self.dealer: str | None = None
        self.own_cards: OwnCards | None = None
        self.ended = False
        self.join_later: set[str] = set()


class _LogReader:
    def __init__(self, chunk: Chunk) -> None:
        self._lines = chunk.text.split("\n")
        self._rows = read_rows(chunk.source, chunk.text, self._lines)
        self._later = later_games(self._rows)
        del self._rows[len(self._rows) - len(self._later) :]
        self._table = _table_name(chunk.source)
        self._played_as = chunk.played_as
        self._hands: list[_Hand] = []
        self._opening: list[Move] = []
        self._present: set[str] = set()
        self._whole_figures: set[int] = set()
        """The lines whose stacks have no decimals."""
        self._in_cents: bool | None = None
        self._changes: dict[str, dict[int, tuple[int, int]]] = {SMALL_BLIND: {}, BIG_BLIND: {}}
        self._changes_in_cents: set[tuple[str, int]] = set()
        self._new_ids = new_ids([row.entry for row in self._rows])

    def read(self) -> list[HandRecord]:
        early: list[Row] = []
        for row in self._rows:
            start = None if row.mark is None else lines.START.match(row.entry)
            if start is not None:
                self._start(row, start)
            elif not self._hands and self._is_play(row.entry):
                self._start(row, None)
            (self._hands[-1].rows if self._hands else early).append(row)
            try:
                if start is None:
                    self._read_row(row)
            except UnreadLineError as error:
                if self._hands:
                    self._hands[-1].record.problems.unread.append(unread(row.line, str(error)))
        if self._hands:
            self._hands[0].rows[:0] = early
            self._hands[0].record.before = self._opening
            self._hands[-1].record.open_ended = True
        return self._finish() + self._other_games()

    def _other_games(self) -> list[HandRecord]:
        """Any games that were pasted after the first are read as a log of their own."""
        if not self._later:
            return []
        first, last = min(r.line for r in self._later), max(r.last_line for r in self._later)
        return list(
            leftovers("pokernow", first, "\n".join(self._lines[first - 1 : last]), ("ing hand #",))
        )

    @staticmethod
    def _is_play(entry: str) -> bool:
        deed = lines.deed_in(entry)
        return deed is not None and deed.words.startswith((*lines.PLAY_WORDS[:-1], "collected"))

    def _key(self, player_id: str) -> str:
        """A player who logs in gets a new id, and is known by the last."""
        for _ in range(min(len(self._new_ids), 20)):
            player_id = self._new_ids.get(player_id, player_id)
        return player_id

    def _start(self, row: Row, start: re.Match[str] | None) -> None:
        record = new_record("pokernow", "pokernow", row.line, _CONVENTIONS)
        record.table, record.started, record.file_lines = self._table, row.moment(), self._lines
        hand = _Hand(record)
        self._hands.append(hand)
        if start is None:
            record.problems.unread.append(
                unread(row.line, "The log begins in the middle of this hand.")
            )
            return
        record.number = start[1]
        record.identity = f"pokernow|{start[2]}" if start[2] else ""
        dealer = lines.DEALER.search(start[3])
        hand.dealer = self._key(dealer[2]) if dealer else None
        title = start[3].partition("(dealer:")[0].replace("(dead button)", "").strip(" ()-").lower()
        if "pot limit" in title:
            record.stakes = Stakes(POT_LIMIT)
        elif "fixed" in title:
            record.stakes = Stakes(FIXED_LIMIT)
        if "omaha" in title:
            count = re.search("[56]", title)
            record.game = omaha(int(count[0]) if count else 4, "/lo" in title or "-lo" in title)
        elif "short" in title:
            record.game = "short-deck"
        elif title and "hold" not in title:
            record.game, record.problems.unsupported = title, unsupported(row.line, title)

    def _read_row(self, row: Row) -> None:
        hand = self._hands[-1] if self._hands else None
        if hand is not None and (self._read_player(hand, row) or self._read_dealer(hand, row)):
            return
        change, undealt = lines.BLIND_CHANGE.match(row.entry), lines.UNDEALT.match(row.entry)
        if undealt is not None:
            if hand is not None and hand.record.events:
                hand.record.events.append(Undealt(row.line, read_cards(undealt[1])))
        elif change is not None:
            sizes = (printed_amount(change[2]), printed_amount(change[3]))
            # A change that comes before a hand's stacks applies to that hand.
            first_hand = len(self._hands) if self._seated(hand) else len(self._hands) - 1
            self._changes[change[1]][first_hand] = sizes
            if "." in change[3]:
                self._changes_in_cents.add((change[1], first_hand))
            else:
                self._changes_in_cents.discard((change[1], first_hand))
        elif not self._read_move(hand, row) and not lines.IGNORED.match(row.entry):
            self._read_unknown(hand, row)

    @staticmethod
    def _seated(hand: _Hand | None) -> bool:
        """Players join after a hand's first line and before its stacks."""
        return hand is None or bool(
            hand.record.seats or hand.record.events or hand.record.problems.unread
        )

    def _name(self, hand: _Hand, name: str, player_id: str) -> str:
        """Two players may take one name, and one may change theirs in the middle of a hand."""
        key = self._key(player_id)
        known = hand.names.get(key)
        if known is None:
            known = hand.names[key] = f"{name} @ {key}" if name in hand.names.values() else name
        return known

    def _read_player(self, hand: _Hand, row: Row) -> bool:
        deed = lines.deed_in(row.entry) if row.entry.startswith('"') else None
        if deed is None:
            return False
        if deed.play is not None:
            record, (make, match) = hand.record, deed.play
            for event in make(row.line, self._name(hand, deed.name, deed.player_id), match):
                if hand.ended and isinstance(event, Show):
                    record.events.append(Holding(row.line, event.player, event.cards))
                else:
                    record.events.append(event)
            if deed.bomb:
                record.stakes = replace(record.stakes, bomb_pot=True)
            return True
        if (bounty := lines.BOUNTY.fullmatch(deed.words)) is not None:
            name = self._name(hand, deed.name, deed.player_id)
            payee = self._name(hand, bounty[3], bounty[4]) if bounty[3] else name
            amount = printed_amount(bounty[2]) * (-1 if bounty[1] == "paid" else 1)
            hand.record.events.append(Bounty(row.line, name, amount, payee))
            return True
        if deed.words.startswith(lines.PLAY_WORDS):
            raise UnreadLineError("The action is damaged, or in words that are not known.")
        return False

    def _read_dealer(self, hand: _Hand, row: Row) -> bool:
        record, entry = hand.record, row.entry
        if entry.startswith("-- ending hand #"):
            hand.ended = True
        elif entry == "Dead Small Blind":
            record.small_blind_dead = True
        elif stacks := lines.STACKS.match(entry):
            self._read_stacks(hand, row, stacks.end())
        elif board := lines.BOARD.fullmatch(entry):
            number = _LATER_BOARDS[(board[2] or "").lower()]
            cards, earlier = _cards(board[5]), _cards(board[4])
            record.events.append(Board(row.line, board[1].lower(), cards, number, earlier))
            if board[3] == "board":
                record.double_board = True
        elif refund := lines.REFUND.fullmatch(entry):
            name = self._name(hand, refund[2], refund[3])
            record.events.append(Refund(row.line, name, printed_amount(refund[1])))
        elif own := lines.OWN_CARDS.fullmatch(entry):
            hand.own_cards = OwnCards(row.line, _cards(own[1]))
        else:
            return False
        return True

    def _read_stacks(self, hand: _Hand, row: Row, at: int) -> None:
        seats = hand.record.seats
        if seats:
            raise UnreadLineError("The stacks are listed twice, so the start of a hand is missing.")
        in_cents = True
        while at < len(row.entry):
            seat = lines.SEAT.match(row.entry, at)
            if seat is None or (key := self._key(seat[3])) in hand.names:
                raise UnreadLineError("The stacks could not be read.")
            number, name, player_id, stack = seat.groups("")
            name, place = self._name(hand, name, player_id), int(number or len(seats) + 1)
            seats.append(Seat(row.line, place, name, printed_amount(stack), key=key))
            self._present.add(key)
            at, in_cents = seat.end(), in_cents and "." in stack
        self._follow_unit(row, in_cents)

    def _follow_unit(self, row: Row, in_cents: bool) -> None:
        """The host can switch to cents without a word in the log: 150 is then shown as 1.50."""
        if self._in_cents is None and in_cents:
            self._opening = [
                move._replace(amount=move.amount // UNIT, was=move.was and move.was // UNIT)
                if move.amount and move.line in self._whole_figures
                else move
                for move in self._opening
            ]
        elif self._in_cents is not None and self._in_cents != in_cents:
            changes = [Move(row.line, CHANGE_OF_UNIT, "", key) for key in sorted(self._present)]
            self._hands[-2].record.after[:0] = changes
        self._in_cents = in_cents

    def _add_move(self, hand: _Hand | None, move: Move) -> None:
        if not self._seated(hand):
            hand = self._hands[-2] if len(self._hands) > 1 else None
        (self._opening if hand is None else hand.record.after).append(move)

    def _read_move(self, hand: _Hand | None, row: Row) -> bool:
        approved = lines.APPROVED.fullmatch(row.entry)
        for pattern, kind in [(lines.APPROVED, COUNT)] if approved else lines.MOVES:
            match = pattern.fullmatch(row.entry)
            if match is None:
                continue
            name, player_id, *figures = match.groups()
            key = self._key(player_id)
            amounts = [printed_amount(figure) for figure in figures if figure]
            if not any("." in figure for figure in figures):
                self._whole_figures.add(row.line)
            # A stack that is quoted in the middle of its owner's hand is not yet settled.
            in_play = hand is not None and not hand.ended and key in hand.names
            if kind == COUNT and (in_play or (approved and key in self._present)):
                return True
            if hand is not None and hand.ended and " joined the game " in row.entry:
                hand.join_later.add(key)
            if kind == CASH_OUT:
                self._present.discard(key)
            else:
                self._present.add(key)
            amount = amounts[-1] if amounts and not (in_play and kind == CASH_OUT) else None
            was = amounts[0] if len(amounts) > 1 else None
            self._add_move(hand, Move(row.line, kind, name, key, amount, was=was))
            return True
        return False

    def _read_unknown(self, hand: _Hand | None, row: Row) -> None:
        named = re.findall(lines.PLAYER, row.entry[:2000])
        figures = figures_in(re.sub(lines.PLAYER, "", row.entry[:2000]))
        may_move_chips = bool(named or figures)
        if hand is not None:
            if may_move_chips and not hand.ended:
                hand.record.problems.notices.append(notice(row.line, bool(figures)))
            else:
                hand.record.problems.remarks.append(notice(row.line, bool(figures)))
        if not may_move_chips:
            return
        keys = [self._key(player_id) for _, player_id in named] or list(self._present)
        for key in sorted(keys):
            change = Move(row.line, UNKNOWN_CHANGE, "", key, figures=None if named else figures)
            self._add_move(hand, change)

    def _finish(self) -> list[HandRecord]:
        records = [hand.record for hand in self._hands]
        entries = "\n".join([row.entry for row in self._rows])
        several_tables = any(mark in entries for mark in lines.TOURNAMENT)
        late: set[str] = set()
        for hand in reversed(self._hands):
            self._seat_players(hand)
            if late or hand.join_later:
                late = habits.listed_before_joining(hand.record, late | hand.join_later)
        self._put_in_whole_units()
        habits.unswap_notices(records, self._changes[SMALL_BLIND], self._changes[BIG_BLIND])
        small = blind_sizes(records, SMALL_BLIND, self._changes[SMALL_BLIND])
        big = blind_sizes(records, BIG_BLIND, self._changes[BIG_BLIND])
        add_own_cards([(hand.record, hand.own_cards) for hand in self._hands if hand.own_cards])
        for hand, small_blind, big_blind in zip(self._hands, small, big, strict=True):
            record, stated = hand.record, hand.record.stakes
            big_blind = big_blind or _short_big_blind(record, small_blind)
            record.stakes = _stakes(stated.structure, small_blind, big_blind, stated.bomb_pot)
            record.zone, record.began = UTC, records[0].started
            record.day = record.began.date() if record.began else None
            record.cut = not hand.ended
            record.text_lines = [n for row in hand.rows for n in range(row.line, row.last_line + 1)]
            record.text = "\n".join([self._lines[line - 1] for line in record.text_lines])
            record.places = {line: at for at, line in enumerate(record.text_lines, 2)}
            _join_antes(record)
            habits.option_printed_as_a_call(record)
            record.problems.other_readings = habits.OTHER_READINGS
            if not record.identity:
                stacks = [(seat.key, seat.stack) for seat in record.seats] or record.text
                moment = record.started or fingerprint(repr(stacks))[:16]
                record.identity = f"pokernow|{record.number}|{moment}"
            check_counts(record)
        note_a_tournament(records, self._played_as, several_tables)
        return records

    def _put_in_whole_units(self) -> None:
        """The host may switch to cents and back between two hands, and 400 is then 4.00."""
        for at, hand in enumerate(self._hands):
            record, earlier = hand.record, self._hands[at - 1].record
            moves = earlier.after if at else record.before
            in_cents = [m for m in moves if m.amount and m.line not in self._whole_figures]
            blinds = [kind for kind in self._changes if (kind, at) in self._changes_in_cents]
            if not in_cents and not blinds:
                continue
            if any(_shows_cents(one) for one in self._hands[max(at - 1, 0) : at + 1]):
                continue
            for move in in_cents:
                amount, was = (move.amount or 0) * UNIT, move.was and move.was * UNIT
                moves[moves.index(move)] = move._replace(amount=amount, was=was)
            for kind in blinds:
                old, new = self._changes[kind][at]
                self._changes[kind][at] = (old * UNIT, new * UNIT)
            habits.say(
                record, record.line, "The site shows some figures before this hand in cents."
            )

    @staticmethod
    def _seat_players(hand: _Hand) -> None:
        """The oldest logs list no stacks, and then the order of play gives the seats."""
        record = hand.record
        if not record.seats:
            plays = [e for e in record.events if isinstance(e, (Post, Action))]
            regular = [
                e.player
                for e in plays
                if isinstance(e, Post) and e.kind in (SMALL_BLIND, BIG_BLIND)
            ]
            order = dict.fromkeys(regular[:2] + [e.player for e in plays if isinstance(e, Action)])
            keys = {name: key for key, name in hand.names.items()}
            record.seats = [
                Seat(record.line, at + 1, n, None, key=keys[n]) for at, n in enumerate(order)
            ]
        record.button = next(
            (seat.number for seat in record.seats if seat.key == hand.dealer), None
        )


def _shows_cents(hand: _Hand) -> bool:
    """Whether its stacks or its play have decimals. A hand that has neither shows nothing."""
    own = [row.entry for row in hand.rows if row.entry.startswith(('"', "Player stacks"))]
    return not own or any(_DECIMALS.search(entry) for entry in own)


@lru_cache(maxsize=256)
def _stakes(structure: str, small: int, big: int, bomb_pot: bool) -> Stakes:
    return Stakes(structure, small, big, big or 1, big or 1, bomb_pot=bomb_pot)


def _short_big_blind(record: HandRecord, small_blind: int) -> int:
    """Where every big blind so far was all-in, it is only known to be at least what was posted."""
    posts = [e.amount or 0 for e in record.events if isinstance(e, Post) and e.kind is BIG_BLIND]
    return max(small_blind, *posts) if posts else 0


def _table_name(source: str) -> str:
    """The game's id is in the name of its log, to which a browser may have added ` (1)`."""
    name = PurePath(source).name.partition(".")[0].removeprefix("poker_now_log_")
    return re.sub(r" ?\(\d{1,3}\)$", "", name)


def _cards(text: str) -> Cards:
    if "?" in text or "\ufffd" in text:
        raise UnreadLineError(
            "The suits were lost when the file was saved: download the log again."
        )
    return read_cards(text)


def _join_antes(record: HandRecord) -> None:
    """In a bomb pot, the table's ante and the bomb's bet are one forced bet."""
    if not record.stakes.bomb_pot:
        return
    first: dict[str, Post] = {}
    for event in list(record.events):
        if isinstance(event, Post) and event.kind == ANTE:
            earlier = first.setdefault(event.player, event)
            if earlier is not event:
                earlier.amount = (earlier.amount or 0) + (event.amount or 0)
                earlier.all_in = event.all_in
                record.events.remove(event)


def _read(chunk: Chunk) -> list[HandRecord]:
    """Whatever is above the header or below the last row may be some other history."""
    if is_json(chunk.text):
        return read_json(chunk, _table_name(chunk.source), _CONVENTIONS)
    above, own, below = split_log(chunk.text)
    first = own.count("\n") + 2 if below else 0
    return [
        *leftovers("pokernow", 1, above, ()),
        *_LogReader(replace(chunk, text=own)).read(),
        *leftovers("pokernow", first, below, ()),
    ]


READER: Final = Reader(_detect, _read, join=join_logs)
