"""How far a place may be from the one that is worked out, where logs leave their order open."""

from collections import defaultdict
from itertools import product

from handaudit.engine.table.tournaments.standings import Out, Standings
from handaudit.engine.table.tournaments.timeline import Timeline


def open_places(final: Standings, timeline: Timeline, playing: dict[str, Out]) -> dict[str, range]:
    """Give all the places that a player may have, for those whose own is not proved.

    `playing` has the last hand of each who is still in, and may have gone out since, unlogged.
    """
    deals: dict[int, list[int]] = defaultdict(list)
    for out in final.out.values():
        deals[out.moment].append(out.line)

    def outlasts(one: Out, other: Out) -> bool:
        steps = product(deals[other.moment], deals.get(one.moment) or [one.line])
        return one.moment == other.moment or any(timeline.is_proved(*pair) for pair in steps)

    found = {}
    for key, out in final.out.items() if timeline.is_joined else ():
        places = final.places(key) or range(0)
        above = [one for one in final.out.values() if one.moment > out.moment]
        below = [one for one in final.out.values() if one.moment < out.moment]
        better = len([one for one in [*above, *playing.values()] if not outlasts(one, out)])
        worse = len([one for one in below if not outlasts(out, one)])
        if better or worse:
            found[key] = range(places.start - better, places.stop + worse)
    return found
