"""Shorthand, and what a dealer leaves out, as the plain events that they stand for."""

from collections.abc import Iterator
from itertools import takewhile

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.money import UNIT
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.places import renamed
from handaudit.engine.judging.hand import Hand
from handaudit.engine.play.player import Player
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK,
    CHECK_OR_CALL,
    FOLD,
    RAISE,
    Action,
    Award,
    Board,
    BoardRecap,
    Chop,
    Dealt,
    Draw,
    Event,
    Muck,
    PlayerEvent,
    PotTotal,
    Show,
    Verb,
)
from handaudit.engine.record.spoken import (
    Around,
    Gesture,
    OthersMuck,
    Ruling,
    Shorthand,
    Slang,
    Takes,
    WholeBoard,
)

_AFTER_A_CHECK = (Slang.CHECK_RAISE, Slang.CHECK_CALL, Slang.CHECK_FOLD)


def plain_action(hand: Hand, short: Shorthand, as_rise: bool) -> Action:
    betting, slang, figure = hand.betting, short.slang, short.to
    player = hand.state.by_name.get(short.player)
    stack = player.stack if player else 0
    reach = player.bet + stack if player else 0
    if slang is Slang.BARE_RAISE and as_rise:
        return Action(short.line, short.player, RAISE, by=figure, all_in=short.all_in)
    if slang is Slang.BARE_RAISE:
        return _wager(short, RAISE, figure)
    if slang is Slang.SHOVE and figure in (stack, reach):
        return Action(short.line, short.player, ALL_IN, all_in=True)
    if slang is Slang.SHOVE:
        return Action(short.line, short.player, BET_OR_RAISE, to=figure, all_in=True)
    if slang in _AFTER_A_CHECK:
        return _after_a_check(hand, short)
    if slang is Slang.LEAST:
        return _wager(short, BET_OR_RAISE, figure or min(betting.least_total(), reach))
    if slang is Slang.POT:
        if figure is None and player is not None:
            require_the_pot(hand, short.line)
            figure = min(betting.price + betting.pot_after_call(player), reach)
        return _wager(short, BET_OR_RAISE, figure)
    if slang is Slang.BUY:
        return _purchase(hand, short)
    return _limp_or_completion(hand, short, reach)


def _wager(short: Shorthand, verb: Verb, total: int | None) -> Action:
    return Action(short.line, short.player, verb, to=total, all_in=short.all_in)


def _after_a_check(hand: Hand, short: Shorthand) -> Action:
    if short.slang is not Slang.CHECK_RAISE:
        verb = CALL if short.slang is Slang.CHECK_CALL else FOLD
        return Action(short.line, short.player, verb, short.to, all_in=short.all_in)
    if short.to is None and not hand.betting.fixed and not short.all_in:
        raise UnclearError(short.line, "The amount may be left out only in fixed-limit.")
    return _wager(short, RAISE, short.to)


def _purchase(hand: Hand, short: Shorthand) -> Action:
    betting, line = hand.betting, short.line
    if not betting.purchase:
        raise UnclearError(line, f"No card is on sale on the {betting.name}.")
    if betting.price:
        return Action(line, short.player, CALL, short.to, all_in=short.all_in)
    if short.to is None and not betting.fixed:
        raise UnclearError(line, "Nobody has set a price for the card: write `buys for X`.")
    return _wager(short, BET, short.to)


def _limp_or_completion(hand: Hand, short: Shorthand, reach: int) -> Action:
    """`reach` is the greatest total that the player has the chips for."""
    betting, completes = hand.betting, short.slang is Slang.COMPLETE
    if not hand.state.game.has_button or (completes and betting.completion):
        return _wager(short, BET_OR_RAISE if completes else CALL, short.to)
    if betting.index or betting.raises:
        raise UnclearError(short.line, f"`{short.slang}` is for an unraised pot, before the flop.")
    is_the_total = short.to == min(betting.price, reach)
    added = None if is_the_total else short.to
    return Action(short.line, short.player, CALL, added, all_in=short.all_in)


def require_the_pot(hand: Hand, line: int) -> None:
    if hand.state.pot_is_unknown:
        cause = (
            "A bet of the pot needs the blinds or, on a later street, `pot X` before the betting."
        )
        raise UnclearError(line, cause)


def for_whoever_is_due(hand: Hand, play: Action | Gesture) -> Action | Gesture:
    hand.open_next_round(play.line)
    due = hand.waited_for()
    if due is None:
        raise UnclearError(play.line, "Nobody is left to act. Is a street missing?")
    if hand.state.conventions.folds_implied and len(hand.betting.yet_to_act()) > 1:
        if hand.betting.to_call(due):
            raise UnclearError(play.line, "Where folds are left out, an action needs a name.")
    named = renamed(play, due.name)
    assert isinstance(named, (Action, Gesture))
    return named


