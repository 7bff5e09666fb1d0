"""The game and its stakes, whose parts may come in any order."""

# Not compiled: few hands need it.

import re
from dataclasses import dataclass
from typing import Final

from handaudit.engine.core.game import Game
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.hand_record import SPREAD_LIMIT
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, take_cents, take_figure
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor, Lexicon, words

_GAME_NAMES: Final = {name.replace("-", ""): name for name in GAMES} | {
    "texasholdem": "holdem",
    "shortdeckholdem": "short-deck",
    "omaha8": "omaha-hi-lo",
    "singledraw": "2-7-single-draw",
    "singledraw27": "2-7-single-draw",
    "tripledraw": "2-7-triple-draw",
    "tripledraw27": "2-7-triple-draw",
    "5carddraw": "five-card-draw",
    "stud8": "stud-hi-lo",
    "studhi": "stud",
    "4cardomaha": "omaha",
    "bigo": "omaha-5-hi-lo",
    "5cardomaha": "omaha-5",
    "fivecardomaha": "omaha-5",
    "6cardomaha": "omaha-6",
    "sixcardomaha": "omaha-6",
    "5cardstud": "five-card-stud",
    "greek": "greek-holdem",
    "irishpoker": "irish",
    "tahoe": "lazy-pineapple",
    "crazypineapple8": "crazy-pineapple-hi-lo",
    "courchevel8": "courchevel-hi-lo",
    "dramaha": "drawmaha",
    "badeucey": "badeucy",
    "highchicago": "chicago",
}
_SPELLINGS: Final = (
    ("deuce(?:to)?seven|2to7", "27"),
    ("^(?:seven|7)card(?=stud)|lowball|orbetter", ""),
    ("highlow|hilow", "hilo"),
    ("eight$", "8"),
    ("high$", "hi"),
)
_FAMILIES: Final = ("stud", "razz", "draw", "badugi", "pineapple", "courchevel")
_LONGEST_NAME: Final = 10
"""In tokens."""
_FOR_THE_TABLE: Final = Lexicon({"big blind": "big blind, bb", "button": "button, btn"})
_AFTER_DEUCE_TO_SEVEN: Final = ("single", "triple", "lowball", "draw")
_LONGEST_HEADING: Final = 60
SPREAD_NEEDED: Final = "Give the least bet and then the greatest, like `spread-limit 2-100`."
_FROM_EACH: Final = words("each, (from|for) (everyone|all|each)")


