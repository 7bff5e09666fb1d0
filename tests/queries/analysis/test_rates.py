"""For each rate: a player who did, one who could and did not, and one who could not."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from handaudit.cli import main
from handaudit.queries.analysis.filters import RATES, Filters
from handaudit.queries.analysis.scope import open_scope
from handaudit.queries.analysis.stats import Results
from tests.support.logs import lines_of, table

ROOT = Path(__file__).parents[3]
# Ann is the button, Ben and Cy are the blinds, Dee is under the gun and Eli is the cut-off.
OPENED = "Dee: raises to 6; Eli: folds; Ann: calls; Ben: folds; Cy: folds; flop 2c 7d Jh"
TO_ANN = "Dee: folds; Eli: folds"
CBET = f"{OPENED}; Dee: bets 4; Ann: calls; turn 3s"
BARRELLED = f"{CBET}; Dee: bets 4; Ann: calls; river 9d"
SHOWN = "Dee: shows As Ad; Ann: shows Ks Kd"
ON_SALE = f"{OPENED}; Dee: checks; Ann: checks; turn 3s"
FINAL = f"Dee: checks; Ann: checks; {SHOWN}"
HANDS = {
    "walk": f"{TO_ANN}; Ann: folds; Ben: folds",
    "limped": "Dee: calls; Eli: folds; Ann: raises to 9; Ben: folds; Cy: folds; Dee: folds",
    "stolen": f"{TO_ANN}; Ann: raises to 6; Ben: folds; Cy: raises to 20; Ann: folds",
    "squeezed": (
        "Dee: raises to 6; Eli: calls; Ann: folds; Ben: raises to 30; "
        "Cy: folds; Dee: raises to 70; Eli: folds; Ben: folds"
    ),
    "shoved": "Dee: all-in; Eli: folds; Ann: folds; Ben: folds; Cy: folds",
    "flop won": f"{OPENED}; Dee: bets 4; Ann: folds",
    "turn won": f"{CBET}; Dee: bets 4; Ann: folds",
    "river won": f"{BARRELLED}; Dee: bets 4; Ann: folds",
    "river called": f"{BARRELLED}; Dee: bets 4; Ann: calls; {SHOWN}",
    "river checked": f"{BARRELLED}; Dee: checks; Ann: checks; {SHOWN}",
    "turn given up": f"{CBET}; Dee: checks; Ann: bets 4; Dee: folds",
    "check-raised": f"{OPENED}; Dee: checks; Ann: bets 4; Dee: raises to 12; Ann: folds",
    "delayed": f"{ON_SALE}; Dee: bets 4; Ann: folds",
    "donked": (
        f"{TO_ANN}; Ann: raises to 6; Ben: calls; Cy: calls; "
        "flop 2c 7d Jh; Ben: checks; Cy: bets 9; Ann: folds; Ben: folds"
    ),
    "turn sold": (
        f"{ON_SALE}; Dee: bets 4; Ann: declines; river 9d; Dee: checks; Ann: checks; {FINAL}"
    ),
    "river sold": (
        f"{ON_SALE}; Dee: checks; Ann: checks; river 9d; "
        f"Dee: checks; Ann: bets 4; Dee: declines; {FINAL}"
    ),
}
CASES = {
    "vpip": ("limped Dee", "limped Eli", "walk Cy"),
    "pfr": ("limped Ann", "limped Dee", "walk Cy"),
    "rfi": ("stolen Ann", "limped Dee", "limped Ann"),
    "limp": ("limped Dee", "limped Ann", "limped Ben"),
    "three_bet": ("stolen Cy", "stolen Ben", "shoved Eli"),
    "fold_to_three_bet": ("stolen Ann", "squeezed Dee", "squeezed Cy"),
    "four_bet": ("squeezed Dee", "squeezed Cy", "squeezed Eli"),
    "squeeze": ("squeezed Ben", "squeezed Ann", "stolen Cy"),
    "steal": ("stolen Ann", "stolen Eli", "shoved Dee"),
    "fold_to_steal": ("stolen Ben", "stolen Cy", "donked Cy"),
    "cbet_flop": ("flop won Dee", "check-raised Dee", "donked Ann"),
    "cbet_turn": ("turn won Dee", "turn given up Dee", "delayed Dee"),
    "cbet_river": ("river won Dee", "river checked Dee", "turn won Dee"),
    "fold_to_cbet_flop": ("flop won Ann", "turn won Ann", "check-raised Ann"),
    "fold_to_cbet_turn": ("turn won Ann", "river won Ann", "delayed Ann"),
    "fold_to_cbet_river": ("river won Ann", "river called Ann", "river checked Ann"),
    "check_raise": ("check-raised Dee", "donked Ben", "river sold Dee"),
    "donk": ("donked Cy", "donked Ben", "check-raised Ann"),
    "afq": ("flop won Dee", "flop won Ann", "turn sold Dee"),
    "wtsd": ("river called Ann", "flop won Dee", "stolen Cy"),
    "wsd": ("river called Dee", "river called Ann", "river won Dee"),
    "wwsf": ("flop won Dee", "flop won Ann", "stolen Cy"),
    "buy_turn": ("turn sold Dee", "turn sold Ann", "river sold Ann"),
    "buy_river": ("river sold Ann", "river sold Dee", "turn sold Dee"),
}


@pytest.fixture(scope="module")
def counts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rates")
    for name, play in HANDS.items():
        variant = "variant buying-the-river" if "sold" in name else ""
        start = table("no-limit 1/2", *[100] * 5, settings=variant)
        (folder / name).write_text(lines_of(f"table {name}", start, play))
    store = str(tmp_path_factory.mktemp("store") / "rates.duckdb")
    with pytest.raises(SystemExit) as stop:
        main(["ingest", "--strict", str(folder), "--db", store])
    assert not stop.value.code
    with open_scope(store, Filters()) as scope:
        rows = list(Results(scope, False, False).stats([*RATES, "af"], "table"))
    return {f"{row['table']} {row['player']}": row for row in rows}


@pytest.mark.parametrize("rate", RATES)
def test_rate(counts, rate):
    found = [
        [counts[who][column] for column in (f"{rate}_did", f"{rate}_could", rate)]
        for who in CASES[rate]
    ]
    assert found == [[1, 1, 100.0], [0, 1, 0.0], [0, 0, None]]


def test_the_aggression_factor(counts):
    assert [counts[who]["af"] for who in ("turn given up Ann", "turn won Ann", "flop won Dee")] == [
        1,
        0,
        None,
    ]


@pytest.mark.slow
def test_a_new_rate_takes_one_row(desk):
    """A copy of the program, with one more row, opens a store that was made without it."""
    start = table("no-limit 1/2", *[100] * 5)
    desk.run("ingest", desk.write("old.hands", "table Old", start, HANDS["squeezed"]))
    desk.write("new.hands", "table New", start, HANDS["flop won"])
    for folder in ("cli", "engine", "parsers", "queries"):
        shutil.copytree(ROOT / folder, Path("handaudit", folder))
    Path("handaudit/__init__.py").touch()
    source = Path("handaudit/queries/store/rate_table.py")
    row = '    DecisionRate("flat", Stage.FIRST, {CALL}, raises=1),\n'
    after = '    DecisionRate("pfr"'
    source.write_text(source.read_text("utf-8").replace(after, row + after), "utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "handaudit.cli", *arguments, "--format", "json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def flats():
        return {row["player"]: (row["flat_did"], row["flat_could"]) for row in run("stats")}

    before, after_opening = desk.json("stats"), run("stats")
    for old, new in zip(before, after_opening, strict=True):
        assert new == old | {"flat": None, "flat_did": 0, "flat_could": 0}
    run("ingest", "new.hands")
    assert flats() == {"Ann": (1, 1), "Ben": (0, 1), "Cy": (0, 1), "Dee": (0, 0), "Eli": (0, 1)}
    run("reaudit")
    assert flats() == {"Ann": (1, 2), "Ben": (0, 2), "Cy": (0, 1), "Dee": (0, 0), "Eli": (1, 2)}
    assert [row["player"] for row in run("hands", "--did", "flat")] == ["Eli", "Ann"]
    assert desk.rows("SELECT sum(flat_did)::INTEGER FROM player_hands") == [(2,)]
