"""The peer: PokerKit parses and replays the hands of a file, and this prints how many it did."""

import sys
import warnings
from pathlib import Path

from pokerkit import HandHistory

warnings.simplefilter("ignore")
replayed = 0
for history in HandHistory.from_pokerstars(Path(sys.argv[1]).read_text(encoding="utf-8")):
    try:
        for _ in history:
            pass
        replayed += 1
    except ValueError:
        continue
print(replayed)
