"""What is made to be handed round holds only the cards that the table saw."""

import json
import random
import re
from html import unescape
from pathlib import Path

import pytest

from handaudit.parsers.errors import InexpressibleError
from tests.support.dealer import Deal, Game
from tests.support.formats import FORMATS, in_format
from tests.support.logs import table
from tests.support.nights import one_hand

SUITS = dict(zip("cdhs", "♣♦♥♠", strict=True))
HEADS_UP = table("no-limit 1/2", 50, 50)
TO_THE_RIVER = (
    "Ann: calls; Ben: checks; flop 3h 8s 9s; checks through; turn Jc; checks through; "
    "river 4h; checks through"
)
SEATS = "hand 1; seat 1 Ann 100; seat 2 Ben 100"


def source():
    """The page with its entities undone, less the code and charts that no log has a part in."""
    text = Path("page.html").read_text(encoding="utf-8")
    text = re.sub(
        r"(?s)<(style|script|svg|table class=\"grid\")\b.*?</(style|script|svg|table)>", "", text
    )
    return unescape(re.sub(r"sha256-[^']*|</?(?:i|h\d)>", "", text))


def cards_in(text, cards):
    """Those of the cards that the text has, in any spelling."""
    found = set()
    for card in cards:
        ranks = "(?:T|10)" if card[0] == "T" else card[0]
        spelling = f"{ranks}[{card[1]}{SUITS[card[1]]}]|{card[1].upper()}{ranks}"
        run = "(?:[2-9TJQKA][cdhs])*"
        if re.search(rf"(?<!\w){run}(?:{spelling}){run}(?!\w)", text):
            found.add(card)
    return found


def page(desk, *command):
    """With what is printed as it is made."""
    return desk.run(*command, "--html", "page.html").out + source()


def shared(desk, *options):
    """The hand's page, and the report as a page, as text and as JSON."""
    desk.run("ingest", "log", status=None)
    return [
        page(desk, "replay", "log", *options),
        page(desk, "report", *options),
        json.dumps(desk.json("report", *options)),
    ]


def folded_hand(rng, name):
    """The text of a hand that has every card logged, and its deal."""
    while True:
        game = Game(name=rng.choice(["holdem", "omaha"]), structure="pot-limit")
        fluffer = name == "dealer-log" and rng.random() < 0.5
        lines, deal = one_hand(rng, game, fluffer, least_stack=100)
        if len(deal.live) < len(deal.players):
            try:
                return in_format("\n".join(["date 2026-03-06", *lines, ""]), name), deal
            except InexpressibleError:
                continue


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.first(1)
def test_no_unseen_card_is_in_any_format(desk, monkeypatch, name, seed):
    monkeypatch.setattr(Deal, "cards_logged", 1)
    text, deal = folded_hand(random.Random(f"{name} {seed}"), name)
    Path("log").write_text(text, encoding="utf-8")
    tabled = [card for player in deal.live for card in player.cards if len(deal.live) > 1]
    seen = {*deal.board, *tabled}
    unseen = {rank + suit for rank in "23456789TJQKA" for suit in SUITS} - seen
    texts = shared(desk)
    assert [cards_in(one, unseen) for one in texts] == [set()] * 3
    assert cards_in(texts[0], seen) == seen
    held = {card for player in deal.players for card in player.cards}
    assert cards_in(page(desk, "replay", "log", "--all-cards"), held) >= cards_in(text, held)


