"""What `convert` and `hands --write` have in common: writing hands out, and saying how it went."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from handaudit.cli.commands._files import HAND_FAILED
from handaudit.cli.output import terminal
from handaudit.cli.output.atomic_file import draft_of
from handaudit.engine.core.wording import counted
from handaudit.parsers.pipeline.pieces import Outcome, Piece


def write_pieces(pieces: Iterable[Piece], output: str | None, keep: list[str], done: str) -> int:
    """`done` is the word for what is done to a hand, and `keep` the inputs. Gives the status."""
    tally: Counter[Outcome] = Counter()
    texts = _texts(pieces, tally, done)
    if output is None or output == "-":
        for text in texts:
            terminal.write(terminal.safe(text, keep="\n") if sys.stdout.isatty() else text)
    elif (first := next(texts, None)) is not None:
        with draft_of(Path(output), keep) as draft, draft.open("w", encoding="utf-8") as file:
            file.write(first)
            file.writelines(texts)
    left_out = [what for what in (Outcome.REFUSED, Outcome.VOID) if tally[what]]
    others = "".join(f", {tally[what]:,} {what}" for what in left_out)
    counts = tally[Outcome.COUNTS]
    nights = f" and {counted(counts, 'night')} of counts" if counts else ""
    terminal.notice(f"{counted(tally[Outcome.WRITTEN], 'hand')}{nights} {done}{others}.")
    return HAND_FAILED if tally[Outcome.REFUSED] else 0


def _texts(pieces: Iterable[Piece], tally: Counter[Outcome], done: str) -> Iterator[str]:
    for piece in pieces:
        tally[piece.outcome] += 1
        if piece.outcome is Outcome.REFUSED:
            hand = f"hand {piece.number}" if piece.number else "this hand"
            message = f"{piece.source}:{piece.line}: {hand} is not {done}: {piece.text}."
            terminal.notice(terminal.safe(message))
        elif piece.outcome is not Outcome.VOID:
            yield piece.text
