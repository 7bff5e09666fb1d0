"""The ruling that is due, found by applying the book to each fault of a hand in turn."""

from dataclasses import replace
from typing import Final, NamedTuple

from handaudit.engine.audit import Audit, Choices
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import VOID, Code, FaultKey, Finding
from handaudit.engine.core.words import Text, Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.interpreter import Interpreter
from handaudit.engine.floor.rulings.card_rulings import fouls_the_deck, is_deck_fouled, misdeal_due
from handaudit.engine.floor.rulings.remedies import Due
from handaudit.engine.floor.rulings.rulebook import ruling_for
from handaudit.engine.floor.wording import cited, ruling_words
from handaudit.engine.judging.auditor import refusal
from handaudit.engine.judging.playback import PlacedError
from handaudit.engine.record.events import Action
from handaudit.engine.record.spoken import Decree, Ruling

_MOST_FAULTS: Final = 12
_WRONG_RAISES: Final = (Code.BET_TOO_SMALL, Code.BET_TOO_LARGE, Code.RAISE_CAP, Code.RAISE_NOT_OPEN)


class AfterRulings(NamedTuple):
    """What some rulings come to: the chips that move, and who or what is next."""

    sentences: list[Text]
    lines: list[Text]
    """The same rulings, as the `floor` lines of a log."""
    back: dict[str, int]
    dead: list[str]
    void: bool = False
    turn: Choices | None = None
    to_deal: str = ""
    """The street that is due, when it is the dealer's turn."""
    last_in: str = ""
    ruled: tuple[Finding, ...] = ()


class RulingDue(NamedTuple):
    """The ruling that a hand is due, with the floor's choices if it has any."""

    usual: AfterRulings
    choices: list[AfterRulings]
    preface: list[Text]
    """With choices, these sentences hold whichever is made."""


def ruling_due(audit: Audit) -> RulingDue | None:
    """The result is None for a hand that cannot be replayed."""
    if refusal(replace(audit.record, void=False)) is not None:
        return None
    if not audit.players and audit.verdict is not VOID:
        return None
    try:
        first = _Rulings(audit, 0)
        others = [_Rulings(audit, at) for at in range(1, first.choices)]
    except UnclearError:
        return None
    outcomes = [rulings.outcome() for rulings in (first, *others)]
    if not others:
        return RulingDue(outcomes[0], [], [])
    shared = len(first.preface)
    choices = [one._replace(sentences=one.sentences[shared:]) for one in outcomes]
    return RulingDue(outcomes[0], choices, first.preface)


