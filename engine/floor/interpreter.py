"""Following a dealer's lines one by one, to the plain events of the hand."""

from typing import Final

from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import NOTE, WARNING, Code
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.money import format_amount
from handaudit.engine.core.words import Words
from handaudit.engine.floor import shorthand
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.gestures import (
    Deemed,
    chips_added,
    chips_to_forfeit,
    deem,
    pulled_back,
    was_played_at,
)
from handaudit.engine.floor.jokers import has_a_joker, without_the_joker
from handaudit.engine.floor.left_out import left_out
from handaudit.engine.floor.meanings import stands_for
from handaudit.engine.floor.places import with_names
from handaudit.engine.floor.rulebook import fold_after_pulling_back, short_call
from handaudit.engine.floor.rulings import OF_ORDER, Floor
from handaudit.engine.floor.sizes import plain_action, require_the_pot
from handaudit.engine.floor.wording import action_words, cited, gesture_words
from handaudit.engine.judging.hand import Hand, PlacedError, is_substantial
from handaudit.engine.play.player import Player
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Award,
    Barred,
    Board,
    Chop,
    Dealt,
    Draw,
    Event,
    Holding,
    Muck,
    Post,
    Remark,
    Show,
)
from handaudit.engine.record.hand_record import NO_LIMIT, HandRecord
from handaudit.engine.record.spoken import (
    BY_PLACE,
    NEXT,
    Around,
    Decree,
    Gesture,
    NoFlush,
    Ruling,
    RunAgain,
    Shorthand,
    Slang,
)
from handaudit.engine.record.statements import in_place_of, number_statements

_MOST_RULINGS: Final = 30
_MENDED_AT_ONCE: Final = (
    Code.WRONG_CALL,
    Code.ILLEGAL_CHECK,
    Code.BET_TOO_SMALL,
    Code.BET_TOO_LARGE,
)


