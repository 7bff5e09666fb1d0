"""Plants one fault at a time in legal hands, and scores what the audit makes of each."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from decimal import Decimal

from handaudit.engine.core.house_rules import STANDARD, RakeSchedule
from handaudit.parsers import FileError, audit_file
from handaudit.parsers.errors import InexpressibleError
from tests.faults import across_hands, slips
from tests.faults.site_subjects import ALL_SUBJECTS as SUBJECTS
from tests.faults.subjects import Subject
from tests.support import pokerkit_table
from tests.support.formats import in_format
from tests.support.nights import Night, one_hand, random_game
from tests.support.sites import LAYOUTS
from tests.support.tournaments import Tournament

PLAYED_THROUGH = {
    "raise-cap": {"structure": "fixed-limit"},
    "raise-not-open": {},
    "purchase-all-in": {"buying": True},
    "bet-too-small": {},
    "bet-too-large": {"structure": "pot-limit"},
}
_RAKED = replace(STANDARD, name="raked", rake=RakeSchedule(Decimal(5), cap=1200))
_ONLY_RECIPIENTS = ("wrong-winner", "odd-chip")


@dataclass
class Score:
    planted: int = 0
    caught: int = 0
    exact: int = 0


@dataclass
class Tally:
    by_code: dict = field(default_factory=lambda: defaultdict(Score))
    by_source: dict = field(default_factory=lambda: defaultdict(Score))
    total: Score = field(default_factory=Score)
    misses: list = field(default_factory=list)
    faulty: list = field(default_factory=list)
    """The text of each faulty dealer log."""
    unbalanced: int = 0
    """Faults in which only the recipients were wrong, and `owed` did not add up to nothing."""

    def add(self, source, subject, code, lines, at):
        errors, audits = subject.judge(lines)
        exact = errors == [(code, at)]
        for score in (self.by_code[code], self.by_source[source], self.total):
            score.planted += 1
            score.caught += bool(errors)
            score.exact += exact
        self.faulty += [subject.join(lines)] * (subject.audit.record.format == "dealer-log")
        if code in _ONLY_RECIPIENTS:
            self.unbalanced += not audits[-1].owed or sum(audits[-1].owed.values()) != 0
        if not exact:
            self.misses.append((source, code, at, errors, lines))


def plant_slips(tally, source, subjects, each, rng, planters=slips.PLANTERS):
    """Up to `each` faults of every code, no two of one code in the same hand."""
    counts = Counter()
    for subject in subjects:
        if any(audit.verdict != "valid" for audit in subject.audits):
            continue
        for code, planter in planters.items():
            faults = list(planter(subject, rng)) if counts[code] < each else []
            if faults:
                counts[code] += 1
                tally.add(source, subject, code, *rng.choice(sorted(faults)))


def dealt(rng, count, form="dealer-log", **fixed):
    """Generated hands. Dealer logs have both variants and a rake schedule."""
    for _ in range(count):
        ours = form == "dealer-log"
        raked = ours and rng.random() < 0.3
        choices = {"buying": ours and rng.random() < 0.4, "rake_percent": 5 * raked}
        choices |= {} if ours else {"small_blind": 5, "straddles": False}
        lines, _ = one_hand(rng, random_game(rng, **choices | fixed), ours and rng.random() < 0.3)
        text = "\n".join(lines)
        try:
            yield SUBJECTS[form](text if ours else in_format(text, form), _RAKED if raked else None)
        except InexpressibleError:
            continue


def dealt_by_pokerkit(rng, count, game):
    for _ in range(count):
        yield Subject("\n".join(pokerkit_table.PokerKitHand(rng, game).lines))


def split_pots(rng, count):
    """Ties with an odd chip are too rare to wait for through the engine."""
    while count:
        lines, deal = one_hand(rng, random_game(rng, name="short-deck", ante=1), least_stack=50)
        if deal.pot % 2 and sum(": wins" in line for line in lines) == 2 and "pot" not in lines[-1]:
            count -= 1
            yield Subject("\n".join(lines))


def plant_played_through(tally, source, each, rng, **fixed):
    """The dealer lets an illegal bet stand, and the rest of the hand follows from it."""
    judge = Subject("\n".join(one_hand(rng, random_game(rng))[0]))
    for code, needs in PLAYED_THROUGH.items():
        planted = 0
        while planted < each:
            game = random_game(rng, **{"buying": rng.random() < 0.3} | needs | fixed)
            lines, deal = one_hand(rng, game, rng.random() < 0.2, cheat=code)
            if deal.cheated_on is not None:
                tally.add(
                    source, judge, code, lines, len(lines) - len(deal.lines) + deal.cheated_on
                )
                planted += 1


def plant_across_hands(tally, source, each, rng):
    def nights():
        for _ in range(2 * each):
            game = random_game(rng, buying=rng.random() < 0.3)
            yield Subject(Night(rng, game, 8, fluffing=rng.choice([0, 0.5])).text)

    plant_slips(tally, source, nights(), each, rng, across_hands.PLANTERS)
    judge, planted = next(nights()), 0
    while planted < each:
        night = Night(rng, random_game(rng), 8, fluffing=0.8, jumps_queue=True)
        if night.jumped_on is not None:
            tally.add(source, judge, "fluffer-rotation", night.lines, night.jumped_on)
            planted += 1


def layout_of(record):
    if record.format == "pokernow" and not record.conventions.carries_over:
        return "pokernow, JSON"
    older = record.format in ("partypoker", "wpn") and record.conventions.most_rake_percent
    return record.format + ", older" * bool(older)


def real(rng, count, folders, wanted=lambda record: True):
    hands = [
        (layout_of(audit.record), audit.record.text)
        for folder in folders
        for audit in audit_file(folder)
        if audit.verdict == "valid" and wanted(audit.record)
    ]
    for form, text in rng.sample(hands, min(count, len(hands))):
        try:
            yield SUBJECTS[form](text)
        except FileError:
            continue


REAL = {
    "PokerStars": ["pokerstars/cash-2021", "pokerstars/zoom-2018", "pokerstars/tournaments"],
    "GGPoker": ["ggpoker/rush-2025"],
    "PokerNow": ["pokernow/cash", "pokernow/tournaments", "pokernow/with-ledger"],
    "PokerNow's JSON": ["pokernow/json"],
    "Winamax": ["winamax/cash", "winamax/tournaments-2025"],
    "888poker": ["888/cash-2020", "888/tournaments-2025"],
    "partypoker": ["partypoker/tournaments-2025", "partypoker/cash-2009"],
    "Ignition": ["ignition/zone-2019", "ignition/cash-2019"],
    "WPN": ["wpn/tournaments", "wpn/cash-2023", "wpn/oddities"],
    "iPoker": ["ipoker/tournaments-2025", "ipoker/cash-2018"],
    "CoinPoker": ["coinpoker"],
    "Open Hand History": ["ohh"],
    "PHH": ["phh/pluribus"],
}


def run(seed, each, corpus=None):
    rng, tally = random.Random(seed), Tally()
    plant_slips(tally, "dealer logs", dealt(rng, 25 * each), each, rng)
    plant_played_through(tally, "dealer logs", each, rng)
    plant_across_hands(tally, "dealer logs", each, rng)
    tournaments = (Subject(Tournament(rng, 7).text) for _ in range(each // 3))
    plant_slips(
        tally, "dealer logs, tournaments", tournaments, each, rng, across_hands.IN_TOURNAMENTS
    )
    odd_chips = {"odd-chip": slips.PLANTERS["odd-chip"]}
    plant_slips(tally, "dealer logs", split_pots(rng, each), each, rng, odd_chips)
    for game in ("omaha", "omaha-hi-lo"):
        plant_slips(tally, "dealer logs, Omaha", dealt(rng, 4 * each, name=game), each // 4, rng)
    for game in pokerkit_table.GAMES:
        subjects = dealt_by_pokerkit(rng, 2 * each, game)
        plant_slips(tally, f"dealer logs, {game}", subjects, each // 3, rng)
    for form in [form for form in SUBJECTS if form != "dealer-log"] if corpus is None else []:
        if form in LAYOUTS:
            plant_slips(tally, "other sites, generated", dealt(rng, each, form), each // 3, rng)
        else:
            plant_slips(tally, f"{form}, generated", dealt(rng, 3 * each, form), each // 2, rng)
    if corpus is not None:
        for title, names in REAL.items():
            subjects = real(rng, 10 * each, [corpus / name for name in names])
            plant_slips(tally, f"real {title}", subjects, each, rng)
        everywhere = [corpus / name for name in ("pokerstars", "ggpoker", "pokernow", "ohh")]
        omaha = real(rng, 10 * each, everywhere, lambda record: "omaha" in record.game)
        plant_slips(tally, "real Omaha", omaha, each // 2, rng)
        mixed = [corpus / "pokerstars/oddities", corpus / "phh/wsop-2023"]
        others = real(rng, 10 * each, mixed, lambda record: record.game in pokerkit_table.GAMES)
        plant_slips(tally, "real stud and draw", others, each, rng)
    return tally
