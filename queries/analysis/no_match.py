"""Why a question found nothing, where the likely cause is a slip in its filters."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from handaudit.engine.core.wording import listed
from handaudit.queries.analysis.scope import Scope

_MOST_LISTED: Final = 12
_ONE_TO_A_SEAT: Final = ("--position", "--vs-position", "--cards", "--pot-type")


def likely_causes(scope: Scope) -> Iterator[str]:
    store, filters = scope.store, scope.filters
    tags = [tag for one in filters.conditions for tag in one.values.get("tags", ())]
    for what, asked in {
        "sites": [filters.site],
        "stakes": [filters.stakes],
        "units": [filters.unit],
        "tags": tags,
    }.items():
        if wanted := {value.lower() for value in asked if value}:
            stored = store.column(f"no_match.{what}")
            if not wanted <= {value.lower() for value in stored}:
                yield _what_is_stored(what, stored)
    if filters.first_day or filters.last_day or filters.not_before or filters.before:
        first, last = store.run("no_match.days", ids=scope.player_ids)[0]
        if first is not None and not store.value("no_match.any_seat", ids=scope.player_ids):
            days = f"of {first}" if first == last else f"from {first} to {last}"
            yield f"The hands are {days}. --last gives the latest session."
    times = Counter(filters.words)
    for option in _ONE_TO_A_SEAT:
        if times[option] > 1:
            yield f"A hand must pass every {option}. For any of several, part them with commas."
    if any(one.name == "play" and _bets_before_the_flop(one.values) for one in filters.conditions):
        yield "Over the blinds, a first wager is a raise: preflop:r."


def _what_is_stored(what: str, stored: list[str]) -> str:
    if not stored:
        return f"The store has no such {what}."
    which = "commonest " if len(stored) > _MOST_LISTED else ""
    return f"The {which}{what} are {listed(sorted(stored[:_MOST_LISTED]))}."


def _bets_before_the_flop(play: dict[str, str]) -> bool:
    return "preflop" in play["streets"] and "b" in play["pattern"]
