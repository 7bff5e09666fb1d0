"""What each player held, which cards they could use, and their best five."""

from dataclasses import dataclass

from handaudit.engine.audit import Audit
from handaudit.engine.cards import UNKNOWN, Cards, known
from handaudit.engine.events import FlufferHands
from handaudit.engine.games import GAMES, ROUNDS
from handaudit.engine.hand_names import hand_name, in_low_order, in_reading_order, low_name
from handaudit.engine.player import Player
from handaudit.engine.ranking import NO_LOW, low_value
from handaudit.engine.showdown import usable_board


@dataclass
class BestHand:
    board: int
    low: bool
    name: str
    five: Cards
    hole_cards_used: Cards
    usable: Cards
    """The cards of the board that this player could use."""


@dataclass
class Holding:
    player: str
    cards: Cards
    mucked: bool
    declined: list[str]
    """In Buying the River, the cards that they did not buy."""
    hands: list[BestHand]


@dataclass
class FlufferChoice:
    player: str
    offered: list[Cards]
    kept: list[Cards]
    rejected: list[Cards]


def holdings_of(audit: Audit) -> list[Holding]:
    """One for each player who reached the showdown."""
    rounds = ROUNDS[audit.record.variant]
    return [
        Holding(
            player.name,
            player.cards,
            player.mucked,
            [spec.name for at, spec in enumerate(rounds) if player.declined >> at & 1],
            _best_hands(audit, player),
        )
        for player in audit.players
        if player.showdown
    ]


def _best_hands(audit: Audit, player: Player) -> list[BestHand]:
    game = GAMES[audit.record.game]
    order = game.ranking(audit.rules.trips_beat_straight)
    hands = []
    for number, board in enumerate(audit.boards, 1):
        usable = usable_board(ROUNDS[audit.record.variant], player.declined, board)
        cards = (*player.cards, *usable)
        sound = len(game.deck.intersection(cards)) == len(cards) >= 5
        if len(player.cards) != game.hole_cards or not sound:
            continue
        # Of equal hands, the one that leans least on the hole cards says best what plays.
        fives = sorted(game.fives(player.cards, usable), key=lambda f: len({*f} & {*player.cards}))
        high, low = max(fives, key=order.value), max(fives, key=low_value)
        named = [(False, hand_name(order.value(high)), in_reading_order(high, order.value(high)))]
        if game.low and low_value(low) != NO_LOW:
            named.append((True, low_name(low_value(low)), in_low_order(low)))
        for is_low, name, five in named:
            used = tuple(card for card in player.cards if card in five)
            hands.append(BestHand(number, is_low, name, five, used, usable))
    return hands


def fluffer_choice(audit: Audit) -> FlufferChoice | None:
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
    return FlufferChoice(record.fluffer, offered, kept, rejected)
