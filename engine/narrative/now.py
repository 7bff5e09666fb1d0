"""The ruling that is due, in figures and in words that can be read out at the table."""

from dataclasses import dataclass, field
from decimal import Decimal

from handaudit.engine.audit import Audit
from handaudit.engine.core.money import decimal, format_amount
from handaudit.engine.core.wording import listed
from handaudit.engine.floor.now import Table, table_now
from handaudit.engine.narrative.conclusion import outcome_of
from handaudit.engine.narrative.play import turn_of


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
        ways = [f"{'Or' if at else 'Either'}: {one.text}" for at, one in enumerate(choices)]
        position.text = " ".join([*now.preface, *ways])
    return Now(**vars(position), discretion=bool(choices), choices=choices)


def _position(audit: Audit, table: Table) -> Position:
    back = {name: decimal(amount) for name, amount in table.back.items()}
    position = Position(back=back, dead=list(table.dead), floor=table.lines)
    sentences = [*table.sentences, *_chips(table)]
    if table.turn is not None:
        turn = turn_of(table.turn)
        position.player, position.to_call = turn.player, turn.to_call
        position.least_raise, position.most_raise = turn.least_raise, turn.most_raise
        sentences.append(f"It is {turn.player}'s turn, and they may {turn}.")
        sentences += [e.message for e in audit.errors if e not in table.ruled and not table.lines]
    elif table.to_deal:
        sentences.append(f"The betting is over, and the {table.to_deal} is next.")
    elif table.last_in and not audit.awards_logged and (table.lines or not audit.finished):
        sentences.append(f"{table.last_in} is the last player in, and wins the pot.")
    elif table.void and not table.sentences:
        sentences.insert(0, "The hand is void.")
    elif not table.void:
        sentences += outcome_of(audit, table.ruled)
    position.text = " ".join(sentences)
    return position


def _chips(table: Table) -> list[str]:
    parts = [
        f"{name} takes back {format_amount(over)}"
        if over > 0
        else f"{name} adds {format_amount(-over)}"
        for name, over in table.back.items()
    ]
    return [f"{listed(parts)}."] if parts else []
