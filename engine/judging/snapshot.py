"""Taking a snapshot of the table, and seeing what its dealer is waiting for."""

from handaudit.engine.audit import Glance, Need, Place, Snapshot
from handaudit.engine.core.cards import UNKNOWN, Cards, known
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.play.turns import still_waited_for
from handaudit.engine.settlement.pots import build_pots


def snapshot_of(betting: BettingRound, cards: CardTracker) -> Snapshot:
    state = betting.hand
    places = [_place(betting, cards, player) for player in state.players]
    return Snapshot(betting.name, state.pot, betting.price, list(cards.boards), places)


def _place(betting: BettingRound, cards: CardTracker, player: Player) -> Place:
    game = betting.hand.game
    place = Place(player.seat.number, player.name, player.stack if player.stack_known else None)
    place.position = player.position
    place.bet = player.bet
    place.live = player.live
    place.in_round = player.in_round
    place.all_in = player.live and not player.stack
    place.shown = player.shown
    place.mucked = player.mucked
    place.cards = cards.of(player.name).cards
    if not game.has_button:
        place.showing = _showing(betting, cards, player)
    if not game.board_cards:
        place.held = _held(betting, cards, place)
    return place


def _showing(betting: BettingRound, cards: CardTracker, player: Player) -> Cards:
    """A card that has not come yet is left out, and one that was never logged is `??`."""
    dealt = cards.last_dealt(player.name)
    if player.live:
        dealt = max(dealt, betting.index if betting.actions else betting.index - 1)
    return cards.showing(player.name, dealt)


def _held(betting: BettingRound, cards: CardTracker, place: Place) -> Cards:
    """A stud hand has its down-cards first."""
    game, up = betting.hand.game, place.showing or ()
    down = tuple(card for card in place.cards if card not in up)
    size = game.hole_cards
    if not game.has_button:
        last = max(len(up) - 1, cards.last_dealt(place.name))
        size = max(game.hole_cards_by(last), len(place.cards))
    return down + (UNKNOWN,) * (size - len(down) - len(up)) + up


def player_due(betting: BettingRound) -> Player | None:
    return betting.to_act() if betting.hand.live > 1 else None


def player_waited_for(betting: BettingRound) -> Player | None:
    """The dealer waits for whoever is due, or else for one who was passed over facing a bet."""
    return player_due(betting) or still_waited_for(betting)


def unannounced_round(betting: BettingRound) -> int | None:
    """The next round, if its time has come and it has no board cards, and so needs no line."""
    rounds, index = betting.hand.game.rounds, betting.index + 1
    if index == len(rounds) or rounds[index].board:
        return None
    if betting.hand.live < 2 or player_waited_for(betting) is not None:
        return None
    return index if betting.with_chips > 1 or betting.purchase else None


def gathered(betting: BettingRound) -> HandState:
    """A copy of the chips, with this round's bets in the pot.

    A bet counts until its round ends without a call of it.
    """
    state = betting.hand
    copy = HandState(state.record, state.rules, player_waited_for(betting) is not None)
    copy.pot, copy.collections = state.pot, list(state.collections)
    for player, twin in zip(state.players, copy.players, strict=True):
        twin.stack, twin.paid, twin.all_in_round = player.stack, player.paid, player.all_in_round
        twin.bet, twin.called_to = player.bet, player.called_to
        twin.live, twin.left_at, twin.left_after = player.live, player.left_at, player.left_after
    if not betting.closed:
        closing = BettingRound(copy, betting.index)
        closing.price, closing.dead = betting.price, betting.dead
        if betting.aggressor is not None:
            closing.aggressor = copy.players[betting.aggressor.index]
        closing.close()
    return copy


def glance_of(dealer: Dealer) -> Glance:
    """The play alone decides the need here. It takes an audit to say that the hand is over."""
    betting, cards, state = dealer.betting, dealer.cards, dealer.hand
    table, chips = snapshot_of(betting, cards), gathered(betting)
    if player_waited_for(betting) is None:
        for place, player in zip(table.places, chips.players, strict=True):
            place.stack = player.stack if player.stack_known else None
            place.all_in = player.live and not player.stack
            place.bet = 0
    for place, player in zip(table.places, state.players, strict=True):
        up_cards = known(cards.showing(player.name, betting.index))
        place.face_up = place.cards if player.shown else up_cards
        place.bought = _bought(betting, player)
    short = any(len(board) < state.game.board_cards for board in cards.boards)
    cards_to_come = short and state.live > 1
    need, players = _needed(dealer, cards_to_come)
    first = betting.index if _awaits_its_board(dealer) else betting.index + 1
    streets = [spec.name for spec in state.game.rounds[first:] if spec.board]
    return Glance(
        need=need,
        table=table,
        players=tuple(player.name for player in players),
        choices=betting.choices(players[0]) if need is Need.ACTION else None,
        next_street=streets[0] if streets else "",
        cards_to_come=cards_to_come,
        all_in=player_due(betting) is None and betting.with_chips < 2,
        pots=tuple(build_pots(chips)),
    )


def _bought(betting: BettingRound, player: Player) -> tuple[str, ...]:
    """A card that is still on sale to the player is not yet theirs."""
    if not player.live:
        return ()
    undecided = player_due(betting) is not None and (player.pending or player.in_round)
    rounds = betting.hand.game.rounds[: betting.index if undecided else betting.index + 1]
    return tuple(
        spec.name
        for index, spec in enumerate(rounds)
        if spec.purchase and not player.declined & (1 << index)
    )


def _awaits_its_board(dealer: Dealer) -> bool:
    """A round that begins with the deal or with a draw is open before its board cards are out."""
    betting = dealer.betting
    if not betting.spec.board or betting.actions or (betting.index and not betting.spec.draw):
        return False
    due = dealer.hand.game.board_before(betting.index + 1)
    return any(len(known(board)) < due for board in dealer.cards.boards)


def _needed(dealer: Dealer, cards_to_come: bool) -> tuple[Need, list[Player]]:
    betting = dealer.betting
    due = player_waited_for(betting)
    live = [player for player in dealer.hand.players if player.live and not player.mucked]
    last_round = len(dealer.hand.game.rounds) - 1
    if due is None and cards_to_come:
        draw_comes_first = dealer.hand.game.rounds[min(betting.index + 1, last_round)].draw
        if draw_comes_first and not _awaits_its_board(dealer):
            return Need.DRAW, live
        return Need.STREET, []
    if due is None:
        first = 0 if betting.aggressor is None else betting.aggressor.index
        return Need.SHOW, sorted(live, key=lambda player: (player.index < first, player.index))
    if to_draw := betting.yet_to_draw():
        return Need.DRAW, to_draw
    if _awaits_its_board(dealer):
        return Need.STREET, []
    if betting.spec.up and not betting.actions:
        undealt = [p for p in live if dealer.cards.last_dealt(p.name) < betting.index]
        if undealt:
            return Need.UP_CARDS, undealt
    return Need.ACTION, [due]
