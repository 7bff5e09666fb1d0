"""The one comparison: two parts are the same game, different games, or a doubt."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from typing import Final

from handaudit.engine.core.wording import Word
from handaudit.engine.record.hand_record import CASH_OUT
from handaudit.engine.table.nights import LONGEST_BREAK, opens_a_game
from handaudit.queries.identity.hands import HandCopy, agree, is_cut_short
from handaudit.queries.identity.parts import LogPart, clock_of

# Shared play is weighed by how much of it chance would vary: a call, bet or raise counts for one.
_CARD: Final = 3
_BEYOND_CHANCE: Final = 24
_WORTH_ASKING: Final = 3
_SAME_MOMENT: Final = timedelta(minutes=1)
_DAY: Final = timedelta(days=1)

Pairs = list[tuple[HandCopy, HandCopy]]


class Relation(Word):
    """What two texts are to each other."""

    SAME = "same"
    DIFFERENT = "different"
    DOUBT = "doubt"


class Doubt(Word):
    """Why a game is held."""

    TOLD_DIFFERENTLY = "told-differently"
    CHANGED = "changed"
    LOST_HANDS = "lost-hands"
    MAY_BE_A_CORRECTION = "may-be-a-correction"
    MAY_BE_A_COPY = "may-be-a-copy"
    MAY_BE_CASH = "may-be-cash"
    MAY_BE_ONE_TOURNAMENT = "may-be-one-tournament"
    EARLIER_VERSION = "earlier-version"


@dataclass
class Comparison:
    """The answer, with the hands that stand in the same place in both parts."""

    relation: Relation
    pairs: Pairs = field(default_factory=list)
    proved: bool = False
    """They are surely one game, whether or not they agree about it."""
    doubt: Doubt | None = None
    hand: HandCopy | None = None
    """The first that the doubt is about."""


def compare(old: LogPart, new: LogPart, said_to_be_one: bool = False) -> Comparison:
    """`old` came first."""
    if old.first.record.counts_only or new.first.record.counts_only:
        return _compare_counts(old, new, said_to_be_one)
    shift = _renumbering(old, new)
    pairs = [
        (hand, new.hands[number + shift, which])
        for (number, which), hand in old.hands.items()
        if (number + shift, which) in new.hands
    ]
    if _are_two_dealers(old, new, pairs) and not _is_one_table_renamed(pairs):
        return Comparison(Relation.SAME)
    if _are_two_games_of_a_text(old, new) and not said_to_be_one:
        return Comparison(Relation.DIFFERENT, pairs)
    if starts_again(old, new) or starts_again(new, old):
        return Comparison(Relation.SAME, proved=said_to_be_one)
    if not pairs:
        one_game = said_to_be_one or _carries_on(old, new) or _carries_on(new, old)
        return Comparison(Relation.SAME if one_game else Relation.DIFFERENT, proved=said_to_be_one)
    if old.has_site_clock and new.has_site_clock:
        proved = said_to_be_one or any(_at_one_table(*pair) for pair in pairs)
        if not proved:
            return Comparison(Relation.DIFFERENT, pairs)
    else:
        proved = said_to_be_one or _is_a_conversion(pairs) or _weight(pairs) >= _BEYOND_CHANCE
    if not proved and (unsure := _too_little_to_tell(old, new, pairs)) is not None:
        return unsure
    doubt, hand = _disagreement(old, new, pairs)
    return Comparison(Relation.DOUBT if doubt else Relation.SAME, pairs, proved, doubt, hand)


def _compare_counts(old: LogPart, new: LogPart, said_to_be_one: bool) -> Comparison:
    """One has no hands, so there are only the date, the people and their money to go by."""
    ours, theirs = old.first, new.first
    pairs, one_file = [(ours, theirs)], old.is_same_file(new)
    days = {ours.record.day, theirs.record.day}
    if _are_two_games_of_a_text(old, new) and not said_to_be_one:
        return Comparison(Relation.DIFFERENT, pairs)
    if agree(ours, theirs):
        if one_file and (
            len(days) > 1 or (new.log.seen > old.log.seen and is_cut_short(theirs, ours))
        ):
            return Comparison(Relation.DOUBT, pairs, said_to_be_one, Doubt.CHANGED, ours)
        if len(days) == 1 or said_to_be_one:
            return Comparison(Relation.SAME, pairs, said_to_be_one)
        if None in days:
            return Comparison(Relation.DOUBT, pairs, doubt=Doubt.MAY_BE_A_COPY)
    elif said_to_be_one or _may_be_one_night(old, new):
        doubt = Doubt.TOLD_DIFFERENTLY if said_to_be_one else Doubt.MAY_BE_A_CORRECTION
        doubt = Doubt.CHANGED if one_file else doubt
        return Comparison(Relation.DOUBT, pairs, said_to_be_one, doubt, ours)
    return Comparison(Relation.DIFFERENT, pairs)


def _may_be_one_night(old: LogPart, new: LogPart) -> bool:
    ours, theirs = old.first.record, new.first.record
    days, tables = {ours.day, theirs.day}, {ours.table, theirs.table} - {None}
    if (
        len(days - {None}) > 1
        or ours.tournament != theirs.tournament
        or not _share_people(old, new)
    ):
        return False
    if old.is_same_file(new) or (None not in days and len(tables) < 2):
        return True
    # Most nights have the same buy-ins, so it is the cash-outs that tell one from another.
    first, second = (
        {(move.key, move.amount) for move in one.after if move.kind == CASH_OUT and move.amount}
        for one in (ours, theirs)
    )
    return bool(first & second) and 3 * len(first & second) >= min(len(first), len(second))


def has_all_of(whole: LogPart, part: LogPart) -> bool:
    """Whether the first has every hand of the second, alike and no shorter."""
    comparison = compare(part, whole)
    pairs = comparison.pairs
    if comparison.relation is Relation.DIFFERENT or len(pairs) < len(part.hands):
        return False
    return all(agree(ours, theirs) and not _is_shorter(theirs, ours) for ours, theirs in pairs)


def _are_two_dealers(one: LogPart, other: LogPart, pairs: Pairs) -> bool:
    """They have other hands under one tournament's name: at two tables, or in turn at one."""
    ours, theirs = one.first.record, other.first.record
    if ours.tournament is None or "pokernow" in (one.log.format, other.log.format):
        return False
    if ours.tournament.casefold() != (theirs.tournament or "").casefold():
        return False
    is_typed = one.first.is_typed and other.first.is_typed and one.log.path != other.log.path
    is_linked = is_typed and (hands_over(one, other) or hands_over(other, one))
    is_near = bool(ours.day and theirs.day and abs(ours.day - theirs.day) <= _DAY)
    if ours.day != theirs.day and not (is_linked and is_near):
        return False
    if (ours.table or "").casefold() != (theirs.table or "").casefold():
        return True
    seats = [{hand.stacks for hand in part.hands.values()} for part in (one, other)]
    has_a_copy = any(a.board and a.play == b.play for a, b in pairs) or seats[0] & seats[1]
    is_in_turn = ours.day is not None and not pairs
    return is_typed and not has_a_copy and (is_linked or is_in_turn)


