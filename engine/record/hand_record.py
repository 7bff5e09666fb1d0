"""A hand as its log gives it: transcribed, and never repaired."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from typing import Final, NamedTuple

from mypy_extensions import mypyc_attr

from handaudit.engine.core.findings import FaultKey, Finding
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import GAMES, with_variant
from handaudit.engine.core.house_rules import STANDARD, HouseRules
from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.core.words import Words
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import Event
from handaudit.engine.record.tournament import Finish, Sale, Terms

LIVE: Final = "live"
"""The site of a hand that was dealt at a real table."""
HOME_GAME_SITES: Final = (LIVE, "pokernow")
"""At these, people type their names anew for each game. Anywhere else, a name is an account."""

FIXED_LIMIT: Final = "fixed-limit"
POT_LIMIT: Final = "pot-limit"
NO_LIMIT: Final = "no-limit"
SPREAD_LIMIT: Final = "spread-limit"
STRUCTURES: Final = (FIXED_LIMIT, SPREAD_LIMIT, POT_LIMIT, NO_LIMIT)
"""Those that a dealer or a program can choose."""
POT_LIMIT_PREFLOP: Final = "pot-limit-preflop"

TOURNAMENT_CHIPS: Final = "tournament chips"
PLAY_MONEY: Final = "play money"
CHIPS: Final = "chips"

POOLED: Final = "(anonymous)"
"""The key of every player whom a site hides: they are not people, and are counted as one."""
OWNER: Final = "Hero"
"""The key of the one whose file it is, at such a site."""

BUY_IN: Final = "buy-in"
CASH_OUT: Final = "cash-out"
SIT_OUT: Final = "sit-out"
SIT_IN: Final = "sit-in"
COUNT: Final = "count"
SET_STACK: Final = "set-stack"
HAS: Final = "has"
TIP: Final = "tip"
TIME_CHARGE: Final = "time"
PAYMENT: Final = "payment"
LOAN: Final = "loan"
CHANGE_SEAT: Final = "change-seat"
LEAVE_TABLE: Final = "leave-table"
JOIN_TABLE: Final = "join-table"
UNKNOWN_CHANGE: Final = "unknown-change"
CHANGE_OF_UNIT: Final = "change-of-unit"
COLOR_UP: Final = "color-up"
PENALTY: Final = "penalty"
REMOVAL: Final = "removal"
FINISH: Final = "finish"
CHOP: Final = "chop"
"""A deal ends a tournament, and `other` is its kind."""
NEW_TERMS: Final = "new-terms"
NEW_GAME: Final = "new-game"
GAP: Final = "gap"
RESULT: Final = "result"
"""A hand of which only the result is known: the move is a loser's, and `other` is the winner."""
SIDE_GAME: Final = "side-game"
"""Everyone else pays this player."""
RAKE: Final = "rake"
"""What the house took in a game with no hands."""
BANKER: Final = "banker"
DIFFERENCE: Final = "difference"
"""It falls on the player who is named, or with no name on all."""
SWAP_SEATS: Final = "swap-seats"
RENAME: Final = "rename"

TO_STACK: Final = "stack"
TO_TOTAL: Final = "total"


@mypyc_attr(acyclic=True)
class Seat:
    """`name` is unique in the hand; `key` is who the player is on the site, from hand to hand.

    `line` is 0 for a seat that was carried over, and `stack` is None when it is not known.
    """

    def __init__(
        self,
        line: int,
        number: int,
        name: str,
        stack: int | None,
        dealt_in: bool = True,
        key: str | None = None,
    ) -> None:
        self.line = line
        self.number = number
        self.name = name
        self.stack = stack
        self.dealt_in = dealt_in
        self.key: str = name if key is None else key


