"""The filters. They are declared once here, so that every command spells them the same."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import wraps
from typing import Annotated, Any, Final

from typer import Option

from handaudit.cli.options.common import Zone, chosen_zone
from handaudit.cli.output.terminal import UsageError
from handaudit.engine.core.findings import VERDICTS
from handaudit.engine.core.games import BUYING_THE_RIVER, FLUFFER, GAMES
from handaudit.engine.core.money import format_machine
from handaudit.engine.core.wording import quoted
from handaudit.engine.record.hand_record import STRUCTURES
from handaudit.parsers.common.notation import CURRENCIES, typed_amount
from handaudit.parsers.errors import UnreadLineError
from handaudit.queries.analysis.filter_words import (
    POSITIONS,
    POT_TYPES,
    STREETS_REACHED,
    TEXTURES,
    conditions_in,
)
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.vocabulary import one_of
from handaudit.queries.errors import QueryError

Command = Callable[..., int | None]
Text = str | None
Texts = list[str] | None
_Tag = Annotated[Texts, Option("--tag", metavar="TAG", help="The hand, or the player, has it.")]
_SITE_WORDS: Final = {
    "stars": "pokerstars",
    "gg": "ggpoker",
    "888": "888poker",
    "party": "partypoker",
}
_GAME_WORDS: Final = {
    "nlhe": ("holdem", "no-limit"),
    "nlh": ("holdem", "no-limit"),
    "lhe": ("holdem", "fixed-limit"),
    "plo": ("omaha", "pot-limit"),
    "plo5": ("omaha-5", "pot-limit"),
    "plo6": ("omaha-6", "pot-limit"),
    "plo8": ("omaha-hi-lo", "pot-limit"),
}


def _common(
    player: Annotated[
        list[str] | None,
        Option("--player", "-p", metavar="NAME", help="A player, or SITE:NAME. May be repeated."),
    ] = None,
    me: Annotated[
        bool, Option("--me", help="The one whose files these are, on every site.")
    ] = False,
    start: Annotated[
        Text,
        Option("--from", "--since", metavar="WHEN", help="From 2026-03-06, or '2026-03-06 21:30'."),
    ] = None,
    end: Annotated[
        Text, Option("--to", "--until", metavar="WHEN", help="To this day or minute, inclusive.")
    ] = None,
    on: Annotated[
        Text, Option("--date", metavar="DAY", help="One day, month or year: 2026-03, 2026.")
    ] = None,
    last: Annotated[bool, Option("--last", help="Only the latest session.")] = False,
    site: Annotated[Text, Option(metavar="NAME", help="pokerstars, pokernow, live, ...")] = None,
    table: Annotated[Text, Option(metavar="NAME", help="A table's name.")] = None,
    dealer: Annotated[Text, Option(metavar="NAME", help="A dealer's name.")] = None,
    tournament: Annotated[Text, Option(metavar="NAME", help="Its number or name.")] = None,
    game: Annotated[Text, Option(metavar="NAME", help="holdem, omaha, no-limit, ...")] = None,
    variant: Annotated[
        Text, Option(metavar="NAME", help="buying-the-river, fluffer or none.")
    ] = None,
    stakes: Annotated[
        Text, Option(metavar="A/B", help="Blinds, fixed-limit bets, or NL25.")
    ] = None,
    currency: Annotated[
        Text, Option("--currency", "--unit", metavar="UNIT", help="USD, chips, 'play money', ...")
    ] = None,
    table_size: Annotated[
        int | None, Option(min=2, max=255, metavar="N", help="Seats, or else players dealt in.")
    ] = None,
    aliases: Annotated[
        Text,
        Option(envvar="HANDAUDIT_ALIASES", metavar="FILE", help="YAML that joins screen names."),
    ] = None,
    tz: Zone = None,
) -> Filters:
    if on is not None and (start or end):
        raise UsageError("Give --date, or --from and --to, but not both.")
    first, final = _span(on or start)[0], _span(on or end)[1]
    game, structure = _game_and_structure(game) if game else (None, None)
    return Filters(
        players=tuple(player or ()),
        me=me,
        tournament=tournament and tournament.removeprefix("#"),
        aliases=aliases,
        zone=tz and chosen_zone(tz),
        first_day=None if isinstance(first, datetime) else first,
        last_day=None if isinstance(final, datetime) else final,
        not_before=first if isinstance(first, datetime) else None,
        before=final if isinstance(final, datetime) else None,
        last=last,
        site=site and _SITE_WORDS.get(site.lower(), site),
        table_name=table,
        dealer=dealer,
        game=game,
        structure=structure,
        variant=variant and one_of(variant, (BUYING_THE_RIVER, FLUFFER, "none"), "a variant"),
        stakes=stakes and _sizes(stakes),
        unit=currency and CURRENCIES.get(currency, currency),
        table_size=table_size,
    )


def of_seats(
    filters: Filters,
    position: Annotated[
        Texts,
        Option(metavar="NAME", help=f"{', '.join(POSITIONS)}; or in, or out, after the flop."),
    ] = None,
    cards: Annotated[Texts, Option(metavar="RANGE", help="AKs, AK, TT+, 'ATs+,22-66', ...")] = None,
    stack: Annotated[Texts, Option(metavar="A-B", help="In big blinds: 10-20, -10 or 40-.")] = None,
    pot_type: Annotated[Texts, Option(metavar="TYPE", help=f"{', '.join(POT_TYPES)}.")] = None,
    play: Annotated[
        Texts,
        Option(metavar="LINE", help="Their actions on a street begin so: flop:x-r, of f x c b r."),
    ] = None,
    facing: Annotated[
        Texts,
        Option(metavar="WAGER", help="They faced it: 3bet, flop:raise, or 4bet:f if folding."),
    ] = None,
    bet_size: Annotated[
        Texts, Option(metavar="A-B", help="They bet this percent of the pot: flop:50-75, 100-.")
    ] = None,
    flop: Annotated[
        Texts, Option(metavar="KIND", help=f"They saw it: {', '.join(TEXTURES)}, A-high, ...")
    ] = None,
    flop_players: Annotated[
        Texts, Option(metavar="N", help="They saw a flop with so many in it: 2, or 3- for more.")
    ] = None,
    made: Annotated[
        Texts, Option(metavar="HAND", help="They flopped it: top-pair+. Or turn:draw, river:set.")
    ] = None,
    street: Annotated[
        Texts, Option(metavar="NAME", help=f"The player reached it: {', '.join(STREETS_REACHED)}.")
    ] = None,
    all_in: Annotated[
        bool, Option("--all-in", help="They were in an all-in that was called.")
    ] = False,
    won: Annotated[bool | None, Option("--won/--lost", help="By the player's net.")] = None,
    did: Annotated[Texts, Option(metavar="RATE", help="A player did it: three_bet, ...")] = None,
    could: Annotated[Texts, Option(metavar="RATE", help="A player had the chance to.")] = None,
    tag: _Tag = None,
    tagged: Annotated[bool, Option("--tagged", help="The hand has any tag.")] = False,
    vs: Annotated[Texts, Option("--vs", metavar="NAME", help="Pots played with them.")] = None,
    vs_position: Annotated[Texts, Option(metavar="NAME", help="An opponent's --position.")] = None,
    vs_play: Annotated[Texts, Option(metavar="LINE", help="That opponent's --play.")] = None,
    vs_bet_size: Annotated[Texts, Option(metavar="A-B", help="Their --bet-size.")] = None,
    vs_did: Annotated[Texts, Option(metavar="RATE", help="Their --did.")] = None,
    vs_could: Annotated[Texts, Option(metavar="RATE", help="Their --could.")] = None,
    vs_tag: Annotated[Texts, Option(metavar="TAG", help="Their tag.")] = None,
    statistics: Annotated[
        Text,
        Option(envvar="HANDAUDIT_STATISTICS", metavar="FILE", help="YAML that defines rates."),
    ] = None,
) -> Filters:
    return _with_conditions(
        replace(filters, definitions=statistics),
        position=position,
        cards=cards,
        stack=stack,
        pot_type=pot_type,
        play=play,
        facing=facing,
        bet_size=bet_size,
        flop=flop,
        flop_players=flop_players,
        made=made,
        street=street,
        all_in=all_in,
        won=won is True,
        lost=won is False,
        did=did,
        could=could,
        tag=tag,
        tagged=tagged,
        vs=vs,
        vs_position=vs_position,
        vs_play=vs_play,
        vs_bet_size=vs_bet_size,
        vs_did=vs_did,
        vs_could=vs_could,
        vs_tag=vs_tag,
    )


def of_hands(
    filters: Filters,
    min_pot: Annotated[Texts, Option(metavar="X", help="The least pot: 20, or 50bb.")] = None,
    max_pot: Annotated[Texts, Option(metavar="X", help="The greatest pot.")] = None,
    verdict: Annotated[Texts, Option(metavar="WORD", help=f"{', '.join(VERDICTS)}.")] = None,
    code: Annotated[Texts, Option("--code", metavar="CODE", help="A finding's code.")] = None,
) -> Filters:
    return _with_conditions(filters, min_pot=min_pot, max_pot=max_pot, verdict=verdict, code=code)


def of_tags(filters: Filters, tag: _Tag = None) -> Filters:
    return _with_conditions(filters, tag=tag)


def _with_conditions(filters: Filters, **options: Texts | bool) -> Filters:
    """The options go back into words, so that they are read as a statistic's definition is."""
    words = list(filters.words)
    for name, given in options.items():
        option = f"--{name.replace('_', '-')}"
        if given is True:
            words.append(option)
        elif given:
            words += [word for value in given for word in (option, value)]
    return replace(filters, conditions=conditions_in(words), words=tuple(words))


