"""Random hands are read rightly, on one line or many, and no word put into them is dropped."""

import os
import random

import pytest

from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.formats.dealer_log.grammar import vocabulary
from handaudit.parsers.formats.dealer_log.grammar.tokens import phrases_in
from handaudit.parsers.pipeline.chunks import audit_chunk
from tests.support.jotter import Jotted
from tests.support.nights import one_hand, random_game

SEEDS = range(int(os.environ.get("FUZZ_ROUNDS", "0")) // 20 or 4)
FIRST = 1000 * int(os.environ.get("FUZZ_SEED", "0"))
STRANGERS = "never not almost later nearly zebra didn't maybe twice wrongly except short".split()
MEANINGFUL = "folds checks calls raises jams mucks more less 7 45 $300 3x Qh flop river UTG".split()
# These have a second role: a call, a break between statements, and the `the` of `calls the all-in`.
FILLERS = sorted(set(phrases_in(vocabulary.FILLERS.spellings[True])) - {"snap", "then", "the"})


def audited(text):
    return list(audit_chunk(Chunk("dealer-log", "text", text), None))[-1]


def reading(audit):
    """All that the hand is taken to say, but for the lines that say it."""
    record = audit.record
    events = [repr(event).replace(f"line={event.line}", "") for event in record.events]
    seats = [(seat.name, seat.stack) for seat in record.seats]
    told = [str(words) for words in record.read_as]
    findings = [finding.code for finding in audit.findings]
    return audit.verdict, findings, events, seats, record.stakes, record.after, told


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.first(1)
def test_a_jotted_hand_has_its_true_nets_however_it_is_broken_into_lines(seed):
    rng = random.Random(FIRST + seed)
    for _ in range(25):
        hand = Jotted(rng)
        split = audited(hand.text())
        nets = sorted(net for net in (split.net or {}).values() if net)
        assert (split.verdict, nets) == ("valid", hand.nets), (hand.text(), split.findings)
        joined = hand.text(["\n", ", ", "; ", ". ", " | ", " → ", "\n- "])
        assert reading(audited(joined)) == reading(split), joined


def logged(rng):
    game = random_game(rng, buying=rng.random() < 0.3)
    lines, deal = one_hand(rng, game, fluffer=rng.random() < 0.2)
    start = len(lines) - len(deal.lines)
    return lines[:start], lines[start:]


def with_a_word(rng, lines, word):
    at = rng.randrange(len(lines))
    words = lines[at].split(" ")
    words.insert(rng.randint(0, len(words)), word)
    return [*lines[:at], " ".join(words), *lines[at + 1 :]], " ".join(words)


def hands(rng):
    for _ in range(4):
        yield [], Jotted(rng).statements
        yield logged(rng)


def is_refused(audit):
    return any(finding.code == "unread-line" for finding in audit.findings)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.first(1)
def test_a_word_that_is_put_in_is_refused_or_changes_the_reading(seed):
    rng = random.Random(FIRST + seed)
    for heading, lines in hands(rng):
        plain = reading(audited("\n".join(heading + lines)))
        for word in rng.sample(STRANGERS, 6):
            changed, line = with_a_word(rng, lines, word)
            assert is_refused(audited("\n".join(heading + changed))), line
        for word in rng.sample(MEANINGFUL, 8):
            changed, line = with_a_word(rng, lines, word)
            audit = audited("\n".join(heading + changed))
            assert is_refused(audit) or reading(audit) != plain or says_it_again(word, line), line


def says_it_again(word, line):
    """The word has a role, but adds nothing to what the hand says already."""
    words = line.lower().replace("(", " ").replace(")", " ").split()
    beside = {
        "checks": ("calls", "folds", "folded", "raises"),
        "more": ("calls", "bets", "b", "leads", "all"),
        "jams": ("all", "all-in", "shoves"),
        "raises": ("shoves", "jams"),
        "3x": ("makes",),
    }
    if word == "folds":
        # With no name, these are the folds that were implied.
        return ":" not in line or line.startswith(("Pre", "folds"))
    if word in ("UTG", "$300") and (line.count("$") + line.count("/") > word.count("$")):
        # A player may be listed twice, and an effective stack given beside every stack.
        return True
    if word == "UTG":
        return "hero" in words or "i" in words
    is_doubled = word == "jams" and words.count(word) > 1
    return is_doubled or word in ("flop", "river") or bool({*words} & {*beside.get(word, ())})


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.first(1)
def test_a_filler_changes_nothing_or_is_refused(seed):
    rng = random.Random(FIRST + seed)
    for heading, lines in hands(rng):
        plain = reading(audited("\n".join(heading + lines)))
        for word in rng.sample(FILLERS, 10):
            changed, line = with_a_word(rng, lines, word)
            audit = audited("\n".join(heading + changed))
            assert is_refused(audit) or reading(audit) == plain, line


SEATED = "game nlh 1/2\nhand 1\nseat 1 Ann 100\nseat 2 Ben 100\nbutton 1\n"
REPEATED = [
    "Ann calls, ",
    "x ",
    "Ah ",
    "1/2 ",
    "Bo, ",
    "(",
    "seat 1 ",
    "the ",
    "9",
    "a-",
    "Zed Yo ",
]


@pytest.mark.parametrize("piece", REPEATED)
@pytest.mark.parametrize("start", ["", SEATED])
def test_a_line_of_the_greatest_length_is_read_or_refused(start, piece):
    line = (piece * limits.LINE)[: limits.LINE]
    assert audited(start + line).verdict in ("unreadable", "invalid", "incomplete")