@dataclass(frozen=True)
class Stakes:
    """The betting structure, with the sizes of its forced bets and its limits."""

    structure: str = NO_LIMIT
    small_blind: int = 0
    """0 in a game with a single blind."""
    big_blind: int = 0
    small_bet: int = 0
    """The least bet: in no-limit and pot-limit, a big blind."""
    big_bet: int = 0
    ante: int | None = None
    """None where the log gives no size, so that it must be judged from the antes themselves."""
    big_blind_ante: bool = False
    button_blind: bool = False
    """The single blind is the button's, as in most short-deck games."""
    bomb_pot: bool = False
    cap: int | None = None
    """The most that a player can put into one hand."""
    chip: int | None = None
    bring_in: int | None = None
    """In stud. None where the log gives no size, so that any under the small bet will do."""

    third_blind: int = 0
    kill: int = 0
    """In a kill pot, the killer's blind. The bets are the raised ones already."""
    most_bet: int = 0
    """In spread-limit, the most that a bet or a raise can add."""
    button_ante: bool = False

    @property
    def table_ante_from(self) -> str:
        """Who pays one ante for the whole table, if anybody does."""
        return "button" if self.button_ante else "big blind" if self.big_blind_ante else ""

    def figures(self) -> list[int]:
        """As a card room gives them: the two bets in a limit game, and else the blinds."""
        if self.structure == SPREAD_LIMIT:
            return [self.small_bet, self.most_bet]
        if self.structure == FIXED_LIMIT:
            return [self.small_bet, self.big_bet]
        return self.blinds()

    def blinds(self) -> list[int]:
        figures = [self.small_blind, self.big_blind] if self.small_blind else [self.big_blind]
        return [*figures, self.third_blind] if self.third_blind else figures

    def sizes(self) -> str:
        mark = "-" if self.structure == SPREAD_LIMIT else "/"
        return mark.join([format_machine(figure) for figure in self.figures()])


