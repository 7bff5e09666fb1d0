"""The ruling that the book gives for each fault."""

from collections.abc import Callable
from typing import Final, NamedTuple

from handaudit.engine.core.findings import Code
from handaudit.engine.core.words import Text, Words, chips
from handaudit.engine.floor.gestures import is_half_a_raise, must_make_up
from handaudit.engine.floor.wording import cited
from handaudit.engine.judging.hand import Hand, PlacedError, is_substantial
from handaudit.engine.play.wagers import judge_wager
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BRING_IN,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Board,
    Dealt,
    Holding,
    Verb,
)
from handaudit.engine.record.spoken import Decree, Ruling


class Remedy(NamedTuple):
    """One way to put a fault right: in words, and as the rulings that do it."""

    sentence: Text
    rulings: list[Ruling]
    then: Board | None = None
    """The street as it is after the ruling."""


class Due(NamedTuple):
    """The remedies that the book allows for a fault, with the usual one first."""

    choices: list[Remedy]
    also_right: tuple[Ruling, ...] = ()
    """What the floor may rule if it knows more than the log says."""
    preface: Text = ""


def ruling_for(hand: Hand, slip: PlacedError) -> Due | None:
    """The result is None where a fault has no remedy at the table."""
    case = _CASES.get(slip.finding.code)
    return None if case is None or slip.at < 0 else case(_Fault(hand, slip))


class _Fault:
    def __init__(self, hand: Hand, slip: PlacedError) -> None:
        self.hand, self.at, self.line = hand, slip.at, slip.finding.line
        self.event = hand.events[slip.at]
        self.name = slip.finding.player or ""
        self.then = hand.before(slip.at)
        self.betting = self.then.betting

    @property
    def added(self) -> int:
        assert isinstance(self.event, Action)
        return judge_wager(self.betting, self.event, self.then.state.by_name[self.name]).added

    def ruling(self, decree: Decree, subject: str = "") -> Ruling:
        return Ruling(self.line, decree, subject)

    def becomes(self, verb: Verb, to: int | None = None, name: str = "") -> Ruling:
        action = Action(self.line, name or self.name, verb, to=to, all_in=verb is ALL_IN)
        return Ruling(self.line, Decree.ACTION, action.player, action)

    def stands(self, what: Text, rule: str, *also_right: Ruling) -> Due:
        sentence = cited(Words("{} stands, as the play has moved on", what), rule)
        return Due([Remedy(sentence, [self.ruling(Decree.STANDS)])], also_right)


def _only(sentence: Text, rule: str, ruling: Ruling, *also_right: Ruling) -> Due:
    return Due([Remedy(cited(sentence, rule), [ruling])], also_right)


def _wrong_size(fault: _Fault) -> Due | None:
    betting, player = fault.betting, fault.then.state.by_name[fault.name]
    total, sizes = player.bet + fault.added, betting.choices(player).raises
    verb = RAISE if betting.price else BET
    what = Words(
        "{name}'s {} {chips}", fault.name, "raise to" if betting.price else "bet of", total
    )
    if fault.hand.moved_on(fault.at):
        return fault.stands(what, "52")
    if sizes is None:
        return _only(Words("{} is a call", what), "43", fault.becomes(CALL))
    verbs = (e.verb for e in fault.hand.events[fault.at + 1 :] if isinstance(e, Action))
    called = next((one for one in verbs if one is not FOLD), None) in (CALL, CHECK_OR_CALL)
    callers = ", and so is every call of it" if called else ""
    if total > sizes[0]:
        most = sizes[1] or sizes[0]
        change = "cut back" if total > most else "made up"
        sentence = Words("{} is {} to {chips}{}", what, change, most, callers)
        return _only(sentence, "52-B" if betting.pot_limit else "52-A", fault.becomes(verb, most))
    sentence = Words("{} is made up to {chips}{}", what, sizes[0], callers)
    made_up = fault.becomes(verb, sizes[0])
    rule = "43" if betting.price else "52-A"
    if called:
        rule = "43, 52-A"
    if not betting.price or is_half_a_raise(betting, total):
        return _only(sentence, rule, made_up)
    sentence = Words('{} If "raise" was not said, it is a call.', cited(sentence, rule))
    return Due([Remedy(sentence, [made_up])], (fault.becomes(CALL),))


