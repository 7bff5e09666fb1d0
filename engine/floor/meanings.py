"""Lines that stand for other events, or test the reading, given the table as it is."""

from typing import Final

from handaudit.engine.core.cards import ANY_SUIT, RANKS
from handaudit.engine.core.money import UNIT, format_amount
from handaudit.engine.core.wording import listed
from handaudit.engine.floor.errors import UnclearError
from handaudit.engine.floor.places import named_in, renamed
from handaudit.engine.floor.shorthand import for_whoever_is_due, is_mentioned, rest_of_the_round
from handaudit.engine.judging.playback import Playback
from handaudit.engine.record.events import (
    ALL_IN,
    BET,
    BET_OR_RAISE,
    CALL,
    CHECK,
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
    Show,
)
from handaudit.engine.record.spoken import (
    BY_PLACE,
    HERO,
    NEXT,
    PRONOUN,
    Gesture,
    Loses,
    OthersMuck,
    PlayersLeft,
    PotSoFar,
    Shorthand,
    Slang,
    Takes,
    WholeBoard,
    YetToAct,
)

_WAGERS: Final = (BET, RAISE, BET_OR_RAISE, ALL_IN)


def stands_for(hand: Playback, event: Event, run: int, runs_again: bool) -> list[Event] | None:
    """The events that take this one's place, or None if it stands for itself."""
    if named_in(event) == BY_PLACE + PRONOUN:
        return [renamed(event, _who_he_is(hand, event))]
    if isinstance(event, Action):
        return _action_stands_for(hand, event)
    if isinstance(event, Takes):
        return [_draw_or_award(hand, event)]
    if isinstance(event, Chop):
        return _split_by(hand, event) or None
    if isinstance(event, OthersMuck):
        return _other_mucks(hand, event)
    if isinstance(event, WholeBoard):
        return _streets_of(hand, event, run, runs_again)
    if isinstance(event, Loses):
        return _others_win(hand, event)
    if isinstance(event, YetToAct):
        return []
    if isinstance(event, (PotSoFar, PlayersLeft)):
        _test_the_reading(hand, event)
        return []
    return None


def _who_he_is(hand: Playback, event: Event) -> str:
    actors = [one.player for one in hand.events if isinstance(one, Action)]
    others = [p for p in hand.state.players if p.live and not p.mucked and p.name != HERO]
    if not hand.betting.index and not hand.betting.closed:
        others = [player for player in others if player.name in actors] or [
            player for player in others if is_mentioned(hand, player.name)
        ]
    if isinstance(event, (Action, Gesture)) and hand.betting.actions:
        others = [player for player in others if player.name != actors[-1]]
    if isinstance(event, (Show, Muck)) and len(others) > 1:
        others = [player for player in others if not player.shown]
    if not others and hand.state.live == 1 and isinstance(event, (Dealt, Show)):
        # A player may say what they folded.
        return actors[-1]
    if len(others) != 1:
        who = listed([player.name for player in others], "or") or "nobody who is still in"
        raise UnclearError(event.line, f"`he` or `she` could be {who}. Give a name or a position.")
    return others[0].name


def _action_stands_for(hand: Playback, action: Action) -> list[Event] | None:
    is_nameless = action.player == BY_PLACE + NEXT
    if isinstance(action, Shorthand) and action.slang is Slang.BARE and is_nameless:
        return _figure_alone(hand, action)
    if hand.betting.price:
        return None
    if isinstance(action, Shorthand) and action.after_a_check:
        named = for_whoever_is_due(hand, action) if is_nameless else action
        assert isinstance(named, Shorthand)
        gives_the_bet = action.slang in (Slang.CHECK_CALL, Slang.CHECK_FOLD)
        return _answer_to_a_bet(hand, named, action.to if gives_the_bet else None)
    if action.verb is CALL and hand.state.conventions.loosely_told and hand.betting.index:
        last = hand.events[-1]
        if is_nameless and isinstance(last, Action) and action.added:
            action = Action(action.line, last.player, CALL, action.added, all_in=action.all_in)
        if action.player != BY_PLACE + NEXT and hand.betting.with_chips > 1:
            return _answer_to_a_bet(hand, action, action.added)
    return None


def _figure_alone(hand: Playback, figure: Shorthand) -> list[Event] | None:
    """Beside a street's cards it may be the pot, and after a round's last action, the next card."""
    amount, later = figure.to or 0, rest_of_the_round(hand)[:1]
    opens_next = any(isinstance(one, Action) and one.verb in (BET, CHECK) for one in later)
    is_between_rounds = (opens_next and not hand.betting.actions) or hand.waited_for() is None
    if is_between_rounds and amount == hand.state.pot:
        return []
    rank, cents = divmod(amount, UNIT)
    if hand.betting.index and hand.waited_for() is None and 2 <= rank <= 10 and not cents:
        return [WholeBoard(figure.line, (RANKS[rank - 2] + ANY_SUIT,))]
    return None


