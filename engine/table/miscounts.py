"""Which single slip would explain counts that do not add up."""

# Not compiled: few hands need it.

from handaudit.engine.core.money import UNIT, format_machine
from handaudit.engine.core.words import Words
from handaudit.engine.table.bank import Bank


def by_how_much(excess: int) -> Words:
    side = "over" if excess > 0 else "short"
    return Words("The counts are {chips} {}.", abs(excess), side)


def explanations(excess: int, counts: dict[str, int], bank: Bank) -> list[Words]:
    """`counts` has each player's last count, by key. The likeliest slips come first."""
    found = []
    buyers = [key for key, amounts in bank.buy_ins.items() if abs(excess) in amounts]
    if buyers and excess > 0:
        found.append(Words("A buy-in of {chips} may not have been written down.", excess))
    for key in buyers if excess < 0 else []:
        if bank.buy_ins[key].count(-excess) > 1:
            twice = "A buy-in of {chips} by {name} may have been written twice."
            found.append(Words(twice, -excess, bank.names[key]))
    possible = {key: count for key, count in counts.items() if count >= excess}
    likely = {key: count for key, count in possible.items() if _is_a_slip(count, count - excess)}
    start = "One miscount would explain it: {name} with {chips} and not {chips}"
    choices = None
    for key, count in (likely or possible).items():
        name, meant = bank.names.get(key, key), count - excess
        if choices is None:
            choices = Words(start, name, meant, count)
        else:
            choices += Words(", or {name} with {chips} and not {chips}", name, meant, count)
    return found if choices is None else [*found, choices + "."]


def _is_a_slip(written: int, meant: int) -> bool:
    """Two neighbouring digits have changed places, or a digit was dropped or added."""
    if min(written, meant) < UNIT:
        return False
    short, long = sorted((format_machine(written), format_machine(meant)), key=len)
    if len(short) < len(long):
        return any(long[:at] + long[at + 1 :] == short for at in range(len(long)))
    pairs = range(len(long) - 1)
    return any(long[:at] + long[at + 1] + long[at] + long[at + 2 :] == short for at in pairs)
