import csv
import io
import json
import re
from pathlib import Path

import polars as pl
import pytest

from tests.support.logs import table

LISTINGS = [
    ["findings"],
    ["findings", "--by", "code"],
    ["findings", "--by", "date"],
    ["hands"],
    ["stats"],
    ["sessions"],
    ["sql", "FROM players"],
    ["rules"],
    ["explain"],
]
SHOWING_NAMES = [
    *(["check", "night.hands"], ["ingest", "night.hands"], ["findings"], ["stats"], ["sessions"]),
    *(
        ["ledger"],
        ["report"],
        ["replay", "1"],
        ["hands", "--could", "vpip"],
        ["sql", "FROM hand_texts"],
    ),
]


@pytest.mark.parametrize("listing", LISTINGS, ids=" ".join)
def test_every_listing_has_every_format(stocked, listing):
    rows = stocked.json(*listing)
    lines = stocked.run(*listing, "--format", "jsonl").out.splitlines()
    sheet = list(csv.DictReader(io.StringIO(stocked.run(*listing, "--format", "csv").out)))
    assert [json.loads(line) for line in lines] == rows
    assert (len(sheet), list(sheet[0])) == (len(rows), list(rows[0]))
    assert stocked.run(*listing).out


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--table", "kitchen"], 24),
        (["--dealer", "Sam"], 45),
        (["--date", "2026-03-13"], 16),
        (["--date", "2026-03"], 167),
        (["--from", "2026-03-20 20:09", "--to", "2026-03-20 20:14"], 2),
        (["--site", "pokerstars"], 4),
        (["--game", "omaha"], 3),
        (["--game", "fixed-limit"], 44),
        (["--variant", "buying-the-river"], 16),
        (["--variant", "fluffer"], 9),
        (["--stakes", "0.05/0.1"], 7),
        (["--table-size", "4", "--table", "Back Room"], 5),
        (["--min-pot", "356", "--max-pot", "450", "--table", "Club"], 2),
        (["--verdict", "invalid"], 4),
        (["--code", "wrong-winner"], 2),
        (["--player", "dee", "--position", "button", "--table", "Back Room"], 1),
    ],
)
def test_finding_hands(stocked, options, count):
    assert len(stocked.json("hands", *options)) == count


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["stats", "--player", "Anne"], "The nearest names are Ann"),
        (["stats", "--columns", "vpipp"], "Did you mean `vpip`?"),
        (["hands", "--from", "someday"], "is not a date"),
        (["hands", "--did", "7bet"], "is not a rate"),
        (["stats", "--db", "none.duckdb"], "Run `handaudit ingest PATH` first"),
        (["explain", "wrong-winer"], "Did you mean `wrong-winner`?"),
    ],
)
def test_a_wrong_question_gets_a_pointer(stocked, arguments, message):
    assert message in stocked.run(*arguments, status=2).err


def test_the_store_is_named_by_option_then_environment(desk, sample_store, monkeypatch):
    monkeypatch.setenv("HANDAUDIT_DB", "absent.duckdb")
    assert desk.json("--db", sample_store, "hands")
    assert "absent.duckdb" in desk.run("hands", status=2).err


def test_the_default_table_fits_80_columns_whatever_the_names(desk):
    name = "A player with a remarkably long and winding screen name"
    desk.ingest(table("no-limit 5000/10000", 10**7, 10**7).replace("Ann", name), f"{name}: folds")
    lines = desk.run("stats").out.splitlines()
    assert name in lines
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("form", ["table", "json", "csv"])
@pytest.mark.first(1)
def test_names_stay_text(desk, form):
    names = {"Ann": "[red]A\x1b[2J\x9bn\u202en", "Ben": "=1+1'); --"}
    log = "\n".join(
        [table("no-limit 1/2", 50, 50), "Ann: raises to 3; Ben: folds; hand 2; Ben: folds"]
    )
    for plain, odd in names.items():
        log = log.replace(plain, odd.replace("; ", ";"))
    desk.write("night.hands", log)
    for command in SHOWING_NAMES:
        result = desk.run(*command, "--format", form, status=None)
        assert not set("\x1b\x9b\u202e") & set(result.out + result.err), command
        if command == ["ledger"]:
            assert "[red]A" in result.out


def test_a_spreadsheet_gets_names_as_text_and_amounts_as_numbers(desk):
    desk.ingest(
        table("no-limit 1/2", 50, 50).replace("Ann", "=SUM(1)").replace("Ben", "@ben"),
        "=SUM(1): folds",
    )
    sheet = csv.DictReader(io.StringIO(desk.run("stats", "--format", "csv").out))
    assert [(row["player"], row["net"]) for row in sheet] == [
        ("'=SUM(1)", "-1.00"),
        ("'@ben", "1.00"),
    ]
    desk.run("export", "out", "--format", "csv")
    with Path("out/player_hands.csv").open(encoding="utf-8-sig", newline="") as file:
        assert ("'=SUM(1)", "-1.00") in [
            (row["player"], row["net"]) for row in csv.DictReader(file)
        ]


def test_export_writes_every_table(stocked):
    stocked.run("export", "out")
    assert {path.stem for path in Path("out").iterdir()} == {
        row[0] for row in stocked.rows("SHOW TABLES")
    }
    hands = pl.read_parquet("out/hands.parquet")
    assert (hands.height, hands.schema["pot"]) == (201, pl.Decimal(18, 2))


