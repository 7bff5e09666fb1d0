"""The table once every ruling that is due has been applied."""

from dataclasses import replace
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit, Choices
from handaudit.engine.core.findings import VOID, Code, Finding
from handaudit.engine.core.words import Text, Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.interpreter import Interpreter
from handaudit.engine.floor.rulebook import Due, ruling_for
from handaudit.engine.floor.wording import cited, ruling_words
from handaudit.engine.judging.auditor import refusal
from handaudit.engine.judging.hand import PlacedError
from handaudit.engine.record.spoken import Decree

_MOST_RULINGS: Final = 12


class AfterRulings(NamedTuple):
    """`sentences` and `lines` are the rulings that led here, in words and as `floor` lines."""

    sentences: list[Text]
    lines: list[Text]
    turn: Choices | None
    back: dict[str, int]
    dead: list[str]
    void: bool
    to_deal: str
    """The street that is due, when it is the dealer's turn."""
    last_in: str = ""
    ruled: tuple[Finding, ...] = ()


class RulingDue(NamedTuple):
    """`choices` are the floor's, if it has any. `table` then follows the first."""

    table: AfterRulings
    choices: list[AfterRulings]
    preface: list[Text]
    """With choices: what holds whichever is made."""


def ruling_due(audit: Audit) -> RulingDue | None:
    """None for a hand that cannot be replayed."""
    if refusal(replace(audit.record, void=False)) is not None or not (
        audit.players or audit.verdict is VOID
    ):
        return None
    try:
        first = _Rulings(audit, 0)
        others = [_Rulings(audit, at) for at in range(1, first.choices)]
    except UnclearError:
        return None
    tables = [rulings.table() for rulings in (first, *others)]
    if not others:
        return RulingDue(tables[0], [], [])
    shared = len(first.preface)
    return RulingDue(
        tables[0], [t._replace(sentences=t.sentences[shared:]) for t in tables], first.preface
    )


class _Rulings:
    """Applies them in order. Where the floor first has a choice, it takes the one given."""

    def __init__(self, audit: Audit, choice: int) -> None:
        self._audit = audit
        self._interpreter = interpreter = Interpreter.of(audit)
        self._choice = choice
        self.choices = 0
        self.preface: list[Text] = []
        self._sentences: list[Text] = [
            said
            for name, said in interpreter.sentences.items()
            if name not in interpreter.floor.short_calls
        ]
        self._lines: list[Text] = []
        self._changes_the_play = False
        self._ruled: list[Finding] = []
        self._passed: set[tuple[str, int]] = set()
        self._void = audit.verdict is VOID
        if audit.called_off:
            late = "It is too late for a misdeal: there has been substantial action"
            self._sentences.append(cited(late, "35-D"))
        for short_call in list(interpreter.floor.short_calls.values())[:1]:
            self._apply(short_call)
        while not self._void and len(self._passed) < _MOST_RULINGS and (slip := self._next()):
            self._passed.add(slip.key)
            if (due := ruling_for(interpreter.hand, slip)) is not None:
                self._ruled.append(slip.finding)
                self._apply(due, slip)

    def _next(self) -> PlacedError | None:
        """A fouled deck comes first. An error that the audit dropped follows from another."""
        reported = {(error.code, error.line) for error in self._audit.errors}
        changed = self._changes_the_play and not self._audit.finished
        slips = [slip for slip in self._interpreter.hand.slips if slip.key not in self._passed]
        slips = [slip for slip in slips if slip.key in reported or changed]
        return min(slips, key=lambda s: s.finding.code is not Code.DUPLICATE_CARD, default=None)

    def _apply(self, due: Due, slip: PlacedError | None = None) -> None:
        remedy = due.choices[0]
        if due.preface:
            self._sentences.append(due.preface)
        if len(due.choices) > 1 and not self.choices:
            self.choices, remedy = len(due.choices), due.choices[self._choice]
            self.preface = list(self._sentences)
        self._sentences.append(remedy.sentence)
        for ruling in remedy.rulings:
            self._lines.append(Words("floor: {}", ruling_words(ruling)))
            self._changes_the_play |= ruling.decree is not Decree.STANDS
            self._void = self._void or ruling.decree is Decree.VOID
            self._interpreter.floor.carry_out(ruling, slip=slip)
        if remedy.then is not None:
            self._interpreter.hand.push(remedy.then)
            self._lines.append(Words("{} {cards}", remedy.then.street, remedy.then.cards))
        self._interpreter.release_held()

    def table(self) -> AfterRulings:
        hand, floor = self._interpreter.hand, self._interpreter.floor
        if self._void:
            back = {p.name: p.paid + floor.over.get(p.name, 0) for p in hand.state.players}
            return AfterRulings(
                self._sentences, self._lines, None, _some(back), floor.dead, True, ""
            )
        paid = self._audit.finished and self._audit.awards_logged
        if not paid:
            hand.open_next_round(0)
        due = hand.due() if self._audit.finished else hand.waited_for()
        opener_unknown = len(hand.betting.openers) > 1 and not hand.betting.actions
        if paid or opener_unknown or hand.betting.yet_to_draw():
            due = None
        following = hand.state.game.rounds[hand.betting.index + 1 :]
        dealing = not paid and hand.due() is None and hand.state.live > 1 and following
        return AfterRulings(
            self._sentences,
            self._lines,
            None if due is None else hand.betting.choices(due),
            _some(floor.over),
            floor.dead,
            False,
            following[0].name if dealing else "",
            next((p.name for p in hand.state.players if p.live and hand.state.live == 1), ""),
            tuple(self._ruled),
        )


def _some(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if amount}
