"""The commands by job, each with its summary and an example."""

from typing import Final, NamedTuple


class Entry(NamedTuple):
    summary: str
    example: str
    """This is what follows the command's name."""


JOBS: Final = {
    "At the table": {
        "deal": Entry("Log a game as it is dealt, and catch each fault at once.", "friday.hands"),
        "replay": Entry(
            "Go through one hand step by step, and rule on it.",
            "friday.hands --hand 3 --html hand3.html",
        ),
        "check": Entry("Audit files, folders or standard input, with no store.", "friday.hands"),
        "explain": Entry("Explain a finding code, or list them all.", "bet-too-small"),
        "rules": Entry("List the presets, or show one as YAML.", "tda"),
    },
    "After the game": {
        "ingest": Entry("Audit hands and keep them in the store.", "friday.hands downloads"),
        "ledger": Entry("Show the books, and who pays whom.", "--last"),
        "games": Entry("List the games, and answer the questions about them.", "--date 2026"),
        "report": Entry(
            "Report on a session or a season, here or as a page.", "--last --html night.html"
        ),
        "findings": Entry("List or summarise the stored findings.", "--by dealer"),
        "integrity": Entry("Ask whether the game was fair.", "--date 2026"),
    },
    "Players and their hands": {
        "stats": Entry("Show how each player played and ran.", "--player Ann --by position"),
        "hands": Entry("Find stored hands.", "--player Ann --sort net --limit 10"),
        "sessions": Entry("List each player's sessions.", "--player Ann"),
        "tournaments": Entry("List places and prizes, or sum them up as ROI.", "--by month"),
        "players": Entry(
            "List each person's names, and join those that are one person's.",
            "--write aliases.yaml",
        ),
    },
    "Looking after the store": {
        "journal": Entry("List what you have decided, or take a decision back.", "--club Fridays"),
        "remove": Entry(
            "Take a file's hands out of the count, and keep them on record.", "friday.hands"
        ),
        "reaudit": Entry(
            "Judge the stored hands again from their stored text.", "--rules tda --dry-run"
        ),
        "verify": Entry("Check the store against its texts, and give a digest.", "--last"),
    },
    "Taking hands elsewhere": {
        "sql": Entry("Put a read-only SQL query to the store.", '"SELECT count(*) FROM hands"'),
        "export": Entry("Write the store's tables as Parquet or CSV.", "tables --format csv"),
        "convert": Entry(
            "Write hands in another format.", "friday.hands --to phh --output friday.phhs"
        ),
    },
}
ENTRIES: Final = {name: entry for job in JOBS.values() for name, entry in job.items()}
