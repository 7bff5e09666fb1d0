"""The commands by job, each with its summary and an example, and what else they may be called."""

from typing import Final

JOBS: Final = {
    "At the table": {
        "deal": ("Log a game as it is dealt, and catch each fault at once.", "friday.hands"),
        "replay": (
            "Go through one hand step by step, and rule on it.",
            "friday.hands --hand 3 --html hand3.html",
        ),
        "check": ("Audit files, folders or standard input, with no store.", "friday.hands"),
        "explain": ("Explain a finding code, or list them all.", "bet-too-small"),
        "rules": ("List the presets, or show one as YAML.", "tda"),
    },
    "After the game": {
        "ingest": ("Audit hands and keep them in the store.", "friday.hands downloads"),
        "ledger": ("Show the books, and who pays whom.", "friday.hands"),
        "games": ("List the games, and answer the questions about them.", "--date 2026"),
        "report": (
            "Give a night's recap, a season or the floor's sheet.",
            "friday.hands --image recap.png",
        ),
        "findings": ("List or summarise the stored findings.", "--by dealer"),
        "integrity": ("Ask whether the game was fair.", "--date 2026"),
    },
    "Players and their hands": {
        "stats": ("Show how each player played and ran.", "--player Ann --by position"),
        "hands": ("Find stored hands.", "--player Ann --sort net --limit 10"),
        "sessions": ("List each player's sessions.", "--player Ann"),
        "tournaments": ("List places and prizes, or sum them up as ROI.", "--by month"),
        "players": (
            "List each person's names, and join those that are one person's.",
            "--write aliases.yaml",
        ),
    },
    "Looking after the store": {
        "journal": ("List what you have decided, or take a decision back.", "--club Fridays"),
        "remove": (
            "Take a file's hands out of the count, and keep them on record.",
            "friday.hands",
        ),
        "reaudit": (
            "Judge the stored hands again from their stored text.",
            "--rules tda --dry-run",
        ),
        "verify": ("Check the store against its texts, and give a digest.", "--last"),
    },
    "Taking hands elsewhere": {
        "sql": ("Put a read-only SQL query to the store.", '"SELECT count(*) FROM hands"'),
        "export": ("Write the store's tables as Parquet or CSV.", "tables --format csv"),
        "convert": ("Write hands in another format.", "friday.hands --to phh --output friday.phhs"),
    },
}
COMMANDS: Final = {name: texts for job in JOBS.values() for name, texts in job.items()}

_OTHER_NAMES: Final = {
    "ingest PATH": ("import", "add", "load", "store", "upload", "init"),
    "ingest PATH --watch": ("watch", "follow"),
    "check PATH": ("audit", "validate", "parse"),
    "deal FILE": ("log", "record", "new", "play"),
    "replay HAND": ("show", "view", "rule", "ruling", "dispute"),
    "replay HAND --add-tag TAG": ("tag", "tags", "mark"),
    "replay HAND --note TEXT": ("note", "notes"),
    "ledger --settle": ("settle", "settlement", "owes"),
    "ledger": ("balance", "balances", "books"),
    "ledger --paid PAYMENT": ("pay", "paid"),
    "report": ("summary", "graph", "results", "profit", "leaks"),
    "report --bankroll": ("bankroll",),
    "report --last": ("review", "recap"),
    "report --season": ("season", "leaderboard", "standings"),
    "findings": ("errors", "faults"),
    "stats": ("statistics", "hud"),
    "hands": ("find", "search", "filter", "list", "ls"),
    "hands --write forum": ("share", "forum"),
    "tournaments": ("roi", "mtt"),
    "players --join NAME NAME": ("join", "merge", "alias"),
    "journal --undo N": ("undo",),
    "remove PATH": ("delete", "rm"),
    "sql QUERY": ("query",),
    "--help": ("help",),
    "--version": ("version",),
}
GUESSES: Final = {guess: meant for meant, guesses in _OTHER_NAMES.items() for guess in guesses}
