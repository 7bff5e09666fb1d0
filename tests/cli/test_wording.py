"""Hidden names and big blinds are ways of wording the same values."""

import ast
import random
from pathlib import Path
from string import Formatter

import pytest

from handaudit.cli.story.audience import Audience
from handaudit.engine.core.words import Wording, Words, joined, list_of
from tests.faults import slips
from tests.faults.harness import Tally, dealt, plant_slips
from tests.manual import ROOT
from tests.support.logs import lines_of, table, traced
from tests.support.nights import NAMES


def page(desk, *log, flags):
    desk.run("replay", desk.write("log.hands", *log), "--html", "page.html", *flags.split())
    return Path("page.html").read_text(encoding="utf-8")


def test_words_keep_their_values():
    calls = Words("{name} calls {chips}", "{Ann}", 125_000)
    sentence = joined([list_of([calls, "the rest fold"]), "", Words("on {cards}", ["As", "Kd"])])
    assert str(sentence) == "{Ann} calls 1,250 and the rest fold on As Kd"
    assert calls in sentence and sentence.cards() == {"As", "Kd"}
    changed = sentence.replacing({calls: Words("nobody calls")}).with_cards({"As": "Ax"})
    assert str(changed) == "nobody calls and the rest fold on Ax Kd"


def templates():
    for path in [*ROOT.glob("cli/**/*.py"), *ROOT.glob("engine/**/*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Words" and call.args:
                if isinstance(call.args[0], ast.Constant):
                    yield call.args[0].value, call.args[1:]


def test_every_template_has_a_value_for_each_field():
    found = list(templates())
    assert len(found) > 100
    for template, values in found:
        fields = [kind for _, kind, _, _ in Formatter().parse(template) if kind is not None]
        assert len(fields) == len(values), template
        assert set(fields) <= {"", "card", "cards", *vars(Wording)}, template


@pytest.mark.slow
def test_no_finding_names_a_hidden_player_or_takes_other_words_for_a_name():
    rng, tally = random.Random(1), Tally()
    plant_slips(tally, "logs", dealt(rng, 60), 3, rng, slips.PLANTERS)
    assert len(tally.faulty) > 30
    for text in tally.faulty:
        (audit,) = traced(text)
        audience = Audience(audit, hide_names=True)
        for finding in audit.findings:
            said = audience.say(finding.words)
            assert not any(name in said for name in [*NAMES, "A player"]), said


def test_an_amount_that_is_typed_in_big_blinds_is_shown_so(desk):
    log = table("no-limit 1/2", 100, 100), "Ann: raises to 3bb; Ben: folds"
    assert "Ann raises to 3 bb" in page(desk, *log, flags="--big-blinds")


def test_a_name_that_is_a_word_changes_no_other_word(desk):
    log = table("no-limit 1/2", 100, 100).replace("Ann", "A"), "A: raises to 3; Ben: folds"
    text = page(desk, *log, flags="--hide-names")
    assert "<h1>A hand" in text and "BTN raises to 3, but" in text


@pytest.mark.parametrize("line", ["Anika folds", "note Annika is bluffing; Annika folds"])
def test_the_logs_own_words_are_left_off_a_page_with_no_names(desk, line):
    log = table("no-limit 1/2", 100, 100).replace("Ann", "Annika"), line
    assert "nika" not in page(desk, *log, flags="--hide-names --all-cards")


def test_a_page_in_big_blinds_has_the_ruling_that_the_screen_has(desk):
    desk.write("log", lines_of(table("no-limit 1/2", 50, 50, 50), "UTG r 10; Ben raises to 12"))
    assert "made up to 18" in desk.run("replay", "log", "--html", "page", "--big-blinds").out
    assert "made up to 9 bb" in Path("page").read_text(encoding="utf-8")
