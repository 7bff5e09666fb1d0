"""What may follow a player's name: the table of phrases."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.wording import LIKELY, did_you_mean, quoted
from handaudit.engine.record.events import (
    ALL_IN,
    ANTE,
    BET,
    BET_OR_RAISE,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    DEAD,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    THIRD_BLIND,
    Action,
    Award,
    Dealt,
    Draw,
    Event,
    Muck,
    Pip,
    Post,
    Refund,
    Show,
)
from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    CHANGE_SEAT,
    FINISH,
    HAS,
    LEAVE_TABLE,
    LOAN,
    PAYMENT,
    SIT_IN,
    SIT_OUT,
    TIME_CHARGE,
    TIP,
    Move,
)
from handaudit.engine.record.spoken import Gesture, Shorthand, Slang, Takes
from handaudit.engine.record.tournament import Sale
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.terms import read_price
from handaudit.parsers.formats.dealer_log.typed_cards import HAND_NAME, held_cards, some_cards

Make = Callable[[int, str, re.Match[str]], Event | Move]

MOVE_VERBS: Final = (
    "buys in",
    "cashes out",
    "sits out",
    "sits in",
    "tips",
    "pays",
    "lends",
    "rebuys",
    "enters",
    "finishes",
)
VERBS: Final = (
    *("folds", "checks", "calls", "bets", "raises", "all-in", "posts", "dealt", "shows", "mucks"),
    *("returned", "wins", "declines", "pips", "brings in", "completes", "draws", "discards"),
    *("stands pat", "puts in", "says", "limps", "opens", "shoves", "straddles"),
    *MOVE_VERBS,
)
BUYS_IN: Final = (
    r"(?:(?:buys?|bought)[ -]?in|join(?:s|ed)|(?:sits|sat) down|arrives|enters the game)"
)
_MOST_CHIPS: Final = 200
_POSTS: Final = {
    "small blind": SMALL_BLIND,
    "sb": SMALL_BLIND,
    "big blind": BIG_BLIND,
    "bb": BIG_BLIND,
    "third blind": THIRD_BLIND,
    "ante": ANTE,
    "straddle": STRADDLE,
    "dead small blind": DEAD,
    "dead blind": DEAD,
    "dead": DEAD,
}
ENTERS: Final = r"(?:(?:re-?)?enter(?:s|ed)|re-?buys?|rebought|add(?:s|ed)?[ -]?on)"
_PLACES: Final = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
_COUNTS: Final = ("none", "one", "two", "three", "four", "five")
_FIGURE: Final = r"([^a-z ](?:(?![,;] [a-z]).){0,40}?|(?:usd|eur|gbp) ?\d.{0,30}?)"
_ALL_IN: Final = r"(,? \(?(?:and )?(?:is )?all[ -]?in\)?)?"


def _amount(text: str | None) -> int | None:
    return None if text is None else typed_amount(text)


def _post(line: int, name: str, match: re.Match[str]) -> Post:
    kind = _POSTS[match[1].replace("-", " ")]
    return Post(line, name, kind, _amount(match[2]), bool(match[3]))


def _slang(slang: Slang) -> Make:
    return lambda line, name, m: Shorthand(line, name, slang, _amount(m[1]), bool(m[2]))


def _dealt(line: int, name: str, match: re.Match[str]) -> Dealt:
    return Dealt(line, name, held_cards(match[1]) or some_cards(""))


def _gesture(line: int, name: str, match: re.Match[str]) -> Gesture:
    said = (match["word"] or "").replace(" ", "-").replace("allin", "all-in").removeprefix("re-")
    chips: list[int] = []
    for word in re.split(r",? (?:and |\+ )?", match["chips"]) if match["chips"] else []:
        times, _, size = word.rpartition("x")
        if not (times or "1").isdecimal() or not 0 < int(times[:9] or 1) <= _MOST_CHIPS:
            raise UnreadLineError(f"{quoted(word)} is not a chip. Write them like `100 3x25`.")
        chips += [typed_amount(size)] * int(times or 1)
    pushed = sum(chips) if chips else _amount(match["pushed"] or match["chip"])
    chips = [pushed] if pushed and match["chip"] else chips
    amount = _amount(match["amount"] or match["alone"])
    if pushed == 0 or amount == 0 or 0 in chips:
        raise UnreadLineError("No chips are no action.")
    return Gesture(line, name, said, amount, pushed, tuple(chips))


def _between(kind: str) -> Make:
    """The reader knows the players, and so puts the other's name right."""

    def make(line: int, name: str, match: re.Match[str]) -> Move:
        other, amount = match["to"] or match["other"], match["first"] or match["amount"]
        figure, hand = typed_amount(amount), match["hand"]
        return Move(line, kind, name, name.casefold(), figure, other=other, hand=hand)

    return make


