"""The dealer moves the chips and the cards. Each judgement is applied here, and nowhere else."""

from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import ERROR, Code, Severity
from handaudit.engine.core.game import Opener
from handaudit.engine.core.words import Words
from handaudit.engine.play import fluffer, openers, turns
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_checks import judge_deck, judge_discards
from handaudit.engine.play.card_tracker import CardTracker, KnownHand, Sighting
from handaudit.engine.play.decision_log import DecisionLog
from handaudit.engine.play.draws import DrawJudgement, cards_thrown
from handaudit.engine.play.forced_bets import ForcedBets, judge_forced_bets, unmatched_ante
from handaudit.engine.play.judgement import Judgement, TurnJudgement, Wager
from handaudit.engine.play.player import Player
from handaudit.engine.play.state import HandState, Uncalled
from handaudit.engine.record.edits import Edit
from handaudit.engine.record.events import BRING_IN, Action, Dealt, Draw, Event, Show


class Dealer:
    """Applies each judgement to the chips and the cards of one hand."""

    def __init__(self, hand: HandState) -> None:
        """Takes the forced bets, and opens the first round."""
        self.hand = hand
        self.cards = CardTracker(hand.game, len(hand.players))
        self.decisions = DecisionLog()
        self.all_in_at = -1
        """How many board cards were out when the betting ended for good."""
        self.burns = 0
        """How many cards the log has burnt since the last street."""
        self.part_shown: list[Show] = []
        self.discards: dict[str, list[Draw]] = {}
        """Those that each player is logged as making."""
        self.dealing_from = 0
        """The last round that the log has named, or has had an action in."""
        self.offer: fluffer.Offer | None = None
        if hand.record.fluffer is not None:
            self.offer = fluffer.judge_offer(hand, self.cards)
            self.see(self.offer)
        if len(hand.players) * self.cards.dealt_each + hand.game.board_cards > len(hand.game.deck):
            self.enter(judge_deck(hand.game, len(hand.players), hand.record.line))
        self.forced = judge_forced_bets(hand)
        self._take(self.forced)
        self.betting = BettingRound(hand, 0)
        self.betting.start_from(self.forced)
        if not hand.game.has_button:
            self._read_up_cards()

    def _take(self, forced: ForcedBets) -> None:
        hand = self.hand
        self.enter(forced)
        for post, amount in forced.taken:
            hand.put_in(hand.by_name[post.player], amount)
        for player in hand.players:
            player.stack = forced.stacks[player.index]
            player.bet = forced.bets[player.index]
            if forced.positions:
                player.position = forced.positions[player.index]
        if forced.antes is not None:
            hand.collections.append(forced.antes)
            for player in forced.all_in_from_antes:
                player.all_in_round = 0
            if (unmatched := unmatched_ante(hand, forced)) is not None:
                forced.antes.bets[unmatched.player.index] -= unmatched.amount
                unmatched.player.bet += unmatched.amount
                hand.give_back(unmatched)

    def enter(self, judgement: Judgement) -> None:
        if judgement.faults or judgement.money_in_doubt:
            self.hand.log.enter(judgement)

    def report(
        self,
        code: Code,
        line: int,
        message: Words,
        player: str | None = None,
        severity: Severity = ERROR,
        meant: list[Edit] | None = None,
    ) -> None:
        """A fault that has no effect to apply."""
        judgement = Judgement()
        judgement.report(code, line, message, player, severity, meant)
        self.enter(judgement)

    def pass_over(self, judgement: TurnJudgement, line: int) -> None:
        self.enter(judgement)
        self.betting.excuse(judgement.excused)
        for player in judgement.withdrawn:
            self.betting.withdraw(player, line)

    def excuse_everyone(self) -> None:
        self.betting.excuse(self.betting.yet_to_act())

    def act(self, action: Action, player: Player, wager: Wager) -> None:
        self.enter(wager)
        self._follow(action, player, wager)

    def act_unjudged(self, action: Action, player: Player, wager: Wager) -> None:
        """Out of turn, an amount cannot be judged: the price may be about to change."""
        self.hand.log.enter_doubts(wager)
        if wager.faults:
            self.doubt_money(action.line)
        self._follow(action, player, wager)

    def doubt_money(self, line: int) -> None:
        doubt = Judgement()
        doubt.money_in_doubt = line
        self.enter(doubt)

    def _follow(self, action: Action, player: Player, wager: Wager) -> None:
        betting = self.betting
        if wager.last_chips:
            player.stack = wager.added
        if wager.verb is not BRING_IN:
            self.decisions.enter(betting, action.line, player, wager.verb, wager.added)
        betting.follow(action, player, wager)
        self.dealing_from = betting.index

    def fold_away(self, player: Player, line: int) -> None:
        """A fold that was nobody's decision."""
        self.betting.withdraw(player, line)

    def kill(self, player: Player, line: int) -> None:
        """The hand is thrown away, which even in a purchase round gives up more than the card."""
        if player.in_round:
            self.betting.withdraw(player, line)
        if player.live:
            self.hand.take_out(player, line, self.betting.index)

    def bar(self, player: Player, rule: Tda) -> None:
        player.barred = rule

    def chop(self, line: int) -> None:
        """Every chip goes back. The last player left in wins a pot of nothing."""
        hand = self.hand
        for player in hand.players:
            if player.paid:
                hand.give_back(Uncalled(player, player.paid, player.paid, None))
            player.bet = player.called_to = 0
            if player.live and hand.live > 1:
                self.kill(player, line)
        hand.collections, self.betting.dead, self.betting.price = [], [], 0

    def waive(self, player: Player) -> None:
        """The last player in a round has nothing to act on."""
        player.pending = False

    def show(self, player: Player) -> None:
        player.shown = not player.mucked

    def muck(self, player: Player, line: int) -> None:
        player.mucked = True
        self.hand.note_leaving(player, line)

    def see(self, sighting: Sighting) -> None:
        self.enter(sighting)
        self.cards.note(sighting)

    def deal_to(self, dealt: Dealt, index: int, sighting: Sighting) -> None:
        """A stud street's cards, or a draw's."""
        self.see(sighting)
        self.cards.dealt.setdefault(dealt.player, {})[index] = dealt.cards
        self.cards.discarded[dealt.player] = 0
        if not self.hand.game.has_button and not self.betting.actions:
            self._read_up_cards()

    def take_back_last_card(self, name: str) -> None:
        """A stud player's last card was exposed, and goes back into the stub."""
        cards = self.cards
        (card,) = cards.dealt[name].pop(cards.last_dealt(name))
        cards.placed.pop(card, None)
        cards.held[name] = KnownHand(tuple([one for one in cards.of(name).cards if one != card]))

    def share_last_card(self, sighting: Sighting) -> None:
        self.see(sighting)
        self.cards.hole_cards = self.hand.game.hole_cards - 1

    def pass_draws(self, judgement: DrawJudgement) -> None:
        betting = self.betting
        self.enter(judgement)
        for player in judgement.passed_over:
            betting.to_draw.remove(player)
            betting.may_yet_draw.append(player)
            self.draw_unseen(player)
        if judgement.passed_over:
            self._reshuffle_if_short()

    def draw_unseen(self, player: Player) -> None:
        """A hand that is on its back already is the one that they ended with."""
        if not player.shown:
            self.cards.draw_unseen(player.name)

    def draw(self, draw: Draw, sighting: Sighting) -> None:
        betting, player = self.betting, self.hand.by_name[draw.player]
        (betting.to_draw if player in betting.to_draw else betting.may_yet_draw).remove(player)
        betting.draws += 1
        self.see(sighting)
        self.cards.stub -= draw.count
        self.cards.discarded[draw.player] = draw.count
        if draw.player in sighting.doubted:
            del self.cards.discarded[draw.player]
        if draw.count:
            self._reshuffle_if_short()

    def _reshuffle_if_short(self) -> None:
        """The last card of a deck is dealt only where the house lets it complete the draw."""
        hand, cards, betting = self.hand, self.cards, self.betting
        if cards.stub > 0:
            return
        if hand.rules.reshuffle == "burns_first":
            # Those who have yet to draw may take whole hands, and one card may be burnt again.
            short = len(betting.to_draw) * cards.hole_cards - cards.stub
            if short < betting.index and not cards.any_exposed():
                if short:
                    cards.reshuffle_burns()
                return
        cards.reshuffle([player.name for player in hand.players if player.live])

    def close_round(self, event: Event | None) -> None:
        """`event` is what ends it."""
        betting = self.betting
        if betting.closed:
            return
        if betting.anyone_excused:
            line = self.hand.record.last_line() if event is None else event.line
            self.pass_over(turns.judge_passed_over(betting, event), line)
        betting.close()

    def open_round(self, index: int, event: Event | None) -> None:
        hand = self.hand
        self.close_round(event)
        if hand.live < 2:
            return
        self.decisions.round_ends(self.betting)
        betting = self.betting = BettingRound(hand, index)
        if betting.with_chips < 2 and self.all_in_at < 0:
            self.all_in_at = hand.game.board_before(index)
        if index == 1:
            for player in hand.players:
                player.saw_flop = player.live
        if hand.game.has_draws or not hand.game.board_cards:
            self._deal_round()
        if hand.game.hands_resize:
            self.resize_hands(index, hand.players)

    def resize_hands(self, index: int, players: list[Player]) -> None:
        """They have had this round's cards, and have made its discards."""
        game, cards = self.hand.game, self.cards
        discards = game.discards_by(index)
        cards.dealt_each = max(cards.dealt_each, game.hole_cards_by(index) + discards)
        for player in players:
            if player.live:
                cards.discard_unseen(player.name, discards)

    def discard(self, draw: Draw) -> None:
        """One that is logged late names cards that were taken to have gone unseen."""
        cards, name = self.cards, draw.player
        logged, held = cards_thrown(self.discards.get(name, [])), cards.of(name)
        unseen = cards.given_up.get(name, 0) - logged
        if unseen:
            cards.held[name], cards.given_up[name] = KnownHand(held.cards + held.perhaps), logged
        self.see(judge_discards(cards, draw))
        cards.given_up[name] = logged + draw.count
        cards.discard_unseen(name, logged + unseen)
        self.discards.setdefault(name, []).append(draw)

    def _deal_round(self) -> None:
        spec, hand, cards = self.betting.spec, self.hand, self.cards
        burn = 1
        if not spec.may_be_shared:
            cards.stub -= burn + spec.board + hand.live * (spec.down + spec.up)
        cards.discarded = {player.name: 0 for player in hand.players} if spec.draw else {}
        if spec.opener is Opener.SHOWING:
            self._read_up_cards()

    def _read_up_cards(self) -> None:
        betting = self.betting
        betting.openers = openers.possible_openers(betting, self.cards)
        if betting.openers:
            betting.turn = betting.openers[0].index
        if betting.spec.pair_doubles and betting.fixed and self.hand.rules.open_pair_doubles:
            betting.may_double = openers.pair_may_be_showing(betting, self.cards)
