"""What a ruling is made of: the fault that it answers, and the ways to put that right."""

from typing import NamedTuple

from handaudit.engine.core.citations import Tda
from handaudit.engine.core.words import Text, Words
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.playback import PlacedError, Playback
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import ALL_IN, Action, Board, Verb
from handaudit.engine.record.spoken import Decree, Ruling


class Remedy(NamedTuple):
    """One way to put a fault right: in words, and as the rulings that do it."""

    sentence: Text
    rulings: list[Ruling]
    then: Board | None = None
    """The street as it is after the ruling."""


class Due(NamedTuple):
    """The remedies that the book allows for a fault, with the usual one first."""

    choices: list[Remedy]
    also_right: tuple[Ruling, ...] = ()
    """What the floor may rule if it knows more than the log says."""
    preface: Text = ""

    def rulings(self) -> list[Ruling]:
        """Those of every choice."""
        return [ruling for choice in self.choices for ruling in choice.rulings]

    def or_else(self, *also_right: Ruling) -> "Due":
        return self._replace(also_right=also_right)


class Case:
    """A fault before the floor, with the table as it found it."""

    def __init__(self, hand: Playback, slip: PlacedError) -> None:
        self.hand, self.at, self.line = hand, slip.at, slip.finding.line
        self.event = hand.events[slip.at]
        self.name = slip.finding.player or ""
        self.then = hand.before(slip.at)
        self.betting = self.then.betting

    @property
    def added(self) -> int:
        assert isinstance(self.event, Action)
        return judge_wager(self.betting, self.event, self.then.state.by_name[self.name]).added

    def ruling(self, decree: Decree, subject: str = "") -> Ruling:
        return Ruling(self.line, decree, subject)

    def becomes(self, verb: Verb, to: int | None = None, name: str = "") -> Ruling:
        action = Action(self.line, name or self.name, verb, to=to, all_in=verb is ALL_IN)
        return Ruling(self.line, Decree.ACTION, action.player, action)

    def stands(self, what: Text, *rules: Tda) -> Due:
        sentence = cited(Words("{} stands, as the play has moved on", what), *rules)
        return Due([Remedy(sentence, [self.ruling(Decree.STANDS)])])


def only(sentence: Text, ruling: Ruling, *rules: Tda) -> Due:
    return Due([Remedy(cited(sentence, *rules), [ruling])])


def is_a_cash_game(hand: Playback) -> bool:
    """A house that plays by the TDA's book is ruled as a tournament is."""
    return hand.record.tournament is None and hand.rules.name != "tda"
