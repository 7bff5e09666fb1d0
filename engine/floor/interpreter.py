"""Following a dealer's lines one by one, to the plain events of the hand."""

from typing import Final

from handaudit.engine.audit import Audit, Reading
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import WARNING, Code
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.core.words import Words
from handaudit.engine.floor import shorthand
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.gesture_follower import GestureFollower
from handaudit.engine.floor.gestures import deem
from handaudit.engine.floor.jokers import has_a_joker, without_the_joker
from handaudit.engine.floor.left_out import left_out
from handaudit.engine.floor.meanings import stands_for
from handaudit.engine.floor.places import with_names
from handaudit.engine.floor.rulings.rewriting import OF_ORDER, Floor
from handaudit.engine.floor.sizes import plain_action
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.playback import PlacedError, Playback
from handaudit.engine.play.player import Player
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    CALL,
    CHECK,
    FOLD,
    Action,
    Award,
    Board,
    Chop,
    Dealt,
    Draw,
    Event,
    Holding,
    Muck,
    Post,
    Show,
)
from handaudit.engine.record.hand_record import HandRecord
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
MENDED_AT_ONCE: Final = (
    Code.WRONG_CALL,
    Code.ILLEGAL_CHECK,
    Code.BET_TOO_SMALL,
    Code.BET_TOO_LARGE,
)
"""A player may put these right by acting again before anyone else does."""


