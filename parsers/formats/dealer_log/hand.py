"""One hand of a dealer log, as its lines come in."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.games import STREETS
from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.floor.places import names_a_place
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    KILL,
    SMALL_BLIND,
    Action,
    Award,
    Board,
    Burn,
    Chop,
    Event,
    Figure,
    FlufferHands,
    Holding,
    Payment,
    Post,
    PotTotal,
    Rake,
)
from handaudit.engine.record.hand_record import BANKER, FIXED_LIMIT, HandRecord, Seat
from handaudit.engine.record.kill_pots import with_a_kill
from handaudit.engine.record.spoken import (
    BY_PLACE,
    Around,
    Gesture,
    Loses,
    NoFlush,
    OthersMuck,
    PlayersLeft,
    PotSoFar,
    Ruling,
    RunAgain,
    Shorthand,
    Takes,
    WholeBoard,
)
from handaudit.engine.record.vague_cards import is_vague
from handaudit.parsers import limits
from handaudit.parsers.common.format import unread, unsupported
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import read_cards, typed_amount
from handaudit.parsers.common.records import check_counts, fingerprint
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.misfits import misfit
from handaudit.parsers.formats.dealer_log.settings import Settings

STANDALONE: Final = Conventions(posts_optional=True, awards_optional=True, draws_optional=True)
CARRIED: Final = replace(STANDALONE, carries_over=True, lists_every_seat=True)
SEAT: Final = lazy_pattern(
    r"#?(\d{1,3})[:.,]? (.{1,200}?)[:,]? \(?((?:[$€£] )?[^ ()]{1,30}(?: [$€£])?)\)?"
)
_SPOKEN: Final = (
    Gesture,
    Shorthand,
    Takes,
    Around,
    WholeBoard,
    RunAgain,
    NoFlush,
    OthersMuck,
    Ruling,
    Chop,
    Loses,
    PlayersLeft,
    PotSoFar,
)
_ROUND_WORDS: Final = ("first", "third", "fourth", "fifth", "sixth", "seventh", "draw")
_HAND_GROUP: Final = lazy_pattern(r"\[[^\]]{0,60}\]|[^\s,;\[\]]+")


class HandLines:
    """One hand of a dealer log, as its lines are read."""

    def __init__(self, record: HandRecord, names: dict[str, str], known: set[str]) -> None:
        """`names` has each name as first typed, and `known` this table's players, by key."""
        self.record = record
        self.lines: list[int] = []
        self.settings: Settings | None = None
        """Those in force when the play began."""
        self._names = names
        self._known = known
        self._seat_of: dict[str, int] | None = None
        self._run = 0
        self._bomb: int | None = None
        self._button: tuple[int, str] | None = None
        self._kill: Post | None = None
        self.asides: list[Finding] = []
        """Lines like no line of a log, which are harmless if the hand ended before them."""
        self.told = False
        """It is told from memory, with no seats."""
        self.awaited_street: Board | None = None
        """A street that has been named, and whose cards may come next."""
        self.fluffer: tuple[int, str] | None = None

    def add(self, event: Event) -> None:
        awaited = self.awaited_street
        if awaited is not None and not isinstance(event, (PotSoFar, PlayersLeft)):
            if isinstance(event, WholeBoard) and len(event.cards) == len(awaited.cards):
                awaited.cards, self.awaited_street = event.cards, None
                return
            self._give_up_on_the_cards()
        if isinstance(event, Board) and event.street in STREETS:
            if self._repeats_the_street(event):
                return
            self._place_street(event)
        if len(self.record.events) <= limits.EVENTS:
            self.record.events.append(event)

    @property
    def in_play(self) -> bool:
        return any(
            isinstance(event, (Action, Board, Gesture, Around, WholeBoard, Chop))
            for event in self.record.events
        )

    @property
    def seats_taken(self) -> bool:
        return self._seat_of is not None

    def _before_play(self, keyword: str) -> None:
        if self.in_play:
            raise UnreadLineError(
                f"`{keyword}` comes after the play has begun. Is a `hand` line missing?"
            )

    def _seat(self, line: int, text: str) -> None:
        self._before_play("seat")
        seat = SEAT.fullmatch(text)
        if seat is None:
            raise UnreadLineError(
                "Write a seat like `seat 1 Ann 60`: its number, the name and the stack."
            )
        digits, typed, stack = seat.groups()
        number, key = int(digits), typed.casefold()
        name = self._names.setdefault(key, typed)
        self._known.add(key)
        seats = self.record.seats
        if any(other.key == key or other.number == number for other in seats):
            raise UnreadLineError(f"Seat {digits}, or {name}, is listed twice.")
        if len(seats) <= limits.SEATS:
            seats.append(Seat(line, number, name, None, key=key))
            seats[-1].stack = None if stack in ("?", "??") else typed_amount(stack)

    def _set_button(self, line: int, text: str) -> None:
        self._before_play("button")
        if self._button is not None:
            raise UnreadLineError("The button is given twice.")
        self._button = (line, text)

    def _set_fluffer(self, line: int, text: str) -> None:
        self._before_play("fluffer")
        if self.fluffer is not None:
            raise UnreadLineError("The fluffer is given twice.")
        self.fluffer = (line, text)

    def _fluffed(self, line: int, text: str, kept: bool) -> None:
        hands = [read_cards(group) for group in _HAND_GROUP.findall(text)]
        if not hands or not all(hands) or all(len(hand) == 1 for hand in hands):
            raise UnreadLineError("Write each hand as one word, like `AsKs 7d2c`.")
        self.add(FlufferHands(line, tuple(hands), kept))

    def _bomb_pot(self, line: int, text: str) -> None:
        self._before_play("bomb pot")
        self._bomb = typed_amount(text.lower().removeprefix("pot").lstrip(": "))

    def _repeats_the_street(self, board: Board) -> bool:
        """Each row of a spreadsheet may start with its street."""
        streets = [e for e in self.record.events if isinstance(e, Board)] if self.told else []
        if not streets or (streets[-1].street, streets[-1].board) != (board.street, board.board):
            return False
        return board.cards in ((), streets[-1].cards)

    def _place_street(self, board: Board) -> None:
        if board.board:
            self.record.double_board = not any(isinstance(e, RunAgain) for e in self.record.events)
        else:
            board.board = self._run
        if not board.cards:
            board.cards = (UNKNOWN,) * (3 if board.street == "flop" else 1)
            self.awaited_street = board

    def _give_up_on_the_cards(self) -> None:
        if self.awaited_street is not None and not self.told:
            cause = "The cards are missing. Write `??` for each that is not known."
            self.record.problems.unread.append(unread(self.awaited_street.line, cause))
        self.awaited_street = None

    def _take_the_total(self) -> None:
        """`pot X` is the whole pot, unless the play goes on after it."""
        events = self.record.events
        for at in reversed(range(len(events))):
            event = events[at]
            if isinstance(event, (Action, Board, Gesture, Around, WholeBoard)):
                return
            if isinstance(event, PotSoFar) and event.may_be_the_total:
                if not self.told or any(isinstance(e, (Award, Rake)) for e in events):
                    events[at] = PotTotal(event.line, event.amount)

    def _set_kill(self, line: int, text: str) -> None:
        self._before_play("kill")
        name, _, figure = (text, "", "") if text.casefold() in self._known else text.rpartition(" ")
        if name.casefold() not in self._known:
            raise UnreadLineError(f"{quoted(name or text)} is not at this table.")
        self._kill = Post(
            line, self._names[name.casefold()], KILL, typed_amount(figure) if figure else None
        )

    def _second(self, line: int, text: str) -> None:
        if text.lower().startswith("draw"):
            self._round("second", line, text)
        elif text.lower().removesuffix(":") != "street":
            raise UnreadLineError("Write `second flop`, `second turn` or `second river`.")

    def _round(self, word: str, line: int, text: str) -> None:
        """The heading of a stud street or a draw. Only a shared last card can follow it."""
        kind = re.match(r"(?:(street|draw)\b:? ?)?", text.lower())
        assert kind is not None
        name = word if word == "draw" else f"{word} {kind[1] or 'street'}"
        if name != "third street" or text[kind.end() :]:
            self.add(Board(line, name, read_cards(text[kind.end() :])))

    def _final(self, line: int, text: str) -> None:
        if text.lower() not in ("", "round"):
            raise UnreadLineError("`final` stands alone on its line.")
        self.add(Board(line, "final", ()))

    def _set_run(self, line: int, text: str) -> None:
        if not text.isdecimal() or len(text) > 2 or not 0 < int(text) <= limits.BOARDS:
            raise UnreadLineError("Write `run 2` for a second board.")
        self._run = int(text) - 1

    def _misdeal(self, line: int, text: str) -> None:
        self.record.void, self.record.void_line = True, line

    def take_seats(self, seat_of: dict[str, int]) -> None:
        """Note who sits where before anyone moves. A list of seats replaces the table's."""
        if self._seat_of is None:
            if self.record.seats:
                seat_of.clear()
                seat_of.update({seat.key: seat.number for seat in self.record.seats})
            self._seat_of = dict(seat_of)

    def seal(self, settings: Settings) -> None:
        """Settle what depends on the whole hand."""
        record = self.record
        settings = self.settings or settings
        self._give_up_on_the_cards()
        self._take_the_total()
        record.problems.unread += [
            finding for _, finding in settings.broken if finding not in record.problems.unread
        ]
        self._take_the_game(settings)
        record.rules, record.dealer, record.day = settings.rules, settings.dealer, settings.day
        record.zone = settings.zone
        record.currency, record.tournament = settings.currency, settings.tournament
        record.stakes, record.stakes_in_doubt = settings.stakes, settings.in_doubt
        if cause := settings.why_unplayable():
            record.problems.unread.append(unread(record.line, cause))
        record.conventions = CARRIED if settings.carries_over else STANDALONE
        if settings.tournament is not None:
            record.terms = replace(settings.terms, currency=settings.currency)
            if not settings.rules_named:
                record.rules = PRESETS["tda"]
                record.conventions = replace(record.conventions, either_rules=True)
        if settings.folds_implied:
            record.conventions = replace(record.conventions, folds_implied=True)
        if settings.folds_implied or any(_is_spoken(event) for event in record.events):
            record.typed = record.events
        if self._bomb is not None:
            record.stakes = replace(
                record.stakes,
                ante=self._bomb,
                big_blind_ante=False,
                button_ante=False,
                bomb_pot=True,
            )
        if settings.structure == FIXED_LIMIT and settings.blinds is None:
            self._take_small_blind()
        if self._kill is not None:
            self._raise_the_stakes(self._kill)
        if not self.told:
            self._name_button_and_fluffer(self._seat_of or {})
        fluffed = self.fluffer is not None
        if settings.game is not None or self.told:
            record.problems.unread += [
                fault for event in record.events if (fault := misfit(event, record, fluffed))
            ]
        record.problems.unread.sort(key=lambda finding: finding.line)

    def seal_as_counts(self, settings: Settings) -> None:
        """A game with no hands needs no `game` line, and is in no need of its stakes."""
        record = self.record
        record.counts_only, record.game = True, settings.game or "none"
        record.before, record.after = [], record.before
        record.rules, record.dealer, record.day = settings.rules, settings.dealer, settings.day
        record.zone, record.currency = settings.zone, settings.currency
        record.stakes = settings.stakes

    def _take_the_game(self, settings: Settings) -> None:
        record, game = self.record, settings.played()
        if settings.game is None:
            cause = (
                "No `game` line comes before this hand. Write one like `game holdem no-limit 1/2`."
            )
            record.problems.unread = record.problems.unread or [unread(record.line, cause)]
        elif game is None:
            record.problems.unsupported = unsupported(record.line, settings.game)
        record.game, record.house_game = settings.game or record.game, settings.house_game
        # In a mixed game, Buying the River is played in the games that it fits.
        record.variant = settings.variant if game is None or game.has_purchases else None
        if game is not None and (game.last_change or not game.board_cards):
            if self.fluffer is not None:
                cause = "Fluffer is played only in games with a flop, and no draw or discard."
                record.problems.unread.append(unread(self.fluffer[0], cause))

    def finished(self, place: int) -> HandRecord:
        """With its text and identity, once no more lines can come to it."""
        record, file_lines = self.record, self.record.file_lines or []
        record.text_lines = sorted(self.lines)
        record.text = "\n".join([file_lines[line - 1].rstrip() for line in record.text_lines])
        if not record.conventions.carries_over:
            record.problems.unread += record.problems.stray
        scope = record.day or "undated"
        number = (record.number or f"#{place}").casefold()
        record.identity = f"live|{(record.table or '').casefold()}|{scope}|{number}"
        if record.void:
            record.identity += f"|void {fingerprint(record.text)[:8]}"
        check_counts(record)
        return record

    def _raise_the_stakes(self, kill: Post) -> None:
        record = self.record
        stakes = with_a_kill(record.stakes, kill.amount)
        if stakes is None:
            cause = "A kill raises the bets of a fixed-limit game that has blinds."
            record.problems.unread.append(unread(kill.line, cause))
            return
        record.stakes = stakes
        record.events.insert(0, Post(kill.line, kill.player, KILL, None))

    def _take_small_blind(self) -> None:
        """Half of an odd bet may be posted exactly, or rounded down to a whole unit."""
        stakes = self.record.stakes
        halves = (
            stakes.big_blind // 2,
            stakes.big_blind // 2 // (stakes.chip or UNIT) * (stakes.chip or UNIT),
        )
        for event in self.record.events:
            if isinstance(event, Post) and event.kind == SMALL_BLIND:
                if event.amount and event.amount in halves:
                    self.record.stakes = replace(stakes, small_blind=event.amount)
                return

    def _name_button_and_fluffer(self, seat_of: dict[str, int]) -> None:
        record = self.record
        if self._button is not None:
            record.button_line, text = self._button
            number = re.fullmatch(r"(?:on )?(?:seat )?#?(\d{1,3})", text.lower())
            record.button = (
                int(number[1]) if number else seat_of.get(self._seated(*self._button, seat_of))
            )
        if self.fluffer is not None:
            record.fluffer_line = self.fluffer[0]
            record.fluffer = self._names.get(self._seated(*self.fluffer, seat_of))
        if not record.conventions.carries_over:
            away = {move.key for move in record.before if move.kind != BANKER}
            for seat in record.seats:
                seat.dealt_in = (
                    seat.stack != 0 and seat.name != record.fluffer and seat.key not in away
                )

    def _seated(self, line: int, name: str, seat_of: dict[str, int]) -> str:
        if name.casefold() not in seat_of:
            hint = did_you_mean(name, [self._names[key] for key in seat_of])
            self.record.problems.unread.append(
                unread(line, f"{quoted(name)} is not at this table.{hint}")
            )
        return name.casefold()


