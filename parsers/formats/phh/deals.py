"""PHH lets cards be dealt one at a time, where the engine takes each player's deal as one event."""

from handaudit.engine.core.game import Game
from handaudit.engine.record.events import Board, Dealt, Draw, Event


def join_deals(plays: list[Event], game: Game) -> list[Event]:
    joined: list[Event] = []
    short: dict[str, Dealt] = {}
    due: dict[str, int] = {}
    boards = [play for play in plays if isinstance(play, Board)]
    flop = boards[:3] if len(boards) > 2 and all(len(b.cards) == 1 for b in boards[:3]) else []
    together = bool(flop) and plays.index(flop[2]) - plays.index(flop[0]) == 2
    for play in plays:
        if isinstance(play, Dealt):
            first = short.pop(play.player, play)
            if first is play:
                joined.append(play)
            else:
                first.cards += play.cards
            if len(first.cards) < due.get(play.player, game.hole_cards_by(0)):
                short[play.player] = first
            else:
                due[play.player] = 0
        elif together and isinstance(play, Board) and play in flop[1:]:
            flop[0].cards += play.cards
        else:
            short = {}
            joined.append(play)
            if isinstance(play, Draw):
                due[play.player] = play.count
    return joined
