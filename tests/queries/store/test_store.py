import gzip
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from handaudit.queries.errors import StoreError
from handaudit.queries.store import connection as store
from tests.conftest import SAMPLES
from tests.queries.store.make_tangled_store import files
from tests.support.club import decisions, transfers

# As version 0.2 prints them.
DIGESTS = {
    "schema-1": "6b427c2af75fd353a123ec615769ac0048558eb6f25ded0b2764e5f060e9a223",
    "schema-2": "6ec19da834094fae18ba1b1d1b8ecec2f623ff747b930579e82c25b6d6577f10",
    "schema-2-club": "7386570b9f6de6d0fa996ae2f09efc9c5d3f88f632f7e0bf6f68a9c239a267f3",
}


def released(name):
    """Makes a store that a released version wrote the default one."""
    packed = Path(__file__).with_name(f"{name}.duckdb.gz").read_bytes()
    path = Path("handaudit.duckdb")
    path.write_bytes(gzip.decompress(packed))
    return path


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
    released("schema-1")
    evidence = (
        "SELECT hand_id, status, sha256, sha256(text) "
        "FROM hands JOIN hand_texts USING (hand_id) ORDER BY 1"
    )
    with duckdb.connect("handaudit.duckdb", read_only=True) as connection:
        stored = connection.execute(evidence).fetchall()
    assert desk.rows(evidence) == stored
    assert (len(stored), {row[1] for row in stored}) == (171, {"counted", "conflict", "replaced"})
    assert all(row[2] == row[3] for row in stored)
    club = desk.ledger("--table", "Club")
    assert (club["balances"], club["players"][0]["net"]) == (True, "264.00")
    assert desk.json("replay", "3", "--table", "Back Room")["owed"] == {
        "Ben": "-62.00",
        "Dee": "62.00",
    }
    assert DIGESTS["schema-1"] in desk.run("verify").out
    assert "replacement" in decisions(desk)
    assert desk.json("reaudit") == []
    assert desk.json("ingest", SAMPLES / "pokerstars.txt")["added"] == 0


def test_a_store_of_schema_version_2_opens_whole(desk):
    released("schema-2")
    assert desk.rows("SELECT count(*), count(DISTINCT status) FROM hands") == [(205, 3)]
    assert desk.ledger("--table", "Club")["players"][0]["net"] == "264.00"
    assert len(desk.json("tournaments", "--site", "live")) == 5
    assert DIGESTS["schema-2"] in desk.run("verify").out


@pytest.mark.slow
def test_what_a_host_decided_under_schema_2_is_in_the_journal(desk):
    released("schema-2-club")
    assert decisions(desk) == ["replacement", *["removal"] * 2, *["payment"] * 3]
    assert transfers(desk) == ["Ann pays Ben 30.00", "Cy pays Ben 18.00"]
    assert transfers(desk, "--date", "2026-01-09") == []
    assert DIGESTS["schema-2-club"] in desk.run("verify").out
    desk.run("journal", "--undo", "2", "--undo", "3")
    assert len(desk.json("hands")) == 3 + 1 + 4
    desk.run("journal", "--undo", "1")
    assert [held["files"] for held in desk.ledger()["held"]] == [["second.hands"]]


def test_a_store_of_schema_version_3_opens_whole(desk):
    released("schema-3")
    assert desk.rows("SELECT count(*), count(DISTINCT status) FROM hands") == [(205, 3)]
    # It has the texts of the store of schema 2.
    assert DIGESTS["schema-2"] in desk.run("verify").out
    assert len(decisions(desk)) == 7
    assert "Ann pays Eli 164.00" in transfers(desk, "--table", "Club")
    assert [row["id"] for row in desk.json("hands", "--tag", "review")] == [52]
    assert "100.0 (1/1)" in desk.run("stats", "--player", "Pavel", "--columns", "defend").out


def test_an_old_store_that_is_read_only_can_be_asked(desk):
    path = released("schema-2-club")
    before = path.read_bytes()
    path.chmod(0o444)
    assert transfers(desk) == ["Ann pays Ben 30.00", "Cy pays Ben 18.00"]
    assert "read-only" in desk.run("ledger", "--paid", "all", status=2).err
    assert ([*Path().iterdir()], path.read_bytes()) == ([path], before)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:12_288] + bytes(range(256)) * ((len(data) - 12_288) // 256))


def without_a_table(path):
    with duckdb.connect(path) as connection:
        connection.execute("DROP TABLE hands")


@pytest.mark.parametrize("damage", [cut_short, overwritten, without_a_table])
@pytest.mark.parametrize("is_old", [True, False])
def test_a_damaged_store_is_called_so_and_left_as_it_was(stocked, damage, is_old):
    path = released("schema-2-club") if is_old else Path("handaudit.duckdb")
    damage(path)
    before = path.read_bytes()
    assert "the store is damaged" in stocked.run("ledger", status=2).err
    assert ([*Path().iterdir()], path.read_bytes()) == ([path], before)


@pytest.mark.slow
def test_reaudit_mends_what_schema_1_merged_or_doubled(desk):
    released("schema-1-tangled")
    for name, text, flags in files():
        Path(name).write_text(text, encoding="utf-8")
        desk.run("ingest", name, *flags, "--db", "clean.duckdb")
    right = desk.ledger("--db", "clean.duckdb")
    assert {row["player"]: row["hands"] for row in right["players"]} == {
        **dict.fromkeys(["Ann", "Ben"], 5),
        **dict.fromkeys(["Cy", "Dee", "Eli", "Fay"], 3),
    }
    assert desk.ledger() != right
    desk.run("reaudit")
    assert [held["files"] for held in desk.ledger()["held"]] == [["friday.hands"]]
    # Schema 1 did not note that a file came with `--replace`, so its two texts are in conflict.
    desk.run("ingest", "--replace", "friday.hands")
    assert desk.ledger() == right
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


@pytest.mark.skipif(os.name == "nt", reason="no name on Windows has a question mark")
def test_a_path_may_have_a_question_mark(desk):
    db = ["--db", "who won?/hands.duckdb"]
    desk.run("ingest", SAMPLES / "disputed.hands", *db)
    desk.run("journal", "--club", "Fridays", *db)
    assert (len(desk.json("hands", *db)), len(desk.json("journal", *db))) == (5, 1)
    assert sorted(map(str, Path().rglob("*"))) == ["who won?", "who won?/hands.duckdb"]


def test_sql_takes_a_pivot_but_not_a_change_that_has_one(stocked):
    pivot = "PIVOT (SELECT site, verdict FROM hands WHERE table_name = 'Back Room') ON verdict"
    assert stocked.json("sql", f"{pivot};") == [{"site": "live", "invalid": 4, "valid": 1}]
    assert "only reads" in stocked.run("sql", f"CREATE TEMP TABLE t AS {pivot}", status=2).err
