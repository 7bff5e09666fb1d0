"""One person is one row."""

import shlex

import pytest

from tests.support.club import nets, night


def two_nights(desk, first, second):
    desk.ingest(night("2026-01-09", "Ann", 10, (first, "Ben", "Cy")))
    desk.ingest(night("2026-01-16", "Ann", 5, (second, "Ben", "Cy")), name="next.hands")


def test_case_spaces_and_apostrophes_make_no_second_person(desk):
    two_nights(desk, "Jo D'Arcy", "jod’arcy")
    assert list(nets(desk).values()) == ["30.00", "-15.00", "-15.00"]
    desk.run("players", "--apart", "Jo D'Arcy", "jod’arcy")
    assert len(nets(desk)) == 4


def test_two_spellings_in_one_hand_are_two_people(desk):
    desk.ingest(night("2026-01-09", "Ann", 10, ("Mary Jo", "MaryJo", "Cy")))
    assert nets(desk) == {"Mary Jo": "20.00", "MaryJo": "-10.00", "Cy": "-10.00"}
    assert "one hand" in desk.run("players", "--join", "Mary Jo", "Cy", status=2).err


@pytest.mark.slow
def test_the_books_give_the_command_that_joins_two_who_look_alike(desk):
    two_nights(desk, "Jonathan", "Jonathon")
    command = desk.run("ledger").out.splitlines()[-1]
    assert command in desk.run("report", "--season").out
    desk.run(*shlex.split(command)[1:])
    assert list(nets(desk).values()) == ["30.00", "-15.00", "-15.00"]
    assert desk.json("ledger")["lookalikes"] == []
    desk.run("journal", "--undo", "1")
    assert len(nets(desk)) == 4


def test_a_suggestion_is_accepted_or_ended(desk):
    two_nights(desk, "Jonathan", "Jonathon")
    desk.run("players", "--apart", "Jonathan", "Jonathon")
    assert (len(nets(desk)), desk.json("ledger")["lookalikes"]) == (4, [])
    desk.run("journal", "--undo", "1")
    desk.run("players", "--accept")
    assert len(nets(desk)) == 3


def test_those_who_are_only_in_nights_of_counts_are_listed_and_compared(desk):
    desk.ingest("date 2026-01-09", "Ann in 50 out 100", "José in 50 out 0")
    desk.ingest("date 2026-01-16", "Ann in 50 out 70", "Jose in 50 out 30", name="next.hands")
    assert [row["player"] for row in desk.json("players", "--player", "Ann")] == ["Ann"]
    assert [sorted(group) for group in desk.json("ledger")["lookalikes"]] == [["Jose", "José"]]
    desk.run("players", "--accept")
    assert sorted(nets(desk).values()) == ["-70.00", "70.00"]


def test_two_who_are_in_one_count_that_adds_up_are_not_suggested(desk):
    desk.ingest("date 2026-01-09", "Ann in 50 out 100", "Anna in 50 out 0")
    assert desk.json("ledger")["lookalikes"] == []
