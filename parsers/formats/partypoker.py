"""partypoker, in its older format and its current one, which share a banner.

An uncalled bet is part of its player's award. Only the current format prints a summary.
"""

import re
from dataclasses import replace
from statistics import multimode
from typing import Final

from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import quoted
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord
from handaudit.parsers.common import corrections, line_handlers, results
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
    ignore,
)
from handaudit.parsers.common.line_reader import Site
from handaudit.parsers.common.locales import currency_in, local_amount, local_cards
from handaudit.parsers.errors import UnreadLineError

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
_UNPLACED: Final = 100
_WIN: Final = r"wins (?:Lo |Hi )?\(?([^ )]{1,24})(?: [A-Za-z]{3,5})?\)?"
_FROM: Final = r"(?: from (?:the )?(main|side) pot(?: #?(\d\d?))?)?(?: with (?!.* wins ).*|\.)?"


def _header(record: HandRecord, line: str) -> None:
    number = in_header(re.search(r"or Game (\w{1,40})", line), "has no hand number")
    set_number(record, number[1])


def _game(hand: HandReading, match: re.Match[str]) -> None:
    record, (words, month, day, hour, minute, second, zone, year) = hand.record, match.groups()
    if month[:3].lower() not in MONTHS:
        raise UnreadLineError("The month is not in English. Set the client to English.")
    set_time(record, (year, MONTHS.index(month[:3].lower()) + 1, day, hour, minute, second), zone)
    event = re.search(r"(?:Trny: ?|Tournament #)(\d+)|Buy-?in|Tourney", words)
    numbered = re.search(r"(?:Trny: ?|Tournament #)(\d+)", words)
    if event is None:
        record.tournament, record.currency = None, currency_in(words)
    else:
        record.tournament = numbered[1] if numbered else ""
        record.currency = None
    if (entry := _ENTRY.search(words)) is not None:
        record.terms = results.entry_terms(entry[1] or "+".join(filter(None, entry.groups()[1:])))
    set_game(record, words, FIXED_LIMIT)
    if (pair := re.search(_PAIR, words.replace("Hi/Lo", ""))) is not None:
        set_stakes(record, local_amount(pair[1]), local_amount(pair[2]))
    if "Game Table" in words:
        record.conventions = _CURRENT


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


def _post(hand: HandReading, match: re.Match[str]) -> None:
    """One who sits down as the hand begins is left off its seats, or is listed with no chips."""
    name, kind = match[1], ev.SMALL_BLIND if match[2] == "small" else ev.BIG_BLIND
    if name not in hand.seats and hand.record.conventions is _OLDER and not hand.record.tournament:
        hand.seat(_UNPLACED + len(hand.seats), name, None)
    if name not in hand.seats:
        raise UnreadLineError(f"{quoted(name)} is not in any seat.")
    if hand.seats[name].stack == 0 and f"{name} has joined" in hand.record.text:
        hand.seats[name].stack = None
    hand.add(ev.Post(hand.line, name, ev.BOTH_BLINDS if match[3] else kind, local_amount(match[4])))


def _place_the_newcomers(hand: HandReading) -> None:
    """Each newcomer sits next to the player who comes before them in the first round."""
    seats, size = hand.record.seats, hand.record.table_size or 10
    posts = [e for e in hand.events if isinstance(e, ev.Post) and e.kind is not ev.ANTE]
    blinds = {post.kind: post.player for post in reversed(posts)}
    order = [blinds[kind] for kind in (ev.SMALL_BLIND, ev.BIG_BLIND) if kind in blinds]
    order = list(dict.fromkeys(order + [e.player for e in hand.events if isinstance(e, ev.Action)]))
    for seat in [seat for seat in seats if seat.number >= _UNPLACED]:
        before = hand.seats.get(order[order.index(seat.name) - 1]) if seat.name in order else None
        held = {other.number: other for other in seats}
        onward = [(before.number + step) % size + 1 for step in range(size)] if before else []
        playing = [at for at, n in enumerate(onward) if n in held and held[n].dealt_in]
        free = onward[: min(playing, default=0)]
        if not free:
            raise UnreadLineError(f"{quoted(seat.name)} posts, and no seat is free for them.")
        seat.number = min(free, key=held.__contains__)
        seats[:] = [other for other in seats if other is not held.get(seat.number)]


