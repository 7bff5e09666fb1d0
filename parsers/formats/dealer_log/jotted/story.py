"""What a jotted hand leaves out: its stakes, its first rounds, or the order of its cards."""

from dataclasses import replace
from itertools import takewhile

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.findings import Code
from handaudit.engine.core.games import STREETS
from handaudit.engine.core.house_rules import HouseRules
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT, HandRecord
from handaudit.engine.record.spoken import (
    PLAY,
    Around,
    Gesture,
    PotSoFar,
    Shorthand,
    Slang,
    WholeBoard,
)
from handaudit.parsers.formats.dealer_log.grammar.heading import Heading
from handaudit.parsers.formats.dealer_log.grammar.line import Jot
from handaudit.parsers.formats.dealer_log.settings import Settings


def settings_of(jot: Jot, record: HandRecord, settings: Settings) -> Settings:
    """What the heading says, with what the play shows of the game and the blinds."""
    events = record.events
    straddles = [e for e in events if isinstance(e, ev.Post) and e.kind is ev.STRADDLE]
    heading = jot.heading
    if not heading.figures and (heading.spread or not any(settings.sizes)):
        _find_the_blinds(jot, events)
    _find_the_game(heading, events, settings)
    if straddles and len(heading.figures) > 2 and heading.figures[2] > heading.figures[1]:
        straddles[0].amount = straddles[0].amount or heading.figures[2]
        heading.figures = heading.figures[:2]
    settings = settings.under(heading)
    rules = settings.rules
    if straddles and not settings.rules_named:
        # The teller's house allowed it, whatever its size or seat.
        rules = replace(rules, straddle="any", straddle_size="any")
    return replace(settings, rules=_with_the_headings_rules(rules, heading))


def _find_the_blinds(jot: Jot, events: list[ev.Event]) -> None:
    """They may be posted, or listed like stacks, or the hand may be told in big blinds."""
    heading = jot.heading
    posts = [event for event in events if isinstance(event, ev.Post)]
    posted = [post.amount or 0 for post in posts if post.kind in (ev.SMALL_BLIND, ev.BIG_BLIND)]
    stacks = [heading.effective, heading.cap, *(about.stack for about in jot.people)]
    if len(posted) == 2 and 0 < posted[0] <= posted[1]:
        heading.figures = posted[0], posted[1]
        posts[0].kind = ev.SMALL_BLIND
    elif any(stack is not None and stack.in_big_blinds for stack in stacks):
        heading.count_in_big_blinds()
    else:
        heading.figures = _listed_blinds(jot, events)


