"""Tests of the shuffle: the hole cards, a fluffer's hands, and the board."""

from itertools import groupby
from typing import Final

import numpy as np

from handaudit.engine.core.games import GAMES
from handaudit.engine.equity.calculator import river_shares
from handaudit.engine.record.hand_record import LIVE
from handaudit.queries.integrity.evidence import Array, Evidence, Subjects, mixed
from handaudit.queries.integrity.face_up import FaceUp
from handaudit.queries.integrity.holdings import PREMIUM, PREMIUM_CHANCE, STRENGTH
from handaudit.queries.store.store import Store

_STREETS: Final = (slice(0, 3), slice(3, 4), slice(4, 5))
_TEN: Final = 8
_AT_ONCE: Final = 4_000


def hole_cards(seats: dict[str, Array], offered: dict[str, Array]) -> list[Evidence]:
    """Too many premium hands. A hand that is not logged counts as a poor one."""
    hits = (seats["one"] >= 0) & PREMIUM[seats["one"], seats["other"]]
    found = _premiums(seats, hits, [seats["person_id"]], None)
    dealt = seats["dealer"] != ""
    some = {name: column[dealt] for name, column in seats.items()}
    events = {one.people: one.events for one in found}
    for one in _premiums(some, hits[dealt], [some["person_id"]], some["dealer"]):
        if one.events < events[one.people]:
            found.append(one)
        else:
            next(whole for whole in found if whole.people == one.people).dealer = one.dealer
    # The hands of one deal depend on each other, so together they are one event.
    _, firsts, deal = np.unique(offered["place"], return_index=True, return_inverse=True)
    shares = np.bincount(deal, PREMIUM[offered["one"], offered["other"]]) / np.bincount(deal)
    deals = {name: column[firsts] for name, column in offered.items()}
    for one in _premiums(deals, shares, [], deals["dealer"]):
        one.about = "the hands offered to the fluffer"
        found.append(one)
    return found


def _premiums(
    rows: dict[str, Array], hits: Array, people: list[Array], dealers: Array | None
) -> list[Evidence]:
    keys = people + ([] if dealers is None else [dealers])
    subjects = Subjects(rows["hand_id"], rows["place"], *keys)
    log_e, chances = subjects.staked(hits / PREMIUM_CHANCE - 1), np.full(len(hits), PREMIUM_CHANCE)
    return subjects.evidence(people, log_e, hits, chances, hits > 0, dealers)


def fluffers_favours(store: Store) -> list[Evidence]:
    """Who gets the best of the kept hands. One that is not seen counts as not the best."""
    kept: dict[int, list[int]] = {}
    for place, one, other in store.run("integrity.kept"):
        kept.setdefault(place, []).append(STRENGTH[one, other])
    events = []
    for place, some in groupby(store.listing("integrity.fluffed_seats"), lambda r: r["place"]):
        seats = list(some)
        held = [
            STRENGTH[s["one"], s["other"]] if min(s["one"], s["other"]) >= 0 else 0 for s in seats
        ]
        hands = kept.get(place) or (held if all(seat["dealt"] for seat in seats) else None)
        if hands is None:
            continue
        for seat, strength in zip(seats, held, strict=True):
            share = 1 / hands.count(max(hands)) if strength == max(hands) else 0.0
            events.append(
                (place, seat["hand_id"], seat["fluffer"], seat["person_id"], share, 1 / len(seats))
            )
    places, hand_ids, fluffers, players, shares, chances = (
        np.array(events, dtype=float).reshape(-1, 6).T
    )
    people = [fluffers.astype(int), players.astype(int)]
    subjects = Subjects(hand_ids.astype(int), places.astype(int), *people)
    return subjects.evidence(
        people, subjects.staked(shares / chances - 1), shares, chances, shares > 0
    )


def boards(store: Store, hands: FaceUp) -> list[Evidence]:
    # A house's own game may favour a suit, so only the built-in games are tested.
    rows = store.arrays("integrity.boards", games=list(GAMES))
    board = np.column_stack([rows[f"b{at}"] for at in range(1, 6)]).astype(np.int64)
    seen = rows["face_up"].astype(bool)
    at = np.searchsorted(hands.places, rows["place"][seen])
    shown = {name: column[seen] for name, column in rows.items()}
    whole = shown["whole_board"].astype(bool) & (board[seen, 4] >= 0)
    return [
        *_suits(rows, board),
        *_ranks(shown, board[seen], hands.cards[at], hands.saw_flop[at]),
        *_rivers(hands, at[whole], board[seen][whole]),
    ]


