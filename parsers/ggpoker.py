"""GGPoker: PokerStars' layout, with a few lines of its own.

Its cash-out is a bet on the side: the pot is paid as usual, and the player then pays or receives
the difference.
"""

import re
from typing import Final

from handaudit.engine.events import HouseMoney, SidePayment
from handaudit.engine.record import Conventions
from handaudit.engine.rules import PRESETS
from handaudit.parsers.format import Format
from handaudit.parsers.notation import printed_amount
from handaudit.parsers.pokerstars.lines import AFTER_NAME, AMOUNT, nothing, patterns
from handaudit.parsers.pokerstars.reader import Dialect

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
    conventions=Conventions(own_cards_only=True, uneven_rake=True),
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
