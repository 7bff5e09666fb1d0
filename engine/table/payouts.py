"""A tournament's results, and the places and prizes that its log claims."""

from collections.abc import Iterator

from handaudit.engine.core.findings import ERROR, Code, Finding
from handaudit.engine.core.wording import counted, ordinal
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.tournament import Finish, Terms
from handaudit.engine.table.standings import Bought, Out, Standings, known_by


class Payouts:
    """The judge of the places and prizes that a tournament's log claims."""

    def __init__(
        self,
        facts: list[Bought | Out],
        claims: list[Move],
        terms: Terms,
        names: dict[str, str],
        partial: bool,
    ) -> None:
        """In a `partial` log, nothing can be worked out, and what is claimed is taken as it is."""
        self._facts, self._terms, self._names, self._partial = facts, terms, names, partial
        self._claims = {claim.key: claim for claim in claims}
        self._final = Standings(facts, terms)
        left = [self._claims.get(key) for key in self._final.still_in]
        places = sorted(claim.place or 0 for claim in left if claim is not None)
        # Those who are left may stop, and agree on their places and prizes.
        in_order, all_first = list(range(1, len(left) + 1)), [1] * len(left)
        self._agreed = len(left) > 1 and places in (in_order, all_first)

    def judge(self, claim: Move) -> list[Finding]:
        """A claim is judged by what was known at its line, as a late entry changes every place."""
        if self._partial:
            return []
        then = Standings(known_by(claim.line, self._facts), self._terms)
        name, key, places = claim.name, claim.key, then.places(claim.key)
        said = Words("{name} is said to finish {}", name, ordinal(claim.place or 0))
        if places is None and self._agreed and key in self._final.still_in:
            return []
        if places is None:
            why = "still has chips" if key in then.entries else "has not entered"
            return [
                Finding(Code.WRONG_PLACE, ERROR, claim.line, Words("{}, but {}.", said, why), name)
            ]
        if not then.may_finish(key, claim.place):
            message = Words(
                "{}, but finishes {} of {}: {} lasted longer.",
                said,
                ordinal(places.start),
                len(then.entries),
                counted(places.start - 1, "player"),
            )
            return [Finding(Code.WRONG_PLACE, ERROR, claim.line, message, name)]
        due = then.prize(key)
        if due is None or claim.amount in (None, *self._right_figures(key, due)):
            return []
        message = Words(
            "{name} is paid {chips}, but {} place wins {chips}",
            name,
            claim.amount or 0,
            ordinal(places.start),
            due,
        )
        message += Words(" of the pool of {chips}.", then.pool) if then.priced else "."
        return [Finding(Code.WRONG_PRIZE, ERROR, claim.line, message, name)]

    def _right_figures(self, key: str, due: int) -> tuple[int, ...]:
        """A prize may be written with its bounties, and its odd cent may fall either way."""
        figures = (due, due + self._bounties(key))
        return (*figures, due - 1, due + 1) if due % 100 else figures

    def _bounties(self, key: str) -> int:
        won = self._final.bounties[key]
        return won + self._final.own_bounty(key) if self._is_over() else won

    def _is_over(self) -> bool:
        return not self._partial and (self._final.has_a_winner() or self._agreed)

    def judge_pool(self) -> list[Finding]:
        final, terms = self._final, self._terms
        if not self._is_over() or not final.priced:
            return []
        claims: list[Move] = []
        if not terms.prizes:
            claims = list(self._claims.values())
        elif self._agreed:
            claims = [self._claims[key] for key in final.still_in]
        lines = [claim.line for claim in claims if claim.amount is not None]
        if lines:
            line = max(lines)
            total = sum((one.prize or 0) + one.owed for one in self.finishes(line))
        elif terms.prizes:
            line, total = terms.prizes_line, sum(final.prizes() or ())
        else:
            return []
        if total == final.pool:
            return []
        message = Words("The prizes add up to {chips}, but the pool is {chips}.", total, final.pool)
        return [Finding(Code.WRONG_PRIZE, ERROR, line, message)]

    def finishes(self, line: int) -> Iterator[Finish]:
        final, whole = self._final, not self._partial
        for key, entries in final.entries.items():
            claim = self._claims.get(key)
            place, due = self._place_and_prize(key, claim)
            paid = self._paid(key, claim, due)
            yield Finish(
                line=line if claim is None else claim.line,
                name=self._names[key],
                key=key,
                place=place,
                entrants=len(final.entries) if whole else None,
                entries=entries,
                cost=final.cost[key] if final.priced else None,
                fee=final.fees[key] if final.priced else None,
                prize=paid,
                bounties=self._bounties(key) if whole or not self._terms.bounty else None,
                owed=0 if due is None or paid is None else due - paid,
                cashed=None if paid is None else paid > 0,
                partial=self._partial,
            )

    def _place_and_prize(self, key: str, claim: Move | None) -> tuple[int | None, int | None]:
        """Return a player's place and the prize that is due for it, as far as they are known."""
        if self._partial:
            return (None if claim is None else claim.place), None
        places = self._final.places(key)
        if places:
            return places.start, self._final.prize(key)
        if claim is None or not self._agreed:
            return None, None
        prizes = self._final.prizes()
        if claim.amount is None and prizes:
            return claim.place, sum(prizes[(claim.place or 1) - 1 : claim.place])
        return claim.place, None

    def _paid(self, key: str, claim: Move | None, due: int | None) -> int | None:
        """A player is taken to be paid what is due, unless the log gives another sum."""
        claimed = None if claim is None else claim.amount
        if due is not None and claimed in (None, *self._right_figures(key, due)):
            return due
        if claimed is None and self._is_over() and self._pool_is_claimed():
            return 0
        return claimed

    def _pool_is_claimed(self) -> bool:
        claimed = sum(claim.amount or 0 for claim in self._claims.values())
        return self._final.priced and claimed >= self._final.pool
