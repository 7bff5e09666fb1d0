"""Tags and notes in the terminal."""

from handaudit.cli.output.terminal import wrapped
from handaudit.queries.analysis.marks import Marks


def mark_lines(subject: str, marks: Marks) -> list[str]:
    heading = f"{subject}: {', '.join(marks.tags)}".rstrip()
    return [
        wrapped(heading, "    ", "  "),
        *(wrapped(note, "      ", "    - ") for note in marks.notes),
    ]
