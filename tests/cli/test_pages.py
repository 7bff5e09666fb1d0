"""The pages, in a real browser."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.conftest import SAMPLES
from tests.queries.integrity.games import game
from tests.support.logs import table

pytestmark = pytest.mark.browser
MARKUP = "</script><img src=x onerror=document.title=1>'\"&"
NO_SIDEWAYS_SCROLL = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(
            "Chromium is not installed"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens page.html offline. Any error, or request for anything else, fails the test."""
    problems = []

    def open_page(width=1100):
        page = browser.new_page(viewport={"width": width, "height": 700}, offline=True)
        address = Path("page.html").resolve().as_uri()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: request.url == address or problems.append(request.url))
        page.goto(address)
        return page

    yield open_page
    assert problems == []


def test_stepping_through_a_dispute(desk, visit):
    desk.run("replay", SAMPLES / "disputed.hands", "--hand", 3, "--html", "page.html")
    page = visit()
    assert "It belongs to Dee" in page.inner_text("#remarks")
    page.keyboard.press("Home")
    assert page.locator(".stack").all_inner_texts() == ["138", "59", "178", "90"]
    page.click("#next")
    for key in ["ArrowRight"] * 3 + ["ArrowLeft"]:
        page.keyboard.press(key)
    assert page.inner_text("#caption") == "Ben raises to 59, all-in"
    assert page.locator(".bet").all_text_contents() == ["2", "59", "", "1"]
    assert page.inner_text("#pots") == "Pot 62"
    page.click(".jump")
    assert "It belongs to Dee" in page.inner_text("#remarks")
    assert page.locator("#boards .card").count() == 5
    assert page.evaluate("document.getElementById('play').scrollTop") > 0
    assert page.inner_text("#ruling").startswith("Ben owes Dee 62.")
    assert "Ben: wins 62" in page.inner_text("#source .marked")
    assert page.locator("#sha256").count() == 0
    desk.run(
        "replay", SAMPLES / "disputed.hands", "--hand", 3, "--html", "page.html", "--all-cards"
    )
    page = visit()
    assert page.locator("#room .seat .back").count() == 2
    lines = page.eval_on_selector_all(
        "#source td:last-child", "cells => cells.map(c => c.firstChild.data)"
    )
    assert page.inner_text("#sha256") == hashlib.sha256("\n".join(lines).encode()).hexdigest()


def test_a_hand_stays_face_down_until_it_is_shown(desk, visit):
    play = "Ann dealt Ah Kh; Ben dealt 7c 2d; Cy dealt Qs Qd; Ann: calls; Ben: folds; Cy: checks"
    streets = "flop 2h 3h 4h; checks through; turn 9c; checks through; river 9d; checks through"
    ending = "Cy: shows Qs Qd; Ann: shows Ah Kh; Ann: wins 5"
    desk.write("log", table("no-limit 1/2", 50, 50, 50), play, streets, ending)
    desk.run("replay", "log", "--html", "page.html")
    page = visit()
    assert page.locator("#room .seat .back").count() == 2
    assert page.inner_text("#caption").startswith("Ann shows")
    page.keyboard.press("Home")
    assert page.locator("#room .seat .back").count() == 6
    assert "7c" not in page.inner_text("#play") + page.get_attribute("#stage", "data-frames")


def test_the_floors_ruling_is_shown_in_words(desk, visit):
    play = "Ann: raises to 10; Ben: raises to 14; floor: Ben raises to 18; Cy: folds; Ann: folds"
    desk.write("log", table("no-limit 1/2", 50, 50, 50), play)
    desk.run("replay", "log", "--html", "page.html")
    page = visit()
    assert "ruled on by the floor" in page.inner_text("#remarks")
    assert "Ben raises to 18" in page.inner_text("#ruling")
    assert "raise-too-small" not in page.inner_text("body")


def test_a_hand_from_memory_has_a_page(desk, visit):
    desk.write("log", "Ann shows AK; Ben shows QQ; board K 7 2 9 4")
    desk.run("replay", "log", "--html", "page.html")
    assert "Ann" in visit().inner_text(".headline")


@pytest.mark.parametrize("command", [["replay", "id:1"], ["report"]])
@pytest.mark.first(1)
def test_a_page_holds_no_path(desk, command):
    folder = Path("My Private Folder").resolve()
    folder.mkdir()
    for name, amount in [("one", 3), ("two", 5)]:
        play = f"Ann: raises to {amount}; Ben: folds; Ben has 7"
        desk.write(folder / name, "table Den; date 2026-01-02", table("no-limit 1/2", 50, 50), play)
        desk.run("ingest", folder / name)
    desk.run(*command, "--html", "page.html", status=1 if command == ["report"] else 0)
    page = Path("page.html").read_text(encoding="utf-8")
    assert "one" in page
    assert "Private" not in page


