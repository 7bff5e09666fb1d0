import pytest

from handaudit.parsers import audit_text
from handaudit.queries.ingest.marks import play_of
from tests.conftest import SAMPLES
from tests.support.logs import table

NIGHT = (SAMPLES / "limit-night.hands").read_text(encoding="utf-8")
LATER = NIGHT.replace("2026-03-06", "2026-03-13")


@pytest.mark.parametrize("together", [False, True])
def test_a_night_copied_to_another_date_is_warned_of_and_still_counts(desk, together):
    first, copy = desk.write("first.hands", NIGHT), desk.write("a copy.hands", LATER)
    if not together:
        assert not desk.run("ingest", first).err
    err = desk.run("ingest", first, copy, "--strict").err
    assert "a copy.hands: warning: 24 hands have the same" in err and "of first.hands" in err
    assert err.endswith("  handaudit remove 'a copy.hands'\n")
    assert desk.rows("SELECT count(*) FROM hands WHERE status = 'counted'") == [(48,)]


def test_a_copy_of_the_same_night_or_a_corrected_date_counts_once_and_is_no_repeat(desk):
    assert not desk.run("ingest", desk.write("a.hands", NIGHT), desk.write("b.hands", NIGHT)).err
    assert not desk.run("ingest", "--replace", desk.write("a.hands", LATER)).err


def test_nights_that_begin_with_the_same_folds_are_no_repeat(desk):
    walks = [table("no-limit 1/2", 200, 200), "Ann folds"]
    walks += [f"hand {n}; {('Ben', 'Ann')[n % 2]} folds" for n in range(2, 9)]
    files = [desk.write(f"{day}.hands", f"date 2026-01-{day}", *walks) for day in (10, 17)]
    result = desk.run("ingest", *files)
    assert "16 valid" in result.out and not result.err


def test_the_marks_that_stores_keep_are_spelt_as_they_always_were():
    assert play_of(next(iter(audit_text(NIGHT)))) == "8b213944e771"
