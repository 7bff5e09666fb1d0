"""Reading the games in iPoker's XML. No refund or rake is printed.

A hand's text is its `game` element and then, in a comment, what it needs of the session's heading.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import NOTE, WARNING, Code, Finding
from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import (
    ALL_IN,
    ANTE,
    BET,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    SMALL_BLIND,
    Action,
    Award,
    Board,
    Dealt,
    HouseMoney,
    PlayerEvent,
    Post,
)
from handaudit.engine.record.hand_record import HandRecord, new_record
from handaudit.parsers.common import corrections, results
from handaudit.parsers.common.format import Chunk, unread, unsupported
from handaudit.parsers.common.headings import (
    MONTHS,
    YEAR_FIRST,
    set_game,
    set_number,
    set_stakes,
    set_time,
)
from handaudit.parsers.common.line_handlers import note
from handaudit.parsers.common.line_patterns import (
    HandReading,
)
from handaudit.parsers.common.locales import currency_in, local_amount
from handaudit.parsers.common.records import fill_record, hand_texts, leftovers
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.ipoker.elements import Element, Elements, Round
from handaudit.parsers.formats.ipoker.habits import HABITS, places_of
from handaudit.parsers.formats.ipoker.notation import suit_first_cards

_GAME: Final = re.compile(r"<game\s")
_FACT: Final = re.compile(
    r"<(client_version|uncalled_bet_enabled|mode|gametype|tablename|tablecurrency|currency"
    r"|nickname|tablesize|tournamentcode|tournamentname|place)>([^<]{0,300})</\1>"
)
_STAKES: Final = re.compile(r"([^\s/]*\d[^\s/]*)/([^\s/]*\d\S*)(?: Ante \S+)?$")
_PLAIN_DATE: Final = re.compile(YEAR_FIRST)
_POSTS: Final = {"1": SMALL_BLIND, "2": BIG_BLIND, "15": ANTE}
_VERBS: Final = {"3": CALL, "5": BET, "6": RAISE, "7": ALL_IN, "16": BRING_IN}
_EXCLUDING: Final = Conventions(
    button_stays=True,
    most_rake_percent=7,
    own_cards_only=True,
    shown_as_dealt=True,
    silent_muck=True,
)
_INCLUDING: Final = replace(_EXCLUDING, uncalled_in_awards=True, uncalled_either_way=True)


def last_heading(text: str) -> str:
    """The last session's. A result is left out, as it changes while the session is written."""
    start = text.rfind("<gametype>")
    if start < 0:
        return ""
    opening = max(text.rfind("<general>", 0, start), text.rfind("<!--", 0, start), 0)
    part = re.split(r"</general>|-->", text[opening : start + 8_000])[0]
    facts = ["<place></place>" if m[1] == "place" else m[0] for m in _FACT.finditer(part)]
    return "".join(facts).replace("--", "- -").replace("\n", " ")


def detect(head: str) -> bool:
    return "<gametype>" in head and re.search(r"<game\s|<session\s", head) is not None


def starts(text: str) -> list[int]:
    return [match.start() for match in _GAME.finditer(text)]


def read(chunk: Chunk) -> Iterator[HandRecord]:
    heading = chunk.heading
    # The search for one character is many times quicker than any other.
    may_declare = "!" in chunk.text
    for line, text, at_end in hand_texts(chunk, starts(chunk.text)):
        if may_declare and ("<!DOCTYPE" in text or "<!ENTITY" in text):
            raise FileError(chunk.source, "XML that defines entities is not read", line)
        game, end, rest = text.partition("</game>") if _GAME.match(text) else ("", "", text)
        if game and not end:
            game, comment, rest = game.partition("<!--")
            game, rest = game.rstrip(), comment + rest
        stored = rest.startswith("<!--")
        heading = last_heading(rest) if stored else heading
        if game:
            record = new_record("ipoker", "ipoker", line, _EXCLUDING)
            record.text = f"{game}{end}<!--{heading}-->"
            record.open_ended = at_end and not end
            yield fill_record(record, partial(_fill, game + end, heading), long_lines=True)
        if rest and not rest.isspace():
            heading = last_heading(rest) or heading
            yield from leftovers("ipoker", line + game.count("\n"), rest, ("<round ",))


