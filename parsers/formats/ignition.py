"""Ignition, Bovada and Bodog. Players are named by position, and every hand is dealt face up."""

import re
from itertools import pairwise
from typing import Final

from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.common import (
    corrections,
    first_words,
    line_handlers,
    other_readings,
    results,
)
from handaudit.parsers.common.headings import (
    YEAR_FIRST,
    in_header,
    set_game,
    set_number,
    set_stakes,
    set_time,
    usual_structure,
)
from handaudit.parsers.common.line_handlers import FIGURE, adds, plain
from handaudit.parsers.common.line_patterns import (
    CARDS,
    NAME,
    HandReading,
    Lines,
    Play,
    Plays,
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import local_amount, local_cards

_HEADER: Final = re.compile(r".{1,16} Hand #C?(\d{1,20}):? (.{1,200}?) ?- " + YEAR_FIRST)
_POSITION: Final = r"Dealer|Small Blind|Big Blind|UTG(?:\+\d)?"
_SOME_CARDS: Final = r"(?:[2-9TJQKA][cdhs] ?){2,6}"
_HELD: Final = re.compile(rf".{{0,60}}?\[({_SOME_CARDS})(?:-({_SOME_CARDS}))?\]")
_WHY: Final = r"(?: ?\([A-Za-z -]{1,20}\))?"
_WINNINGS: Final = re.compile(r"(?:^|\[Does not show\] |\b(?:HI|LOW?) )(\$?\d[\d,.]*)(?= |$)")
_WAGERS: Final = (ev.BET, ev.RAISE, ev.BET_OR_RAISE)
_COMINGS: Final = (
    r"(?:Enter|Leave)\(Auto\)|Seat (?:re-join|sit down|sit out|stand)|Table (?:enter|leave) user"
    r"|Table deposit .*|Sit ?out.*|Stand|Re-join|Ranking \d+|Prize .*|(?:Double r|R)ebuy.*"
    r"|Addon .*|BOUNTY .*|Draw for dealer .*|Set dealer.*|Player Info: .*"
)


def _header(record: HandRecord, line: str) -> None:
    match = in_header(_HEADER.match(line))
    words = match[2]
    set_number(record, match[1])
    set_time(record, match.groups()[2:])
    event, table = re.search(r"Tournament #([\w-]+)", words), re.search(r"(?:TBL|ID)#(\d+)", words)
    record.tournament, record.currency = (event[1], None) if event else (None, "USD")
    record.table = " ".join(found[1] for found in (event, table) if found) or None
    set_game(record, words, usual_structure(words))
    if (level := re.search(r"\(([\d,]+)/([\d,]+)\)", words)) is not None:
        set_stakes(record, local_amount(level[1]), local_amount(level[2]))


def _seat(hand: HandReading, match: re.Match[str]) -> None:
    """In a tournament the number is the entrant's, and the list goes round the table."""
    record, name = hand.record, match[2]
    number = int(match[1]) if record.tournament is None else len(record.seats) + 1
    hand.away.append(hand.seat(number, name, local_amount(match[3])))
    if name.startswith("Dealer"):
        record.button = number


def _stud_seat(hand: HandReading, match: re.Match[str]) -> None:
    hand.away.append(hand.seat(int(match[2]), match[1], local_amount(match[3])))


def _big_blind_or_bring_in(hand: HandReading, match: re.Match[str]) -> None:
    line, name, amount = hand.line, hand.name, local_amount(match[1])
    has_blinds = GAMES[hand.record.game].has_button
    hand.add(
        ev.Post(line, name, ev.BIG_BLIND, amount)
        if has_blinds
        else ev.Action(line, name, ev.BRING_IN, amount)
    )


def _all_in(hand: HandReading, match: re.Match[str]) -> None:
    """An all-in before the cards is a blind or an ante, and the next line says which."""
    amount = local_amount(match[1])
    if hand.dealt:
        hand.add(ev.Action(hand.line, hand.name, ev.ALL_IN, amount, all_in=True))
        return
    antes = {post.player for post in hand.posts(ev.ANTE)}
    blinds = {post.kind for post in hand.posts()} - {ev.ANTE}
    level, big = hand.record.tournament is not None, hand.name.startswith("Big Blind")
    small = hand.name.startswith("Small Blind") or (len(hand.seats) == 2 and not big)
    owes_an_ante = hand.name not in antes and not blinds and (bool(antes) or not (big or small))
    blind = ev.SMALL_BLIND if small else ev.BIG_BLIND
    kind = ev.ANTE if level and owes_an_ante else blind
    hand.add(ev.Post(hand.line, hand.name, kind, amount, True))


def _to_the_table(hand: HandReading, match: re.Match[str]) -> None:
    out = len(hand.every(ev.Board))
    hand.add(ev.Board(hand.line, STREETS[min(out, 2)], local_cards(match[1])))


def _folds_face_up(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(ev.Action(hand.line, hand.name, ev.FOLD))
    hand.add(ev.Holding(hand.line, hand.name, local_cards(match[1])))


def _showdown(hand: HandReading, match: re.Match[str]) -> None:
    """The cards given are the best five, and not the player's own."""
    hand.add(ev.Show(hand.line, hand.name, ()))
    line_handlers.best_five(hand, match[1] or "")


def _recap(hand: HandReading, match: re.Match[str]) -> None:
    """In Zone Poker the summary can be wrong about who folded, so that is not taken."""
    # In stud the players are named by their seats.
    called, words = match[2] or f"Seat+{match[1]}", match[3].strip()
    names = [name for name in hand.seats if name.removesuffix(" [ME]") == called]
    if not names:
        return
    hand.name = names[0]
    if GAMES[hand.record.game].board_cards and (held := _HELD.match(words)) is not None:
        hand.add(ev.Holding(hand.line, hand.name, local_cards(held[1])))
        line_handlers.best_five(hand, held[2] or "")
    if won := sum([local_amount(figure) for figure in _WINNINGS.findall(words)]):
        hand.add(ev.WonRecap(hand.line, hand.name, won))


def _total(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(ev.PotTotal(hand.line, local_amount(match[1])))
    if match[2]:
        hand.add(ev.Rake(hand.line, local_amount(match[2])))


def _all_in_on_the_ante(hand: HandReading) -> None:
    """A player's first chips are their ante, even if they come before everyone else's."""
    anted = {post.player for post in hand.posts(ev.ANTE)}
    for post in hand.posts():
        if post.all_in and post.player not in anted and 2 * len(anted) >= len(hand.seats):
            post.kind = ev.ANTE


def _repeats(one: ev.Event, other: ev.Event) -> bool:
    if isinstance(one, ev.PlayerEvent) and isinstance(other, ev.PlayerEvent):
        return one.player == other.player and type(one) is type(other)
    return False


def _stutters(hand: HandReading) -> None:
    """The site's download can print a line several times over. Three in a row show that it has."""
    if not any(_repeats(one, other) for one, other in pairwise(hand.events)):
        return
    lines = [text.strip() for text in hand.record.text.split("\n")]
    again = [at for at in range(1, len(lines)) if lines[at] and lines[at] == lines[at - 1]]
    extra = {hand.record.line + at for at in again if " : " in lines[at]}
    copies = [event for event in hand.events if event.line in extra]
    if any(event.line + 1 in extra for event in copies):
        hand.events[:] = [event for event in hand.events if event.line not in extra]
        line_handlers.misprint(
            hand, copies[0].line, "The site has printed lines of this hand repeatedly."
        )


def _streets_go_unprinted(hand: HandReading) -> None:
    """Old files give the board only in the summary. Each street follows a round of betting."""
    events = hand.events
    recaps = hand.every(ev.BoardRecap)
    if not recaps or hand.every(ev.Board):
        return
    if not any("Big blind/Bring in" in hand.record.line_text(event.line) for event in events):
        return
    line_handlers.habit(hand, recaps[0].line, "The site gives the board only here.")
    board, ends = recaps[0].cards, _ends_of_rounds(hand)
    streets = zip(STREETS, (board[:3], board[3:4], board[4:]), ends, strict=False)
    for street, cards, at in reversed(list(streets)):
        if cards:
            events.insert(at, ev.Board(events[at - 1].line, street, cards))


def _ends_of_rounds(hand: HandReading) -> list[int]:
    posts = hand.posts()
    able = {seat.name for seat in hand.record.seats if seat.dealt_in}
    able -= {post.player for post in posts if post.all_in}
    due, ends, last = set(able), list[int](), len(posts)
    bet_made = True
    for at, event in enumerate(hand.events, 1):
        if isinstance(event, ev.Action):
            opens = event.verb in _WAGERS or (event.verb is ev.ALL_IN and not bet_made)
            bet_made = bet_made or opens
            due, last = (set(able) if opens else due) - {event.player}, at
            if event.all_in or event.verb is ev.FOLD:
                able -= {event.player}
            if not due:
                due, ends, bet_made = set(able), [*ends, at], False
    return [*ends, last, last, last]


READER: Final = Site(
    name="ignition",
    conventions=Conventions(
        uncalled_in_pot=True,
        small_posts_live=True,
        most_rake_percent=5,
        rake_needs_a_flop=True,
        names_hidden=True,
    ),
    header=re.compile(first_words.IGNITION),
    header_mark=" Hand #",
    read_header=_header,
    tidy=lambda text: text.replace("  [ME]", " [ME]"),
    seating=Lines(
        (r"Seat (\d{1,6}): (.{1,30}) \((\S{1,24}) in chips\)", _seat),
        (r"(Seat\+(\d\d?)(?: \[ME\])?): (\S{1,24}) in chips", _stud_seat),
        (r"(?:Table|Player|Seating) Info: .*", ignore),
    ),
    after_name=" : ",
    plays=Plays(
        (rf"Folds?{_WHY}", plain(ev.FOLD)),
        (rf"Checks{_WHY}", plain(ev.CHECK)),
        (rf"Calls?{_WHY} {FIGURE}", adds(ev.CALL)),
        (rf"(?:Bets(?: chip info)?|D(?:ouble)? bets){_WHY} {FIGURE}", adds(ev.BET)),
        (
            rf"(?:Raises{_WHY}|(All-in)\(raise(?:-timeout)?\)) {FIGURE}(?: to {FIGURE})?",
            # Old files give only the total.
            # An all-in that opens the betting may be called a raise too.
            lambda m: Play(
                ev.BET_OR_RAISE if m[1] else ev.RAISE,
                local_amount(m[2]) if m[3] else None,
                local_amount(m[3] or m[2]),
                None,
                bool(m[1]),
            ),
        ),
        (rf"Bring_in chip{_WHY} {FIGURE}", adds(ev.BRING_IN)),
        (rf"Ante chip {FIGURE}", adds(ev.ANTE)),
        (rf"(?:Ante/)?Small [Bb]lind {FIGURE}", adds(ev.SMALL_BLIND)),
        (rf"(?:Big [Bb]lind|Posts chip) {FIGURE}", adds(ev.BIG_BLIND)),
        (rf"Posts dead chip {FIGURE}", adds(ev.BOTH_BLINDS)),
    ),
    lines=Lines(
        (r"\*\*\* HOLE CARDS \*\*\*", line_handlers.cards_are_dealt),
        (r"\*\*\* (FLOP|TURN|RIVER) \*\*\*(.*)", line_handlers.named_street),
        (r"\*\*\* ([3-7])[A-Za-z]{2} STREET \*\*\*", line_handlers.numbered_street),
        (rf"Card (?:dealt to|to the) table {CARDS}", _to_the_table),
        (rf"{NAME} : Card dealt to a spot() {CARDS}", line_handlers.dealt),
        (rf"{NAME} : Big blind/Bring in{_WHY} {FIGURE}", _big_blind_or_bring_in),
        (rf"{NAME} : All-in(?:\(timeout\))? {FIGURE}", _all_in),
        (rf"{NAME} : Return uncalled portion of bet {FIGURE}", line_handlers.payment(ev.Refund)),
        (rf"{NAME} : Does not show(?: {CARDS})?.*", line_handlers.cards(ev.Holding)),
        (rf"{NAME} : Mucks {CARDS}.*", line_handlers.cards(ev.Muck)),
        (rf"{NAME} : Folds & [Ss]hows {CARDS}.*", _folds_face_up),
        (rf"{NAME} : Showdown(?: {CARDS})?.*", _showdown),
        (rf"{NAME} : Hand [Rr]esult(?:-Side [Pp]ot)? {FIGURE}", line_handlers.award),
        (rf"{NAME} : Ranking (\d{{1,7}})", lambda hand, m: results.finishes(hand, m[1])),
        (
            rf"{NAME} : Prize (?:Cash \[(.*)\]|Tournament Ticket.*)",
            lambda hand, m: results.wins_a_prize(hand, m[1]),
        ),
        (rf"{NAME} : BOUNTY PRIZE \[(.*)\]", results.wins_a_bounty),
        (rf"{NAME} : (?:Rebuyin|Double rebuys|Addon)() .*", results.rebuys),
        (rf"(?:.{{1,30}} : )?(?:{_COMINGS})", ignore),
    ),
    damaged=re.compile(
        r"^Seat |^Card dealt| : (?:Fold|Check|Call|Bet|Raise|All-in|Hand|Card|Return)"
    ),
    summary_mark="*** SUMMARY ***",
    ends_at_summary=True,
    summary=Lines(
        (r"Total Pot ?\((\S{1,24})\)(?: \| Rake \((\S{1,24})\))?", _total),
        (rf"Board {CARDS}", line_handlers.board_recap),
        (rf"Seat[ +](\d+): ?({_POSITION})?(.*)(?<! in chips\))", _recap),
    ),
    marks=("Card dealt to a spot", "*** HOLE CARDS ***"),
    habits=(
        _stutters,
        _all_in_on_the_ante,
        _streets_go_unprinted,
        corrections.stakes_from_the_play,
        corrections.level_runs_ahead,
        corrections.posts_by_their_size,
        corrections.hides(r".*", owner=r".* \[ME\]"),
    ),
    other_readings=(other_readings.streets_left_empty,),
).reader()
