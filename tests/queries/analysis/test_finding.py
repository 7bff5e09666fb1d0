"""Finding hands by their play, and the rates that filters define, on hands with known answers."""

import shlex
import shutil

import pytest

from handaudit.cli import main
from handaudit.engine.core import made_hands
from handaudit.engine.core.games import GAMES
from handaudit.queries.analysis.filter_words import conditions_of
from handaudit.queries.analysis.filters import Filters
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.shipped_rates import SHIPPED_RATES
from handaudit.queries.analysis.stats import Results
from handaudit.queries.errors import QueryError
from handaudit.queries.store.connection import open_store
from tests.support.logs import lines_of, table

# Ann is the button, Ben and Cy are the blinds, Dee is the lojack and Eli the hijack.
OPENED = "Dee raises to 6; Eli folds; Fay folds"
CALLED = f"{OPENED}; Ann calls; Ben folds; Cy folds"
DEFENDED = f"{OPENED}; Ann folds; Ben folds; Cy calls"
TO_ANN = "Dee folds; Eli folds; Fay folds"
CBET = "flop Kc 8d 2s; Dee bets 4; Ann calls; turn 3h"
BARRELLED = f"{CALLED}; {CBET}; Dee bets 4; Ann calls; river 9d; Dee checks"
MISSED = f"{DEFENDED}; flop Qc 8c 2c; Cy checks; Dee checks; turn 3h"
MISSED_TURN = (
    f"{DEFENDED}; flop Jc 8d 2s; Cy checks; Dee bets 4; Cy calls; turn 3h; Cy checks; Dee checks"
)
SHOWN = "Dee shows As Ad; Ann shows Qs Qd"
HANDS = {
    "check-raised": f"Cy dealt 7h 6h; {DEFENDED}; flop 7c 7d Kd; Cy checks; Dee bets 13; "
    "Cy raises to 40; Dee folds",
    "raise-called": f"Ann dealt Ah 4h; {CALLED}; flop 5h 3h 2c; Dee bets 5; Ann raises to 15; "
    "Dee calls; turn Th; Dee bets 90; Ann folds",
    "delayed": f"{MISSED}; Cy checks; Dee bets 4; Cy folds",
    "delayed-called": f"{MISSED}; Cy checks; Dee bets 4; Cy calls; river 9d; Cy bets 4; Dee folds",
    "given-up": f"{MISSED}; Cy checks; Dee checks; river 9d; Cy bets 4; Dee folds",
    "probed": f"{MISSED}; Cy bets 4; Dee folds",
    "probe-raised": f"{MISSED}; Cy bets 4; Dee raises to 12; Cy folds",
    "river-probed": f"{MISSED_TURN}; river 9d; Cy bets 4; Dee folds",
    "river-checked": f"{MISSED_TURN}; river 9d; Cy checks; Dee bets 4; Cy folds",
    "floated": f"{CALLED}; flop Ac Td 6s; Dee checks; Ann bets 4; Dee folds",
    "checked-back": f"{CALLED}; flop Ac Td 6s; Dee checks; Ann checks; turn 3h; Dee checks; "
    "Ann bets 4; Dee folds",
    "turn-floated": f"{CALLED}; {CBET}; Dee checks; Ann bets 4; Dee folds",
    "turn-checked": f"{CALLED}; {CBET}; Dee checks; Ann checks; river 9d; Dee bets 4; Ann folds",
    "river-floated": f"{BARRELLED}; Ann bets 4; Dee folds",
    "shown": f"{BARRELLED}; Ann checks; {SHOWN}",
    "limped": "Dee calls; Eli calls; Fay folds; Ann raises to 9; Ben folds; Cy calls; Dee folds; "
    "Eli calls; flop 9c 9d 9s; Cy bets 4; Eli folds; Ann folds",
    "restolen": f"{TO_ANN}; Ann raises to 6; Ben folds; Cy raises to 20; "
    "Ann raises to 50; Cy folds",
    "squeezed": f"{OPENED}; Ann calls; Ben raises to 30; Cy folds; Dee folds; Ann folds",
    "five-bet": f"{OPENED}; Ann calls; Ben raises to 20; Cy folds; Dee raises to 50; Ann folds; "
    "Ben raises to 120; Dee folds",
    "all-in": "Dee all-in; Eli folds; Fay folds; Ann calls; Ben folds; Cy folds; "
    f"{SHOWN}; board Qc 7d 2s 3h 9d",
}
RATES = {
    "cold_call": ("floated Ann", "floated Eli", "limped Eli"),
    "limp_fold": ("limped Dee", "limped Eli", "limped Cy"),
    "three_bet_steal": ("restolen Cy", "restolen Ben", "squeezed Ben"),
    "fold_to_three_bet_any": ("squeezed Cy", "restolen Ann", "squeezed Eli"),
    "fold_to_squeeze": ("squeezed Dee", "five-bet Dee", "restolen Ann"),
    "four_bet_plus": ("five-bet Ben", "restolen Cy", "squeezed Ben"),
    "fold_to_four_bet": ("restolen Cy", "five-bet Ben", "five-bet Ann"),
    "fold_to_four_bet_any": ("five-bet Ann", "five-bet Ben", "five-bet Dee"),
    "raise_cbet_flop": ("check-raised Cy", "shown Ann", "floated Dee"),
    "cbet_fold_flop": ("check-raised Dee", "raise-called Dee", "floated Dee"),
    "delayed_cbet": ("delayed Dee", "given-up Dee", "probed Dee"),
    "fold_to_delayed_cbet": ("delayed Cy", "delayed-called Cy", "checked-back Dee"),
    "probe_turn": ("probed Cy", "delayed Cy", "checked-back Ann"),
    "probe_river": ("river-probed Cy", "river-checked Cy", "given-up Cy"),
    "fold_to_probe_turn": ("probed Dee", "probe-raised Dee", "checked-back Dee"),
    "float_flop": ("floated Ann", "checked-back Ann", "delayed Cy"),
    "float_turn": ("turn-floated Ann", "turn-checked Ann", "checked-back Ann"),
    "float_river": ("river-floated Ann", "shown Ann", "turn-checked Ann"),
}
"""A player who did, one who could and did not, and one who could not."""
FILTERS = {
    "--play flop:x-r": "check-raised Cy",
    "--play flop:check/raise --flop paired": "check-raised Cy",
    "--play flop:b --play turn:b.": "raise-called Dee, river-floated Dee, shown Dee",
    "--play flop:x-r,r": "check-raised Cy, raise-called Ann",
    "--play preflop:c-c --play flop:f": "limped Eli",
    "--vs-play flop:x-r --street flop": "check-raised Dee",
    "--vs-play flop:b --vs-position BB --street flop": "limped Ann, limped Eli",
    "--vs-play flop:b --vs Eli": "",
    "--facing 5bet": "five-bet Dee",
    "--facing flop:raise:c": "raise-called Dee",
    "--flop monotone --play turn:r": "probe-raised Dee",
    "--flop two-tone --position BTN,BB": "check-raised Cy, raise-called Ann",
    "--flop rainbow --flop ace-high --position BTN": "checked-back Ann, floated Ann",
    "--flop connected": "raise-called Ann, raise-called Dee",
    "--flop trips,5-high --position BTN": "limped Ann, raise-called Ann",
    "--flop-players 3-": "limped Ann, limped Cy, limped Eli",
    "--position HJ --did vpip": "limped Eli",
    "--position lojack --did limp": "limped Dee",
    "--vs-position HJ": "limped Ann, limped Ben, limped Cy, limped Dee, limped Fay",
    "--vs-position SB --pot-type 3bet": "squeezed Ann, squeezed Cy, squeezed Dee",
    "--vs-position out --flop-players 3": "limped Ann, limped Eli",
    "--bet-size flop:100-": "check-raised Dee",
    "--bet-size 100%-": "check-raised Dee, raise-called Dee",
    "--vs-bet-size flop:33-34 --street flop": "raise-called Ann",
    "--made trips": "check-raised Cy",
    "--made straight --made flush-draw --made turn:flush": "raise-called Ann",
    "--made river:top-pair+": "all-in Ann, all-in Dee, shown Dee",
    "--made turn:trips": "",
    "--pot-type 3bet+ --position SB": "five-bet Ben, restolen Ben, squeezed Ben",
    "--pot-type limped,3bet --position SB": "squeezed Ben",
    "--position blinds --facing 4bet --did 3bet": "five-bet Ben, restolen Cy",
    "--min-pot 200bb --stack 100bb+ --won": "all-in Ann",
    "--max-pot 200bb --all-in": "",
    "--did cbet --flop paired": "check-raised Dee",
    "--vs-did probe_turn --did fold_to_probe_turn": "probed Dee",
}


