"""One tournament in several dealers' logs."""

import os
import random

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.pipeline.tasks import Reading, do_task
from tests.engine.test_tournaments import bust
from tests.support.logs import lines_of
from tests.support.tournaments import Tournament

HEAD = "date 2026-05-09; currency USD; tournament Cup; entry 25 for 1000; prizes 52 32 16"
GAME = "game holdem no-limit 25/50"
HEADS_UP = "Ann all-in; Cy calls; board Qc 9d 4s 6h 2d; Ann shows Ah Ac; Cy shows Js Jh"
FINAL = f"hand 2; seat 1 Cy 2000; seat 3 Ann 2000; button Ann; {HEADS_UP}"
MOVE = "Ann moves to table Two seat 3"
ARRIVAL = "Ann arrives from table One, seat 3, with 2000"
SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "40")) // 10)
FIRST = 1000 * int(os.environ.get("FUZZ_SEED", "0"))


def logs(one="21:00", two="21:10", start="", end=MOVE, final=FINAL, head=HEAD):
    return [
        lines_of(head, GAME, start, bust("One", "Ann", "Ben", f"hand 1 {one}"), end),
        lines_of(head, GAME, start, bust("Two", "Cy", "Dee", f"hand 1 {two}"), final),
    ]


def together(texts):
    chunks = [Chunk("dealer-log", f"{at}.hands", text) for at, text in enumerate(texts)]
    return [audit for _, audit in do_task(list, Reading(joins_logs=True), chunks)[0]]


def said(audits):
    return [
        (f.severity, f.code) for audit in audits for f in audit.findings if f.severity != "note"
    ]


def outcome(texts):
    """The results, or None if they are not to be settled."""
    finishes = [one for audit in together(texts) for one in audit.record.finishes]
    results = {one.name: (one.place, one.prize) for one in finishes}
    return None if any(one.partial for one in finishes) else results


@pytest.mark.parametrize(
    ("texts", "ben", "dee"),
    [
        (logs(), (4, 0), (3, 1600)),
        (logs("21:20", end=""), (3, 1600), (4, 0)),
        (logs("23:58", "00:02"), (4, 0), (3, 1600)),
        (logs("21:10"), (3, 800), (3, 800)),
        (logs("", "", start="hand for hand"), (3, 800), (3, 800)),
        (logs("21:09", start="hand for hand"), (3, 800), (3, 800)),
        (logs("", "", end=f"Ben finishes 3 wins 16; {MOVE}"), (3, 1600), (4, 0)),
        (
            logs(final=f"{ARRIVAL}; hand 2; button Ann; {HEADS_UP}"),
            (4, 0),
            (3, 1600),
        ),
        (logs(final=f"{MOVE}; hand 2; button Ann; {HEADS_UP}"), (4, 0), (3, 1600)),
    ],
)
def test_logs_are_put_in_order(texts, ben, dee):
    due = {"Ann": (1, 5200), "Cy": (2, 3200), "Ben": ben, "Dee": dee}
    assert outcome(texts) == outcome(texts[::-1]) == due
    assert said(together(texts)) == []
    assert not any(audit.errors for text in texts for audit in audit_text(text))


def test_an_open_order_is_not_settled_if_a_prize_depends_on_it():
    assert outcome(logs("", "")) is None
    assert said(together(logs("", ""))) == [("warning", "partial-tournament")]
    results = outcome(logs("", "", head=HEAD.replace("52 32 16", "70 30")))
    assert results == {"Ann": (1, 7000), "Cy": (2, 3000), "Ben": (None, 0), "Dee": (None, 0)}


def test_faults_that_only_the_logs_together_show():
    for texts, code in (
        (logs(final=FINAL.replace("Ann 2000", "Ann 2100")), "stack-mismatch"),
        (logs(end=f"Ben finishes 3; {MOVE}"), "wrong-place"),
        (logs(end=f"Ben finishes 4 wins 16; {MOVE}"), "wrong-prize"),
    ):
        assert said(together(texts)) == [("error", code)]
        assert [said(audit_text(text)) for text in texts] == [[], []]


def test_logs_that_disagree_or_lack_a_table_are_not_settled():
    one, two = logs()
    for other in (two.replace("52 32 16", "50 30 20"), two.replace("seat 3 Ann", "seat 3 Eli")):
        other = other.replace("Ann", "Eli") if "Eli" in other else other
        assert outcome([one, other]) is None
        assert said(together([one, other])) == [("warning", "partial-tournament")]