class Interpreter:
    """An interpreter plays a dealer's lines on a `Hand`, and raises UnclearError if it cannot."""

    def __init__(self, record: HandRecord, rules: HouseRules, reading: Reading) -> None:
        record = record.before_rulings()
        typed = with_names(record, record.events)
        number_statements(typed)
        self.hand = Hand(record, rules, to_come=typed)
        self.floor = Floor(self.hand)
        self.written: list[Event] = []
        """The lines in full: with names, and with no shorthand."""
        self.sentences: dict[str, Words] = {}
        """What each player's last words or chips of this round were taken for."""
        self._reading = reading
        self._rulings = 0
        self._just_ruled = False
        """Once the play goes on, the chips that a ruling moves are taken to have been moved."""
        self._run = 0
        """The board that the next street goes to."""
        self._runs_again = False
        self._checked_down = 0
        """The line that says `checked down`, while it holds; or else 0."""
        self._open_gesture: tuple[Gesture, Action] | None = None
        """The last gesture and its action, while the next line may still add to them."""
        self._shown_price: int | None = None
        """The figure that lies on the table, where a gesture has made the price another."""
        self._pulled: dict[str, int] = {}
        """What a player whose turn it is has pulled back, before doing anything more."""
        self._pot_bets: dict[Action, Action | Gesture] = {}
        """Each bet that was sized by the pot, as it was written. An early one is sized again."""
        while self.hand.to_come and not self.floor.void_line:
            self._fold_the_absent()
            self._take(self.hand.to_come.pop(0))
        self._fold_the_absent()
        self._check_down(None)
        told_out = record.conventions.from_memory and any(isinstance(e, Show) for e in typed)
        if (told_out or not record.open_ended) and not self.floor.void_line:
            self._imply(None)
        self.release_held()

    @classmethod
    def of(cls, audit: Audit) -> "Interpreter":
        """The hand as its audit took it. The caller may change it, so it is handed out once."""
        kept, audit.interpreter = audit.interpreter, None
        if isinstance(kept, Interpreter):
            return kept
        return cls(audit.record, audit.rules, audit.reading or Reading())

    def _take(self, event: Event) -> None:
        self.hand.statement = event.statement = event.statement or self.hand.statement
        meant = stands_for(self.hand, event, self._run, self._runs_again)
        if meant is None and has_a_joker(event):
            meant = without_the_joker(event)
        if meant is not None:
            self.hand.to_come[:0] = [in_place_of(event, one) for one in meant]
        elif isinstance(event, Ruling):
            self.release_held()
            self._rule(event)
            self._just_ruled = True
        elif isinstance(event, RunAgain):
            self._runs_again = True
        elif isinstance(event, NoFlush):
            self.written.append(event)
        elif isinstance(event, Around):
            self._take_around(event)
        elif isinstance(event, (Action, Gesture)):
            self._take_play(event)
        else:
            self._take_plain(event)

    def _take_around(self, around: Around) -> None:
        hand = self.hand
        self._checked_down = around.line if around.to_the_end else 0
        between_rounds = hand.due() is None or not hand.betting.actions
        if around.to_the_end and between_rounds and not hand.state.game.board_cards:
            # In stud and draw, the checks wait for each round's cards.
            return
        self._go_around(around)

    def _take_play(self, play: Action | Gesture) -> None:
        if self._just_ruled:
            self.floor.over = {}
        if isinstance(play, Gesture) and play.said == FOLD:
            self._check_down(None)
        self._checked_down, self._just_ruled = 0, False
        if play.player == BY_PLACE + NEXT:
            self.release_held()
            play = in_place_of(play, shorthand.for_whoever_is_due(self.hand, play))
        for check in shorthand.checks_before(self.hand, play):
            self._add(check)
        self._play(play)

    def _take_plain(self, event: Event) -> None:
        """The event comes after whatever checks and folds it implies."""
        hand = self.hand
        to_a_player = isinstance(event, (Dealt, Draw)) and not hand.state.game.board_cards
        if (to_a_player or isinstance(event, Board)) and not self._checked_down:
            self._checked_down = shorthand.checked_down_later(hand)
        self._check_down(event)
        if isinstance(event, Chop) and not hand.betting.actions:
            # The folds stop at the blinds if they see that a chop is next.
            hand.to_come.insert(0, event)
            self._go_around(Around(event.line, FOLD))
            hand.to_come.pop(0)
        if isinstance(event, Board):
            event = self._on_its_board(event)
            self._follow_redeal(event)
        self.release_held(event)
        self._imply(event)
        self._add(self._tabled(event) if isinstance(event, Muck) else event)

    def _go_around(self, around: Around) -> None:
        self.release_held()
        for action in shorthand.actions_around(self.hand, around):
            self._add(action)
            self.release_held()
            self._fold_the_absent()

    def _fold_the_absent(self) -> None:
        """An absent player is folded in turn, unless the log gives them an action."""
        hand = self.hand
        if not hand.record.absent or any(isinstance(e, (Post, Dealt)) for e in hand.to_come[:1]):
            return
        acting = {e.player for e in hand.to_come if isinstance(e, (Action, Gesture, Show))}
        while (due := hand.due()) is not None and due.name in {*hand.record.absent} - acting:
            self._add(Action(hand.record.line, due.name, FOLD))

    def _check_down(self, coming: Event | None) -> None:
        if self._checked_down and not self.hand.state.game.board_cards:
            self._check_up_to(shorthand.round_reached(self.hand, coming))
            return
        while self._checked_down and self.hand.due() is not None and not self.hand.betting.price:
            line, events = self.hand.events[-1].line, len(self.hand.events)
            self._go_around(Around(line, CHECK))
            self.hand.open_next_round(line)
            if len(self.hand.events) == events:
                return

    def _check_up_to(self, index: int) -> None:
        """In stud and draw, each round before this one is checked, even if it has no line."""
        hand = self.hand
        for at in range(hand.betting.index, index):
            line = hand.events[-1].line if hand.events else self._checked_down
            if hand.betting.index < at:
                hand.open_next_round(line)
            if hand.due() is not None and not hand.betting.price:
                self._go_around(Around(line, CHECK))

    def _add(self, event: Event, written: bool = True) -> None:
        hand, floor = self.hand, self.floor
        index, price = hand.betting.index, hand.betting.price
        hand.push(event)
        if written:
            self.written.append(event)
        if isinstance(event, Action):
            self._open_gesture = None
            for by_player in (floor.over, floor.short_calls, self.sentences, self._pulled):
                by_player.pop(event.player, None)
        if hand.betting.index > index or isinstance(event, Award):
            floor.over, floor.held, floor.short_calls, self.sentences = {}, [], {}, {}
            self._open_gesture, self._shown_price, floor.early_chips = None, None, {}
        elif hand.betting.price > price:
            self._shown_price = None

    def _imply(self, coming: Event | None) -> None:
        if self.hand.state.conventions.folds_implied and not self.floor.held:
            for event in left_out(self.hand, coming):
                self._add(event)

    def _on_its_board(self, board: Board) -> Board:
        game, boards = self.hand.state.game, self.hand.cards.boards
        if board.board or not self._runs_again:
            self._run = board.board if not self.hand.record.double_board else 0
            return board
        start = game.board_before(game.round_named(board.street) or 0)
        if self._run < len(boards) and len(boards[self._run]) > start:
            self._run += 1
        return Board(board.line, board.street, board.cards, self._run, board.earlier)

    def _tabled(self, muck: Muck) -> Event:
        """In a tournament, a hand that is all-in is live whatever its owner does with it."""
        hand = self.hand
        over = hand.due() is None and any(p.live and not p.stack for p in hand.state.players)
        if hand.record.tournament is None or not over or hand.betting.with_chips > 1:
            return muck
        live = Words("{name} mucks at an all-in, and the hand is still live", muck.player)
        self._note_deemed(muck.line, muck.player, cited(live, Tda.FACE_UP_AT_AN_ALL_IN))
        return Holding(muck.line, muck.player, muck.cards)

    def _rule(self, ruling: Ruling, shown_by: PlacedError | None = None) -> None:
        """A ruling that nobody spoke is `shown_by` what the table did after that slip."""
        spoken = shown_by is None
        self._rulings += 1
        if self._rulings > _MOST_RULINGS:
            raise UnclearError(ruling.line, f"The hand has over {_MOST_RULINGS} rulings.")
        if isinstance(ruling.action, Shorthand):
            at = self.hand.last_action(ruling.subject)
            then = self.hand.before(len(self.hand.events) if at is None else at)
            action = plain_action(then, ruling.action, False)
            ruling = Ruling(ruling.line, ruling.decree, ruling.subject, action)
        if spoken:
            self.written.append(ruling)
        self.sentences.pop(ruling.subject, None)
        self._open_gesture = self._shown_price = None
        self.floor.carry_out(ruling, spoken, shown_by)

    def _follow_redeal(self, board: Board) -> None:
        """A street that came early, or with the wrong number of cards, is dealt again."""
        if not self._reading.table_put_right:
            return
        for slip in self.hand.slips:
            dealt = self.hand.events[slip.at] if slip.at >= 0 else None
            if not isinstance(dealt, Board):
                continue
            if dealt.street == board.street and dealt.board == board.board:
                self._rule(Ruling(board.line, Decree.TAKES_BACK, board.street), slip)
                return

    def _follow_table(self, play: Action | Gesture) -> bool:
        """Make the ruling that this line implies, and say whether that uses up the line."""
        hand = self.hand
        if not self._reading.table_put_right or not hand.slips or hand.slips[-1].at < 0:
            return False
        slip, name = hand.slips[-1], play.player
        code, faulty = slip.finding.code, hand.events[slip.at]
        if isinstance(faulty, Board) and code is Code.EARLY_CARD:
            if any(isinstance(e, Board) and e.street == faulty.street for e in hand.to_come):
                self._rule(Ruling(play.line, Decree.TAKES_BACK, faulty.street), slip)
        elif code in _MENDED_AT_ONCE and slip.at == hand.last_action(name):
            if not any(isinstance(e, (Action, Board)) for e in hand.events[slip.at + 1 :]):
                return self._act_again(play, slip)
        elif code in OF_ORDER and not hand.moved_on(slip.at):
            player = hand.state.by_name.get(name)
            passed_over = player is not None and player.excused
            if passed_over and not is_substantial(hand.amounts_from(slip.at)):
                self._rule(Ruling(play.line, Decree.BACK_TO, name), slip)
        return False

    def _act_again(self, play: Action | Gesture, slip: PlacedError) -> bool:
        """After a check facing a bet the turn is still the player's, but with no right to raise."""
        name = play.player
        if slip.finding.code is Code.ILLEGAL_CHECK:
            self._rule(Ruling(play.line, Decree.BACK_TO, name), slip)
            return False
        action = self._plain(play) if isinstance(play, Action) else None
        if action is None or action.verb is CALL:
            action = Action(play.line, name, CALL)
        self._rule(Ruling(play.line, Decree.ACTION, name, action), slip)
        self.floor.over.pop(name, None)
        self._write(play)
        return True

    def _concedes(self, play: Action | Gesture) -> bool:
        """Whether the line is "fold" said at the showdown, which changes nothing."""
        hand, player = self.hand, self.hand.state.by_name.get(play.player)
        if not isinstance(play, Gesture) or play.said != FOLD or player is None or not player.live:
            return False
        last_round = hand.betting.index + 1 == len(hand.state.game.rounds)
        no_more_betting = last_round or (hand.betting.with_chips < 2 and not hand.betting.purchase)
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
        if not 0 < pulled <= player.bet - self._pulled.get(name, 0):
            has = format_amount(player.bet - self._pulled.get(name, 0))
            raise UnclearError(play.line, f"{name} has {has} in front of them to pull back.")
        if play.said or play.amount is not None or play.pushed is not None:
            return False
        self.floor.over[name] = self.floor.over.get(name, 0) - pulled
        if self.hand.betting.to_call(player):
            self._pulled[name] = self._pulled.get(name, 0) + pulled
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
        self._write(play)
        self.floor.carry_out(forfeit.rulings[0], spoken=False)
        self._open_gesture = None
        self.sentences[name] = Words("{} {}", due.preface, forfeit.sentence)
        self.floor.report(Code.WRONG_CALL, WARNING, play.line, self.sentences[name], name)
        return True

    def _remark(self, gesture: Gesture, why: str, *rules: Tda) -> None:
        """The gesture is no action."""
        done = Words("{name} {}", gesture.player, gesture_words(gesture))
        self.written.append(gesture)
        self.hand.push(Remark(gesture.line, gesture.player, done))
        self.sentences[gesture.player] = cited(Words("{}: {}", done, why), *rules)
        self._note_deemed(gesture.line, gesture.player, self.sentences[gesture.player])

    def _play(self, play: Action | Gesture) -> None:
        hand = self.hand
        if self._concedes(play) or self._only_pulls_back(play) or self._forfeits(play):
            return
        if self._goes_on(play) or self._follow_table(play):
            return
        self.release_held(play)
        self._imply(play)
        player = hand.state.by_name.get(play.player)
        if isinstance(play, (Gesture, Shorthand)) and not (player and player.pending):
            hand.open_next_round(play.line)
        price, pulled = hand.betting.price, self._pulled.get(play.player, 0)
        if isinstance(play, Gesture):
            self._gesture(play)
        else:
            self._act(self._plain(play))
        if _is_sized_by_the_pot(play) and isinstance(last := hand.events[-1], Action):
            self._pot_bets[last] = play
        if pulled and _is_a_fold(play):
            self._hold_to_the_call(play, pulled)
        if self.floor.held:
            changed = hand.betting.price > price
            self.sentences.update(self.floor.answer_held(play.player, changed))

    def _hold_to_the_call(self, fold: Action | Gesture, pulled: int) -> None:
        name, due = fold.player, fold_after_pulling_back(fold.line, fold.player)
        self.floor.short_calls[name], self.floor.over[name] = due, -pulled
        self.floor.report(
            Code.WRONG_CALL, WARNING, fold.line, Words("{}", due.choices[0].sentence), name
        )

    def _write(self, play: Action | Gesture) -> None:
        self.written.append(play if isinstance(play, Gesture) else self._plain(play))

    def _plain(self, action: Action) -> Action:
        if isinstance(action, Shorthand):
            return plain_action(self.hand, action, self.hand.statement in self._reading.rises)
        return action

    def _act(self, action: Action) -> None:
        player = self.hand.state.by_name.get(action.player)
        if player is not None and action.verb is CALL and action.added:
            if action.added != self.hand.betting.to_call(player):
                self._call_another_amount(action, action.added, player)
                return
        self._add(action)

    def _call_another_amount(self, action: Action, added: int, player: Player) -> None:
        """The amount may be the figure that lies on the table, or the total for the round."""
        owed, over = self.hand.betting.to_call(player), 0
        self.written.append(action)
        call = Action(action.line, action.player, CALL, all_in=action.all_in)
        if player.bet + added == self._shown_price:
            action, over = call, added - owed
        elif self._reading.calls_are_totals and added == player.bet + owed:
            action = call
            message = Words(
                "`calls {chips}` is ambiguous. It is taken as {name}'s total for the "
                "round, so the call adds {chips}.",
                added,
                player.name,
                owed,
            )
            self.floor.report(Code.MISNAMED_ACTION, WARNING, action.line, message, player.name)
        self._add(action, written=False)
        self.floor.over[action.player] = over

    def _gesture(self, gesture: Gesture) -> None:
        hand, line, name = self.hand, gesture.line, gesture.player
        player = hand.state.by_name.get(name)
        self.written.append(gesture)
        if player is None or not player.in_round or not player.stack:
            self._add(Action(line, name, FOLD if gesture.said == FOLD else CALL), written=False)
            return
        if gesture.said == "pot" and hand.record.stakes.structure != NO_LIMIT:
            require_the_pot(hand, line)
        if name in self._pulled:
            gesture = _after_pulling(gesture, self._pulled[name] + pulled_back(gesture, player))
        deemed = deem(hand.betting, gesture, player)
        action = deemed.action
        if action is not None and gesture.pushed is not None:
            shown = player.bet + (chips_added(gesture, player) or 0)
            if was_played_at(hand, shown, action, gesture):
                self._add(Action(line, name, BET_OR_RAISE, to=shown), written=False)
                stands = Words("{name}'s bet stands at {chips}, as it was played", name, shown)
                self._note_deemed(line, name, cited(stands, Tda.WRONG_BETS))
                return
        done = Words("{name} {}", name, gesture_words(gesture))
        hand.push(Remark(line, name, done))
        if action is None:
            hand.push(Barred(line, name, Tda.INVALID_DECLARATIONS))
            sentence = cited(Words("{}: {}", done, deemed.why), *deemed.rules)
        else:
            sentence = self._act_as_deemed(gesture, player, deemed, done)
        self.sentences[name] = sentence
        self._note_deemed(line, name, sentence)

    def _note_deemed(self, line: int, name: str, sentence: Words) -> None:
        self.floor.report(Code.DEEMED_ACTION, NOTE, line, sentence, name)

    def _act_as_deemed(
        self, gesture: Gesture, player: Player, deemed: Deemed, done: Words
    ) -> Words:
        """Play the action, note the chips that are over or short, and give the sentence for it."""
        betting, name, pushed = self.hand.betting, player.name, chips_added(gesture, player)
        forfeit = chips_to_forfeit(betting, gesture, player)
        bet, owed = player.bet, betting.to_call(player)
        if pushed is not None and bet + pushed == self._shown_price and not gesture.said:
            call = Action(gesture.line, name, CHECK_OR_CALL)
            deemed = Deemed(call, "it matches the chips before it", (Tda.BET_PUT_RIGHT,))
            action, added = call, owed
        else:
            assert deemed.action is not None
            action = deemed.action
            added = judge_wager(betting, action, player).added
        self._add(action, written=False)
        only_declared = gesture.said in (BET, RAISE) and gesture.amount is None
        if pushed is not None or (only_declared and action.verb in (BET, RAISE)):
            self.floor.over[name] = (pushed or 0) - added
        if pushed is not None and pushed > owed and pushed != added and len(gesture.chips) != 1:
            self._shown_price = bet + pushed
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
        self._write(play)
        return True

    def _give_the_amount(self, first: Gesture, action: Action, play: Action | Gesture) -> None:
        """A bet or raise was only declared, so it is played again with this line's amount."""
        if isinstance(play, Action):
            play = Gesture(play.line, play.player, amount=self._plain(play).to, said=RAISE)
        self.floor.findings.pop()
        self.written.remove(first)
        others = [event for event in self.hand.events if event is not action]
        told = [e for e in others if isinstance(e, Remark) and e.statement == first.statement]
        self.hand.rewrite([event for event in others if event not in told])
        whole = Gesture(play.line, play.player, first.said, play.amount, play.pushed, play.chips)
        self._gesture(in_place_of(play, _after_pulling(whole, first.pulled or play.pulled)))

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

    def release_held(self, coming: Event | None = None) -> None:
        """Play the early actions whose turns have come, but for one that is written again."""
        floor = self.floor
        while (due := self.hand.due()) is not None:
            action = next((held for held in floor.held if held.player == due.name), None)
            if action is None:
                return
            if isinstance(coming, (Action, Gesture)) and coming.player == due.name:
                self._compare(self._sized_again(action, due), coming)
                floor.held.remove(action)
                return
            floor.held.remove(action)
            paid, was, action = due.paid, action, self._sized_again(action, due)
            self._add(action, written=False)
            if action is not was and _has_chips(self._pot_bets[was]):
                floor.over[due.name] = floor.early_chips.get(due.name, 0) - (due.paid - paid)
            binds = "'s fold binds" if action.verb is FOLD else " is held to it, as nothing changed"
            early = Words("{name} acted out of turn. {name}{}", action.player, action.player, binds)
            self.sentences[action.player] = cited(early, *self._rules_of_early_action())

    def _rules_of_early_action(self) -> list[Tda]:
        """The book's rule is for three players or more."""
        return [Tda.EARLY_ACTION] if len(self.hand.state.players) > 2 else []

    def _sized_again(self, early: Action, player: Player) -> Action:
        """An early bet of the pot is of the pot as it is when the turn comes."""
        said = self._pot_bets.get(early)
        if isinstance(said, Gesture):
            return in_place_of(early, deem(self.hand.betting, said, player).action or early)
        return early if said is None else in_place_of(early, self._plain(said))

    def _compare(self, early: Action, again: Action | Gesture) -> None:
        betting, player = self.hand.betting, self.hand.state.by_name[early.player]
        later = (
            deem(betting, again, player).action
            if isinstance(again, Gesture)
            else self._plain(again)
        )
        one, other = (judge_wager(betting, action, player) for action in (early, later or early))
        if (one.verb, one.added) != (other.verb, other.added) and not one.faults:
            message = Words(
                "The action has not changed, so {name} was held to line {}", player.name, early.line
            )
            message = cited(message, *self._rules_of_early_action())
            self.floor.report(Code.RULING_DIFFERS, WARNING, again.line, message, player.name)


def _is_a_fold(play: Action | Gesture) -> bool:
    return (play.said if isinstance(play, Gesture) else play.verb) == FOLD


def _is_sized_by_the_pot(play: Action | Gesture) -> bool:
    if isinstance(play, Gesture):
        return play.said == "pot"
    return isinstance(play, Shorthand) and play.slang is Slang.POT and play.to is None


def _has_chips(play: Action | Gesture) -> bool:
    return not isinstance(play, Gesture) or play.pushed is not None


def _after_pulling(gesture: Gesture, pulled: int) -> Gesture:
    line, name = gesture.line, gesture.player
    whole = Gesture(line, name, gesture.said, gesture.amount, gesture.pushed, gesture.chips)
    whole.pulled = pulled
    return in_place_of(gesture, whole)


def _repeats(play: Action, action: Action) -> bool:
    """Whether a line only spells out the action that a gesture was taken for."""
    same_kind = (play.verb is CALL) == (action.verb is CALL) and play.verb is not FOLD
    return same_kind and play.to in (None, action.to)