def _fill(piece: str, heading: str, record: HandRecord) -> None:
    game = Elements(piece, record.line)
    record.cut = not game.whole
    if game.others:
        set_number(record, game.others[0].attributes.get("gamecode") or "?")
    if not game.whole:
        # Only whole rounds are read, and not the awards, which are for play that is not there.
        if not piece.endswith("</round>"):
            del game.rounds[-1]
        if not any(one.actions for one in game.rounds):
            return
    _describe(record, _facts_in(heading) | game.facts(), game)
    if record.problems.unsupported is not None:
        return
    hand = HandReading(record)
    players = [one for one in game.players if one.tag == "player" and _of(one, "name")]
    for player in players:
        hand.line = player.line
        seat = hand.seat(_number(player, "seat"), _of(player, "name"), _money(player, "chips"))
        if player.attributes.get("dealer") == "1":
            record.button = seat.number
    for one in game.rounds:
        _read_round(hand, one)
    if game.whole:
        _read_awards(hand, players)
        _read_bounties(hand, game.players)
    _antes_of_the_absent(hand)
    _settle(hand)


def _read_bounties(hand: HandReading, players: list[Element]) -> None:
    """A knockout stands inside the player who made it."""
    name = ""
    for one in players:
        if one.tag == "player":
            name = _of(one, "name")
        elif name in hand.seats:
            hand.line = one.line
            results.pay_a_bounty(hand, name, one.attributes.get("tobalance"))


def _read_awards(hand: HandReading, players: list[Element]) -> None:
    for player in players:
        if won := _money(player, "win"):
            hand.add(Award(player.line, _of(player, "name"), won))


@lru_cache(maxsize=16)
def _facts_in(heading: str) -> dict[str, str]:
    try:
        return Elements(heading, 1).facts()
    except UnreadLineError:
        raise UnreadLineError("The XML of the session's heading is damaged.") from None


def _describe(record: HandRecord, facts: dict[str, str], game: Elements) -> None:
    kind = facts.get("gametype")
    if kind is None:
        raise UnreadLineError("The session's heading, which names the game, is missing.")
    if facts.get("startdate"):
        _set_date(record, facts["startdate"])
    record.table, record.owner = facts.get("tablename"), facts.get("nickname")
    record.table_size = int(size) if (size := facts.get("tablesize", "")).isdecimal() else None
    if "place" in facts or "tournamentname" in facts or "tournamentcode" in facts:
        record.tournament = facts.get("tournamentcode") or (record.table or "").rpartition(" ")[2]
    else:
        record.play_money = facts.get("mode", "real") != "real"
        named = facts.get("tablecurrency") or currency_in(kind) or facts.get("currency")
        record.currency = None if record.play_money else named
    _describe_game(record, kind, game)
    _describe_stakes(record, kind, facts)
    version = facts.get("client_version", "0").partition(".")[0]
    recent = version.isdecimal() and int(version[:4]) >= 25
    if facts.get("uncalled_bet_enabled") != "true" and not recent:
        record.conventions = _INCLUDING


def _describe_game(record: HandRecord, kind: str, game: Elements) -> None:
    cards = [card for one in game.rounds for card in one.cards]
    dealt = [len(one.text.split()) for one in cards if one.attributes.get("type") == "Pocket"]
    pockets = set(dealt)
    # The site has no word for Omaha with more than four cards.
    unnamed = kind.startswith("PL ") and pockets in ({5}, {6})
    set_game(record, f"{max(pockets)} card omaha {kind}" if unnamed else kind)
    if record.game == "holdem" and pockets == {4} and len(dealt) > 1:
        record.game = "omaha"
        message = "The heading says hold'em, but every player is dealt the four cards of Omaha."
        record.problems.remarks.append(Finding(Code.SITE_MISPRINT, WARNING, record.line, message))
    if "DP" in [action.attributes.get("sum") for one in game.rounds for action in one.actions]:
        record.problems.unsupported = unsupported(record.line, corrections.DISCONNECTED_ALL_IN)


def _describe_stakes(record: HandRecord, kind: str, facts: dict[str, str]) -> None:
    if "bigblind" in facts:
        set_stakes(
            record, local_amount(facts.get("smallblind", "0")), local_amount(facts["bigblind"])
        )
    elif record.tournament is None and (pair := _STAKES.search(kind)) is not None:
        set_stakes(record, local_amount(pair[1]), local_amount(pair[2]))


