"""The hands that a night is remembered by, with only the cards that the table saw."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Final

from handaudit.engine.audit import PlayerResult
from handaudit.engine.core.cards import Cards, known
from handaudit.engine.core.money import decimal
from handaudit.engine.core.ranking import NO_LOW
from handaudit.engine.core.rate import Rate
from handaudit.engine.privacy.sight import Sight
from handaudit.queries.analysis.player_labels import labels
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.analysis.seen_cards import MOST_REPLAYED, SeenCards
from handaudit.queries.analysis.stats import Progress, work_out_equities
from handaudit.queries.books.booking import rate_for, worth

_MOST_ALL_INS: Final = 50


@dataclass
class Contender:
    """A player of a highlight. `hand` names what they made, if all their cards were seen."""

    player: str
    cards: Cards
    hand: str | None


@dataclass
class Highlight:
    """One hand, from those who won it and those who lost."""

    hand: str | None
    pot: Decimal
    unit: str
    boards: list[Cards]
    winners: list[Contender]
    losers: list[Contender]
    chance: int | None = None
    """For a beat at an all-in, this is the loser's equity as a percentage."""
    all_in_board: Cards | None = None
    """In a game with a board, these cards of it were out at that all-in."""


class Highlights:
    """Picks hands from those in the books, which must be open."""

    def __init__(self, scope: Scope, rate: Rate | None) -> None:
        self._scope, self._store, self._rate = scope, scope.store, rate
        self._seen = SeenCards(scope, all_cards=False, own_too=False)
        self._store.run("recap.hands")

    def biggest_pot(self) -> Highlight | None:
        for hand_id, unit in self._store.run("recap.biggest_pot"):
            for sight in self._seen.sights([hand_id]).values():
                players = sight.audit.players
                winners = sorted((one for one in players if one.won), key=lambda one: -one.won)
                losers = [one for one in players if one.showdown and not one.won]
                return self._highlight(hand_id, unit, sight, winners, losers)
        return None

    def worst_beat(self, watch: Progress) -> Highlight | None:
        """The greatest favourite to lose an all-in, or else the best hand to lose a showdown."""
        return self._lost_all_in(watch) or self._best_loser()

    def _lost_all_in(self, watch: Progress) -> Highlight | None:
        work_out_equities(self._scope, watch)
        lost = self._store.run("recap.lost_all_ins", most=_MOST_ALL_INS)
        sights = self._seen.sights(row[0] for row in lost)
        for hand_id, unit, seat, equity in lost:
            sight = sights.get(hand_id)
            if sight is None or (all_in := sight.audit.all_in) is None:
                continue
            # An equity that rests on a hidden hand would give that hand away.
            if all(sight.masked(name, cards) == cards for name, cards in all_in.hands.items()):
                (loser,) = [one for one in sight.audit.players if one.seat.number == seat]
                beat = self._beat(hand_id, unit, sight, loser)
                beat.chance = min(99, round(100 * equity))
                if sight.audit.record.played.board_cards:
                    beat.all_in_board = all_in.boards[0]
                return beat
        return None

    def _best_loser(self) -> Highlight | None:
        units = dict(self._store.run("recap.showdowns", most=MOST_REPLAYED))
        beats = [
            (value, player.paid, hand_id, sight, player)
            for hand_id, sight in self._seen.sights(units).items()
            for player in sight.audit.players
            if not player.won and (value := _seen_value(sight, player)) is not None
        ]
        if not beats:
            return None
        _, _, hand_id, sight, loser = max(beats, key=lambda beat: beat[:3])
        return self._beat(hand_id, units[hand_id], sight, loser)

    def _beat(self, hand_id: int, unit: str, sight: Sight, loser: PlayerResult) -> Highlight:
        pots = [pot for pot in sight.audit.pots if loser.name in pot.contenders]
        names = {name for pot in pots for contest in pot.contests for name in contest.winners}
        winners = [one for one in sight.audit.players if one.won and one.name in names]
        return self._highlight(hand_id, unit, sight, winners, [loser])

    def _highlight(
        self,
        hand_id: int,
        unit: str,
        sight: Sight,
        winners: list[PlayerResult],
        losers: list[PlayerResult],
    ) -> Highlight:
        store, audit = self._store, sight.audit
        seated = dict(store.run("recap.seats", hand=hand_id))
        people = store.records("ledger.people", ids=list(seated.values()))
        names = dict(zip([row["person_id"] for row in people], labels(people), strict=True))

        def contender(player: PlayerResult) -> Contender:
            value = _seen_value(sight, player) if len(audit.boards) < 2 else None
            made = None if value is None else audit.pots[0].contests[0].order.name(value)
            cards = known(sight.masked(player.name, player.cards))
            return Contender(names.get(seated.get(player.seat.number), player.name), cards, made)

        rate = rate_for(store, unit, self._rate)
        return Highlight(
            audit.record.number,
            worth(decimal(sum(pot.amount for pot in audit.pots)), rate),
            rate.currency if rate else unit,
            [known(board) for board in audit.boards if known(board)],
            [contender(player) for player in winners],
            [contender(player) for player in losers],
        )


def _seen_value(sight: Sight, player: PlayerResult) -> int | None:
    """What their hand was worth in the main pot, if the table saw the whole of it."""
    pots = sight.audit.pots
    if not pots or not pots[0].contests or sight.masked(player.name, player.cards) != player.cards:
        return None
    value = pots[0].contests[0].values.get(player.name)
    return None if value == NO_LOW or not player.showdown else value
