"""Converted hands keep their play and their faults, or are refused by name."""

import random
import warnings
from pathlib import Path

import pokerkit
import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline import runs
from tests.conftest import SAMPLES
from tests.support import pokerkit_table
from tests.support.formats import in_format
from tests.support.logs import table
from tests.support.nights import one_hand, random_game

GAMES = [("holdem", "no-limit"), ("holdem", "fixed-limit"), ("omaha", "pot-limit")]


def outcomes(objects):
    return [(hand["verdict"], hand["net"], hand["owed"], len(hand["findings"])) for hand in objects]


@pytest.mark.parametrize("target", WRITTEN)
@pytest.mark.first(1)
def test_random_hands_survive_there_and_back(target):
    for seed in range(60):
        rng = random.Random(seed)
        name, structure = rng.choice(GAMES)
        game = random_game(rng, small_blind=5, name=name, structure=structure)
        lines, deal = one_hand(rng, game, least_stack=200)
        (back,) = audit_text(in_format(in_format("\n".join(lines), target), "dealer-log"))
        assert (back.verdict, back.net) == ("valid", deal.nets)


def test_pokerkit_replays_the_phh_that_we_write(desk):
    desk.run("convert", SAMPLES / "limit-night.hands", "--to", "phh", "-o", "night.phhs")
    with Path("night.phhs").open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        histories = list(pokerkit.HandHistory.load_all(file))
        assert len(histories) == 24
        for history in histories:
            assert list(history)[-1].stacks == history.finishing_stacks


@pytest.mark.parametrize("sample", ["buying-the-river.hands", "fluffer.hands", "pokernow.csv"])
def test_a_dealer_log_holds_the_variants_and_a_pokernow_night(desk, sample):
    desk.run("convert", SAMPLES / sample, "--to", "dealer-log", "-o", "copy")
    assert outcomes(desk.json("check", "copy")) == outcomes(desk.json("check", SAMPLES / sample))


@pytest.mark.parametrize("target", ["phh", "pokerstars", "ohh"])
def test_what_a_format_lacks_is_refused_by_name(desk, target):
    result = desk.run("convert", SAMPLES / "buying-the-river.hands", "--to", target, status=1)
    assert not result.out
    assert result.err.count(f"{target} cannot express Buying the River") == 16


@pytest.mark.parametrize("target", WRITTEN)
def test_a_faulty_hand_is_converted_only_if_asked_and_keeps_its_fault(desk, target):
    disputed = SAMPLES / "disputed.hands"
    assert (
        "1 hand converted, 4 refused" in desk.run("convert", disputed, "--to", target, status=1).err
    )
    desk.run("convert", disputed, "--to", target, "--include-invalid", "-o", "copy")
    assert outcomes(desk.json("check", "copy", status=1)) == outcomes(
        desk.json("check", disputed, status=1)
    )


def test_a_payment_to_a_stranger_is_refused_by_name(desk):
    desk.write("log", table("no-limit 1/2", 50, 50, 0), "Ann: folds; Cy: wins 2")
    result = desk.run("convert", "log", "--to", "ohh", "--include-invalid", status=1)
    assert "a payment to a player who was not dealt in" in result.err


def test_a_newcomers_post_is_not_written_as_a_straddle_or_a_negative_blind(desk):
    seats = "seat 1 Ann 50; seat 2 Ben 50; seat 3 Cy 50; seat 4 Dee 50; button 4"
    posts = "Ann: posts small blind 1; Ben: posts big blind 2; Dee: posts big blind 2"
    play = "Cy: folds; Dee: checks; Ann: folds; Ben: raises to 8; Dee: folds; Ben: wins 5"
    desk.write("log", "game holdem no-limit 1/2; hand 1", seats, posts, play)
    assert [hand["verdict"] for hand in desk.json("check", "log")] == ["valid"]
    result = desk.run("convert", "log", "--to", "phh", status=1)
    assert not result.out
    assert "phh cannot express a big blind posted from another seat" in result.err


def test_the_input_is_never_written_over(desk):
    text = (SAMPLES / "limit-night.hands").read_text()
    Path("night").write_text(text)
    assert "being read" in desk.run("convert", "night", "--to", "phh", "-o", "night", status=2).err
    assert Path("night").read_text() == text


@pytest.mark.parametrize("game", pokerkit_table.GAMES)
@pytest.mark.first(1)
def test_stud_and_draw_survive_there_and_back(game):
    targets = ["dealer-log", "pokerstars"] + ["phh"] * (game != "five-card-draw")
    for seed in range(12):
        hand = pokerkit_table.PokerKitHand(random.Random(seed), game)
        for target in targets:
            there = in_format("\n".join(hand.lines), target)
            (back,) = audit_text(in_format(there, "dealer-log"))
            assert (back.verdict, back.record.game, back.net) == ("valid", game, hand.nets)


def test_hands_that_share_a_number_stay_apart_though_different_tasks_write_them(desk, monkeypatch):
    monkeypatch.setattr(runs, "TASK_SIZE", 1)
    for size in (4, 6, 8):
        play = f"Ann raises to {size}; Ben folds"
        desk.write(f"logs/{size}.hands", "table Den", table("no-limit 1/2", 50, 50), play)
    desk.run("convert", "logs", "--to", "dealer-log", "--output", "all.hands")
    lines = Path("all.hands").read_text(encoding="utf-8").split("\n")
    headings = [line for line in lines if line.startswith(("table", "hand"))]
    assert headings == ["table Den", "hand 1", "hand 1-2", "hand 1-3"]
