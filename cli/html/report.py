"""The report as a page."""

from typing import Final

from handaudit.cli.html import charts
from handaudit.cli.html.log_lines import in_words, is_prose
from handaudit.cli.html.render import render
from handaudit.cli.options.filters import as_options
from handaudit.cli.story.audience import Audience
from handaudit.cli.story.play import moments_of
from handaudit.cli.views import integrity, ledger, reads, recap, replay_wording, review, tournaments
from handaudit.cli.views import report as wording
from handaudit.cli.views.hand_grid import hand_at
from handaudit.engine.core.cards import RANKS
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import MOST_REPLAYED, SeenCards
from handaudit.queries.books.booking import worth
from handaudit.queries.integrity.inquiry import Inquiry, Pictures
from handaudit.queries.reports.recap import Recap
from handaudit.queries.reports.report import MOST_LISTED, Report
from handaudit.queries.row import Row

_MOST_PLAYERS_ONLINE: Final = 12
"""One night on a site has hundreds of opponents, most of them met for a few hands."""


def report_page(
    report: Report,
    invalid_too: bool,
    scope: Scope,
    inquiry: Inquiry | None,
    questions: list[str],
    seen: SeenCards,
    night: Recap | None,
    is_a_night: bool,
) -> str:
    answers = _answers(inquiry, scope, is_a_night) if inquiry else []
    replayed = report.biggest_pots + report.worth_a_look
    return render(
        "report",
        report=report,
        questions=questions,
        title=recap.heading(night.club, night.extent) if night else wording.title(report),
        recap=recap.sections(night) if night else [],
        findings=_quoted(report.findings, seen),
        answers=answers,
        tested=[answer.test for answer in answers],
        money=wording.money_sentences(report),
        tournaments=tournaments,
        review=review,
        is_a_night=is_a_night,
        introduction=wording.introduction(report, invalid_too),
        wording=wording,
        books=ledger,
        charts=charts,
        labels=labels,
        grid=_grid,
        most_rows=MOST_LISTED,
        most_players=_MOST_PLAYERS_ONLINE if report.online else MOST_LISTED,
        reads=reads,
        inquiry=inquiry,
        integrity=integrity,
        pictures=inquiry and _pictures(report, inquiry, scope, seen.all_cards),
        all_cards=seen.all_cards,
        own=scope.filters.me,
        most_replayed=MOST_REPLAYED,
        options=wording.in_unit(report, as_options(scope.filters)),
        plays=_plays(seen, [hand["id"] for hand in replayed]),
    )


def _answers(inquiry: Inquiry, scope: Scope, is_a_night: bool) -> list[integrity.Answer]:
    ids = list({hand for row in integrity.suspects_among(inquiry.rows) for hand in row["hands"]})
    names = dict(scope.store.run("report.hand_names", ids=ids)) if ids else {}
    return integrity.worth_telling(inquiry, is_a_night, names)


def _quoted(findings: list[Row], seen: SeenCards) -> list[Row]:
    """Each finding's line is put in words, or left out if it is for a program."""
    hands = seen.fetch(row["id"] for row in findings)
    forms = {hand.hand_id: hand.format for hand in hands if is_prose(hand.format, hand.text)}
    return [
        row | {"line_text": in_words(forms[row["id"]], row["line_text"] or "")}
        if row["id"] in forms
        else row | {"line_text": ""}
        for row in findings
    ]


def _pictures(report: Report, inquiry: Inquiry, scope: Scope, all_cards: bool) -> Pictures:
    """The chart of the cards that a player was dealt counts those that they folded."""
    pictures = inquiry.pictures(report.logged_unit)
    if not all_cards:
        own = inquiry.chosen if scope.filters.me and not scope.filters.players else []
        pictures.cards = [(name, classes) for name, classes in pictures.cards if name in own]
    if report.online or report.overview["tournaments"]:
        # Who won from whom is part of a club's books, and is a sum of chips.
        pictures.names = []
    if (rate := report.chip_rate) is not None:
        pictures.flows = [[worth(amount, rate) for amount in row] for row in pictures.flows]
    return pictures


def _plays(seen: SeenCards, ids: list[int]) -> dict[int, list[tuple[str, str]]]:
    """Each hand's steps, with their streets."""
    plays = {}
    for hand_id, sight in seen.sights(ids, trace=True).items():
        audience = Audience(sight.audit, None if seen.all_cards else sight, hide_ids=True)
        steps = moments_of(sight.audit, audience)[1:]
        plays[hand_id] = [(replay_wording.street_title(step.street), step.text) for step in steps]
    return plays


def _grid(starting_hands: list[Row]) -> list[list[Row]]:
    """Each cell's `shade` grows to 1 with its net."""
    dealt = {row["starting_hand"]: row for row in starting_hands}
    largest = max([abs(row["net"]) for row in starting_hands], default=0) or 1
    grid = []
    for down in range(len(RANKS)):
        names = [hand_at(down, across) for across in range(len(RANKS))]
        cells = [dealt.get(name, {"starting_hand": name, "hands": 0, "net": 0}) for name in names]
        grid.append([cell | {"shade": float(abs(cell["net"]) / largest) ** 0.5} for cell in cells])
    return grid
