"""Large inputs, made by renumbering real hands."""

import re
from itertools import count, islice
from pathlib import Path

from handaudit.parsers import audit_file

POKERSTARS = ("pokerstars/cash-2021", "pokerstars/zoom-2018", "pokerstars/tournaments")
# Where each format keeps the number that makes a hand a different hand.
_NUMBERS = {
    "pokerstars": re.compile(r"(#)(\d)"),
    "ggpoker": re.compile(r"(#[A-Z]*)(\d)"),
    "ohh": re.compile(r'("game_number": ?")(\w)'),
    "phh": re.compile(r"(?m)^(hand = )(\d)"),
}


def real_hands(corpus, folders):
    audits = (audit for folder in folders for audit in audit_file(Path(corpus, folder)))
    return [(audit.record.format, audit.record.text) for audit in audits]


def renumbered(hands, total, first_copy=1):
    copies = (
        _NUMBERS[form].sub(rf"\g<1>{100 + copy}\g<2>", text, count=1)
        for copy in count(first_copy)
        for form, text in hands
    )
    return islice(copies, total)


def write_files(folder, texts, per_file):
    """Gives the size of all the text."""
    folder.mkdir(parents=True)
    texts, size = iter(texts), 0
    for number in count():
        some = islice(texts, per_file)
        first = next(some, None)
        if first is None:
            return size
        with (folder / f"{number:06}.txt").open("wb") as file:
            size += file.write(f"{first}\n\n\n".encode())
            size += sum(file.write(f"{text}\n\n\n".encode()) for text in some)
    return size


def write_pokernow(folder, corpus, copies):
    """A PokerNow hand is known by its id, or by its number and stacks."""
    folder.mkdir(parents=True)
    for path in Path(corpus, "pokernow").glob("*/*.csv"):
        text = path.read_text(encoding="utf-8")
        for copy in range(copies) if path.name != "ledger.csv" else []:
            other = text.replace("(id: ", f"(id: {copy}x").replace(" @ ", f" @ {copy}x")
            (folder / f"{copy}-{path.parent.name}-{path.name}").write_text(other, encoding="utf-8")
