"""How a jotted hand was taken, in full words, so that a misreading is seen in time."""

from itertools import groupby
from typing import Final

from handaudit.cli.story.audience import Audience
from handaudit.cli.story.play import SEATING, Moment
from handaudit.engine.audit import Audit
from handaudit.engine.core.words import Text, Words, joined, list_of

EXAMPLE: Final = (
    "1/2, 200 effective",
    "CO raises to 6, Hero (BB) calls with 9h 8h",
    "flop K 8 3: Hero checks, CO bets 8, Hero folds",
)
"""This is shown with a jotted hand that is refused."""


def read_back(audit: Audit, title: str, moments: list[Moment], audience: Audience) -> list[str]:
    """The first line has the game and the players, and each of the others a street."""
    if not audit.record.conventions.from_memory or not audit.players:
        return []
    opening = [
        f"{title[:1].upper()}{title[1:]}.",
        _ante(audit),
        *audit.record.read_as,
        _stacks(audit),
    ]
    lines = [audience.say(joined(opening))]
    told = [moment for moment in moments if moment.line or moment.player]
    for street, those in groupby(told, lambda moment: moment.street):
        play = [moment.text for moment in those if not _is_a_usual_post(moment)]
        if play:
            name = "Before the play" if street == SEATING else street.capitalize()
            lines.append(f"{name}: {'; '.join(play).removesuffix('.')}.")
    return lines


def _is_a_usual_post(moment: Moment) -> bool:
    return moment.line is None and moment.action in ("small blind", "big blind", "ante")


def _ante(audit: Audit) -> Text:
    stakes = audit.record.stakes
    if not stakes.ante:
        return ""
    payer = f"{len(audit.players)} players ante"
    if stakes.table_ante_from:
        payer = "The big blind antes" if stakes.big_blind_ante else "The button antes"
    return Words("{} {chips}.", payer, stakes.ante)


def _stacks(audit: Audit) -> Text:
    stacks = {p.name: p.seat.stack for p in audit.players if p.seat.stack is not None}
    if len(stacks) == len(audit.players) and len(set(stacks.values())) == 1:
        return Words("Each has {chips}.", max(stacks.values()))
    counts = [Words("{name} has {chips}", name, stack) for name, stack in stacks.items()]
    return list_of(counts) + "." if counts else ""