def checked_down_later(hand: Hand) -> int:
    """The line of a `checked down` that comes after the cards of its streets, or 0."""
    later = (e for e in hand.to_come if is_play(e) and not isinstance(e, (Board, Draw)))
    following = next(later, None)
    return following.line if isinstance(following, Around) and following.to_the_end else 0


def round_reached(hand: Hand, coming: Event | None) -> int:
    """The round of stud or draw that this line is part of. The showdown is one past the last."""
    betting, game = hand.betting, hand.state.game
    if isinstance(coming, Board):
        return game.round_named(coming.street) or 0
    if isinstance(coming, Draw):
        return betting.index if betting.to_draw else betting.index + 1
    if isinstance(coming, Dealt) and not game.has_button:
        had_this_street = hand.cards.last_dealt(coming.player) >= betting.index
        return betting.index + 1 if had_this_street or betting.actions else betting.index
    ends = coming is None or isinstance(coming, (Show, Muck, Award, PotTotal))
    more_cards = any(isinstance(event, (Board, Dealt, Draw)) for event in hand.to_come)
    return len(game.rounds) if ends and not more_cards else betting.index


def checks_before(hand: Hand, play: Action | Gesture) -> Iterator[Action]:
    """These are the checks that a later `check-raises` or the like stands for."""
    later = takewhile(lambda event: not isinstance(event, (Board, WholeBoard)), hand.to_come)
    checkers = {e.player for e in later if isinstance(e, Shorthand) and e.slang in _AFTER_A_CHECK}
    while (due := hand.due()) is not None and not hand.betting.price:
        if due.name == play.player or due.name not in checkers:
            return
        yield Action(play.line, due.name, CHECK)


def actions_around(hand: Hand, around: Around) -> Iterator[Action]:
    """Each action must be pushed to the hand before the next is asked for."""
    hand.open_next_round(around.line)
    until = around.until or _acts_next_in_the_round(hand, around)
    chops = any(isinstance(event, Chop) for event in hand.to_come[:1])
    if around.until and not any(p.name == until for p in hand.betting.yet_to_act()):
        raise UnclearError(around.line, f"The turn does not come to {until} from here.")
    if hand.waited_for() is None and around.verb is not FOLD and not around.to_the_end:
        raise UnclearError(around.line, "Nobody is left to act. Is a street missing?")
    slips = len(hand.slips)
    next_player = hand.due if around.verb is CHECK or around.only else hand.waited_for
    while (due := next_player()) is not None and due.name != until and len(hand.slips) == slips:
        if around.verb is FOLD and not around.until and not hand.betting.to_call(due):
            return
        if around.only and not _is_among(due, around.only):
            if not any(_is_among(player, around.only) for player in hand.betting.yet_to_act()):
                return
            if around.verb is not FOLD or around.only != "blinds":
                raise UnclearError(around.line, f"{due.name} is due before the {around.only}.")
        if chops and due.position in ("SB", "BB"):
            return
        yield Action(around.line, due.name, CHECK_OR_CALL if around.verb is CALL else around.verb)


def _acts_next_in_the_round(hand: Hand, around: Around) -> str:
    """In stud and draw, the next action may be the first of a round that has no line."""
    later = (e for e in hand.to_come if is_play(e) or _deals_a_street(hand, e))
    following = next(later, None)
    if not isinstance(following, (Action, Gesture)):
        return ""
    player = hand.state.by_name.get(following.player)
    if not hand.state.game.board_cards and around.verb is not FOLD and player is not None:
        opens = isinstance(following, Action) and following.verb in (BET, CHECK)
        last_round = hand.betting.index + 1 == len(hand.state.game.rounds)
        if opens and not last_round and (around.verb is CHECK or hand.betting.to_call(player)):
            return ""
    return following.player


def _deals_a_street(hand: Hand, event: Event) -> bool:
    return isinstance(event, Dealt) and not hand.state.game.has_button


def _is_among(player: Player, group: str) -> bool:
    return player.position in ("SB", "BB") if group == "blinds" else player.last_verb is CALL


def is_play(event: Event) -> bool:
    return isinstance(event, (Action, Gesture, Around, Board, WholeBoard, Draw, Ruling))


def split_by(hand: Hand, chop: Chop) -> list[Event]:
    """The awards that a `chop` at the showdown stands for. Before it, there are none."""
    state = hand.state
    shown = [player for player in state.players if player.live and player.shown]
    if not shown and not (state.game.board_cards and hand.cards.dealt_out()):
        return []
    sharing = shown if len(shown) > 1 else [p for p in state.players if p.live and not p.mucked]
    if len(sharing) != 2:
        raise UnclearError(chop.line, "Name those who share the pot, like `Ann and Ben split`.")
    return [Award(chop.line, player.name, None) for player in sharing]


