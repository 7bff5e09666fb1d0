"""What a new text of a game does to the others: it may have grown from one, or replace some."""

from typing import Final

from handaudit.engine.core.findings import VALID
from handaudit.parsers.input.discovery import is_gone
from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.comparison import Comparison, Relation, compare, has_all_of
from handaudit.queries.identity.games import compared
from handaudit.queries.identity.parts import LogPart

# With fewer, a change of one line may as well be the start of the next game.
_HANDS_THAT_SHOW_A_CORRECTION: Final = 3


def has_grown(old: LogPart, new: LogPart) -> bool:
    """Whether a file's new text has all that its old one had, and so can take its place."""
    if not old.is_same_file(new):
        return False
    if old.chunk.text.endswith("\n") and new.chunk.text.startswith(old.chunk.text):
        return old.log.name == new.log.name
    return compare(old, new).relation is Relation.SAME and has_all_of(new, old)


def is_a_backup(part: LogPart, replaced: LogPart, right: list[LogPart]) -> bool:
    """Whether it is the replaced text again, or a piece of it that has the fault.

    `right` are the parts of the game that stand. A file that has only lost many hands may have been
    cut in two, and then its other piece still counts."""
    day = part.first.record.day
    alike = [one for one in right if one.first.record.day == day]
    is_edited = day != replaced.first.record.day and any(part.is_same_file(one) for one in right)
    if is_edited or any(has_all_of(one, part) for one in alike):
        return False
    if not has_all_of(replaced, part):
        return False
    its_hands = {theirs for _, theirs in compare(part, replaced).pairs}
    kept = {ours for one in right for ours, _ in compare(replaced, one).pairs}
    lost = set(replaced.hands.values()) - kept
    was_cut = len(lost) > 1 and any(has_all_of(replaced, one) for one in right)
    if was_cut and len(part.hands) < len(replaced.hands) and not part.first.is_converted:
        return False
    comparisons = [compare(part, one) for one in alike]
    is_sound = any(one.relation is Relation.SAME and one.pairs for one in comparisons)
    return bool(its_hands & lost) or not is_sound


def replaced_by(winner: LogPart, others: list[LogPart], answers: Answers) -> list[LogPart]:
    """The parts that cannot be right if this one is.

    A correction of its own file says nothing of another game that only looks like it."""
    comparisons = {other: compared(other, winner, answers) for other in others}
    rivals = [other for other in others if _disagrees(other, winner, comparisons[other])]
    own = sorted((one for one in rivals if one.is_same_file(winner)), key=lambda one: one.log.seen)
    own = [one for one in own if compared(one, own[-1], answers).relation is not Relation.DIFFERENT]
    own += [one for one in others if _was_renamed(one, winner, comparisons[one])]
    return [
        other
        for other in others
        if other in own
        or (other in rivals and (not own or comparisons[other].proved))
        or any(is_a_backup(other, old, [winner]) for old in own)
    ]


def _was_renamed(old: LogPart, new: LogPart, comparison: Comparison) -> bool:
    """A file that is no more, and began with the same hand, is this one before its correction."""
    one_game = comparison.proved or comparison.relation is Relation.SAME
    begins_alike = comparison.pairs[:1] == [(old.first, new.first)]
    if not one_game or not begins_alike or not old.first.is_typed or not is_gone(old.log.path):
        return False
    return old.numbers[0] != new.numbers[0] or not has_all_of(new, old)


def _disagrees(other: LogPart, winner: LogPart, comparison: Comparison) -> bool:
    typed = other.first.is_typed and winner.first.is_typed
    other_day = typed and other.first.record.day != winner.first.record.day
    is_misdated = comparison.relation is Relation.SAME and bool(comparison.pairs) and other_day
    return comparison.relation is Relation.DOUBT or is_misdated


def has_more_than(loser: LogPart, winner: LogPart) -> bool:
    """Whether it has hands from before or after the winner's, which are still to count."""
    comparison = compare(loser, winner, said_to_be_one=True)
    is_own = loser.is_same_file(winner) or _was_renamed(loser, winner, comparison)
    if is_own and loser.log.seen < winner.log.seen:
        return False
    paired = {ours for ours, _ in comparison.pairs}
    return not {loser.first, loser.last} <= paired


def plainly_corrects(old: LogPart, new: LogPart) -> bool:
    """Whether a file that is being followed has had a slip put right, or an entry taken back."""
    comparison = compare(old, new)
    lost = len(old.hands) - len(comparison.pairs)
    if comparison.relation is not Relation.DOUBT or lost > 1:
        return False
    if comparison.proved:
        return True
    edited = [
        was for was, now in comparison.pairs if not now.record.text.startswith(was.record.text)
    ]
    if len(edited) + lost > 1:
        return False
    if len(old.hands) >= _HANDS_THAT_SHOW_A_CORRECTION:
        return True
    return (edited[0] if edited else old.last).audit.verdict is not VALID
