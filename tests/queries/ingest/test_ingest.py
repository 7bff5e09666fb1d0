from pathlib import Path

import pytest

from tests.conftest import SAMPLES
from tests.support.logs import table

START = "date 2026-03-06", table("no-limit 1/2", 100, 100)
TYPED = "Ann: raises to 6; Ben: raises to 20; Ann: folds", "hand 2; Ben: folds"
FIXED = "Ann: raises to 8; Ben: raises to 20; Ann: folds", "hand 2; Ben: folds"
STACKS = (
    "SELECT stack FROM player_hands JOIN hands USING (hand_id) WHERE number = '2' ORDER BY seat"
)
STARS = (SAMPLES / "pokerstars.txt").read_text(encoding="utf-8")


def test_the_same_hands_again_add_nothing(stocked):
    before = stocked.json("stats")
    Path("copy.txt").write_text(STARS.split("\n\n\n", 1)[1])
    again = stocked.json("ingest", SAMPLES, "copy.txt")
    assert (again["added"], again["duplicates"]) == (0, again["hands"])
    assert stocked.json("stats") == before


def test_another_players_copy_is_the_same_hand(desk):
    desk.ingest(STARS)
    seen_by_wren = STARS.replace(
        "*** HOLE CARDS ***\n", "*** HOLE CARDS ***\nDealt to Wren [2c 3d]\n", 1
    )
    assert desk.ingest(seen_by_wren, name="wren.txt")["duplicates"] == 4


def test_faulty_hands_are_stored_with_their_text_and_findings(desk):
    desk.ingest(
        *START, "Ann: razes 20", "hand 2; seat 1 Ann 9; seat 2 Ben 9; Ben: checks; Ann: folds"
    )
    rows = desk.rows(
        "SELECT verdict, code, line_text FROM hands "
        "JOIN findings USING (hand_id) ORDER BY hand_id, ordinal"
    )
    assert rows[:2] == [
        ("unreadable", "unread-line", "Ann: razes 20"),
        ("invalid", "illegal-check", "Ben: checks"),
    ]
    assert "Ann: razes 20" in desk.rows("SELECT text FROM hand_texts ORDER BY hand_id")[0][0]
    desk.run("ingest", "night.hands")
    desk.run("ingest", "--strict", "night.hands", status=1)


def test_a_correction_is_a_conflict_until_it_replaces_the_old_text(desk):
    desk.ingest(*START, *TYPED)
    result = desk.run("ingest", desk.write("night.hands", *START, *FIXED))
    assert "handaudit ingest --replace night.hands" in result.err
    assert desk.rows(STACKS) == [("94.00",), ("106.00",)]
    assert [f["code"] for f in desk.json("findings")] == ["conflicting-hand"]
    assert "--replace" in desk.run("ingest", "night.hands").err
    assert desk.rows(STACKS) == [("94.00",), ("106.00",)]

    assert desk.json("ingest", "--replace", "night.hands")["replaced"] == 1
    assert desk.rows(STACKS) == [("92.00",), ("108.00",)]
    assert desk.json("findings") == []
    old = desk.rows(
        "SELECT text FROM hands JOIN hand_texts USING (hand_id) WHERE status = 'replaced'"
    )
    assert len(old) == 1
    assert "raises to 6" in old[0][0]
    assert desk.json("replay", "1")["net"]["Ann"] == "-8.00"
    assert desk.json("replay", "id:1")["net"]["Ann"] == "-6.00"


@pytest.mark.parametrize(
    "corrected",
    [
        (*START, *FIXED),
        (*START, TYPED[0]),
        ("date 2026-03-07", START[1], *TYPED),
        (START[0], table("no-limit 1/2", 100, 150), *TYPED),
        (START[0], table("no-limit 2/4", 100, 100), *FIXED),
        (*START, *TYPED, "Ben: cashes out 105"),
    ],
    ids=["a bet", "a hand removed", "the date", "a stack", "the stakes", "a cash-out added"],
)
@pytest.mark.first(1)
def test_replacing_ends_as_if_the_slip_had_never_been_made(desk, corrected):
    desk.ingest(*START, *TYPED)
    desk.ingest(*corrected)
    desk.run("ingest", "--replace", "night.hands")
    desk.run("ingest", "night.hands", "--db", "clean.duckdb")
    for command in ("ledger", "stats", "sessions"):
        assert desk.json(command) == desk.json(command, "--db", "clean.duckdb")