def hands_over(first: LogPart, second: LogPart) -> bool:
    """A tournament's player comes to the second with just the stack that the first left them."""
    terms = second.first.record.terms
    if terms is None or not second.first.is_typed:
        return False
    gone: set[tuple[str, int | None]] = set(first.last.stacks_left.items())
    for hand, following in pairwise(first.hands.values()):
        staying = dict(following.stacks)
        gone.update(one for one in hand.stacks_left.items() if one[0] not in staying)
    come = set(second.first.stacks)
    for hand, following in pairwise(second.hands.values()):
        come.update(one for one in following.stacks if one[0] not in dict(hand.stacks))
    return any(stack and stack != terms.chips for _, stack in gone & come)


def _is_one_table_renamed(pairs: Pairs) -> bool:
    same_seats = any(one.stacks == other.stacks for one, other in pairs)
    return same_seats or _weight(pairs) >= _BEYOND_CHANCE


def _are_two_games_of_a_text(one: LogPart, other: LogPart) -> bool:
    """The text of either has the other too, as another game."""
    if one.opening == other.opening:
        return False
    return one.opening in other.openings or other.opening in one.openings


def _renumbering(old: LogPart, new: LogPart) -> int:
    """By how much the new part's numbers have moved, where the play shows that they have."""
    if old.has_site_clock and new.has_site_clock:
        return 0
    numbers = {hand.play: number for (number, _), hand in reversed(old.hands.items())}
    shifts = Counter(n - numbers[h.play] for (n, _), h in new.hands.items() if h.play in numbers)

    def shared(shift: int) -> Pairs:
        moved = [
            (hand, new.hands.get((n + shift, which))) for (n, which), hand in old.hands.items()
        ]
        return [(ours, theirs) for ours, theirs in moved if theirs and ours.play == theirs.play]

    likely = [0, *(shift for shift, _ in shifts.most_common(2))]
    best = max(likely, key=lambda shift: len(shared(shift)))
    if _CARD * _cards(shared(best)) >= _BEYOND_CHANCE:
        return best
    exact = [pair for pair in shared(best) if pair[0].stacks == pair[1].stacks]
    follows = runs_on(old, new) or runs_on(new, old)
    if len(exact) == len(old.hands) == len(new.hands):
        # A round of walks leaves the stacks as they were, so the next may be just like it.
        return 0 if follows and not _weight(exact) else best
    most_hands = 2 * len(exact) > min(len(old.hands), len(new.hands))
    return best if most_hands and _weight(exact) >= _WORTH_ASKING and not follows else 0


