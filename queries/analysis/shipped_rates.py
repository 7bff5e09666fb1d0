"""The rates that come defined, in the words in which users define theirs."""

from typing import Final


def _folds_to(bet: str, street: str) -> tuple[str, str]:
    return f"--vs-did {bet} --facing {street}:bet", f"--facing {street}:bet:f"


def _probe(street: str, before: str) -> tuple[str, str]:
    missed_cbet = f"--vs-could cbet_{before} --vs-play {before}:x."
    return f"{missed_cbet} --vs-position in --play {street}:x,b", f"--play {street}:b"


def _float(street: str) -> tuple[str, str]:
    missed_cbet = f"--vs-could cbet_{street} --vs-play {street}:x"
    return f"{missed_cbet} --vs-position out --play {street}:x,b", f"--play {street}:b"


SHIPPED_RATES: Final = {
    "cold_call": ("--position UTG,EP,MP,CO,BTN --facing raise+:cold", "--play preflop:c"),
    "limp_fold": ("--did limp --facing raise+", "--play preflop:c-f"),
    "three_bet_steal": ("--could fold_to_steal --could three_bet", "--did three_bet"),
    "fold_to_three_bet_any": ("--facing 3bet", "--facing 3bet:f"),
    "fold_to_squeeze": ("--could fold_to_three_bet --vs-did squeeze", "--did fold_to_three_bet"),
    "four_bet_plus": ("--facing 3bet+:could-raise", "--facing 3bet+:r"),
    "fold_to_four_bet": ("--did three_bet --facing 4bet", "--facing 4bet:f"),
    "fold_to_four_bet_any": ("--facing 4bet", "--facing 4bet:f"),
    "raise_cbet_flop": (
        "--could fold_to_cbet_flop --facing flop:bet:could-raise",
        "--facing flop:bet:r",
    ),
    "cbet_fold_flop": ("--did cbet_flop --facing flop:raise+", "--play flop:b-f"),
    "delayed_cbet": ("--could cbet_flop --play flop:x. --play turn:x,b", "--play turn:b"),
    "fold_to_delayed_cbet": _folds_to("delayed_cbet", "turn"),
    "probe_turn": _probe("turn", before="flop"),
    "probe_river": _probe("river", before="turn"),
    "fold_to_probe_turn": _folds_to("probe_turn", "turn"),
    "float_flop": _float("flop"),
    "float_turn": _float("turn"),
    "float_river": _float("river"),
}
"""Each has the filters of its chances, and those of the chances that were taken."""
