"""What the store must change so that it holds the games that some parts now make."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import polars as pl

from handaudit.queries.identity.counting import Placed, place_hands
from handaudit.queries.identity.games import LoggedGame, games_of, questions_about
from handaudit.queries.identity.parts import LogPart
from handaudit.queries.identity.stored_logs import StoredLogs, with_downloads_joined
from handaudit.queries.identity.tournaments import join_tournaments
from handaudit.queries.ingest.frames import Batch, batch_of
from handaudit.queries.ingest.loader import Plan, conflict_message, load
from handaudit.queries.store.statements import statement
from handaudit.queries.store.statuses import CONFLICT, COPY, COUNTED, REPLACED, Status


class OldHand(NamedTuple):
    """A stored hand of the games that are worked out again."""

    hand_id: int
    status: str
    game_id: int
    document_id: str | None
    path: str
    source: str
    line: int
    number: str | None
    sha256: str
    verdict: str
    open_ended: bool

    @property
    def stands(self) -> bool:
        return self.status in (COUNTED, CONFLICT)


@dataclass
class Regrouped:
    """The games, and the rows for their hands. Nothing is written until `save`."""

    parts: list[LogPart]
    games: list[LoggedGame]
    game_ids: set[int]
    """The parts were in these games before."""
    batch: Batch
    plan: Plan
    hands: list[tuple[Placed, OldHand | None]]
    """Each hand of the batch is paired with the stored hand whose id it takes."""
    left_over: list[OldHand]

    @property
    def retired(self) -> int:
        """How many hands have ceased to count."""
        gone = [old for copy, old in self.hands if old is not None and copy.status is not COUNTED]
        return sum(old.status == COUNTED for old in [*gone, *self.left_over])

    @property
    def restored(self) -> list[Placed]:
        """The hands that have begun to count."""
        counted = [(copy, old) for copy, old in self.hands if copy.status is COUNTED]
        return [copy for copy, old in counted if old is None or old.status != COUNTED]


def regroup(
    logs: StoredLogs, groups: list[list[LogPart]], retired_as: Status | None = None
) -> Regrouped:
    """Parts are compared only within their group. A hand that is no longer wanted stays on record
    as `retired_as`. Without that, no text has been set aside, so it only gives way to a copy."""
    store, answers = logs.store, logs.answers()
    parts = [part for group in groups for part in group]
    game_ids = {part.log.game_id for part in parts if part.log.game_id is not None}
    standing = [[part for part in group if part.stands] for group in groups]
    games = [game for group in standing for game in games_of(group, answers)]
    _give_ids(games, store.value("logs.last_game"))
    placed: list[tuple[LoggedGame, Placed]] = []
    for game in games:
        played_as = answers.played_as.get(game.game_id)
        whole = with_downloads_joined([_played_as(logs, part, played_as) for part in game.parts])
        game.questions = questions_about(whole, answers)
        aside = [p for p in parts if not p.stands and p.log.game_id == game.game_id]
        copies = place_hands(whole, answers, aside)
        game.questions += join_tournaments(copies, answers)
        placed += [(game, copy) for copy in copies]
    for part in parts:
        if part.log.document_id is None and not part.stands:
            its_game = LoggedGame([], part.log.game_id or 0)
            placed += [(its_game, Placed(part, hand)) for hand in part.hands.values()]
    # A log's copy is in its text. A site's hand has no other place to be kept.
    placed = [one for one in placed if one[1].status is not COPY or not one[1].part.log.document_id]
    old = [OldHand(*row) for row in store.run("regrouping.hands", games=list(game_ids))]
    now_in = {part.log.own_game_id: game.game_id for game in games for part in game.parts}
    merged = [hand._replace(game_id=now_in.get(hand.game_id, hand.game_id)) for hand in old]
    matches = _match(placed, merged, by_number=retired_as is None)
    hands = [(copy, matches.get(at)) for at, (_, copy) in enumerate(placed)]
    plan = _plan(hands, [game.game_id for game, _ in placed], store.value("load.last_id"))
    taken = set(plan.overwritten)
    left_over = [h for h in old if h.stands and h.document_id and h.hand_id not in taken]
    plan.retired_as = retired_as or REPLACED
    (plan.retired if retired_as else plan.overwritten).extend(hand.hand_id for hand in left_over)
    batch = batch_of((copy.part.chunks[copy.hand], copy.audit) for copy, _ in hands)
    places = [copy.place if copy.part.log.document_id else None for copy, _ in hands]
    batch.hands = batch.hands.with_columns(place_in_game=pl.Series(places, dtype=pl.Int64))
    return Regrouped(parts, games, game_ids, batch, plan, hands, left_over)


def _give_ids(games: list[LoggedGame], last_id: int) -> None:
    """A game has the oldest id of its parts. Where two claim one, the older game keeps it."""
    taken: set[int] = set()
    fresh = count(last_id + 1)
    for game in games:
        own = {part.log.own_game_id for part in game.parts if part.log.own_game_id is not None}
        game.game_id = min(own - taken, default=0) or next(fresh)
        for part in game.parts:
            part.log.game_id = game.game_id
            if part.log.own_game_id in taken or (part.log.own_game_id is None and not own - taken):
                part.log.own_game_id = game.game_id
            # A part that only carries on from the others may yet prove to be another game's.
            part.log.own_game_id = part.log.own_game_id or next(fresh)
        taken |= {game.game_id, *own}


def _played_as(logs: StoredLogs, part: LogPart, played_as: str | None) -> LogPart:
    if played_as is None or part.log.format != "pokernow":
        return part
    return logs.read(part.log, played_as) or part


def _match(
    placed: list[tuple[LoggedGame, Placed]], old: list[OldHand], by_number: bool
) -> dict[int, OldHand]:
    """The stored hand that each is: from the same place, or with the same text, or now fuller."""

    def keys(game: LoggedGame, copy: Placed) -> list[object]:
        chunk, record = copy.part.chunks[copy.hand], copy.hand.record
        return [
            (chunk.document_id or (chunk.full_source, copy.hand.sha256), record.line),
            (game.game_id, copy.hand.sha256, copy.status, chunk.is_log),
            (game.game_id, record.number, copy.status, chunk.is_log),
        ]

    def old_keys(hand: OldHand) -> list[object]:
        in_a_log = hand.document_id is not None
        return [
            (hand.document_id or (hand.path, hand.sha256), hand.line),
            (hand.game_id, hand.sha256, hand.status, in_a_log),
            (hand.game_id, hand.number, hand.status, in_a_log),
        ]

    matches: dict[int, OldHand] = {}
    for step in range(3 if by_number else 2):
        taken = {hand.hand_id for hand in matches.values()}
        free: dict[object, list[OldHand]] = {}
        for hand in old:
            if hand.hand_id not in taken:
                free.setdefault(old_keys(hand)[step], []).append(hand)
        for at, one in enumerate(placed):
            if at not in matches and (candidates := free.get(keys(*one)[step])):
                matches[at] = candidates.pop(0)
    return matches


def _plan(hands: list[tuple[Placed, OldHand | None]], games: list[int], last_id: int) -> Plan:
    fresh = count(last_id + 1)
    ids = {copy.hand: next(fresh) if old is None else old.hand_id for copy, old in hands}
    plan = Plan(list(ids.values()), [copy.status for copy, _ in hands], list(games))
    plan.overwritten = [old.hand_id for _, old in hands if old is not None]
    for place, (copy, _) in enumerate(hands):
        if copy.status is CONFLICT and copy.part.log.document_id is None:
            # The conflicts of a site's hands are with each other. This one is the game's doubt.
            plan.statuses[place] = copy.status = COPY
        elif copy.status is CONFLICT and (rival := copy.rival) is not None:
            where = rival.part.log.source, rival.hand.record.line
            plan.conflicts[place] = conflict_message(ids[rival.hand], *where)
    return plan


def save(logs: StoredLogs, done: Regrouped, seen_again: set[int] | None = None) -> None:
    """A game whose text is only `seen_again` keeps its stored hands, and so their verdicts."""
    load(logs.store, done.batch, _without_unchanged(done, seen_again or set()))
    save_games(logs, done)


def _without_unchanged(done: Regrouped, games: set[int]) -> Plan:
    plan, games = done.plan, games - {old.game_id for old in done.left_over}
    for (copy, old), game in zip(done.hands, plan.games, strict=True):
        now = copy.status, game, copy.part.log.document_id, copy.part.log.path, copy.hand.sha256
        if old is None or (old.status, old.game_id, old.document_id, old.path, old.sha256) != now:
            games -= {game, old.game_id if old else None}
    kept = {one for one, game in zip(plan.ids, plan.games, strict=True) if game in games}
    return replace(
        plan,
        ids=[None if one in kept else one for one in plan.ids],
        overwritten=[one for one in plan.overwritten if one not in kept],
    )


def save_games(logs: StoredLogs, done: Regrouped) -> None:
    """The parts, the games' ids and their doubts, without the hands."""
    store = logs.store
    logs.keep_parts([part for part in done.parts if part.log.document_id is not None])
    heirs = {part.log.own_game_id: game.game_id for game in done.games for part in game.parts}
    heirs |= {game.game_id: game.game_id for game in done.games}
    store.define(old_games=list(done.game_ids), own_games=list(heirs), heirs=list(heirs.values()))
    store.run("regrouping.save_games")
    for game in done.games:
        for doubt, old, new, hand in game.questions:
            row = [game.game_id, str(doubt), old.log.part_id, new.log.part_id]
            about = [old.log.source, new.log.source, hand, new.first.record.day]
            store.connection.execute(statement("regrouping.add_doubt"), [*row, *about])
