"""Carrying out a ruling: the hand's events are rewritten as if they had been played so."""

from dataclasses import replace
from typing import Final

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.citations import Tda
from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding, Severity
from handaudit.engine.core.words import Text, Words
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.rulings.old_blinds import old_stakes
from handaudit.engine.floor.rulings.remedies import Due
from handaudit.engine.floor.rulings.rulebook import ruling_for
from handaudit.engine.floor.wording import cited, ruling_words
from handaudit.engine.judging.playback import PlacedError, Playback
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    ALL_IN,
    BRING_IN,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    Action,
    Barred,
    Board,
    Burn,
    Dealt,
    Event,
    Exposed,
    Holding,
    Killed,
    Pip,
    Post,
    RulingMade,
    SpentBurn,
)
from handaudit.engine.record.spoken import Decree, Ruling
from handaudit.engine.record.statements import in_place_of

OF_ORDER: Final = (Code.OUT_OF_TURN, Code.WRONG_OPENER, Code.WRONG_BRING_IN)
# Chips that nobody had, figures that disagree and a missing street stay wrong whatever is ruled.
_NEVER_STAND: Final = (Code.OVER_STACK, Code.AMOUNT_MISMATCH, Code.MISSING_STREET)


class Floor:
    """The floor carries out rulings on a hand, and keeps track of the chips that they move."""

    def __init__(self, hand: Playback) -> None:
        self.hand = hand
        self.findings: list[Finding] = []
        """The faults that rulings have taken out of the hand, and what there is to say of them."""
        self.held: list[Action] = []
        """Actions out of turn, which bind when their players' turns come."""
        self.early_chips: dict[str, int] = {}
        """What each player put in with such an action."""
        self.over: dict[str, int] = {}
        """The chips that each player has put in this round, less what should be in."""
        self.dead: list[str] = []
        self.void_line = 0
        self.short_calls: dict[str, Due] = {}
        """This round's calls that a player was bound to, and has not made in full."""

    def report(
        self, code: Code, severity: Severity, line: int, words: Words, player: str | None = None
    ) -> None:
        statement = self.hand.statement
        self.findings.append(Finding(code, severity, line, words, player, statement=statement))

    def carry_out(
        self, ruling: Ruling, spoken: bool = True, slip: PlacedError | None = None
    ) -> None:
        """A ruling that is not `spoken` is only what the table did, and excuses nothing."""
        hand = self.hand
        slips, put_in = list(hand.slips), hand.put_in()
        answered = slip or self.fault_answered(ruling)
        if spoken and (objection := self._objection(ruling, answered)):
            self.report(Code.RULING_DIFFERS, WARNING, ruling.line, Words("{}", objection))
        held_before = list(self.held)
        self._rewrite(ruling, answered)
        gone = {slip.key for slip in slips} - {slip.key for slip in hand.slips}
        if answered is not None and answered.key not in hand.record.standing:
            if answered.key in gone or ruling.decree is Decree.VOID:
                severity = WARNING if spoken else ERROR
                self.findings.append(replace(answered.finding, severity=severity, ruled=spoken))
        waiting = {action.player for action in self.held if action not in held_before}
        moved = {} if ruling.decree is Decree.STANDS else hand.put_in()
        for name, amount in moved.items():
            if name in waiting:
                self.early_chips[name] = self.over.pop(name, 0) + put_in[name] - amount
            else:
                self.over[name] = self.over.get(name, 0) + put_in[name] - amount
        if spoken:
            hand.push(RulingMade(ruling.line, text="The floor rules: " + ruling_words(ruling)))

    def answer_held(self, name: str, changed: bool) -> dict[str, Words]:
        """A bet or raise frees every early action but a fold, unless it was one of them."""
        frees = changed and name not in self.early_chips
        freed = [action for action in self.held if frees and action.verb is not FOLD]
        sentences = {}
        for action in freed:
            hand, early = self.hand, action.player
            self.held.remove(action)
            self.over[early] = self.early_chips.get(early, 0)
            heads_up = hand.state.live == 2
            rules = [] if heads_up else [Tda.EARLY_ACTION]
            sentence = "{name} acted out of turn, and is not held to it, as the bet has changed"
            had_a_bet = hand.betting.opening_price or hand.state.by_name[early].bet
            if heads_up and action.verb is CHECK and not had_a_bet:
                rules = [Tda.EARLY_CHECK_HEADS_UP]
                sentence = "{name} checked out of turn heads-up, and so may only call or fold"
                hand.push(in_place_of(action, Barred(action.line, early, rules[0])))
            sentences[early] = cited(Words(sentence, early), *rules)
        return sentences

    def fault_answered(self, ruling: Ruling) -> PlacedError | None:
        """It is the latest fault that the ruling speaks to, unless it is due for an earlier one."""
        hand = self.hand
        latest = next((s for s in reversed(hand.slips) if self._speaks_to(ruling, s)), None)
        if ruling.decree is Decree.STANDS and old_stakes(hand) and hand.is_under_way():
            return next((s for s in hand.slips if s.finding.code is Code.WRONG_BLIND), latest)
        if isinstance(ruling.action, Post):
            own = [slip for slip in hand.slips if slip.finding.player == ruling.subject]
            return next((slip for slip in own if self._speaks_to(ruling, slip)), latest)
        if ruling.decree is Decree.STANDS or hand.slips in ([], [latest]):
            return latest
        likeliest_first = hand.slips if latest is None else [latest, *hand.slips]
        return next((slip for slip in likeliest_first if self._is_due(ruling, slip)), latest)

    def _is_due(self, ruling: Ruling, slip: PlacedError) -> bool:
        due = ruling_for(self.hand, slip)
        return due is not None and any(self._alike(ruling, one, slip) for one in due.rulings())

    def _speaks_to(self, ruling: Ruling, slip: PlacedError) -> bool:
        hand, subject = self.hand, ruling.subject
        event, code = hand.events[slip.at] if slip.at >= 0 else None, slip.finding.code
        if ruling.decree is Decree.STANDS:
            return code not in _NEVER_STAND
        if ruling.decree is Decree.VOID:
            return True
        if ruling.decree is Decree.TAKES_BACK:
            return isinstance(event, Board) and event.street == subject
        if ruling.decree is Decree.GETS_A_CARD:
            return code is Code.WRONG_CARD_COUNT and slip.finding.player == subject
        if isinstance(ruling.action, Post):
            return code is Code.WRONG_BLIND
        if code in {*OF_ORDER, Code.EARLY_CARD} and slip.finding.player != subject:
            passed = [player.name for player in hand.before(slip.at).betting.yet_to_act()]
            acted = hand.has_acted_since(subject, slip.at)
            return subject in passed and (not acted or ruling.decree is Decree.DEAD)
        if ruling.decree is Decree.DEAD:
            return slip.finding.player == subject
        return slip.at == hand.last_action(subject)

    def _objection(self, ruling: Ruling, slip: PlacedError | None) -> Text:
        hand = self.hand
        due = self.short_calls.get(ruling.subject) if slip is None else ruling_for(hand, slip)
        if due is not None:
            right = [*due.rulings(), *due.also_right]
            if any(self._alike(ruling, one, slip) for one in right):
                return ""
            book = due.preface or due.choices[0].sentence
            return Words("The floor's ruling is followed, but the book has another. {}", book)
        if slip is not None or self._changes_nothing(ruling):
            return ""
        if ruling.decree is Decree.VOID and not hand.has_substantial_action():
            exposed = any(isinstance(event, Exposed) for event in hand.events)
            if exposed:
                return ""
        return "The floor's ruling is followed, but the log shows no fault that calls for it."

    def _changes_nothing(self, ruling: Ruling) -> bool:
        due, at = self.hand.due(), self.hand.last_action(ruling.subject)
        if due is not None and due.name == ruling.subject:
            if ruling.decree is Decree.BACK_TO or (due.barred and ruling.action is not None):
                return True
        if ruling.decree is Decree.STANDS:
            return any(self.over.values())
        last = None if at is None else self.hand.events[at]
        same = Ruling(0, Decree.ACTION, ruling.subject, last) if isinstance(last, Action) else None
        return same is not None and self._alike(ruling, same, None)

    def _alike(self, one: Ruling, other: Ruling, slip: PlacedError | None) -> bool:
        if (one.decree, one.subject) != (other.decree, other.subject):
            return False
        if not isinstance(one.action, Action) or not isinstance(other.action, Action):
            return True
        if one.action.verb is FOLD or other.action.verb is FOLD:
            return one.action.verb is other.action.verb
        then = self.hand.before(slip.at if slip else self.hand.last_action(one.subject) or 0)
        player = then.state.by_name[one.subject]
        wagers = [
            judge_wager(then.betting, action, player) for action in (one.action, other.action)
        ]
        return (wagers[0].verb, wagers[0].added) == (wagers[1].verb, wagers[1].added)

    def _rewrite(self, ruling: Ruling, slip: PlacedError | None) -> None:
        hand, name = self.hand, ruling.subject
        if ruling.decree is Decree.VOID:
            self.void_line = ruling.line
        elif ruling.decree is Decree.STANDS:
            self._let_stand(slip)
        elif ruling.decree is Decree.TAKES_BACK:
            self._take_back(ruling)
        elif name not in hand.state.by_name:
            raise UnclearError(ruling.line, f"{name} was not dealt into this hand.")
        elif ruling.decree is Decree.DEAD:
            self._kill(ruling, slip)
        elif ruling.decree is Decree.GETS_A_CARD:
            self._give_a_card(slip)
        elif isinstance(ruling.action, Post):
            self._repost(ruling.action, slip)
        elif ruling.action is not None:
            self._change_action(ruling.action, slip)
        else:
            self._go_back(ruling, slip)

    def _let_stand(self, slip: PlacedError | None) -> None:
        if slip is None:
            return
        hand, record = self.hand, self.hand.record
        old = old_stakes(hand) if slip.finding.code is Code.WRONG_BLIND else None
        if old is not None and hand.is_under_way():
            hand.record = replace(record, stakes=old, level=record.stakes)
        else:
            hand.record = replace(record, standing=(*record.standing, slip.key))
        hand.rewrite(hand.events)

    def _give_a_card(self, slip: PlacedError | None) -> None:
        events = list(self.hand.events)
        if slip is not None and isinstance(short := events[slip.at], Dealt):
            lacking = self.hand.before(slip.at).cards.hand_size(short.player) - len(short.cards)
            whole = Dealt(short.line, short.player, short.cards + (UNKNOWN,) * lacking)
            events[slip.at] = in_place_of(short, whole)
            self.hand.rewrite(events)

    def _take_back(self, ruling: Ruling) -> None:
        events = self.hand.events
        boards = [e for e in events if isinstance(e, Board) and e.street == ruling.subject]
        if not boards:
            raise UnclearError(ruling.line, f"No {ruling.subject} has been dealt.")
        self._cut(events.index(next(one for one in boards if one.board == boards[-1].board)))
        self._set_burns_aside()

    def _set_burns_aside(self) -> None:
        """A house may burn again before a street that is dealt again."""
        events = list(self.hand.events)
        for at in reversed(range(len(events))):
            event = events[at]
            if isinstance(event, Board):
                break
            if isinstance(event, Burn) and not isinstance(event, Exposed):
                events[at] = in_place_of(event, SpentBurn(event.line, event.cards))
                self.hand.rewrite(events)

    def _cut(self, at: int) -> list[Action]:
        """Take back the play from here on, and give the actions before the next card."""
        events, actions = self.hand.events, []
        for event in events[at:]:
            if isinstance(event, Board):
                break
            if isinstance(event, Action):
                actions.append(event)
        kept = [e for e in events[at:] if not isinstance(e, (Action, Board, Pip, Burn, Barred))]
        exposed = [event for event in events[at:] if isinstance(event, Exposed)]
        self.hand.rewrite([*events[:at], *kept, *exposed])
        return actions

    def _go_back(self, ruling: Ruling, slip: PlacedError | None) -> None:
        hand, name = self.hand, ruling.subject
        due = hand.due()
        at = hand.last_action(name) if slip is None else slip.at
        if slip is not None or due is None or due.name != name:
            if at is None:
                raise UnclearError(ruling.line, f"{name} has neither acted nor been passed over.")
            early = [action for action in self._cut(at) if action.player != name]
            self.held[:0] = [action for action in early if action.verb is not BRING_IN]
        if ruling.decree is Decree.NO_RAISE:
            hand.push(Barred(ruling.line, name, Tda.SKIPPED_PLAYER))
        elif slip is not None and slip.finding.code is Code.ILLEGAL_CHECK:
            hand.push(Barred(slip.finding.line, name, Tda.INVALID_DECLARATIONS))

    def _change_action(self, action: Action, slip: PlacedError | None) -> None:
        hand, name = self.hand, action.player
        events, at, due = hand.events, hand.last_action(name), hand.due()
        if action.verb is ALL_IN and hand.state.by_name[name].seat.stack is None:
            raise UnclearError(action.line, f"{name}'s stack is not known, so give the amount.")
        at = slip.at if slip is not None and slip.finding.player == name else at
        if slip is not None and slip.at != at:
            hand.rewrite([*events[: slip.at], action, *events[slip.at :]])
        elif at is None or (slip is None and due is not None and due.name == name and due.barred):
            hand.push(action)
        else:
            old, then = events[at], hand.before(at)
            assert isinstance(old, Action)
            player = then.state.by_name[name]
            paid = judge_wager(then.betting, old, player).added
            if (short := self.short_calls.pop(name, None)) is not None:
                fold = short.choices[-1].rulings[0].action
                paid = (fold.added or 0) if isinstance(fold, Action) else 0
            forfeits = action.verb is FOLD and 0 < paid < then.betting.to_call(player)
            added = paid if forfeits else action.added
            new = Action(old.line, name, action.verb, added, action.to, action.by, action.all_in)
            self._replace(at, new, then)

    def _replace(self, at: int, action: Action, then: Playback) -> None:
        """The calls of an action follow it. One that has nothing left to call is dropped."""
        later, index = self.hand.events[at + 1 :], then.betting.index
        then.to_come = [*later, *self.hand.to_come]
        then.rewrite([*then.events, in_place_of(self.hand.events[at], action)])
        faulty = [
            self.hand.events[s.at] for s in self.hand.slips if s.finding.code is Code.WRONG_CALL
        ]
        for event in later:
            player = then.state.by_name.get(event.player) if isinstance(event, Action) else None
            if isinstance(event, Action) and player is not None and then.betting.index == index:
                if event.verb in (CALL, CHECK_OR_CALL, FOLD) and player.live and not player.pending:
                    continue
                if event.verb is CALL and event not in faulty:
                    event = in_place_of(event, Action(event.line, event.player, CHECK_OR_CALL))
            then.push(event)
        self.hand.rewrite(then.events)

    def _repost(self, post: Post, slip: PlacedError | None) -> None:
        def is_replaced(event: Event) -> bool:
            faulty = slip is not None and event.statement == slip.finding.statement
            return (
                isinstance(event, Post)
                and event.kind is post.kind
                and (faulty or event.player == post.player)
            )

        events = self.hand.events
        post.statement = post.statement or self.hand.statement
        self.hand.rewrite([post, *(event for event in events if not is_replaced(event))])

    def _kill(self, ruling: Ruling, slip: PlacedError | None) -> None:
        hand, name = self.hand, ruling.subject
        killed = Killed(ruling.line, name)
        if name not in self.dead:
            self.dead.append(name)
        self.held = [action for action in self.held if action.player != name]
        events = hand.events
        if slip is not None and slip.finding.player != name:
            later = [
                e for e in events[slip.at :] if not (isinstance(e, Action) and e.player == name)
            ]
            hand.rewrite([*events[: slip.at], killed, *later])
            return
        if slip is not None and slip.at >= 0 and isinstance(events[slip.at], Holding | Action):
            if slip.finding.code in {Code.WRONG_CARD_COUNT, Code.CARD_MISMATCH, *OF_ORDER}:
                hand.rewrite([*events[: slip.at], *events[slip.at + 1 :]])
        player, betting, at = hand.state.by_name[name], hand.betting, hand.last_action(name)
        if betting.aggressor is player and at is not None:
            then = hand.before(at)
            if betting.top_bet_against(player) <= then.betting.price:
                # Nobody has called the bet, so it comes back.
                self._replace(at, Action(hand.events[at].line, name, CHECK_OR_CALL), then)
        hand.push(killed)
