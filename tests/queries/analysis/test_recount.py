"""Each filter on the play, and each shipped rate, against a count from the Pluribus files."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from handaudit.cli import main
from handaudit.engine.core.made_hands import DRAWS, MADE_HANDS
from handaudit.queries.analysis.shipped_rates import SHIPPED_RATES
from tests.support import recount
from tests.support.recount import POSITIONS, ranks_of, straight_to

pytestmark = [pytest.mark.corpus, pytest.mark.slow]


@pytest.fixture(scope="module")
def played(corpus):
    hands = recount.read_hands(corpus / "phh/pluribus")
    assert len({hand.name for hand in hands}) == 10_000
    return hands


@pytest.fixture(scope="module")
def store(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("pluribus") / "pluribus.duckdb"
    with pytest.raises(SystemExit):
        main(["ingest", str(corpus / "phh/pluribus"), "--db", str(path), "--jobs", "1"])
    return path


def others(seat):
    return [other for other in range(6) if other != seat]


def flop(test):
    return lambda hand, seat: hand.saw(seat, "flop") and test(hand.board[:3])


def suits(cards):
    return len({card[1] for card in cards})


def is_connected(cards):
    pairs = ((one, other) for one in range(2, 15) for other in range(2, one))
    return any(straight_to([*ranks_of(cards), *pair]) for pair in pairs)


def bet(hand, seat, streets, least, most):
    acts = [act for street in streets for act in hand.of(seat, street) if act.letter == "b"]
    return any(least * act.pot <= 100 * act.added <= most * act.pot for act in acts)


def played_the_pot(hand, seat):
    walked = seat == 1 and not hand.line(seat, "preflop")
    return walked or hand.line(seat, "preflop") != "f"


def met(hand, seat, position):
    other = POSITIONS.index(position)
    if other == seat or not played_the_pot(hand, other):
        return False
    order = [act.seat for act in hand.acts["preflop"]]
    came_first = other in order and seat in order and order.index(other) < order.index(seat)
    return played_the_pot(hand, seat) or came_first


@cache
def _held(hole, board):
    made = {recount.holding(list(hole), list(board))}
    return made | recount.draws(list(hole), list(board)) if len(board) < 5 else made


def holds(street, *names):
    def test(hand, seat):
        cards = tuple(hand.cards[seat]), tuple(hand.board_on(street))
        return hand.saw(seat, street) and not _held(*cards).isdisjoint(names)

    return test


FILTERS = {
    "--play flop:x-r": lambda h, s: h.line(s, "flop").startswith("xr"),
    "--play preflop:r-c --play turn:b,x-c": lambda h, s: (
        h.line(s, "preflop").startswith("rc") and h.line(s, "turn").startswith(("b", "xc"))
    ),
    "--play river:x.": lambda h, s: h.line(s, "river") == "x",
    "--vs-play flop:x-r": lambda h, s: any(h.line(o, "flop").startswith("xr") for o in others(s)),
    "--vs-play flop:b --vs-position CO": lambda h, s: s != 4 and h.line(4, "flop")[:1] == "b",
    "--facing 3bet:c": lambda h, s: any(a.letter == "c" for a in h.facing(s, "preflop", 2)),
    "--facing turn:raise": lambda h, s: h.facing(s, "turn", 2),
    "--flop monotone": flop(lambda cards: suits(cards) == 1),
    "--flop two-tone": flop(lambda cards: suits(cards) == 2),
    "--flop rainbow": flop(lambda cards: suits(cards) == 3),
    "--flop paired": flop(lambda cards: len(set(ranks_of(cards))) < 3),
    "--flop unpaired": flop(lambda cards: len(set(ranks_of(cards))) == 3),
    "--flop trips": flop(lambda cards: len(set(ranks_of(cards))) == 1),
    "--flop connected": flop(is_connected),
    "--flop A-high,9-high": flop(lambda cards: max(ranks_of(cards)) in (9, 14)),
    "--flop-players 2": lambda h, s: s in h.on_flop() and len(h.on_flop()) == 2,
    "--flop-players 3-": lambda h, s: s in h.on_flop() and len(h.on_flop()) > 2,
    "--position HJ": lambda h, s: POSITIONS[s] == "HJ",
    "--position LJ": lambda h, s: POSITIONS[s] == "LJ",
    "--position in": lambda h, s: h.on_flop()[-1:] == [s],
    "--vs-position BTN": lambda h, s: met(h, s, "BTN"),
    "--vs-position HJ": lambda h, s: met(h, s, "HJ"),
    "--vs-position in": lambda h, s: s in h.on_flop()[:-1],
    "--bet-size flop:50-75": lambda h, s: bet(h, s, ["flop"], 50, 75),
    "--bet-size 100-": lambda h, s: bet(h, s, ["flop", "turn", "river"], 100, 10**6),
    "--vs-bet-size river:-40": lambda h, s: any(bet(h, o, ["river"], 0, 40) for o in others(s)),
    "--made top-pair+": holds("flop", *MADE_HANDS[MADE_HANDS.index("top-pair") :]),
    **{f"--made {name}": holds("flop", name) for name in DRAWS},
    **{f"--made turn:{name}": holds("turn", name) for name in (*DRAWS, "top-pair")},
    **{f"--made river:{name}": holds("river", name) for name in MADE_HANDS},
}


@pytest.mark.parametrize("options", FILTERS)
def test_a_filter_finds_the_same_seats(desk, store, played, options):
    test = FILTERS[options]
    counted = {(*h.name, h.players[s]) for h in played for s in range(6) if test(h, s)}
    found = desk.json("hands", "--db", store, *options.split())
    seats = [(Path(row["source"]).name, row["hand"], row["player"]) for row in found]
    assert counted and sorted(seats) == sorted(counted)


def answers(acts, letters):
    """None with no chance, and else whether it was taken."""
    return any(act.letter in letters for act in acts) if acts else None


def first(hand, seat):
    return hand.of(seat, "preflop")[:1]


def raiser(hand, number):
    return next((act.seat for act in hand.wagers("preflop") if act.level == number - 1), None)


def before(hand, act):
    return hand.acts["preflop"][: hand.acts["preflop"].index(act)]


def against_a_steal(hand, seat):
    for act in hand.facing(seat, "preflop", 1) if seat < 2 else []:
        entered = [one for one in before(hand, act) if one.letter != "f"]
        if len(entered) == 1 and POSITIONS[entered[0].seat] in ("CO", "BTN", "SB"):
            return [act] if act.could_raise else []
    return []


def is_squeezed(hand):
    called = any(act.letter == "c" and act.level == 1 for act in hand.acts["preflop"])
    return called and raiser(hand, 2) is not None


def delayed(hand, seat):
    has_chance = hand.missed_cbet("flop") == seat and not hand.wagers("flop")
    return hand.facing(seat, "turn", 0) if has_chance else []


def probe(hand, seat, street, earlier):
    missed = hand.missed_cbet(earlier)
    has_chance = missed is not None and seat < missed and not hand.wagers(earlier)
    return hand.facing(seat, street, 0) if has_chance else []


def floats(street):
    def taken(hand, seat):
        missed = hand.missed_cbet(street)
        has_chance = missed is not None and seat > missed
        return answers(hand.facing(seat, street, 0) if has_chance else [], "b")

    return taken


def folds_to(chances):
    def taken(hand, seat):
        made = any(answers(chances(hand, other), "b") for other in others(seat))
        return answers(hand.facing(seat, "turn", 1) if made else [], "f")

    return taken


def cbet_by(hand):
    seat = hand.cbettor("flop")
    return seat if seat is not None and hand.line(seat, "flop")[0] == "b" else None


def free_to_raise(acts):
    return [act for act in acts if act.could_raise]


RATES = {
    "cold_call": lambda h, s: answers([a for a in first(h, s) if a.level and s > 1], "c"),
    "limp_fold": lambda h, s: answers(
        h.of(s, "preflop")[1:2] if [(a.letter, a.level) for a in first(h, s)] == [("c", 0)] else [],
        "f",
    ),
    "three_bet_steal": lambda h, s: answers(against_a_steal(h, s), "r"),
    "fold_to_three_bet_any": lambda h, s: answers(h.facing(s, "preflop", 2), "f"),
    "fold_to_squeeze": lambda h, s: answers(
        h.facing(s, "preflop", 2) if raiser(h, 1) == s and is_squeezed(h) else [], "f"
    ),
    "four_bet_plus": lambda h, s: answers(free_to_raise(h.facing(s, "preflop", *range(2, 9))), "r"),
    "fold_to_four_bet": lambda h, s: answers(
        h.facing(s, "preflop", 3) if raiser(h, 2) == s else [], "f"
    ),
    "fold_to_four_bet_any": lambda h, s: answers(h.facing(s, "preflop", 3), "f"),
    "raise_cbet_flop": lambda h, s: answers(
        free_to_raise(h.facing(s, "flop", 1)) if cbet_by(h) is not None else [], "r"
    ),
    "cbet_fold_flop": lambda h, s: answers(h.of(s, "flop")[1:2] if cbet_by(h) == s else [], "f"),
    "delayed_cbet": lambda h, s: answers(delayed(h, s), "b"),
    "fold_to_delayed_cbet": folds_to(delayed),
    "probe_turn": lambda h, s: answers(probe(h, s, "turn", "flop"), "b"),
    "probe_river": lambda h, s: answers(probe(h, s, "river", "turn"), "b"),
    "fold_to_probe_turn": folds_to(lambda h, s: probe(h, s, "turn", "flop")),
    **{f"float_{street}": floats(street) for street in ("flop", "turn", "river")},
}


@pytest.mark.parametrize("rate", SHIPPED_RATES)
def test_a_shipped_rate_has_the_same_counts(desk, store, played, rate):
    could, did = Counter(), Counter()
    for hand in played:
        for seat, player in enumerate(hand.players):
            taken = RATES[rate](hand, seat)
            could[player] += taken is not None
            did[player] += bool(taken)
    assert 0 < did.total() < could.total()
    rows = desk.json("stats", "--db", store, "--columns", rate)
    assert {row["player"]: (row[f"{rate}_did"], row[f"{rate}_could"]) for row in rows} == {
        player: (did[player], could[player]) for player in could
    }
    assert len(desk.json("hands", "--db", store, "--did", rate)) == did.total()
