"""One pass through a hand's events: each is judged, and then followed, legal or not."""

from handaudit.engine.audit import AllIn, Audit, Choices
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import INCOMPLETE, VALID, WARNING, Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.wording import listed
from handaudit.engine.play import turns
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import Deck
from handaudit.engine.play.forced_bets import Blinds
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import Hand
from handaudit.engine.play.tracer import Tracer
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    FOLD,
    Action,
    Award,
    Board,
    BoardRecap,
    Burn,
    Event,
    FinalStack,
    Holding,
    HouseMoney,
    Muck,
    OwnCards,
    Pip,
    Post,
    PotTotal,
    Refund,
    Show,
    Verb,
)
from handaudit.engine.settlement.claims import Claims
from handaudit.engine.settlement.payout import Payout
from handaudit.engine.settlement.pots import build_pots
from handaudit.engine.settlement.showdown import Showdown


class Replay:
    def __init__(self, hand: Hand, trace: bool) -> None:
        self.hand = hand
        self._deck = Deck(hand)
        self._claims = Claims(hand)
        self._tracer = Tracer(hand, self._deck) if trace else None
        self._pips: list[Pip] = []
        self._part_shown: list[Show] = []
        self._all_in_at = -1
        """How many board cards were out when the betting ended for good."""
        self._last_play: Event | None = None
        self._betting = self._post()

    def _post(self) -> BettingRound:
        hand = self.hand
        posts: list[Post] = []
        first_play = 0
        for event in hand.record.events:
            if isinstance(event, Post):
                if event.player in hand.by_name:
                    posts.append(event)
                else:
                    message = f"{event.player} posts, but was not dealt in. The post is ignored."
                    hand.report(Code.INACTIVE_PLAYER, event.line, message, event.player)
                    hand.doubt_money(event.line)
            elif isinstance(event, HouseMoney):
                hand.house_money += event.amount
                hand.pot += event.amount
            elif not first_play and isinstance(event, (Action, Board)):
                first_play = event.line
        blinds = Blinds(hand, posts, first_play)
        blinds.take()
        betting = BettingRound(hand, 0, None)
        betting.start_from(blinds)
        if self._tracer is not None:
            self._tracer.posts(blinds.taken, betting)
        return betting

    def run(self) -> Audit:
        for event in self.hand.record.events:
            if isinstance(event, Action):
                self._act(event)
                continue
            if isinstance(event, Post):
                continue
            if isinstance(event, Board):
                self._deal(event)
            elif isinstance(event, Holding):
                self._reveal(event)
            elif isinstance(event, BoardRecap):
                continue
            elif isinstance(event, Burn):
                self._deck.burn(event)
            elif isinstance(event, OwnCards):
                self._deck.set_aside(event)
            elif isinstance(event, Pip):
                self._pips.append(event)
            else:
                self._claims.note(event)
            if self._tracer is not None:
                self._tracer.event(event, self._betting)
        return self._finish()

    def _act(self, action: Action) -> None:
        hand, betting = self.hand, self._betting
        self._last_play = action
        player = hand.by_name.get(action.player)
        expected = betting.to_act()
        if player is not None and expected is None and self._starts_next_round(action, player):
            betting = self._betting
            expected = betting.to_act()
        choices = None if self._tracer is None or expected is None else betting.choices(expected)
        verb: Verb | None = None
        added = 0
        if player is not None and not player.stack and self._is_folded_away(action, player):
            verb = FOLD
            betting.withdraw(player, action.line)
        elif player is None or not player.in_round or not player.stack:
            turns.report_inactive(betting, action, player)
        elif not turns.in_turn(betting, player, expected):
            turns.report_out_of_turn(betting, action, player)
            if hand.live > 1:
                verb, added = self._follow_quietly(action, player)
        elif betting.players > 1:
            verb, added = judge_wager(betting, action, player)
            betting.apply(action, player, verb, added)
        else:
            player.pending = False
        if self._tracer is not None:
            self._tracer.action(action, betting, verb, added, choices)

    def _is_folded_away(self, action: Action, player: Player) -> bool:
        record = self.hand.record
        allowed = record.conventions.absent_all_in_folds and record.tournament is not None
        untouched = self._betting.index == 0 and player.live and not player.last_verb
        return allowed and untouched and action.verb == FOLD and self.hand.live > 1

    def _follow_quietly(self, action: Action, player: Player) -> tuple[Verb, int]:
        """Out of turn, an amount cannot be judged: the price may be about to change."""
        hand = self.hand
        reported = len(hand.findings)
        verb, added = judge_wager(self._betting, action, player)
        if len(hand.findings) > reported:
            del hand.findings[reported:]
            hand.doubt_money(action.line)
        self._betting.apply(action, player, verb, added)
        return verb, added

    def _starts_next_round(self, action: Action, player: Player) -> bool:
        """Open a round that the log enters without its line, if that is what this action does."""
        hand, betting = self.hand, self._betting
        index = betting.index + 1
        if index == len(hand.rounds) or hand.live < 2 or not player.live or not player.stack:
            return False
        if player.pending and player.in_round:
            return False
        spec = hand.rounds[index]
        for later in hand.after(action):
            if isinstance(later, Board) and later.street == spec.name and not later.board:
                return False
        self._open(index, action)
        if spec.board:
            message = f"The {betting.name} betting is over and play goes on, with no {spec.name}."
            hand.report(Code.MISSING_STREET, action.line, message)
        return True

    def _open(self, index: int, event: Event) -> None:
        hand, before = self.hand, self._betting
        before.close(event)
        if hand.live < 2:
            return
        betting = self._betting = BettingRound(hand, index, before)
        if betting.with_chips < 2 and self._all_in_at < 0:
            self._all_in_at = self._cards_before(index)
        if index == 1:
            for player in hand.players:
                player.saw_flop = player.live

    def _cards_before(self, index: int) -> int:
        count = 0
        for at in range(index):
            count += self.hand.rounds[at].board
        return count

    def _deal(self, board: Board) -> None:
        hand = self.hand
        index = 1
        while hand.rounds[index].name != board.street:
            index += 1
        start = self._cards_before(index)
        if board.board:
            self._start_board(board, start)
        elif index > self._betting.index and hand.live > 1:
            self._last_play = board
            if index > self._betting.index + 1:
                self._leave_out_streets(index, board)
            elif self._betting.to_act() is not None:
                turns.report_early_card(self._betting, board)
            self._open(index, board)
        if hand.rounds[index].board:
            self._deck.deal(board, start, hand.rounds[index].board)

    def _leave_out_streets(self, index: int, event: Event) -> None:
        hand = self.hand
        missing = range(self._betting.index + 1, index)
        names = [hand.rounds[at].name for at in missing if hand.rounds[at].board]
        what = f"The {event.street} is dealt" if isinstance(event, Board) else "The pot is awarded"
        hand.report(
            Code.MISSING_STREET, event.line, f"{what} with no {listed(names, 'or')} before it."
        )
        for at in missing:
            self._betting.skip(None)
            self._open(at, event)
        if self._betting.with_chips > 1:
            self._betting.skip(None)
            hand.doubt_money(event.line)

    def _start_board(self, board: Board, start: int) -> None:
        """Another board shares the cards that were out when the betting ended."""
        hand, boards = self.hand, self._deck.boards
        while len(boards) <= board.board:
            shared = 0 if hand.record.double_board else self._all_in_at
            if not 0 <= shared < self.hand.game.board_cards:
                shared = start
                if hand.live > 1:
                    message = "Another board is run, but the betting did not end before the river."
                    hand.report(Code.WRONG_CARD_COUNT, board.line, message)
            boards.append((boards[0] + (UNKNOWN,) * shared)[:shared])
        if start > len(boards[board.board]):
            message = (
                f"The {board.street} of board {board.board + 1} has a street missing before it."
            )
            hand.report(Code.MISSING_STREET, board.line, message)

    def _reveal(self, holding: Holding) -> None:
        self._deck.reveal(holding)
        player = self.hand.by_name.get(holding.player)
        if player is None:
            if holding.cards:
                message = f"{holding.player} has cards, but was not dealt in."
                self.hand.report(Code.INACTIVE_PLAYER, holding.line, message, holding.player)
        elif isinstance(holding, Show):
            size = self.hand.game.hole_cards
            if 0 < len(holding.cards) < size and not self._completes(holding, size):
                self._part_shown.append(holding)
            else:
                player.shown = not player.mucked
        elif isinstance(holding, Muck) and player.live and not player.shown and not player.mucked:
            betting = self._betting
            if betting.to_act() is player and betting.to_call(player) and not betting.purchase:
                betting.apply(Action(holding.line, player.name, FOLD), player, FOLD, 0)
            else:
                player.mucked, player.left_at = True, holding.line

    def _completes(self, show: Show, size: int) -> bool:
        """Whether a hand that is turned up a card at a time is now all showing."""
        earlier = [part for part in self._part_shown if part.player == show.player]
        return len({card for part in (*earlier, show) for card in part.cards}) >= size

    def _finish(self) -> Audit:
        hand, claims, record = self.hand, self._claims, self.hand.record
        ending = self._ending() if claims.name_a_winner and not record.cut else None
        waiting = self._play_out(ending)
        deck = self._deck
        for event in record.events:
            if isinstance(event, BoardRecap):
                deck.recap(event)
        dealt_out = hand.live < 2 or all(
            len(board) == self.hand.game.board_cards for board in deck.boards
        )
        audit = Audit(record, hand.rules, VALID, hand.findings)
        audit.boards, audit.decisions = deck.boards, hand.decisions
        audit.finished = waiting is None and dealt_out and not record.cut
        self._check_pips(audit.finished)
        if audit.finished:
            self._settle(audit)
        else:
            audit.verdict, audit.waiting = INCOMPLETE, waiting
            hand.report(
                Code.TRUNCATED, record.last_line(), self._stops(waiting, dealt_out), None, WARNING
            )
            for player in hand.players:
                if not player.live:
                    player.net = -player.paid
        audit.players = [player.result() for player in hand.players]
        if self._tracer is not None:
            audit.steps = self._tracer.steps
        return audit

    def _ending(self) -> Event:
        """The first line that treats the play as over."""
        events = self.hand.record.events
        tail = events if self._last_play is None else self.hand.after(self._last_play)
        for event in tail:
            if isinstance(event, (Refund, Show, Muck, Award, PotTotal, FinalStack)):
                return event
        return events[-1]

    def _play_out(self, ending: Event | None) -> Choices | None:
        """Close the last round. If the log stops first and pays nobody, say whose turn it is."""
        hand = self.hand
        while hand.live > 1:
            betting = self._betting
            expected = betting.to_act()
            index = betting.index + 1
            if expected is not None:
                if ending is None:
                    return betting.choices(expected)
                turns.report_unfinished(betting, ending, expected)
                betting.close(ending)
                if hand.live > 1 and index < len(hand.rounds):
                    self._fill_boards()
                    return None
            elif index == len(hand.rounds):
                break
            elif not hand.rounds[index].board:
                self._open(index, ending or hand.record.events[-1])
            else:
                betting.close(ending)
                if hand.live > 1 and ending is not None:
                    self._leave_out_streets(len(hand.rounds), ending)
                break
        self._betting.close(ending)
        if ending is not None and hand.live > 1 and self._fill_boards():
            if not any(finding.code == Code.MISSING_STREET for finding in hand.findings):
                hand.report(
                    Code.MISSING_STREET, ending.line, "The pot is awarded with a board unfinished."
                )
        return None

    def _fill_boards(self) -> bool:
        boards = self._deck.boards
        short = any(len(board) < self.hand.game.board_cards for board in boards)
        if short:
            boards[:] = [
                (board + (UNKNOWN,) * self.hand.game.board_cards)[: self.hand.game.board_cards]
                for board in boards
            ]
        return short

    def _stops(self, waiting: Choices | None, dealt_out: bool) -> str:
        if waiting is not None:
            owes = f", with {format_amount(waiting.to_call)} to call" if waiting.to_call else ""
            return f"The log stops on {waiting.player}'s turn{owes}."
        return (
            f"The log stops before the {'payout is complete' if dealt_out else 'board is dealt'}."
        )

    def _check_pips(self, finished: bool) -> None:
        hand = self.hand
        for pip in self._pips:
            index = next(at for at, spec in enumerate(hand.rounds) if spec.name == pip.street)
            player = hand.by_name.get(pip.player)
            seat = 0 if player is None else player.seat.number
            played = any(d.seat == seat and d.street == pip.street for d in hand.decisions)
            if player is None or not (player.live or played):
                why = "was not in the hand"
            elif player.declined >> index & 1:
                why = "did not buy it"
            elif finished and index > self._betting.index:
                why = "it was never on sale"
            else:
                continue
            message = f"{pip.player} puts a pip on the {pip.street}, but {why}."
            hand.report(Code.WRONG_PIP, pip.line, message, pip.player)

    def _settle(self, audit: Audit) -> None:
        hand, claims, deck = self.hand, self._claims, self._deck
        paying = [*claims.awards, *claims.final_stacks, *claims.totals]
        line = paying[0].line if paying else hand.record.last_line()
        if hand.live > 1 and not hand.record.conventions.silent_muck:
            for show in self._part_shown:
                player = hand.by_name[show.player]
                if player.live and not player.shown and not player.mucked:
                    deck.miscounted(show)
        claims.check_refunds()
        pots = build_pots(hand)
        claims.check_pot(pots)
        Showdown(hand, deck).decide(pots, line)
        payout = Payout(hand, claims, pots, line)
        payout.settle(saw_flop=self._betting.index > 0)
        audit.pots, audit.rake, audit.shortfalls = pots, claims.taken, payout.shortfalls
        audit.house_money = hand.house_money
        audit.awards_logged = claims.name_a_winner
        if 0 <= self._all_in_at < self.hand.game.board_cards and hand.live > 1 and not deck.doubted:
            audit.all_in = self._all_in()

    def _all_in(self) -> AllIn | None:
        hand = self.hand
        live = [player for player in hand.players if player.live]
        boards = self._deck.boards if hand.record.double_board else self._deck.boards[:1]
        boards = [board[: self._all_in_at] for board in boards]
        if any(len(p.cards) < hand.game.hole_cards for p in live) or any(
            UNKNOWN in b for b in boards
        ):
            return None
        return AllIn(boards, {p.name: p.cards for p in live}, {p.name: p.declined for p in live})
