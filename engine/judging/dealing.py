"""Taking each event that deals, draws or shows cards to its judge."""

from handaudit.engine.core.findings import WARNING, Code
from handaudit.engine.core.words import Words
from handaudit.engine.judging.rounds import enter_round
from handaudit.engine.play import card_checks, draws, fluffer
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.judgement import Wager
from handaudit.engine.play.player import Player
from handaudit.engine.play.turns import why_inactive
from handaudit.engine.record import edits
from handaudit.engine.record.events import (
    FOLD,
    Action,
    Board,
    Burn,
    Dealt,
    Draw,
    Exposed,
    Holding,
    Muck,
    Show,
    SpentBurn,
)


def deal_board(dealer: Dealer, board: Board) -> bool:
    """Whether it moves the play on to its round."""
    hand, cards = dealer.hand, dealer.cards
    index = hand.game.round_named(board.street)
    if index is None:
        message = Words("{} has no {}.", hand.game.title.capitalize(), board.street)
        dealer.report(Code.WRONG_CARD_COUNT, board.line, message)
        return False
    if board.cards:
        dealer.burns = 0
    spec, start = hand.game.rounds[index], hand.game.board_before(index)
    if index == 1 and start and len(board.cards) == start + spec.board:
        board = _without_the_first_cards(dealer, board, start)
    moves_on = not board.board and index > dealer.betting.index and hand.live > 1
    if moves_on:
        enter_round(dealer, index, board)
        dealer.dealing_from = index
    elif board.board:
        _start_board(dealer, board, start)
    if spec.board:
        street_missing = hand.log.has(Code.MISSING_STREET)
        dealer.see(card_checks.judge_board(cards, board, start, spec.board, street_missing))
    elif board.cards and spec.may_be_shared:
        dealer.share_last_card(card_checks.judge_shared_card(cards, board, hand.live))
    elif board.cards:
        message = Words("No card goes to the board on {}.", board.street)
        dealer.report(Code.WRONG_CARD_COUNT, board.line, message)
    return moves_on


def _without_the_first_cards(dealer: Dealer, flop: Board, count: int) -> Board:
    """Where cards are out before the first betting, the flop may be given whole."""
    first, rest = flop.cards[:count], flop.cards[count:]
    if not flop.board and not dealer.cards.boards[0]:
        deal_board(dealer, Board(flop.line, dealer.hand.game.rounds[0].name, first))
    return Board(flop.line, flop.street, rest, flop.board, first)


def _start_board(dealer: Dealer, board: Board, start: int) -> None:
    """Another board shares the cards that were out when the betting ended."""
    hand, cards = dealer.hand, dealer.cards
    while len(cards.boards) <= board.board:
        shared = 0 if hand.record.double_board else dealer.all_in_at
        if not 0 <= shared < hand.game.board_cards:
            shared = start
            if hand.live > 1:
                message = Words(
                    "Another board is run, but the betting did not end before the river."
                )
                dealer.report(Code.WRONG_CARD_COUNT, board.line, message)
        cards.add_board(shared)
    if start > len(cards.boards[board.board]):
        message = Words(
            "The {} of board {} has a street missing before it.", board.street, board.board + 1
        )
        dealer.report(Code.MISSING_STREET, board.line, message)


def burn(dealer: Dealer, event: Burn) -> None:
    """Where several streets are written together, so may their burns be."""
    hand = dealer.hand
    if isinstance(event, Exposed) and len(event.cards) == 1 and _deals_last_cards(dealer):
        _expose_a_last_card(dealer, event)
        return
    dealer.see(card_checks.judge_burn(dealer.cards, event))
    if isinstance(event, (Exposed, SpentBurn)) or hand.game.has_draws or dealer.cards.dealt_out():
        return
    dealer.burns += 1
    if dealer.burns == max(1, hand.ahead.streets_next(event)) + 1 and not hand.record.double_board:
        message = Words("Another card is burnt, but only one is due before each street.")
        dealer.report(Code.WRONG_CARD_COUNT, event.line, message)


def _expose_a_last_card(dealer: Dealer, event: Exposed) -> None:
    """A stud player's last card is not out of play when it is exposed.

    With betting to come it is shuffled into the stub, and else it plays.
    """
    cards, betting = dealer.cards, dealer.betting
    last = len(dealer.hand.game.rounds) - 1
    holders = [name for name, dealt in cards.dealt.items() if dealt.get(last) == event.cards]
    if not holders:
        sighting = card_checks.judge_burn(cards, event)
        sighting.placed = {}
        dealer.see(sighting)
    elif betting.with_chips > 1:
        dealer.take_back_last_card(holders[0])