def test_two_tournaments_of_one_name_stay_two():
    texts = logs(end="", final="", head=HEAD.replace("52 32 16", "100%"))
    assert outcome(texts) == {"Ann": (1, 5000), "Ben": (2, 0), "Cy": (1, 5000), "Dee": (2, 0)}


def test_a_deal_takes_the_stacks_at_every_table():
    results = outcome(logs(end="ICM deal", final="chop by icm"))
    assert results == {"Ann": (1, 4200), "Cy": (1, 4200), "Dee": (3, 1600), "Ben": (4, 0)}


def test_an_entrant_who_is_sent_to_a_table_that_the_dealer_later_takes_enters_once():
    first = lines_of(HEAD, GAME, "table Two; Cy enters seat 1; Dee enters seat 2").rstrip()
    seats = "seat 1 Cy 1000; seat 2 Dee 1000; seat 3 Ann 1000"
    first += "\n" + lines_of(f"hand 1; {seats}; button 1; Cy folds; Dee folds")
    later = lines_of(
        *(HEAD, GAME, f"table One; Ann enters seat 1; {MOVE}; table Two"),
        "hand 2; seat 1 Cy 1000; seat 2 Dee 975; seat 3 Ann 1025; button 2; Dee folds; Ann folds",
    )
    assert not [audit.errors for audit in together([first, later]) if audit.errors]
    assert not audit_text(later)[0].errors


@pytest.mark.parametrize("push", [None, 4])
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.first(2)
def test_random_tournaments_give_the_same_results_in_dealers_logs(seed, push):
    rng = random.Random(FIRST + seed)
    played = Tournament(rng)
    texts = played.dealers_logs(push=push)
    rng.shuffle(texts)
    audits = together(texts)
    assert said(audits) == []

    def results(audits):
        finishes = [one for audit in audits for one in audit.record.finishes]
        return sorted((f.name, f.place, f.prize, f.bounties, f.cost, f.partial) for f in finishes)

    assert results(audits) == results(audit_text(played.text))
    assert [error for text in texts for audit in audit_text(text) for error in audit.errors] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_times_no_result_is_wrong_and_nobody_is_accused(seed):
    played = Tournament(random.Random(FIRST + seed))
    for claim in played.claims[seed % 2 :: 2]:
        played.lines[claim] = "note no place was written"
    audits, true = together(played.dealers_logs(timed=False)), played.results()
    assert [error for audit in audits for error in audit.errors] == []
    for one in [one for audit in audits for one in audit.record.finishes]:
        assert one.place in (None, true[one.name][0]) and one.prize in (None, true[one.name][1])


@pytest.mark.slow
def test_the_store_joins_logs_as_they_come_and_go(desk):
    one, two = logs(final=FINAL.replace("hand 2", "hand 2 21:15"))
    desk.ingest(two, name="two.hands")
    assert desk.json("ledger")["transfers"] == []
    desk.ingest(one, name="one.hands")
    desk.run("reaudit")
    desk.run("verify")
    places = [(row["player"], row["place"], row["net"]) for row in desk.json("tournaments")]
    assert places == [
        ("Ann", 1, "27.00"),
        ("Cy", 2, "7.00"),
        ("Dee", 3, "-9.00"),
        ("Ben", 4, "-25.00"),
    ]
    assert desk.json("ledger")["balances"]
    desk.run("remove", "one.hands")
    assert desk.json("ledger")["transfers"] == []


def test_the_store_asks_whether_two_deals_are_one(desk):
    head = HEAD.replace("52 32 16", "70% 30%")
    for table, names in (("One", ("Ann", "Ben")), ("Two", ("Cy", "Dee"))):
        seats = f"table {table}; hand 1; seat 1 {names[0]} 1000; seat 2 {names[1]} 1000; button 1"
        desk.write(f"{table}.hands", head, GAME, seats, f"{names[0]} folds; chip chop")
    assert "Is it one tournament?" in " ".join(
        desk.run("ingest", "One.hands", "Two.hands").err.split()
    )
    desk.run("games", "1", "--same")
    assert {row["entrants"] for row in desk.json("tournaments")} == {4}