def _set_date(record: HandRecord, text: str) -> None:
    if (plain_date := _PLAIN_DATE.fullmatch(text)) is not None:
        set_time(record, plain_date.groups())
        return
    match = re.fullmatch(r"(\d\d?)([./-])(\w{1,3})\2(\d{4}) (\d\d?):(\d\d)(?::(\d\d))?", text)
    if match is None or not (match[3].isdecimal() or match[3].lower() in MONTHS):
        raise UnreadLineError(f"{quoted(text)} is not a date and time.")
    day = int(match[1])
    month = int(match[3]) if match[3].isdecimal() else MONTHS.index(match[3].lower()) + 1
    if match[2] == "/" and day != month and max(day, month) <= 12:
        cause = f"{quoted(text)} could give the day or the month first, so the hand has no date."
        record.problems.remarks.append(Finding(Code.UNREAD_LINE, NOTE, record.line, cause))
        return
    day, month = (month, day) if month > 12 else (day, month)
    set_time(record, (match[4], month, day, *match.groups()[4:]))


def _read_round(hand: HandReading, played: Round) -> None:
    """The cards come first, and old files list the actions out of order."""
    has_board = GAMES[hand.record.game].board_cards > 0
    for one in played.cards:
        _read_cards(hand, one, has_board)
    played.actions.sort(key=_place)
    for one in played.actions:
        _read_action(hand, one)


def _place(action: Element) -> int:
    return _number(action, "no")


def _read_cards(hand: HandReading, one: Element, has_board: bool) -> None:
    street, name = one.attributes.get("type", "").lower(), one.attributes.get("player")
    cards = suit_first_cards(one.text)
    if has_board and street in STREETS:
        earlier = [e for e in hand.events if isinstance(e, Board) and e.street == street]
        hand.add(Board(one.line, street, cards, len(earlier)))
    elif name and cards and (cards.count(UNKNOWN) < len(cards) or not has_board):
        hand.add(Dealt(one.line, name, cards))


def _read_action(hand: HandReading, one: Element) -> None:
    kind, name, amount = _of(one, "type"), _of(one, "player"), _money(one, "sum")
    if kind in _POSTS:
        hand.add(Post(one.line, name, _POSTS[kind], amount))
    elif kind in _VERBS:
        hand.add(Action(one.line, name, _VERBS[kind], amount, all_in=kind == "7"))
    elif kind == "0":
        hand.add(Action(one.line, name, FOLD))
    elif kind == "4":
        hand.add(Action(one.line, name, CHECK))
    elif kind == "23":
        hand.add(Action(one.line, name, RAISE, to=amount))
    elif kind == "9":
        hand.away += [seat for seat in hand.record.seats if seat.name == name]
    elif kind != "8":
        cause = f"An action of type {quoted(kind)} is not known."
        hand.record.problems.unread.append(unread(one.line, cause))


def _antes_of_the_absent(hand: HandReading) -> None:
    """A player may ante and then sit out, and is then dealt no cards."""
    for name in [seat.name for seat in hand.away]:
        own = [e for e in hand.events if isinstance(e, PlayerEvent) and e.player == name]
        if len(own) == 1 and isinstance(post := own[0], Post) and post.kind is ANTE:
            hand.events[hand.events.index(post)] = HouseMoney(post.line, post.amount or 0)
            cause = f"{name} antes and sits out. It stays in the pot, and is in nobody's result."
            note(hand, Code.UNVERIFIED_AMOUNTS, post.line, cause)


def _settle(hand: HandReading) -> None:
    record = hand.record
    playing = {e.player for e in hand.events if isinstance(e, (Post, Action, Dealt))}
    record.cut = not any(isinstance(event, Award) for event in hand.events)
    if record.cut and len(playing) < 2:
        hand.events.clear()
    for seat in record.seats:
        seat.dealt_in = seat.name in playing or (not hand.events and bool(seat.stack))
    record.places = places_of(hand)
    for habit in HABITS:
        habit(hand)


def _of(element: Element, name: str) -> str:
    value = element.attributes.get(name)
    if value is None:
        raise UnreadLineError(f"The `{element.tag}` on line {element.line} has no `{name}`.")
    return value


def _number(element: Element, name: str) -> int:
    text = _of(element, name)
    if not text.isdecimal() or len(text) > 3:
        raise UnreadLineError(f"{quoted(text)}, on line {element.line}, is not a number.")
    return int(text)


def _money(element: Element, name: str) -> int:
    text = element.attributes.get(name)
    return local_amount(text) if text and text != "0" else 0
