"""Building the pots, round by round, and dividing each among its winners."""

from handaudit.engine.audit import Contest, Pot
from handaudit.engine.core.game import LOW
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState


def build_pots(hand: HandState) -> list[Pot]:
    pots = _cut_pots(hand)
    if hand.rules.split_odd_chip == "position" and _is_split_another_way(hand):
        for pot in pots:
            pot.odd_chip_by_position = True
    return pots


def _is_split_another_way(hand: HandState) -> bool:
    """The game has a button, and two boards or two parts that are not high and low."""
    game = hand.game
    is_split = len(game.parts) > 1 or hand.record.double_board
    return is_split and game.has_button and all(part.name != LOW for part in game.parts[1:])


def _cut_pots(hand: HandState) -> list[Pot]:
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
    for player in hand.players:
        if amount := amounts[player.index]:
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
    boards = _boards(pot)
    for board, board_share in enumerate(split(amount, len(boards), chip, odd_chips)):
        for part, half in enumerate(split(board_share, len(boards[board]), chip, odd_chips)):
            winners = boards[board][part].winners
            for at, share in enumerate(split(half, len(winners), chip, odd_chips)):
                awards[winners[at]] = awards.get(winners[at], 0) + share
    return awards


def _boards(pot: Pot) -> list[list[Contest]]:
    """Each board's contests, in the order in which they get the odd chips."""
    numbers = range(pot.contests[-1].board + 1)
    boards = [[contest for contest in pot.contests if contest.board == at] for at in numbers]
    if pot.odd_chip_by_position:
        for contests in boards:
            contests.sort(key=lambda contest: _first_winner(pot, [contest]))
        boards.sort(key=lambda contests: _first_winner(pot, contests))
    return boards


def _first_winner(pot: Pot, contests: list[Contest]) -> int:
    """The contenders are in order from the left of the button."""
    places = [pot.contenders.index(name) for contest in contests for name in contest.winners]
    return min(places, default=0)


def winners_of(pot: Pot) -> list[str]:
    return list(dict.fromkeys(name for contest in pot.contests for name in contest.winners))
