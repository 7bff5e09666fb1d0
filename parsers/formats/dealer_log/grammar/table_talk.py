"""Statements about the whole table: everyone's action, the pot's fate, and the floor's rulings."""

from typing import Final

from handaudit.engine.core.wording import quoted
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import (
    BY_PLACE,
    NEXT,
    Around,
    Decree,
    NoFlush,
    OthersMuck,
    PlayersLeft,
    Ruling,
    RunAgain,
    WholeBoard,
    YetToAct,
)
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import moves
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_count, take_figure
from handaudit.parsers.formats.dealer_log.grammar.cards import take_cards, take_hand_name
from handaudit.parsers.formats.dealer_log.grammar.description import Description
from handaudit.parsers.formats.dealer_log.grammar.line import About, Fact, Jot, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.players import take_player_statement
from handaudit.parsers.formats.dealer_log.grammar.results import take_split
from handaudit.parsers.formats.dealer_log.grammar.tokens import words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_VERBS: Final = {Act.FOLD: ev.FOLD, Act.CHECK: ev.CHECK, Act.CALL: ev.CALL, Act.LIMP: ev.CALL}
_FOR_EVERYONE: Final = (Act.TIME, Act.TIP, Act.CASH_OUT, Act.PAY)
_THE_BLINDS: Final = words("(|the )blinds")
_THE_RAISER: Final = words("(|the )(raiser|pfr)")
_MOST_PLAYERS: Final = 10


def take_around(line: Line) -> list[Fact] | None:
    """`all fold`, `checks through`, `folds to CO` and `blinds fold`."""
    if line.take(known.NO_CALLERS):
        start = line.at
        if not (line.word("for") and take_player(line)):
            line.at = start
        return [Around(line.number, ev.FOLD)]
    line.word("it", "action")
    group = _take_we(line) or line.take(known.EVERYONE)
    counted = take_count(line) if group == "all" and line.jot is not None else None
    line.skip_fillers()
    start = line.at
    act = line.take(known.VERBS)
    if act is not None and act in _VERBS and counted is not None:
        return _each(line, [BY_PLACE + NEXT] * min(counted, _MOST_PLAYERS), act)
    if act in _VERBS and act is not None:
        return _take_its_reach(line, _VERBS[act], group)
    if group not in ("all", "both") or act is None:
        return None
    if act is Act.MUCK:
        return [OthersMuck(line.number)]
    if act in _FOR_EVERYONE and line.jot is None:
        return _for_everyone(line, act)
    line.back_to(start)
    return None


def _take_we(line: Line) -> str | None:
    start = line.at
    group = line.take(known.EVERYONE) if line.word("we", "they") else None
    if group is None:
        line.at = start
    return group


def _take_its_reach(line: Line, verb: ev.Verb, group: str | None) -> list[Fact] | None:
    around = Around(line.number, verb, only="" if group in (None, "all") else group or "")
    line.word("back")
    whole = not line.sees(known.TO_THE_END) and bool(
        line.take(known.AROUND) or line.take(known.THROUGH)
    )
    if verb is ev.CHECK and line.take(known.TO_THE_END):
        around.to_the_end = True
        return [around]
    start = line.at
    if line.take(known.TO):
        if line.take(_THE_BLINDS):
            around.until = "SB" if line.jot else BY_PLACE + "SB"
            return [around]
        if line.take(_THE_RAISER):
            return [around]
        if (until := take_player(line)) is not None:
            return _up_to(line, around, until)
    line.back_to(start)
    line.skip_fillers()
    line.subject = ""
    return [around] if group or whole else None


def _up_to(line: Line, around: Around, until: str) -> list[Fact]:
    description = Description(line, until)
    if line.jot is not None:
        description.take_before_the_verb()
        line.jot.topic = until
    around.until = line.turn_of = until
    return [*description.facts, around]


def _for_everyone(line: Line, act: Act) -> list[Fact] | None:
    facts: list[Fact] = []
    start = line.at
    for name in line.table.seated():
        line.at = start
        own = moves.take_move(line, name, act)
        if own is None:
            return None
        facts += own
    line.take(known.EACH)
    return facts or None