def _of_the_board(
    rows: dict[str, Array], bets: list[tuple[Array, Array]], what: str
) -> list[Evidence]:
    """Each site and dealer is tested. A bet is a score and its mean, for each street dealt."""
    subjects = Subjects(rows["hand_id"], rows["place"], rows["site"], rows["dealer"])
    log_es = []
    for scores, means in bets:
        gains = np.divide(scores, means, out=np.ones_like(means), where=means > 0) - 1
        # Each street is staked afresh, with the last one's winnings.
        streets = Subjects(
            *(np.repeat(rows[key], gains.shape[1]) for key in ("hand_id", "place")),
            np.repeat(subjects.of_event, gains.shape[1]),
        )
        log_es.append(streets.staked(gains.ravel()))
    scores, means = (one[:, 0] for one in bets[0])
    found = subjects.evidence(
        [], mixed(log_es), scores, means, np.ones(len(scores), bool), rows["dealer"]
    )
    for one, site in zip(found, rows["site"][subjects.firsts], strict=True):
        one.about = f"the {what} of the boards"
        if site != LIVE:
            one.about += f" on {site}"
    return found


def _suits(rows: dict[str, Array], board: Array) -> list[Evidence]:
    """No suit is better than another, so which hands are played out favours none."""
    dealt = (board >= 0).sum(axis=1, keepdims=True)
    shares = [(board // 13 == suit).sum(axis=1, keepdims=True) / dealt for suit in range(4)]
    return _of_the_board(rows, [(share, np.full(share.shape, 0.25)) for share in shares], "suits")


def _ranks(rows: dict[str, Array], board: Array, holes: Array, saw_flop: Array) -> list[Evidence]:
    """High cards, low cards, and cards that pair a player's, against those left in the deck."""
    hands = np.arange(len(board))[:, None]
    # The last column takes the empty seats, and the streets that were not dealt.
    left, held = np.ones((len(board), 53), bool), np.zeros((len(board), 14), bool)
    left[hands, holes.reshape(len(board), holes.shape[1] * 2)] = left[:, -1] = False
    for card in (0, 1):
        held[hands, np.where(saw_flop, holes[:, :, card] % 13, -1)] = True
    rank = np.arange(53) % 13
    high = np.broadcast_to(rank >= _TEN, left.shape)
    kinds = (high, ~high, held[:, rank])
    bets = [(np.zeros((len(board), 3)), np.zeros((len(board), 3))) for _ in kinds]
    for street, places in enumerate(_STREETS):
        cards = board[:, places]
        for kind, (scores, means) in zip(kinds, bets, strict=True):
            scores[:, street] = kind[hands, cards].mean(axis=1)
            share_left = (kind & left).sum(axis=1) / left.sum(axis=1)
            means[:, street] = np.where(cards[:, 0] >= 0, share_left, 0)
        left[hands, cards] = False
    return _of_the_board(rows, bets, "ranks")


def _rivers(hands: FaceUp, at: Array, board: Array) -> list[Evidence]:
    """Each player's share of the pot with the river, against its mean over all that were left."""
    live = hands.at_the_river[at]
    shares, means = np.zeros(live.shape), np.zeros(live.shape)
    for start in range(0, len(at), _AT_ONCE):
        some = slice(start, start + _AT_ONCE)
        shares[some], means[some] = river_shares(hands.cards[at[some]], live[some], board[some])
    hand, turn = np.nonzero(hands.one_a_person(live, at) & (means > 1e-9) & (means < 1 - 1e-9))
    people, shares, means = [hands.people[at[hand], turn]], shares[hand, turn], means[hand, turn]
    subjects = Subjects(hands.ids[at[hand]], hands.places[at[hand]], *people)
    found = subjects.evidence(
        people, subjects.staked(shares / means - 1), shares, means, shares - means > 0.5
    )
    for one in found:
        one.about = "their rivers"
    return found
