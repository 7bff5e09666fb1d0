"""The whole account of one hand."""

from dataclasses import dataclass
from decimal import Decimal

from handaudit.cli.story.chances import StreetEquities, equities_by_street
from handaudit.cli.story.conclusion import Debt, debts_of, ruling_of
from handaudit.cli.story.holdings import FlufferChoice, Holding, fluffer_choice, holdings_of
from handaudit.cli.story.now import Now, now_of
from handaudit.cli.story.play import Moment, Turn, moments_of, turn_of
from handaudit.cli.story.pots import PotAccount, pots_of
from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import ERROR, Code
from handaudit.engine.core.games import GAMES
from handaudit.engine.core.money import decimal
from handaudit.engine.privacy.sight import Sight

_UNCHECKED = (Code.UNREAD_LINE, Code.UNVERIFIED_SHOWDOWN, Code.UNVERIFIED_AMOUNTS, Code.TRUNCATED)


@dataclass
class Seated:
    seat: int
    player: str
    position: str
    stack: Decimal | None
    cards: Cards


@dataclass
class Account:
    game: str
    variant: str | None
    hole_cards: int
    has_button: bool
    has_draws: bool
    seats: list[Seated]
    steps: list[Moment]
    boards: list[Cards]
    all_in_boards: list[Cards] | None
    """The cards that were out when the betting ended, if the pots have equities."""
    fluffer: FlufferChoice | None
    pots: list[PotAccount]
    showdown: list[Holding]
    waiting: Turn | None
    unverified: list[str]
    debts: list[Debt]
    ruling: list[str]
    now: Now
    equities: list[StreetEquities]


def account_of(audit: Audit, sight: Sight | None = None) -> Account:
    """`audit` must have been traced. `sight` words the steps, for `account_as_seen`."""
    game = GAMES.get(audit.record.game)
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
    now = now_of(audit)
    return Account(
        game=game_title(audit) if seats else "",
        variant=audit.record.variant,
        hole_cards=game.hole_cards if game else 0,
        has_button=game is None or game.has_button,
        has_draws=game is not None and game.has_draws,
        seats=seats,
        steps=moments_of(audit, sight),
        boards=[board for board in audit.boards if board],
        all_in_boards=None if audit.all_in is None else audit.all_in.boards,
        fluffer=fluffer_choice(audit),
        pots=pots_of(audit),
        showdown=holdings_of(audit),
        waiting=None if audit.waiting is None else turn_of(audit.waiting),
        unverified=_unverified(audit),
        debts=debts_of(audit),
        ruling=ruling_of(audit, now.text),
        now=now,
        equities=equities_by_street(audit),
    )


def game_title(audit: Audit) -> str:
    record = audit.record
    sizes = "" if record.conventions.pot_unknown else f" {record.stakes.sizes()}"
    parts = [f"{record.stakes.structure} {GAMES[record.game].title}{sizes}"]
    parts += ["Buying the River"] if record.variant else []
    parts += ["Fluffer"] if record.fluffer else []
    parts += ["bomb pot"] if record.stakes.bomb_pot and not record.conventions.from_memory else []
    parts += ["kill pot"] if record.stakes.kill else []
    parts += ["told from memory"] if record.conventions.from_memory else []
    return ", ".join(parts)


def _unverified(audit: Audit) -> list[str]:
    doubts = [
        f"Line {finding.line}: {finding.message}"
        for finding in audit.findings
        if finding.code in _UNCHECKED and finding.severity != ERROR
    ]
    if len(audit.players) > 1 and all(player.seat.stack is None for player in audit.players):
        return [*doubts, "No stack is known, so no bet could be checked against one."]
    return doubts + [
        f"{player.name}'s stack is not known, so their bets could not be checked against it."
        for player in audit.players
        if player.seat.stack is None
    ]
