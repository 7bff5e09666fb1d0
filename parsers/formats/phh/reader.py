"""Reading PHH: a TOML document for each hand, with the players listed from the small blind."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time
from decimal import ROUND_DOWN, Decimal
from functools import lru_cache
from typing import Any, Final, NamedTuple

from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    ANTE,
    BET_OR_RAISE,
    BIG_BLIND,
    BOTH_BLINDS,
    BRING_IN,
    CHECK_OR_CALL,
    DEAD,
    FOLD,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Award,
    Board,
    Dealt,
    Draw,
    Event,
    FinalStack,
    Muck,
    Post,
    Rake,
    Show,
)
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    HandRecord,
    Seat,
    Stakes,
    new_record,
)
from handaudit.parsers import limits
from handaudit.parsers.common.fields import Fields, as_text, check_nesting, site_key
from handaudit.parsers.common.format import Chunk, Reader, unread, unsupported
from handaudit.parsers.common.headings import set_zone
from handaudit.parsers.common.notation import (
    CURRENCIES,
    numeric_amount,
    printed_amount,
    read_cards,
    signed_amount,
)
from handaudit.parsers.common.records import (
    fill_record,
    fingerprint,
    hand_texts,
    holds_play,
    leftovers,
)
from handaudit.parsers.common.zones import read_zone
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.phh.deals import join_deals
from handaudit.parsers.formats.phh.document import fields_of

VARIANTS: Final = {
    "NT": ("holdem", NO_LIMIT),
    "FT": ("holdem", FIXED_LIMIT),
    "NS": ("short-deck", NO_LIMIT),
    "PO": ("omaha", POT_LIMIT),
    "FO/8": ("omaha-hi-lo", FIXED_LIMIT),
    "F7S": ("stud", FIXED_LIMIT),
    "F7S/8": ("stud-hi-lo", FIXED_LIMIT),
    "FR": ("razz", FIXED_LIMIT),
    "N2L1D": ("2-7-single-draw", NO_LIMIT),
    "F2L3D": ("2-7-triple-draw", FIXED_LIMIT),
    "FB": ("badugi", FIXED_LIMIT),
}
_CONVENTIONS: Final = Conventions(
    posts_nominal=True,
    awards_optional=True,
    rake_unstated=True,
    dead_posts_as_stated=True,
    stacks_cut_to_a_cap=True,
)
_WITH_WHOLE_ANTES: Final = replace(_CONVENTIONS, antes_whole=True)
# A table whose name starts with an underscore, or is inside another, is some writer's own field.
# A name with a dot is in quotes. What stands just before a closing bracket is the end of an array.
_TABLE: Final = re.compile(
    r"""^[ \t]{0,20}\[(?!_)(?:"[^"\n]{1,100}"|'[^'\n]{1,100}'|[^\[\]\n,.]{1,100})\]"""
    r"[ \t]{0,20}(?:#.*)?$(?!\s{1,40}\])",
    re.MULTILINE,
)
_BRACKET_FIRST: Final = re.compile(r"\n[ \t]{0,20}+\[")
_KEY: Final = re.compile(r"^[ \t]{0,20}(variant|starting_stacks|actions)[ \t]{0,20}=", re.MULTILINE)
_COMMENT: Final = re.compile(r"(?m)^[ \t]{0,20}#.*")
# With these bytes deleted, a line starts with as many dots as its key has.
_IN_A_KEY: Final = bytes(set(range(256)) - set(b".=#\n"))
_TOO_MANY_DOTS: Final = b"\n" + b"." * limits.NESTING
_LONG_STRING: Final = re.compile(r"""(?s)(?<=[=,\[\s])("{3}|'{3}).{0,20000}?\1""")
_HALF_KNOWN: Final = re.compile(r"([2-9TJQKA][cdhs]|\?\?)|\?[cdhs]|[2-9TJQKA]\?")
_CENT: Final = Decimal("0.01")
_AT_LINE: Final = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