@dataclass
class Heading:
    """What a heading says. Whatever it leaves out is empty."""

    game: str = ""
    structure: str = ""
    figures: tuple[int, ...] = ()
    """The blinds, or in fixed-limit the bets, and perhaps a third figure."""
    blinds: tuple[int, ...] = ()
    """The blinds of a fixed-limit game, where they are given beside its bets."""
    ante: Figure | None = None
    ante_from: str = ""
    """It is `each`, `big blind` or `button`."""
    bring_in: int | None = None
    spread: tuple[int, int] | None = None
    """In spread-limit, the least and the greatest bet. The `figures` are then the blinds."""
    cap: Figure | None = None
    """Its amount is 0 where the heading says that there is none."""

    # Only a jotted hand has these.
    variant: str | None = None
    effective: Figure | None = None
    players: int = 0
    first_to_act: str = ""
    raise_cap: int = 0
    trips_beat_straight: bool = False
    unplayed: str = ""
    """The words that name a game which handaudit does not play."""

    def count_in_big_blinds(self) -> None:
        if self.spread is None:
            self.figures = (UNIT // 2, UNIT)


def game_named(words: str) -> Game | None:
    """A built-in game, by any of the names that players give it."""
    name = re.sub(r"[\W_]", "", words.lower())
    for spelling, usual in _SPELLINGS:
        name = re.sub(spelling, usual, name)
    return GAMES.get(_GAME_NAMES.get(name, ""))


def take_stakes(
    cursor: Cursor, with_dashes: bool = False, with_and: bool = False
) -> tuple[int, ...]:
    """Two or three figures with slashes between them, or none."""
    start, figures = cursor.at, []
    while (figure := _take_blind(cursor)) is not None:
        figures.append(figure)
        end = cursor.at
        if with_and and len(figures) == 1 and cursor.word("and"):
            continue
        if not cursor.mark("/") and not (with_dashes and cursor.peek().gap == "-"):
            break
    if len(figures) not in (2, 3):
        cursor.at = start
        return ()
    cursor.at = end
    if figures[0] > figures[1] or not figures[1]:
        stakes = quoted(cursor.typed(start, end))
        raise UnreadLineError(f"{stakes} should give the smaller figure first.")
    if figures[0] and figures[1] > 100 * figures[0]:
        raise UnreadLineError(f"Give both figures of {quoted(cursor.typed(start, end))} in full.")
    return tuple(figures)


def _take_blind(cursor: Cursor) -> int | None:
    start = cursor.at
    figure = take_cents(cursor) or take_figure(cursor, parted_by_spaces=False)
    if figure is not None and figure.in_big_blinds and not _is_a_unit(cursor, figure):
        # The last word of `100/200 bb ante` or `1/2 BB raises` belongs to what follows.
        cursor.at = max(at for at in range(start, cursor.at) if cursor.tokens[at].is_word)
    return None if figure is None else figure.amount


def _is_a_unit(cursor: Cursor, figure: Figure) -> bool:
    """As in `0.5bb/1bb`."""
    return figure.amount <= UNIT and not cursor.peek(-1).gap and not cursor.sees(known.ANTES)


def take_ante(cursor: Cursor, heading: Heading) -> bool:
    """`ante 25`, `2k BB ante`, `ante 10 big blind` or `no ante`."""
    start = cursor.at
    if cursor.take(known.NO_ANTE):
        heading.ante, heading.ante_from = Figure(0, ""), "each"
        return True
    if not cursor.take(known.WITH):
        cursor.word("plus")
    cursor.word("a", "an")
    figure = take_figure(cursor)
    payer = cursor.take(known.ANTES)
    if figure is None and payer is not None:
        figure, payer = _take_size_of_ante(cursor, payer)
    if figure is None and payer == "big blind":
        figure = Figure(UNIT, "a big blind", in_big_blinds=True)
    if figure is None or payer is None:
        cursor.at = start
        return False
    cursor.take(_FROM_EACH)
    heading.ante, heading.ante_from = figure, payer
    return True


def _take_size_of_ante(cursor: Cursor, payer: str) -> tuple[Figure | None, str]:
    """And who pays it. In `ante 200 BB`, the last word is no unit."""
    cursor.mark(":=")
    cursor.word("of", "is")
    start, figure = cursor.at, take_figure(cursor)
    if figure is None:
        return None, _take_payer(cursor) or payer
    if figure.in_big_blinds and cursor.peek(-1).gap and figure.amount > UNIT:
        return figure._replace(in_big_blinds=False), "big blind"
    if cursor.take(known.EFFECTIVE) or cursor.mark("/"):
        figure, cursor.at = None, start
    return figure, _take_payer(cursor) or payer


def _take_payer(cursor: Cursor) -> str | None:
    start = cursor.at
    if cursor.take(known.EACH):
        return None
    cursor.mark("(")
    payer = cursor.take(_FOR_THE_TABLE)
    if payer is None or not (cursor.mark(")") or cursor.peek().is_mark or cursor.sees(known.CAP)):
        cursor.at = start
        return None
    return payer


def take_term(cursor: Cursor, heading: Heading) -> bool:
    """Take the structure, a short name such as `plo`, the ante or the bring-in."""
    if (short := cursor.take(known.SHORT_FORMS)) is not None:
        heading.structure, heading.game = heading.structure or short[0], short[1]
        return True
    if (structure := cursor.take(known.STRUCTURES)) is not None:
        heading.structure = structure
        return True
    start = cursor.at
    cursor.take(known.WITH)
    figure = take_figure(cursor)
    if cursor.take(known.BRING_IN) and (figure := figure or take_figure(cursor)) is not None:
        heading.bring_in = figure.amount
        return True
    cursor.at = start
    return take_ante(cursor, heading)


def take_limit(cursor: Cursor, heading: Heading) -> bool:
    """Take a spread or a cap. Once the play has begun, the same words may be a raise."""
    start = cursor.at
    for take in (_take_spread, _take_cap):
        if cursor.peek().gap != "-" and take(cursor, heading):
            return True
        cursor.at = start
    return False


def _take_spread(cursor: Cursor, heading: Heading) -> bool:
    """`2-100` or `2 to 100`, where the game is said to be spread-limit."""
    if heading.spread is not None or (least := _take_blind(cursor)) is None:
        return False
    most = _take_blind(cursor) if cursor.peek().gap == "-" or _take_to(cursor) else None
    if most is None or cursor.peek().word in _AFTER_DEUCE_TO_SEVEN:
        return False
    is_named = any(token.word.startswith("spread") for token in cursor.tokens[:_LONGEST_HEADING])
    are_blinds = cursor.sees(known.BLINDS) and cursor.peek(1).is_mark and cursor.peek(1).text != "$"
    if are_blinds or not (is_named or heading.structure == SPREAD_LIMIT):
        return False
    if not 0 < least <= most or cursor.peek().gap == "-":
        raise UnreadLineError(SPREAD_NEEDED)
    heading.spread = least, most
    return True


def _take_to(cursor: Cursor) -> bool:
    return cursor.mark("-") or cursor.word("to")


def _take_cap(cursor: Cursor, heading: Heading) -> bool:
    """`cap 100`, `30bb cap` or `no cap`."""
    if cursor.take(known.NO_CAP):
        heading.cap = Figure(0, "")
        return True
    start, before = cursor.at, take_figure(cursor)
    if not cursor.take(known.CAP) or any(t.word == "rake" for t in cursor.tokens[:start]):
        return False
    end = cursor.at
    cursor.mark(":")
    after = take_figure(cursor)
    if after is None or cursor.peek().text == "/" or cursor.sees(known.EFFECTIVE):
        after, cursor.at = None, end
    figure = after or before
    # In `omaha 8 cap 100`, the first figure is a part of something else.
    if figure is None or (before is not None and after is not None):
        return False
    if not figure.amount:
        raise UnreadLineError("A cap cannot be 0. For none, write `cap none`.")
    heading.cap = figure
    return True


def take_game(cursor: Cursor) -> Game | None:
    """The longest name of a game that comes next."""
    start, found = cursor.at, None
    for end in range(start + 1, min(len(cursor.tokens), start + _LONGEST_NAME) + 1):
        last = cursor.tokens[end - 1]
        if last.is_mark and last.text not in "/-":
            break
        whole = end == len(cursor.tokens) or cursor.tokens[end].gap or cursor.tokens[end].is_mark
        is_a_blind = last.is_figure and end < len(cursor.tokens) and cursor.tokens[end].text == "/"
        if whole and not last.is_mark and not is_a_blind:
            if (game := game_named(cursor.typed(start, end))) is not None:
                found, cursor.at = game, end
    return found


def read_game_line(text: str) -> Heading:
    """After `game`, every word that is no part of the stakes is a part of the game's name."""
    cursor, heading, name = Cursor(text.replace("_", " ")), Heading(), ""
    while not cursor.at_the_end():
        is_joined = cursor.at > 0 and cursor.peek().gap != " " and not cursor.peek(-1).is_mark
        if not heading.figures and not is_joined and (figures := take_stakes(cursor)):
            heading.figures = figures
        elif heading.spread is not None and cursor.take(known.BLINDS):
            heading.figures = heading.figures or _take_blinds_of_a_spread(cursor)
        elif not take_limit(cursor, heading) and not take_term(cursor, heading):
            name += "" if cursor.peek().is_mark else cursor.peek().word.replace("'", "")
            cursor.at += 1
    if name:
        name = heading.game.replace("-", "") + name
        game = game_named(name)
        has_stakes = heading.figures or heading.spread
        if game is None and not any(family in name for family in _FAMILIES) and has_stakes:
            raise UnreadLineError(f"{quoted(name)} is not a game.{did_you_mean(name, GAMES)}")
        heading.game = name if game is None else game.name
    return heading


def _take_blinds_of_a_spread(cursor: Cursor) -> tuple[int, ...]:
    figures = take_stakes(cursor, with_dashes=True)
    if not figures:
        raise UnreadLineError("Write it like `spread-limit 2-100 blinds 1/2`.")
    return figures


def read_level(text: str) -> Heading:
    """`3: blinds 50/100, ante 10`, in which the first figure counts the levels."""
    cursor, heading = Cursor(text), Heading()
    if cursor.peek(1).text != "/":
        cursor.whole_number()
    cursor.mark(":,-")
    cursor.take(known.BLINDS)
    heading.figures = take_stakes(cursor)
    cursor.mark(",")
    cursor.mark("(")
    take_ante(cursor, heading)
    cursor.mark(")")
    if not heading.figures or not cursor.at_the_end():
        raise UnreadLineError("Write it like `level 50/100` or `level 50/100 ante 10`.")
    return heading
