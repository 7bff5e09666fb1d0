"""A betting verb, and the words that may follow it in any order."""

from typing import Final

from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.money import UNIT
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import Around, Gesture, Shorthand, Slang
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import (
    Figure,
    Share,
    take_cents,
    take_figure,
    take_figure_in_words,
    take_share,
)
from handaudit.parsers.formats.dealer_log.grammar.cards import take_hand_name
from handaudit.parsers.formats.dealer_log.grammar.description import Description, sees_held_cards
from handaudit.parsers.formats.dealer_log.grammar.gestures import take_string_raise, too_late
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.streets import take_pot_size
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

_UNSIZED: Final = (Act.FOLD, Act.DECLINE, Act.CHECK)
_CALLS: Final = (Act.CALL, Act.LIMP, Act.CHECK_CALL, Act.COMPLETE, Act.BRING_IN)
_BETS: Final = (Act.BET, Act.OPEN, Act.RAISE, Act.CHECK_RAISE)
_SLANG: Final = {
    Act.LIMP: Slang.LIMP,
    Act.COMPLETE: Slang.COMPLETE,
    Act.MIN_RAISE: Slang.LEAST,
    Act.POT: Slang.POT,
    Act.BUY: Slang.BUY,
    Act.PUT_IN: Slang.PUT_IN,
    Act.CHECK_CALL: Slang.CHECK_CALL,
    Act.CHECK_FOLD: Slang.CHECK_FOLD,
    Act.CHECK_RAISE: Slang.CHECK_RAISE,
}


