"""Putting the hands of several dealers' logs in order, as far as the logs prove it.

The surer evidence goes first, and nothing later can overturn it: each log's own order, the
players' moves, hand for hand, the times, and last the places that the dealers wrote down.
"""

from datetime import datetime
from itertools import combinations, groupby, pairwise, product

from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import FINISH
from handaudit.engine.table.tournaments.dealers_log import DealersLog, LoggedHand
from handaudit.engine.table.tournaments.precedence import Precedence
from handaudit.engine.table.tournaments.routes import RouteSearch, why_broken
from handaudit.engine.table.tournaments.visits import Visit


class PlayOrder(Precedence):
    """The order of a tournament's hands. `why_not` says why the logs do not make a whole."""

    def __init__(
        self, logs: list[DealersLog], runs: list[list[LoggedHand]], visits: list[Visit]
    ) -> None:
        super().__init__(list(dict.fromkeys(hand for log in logs for hand in log.hands)))
        self._visits: dict[str, list[Visit]] = {}
        for visit in visits:
            self._visits.setdefault(visit.key, []).append(visit)
        self._routes: dict[str, list[list[Visit]]] = {}
        for hands in [*(log.hands for log in logs), *runs]:
            for pair in pairwise(hands):
                self.put(*pair)
        self._by_moves()
        times = self._sound_times()
        self._by_deals(runs, times)
        self._by_times(times)
        self._by_moves()
        self.why_not = self._why_broken()
        if self.why_not is None:
            self._by_places()

    def _by_moves(self) -> None:
        """One player's route may settle another's, so they are gone through until none does."""
        has_news = True
        while has_news:
            has_news = False
            for key, visits in self._visits.items():
                routes = self._routes[key] = RouteSearch(visits, self).routes()
                for last, visit in pairwise(routes[0] if len(routes) == 1 else []):
                    has_news = self.put(last.last, visit.first) or has_news

    def _why_broken(self) -> Words | None:
        tables = {hand.table for hand in self.hands}
        causes = (why_broken(self._visits[key], self._routes[key], tables) for key in self._visits)
        return next((cause for cause in causes if cause is not None), None)

    def _sound_times(self) -> dict[LoggedHand, datetime]:
        """Two times that go against the play prove nothing, as either may be the wrong one."""
        times = {
            hand: hand.record.started
            for hand in self.hands
            if hand.record.timed and hand.record.started is not None
        }
        wrong: set[LoggedHand] = set()
        for first, second in combinations(sorted(times, key=times.__getitem__), 2):
            if times[first] < times[second] and self.precedes(second, first):
                wrong |= {first, second}
        return {hand: time for hand, time in times.items() if hand not in wrong}

    def _by_times(self, times: dict[LoggedHand, datetime]) -> None:
        timed = sorted(times, key=times.__getitem__)
        for pair in pairwise([list(hands) for _, hands in groupby(timed, times.__getitem__)]):
            self.put_all(*pair)

    def _by_deals(self, runs: list[list[LoggedHand]], times: dict[LoggedHand, datetime]) -> None:
        """Hand for hand, the tables' first hands are one deal, their second the next, and so on."""
        spells = [spell for run in runs for spell in _spells(run)]
        while spells:
            together = [
                spell
                for spell in spells
                if not any(self.precedes(other[1][0], spell[1][0]) for other in spells)
            ]
            spells = [spell for spell in spells if spell not in together]
            length = max(len(hands) for _, hands, _ in together)
            rounds = [[hand for before, _, _ in together for hand in before]]
            rounds += [[h[at] for _, h, _ in together if at < len(h)] for at in range(length)]
            rounds += [[hand for _, _, after in together for hand in after]]
            pairs = [pair for one, other in pairwise(rounds) for pair in product(one, other)]
            if all(times[a] <= times[b] for a, b in pairs if a in times and b in times):
                for pair in pairs:
                    self.put(*pair)

    def _by_places(self) -> None:
        """A `finishes` line settles an order that is open, if the order allows that place."""
        ends = [routes[0][-1] for routes in self._routes.values()]
        outs = {end.key: end.last for end in ends if end.is_out}
        moves = [move for hand in self.hands for move in hand.moves if move.kind == FINISH]
        entries = [
            visit.first
            for (route,) in self._routes.values()
            for visit in route
            if (visit is route[0] or visit.has_bought) and not visit.is_an_opening
        ]
        # A place that was written before the last entry does not count the same players.
        claims = {
            move.key: move.place or 0
            for move in moves
            if move.key in outs
            and all(one is outs[move.key] or self.precedes(one, outs[move.key]) for one in entries)
        }
        has_news = True
        while has_news:
            news = [self._by_a_place(key, claims, outs, len(ends)) for key in sorted(claims)]
            has_news = any(news)

    def _by_a_place(
        self, key: str, claims: dict[str, int], outs: dict[str, LoggedHand], players: int
    ) -> bool:
        hand, place = outs[key], claims[key]
        rivals = {other: one for other, one in outs.items() if self.is_open(hand, one)}
        worst = players - len([one for one in outs.values() if self.precedes(one, hand)])
        best = worst + 1 - len(rivals) - list(outs.values()).count(hand)
        if not best <= place <= worst or place in [claims.get(other) for other in rivals]:
            return False
        news = []
        for other, one in rivals.items():
            if place == worst or claims.get(other, place) < place:
                news.append(self.put(hand, one))
            elif place == best:
                news.append(self.put(one, hand))
        return any(news)


_Spell = tuple[list[LoggedHand], list[LoggedHand], list[LoggedHand]]


def _spells(run: list[LoggedHand]) -> list[_Spell]:
    """Each stretch that a table plays hand for hand, between the hands on either side of it."""
    stretches = [list(some) for _, some in groupby(run, lambda hand: hand.terms.hand_for_hand)]
    padded: list[list[LoggedHand]] = [[], *stretches, []]
    return [
        (before[-1:], played, after[:1])
        for before, hands, after in zip(padded, stretches, padded[2:], strict=False)
        if hands[0].terms.hand_for_hand
        if (played := [hand for hand in hands if not hand.record.void])
    ]
