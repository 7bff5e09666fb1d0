"""What each player held, which cards they could use, and their best five."""

from dataclasses import dataclass

from handaudit.engine.audit import Audit, PlayerResult
from handaudit.engine.core.cards import UNKNOWN, Cards, known
from handaudit.engine.core.game import LOW
from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.privacy.sight import Sight
from handaudit.engine.record.events import FlufferHands


@dataclass
class BestHand:
    """The cards with which a player contests one part of the pot, on one board."""

    board: int
    low: bool
    name: str
    five: Cards
    hole_cards_used: Cards
    usable: Cards
    """The cards of the board that this player could use."""


@dataclass
class ShownHand:
    """What one player had at the showdown."""

    player: str
    cards: Cards
    mucked: bool
    declined: list[str]
    """In Buying the River, the cards that they did not buy."""
    hands: list[BestHand]


@dataclass
class FlufferChoice:
    """The hands that the fluffer was offered, and what became of them."""

    player: str
    offered: list[Cards]
    kept: list[Cards]
    rejected: list[Cards]


def holdings_of(audit: Audit) -> list[ShownHand]:
    """One for each player who reached the showdown."""
    return [
        ShownHand(
            player.name,
            player.cards,
            player.mucked,
            audit.record.played.rounds_in(player.declined),
            _best_hands(audit, player),
        )
        for player in audit.players
        if player.showdown
    ]


def _best_hands(audit: Audit, player: PlayerResult) -> list[BestHand]:
    game = audit.record.played
    hands = []
    for number, board in enumerate(audit.boards, 1):
        usable = game.usable_board(player.declined, board)
        cards = (*player.cards, *usable)
        sound = len(game.deck.intersection(cards)) == len(cards)
        shared = len(board) - game.board_cards
        if len(player.cards) != game.hole_cards - shared or shared < 0 or not sound:
            continue
        for at, part in enumerate(game.ranked_by(audit.rules.trips_beat_straight)):
            if part.face_down and not player.up_cards:
                continue
            order = part.order
            # Of equal hands, the one that leans least on the hole cards says best what plays.
            made = part.hands(player.cards, usable, player.up_cards)
            made.sort(key=lambda hand: len({*hand} & {*player.cards}))
            best = order.in_reading_order(max(made, key=order.value))
            if order.value(best) != NO_LOW:
                used = tuple(card for card in player.cards if card in best)
                name = order.name(order.value(best))
                is_low = at > 0 and part.name == LOW
                hands.append(BestHand(number, is_low, name, best, used, usable))
    return hands


def fluffer_choice(audit: Audit, sight: Sight | None) -> FlufferChoice | None:
    """With no `kept` line, the hands that players were seen to hold are the ones known kept."""
    record = audit.record
    if record.fluffer is None:
        return None
    lines = [event for event in record.events if isinstance(event, FlufferHands)]
    offered = [cards for line in lines if not line.kept for cards in line.hands]
    kept = [cards for line in lines if line.kept for cards in line.hands]
    kept = kept or [player.cards for player in audit.players if player.cards]
    in_play = {card for cards in kept for card in known(cards)}
    all_known = len(kept) >= len(audit.players) and not any(UNKNOWN in cards for cards in kept)
    rejected = [cards for cards in offered if all_known and in_play.isdisjoint(cards)]
    if sight is not None:
        offered, kept, rejected = (_as_seen(sight, hands) for hands in (offered, kept, rejected))
    return FlufferChoice(record.fluffer, offered, kept, rejected)


def _as_seen(sight: Sight, hands: list[Cards]) -> list[Cards]:
    return [
        tuple(card if sight.was_in_a_hand(card) else UNKNOWN for card in hand) for hand in hands
    ]