def stakes_of(structure: str, lower: int, upper: int, chip: int | None = None) -> Stakes:
    """Stakes as a card room writes them: the two bets in a limit game, and else the two blinds."""
    if structure == SPREAD_LIMIT:
        # A least bet of 3 has blinds of 1/3, and one of 5 has 2/5.
        step = chip or (UNIT if lower > UNIT and lower % UNIT == 0 else 1)
        small_blind = lower // 2 // step * step
        return Stakes(structure, small_blind, lower, lower, lower, chip=chip, most_bet=upper)
    if structure == FIXED_LIMIT:
        step = chip or 1
        return Stakes(structure, lower // 2 // step * step, lower, lower, upper, chip=chip)
    return Stakes(structure, lower, upper, upper, upper, chip=chip)


class Move(NamedTuple):
    """Something that a player does between hands: a buy-in, a cash-out, a count of their stack."""

    line: int
    kind: str
    name: str
    key: str
    amount: int | None = None
    seat: int | None = None
    was: int | None = None
    """For a stack set by the host: what the log says it had been."""
    figures: tuple[int, ...] | None = None
    """For a line that was not understood and names nobody: the amounts in it."""
    other: str = ""
    """The name of the player who is paid or lent to, or of the table that is moved to."""
    hand: str | None = None
    """The number of the hand whose payout a payment puts right."""
    sale: Sale | None = None
    """What a tournament's chips were bought as."""
    place: int | None = None
    terms: Terms | None = None
    up_to: str = ""
    """A buy-in's amount may be the stack that it makes, or the player's total for the night."""
    in_cash: bool = False
    """The money changed hands with the banker there and then."""
    sent_on: bool = False
    """They bought in at another table, and were moved before they had played."""


@mypyc_attr(serializable=True)
class ReadProblems:
    """What a reader could not make of a hand's text."""

    def __init__(self) -> None:
        self.unsupported: Finding | None = None
        self.unread: list[Finding] = []
        """Lines that matter and could not be read."""
        self.stray: list[Finding] = []
        """Unread lines after the last action, which are the next hand's if this one is over."""
        self.asides: Sequence[Finding] = ()
        """The same, but like no line of a log, so that they spoil no hand that has finished."""
        self.notices: list[Finding] = []
        """Unread lines from the site, which matter only if the hand needs them to add up."""
        self.remarks: list[Finding] = []
        """What the reader has to say that does not stop a judgement."""
        self.other_readings: Sequence[Callable[[HandRecord], list[HandRecord]]] = ()
        """Each gives what the hand may have been, if it has one of its site's known misprints."""
        self.left_off: Sequence[tuple[str, int]] = ()
        """The key of each seated player whom a list of only some seats leaves out, and its line."""

    def with_remark(self, remark: Finding) -> "ReadProblems":
        """A copy for another reading of a hand that could be read."""
        other = ReadProblems()
        other.notices, other.remarks = self.notices, [*self.remarks, remark]
        return other


@dataclass
class HandRecord:
    """One hand as its log gives it, before anything is judged."""

    format: str
    site: str
    line: int
    conventions: Conventions
    rules: HouseRules = STANDARD
    """The rules that the log names, or that go with its format."""
    number: str | None = None
    identity: str = ""
    """Equal for two copies of one hand, wherever they were found."""
    original: str | None = None
    """In a hand that `convert` wrote, the identity of the hand that it was made from."""
    game: str = "holdem"
    house_game: Game | None = None
    """The game that `game` names, if a game file defines it."""
    variant: str | None = None
    stakes: Stakes = Stakes()
    seats: list[Seat] = field(default_factory=list)
    button: int | None = None
    button_line: int = 0
    events: list[Event] = field(default_factory=list)

    table: str | None = None
    table_size: int | None = None
    dealer: str | None = None
    tournament: str | None = None
    may_be_cash: bool = False
    """The game looks like a tournament, but its log does not show that it was one."""
    terms: Terms | None = None
    finishes: tuple[Finish, ...] = ()
    absent: tuple[str, ...] = ()
    """In a live tournament: those who are away, and so are dealt in and folded."""
    owner: str | None = None
    """The player who saved the log, where it says so by more than their cards."""
    currency: str | None = None
    play_money: bool = False
    day: date | None = None
    """The date of the game, which does not change at midnight if the log states it."""
    started: datetime | None = None
    """As printed, in `zone` if the log gives one."""
    timed: bool = False
    """A dealer gave this hand's time, which is otherwise taken from the hand before."""
    zone: tzinfo | None = None
    began: datetime | None = None
    """In a log that is kept in UTC: when its game began. The user's zone then decides the day."""

    double_board: bool = False
    fluffer: str | None = None
    fluffer_line: int = 0
    small_blind_dead: bool | None = None
    """Known only from the hand before; None leaves it to the posts."""
    before: list[Move] = field(default_factory=list)
    after: list[Move] = field(default_factory=list)
    closing: tuple[Move, ...] = ()
    """After a table's last hand: the moves that wait for chips from another table."""
    typed: list[Event] | None = None
    """The events as they were written, if some are `spoken`. `events` are then the plain ones."""
    standing: tuple[FaultKey, ...] = ()
    """The faults that the floor let stand."""
    level: Stakes | None = None
    """The stakes that were due, if the floor let older blinds stand. `stakes` are then those."""

    told_positions: dict[str, str] | None = None
    """In a story that may leave players out, the only positions known beside the blinds."""
    read_as: tuple[Words, ...] = ()
    """What the reader of a jotted hand made of its names and its title."""

    counts_only: bool = False
    """It is no hand, but a whole game of buy-ins and cash-outs, which are in `after`."""
    later_names: dict[str, str] | None = None
    """By key, the names under which the game ends, for players who change theirs."""

    void: bool = False
    void_line: int = 0
    cut: bool = False
    """The text stops before the format's end of hand."""
    problems: ReadProblems = field(default_factory=ReadProblems)
    stakes_in_doubt: bool = False

    text: str = ""
    text_lines: list[int] | None = None
    """The file's line for each line of `text`, unless they simply run on from `line`."""
    file_lines: list[str] | None = None
    """The whole file, where a finding may point at a line between hands."""
    open_ended: bool = False
    """Nothing follows it, so a file that is still being written may add to it."""
    foreign: bool = False
    """It is not in the format of the hands around it."""
    places: dict[int, int] | None = None
    """Each line's place in the hand, in a file whose lines are not in the order of play."""
    ends_in_mid_line: bool = False
    """The file stops in its last line, or the next hand starts there."""

    def copy(self) -> "HandRecord":
        """A shallow one. The fields are named, as a dataclass's `__init__` is not compiled."""
        copy = HandRecord.__new__(HandRecord)
        copy.format = self.format
        copy.site = self.site
        copy.line = self.line
        copy.conventions = self.conventions
        copy.rules = self.rules
        copy.number = self.number
        copy.identity = self.identity
        copy.original = self.original
        copy.game = self.game
        copy.house_game = self.house_game
        copy.variant = self.variant
        copy.stakes = self.stakes
        copy.seats = self.seats
        copy.button = self.button
        copy.button_line = self.button_line
        copy.events = self.events
        copy.table = self.table
        copy.table_size = self.table_size
        copy.dealer = self.dealer
        copy.tournament = self.tournament
        copy.may_be_cash = self.may_be_cash
        copy.terms = self.terms
        copy.finishes = self.finishes
        copy.absent = self.absent
        copy.owner = self.owner
        copy.currency = self.currency
        copy.play_money = self.play_money
        copy.day = self.day
        copy.started = self.started
        copy.timed = self.timed
        copy.zone = self.zone
        copy.began = self.began
        copy.double_board = self.double_board
        copy.fluffer = self.fluffer
        copy.fluffer_line = self.fluffer_line
        copy.small_blind_dead = self.small_blind_dead
        copy.before = self.before
        copy.after = self.after
        copy.closing = self.closing
        copy.typed = self.typed
        copy.standing = self.standing
        copy.level = self.level
        copy.told_positions = self.told_positions
        copy.read_as = self.read_as
        copy.counts_only = self.counts_only
        copy.later_names = self.later_names
        copy.void = self.void
        copy.void_line = self.void_line
        copy.cut = self.cut
        copy.problems = self.problems
        copy.stakes_in_doubt = self.stakes_in_doubt
        copy.text = self.text
        copy.text_lines = self.text_lines
        copy.file_lines = self.file_lines
        copy.open_ended = self.open_ended
        copy.foreign = self.foreign
        copy.places = self.places
        copy.ends_in_mid_line = self.ends_in_mid_line
        return copy

    def before_rulings(self) -> "HandRecord":
        """A copy with the events as they were typed, and nothing that the floor has let stand."""
        record = self.copy()
        record.events = self.events if self.typed is None else self.typed
        record.stakes, record.level, record.standing = self.level or self.stakes, None, ()
        return record

    @property
    def is_supported(self) -> bool:
        return self.house_game is not None or self.game in GAMES

    @property
    def played(self) -> Game:
        """The game with its variant. It must be one that `is_supported`."""
        game = self.house_game or GAMES[self.game]
        return game if self.variant is None else with_variant(game, self.variant)

    @property
    def instant(self) -> datetime | None:
        """When it started, in UTC."""
        offset = None if self.zone is None else self.zone.utcoffset(self.started)
        return None if offset is None or self.started is None else self.started - offset

    @property
    def unit(self) -> str:
        """What the amounts count. Amounts of different units are never added up."""
        if self.tournament is not None:
            return TOURNAMENT_CHIPS
        return self.currency or (PLAY_MONEY if self.play_money else CHIPS)

    @property
    def kept_by_a_dealer(self) -> bool:
        """A dealer wrote the hand down at a live table, and keeps that table's books."""
        return self.site == LIVE

    @property
    def in_a_live_tournament(self) -> bool:
        return self.tournament is not None and self.kept_by_a_dealer

    @property
    def in_a_home_game(self) -> bool:
        """The game is a dealer's or PokerNow's, whose log says what happens between hands."""
        return self.site in HOME_GAME_SITES

    def known_as(self, key: str, name: str) -> tuple[str, str]:
        """The key and the name under which a player is in the game's books."""
        later = None if self.later_names is None else self.later_names.get(key)
        return (key, name) if later is None else (later.casefold(), later)

    def numbered_lines(self) -> list[tuple[int, str]]:
        lines = self.text.split("\n")
        numbers = self.text_lines or list(range(self.line, self.line + len(lines)))
        return list(zip(numbers, lines, strict=False))

    def line_text(self, line: int) -> str:
        lines, at = self.file_lines, line - 1
        if lines is None:
            lines, at = self.text.split("\n"), line - self.line
        return lines[at].strip() if 0 <= at < len(lines) else ""

    def last_line(self) -> int:
        return max([self.line, *(event.line for event in self.events)], key=self.place)

    def place(self, line: int) -> int:
        """A number that grows as the hand goes on, even in a file whose newest line comes first."""
        return line if self.places is None else self.places.get(line, 1)


_BLANK: Final = HandRecord("", "", 0, Conventions())


def new_record(format: str, site: str, line: int, conventions: Conventions) -> HandRecord:
    """What `HandRecord` makes of these, for a reader, which makes one for every hand."""
    record = _BLANK.copy()
    record.format, record.site, record.line, record.conventions = format, site, line, conventions
    record.seats, record.events, record.before, record.after = [], [], [], []
    record.problems = ReadProblems()
    return record