def _moves_to(line: int, name: str, match: re.Match[str]) -> Move:
    kind, seat = LEAVE_TABLE if match[1] else CHANGE_SEAT, match[2] or match[3]
    number = int(seat) if seat else None
    return Move(line, kind, name, name.casefold(), seat=number, other=match[1] or "")


def _award(line: int, name: str, match: re.Match[str]) -> Award:
    pot = 0 if match[2] else None if match[3] is None else int(match[4] or 1)
    return Award(line, name, _amount(match[1]), pot)


def _pot_first(line: int, name: str, match: re.Match[str]) -> Award:
    pot = None if match[1] is None else 0 if match[1] == "main" else int(match[2] or 1)
    return Award(line, name, _amount(match[3]), pot)


def _seat_first(line: int, name: str, match: re.Match[str]) -> Move:
    return Move(line, BUY_IN, name, name.casefold(), typed_amount(match[2]), int(match[1]))


def _sale(line: int, name: str, match: re.Match[str]) -> Move:
    word, seat = match["verb"], int(match["seat"]) if match["seat"] else None
    verb = "adds on" if word.startswith("add") else "enters" if word.startswith("ent") else "rebuys"
    if verb == "adds on" and match["price"] is None:
        raise UnreadLineError("Give the price and the chips, such as `adds on 10 for 2000`.")
    sale = Sale(verb, read_price(match["price"]) if match["price"] else None)
    chips = _amount(match["chips"])
    return Move(line, BUY_IN, name, name.casefold(), chips, seat, sale=sale)


def _finishes(line: int, name: str, match: re.Match[str]) -> Move:
    place = _PLACES.index(match[1]) + 1 if match[1] in _PLACES else int(match[1])
    return Move(line, FINISH, name, name.casefold(), _amount(match[2]), place=place)