def take_time_charge(line: Line) -> list[Fact] | None:
    """`time 5 each`."""
    if line.jot is not None or line.take(known.VERBS) is not Act.TIME:
        return None
    facts = _for_everyone(line, Act.TIME)
    return facts if line.peek(-1).word in ("each", "player", "apiece") else None


def take_count_of_players(line: Line) -> list[Fact] | None:
    """`2 callers (HJ, BTN)`, `3 folds` and `4 ways`."""
    if line.jot is not None and line.take(known.HEADS_UP):
        _take_to_the_flop(line)
        return [PlayersLeft(line.number, 2)]
    line.word("get", "gets", "got")
    count = 1 if line.peek(1).word in ("caller", "limper") and line.word("a") else take_count(line)
    if count is None or not 0 < count <= _MOST_PLAYERS:
        return None
    goes_to_the_flop = line.peek().word in ("to", "see")
    if line.jot is not None and (goes_to_the_flop or line.take(known.PLAYERS_LEFT)):
        _take_to_the_flop(line)
        return [PlayersLeft(line.number, count)]
    line.word("players", "others", "more")
    # After a street, `5 x` and `2 check` are a card and a check.
    is_spelt_out = len(line.peek().word) > 3 and line.peek().word != "check"
    act = line.take(known.SOME_PLAYERS) or line.take(known.BETTING)
    if act not in _VERBS or act is None or not is_spelt_out:
        return None
    names = _take_their_names(line, count)
    if not names and line.jot is not None and not line.board_cards() and act is not Act.CHECK:
        if act is Act.FOLD:
            return [Around(line.number, ev.FOLD)]
        is_a_subject = line.sees(known.BETTING) and "er" in line.peek(-1).word
        return None if is_a_subject else _unnamed(line, line.jot, count, act)
    return _each(line, names or [BY_PLACE + NEXT] * count, act)


def _each(line: Line, names: list[str], act: Act) -> list[Fact]:
    return [ev.Action(line.number, name, _VERBS[act]) for name in names]


def _take_to_the_flop(line: Line) -> None:
    """The word `flop` is left for its own statement, which may have the cards."""
    if line.peek().word in ("to", "see") and "flop" in (line.peek(1).word, line.peek(2).word):
        line.at += 1
        line.word("a", "the")


def _take_their_names(line: Line, count: int) -> list[str]:
    start = line.at
    names: list[str] = []
    goes_on = line.mark("(:") or line.take(known.SITTING)
    while goes_on and (name := take_player(line)) is not None:
        names.append(name)
        goes_on = len(names) < count and (line.mark(",/&+") or line.word("and"))
    if len(names) != count:
        line.at = start
        return []
    return names


def _unnamed(line: Line, jot: Jot, count: int, act: Act) -> list[Fact]:
    """Each is a player, who may turn out to be one of those that are named after the flop."""
    facts: list[Fact] = []
    for _ in range(count):
        jot.unnamed += 1
        name = f"{'limper' if act is Act.LIMP else 'caller'} {jot.unnamed}"
        facts += [About(line.number, name, unnamed=True), ev.Action(line.number, name, ev.CALL)]
    line.word("behind")
    start = line.at
    if line.take(known.TO) and (until := take_player(line)) is not None:
        return facts + _up_to(line, Around(line.number, ev.FOLD), until)
    line.at = start
    return facts


def take_fee(line: Line) -> list[Fact] | None:
    """`rake 2`, `the drop is 1` or `$1 to the drop`."""
    figure = take_figure(line)
    if figure is not None:
        line.word("to")
        line.word("the")
    fee = line.take(known.FEES)
    if fee is not None and figure is None:
        line.mark(":=")
        line.word("is", "was", "of", "now")
        figure = take_figure(line)
    if fee is None or figure is None:
        return None
    return [(ev.Rake if fee == "rake" else ev.Drop)(line.number, line.chips(figure))]


