"""Who was ahead on each street, where the cards are known."""

from dataclasses import dataclass

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import Cards
from handaudit.engine.equity.matchups import Matchup, game_key
from handaudit.engine.record.events import FOLD


@dataclass
class StreetEquities:
    """Each player's share of the pot as one street was dealt."""

    street: str
    board: Cards
    equities: dict[str, float]
    """Percentages."""


def equities_by_street(audit: Audit) -> list[StreetEquities]:
    """Among those who were in as it was dealt. Before the flop, or if a hand is not known, among
    those who played on."""
    record = audit.record
    if len(audit.boards) != 1 or record.double_board or not record.played.board_cards:
        return []
    game = record.played
    known = {
        player.name: player
        for player in audit.players
        if len(game.deck.intersection(player.cards)) == game.hole_cards
    }
    seen = [*audit.boards[0], *(card for player in known.values() for card in player.cards)]
    if len(game.deck.intersection(seen)) < len(seen):
        return []
    streets, live = [], [player.name for player in audit.players]
    for index, spec in enumerate(game.rounds):
        board = audit.boards[0][: game.board_before(index + 1)]
        folds = [d for d in audit.decisions if d.street == spec.name and d.action is FOLD]
        gone = {made.seat for made in folds if not made.purchase}
        going_on = [p.name for p in audit.players if p.name in live and p.seat.number not in gone]
        all_known = known.keys() >= {*live}
        names = going_on if len(going_on) > 1 and (not index or not all_known) else live
        is_dealt = len(board) == game.board_before(index + 1) and (spec.board or not index)
        # Before a discard or a draw, the hands were not those that they ended with.
        if is_dealt and index >= game.last_change and len(names) > 1 and known.keys() >= {*names}:
            # A card that is not bought counts only once it has been dealt.
            declined = tuple(known[name].declined & (2 << index) - 1 for name in names)
            hands = tuple(known[name].cards for name in names)
            trips = audit.rules.trips_beat_straight
            key = game_key(record)
            matchup = Matchup(key, record.variant, trips, (board,), hands, declined, ())
            streets.append(StreetEquities(spec.name, board, percentages(matchup, names)))
        live = going_on
    return streets


def percentages(matchup: Matchup, names: list[str]) -> dict[str, float]:
    from handaudit.engine.equity.calculator import equities

    return {
        name: round(100 * share, 2) for name, share in zip(names, equities(matchup), strict=True)
    }
