"""The chips that the books cannot account for, in sentences."""

from collections import defaultdict
from decimal import Decimal

from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.rate import Rate
from handaudit.engine.core.wording import counted
from handaudit.queries.books.booking import worth
from handaudit.queries.row import Row
from handaudit.queries.store.store import Store


def unexplained(
    store: Store, totals: list[Row], compared: list[Row], rates: dict[str, Rate | None]
) -> dict[str, list[str]]:
    """The sentences are grouped by unit."""

    def in_money(row: Row, key: str) -> Decimal:
        return worth(row[key], rates.get(row["unit"]))

    found: dict[str, list[str]] = defaultdict(list)
    for row in totals:
        if row["unknown"]:
            hands = counted(row["unknown"], "hand")
            found[row["unit"]].append(f"The result of {hands} is not fully known.")
    for unit, count in store.run("ledger.gaps"):
        found[unit].append(
            f"Hands are missing, ahead of {counted(count, 'hand')}: "
            "see `handaudit findings --code hand-gap`."
        )
    for row in store.records("ledger.uneven_hands"):
        hand = f"Hand {row['number']} (id:{row['id']})" if row["number"] else f"Hand id:{row['id']}"
        found[row["unit"]].append(
            f"{hand} pays out {_gap(in_money(row, 'gap'))} than went into it."
        )
    for row in store.records("ledger.recounts"):
        found[row["unit"]].append(
            f"{row['player']} is counted with {_gap(in_money(row, 'gap'))} than the play gives "
            f"them ({row['place']})."
        )
    for row in compared:
        if row["ours"] != row["theirs"]:
            found[row["unit"]].append(
                f"{row['source']} gives {row['player']} a net of "
                f"{format_decimal(in_money(row, 'theirs'))}, "
                f"and the hands give {format_decimal(in_money(row, 'ours'))}."
            )
    return found


def tournament_doubts(events: list[Row], corrected: bool, fate: str = "is left out") -> list[str]:
    """`fate` is said of one that is not booked at all."""
    doubts = []
    for event in events:
        name = f"The tournament {event['tournament']}"
        if event["in_parts"] and event["why"]:
            doubts.append(f"{name} {fate}. {event['why']}")
            continue
        if event["in_parts"] or not event["priced"]:
            why = (
                "its logs do not have all of it, in lines that can be read"
                if event["in_parts"]
                else "a buy-in has no price"
            )
            doubts.append(f"{name} {fate}, as {why}.")
            continue
        held = event["held"] - (event["owed"] if corrected else 0)
        if event["disputed"]:
            doubts.append(
                f"{name} has a pot that went to the wrong player, so its places may be wrong."
            )
        if event["is_over"] and held and not event["has_prizes"]:
            doubts.append(f"{name} needs a `prizes` line. Until then the house holds its pool.")
        elif held:
            gap = f"{format_decimal(abs(held))} {'less' if held > 0 else 'more'} than its pool"
            doubts.append(
                f"{name} {'' if event['is_over'] else 'is not over, and '}has paid {gap}."
            )
    return list(dict.fromkeys(doubts))


def _gap(amount: Decimal) -> str:
    return f"{format_decimal(abs(amount))} {'more' if amount > 0 else 'less'}"
