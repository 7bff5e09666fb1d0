"""The pages, in a real browser."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.conftest import SAMPLES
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
    lines = page.eval_on_selector_all(
        "#source td:last-child", "cells => cells.map(c => c.firstChild.data)"
    )
    assert page.inner_text("#sha256") == hashlib.sha256("\n".join(lines).encode()).hexdigest()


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
        for part in ("players", "pots", "purchases", "fluffer", "ledger", "findings")
    )


@pytest.mark.parametrize("command", [["replay", "2"], ["report"]])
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