@pytest.fixture(scope="module")
def worked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finding")
    start = table("no-limit 1/2", *[200] * 6)
    for name, play in HANDS.items():
        (folder / name).write_text(lines_of(f"table {name}", start, play))
    path = tmp_path_factory.mktemp("store") / "finding.duckdb"
    with pytest.raises(SystemExit) as stop:
        main(["ingest", "--strict", str(folder), "--db", str(path)])
    assert not stop.value.code
    return path


@pytest.fixture(scope="module")
def store(worked):
    with open_store(worked) as opened:
        yield opened


@pytest.fixture(scope="module")
def counts(store):
    rows = Results(Scope(store, Filters()), False, False).stats(list(SHIPPED_RATES), "table")
    return {f"{row['table']} {row['player']}": row for row in rows}


@pytest.fixture
def player(desk, worked):
    shutil.copy(worked, "handaudit.duckdb")
    return desk


@pytest.mark.parametrize("rate", SHIPPED_RATES)
def test_a_shipped_rate(counts, rate):
    found = [(counts[who][f"{rate}_did"], counts[who][f"{rate}_could"]) for who in RATES[rate]]
    assert found == [(1, 1), (0, 1), (0, 0)]


@pytest.mark.first(12)
@pytest.mark.parametrize("options", FILTERS)
def test_a_filter_keeps_its_seats(store, options):
    Scope(store, Filters(conditions=conditions_of(options)))
    seats = store.connection.sql("SELECT table_name || ' ' || player FROM seats_in_scope")
    assert ", ".join(sorted(seat for (seat,) in seats.fetchall())) == FILTERS[options]


