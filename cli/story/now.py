"""The ruling that is due, in figures and in words that can be read out at the table."""

from dataclasses import dataclass, field
from decimal import Decimal

from handaudit.cli.story.conclusion import outcome_of
from handaudit.cli.story.play import turn_of
from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.findings import Code
from handaudit.engine.core.money import decimal, format_amount
from handaudit.engine.core.wording import listed
from handaudit.engine.floor.now import Table, table_now
from handaudit.engine.record.events import FOLD, Action, HouseMoney
from handaudit.engine.record.hand_record import POT_LIMIT
from handaudit.engine.record.spoken import Around, Gesture, Ruling, Shorthand


@dataclass
class Position:
    """The table after some rulings. The first four are None when it is no player's turn."""

    player: str | None = None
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
class Now(Position):
    discretion: bool = False
    choices: list[Position] = field(default_factory=list)
    """The floor's, where the rules leave it to them. The figures above are the first's."""


def now_of(audit: Audit) -> Now:
    now = table_now(audit)
    if now is None:
        return Now(text=" ".join(outcome_of(audit)))
    position = _position(audit, now.table)
    choices = [_position(audit, table) for table in now.choices]
    if choices:
        ends = {_what_is_next(audit, table) for table in now.choices}
        end = ends.pop() if len(ends) == 1 else ""
        ways = [one.text.removesuffix(end).strip() for one in choices]
        ways = [f"{'Or' if at else 'Either'}: {way}" for at, way in enumerate(ways)]
        position.text = " ".join([*now.preface, *ways, end]).strip()
    return Now(**vars(position), discretion=bool(choices), choices=choices)


def _position(audit: Audit, table: Table) -> Position:
    back = {name: decimal(amount) for name, amount in table.back.items()}
    position = Position(back=back, dead=list(table.dead), floor=table.lines)
    if table.turn is not None:
        turn = turn_of(table.turn)
        position.player, position.to_call = turn.player, turn.to_call
        position.least_raise, position.most_raise = turn.least_raise, turn.most_raise
    sentences = list(table.sentences) or ["The hand is void."] * table.void
    if not audit.finished and not table.lines and not audit.called_off:
        past = (audit.reading or Reading()).table_put_right
        errors = [e for e in audit.errors if not (past and e.code is Code.OUT_OF_TURN)]
        sentences += [error.message for error in errors if error not in table.ruled]
    if audit.record.conventions.from_memory:
        sentences = [*_doubts(audit), *sentences]
    position.text = " ".join([*sentences, *_chips(table), _what_is_next(audit, table)]).strip()
    return position


def _doubts(audit: Audit) -> list[str]:
    """What a ruling on a hand from memory rests on, or lacks."""
    record = audit.record
    doubts = [
        f"Line {finding.line} was not understood."
        for finding in audit.findings
        if finding.code is Code.UNREAD_LINE
    ]
    said = {e.player for e in record.typed or [] if isinstance(e, Action) and e.verb is FOLD}
    bettors = {e.player for e in record.events if isinstance(e, Action) and e.verb is not FOLD}
    if not any(isinstance(e, Around | Gesture | Ruling | Shorthand) for e in record.typed or []):
        gone = [p.name for p in audit.players if not p.live and p.name in bettors - said]
        doubts += [f"{listed(gone)} must have folded."] * bool(gone)
    unknown = record.conventions.pot_unknown and not any(
        isinstance(e, HouseMoney) for e in record.events
    )
    if record.stakes.structure == POT_LIMIT and unknown and audit.waiting:
        doubts.append("The pot limit is not known without `pot X` before the betting.")
    return doubts


def _what_is_next(audit: Audit, table: Table) -> str:
    if table.turn is not None:
        return f"It is {table.turn.player}'s turn, and they may {turn_of(table.turn)}."
    if table.to_deal:
        return f"The betting is over, and the {table.to_deal} is next."
    if table.last_in and (not audit.finished or (table.dead and table.lines)):
        return f"{table.last_in} is the last player in, and wins the pot."
    return "" if table.void else " ".join(outcome_of(audit, table.ruled))


def _chips(table: Table) -> list[str]:
    parts = [
        f"{name} takes back {format_amount(over)}"
        if over > 0
        else f"{name} adds {format_amount(-over)}"
        for name, over in table.back.items()
    ]
    return [f"{listed(parts)}."] if parts else []