def test_what_rules_prints_is_a_rules_file(desk):
    Path("ours.yaml").write_text(desk.run("rules", "tda").out)
    assert desk.json("rules", "ours.yaml") == desk.json("rules", "tda") | {"name": "ours.yaml"}


def test_the_report_in_the_terminal(stocked):
    night = stocked.run("report", "--last", "--full").out
    assert all(part in night for part in ("Eli: net 264 over 90 hands", "┤", "Ann pays Eli 264"))
    variants = stocked.json("report", "--table", "Garden")
    assert [(row["kind"], row["hands"]) for row in variants["fluffer"]] == [
        ("fluffed", 9),
        ("plain", 23),
    ]
    bought = sum(row["bought"] for row in variants["purchases"] if row["card"] == "turn")
    assert bought == sum(row["buy_turn_did"] for row in stocked.json("stats")) > 0


def test_a_file_given_to_a_question_is_sent_to_ingest(stocked):
    err = stocked.run("sessions", stocked.write("night.hands", "hand 1"), status=2).err
    assert "`handaudit ingest` that first" in err
    assert "ingest" not in stocked.run("sessions", "Ann", status=2).err


def test_a_season_says_when_its_money_is_in_doubt(stocked):
    assert stocked.json("report", "--season", "--table", "Back Room")["in_doubt"] == 2
    out = " ".join(stocked.run("report", "--season", "--table", "Back Room").out.split())
    assert "wrong or unknown in 2 hands" in out
    assert "wrong or unknown" not in stocked.run("report", "--season", "--table", "Club").out


def test_a_limit_keeps_the_first_rows_and_counts_them_all(stocked):
    for command in ("stats", "sessions", "players"):
        everyone, result = stocked.json(command), stocked.run(command, "--limit", 2)
        assert stocked.json(command, "--limit", 2) == everyone[:2]
        assert f"first 2 of {len(everyone)}." in result.err


def test_a_ledger_of_many_strangers_shows_its_two_ends(stocked, monkeypatch):
    monkeypatch.setattr("handaudit.cli.views.ledger._MOST_STRANGERS", 2)
    monkeypatch.setattr("handaudit.cli.views.ledger._AT_EACH_END", 1)
    options = ("ledger", "--site", "pokerstars", "--currency", "USD")
    assert (
        f"last 1 of {len(stocked.json(*options)['players'])} players" in stocked.run(*options).out
    )
    assert "first and last" not in stocked.run("ledger", "--table", "Club").out


@pytest.mark.parametrize("group", ["position", "starting-hand", "tournament", "session"])
@pytest.mark.first(2)
def test_the_first_rows_by_group_are_those_of_the_whole_listing(stocked, group):
    everyone = stocked.json("stats", "--by", group, "--min-hands", 4)
    result = stocked.run(
        "stats", "--by", group, "--min-hands", 4, "--limit", 17, "--format", "json"
    )
    assert json.loads(result.out) == everyone[:17]
    assert 17 < int(re.search(r"first 17 of (?:at least )?(\d+)\.", result.err)[1]) <= len(everyone)


def test_rows_by_group_are_counted_only_if_no_player_is_cut(stocked):
    rows, players = len(stocked.json("stats", "--by", "position")), len(stocked.json("stats"))
    assert f"of {rows}." in stocked.run("stats", "--by", "position", "--limit", players).err
    assert f"of at least {players}." in stocked.run("stats", "--by", "position", "--limit", 1).err


def test_the_graph_gives_large_sums_in_plain_figures(desk):
    seats = "hand 1; seat 1 Ann 90000; seat 2 Ben 90000; button 1"
    desk.write("log", "game holdem no-limit 4000/8000", seats, "Ann f")
    desk.run("ingest", "log")
    lines = desk.run("report", "-p", "Ann").out.splitlines()
    labels = [line.partition("┤")[0].strip() for line in lines if "┤" in line]
    assert labels == ["0", "-1,000", "-2,000", "-3,000", "-4,000"]


@pytest.mark.parametrize("options", [("--sort", "net"), ("--did", "vpip"), ("--sort", "pot")])
def test_a_listing_of_hands_counts_its_rows(stocked, options):
    rows = len(stocked.json("hands", *options))
    assert f"{rows - 1:,} of {rows:,}." in stocked.run("hands", *options, "--limit", rows - 1).err


def test_big_blinds_on_a_dealers_own_lines_and_spaces_in_a_payment(desk):
    desk.ingest(
        *("game holdem no-limit 1/2", "hand 1", "seat 1 Ann 50bb", "seat 2 2bb 40 BB", "button 1"),
        *("Ann: raises to 6", "2bb: calls", "flop 2c 7d Js", "2bb: checks", "Ann: bets 6"),
        *("2bb: folds", "pot 6bb", "rake 0.5bb", "Ann: wins 11"),
    )
    seats = desk.rows("SELECT player, stack, net FROM player_hands ORDER BY seat")
    assert seats == [("Ann", "100.00", "5.00"), ("2bb", "80.00", "-6.00")]
    assert "Already paid: 5," in desk.run("ledger", "--paid", " 2bb  pays  Ann 5").out