@pytest.mark.parametrize(
    ("game", "hole", "board", "held"),
    [
        ("holdem", "As Qd", "Kc Kd 2h", "nothing"),
        ("holdem", "Ks 3d", "Kc 8d 2h", "top-pair"),
        ("holdem", "Ts Td", "Kc 8d 2h", "middle-pair"),
        ("holdem", "8s 3d", "Kc Kd 8h", "middle-pair"),
        ("holdem", "5s 5d", "Kc 8d 2h", "weak-pair"),
        ("holdem", "As Ad", "Kc Kd 2h", "overpair"),
        ("holdem", "Ks 2d", "Kc 8d 2h", "two-pair"),
        ("holdem", "8s 8c", "Kc 8d 2h", "set"),
        ("holdem", "As 4d", "Kc 3d 2h", "nothing gutshot"),
        ("holdem", "9h 7h", "Jh 8c 5h", "nothing flush-draw open-ended"),
        ("holdem", "Kd 3s", "5c 6d 7h 8s", "nothing"),
        ("holdem", "Kd Ts", "5c 6d 7h 8s", "nothing gutshot"),
        ("holdem", "Ad Ks", "2h 6h 9h Jh", "nothing"),
        ("holdem", "9d 2s", "5c 6d 7h 8s 9c", "top-pair"),
        ("holdem", "Td 2s", "5c 6d 7h 8s 9c", "straight"),
        ("holdem", "Ad 2s", "5c 5d 5h 5s", "nothing"),
        ("short-deck", "As 6d", "7c 8d Kh", "nothing gutshot"),
        ("omaha", "Ah Ks Qd 3c", "2h 7h 9h 7c", "nothing"),
        ("omaha", "Ah 4h Kd Kc", "2h 7h 9c", "overpair flush-draw"),
        ("omaha", "9s Kd Kc 2c", "5c 6d 7h 8s", "overpair"),
        ("omaha", "9s 8d 7c 6c", "Td 2h Ks", "nothing"),
        ("omaha", "Qs Jd 3c 3d", "Td 9h 2s", "weak-pair open-ended"),
    ],
)
def test_what_is_held(game, hole, board, held):
    cards = GAMES[game], tuple(hole.split()), tuple(board.split())
    assert [made_hands.made_hand(*cards), *made_hands.draws(*cards)] == held.split()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--play x-r", "is no play"),
        ("--play flop:x-z", "is no play"),
        ("--play flopp:x", "Did you mean `flop`"),
        ("--facing flop:5bet", "is not a wager"),
        ("--bet-size 75-50", "as a range"),
        ("--bet-size preflop:50-", "after the first"),
        ("--flop wet", "is not a kind of flop"),
        ("--flop-players many", "as a number"),
        ("--made preflop:pair", "is for the flop"),
        ("--position in,BTN", "by itself"),
        ("--position CO+", "List the positions"),
        ("--position !BB", "is not a position"),
        ("--flop !paired", "is not a kind of flop"),
        ("--made top-pair-", "is not a made hand"),
        ("--made <top-pair", "is not a made hand"),
        ("--bet-size flop:0.5-0.75", "Half the pot is 50"),
        ("--bet-size 1-", "Half the pot is 50"),
        ("--player Ann", "is not a filter on the play"),
        ("--play", "needs a value"),
        ("--play 'flop:x", "not closed"),
    ],
)
def test_a_bad_filter_is_explained(options, cause):
    with pytest.raises(QueryError, match=cause):
        conditions_of(options)