def as_options(filters: Filters) -> list[str]:
    """The filters that choose hands, as they would be typed again."""
    words = [word for name in filters.players for word in ("--player", name)]
    if filters.me:
        words.append("--me")
    if filters.last:
        words.append("--last")
    for flag, value in {
        "--from": filters.first_day or filters.not_before,
        "--to": filters.last_day or (filters.before and filters.before - timedelta(seconds=1)),
        "--site": filters.site,
        "--table": filters.table_name,
        "--dealer": filters.dealer,
        "--tournament": filters.tournament,
        "--game": _game_word(filters),
        "--variant": filters.variant,
        "--stakes": filters.stakes,
        "--currency": filters.unit,
        "--table-size": filters.table_size,
        "--tz": filters.zone,
        "--statistics": filters.definitions,
    }.items():
        words += [] if value is None else [flag, str(value)]
    return [*words, *filters.words]


def filtered(*more: Callable[..., Filters]) -> Callable[[Command], Command]:
    """Replace a command's `filters` parameter with the common filters' options, and `more`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_filters(**values: Any) -> int | None:
            filters = _common(**{p.name: values.pop(p.name) for p in _options(_common)})
            for group in more:
                filters = group(filters, **{p.name: values.pop(p.name) for p in _options(group)})
            return command(filters=filters, **values)

        sources: list[Callable[..., object]] = [command, _common, *more]
        options = [option for source in sources for option in _options(source)]
        vars(with_filters)["__signature__"] = inspect.Signature(options)
        with_filters.__annotations__ = {option.name: option.annotation for option in options}
        return with_filters

    return decorate


def _options(function: Callable[..., object]) -> list[inspect.Parameter]:
    return [p for p in inspect.signature(function).parameters.values() if p.name != "filters"]


def _game_and_structure(word: str) -> tuple[str | None, str | None]:
    if word.lower() in _GAME_WORDS:
        return _GAME_WORDS[word.lower()]
    # Any other name may be that of a house's own game, which only the store knows.
    with suppress(QueryError):
        word = one_of(word, [*GAMES, *STRUCTURES], "a game or a betting structure")
    return (None, word) if word in STRUCTURES else (word, None)


def _game_word(filters: Filters) -> str | None:
    both = (filters.game, filters.structure)
    words = (word for word, meaning in _GAME_WORDS.items() if meaning == both)
    return next(words, filters.game or filters.structure)


def _span(text: str | None) -> tuple[date | None, date | None]:
    """The first and last day of a day, month or year; or a minute, and the moment after it."""
    if text is None:
        return None, None
    if text.lower() in ("tonight", "last night", "last-night", "last"):
        raise UsageError("For the latest session, give --last in place of a date.")
    if text.lower() in ("today", "yesterday"):
        text = str(date.today() - timedelta(text.lower() == "yesterday"))
    if (period := re.fullmatch(r"this[ -](year|month)", text.lower())) is not None:
        text = date.today().strftime("%Y" if period[1] == "year" else "%Y-%m")
    try:
        if re.fullmatch(r"\d{4}", text):
            return date(int(text), 1, 1), date(int(text), 12, 31)
        if re.fullmatch(r"\d{4}-\d\d", text):
            first = date.fromisoformat(f"{text}-01")
            return first, (first + timedelta(31)).replace(day=1) - timedelta(1)
        if ":" not in text:
            return date.fromisoformat(text), date.fromisoformat(text)
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
        return moment, moment + timedelta(seconds=60 if text.count(":") == 1 else 1)
    except (ValueError, OverflowError):
        example = "2026-03-06, 2026-03, 2026 or '2026-03-06 21:30'"
        raise UsageError(f"{quoted(text)} is not a date. Write it like {example}.") from None


def _sizes(text: str) -> str:
    """Blinds such as `1/2`, a spread such as `2-100`, or a name such as `NL25` or `25NL`."""
    if named := re.fullmatch(r"(NL|PLO) ?(\d+)|(\d+) ?(NL|PLO)", text.strip().upper()):
        return f"{named[1] or named[4]}{named[2] or named[3]}"
    mark = "-" if "-" in text[1:] else "/"
    return mark.join(format_machine(_amount(part)) for part in text.split(mark))


def _amount(text: str) -> int:
    try:
        return typed_amount(text.strip())
    except UnreadLineError as error:
        raise UsageError(str(error)) from None
