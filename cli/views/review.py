"""Why a hand is worth a second look."""

from collections.abc import Iterator
from typing import Final

from handaudit.cli.options.common import db_option
from handaudit.cli.options.sources import Source
from handaudit.cli.output.tables import figure
from handaudit.cli.output.terminal import paint, safe, wrapped
from handaudit.queries.row import Row

TITLE: Final = "Hands worth a look"
_STANDINGS: Final = {"behind": " as an underdog,", "beaten": " as the favourite,"}
_FIRST_ROUNDS: Final = {"preflop": "before the flop", "predraw": "before the draw"}


def why(hand: Row) -> str:
    size, paid = _big_blinds(hand["net_bb"]), _big_blinds(hand["paid_bb"])
    result = f"{'won' if hand['net_bb'] > 0 else 'lost'} {size}"
    street = hand["last_street"]
    when = _FIRST_ROUNDS.get(street, f"on the {street}")
    match hand["reason"]:
        case "folded":
            sentence = f"Put in {paid}, and then folded{f' {when}' if street else ''}"
        case "called":
            sentence = f"Called {when}, and {result} at the showdown"
        case "bet":
            verb = "Raised" if hand["last_action"] == "raise" else "Bet"
            sentence = f"{verb} {when}, was called, and {result}"
        case _ if hand["equity"] is not None:
            standing = _STANDINGS.get(hand["reason"], "")
            equity = min(99, round(100 * hand["equity"]))
            sentence = f"All-in{standing} with {equity}% equity, and {result}"
        case _:
            sentence = f"One of the largest pots: {result}"
    return sentence + (". That was the whole stack." if hand["went_out"] else ".")


def _big_blinds(amount: float) -> str:
    return f"{figure(abs(amount)).removesuffix('.0')} bb"


def review_lines(hands: list[Row], source: Source) -> Iterator[str]:
    if not hands:
        return
    heading = paint(TITLE, "bold")
    if isinstance(source, str):
        heading += safe(f": handaudit replay id:{hands[0]['id']}{db_option(source)}")
    yield from ("", heading)
    for hand in hands:
        board = hand["board"] and f"on {hand['board']}"
        parts = [f"id:{hand['id']}", hand["player"], hand["position"], hand["cards"], board]
        yield safe("  ".join(filter(None, parts)))
        yield wrapped(why(hand), "  ")
