"""A tournament's results, and the places and prizes that its log claims."""

from collections.abc import Iterator
from typing import NamedTuple

from handaudit.engine.core.findings import ERROR, WARNING, Code, Finding
from handaudit.engine.core.wording import counted, ordinal
from handaudit.engine.core.words import Words
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.tournament import Finish, Terms
from handaudit.engine.table.tournaments.agreed_deal import AgreedDeal
from handaudit.engine.table.tournaments.open_places import open_places
from handaudit.engine.table.tournaments.standings import Bought, Out, Standings, known_by
from handaudit.engine.table.tournaments.timeline import Timeline


class Course(NamedTuple):
    """All that a tournament's logs say of its results."""

    facts: list[Bought | Out]
    claims: list[Move]
    terms: Terms
    names: dict[str, str]
    deal: AgreedDeal | None
    timeline: Timeline
    last_hands: dict[str, Out]
    """For each player, as it would be if they had gone out in the last hand that they played."""


class Payouts:
    """The judge of the places and prizes that a tournament's log claims."""

    def __init__(self, course: Course, partial: bool) -> None:
        """In a `partial` log, nothing can be worked out, and what is claimed is taken as it is."""
        self._facts, self._terms, self._names = course.facts, course.terms, course.names
        self._partial, self._timeline, self._deal = partial, course.timeline, course.deal
        self._claims = {claim.key: claim for claim in course.claims}
        final = self._final = Standings(course.facts, course.terms)
        left = [self._claims.get(key) for key in final.still_in]
        places = sorted(claim.place or 0 for claim in left if claim is not None)
        # Those who are left may stop, and agree on their places and prizes.
        in_order, all_first = list(range(1, len(left) + 1)), [1] * len(left)
        self._agreed = len(left) > 1 and places in (in_order, all_first)
        self._chopped: dict[str, int] = {}
        if self._deal is not None and not partial and not self.judge_deal():
            self._chopped = self._deal.pays(final.prizes() or [], self._claims)
        playing = {key: one for key, one in course.last_hands.items() if key in final.still_in}
        self._open = open_places(final, course.timeline, {} if self._is_over() else playing)

    def judge_deal(self) -> list[Finding]:
        if self._deal is None or self._partial:
            return []
        return self._deal.faults(self._final.prizes(), self._names)

    def judge(self, claim: Move, step: int) -> list[Finding]:
        """A claim is judged by what was known at its line, as a late entry changes every place."""
        if self._partial:
            return []
        if self._deal is not None and claim.key in self._final.still_in and not self._chopped:
            if not self._final.has_a_winner():
                return []
        out = self._final.out.get(claim.key)
        then = Standings(known_by(step, self._facts), self._terms)
        if not self._timeline.is_joined or claim.key in self._chopped:
            return self._judge_by(self._final if claim.key in self._chopped else then, claim)
        if claim.key not in then.out and out is not None:
            # A dealer may write down a place at another table, which is then judged as it fell.
            then = Standings(known_by(out.line, self._facts), self._terms)
        findings = self._judge_by(then, claim)
        if not findings or not self._judge_by(self._final, claim):
            return []
        return [] if self._may_be_right(claim, then) else findings

    def _may_be_right(self, claim: Move, then: Standings) -> bool:
        """The dealer knew of entries and knock-outs at other tables, in an order that is lost."""
        out, places = then.out.get(claim.key), then.places(claim.key)
        if out is None or places is None:
            return False
        is_proved = self._timeline.is_proved
        others = [one for one in self._facts if one.key != claim.key]
        late = [one for one in others if not is_proved(one.line, out.line)]
        unplaced = [one for one in late if not is_proved(out.line, one.line)]
        entries = len([one for one in late if isinstance(one, Bought)])
        outs = len([one for one in unplaced if isinstance(one, Out)])
        best = min(places.start - len(unplaced), self._open.get(claim.key, places).start)
        is_open = claim.key in self._open or bool(entries or outs)
        return is_open and best <= (claim.place or 0) < places.stop + entries + outs

    def _judge_by(self, then: Standings, claim: Move) -> list[Finding]:
        name, key, places = claim.name, claim.key, self._places(then, claim.key)
        said = Words("{name} is said to finish {}", name, ordinal(claim.place or 0))
        is_agreed = self._agreed and key in self._final.still_in
        if places is None and is_agreed:
            return []
        if places is None:
            why = "still has chips" if key in then.entries else "has not entered"
            return [
                Finding(Code.WRONG_PLACE, ERROR, claim.line, Words("{}, but {}.", said, why), name)
            ]
        is_by_stacks = key in self._chopped and then.places(key) is None
        if not (then.may_finish(key, claim.place) or claim.place in places) and not (
            is_agreed and is_by_stacks
        ):
            message = Words(
                "{}, but finishes {} of {}: {} {}.",
                said,
                ordinal(places.start),
                len(then.entries),
                counted(places.start - 1, "player"),
                "had more chips at the deal" if is_by_stacks else "lasted longer",
            )
            return [Finding(Code.WRONG_PLACE, ERROR, claim.line, message, name)]
        due = self._chopped.get(key, then.prize(key))
        if due is None or claim.amount in {None, *self._right_figures(key, due)}:
            return []
        by = (
            "the deal gives them" if key in self._chopped else f"{ordinal(places.start)} place wins"
        )
        message = Words("{name} is paid {chips}, but {} {chips}", name, claim.amount or 0, by, due)
        message += Words(" of the pool of {chips}.", then.pool) if then.priced else "."
        return [Finding(Code.WRONG_PRIZE, ERROR, claim.line, message, name)]

    def _places(self, standings: Standings, key: str) -> range | None:
        """After a deal, play may go on for the places. Otherwise they go by the stacks."""
        places = standings.places(key)
        if places is None and self._deal is not None and key in self._chopped:
            return self._deal.places(key, standings.still_in)
        return places

    def _right_figures(self, key: str, due: int) -> tuple[int, ...]:
        """A prize may be written with its bounties, and its odd cent may fall either way."""
        figures = (due, due + self._bounties(key))
        return (*figures, due - 1, due + 1) if due % 100 else figures

    def _bounties(self, key: str) -> int:
        won = self._final.bounties[key]
        return won + self._final.own_bounty(key) if self._is_over() else won

    def _is_over(self) -> bool:
        has_ended = self._final.has_a_winner() or self._agreed or bool(self._chopped)
        return has_ended and not self._partial

    def judge_pool(self) -> list[Finding]:
        final, terms = self._final, self._terms
        if not self._is_over() or not final.priced or self._is_undecided():
            return []
        claims: list[Move] = []
        if not terms.prizes:
            claims = list(self._claims.values())
        elif self._agreed and not self._chopped:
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

    def judge_order(self, line: int) -> list[Finding]:
        """Say whose places the logs leave open."""
        if self._partial or not self._open or not self._is_over():
            return []
        undecided = [key for key in self._open if not self._has_one_prize(key)]
        message = Words(
            "The logs do not show in what order {names} went out, {}. Give those hands their "
            "times, or each player a `finishes` line.",
            sorted(self._names[key] for key in undecided or self._open),
            "and a prize depends on it" if undecided else "though no prize depends on it",
        )
        return [Finding(Code.PARTIAL_TOURNAMENT, WARNING, line, message)]

    def _has_one_prize(self, key: str) -> bool:
        """Whether each place that they may have pays the same."""
        prizes = self._final.prizes() or []
        paid = {sum(prizes[place - 1 : place]) for place in self._open.get(key, ())}
        return key in self._chopped or len(paid) < 2

    def _is_undecided(self) -> bool:
        return not all(map(self._has_one_prize, self._open))

    def finishes(self, line: int) -> Iterator[Finish]:
        final, whole, undecided = self._final, not self._partial, self._is_undecided()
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
                partial=self._partial or undecided,
            )

    def _place_and_prize(self, key: str, claim: Move | None) -> tuple[int | None, int | None]:
        """Return a player's place and the prize that is due for it, as far as they are known."""
        claimed = None if claim is None else claim.place
        if self._partial:
            return claimed, None
        due = self._chopped.get(key, self._final.prize(key))
        if key in self._open:
            place = claimed if claimed in self._open[key] else None
            return place, due if self._has_one_prize(key) else None
        is_agreed = self._agreed and key in self._final.still_in
        places = self._places(self._final, key)
        if places:
            return (claimed if is_agreed else places.start), due
        if claim is None or not is_agreed:
            return None, None
        prizes = self._final.prizes()
        if claim.amount is None and prizes and self._deal is None:
            return claim.place, sum(prizes[(claim.place or 1) - 1 : claim.place])
        return claim.place, None

    def _paid(self, key: str, claim: Move | None, due: int | None) -> int | None:
        """A player is taken to be paid what is due, unless the log gives another sum."""
        claimed = None if claim is None else claim.amount
        if due is not None and claimed in {None, *self._right_figures(key, due)}:
            return due
        if claimed is None and self._is_over() and self._pool_is_claimed():
            return 0
        return claimed

    def _pool_is_claimed(self) -> bool:
        claimed = sum(claim.amount or 0 for claim in self._claims.values())
        return self._final.priced and claimed >= self._final.pool
