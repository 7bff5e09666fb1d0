import hashlib

import pytest

from handaudit.cli.views.explanations import explanations
from handaudit.engine.core.findings import CODES
from handaudit.parsers.config.rules_file import OPTIONS
from handaudit.parsers.pipeline import choosing
from tests.conftest import SAMPLES
from tests.support.logs import table

DISPUTED = SAMPLES / "disputed.hands"


def said(desk, *arguments):
    return " ".join(desk.run("replay", *arguments).out.split())


def test_a_wrong_side_pot(desk):
    data = desk.json("replay", DISPUTED, "--hand", 3)
    main, side = data["pots"]
    assert main["put_in"] == {"Dee": "59.00", "Ann": "2.00", "Ben": "59.00", "Cy": "59.00"}
    assert (side["logged"], side["right"]) == ({"Ben": "62.00"}, {"Dee": "62.00"})
    assert sum(main["equities"].values()) == pytest.approx(100, abs=0.02)
    assert data["debts"] == [{"payer": "Ben", "payee": "Dee", "amount": "62.00"}]
    assert data["sha256"] == hashlib.sha256(data["text"].encode()).hexdigest()


def test_the_ruling_comes_last_with_its_reason(desk):
    text = said(desk, DISPUTED, "--hand", 1)
    assert "Qs Qd 7c 7h Ac two pair, queens and sevens" in text
    assert "Ben wins it: both have queens and sevens; the ace beats the five." in text
    assert "Ann owes Ben 64." in text.rpartition("Ruling")[2]


def test_a_finding_stands_in_its_place_with_the_legal_choices(desk):
    text = said(desk, DISPUTED, "--hand", 4)
    assert "66 Dee raises to 8 6 40% 92 17 ^ error[bet-too-small]" in text
    assert "they could fold, call 6 or raise to between 10 and 100." in text


def test_a_log_with_no_award_gets_the_engines(desk):
    assert desk.json("replay", DISPUTED, "--hand", 5)["ruling"][0] == "Cy wins 7 and Dee wins 7."


def test_a_log_that_stops_early_gets_whose_turn_it_is(desk):
    desk.write("cut", table("pot-limit 5/10", 500, 500, 500))
    assert "It is Ann's turn, and they may fold, call 10 or raise to between 20 and 35." in said(
        desk, "cut"
    )


def test_what_could_not_be_verified(desk):
    desk.write(
        "log",
        table("no-limit 1/2", 9, 9),
        "Ann: all-in; Ben: calls; flop 2c 7d Jh; turn 3s; river 9d; Ben: wins",
    )
    data = desk.json("replay", "log")
    assert "could not be verified" in data["unverified"][0]
    assert "could not be verified" in data["ruling"][0]


def test_the_cards_that_each_player_could_use(desk):
    desk.write(
        "log",
        table("no-limit 1/2", 50, 50, 50, settings="variant buying-the-river"),
        "fluffer Cy; offered AhKh 7d2d QsQd 9c4s; kept AhKh QsQd",
        "Ann: calls; Ben: checks; flop 2h 7h Jc; Ben: checks; "
        "Ann: checks; turn 3h; Ben: bets 4; Ann: folds",
        "river 9d; Ben: checks; Ann: checks; Ben: checks; "
        "Ann: checks; Ann: shows Ah Kh; Ben: shows Qs Qd",
    )
    text = said(desk, "log")
    assert "Ann declines the turn" in text
    assert "did not buy the turn, and may use only 2h 7h Jc 9d" in text
    assert "kept Ah Kh, Qs Qd rejected 7d 2d, 9c 4s" in text


def test_omaha_shows_which_two_cards_played_and_the_low(desk):
    desk.write(
        "log",
        table("omaha-hi-lo pot-limit 1/2", 6, 6),
        "Ann: all-in; Ben: calls; flop 3c 7d 8h; turn Ks; "
        "river Qd; Ann: shows As 2d Kd Kc; Ben: shows Ah 4c 9s 9d",
    )
    text = said(desk, "log")
    assert "three of a kind, kings, using Kd Kc" in text
    assert "Ann wins the low: 8-7-3-2-A low is lower." in text


@pytest.mark.slow
def test_a_stored_hand_replays_as_its_file_does(stocked):
    for hand in stocked.json("hands")[::12]:
        from_file = stocked.json("replay", hand["source"], "--line", hand["line"])
        assert stocked.json("replay", f"id:{hand['id']}") == from_file


def test_an_ambiguous_number_lists_its_candidates(stocked):
    listed = stocked.run("replay", "3", status=2).err
    assert all(table in listed for table in ("Back Room", "Kitchen", "Club"))
    assert stocked.json("replay", "3", "--table", "kitchen")["table"] == "Kitchen"
    assert "5 hands could be meant" in stocked.run("replay", DISPUTED, status=2).err
    assert "no hand 99" in stocked.run("replay", DISPUTED, "--hand", 99, status=2).err


def test_a_hand_that_is_in_two_files_is_chosen_by_its_file(desk):
    for name in ("one", "two"):
        desk.write(f"logs/{name}.hands", table("no-limit 1/2", 100, 100), "Ann folds")
    assert "--line, or name one file." in desk.run("replay", "logs/*.hands", status=2).err
    advice = desk.run("replay", "logs/*.hands", "--hand", 1, status=2).err
    assert "2 hands could be meant. Name one file." in advice


@pytest.mark.parametrize("code", CODES)
def test_every_code_is_explained_with_an_example_that_has_it(desk, code):
    entry, text = explanations()[code], " ".join(desk.run("explain", code).out.split())
    assert set(entry.options) <= set(OPTIONS)
    assert entry.cited_remedy in text
    assert code == "internal-error" or entry.worked()[1] in text


@pytest.mark.parametrize("option", ["--hand", "--line"])
def test_one_hand_of_a_sites_file_is_replayed_without_the_rest(desk, monkeypatch, option):
    stars = SAMPLES / "pokerstars.txt"
    wanted = desk.json("check", stars)[3]
    played, audit_hands = [], choosing.audit_hands

    def noting(records, *rest):
        played.extend(records)
        return audit_hands(played, *rest)

    monkeypatch.setattr(choosing, "audit_hands", noting)
    which = wanted["hand"] if option == "--hand" else wanted["line"] + 2
    assert desk.json("replay", stars, option, which)["net"] == wanted["net"]
    assert [record.number for record in played] == [wanted["hand"]]
