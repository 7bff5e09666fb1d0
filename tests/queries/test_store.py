import gzip
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from handaudit.queries.errors import StoreError
from handaudit.queries.store import connection as store
from tests.conftest import SAMPLES
from tests.queries.make_tangled_store import files

VERSION_1 = Path(__file__).with_name("schema-1.duckdb.gz")


def test_a_file_that_is_not_ours_is_refused_untouched(desk):
    Path("notes.duckdb").write_text("my notes")
    with duckdb.connect("other.duckdb") as other:
        other.execute("CREATE TABLE hands AS SELECT 1 AS left_hand")
    for name in ("notes.duckdb", "other.duckdb"):
        before = Path(name).read_bytes()
        assert "not a handaudit store" in desk.run("ingest", SAMPLES, "--db", name, status=2).err
        assert Path(name).read_bytes() == before


def test_a_newer_store_is_refused_untouched(stocked):
    with duckdb.connect("handaudit.duckdb") as connection:
        connection.execute("UPDATE handaudit SET schema_version = 999")
    before = Path("handaudit.duckdb").read_bytes()
    assert "from a newer handaudit" in stocked.run("ingest", SAMPLES, status=2).err
    assert Path("handaudit.duckdb").read_bytes() == before


def test_a_second_process_is_told_who_holds_the_store(stocked):
    hold = "import duckdb; held = duckdb.connect('handaudit.duckdb'); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        with pytest.raises(StoreError, match=f"in use by process {holder.pid}"):
            store.open_store("handaudit.duckdb", patience=0.2).__enter__()
        holder.stdin.write(b"\n")
        holder.stdin.flush()
        assert stocked.json("stats")


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM hands",
        "SELECT 1; DROP TABLE hands",
        "COPY hands TO 'out.csv'",
        "ATTACH 'other.duckdb'",
        "FROM read_text('handaudit.duckdb')",
        "EXPLAIN ANALYZE DELETE FROM hands",
        "SELECT nonsense FROM hands",
    ],
)
def test_sql_only_reads_the_store(stocked, query):
    before = Path("handaudit.duckdb").read_bytes()
    stocked.run("sql", query, status=2)
    assert [path.name for path in Path().iterdir()] == ["handaudit.duckdb"]
    assert Path("handaudit.duckdb").read_bytes() == before


def test_a_store_of_schema_version_1_opens_whole(desk):
    Path("handaudit.duckdb").write_bytes(gzip.decompress(VERSION_1.read_bytes()))
    evidence = (
        "SELECT hand_id, status, sha256, sha256(text) "
        "FROM hands JOIN hand_texts USING (hand_id) ORDER BY 1"
    )
    with duckdb.connect("handaudit.duckdb", read_only=True) as connection:
        stored = connection.execute(evidence).fetchall()
    assert desk.rows(evidence) == stored
    assert (len(stored), {row[1] for row in stored}) == (171, {"counted", "conflict", "replaced"})
    assert all(row[2] == row[3] for row in stored)
    club = desk.json("ledger", "--table", "Club")
    assert (club["balances"], club["players"][0]["net"]) == (True, "264.00")
    assert desk.json("replay", "3", "--table", "Back Room")["owed"] == {
        "Ben": "-62.00",
        "Dee": "62.00",
    }
    assert desk.json("reaudit") == []
    assert desk.json("ingest", SAMPLES / "pokerstars.txt")["added"] == 0


def test_a_store_of_schema_version_2_opens_whole(desk):
    stored = VERSION_1.with_name("schema-2.duckdb.gz").read_bytes()
    Path("handaudit.duckdb").write_bytes(gzip.decompress(stored))
    assert desk.rows("SELECT count(*), count(DISTINCT status) FROM hands") == [(205, 3)]
    assert desk.json("ledger", "--table", "Club")["players"][0]["net"] == "264.00"
    assert len(desk.json("tournaments", "--site", "live")) == 5
    desk.run("verify")


def test_reaudit_mends_what_schema_1_merged_or_doubled(desk):
    tangled = VERSION_1.with_name("schema-1-tangled.duckdb.gz")
    Path("handaudit.duckdb").write_bytes(gzip.decompress(tangled.read_bytes()))
    for name, text, flags in files():
        Path(name).write_text(text, encoding="utf-8")
        desk.run("ingest", name, *flags, "--db", "clean.duckdb")
    right = desk.json("ledger", "--db", "clean.duckdb")
    assert {row["player"]: row["hands"] for row in right["players"]} == {
        **dict.fromkeys(["Ann", "Ben"], 5),
        **dict.fromkeys(["Cy", "Dee", "Eli", "Fay"], 3),
    }
    assert desk.json("ledger") != right
    desk.run("reaudit")
    assert [held["files"] for held in desk.json("ledger")["held"]] == [["friday.hands"]]
    # Schema 1 did not note that a file came with `--replace`, so its two texts are in conflict.
    desk.run("ingest", "--replace", "friday.hands")
    assert desk.json("ledger") == right
    desk.run("verify")


def test_a_migration_runs_once_and_whole_or_not_at_all(stocked, monkeypatch):
    before, script = stocked.json("stats"), Path("next.sql")
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, script])
    script.write_text("ALTER TABLE hands ADD COLUMN remark VARCHAR; SELECT error('it fails')")
    with pytest.raises((duckdb.Error, StoreError)):
        store.open_store("handaudit.duckdb").__enter__()
    script.write_text("ALTER TABLE hands ADD COLUMN remark VARCHAR")
    assert stocked.json("stats") == stocked.json("stats") == before
    assert stocked.rows("SELECT max(schema_version) FROM handaudit") == [(len(store.MIGRATIONS),)]


def test_a_store_that_is_large_enough_to_map_gives_the_same_answers(stocked, monkeypatch):
    before = stocked.json("stats"), stocked.json("ledger")
    monkeypatch.setattr("handaudit.queries.store.connection._WORTH_MAPPING", 0)
    assert (stocked.json("stats"), stocked.json("ledger")) == before