def other_mucks(hand: Hand, others: OthersMuck) -> list[Event]:
    players = hand.state.players
    if not any(player.shown for player in players):
        raise UnclearError(others.line, "Nobody has shown, so name those who muck.")
    hidden = [p for p in players if p.live and not p.shown and not p.mucked]
    return [Muck(others.line, player.name, ()) for player in hidden]


def draw_or_award(hand: Hand, takes: Takes) -> Event:
    betting, state = hand.betting, hand.state
    following = state.game.rounds[betting.index + 1 :][:1]
    if state.live > 1 and not any(player.shown or player.mucked for player in state.players):
        if betting.yet_to_draw() or (following and following[0].draw and hand.due() is None):
            return Draw(takes.line, takes.player, (takes.amount or 0) // UNIT)
    return Award(takes.line, takes.player, takes.amount)


def streets_of(hand: Hand, whole: WholeBoard, run: int, runs_again: bool) -> list[Event]:
    game, cards = hand.state.game, whole.cards
    out = hand.cards.boards[run] if run < len(hand.cards.boards) else ()
    rounds = [(at, spec) for at, spec in enumerate(game.rounds) if spec.board]
    if len(out) == game.board_cards and not runs_again:
        return [BoardRecap(whole.line, cards, run)]
    if len(out) == game.board_cards or (run and not out):
        out = hand.cards.boards[0][: max(0, hand.dealer.all_in_at)]
    only_the_new = len(cards) < 3 and len(out) + len(cards) <= game.board_cards
    start = len(out) if only_the_new else 0
    streets: list[Event] = []
    for at, spec in rounds:
        first = game.board_before(at)
        some = cards[first - start : first - start + spec.board] if first >= start else ()
        if some and first >= len(out):
            earlier = () if streets else cards[: first - start]
            streets.append(Board(whole.line, spec.name, some, run, earlier))
    if not streets or start + len(cards) > game.board_cards:
        raise UnclearError(whole.line, "These cards do not make the streets that are to come.")
    return streets


def left_out(hand: Hand, coming: Event | None) -> Iterator[Event]:
    """What is taken to have happened before this event, or with None before the hand's end."""
    conventions = hand.state.conventions
    ends = coming is None or isinstance(coming, (Show, Muck, Award, PotTotal, Chop))
    if not ends and not isinstance(coming, (Action, Gesture, Board, Draw)):
        return
    if isinstance(coming, Board) and coming.board:
        return
    line = coming.line if coming else hand.record.last_line()
    while True:
        while (action := _unwritten(hand, coming, line)) is not None:
            yield action
        rounds = hand.state.game.rounds[hand.betting.index + 1 :]
        if not conventions.from_memory or hand.due() or hand.state.live < 2 or not rounds:
            return
        if ends:
            told_later = any(isinstance(event, (Board, WholeBoard)) for event in hand.to_come)
            skips_a_street = coming is not None and not told_later
        else:
            later = [spec.name for spec in rounds[1:]]
            skips_a_street = isinstance(coming, Board) and coming.street in later
        if not skips_a_street:
            return
        yield Board(line, rounds[0].name, (UNKNOWN,) * rounds[0].board)


def _unwritten(hand: Hand, coming: Event | None, line: int) -> Action | None:
    due, betting, from_memory = hand.due(), hand.betting, hand.state.conventions.from_memory
    if due is None or (isinstance(coming, Chop) and due.position in ("SB", "BB")):
        return None
    acting = isinstance(coming, (Action, Gesture))
    if isinstance(coming, (Action, Gesture)):
        if not any(player.name == coming.player for player in betting.yet_to_act()[1:]):
            return None
    if betting.to_call(due):
        if from_memory and betting.index:
            return None
        if not _plays_on(hand, due, coming):
            return Action(line, due.name, FOLD)
        return Action(line, due.name, CALL) if from_memory and not acting else None
    untold = not betting.index or not betting.actions or hand.events[-1].line == line
    goes_on = coming is not None or any(isinstance(event, Show) for event in hand.events)
    checks = from_memory and untold and not acting and goes_on
    return Action(line, due.name, CHECK) if checks else None


def _plays_on(hand: Hand, player: Player, coming: Event | None) -> bool:
    """In a purchase round, one who declines is back in the next."""
    for event in [coming, *hand.to_come]:
        if isinstance(event, (Board, WholeBoard)) and hand.betting.purchase:
            return False
        if isinstance(event, Ruling) and event.subject == player.name:
            return True
        if isinstance(event, PlayerEvent) and event.player == player.name:
            if isinstance(event, (Action, Gesture, Draw)) or (
                isinstance(event, (Show, Muck, Award)) and not hand.betting.purchase
            ):
                return True
    return False
