"""True nights, dealt by a scribe who slips, fixes, misses hands and recounts."""

import json
import os
import random
import re
from collections import Counter
from contextlib import closing
from decimal import Decimal

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.parsers import audit_file
from tests.support.nights import Night, random_game
from tests.support.typist import entry_for

WAGER = re.compile(r"(.*: (?:bets|raises to)) (\d+)( all-in)?")


class Scribe:
    """A slip is found within three hands, or as soon as `deal` refuses what really happened."""

    def __init__(self, rng, session):
        self.rng, self.session = rng, session
        self.slip, self.is_behind, self.did = None, False, Counter()

    def say(self, entry):
        reply = self.session.enter(entry)
        assert reply.taken, (entry, reply, self.session.lines[-25:])
        return reply

    def type(self, line):
        if (entry := entry_for(line, self.session)) is None or self.session.enter(entry).taken:
            return
        self.fix()
        self.say(entry_for(line, self.session))

    def fix(self):
        if self.slip is not None:
            (number, right), self.slip = self.slip, None
            asked, *choices = self.say(f"fix hand {number}: {right}").sentences
            if asked.startswith("Which line"):
                # The slip was in the hand's last wager.
                self.say(str(len(choices)))
            self.did["fixes"] += 1

    def deal(self, played, lines):
        if self.is_behind:
            while not (reply := self.session.enter(played.opening[-1])).taken:
                name = re.match("What does (.*) have now", reply.sentences[0])[1]
                self.say(f"{name} {stacks_before(played)[name]}")
        self.is_behind = False
        wagers = [at for at, line in enumerate(lines) if WAGER.fullmatch(line)]
        for at, line in enumerate(lines):
            if not (wagers and at == wagers[-1] and self.mistype(line)):
                self.type(line)
        if self.slip and int(self.session.status.hand.record.number) - int(self.slip[0]) >= 3:
            self.fix()
        if self.rng.random() < 0.3:
            name, stack = self.rng.choice(list(stacks_after(played).items()))
            self.type(f"{name}: has {stack}")
            self.did["recounts"] += 1

    def mistype(self, line):
        words, amount, all_in = WAGER.fullmatch(line).groups()
        number = self.session.status.hand.record.number
        if self.slip or all_in or not self.session.enter(f"{words} {int(amount) + 1}").taken:
            return False
        self.slip = number, line
        return True

    def miss(self, played):
        self.fix()
        self.say("gap")
        for name, stack in stacks_after(played).items():
            if played.nets.get(name):
                self.say(f"{name} {stack}")
        self.is_behind = True
        self.did["gaps"] += 1


def stacks_before(played):
    seats = (re.fullmatch(r"seat \d+ (.*) (\d+)", line) for line in played.opening)
    return {seat[1]: int(seat[2]) for seat in seats if seat}


def stacks_after(played):
    return {name: stack + played.nets.get(name, 0) for name, stack in stacks_before(played).items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_ROUNDS", "0")) // 30 or 2))
@pytest.mark.first(1)
def test_the_books_are_the_true_ones_and_no_hand_is_accused(desk, seed):
    rng = random.Random(seed)
    night = Night(rng, random_game(rng, structure="no-limit", straddles=False), 8)
    missed, done = rng.sample(night.played[1:], 2), 0
    with closing(DealSession("log")) as session:
        scribe = Scribe(rng, session)
        for played in night.played:
            for line in night.lines[done : played.start]:
                scribe.type(line)
            if played in missed:
                scribe.miss(played)
            else:
                scribe.deal(played, night.lines[played.start : played.end])
            done = played.end
        scribe.fix()
        for line in night.lines[done:]:
            scribe.type(line)
    assert [audit.verdict for audit in audit_file("log")] == ["valid"] * 6
    books = json.loads(desk.run("ledger", "log", "--format", "json").out, parse_float=Decimal)
    nets = {row["player"]: Decimal(row["net"]) for row in books["players"]}
    assert Counter(nets) == night.nets, scribe.did
