"""Snapshots of the table after each event, for showing a hand step by step."""

from handaudit.engine.audit import Choices, Step
from handaudit.engine.core.cards import UNKNOWN, Cards
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.card_tracker import CardTracker
from handaudit.engine.play.state import HandState
from handaudit.engine.record.events import ANTE, Action, Award, Event, Post, PostKind, Refund, Verb


class Tracer:
    def __init__(self, hand: HandState, cards: CardTracker) -> None:
        self._hand = hand
        self._cards = cards
        self._returned: dict[str, int] = {}
        self._won: dict[str, int] = {}
        self._round = 0
        self._reported = 0
        self.steps: list[Step] = []

    def posts(self, taken: list[tuple[Post, int]], betting: BettingRound) -> None:
        """The forced bets are judged together, so their steps are worked backwards."""
        for at, (post, amount) in enumerate(taken):
            step = self._step(post, betting, post.kind, amount, None)
            for later, chips in taken[at + 1 :]:
                stack = step.stacks[later.player]
                step.stacks[later.player] = None if stack is None else stack + chips
                step.pot -= chips
                if later.kind != ANTE:
                    step.bets[later.player] = max(0, step.bets[later.player] - chips)
            step.all_in = [name for name in step.all_in if step.stacks[name] == 0]
            step.price = max(step.bets.values())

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
                self._round = betting.index
                self._returned[event.player] = event.amount
        elif isinstance(event, Award):
            self._won[event.player] = self._won.get(event.player, 0) + (event.amount or 0)
            top, second = sorted((p.bet for p in self._hand.players), reverse=True)[:2]
            if not self._returned and top > second and not betting.purchase:
                self._round = betting.index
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
        hand = self._hand
        if betting.index != self._round:
            self._returned = {}
        back, won = self._returned, self._won
        stacks: dict[str, int | None] = {}
        for player in hand.players:
            start = player.seat.stack
            gained = back.get(player.name, 0) + won.get(player.name, 0)
            stacks[player.name] = None if start is None else start - player.paid + gained
        showing = self._showing(betting)
        step = Step(
            event=event,
            street=betting.name,
            verb=verb,
            added=added,
            pot=hand.pot - sum(back.values()),
            price=betting.price,
            stacks=stacks,
            bets={p.name: 0 if won else p.bet - back.get(p.name, 0) for p in hand.players},
            out=[player.name for player in hand.players if not player.live or player.mucked],
            all_in=[
                p.name for p in hand.players if p.live and not p.stack and p.name not in back | won
            ],
            boards=list(self._cards.boards),
            showing=showing,
            held={}
            if hand.game.board_cards
            else {p.name: self._held(p.name, showing) for p in hand.players},
            choices=choices,
            reported=hand.log.findings[self._reported :],
        )
        self._reported = len(hand.log.findings)
        self.steps.append(step)
        return step

    def _showing(self, betting: BettingRound) -> dict[str, Cards]:
        """A card that has not come yet is left out, and one that was never logged is `??`."""
        showing: dict[str, Cards] = {}
        for player in [] if self._hand.game.has_button else self._hand.players:
            dealt = self._cards.last_dealt(player.name)
            if player.live:
                dealt = max(dealt, betting.index if betting.actions else betting.index - 1)
            showing[player.name] = self._cards.showing(player.name, dealt)
        return showing

    def _held(self, name: str, showing: dict[str, Cards]) -> Cards:
        """A stud hand has its down-cards first."""
        game, cards, up = self._hand.game, self._cards.of(name).cards, showing.get(name, ())
        down = tuple(card for card in cards if card not in up)
        size = game.hole_cards
        if not game.has_button:
            last = max(len(up) - 1, self._cards.last_dealt(name))
            size = max(game.hole_cards_by(last), len(cards))
        return down + (UNKNOWN,) * (size - len(down) - len(up)) + up
