"""Keeping a snapshot of the table after each event, for showing a hand step by step."""

from handaudit.engine.audit import Choices, Step
from handaudit.engine.judging.snapshot import snapshot_of
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import ANTE, Action, Award, Event, Post, PostKind, Refund, Verb


class Tracer:
    """A tracer makes the steps of a hand, in which chips move when the log says that they do."""

    def __init__(self, hand: HandState, cards: CardTracker) -> None:
        self._hand = hand
        self._cards = cards
        self._returned: dict[str, int] = {}
        self._returned_in = 0
        """The round in which those bets went back."""
        self._won: dict[str, int] = {}
        self._reported = 0
        self.steps: list[Step] = []

    def posts(self, taken: list[tuple[Post, int]], betting: BettingRound) -> None:
        """The forced bets are judged together, so their steps are worked backwards."""
        for at, (post, amount) in enumerate(taken):
            step = self._step(post, betting, post.kind, amount, None)
            places = {place.name: place for place in step.places}
            for later, chips in taken[at + 1 :]:
                place = places[later.player]
                step.pot -= chips
                if place.stack is not None:
                    place.stack += chips
                if later.kind != ANTE:
                    place.bet = max(0, place.bet - chips)
            for place in step.places:
                place.all_in = place.all_in and place.stack == 0
            step.price = max(place.bet for place in step.places)

    def action(
        self,
        action: Action,
        betting: BettingRound,
        verb: Verb | None,
        added: int,
        choices: Choices | None,
    ) -> None:
        self._step(action, betting, verb, added, choices)

    def event(self, event: Event, betting: BettingRound) -> None:
        if isinstance(event, Refund) and event.player in self._hand.by_name:
            if self._hand.by_name[event.player].bet >= event.amount:
                self._returned_in = betting.index
                self._returned[event.player] = event.amount
        elif isinstance(event, Award):
            self._won[event.player] = self._won.get(event.player, 0) + (event.amount or 0)
            top, second = sorted((p.bet for p in self._hand.players), reverse=True)[:2]
            if not self._returned and top > second and not betting.purchase:
                self._returned_in = betting.index
                self._returned = {p.name: top - second for p in self._hand.players if p.bet == top}
        self._step(event, betting, None, 0, None)

    def _step(
        self,
        event: Event,
        betting: BettingRound,
        verb: Verb | PostKind | None,
        added: int,
        choices: Choices | None,
    ) -> Step:
        if betting.index != self._returned_in:
            self._returned = {}
        findings = self._hand.log.findings
        table = snapshot_of(betting, self._cards)
        step = Step(table, event, verb, added, choices, findings[self._reported :])
        self._show_payments(step)
        self._reported = len(findings)
        self.steps.append(step)
        return step

    def _show_payments(self, step: Step) -> None:
        """The engine pays nobody until the end, but a step shows what the log has paid so far."""
        returned, won = self._returned, self._won
        for player in self._hand.players:
            place, start = step.places[player.index], player.seat.stack
            place.stack = None if start is None else start - player.paid
            if won:
                place.bet = 0
            if player.name in returned or player.name in won:
                back = returned.get(player.name, 0)
                step.pot -= back
                place.bet, place.all_in = 0 if won else player.bet - back, False
                if place.stack is not None:
                    place.stack += back + won.get(player.name, 0)