def _two_lines(hand: HandReading, match: re.Match[str]) -> None:
    """The Mac client runs the last lines of a hand together."""
    if not all(_LINES.read(hand, part) for part in match.groups()):
        raise UnreadLineError("The line is damaged, or in words that are not known.")


def _is_all_in(hand: HandReading, match: re.Match[str]) -> None:
    last = next((e for e in reversed(hand.events) if isinstance(e, (ev.Action, ev.Post))), None)
    if last is None or last.player != hand.name:
        posts = [e for e in hand.events if isinstance(e, ev.Post) and e.player == hand.name]
        if not posts:
            raise UnreadLineError("This follows no chips of the player's.")
        last = posts[-1]
    last.all_in = True


def _pots(hand: HandReading, match: re.Match[str]) -> None:
    parts = re.findall(r"(Pot(?: \d+)?|Rake): ?(\S+)", match[0])
    rake = sum(local_amount(amount) for name, amount in parts if name == "Rake")
    hand.add(ev.PotTotal(hand.line, sum(local_amount(amount) for _, amount in parts)))
    hand.add(ev.Rake(hand.line, rake))


def _balance(hand: HandReading, match: re.Match[str]) -> None:
    """The line repeats its own sums, so each is held to the others."""
    line, name, rest = hand.line, hand.name, match[3]
    figures = {
        word: local_amount(amount.rstrip(","))
        for word, amount in re.findall(r"(bet|collected|lost|net) \+?([^\s\[]*\d[^\s\[]*)", rest)
    }
    balance, stack = local_amount(match[2]), hand.seats[name].stack or 0
    gain = figures.get("net", 0) - figures.get("lost", 0)
    sums = figures["collected"] - figures.get("bet", 0) if "collected" in figures else gain
    if gain + UNIT == sums and balance == stack + sums:
        line_handlers.misprint(hand, line, f"The site prints {name}'s net one chip short.")
        gain = sums
    if gain != sums or balance != stack + gain:
        line_handlers.contradiction(
            hand, f"{name}'s balance does not follow from their stack and result."
        )
    if (held := re.search(r"\[([^\]]{4,40})\]", rest)) is not None:
        hand.add(ev.Show(line, name, local_cards(held[1])))
        line_handlers.best_five(hand, rest.rpartition(" -- ")[2].rstrip(" ]"))
    if "collected" in figures and match[1]:
        hand.add(ev.CashOut(line, name, figures["collected"]))
    elif "collected" in figures:
        hand.add(ev.Award(line, name, figures["collected"]))
    if "sits out" not in rest and not match[1] and balance == stack + gain:
        hand.add(ev.FinalStack(line, name, balance))
    playing = {event.player for event in hand.events if isinstance(event, (ev.Post, ev.Action))}
    hand.summed_up.add(name)
    hand.complete = playing <= hand.summed_up


def _ante_from_the_posts(hand: HandReading) -> None:
    antes = [post.amount or 0 for post in hand.posts(ev.ANTE)]
    if antes and hand.record.conventions is _OLDER:
        hand.record.stakes = replace(hand.record.stakes, ante=max(multimode(antes)))


def _current_names_are_no_people(hand: HandReading) -> None:
    if hand.record.conventions is _CURRENT:
        _HIDE(hand)