def _without_long_strings(text: str) -> str:
    """Strings of several lines are blanked, as they may hold anything."""
    if '"""' not in text and "'''" not in text:
        return text
    return _LONG_STRING.sub(lambda match: " " * len(match[0]), text)


def _starts(text: str) -> list[int]:
    text = _without_long_strings(text)
    # A pattern that starts with a line break is found far sooner than one that starts with `^`.
    lines = [bracket.start() for bracket in _BRACKET_FIRST.finditer(f"\n{text}")]
    return [start for start in lines if _TABLE.match(text, start)]


def _detect(head: str) -> bool:
    return len(set(_KEY.findall(head))) > 1


def _read(chunk: Chunk) -> Iterator[HandRecord]:
    for line, text, at_end in hand_texts(chunk, _starts(chunk.text)):
        if _TABLE.match(text) or _KEY.search(text):
            record = new_record("phh", "phh", line, _CONVENTIONS)
            record.text, record.open_ended = text.rstrip(), at_end
            yield fill_record(record, _fill)
        elif holds_play(_COMMENT.sub("", text)):
            yield from leftovers("phh", line, text, ())


def _fill(record: HandRecord) -> None:
    bare = _without_long_strings(record.text)
    check_nesting(bare)
    if _TOO_MANY_DOTS in f"\n{bare}".encode("ascii", "ignore").translate(None, _IN_A_KEY):
        raise UnreadLineError(f"A key is nested beyond the limit of {limits.NESTING}.")
    try:
        document = fields_of(record.text, _TABLE.match(record.text) is not None)
    except (ValueError, ArithmeticError) as error:
        where = _AT_LINE.search(str(error))
        offset = int(where[1]) - 1 if where and where[1] else record.text.count("\n")
        cause = _AT_LINE.sub("", str(error))
        raise UnreadLineError(f"This is not valid TOML: {cause}.", record.line + offset) from None
    reader = _HandReader(record, document)
    try:
        reader.read()
    except UnreadLineError as error:
        record.problems.unread.append(unread(reader.line_of(reader.fields.last), str(error)))


class _Blinds(NamedTuple):
    small: int
    big: int
    on_the_button: bool


