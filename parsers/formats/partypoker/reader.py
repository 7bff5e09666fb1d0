"""partypoker, in its older format and its current one, which share a banner.

An uncalled bet is part of its player's award. Only the current format prints a summary.
"""

import re
from dataclasses import replace
from functools import lru_cache
from statistics import multimode
from typing import Final, NamedTuple

from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord
from handaudit.engine.record.tournament import Terms
from handaudit.parsers.common import (
    corrections,
    first_words,
    line_handlers,
    other_readings,
    results,
)
from handaudit.parsers.common.headings import (
    MONTHS,
    in_header,
    set_game,
    set_number,
    set_stakes,
    set_time,
)
from handaudit.parsers.common.line_handlers import IN_BRACKETS, adds, plain
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Plays,
    Take,
    ignore,
)
from handaudit.parsers.common.line_reader import Site, add_play
from handaudit.parsers.common.locales import currency_in, local_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.partypoker import older, rounding, seats, summary

_NUMBER: Final = re.compile(r"or Game (\w{1,40})")
_PAIR: Final = r"([^\s/(]{1,20})/([^\s/)-]{1,20})"
_OLDER: Final = Conventions(
    uncalled_in_awards=True,
    most_rake_percent=6,
    no_end_mark=True,
    own_cards_only=True,
    posts_optional=True,
    button_stays=True,
    small_posts_live=True,
)
_CURRENT: Final = Conventions(
    uncalled_in_awards=True,
    own_cards_only=True,
    names_hidden=True,
    silent_muck=True,
)
_ENTRY: Final = re.compile(
    r"\(Buyin ([^)]+)\)|([$€£] ?[\d.,]+(?: [A-Z]{3})?) Buy-in(?: \+ (\S+) Entry Fee)?"
)
_WIN: Final = r"wins (?:Lo |Hi )?\(?([^ )]{1,24})(?: [A-Za-z]{3,5})?\)?"
_FROM: Final = r"(?: from (?:the )?(main|side) pot(?: #?(\d\d?))?)?(?: with (?!.* wins ).*|\.)?"


class _Description(NamedTuple):
    """What the words before a hand's date say of its money."""

    tournament: str | None
    """It is empty if the tournament's number is not among them."""
    currency: str | None
    terms: Terms | None
    stakes: tuple[int, int] | None


def _header(record: HandRecord, line: str) -> None:
    number = in_header(_NUMBER.search(line), "has no hand number")
    set_number(record, number[1])


def _game(hand: HandReading, match: re.Match[str]) -> None:
    record, (words, month, day, hour, minute, second, zone, year) = hand.record, match.groups()
    if month[:3].lower() not in MONTHS:
        raise UnreadLineError("The month is not in English. Set the client to English.")
    set_time(record, (year, MONTHS.index(month[:3].lower()) + 1, day, hour, minute, second), zone)
    described = _describe(words)
    record.tournament, record.currency = described.tournament, described.currency
    record.terms = described.terms
    set_game(record, words, FIXED_LIMIT)
    if described.stakes is not None:
        set_stakes(record, *described.stakes)
    if "Game Table" in words:
        record.conventions = _CURRENT


@lru_cache(maxsize=1 << 8)
def _describe(words: str) -> _Description:
    numbered = re.search(r"(?:Trny: ?|Tournament #)(\d+)", words)
    tournament = numbered[1] if numbered else "" if re.search("Buy-?in|Tourney", words) else None
    terms = None
    if (entry := _ENTRY.search(words)) is not None:
        terms = results.entry_terms(entry[1] or "+".join(filter(None, entry.groups()[1:])))
    pair = re.search(_PAIR, words.replace("Hi/Lo", ""))
    stakes = None if pair is None else (local_amount(pair[1]), local_amount(pair[2]))
    return _Description(
        tournament, currency_in(words) if tournament is None else None, terms, stakes
    )


