"""House rules, and the presets that bundle them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Final


@dataclass(frozen=True)
class RakeSchedule:
    """How much the house takes from a pot."""

    percent: Decimal
    cap: int | None = None
    rounding: str = "down"
    no_flop_no_drop: bool = False

    def due(self, pot: int, chip: int, saw_flop: bool) -> int:
        """The rake on this pot, in whole multiples of `chip`."""
        if self.no_flop_no_drop and not saw_flop:
            return 0
        top, bottom = self.percent.as_integer_ratio()
        top, bottom = top * pot, bottom * 100 * chip
        lift = {"down": 0, "nearest": bottom // 2, "up": bottom - 1}[self.rounding]
        rake = (top + lift) // bottom * chip
        return rake if self.cap is None else min(rake, self.cap)


@dataclass(frozen=True)
class HouseRules:
    """One house's choice for each rule on which houses differ.

    The defaults are the `standard` preset. Money is in hundredths.
    """

    name: str = "standard"
    max_players: int = 10
    min_buy_in: int | None = 10
    raise_cap: int | None = 3
    heads_up_uncapped: str = "never"
    limit_reopen: str = "half"
    short_open_raise: str = "full"
    short_opponent_lowers_minimum: bool = False
    pot_limit_counts_antes: bool = True
    button: str = "forward"
    straddle: str = "under_the_gun"
    straddle_size: str = "double"
    straddle_min_raise: str = "double"
    short_ante: str = "blind_first"
    odd_chips: str = "first"
    trips_beat_straight: bool = False
    rake: RakeSchedule | None = None
    uncalled_purchase: str = "pot"
    purchase_all_in: bool = False
    all_in_gets_cards: bool = True
    fluffer_rotation: bool = True
    equal_boards: str = "first_seat"
    stud_odd_chip: str = "high_card"
    any_known_house: bool = False
    small_blind_counts_as_big: bool = False
    missed_blinds: str = "free"
    button_straddle: str = "small_blind_first"
    open_pair_doubles: bool = True
    reshuffle: str = "everything"
    split_odd_chip: str = "first_part"


CHOICES: Final = {
    "heads_up_uncapped": ("never", "round_start", "before_cap", "last_two"),
    "missed_blinds": ("free", "posted"),
    "limit_reopen": ("half", "full", "half_or_complete", "half_as_whole"),
    "short_open_raise": ("full", "matching"),
    "button": ("forward", "dead"),
    "straddle": ("none", "under_the_gun", "gun_or_button", "any"),
    "button_straddle": ("small_blind_first", "last_unless_raised", "always_last", "in_turn"),
    "straddle_size": ("double", "any"),
    "straddle_min_raise": ("double", "increment"),
    "short_ante": ("blind_first", "ante_first"),
    "odd_chips": ("first", "one_each", "any"),
    "uncalled_purchase": ("pot", "returned"),
    "equal_boards": ("first_seat", "high_suit", "high_suit_in_razz_too", "either"),
    "reshuffle": ("everything", "burns_first"),
    "split_odd_chip": ("first_part", "position"),
    "stud_odd_chip": ("high_card", "first_seat", "any"),
    "rounding": ("down", "nearest", "up"),
}

STANDARD: Final = HouseRules()
_ROOM: Final = HouseRules(raise_cap=4, button="dead", odd_chips="one_each", equal_boards="either")
_ONLINE: Final = HouseRules(
    min_buy_in=None, button="dead", odd_chips="one_each", equal_boards="either", stud_odd_chip="any"
)
_ANY_STRADDLE: Final = replace(
    _ONLINE, straddle="any", straddle_size="any", straddle_min_raise="increment"
)
_SITE: Final = replace(_ANY_STRADDLE, short_open_raise="matching", limit_reopen="half_or_complete")

# This preset is for formats that do not say whose rules applied. It takes the widest choice of each
# option, and a hand that fails under it is tried under `KNOWN_HOUSES` before anyone is accused.
UNSTATED: Final = replace(
    _ANY_STRADDLE,
    name="unstated",
    max_players=23,
    raise_cap=4,
    heads_up_uncapped="before_cap",
    short_ante="ante_first",
    short_opponent_lowers_minimum=True,
    any_known_house=True,
)

PRESETS: Final = {
    rules.name: rules
    for rules in (
        STANDARD,
        replace(
            _ROOM,
            name="tda",
            straddle="none",
            min_buy_in=None,
            heads_up_uncapped="last_two",
            equal_boards="high_suit_in_razz_too",
            open_pair_doubles=False,
            reshuffle="burns_first",
            split_odd_chip="position",
        ),
        replace(
            _ROOM,
            name="wsop-cash",
            heads_up_uncapped="round_start",
            straddle="gun_or_button",
            straddle_min_raise="increment",
            small_blind_counts_as_big=True,
        ),
        replace(
            _ONLINE, name="pokerstars", short_open_raise="matching", limit_reopen="half_or_complete"
        ),
        replace(_ANY_STRADDLE, name="ggpoker", odd_chips="any", short_open_raise="matching"),
        replace(_ANY_STRADDLE, name="pokernow", short_opponent_lowers_minimum=True),
        replace(_SITE, name="winamax", odd_chips="any"),
        replace(_SITE, name="888poker"),
        replace(_SITE, name="partypoker"),
        replace(_SITE, name="ignition", limit_reopen="half_as_whole", odd_chips="any"),
        replace(_SITE, name="wpn"),
        replace(_SITE, name="ipoker", limit_reopen="half_as_whole"),
        replace(_SITE, name="coinpoker", odd_chips="any"),
        UNSTATED,
    )
}

# A hand of unstated origin is tried under these houses' rules. A new site's preset is not added.
KNOWN_HOUSES: Final = (
    *(
        PRESETS[name]
        for name in ("standard", "tda", "wsop-cash", "pokerstars", "ggpoker", "pokernow")
    ),
    replace(UNSTATED, name="some houses", trips_beat_straight=True),
)
