"""Following a player's words and chips, which may run over several lines."""

from typing import Protocol

from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.words import Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.gestures import (
    Deemed,
    chips_added,
    chips_to_forfeit,
    deem,
    pulled_back,
    was_played_at,
)
from handaudit.engine.floor.rulings.rewriting import Floor
from handaudit.engine.floor.rulings.rulebook import fold_after_pulling_back, short_call
from handaudit.engine.floor.sizes import require_the_pot
from handaudit.engine.floor.wording import action_words, cited, gesture_words
from handaudit.engine.play.player import Player
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Barred,
    Event,
    Remark,
)
from handaudit.engine.record.hand_record import NO_LIMIT
from handaudit.engine.record.spoken import Gesture
from handaudit.engine.record.statements import in_place_of


class Interpreting(Protocol):
    """What the follower needs of the interpreter."""

    def add(self, event: Event, written: bool = True) -> None: ...

    def plain(self, action: Action) -> Action: ...

    def write(self, play: Action | Gesture) -> None: ...


class GestureFollower:
    """It plays the action that each gesture amounts to, and says why."""

    def __init__(
        self,
        interpreter: Interpreting,
        floor: Floor,
        written: list[Event],
        sentences: dict[str, Words],
    ) -> None:
        self._interpreter = interpreter
        self.hand, self.floor = floor.hand, floor
        self.written, self.sentences = written, sentences
        self._open_gesture: tuple[Gesture, Action] | None = None
        """The last gesture and its action, while the next line may still add to them."""
        self.shown_price: int | None = None
        """The figure that lies on the table, where a gesture has made the price another."""
        self.pulled: dict[str, int] = {}
        """What a player whose turn it is has pulled back, before doing anything more."""

    def close(self) -> None:
        """No later line can add to the last gesture."""
        self._open_gesture = None

    def is_no_new_action(self, play: Action | Gesture) -> bool:
        """Follow the line if it is no action of its own, and say whether it was such a line."""
        return (
            self._concedes(play)
            or self._only_pulls_back(play)
            or self._forfeits(play)
            or self._goes_on(play)
        )

    def follow(self, gesture: Gesture) -> None:
        hand, line, name = self.hand, gesture.line, gesture.player
        player = hand.state.by_name.get(name)
        self.written.append(gesture)
        if player is None or not player.in_round or not player.stack:
            self._interpreter.add(
                Action(line, name, FOLD if gesture.said == FOLD else CALL), written=False
            )
            return
        if gesture.said == "pot" and hand.record.stakes.structure != NO_LIMIT:
            require_the_pot(hand, line)
        if name in self.pulled:
            gesture = _after_pulling(gesture, self.pulled[name] + pulled_back(gesture, player))
        deemed = deem(hand.betting, gesture, player)
        action = deemed.action
        if action is not None and gesture.pushed is not None:
            shown = player.bet + (chips_added(gesture, player) or 0)
            if was_played_at(hand, shown, action, gesture):
                self._interpreter.add(Action(line, name, BET_OR_RAISE, to=shown), written=False)
                stands = Words("{name}'s bet stands at {chips}, as it was played", name, shown)
                self.note(line, name, cited(stands, Tda.WRONG_BETS))
                return
        done = Words("{name} {}", name, gesture_words(gesture))
        hand.push(Remark(line, name, done))
        if action is None:
            hand.push(Barred(line, name, Tda.INVALID_DECLARATIONS))
            sentence = cited(Words("{}: {}", done, deemed.why), *deemed.rules)
        else:
            sentence = self._act_as_deemed(gesture, player, deemed, done)
        self.sentences[name] = sentence
        self.note(line, name, sentence)

    def note(self, line: int, name: str, sentence: Words) -> None:
        self.floor.report(Code.DEEMED_ACTION, NOTE, line, sentence, name)

    def _act_as_deemed(
        self, gesture: Gesture, player: Player, deemed: Deemed, done: Words
    ) -> Words:
        """Play the action, note the chips that are over or short, and give the sentence for it."""
        betting, name, pushed = self.hand.betting, player.name, chips_added(gesture, player)
        forfeit = chips_to_forfeit(betting, gesture, player)
        bet, owed = player.bet, betting.to_call(player)
        if pushed is not None and bet + pushed == self.shown_price and not gesture.said:
            call = Action(gesture.line, name, CHECK_OR_CALL)
            deemed = Deemed(call, "it matches the chips before it", (Tda.BET_PUT_RIGHT,))
            action, added = call, owed
        else:
            assert deemed.action is not None
            action = deemed.action
            added = judge_wager(betting, action, player).added
        self._interpreter.add(action, written=False)
        only_declared = gesture.said in (BET, RAISE) and gesture.amount is None
        if pushed is not None or (only_declared and action.verb in (BET, RAISE)):
            self.floor.over[name] = (pushed or 0) - added
        if pushed is not None and pushed > owed and pushed != added and len(gesture.chips) != 1:
            self.shown_price = bet + pushed
        if deemed.may_forfeit:
            self.floor.short_calls[name] = short_call(gesture.line, name, forfeit, owed)
        self._open_gesture = gesture, action
        calls = action.verb in (CALL, CHECK_OR_CALL)
        taken = Words("calls {chips}", added) if calls else action_words(action)
        return cited(Words("{}, and so {}: {}", done, taken, deemed.why), *deemed.rules)

    def _goes_on(self, play: Action | Gesture) -> bool:
        """Whether the line only finishes the same player's words or chips of the line before."""
        if self._open_gesture is None or self._open_gesture[0].player != play.player:
            return False
        first, action = self._open_gesture
        due, name = self.hand.due(), play.player
        if due is not None and due.name == name and not self.floor.over.get(name):
            return False
        if first.said in (BET, RAISE) and first.pushed is None and first.amount is None:
            self._give_the_amount(first, action, play)
            return True
        if isinstance(play, Gesture):
            self._add_chips(first, action, play.pushed or 0)
        elif _repeats(play, action):
            self.floor.over.pop(name, None)
        else:
            return False
        self.floor.short_calls.pop(name, None)
        self._interpreter.write(play)
        return True

    def _give_the_amount(self, first: Gesture, action: Action, play: Action | Gesture) -> None:
        """A bet or raise was only declared, so it is played again with this line's amount."""
        if isinstance(play, Action):
            play = Gesture(
                play.line, play.player, amount=self._interpreter.plain(play).to, said=RAISE
            )
        self.floor.findings.pop()
        # `first` may be a copy of what was written, with the chips that were pulled back before it.
        gestures = (event for event in self.written if isinstance(event, Gesture))
        self.written.remove(next(one for one in gestures if one.statement == first.statement))
        others = [event for event in self.hand.events if event is not action]
        told = [e for e in others if isinstance(e, Remark) and e.statement == first.statement]
        self.hand.rewrite([event for event in others if event not in told])
        whole = Gesture(play.line, play.player, first.said, play.amount, play.pushed, play.chips)
        self.follow(in_place_of(play, _after_pulling(whole, first.pulled or play.pulled)))

    def _add_chips(self, first: Gesture, action: Action, pushed: int) -> None:
        """More chips pay what the action still owes, and cannot change it."""
        name, over = first.player, self.floor.over
        if first.pushed is None and name not in over:
            then = self.hand.before(self.hand.events.index(action))
            over[name] = -judge_wager(then.betting, action, then.state.by_name[name]).added
        paid_up = over.get(name, 0) >= 0
        over[name] = over.get(name, 0) + pushed
        if paid_up and pushed:
            string = Words(
                "{name}'s action is what came first: more chips after it are a string bet", name
            )
            earlier = self.sentences.get(name, "")
            self.sentences[name] = Words("{} {}", earlier, cited(string, Tda.STRING_BETS))

    def _concedes(self, play: Action | Gesture) -> bool:
        """Whether the line is "fold" said at the showdown, which changes nothing."""
        hand, player = self.hand, self.hand.state.by_name.get(play.player)
        if not isinstance(play, Gesture) or play.said != FOLD or player is None or not player.live:
            return False
        is_all_in = hand.betting.with_chips < 2 and not hand.betting.purchase
        no_more_betting = hand.is_in_the_last_round() or is_all_in
        if hand.state.live < 2 or hand.waited_for() is not None or not no_more_betting:
            return False
        self._remark(
            play, "at the showdown that binds nobody, and the cards speak", Tda.CARDS_SPEAK
        )
        return True

    def _only_pulls_back(self, play: Action | Gesture) -> bool:
        """Whether the line takes chips back and does no more, which leaves the turn where it is."""
        player = self.hand.state.by_name.get(play.player)
        if not isinstance(play, Gesture) or not play.pulled or player is None:
            return False
        name, pulled = player.name, pulled_back(play, player)
        if not 0 < pulled <= player.bet - self.pulled.get(name, 0):
            has = format_amount(player.bet - self.pulled.get(name, 0))
            raise UnclearError(play.line, f"{name} has {has} in front of them to pull back.")
        if play.said or play.amount is not None or play.pushed is not None:
            return False
        self.floor.over[name] = self.floor.over.get(name, 0) - pulled
        if self.hand.betting.to_call(player):
            self.pulled[name] = self.pulled.get(name, 0) + pulled
            self._remark(play, "that binds them to call or raise", Tda.EARLIER_CHIPS)
        else:
            self._remark(play, "chips that have been bet stay in")
        return True

    def _forfeits(self, play: Action | Gesture) -> bool:
        """Whether the line is a fold straight after a short call that the floor may let go."""
        name, due = play.player, self.floor.short_calls.get(play.player)
        if due is None or len(due.choices) < 2 or not _is_a_fold(play):
            return False
        if self._open_gesture is None or self._open_gesture[0].player != name:
            return False
        forfeit = due.choices[-1]
        self._interpreter.write(play)
        self.floor.carry_out(forfeit.rulings[0], spoken=False)
        self.close()
        self.sentences[name] = Words("{} {}", due.preface, forfeit.sentence)
        self.floor.report(Code.WRONG_CALL, WARNING, play.line, self.sentences[name], name)
        return True

    def _remark(self, gesture: Gesture, why: str, *rules: Tda) -> None:
        """The gesture is no action."""
        done = Words("{name} {}", gesture.player, gesture_words(gesture))
        self.written.append(gesture)
        self.hand.push(Remark(gesture.line, gesture.player, done))
        self.sentences[gesture.player] = cited(Words("{}: {}", done, why), *rules)
        self.note(gesture.line, gesture.player, self.sentences[gesture.player])

    def hold_to_the_call(self, fold: Action | Gesture, pulled: int) -> None:
        """A player who has pulled chips back may not fold."""
        if not pulled or not _is_a_fold(fold):
            return
        name, due = fold.player, fold_after_pulling_back(fold.line, fold.player)
        self.floor.short_calls[name], self.floor.over[name] = due, -pulled
        self.floor.report(
            Code.WRONG_CALL, WARNING, fold.line, Words("{}", due.choices[0].sentence), name
        )


def _is_a_fold(play: Action | Gesture) -> bool:
    return (play.said if isinstance(play, Gesture) else play.verb) == FOLD


def _after_pulling(gesture: Gesture, pulled: int) -> Gesture:
    line, name = gesture.line, gesture.player
    whole = Gesture(line, name, gesture.said, gesture.amount, gesture.pushed, gesture.chips)
    whole.pulled = pulled
    return in_place_of(gesture, whole)


def _repeats(play: Action, action: Action) -> bool:
    """Whether a line only spells out the action that a gesture was taken for."""
    same_kind = (play.verb is CALL) == (action.verb is CALL) and play.verb is not FOLD
    return same_kind and play.to in (None, action.to)
