"""Any bytes give verdicts or a clear message. `make fuzz` runs many more rounds."""

import os
import random
import re

import pytest

from handaudit.cli.story.audience import Audience
from handaudit.cli.views.replay import replay_lines
from handaudit.cli.views.replay_model import Dispute
from handaudit.engine.core.findings import VERDICTS
from handaudit.engine.judging import auditor
from handaudit.parsers import FileError, audit_text
from handaudit.parsers.api import sourced_audits
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline.conversion import Converter
from handaudit.queries.ingest.frames import batch_of
from tests.conftest import HISTORIES, LITERAL, SAMPLES
from tests.support.formats import piece_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "14"))
SEED = os.environ.get("FUZZ_SEED", "1")
WORDS = [
    *"0 -1 0.001 1e9 99999999999999999999 NaN null [] {} '' ?? As all-in folds 10 3 \0 \x1b".split(
        " "
    ),
    *(
        "",
        "\n",
        '"',
        ":",
        "(",
        "é",
        "hand 2",
        "run 2",
        "misdeal",
        "final",
        "bomb pot 3",
        "button 9",
    ),
]


def mutated(rng, data):
    for _ in range(rng.choice([1, 1, 2, 6])):
        parts = re.split(rng.choice([rb"(\n)", rb"(\n)", rb"(\W)", rb"(\d+)"]), data)
        at, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        kind = rng.randrange(7)
        if kind < 2:
            parts[at] = [b"", parts[other]][kind]
        elif kind == 2:
            parts[at], parts[other] = parts[other], parts[at]
        elif kind == 3:
            parts.insert(at, parts[other] + b"\n")
        else:
            parts[at] = rng.randbytes(3) if kind == 4 else rng.choice(WORDS).encode()
        data = b"".join(parts)
    return data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data


FILES = {path.name: path for path in HISTORIES}
FILES |= {f"{path.parent.name}-{path.name}": path for path in sorted(LITERAL.glob("*/*"))}


@pytest.mark.parametrize("sample", FILES)
@pytest.mark.first(3)
def test_damaged_files(tmp_path, sample):
    whole = FILES[sample].read_bytes().replace(b"rules house-rules.yaml\n", b"")
    whole = whole[:1_400] if sample.endswith(".hands") else whole
    path, judged = tmp_path / sample, 0
    for number in range(ROUNDS):
        rng = random.Random(f"{SEED} {sample} {number}")
        path.write_bytes(mutated(rng, whole))
        try:
            audits = [audit for _, audit in sourced_audits(str(path), None, lambda _: True)]
        except FileError as error:
            assert str(error).startswith(str(path))
            continue
        for audit in audits:
            assert audit.verdict in VERDICTS
            assert "internal-error" not in [f.code for f in audit.findings], (
                number,
                audit.findings,
            )
            assert (audit.verdict == "valid") <= (not audit.errors and not audit.owed)
            if audit.findings:
                _show_and_convert(audit, rng)
        chunk = Chunk("pokerstars", sample, "")
        assert batch_of((chunk, audit) for audit in audits).hands.height == len(audits)
        judged += len(audits)
    assert judged > ROUNDS // 2


def _show_and_convert(audit, rng):
    assert "Ruling" in list(replay_lines(Dispute("fuzz", audit, Audience(audit))))
    try:
        assert piece_of(Converter(rng.choice(list(WRITTEN))), "fuzz", audit)
    except InexpressibleError as refusal:
        assert str(refusal)


def test_our_own_fault_is_reported_on_its_hand_and_the_run_goes_on(monkeypatch):
    if not auditor.__file__.endswith(".py"):
        pytest.skip("a compiled module cannot be patched")
    judge = auditor.judge

    def failing(record, *rest):
        return 1 // 0 if record.number == "2" else judge(record, *rest)

    monkeypatch.setattr(auditor, "judge", failing)
    audits = audit_text((SAMPLES / "limit-night.hands").read_text(encoding="utf-8"))
    assert [audit.verdict for audit in audits[:3]] == ["valid", "unreadable", "valid"]
    assert "a fault in handaudit" in audits[1].findings[0].message
