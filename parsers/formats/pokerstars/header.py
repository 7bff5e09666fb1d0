"""The first line of a hand: its number, game, stakes and time."""

import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Final, NamedTuple

from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    POT_LIMIT_PREFLOP,
    HandRecord,
    Stakes,
    stakes_of,
)
from handaudit.engine.record.tournament import Terms
from handaudit.parsers.common.format import unsupported
from handaudit.parsers.common.headings import game_and_structure, in_header, set_zone
from handaudit.parsers.common.notation import CURRENCIES, printed_amount
from handaudit.parsers.common.results import entry_terms
from handaudit.parsers.common.zones import abbreviated_zone
from handaudit.parsers.errors import UnreadLineError

_NUMBER: Final = re.compile(r"#([\w-]{1,60}) ?:")
# It starts at the slash after the year, as a search for one letter is much the quicker.
_TIME: Final = re.compile(
    r"/(?<=(\d{4})/)(\d\d?)/(\d\d?)[ -]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?", re.ASCII
)
_ZONE_LETTERS: Final = re.compile(r" \(?([A-Z]{2,5})\b")
_NO_TIME: Final = timedelta()
_DAY: Final = timedelta(days=1)
_TOURNAMENT: Final = re.compile(r"tournament (?:\(.{0,100}\) ?)?#(\w{1,40})", re.IGNORECASE)
_ENTRY: Final = re.compile(r"#\w+, (Freeroll|[^\s\d]?[\d.,]+(?:\+\S+(?: [A-Z]{3})?|FPP|SC)) ")
_FIGURE: Final = r"([^\s\d/(]{0,3}\d[\d,.]{0,25})"
_STAKES: Final = re.compile(rf"[( ]{_FIGURE}/{_FIGURE}(?:\({_FIGURE}\))?(?=[ )])")
_BUTTON_BLIND: Final = re.compile(rf"\((?:Button Blind\s{_FIGURE} - Ante\s{_FIGURE}|{_FIGURE}\))")
_CAP: Final = re.compile(rf"- {_FIGURE} Cap")
_CODE: Final = re.compile(r" ([A-Z]{3})\)")
_GAME: Final = re.compile(
    r"(?P<other>5[ -]card stud|a-5|badacey|badeucy|drawmaha|fusion|irish|pineapple"
    r"|(?:split|swap) hold'?em)"
    r"|(?P<courchevel>courchevel(?: hi/lo)?)"
    r"|(?P<stud>\bstud(?: hi/lo| hi-lo| h/l)?|razz)"
    r"|badugi|5 card draw|(?:single|triple) draw 2-7|2-7 (?:single|triple) draw"
    r"|6\+ hold'?em|short ?deck|hold'?em|\bnlh\b"
    r"|(?:[56] card )?omaha(?:-?[56]\b)?(?: hi/lo| hi-lo| h/l)?|\bplo(?:-?[56])?\b"
)


class Description(NamedTuple):
    """What a header says of the game, its stakes and its tournament."""

    game: str | None
    title: str
    stakes: Stakes
    currency: str | None
    tournament: str | None
    terms: Terms | None = None


def read_header(record: HandRecord, line: str) -> None:
    number = in_header(_NUMBER.search(line), "has no hand number")
    record.number = number[1]
    time = in_header(_TIME.search(line, number.end()), "has no date and time")
    record.identity = f"{record.site}|{record.number}"
    record.started = _moment(time)
    record.day, record.zone = record.started.date(), _zone(record.started, line[time.end() :])
    if record.zone is None and (letters := _ZONE_LETTERS.match(line, time.end())):
        set_zone(record, None, letters[1])
    described = _describe(line[number.end() : time.start(1)])
    record.stakes, record.tournament = described.stakes, described.tournament
    record.currency, record.terms = described.currency, described.terms
    record.play_money = described.currency is None and described.tournament is None
    if described.game is None:
        record.problems.unsupported = unsupported(record.line, described.title)
    record.game = described.game or described.title


def _moment(time: re.Match[str]) -> datetime:
    year, month, day, hour, minute, second = time.groups("0")
    try:
        return datetime(
            _whole(year), _whole(month), _whole(day), _whole(hour), _whole(minute), _whole(second)
        )
    except ValueError:
        raise UnreadLineError(f"`{time[1]}{time[0]}` is not a date and time.") from None


