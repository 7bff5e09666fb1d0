import json
import os
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

from handaudit.cli.views.explanations import explanations
from tests.faults.harness import run


@pytest.mark.slow
def test_planted_faults_are_caught_and_named(desk):
    tally = run(seed=7, each=8)
    errors = {code for code, entry in explanations().items() if entry.severity == "error"}
    assert set(tally.by_code) == errors
    assert tally.total.caught == tally.total.planted > 800
    assert tally.total.exact >= 0.97 * tally.total.planted
    assert all(score.exact >= 0.9 * score.planted for score in tally.by_source.values())
    assert not tally.unbalanced
    check_replay_and_ledger_give_one_account(tally, desk)


def check_replay_and_ledger_give_one_account(tally, desk):
    logs = tally.faulty if "FUZZ_ROUNDS" in os.environ else tally.faulty[::10]
    assert len(logs) > 50
    for at, text in enumerate(logs):
        # A currency of its own gives each log its own books.
        unit = "".join(chr(65 + at // 26**place % 26) for place in range(3))
        lines = text.replace("table ", f"table {unit}").split("\n")
        own = [line for line in lines if not line.startswith(("currency ", "date "))]
        desk.write(f"logs/{unit}.hands", f"currency {unit}; table {unit}; date 2026-03-06", *own)
    checked = defaultdict(list)
    for line in desk.run("check", "logs", "--format", "jsonl", status=1).out.splitlines():
        hand = json.loads(line)
        checked[Path(hand["source"]).stem].append(hand)
    desk.run("ingest", "logs")
    # Two faults may be planted in the same hand, and then the two logs are asked about.
    for game in desk.json("games", "--limit", "0"):
        if game["state"] == "held":
            desk.run("games", game["game"], "--different")
    ledger, booked, nets = desk.json("ledger"), defaultdict(Counter), Counter()
    for row in ledger["players"]:
        booked[row["unit"]][row["player"]] = Decimal(row["net"]) - Decimal(row["recounts"])
        nets[row["unit"]] += Decimal(row["net"])
    assert len(ledger["books"]) == len(logs)
    for book in ledger["books"]:
        unit, shortfall = book["unit"], Decimal(book["imbalance"])
        assert nets[unit] + Decimal(book["house"]) == shortfall
        assert book["unexplained"] or not shortfall, unit
        if all(hand["net"] for hand in checked[unit]):
            due = Counter()
            for hand in checked[unit]:
                due.update({name: Decimal(net) for name, net in hand["net"].items()})
            # A tournament's books hold its entries and prizes, not its chips.
            if "\ntournament " not in Path(f"logs/{unit}.hands").read_text(encoding="utf-8"):
                assert due == booked[unit], unit
        else:
            assert not book["balances"], unit
    for unit, hands in checked.items():
        hand = next((hand for hand in hands if hand["verdict"] == "invalid"), hands[0])
        replay = desk.json("replay", f"logs/{unit}.hands", "--line", hand["line"])
        assert (replay["net"], replay["owed"]) == (hand["net"], hand["owed"]), unit
        for seat in replay["seats"] if hand["net"] else []:
            left, net = replay["steps"][-1]["stacks"][seat["player"]], hand["net"][seat["player"]]
            assert not left or Decimal(left) == Decimal(seat["stack"]) + Decimal(net), unit
