"""Limits on input, set well above real use, so that a bad file is refused quickly and cheaply."""

from typing import Final

LINE: Final = 20_000
"""Characters in a line. JSON is exempt, as a whole hand may be one line."""
HAND: Final = 250_000
"""Characters in a hand."""
EVENTS: Final = 1_000
"""Actions, cards and claims in a hand."""
JOTTED: Final = 300
"""Statements in a jotted hand, each of which is tried in many ways."""
SEATS: Final = 30
SEAT_NUMBER: Final = 999
BOARDS: Final = 9
AMOUNT: Final = 10**14
"""In hundredths: a million million."""
NESTING: Final = 20
WHOLE_FILE: Final = 32_000_000
"""Characters in a log whose hands depend on each other, which must be read whole."""
RULES_FILE: Final = 64_000
EXTENDS: Final = 10
"""Rules files in one chain of `extends`."""
EXPANSION: Final = 200
"""How many times its own size an archive may expand to, after the first `FREE_EXPANSION` bytes."""
FREE_EXPANSION: Final = 32_000_000
ARCHIVE_DEPTH: Final = 2
DOCUMENT: Final = 20_000_000
"""Bytes of rich text, a Word document or a spreadsheet, once unpacked and without its pictures."""
CELLS: Final = 5_000_000
"""Cells in a spreadsheet, counting the empty ones above and to the left of the last."""