def _count(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS.index(word)


def _draw(line: int, name: str, match: re.Match[str]) -> Draw:
    return Draw(line, name, _count(match[1]))


def _discards(line: int, name: str, match: re.Match[str]) -> Draw:
    cards = some_cards(match[1])
    return Draw(line, name, len(cards), cards)


def _move(kind: str) -> Make:
    def make(line: int, name: str, match: re.Match[str]) -> Move:
        amount, seat = (*match.groups(), None, None)[:2]
        return Move(line, kind, name, name.casefold(), _amount(amount), int(seat) if seat else None)

    return make


_PUSHED: Final = (
    r"(?:puts?|push(?:es|ed)?|throws?|threw|toss(?:es|ed)?)(?: in| out)? (?:(?:a |one )?chips? "
    r"(?P<chips>.{1,80})|(?:a|one) (?P<chip>[^a-z ]\S{0,20}) chip|(?P<pushed>[^a-z ].{0,30}))"
)
_AND_RAISES: Final = r",? (?:and|then|and then)(?: says)? (?:i )?raises?(?: [^,]{1,20})?"
_SAID: Final = (
    r"""(?:says?|said|announces?|declares?) ["'“‘]?"""
    r"(?:(?:i )?(?P<word>(?:re-)?raise|bet|call|check|fold|all[ -]?in|pot)"
    r"(?: (?:to )?(?P<amount>[^a-z ].{0,30}?))?|(?P<alone>[^a-z ].{0,30}?))"
    r"""["'”’]?"""
    rf"(?:(?<=call){_AND_RAISES})?"
)
_TO_ANOTHER: Final = (
    r" (?:(?P<first>[^a-z ]\S{0,30}) to (?P<to>.{1,100}?)"
    r"|(?P<other>.{1,100}?)(?: back)? (?P<amount>[^a-z ]\S{0,30}))"
    r"(?: back)?(?: \(?(?:for|from) hand #?(?P<hand>[^ )]{1,40})\)?)?"
)
_RAISES: Final = (
    r"(?:(?:re-?|over-?)?raise[sd]?|[3-6][ -]?b(?:ets?)?|rr?"
    r"|squeez(?:es|ed)|iso(?:s|lates)?|bumps?)"
)
_SHOVES: Final = (
    r"(?:(?:is |am |was |goes |go |went |moves |moved |pushes )?(?:all[ -]?in|ai)"
    r"|(?:re-?|open[ -]?|over-?)?(?:shove[sd]?|jam(?:s|med)?|rips(?: it)?)(?: all[ -]?in)?)"
)
_BETS: Final = (
    r"(?:(?:value |over-?|donk )?bets?|b|leads?(?: out)?|led(?: out)?|c[ -]?bets?|cb|donks?|fires?"
    r"|barrels?|stabs?|bluffs?|continues)"
)
_CALLS: Final = (
    r"(?:(?:cold |over-?|flat |smooth |hero )?call(?:s|ed)?|c|flat(?:s|ted)?|defend(?:s|ed)?)"
)
# Words that tell how a thing was done, and change nothing.
_MANNER: Final = lazy_pattern(
    r"^(?:(?:(?:tanks|tanked|thinks|waits|looks),? (?:and |then )?|(?:snap|insta|tank)[ -]?"
    r"|(?:just|also|then|now|finally|quickly|instantly|reluctantly|only|"
    r"silently|has to|must|will) ))+"
    r"|(?:,? \(?(?:out of turn|oot|in turn|early|too|also|again|as well|(?:in the )?dark|blind"
    r"|silently|in silence|(?:and )?says nothing|no word"
    r"|without (?:a word|saying anything|speaking)"
    r"|face up|pre-?flop|pre|more|total|straight|(?:his |her |their |the )?option)\)?)+$|!+$"
)

_WINS: Final = (
    r"(?:wins?|won|takes?|took|picks up|steals|collects|scoops|gets|drags"
    r"|is (?:paid|awarded|pushed))"
    r"(?: it)?(?: down)?(?: the blinds)?"
)
_WITH_A_HAND: Final = rf"(?: uncontested)?(?:,? \(?(?:with )?{HAND_NAME}\)?)?"
_BUYS: Final = (
    rf"(?:{BUYS_IN}|re-?(?:buys?|loads?)|rebought|buys back in|add(?:s|ed)?(?:[ -]?on)?"
    r"|(?:is )?in for"
    r"|top(?:s|ped) (?:up|off))"
)

_PHRASES: Final[tuple[tuple[str, Make], ...]] = (
    (
        r"f|fold(?:s|ed)?(?: it)?|gives up|(?:lays it down|lets it go)|(?:is )?out|"
        r"decline[sd]?(?: (?:the )?(?:turn|river))?",
        lambda line, name, m: Action(line, name, FOLD),
    ),
    (
        r"x|chk|check(?:s|ed)?(?: it)?(?: back| behind)?|taps|knocks",
        lambda line, name, m: Action(line, name, CHECK),
    ),
    (
        rf"{_CALLS} (?:all[ -]?in )?for less",
        lambda line, name, m: Action(line, name, CALL, all_in=True),
    ),
    (
        rf"{_CALLS}(?: it)?(?: off)?(?: the (?:bet|raise|all[ -]?in|shove|straddle))?"
        rf"(?: (?:for |the )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, CALL, _amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"{_BETS}(?: (?:for )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BET, to=_amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"{_RAISES}(?: it)?(?: (?:by )?{_FIGURE} to {_FIGURE}| to {_FIGURE}| by {_FIGURE})??"
        + _ALL_IN,
        lambda line, name, m: Action(
            line, name, RAISE, None, _amount(m[2] or m[3]), _amount(m[1] or m[4]), bool(m[5])
        ),
    ),
    (rf"{_RAISES} {_FIGURE}{_ALL_IN}", _slang(Slang.BARE_RAISE)),
    (rf"calls?{_AND_RAISES}", lambda line, name, m: Gesture(line, name, CALL)),
    (rf"{_CALLS} (?:in full|the full {_FIGURE})", lambda line, name, m: Action(line, name, CALL)),
    (rf"{_CALLS} all[ -]?in (?:for )?{_FIGURE}()", _slang(Slang.SHOVE)),
    (
        rf"min[ -]?(?:raise[sd]?|bets?|clicks?)(?: (?:to )?{_FIGURE})??{_ALL_IN}",
        _slang(Slang.LEAST),
    ),
    (
        rf"(?:check[ /-]raise[sd]?|x[/-]?r)(?: (?:to )?{_FIGURE})??{_ALL_IN}",
        _slang(Slang.CHECK_RAISE),
    ),
    (rf"(?:check[/-]call(?:s|ed)?|x[/-]c)(?: {_FIGURE})??{_ALL_IN}", _slang(Slang.CHECK_CALL)),
    (
        r"(?:check[/-]fold(?:s|ed)?|x[/-]f)",
        lambda line, name, m: Shorthand(line, name, Slang.CHECK_FOLD, None),
    ),
    (_SHOVES, lambda line, name, m: Action(line, name, ALL_IN, all_in=True)),
    (rf"{_SHOVES} (?:for |with )?\(?{_FIGURE}\)?()", _slang(Slang.SHOVE)),
    (
        rf"(?:open(?:s|ed)?|makes? it|made it)(?: (?:to |for )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BET_OR_RAISE, to=_amount(m[1]), all_in=bool(m[2])),
    ),
    (
        rf"(?:over-?)?limp(?:s|ed)?(?: in| behind| along)?(?: (?:for )?{_FIGURE})??{_ALL_IN}",
        _slang(Slang.LIMP),
    ),
    (rf"complete[sd]?(?: it)?(?: (?:to )?{_FIGURE})??{_ALL_IN}", _slang(Slang.COMPLETE)),
    (
        rf"(?:(?:re-?)?pot(?:s|ted)?(?: it)?|(?:bets?|raises?) (?:the )?pot)"
        rf"(?: (?:to |for )?{_FIGURE})??{_ALL_IN}",
        _slang(Slang.POT),
    ),
    (
        rf"(?:buys?|bought)(?: it| (?:the )?(?:turn|river|card))?"
        rf"(?: (?:for )?{_FIGURE})??{_ALL_IN}",
        _slang(Slang.BUY),
    ),
    (rf"(?=.)(?:{_SAID})?(?:(?:^|,? (?:and )?){_PUSHED})?", _gesture),
    (
        rf"(?:post(?:s|ed)? (?:the |an? )?)?({'|'.join(_POSTS).replace(' ', '[ -]')})[sd]?"
        rf"(?: (?:of |to |for )?{_FIGURE})??{_ALL_IN}",
        _post,
    ),
    (
        rf"post(?:s|ed)?(?: {_FIGURE})?",
        lambda line, name, m: Post(line, name, BIG_BLIND, _amount(m[1])),
    ),
    (
        rf"(?:has|had|holds|(?:is |was )?dealt) (\d|{'|'.join(_COUNTS)}) (?:hole )?cards",
        lambda line, name, m: Dealt(line, name, (UNKNOWN,) * _count(m[1])),
    ),
    (r"(?:(?:is |was )?dealt|holds|held) (.*)", _dealt),
    (
        rf"(?:brings?|brought)[ -](?:it )?in(?: (?:for )?{_FIGURE})??{_ALL_IN}",
        lambda line, name, m: Action(line, name, BRING_IN, _amount(m[1]), all_in=bool(m[2])),
    ),
    (r"(?:stands?|stood|stays?|is) pat|pats?", lambda line, name, m: Draw(line, name, 0)),
    (rf"(?:draws?|drew|discard(?:s|ed)?) (\d\d?|{'|'.join(_COUNTS)})(?: cards?)?", _draw),
    (rf"(?:takes?|took) (\d(?= card)|{'|'.join(_COUNTS)})(?: cards?)?", _draw),
    (r"(?:takes?|took) ([0-5])", lambda line, name, m: Takes(line, name, typed_amount(m[1]))),
    (r"discard(?:s|ed)? (.*)", _discards),
    (
        r"(?:show(?:s|ed)?|table[sd]|turns over|flips)(?: (.*))?",
        lambda line, name, m: Show(line, name, held_cards(m[1] or "")),
    ),
    (
        r"muck(?:s|ed)?(?: hand| (.*))?",
        lambda line, name, m: Muck(line, name, held_cards(m[1] or "")),
    ),
    (
        rf"(?:is )?return(?:ed|s)? {_FIGURE}",
        lambda line, name, m: Refund(line, name, typed_amount(m[1])),
    ),
    (
        rf"{_WINS}(?: {_FIGURE})??"
        r"(?: \(?(?:from |in )?(?:the )?(?:(main)(?:[ -]?pot)?|side(?:[ -]?pot)?()"
        r"(?: #?(\d))?|pot)\)?)?" + _WITH_A_HAND,
        _award,
    ),
    (
        rf"{_WINS} (?:the |a )?(?:(main|side)(?:[ -]?pot)?|pot)(?: #?(\d)(?=[ :,]))?[:,]?"
        rf" (?:of |for )?\(?{_FIGURE}\)?{_WITH_A_HAND}",
        _pot_first,
    ),
    (
        rf"(?P<verb>{ENTERS})(?: the tournament)?"
        r"(?: (?P<price>[^a-z ][^a-z]{0,40}?) for (?P<chips>\d[^ ]{0,30}?)(?: chips)?)?"
        r"(?:,? \(?(?:at |in )?seat #?(?P<seat>\d{1,3})\)?)?",
        _sale,
    ),
    (
        rf"(?:finish(?:es|ed)|(?:is |goes |busts |bust )?out(?= in | \d+[snrt])|busts(?= in )) "
        rf"(?:in )?(\d{{1,4}}|{'|'.join(_PLACES)})(?:st|nd|rd|th)?(?: place)?"
        rf"(?:,? (?:and )?(?:wins|won|gets|takes|for) {_FIGURE})?",
        _finishes,
    ),
    (r"pips? (?:the )?(turn|river)", lambda line, name, m: Pip(line, name, m[1])),
    (
        rf"{_BUYS}(?: again)?(?: for| with)?(?: another)? {_FIGURE}"
        r"(?:,? \(?(?:at |in )?seat #?(\d{1,3})\)?)?",
        _move(BUY_IN),
    ),
    (
        rf"(?:{BUYS_IN}|sits|takes),? (?:at |in )?seat #?(\d{{1,3}}),? "
        rf"(?:(?:and )?buys in )?(?:with |for )?{_FIGURE}",
        _seat_first,
    ),
    (
        r"(?:cash(?:es|ed)?(?:[ -]?out)?|leaves(?: the table)?|left|quits|racks up|goes home)"
        rf"(?: (?:for |with )?{_FIGURE})?",
        _move(CASH_OUT),
    ),
    (
        r"(?:(?:sits?|sat|(?:is )?sitting)[ -]out|is away|steps (?:away|out)|takes a break)"
        r"(?: (?:for )?(?:a|this|one) hand)?",
        _move(SIT_OUT),
    ),
    (r"(?:sits?|sat)[ -](?:back )?in|(?:is |comes )?back(?: in)?|returns", _move(SIT_IN)),
    (
        r"(?:busts?|(?:is )?busted|is (?:broke|felted))(?: out)?",
        lambda line, name, m: Move(line, HAS, name, name.casefold(), 0),
    ),
    (r"(?:has|had|have) ((?:10|\d)(?:[cdhs♣♦♥♠]|\d[so]\b).*)", _dealt),
    (rf"(?:has|had|have|counts|stack(?: is)?|is at) {_FIGURE}(?: left| behind)?", _move(HAS)),
    (r"(?:has|had|have) (?!to )(.*)", _dealt),
    (
        rf"(?:tip(?:s|ped)?|toke[sd]?)(?: (?:the )?dealer)? {_FIGURE}(?: (?:to|for) "
        r"(?:the )?dealer)?",
        _move(TIP),
    ),
    (rf"(?:(?:pays?|paid) )?time(?: charge)? {_FIGURE}", _move(TIME_CHARGE)),
    (rf"(?:pays?|paid) {_FIGURE} (?:for |in )?time(?: charge)?", _move(TIME_CHARGE)),
    (rf"(?:(?:re)?pays?|(?:re)?paid|gives)(?: back)?{_TO_ANOTHER}", _between(PAYMENT)),
    (rf"(?:lends?|lent|loans){_TO_ANOTHER}", _between(LOAN)),
    (
        r"(?:move[sd]?|changes(?: seats?)?|switches|goes) to (?:table (.{1,100}?)"
        r"(?:,? seat #?(\d{1,3}))?|seat #?(\d{1,3}))",
        _moves_to,
    ),
)
_JOINED: Final = lazy_pattern(r"^([bcr]|cb|ai)(?=[$€£]?\.?\d)")
_COMPILED: Final = [(lazy_pattern(pattern), make) for pattern, make in _PHRASES]
# Cards and winnings seldom repeat, and no phrase before these can start with such a word. Passing
# over those saves 3% of checking a dealer log.
_FIRST_TO_TRY: Final = {
    word: next(at for at, (pattern, _) in enumerate(_PHRASES) if stem in pattern)
    for word, stem in (("dealt", "dealt"), ("shows", "show"), ("wins", "wins?"))
}


@lru_cache(maxsize=1 << 14)
def match_phrase(words: str) -> tuple[re.Match[str], Make] | None:
    words = _JOINED.sub(r"\1 ", words.lower().removesuffix("."))
    first = _FIRST_TO_TRY.get(words.partition(" ")[0], 0)
    for pattern, make in _COMPILED[first:] if len(words) < 200 else []:
        match = pattern.fullmatch(words)
        if match is not None:
            # A figure or cards may have run on into such words.
            runs_on = match.lastindex and words[-1] > "9" and make is not _post
            return (_bare(words) if runs_on else None) or (match, make)
    return _bare(words) if len(words) < 200 else None


def _bare(words: str) -> tuple[re.Match[str], Make] | None:
    bare = _MANNER.sub("", words)
    return match_phrase(bare) if bare and bare != words else None


def read_phrase(line: int, name: str, words: str) -> Event | Move:
    found = match_phrase(words)
    if found is not None:
        return found[1](line, name, found[0])
    verb = verb_of(words)
    if verb in ("draw", "draws"):
        raise UnreadLineError(
            "Write `draws N` or `discards CARDS`, and new cards as `dealt CARDS`."
        )
    if any(verb in (known, known.replace("s ", " "), known[:-1]) for known in VERBS):
        raise UnreadLineError(f"{quoted(words)} could not be read after the word `{verb}`.")
    raise UnreadLineError(f"{quoted(words)} is not an action.{did_you_mean(verb, VERBS, LIKELY)}")


def verb_of(words: str) -> str:
    first, second = [*words.lower().split(" ", 2), ""][:2]
    return f"{first} {second}" if second in ("in", "out") else first