def _answer_to_a_bet(hand: Playback, answer: Action, bet: int | None) -> list[Event]:
    """`x/c 30` may come before the bet that it answers, or be all that is told of that bet."""
    line, name = answer.line, answer.player
    player = hand.state.by_name.get(name)
    is_a_check = isinstance(answer, Shorthand) and player is not None and player.pending
    check: list[Event] = [Action(line, name, CHECK)] if is_a_check else []
    for later in rest_of_the_round(hand) if isinstance(answer, Shorthand) else []:
        if isinstance(later, Action) and later.player != name and later.verb in _WAGERS:
            if not (isinstance(later, Shorthand) and later.after_a_check):
                hand.to_come.insert(hand.to_come.index(later) + 1, answer)
                return check
    others = [p for p in hand.state.players if p.in_round and p.stack and p.name != name]
    if not bet or len(others) != 1:
        raise UnclearError(line, f"{name} answers a bet, but no line says whose or how much.")
    if _has_supplied_a_bet(hand):
        raise UnclearError(line, f"{name} answers a bet, but the betting is over.")
    return [*check, Action(line, others[0].name, BET, to=bet), answer]


def _has_supplied_a_bet(hand: Playback) -> bool:
    """This statement's bet has been played already, and left nothing to answer."""
    return any(
        isinstance(event, Action) and event.verb is BET and event.statement == hand.statement
        for event in hand.events
    )


def _others_win(hand: Playback, loses: Loses) -> list[Event]:
    live = [player.name for player in hand.state.players if player.live]
    is_paid = any(isinstance(event, Award) for event in (*hand.events, *hand.to_come))
    if len(live) != 2 or loses.player not in live or is_paid:
        return []
    return [Award(loses.line, name, None) for name in live if name != loses.player]


def _test_the_reading(hand: Playback, claim: PotSoFar | PlayersLeft) -> None:
    players = hand.state.players
    if isinstance(claim, PlayersLeft):
        count = sum(p.live and not hand.betting.to_call(p) for p in players)
        if claim.count not in (count, hand.state.live):
            cause = f"This says that {claim.count} are in, but as the hand is read, {count} are."
            raise UnclearError(claim.line, cause)
        return
    pot, bets = hand.state.pot, sorted(player.bet for player in players)
    # A pot may be told with this round's bets, without them, or without the one that is uncalled.
    pots = (pot, pot - sum(bets), pot - (bets[-1] - bets[-2]))
    if not hand.state.pot_is_unknown and all(abs(claim.amount - one) > claim.slack for one in pots):
        stated, read = format_amount(claim.amount), format_amount(pot)
        cause = f"The pot is given as {stated}, but as the hand is read, it is {read}."
        raise UnclearError(claim.line, f"{cause} Mend the figure, or the action that is missing.")


def _split_by(hand: Playback, chop: Chop) -> list[Event]:
    """The awards that a `chop` at the showdown stands for. Before it, there are none."""
    state = hand.state
    shown = [player for player in state.players if player.live and player.shown]
    if not shown and not (state.game.board_cards and hand.cards.dealt_out()):
        return []
    sharing = shown if len(shown) > 1 else [p for p in state.players if p.live and not p.mucked]
    if len(sharing) != 2:
        raise UnclearError(chop.line, "Name those who share the pot, like `Ann and Ben split`.")
    return [Award(chop.line, player.name, None) for player in sharing]


def _other_mucks(hand: Playback, others: OthersMuck) -> list[Event]:
    players = hand.state.players
    if not any(player.shown for player in players):
        raise UnclearError(others.line, "Nobody has shown, so name those who muck.")
    hidden = [p for p in players if p.live and not p.shown and not p.mucked]
    return [Muck(others.line, player.name, ()) for player in hidden]


def _draw_or_award(hand: Playback, takes: Takes) -> Event:
    betting, state = hand.betting, hand.state
    following = state.game.rounds[betting.index + 1 :][:1]
    if state.live > 1 and not any(player.shown or player.mucked for player in state.players):
        if betting.yet_to_draw() or (following and following[0].draw and hand.due() is None):
            return Draw(takes.line, takes.player, (takes.amount or 0) // UNIT)
    return Award(takes.line, takes.player, takes.amount)


def _streets_of(hand: Playback, whole: WholeBoard, run: int, runs_again: bool) -> list[Event]:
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
