"""A contest for one pot when the betting is over and cards are still to come."""

from typing import NamedTuple

from handaudit.engine.audit import AllIn, Audit, Pot
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.definitions import game_from_json
from handaudit.engine.core.game import Game
from handaudit.engine.core.games import GAMES, with_variant
from handaudit.engine.record.hand_record import HandRecord


class Matchup(NamedTuple):
    """Some hands and the board so far, with all else that their shares depend on."""

    game: str
    """A built-in game's name, or else the definition of a house's own."""
    variant: str | None
    trips_beat_straight: bool
    boards: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    declined: tuple[int, ...]
    dead: Cards
    """The cards of live players who cannot win this pot."""

    def played(self) -> Game:
        return with_variant(GAMES.get(self.game) or game_from_json(self.game), self.variant)

    def key(self) -> str:
        return "|".join(
            [
                self.game,
                self.variant or "",
                "trips" if self.trips_beat_straight else "",
                ",".join(" ".join(board) for board in self.boards),
                ",".join(" ".join(hand) for hand in self.hands),
                ",".join(str(mask) for mask in self.declined),
                " ".join(self.dead),
            ]
        )


def game_key(record: HandRecord) -> str:
    return record.game if record.house_game is None else record.house_game.definition


def matchup_from_key(key: str) -> Matchup:
    game, variant, trips, boards, hands, declined, dead = key.rsplit("|", 6)
    return Matchup(
        game,
        variant or None,
        bool(trips),
        tuple(tuple(board.split()) for board in boards.split(",")),
        tuple(tuple(hand.split()) for hand in hands.split(",")),
        tuple(int(mask) for mask in declined.split(",")),
        tuple(dead.split()),
    )


def matchup_for(audit: Audit, all_in: AllIn, pot: Pot) -> tuple[Matchup, list[str]]:
    """The matchup, and whose each of its hands is. Sorting makes equal matchups one."""
    hands = {name: tuple(sorted(cards)) for name, cards in all_in.hands.items()}
    names = sorted([name for name in pot.contenders if name in hands], key=hands.__getitem__)
    dead = sorted([card for name, cards in hands.items() if name not in names for card in cards])
    matchup = Matchup(
        game_key(audit.record),
        audit.record.variant,
        audit.rules.trips_beat_straight,
        tuple(all_in.boards),
        tuple(hands[name] for name in names),
        tuple(all_in.declined[name] for name in names),
        tuple(dead),
    )
    return matchup, names