def _listed_blinds(jot: Jot, events: list[ev.Event]) -> tuple[int, ...]:
    """In `SB 1, BB 2` the figures are the blinds, if they are small beside the first raise."""
    listed = [(about.who, about.stack.amount) for about in jot.people if about.stack and about.bare]
    if [who for who, _ in listed[:2]] != ["SB", "BB"]:
        return ()
    small, big = listed[0][1], listed[1][1]
    raises = [event.to for event in events if isinstance(event, ev.Action) and event.to]
    return (small, big) if raises and 0 < small <= big <= min(3 * small, raises[0] // 2) else ()


def _find_the_game(heading: Heading, events: list[ev.Event], settings: Settings) -> None:
    """Four cards each are Omaha, and bets with no sizes are fixed-limit outside hold'em."""
    sizes = {len(event.cards) for event in events if isinstance(event, ev.Holding) and event.cards}
    if not heading.game and settings.house_game is None and sizes == {4}:
        heading.game = "omaha"
    actions = [event for event in events if isinstance(event, ev.Action)]
    is_unsized = any(action.verb is ev.BET for action in actions) and not any(a.to for a in actions)
    if is_unsized and heading.game not in ("", "holdem"):
        heading.structure = heading.structure or FIXED_LIMIT


def _with_the_headings_rules(rules: HouseRules, heading: Heading) -> HouseRules:
    if heading.first_to_act == "SB":
        rules = replace(rules, button_straddle="small_blind_first")
    elif heading.first_to_act and rules.button_straddle == "small_blind_first":
        rules = replace(rules, button_straddle="last_unless_raised")
    if heading.raise_cap:
        rules = replace(rules, raise_cap=heading.raise_cap)
    if heading.trips_beat_straight:
        rules = replace(rules, trips_beat_straight=True)
    return rules


def prepare(record: HandRecord, jot: Jot) -> list[str]:
    """Make the hand one that can be played, and give the facts that its sums would need."""
    events, stakes = record.events, record.stakes
    if jot.board is not None:
        _put_the_board_last(events, jot.board)
    plays: list[ev.Event] = [event for event in events if isinstance(event, (ev.Post, *PLAY))]
    first = plays[0] if plays else None
    midway = record.played.board_cards > 0 and not stakes.bomb_pot and _is_after_the_flop(first)
    record.conventions = replace(record.conventions, folds_implied=True, loosely_told=not jot.early)
    if stakes.chip is None and not any(isinstance(e, ev.Award) and e.amount for e in events):
        # Nothing says that there was an odd chip, or who got it.
        record.stakes = stakes = replace(stakes, chip=1)
    lacking = []
    if not stakes.big_bet and not midway and _has_only_all_ins(plays):
        record.stakes = replace(stakes, small_bet=1, big_bet=1)
    elif not stakes.big_bet:
        _stand_in_for_the_stakes(record, midway)
        if not midway and not stakes.bomb_pot:
            lacking.append("the blinds")
    if midway:
        lacking += _start_midway(record, first)
    _put_in_order(events)
    if midway and not lacking and any(isinstance(e, ev.Award) and e.amount for e in events):
        lacking.append("the hand from its start")
    if lacking or midway:
        forget_the_sums(record)
    return lacking


def _put_the_board_last(events: list[ev.Event], board: WholeBoard) -> None:
    """A form may have the board above the play."""
    plays = [at for at, event in enumerate(events) if isinstance(event, PLAY)]
    events.insert(plays[-1] + 1 if plays else len(events), board)


def _is_after_the_flop(first: ev.Event | None) -> bool:
    if isinstance(first, (ev.Action, Around)):
        after_a_check = isinstance(first, Shorthand) and first.after_a_check
        return first.verb in (ev.BET, ev.CHECK) or after_a_check
    return first is None or isinstance(first, (ev.Board, WholeBoard))


def _has_only_all_ins(plays: list[ev.Event]) -> bool:
    """Such a hand is told for its side pots, which need no blinds."""
    bets = [play for play in plays if not isinstance(play, (ev.Board, WholeBoard))]
    actions = [bet for bet in bets if isinstance(bet, ev.Action)]
    if len(actions) < len(bets) or not actions or not actions[0].all_in:
        return False
    return all(action.all_in or action.verb is ev.CALL for action in actions)


def _stand_in_for_the_stakes(record: HandRecord, midway: bool) -> None:
    """These blinds accuse nobody. A limp gives the big one, and else it is half the first raise."""
    stakes = record.stakes
    first_round = takewhile(lambda e: not isinstance(e, (ev.Board, WholeBoard)), record.events)
    bets = [] if midway or stakes.bomb_pot else list(first_round)
    blind, is_exact = next((size for size in map(_big_blind_behind, bets) if size[0]), (2, False))
    for bet in bets:
        if isinstance(bet, ev.Action) and bet.verb is ev.CALL and not bet.all_in:
            bet.added = None
    least = blind if is_exact else 1
    record.stakes = replace(
        stakes, small_blind=blind // 2, big_blind=blind, small_bet=least, big_bet=least
    )
    record.conventions = replace(record.conventions, blinds_unknown=not midway)


def _big_blind_behind(event: ev.Event) -> tuple[int, bool]:
    """The largest that it could be, and whether it must be that."""
    if isinstance(event, ev.Post) and event.kind is ev.BIG_BLIND:
        return event.amount or 0, True
    if isinstance(event, Gesture):
        return (event.pushed or event.amount or 0) // 2, False
    if isinstance(event, Shorthand) and event.slang is Slang.LIMP:
        return event.to or 0, True
    if isinstance(event, ev.Action) and event.verb is ev.CALL and not event.all_in:
        return event.added or 0, True
    return ((event.to or 0) // 2 if isinstance(event, ev.Action) else 0), False


def _start_midway(record: HandRecord, first: ev.Event | None) -> list[str]:
    """With no blinds, as in a bomb pot. A pot that is given before any action was in it already."""
    events = record.events
    if isinstance(first, (ev.Action, Around)):
        later = [event.street for event in events if isinstance(event, ev.Board)]
        if later[:1] != ["flop"]:
            events.insert(events.index(first), ev.Board(first.line, "flop", (UNKNOWN,) * 3))
    record.stakes = replace(record.stakes, bomb_pot=True, ante=0)
    for at, event in enumerate(events):
        if isinstance(event, (ev.Action, Gesture, Around)):
            break
        if isinstance(event, (PotSoFar, ev.PotTotal)):
            events[at] = ev.HouseMoney(event.line, event.amount)
            return []
    return ["what was in the pot before, as `pot X`"]


def _put_in_order(events: list[ev.Event]) -> None:
    """People give the board last, and say what each `has` when they mean the showdown."""
    whole = next((e for e in events if isinstance(e, WholeBoard) and len(e.cards) == 5), None)
    streets = [event for event in events if isinstance(event, ev.Board)]
    if whole is not None and streets and all(set(one.cards) == {UNKNOWN} for one in streets):
        parts = whole.cards[:3], whole.cards[3:4], whole.cards[4:]
        cards = dict(zip(STREETS, parts, strict=True))
        first = STREETS.index(streets[0].street) if streets[0].street in cards else 0
        for street in streets:
            street.cards = cards.get(street.street, street.cards)
        at = events.index(streets[0])
        events[at:at] = [ev.Board(streets[0].line, name, cards[name]) for name in STREETS[:first]]
        if streets[-1].street == STREETS[-1]:
            events.remove(whole)
    if not any(isinstance(event, (ev.Action, Gesture, Around)) for event in events):
        if whole is not None or any(street.street == STREETS[-1] for street in streets):
            events[:] = [
                ev.Show(e.line, e.player, e.cards) if isinstance(e, ev.Dealt) else e for e in events
            ]


def forget_the_sums(record: HandRecord) -> None:
    record.conventions = replace(record.conventions, pot_unknown=True)
    record.events[:] = [
        ev.Award(e.line, e.player, None, e.pot) if isinstance(e, ev.Award) else e
        for e in record.events
        if isinstance(e, ev.HouseMoney) or not isinstance(e, (ev.Figure, ev.Refund))
    ]


def excuse_loose_awards(record: HandRecord, audit: Audit) -> None:
    """`wins 110` may be the winner's profit, or may count the bet that came back to them."""
    awards = [event for event in record.events if isinstance(event, ev.Award)]
    if len(awards) != 1 or not any(error.code is Code.WRONG_PAYOUT for error in audit.errors):
        return
    pot = sum(one.amount for one in audit.pots) - audit.rake
    for player in audit.players:
        if player.name == awards[0].player:
            if awards[0].amount in (pot - player.paid, pot + player.refund_due):
                awards[0].amount = None
