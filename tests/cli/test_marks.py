"""Tags and notes on hands and players."""

from pathlib import Path

import pytest

from tests.support.club import night


def marks(desk, hand):
    told = desk.json("replay", hand)
    return told["tags"], told["notes"]


def counted_tags(desk):
    return desk.rows(
        "SELECT tag, hand_id FROM tags JOIN hands USING (hand_id) WHERE status = 'counted'"
    )


def test_a_hands_marks_are_shown_and_taken_back(stocked):
    stocked.run("replay", "id:52", "--add-tag", "Side  pot,bluff", "--note", "Ask\nDee")
    stocked.run("replay", "id:52", "--add-tag", "BLUFF")
    assert marks(stocked, "id:52") == (["side pot", "bluff"], ["Ask Dee"])
    assert marks(stocked, "id:51") == ([], [])
    assert "  This hand: side pot, bluff\n    - Ask Dee\n" in stocked.run("replay", "id:52").out
    stocked.run("replay", "id:52", "--remove-tag", "bluff")
    stocked.run("journal", "--undo", "3")
    assert marks(stocked, "id:52") == (["side pot"], [])
    assert "is not tagged" in stocked.run("replay", "id:52", "--remove-tag", "bluff", status=2).err


def test_a_page_for_others_has_no_marks(stocked):
    stocked.run("players", "live:Dee", "--add-tag", "slowroller")
    stocked.run("replay", "id:52", "--note", "<i>Dee</i> had aces")
    for flags in ([], ["--all-cards", "--hide-names"]):
        said = stocked.run("replay", "id:52", "--html", "page.html", *flags)
        page = Path("page.html").read_text(encoding="utf-8") + ("" if flags else said.out)
        assert "had aces" not in page and "slowroller" not in page
    stocked.run("replay", "id:52", "--html", "page.html", "--all-cards")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;Dee&lt;/i&gt; had aces" in page and "slowroller" in page


@pytest.mark.parametrize(("day", "size"), [("2026-01-09", 12), ("2026-01-10", 10)])
@pytest.mark.first(1)
def test_a_tag_passes_to_the_corrected_hand(desk, day, size):
    desk.ingest(night("2026-01-09", "Ann", 10))
    desk.ingest(night("2026-01-16", "Ben", 5), name="next.hands")
    desk.run("replay", "id:1", "--add-tag", "review")
    desk.run("ingest", desk.write("night.hands", night(day, "Ann", size)), "--replace")
    desk.run("reaudit")
    ((corrected,),) = desk.rows(
        f"SELECT hand_id FROM hands WHERE day = '{day}' AND status = 'counted'"
    )
    assert counted_tags(desk) == [("review", corrected)]
    desk.run("remove", "night.hands")
    assert counted_tags(desk) == []


def test_a_persons_marks_follow_their_joined_names(stocked):
    stocked.run("players", "--join", "live:Dee", "annie_oakley")
    stocked.run("players", "annie_oakley", "--add-tag", "tight", "--note", "Never bluffs")
    told = stocked.json("replay", "id:52")["marked_players"]
    assert told == {"Dee": {"tags": ["tight"], "notes": ["Never bluffs"]}}
    stocked.run("journal", "--undo", "1")
    assert [one["player"] for one in stocked.json("players") if one["tags"]] == ["annie_oakley"]


def test_a_name_that_several_people_have_is_not_marked(stocked):
    stocked.ingest(night("2026-01-09", "Ann", 10, names=("zed", "Ben", "Cy")))
    error = stocked.run("players", "Ben", "zed", "--add-tag", "tight", status=2).err
    assert "pokerstars:zed or live:zed" in error
    assert not stocked.json("journal")
