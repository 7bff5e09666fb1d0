"""PokerStars' own dialect."""

import re
from typing import Final

from handaudit.engine.record import Conventions
from handaudit.engine.rules import PRESETS
from handaudit.parsers.format import Format
from handaudit.parsers.pokerstars.lines import AFTER_NAME
from handaudit.parsers.pokerstars.reader import Dialect

_DIALECT: Final = Dialect(
    site="pokerstars",
    header=re.compile(r"PokerStars[ \xa0](?:[A-Z][a-z]{1,9}[ \xa0]){0,3}(?:Hand|Game)[ \xa0]#"),
    rules=PRESETS["pokerstars"],
    conventions=Conventions(
        uncalled_in_pot=True, own_cards_only=True, absent_all_in_folds=True, uneven_rake=True
    ),
    after_name=AFTER_NAME,
    announcements=[],
)
FORMAT: Final = Format("pokerstars", _DIALECT.detect, _DIALECT.read, _DIALECT.starts)
