"""A file that is read after every few characters still has each hand told once, and truly."""

from collections import Counter
from contextlib import suppress

import pytest

from handaudit.cli.watch.changes import News, sighting_of
from handaudit.parsers import audit_text
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import FileError
from handaudit.parsers.formats.registry import detect
from handaudit.parsers.pipeline.chunks import audit_chunk
from tests.conftest import SAMPLES
from tests.support.logs import lines_of, table


def told(news, text, form="dealer-log", quiet=False):
    found = []
    with suppress(FileError):
        chunk = Chunk(form, "log", text, "log", at_end=True)
        for audit in audit_chunk(chunk):
            hand = sighting_of(chunk, audit)
            if quiet or not hand.doubtful:
                if (new := news.of(hand)) is not None:
                    found.append((audit.record.number, [fault.code for fault in new]))
    return found


@pytest.mark.parametrize(
    "name",
    [
        *("disputed.hands", "buying-the-river.hands", "fluffer.hands", "mixed-games.hands"),
        *("pokerstars.txt", "ggpoker.txt", "study-hands.phhs", "open-hand-history.ohh"),
    ],
)
@pytest.mark.first(3)
def test_a_growing_file(name):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    text = text.partition("\nhand 4")[0] + "\n"
    news, form = News(), detect(name, text).name
    ends = {*range(0, len(text), 23), *(at + 1 for at, c in enumerate(text) if c == "\n")}
    reports = [one for end in sorted(ends) for one in told(news, text[:end], form)]
    reports += told(news, text, form, quiet=True)
    audits = audit_text(text)
    assert [code for _, codes in reports for code in codes] == [
        finding.code for audit in audits for finding in audit.findings if finding.severity != "note"
    ]
    times = Counter(number for number, _ in reports)
    assert list(times) == [audit.record.number for audit in audits]
    assert all(times[audit.record.number] == 1 for audit in audits if not audit.errors)


def test_a_correction_is_told_and_a_file_that_is_written_again_is_not():
    news, start = News(), table("no-limit 1/2", 50, 50)
    wrong, right = (lines_of(start, f"Ann raises to {to}; Ben folds") for to in (3, 4))
    assert told(news, wrong) == [("1", ["bet-too-small"])]
    assert told(news, "") == told(news, wrong[:-12]) == told(news, f"# A title\n{wrong}") == []
    assert told(news, right) == [("1", [])]
    assert told(news, right) == []