def _wrong_call(fault: _Fault) -> Due:
    owed, added = fault.betting.to_call(fault.then.state.by_name[fault.name]), fault.added
    what = Words("{name}'s call of {chips}", fault.name, added)
    call = fault.becomes(CALL if owed else CHECK)
    if fault.hand.moved_on(fault.at):
        return fault.stands(what, "52-A", call)
    if added > owed:
        return _only(Words("{} is a call of {chips}", what, owed), "", call)
    certain, why = must_make_up(fault.betting)
    if certain:
        return _only(Words("{} becomes {chips}: {}", what, owed, why), "51", call)
    return short_call(fault.line, fault.name, added, owed)


def short_call(line: int, name: str, added: int, owed: int) -> Due:
    call, fold = (Ruling(line, Decree.ACTION, name, Action(line, name, v)) for v in (CALL, FOLD))
    choices = [
        Remedy(Words("{name} makes the call up to {chips}.", name, owed), [call]),
        Remedy(Words("{name} folds, and forfeits the {chips}.", name, added), [fold]),
    ]
    preface = Words("{name} called a raise short, with others in, so the floor decides", name)
    return Due(choices, preface=cited(preface, "51"))


def _illegal_check(fault: _Fault) -> Due:
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s check", fault.name), "", fault.becomes(CALL))
    sentence = Words(
        "{name} checked facing a bet, and may now call or fold, but not raise", fault.name
    )
    back = fault.ruling(Decree.BACK_TO, fault.name)
    return _only(sentence, "55", back, fault.becomes(CALL), fault.becomes(FOLD))


def _barred_raise(fault: _Fault) -> Due:
    checked = fault.then.state.by_name[fault.name].barred
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s raise", fault.name), "52-A")
    if fault.betting.capped():
        why, rule = "the round is capped", "48"
    else:
        why, rule = "the betting is not open to them", "55" if checked else "47"
    return _only(
        Words("{name}'s raise is a call, as {}", fault.name, why), rule, fault.becomes(CALL)
    )


def _over_stack(fault: _Fault) -> Due | None:
    if not isinstance(fault.event, Action):
        return None
    stack = chips(fault.then.state.by_name[fault.name].stack)
    sentence = Words("{name} is all-in for the {} that they had", fault.name, stack)
    return _only(sentence, "", fault.becomes(ALL_IN))


def _all_in_for_a_card(fault: _Fault) -> Due:
    if fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s all-in", fault.name), "")
    sentence = Words("{name} may not go all-in for a card, and takes the chips back", fault.name)
    return _only(sentence, "", fault.ruling(Decree.BACK_TO, fault.name), fault.becomes(FOLD))


def _out_of_turn(fault: _Fault) -> Due | None:
    skipped = fault.then.due()
    if not isinstance(fault.event, Action) or skipped is None:
        return None
    early, name = fault.event.player, skipped.name
    back, dead = fault.ruling(Decree.BACK_TO, name), fault.ruling(Decree.DEAD, name)
    acts = [fault.becomes(verb, name=name) for verb in (CHECK, CALL, FOLD)]
    if fault.hand.moved_on(fault.at) or (fault.hand.last_action(name) or 0) > fault.at:
        return fault.stands(Words("{name}'s action out of turn", early), "53-B", dead, *acts)
    if is_substantial(fault.hand.amounts_from(fault.at)):
        choices = [
            Remedy(Words("{name}'s hand is dead.", name), [dead]),
            Remedy(
                Words(
                    "{name} keeps the hand and acts, and the others are held to their actions.",
                    name,
                ),
                [back],
            ),
        ]
        preface = Words(
            "There was substantial action behind {name}, so it binds, and the floor decides", name
        )
        return Due(
            choices,
            (fault.ruling(Decree.STANDS), *acts),
            cited(Words("{} on {name}'s hand", preface, name), "53-B"),
        )
    if fault.event.verb is FOLD:
        terms = Words("{name}'s fold binds", early)
    else:
        terms = Words(
            "{name} is held to it if {name} checks, calls or folds; if {name} bets or "
            "raises, {name} takes any chips back and has every choice",
            early,
            name,
            name,
            early,
        )
    sentence = Words(
        "{name} acted out of turn, and the action goes back to {name}. {}", early, name, terms
    )
    return _only(sentence, "53-A", back, *acts)