class _Rulings:
    """The rulings are applied in order. Where the floor first has a choice, `choice` is taken."""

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
        self._passed: set[FaultKey] = set()
        self._void = audit.verdict is VOID
        self._paid = audit.finished and audit.awards_logged
        self._to_stand: set[FaultKey] = set()
        if audit.called_off:
            late = "It is too late for a misdeal: there has been substantial action"
            self._sentences.append(cited(late, Tda.LATE_MISDEAL))
        self._rule_on_everything()

    def _rule_on_everything(self) -> None:
        hand, floor = self._interpreter.hand, self._interpreter.floor
        fouled = is_deck_fouled(hand)
        if not (self._void or self._audit.finished or fouled) and (misdeal := misdeal_due(hand)):
            self._apply(misdeal)
        for short_call in [] if self._void or fouled else list(floor.short_calls.values()):
            self._apply(short_call)
        while not self._void and len(self._passed) < _MOST_FAULTS and (slip := self._next()):
            slip = self._answered_first(slip)
            self._passed.add(slip.key)
            if (due := ruling_for(hand, slip)) is not None:
                self._ruled.append(slip.finding)
                self._apply(due, slip)
        stands = Ruling(0, Decree.STANDS)
        while not self._void and (slip := floor.fault_answered(stands)):
            if slip.key not in self._to_stand:
                break
            self._to_stand.remove(slip.key)
            self._carry_out(stands, slip)

    def _next(self) -> PlacedError | None:
        """An error that the audit dropped follows from another, unless a ruling has parted them."""
        reported = {error.key for error in self._audit.errors}
        changed = self._changes_the_play and not self._paid
        slips = [slip for slip in self._interpreter.hand.slips if slip.key not in self._passed]
        slips = [s for s in slips if s.key in reported or changed or self._cuts_off_a_raise(s)]
        return min(slips, key=self._urgency, default=None)

    def _answered_first(self, slip: PlacedError) -> PlacedError:
        """Where one `floor` line would answer two faults, it is read as answering the later."""
        due = ruling_for(self._interpreter.hand, slip)
        for ruling in [] if due is None else due.choices[0].rulings[:1]:
            if isinstance(ruling.action, Action):
                other = self._interpreter.floor.fault_answered(ruling)
                if other is not None and other.key not in self._passed:
                    return other
        return slip

    def _cuts_off_a_raise(self, slip: PlacedError) -> bool:
        """A wrong raise would stand once a card had come, so it cannot excuse that card too."""
        hand = self._interpreter.hand
        if slip.finding.code is not Code.EARLY_CARD or self._audit.finished:
            return False
        return any(one.finding.code in _WRONG_RAISES and one.at < slip.at for one in hand.slips)

    def _urgency(self, slip: PlacedError) -> int:
        """A card that goes back leaves the round before it open to be put right."""
        hand = self._interpreter.hand
        if fouls_the_deck(hand, slip):
            return 0
        return 1 if slip.finding.code is Code.EARLY_CARD and not hand.moved_on(slip.at) else 2

    def _apply(self, due: Due, slip: PlacedError | None = None) -> None:
        remedy = due.choices[0]
        if due.preface:
            self._sentences.append(due.preface)
        if len(due.choices) > 1 and not self.choices:
            self.choices, remedy = len(due.choices), due.choices[self._choice]
            self.preface = list(self._sentences)
        self._sentences.append(remedy.sentence)
        for ruling in remedy.rulings:
            stands = ruling.decree is Decree.STANDS
            if stands and slip is not None and slip.finding.code is not Code.WRONG_BLIND:
                # `floor: stands` speaks of the latest fault, so it is written after the others.
                self._to_stand.add(slip.key)
            else:
                self._changes_the_play = True
                self._carry_out(ruling, slip)
        if remedy.then is not None:
            self._interpreter.hand.push(remedy.then)
            self._lines.append(Words("{} {cards}", remedy.then.street, remedy.then.cards))
        self._interpreter.release_held()

    def _carry_out(self, ruling: Ruling, slip: PlacedError | None) -> None:
        self._lines.append(Words("floor: {}", ruling_words(ruling)))
        self._void = self._void or ruling.decree is Decree.VOID
        self._interpreter.floor.carry_out(ruling, slip=slip)

    def outcome(self) -> AfterRulings:
        hand, floor = self._interpreter.hand, self._interpreter.floor
        if self._void:
            back = {p.name: p.paid + floor.over.get(p.name, 0) for p in hand.state.players}
            return AfterRulings(
                self._sentences, self._lines, _without_zeros(back), floor.dead, void=True
            )
        if not self._paid:
            hand.open_next_round(0)
        live = [player.name for player in hand.state.players if player.live]
        return AfterRulings(
            self._sentences,
            self._lines,
            _without_zeros(floor.over),
            floor.dead,
            turn=None if self._paid else self._turn(),
            to_deal="" if self._paid else self._street_due(),
            last_in=live[0] if len(live) == 1 else "",
            ruled=tuple(self._ruled),
        )

    def _turn(self) -> Choices | None:
        hand = self._interpreter.hand
        due = hand.due() if self._audit.finished else hand.waited_for()
        opener_unknown = len(hand.betting.openers) > 1 and not hand.betting.actions
        if due is None or opener_unknown or hand.betting.yet_to_draw():
            return None
        return hand.betting.choices(due)

    def _street_due(self) -> str:
        hand = self._interpreter.hand
        following = hand.state.game.rounds[hand.betting.index + 1 :]
        if following and hand.due() is None and hand.state.live > 1:
            return following[0].name
        return ""


def _without_zeros(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if amount}
