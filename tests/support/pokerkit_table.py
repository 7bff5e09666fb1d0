"""Random hands of stud and draw, dealt and paid by PokerKit and written as a dealer would."""

import warnings
from collections import Counter

import pokerkit
from pokerkit import Automation

from tests.support import evaluator
from tests.support.nights import NAMES

# Every amount is a multiple of this, so that no split leaves an odd chip.
CHIP = 120
# The ante, the bring-in or the blinds, and the sizes of the bets.
_STUD = (CHIP, CHIP, 4 * CHIP, 8 * CHIP)
_LIMIT = (0, (CHIP, 2 * CHIP), 2 * CHIP, 4 * CHIP)
_BIG_BET = (0, (CHIP, 2 * CHIP), 2 * CHIP)


class _FiveCardDraw(pokerkit.NoLimitDeuceToSevenLowballSingleDraw):
    hand_types = (pokerkit.StandardHighHand,)


GAMES = {
    "stud": (pokerkit.FixedLimitSevenCardStud, _STUD),
    "stud-hi-lo": (pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter, _STUD),
    "razz": (pokerkit.FixedLimitRazz, _STUD),
    "five-card-draw": (_FiveCardDraw, _BIG_BET),
    "2-7-single-draw": (pokerkit.NoLimitDeuceToSevenLowballSingleDraw, _BIG_BET),
    "2-7-triple-draw": (pokerkit.FixedLimitDeuceToSevenLowballTripleDraw, _LIMIT),
    "badugi": (pokerkit.FixedLimitBadugi, _LIMIT),
}
_AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)


class PokerKitHand:
    """`lines` are its log, and `nets` what PokerKit paid."""

    def __init__(self, rng, game):
        kind, sizes = GAMES[game]
        self.rng, self.stud = rng, sizes is _STUD
        self.names = rng.sample(NAMES, rng.randint(2, 6 if self.stud else 4))
        stacks = [CHIP * rng.randint(3, rng.choice([20, 100, 300])) for _ in self.names]
        self.state = kind(_AUTOMATIC, True, *sizes)(stacks, len(stacks))
        self.deck = rng.sample(evaluator.DECK, 52)
        self.aggression, self.short_all_in = rng.choice([0.15, 0.3, 0.5]), False
        self.round = self.matched = 0
        self.lines = [_game_line(game, sizes), "hand 1"]
        self.lines += [f"seat {at + 1} {self.names[at]} {stack}" for at, stack in enumerate(stacks)]
        self.lines += [] if self.stud else [f"button {len(stacks)}"]
        self.lines += self._posts()
        with warnings.catch_warnings(action="ignore"):
            while self.state.status:
                self._step()
        self.lines += self._awards()
        self.nets = dict(zip(self.names, self.state.payoffs, strict=True))

    def _say(self, index, words):
        self.lines.append(f"{self.names[index]}: {words}")

    def _posts(self):
        for post in self.state.operations:
            if isinstance(post, pokerkit.AntePosting | pokerkit.BlindOrStraddlePosting):
                blind = "small blind" if post.amount == CHIP else "big blind"
                kind = "ante" if self.stud else blind
                yield f"{self.names[post.player_index]}: posts {kind} {post.amount}"

    def _step(self):
        state = self.state
        if state.street_index != self.round:
            self.round, self.short_all_in = state.street_index, False
        if state.can_burn_card("??"):
            state.burn_card("??")
        elif state.stand_patter_or_discarder_index is not None:
            self._draw(state.stand_patter_or_discarder_index)
        elif state.hole_dealee_index is not None:
            index = state.hole_dealee_index
            cards = [self.deck.pop() for _ in state.hole_dealing_statuses[index]]
            state.deal_hole("".join(cards), index)
            self._say(index, f"dealt {' '.join(cards)}")
        elif state.actor_index is not None:
            self._act(state.actor_index)
        else:
            state.show_or_muck_hole_cards(True)

    def _draw(self, index):
        held = [repr(card) for card in self.state.hole_cards[index]]
        cards = self.rng.sample(held, self.rng.choice([0, 1, 1, 2, 2]))
        self.state.stand_pat_or_discard("".join(cards))
        self._say(index, f"discards {' '.join(cards)}" if cards else "stands pat")

    def _act(self, index):
        state, roll = self.state, self.rng.random()
        price, least = max(state.bets), state.min_completion_betting_or_raising_to_amount
        # Houses differ on the cap and on what follows a short all-in, so neither is reached.
        free = state.completion_betting_or_raising_count < 3 and not self.short_all_in
        covered = max(state.stacks[at] + state.bets[at] for at in self._others(index))
        if least is not None and free and roll < self.aggression and least < covered:
            most = min(state.max_completion_betting_or_raising_to_amount, 3 * least)
            total = self.rng.randrange(least, most + 1, CHIP)
            completes = (
                self.stud and not self.round and not state.completion_betting_or_raising_count
            )
            state.complete_bet_or_raise_to(total)
            words = "completes to" if completes else "raises to" if price else "bets"
            self.short_all_in = not state.stacks[index]
            self._say(index, f"{words} {total}")
        elif state.can_post_bring_in():
            self._say(index, f"brings in {state.post_bring_in().amount}")
        elif state.checking_or_calling_amount and roll > 0.8:
            self.matched = sorted(state.bets)[-2]
            state.fold()
            self._say(index, "folds")
        else:
            amount = state.check_or_call().amount
            self._say(index, f"calls {amount}" if amount else "checks")

    def _others(self, index):
        return [at for at, live in enumerate(self.state.statuses) if live and at != index]

    def _awards(self):
        state, won = self.state, Counter()
        for done in state.operations:
            if isinstance(done, pokerkit.ChipsPushing):
                won.update(dict(zip(self.names, done.amounts, strict=True)))
        shown = {
            done.player_index: " ".join(map(repr, done.hole_cards))
            for done in state.operations
            if isinstance(done, pokerkit.HoleCardsShowingOrMucking)
        }
        if not shown:
            # It leaves the last player's own bet in front of them, and pushes only the rest.
            won[won.most_common(1)[0][0]] += self.matched
        lines = [f"{self.names[index]}: shows {cards}" for index, cards in shown.items()]
        return lines + [f"{name}: wins {amount}" for name, amount in won.items() if amount]


def _game_line(game, sizes):
    if sizes is _STUD:
        return f"game {game} fixed-limit {sizes[2]}/{sizes[3]} ante {sizes[0]} bring-in {sizes[1]}"
    if sizes is _LIMIT:
        return f"game {game} fixed-limit {sizes[2]}/{sizes[3]}"
    return f"game {game} no-limit {CHIP}/{2 * CHIP}"
