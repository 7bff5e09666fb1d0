"""The tables of PokerStars' seats and play."""

import re
from typing import Final

from handaudit.engine.core.games import GAMES, STREETS
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BOTH_BLINDS,
    BRING_IN,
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
    Draw,
    Holding,
    Muck,
    Refund,
    Show,
)
from handaudit.parsers.common import line_handlers, results
from handaudit.parsers.common.line_patterns import (
    AFTER_SEAT,
    AMOUNT,
    CARDS,
    NAME,
    HandReading,
    Lines,
    Play,
    Plays,
    ignore,
    seat_number,
)
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.errors import UnreadLineError

BOARDS: Final = {"": 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
STUD_STREETS: Final = {
    "3rd STREET": "third street",
    "4th STREET": "fourth street",
    "5th STREET": "fifth street",
    "6th STREET": "sixth street",
    "RIVER": "seventh street",
}
_HEADINGS: Final = [(f"*** {street.upper()} *** [", street) for street in STREETS]
_ALL_IN: Final = r"( and is all-in| and has reached the \S{1,30} cap)?"
_POSTS: Final = {
    "posts small blind": SMALL_BLIND,
    "posts big blind": BIG_BLIND,
    "posts button blind": BIG_BLIND,
    "posts small & big blinds": BOTH_BLINDS,
    "posts the ante": ANTE,
    "posts ante": ANTE,
    "posts missed blind": DEAD,
    "posts dead blind": DEAD,
    "posts straddle": STRADDLE,
    "straddle": STRADDLE,
}
_SITS_OUT: Final = ": sits out|: is sitting out| will be allowed to play after the button"


def _table(hand: HandReading, match: re.Match[str]) -> None:
    record = hand.record
    record.table = match[1]
    record.table_size = int(match[2]) if match[2] else None
    record.button = int(match[4]) if match[4] else None
    if match[3]:
        record.currency, record.play_money = None, True
    elif "(Real Money)" in match[0]:
        record.play_money = False


def _seat(hand: HandReading, match: re.Match[str]) -> None:
    number, name, stack, rest = match.groups()
    seat = hand.seat(int(number), name, printed_amount(stack))
    if " out" in rest:
        # In a tournament, a player who sits out is still dealt in.
        if hand.record.tournament is None or "out of hand" in rest:
            hand.away.append(seat)
    elif seat.stack == 0:
        hand.away.append(seat)


def _plain_seat(hand: HandReading, text: str) -> bool:
    """Seats and streets seldom repeat, so no match of theirs is remembered. This is quicker."""
    number = seat_number(text)
    if number < 0 or not text.endswith(" in chips)"):
        return False
    bracket = text.rfind(" (")
    if bracket <= AFTER_SEAT:
        return False
    stack = printed_amount(text[bracket + 2 : -10])
    seat = hand.seat(number, text[AFTER_SEAT:bracket], stack)
    if not stack:
        hand.away.append(seat)
    return True


def _damaged_seat(hand: HandReading, match: re.Match[str]) -> None:
    raise UnreadLineError("The seat could not be read.")


SEATING: Final = Lines(
    (r"Seat (\d{1,3}): (.+) \(([^(]{0,60}) in chips(.{0,200})", _seat),
    (
        r"Table ['‘’](.*)['’](?:\(\d{1,20}\))?(?: |$)"
        r"(?:(\d{1,3})-max(?: |$))?(\(Play Money\)(?: |$))?"
        r"(?:\((?:Real )?Money(?: \d{1,3})?\) )?(?:Seat #(\d{1,3}) is the button)?.*",
        _table,
    ),
    (r"Seat .* in chips.*", _damaged_seat),
    shortcut=_plain_seat,
)

PLAYS: Final = Plays(
    (r"folds(?: \(disconnect\))?", lambda m: Play(FOLD)),
    (r"checks", lambda m: Play(CHECK)),
    (rf"calls {AMOUNT}{_ALL_IN}", lambda m: Play(CALL, printed_amount(m[1]), all_in=bool(m[2]))),
    (rf"bets {AMOUNT}{_ALL_IN}", lambda m: Play(BET, to=printed_amount(m[1]), all_in=bool(m[2]))),
    (
        rf"raises {AMOUNT} to {AMOUNT}{_ALL_IN}",
        lambda m: Play(RAISE, by=printed_amount(m[1]), to=printed_amount(m[2]), all_in=bool(m[3])),
    ),
    (
        rf"(?:raises|completes it) to {AMOUNT}{_ALL_IN}",
        lambda m: Play(RAISE, to=printed_amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"brings[ -]in (?:for|low|high) {AMOUNT}{_ALL_IN}",
        lambda m: Play(BRING_IN, printed_amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"({'|'.join(_POSTS)}) {AMOUNT}{_ALL_IN}",
        lambda m: Play(_POSTS[m[1]], printed_amount(m[2]), all_in=bool(m[3])),
    ),
)


def _street(hand: HandReading, match: re.Match[str]) -> None:
    run, street, cards = match.groups("")
    if not GAMES[hand.record.game].has_button and street == "RIVER":
        hand.add(Board(hand.line, STUD_STREETS[street], read_cards(cards.strip(" []"))))
        return
    earlier, _, new = cards.rpartition("[")
    if not new.endswith("]"):
        raise UnreadLineError("The street's cards could not be read.")
    before = read_cards(earlier.strip(" []")) if len(earlier) > 1 else ()
    hand.events.append(Board(hand.line, street.lower(), read_cards(new[:-1]), BOARDS[run], before))


def _first_card(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(Board(hand.line, "preflop", read_cards(match[1])))


def _plain_street(hand: HandReading, text: str) -> bool:
    if len(text) < len("*** FLOP *** [") or ord(text[0]) != ord("*") or not text.endswith("]"):
        return False
    for heading, street in _HEADINGS:
        if text.startswith(heading) and GAMES[hand.record.game].has_button:
            earlier, _, new = text[len(heading) : -1].rpartition("] [")
            if "[" in new:
                return False
            before = read_cards(earlier.strip(" []")) if earlier else ()
            hand.events.append(Board(hand.line, street, read_cards(new), 0, before))
            return True
    return False


def _stud_street(hand: HandReading, match: re.Match[str]) -> None:
    hand.dealt = True
    if match[1] != "3rd STREET":
        hand.add(Board(hand.line, STUD_STREETS[match[1]], ()))


def _draw_round(hand: HandReading, match: re.Match[str]) -> None:
    single = GAMES[hand.record.game].round_named("draw") is not None and match[1] != "SECOND "
    hand.add(Board(hand.line, "draw" if single else f"{match[1] or ''}draw".lower(), ()))


def _dealt(hand: HandReading, match: re.Match[str]) -> None:
    earlier = read_cards(match[1]) if match[1] else ()
    hand.events.append(Dealt(hand.line, hand.name, read_cards(match[2]), earlier))


def _stands_pat(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(Draw(hand.line, hand.name, 0))
    if match[1]:
        hand.add(Holding(hand.line, hand.name, read_cards(match[1])))


def _award(hand: HandReading, match: re.Match[str]) -> None:
    pot: int | None = None
    if match[2]:
        pot = 0 if match[2] == "main " else int(match[3] or 1)
    hand.events.append(Award(hand.line, hand.name, printed_amount(match[1]), pot))


def _award_to_a_stranger(hand: HandReading, match: re.Match[str]) -> None:
    hand.add(Award(hand.line, match[1], printed_amount(match[2])))


def _fold_face_up(hand: HandReading, match: re.Match[str]) -> None:
    line, name = hand.line, hand.name
    hand.add(Action(line, name, FOLD))
    hand.add(Holding(line, name, read_cards(match[1])))


def _sits_out(hand: HandReading, match: re.Match[str]) -> None:
    if not hand.dealt and hand.record.tournament is None:
        hand.away.append(hand.seats[hand.name])


def _cancelled(hand: HandReading, match: re.Match[str]) -> None:
    hand.record.void, hand.record.void_line = True, hand.line


PLAY_LINES: Final = Lines(
    (r"\*\*\* (?:HOLE CARDS|DEALING HANDS) \*\*\*", line_handlers.cards_are_dealt),
    (rf"\*\*\* (?:(FIRST|SECOND|THIRD) )?({'|'.join(STREETS).upper()}) \*\*\*(.*)", _street),
    # For a time the site ran this heading of Courchevel into the one before it.
    (r"\*\*\* .{0,60}?PRE-FLOP \*\*\* \[(..)\]", _first_card),
    (r"\*\*\* (?:[A-Z]{1,9} )?SHOW ?DOWN \*\*\*", ignore),
    (r"\*\*\* (3rd STREET|[456]th STREET) \*\*\*", _stud_street),
    (r"\*\*\* (FIRST |SECOND |THIRD )?DRAW \*\*\*", _draw_round),
    (rf"Dealt to {NAME}", ignore),
    (rf"Dealt to {NAME}(?: {CARDS})? {CARDS}", _dealt),
    (
        rf"Uncalled bet \(([^)]{{0,60}})\) returned to {NAME}",
        lambda hand, m: hand.add(Refund(hand.line, hand.name, printed_amount(m[1]))),
    ),
    (rf"{NAME} collected {AMOUNT} from (?:the )?(main |side )?pot(?:[- ](\d\d?))?", _award),
    (rf"{NAME}:(?: doesn't show hand)?", ignore),
    (rf"{NAME}: shows {CARDS}(?: \(.*\))?", line_handlers.cards(Show, read_cards)),
    (rf"{NAME}: mucks(?: hand)?(?: {CARDS})?", line_handlers.cards(Muck, read_cards)),
    (rf"{NAME}: folds {CARDS}", _fold_face_up),
    (rf"{NAME}: discards (\d\d?) cards?(?: {CARDS})?", line_handlers.discards(read_cards)),
    (rf"{NAME}: stands pat(?: on {CARDS})?", _stands_pat),
    (
        rf"{NAME} cashed out the hand for {AMOUNT}(?: \| Cash Out Fee \S+)?",
        line_handlers.payment(CashOut, printed_amount),
    ),
    (rf"{NAME}(?:{_SITS_OUT})", _sits_out),
    (r"Hand cancelled", _cancelled),
    (
        rf"{NAME} finished the tournament(?: in (\d{{1,7}})\w\w place)?(?: and received (.+?))?\.?",
        lambda hand, m: results.finishes(hand, m[1], m[2]),
    ),
    (
        rf"{NAME} wins the tournament(?: and receives (.+?))? - congratulations!",
        lambda hand, m: results.finishes(hand, "1", m[1] or "a ticket"),
    ),
    (
        rf"{NAME} wins (?:an entry to tournament .*|an? '(\W\d\S*)?.*' ticket)",
        lambda hand, m: results.wins_a_prize(hand, m[1]),
    ),
    (
        rf"{NAME} wins (?:the )?{AMOUNT} (?:bounty )?for (?:eliminating|splitting the) .*",
        results.wins_a_bounty,
    ),
    (rf"(.{{1,200}}) split the {AMOUNT} bounty for eliminating .*", results.share_a_bounty),
    (rf"{NAME} (?:re-buys|takes the add-on) and receives \S+ chips(?: for (.+))?", results.rebuys),
    (rf"(.{{1,100}}) collected {AMOUNT} from (?:main |side )?pot(?:-\d\d?)?", _award_to_a_stranger),
    shortcut=_plain_street,
)

DAMAGED: Final = re.compile(
    r"^Seat |^Uncalled bet |^Dealt to .*\[|(?<=.)(?: collected | cashed out the hand |: (?:folds"
    r"|checks|calls|bets|raises|posts|shows|mucks|brings|discards|stands|Pays|Receives))"
)

# Comings and goings, and tournament prizes, none of which is played for in the hand.
IGNORED: Final = re.compile(
    rf"(?:{_SITS_OUT})$| (?:"
    r"(?:leaves|joins) the table(?: at seat #\d+)?|is (?:dis)?connected|is sitting out|has returned"
    r"|has timed out(?: while (?:being )?disconnected)?|was removed from the table.{0,60}"
    r"|finished the tournament.{0,80}|wins the tournament.{0,80}"
    r"|wins an? (?:entry|.{0,150}(?:[Tt]icket|[Ss]eat|[Pp]ackage)).{0,80}"
    r"|(?:wins|split) (?:the )?\S{1,30} (?:bounty )?"
    r"for (?:eliminating|splitting the elimination) .{0,300}"
    r"|re-buys and receives .{0,80}|takes the add-on.{0,80}|Table deposit \S+)$"
    r"|^(?:Betting is capped|No low hand qualified|Hand was run \w+(?: times)?"
    r"|Pair on board - a double bet is allowed|The deck is reshuffled)$"
)


def is_chat(text: str) -> bool:
    return text.endswith('"') and ' said, "' in text
