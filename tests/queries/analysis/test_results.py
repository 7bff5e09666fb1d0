from decimal import Decimal

import pytest

from tests.conftest import SAMPLES
from tests.support.formats import FORMATS, in_format
from tests.support.logs import table
from tests.support.sites import LAYOUTS

HEADS_UP = table("no-limit 1/2", 44, 44)
ALL_IN_ON_THE_TURN = (
    "Ann: calls; Ben: checks; flop 2c 7d Jh; Ben: checks; Ann: checks; turn 3s",
    "Ben: all-in; Ann: calls; river Kc; Ann: shows As Ad; Ben: shows Ks Kd",
)


def by_player(rows):
    return {row["player"]: row for row in rows}


def test_ev_is_the_expectation_after_rake(desk):
    desk.ingest(HEADS_UP, *ALL_IN_ON_THE_TURN, "rake 4")
    for _ in ("worked out", "from the cache"):
        ann, ben = (by_player(desk.json("stats"))[name] for name in ("Ann", "Ben"))
        assert (ann["net"], ann["showdown_net"], ann["non_showdown_net"]) == (
            "-44.00",
            "-44.00",
            "0.00",
        )
        assert (ann["ev_net"], ben["ev_net"]) == ("36.18", "-40.18")
        assert desk.rows("SELECT count(*) FROM equities") == [(2,)]


def test_the_largest_amounts_are_stored_and_added_up(desk):
    desk.ingest(table("no-limit 1/2", 11 * 10**10, 11 * 10**10), *ALL_IN_ON_THE_TURN)
    # Equities are kept to twelve places.
    assert round(Decimal(by_player(desk.json("stats"))["Ann"]["ev_net"])) == 10**11
    assert desk.json("report")["ledger"]["transfers"][0]["amount"] == "110000000000.00"


def test_ev_goes_pot_by_pot(desk):
    desk.ingest(
        table("no-limit 1/2", 44, 44, 2),
        "Ann: calls; Ben: calls; flop 2c 7d Jh; Ben: checks; Ann: checks; turn 3s",
        "Ben: all-in; Ann: calls; river Kc; Ann: shows As Ad; Ben: shows Ks Kd; Cy: shows Js Jd",
    )
    # Of 42 cards, two aces and two kings beat the jacks for 6; two kings beat the aces for 84.
    found = {name: row["ev_net"] for name, row in by_player(desk.json("stats")).items()}
    assert found == {"Ann": "36.29", "Ben": "-39.71", "Cy": "3.43"}


def test_bb100_and_its_interval(desk):
    desk.ingest(
        HEADS_UP,
        "Ann: folds; game holdem nl 2/4; hand 2; Ben: raises to 8; Ann: raises to 20; Ben: folds",
    )
    ann = by_player(desk.json("stats"))["Ann"]
    assert (ann["net"], ann["bb100"]) == ("7.00", 75.0)
    assert ann["bb100_margin"] == pytest.approx(100 * 1.96 * 1.25)


def test_invalid_hands_are_left_out_and_said_to_be(desk):
    desk.ingest(HEADS_UP, "Ann: folds; hand 2; Ben: raises to 3; Ann: folds")
    assert "1 hand left out: 1 invalid" in desk.run("stats").err
    assert desk.json("stats")[0]["hands"] == 1
    assert desk.json("stats", "--include-invalid")[0]["hands"] == 2


def test_units_are_never_added_up(desk):
    desk.ingest(
        "currency USD", HEADS_UP, "Ann: folds", "table Two; currency EUR", HEADS_UP, "Ann: folds"
    )
    rows = desk.json("stats", "--player", "ann")
    assert sorted((row["unit"], row["net"]) for row in rows) == [("EUR", "-1.00"), ("USD", "-1.00")]


def test_a_session_ends_after_thirty_idle_minutes_across_tables(desk):
    desk.ingest(
        "date 2026-03-06; table A",
        HEADS_UP.replace("hand 1", "hand 1 20:00"),
        "Ann: folds",
        "hand 2 20:50; Ben: folds; hand 3 21:21; Ann: folds",
        "table B; hand 1 20:25; seat 1 Ann 9; seat 2 Cy 9; button 1; Ann: folds",
    )
    sessions = desk.json("sessions", "--player", "Ann")
    assert [(s["start"][11:16], s["minutes"], s["hands"]) for s in sessions] == [
        ("21:21", 0, 1),
        ("20:00", 50, 3),
    ]
    assert [row["hands"] for row in desk.json("stats", "--last")] == [4, 3, 1]


