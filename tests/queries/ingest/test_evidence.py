"""What was stored is not changed unseen, and is never written over."""

from pathlib import Path

import duckdb
import pytest

from tests.conftest import SAMPLES
from tests.support.logs import table

NIGHT = table("no-limit 1/2", 100, 100), "Ann: raises to 6; Ben: folds; hand 2; Ben: folds"
STARS = SAMPLES / "pokerstars.txt"


def tamper(change):
    with duckdb.connect("handaudit.duckdb") as connection:
        connection.execute(change)


def test_a_nights_digest_depends_on_its_hands_alone(desk):
    desk.ingest("date 2026-03-06", *NIGHT)
    digest = desk.json("verify")["digest"]
    desk.run("ingest", STARS, "night.hands", "--db", "other.duckdb")
    assert desk.json("verify", "--date", "2026-03-06", "--db", "other.duckdb")["digest"] == digest
    assert desk.json("verify", "--db", "other.duckdb")["digest"] != digest


def test_the_samples_verify(stocked):
    assert stocked.json("verify")["sound"]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE player_hands SET net = net + 1 WHERE hand_id = 1",
        "UPDATE hands SET verdict = 'invalid' WHERE hand_id = 3",
        "UPDATE chip_moves SET amount = 1",
        "DELETE FROM decisions WHERE hand_id = 4",
        "UPDATE players SET name = 'Zed' WHERE name = 'Ann'",
        "UPDATE hand_texts SET text = replace(text, 'raises', 'raises ')",
        "UPDATE documents SET text = replace(text, 'to 6', 'to 8')",
    ],
)
@pytest.mark.first(1)
def test_verify_sees_any_change(desk, change):
    desk.run("ingest", desk.write("night.hands", *NIGHT), STARS)
    tamper(change)
    result = desk.json("verify", status=1)
    assert (result["digest"], bool(result["problems"])) == (None, True)


@pytest.mark.slow
def test_reaudit_writes_only_what_differs(stocked):
    before = Path("handaudit.duckdb").read_bytes()
    stocked.run("reaudit")
    assert Path("handaudit.duckdb").read_bytes() == before
    places = "SELECT hand_id, rowid FROM hands ORDER BY rowid"
    order = [hand_id for hand_id, _ in stocked.rows(places)]
    tamper("UPDATE decisions SET pot = 1 WHERE hand_id = 2; UPDATE players SET name = upper(name)")
    stocked.run("reaudit")
    assert [hand_id for hand_id, _ in stocked.rows(places)] == [*order[:1], *order[2:], 2]
    assert stocked.json("verify")["sound"]


def test_a_text_that_was_changed_is_not_judged_again(desk):
    desk.run("ingest", STARS)
    hashes = desk.rows("SELECT sha256 FROM hands ORDER BY hand_id")
    tamper("UPDATE hand_texts SET text = replace(text, 'zed', 'Zoe') WHERE hand_id = 2")
    for command in (["replay", "id:2"], ["reaudit"]):
        assert "does not match its hash" in desk.run(*command, status=2).err
    assert desk.rows("SELECT sha256 FROM hands ORDER BY hand_id") == hashes


@pytest.mark.parametrize("target", ["handaudit.duckdb", "other.txt", "rules.yaml", "names.yml"])
@pytest.mark.parametrize(
    "command",
    [["convert", "night.hands", "--to", "phh", "-o"], ["replay", "id:1", "--html"]],
    ids=["convert", "replay"],
)
def test_no_output_replaces_the_evidence(desk, command, target):
    desk.ingest(*NIGHT)
    Path("other.txt").write_bytes(STARS.read_bytes())
    desk.write("rules.yaml", "max_players: 6")
    desk.write("names.yml", "Ann: [annie]")
    before = Path(target).read_bytes()
    desk.run(*command, target, status=2)
    assert Path(target).read_bytes() == before


def test_a_page_replaces_only_a_page(desk):
    desk.ingest(*NIGHT)
    for name, status in (("notes.txt", 2), ("old.html", 0)):
        desk.write(name, "Bring chairs")
        desk.run("report", "--html", name, status=status)
        assert ("Bring chairs" in Path(name).read_text(encoding="utf-8")) == bool(status)


def test_the_store_is_written_for_old_clients(stocked):
    with duckdb.connect("handaudit.duckdb", read_only=True) as connection:
        (tags,) = connection.execute("SELECT tags FROM duckdb_databases() LIMIT 1").fetchone()
    assert tags["storage_version"].startswith("v1.2.0")