def _wrong_bring_in(fault: _Fault) -> Due | None:
    """Only a bring-in by the wrong player has a ruling of its own."""
    right, action = fault.then.due(), fault.event
    if right is None or not fault.betting.bring_in_due or not isinstance(action, Action):
        return None
    if fault.then.state.by_name[fault.name] in fault.betting.openers:
        return None
    if action.verb is not BRING_IN:
        return _out_of_turn(fault)
    back = fault.ruling(Decree.BACK_TO, right.name)
    if fault.hand.amounts_from(fault.at) or fault.hand.moved_on(fault.at):
        return fault.stands(Words("{name}'s bring-in", fault.name), "", back)
    return _only(
        Words("The bring-in is {name}'s, and not {name}'s", right.name, fault.name), "", back
    )


def _early_card(fault: _Fault) -> Due | None:
    board = fault.event
    if not isinstance(board, Board) or not board.cards:
        return None
    if fault.hand.moved_on(fault.at):
        return fault.stands(f"The early {board.street}", "")
    waiting = Words("{names}", [player.name for player in fault.betting.yet_to_act()])
    sentence = Words(
        "The {} came before {} had acted, and does not play. Finish the {} betting, "
        "shuffle it back into the stub, and deal the {} again",
        board.street,
        waiting,
        fault.betting.name,
        board.street,
    )
    back, stands = fault.ruling(Decree.TAKES_BACK, board.street), fault.ruling(Decree.STANDS)
    if is_substantial(fault.hand.amounts_from(fault.at)):
        return _only(sentence, "RP-5", back, stands)
    return _only(sentence, "RP-5", back)


def _card_count(fault: _Fault) -> Due | None:
    event, game = fault.event, fault.hand.state.game
    if isinstance(event, Board):
        return _board_count(fault, event)
    if not isinstance(event, Holding):
        return None
    what = Words("{name} has the wrong number of cards", event.player)
    if fault.hand.betting.index or is_substantial(fault.hand.amounts_from(0)):
        sentence = Words(
            "{}, after substantial action: the hand is dead, and nothing is refunded", what
        )
        return _only(sentence, "35, 38", fault.ruling(Decree.DEAD, event.player))
    if not isinstance(event, Dealt) and not game.board_cards:
        return None
    sentence = Words(
        "{}, before substantial action: it is a misdeal, and every chip goes back", what
    )
    return _only(sentence, "35", fault.ruling(Decree.VOID))


def _board_count(fault: _Fault, board: Board) -> Due | None:
    index = fault.hand.state.game.round_named(board.street)
    if index is None or index <= fault.betting.index or board.board:
        return None
    one_too_many = len(board.cards) == fault.hand.state.game.rounds[index].board + 1
    if not one_too_many or fault.hand.moved_on(fault.at):
        return None
    again, choices = [fault.ruling(Decree.TAKES_BACK, board.street)], []
    for at, card in enumerate(board.cards):
        rest = board.cards[:at] + board.cards[at + 1 :]
        burn = Words("{card} is the next burn, and the {} is {cards}.", card, board.street, rest)
        choices.append(Remedy(burn, again, Board(board.line, board.street, rest)))
    preface = (
        f"The {board.street} has a card too many. The floor picks one, face down and at random"
    )
    return Due(choices, preface=cited(preface, "39-A"))


def _card_twice(fault: _Fault) -> Due:
    sentence = (
        "One card is there twice. It may be a slip of the keys; but if the deck held both, "
        "the hand is void and every bet goes back"
    )
    return _only(sentence, "35-E", fault.ruling(Decree.VOID))


_CASES: Final[dict[Code, Callable[[_Fault], Due | None]]] = {
    Code.BET_TOO_SMALL: _wrong_size,
    Code.BET_TOO_LARGE: _wrong_size,
    Code.WRONG_CALL: _wrong_call,
    Code.ILLEGAL_CHECK: _illegal_check,
    Code.RAISE_CAP: _barred_raise,
    Code.RAISE_NOT_OPEN: _barred_raise,
    Code.OVER_STACK: _over_stack,
    Code.PURCHASE_ALL_IN: _all_in_for_a_card,
    Code.OUT_OF_TURN: _out_of_turn,
    Code.WRONG_OPENER: _out_of_turn,
    Code.WRONG_BRING_IN: _wrong_bring_in,
    Code.EARLY_CARD: _early_card,
    Code.WRONG_CARD_COUNT: _card_count,
    Code.DUPLICATE_CARD: _card_twice,
}