@pytest.mark.slow
def test_a_live_games_report_opens_with_the_money_and_the_faults(stocked, visit):
    stocked.run("report", "--table", "Garden", "--html", "page.html")
    assert visit().locator("h2").all_inner_texts()[:2] == ["Ledger", "The audit"]


def test_a_full_table_fits_a_phone_and_prints_as_a_record(desk, visit):
    seats = [f"seat {at} Player number {at} 1000" for at in range(3, 11)]
    desk.write("log", table("omaha pot-limit 1/2", 50, 50), *seats, "Ann: folds")
    desk.run("replay", "log", "--html", "page.html")
    page = visit(width=360)
    assert page.evaluate(NO_SIDEWAYS_SCROLL)
    boxes = [plate.bounding_box() for plate in page.locator(".plate").all()]
    for at, one in enumerate(boxes):
        assert 0 <= one["x"] <= 360 - one["width"]
        for other in boxes[:at]:
            assert (
                abs(one["x"] - other["x"]) >= one["width"]
                or abs(one["y"] - other["y"]) >= one["height"]
            )
    page.emulate_media(media="print")
    assert not page.is_visible("#next")
    assert all(page.is_visible(part) for part in ("#play", "#ruling", "#source", "#sha256"))


def test_the_report(stocked, visit):
    stocked.run("report", "--table", "Garden", "--html", "page.html")
    page = visit(width=360)
    assert page.evaluate(NO_SIDEWAYS_SCROLL)
    page.click(".tabs button:has-text('Ann')")
    shown = page.locator(".player:visible")
    assert shown.locator(".tiles b").first.inner_text() == "Ann"
    assert shown.locator(".profit svg path.line.reactive").count() == 4
    assert shown.locator(".grid td").count() == 169
    assert all(
        page.is_visible(f"#{part}")
        for part in ("players", "pots", "purchases", "fluffer", "ledger", "findings", "flows")
    )


@pytest.mark.parametrize("command", [["replay", "2"], ["report"]])
@pytest.mark.first(1)
def test_names_and_remarks_stay_text(desk, visit, command):
    log = (
        f"table Ann; dealer Ann; {table('no-limit 1/2', 50, 50)}Ann: folds; "
        "hand 2 # Ann; Ann: folds"
    )
    desk.ingest(log.replace("Ann", MARKUP))
    desk.run(*command, "--html", "page.html")
    page = visit()
    assert page.locator("img").count() == 0
    assert MARKUP in page.inner_text("body")


CUT_OFF = """[...document.querySelectorAll(".scroll, .play")]
    .filter(box => box.offsetParent && box.scrollWidth > box.clientWidth + 1).length"""


@pytest.mark.parametrize(
    "command", ["report --site live", "report -p Eli", "report --season", "replay 3 --table Club"]
)
@pytest.mark.slow
def test_no_table_is_cut_off_at_either_width(stocked, visit, command):
    stocked.run(*command.split(), "--html", "page.html")
    for width in (390, 1100):
        page = visit(width)
        assert page.evaluate(NO_SIDEWAYS_SCROLL) and page.evaluate(CUT_OFF) == 0


@pytest.mark.slow
def test_a_big_pot_opens_its_replay_and_seen_cards_are_not_called_dealt(stocked, visit):
    stocked.run("report", "--table", "Club", "--html", "page.html")
    page = visit(390)
    assert "Times seen" in page.inner_text(".player:visible")
    assert "2026-03-27" in page.inner_text(".pot") and "Flop" not in page.inner_text(".pot")
    page.click(".pot summary")
    assert "The flop is" in page.inner_text(".pot")


@pytest.mark.slow
def test_the_pictures_of_a_fair_game(desk, visit):
    desk.ingest(game(1, 120))
    # One night alone has no pictures of the tests that it is too short for.
    desk.ingest("date 2020-01-03", table("no-limit 1/2", 50, 50), "Ann: folds", name="earlier")
    desk.run("report", "--all-cards", "--html", "page.html")
    page = visit(390)
    assert page.evaluate(NO_SIDEWAYS_SCROLL) and page.evaluate(CUT_OFF) == 0
    assert page.locator(".luck").first.locator("path.line.reactive").count() == 3
    assert page.locator(".dealt").first.locator(".bar").count() == 12
    assert page.locator("#flows .won").count() == page.locator("#flows .lost").count() > 5
