"""Lines that read well enough, but not in this hand's game."""

from handaudit.engine.core.findings import Finding
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import BUYING_THE_RIVER
from handaudit.engine.core.wording import listed
from handaudit.engine.record.events import (
    BET,
    BET_OR_RAISE,
    BRING_IN,
    RAISE,
    Action,
    Board,
    Draw,
    Event,
    Figure,
    FlufferHands,
    Pip,
    Post,
)
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord, Stakes
from handaudit.engine.record.spoken import (
    Shorthand,
    WholeBoard,
)
from handaudit.engine.record.vague_cards import is_vague
from handaudit.parsers.common.format import unread


def misfit(event: Event, record: HandRecord, fluffed: bool) -> Finding | None:
    if not record.is_supported or isinstance(event, (Post, Figure)):
        return None
    game = record.played
    if not game.board_cards and (is_vague(event) or isinstance(event, WholeBoard)):
        return unread(event.line, f"In {game.title}, give each player's cards with their suits.")
    if game.last_change and is_vague(event):
        return unread(event.line, f"In {game.title}, give the cards with their suits.")
    if isinstance(event, Action):
        cause = _action_misfit(event, game, record.stakes)
        return None if cause is None else unread(event.line, cause)
    if isinstance(event, Pip) or (isinstance(event, Board) and event.street == "final"):
        if not game.has_purchases and game.round_named("final") is None:
            return unread(event.line, f"This needs the setting `variant {BUYING_THE_RIVER}`.")
    elif isinstance(event, Board):
        index = game.round_named(event.street)
        if index is None or (event.board and not game.board_cards):
            rounds = listed([f"`{spec.name}`" for spec in game.rounds[1:]])
            return unread(event.line, f"The rounds that {game.title} goes on to are {rounds}.")
        if event.cards and not game.rounds[index].board + game.rounds[index].may_be_shared:
            return unread(event.line, "Give each player's cards as `NAME: dealt CARDS`.")
    elif isinstance(event, Draw) and not (game.has_draws or game.has_discards):
        return unread(event.line, f"There is no draw in {game.title}.")
    elif isinstance(event, FlufferHands) and not fluffed:
        return unread(event.line, "This needs a `fluffer NAME` line in the same hand.")
    return None


def _action_misfit(action: Action, game: Game, stakes: Stakes) -> str | None:
    if isinstance(action, Shorthand):
        return None
    if action.verb in (BET, RAISE, BET_OR_RAISE) and not action.all_in:
        if action.to is None and action.by is None and stakes.structure != FIXED_LIMIT:
            return "The amount may be left out only in fixed-limit."
    elif action.verb is BRING_IN and game.has_button:
        return f"There is no bring-in in {game.title}."
    elif action.verb is BRING_IN and action.added is None and stakes.bring_in is None:
        return "Give the amount, or the setting `bring-in X`."
    return None