def test_a_log_that_grows_during_the_night_is_no_conflict(desk):
    desk.ingest(*START, "Ann: raises to 6")
    grown = desk.ingest(*START, *TYPED)
    assert (grown["completed"], grown["added"], grown["conflicts"]) == (1, 1, 0)


def test_undated_logs_hands_belong_to_their_file(desk):
    desk.ingest(START[1], *TYPED, name="monday.hands")
    assert desk.ingest(START[1], *FIXED, name="tuesday.hands")["added"] == 2


@pytest.mark.parametrize(
    "sample", ["pokerstars.txt", "study-hands.phhs", "open-hand-history.ohh", "disputed.hands"]
)
@pytest.mark.slow
def test_a_file_that_was_still_being_written_is_completed(desk, sample):
    def answers(store):
        Path("live").write_bytes(whole)
        desk.run("ingest", "live", "--db", store)
        hands = [hand | {"game_id": 0} for hand in desk.json("hands", "--db", store)]
        return [hands, *(desk.json(command, "--db", store) for command in ("ledger", "findings"))]

    whole = (SAMPLES / sample).read_bytes()
    clean = answers("clean.duckdb")
    for share in (0.35, 0.6, 0.8, 0.97):
        Path("live").write_bytes(whole[: int(len(whole) * share)])
        desk.run("ingest", "live", "--db", f"{share}.duckdb")
        assert answers(f"{share}.duckdb") == clean, share


def test_the_rules_are_stored_and_outlive_their_file(desk):
    desk.write("club.yaml", "max_players: 2")
    desk.ingest("rules club.yaml", table("no-limit 1/2", 9, 9, 9), "Ann: folds; Ben: folds")
    Path("club.yaml").unlink()
    ((name, yaml),) = desk.rows("SELECT name, yaml FROM hands JOIN rule_sets USING (rules_id)")
    assert (name, yaml.splitlines()[0]) == ("club.yaml", "max_players: 2")
    assert desk.json("replay", "1")["findings"][0]["code"] == "too-many-players"


def test_reaudit_under_other_rules_and_back(desk):
    desk.ingest(
        table("fixed-limit 2/4", 99, 99),
        "Ann: raises; Ben: raises; Ann: raises; Ben: raises; Ann: folds",
    )
    Path("night.hands").unlink()
    assert len(desk.json("reaudit", "--rules", "tda", "--dry-run")) == 1
    assert desk.json("stats") == []
    (change,) = desk.json("reaudit", "--rules", "tda")
    assert (change["was"], change["verdict"]) == ("invalid", "valid")
    assert (desk.json("findings"), len(desk.json("stats"))) == ([], 2)
    assert desk.json("reaudit") == []
    assert desk.json("reaudit", "--own-rules")[0]["verdict"] == "invalid"


@pytest.mark.slow
def test_reaudit_of_a_sound_store_changes_nothing(stocked):
    questions = [["stats"], ["ledger"], ["hands"], ["findings"]]
    before = [stocked.json(*question) for question in questions]
    assert "201 hands judged again: 0 verdicts changed" in stocked.run("reaudit").out
    assert [stocked.json(*question) for question in questions] == before


def test_a_large_store_gives_the_same_answers(stocked, monkeypatch):
    monkeypatch.setattr("handaudit.queries.store.connection._LARGE", 0)
    stocked.run("ingest", SAMPLES, "--db", "large.duckdb")
    assert stocked.json("stats", "--db", "large.duckdb") == stocked.json("stats")