def _table(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.table, record.play_money = " ".join(match[1].split()), "Play" in match[2]
    record.button = int(match[3]) if match[3] else record.button
    if record.tournament == "" and (number := re.search(r"\((\d{5,})\)", match[1])):
        record.tournament = number[1]


def _seat(hand: HandReading, match: re.Match[str]) -> None:
    line_handlers.seat(hand, match)
    if hand.record.tournament is None and not hand.record.play_money:
        hand.record.currency = hand.record.currency or currency_in(match[3])


def _size(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.table_size = int(match[1]) if match[1] else None


def _button_blind(hand: HandReading, match: re.Match[str]) -> None:
    blind = local_amount(match[1])
    set_stakes(hand.record, 0, blind)
    hand.record.stakes = replace(hand.record.stakes, button_blind=True)
    hand.add(ev.Post(hand.line, hand.name, ev.BIG_BLIND, blind))


def _no_small_blind(hand: HandReading, match: re.Match[str]) -> None:
    """A tournament's blinds may not be printed, so only this line says that one is missing."""
    hand.record.small_blind_dead = True


def _turn_of_a_stranger(hand: HandReading, match: re.Match[str]) -> None:
    name, play = match[1], _PLAYS.read(match[2])
    if play is None:
        raise UnreadLineError("The line is damaged, or in words that are not known.")
    if name not in hand.seats and hand.record.conventions is _OLDER:
        seats.unmask(hand, name)
    add_play(hand, name, play)


def _two_lines(hand: HandReading, match: re.Match[str]) -> None:
    """The Mac client runs the last lines of a hand together."""
    if not all(_LINES.read(hand, part) for part in match.groups()):
        raise UnreadLineError("The line is damaged, or in words that are not known.")


def _is_all_in(hand: HandReading, match: re.Match[str]) -> None:
    last = next((e for e in reversed(hand.events) if isinstance(e, (ev.Action, ev.Post))), None)
    if last is None or last.player != hand.name:
        posts = [e for e in hand.events if isinstance(e, ev.Post) and e.player == hand.name]
        if not posts and hand.record.tournament is not None and not hand.posts(ev.BIG_BLIND):
            # They are all-in from a blind that is not printed.
            hand.away[:] = [seat for seat in hand.away if seat.name != hand.name]
            return
        if not posts:
            raise UnreadLineError("This follows no chips of the player's.")
        last = posts[-1]
    last.all_in = True


def _ante_from_the_posts(hand: HandReading) -> None:
    if hand.record.conventions is _OLDER and (posts := hand.posts(ev.ANTE)):
        antes = [post.amount or 0 for post in posts]
        hand.record.stakes = replace(hand.record.stakes, ante=max(multimode(antes)))


def _current_names_are_no_people(hand: HandReading) -> None:
    if hand.record.conventions is _CURRENT:
        _HIDE(hand)


_HIDE: Final = corrections.hides(seats.STAND_IN)
_SPACES: Final = re.compile("  +")
_CHAT: Final = re.compile(r"[^\s:]{1,30}: ")
_NOTICES: Final = re.compile(
    r" has (?:joined|left) the table\.?$|^has joined|^Game #\d+ starts|^#Game No"
    r"| is sitting out\.?$"
    r"| (?:could|did) not respond in time|time bank| finished in \d|^Congratulations"
    r"| (?:has been|is) (?:re|dis)?connected|^>?You have |^Due to |^There was no qualifying"
    r"| opted for cash-out| probabilt?i?ty is | Cashout Amount is "
    r"| Cash-out Premium | wins the button| - Selects | Forward Folds$"
    r"|^Creating (?:Main|Side) Pot| opens$| shows ?[\dA,]+ +for low| has been moved| will be using"
    r"|^Connection Lost| has (?:rebought|added|topped)| adds \S+( USD)? chips"
)

_PLAYS: Final = Plays(
    (r"folds\.?", plain(ev.FOLD)),
    (r"checks\.?", plain(ev.CHECK)),
    (rf"calls{IN_BRACKETS}", adds(ev.CALL)),
    (rf"(?:double )?bets{IN_BRACKETS}", adds(ev.BET)),
    (rf"(?:raises|completes){IN_BRACKETS}", adds(ev.RAISE)),
    (r"raises (\S+) to (\S+)", line_handlers.raises),
    (rf"is all-In {IN_BRACKETS}", adds(ev.ALL_IN, all_in=True)),
    (rf"bring-ins{IN_BRACKETS}", adds(ev.BRING_IN)),
    (rf"posts small blind{IN_BRACKETS}", adds(ev.SMALL_BLIND)),
    (rf"posts big blind{IN_BRACKETS}", adds(ev.BIG_BLIND)),
    (rf"posts ante{IN_BRACKETS}", adds(ev.ANTE)),
    (rf"(?:posts )?straddles?{IN_BRACKETS}", adds(ev.STRADDLE)),
)

# A notice may come between the seats and these.
_LEVEL: Final[tuple[tuple[str, Take], ...]] = (
    (r"Trny: ?\d+ Level: ?\d+", ignore),
    (
        r"(?:Blinds|Stakes)(?:-Antes)? ?\(([^/]{1,20})/([^-)]{1,20})(?:-[^)]{1,20})?\)",
        lambda hand, m: set_stakes(hand.record, local_amount(m[1]), local_amount(m[2])),
    ),
)

_LINES: Final = Lines(
    *_LEVEL,
    (r"\*\* Dealing (?:down cards )?\*\*", ignore),
    (
        r"\*\* Dealing (Flop|Turn|River|Fourth|Fifth|Sixth)(?: street)? \*\*(.*)",
        line_handlers.named_street,
    ),
    (rf"Dealt to {NAME}() {CARDS}", line_handlers.dealt),
    (r"There is no Small Blind in this hand .*", _no_small_blind),
    (rf"{NAME} posts button blind{IN_BRACKETS}", _button_blind),
    (rf"{NAME} is all-In\.?", _is_all_in),
    (rf"{NAME} shows {CARDS}.*", line_handlers.cards(ev.Show)),
    (rf"{NAME} doesn't show {CARDS}.*", line_handlers.cards(ev.Muck)),
    (rf"{NAME} does not show cards\.?", ignore),
    (rf"{NAME} {_WIN}{_FROM}", line_handlers.final_award),
    (rf"{NAME}: .*", ignore),
    *(
        (
            rf"{before}{NAME} finished in (\d{{1,7}}(?:[ ,]\d{{3}})?)(?: place)?"
            r"(?: and received (.+?))?\.?",
            lambda hand, m: results.finishes(hand, m[1], m[2]),
        )
        for before in ("Player ", "")
    ),
    (
        rf"(?:.* is sitting out)?(.{{1,100}}) posts (small|big) blind( \+ dead)?{IN_BRACKETS}",
        seats.post,
    ),
    (r"(.{1,400}?[a-z]\.)([^ .].{0,100} wins .*)", _two_lines),
    (rf"(\S{{1,40}}) ({seats.TURNS}\.?(?: \[.*)?)", _turn_of_a_stranger),
)

READER: Final = Site(
    name="partypoker",
    conventions=_OLDER,
    header=re.compile(first_words.PARTYPOKER),
    header_mark=" Hand History ",
    read_header=_header,
    tidy=lambda text: _SPACES.sub(" ", text.replace("\0", "").replace(" – ", " - ")),
    last_words=re.compile(r"(?: [A-Z]{3}| chips| with .*\.|\(folded\)|\]|, (?:lost |net \+)\S+)$"),
    seating=Lines(
        (r"[Ss]eat ?(\d\d?): (.{1,100}?) +\( ?([^()]{1,30}?) ?\)(?: - VPIP.*)?", _seat),
        (
            r"(.{1,200}?) ?- ?[A-Za-z]{3,9},? ?([A-Za-z]{3,9}) (\d\d?),? (\d\d?):(\d\d):(\d\d) "
            r"(\S{0,12}?) ?(\d{4})",
            _game,
        ),
        (
            r"Table (.{1,200}?) ?\( ?((?:Real|Play) Money) ?\)(?: -- Seat (\d\d?) is the button)?",
            _table,
        ),
        (r"Seat (\d\d?) is the button", line_handlers.button),
        (r"Total number of players ?: ?\d\d?(?: ?/ ?(\d\d?))?", _size),
        *_LEVEL,
    ),
    after_name=" ",
    plays=_PLAYS,
    lines=_LINES,
    ignored=_NOTICES,
    chat=lambda text: _CHAT.match(text) is not None,
    damaged=re.compile(
        r"^Seat |^Dealt to | (?:calls|bets|raises|posts|shows|wins|balance|is all-In) "
    ),
    summary_mark="** Summary **",
    summary=summary.SUMMARY,
    marks=("** Dealing down cards **", "** Dealing Flop **"),
    habits=(
        summary.everyone_is_summed_up,
        seats.newcomers_have_chips,
        seats.place_the_newcomers,
        corrections.stakes_from_the_play,
        _ante_from_the_posts,
        corrections.newcomer_behind_the_button,
        _current_names_are_no_people,
    ),
    other_readings=(
        older.unprinted_blinds_lie_elsewhere,
        older.absent_players_fold_early,
        older.both_blinds_go_unprinted,
        other_readings.button_one_player_out,
        other_readings.streets_left_empty,
        rounding.large_figures_are_rounded,
    ),
).reader()
