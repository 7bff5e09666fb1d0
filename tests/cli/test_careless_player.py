"""What an online player types from habit: it is understood, or refused with what to type."""

import shlex
from pathlib import Path

import pytest
import typer

from handaudit.cli.options.filters import as_options, filtered
from tests.cli.test_own_report import RAKED
from tests.support.logs import table


@pytest.fixture
def player(desk):
    desk.ingest(RAKED, name="stars.txt")
    return desk


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("stats ann", "`--player ann`"),
        ("tournaments ann", "--player NAME"),
        ("hands --last 10", "--limit 10"),
        ("hands --line x/r", "Try `--play flop:x-r`"),
        ("stats --stat=3bet", "Try `--columns vpip,3bet`"),
        ("hands --stat 3bet", "No such option"),
        ("hands --date tonight", "--last"),
        ("hands --site ggpoker --site pokerstars", "--site is given more than once"),
        ("stats --from 2026 --since 2025", "--from is given more than once"),
        ("tournaments --by site --by year", "--by is given more than once"),
    ],
)
def test_a_slip_is_refused_with_what_to_type(desk, command, advice):
    assert advice in desk.run(*shlex.split(command), status=2).err


def test_a_trackers_words_are_understood(player):
    for options, count in {
        "--stakes NL200": 1,
        "--stakes 200nl": 1,
        "--stakes NL100": 0,
        "--stakes PLO200": 0,
        "--game NLHE --site stars --currency £": 1,
        "--game lhe": 0,
    }.items():
        assert len(player.json("hands", *options.split())) == count, options
    (row,) = player.json("stats", "--me", "--by", "pos", "--columns", "cbet,delayed cbet")
    assert (row["position"], row["cbet_flop_did"], row["delayed_cbet_could"]) == ("BTN", 1, 0)
    assert "--vs-position" in player.run("hands", "--vs", "btn", status=2).err


def test_an_empty_answer_gives_its_likely_cause(player):
    player.run("replay", 90, "--add-tag", "review")
    for options, cause in {
        "--tag reveiw": " The tags are review.",
        "--stakes 200": " The stakes are 1/2.",
        "--stakes NL25": " The stakes are NL200.",
        "--currency $": " The units are GBP.",
        "--me --date 2025": " The hands are of 2026-02-01. --last gives the latest session.",
        "--play preflop:b": " Over the blinds, a first wager is a raise: preflop:r.",
        "--cards AA --cards 72": (
            " A hand must pass every --cards. For any of several, part them with commas."
        ),
        "--date 2026 --stakes 1/2 --tag review --cards AA": "",
    }.items():
        told = player.run("hands", *options.split()).err
        assert " ".join(told.split()) == f"No hands match.{cause}"


def test_a_list_shows_what_its_hands_were_chosen_by(player):
    player.run("replay", 90, "--add-tag", "review,bluff")
    assert player.run("hands", "--tagged").out.endswith("valid    review, bluff\n")
    flopped = player.run("hands", "--made", "two-pair")
    assert flopped.out.endswith("valid    2c 7d 9h\n") and "about the flop" in flopped.err
    assert player.run("hands", "--made", "flop:two-pair").err == ""
    assert player.run("hands").out.endswith("valid\n")


def test_a_list_is_sorted_by_its_board_or_its_tags(player):
    player.ingest(RAKED.replace("#90", "#91").replace("2c 7d 9h", "Ac 7d 9h"), name="more.txt")
    player.run("replay", 90, "--add-tag", "review")
    player.run("replay", 91, "--add-tag", "bluff")
    for options in ("--sort tags", "--me --sort tags", "--sort board --descending"):
        assert [row["hand"] for row in player.json("hands", *options.split())] == ["91", "90"]


@pytest.mark.slow
def test_an_own_page_lists_only_the_busiest_opponents(desk):
    hands = [
        RAKED.replace("#90", f"#{100 + at}").replace("ben", f"ben{at}").replace("Alpha", f"T{at}")
        for at in range(15)
    ]
    desk.ingest(*hands, name="stars.txt")
    desk.run("report", "--html", "page.html")
    _, players = Path("page.html").read_text(encoding="utf-8").split('id="players"')
    players, _ = players.split("</section>", 1)
    assert players.count('<td class="name">') == 12 and "And 4 more" in players


@pytest.mark.parametrize(
    "options",
    [
        "--from '2026-03-06 21:30' --to '2026-03-06 23:00' --tz Europe/Paris",
        "--date 2026-03 --dealer Sam --variant fluffer --game plo --stakes 1/2 --me",
    ],
)
def test_a_suggested_command_has_the_filters_that_were_typed(options):
    app = typer.Typer()
    app.command("filters")(filtered()(lambda filters: filters))
    typed = app(shlex.split(options), standalone_mode=False)
    assert app(as_options(typed), standalone_mode=False) == typed


def test_the_suggested_check_reads_the_files_as_the_question_did(desk):
    desk.write("night.hands", table("no-limit 1/2", 50, 50), "Ann: calls 3; Ben: folds")
    told = desk.run("stats", "night.hands", "--encoding", "cp1251").err
    assert "`handaudit check night.hands --encoding cp1251`" in told
