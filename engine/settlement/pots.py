"""Building the pots, round by round, and dividing each among its winners."""

from handaudit.engine.audit import Pot
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState


def build_pots(hand: HandState) -> list[Pot]:
    """Pots are cut only at the all-ins of live players, as live players may pay unequal sums."""
    live = [player for player in hand.players if player.live]
    if all(player.all_in_round < 0 for player in live):
        paid = {player.name: player.paid for player in hand.players if player.paid}
        return [Pot(hand.pot, [player.name for player in live], paid)]
    pots = [Pot(hand.house_money, [player.name for player in live], {})]
    for number, collection in enumerate(hand.collections):
        bets = collection.bets
        able = [player for player in live if not 0 <= player.all_in_round < number]
        all_in = [player for player in able if player.all_in_round == number]
        _add(hand, pots, able, collection.dead)
        floor = 0
        for ceiling in sorted({*(bets[player.index] for player in all_in), max(bets)}):
            covering = [p for p in able if p not in all_in or bets[p.index] >= ceiling]
            _add(hand, pots, covering, [max(0, min(bet, ceiling) - floor) for bet in bets])
            floor = ceiling
    return [pot for pot in pots if pot.amount] or pots[:1]


def _add(hand: HandState, pots: list[Pot], contenders: list[Player], amounts: list[int]) -> None:
    if not any(amounts):
        return
    if not contenders:
        # Everyone who could win it folded. The last to do so held the last live hand.
        payers = [player for player in hand.players if amounts[player.index]]
        contenders = [hand.last_to_leave(payers)]
    names = [player.name for player in contenders]
    if names != pots[-1].contenders:
        pots.append(Pot(0, names, {}))
    pot = pots[-1]
    for player, amount in zip(hand.players, amounts, strict=True):
        if amount:
            pot.amount += amount
            pot.paid[player.name] = pot.paid.get(player.name, 0) + amount


def pot_name(number: int, count: int) -> str:
    if count == 1:
        return "the pot"
    return f"side pot {number}" if number else "the main pot"


def split(amount: int, ways: int, chip: int, odd_chips: str) -> list[int]:
    """Equal shares in whole chips. `odd_chips` is the house rule, or `nobody` to leave them out."""
    if ways == 1:
        return [amount]
    shares = [amount // (ways * chip) * chip] * ways
    left = amount - sum(shares)
    if odd_chips == "first":
        shares[0] += left
    elif odd_chips != "nobody":
        for at in range(ways):
            shares[at] += min(chip, left)
            left -= min(chip, left)
    return shares


def divide(pot: Pot, amount: int, chip: int, odd_chips: str) -> dict[str, int]:
    """Among the boards, then high and low, then the winners; odd chips go to the earlier."""
    awards: dict[str, int] = {}
    boards = split(amount, pot.contests[-1].board + 1, chip, odd_chips)
    for board, board_share in enumerate(boards):
        halves = [contest for contest in pot.contests if contest.board == board]
        for contest, half in zip(
            halves, split(board_share, len(halves), chip, odd_chips), strict=True
        ):
            shares = split(half, len(contest.winners), chip, odd_chips)
            for name, share in zip(contest.winners, shares, strict=True):
                awards[name] = awards.get(name, 0) + share
    return awards


def winners_of(pot: Pot) -> list[str]:
    return list(dict.fromkeys(name for contest in pot.contests for name in contest.winners))