def test_limped_pots_may_be_asked_for_with_others(desk):
    start = table("no-limit 1/2", 100, 100)
    limped = "Ann calls; Ben checks; flop 9c 9d 2s; Ben bets 2; Ann folds"
    raised = "Ann raises to 6; Ben folds"
    three_bet = "Ann raises to 6; Ben raises to 18; Ann folds"
    for name, play in {"limped": limped, "raised": raised, "3bet": three_bet}.items():
        desk.ingest(f"table {name}", start, play, name=f"{name}.hands")
    for types in ("limped", "limped,3bet", "limped,raised", "raised,3bet"):
        found = desk.json("hands", "--pot-type", types)
        assert [row["table"] for row in found] == types.split(",")


def test_a_statistic_in_the_journal_is_used_as_any_rate_is(player):
    taken = "--facing river:bet:f"
    told = player.run(
        "stats", "--define", "select", "--chance=--facing river:bet", "--taken", taken
    )
    assert "Entry 1: select is defined" in told.err and "100.0 (4/4)" in told.out
    assert [row["table"] for row in player.json("hands", "-p", "Cy", "--did", "select")] == [
        "river-checked"
    ]
    player.run("journal", "--undo", 1)
    assert "not a statistic" in player.run("stats", "--columns", "select", status=2).err


@pytest.mark.slow
def test_definitions_are_listed_as_a_file_that_can_be_changed(player):
    listed = player.run("stats", "--definitions").out
    player.write("own.yaml", listed.replace("delayed_cbet", "stab"))
    (row,) = player.json("stats", "-p", "Dee", "--statistics", "own.yaml", "--columns", "all")
    assert (row["stab_did"], row["stab_could"]) == (2, 4) == (2, row["delayed_cbet_could"])


@pytest.mark.first(1)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: {chance: --did b, taken: --won}; b: {chance: --did a, taken: --won}", "by itself"),
        ("a: {chance: --won}", "own.yaml:1: `a` needs a line"),
        ("# mine; a: {chance: --flop wet, taken: --won}", "own.yaml:2: a: `wet` is not a kind"),
        ("3bet: {chance: --won, taken: --won}", "built-in column"),
        ("a) drop: {chance: --won, taken: --won}", "cannot name a statistic"),
    ],
)
def test_a_bad_definition_is_explained(player, text, cause):
    file = player.write("own.yaml", text)
    assert cause in player.run("stats", "--statistics", file, "--columns", "a", status=2).err


@pytest.mark.slow
def test_a_bad_definition_is_not_kept(player):
    player.run("stats", "--define", "a", "--chance=--could a", "--taken=--won", status=2)
    assert player.json("journal") == []


def test_several_groups_and_the_words_of_a_table(player):
    options = "-p Dee --by position --by table --columns 3bet,ev,bb/100 --sort ev --descending"
    best = player.json("stats", *options.split())[0]
    assert (best["position"], best["table"]) == ("UTG", "all-in")
    assert {"three_bet", "ev_net", "bb100"} <= set(best)


