"""House rules survive as YAML files, and a bad file is refused with its line."""

from dataclasses import replace

import pytest

from handaudit.engine import PRESETS
from handaudit.parsers import FileError, load_rules
from handaudit.parsers.config.rules_file import rules_from_yaml, rules_to_yaml


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_survives_being_written_out(name):
    assert rules_from_yaml(rules_to_yaml(PRESETS[name]), name) == PRESETS[name]


def test_extends(desk):
    desk.write("rules/base.yaml", "extends: tda; max_players: 9")
    desk.write("rules/ours.yaml", "extends: base.yaml; raise_cap: none")
    expected = replace(PRESETS["tda"], name="ours.yaml", max_players=9, raise_cap=None)
    assert load_rules("rules/ours.yaml") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "max_players: 9; raise_caps: 4",
            "r.yaml:2: `raise_caps` is not an option. Did you mean `raise_cap`?",
        ),
        ("button: ded", "Did you mean `dead`?"),
        ("max_players: many", "r.yaml:1: `max_players`"),
        ("rake:;   percent: 5;   capp: 3", "r.yaml:3: `capp`"),
        ("extends: tdaa", "Did you mean `tda`?"),
        ("extends: r.yaml", "at most 10 deep"),
        ("button: dead; button: forward", "r.yaml:2: this key is repeated"),
        ("button: !!python/name:os.getcwd x", "tags are not allowed"),
        ("a: &a [1, 1]; b: [*a, *a]", "aliases"),
        ("rake: " + "[" * 99 + "]" * 99, "nested beyond"),
        ("button: [", "not valid YAML"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(desk, text, message):
    with pytest.raises(FileError) as refusal:
        load_rules(desk.write("r.yaml", text))
    assert message in str(refusal.value)
