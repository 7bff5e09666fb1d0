"""The wording that the terminal's replay and the page's share."""

from decimal import Decimal

from handaudit.cli.output.tables import Figure
from handaudit.cli.story.holdings import FlufferChoice, Holding
from handaudit.cli.story.play import Moment, Turn
from handaudit.cli.story.pots import PotAccount
from handaudit.cli.story.story import Account
from handaudit.engine.core.cards import Cards, spell
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import listed


def street_title(street: str) -> str:
    return {"final": "Final round", "seating": "Before the deal", "predraw": "Before the draw"}.get(
        street, street.capitalize()
    )


def seating(account: Account) -> str:
    stacks = [
        f"{s.player} {'?' if s.stack is None else format_decimal(s.stack)}" for s in account.seats
    ]
    return f"Stacks: {', '.join(stacks)}"


def step_figures(step: Moment) -> list[str]:
    """The price and odds that the player faced, and their stack and the pot afterwards."""
    if step.player is None or step.action is None:
        return ["", "", "", ""]
    stack = step.stacks.get(step.player)
    price = format_decimal(step.price) if step.price else ""
    odds = "" if step.pot_odds is None else f"{step.pot_odds:.0f}%"
    return [price, odds, "?" if stack is None else format_decimal(stack), format_decimal(step.pot)]


def legal_choices(turn: Turn) -> str:
    return f"It was {turn.player}'s turn, and they could {turn}."


def fluffer_rows(choice: FlufferChoice) -> list[tuple[str, list[Cards]]]:
    return [("offered", choice.offered), ("kept", choice.kept), ("rejected", choice.rejected)]


def purchases(holding: Holding) -> str:
    if not holding.declined:
        return "has both the turn and the river, and may use"
    return f"did not buy the {listed(holding.declined, 'or the')}, and may use only"


def equity_table(account: Account, among: list[str]) -> tuple[list[str], list[list[str]]]:
    streets = [street for street in account.equities if {*street.equities} <= {*among}]
    names = dict.fromkeys(name for street in streets for name in street.equities)
    rows = [
        [name, *(Figure(f"{s.equities[name]:.1f}%" if name in s.equities else "") for s in streets)]
        for name in names
    ]
    return ["player", *(street.street for street in streets)], rows


def pot_title(pot: PotAccount) -> str:
    rake = f", less {format_decimal(pot.rake)} rake" if pot.rake else ""
    return f"{pot.name.capitalize()}: {format_decimal(pot.amount)}{rake}"


def pot_table(pot: PotAccount) -> tuple[list[str], list[list[str]]]:
    """A row for each player who put money in or took it out."""
    amounts = {"put in": pot.put_in, "logged": pot.logged, "right": pot.right}
    columns = {title: column for title, column in amounts.items() if column is not None}
    names = dict.fromkeys(name for column in columns.values() for name in column)
    rows = []
    for name in names:
        equity = (pot.equities or {}).get(name)
        row = [name, *(Figure(format_decimal(c.get(name, Decimal(0)))) for c in columns.values())]
        rows.append(row + [Figure("" if equity is None else f"{equity:.1f}%")] * bool(pot.equities))
    headings = ["player", *columns, *["equity"] * bool(pot.equities)]
    if pot.from_house:
        blanks = [""] * (len(headings) - 2)
        rows.append(["the house", Figure(format_decimal(pot.from_house)), *blanks])
    return headings, rows


def pot_sentences(pot: PotAccount, account: Account) -> list[str]:
    sentences = []
    if len(account.pots) > 1 and len(pot.contenders) > 1:
        sentences.append(f"It is between {listed(pot.contenders)}.")
    if pot.equities:
        out = " and ".join(spell(board) for board in account.all_in_boards or [] if board)
        sentences.append(
            f"Equities are at the all-in, {f'on {out}' if out else 'before the flop'}."
        )
    if pot.unseen:
        sentences.append(f"The winner is not known without the cards of {listed(pot.unseen)}.")
    for outcome in pot.outcomes:
        split = any(other.low for other in pot.outcomes if other.board == outcome.board)
        what = ("the low" if outcome.low else "the high") if split else "it"
        if pot.outcomes[-1].board > 1:
            what = f"{what} on board {outcome.board}"
        verb = "wins" if len(outcome.winners) == 1 else "share"
        sentences.append(f"{listed(outcome.winners)} {verb} {what}: {outcome.reason}.")
    return sentences
