"""Kill pots, in which a fixed-limit hand is played for higher stakes."""

from dataclasses import replace

from handaudit.engine.record.hand_record import FIXED_LIMIT, Stakes


def with_a_kill(stakes: Stakes, blind: int | None) -> Stakes | None:
    """The killer's blind is the new small bet: twice the old, unless it is given.

    None where there can be no such kill.
    """
    size = blind or 2 * stakes.small_bet
    if stakes.structure != FIXED_LIMIT or size <= stakes.small_bet or not stakes.big_blind:
        return None
    big_bet = size * stakes.big_bet // stakes.small_bet
    return replace(stakes, small_bet=size, big_bet=big_bet, kill=size)


def before_the_kill(stakes: Stakes) -> Stakes:
    if not stakes.kill:
        return stakes
    big_bet = stakes.big_bet * stakes.big_blind // stakes.kill
    return replace(stakes, small_bet=stakes.big_blind, big_bet=big_bet)
