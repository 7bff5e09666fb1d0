"""Each player's stays at a tournament's tables, which tie one dealer's log to another's."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from handaudit.engine.record.hand_record import (
    BUY_IN,
    CASH_OUT,
    FINISH,
    GAP,
    HAS,
    JOIN_TABLE,
    LEAVE_TABLE,
    PENALTY,
    REMOVAL,
    Move,
)
from handaudit.engine.table.tournaments.dealers_log import DealersLog, LoggedHand, by_table
from handaudit.engine.table.tournaments.other_logs import names_its_entrants, opens_the_table


@dataclass(eq=False)
class Visit:
    """The hands that one player plays in a row at one table."""

    key: str
    name: str
    first: LoggedHand
    last: LoggedHand
    arrives_with: int | None
    leaves_with: int | None = None
    has_bought: bool = False
    may_be_an_entry: bool = False
    is_an_opening: bool = False
    """They are in the seats with which a table starts the tournament."""
    has_left: bool = False
    bound_for: str = ""
    follows_a_gap: bool = False
    ends_in_a_gap: bool = False

    @property
    def is_out(self) -> bool:
        return self.leaves_with == 0


def runs_of(logs: list[DealersLog]) -> list[list[LoggedHand]]:
    """Each table's hands in their order. Where dealers number them each in their own way, every
    unbroken stretch of a log is a run."""
    runs: list[list[LoggedHand]] = []
    tables = [by_table(log.hands) for log in logs]
    for table in dict.fromkeys(table for one in tables for table in one):
        pieces = [one[table] for one in tables if table in one]
        if len(pieces) == 1:
            runs += pieces
        elif are_numbered_as_one(pieces):
            hands = dict.fromkeys(hand for piece in pieces for hand in piece)
            runs.append(sorted(hands, key=lambda hand: (hand.number or 0, not hand.record.void)))
        else:
            runs += [stretch for piece in pieces for stretch in _stretches(piece)]
    return runs


def are_numbered_as_one(pieces: list[list[LoggedHand]]) -> bool:
    played = [{hand for hand in piece if not hand.record.void} for piece in pieces]
    for ours, theirs in combinations(played, 2):
        if {hand.number for hand in ours - theirs} & {hand.number for hand in theirs - ours}:
            return False
    numbers = [[hand.number or 0 for hand in piece] for piece in pieces]
    return all(all(some) and some == sorted(some) for some in numbers)


def _stretches(hands: list[LoggedHand]) -> list[list[LoggedHand]]:
    stretches = [hands[:1]]
    for hand, following in pairwise(hands):
        if _skips(hand, following):
            stretches.append([])
        stretches[-1].append(following)
    return stretches


def _skips(hand: LoggedHand, following: LoggedHand) -> bool:
    return bool(hand.number and following.number and following.number > hand.number + 1)


def visits_in(run: list[LoggedHand], chips: int | None) -> list[Visit]:
    visits: list[Visit] = []
    seated: dict[str, Visit] = {}
    for at, hand in enumerate(run):
        moves = [*(run[at - 1].record.after if at else []), *hand.record.before]
        is_a_gap = any(move.kind == GAP for move in moves) or (at > 0 and _skips(run[at - 1], hand))
        stacks = hand.stacks
        for key in [key for key in seated if key not in stacks]:
            gone = seated.pop(key)
            gone.has_left, gone.ends_in_a_gap = True, is_a_gap and not gone.bound_for
            for move in [
                one for one in hand.record.before if one.key == key and one.kind != BUY_IN
            ]:
                _follow(gone, move)
        is_an_opening = not at and opens_the_table(hand.alone.record, chips)
        names = {seat.key: seat.name for seat in hand.alone.record.seats}
        names |= {move.key: move.name for move in hand.moves if move.kind == BUY_IN}
        for key, name in names.items():
            if key not in seated and (visit := _begin(hand, key, name, chips, is_an_opening)):
                visit.follows_a_gap = is_a_gap
                visits.append(seated.setdefault(key, visit))
        for key, visit in list(seated.items()):
            _play(visit, hand)
            if visit.has_left or visit.is_out:
                del seated[key]
    return visits


def _begin(
    hand: LoggedHand, key: str, name: str, chips: int | None, is_an_opening: bool
) -> Visit | None:
    is_dealt = key in hand.stacks
    own = [
        move.kind for move in (hand.record.before if is_dealt else hand.moves) if move.key == key
    ]
    has_bought = BUY_IN in own and JOIN_TABLE not in own
    if not is_dealt and not has_bought:
        return None
    stack = hand.stacks.get(key)
    visit = Visit(key, name, hand, hand, stack, has_bought=has_bought)
    is_fresh = chips is None or stack in (None, chips)
    is_a_starter = is_an_opening and not names_its_entrants(hand.record)
    visit.may_be_an_entry = has_bought or (
        stack == chips if JOIN_TABLE in own else is_fresh or is_a_starter
    )
    visit.is_an_opening = (is_an_opening and has_bought) or (
        is_a_starter and is_fresh and JOIN_TABLE not in own
    )
    return visit


def _play(visit: Visit, hand: LoggedHand) -> None:
    is_dealt, stack = visit.key in hand.stacks, hand.stacks.get(visit.key, 0)
    nets = [player.net for player in hand.alone.players if player.seat.key == visit.key] or [0]
    visit.last = hand
    visit.leaves_with = None if stack is None or nets[0] is None else stack + nets[0]
    for move in hand.record.after if is_dealt else hand.moves:
        if move.key == visit.key:
            _follow(visit, move)


def _follow(visit: Visit, move: Move) -> None:
    stack, amount = visit.leaves_with, move.amount or 0
    if move.kind == LEAVE_TABLE:
        visit.has_left, visit.bound_for = True, move.other.casefold()
    elif move.kind == HAS:
        visit.leaves_with = amount
    elif move.kind in (REMOVAL, CASH_OUT) or (move.kind == FINISH and stack is None):
        visit.leaves_with = 0
    elif move.kind in (BUY_IN, PENALTY) and stack is not None:
        visit.leaves_with = stack + amount if move.kind == BUY_IN else max(0, stack - amount)
