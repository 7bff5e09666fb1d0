"""A hand, one event at a time: each is judged, and then followed, legal or not."""

from handaudit.engine.audit import Audit
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.judging import dealing, ending, rounds
from handaudit.engine.judging.snapshot import glance_of, unannounced_round
from handaudit.engine.judging.tracer import Tracer
from handaudit.engine.play import card_checks, draws, openers, turns
from handaudit.engine.play.dealer import Dealer
from handaudit.engine.play.judgement import Wager
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    FOLD,
    Action,
    Award,
    Barred,
    Board,
    BoardRecap,
    Burn,
    Chop,
    Draw,
    Event,
    FinalStack,
    Holding,
    Interlude,
    Killed,
    Muck,
    OwnCards,
    Post,
    PotTotal,
    Refund,
    SeatRecap,
    Show,
)
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.settlement.claims import Claims


class Replay:
    """One pass through a hand, which has each event judged and then applied."""

    def __init__(
        self, record: HandRecord, rules: HouseRules, trace: bool, keeps_uncalled: bool = False
    ) -> None:
        """The record's forced bets are taken at once. Its other events are for `push`."""
        self.hand = HandState(record, rules, keeps_uncalled)
        self.dealer = Dealer(self.hand)
        self._claims = Claims()
        self._ending: Event | None = None
        """The first line since the last action or street that treats the play as over."""
        self._payment: Award | Refund | None = None
        """One that nothing but the showdown should follow."""
        self._last: Event | None = None
        self._tracer = Tracer(self.hand, self.dealer.cards) if trace else None
        if self._tracer is not None:
            self._tracer.posts(self.dealer.forced.taken, self.dealer.betting)

    def push(self, event: Event) -> None:
        self._last = self.hand.log.playing = event
        if isinstance(event, Action):
            self._play_goes_on(event)
            self._act(event)
            return
        if isinstance(event, Post):
            return
        self._follow(event)
        if self._ending is None:
            if isinstance(event, (Refund, Show, Muck, Award, PotTotal, FinalStack)):
                self._ending = event
        if self._tracer is not None and not isinstance(event, (BoardRecap, SeatRecap)):
            self._tracer.event(event, self.dealer.betting)

    def _follow(self, event: Event) -> None:
        """Play an event that is neither an action nor a post."""
        dealer = self.dealer
        if isinstance(event, Board):
            if dealing.deal_board(dealer, event):
                self._play_goes_on(event)
        elif isinstance(event, Holding):
            dealing.reveal(dealer, event)
        elif isinstance(event, Draw):
            self._play_goes_on(event)
            dealing.draw(dealer, event)
        elif isinstance(event, Burn):
            dealing.burn(dealer, event)
        elif isinstance(event, Interlude):
            self._interlude(event)
        elif isinstance(event, OwnCards):
            dealer.see(card_checks.judge_own_cards(dealer.cards, event))
        else:
            self._claims.note(event)
            if self._payment is None and self.hand.live > 1:
                self._note_payment(event)

    def _interlude(self, event: Interlude) -> None:
        dealer, player = self.dealer, self.hand.by_name.get(event.player)
        if isinstance(event, Chop):
            dealer.enter(turns.judge_chop(dealer.betting, event.line))
            dealer.chop(event.line)
        elif isinstance(event, Killed) and player is not None and self.hand.live > 1:
            dealer.kill(player, event.line)
        elif isinstance(event, Barred) and player is not None:
            dealer.bar(player, event.rule)

    def _note_payment(self, event: Event) -> None:
        """A side pot that everyone else has left may be pushed before the last cards."""
        if isinstance(event, (Award, Refund)):
            betting = self.dealer.betting.to_act() is not None
            if betting or (isinstance(event, Award) and not event.pot):
                self._payment = event

    def _play_goes_on(self, event: Event) -> None:
        if self._payment is not None:
            self.dealer.enter(turns.judge_early_payment(self._payment, event))
        self._ending = self._payment = None

    def open_round_of(self, action: Action) -> None:
        """As pushing the action would, if it is the first of a round that has no line."""
        player = self.hand.by_name.get(action.player)
        if player is not None and self.dealer.betting.to_act() is None:
            rounds.enter_unannounced(self.dealer, action, player)

    def _act(self, action: Action) -> None:
        dealer = self.dealer
        player = self.hand.by_name.get(action.player)
        expected = dealer.betting.to_act()
        if expected is None:
            self.open_round_of(action)
            expected = dealer.betting.to_act()
        betting = dealer.betting
        if betting.to_draw:
            dealer.pass_draws(draws.judge_undrawn(betting, action))
        if not betting.actions and expected is not None and player in betting.openers:
            expected = player
        tracer = self._tracer
        choices = None if tracer is None or expected is None else betting.choices(expected)
        wager = self._judge(action, player, expected)
        if tracer is not None:
            verb, added = (None, 0) if wager is None else (wager.verb, wager.added)
            tracer.action(action, betting, verb, added, choices)

    def _judge(self, action: Action, player: Player | None, due: Player | None) -> Wager | None:
        """What was followed, if anything was."""
        dealer, betting = self.dealer, self.dealer.betting
        if player is None or not player.in_round or not player.stack:
            if player and action.verb is FOLD and turns.may_be_folded_away(betting, player):
                dealer.fold_away(player, action.line)
                return Wager(FOLD, 0)
            dealer.enter(turns.judge_inactive(betting, action, player))
            return None
        if not turns.in_turn(player, due):
            if due is not None and betting.openers and not betting.actions:
                turn = openers.judge_wrong_opener(betting, dealer.cards, action, player)
            else:
                turn = turns.judge_out_of_turn(betting, action, player)
            dealer.pass_over(turn, action.line)
            if self.hand.live < 2:
                return None
            wager = judge_wager(betting, action, player)
            dealer.act_unjudged(action, player, wager)
            return wager
        if betting.players < 2:
            dealer.waive(player)
            return None
        wager = judge_wager(betting, action, player)
        dealer.act(action, player, wager)
        return wager

    def finish(self) -> Audit:
        """Nothing can be pushed after this."""
        self.hand.log.has_ended = True
        if self._claims.only_count_stacks(self.hand):
            self._claims.final_stacks = []
            self._claims.unfinished = True
        paid = self._claims.name_a_winner and not self.hand.record.cut
        last = (self._ending or self._last) if paid else None
        dealer = self.dealer
        if self._tracer is None:
            return ending.finish(dealer, self._claims, last)
        following = unannounced_round(dealer.betting)
        glance = glance_of(dealer) if following is None else None
        audit = ending.finish(dealer, self._claims, last)
        if dealer.betting.index == following and not dealer.betting.closed:
            # The ending has opened the round that was due, and has stopped at its start.
            glance = glance_of(dealer)
        audit.steps, audit.glance = self._tracer.steps, glance
        return audit
