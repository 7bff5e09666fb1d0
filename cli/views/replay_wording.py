"""The wording that the terminal's replay and the page's share."""

from decimal import Decimal

from handaudit.cli.output.tables import Numeral
from handaudit.cli.story.holdings import FlufferChoice, ShownHand
from handaudit.cli.story.play import Moment, Turn
from handaudit.cli.story.pots import PotAccount
from handaudit.cli.story.story import Account
from handaudit.engine.core.cards import Cards, spell
from handaudit.engine.core.wording import listed
from handaudit.engine.core.words import PLAIN, Wording


def street_title(street: str) -> str:
    return {"final": "Final round", "seating": "Before the deal", "predraw": "Before the draw"}.get(
        street, street.capitalize()
    )


def seating(account: Account, wording: Wording) -> str:
    stacks = [f"{wording.name(s.player)} {stack_text(s.stack, wording)}" for s in account.seats]
    return f"Stacks: {', '.join(stacks)}"


def stack_text(stack: Decimal | None, wording: Wording) -> str:
    return "?" if stack is None else wording.chips(stack)


def step_figures(step: Moment, wording: Wording = PLAIN) -> list[str]:
    """The price and odds that the player faced, and their stack and the pot afterwards."""
    if step.player is None or step.action is None:
        return ["", "", "", ""]
    stack = step.stacks.get(step.player)
    price = wording.chips(step.price) if step.price else ""
    odds = "" if step.pot_odds is None else f"{step.pot_odds:.0f}%"
    return [price, odds, stack_text(stack, wording), wording.chips(step.pot)]


def legal_choices(turn: Turn, wording: Wording = PLAIN) -> str:
    return f"It was {wording.name(turn.player)}'s turn, and they could {turn}."


def fluffer_rows(choice: FlufferChoice) -> list[tuple[str, list[Cards]]]:
    return [("offered", choice.offered), ("kept", choice.kept), ("rejected", choice.rejected)]


def purchases(holding: ShownHand) -> str:
    if not holding.declined:
        return "has both the turn and the river, and may use"
    return f"did not buy the {listed(holding.declined, 'or the')}, and may use only"


def equity_table(
    account: Account, among: list[str], wording: Wording = PLAIN
) -> tuple[list[str], list[list[str]]]:
    streets = [street for street in account.equities if {*street.equities} <= {*among}]
    names = dict.fromkeys(name for street in streets for name in street.equities)
    rows = [
        [
            wording.name(name),
            *(Numeral(f"{s.equities[name]:.1f}%" if name in s.equities else "") for s in streets),
        ]
        for name in names
    ]
    return ["player", *(street.street for street in streets)], rows


def pot_title(pot: PotAccount, wording: Wording = PLAIN) -> str:
    rake = f", less {wording.chips(pot.rake)} rake" if pot.rake else ""
    return f"{pot.name.capitalize()}: {wording.chips(pot.amount)}{rake}"


def players_of(pot: PotAccount) -> list[str]:
    """Those who put money in or took it out."""
    return list(dict.fromkeys([*pot.put_in, *(pot.logged or {}), *(pot.right or {})]))


def pot_table(pot: PotAccount, wording: Wording = PLAIN) -> tuple[list[str], list[list[str]]]:
    amounts = {"put in": pot.put_in, "logged": pot.logged, "right": pot.right}
    columns = {title: column for title, column in amounts.items() if column is not None}
    rows = []
    for name in players_of(pot):
        equity = (pot.equities or {}).get(name)
        row = [
            wording.name(name),
            *(Numeral(wording.chips(c.get(name, Decimal(0)))) for c in columns.values()),
        ]
        if pot.equities:
            row.append(Numeral("" if equity is None else f"{equity:.1f}%"))
        rows.append(row)
    headings = ["player", *columns, "equity"] if pot.equities else ["player", *columns]
    if pot.from_house:
        blanks = [""] * (len(headings) - 2)
        rows.append(["the house", Numeral(wording.chips(pot.from_house)), *blanks])
    return headings, rows


def pot_sentences(pot: PotAccount, account: Account, wording: Wording = PLAIN) -> list[str]:
    sentences = []
    if len(account.pots) > 1 and len(pot.contenders) > 1:
        sentences.append(f"It is between {wording.names(pot.contenders)}.")
    if pot.equities:
        out = " and ".join(spell(board) for board in account.all_in_boards or [] if board)
        sentences.append(
            f"Equities are at the all-in, {f'on {out}' if out else 'before the flop'}."
        )
    if pot.unseen:
        sentences.append(
            f"The winner is not known without the cards of {wording.names(pot.unseen)}."
        )
    for outcome in pot.outcomes:
        is_split = sum(other.board == outcome.board for other in pot.outcomes) > 1
        what = f"the {outcome.part}" if is_split else "it"
        if pot.outcomes[-1].board > 1:
            what = f"{what} on board {outcome.board}"
        verb = "wins" if len(outcome.winners) == 1 else "share"
        sentences.append(f"{wording.names(outcome.winners)} {verb} {what}: {outcome.reason}.")
    return sentences