_HIDE: Final = corrections.hides(r"Player\d+")
_NOTICES: Final = re.compile(
    r" has (?:joined|left) the table\.?$|^has joined|^Game #\d+ starts|^#Game No"
    r"| is sitting out\.?$"
    r"| (?:could|did) not respond in time|time bank| finished in \d|^Congratulations"
    r"| (?:has been|is) (?:re|dis)?connected|^>?You have |^Due to |^There was no qualifying"
    r"| opted for cash-out| probabilt?i?ty is | Cashout Amount is "
    r"| Cash-out Premium | wins the button| - Selects "
    r"|^Creating (?:Main|Side) Pot| opens$| shows ?[\dA,]+ +for low| has been moved| will be using"
    r"|^Connection Lost| has (?:rebought|added|topped)| adds \S+( USD)? chips"
)

_LINES: Final = Lines(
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
    (rf"(?:.* is sitting out)?(.{{1,100}}) posts (small|big) blind( \+ dead)?{IN_BRACKETS}", _post),
    (r"(.{1,400}?[a-z]\.)([^ .].{0,100} wins .*)", _two_lines),
)

READER: Final = Site(
    name="partypoker",
    conventions=_OLDER,
    header=re.compile(r"\*{5} Hand History [Ff]or Game "),
    read_header=_header,
    joined_header=lambda before, line: not before.strip("\0\ufeff "),
    tidy=lambda text: re.sub(r"  +", " ", text.replace("\0", "").replace(" – ", " - ")),
    last_words=re.compile(r"(?: [A-Z]{3}| chips| with .*\.|\(folded\)|\]|, (?:lost |net \+)\S+)$"),
    seating=Lines(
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
        (r"[Ss]eat ?(\d\d?): (.{1,100}?) +\( ?([^()]{1,30}?) ?\)(?: - VPIP.*)?", _seat),
        (r"Trny: ?\d+ Level: ?\d+", ignore),
        (
            r"(?:Blinds|Stakes)(?:-Antes)? ?\(([^/]{1,20})/([^-)]{1,20})(?:-[^)]{1,20})?\)",
            lambda hand, m: set_stakes(hand.record, local_amount(m[1]), local_amount(m[2])),
        ),
    ),
    after_name=" ",
    plays=Plays(
        (r"folds\.?", plain(ev.FOLD)),
        (r"checks\.?", plain(ev.CHECK)),
        (rf"calls{IN_BRACKETS}", adds(ev.CALL)),
        (rf"(?:double )?bets{IN_BRACKETS}", adds(ev.BET)),
        (rf"(?:raises|completes){IN_BRACKETS}", adds(ev.RAISE)),
        (r"raises (\S+) to (\S+)", line_handlers.raises),
        (rf"is all-In {IN_BRACKETS}", adds(ev.ALL_IN, all_in=True)),
        (rf"bring-ins{IN_BRACKETS}", adds(ev.BRING_IN)),
        (rf"posts ante{IN_BRACKETS}", adds(ev.ANTE)),
        (rf"(?:posts )?straddles?{IN_BRACKETS}", adds(ev.STRADDLE)),
    ),
    lines=_LINES,
    ignored=_NOTICES,
    damaged=re.compile(
        r"^Seat |^Dealt to | (?:calls|bets|raises|posts|shows|wins|balance|is all-In) "
    ),
    summary_mark="** Summary **",
    summary=Lines(
        (r"Main Pot: .*", _pots),
        (rf"{NAME} Cash-out Premium .*", ignore),
        (rf"Board: {CARDS}", line_handlers.board_recap),
        (
            rf"{NAME}( Cashed out)? balance (\S{{1,24}}?),? ((?:bet|lost|didn|sits|coll).*)",
            _balance,
        ),
    ),
    marks=("** Dealing down cards **", "** Dealing Flop **"),
    habits=(
        _place_the_newcomers,
        corrections.stakes_from_the_play,
        _ante_from_the_posts,
        corrections.newcomer_behind_the_button,
        _current_names_are_no_people,
    ),
).reader()
