"""The ruling that is due, in figures and in words that can be read out at the table."""

from dataclasses import dataclass, field
from decimal import Decimal

from handaudit.cli.story.conclusion import outcome_of
from handaudit.cli.story.play import turn_of
from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.findings import Code
from handaudit.engine.core.money import decimal
from handaudit.engine.core.words import PLAIN, Text, Wording, Words, joined, list_of
from handaudit.engine.floor.rulings.now import AfterRulings, ruling_due
from handaudit.engine.record.events import FOLD, Action, HouseMoney
from handaudit.engine.record.hand_record import POT_LIMIT
from handaudit.engine.record.spoken import Around, Gesture, Ruling, Shorthand


@dataclass
class RulingView:
    """What some rulings come to, as the JSON gives it."""

    player: str | None = None
    """This and the next three are None when it is no player's turn."""
    to_call: Decimal | None = None
    least_raise: Decimal | None = None
    most_raise: Decimal | None = None
    back: dict[str, Decimal] = field(default_factory=dict)
    """The chips that each player has put in, less what should be in."""
    dead: list[str] = field(default_factory=list)
    floor: list[str] = field(default_factory=list)
    """The lines that record these rulings in a dealer log."""
    text: str = ""


@dataclass
class Now(RulingView):
    """The ruling that is due, with any choices that the floor has."""

    discretion: bool = False
    choices: list[RulingView] = field(default_factory=list)
    """The floor's, where the rules leave it to them. The figures above are the first's."""


def now_of(audit: Audit, wording: Wording = PLAIN) -> Now:
    now = ruling_due(audit)
    if now is None:
        return Now(text=wording.say(outcome_of(audit)))
    view = _view(audit, now.usual, wording)
    choices = [_view(audit, after, wording) for after in now.choices]
    if choices:
        ends = [_what_is_next(audit, after, wording) for after in now.choices]
        end_alike = len(set(ends)) == 1
        sentences = list(now.preface)
        for at, (after, end) in enumerate(zip(now.choices, ends, strict=True)):
            sentences += [
                "Or:" if at else "Either:",
                _ruled(audit, after),
                "" if end_alike else end,
            ]
        view.text = wording.say(joined([*sentences, ends[0] if end_alike else ""]))
    return Now(**vars(view), discretion=bool(choices), choices=choices)


def _view(audit: Audit, after: AfterRulings, wording: Wording) -> RulingView:
    back = {name: decimal(amount) for name, amount in after.back.items()}
    view = RulingView(back=back, dead=list(after.dead), floor=list(map(str, after.lines)))
    if after.turn is not None:
        turn = turn_of(after.turn)
        view.player, view.to_call = turn.player, turn.to_call
        view.least_raise, view.most_raise = turn.least_raise, turn.most_raise
    view.text = wording.say(joined([_ruled(audit, after), _what_is_next(audit, after, wording)]))
    return view


def _ruled(audit: Audit, after: AfterRulings) -> Words:
    """The rulings, the faults that have none, and the chips that move."""
    sentences = list(after.sentences)
    if after.void and not sentences:
        sentences.append("The hand is void.")
    if not audit.finished and not after.lines and not audit.called_off:
        past = (audit.reading or Reading()).table_put_right
        errors = [e for e in audit.errors if not (past and e.code is Code.OUT_OF_TURN)]
        sentences += [error.words for error in errors if error not in after.ruled]
    doubts = _doubts(audit) if audit.record.conventions.from_memory else []
    return joined([*doubts, *sentences, _chips_moved(after)])


def _doubts(audit: Audit) -> list[Text]:
    """What a ruling on a hand from memory rests on, or lacks."""
    record = audit.record
    doubts: list[Text] = [
        f"Line {finding.line} was not understood."
        for finding in audit.findings
        if finding.code is Code.UNREAD_LINE and finding not in record.problems.remarks
    ]
    said = {e.player for e in record.typed or [] if isinstance(e, Action) and e.verb is FOLD}
    bettors = {e.player for e in record.events if isinstance(e, Action) and e.verb is not FOLD}
    if not any(isinstance(e, Around | Gesture | Ruling | Shorthand) for e in record.typed or []):
        gone = [p.name for p in audit.players if not p.live and p.name in bettors - said]
        if gone:
            doubts.append(Words("{names} must have folded.", gone))
    unknown = record.conventions.pot_unknown and not any(
        isinstance(e, HouseMoney) for e in record.events
    )
    if record.stakes.structure == POT_LIMIT and unknown and audit.waiting:
        doubts.append("The pot limit is not known without `pot X` before the betting.")
    return doubts


def _what_is_next(audit: Audit, after: AfterRulings, wording: Wording) -> Text:
    if after.turn is not None:
        options = str(turn_of(after.turn, wording))
        return Words("It is {name}'s turn, and they may {}.", after.turn.player, options)
    if after.to_deal:
        return f"The betting is over, and the {after.to_deal} is next."
    if after.last_in and (not audit.finished or (after.dead and after.lines)):
        return Words("{name} is the last player in, and wins the pot.", after.last_in)
    return "" if after.void else outcome_of(audit, after.ruled)


def _chips_moved(after: AfterRulings) -> Text:
    parts = [
        Words("{name} {} {chips}", name, "takes back" if over > 0 else "adds", abs(over))
        for name, over in after.back.items()
    ]
    return list_of(parts) + "." if parts else ""