def test_hands_have_their_ev_and_luck(player):
    """Aces have about 82% against queens of the same suits."""
    (worst,) = player.json("hands", "--sort", "luck", "--limit", 1)
    assert (worst["player"], worst["net"]) == ("Dee", "-200.00")
    assert float(worst["ev_net"]) == pytest.approx(0.82 * 403 - 200, abs=4)
    assert float(worst["luck"]) == pytest.approx(-200 - float(worst["ev_net"]))


def test_a_grid_has_each_hand_in_its_cell(player):
    _, heading, *rows = player.run("stats", "-p", "Ann", "--grid", "vpip").out.splitlines()
    cells = {
        row[0] + rank: cell
        for row in rows[:13]
        for rank, cell in zip(heading.split(), row.split()[1:], strict=True)
    }
    assert {hand: cell for hand, cell in cells.items() if cell != "."} == {"A4": "100", "QQ": "100"}
    assert rows[13].startswith("3 of 3 chances: 100.0%. Not drawn: 17 chances")


@pytest.mark.slow
def test_tags_choose_hands_and_players(player):
    player.run("replay", 1, "--table", "probed", "--add-tag", "Review")
    player.run("players", "Eli", "--add-tag", "fish")
    for options in ("--tag review", "--tagged", "--tag review -p Dee"):
        assert [row["table"] for row in player.json("hands", *options.split())] == ["probed"]
    assert [row["player"] for row in player.json("stats", "--tag", "fish")] == ["Eli"]
    assert [row["player"] for row in player.json("players", "--tag", "fish")] == ["Eli"]
    against = player.json("hands", "-p", "Ann", "--vs-tag", "fish")
    assert [row["table"] for row in against] == ["limped"]
    assert player.json("hands", "--tag", "'; other") == []


@pytest.mark.slow
def test_a_report_takes_the_same_filters(player):
    options = shlex.split("-p Cy --play turn:b --did probe_turn --flop monotone")
    assert player.json("report", *options)["overview"]["hands"] == 2


@pytest.mark.slow
def test_a_report_sets_a_statistic_beside_the_pools(player):
    player.write("own.yaml", "stab: {chance: '--play turn:x,b', taken: --play turn:b}")
    rates = player.json("report", "-p", "Ann", "--statistics", "own.yaml")["reads"]["rates"]
    (stab,) = [row for row in rates if row["rate"] == "stab"]
    # Dee bets five turns of eleven, and Cy two of seven.
    assert (stab["did"], stab["could"], stab["pool"]) == (2, 3, pytest.approx(100 * 7 / 18, 1e-3))


@pytest.mark.slow
def test_the_last_session_is_found_before_its_play_is_filtered(desk):
    start, raised = table("no-limit 1/2", 100, 100), "Ann raises to 6; Ben folds"
    desk.ingest("date 2026-02-06", start, raised, name="old.hands")
    desk.ingest("date 2026-02-13", start, "Ann folds", name="new.hands")
    assert desk.json("hands", "--last", "--play", "preflop:r") == []


@pytest.mark.parametrize(
    ("play", "positions"),
    [
        ("UTG+1 r 6, HJ c, Hero BTN c", {"UTG+1": "EP", "HJ": "MP", "Hero": "BTN"}),
        ("UTG r 6, Hero CO c", {"UTG": "UTG", "Hero": "CO"}),
        ("Hero r 6, BTN c", {"Hero": None, "BTN": "BTN"}),
    ],
)
def test_a_jotted_hand_has_only_the_positions_that_it_tells(desk, play, positions):
    desk.ingest("1/2", play, "flop Kc 7d 2s", "Hero bets 10, all fold")
    rows = desk.json("stats", "--by", "position")
    assert {row["player"]: row["position"] for row in rows} == {"SB": "SB", "BB": "BB", **positions}


def test_a_jotted_hand_with_no_button_has_its_order_of_play(desk):
    desk.ingest("1/2", "UTG r 6, SB c", "flop Kc 7d 2s", "SB bets 10, UTG folds")
    assert len(desk.json("hands", "--player", "UTG", "--position", "in")) == 1
    assert desk.json("hands", "--player", "UTG", "--position", "HJ") == []
