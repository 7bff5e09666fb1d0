"""The user's answers about games, and taking any decision back.

The caller holds the transaction.
"""

from handaudit.queries.books.doubts import CONFLICTING_HAND, RENAMED, Held, held_games
from handaudit.queries.errors import QueryError
from handaudit.queries.identity.comparison import Doubt
from handaudit.queries.identity.corrections import replaced_by
from handaudit.queries.identity.stored_logs import StoredLogs
from handaudit.queries.ingest.decisions import carry_out, record_played_as, record_replacement
from handaudit.queries.ingest.removal import put_results_back, remove_game
from handaudit.queries.store import journal
from handaudit.queries.store.journal import Entry, Kind
from handaudit.queries.store.statuses import REMOVED, REPLACED
from handaudit.queries.store.store import Store


def known_game(store: Store, game: int) -> int:
    """The game with this id, or the one that it was found to be."""
    found: int | None = store.value("decisions.game", game=game)
    if found is None:
        raise QueryError(f"There is no game {game}: see `handaudit games`.")
    return found


def keep(store: Store, game: int, new: bool) -> None:
    """One of the two texts that the game's question is about is right."""
    doubt = _between_texts(store, game)
    if doubt.kind == Doubt.MAY_BE_ONE_TOURNAMENT:
        raise QueryError(f"Both texts of game {game} count: give --same, or --different.")
    kept, lost = (doubt.new, doubt.old) if new else (doubt.old, doubt.new)
    if doubt.kind == CONFLICTING_HAND:
        sources = doubt.files[::-1] if new else doubt.files
        entry = journal.record(
            store, Kind.REPLACEMENT, games=[game], kept=sources[0], replaced=sources[-1:]
        )
        store.run("decisions.set_hands_aside", entry=entry, hands=lost, paths=[None] * len(lost))
        carry_out(store, [entry], REPLACED)
        return
    logs = StoredLogs(store)
    parts = [part for part in logs.parts([game]) if part.stands]
    (winner,) = [part for part in parts if part.log.part_id in kept]
    others = [part for part in parts if part is not winner]
    rivals = replaced_by(winner, others, logs.answers())
    record_replacement(store, winner, [p for p in others if p in rivals or p.log.part_id in lost])
    logs.keep_parts([winner])
    carry_out(store, [], REPLACED, games=[game])


def are_different(store: Store, games: list[int]) -> None:
    """The texts that a game's question is about, or else its first file and its others, are two."""
    game = games[0]
    if len(set(games)) > 1:
        raise QueryError("They are different games already.")
    doubt = _question(store, game)
    if doubt is not None and doubt.kind == CONFLICTING_HAND:
        journal.record(store, Kind.DIFFERENT, games=[game], hands=doubt.new, files=doubt.files)
        carry_out(store, [], None, hands=doubt.new)
        return
    if doubt is not None and doubt.old != doubt.new:
        parts, files = [doubt.old, doubt.new], doubt.files
    else:
        logs = [p.log for p in StoredLogs(store).parts([game]) if p.stands]
        if len(logs) < 2:
            raise QueryError(f"Game {game} comes from one text, so there is nothing to tell apart.")
        parts = [[log.part_id for log in logs[:-1]], [logs[-1].part_id]]
        files = [logs[0].source, logs[-1].source]
    journal.record(store, Kind.DIFFERENT, games=[game], parts=parts, files=files)
    carry_out(store, [], None, games=[game])


def are_the_same(store: Store, games: list[int]) -> None:
    """Two games are one, or else the texts that one game's question is about."""
    games = sorted(set(games))
    if len(games) == 1:
        doubt = _between_texts(store, games[0])
        if doubt.kind not in (
            Doubt.MAY_BE_A_COPY,
            Doubt.MAY_BE_A_CORRECTION,
            Doubt.MAY_BE_ONE_TOURNAMENT,
        ):
            raise QueryError(
                f"The texts of game {games[0]} differ: give --keep old, or --keep new."
            )
        ours, theirs = doubt.old, doubt.new
    else:
        logs = StoredLogs(store)
        ours = [part.log.part_id for part in logs.parts(games[:1])]
        theirs = [part.log.part_id for part in logs.parts(games[1:])]
        if not store.run("regrouping.with_several_sources", games=games):
            raise QueryError(
                "A site's hands are known by their numbers, so these cannot be joined."
            )
    journal.record(store, Kind.SAME, games=games, parts=[ours, theirs])
    carry_out(store, [], None, games=games)


def was_played_as(store: Store, game: int, played_as: str) -> None:
    if not any(
        log.format == "pokernow" for log in StoredLogs(store).rows("of_games", games=[game])
    ):
        raise QueryError(f"--as is for a PokerNow log, and game {game} has none.")
    record_played_as(store, game, played_as)


def remove(store: Store, game: int) -> None:
    if not store.value("decisions.counts", game=game):
        raise QueryError(f"Game {game} is removed already.")
    carry_out(store, [remove_game(store, game)], REMOVED)


def undo(store: Store, number: int) -> Entry:
    """Gives the decision that is taken back, or put back."""
    entry = journal.undo(store, number)
    if entry.kind not in (
        Kind.REMOVAL,
        Kind.REPLACEMENT,
        Kind.SAME,
        Kind.DIFFERENT,
        Kind.PLAYED_AS,
    ):
        return entry
    put_results_back(store, entry)
    parts = [part for side in entry.details.get("parts", []) for part in side]
    games = set(store.column("decisions.games_of_parts", parts=parts))
    if entry.kind is Kind.PLAYED_AS:
        games = set(entry.details["games"])
    statuses = {Kind.REMOVAL: REMOVED, Kind.REPLACEMENT: REPLACED}
    retired_as = None if entry.undone else statuses.get(entry.kind)
    store.run("removal.read_all_again")
    carry_out(store, [entry.entry], retired_as, entry.details.get("hands", []), games)
    return entry


def _question(store: Store, game: int) -> Held | None:
    return next((held for held in held_games(store) if held.game == game), None)


def _between_texts(store: Store, game: int) -> Held:
    doubt = _question(store, game)
    if doubt is None or doubt.kind in (Doubt.MAY_BE_CASH, Doubt.EARLIER_VERSION, RENAMED):
        raise QueryError(f"No two texts of game {game} are in doubt: see `handaudit games {game}`.")
    return doubt
