"""Small nights among three friends, for the tests of the books."""

from tests.support.logs import table

_FRIENDS = ("Ann", "Ben", "Cy")


def night(day, winner, size, names=_FRIENDS):
    """The other two lose `size` each."""
    shows = [
        f"{name} shows {'As Ad' if name == winner else cards}"
        for name, cards in zip(_FRIENDS, ("7c 2d", "8c 3d", "9c 4d"), strict=True)
    ]
    play = f"Ann raises to {size}; all call; board Kc Qd 6s 6h Jc; checked down"
    text = "\n".join([f"date {day}", table("no-limit 1/2", 200, 200, 200), play, *shows])
    for old, new in zip(_FRIENDS, names, strict=True):
        text = text.replace(old, new)
    return text


def three_nights(desk):
    for day, winner, size in (("01-09", "Ann", 10), ("01-16", "Ann", 5), ("02-06", "Ben", 25)):
        desk.ingest(night(f"2026-{day}", winner, size), name=f"{day}.hands")


def nets(desk, *flags):
    return {row["player"]: row["net"] for row in desk.ledger(*flags)["players"]}


def transfers(desk, *flags):
    due = desk.ledger(*flags)["transfers"]
    return sorted(f"{one['from']} pays {one['to']} {one['amount']}" for one in due)


def decisions(desk):
    """The kind of each entry of the journal that stands."""
    return [entry["kind"] for entry in desk.json("journal") if not entry["undone"]]
