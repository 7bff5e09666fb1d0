"""The settings of a table. Each holds from its line until it is changed."""

# Not compiled: `cached_property` needs an ordinary class.

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from datetime import date, tzinfo
from functools import cached_property, lru_cache
from typing import Any, Final

from handaudit.engine.core.findings import Finding
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import BUYING_THE_RIVER, GAMES, with_variant
from handaudit.engine.core.house_rules import PRESETS, STANDARD, HouseRules
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record.hand_record import (
    FIXED_LIMIT,
    NO_LIMIT,
    SPREAD_LIMIT,
    Stakes,
    stakes_of,
)
from handaudit.engine.record.tournament import Terms
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import CURRENCIES, typed_amount
from handaudit.parsers.common.zones import read_zone
from handaudit.parsers.config.game_file import game_from_yaml, game_to_yaml, load_game
from handaudit.parsers.config.rules_file import load_rules, rules_from_yaml, rules_to_yaml
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.dealer_log.dates import read_date
from handaudit.parsers.formats.dealer_log.grammar.amounts import Figure, take_figure
from handaudit.parsers.formats.dealer_log.grammar.heading import (
    SPREAD_NEEDED,
    Heading,
    read_game_line,
    read_level,
    take_limit,
    take_stakes,
)
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor
from handaudit.parsers.formats.dealer_log.terms import with_bounty, with_entry, with_prizes

_GAME_FILE: Final = lazy_pattern(r"(?i)(.*?\S\.ya?ml)(?= |$)")
_PAYER: Final = lazy_pattern(r" \(?(?:big[ -]blind|bb|(button|btn))\)?$")
_LONGEST_GAME: Final = 200
_OFF: Final = ("none", "off", "no")