def runs_on(first: LogPart, second: LogPart) -> bool:
    """The numbers follow, and most start the second with what the first left them."""
    if second.numbers[0] != first.numbers[-1] + 1:
        return False
    left = first.last.stacks_left
    carried = [left[name] == stack for name, stack in second.first.stacks if name in left]
    return any(carried) and 2 * sum(carried) >= len(carried)


def starts_again(first: LogPart, second: LogPart) -> bool:
    """The second is typed from hand 1 again, with just the stacks that the first left in play."""
    last, opening = first.last, second.first
    if not (last.is_typed and opening.is_typed) or not second.numbers[0] == 1 <= first.numbers[-1]:
        return False
    left = {name: stack for name, stack in last.stacks_left.items() if stack}
    if left != dict(opening.stacks) or len(set(left.values())) < 2:
        return False
    if any(hand.stacks == opening.stacks for hand in first.hands.values()):
        return False
    stopped, went_on = clock_of(last), clock_of(opening)
    if stopped and went_on:
        # After midnight the dealer may have kept the night's date.
        is_soon = abs(went_on - stopped) < _DAY and (went_on - stopped) % _DAY < LONGEST_BREAK
    else:
        is_soon = last.record.day == opening.record.day
    return is_soon and not any(move.kind == CASH_OUT for move in last.record.after)


def _carries_on(first: LogPart, second: LogPart) -> bool:
    last, next_one = first.last.record, second.first.record
    is_a_scrap = next_one.number is None and second.has_site_clock
    # A misdeal that ends one file may be dealt again in the next, under the same number.
    goes_back = second.numbers[0] < first.numbers[-1] and not is_a_scrap
    if goes_back or not _share_people(first, second):
        return False
    began, ended, resumed = first.first.record.started, last.started, next_one.started
    if first.has_site_clock and second.has_site_clock and began and ended and resumed:
        return began <= resumed < ended + _DAY
    if opens_a_game(last, next_one):
        return False
    one_table = (last.table or "").casefold() == (next_one.table or "").casefold()
    stopped, went_on = clock_of(first.last), clock_of(second.first)
    long_break = stopped and went_on and (went_on - stopped) % _DAY >= LONGEST_BREAK
    return runs_on(first, second) or (one_table and last.day is not None and not long_break)


def _share_people(one: LogPart, other: LogPart) -> bool:
    ours, theirs = one.people, other.people
    return 2 * len(ours & theirs) >= min(len(ours), len(theirs))


def _at_one_table(one: HandCopy, other: HandCopy) -> bool:
    """A tournament's tables start together, so the moment alone does not tell."""
    ours, theirs = ({seat.key for seat in hand.record.seats} for hand in (one, other))
    same_people = not ours or not theirs or 2 * len(ours & theirs) > min(len(ours), len(theirs))
    return same_people and not _at_other_times(one, other)


def _at_other_times(one: HandCopy, other: HandCopy) -> bool:
    ours, theirs = clock_of(one), clock_of(other)
    if ours is None or theirs is None:
        return False
    gap = abs(ours - theirs)
    # A typed log that begins after midnight may still have the night's date.
    return (gap % _DAY if one.record.began is None else gap) > _SAME_MOMENT


def _is_a_conversion(pairs: Pairs) -> bool:
    """A dealer's identity for a hand proves nothing, as two games in a day would share it."""
    for one, other in pairs:
        ours, theirs = (hand.record.original or hand.record.identity for hand in (one, other))
        if ours == theirs and not ours.startswith("live|"):
            return one.is_converted or other.is_converted
    return False


