"""From the parts that stand, and the user's answers, to games and their doubts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from handaudit.queries.identity.answers import Answers
from handaudit.queries.identity.comparison import (
    Comparison,
    Doubt,
    Relation,
    compare,
    hands_over,
    runs_on,
)
from handaudit.queries.identity.hands import agree
from handaudit.queries.identity.parts import LogPart

Item = TypeVar("Item")


class Question(NamedTuple):
    """A doubt about a game, with the two parts that raise it."""

    doubt: Doubt
    old: LogPart
    new: LogPart
    hand: str | None = None


@dataclass(eq=False)
class LoggedGame:
    """One sitting, as all its texts have it. Its parts are in the order in which they came."""

    parts: list[LogPart]
    game_id: int = 0
    questions: list[Question] = field(default_factory=list)


def linked(links: Iterable[tuple[Item, Item]]) -> list[set[Item]]:
    """The sets that these links make, in the order of their first links."""
    groups: dict[Item, set[Item]] = {}
    for one, other in links:
        first, second = groups.setdefault(one, {one}), groups.setdefault(other, {other})
        if first is not second:
            first |= second
            groups.update(dict.fromkeys(second, first))
    return list({id(group): group for group in groups.values()}.values())


def compared(old: LogPart, new: LogPart, answers: Answers) -> Comparison:
    """The comparison, unless the user has answered for it."""
    comparison = compare(old, new, answers.are_one_game(old, new))
    if answers.are_different(old, new):
        return Comparison(Relation.DIFFERENT, proved=True)
    if answers.overrules(old, new) or answers.overrules(new, old):
        comparison.relation, comparison.doubt = Relation.SAME, None
    return comparison


def games_of(parts: list[LogPart], answers: Answers) -> list[LoggedGame]:
    """The surest links are made first, as a short part may seem to belong to two games."""
    parts = sorted(parts, key=lambda part: part.log.part_id)
    comparisons = {pair: compared(*pair, answers) for pair in combinations(parts, 2)}
    links = [item for item in comparisons.items() if item[1].relation is not Relation.DIFFERENT]
    games = {part: LoggedGame([part]) for part in parts}
    for (one, other), link in sorted(links, key=lambda item: (_weakness(*item), _gap(*item[0]))):
        if games[one] is games[other]:
            continue
        across = [
            comparisons.get((a, b)) or comparisons[b, a]
            for a, b in product(games[one].parts, games[other].parts)
        ]
        if not any(_keeps_apart(comparison, link) for comparison in across):
            joined = LoggedGame(
                [part for part in parts if games[part] in (games[one], games[other])]
            )
            games.update(dict.fromkeys(joined.parts, joined))
    return list(dict.fromkeys(games.values()))


def _weakness(pair: tuple[LogPart, LogPart], link: Comparison) -> int:
    """From proof, through hands or stacks that agree, and a doubt, to a mere shared date."""
    if link.proved:
        return 0
    if link.relation is Relation.DOUBT:
        return 2
    follows = any(runs_on(*two) or hands_over(*two) for two in (pair, pair[::-1]))
    return 1 if link.pairs or follows else 3


def _gap(one: LogPart, other: LogPart) -> int:
    return max(one.numbers[0] - other.numbers[-1], other.numbers[0] - one.numbers[-1])


def _keeps_apart(comparison: Comparison, link: Comparison) -> bool:
    """Two parts with other hands under the same numbers are not joined by way of a third."""
    if comparison.relation is not Relation.DIFFERENT:
        return False
    tells_more = not link.proved and len(comparison.pairs) > len(link.pairs)
    return comparison.proved or (tells_more and not all(agree(*pair) for pair in comparison.pairs))


def questions_about(parts: list[LogPart], answers: Answers) -> list[Question]:
    """What is in doubt among the parts of one game."""
    comparisons = {pair: compared(*pair, answers) for pair in combinations(parts, 2)}
    same = [pair for pair, one in comparisons.items() if one.relation is Relation.SAME]
    questions = []
    for (old, new), comparison in comparisons.items():
        doubt, hand = comparison.doubt, comparison.hand
        if comparison.relation is Relation.DIFFERENT:
            hand = next(
                (ours for ours, theirs in comparison.pairs if not agree(ours, theirs)), None
            )
            doubt = None if hand is None else Doubt.TOLD_DIFFERENTLY
        # A few hands may be too little to tell by, where the whole of the game is enough.
        is_answered = doubt is Doubt.MAY_BE_A_COPY and any(
            {old, new} <= one for one in linked(same)
        )
        if doubt is not None and not is_answered:
            questions.append(Question(doubt, old, new, hand.record.number if hand else None))
    undecided = [part for part in parts if part.first.record.may_be_cash]
    if undecided:
        questions.append(Question(Doubt.MAY_BE_CASH, undecided[0], undecided[0]))
    return questions