@dataclass(frozen=True, eq=False)
class Settings:
    """The game, the stakes and the rules that are in force at a table."""

    game: str | None = None
    house_game: Game | None = None
    """The game that `game` names, if a game file defines it."""
    structure: str = NO_LIMIT
    sizes: tuple[int, int] = (0, 0)
    spread: tuple[int, int] | None = None
    """In spread-limit, the least and the greatest bet. The `sizes` are then the blinds."""
    blinds: tuple[int, int] | None = None
    third_blind: int = 0
    button_blind: bool = False
    ante: int | None = None
    ante_from: str = "each"
    """Or one ante for the table, from the `big blind` or the `button`."""
    bring_in: int | None = None
    cap: Figure | None = None
    game_cap: Figure | None = None
    game_ante: int | None = None
    game_bring_in: int | None = None
    """Given on the `game` line, so that in a mixed game they go with it."""
    chip: int | None = None
    variant: str | None = None
    rules: HouseRules = STANDARD
    rules_named: bool = False
    day: date | None = None
    zone: tzinfo | None = None
    dealer: str | None = None
    currency: str | None = None
    tournament: str | None = None
    terms: Terms = field(default_factory=Terms)
    colored_up: int = 0
    carries_over: bool = True
    folds_implied: bool = False
    in_doubt: bool = False
    """An unread line may have changed the stakes."""
    broken: tuple[tuple[str, Finding], ...] = ()
    """Unread settings without which no hand can be judged, by keyword."""

    def played(self) -> Game | None:
        """With its variant. None until a game that handaudit plays is named."""
        game = self.house_game or GAMES.get(self.game or "")
        return game and with_variant(game, self.variant)

    @cached_property
    def hole_cards(self) -> int:
        game = self.played()
        return 2 if game is None else max(game.hole_cards, game.hole_cards_by(0))

    @cached_property
    def of_the_play(self) -> "Settings":
        """One object for all the nights whose settings differ only in when and who dealt."""
        bare = replace(self, day=None, zone=None, dealer=None, broken=())
        return _shared(*(getattr(bare, one.name) for one in fields(bare)))

    def big_blind(self) -> int:
        if self.blinds is not None:
            return self.third_blind or self.blinds[1]
        return self.sizes[self.structure != FIXED_LIMIT]

    def under(self, heading: Heading) -> "Settings":
        """With what the heading of a jotted hand says so far. A third figure may be the ante."""
        game = heading.game or self.game or "holdem"
        is_stud = game in GAMES and not GAMES[game].has_button
        structure = heading.structure or (FIXED_LIMIT if is_stud else self.structure)
        told = replace(
            self, game=game, structure=structure, variant=heading.variant or self.variant
        )
        told = replace(told, spread=heading.spread or self.spread, cap=heading.cap or self.cap)
        figures = heading.figures or _usual_blinds(heading)
        if not figures:
            return told
        lower, upper, third = (*figures, 0)[:3]
        is_limit = structure == FIXED_LIMIT
        if is_limit and heading.blinds == heading.figures:
            lower, upper = upper, 2 * upper
        blinds = (heading.blinds[0], heading.blinds[1]) if is_limit and heading.blinds else None
        told = replace(told, sizes=(lower, upper), blinds=blinds, bring_in=heading.bring_in)
        ante, payer = (third if third <= upper else 0), "big blind" if third == upper else "each"
        if heading.ante is not None:
            is_sized = not (ante and heading.ante.in_big_blinds)
            ante = heading.ante.chips(told.big_blind()) if is_sized else ante
            is_one_blind = heading.ante_from == "each" and ante == upper and not is_stud
            payer = "big blind" if is_one_blind else heading.ante_from
        told = replace(told, ante=ante or None, ante_from=payer, third_blind=0)
        return _with_blinds(told, heading.figures) if third > upper else told

    @cached_property
    def stakes(self) -> Stakes:
        stakes = self._blinds_and_bets()
        ante = self.ante if self.game_ante is None else self.game_ante
        stakes = replace(stakes, ante=ante, cap=self._cap_in_chips())
        game = self.played()
        if game is not None and not game.has_button:
            bring_in = self.game_bring_in or self.bring_in
            return replace(stakes, small_blind=0, big_blind=0, bring_in=bring_in)
        payer = self.ante_from if self.game_ante is None else "each"
        return replace(
            stakes,
            big_blind_ante=payer == "big blind",
            button_ante=payer == "button",
            button_blind=self.button_blind,
        )

    def _blinds_and_bets(self) -> Stakes:
        if self.structure == SPREAD_LIMIT:
            small, big = self.blinds or self.sizes
            stakes = stakes_of(SPREAD_LIMIT, *(self.spread or (0, 0)), self.chip)
            return replace(stakes, small_blind=small, big_blind=big, third_blind=self.third_blind)
        stakes = stakes_of(self.structure, *self.sizes, self.chip)
        if self.blinds is not None:
            stakes = replace(stakes, small_blind=self.blinds[0], big_blind=self.blinds[1])
            if self.structure != FIXED_LIMIT:
                stakes = replace(stakes, small_bet=self.blinds[1], big_bet=self.blinds[1])
        if self.third_blind:
            least = stakes.small_bet if self.structure == FIXED_LIMIT else self.third_blind
            big_bet = max(stakes.big_bet, least)
            stakes = replace(stakes, third_blind=self.third_blind, small_bet=least, big_bet=big_bet)
        return stakes

    def _cap_in_chips(self) -> int | None:
        """A cap in big blinds goes up with them."""
        cap = self.game_cap or self.cap
        if cap is None:
            return None
        return (cap.amount * self.big_blind() // UNIT if cap.in_big_blinds else cap.amount) or None

    def why_unplayable(self) -> str:
        """Each setting may be sound, and yet not fit the others."""
        stakes = self.stakes
        if self.structure == SPREAD_LIMIT and self.spread is None:
            return SPREAD_NEEDED
        if (stakes.bring_in or 0) > stakes.small_bet:
            return "The bring-in is set at more than the small bet."
        if stakes.cap is not None and stakes.cap < max(stakes.big_blind, stakes.small_bet):
            return "The cap is set at less than one bet. It is the most for a whole hand."
        return ""


NOTHING_SET: Final = Settings()


@lru_cache(maxsize=1 << 8)
def _shared(*values: Any) -> Settings:
    return Settings(*values)


def _usual_blinds(heading: Heading) -> tuple[int, ...]:
    """Those of a spread-limit game that gives none."""
    if heading.spread is None:
        return ()
    stakes = stakes_of(SPREAD_LIMIT, *heading.spread)
    return stakes.small_blind, stakes.big_blind


def _game(settings: Settings, text: str) -> Settings:
    if len(text) > _LONGEST_GAME:
        raise UnreadLineError("Write the game like `game holdem no-limit 1/2`.")
    heading = read_game_line(text)
    if (heading.structure == SPREAD_LIMIT) != (heading.spread is not None):
        raise UnreadLineError(SPREAD_NEEDED)
    if not heading.figures and heading.spread is None:
        raise UnreadLineError("The stakes are missing. Write it like `game holdem no-limit 1/2`.")
    if not heading.structure:
        raise UnreadLineError("The game needs `fixed-limit`, `pot-limit` or `no-limit`.")
    if not heading.game:
        raise UnreadLineError("The game has no name. Write it like `game holdem no-limit 1/2`.")
    return with_heading(settings, heading)


def with_heading(settings: Settings, heading: Heading) -> Settings:
    """A new game, with the ante, the bring-in and the cap that go with it alone."""
    figures, ante = heading.figures or _usual_blinds(heading), heading.ante
    settings = replace(
        settings,
        game=heading.game,
        house_game=None,
        structure=heading.structure,
        sizes=(figures[0], figures[1]),
        spread=heading.spread,
        game_cap=heading.cap,
        game_ante=None,
        game_bring_in=heading.bring_in,
        blinds=None,
        third_blind=0,
        button_blind=False,
        in_doubt=False,
    )
    if len(figures) > 2:
        settings = _with_blinds(settings, figures)
    if ante is None:
        return settings
    if heading.ante_from == "each":
        return replace(settings, game_ante=ante.chips(settings.big_blind()))
    return replace(settings, ante=ante.chips(settings.big_blind()), ante_from=heading.ante_from)


def _with_blinds(settings: Settings, figures: tuple[int, ...]) -> Settings:
    third = figures[2] if len(figures) > 2 else 0
    if 0 < third < figures[1]:
        raise UnreadLineError("A third blind is the largest. For an ante, write `ante X`.")
    blinds = figures[0], figures[1]
    return replace(settings, blinds=blinds, third_blind=third, button_blind=False, in_doubt=False)


def _blinds(settings: Settings, text: str) -> Settings:
    cursor = Cursor(text)
    figures = take_stakes(cursor)
    if not figures and (single := take_figure(cursor)) is not None and single.amount:
        settings = _with_blinds(settings, (0, single.amount))
        settings = replace(settings, button_blind=cursor.word("button"))
    elif figures:
        settings = _with_blinds(settings, figures)
    if cursor.word("button"):
        raise UnreadLineError("A button blind is a single figure.")
    if not cursor.at_the_end() or not cursor.at:
        raise UnreadLineError(f"{quoted(text)} is not the blinds. Write them like `blinds 1/2`.")
    return settings


def _ante(settings: Settings, text: str) -> Settings:
    figure, payer = text.lower(), "each"
    if (named := _PAYER.search(figure)) is not None:
        figure, payer = figure[: named.start()], "button" if named[1] else "big blind"
    ante = 0 if figure in _OFF else typed_amount(figure)
    return replace(settings, ante=ante, game_ante=None, ante_from=payer)


def _cap(settings: Settings, text: str) -> Settings:
    cursor, heading = Cursor(f"cap {text}"), Heading()
    if not take_limit(cursor, heading) or not cursor.at_the_end():
        raise UnreadLineError("Write it like `cap 100`, `cap 30bb` or `cap none`.")
    return replace(settings, cap=heading.cap, game_cap=None)


def _level(settings: Settings, text: str) -> Settings:
    level = read_level(text)
    figures = level.figures
    sizes = figures[0], figures[1]
    settings = replace(settings, sizes=sizes, blinds=None, third_blind=0, in_doubt=False)
    ante = figures[2] if len(figures) > 2 else None
    if level.ante is not None:
        ante = level.ante.chips(sizes[1])
    payer = settings.ante_from if level.ante_from in ("", "each") else level.ante_from
    return replace(settings, ante=ante, game_ante=None, ante_from=payer)


def _color_up(settings: Settings, text: str) -> Settings:
    chip = _chip(settings, text.lower().removeprefix("to ").removesuffix("s")).chip
    return replace(settings, chip=settings.chip and chip, colored_up=chip or 0)


def _bring_in(settings: Settings, text: str) -> Settings:
    size = None if text.lower() in _OFF else typed_amount(text)
    return replace(settings, bring_in=size or None, game_bring_in=None)


def _variant(settings: Settings, text: str) -> Settings:
    name = re.sub("[ _]", "-", text.lower())
    if name not in {BUYING_THE_RIVER, *_OFF}:
        hint = " Fluffer needs only a `fluffer NAME` line in its hand." if "fluff" in name else ""
        hint = hint or did_you_mean(name, (BUYING_THE_RIVER, "none"), 0.4)
        raise UnreadLineError(f"{quoted(text)} is not a variant.{hint}")
    return replace(settings, variant=None if name in _OFF else name)


def _chip(settings: Settings, text: str) -> Settings:
    if text.lower() not in _OFF and not typed_amount(text):
        raise UnreadLineError("The smallest chip cannot be 0.")
    return replace(settings, chip=None if text.lower() in _OFF else typed_amount(text))


def _carry(settings: Settings, text: str) -> Settings:
    if text.lower() not in ("on", "off"):
        raise UnreadLineError("Write `carry on` or `carry off`.")
    return replace(settings, carries_over=text.lower() == "on")


def _folds(settings: Settings, text: str) -> Settings:
    if text.lower() not in ("implied", "implied on", "implied off", "written"):
        raise UnreadLineError("Write `folds implied` or `folds written`.")
    return replace(settings, folds_implied=text.lower() in ("implied", "implied on"))


def with_setting(chunk: Chunk, settings: Settings, word: str, text: str) -> Settings:
    """The settings after a line that starts with this word. The line may name a file."""
    if word == "rules" and text.lower() not in PRESETS:
        return _mended(_with_rules_file(chunk, settings, text), word)
    if word == "game" and len(text) <= _LONGEST_GAME and (named := _GAME_FILE.match(text)):
        return _mended(_with_game_file(chunk, settings, named[1], text[named.end() :]), word)
    return _with_plain_setting(settings, word, text)


@lru_cache(maxsize=1 << 10)
def _with_plain_setting(settings: Settings, word: str, text: str) -> Settings:
    """`convert` reads each hand back under the same dozen settings."""
    return _mended(SETTINGS[word](settings, text), word)


def _mended(settings: Settings, word: str) -> Settings:
    """A line that is read takes the place of an earlier one that was not."""
    return replace(settings, broken=tuple(item for item in settings.broken if item[0] != word))


def _preset(settings: Settings, name: str) -> Settings:
    return replace(settings, rules=PRESETS[name.lower()], rules_named=True)


def _with_rules_file(chunk: Chunk, settings: Settings, name: str) -> Settings:
    if name in chunk.rule_files:
        return replace(
            settings, rules=rules_from_yaml(chunk.rule_files[name], name), rules_named=True
        )
    try:
        if chunk.folder is None:
            raise FileError(name, "the file was not stored with this log")
        rules = replace(load_rules(name, chunk.folder, chunk.packed), name=name)
    except FileError as error:
        if chunk.rules is not None:
            return settings
        raise UnreadLineError(f"The rules cannot be loaded: {error}") from None
    chunk.rule_files[name] = rules_to_yaml(rules)
    return replace(settings, rules=rules, rules_named=True)


def _with_game_file(chunk: Chunk, settings: Settings, name: str, stakes: str) -> Settings:
    """A game file is found and kept as a rules file is."""
    try:
        if name in chunk.rule_files:
            game = game_from_yaml(chunk.rule_files[name], name)
        elif chunk.folder is None:
            raise FileError(name, "the file was not stored with this log")
        else:
            game = load_game(name, chunk.folder, chunk.packed)
    except FileError as error:
        raise UnreadLineError(f"The game cannot be loaded: {error}") from None
    chunk.rule_files[name] = game_to_yaml(game)
    settings = _game(settings, f"holdem{stakes}")
    return replace(settings, game=game.name, house_game=None if game.name in GAMES else game)


def told_game(settings: Settings, text: str) -> Settings | None:
    """From `1/2`, `nl 1/2` or `1/2 plo`: what is not said is no-limit hold'em."""
    with suppress(UnreadLineError):
        heading = read_game_line(text[:_LONGEST_GAME])
        has_a_spread = heading.spread is not None
        if has_a_spread if heading.structure == SPREAD_LIMIT else heading.figures:
            heading.game, heading.structure = (
                heading.game or "holdem",
                heading.structure or NO_LIMIT,
            )
            return with_heading(settings, heading)
    return None


def _named(text: str) -> str | None:
    return None if text.lower() == "none" else text


def _dealer(settings: Settings, text: str) -> Settings:
    if re.search(r" (?:the (?:flop|turn|river|pot)|a card)\b", text):
        raise UnreadLineError("`dealer` names the dealer. Write what they did as lines of play.")
    return replace(settings, dealer=_named(text))


def _hand_for_hand(settings: Settings, text: str) -> Settings:
    if text.lower() not in ("", "on", "off"):
        raise UnreadLineError("Write `hand for hand`, and to end it `hand for hand off`.")
    return replace(settings, terms=replace(settings.terms, hand_for_hand=text.lower() != "off"))


HAND_FOR_HAND: Final = "hand for hand"
SETTINGS: Final[dict[str, Callable[[Settings, str], Settings]]] = {
    "game": _game,
    "rules": _preset,
    "blinds": _blinds,
    "ante": _ante,
    "button ante": lambda settings, text: _ante(settings, f"{text} button"),
    "cap": _cap,
    "bring-in": _bring_in,
    "variant": _variant,
    "chip": _chip,
    "carry": _carry,
    "folds": _folds,
    "date": lambda settings, text: replace(settings, day=read_date(text) if _named(text) else None),
    "zone": lambda settings, text: replace(
        settings, zone=read_zone(text) if _named(text) else None
    ),
    "dealer": _dealer,
    "currency": lambda settings, text: replace(
        settings, currency=_named(text) and CURRENCIES.get(text, text.upper())
    ),
    "tournament": lambda settings, text: replace(settings, tournament=_named(text)),
    "entry": lambda settings, text: replace(settings, terms=with_entry(settings.terms, text)),
    "prizes": lambda settings, text: replace(settings, terms=with_prizes(settings.terms, text)),
    "bounty": lambda settings, text: replace(settings, terms=with_bounty(settings.terms, text)),
    "level": _level,
    "color up": _color_up,
    HAND_FOR_HAND: _hand_for_hand,
}
OF_A_TOURNAMENT: Final = ("entry", "prizes", "bounty", "level", "color up")
"""These hold at all of its tables."""
