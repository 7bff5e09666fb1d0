"""Every small change that can be made to a hand, and what the audit makes of each.

A mutant that is valid without a warning must be the same hand still, or one that PokerKit plays
to the same result.
"""

import re
import warnings
from collections import Counter
from decimal import Decimal

import pokerkit

from handaudit.engine.core.games import GAMES
from handaudit.parsers import FileError
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.pipeline.conversion import Converter
from tests.support.formats import piece_of
from tests.support.logs import traced

_FIGURE = re.compile(r"(?<![\w.#:/@-])\d[\d,]*(?:\.\d+)?(?![\w♣♦♥♠:/-])")
OUTCOMES = ("flagged", "the same hand", "another legal hand", "missed")


def mutants(subject, rng):
    """Each mutant's kind, the index of the line, and the lines."""
    lines, record = subject.lines, subject.audit.record
    text = subject.join(lines)
    deck = sorted(GAMES[record.game].deck)
    seen = [card for card in deck if subject.card(card) in text]
    names = [player.name for player in subject.audit.players]

    def changed(at, line):
        return [*lines[:at], line, *lines[at + 1 :]]

    for at, line in enumerate(lines):
        for match in _FIGURE.finditer(line):
            figure = Decimal(match[0].replace(",", "").rstrip("."))
            step = Decimal(1).scaleb(figure.as_tuple().exponent)
            wrong = rng.choice([figure + step, 2 * figure + step, abs(figure - step)])
            end = match.end() - match[0].endswith(",")
            yield "amount", at, changed(at, f"{line[: match.start()]}{wrong}{line[end:]}")
        for card in seen:
            other = subject.with_card(line, card, rng.choice([c for c in deck if c != card]))
            if other != line:
                yield "card", at, changed(at, other)
        for name in names:
            other = subject.with_player(line, name, rng.choice([n for n in names if n != name]))
            if other != line:
                yield "name", at, changed(at, other)
        yield "deleted", at, [*lines[:at], *lines[at + 1 :]]
        yield "doubled", at, [*lines[: at + 1], *lines[at:]]
        if at + 1 < len(lines) and lines[at + 1] != line:
            yield "swapped", at, [*lines[:at], lines[at + 1], line, *lines[at + 2 :]]


def _same_hand(mutant, original):
    """It may say less: a stack or some cards may have become unknown."""
    plays, dealt_in = [], {player.name for player in mutant.players}
    # Some sites list those who sit out, so one who only folds cannot be missed.
    away = {p.name for p in original.players if p.name not in dealt_in and not p.paid}
    for audit in (mutant, original):
        names = {player.seat.number: player.name for player in audit.players}
        made = [(names[d.seat], d.action, d.amount) for d in audit.decisions]
        plays.append(([play for play in made if play[0] not in away], audit.boards))
    players = {player.name: player for player in original.players}
    return plays[0] == plays[1] and all(
        (was := players.get(now.name)) is not None
        and now.net == was.net
        and now.seat.stack in (None, was.seat.stack)
        and set(now.cards) <= set(was.cards)
        for now in mutant.players
    )


def _repeats_a_card(subject, line):
    groups = re.findall(r"\[[^\]]*\]", line) or [line.partition("(")[0]]
    deck = GAMES[subject.audit.record.game].deck
    return any(
        len(re.findall(rf"(?<!\w){subject.card(card)}(?!\w)", group)) > 1
        for group in groups
        for card in deck
    )


def pokerkit_agrees(subject, lines):
    """It plays every action, and pays the same where it can see the hands and there is no rake."""
    (audit,) = traced(subject.join(lines), subject.rules)
    try:
        with warnings.catch_warnings(action="ignore"):
            text = piece_of(Converter("phh"), "mutant", audit)
            history = next(pokerkit.HandHistory.loads_all(text))
            state = list(history)[-1]
    except (InexpressibleError, ValueError, AssertionError):
        return False
    if audit.rake or any(pot.unseen for pot in audit.pots) or state.status:
        return True
    theirs = dict(zip(history.players, state.payoffs, strict=True))
    return all(abs(theirs[name] - net) <= 1 for name, net in audit.net.items())


def outcome(subject, at, lines):
    try:
        audits = subject.judge(lines)[1]
    except FileError:
        return "flagged"
    loud = [f for audit in audits for f in audit.findings if f.severity != "note"]
    if loud or len(audits) != 1 or audits[0].verdict != "valid":
        return "flagged"
    audit = audits[0]
    unbalanced = audit.net and sum(audit.known_nets().values()) + audit.house_net()
    if unbalanced or audit.house_net() != subject.audit.house_net() == 0 == audit.rake:
        return "missed"
    if len(lines) == len(subject.lines) and sorted(lines) != sorted(subject.lines):
        if _repeats_a_card(subject, lines[at]) > _repeats_a_card(subject, subject.lines[at]):
            return "missed"
    if _same_hand(audit, subject.audit):
        return "the same hand"
    # A lone blind from another seat is a newcomer's post, which PokerKit does not have.
    if subject.audit.record.format == "dealer-log" and audit.net == subject.audit.net:
        if sum(": posts " in line for line in lines) == 1 and ": posts " in lines[at]:
            return "another legal hand"
    return "another legal hand" if pokerkit_agrees(subject, lines) else "missed"


def run(subjects, rng):
    """The count of each outcome, and the mutants that were missed."""
    counts, missed = Counter(), []
    for subject in subjects:
        if outcome(subject, 0, subject.lines) == "flagged":
            continue
        # PokerKit cannot vouch for a mutant of a hand that it cannot play.
        if pokerkit_agrees(subject, subject.lines):
            counts["hands"] += 1
            for kind, at, lines in mutants(subject, rng):
                result = outcome(subject, at, lines)
                counts[result] += 1
                missed += [(kind, subject, at, lines)] * (result == "missed")
    return counts, missed