def _is_spoken(event: Event) -> bool:
    if isinstance(event, (Action, Post, Payment, Award)) and not isinstance(
        event, (Shorthand, Takes)
    ):
        return event.player.startswith(BY_PLACE)
    if isinstance(event, Holding):
        return event.player.startswith(BY_PLACE) or is_vague(event)
    if isinstance(event, (Board, Figure)):
        return is_vague(event)
    return isinstance(event, _SPOKEN) or names_a_place(event) or is_vague(event)


def _round_reader(word: str) -> Callable[[HandLines, int, str], None]:
    return lambda hand, line, text: hand._round(word, line, text)


READERS: Final[dict[str, Callable[[HandLines, int, str], None]]] = {
    "seat": HandLines._seat,
    "button": HandLines._set_button,
    "fluffer": HandLines._set_fluffer,
    "offered": lambda hand, line, text: hand._fluffed(line, text, kept=False),
    "kept": lambda hand, line, text: hand._fluffed(line, text, kept=True),
    "bomb": HandLines._bomb_pot,
    "second": HandLines._second,
    "final": HandLines._final,
    **{word: _round_reader(word) for word in _ROUND_WORDS},
    "burn": lambda hand, line, text: hand.add(Burn(line, read_cards(text or "??"))),
    "run": HandLines._set_run,
    "misdeal": HandLines._misdeal,
    "kill": HandLines._set_kill,
}
"""By the first word of a line that names no player."""