SECRETS = {
    "a muck": [HEADS_UP, TO_THE_RIVER, "Ben: shows Ah Kh; Ann: mucks 7c 2d; Ben: wins 4"],
    "a mucked winner": [HEADS_UP, TO_THE_RIVER, "Ben: shows 6h 2h; Ann: mucks 7c 2d; Ben: wins 4"],
    "a loser who does not show": [
        HEADS_UP,
        "Ann dealt 7c 2d",
        TO_THE_RIVER,
        "Ben: shows Ah Kh; Ben: wins 4",
    ],
    "one card shown": [HEADS_UP, "Ben dealt 7c Ah; Ann: folds; Ben: shows Ah"],
    "a comment": [HEADS_UP, "Ann: raises to 3 # with 7c 2d; Ben: folds"],
    "a note": [HEADS_UP, "Ann: raises to 6; note Ann had 7c 2d; Ben: folds"],
    "an unread line": [HEADS_UP, "Ann: dealt 7c 2d zz; Ann: folds"],
    "a burn": [
        HEADS_UP,
        "Ann: calls; Ben: checks; burn 7c; flop 3h 8s 9s; Ben: bets 2; Ann: folds",
    ],
    "a duplicate": [HEADS_UP, "Ann dealt 7c 2d; Ben dealt 7c Ah; Ann: folds"],
    "three cards": [HEADS_UP, "Ann dealt 7c 2d 5s; Ann: folds"],
    "the fluffer's": [
        table("no-limit 1/2", 50, 50, 50),
        "fluffer Cy; offered AcKc 8d3s JhJs 7c2d; kept AcKc JhJs; Ann: dealt 7c 2d; Ann: folds",
    ],
    "stud's down cards": [
        f"game stud fixed-limit 2/4; {SEATS}",
        "Ann dealt 7c 2d 3h; Ben dealt Kh; Ann: brings in 1; Ben: completes to 2; Ann: folds",
    ],
    "discards": [
        f"game five-card-draw no-limit 1/2; {SEATS}; button 1",
        "Ann dealt 7c 2d Ah Ad Ks; Ann: calls; Ben: checks; Ben: stands pat; Ann: discards 7c 2d",
        "Ann dealt Ac 9h; checks through; Ann: shows Ah Ad Ks Ac 9h; Ben: mucks; Ann: wins 4",
    ],
}


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.first(2)
@pytest.mark.first(1)
def test_a_secret_is_kept_until_all_cards_are_asked_for(desk, secret):
    desk.write("log", *SECRETS[secret])
    assert [cards_in(text, ["7c", "2d"]) for text in shared(desk)] == [set()] * 3
    assert cards_in(page(desk, "replay", "log", "--all-cards"), ["7c"])


def test_the_terminal_alone_has_every_card(desk):
    desk.write("log", *SECRETS["a muck"])
    assert "Ann mucks 7c 2d" in desk.run("replay", "log").out


@pytest.mark.parametrize("words", ["note Ann had 72o", "misdeal: Ann had 72o", "Ann: calls # 72o"])
@pytest.mark.first(1)
def test_a_dealers_own_words_are_left_out(desk, words):
    desk.write("log", HEADS_UP, words)
    assert not any("72o" in text for text in shared(desk))
    assert "72o" in page(desk, "replay", "log", "--all-cards")


def test_an_up_card_is_seen(desk):
    desk.write("log", *SECRETS["stud's down cards"])
    assert "Ann is showing 3h" in page(desk, "replay", "log")


@pytest.mark.slow
def test_a_fault_in_hidden_cards_is_told_without_them(desk):
    river = TO_THE_RIVER.removesuffix("; checks through")
    desk.write("log", HEADS_UP, "Ann dealt 9s 2d", river, "Ben: bets 2; Ann: folds")
    for text in shared(desk):
        assert "A card is in two places." in text and "--all-cards shows them" in text
        assert "in Ann's hand" not in text and "dealt 9s" not in text
    assert all("9s is already in Ann's hand" in text for text in shared(desk, "--all-cards"))


def test_a_hand_that_was_not_shown_is_not_described(desk):
    desk.write("log", HEADS_UP, "Ann dealt 3c 2d", TO_THE_RIVER, "Ben: shows 9h 8h; Ben: wins 4")
    text = page(desk, "replay", "log")
    assert "a pair" not in text and "Equities" not in text and 'id="sha256"' not in text
    text = page(desk, "replay", "log", "--all-cards")
    assert "a pair" in text and "Equities" in text and 'id="sha256"' in text


def test_a_players_own_cards_are_only_in_their_own_report(desk):
    hand = [HEADS_UP, "Ann dealt 7c 2d", TO_THE_RIVER, "Ben: shows Ah Kh; Ann: mucks; Ben: wins 4"]
    desk.write("dealt", "date 2026-03-06", *hand)
    Path("log").write_text(in_format(Path("dealt").read_text(), "pokerstars"), encoding="utf-8")
    desk.run("ingest", "log")

    def grids(*options):
        featured = desk.json("report", *options)["featured"]
        return {row["starting_hand"] for one in featured for row in one["starting_hands"]}

    assert grids() == {"AKs"} and grids("--me") == {"72o"}
    assert grids("--all-cards") == {"AKs", "72o"}
    assert not cards_in(page(desk, "report"), ["7c", "2d"])
    assert "Cards dealt" not in source()
    assert "Ann is dealt 7c 2d" in page(desk, "report", "--me")


def test_reads_leave_out_a_mucked_hand(desk):
    desk.ingest(*SECRETS["a muck"])
    assert "72o" not in desk.run("report", "-p", "Ann").out
    assert "72o" in desk.run("report", "-p", "Ann", "--all-cards").out