def _whole(digits: str) -> int:
    number = 0
    for at in range(len(digits)):
        number = 10 * number + ord(digits[at]) - ord("0")
    return number


def _zone(started: datetime, rest: str) -> tzinfo | None:
    """The player's own zone may be followed by the same moment in the site's, Eastern Time."""
    return _zone_by(rest) if len(rest) < len(" [2026/3/6") else _zone_by_both(started, rest)


@lru_cache(maxsize=64)
def _zone_by(letters: str) -> tzinfo | None:
    return abbreviated_zone(letters.strip().partition(" ")[0].strip("()"))


def _zone_by_both(started: datetime, rest: str) -> tzinfo | None:
    letters, _, bracketed = rest.strip().partition(" ")
    own, eastern = abbreviated_zone(letters.strip("()")), abbreviated_zone("ET")
    time = _TIME.search(bracketed) if bracketed else None
    if time is None or eastern is None:
        return own
    site_time = _moment(time)
    if own is not None:
        ahead = (own.utcoffset(started) or _NO_TIME) - (eastern.utcoffset(site_time) or _NO_TIME)
        if started - site_time == ahead:
            return own
    # In the hour when the clocks go back, Eastern Time alone could mean either of two moments.
    offsets = [
        started - site_time + (eastern.utcoffset(site_time.replace(fold=fold)) or _NO_TIME)
        for fold in (0, 1)
    ]
    if own is not None and own.utcoffset(started) in offsets:
        return own
    return timezone(offsets[0], letters) if abs(offsets[0]) < _DAY else own


@lru_cache(maxsize=1 << 10)
def _describe(text: str) -> Description:
    """Clubs and tournaments may have a game in their names, so the last game named counts."""
    # A pasted hand may have a curled apostrophe, or spaces in its stakes.
    text = text[text.find("}") + 1 :].replace("’", "'").replace(" / ", "/")
    lower = text.lower()
    games = list(_GAME.finditer(lower))
    tournament = _TOURNAMENT.search(text)
    event = None if tournament is None else tournament[1]
    if not games or games[-1]["other"]:
        return Description(
            None, games[-1]["other"] if games else "this game", Stakes(), None, event
        )
    named = games[-1]
    game = _game(named)
    after = lower[named.end() :]
    limit = after if "limit" in after else lower[max(0, named.start() - 20) :]
    stakes, sample = _stakes(text[named.end() :], _structure(named[0], limit))
    if named["stud"]:
        stakes = replace(stakes, small_blind=0, big_blind=0)
    if event is not None:
        entry = _ENTRY.search(text)
        return Description(
            game, game, stakes, None, event, entry_terms(entry[1]) if entry else None
        )
    code = _CODE.search(text)
    currency = code[1] if code else CURRENCIES.get(sample[0])
    return Description(game, game, stakes, currency, None)


def _game(named: re.Match[str]) -> str:
    words = named[0]
    if named["courchevel"]:
        return words if words == "courchevel" else "courchevel-hi-lo"
    return game_and_structure(words.replace("-", " "))[0]


def _structure(game: str, rest: str) -> str:
    if "post-flop" in rest or "postflop" in rest:
        return POT_LIMIT_PREFLOP
    if "no limit" in rest or game == "nlh":
        return NO_LIMIT
    if "pot limit" in rest or game.startswith("plo"):
        return POT_LIMIT
    if "limit" in rest:
        return FIXED_LIMIT
    raise UnreadLineError("The hand's first line does not give the betting structure.")


def _stakes(text: str, structure: str) -> tuple[Stakes, str]:
    """The stakes, and one of their figures as it is printed."""
    pair = _STAKES.search(text)
    if pair is not None:
        stakes = stakes_of(structure, printed_amount(pair[1]), printed_amount(pair[2]))
        cap = _CAP.search(text)
        return replace(stakes, cap=printed_amount(cap[1]) if cap else None), pair[1]
    single = in_header(_BUTTON_BLIND.search(text), "does not give the stakes")
    blind = printed_amount(single[1] or single[3])
    ante = printed_amount(single[2]) if single[2] else None
    stakes = Stakes(structure, 0, blind, blind, blind, ante, button_blind=True)
    return stakes, single[1] or single[3]