class _HandReader:
    def __init__(self, record: HandRecord, document: dict[str, Any]) -> None:
        self._record = record
        self._document = document
        self.fields = Fields(document, "A hand")
        self._names: list[str] = []

    def _place_of(self, key: str) -> int:
        text = self._record.text
        # The search starts at the first line that has the word, which `find` reaches sooner.
        start = text.rfind("\n", 0, max(0, text.find(key))) + 1
        found = _line_with(key).search(text, start)
        return found.start() if found else 0

    def line_of(self, key: str) -> int:
        return self._record.line + self._record.text.count("\n", 0, self._place_of(key))

    def read(self) -> None:
        record = self._record
        self._read_context()
        code = self.fields.need("variant", str)
        if code not in VARIANTS:
            record.game, what = "unknown", f"the variant {quoted(as_text(code))}"
            record.problems.unsupported = unsupported(self.line_of("variant"), what)
            return
        record.game, structure = VARIANTS[code]
        self._read_seats()
        self._read_posts(structure)
        self._read_actions()
        self._read_results()

    def _read_context(self) -> None:
        record, fields = self._record, self.fields
        venue = fields.label("venue")
        record.site = site_key(venue or "") or "phh"
        record.number, record.table = fields.label("hand"), fields.label("table")
        record.currency = fields.label("currency") or CURRENCIES.get(
            fields.label("currency_symbol") or ""
        )
        record.tournament = fields.label("_tournament")
        size = fields.get("seat_count", int)
        record.table_size = size if size and 0 < size <= limits.SEATS else None
        year, month, day = (fields.get(key, int) for key in ("year", "month", "day"))
        if year and month and day:
            try:
                record.day = date(year, month, day)
            except (ValueError, OverflowError):
                raise UnreadLineError(f"{year}-{month}-{day} is not a date.") from None
            clock = fields.raw("time")
            record.started = datetime.combine(record.day, time())
            if isinstance(clock, time):
                record.started = datetime.combine(record.day, clock)
                self._read_zone()
        if record.table and record.day and record.number:
            record.identity = f"{record.site}|{record.table}|{record.day}|{record.number}"
        else:
            record.identity = f"phh|{fingerprint(repr(sorted(self._document.items())))[:32]}"

    def _read_zone(self) -> None:
        record = self._record
        name, letters = self.fields.label("time_zone"), self.fields.label("time_zone_abbreviation")
        if name is not None or letters is not None:
            with suppress(UnreadLineError):
                record.zone = read_zone(name or letters or "")
            set_zone(record, record.zone, name or letters or "")
        elif not all(self.fields.label(key) for key in ("city", "region", "country")):
            # With a place the time is local to it, and is otherwise in UTC.
            record.zone, record.began = UTC, record.started

    def _each(self, key: str, required: bool = False) -> list[Any]:
        """A list with an entry for each player."""
        values = self.fields.need(key, list) if required else self.fields.get(key, list)
        if values is not None and len(values) != len(self._names):
            raise UnreadLineError(
                f"`{key}` has {len(values)} entries for {len(self._names)} players."
            )
        return values or []

    def _read_seats(self) -> None:
        record = self._record
        stacks = [_stack(stack) for stack in self.fields.need("starting_stacks", list)]
        if not 2 <= len(stacks) <= limits.SEATS:
            raise UnreadLineError(f"A hand needs from 2 to {limits.SEATS} players.")
        self._names = [f"p{at + 1}" for at in range(len(stacks))]
        given = [as_text(name) for name in self._each("players")]
        for at, name in enumerate(given):
            if name:
                self._names[at] = name if given.count(name) == 1 else f"{name} (p{at + 1})"
        numbers = self._each("seats")
        stud = not GAMES[record.game].has_button
        if not _run_clockwise(numbers) or (stud and numbers != sorted(numbers)):
            numbers = list(range(1, len(stacks) + 1))
        line = self.line_of("starting_stacks")
        record.seats = [
            Seat(line, *seat) for seat in zip(numbers, self._names, stacks, strict=True)
        ]
        record.button = numbers[-1]

    def _read_posts(self, structure: str) -> None:
        record, fields = self._record, self.fields
        least = fields.amount("small_bet" if structure == FIXED_LIMIT else "min_bet")
        big_bet = fields.amount("big_bet") if structure == FIXED_LIMIT else least
        if least is None or big_bet is None:
            raise UnreadLineError("The size of the bets is missing.")
        names = self._names[::-1] if len(self._names) == 2 else self._names
        antes = [numeric_amount(ante) for ante in self._each("antes", required=True)]
        posts: list[Post] = []
        blinds, bring_in = _Blinds(0, 0, False), None
        if GAMES[record.game].has_button:
            amounts = self._each("blinds_or_straddles", required=True)
            posts, blinds = self._blinds(names, [signed_amount(amount) for amount in amounts])
        else:
            bring_in = fields.amount("bring_in")
        big = next((post.player for post in posts if post.kind == BIG_BLIND), None)
        payers = [name for name, ante in zip(names, antes, strict=True) if ante]
        for_table = payers == [big]
        ante = max(antes) if for_table else min(antes)
        line = self.line_of("antes")
        for name, amount in zip(names, antes, strict=True):
            if amount and ante:
                record.events.append(Post(line, name, ANTE, ante))
            if amount > ante:
                posts.append(Post(line, name, DEAD, amount - ante))
        record.events += posts
        record.stakes = _stakes(structure, least, big_bet, blinds, bring_in, ante, for_table)
        if ante and not fields.get("ante_trimming_status", bool):
            record.conventions = _WITH_WHOLE_ANTES

    def _blinds(self, names: list[str], blinds: list[int]) -> tuple[list[Post], _Blinds]:
        line = self.line_of("blinds_or_straddles")
        on_button = self._has_a_button_blind(blinds)
        if on_button:
            big_at = 0 if len(blinds) == 2 else len(blinds) - 1
        else:
            big_at = 1 if blinds[1] > 0 else 0
        small = max(blinds[0], 0) if big_at == 1 else 0
        big = max(blinds[big_at], 0)
        if big_at == 1 and not small and len(blinds) > 2:
            self._record.small_blind_dead = False
        posts: list[Post] = []
        if small:
            posts.append(Post(line, names[0], SMALL_BLIND, small))
        if big:
            posts.append(Post(line, names[big_at], BIG_BLIND, big))
        top = big
        for at in range(1 if small else 0, len(blinds)):
            blind = blinds[at]
            if not blind or at == big_at:
                continue
            if blind > top:
                posts.append(Post(line, names[at], STRADDLE, blind))
                top = blind
            elif small and -blind == small + big:
                posts.append(Post(line, names[at], BOTH_BLINDS, -blind))
            else:
                kind = BIG_BLIND if abs(blind) >= big else DEAD
                posts.append(Post(line, names[at], kind, abs(blind)))
        return posts, _Blinds(small, big, on_button)

    def _has_a_button_blind(self, blinds: list[int]) -> bool:
        """Whether the button posts the hand's only blind."""
        if len(blinds) == 2:
            return blinds[0] > 0 and blinds[1] == 0
        if blinds[-1] <= 0:
            return False
        if not any(blinds[:2]):
            return True
        # In short deck, the button's blind may have been straddled from its left.
        least = min([blind for blind in blinds if blind])
        return self._record.game == "short-deck" and blinds[-1] == least

    def _read_actions(self) -> None:
        record = self._record
        actions = self.fields.need("actions", list)
        at = self._place_of("actions")
        line = record.line + record.text.count("\n", 0, at)
        plays: list[Event] = []
        for action in actions:
            if not isinstance(action, str):
                raise UnreadLineError("Each action should be text.")
            found = record.text.find(action, at, at + limits.LINE)
            if found >= 0:
                line += record.text.count("\n", at, found)
                at = found + len(action)
            words = action.partition("#")[0].split()
            try:
                if words:
                    plays.append(self._event(line, words))
            except UnreadLineError as error:
                record.problems.unread.append(
                    unread(line, f"In {quoted(as_text(action))}: {error}")
                )
        plays = join_deals(plays, GAMES[record.game])
        boards = [play for play in plays if isinstance(play, Board)]
        no_flop = bool(boards) and len(boards) < len(STREETS) and len(boards[0].cards) == 1
        for place, board in enumerate(boards):
            board.street = STREETS[min(place + no_flop, len(STREETS) - 1)]
            if not GAMES[record.game].has_button:
                board.street = GAMES[record.game].rounds[-1].name
        first = next((play for play in plays if isinstance(play, (Action, Board))), None)
        if isinstance(first, Board) and not record.stakes.big_blind:
            record.stakes = replace(record.stakes, bomb_pot=True)
        record.events += plays

    def _event(self, line: int, words: list[str]) -> Event:
        match words:
            case ["d", "dh", player, cards]:
                return Dealt(line, self._name(player), _cards(cards))
            case ["d", "db", cards]:
                return Board(line, "", _cards(cards))
            case [player, "f"]:
                return Action(line, self._name(player), FOLD)
            case [player, "cc"]:
                return Action(line, self._name(player), CHECK_OR_CALL)
            case [player, "cbr", total]:
                return Action(line, self._name(player), BET_OR_RAISE, to=_total(total))
            case [player, "pb"]:
                return Action(line, self._name(player), BRING_IN)
            case [player, "sd"]:
                return Draw(line, self._name(player), 0)
            case [player, "sd", cards]:
                return Draw(line, self._name(player), len(_cards(cards)), _cards(cards))
            case [player, "sm"]:
                return Muck(line, self._name(player), ())
            case [player, "sm", cards]:
                return Show(line, self._name(player), () if cards == "-" else _cards(cards))
        raise UnreadLineError("this is not an action.")

    def _name(self, player: str) -> str:
        number = player[1:4]
        if player[0] != "p" or not number.isdecimal() or not 0 < int(number) <= len(self._names):
            raise UnreadLineError(f"there is no player {quoted(player)}.")
        return self._names[int(number) - 1]

    def _read_results(self) -> None:
        record, names = self._record, self._names
        # Other writers may use this name for something else.
        if type(self.fields.raw("_rake")) in (int, Decimal):
            record.events.append(Rake(self.line_of("_rake"), self.fields.amount("_rake") or 0))
        # Some collections fill `winnings` with zeros where they do not know it.
        winnings = [amount or 0 for amount in _results(self._each("winnings"))]
        line = self.line_of("winnings") if winnings else 0
        record.events += [
            Award(line, n, won) for n, won in zip(names, winnings, strict=False) if won
        ]
        stacks = _results(self._each("finishing_stacks"))
        if stacks and None not in stacks and all(seat.stack is not None for seat in record.seats):
            line = self.line_of("finishing_stacks")
            record.events += [
                FinalStack(line, n, s or 0) for n, s in zip(names, stacks, strict=True)
            ]


