"""The whole account of one hand."""

from dataclasses import dataclass
from decimal import Decimal

from handaudit.cli.story.as_seen import without_hidden_cards
from handaudit.cli.story.audience import Audience
from handaudit.cli.story.chances import StreetEquities, equities_by_street
from handaudit.cli.story.conclusion import Debt, debts_of, ruling_of
from handaudit.cli.story.holdings import FlufferChoice, ShownHand, fluffer_choice, holdings_of
from handaudit.cli.story.now import Now, now_of
from handaudit.cli.story.play import Moment, Turn, moments_of, turn_of
from handaudit.cli.story.pots import PotAccount, pots_of
from handaudit.cli.story.read_back import read_back
from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import ERROR, Code
from handaudit.engine.core.money import decimal
from handaudit.engine.core.words import PLAIN, Text, Wording, Words

_UNCHECKED = (Code.UNREAD_LINE, Code.UNVERIFIED_SHOWDOWN, Code.UNVERIFIED_AMOUNTS, Code.TRUNCATED)


@dataclass
class Seated:
    """A player as the hand began, with the cards that they ended it with."""

    seat: int
    player: str
    position: str
    stack: Decimal | None
    cards: Cards


@dataclass
class Account:
    """All that `replay` tells of a hand."""

    game: str
    variant: str | None
    hole_cards: int
    has_button: bool
    has_draws: bool
    has_purchases: bool
    seats: list[Seated]
    steps: list[Moment]
    boards: list[Cards]
    all_in_boards: list[Cards] | None
    """The cards that were out when the betting ended, if the pots have equities."""
    fluffer: FlufferChoice | None
    pots: list[PotAccount]
    showdown: list[ShownHand]
    waiting: Turn | None
    unverified: list[str]
    debts: list[Debt]
    ruling: list[str]
    now: Now
    equities: list[StreetEquities]
    read_as: list[str]
    """How a jotted hand was taken."""


def account_of(audit: Audit, audience: Audience | None = None) -> Account:
    """`audit` must have been traced."""
    audience = audience or Audience(audit)
    if audience.sight is not None:
        # Hands, equities and reasons are worked out afresh, without the hidden cards.
        audit = without_hidden_cards(audience.sight)
    game = audit.record.played if audit.record.is_supported else None
    seats = [
        Seated(
            player.seat.number,
            player.name,
            "" if audit.record.conventions.from_memory else player.position,
            None if player.seat.stack is None else decimal(player.seat.stack),
            player.cards,
        )
        for player in sorted(audit.players, key=lambda player: player.seat.number)
    ]
    now = now_of(audit, audience)
    title, steps = game_title(audit, audience) if seats else "", moments_of(audit, audience)
    return Account(
        game=title,
        variant=audit.record.variant,
        hole_cards=max(game.hole_cards, game.hole_cards_by(0)) if game else 0,
        has_button=game is None or game.has_button,
        has_draws=game is not None and (game.has_draws or game.has_discards),
        has_purchases=game is not None and game.has_purchases,
        seats=seats,
        steps=steps,
        boards=[board for board in audit.boards if board],
        all_in_boards=None if audit.all_in is None else audit.all_in.boards,
        fluffer=fluffer_choice(audit, audience.sight),
        pots=pots_of(audit, audience),
        showdown=holdings_of(audit),
        waiting=None if audit.waiting is None else turn_of(audit.waiting, audience),
        unverified=[audience.say(doubt) for doubt in _unverified(audit)],
        debts=debts_of(audit),
        ruling=[audience.say(sentence) for sentence in ruling_of(audit, now.text)],
        now=now,
        equities=equities_by_street(audit),
        read_as=read_back(audit, title, steps, audience),
    )


def game_title(audit: Audit, wording: Wording = PLAIN) -> str:
    record, stakes = audit.record, audit.record.stakes
    title = f"{stakes.structure} {record.played.title}"
    if not record.conventions.pot_unknown and any(stakes.figures()):
        mark = "-" if stakes.most_bet else "/"
        title += " " + mark.join(wording.figure(size) for size in stakes.figures())
    blinds = "/".join(wording.figure(size) for size in stakes.blinds())
    notes = {
        f"blinds {blinds}": stakes.most_bet and stakes.big_blind and not stakes.bomb_pot,
        f"cap {wording.figure(stakes.cap or 0)}": stakes.cap,
        "button ante": stakes.button_ante and stakes.ante,
        "Buying the River": record.variant,
        "Fluffer": record.fluffer,
        "bomb pot": stakes.bomb_pot and not record.conventions.from_memory,
        "kill pot": stakes.kill,
        "told from memory": record.conventions.from_memory,
    }
    return ", ".join([title, *(note for note, applies in notes.items() if applies)])


def _unverified(audit: Audit) -> list[Text]:
    doubts: list[Text] = [
        Words("Line {}: {}", finding.line, finding.words)
        for finding in audit.findings
        if finding.code in _UNCHECKED and finding.severity != ERROR
    ]
    unknown = [player.name for player in audit.players if player.seat.stack is None]
    if len(unknown) == len(audit.players) > 1:
        return [*doubts, "No stack is known, so no bet could be checked against one."]
    unchecked = "{name}'s stack is not known, so their bets could not be checked against it."
    return doubts + [Words(unchecked, name) for name in unknown]
