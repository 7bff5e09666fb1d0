"""The same scenarios, through every format."""

import pytest

from handaudit.parsers import audit_file, audit_text
from tests.support.formats import FORMATS, in_format
from tests.support.logs import lines_of, table

RUN_OUT = "flop 2c 7d Jh; turn 3s; river 9d"
SCENARIOS = {
    "a walk": [table("no-limit 1/2", 50, 50, 50), "Ann: folds; Ben: folds"],
    "heads-up, in cents": [
        table("no-limit 0.05/0.10", "9.85", "10.15"),
        "Ann: raises to 0.25; Ben: calls; flop 2c 7d Jh; Ben: bets 0.33; Ann: folds",
    ],
    "side pots and antes": [
        table("no-limit 5/10", 500, 300, 900, 100, settings="ante 1"),
        f"Dee: all-in; Ann: all-in; Ben: all-in; Cy: folds; {RUN_OUT}",
        "Dee: shows As Ad; Ben: shows Ks Kd; Ann: shows Qs Qd",
    ],
    "a straddle and a split": [
        table("no-limit 1/2", 40, 40, 40, 40),
        f"Dee: posts straddle 4; Ann: all-in; Ben: folds; Cy: folds; Dee: calls; {RUN_OUT}",
        "Dee: shows As Kd; Ann: shows Ah Kc",
    ],
    "Omaha": [
        table("omaha pot-limit 1/2", 6, 6),
        f"Ann: all-in; Ben: calls; {RUN_OUT}; Ann: shows Ah Ks Kd Qc; Ben: shows Th 8h 4c 4s",
    ],
}
TWO_HANDS = lines_of(*SCENARIOS["heads-up, in cents"], "hand 2; Ben: raises to 0.30; Ann: folds")


def results(audits):
    return [(audit.verdict, audit.net, audit.owed) for audit in audits]


def last_decision(audit):
    last = audit.decisions[-1]
    return last.street, last.action, last.amount, last.to_call, last.pot, last.raises


@pytest.fixture(params=FORMATS)
def form(request):
    return request.param


@pytest.mark.parametrize(
    ("form", "scenario"),
    [
        (form, scenario)
        for form in FORMATS
        for scenario in SCENARIOS
        if "straddle" not in scenario or form not in ("ignition", "ipoker")
    ],
)
def test_scenario(form, scenario):
    log = lines_of(*SCENARIOS[scenario])
    (audit,) = audit_text(in_format(log, form))
    assert (audit.record.format, audit.verdict) == (form.partition(",")[0], "valid")
    assert results([audit]) == results(audit_text(log))
    assert last_decision(audit) == last_decision(audit_text(log)[0])


def test_a_wrong_winner_is_caught(form):
    log = lines_of(*SCENARIOS["Omaha"], "Ann: wins 12")
    (audit,) = audit_text(in_format(log, form))
    assert ([error.code for error in audit.errors], audit.owed) == (
        ["wrong-winner"],
        {"Ann": -12, "Ben": 12},
    )


@pytest.mark.parametrize(
    "name", ["folds", "x: folds", "I collected 5", "[red]", "Zoë", "a, b", "<b>"]
)
def test_names_change_nothing(form, name):
    (audit,) = audit_text(in_format(lines_of(*SCENARIOS["a walk"]).replace("Ben", name), form))
    assert (audit.verdict, audit.net) == ("valid", {"Ann": 0, name: -1, "Cy": 1})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_encodings_and_line_endings(tmp_path, form, encoding, ending):
    log = lines_of(*SCENARIOS["a walk"]).replace("Ben", "Zoë")
    text = in_format(log, form).replace("\n", ending)
    text = text.replace("₮", "$") if encoding == "cp1252" else text
    (tmp_path / "hands").write_bytes(text.encode(encoding))
    assert results(audit_file(tmp_path / "hands")) == results(audit_text(log))


@pytest.mark.first(4)
def test_a_file_cut_anywhere_accuses_nobody(form):
    text = in_format(TWO_HANDS, form)
    assert [audit.verdict for audit in audit_text(text)] == ["valid", "valid"]
    for end in range(len(text) * 3 // 5, len(text)):
        if text[end - 1] == "\n" or form != "dealer-log":
            assert not [error for audit in audit_text(text[:end]) for error in audit.errors], end
