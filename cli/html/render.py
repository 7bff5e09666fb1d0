"""Self-contained HTML pages. The templates escape everything, so users' text stays text."""

import base64
import hashlib
import re
from decimal import Decimal
from pathlib import Path
from typing import Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from handaudit.cli.output.tables import figure
from handaudit.cli.output.terminal import safe
from handaudit.cli.views.explanations import explanations
from handaudit.engine.core.money import format_decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.version import VERSION

_TEMPLATES: Final = Path(__file__).parent / "templates"
# A page is sent to other people. It names a file, but not where its owner keeps it.
_FOLDERS: Final = re.compile(r"(?<![^\s(])(?:[A-Za-z]:)?[/\\](?=\S)(?:[^/\\:\n]+(?<! )[/\\])+")
# The name that PokerNow gives a download holds the game's id, which is also its address.
_DOWNLOAD: Final = re.compile(
    r"(?:poker_now_log_|poker-now-hands-game-|\bledger_(?=[\w-]{20}))[\w-]+"
)


def _without_folders(sentence: str) -> str:
    return _DOWNLOAD.sub("PokerNow", _FOLDERS.sub("", sentence))


def _code_title(code: str) -> str:
    entry = explanations().get(code)
    return entry.title if entry else code.replace("-", " ").capitalize()


def _finalize(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return safe(str(value), keep="\n\t") if is_text else value


ENVIRONMENT: Final = Environment(
    loader=FileSystemLoader(_TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=_finalize,
)
ENVIRONMENT.filters |= {
    "money": format_decimal,
    "figure": figure,
    "counted": counted,
    "listed": listed,
    "file_name": lambda path: _without_folders(Path(path).name),
    "without_folders": _without_folders,
    "code_title": _code_title,
}
ENVIRONMENT.tests["amount"] = lambda value: isinstance(value, Decimal)


def render(name: str, **values: object) -> str:
    """The page from `name`.html. Its policy lets only our script run."""
    family = "replay" if name == "replay" else "report"
    script = _own("page.js") + _own(f"{family}.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    style = _own("page.css") + _own(f"{family}.css")
    template = ENVIRONMENT.get_template(f"{name}.html")
    return template.render(values, script=script, digest=digest, style=style, version=VERSION)


def _own(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text(encoding="utf-8"))