def _deals_last_cards(dealer: Dealer) -> bool:
    """Whether a stud game's last street, which comes face down, is due or is being dealt."""
    game, betting = dealer.hand.game, dealer.betting
    if game.has_button or game.rounds[-1].up or dealer.hand.live < 2:
        return False
    to_come = len(game.rounds) - 1 - betting.index
    return (to_come == 0 and not betting.actions) or (to_come == 1 and betting.to_act() is None)


def reveal(dealer: Dealer, holding: Holding) -> None:
    hand = dealer.hand
    player = hand.by_name.get(holding.player)
    if player is not None and isinstance(holding, Dealt) and _deal_more(dealer, holding, player):
        return
    if player is not None and hand.game.hands_resize and isinstance(holding, (Show, Muck)):
        if len(holding.cards) == hand.game.hole_cards != dealer.cards.hand_size(player.name):
            # After an all-in, the hand may be turned up as it is going to end.
            dealer.resize_hands(len(hand.game.rounds) - 1, [player])
    if player is not None and hand.game.has_draws and _after_unlogged_draws(dealer, holding):
        dealer.draw_unseen(player)
    if holding.cards:
        sighting = card_checks.judge_holding(dealer.cards, holding)
        if dealer.offer is not None and sighting.held is not None:
            held = sighting.held.cards
            dealer.see(fluffer.judge_hand(hand, dealer.cards, dealer.offer, holding, held))
            sighting = card_checks.judge_holding(dealer.cards, holding)
        dealer.see(sighting)
    if player is None:
        if holding.cards:
            message = Words("{name} has cards, but was not dealt in.", holding.player)
            dealer.report(Code.INACTIVE_PLAYER, holding.line, message, holding.player)
    elif isinstance(holding, Show):
        _show(dealer, holding, player)
    elif isinstance(holding, Muck) and player.live and not player.shown and not player.mucked:
        _muck(dealer, holding, player)


def _deal_more(dealer: Dealer, dealt: Dealt, player: Player) -> bool:
    """Deal the cards, unless they are simply word of the player's whole hand."""
    game, cards, index = dealer.hand.game, dealer.cards, dealer.betting.index
    if not game.has_button:
        _deal_street(dealer, dealt, player)
    elif game.has_draws and any(spec.draw for spec in game.rounds[: index + 1]):
        _deal_replacements(dealer, dealt, player)
    elif not game.hands_resize or len(dealt.cards) == cards.hand_size(player.name):
        return False
    elif player.name in cards.given_up and len(dealt.cards) == cards.dealt_each:
        dealer.see(card_checks.judge_first_cards(cards, dealt))
    elif any(spec.down == len(dealt.cards) for spec in game.rounds[max(index, 1) :]):
        dealer.see(card_checks.judge_replacements(cards, dealt, None))
    else:
        return False
    return True


def _show(dealer: Dealer, show: Show, player: Player) -> None:
    if not player.live and dealer.hand.ahead.is_dealt_after("river", show):
        message = Words("{name} has folded, and shows with cards to come.", player.name)
        dealer.report(Code.INACTIVE_PLAYER, show.line, message, player.name, WARNING)
    if _shows_whole_hand(dealer, show):
        dealer.show(player)
    else:
        dealer.part_shown.append(show)


def _muck(dealer: Dealer, muck: Muck, player: Player) -> None:
    hand, betting = dealer.hand, dealer.betting
    if betting.to_act() is player and betting.to_call(player) and not betting.purchase:
        dealer.act(Action(muck.line, player.name, FOLD), player, Wager(FOLD, 0))
    elif hand.live > 1 and hand.ahead.betting_after(muck):
        dealer.kill(player, muck.line)
    else:
        dealer.muck(player, muck.line)


def _after_unlogged_draws(dealer: Dealer, holding: Holding) -> bool:
    """Whether these are the cards at a showdown that the log has come straight to."""
    hand, betting = dealer.hand, dealer.betting
    if not isinstance(holding, (Show, Muck)) or not hand.conventions.draws_optional:
        return False
    to_come = betting.index < hand.game.last_change or (betting.to_draw and not betting.draws)
    over = hand.live > 1 and (betting.with_chips < 2 or betting.to_act() is None)
    return bool(to_come) and over and not hand.ahead.draws_after(holding)