class Interpreter:
    """An interpreter plays a dealer's lines one by one, and raises UnclearError if it cannot."""

    def __init__(self, record: HandRecord, rules: HouseRules, reading: Reading) -> None:
        record = record.before_rulings()
        typed = with_names(record, record.events)
        number_statements(typed)
        self.hand = Playback(record, rules, to_come=typed)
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
        self._gestures = GestureFollower(self, self.floor, self.written, self.sentences)
        self._pot_bets: dict[Action, Action | Gesture] = {}
        """Each bet that was sized by the pot, as it was written. An early one is sized again."""
        while self.hand.to_come and not self.floor.void_line:
            self._fold_the_absent()
            self._take(self.hand.to_come.pop(0))
        self._fold_the_absent()
        self._check_down(None)
        told_to_the_end = record.conventions.from_memory and any(isinstance(e, Show) for e in typed)
        if (told_to_the_end or not record.open_ended) and not self.floor.void_line:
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
            self.add(check)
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
        self.add(self._tabled(event) if isinstance(event, Muck) else event)

    def _go_around(self, around: Around) -> None:
        self.release_held()
        for action in shorthand.actions_around(self.hand, around):
            self.add(action)
            self.release_held()
            self._fold_the_absent()

    def _fold_the_absent(self) -> None:
        """An absent player is folded in turn, unless the log gives them an action."""
        hand = self.hand
        if not hand.record.absent or any(isinstance(e, (Post, Dealt)) for e in hand.to_come[:1]):
            return
        acting = {e.player for e in hand.to_come if isinstance(e, (Action, Gesture, Show))}
        while (due := hand.due()) is not None and due.name in {*hand.record.absent} - acting:
            self.add(Action(hand.record.line, due.name, FOLD))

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

    def add(self, event: Event, written: bool = True) -> None:
        hand, floor = self.hand, self.floor
        index, price = hand.betting.index, hand.betting.price
        hand.push(event)
        if written:
            self.written.append(event)
        if isinstance(event, Action):
            self._gestures.close()
            for by_player in (floor.over, floor.short_calls, self.sentences, self._gestures.pulled):
                by_player.pop(event.player, None)
        if hand.betting.index > index or isinstance(event, Award):
            floor.over, floor.held, floor.short_calls, floor.early_chips = {}, [], {}, {}
            self.sentences.clear()
            self._gestures.close()
            self._gestures.shown_price = None
        elif hand.betting.price > price:
            self._gestures.shown_price = None

    def _imply(self, coming: Event | None) -> None:
        if self.hand.state.conventions.folds_implied and not self.floor.held:
            for event in left_out(self.hand, coming):
                self.add(event)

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
        self._gestures.note(muck.line, muck.player, cited(live, Tda.FACE_UP_AT_AN_ALL_IN))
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
        self._gestures.close()
        self._gestures.shown_price = None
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
        elif code in MENDED_AT_ONCE and slip.at == hand.last_action(name):
            if not any(isinstance(e, (Action, Board)) for e in hand.events[slip.at + 1 :]):
                return self._act_again(play, slip)
        elif code in OF_ORDER and not hand.moved_on(slip.at):
            player = hand.state.by_name.get(name)
            passed_over = player is not None and player.excused
            if passed_over and not hand.has_substantial_action(since=slip.at):
                self._rule(Ruling(play.line, Decree.BACK_TO, name), slip)
        return False

    def _act_again(self, play: Action | Gesture, slip: PlacedError) -> bool:
        """After a check facing a bet the turn is still the player's, but with no right to raise."""
        name = play.player
        if slip.finding.code is Code.ILLEGAL_CHECK:
            self._rule(Ruling(play.line, Decree.BACK_TO, name), slip)
            return False
        action = self.plain(play) if isinstance(play, Action) else None
        if action is None or action.verb is CALL:
            action = Action(play.line, name, CALL)
        self._rule(Ruling(play.line, Decree.ACTION, name, action), slip)
        self.floor.over.pop(name, None)
        self.write(play)
        return True

    def _play(self, play: Action | Gesture) -> None:
        hand = self.hand
        if self._gestures.is_no_new_action(play) or self._follow_table(play):
            return
        self.release_held(play)
        self._imply(play)
        player = hand.state.by_name.get(play.player)
        if isinstance(play, (Gesture, Shorthand)) and not (player and player.pending):
            hand.open_next_round(play.line)
        price, pulled = hand.betting.price, self._gestures.pulled.get(play.player, 0)
        if isinstance(play, Gesture):
            self._gestures.follow(play)
        else:
            self._act(self.plain(play))
        if _is_sized_by_the_pot(play) and isinstance(last := hand.events[-1], Action):
            self._pot_bets[last] = play
        self._gestures.hold_to_the_call(play, pulled)
        if self.floor.held:
            changed = hand.betting.price > price
            self.sentences.update(self.floor.answer_held(play.player, changed))

    def write(self, play: Action | Gesture) -> None:
        self.written.append(play if isinstance(play, Gesture) else self.plain(play))

    def plain(self, action: Action) -> Action:
        if isinstance(action, Shorthand):
            return plain_action(self.hand, action, self.hand.statement in self._reading.rises)
        return action

    def _act(self, action: Action) -> None:
        player = self.hand.state.by_name.get(action.player)
        if player is not None and action.verb is CALL and action.added:
            if action.added != self.hand.betting.to_call(player):
                self._call_another_amount(action, action.added, player)
                return
        self.add(action)

    def _call_another_amount(self, action: Action, added: int, player: Player) -> None:
        """The amount may be the figure that lies on the table, or the total for the round."""
        owed, over = self.hand.betting.to_call(player), 0
        self.written.append(action)
        call = Action(action.line, action.player, CALL, all_in=action.all_in)
        if player.bet + added == self._gestures.shown_price:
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
        self.add(action, written=False)
        self.floor.over[action.player] = over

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
            paid, resized = due.paid, self._sized_again(action, due)
            rules = self._rules_of_early_action()
            self.add(resized, written=False)
            if resized is not action and _has_chips(self._pot_bets[action]):
                floor.over[due.name] = floor.early_chips.get(due.name, 0) - (due.paid - paid)
            binds = (
                "'s fold binds" if resized.verb is FOLD else " is held to it, as nothing changed"
            )
            early = Words("{name} acted out of turn. {name}{}", action.player, action.player, binds)
            self.sentences[action.player] = cited(early, *rules)

    def _rules_of_early_action(self) -> list[Tda]:
        """The book's rule is for three players or more who are still in the hand."""
        return [Tda.EARLY_ACTION] if self.hand.state.live > 2 else []

    def _sized_again(self, early: Action, player: Player) -> Action:
        """An early bet of the pot is of the pot as it is when the turn comes."""
        said = self._pot_bets.get(early)
        if isinstance(said, Gesture):
            return in_place_of(early, deem(self.hand.betting, said, player).action or early)
        return early if said is None else in_place_of(early, self.plain(said))

    def _compare(self, early: Action, again: Action | Gesture) -> None:
        betting, player = self.hand.betting, self.hand.state.by_name[early.player]
        later = (
            deem(betting, again, player).action if isinstance(again, Gesture) else self.plain(again)
        )
        one, other = (judge_wager(betting, action, player) for action in (early, later or early))
        if (one.verb, one.added) != (other.verb, other.added) and not one.faults:
            message = Words(
                "The action has not changed, so {name} was held to line {}", player.name, early.line
            )
            message = cited(message, *self._rules_of_early_action())
            self.floor.report(Code.RULING_DIFFERS, WARNING, again.line, message, player.name)


def _is_sized_by_the_pot(play: Action | Gesture) -> bool:
    if isinstance(play, Gesture):
        return play.said == "pot"
    return isinstance(play, Shorthand) and play.slang is Slang.POT and play.to is None


def _has_chips(play: Action | Gesture) -> bool:
    return not isinstance(play, Gesture) or play.pushed is not None
