"""Real hands from public sources. They are not part of the project: see docs/testing.md."""

import csv
import json
import subprocess
import sys
import tomllib
import warnings
from collections import Counter
from decimal import Decimal
from itertools import chain

import pokerkit
import pytest

from handaudit.engine.record.events import BIG_BLIND, BOTH_BLINDS, Post
from handaudit.parsers import audit_file, audit_text
from handaudit.parsers.api import sourced_audits
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline.conversion import Converter
from handaudit.queries.analysis.filters import RATES
from tests.support.formats import piece_of
from tests.support.logs import traced

pytestmark = pytest.mark.corpus
SITES = ("pokerstars", "ggpoker", "pokernow", "ohh", "phh")


def handaudit(*arguments):
    command = [sys.executable, "-m", "handaudit.cli", *map(str, arguments), "--format", "json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


@pytest.fixture(scope="module")
def store(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "corpus.duckdb"
    handaudit("ingest", *(corpus / site for site in SITES), "--db", path)
    return path


@pytest.mark.parametrize(
    "folder",
    [
        *("pokerstars/cash-2021", "pokerstars/zoom-2018", "pokerstars/tournaments"),
        *("ggpoker", "pokernow", "phh", "winamax/cash", "winamax/tournaments", "coinpoker"),
        *("winamax/tournaments-2025", "888/cash-2020", "partypoker/tournaments-2025"),
        *("partypoker/cash-2018", "partypoker/cash-2009", "ignition/zone-2019", "wpn/cash-2023"),
        *("ignition/cash-2019", "wpn/tournaments", "ipoker/tournaments-2025", "ipoker/cash-2018"),
    ],
)
def test_no_hand_that_a_site_dealt_is_accused(corpus, folder):
    verdicts = Counter(audit.verdict for audit in audit_file(corpus / folder))
    assert not verdicts["invalid"] + verdicts["unreadable"]
    assert verdicts["valid"] >= 0.995 * verdicts.total()


def test_phh_hands_end_on_their_finishing_stacks(corpus):
    compared = 0
    for folder in ("wsop-2023", "famous"):
        for audit in audit_file(corpus / "phh" / folder):
            hand = tomllib.loads(audit.record.text, parse_float=Decimal)
            assert audit.verdict == "valid"
            if "finishing_stacks" in hand:
                unpaid = [
                    line for line in audit.record.text.split("\n") if "finishing_" not in line
                ]
                nets = audit_text("\n".join(unpaid))[0].net
                stacks = zip(hand["players"], hand["starting_stacks"], strict=True)
                assert [stack + nets[name] for name, stack in stacks] == hand["finishing_stacks"]
                compared += 1
    assert compared >= 83


def test_the_published_figures_for_pluribus(store):
    (whole,) = handaudit("stats", "--db", store, "-p", "Pluribus")
    assert (whole["hands"], whole["net"]) == (10_000, "-70864.00")
    counts = [
        (whole[f"{rate}_did"], whole[f"{rate}_could"]) for rate in ("vpip", "pfr", "three_bet")
    ]
    assert counts == [(2_641, 9_835), (1_766, 9_835), (298, 4_105)]
    seats = handaudit("stats", "--db", store, "-p", "Pluribus", "--by", "position")
    assert [
        (s["position"], s["hands"], *(round(s[key], 1) for key in ("vpip", "pfr", "net_bb")))
        for s in seats
    ] == [
        ("UTG", 1_663, 18.5, 18.3, -300.6),
        ("MP", 1_672, 20.9, 20.3, 507.9),
        ("CO", 1_682, 23.6, 21.8, 80.0),
        ("BTN", 1_692, 27.8, 22.3, 453.4),
        ("SB", 1_638, 29.7, 13.9, -330.8),
        ("BB", 1_653, 42.3, 10.0, -1_118.5),
    ]


@pytest.mark.parametrize("target", ["dealer-log", "pokerstars", "ohh"])
def test_pluribus_gives_the_same_statistics_in_any_format(corpus, store, desk, target):
    desk.run("convert", corpus / "phh/pluribus", "--to", target, "-o", "copy")
    desk.run("ingest", "copy")
    ours, theirs = (desk.json("stats", "-p", "Pluribus", *db)[0] for db in (["--db", store], []))
    assert ours | {"site": 0, "key": 0, "unit": 0} == theirs | {"site": 0, "key": 0, "unit": 0}


def test_sums_that_must_hold(store):
    over = " OR ".join(f"{rate}_did > {rate}_could" for rate in RATES)
    unbalanced = """FROM hands JOIN player_hands AS s USING (hand_id) SELECT hand_id
        WHERE verdict = 'valid' GROUP BY hand_id HAVING
        count(net) = count(*) AND sum(net) + any_value(house_net) <> 0"""
    misdirected = """FROM player_hands SELECT hand_id
        WHERE hand_id IN (SELECT hand_id FROM findings WHERE code IN ('wrong-winner', 'odd-chip'))
        GROUP BY hand_id HAVING sum(owed) <> 0"""
    for query in (f"FROM player_hands WHERE {over}", unbalanced, misdirected):
        assert handaudit("sql", query, "--db", store) == []
    for row in handaudit("stats", "--db", store, "--columns", "net,showdown_net,non_showdown_net"):
        assert Decimal(row["showdown_net"]) + Decimal(row["non_showdown_net"]) == Decimal(
            row["net"]
        )


def test_the_ledger_equals_pokernows_own(corpus, desk):
    folder, theirs = corpus / "pokernow/with-ledger", Counter()
    with (folder / "ledger.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            theirs[row["player_id"]] += Decimal(row["net"]) / 100
    desk.run("ingest", folder / "log.csv")
    assert {row["key"]: Decimal(row["net"]) for row in desk.json("ledger")["players"]} == theirs


@pytest.mark.parametrize("target", WRITTEN)
def test_valid_hands_survive_conversion_there_and_back(corpus, target):
    refused, converted = Counter(), 0
    everything = (sourced_audits(str(corpus / site), None, lambda _: True) for site in SITES)
    for source, audit in chain.from_iterable(everything):
        home = audit.record.format if audit.record.format in WRITTEN else "dealer-log"
        if audit.verdict != "valid":
            continue
        try:
            text = piece_of(Converter(target), source, audit)
            (there,) = traced(text)
            (back,) = (
                [there] if home == target else audit_text(piece_of(Converter(home), source, there))
            )
        except InexpressibleError as lack:
            if target == "phh" and "posted from another seat" in str(lack):
                # Only a negative blind could say this, and PHH forbids one.
                posts = [event.kind for event in audit.record.events if isinstance(event, Post)]
                assert posts.count(BIG_BLIND) + posts.count(BOTH_BLINDS) > 1
            else:
                refused[str(lack).partition(" (")[0]] += 1
            continue
        assert (there.verdict, there.net) == (back.verdict, back.net) == ("valid", audit.net)
        if target == "phh":
            with warnings.catch_warnings(action="ignore"):
                assert next(pokerkit.HandHistory.loads_all(text)).actions
        converted += 1
    print(target, converted, dict(refused))
    assert converted > 0.98 * (converted + refused.total())


@pytest.mark.parametrize(
    ("folder", "options"),
    [("ignition", []), ("phh/pluribus", []), ("pokerstars/cash-2021", ["--table", "Menelaus III"])],
)
def test_nobody_is_flagged(corpus, desk, folder, options):
    """At that table, two players check down ten of their eleven pots, and seem honest."""
    desk.run("ingest", corpus / folder)
    rows = desk.json("integrity", *options)
    assert len({row["test"] for row in rows}) >= (4 if options else 6)
    assert not any(row["flagged"] for row in rows)