def _shows_whole_hand(dealer: Dealer, show: Show) -> bool:
    """A hand may be turned up a card at a time. In stud, some of it is up already."""
    game, size = dealer.hand.game, dealer.cards.hand_size(show.player)
    if not 0 < len(show.cards) < size:
        return True
    earlier = [part for part in dealer.part_shown if part.player == show.player]
    shown = {card for part in (*earlier, show) for card in part.cards}
    if game.has_button:
        return len(shown) >= size
    index = max(dealer.betting.index, dealer.cards.last_dealt(show.player))
    up = dealer.cards.showing(show.player, index)
    so_far = min(size, game.hole_cards_by(index))
    if len(shown) >= so_far or len(shown) == size - sum(spec.up for spec in game.rounds):
        return True
    return len(shown - set(up)) >= so_far - len(up)


def _deal_street(dealer: Dealer, dealt: Dealt, player: Player) -> None:
    game, cards = dealer.hand.game, dealer.cards
    index = _street_of(dealer, dealt)
    if not player.live and index:
        if not dealer.hand.log.has_against(Code.INACTIVE_PLAYER, player.name):
            message = Words("{name} is dealt a card, but {}.", player.name, why_inactive(player))
            meant = [edits.instead(dealt), edits.still_in(player.name, player.left_at)]
            dealer.report(Code.INACTIVE_PLAYER, dealt.line, message, player.name, meant=meant)
        return
    if dealer.betting.index < index < len(game.rounds) and dealer.hand.live > 1:
        enter_round(dealer, index, dealt)
    if dealt.earlier:
        dealer.see(card_checks.judge_earlier(cards, dealt, game.hole_cards_by(index - 1)))
    sighting = card_checks.judge_street(cards, dealt, index)
    dealer.deal_to(dealt, min(index, len(game.rounds) - 1), sighting)


def _street_of(dealer: Dealer, dealt: Dealt) -> int:
    """A player's cards are for the street after their last, and never for one that is over."""
    betting, following = dealer.betting, dealer.cards.last_dealt(dealt.player) + 1
    if not following and len(dealt.cards) == dealer.hand.game.hole_cards_by(0):
        return 0
    current = dealer.dealing_from
    if betting.index > current:
        current += 1
    elif betting.actions and betting.to_act() is None and dealer.hand.live > 1:
        current = min(current + 1, len(dealer.hand.game.rounds) - 1)
    return max(following, current)


def _deal_replacements(dealer: Dealer, dealt: Dealt, player: Player) -> None:
    betting, cards = dealer.betting, dealer.cards
    due = cards.discarded.get(player.name)
    if player in betting.may_yet_draw:
        due = None
    if dealt.earlier:
        dealer.see(card_checks.judge_earlier(cards, dealt, cards.hole_cards - (due or 0)))
    dealer.deal_to(dealt, betting.index, card_checks.judge_replacements(cards, dealt, due))


def draw(dealer: Dealer, event: Draw) -> None:
    if dealer.hand.game.has_discards:
        _discard(dealer, event)
        return
    if _starts_a_draw(dealer, event):
        enter_round(dealer, dealer.betting.index + 1, event)
    judgement = draws.judge_draw(dealer.betting, event)
    dealer.pass_draws(judgement)
    if judgement.counts:
        dealer.draw(event, card_checks.judge_discards(dealer.cards, event))


def _discard(dealer: Dealer, event: Draw) -> None:
    logged = draws.cards_thrown(dealer.discards.get(event.player, []))
    judgement = draws.judge_discard(dealer.betting, event, logged)
    dealer.enter(judgement)
    if judgement.counts:
        dealer.discard(event)


def _starts_a_draw(dealer: Dealer, event: Draw) -> bool:
    """Otherwise it is part of this round's draw, or one too many."""
    hand, betting = dealer.hand, dealer.betting
    rounds, player = hand.game.rounds, hand.by_name.get(event.player)
    if betting.index + 1 == len(rounds) or not rounds[betting.index + 1].draw or hand.live < 2:
        return False
    if player is None or not player.live or betting.to_draw:
        return False
    over = betting.to_act() is None
    if player in betting.may_yet_draw and not (over and betting.actions):
        return False
    return over or not betting.spec.draw or betting.actions > 0
