import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from handaudit import engine, parsers
from handaudit.cli.app import COMMANDS
from handaudit.parsers import limits
from handaudit.parsers.config.rules_file import OPTIONS
from handaudit.queries.analysis.filters import STATISTICS
from handaudit.queries.analysis.shipped_rates import SHIPPED_RATES
from tests.manual import PAGES, ROOT, as_it_should_be


def named_in(page):
    return set(
        re.findall(
            r"[\w-]+",
            " ".join(re.findall("`[^`\n]+`", (ROOT / "docs" / page).read_text(encoding="utf-8"))),
        )
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_give_what_the_page_shows(page):
    text = page.read_text(encoding="utf-8")
    assert text == as_it_should_be(page), "run `make docs`"


def anchors_in(page):
    prose = re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\(([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_python_example(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 == result.failed
    assert {*engine.__all__, *parsers.__all__} <= named_in("python.md")


def test_every_command_and_flag_is_in_the_manual(desk):
    helps = " ".join(desk.run(command, "--help").out for command in COMMANDS)
    assert {*COMMANDS, *re.findall(r"--[a-z-]+\b", helps)} <= named_in("commands.md")


def test_the_example_in_each_commands_help_works(desk):
    shutil.copy(ROOT / "sample_data/limit-night.hands", "friday.hands")
    Path("downloads").mkdir()
    shutil.copy(ROOT / "sample_data/fluffer.hands", "downloads")
    for command in sorted(COMMANDS.keys() - {"deal"}, key=lambda c: (c != "ingest", c == "remove")):
        example = re.search(r"Example:\s+handaudit (.*)", desk.run(command, "--help").out)[1]
        assert example.startswith(command) and desk.run(*shlex.split(example)).status == 0, example


def test_every_option_statistic_and_column_is_in_the_manual(stocked):
    assert set(OPTIONS) <= named_in("rules.md")
    assert {*STATISTICS, *SHIPPED_RATES} <= named_in("statistics.md")
    columns = stocked.rows("SELECT table_name, column_name FROM information_schema.columns")
    names = {name for pair in columns for name in pair if not name.endswith(("_did", "_could"))}
    assert names <= named_in("schema.md")


def test_the_stated_limits_are_the_real_ones():
    text = (ROOT / "docs/formats.md").read_text(encoding="utf-8").partition("## Limits")[2]
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    values["AMOUNT"] //= 100
    assert all(re.search(rf"(?<![\d,]){value:,}(?!,?\d)", text) for value in values.values())
