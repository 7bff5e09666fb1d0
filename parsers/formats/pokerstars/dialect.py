"""PokerStars' own dialect."""

import re
from typing import Final

from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.record.conventions import Conventions
from handaudit.parsers.common.format import Format
from handaudit.parsers.formats.pokerstars.lines import AFTER_NAME
from handaudit.parsers.formats.pokerstars.reader import Dialect
from handaudit.parsers.formats.pokerstars.uneven_rake import charged_unevenly

_DIALECT: Final = Dialect(
    site="pokerstars",
    header=re.compile(r"PokerStars[ \xa0](?:[A-Z][a-z]{1,9}[ \xa0]){0,3}(?:Hand|Game)[ \xa0]#"),
    rules=PRESETS["pokerstars"],
    conventions=Conventions(
        uncalled_in_pot=True,
        own_cards_only=True,
        absent_all_in_folds=True,
        uneven_rake=charged_unevenly,
    ),
    after_name=AFTER_NAME,
    announcements=[],
)
FORMAT: Final = Format("pokerstars", _DIALECT.detect, _DIALECT.read, _DIALECT.starts)
