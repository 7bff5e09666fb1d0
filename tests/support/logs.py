"""Rule tests are small dealer logs, with their answers in comments.

`# CODE` at the end of a line says that it has that error, and `# warning CODE` or `# note CODE`
that it has that finding.
"""

import re
from decimal import Decimal
from textwrap import dedent

from handaudit.cli.story.story import account_of
from handaudit.engine.core.findings import CODES
from handaudit.parsers import audit_text
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.config.rules_file import rules_from_yaml
from handaudit.parsers.formats.registry import detect
from handaudit.parsers.pipeline.chunks import audit_chunk

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay")
_ANSWER = re.compile(rf" # (?:(warning|note) )?({'|'.join(CODES)})$")


def table(game, *stacks, settings=""):
    """The start of a hand, with Ann on the button."""
    seats = [f"seat {at} {NAMES[at - 1]} {stack}" for at, stack in enumerate(stacks, 1)]
    game = game if game.startswith(("omaha", "short")) else f"holdem {game}"
    return "\n".join([f"game {game}", *settings.split("; "), "hand 1", *seats, "button 1", ""])


def lines_of(*parts):
    """Semicolons part lines too, which keeps a betting round on one line of a test."""
    return "\n".join(dedent(part).strip("\n") for part in parts).replace("; ", "\n") + "\n"


def judge(*parts, rules=None):
    """Audit a log, and check that its errors and marked findings are exactly those stated."""
    text = lines_of(*parts)
    audits = audit_text(text, rules and rules_from_yaml(rules, "test"))
    answers = [(line, _ANSWER.search(words)) for line, words in enumerate(text.split("\n"), 1)]
    stated = {(line, match[1] or "error", match[2]) for line, match in answers if match}
    found = [f for audit in audits for f in audit.findings]
    keys = [(f.line, f.severity, f.code) for f in found]
    unasked = {
        key for key in keys if key[1] != "error" and key[2] in ("truncated", "unverified-showdown")
    }
    assert sorted(key for key in keys if key not in unasked - stated) == sorted(stated), found
    return audits[-1]


def money(**amounts):
    return {name: Decimal(str(amount)) for name, amount in amounts.items()}


def traced(text, rules=None):
    return list(audit_chunk(Chunk(detect("t", text).name, "t", text, rules=rules), lambda _: True))


def now(*parts):
    return account_of(traced(lines_of(*parts))[-1]).now