class Wager:
    """The words after a betting verb, as they are taken."""

    def __init__(self, line: Line, who: str, act: Act, description: Description) -> None:
        self._line = line
        self._who = who
        self._act = Act.CHECK_RAISE if act is Act.CHECK_SHOVE else act
        self._description = description
        self._bare: int | None = None
        """A figure with no word that says what it counts."""
        self._total: int | None = None
        self._rise: int | None = None
        self._share: Share | None = None
        self._all_in = act in (Act.SHOVE, Act.CHECK_SHOVE)
        self._all_in_first = self._all_in
        """`all-in` came before the figure, which may then be the stack or the total."""
        self._before: list[Fact] = []

    def take_details(self) -> None:
        line = self._line
        while not line.at_the_end():
            start = line.at
            if line.peek().text == "," and self._goes_on_after_the_comma():
                line.at += 1
            in_brackets = line.mark("([")
            if not self._take_one(in_brackets):
                line.back_to(start)
                return
            line.mark(")]")

    def _goes_on_after_the_comma(self) -> bool:
        line, comma = self._line, self._line.at
        line.at += 1
        line.mark("(")
        in_full = line.peek().word in ("all", "allin", "and", "is") and line.subject == self._who
        adds_all_in = line.sees(known.FOR_LESS) or (in_full and line.sees(known.ALL_IN))
        goes_on = line.sees(known.EARLY) or (adds_all_in and self._act not in _UNSIZED)
        line.at = comma
        return bool(goes_on)

    def _take_one(self, in_brackets: bool) -> bool:
        line = self._line
        if self._act not in _UNSIZED and (self._take_all_in() or self._take_size(in_brackets)):
            return True
        if line.take(known.EARLY):
            if line.jot is not None:
                line.jot.tell_as_early(self._who)
            return True
        if self._act in _CALLS and line.take(known.WHAT_IS_CALLED):
            return True
        if self._act is Act.RAISE and in_brackets and line.take(known.BETS_SO_FAR):
            return True
        if self._take_position() or self._take_cards():
            return True
        if self._take_its_street():
            return True
        if line.sees(known.STREETS) or (line.sees(known.PREFLOP) and line.peek(1).text == ":"):
            return False
        return bool(line.take(known.AFTER_A_VERB) or self._take_filler())

    def _take_its_street(self) -> bool:
        """In `Al bet 30 on the flop`, the street came first."""
        line, start = self._line, self._line.at
        street = line.take(known.STREETS) if line.peek().word == "on" else None
        if street is None or line.jot is None or not line.peek().is_mark or line.peek().text == ":":
            line.at = start
            return False
        if not any(isinstance(one, ev.Board) and one.street == street for one in line.events):
            self._before.insert(0, ev.Board(line.number, street, ()))
        return True

    def _take_filler(self) -> bool:
        """A filler that leads into another statement is left to that one."""
        line = self._line
        return line.peek().word not in ("then", "snap") and bool(line.take(known.FILLERS))

    def _take_all_in(self) -> bool:
        line = self._line
        if line.take(known.FOR_LESS):
            self._all_in = True
            self._all_in_first = self._all_in_first or not self._has_size()
            if self._act is Act.SHOVE:
                self._act = Act.CALL
            return True
        # With no name, `b 40 jam` and `b 40 ai` are two players' actions.
        is_another_action = self._has_size() and line.jot is not None and line.subject != self._who
        if is_another_action or (line.sees(known.BETTING) and self._has_size() and _is_slang(line)):
            return False
        if not line.take(known.ALL_IN):
            return False
        self._all_in, self._all_in_first = True, not self._has_size()
        return True

    def _has_size(self) -> bool:
        return self._bare is not None or self._total is not None or self._rise is not None

    def _take_size(self, in_brackets: bool) -> bool:
        line, start = self._line, self._line.at
        if line.take(known.INTO):
            pot = take_pot_size(line)
            if pot is not None:
                self._before.append(pot)
            return pot is not None
        if line.jot is not None and line.sees(known.WITH) and sees_held_cards(line):
            # In `calls with 44`, the figure is a pair.
            return False
        is_total = bool(line.take(known.TO) or line.take(known.TOTAL))
        is_rise = not is_total and bool(line.take(known.BY))
        marked = is_total or is_rise or bool(line.take(known.FOR))
        if not is_rise and self._take_share():
            return True
        if marked:
            line.skip_fillers()
            line.mark("(")
        figure = self._take_figure(marked)
        if figure is not None:
            is_rise = (not is_total and bool(line.take(known.MORE))) or is_rise
            is_total = (not is_rise and bool(line.take(known.TOTAL))) or is_total
            line.take(known.CHIPS)
            is_the_pot = in_brackets and self._act in _CALLS and not self._all_in
            if not is_the_pot and self._keep(line.chips(figure), is_total, is_rise):
                return True
        line.back_to(start)
        return False

    def _take_share(self) -> bool:
        line, start = self._line, self._line.at
        if self._act not in _BETS or self._share is not None:
            return False
        if line.peek().word == "a":
            line.at += 1
        self._share = take_share(line)
        if self._share is not None:
            return True
        line.at = start
        if self._act is Act.CHECK_RAISE or self._has_size():
            return False
        if line.take(known.LEAST):
            self._act = Act.MIN_RAISE
        elif line.take(known.POT):
            self._act = Act.POT
        return line.at > start

    def _take_figure(self, marked: bool) -> Figure | None:
        """A number may start the next statement, as in `limps 2 callers`."""
        line = self._line
        if not marked and line.sees(known.BETTING):
            return None
        in_cents = take_cents(line) if 0 < line.table.settings.big_blind() <= UNIT else None
        figure = in_cents or take_figure(line) or take_figure_in_words(line)
        counts = line.sees(known.SOME_PLAYERS) and line.peek().word[-3:] in ("ers", "ler", "per")
        if figure is None or counts or line.sees(known.PLAYERS_LEFT):
            return None
        return None if not marked and self._is_a_pair(figure) else figure

    def _is_a_pair(self, figure: Figure) -> bool:
        """In `c 99` before the flop, the figure is a pair if it is far from any bet, or stack."""
        line, text = self._line, figure.text
        if line.jot is None or line.board_cards():
            return False
        if len(text) != 2 or text[0] != text[1] or text[0] < "2":
            return False
        if self._all_in:
            return self._description.stack not in (None, figure)
        if self._act not in _CALLS:
            return False
        wagers = [event for event in line.events if isinstance(event, ev.Action)]
        if any(map(_has_no_plain_size, wagers)):
            return False
        big_blind = line.table.settings.big_blind()
        most = max([big_blind, *(wager.to or 0 for wager in wagers)])
        return 0 < 2 * most <= figure.amount or 2 * figure.amount < big_blind

    def _keep(self, amount: int, is_total: bool, is_rise: bool) -> bool:
        """A second figure must add something, or say the same in other units."""
        if is_total and self._total is None:
            if self._bare != amount or self._line.peek().text != ")":
                self._rise = self._rise or self._bare
            self._bare, self._total = None, amount
        elif is_rise and self._rise is None:
            if self._bare is not None:
                self._total = self._bare
            self._bare, self._rise = None, amount
        elif not self._has_size():
            self._bare = amount
        else:
            return amount in (self._bare, self._total) and self._line.peek().text == ")"
        return True

    def _take_position(self) -> bool:
        """Before a figure, a position is the player's own only if the action still needs one."""
        is_a_bet = self._act in _BETS or self._act is Act.SHOVE
        wants_a_figure = is_a_bet and not self._has_size() and self._share is None
        return self._description.take_position(after_a_verb=True, before_a_figure=wants_a_figure)

    def _take_cards(self) -> bool:
        line, start = self._line, self._line.at
        if self._description.take_cards():
            take_hand_name(line)
            return True
        if line.take(known.WITH) and take_hand_name(line):
            return True
        line.at = start
        return False

    def facts(self) -> list[Fact]:
        start = self._line.at
        if self._act is Act.CALL and not self._has_size() and take_string_raise(self._line):
            return [Gesture(self._line.number, self._who, ev.CALL), *too_late(self._line, start)]
        return [*self._before, self._action(), *self._turn_goes_to()]

    def _turn_goes_to(self) -> list[Fact]:
        line, start = self._line, self._line.at
        if self._act is Act.CHECK and line.take(known.TO) and (until := take_player(line)):
            line.turn_of = until
            return [Around(line.number, ev.CHECK, until)]
        line.at = start
        return []

    def _action(self) -> ev.Action:
        number, who, act = self._line.number, self._who, self._act
        if act in _UNSIZED:
            if act is Act.DECLINE:
                _require_a_purchase(self._line)
            return ev.Action(number, who, ev.CHECK if act is Act.CHECK else ev.FOLD)
        if act is Act.CALL:
            return self._call()
        if act is Act.BRING_IN:
            return ev.Action(number, who, ev.BRING_IN, self._figure(), all_in=self._all_in)
        if act in _CALLS or act is Act.CHECK_FOLD:
            return self._shorthand(_SLANG[act], self._figure() or self._rise)
        if self._share is not None or (self._rise is not None and act is not Act.RAISE):
            return self._relative()
        if act is Act.RAISE and self._bare is None:
            return ev.Action(number, who, ev.RAISE, None, self._total, self._rise, self._all_in)
        if act in _SLANG:
            return self._shorthand(_SLANG[act], self._figure())
        return self._wager()

    def _figure(self) -> int | None:
        return self._bare if self._total is None else self._total

    def _shorthand(self, slang: Slang, figure: int | None) -> Shorthand:
        return Shorthand(self._line.number, self._who, slang, figure, self._all_in)

    def _call(self) -> ev.Action:
        if self._all_in_first and self._bare is not None:
            call = self._shorthand(Slang.SHOVE, self._bare)
            call.verb = ev.CALL
            return call
        if self._total is not None:
            call = self._shorthand(Slang.CALL_TO, self._total)
            call.by = self._rise
            return call
        added = self._bare if self._rise is None else self._rise
        return ev.Action(self._line.number, self._who, ev.CALL, added, all_in=self._all_in)

    def _relative(self) -> Shorthand:
        """A figure that is given beside the share or the rise is checked against it."""
        slang = Slang.MORE
        if self._share is not None:
            slang = Slang.OF_THE_POT if self._share.of_the_pot else Slang.TIMES
        wager = self._shorthand(slang, self._figure())
        wager.by, wager.after_a_check = self._rise, self._act is Act.CHECK_RAISE
        wager.ratio = None if self._share is None else self._share.ratio
        return wager

    def _wager(self) -> ev.Action:
        number, who, act, figure = self._line.number, self._who, self._act, self._figure()
        verb = ev.BET if act is Act.BET else ev.BET_OR_RAISE
        if self._all_in and figure is None:
            return ev.Action(number, who, ev.ALL_IN if act is Act.SHOVE else verb, all_in=True)
        if self._all_in_first and self._total is None:
            return self._shorthand(Slang.SHOVE, figure)
        if act is Act.RAISE:
            return self._shorthand(Slang.BARE_RAISE, figure)
        return ev.Action(number, who, verb, to=figure, all_in=self._all_in)


