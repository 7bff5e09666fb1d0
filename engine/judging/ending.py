"""The end of a log: the last round is closed, and the hand is settled or found to be unfinished."""

from handaudit.engine.audit import AllIn, Audit, Choices
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import INCOMPLETE, VALID, WARNING, Code
from handaudit.engine.core.words import Text, Words
from handaudit.engine.judging.rounds import leave_out_rounds
from handaudit.engine.play import buying_the_river, card_checks, draws, turns
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.record.events import Board, Event
from handaudit.engine.settlement.claims import Claims
from handaudit.engine.settlement.recaps import cashed_out
from handaudit.engine.settlement.settle import settle


def finish(dealer: Dealer, claims: Claims, ending: Event | None) -> Audit:
    """`ending` is the first line that treats the play as over, if the log pays anyone."""
    hand, cards = dealer.hand, dealer.cards
    waiting = _play_out(dealer, ending)
    for discards in dealer.discards.values():
        dealer.enter(draws.judge_all_discards(dealer.betting, discards))
    if not hand.log.has(Code.MISSING_STREET):
        for recap in claims.boards:
            if (sighting := card_checks.judge_recap(cards, recap)) is not None:
                dealer.see(sighting)
    drawing = dealer.betting.to_draw or (
        ending is None and dealer.betting.passed_over_in_the_draw()
    )
    dealt_out = hand.live < 2 or (cards.dealt_out() and not drawing)
    audit = Audit(hand.record, hand.rules, VALID, hand.log.findings)
    audit.boards, audit.decisions = cards.boards, dealer.decisions.decisions
    audit.finished = waiting is None and dealt_out and not (hand.record.cut or claims.unfinished)
    audit.gaps, audit.players = hand.log.gaps, list(hand.players)
    for player in hand.players:
        player.cards, player.all_in = cards.of(player.name).cards, not player.stack
    if claims.pips:
        last_round = dealer.betting.index if audit.finished else None
        dealer.enter(buying_the_river.judge_pips(hand, claims.pips, audit.decisions, last_round))
    if audit.finished:
        _settle(dealer, claims, audit)
        return audit
    opener_unknown = len(dealer.betting.openers) > 1 and not dealer.betting.actions
    audit.verdict, audit.waiting = INCOMPLETE, None if opener_unknown else waiting
    message = Words("{}", _where_it_stops(dealer, audit.waiting, dealt_out))
    dealer.report(Code.TRUNCATED, hand.record.last_line(), message, severity=WARNING)
    for player in hand.players:
        if not player.live:
            player.net = -player.paid
    return audit


def _play_out(dealer: Dealer, ending: Event | None) -> Choices | None:
    """Close the last round. If the log stops first and pays nobody, say whose turn it is."""
    hand = dealer.hand
    rounds = hand.game.rounds
    while hand.live > 1:
        betting = dealer.betting
        if ending is None and _awaits_a_draw(betting):
            return None
        if betting.to_draw:
            dealer.pass_draws(draws.judge_undrawn(betting, ending or _last_event(dealer)))
        expected = betting.to_act()
        if expected is None and ending is None and hand.record.open_ended:
            expected = turns.still_waited_for(betting)
        index = betting.index + 1
        if expected is not None:
            if ending is None:
                return betting.choices(expected)
            dealer.pass_over(turns.judge_early_ending(betting, ending, expected), ending.line)
            dealer.close_round(ending)
            if hand.live > 1 and index < len(rounds):
                _forget_the_rest(dealer)
                return None
        elif index == len(rounds):
            break
        elif not rounds[index].board:
            dealer.open_round(index, ending or _last_event(dealer))
        else:
            dealer.close_round(ending)
            if hand.live > 1 and ending is not None:
                leave_out_rounds(dealer, len(rounds), ending)
            break
    dealer.close_round(ending)
    if ending is not None and hand.live > 1:
        _check_the_boards(dealer, ending)
    return None


def _awaits_a_draw(betting: BettingRound) -> bool:
    if betting.passed_over_in_the_draw():
        return True
    return bool(betting.to_draw) and (betting.with_chips > 1 or not draws.goes_unlogged(betting))


def _check_the_boards(dealer: Dealer, ending: Event) -> None:
    unfinished = dealer.cards.fill_boards()
    if unfinished and not dealer.hand.log.has(Code.MISSING_STREET):
        cause = Words("The pot is awarded with a board unfinished.")
        dealer.report(Code.MISSING_STREET, ending.line, cause)


def _forget_the_rest(dealer: Dealer) -> None:
    """The hand was ended with rounds to come, so nobody's final cards are known."""
    dealer.cards.fill_boards()
    if dealer.hand.game.has_draws:
        dealer.cards.doubted.update(player.name for player in dealer.hand.players)


def _last_event(dealer: Dealer) -> Event:
    record = dealer.hand.record
    return record.events[-1] if record.events else Board(record.line, dealer.betting.name, ())


def _where_it_stops(dealer: Dealer, waiting: Choices | None, dealt_out: bool) -> Text:
    betting = dealer.betting
    to_draw = betting.yet_to_draw()
    if waiting is None and not betting.closed and not to_draw:
        return f"The log stops before the {betting.name} betting."
    if waiting is not None:
        has_a_figure = waiting.to_call and waiting.call_is_known
        owes = Words(", with {chips} to call", waiting.to_call) if has_a_figure else ""
        return Words("The log stops on {name}'s turn{}.", waiting.player, owes)
    if to_draw and not dealt_out:
        return Words("The log stops on {name}'s turn to draw.", to_draw[0].name)
    return f"The log stops before the {'payout is complete' if dealt_out else 'board is dealt'}."


def _settle(dealer: Dealer, claims: Claims, audit: Audit) -> None:
    hand, cards = dealer.hand, dealer.cards
    if dealer.part_shown and hand.live > 1 and not hand.conventions.silent_muck:
        for show in dealer.part_shown:
            player = hand.by_name[show.player]
            if player.live and not player.shown and not player.mucked:
                dealer.see(card_checks.judge_miscounted(cards, show))
    possible = [] if dealer.offer is None else dealer.offer.possible_hands()
    settlement = settle(hand, cards, claims, dealer.betting.index > 0, possible)
    dealer.enter(settlement)
    audit.pots, audit.shortfalls = settlement.pots, settlement.shortfalls
    audit.rake, audit.rake_in_doubt = settlement.taken, settlement.rake_in_doubt
    audit.house_money, audit.drop = hand.house_money, claims.drop
    audit.awards_logged = claims.name_a_winner
    audit.cash_outs = cashed_out(hand, claims)
    audit.betting_ended_early = 0 <= dealer.all_in_at < hand.game.board_cards and hand.live > 1
    if audit.betting_ended_early and not cards.doubted:
        audit.all_in = _all_in(dealer, audit)


def _all_in(dealer: Dealer, audit: Audit) -> AllIn | None:
    live = [player for player in audit.players if player.live]
    boards = audit.boards if audit.record.double_board else audit.boards[:1]
    boards = [board[: dealer.all_in_at] for board in boards]
    game = dealer.hand.game
    if any(len(player.cards) != game.hole_cards for player in live):
        return None
    if dealer.all_in_at < game.board_before(game.last_change):
        # The hands that they ended with were chosen after more of the board was seen.
        return None
    if any(UNKNOWN in board for board in boards):
        return None
    return AllIn(boards, {p.name: p.cards for p in live}, {p.name: p.declined for p in live})
