"""After missed hands, `deal` asks for the stacks that changed and for the button."""

import re
from typing import Final

from handaudit.cli.deal.game_status import GameStatus
from handaudit.cli.deal.growing_log import starts_a_hand
from handaudit.cli.deal.keys import FIGURE
from handaudit.engine.core.money import format_machine
from handaudit.engine.record.hand_record import RESULT, SIDE_GAME, SIT_IN, SIT_OUT, Move
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.text import keyword_of, tidy
from handaudit.parsers.formats.dealer_log.unread import facts_of

GAP: Final = "gap"
_COUNT: Final = re.compile(rf"(.+?):? ({FIGURE})")


def lines_since_the_gap(lines: list[str], now: GameStatus) -> list[str] | None:
    """None unless a gap comes just before this hand, and the button has not been given since."""
    own_hand_lines = 0 if now.number else 1
    for at in reversed(range(len(lines))):
        if lines[at].partition(" # ")[0].strip().lower() == GAP:
            return lines[at + 1 :]
        if starts_a_hand(lines[at]):
            own_hand_lines -= 1
        if own_hand_lines < 0 or keyword_of(lines[at])[0] == "button":
            break
    return None


def stacks_of(now: GameStatus) -> dict[str, int]:
    seats = now.hand.record.seats
    return {seat.name: seat.stack for seat in seats if seat.stack is not None}


def count_line(entry: str, now: GameStatus) -> str | None:
    """`Ann 143`, as the line that counts her stack."""
    count = _COUNT.fullmatch(entry)
    if count is None or count[1].casefold() not in now.table.seat_of:
        return None
    return f"{count[1]}: has {count[2]}"


def unchanged(before: dict[str, int], since: list[str], now: GameStatus) -> dict[str, int]:
    """The stacks that the dealer did not give, when asked which had changed.

    They are as they were, but for the results that were given. One who has bought in or paid
    since is left out, as their stack before that is not known.
    """
    stacks, moved = dict(before), set()
    facts = [
        fact for line in since for fact in facts_of(tidy(line, now.table.known), now.table) or []
    ]
    for move in (fact for fact in facts if isinstance(fact, Move)):
        if move.kind == RESULT and {move.name, move.other} <= stacks.keys():
            stacks[move.name] -= move.amount or 0
            stacks[move.other] += move.amount or 0
        elif move.kind == SIDE_GAME:
            return {}
        elif move.kind not in (SIT_OUT, SIT_IN):
            moved |= {move.name, move.other}
    known = {name: stack for name, stack in stacks.items() if stack >= 0 and name not in moved}
    return {name: known[name] for name in _uncounted(now) if name in known}


def other_counts(before: dict[str, int], since: list[str], now: GameStatus) -> list[str]:
    """The lines that count the unchanged stacks. Raises UnreadLineError to ask for any other."""
    stacks = unchanged(before, since, now)
    if before and (unsure := [name for name in _uncounted(now) if name not in stacks]):
        raise UnreadLineError(f"What does {unsure[0]} have now? Enter `{unsure[0]} AMOUNT`.")
    return [f"{name}: has {format_machine(stack)}" for name, stack in stacks.items()]


def _uncounted(now: GameStatus) -> list[str]:
    return [seat.name for seat in now.hand.record.seats if seat.stack is None]


def skips_a_number(statement: str, now: GameStatus) -> bool:
    number = re.findall(r"\w+", statement)[1:2]
    if now.last is None or not now.number.isdecimal() or not number or not number[0].isdecimal():
        return False
    return len(number[0]) < 10 and int(number[0]) > int(now.number)