def _cards(pairs: Pairs) -> int:
    return sum(len(board) for board in {hand.board for hand, _ in pairs})


def _weight(pairs: Pairs) -> int:
    """Any two long nights share some small bets, so wagers count only if most hands are alike."""
    alike = [(one, other) for one, other in pairs if one.play == other.play]
    wagers = {hand.play: hand.wagers for hand, _ in alike} if 2 * len(alike) > len(pairs) else {}
    return _CARD * _cards(alike) + sum(wagers.values())


def _too_little_to_tell(old: LogPart, new: LogPart, pairs: Pairs) -> Comparison | None:
    """For parts that share no more than chance might give. None if they are one all the same."""
    different = Comparison(Relation.DIFFERENT, pairs)
    if not _share_people(old, new):
        return different
    one_file, days = old.is_same_file(new), {old.first.record.day, new.first.record.day}
    one_clock = all(hand.is_typed or hand.is_converted for hand in pairs[0])
    other_time = len(days - {None}) > 1 or (
        one_clock and not one_file and _at_other_times(*pairs[0])
    )
    differing = [(one, other) for one, other in pairs if not agree(one, other)]
    if not differing:
        if one_file or (len(days) == 1 and not other_time):
            return None
        if other_time and _weight(pairs) < _WORTH_ASKING:
            return different
        return Comparison(Relation.DOUBT, pairs, doubt=Doubt.MAY_BE_A_COPY)
    one_night = not other_time and (one_file or None not in days)
    unlike = [(one, other) for one, other in differing if one.play != other.play]
    mostly_alike = 2 * len(unlike) < len(pairs)
    if (mostly_alike and _weight(pairs) >= _WORTH_ASKING) or (
        one_night and (mostly_alike or _is_one_slip(pairs, unlike, one_file))
    ):
        doubt = Doubt.CHANGED if one_file else Doubt.MAY_BE_A_CORRECTION
        return Comparison(Relation.DOUBT, pairs, doubt=doubt, hand=differing[0][0])
    return different


def _is_one_slip(pairs: Pairs, unlike: Pairs, one_file: bool) -> bool:
    """They open alike, and one hand has other actions or another board, but not both."""
    ours, theirs = pairs[0]
    same_stakes = one_file or ours.record.stakes.sizes() == theirs.record.stakes.sizes()
    same_stacks = [stack for _, stack in sorted(ours.stacks, key=str)] == [
        stack for _, stack in sorted(theirs.stacks, key=str)
    ]
    other_play = [pair for pair in unlike if not pair[0].board or pair[0].board != pair[1].board]
    same_table = ours.record.table == theirs.record.table or not (ours.is_typed and theirs.is_typed)
    if not (same_table and same_stakes and same_stacks) or len(other_play) > 1:
        return False
    return not any(a.board and b.board and a.actions != b.actions for a, b in other_play)


def _disagreement(old: LogPart, new: LogPart, pairs: Pairs) -> tuple[Doubt | None, HandCopy | None]:
    one_file = old.is_same_file(new)
    for ours, theirs in pairs:
        if not agree(ours, theirs) or (one_file and _has_another_heading(ours, theirs)):
            return Doubt.CHANGED if one_file else Doubt.TOLD_DIFFERENTLY, ours
    if one_file and new.log.seen > old.log.seen and not old.first.is_converted:
        kept = {ours for ours, theirs in pairs if not _is_shorter(theirs, ours)}
        # PokerNow's downloads lose their oldest rows as a game goes on, and that is no edit.
        for hand in [old.last] if old.has_site_clock else old.hands.values():
            if hand not in kept:
                return Doubt.LOST_HANDS, hand
    return None, None


def _has_another_heading(old: HandCopy, new: HandCopy) -> bool:
    """Until someone has acted, a hand may still be given its settings."""
    ours, theirs = (
        (r.number, r.day, r.table, r.dealer, r.stakes, r.terms) for r in (old.record, new.record)
    )
    return old.is_typed and bool(old.actions and new.actions) and ours != theirs


def _is_shorter(one: HandCopy, other: HandCopy) -> bool:
    fewer_moves = not one.is_converted and len(one.record.after) < len(other.record.after)
    return fewer_moves or is_cut_short(one, other)