def _has_no_plain_size(wager: ev.Action) -> bool:
    return not wager.to and (wager.all_in or bool(wager.by) or isinstance(wager, Shorthand))


def _is_slang(line: Line) -> bool:
    return line.peek().word.startswith(("jam", "shove"))


def _require_a_purchase(line: Line) -> None:
    hand = line.table.last
    settings = (hand and hand.settings) or line.table.settings
    game = settings.played()
    if settings.variant is None and not (game and game.has_purchases):
        raise UnreadLineError(f"`declines` needs the setting `variant {BUYING_THE_RIVER}`.")


def take_wager(line: Line, who: str, act: Act, description: Description) -> list[Fact]:
    wager = Wager(line, who, act, description)
    wager.take_details()
    return wager.facts()


def take_bare_amount(line: Line, who: str, description: Description) -> list[Fact] | None:
    """A figure with no verb, as in `BTN 40`, is what the player makes it."""
    start = line.at
    if not (take_share(line) or take_figure(line)):
        return None
    line.at = start
    facts = take_wager(line, who, Act.OPEN, description)
    if line.at == start:
        return None
    return [_as_bare(fact) for fact in facts]


def _as_bare(fact: Fact) -> Fact:
    if isinstance(fact, ev.Action) and not isinstance(fact, Shorthand):
        return Shorthand(fact.line, fact.player, Slang.BARE, fact.to, fact.all_in)
    return fact
