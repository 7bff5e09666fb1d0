"""A tournament's results, and the places and prizes that its log claims."""

from collections.abc import Iterator

from handaudit.engine.core.findings import ERROR, Code, Finding
from handaudit.engine.core.wording import counted, ordinal
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.tournament import Finish, Terms
from handaudit.engine.table.standings import Bought, Out, Standings


class Payouts:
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
        self._agreed = len(left) > 1 and places in ([*range(1, len(left) + 1)], [1] * len(left))

    def judge(self, claim: Move) -> list[Finding]:
        """By what was known at its line, as a late entry changes every place."""
        if self._partial:
            return []
        then = Standings([fact for fact in self._facts if fact.line <= claim.line], self._terms)
        name, key, places = claim.name, claim.key, then.places(claim.key)
        said = Words("{name} is said to finish {}", name, ordinal(claim.place or 0))
        if places is None and self._agreed and key in self._final.still_in:
            return []
        if places is None:
            why = "still has chips" if key in then.entries else "has not entered"
            return [
                Finding(Code.WRONG_PLACE, ERROR, claim.line, Words("{}, but {}.", said, why), name)
            ]
        if claim.place not in places:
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
        return due, due + self._bounties(key), *((due - 1, due + 1) if due % 100 else ())

    def _bounties(self, key: str) -> int:
        final = self._final
        return final.bounties[key] + final.own_bounty(key) * self._is_over()

    def _is_over(self) -> bool:
        return not self._partial and (self._final.has_a_winner() or self._agreed)

    def judge_pool(self) -> list[Finding]:
        final, terms = self._final, self._terms
        if not self._is_over() or not final.priced:
            return []
        agreed = [self._claims[key] for key in final.still_in if self._agreed]
        claims = agreed if terms.prizes else list(self._claims.values())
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
            claim, places = self._claims.get(key), final.places(key) if whole else None
            place, due = (places.start, final.prize(key)) if places else (None, None)
            if claim is not None and place is None and (self._agreed or not whole):
                place = claim.place
                if whole and claim.amount is None and (prizes := final.prizes()):
                    due = sum(prizes[(place or 1) - 1 : place])
            paid = due if claim is None or claim.amount is None else claim.amount
            if due is not None and paid in self._right_figures(key, due):
                paid = due
            if paid is None and self._is_over() and self._pool_is_claimed():
                paid = 0
            yield Finish(
                line if claim is None else claim.line,
                self._names[key],
                key,
                place,
                len(final.entries) if whole else None,
                entries,
                final.cost[key] if final.priced else None,
                final.fees[key] if final.priced else None,
                paid,
                self._bounties(key) if whole or not self._terms.bounty else None,
                0 if due is None or paid is None else due - paid,
                None if paid is None else paid > 0,
                partial=not whole,
            )

    def _pool_is_claimed(self) -> bool:
        claimed = sum(claim.amount or 0 for claim in self._claims.values())
        return self._final.priced and claimed >= self._final.pool
