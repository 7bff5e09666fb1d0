"""GGPoker: PokerStars' layout, with a few lines of its own.

Its cash-out is a bet on the side: the pot is paid as usual, and the player then pays or receives
the difference.
"""

import re
from typing import Final

from handaudit.engine.core.house_rules import PRESETS
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.events import HouseMoney, SidePayment
from handaudit.parsers.common.format import Format
from handaudit.parsers.common.notation import printed_amount
from handaudit.parsers.formats.pokerstars.lines import AFTER_NAME, AMOUNT, nothing, patterns
from handaudit.parsers.formats.pokerstars.reader import Dialect
from handaudit.parsers.formats.pokerstars.uneven_rake import charged_unevenly

_SIDE_BETS: Final = patterns(
    (r": Chooses to EV Cashout|: get an all-in insurance .*", nothing),
    (
        rf": (?:Pays Cashout Risk|pay premium of all-in insurance) \({AMOUNT}\)",
        lambda line, name, m: [SidePayment(line, name, -printed_amount(m[1]))],
    ),
    (
        rf": (?:Receives Cashout|get compensation of all-in insurance) \({AMOUNT}\)",
        lambda line, name, m: [SidePayment(line, name, printed_amount(m[1]))],
    ),
)
_DIALECT: Final = Dialect(
    site="ggpoker",
    header=re.compile(r"Poker[ \xa0]Hand[ \xa0]#"),
    rules=PRESETS["ggpoker"],
    conventions=Conventions(own_cards_only=True, uneven_rake=charged_unevenly),
    level_runs_ahead=True,
    after_name=AFTER_NAME + _SIDE_BETS,
    announcements=patterns(
        (
            rf"Cash Drop to Pot ?: total {AMOUNT}",
            lambda line, _, m: [HouseMoney(line, printed_amount(m[1]))],
        )
    ),
)
FORMAT: Final = Format("ggpoker", _DIALECT.detect, _DIALECT.read, _DIALECT.starts)