def take_out_of_turn(line: Line) -> list[Fact] | None:
    """These words say that the statement before them is told as it happened."""
    if line.at == 0 or not line.take(known.EARLY):
        return None
    if line.jot is not None:
        is_a_card = isinstance(line.last_play(), (ev.Board, WholeBoard))
        line.jot.tell_as_early("" if is_a_card else line.subject)
    return []


def take_passed_over(line: Line) -> list[Fact] | None:
    """`skipping Bo`, `before Bo acts` and `but Bo has not acted`."""
    lead = line.take(known.PASSING_OVER)
    who = take_player(line)
    if line.jot is None or who is None or not line.jot.play_begun:
        return None
    if lead == "before" and not line.take(known.HAS_ACTED):
        return None
    if lead in (None, "but") and not line.take(known.HAS_NOT_ACTED):
        return None
    last = line.last_play()
    line.jot.tell_as_early(last.player if isinstance(last, ev.PlayerEvent) else "")
    return [YetToAct(line.number, who)]


def take_other_talk(line: Line) -> list[Fact] | None:
    number = line.number
    if line.take(known.RUN_AGAIN):
        return [RunAgain(number)]
    if line.take(known.NO_FLUSH):
        return [NoFlush(number)]
    kind = ev.Boxed if line.peek().word == "boxed" else ev.Exposed
    if line.take(known.EXPOSED):
        line.mark(":")
        cards = take_cards(line, 0)
        return [kind(number, cards)] if cards else None
    if line.take(known.CHOP):
        size = [] if line.take(_THE_BLINDS) else take_split(line, [])
        return [*size, ev.Chop(number)]
    if line.take(known.RUN_ONCE) or line.take(known.QUESTIONS) or line.take(known.NO_SHOWDOWN):
        return []
    # A hand's name may be parted from its cards by a comma.
    is_shown = line.act in (Act.SHOW, Act.DEALT, Act.HAS, Act.WIN)
    return [] if is_shown and take_hand_name(line) else None


def take_ruling(line: Line) -> list[Fact] | None:
    if not line.take(known.FLOOR) or line.peek().text == "?":
        return None
    line.mark(":-")
    start = line.at
    if not (line.take(known.REASONS) and line.mark(",:")):
        line.at = start
    start = line.at
    ruling = _take_decree(line)
    if ruling is None:
        line.at = start
        facts = take_player_statement(line) or []
        if len(facts) == 1 and isinstance(facts[0], ev.Action | ev.Post):
            ruling = Ruling(line.number, Decree.ACTION, facts[0].player, facts[0])
    if ruling is None:
        raise UnreadLineError(
            f"{quoted(line.typed(start, len(line.tokens)))} is not a ruling. Write a player's "
            "action, `back to NAME`, `takes back STREET`, `NAME is dead`, `void` or `stands`."
        )
    if line.jot is not None:
        line.jot.early.append("")
    return [ruling]


def _take_decree(line: Line) -> Ruling | None:
    """Its subject may come first or last, as in `Cy is dead` and `kills Cy`."""
    start = line.at
    line.word("the")
    decree, subject = line.take(known.DECREES), None
    if decree is None:
        line.at = start
        subject = line.take(known.STREETS) or _take_owner(line)
        decree = line.take(known.DECREES)
    elif decree in (Decree.BACK_TO, Decree.DEAD):
        subject = _take_owner(line)
        line.word("hand")
    elif decree is Decree.TAKES_BACK:
        subject = line.take(known.STREETS)
    if decree in (Decree.VOID, Decree.STANDS) and decree is not None:
        return Ruling(line.number, decree) if subject is None else None
    is_a_street = subject in known.STREETS.spellings
    if decree is None or subject is None or is_a_street != (decree is Decree.TAKES_BACK):
        return None
    return Ruling(line.number, decree, subject)


def _take_owner(line: Line) -> str | None:
    """A player, who may be written as `Cy's`."""
    for end in range(line.at, len(line.tokens)):
        if line.tokens[end].word.endswith("'s"):
            name = Line(line.typed(line.at, end + 1)[:-2], 0, line.table, line.jot)
            if (who := take_player(name)) is not None and name.at_the_end():
                line.at = end + 1
                return who
    return take_player(line)