def test_the_last_session_is_the_latest_in_time_not_the_last_stored(stocked):
    assert {hand["table"] for hand in stocked.json("hands", "--last")} == {"Club"}


def test_aliases_make_one_person(stocked):
    apart = [stocked.json("stats", "-p", name)[0] for name in ("Ann", "annie_oakley")]
    (joined,) = stocked.json("stats", "-p", "Ann", "--aliases", SAMPLES / "aliases.yaml")
    assert joined["hands"] == sum(row["hands"] for row in apart)
    assert Decimal(joined["net"]) == sum(Decimal(row["net"]) for row in apart)


@pytest.mark.parametrize(
    "group",
    ["position", "stakes", "game", "variant", "table", "session", "day", "month", "starting-hand"],
)
@pytest.mark.first(3)
def test_groups_add_up_to_the_whole(stocked, group):
    (whole,), parts = (
        stocked.json("stats", "-p", "Cy"),
        stocked.json("stats", "-p", "Cy", "--by", group),
    )
    assert len({part[group.replace("-", "_")] for part in parts}) == len(parts)
    for column in ("hands", "net", "vpip_could"):
        assert sum(Decimal(part[column]) for part in parts) == Decimal(whole[column])


def test_a_figure_leads_to_its_hands(stocked):
    (eli,) = stocked.json("stats", "-p", "Eli", "--include-invalid")
    for side in ("did", "could"):
        assert (
            len(stocked.json("hands", "-p", "Eli", f"--{side}", "three_bet"))
            == eli[f"three_bet_{side}"]
            > 0
        )


@pytest.mark.slow
def test_statistics_are_the_same_from_every_format(desk):
    log = (SAMPLES / "no-limit-night.hands").read_text().replace("rules house-rules.yaml\n", "")
    found = []
    for form in [form for form in FORMATS if form != "pokernow" and form not in LAYOUTS]:
        desk.run(
            "ingest",
            desk.write(form, in_format(log, form).replace("; ", ", ")),
            "--db",
            f"{form}.duckdb",
        )
        rows = desk.json("stats", "--db", f"{form}.duckdb")
        found.append(
            {
                row["player"]: {k: v for k, v in row.items() if k not in ("site", "key")}
                for row in rows
            }
        )
    assert all(other == found[0] for other in found)


def test_statistics_are_the_same_from_every_site(desk):
    log = (SAMPLES / "no-limit-night.hands").read_text().replace("rules house-rules.yaml\n", "")
    log = log.partition("\nhand 16")[0] + "\n"
    # Ignition has no people, and 888poker does not take this night's rake before the flop.
    sites = ["winamax", "partypoker", "wpn", "ipoker", "coinpoker"]
    files = [desk.write(form, in_format(log, form)) for form in ("pokerstars", *sites)]
    desk.run("ingest", *files)
    found = {}
    for row in desk.json("stats"):
        found.setdefault(row["site"], {})[row["player"]] = row | {"site": 0, "key": 0, "unit": 0}
    assert found == dict.fromkeys(("pokerstars", *sites), found["pokerstars"])


def test_the_ledger_as_paid_and_corrected(stocked):
    paid, corrected = (
        by_player(stocked.json("ledger", "--table", "back room", *flag)["players"])
        for flag in ([], ["--corrected"])
    )
    changes = {name: Decimal(corrected[name]["net"]) - Decimal(paid[name]["net"]) for name in paid}
    assert changes == {"Ann": -64, "Ben": 2, "Cy": 0, "Dee": 62}
    assert (paid["Dee"]["bought_in"], paid["Dee"]["on_table"]) == ("135.00", "110.00")


def test_books_that_do_not_balance_say_so(desk):
    desk.ingest(HEADS_UP, "Ann: folds; Ann: cashes out 43; Ben: cashes out 50")
    assert not desk.json("ledger")["balances"]
    assert "The books do not balance: the players hold 5 more" in desk.run("ledger").out


def test_findings_by_dealer(stocked):
    sam = next(row for row in stocked.json("findings", "--by", "dealer") if row["dealer"] == "Sam")
    assert (sam["hands"], sam["errors"], sam["misdirected"]) == (45, 4, "126.00")
    assert sam["errors_per_100"] == pytest.approx(400 / 45, abs=1e-4)


@pytest.mark.slow
def test_a_report_counts_only_the_players_with_enough_hands(stocked):
    everyone = stocked.json("report")["players"]
    most = max(row["hands"] for row in everyone)
    report = stocked.json("report", "--min-hands", most)
    assert report["player_count"] == len(report["players"]) < len(everyone)