@lru_cache(maxsize=256)
def _stakes(
    structure: str,
    least: int,
    big_bet: int,
    blinds: _Blinds,
    bring_in: int | None,
    ante: int,
    for_table: bool,
) -> Stakes:
    small, big, on_button = blinds
    stakes = Stakes(structure, small, big, least, big_bet, ante, bring_in=bring_in)
    return replace(stakes, big_blind_ante=for_table, button_blind=on_button)


@lru_cache(maxsize=1 << 6)
def _line_with(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?m)^[ \t]{{0,20}}{key}\b")


@lru_cache(maxsize=1 << 12)
def _cards(text: str) -> Cards:
    """A card whose rank or suit alone is known, such as `?d`, counts as unknown."""
    return read_cards(_HALF_KNOWN.sub(lambda card: card[1] or UNKNOWN, text))


def _stack(value: object) -> int | None:
    return None if isinstance(value, Decimal) and value.is_infinite() else numeric_amount(value)


def _results(values: list[Any]) -> list[int | None]:
    """A program may split a pot into thirds of a chip. The odd cents go to the earliest."""
    cut = [value.quantize(_CENT, ROUND_DOWN) if _is_fraction(value) else value for value in values]
    amounts = [_stack(value) for value in cut]
    if cut == values:
        return amounts
    parts = [
        (whole - short, at)
        for at, (whole, short) in enumerate(zip(values, cut, strict=True))
        if whole is not short
    ]
    odd_cents = round(100 * sum([part for part, _ in parts], Decimal(0)))
    for _, at in sorted(parts, key=lambda part: -round(part[0], 6))[:odd_cents]:
        amounts[at] = (amounts[at] or 0) + 1
    return amounts


def _is_fraction(value: object) -> bool:
    return isinstance(value, Decimal) and value.is_finite() and abs(value) < limits.AMOUNT


def _total(text: str) -> int:
    whole, _, fraction = text.partition(".")
    if len(fraction) > 2 and (whole + fraction).isdecimal():
        return numeric_amount(Decimal(text))
    return printed_amount(text)


def _run_clockwise(numbers: list[Any]) -> bool:
    """Whether these seat numbers go once round the table, so that they can be used as they are."""
    if not numbers or any(type(n) is not int or not 0 < n <= limits.SEAT_NUMBER for n in numbers):
        return False
    return sum(numbers[at] <= numbers[at - 1] for at in range(len(numbers))) == 1


READER: Final = Reader(_detect, _read, _starts)
