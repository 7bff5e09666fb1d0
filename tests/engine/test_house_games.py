"""Games as data: the built-in ones beyond the classics, and any that a file defines."""

import json
import os
import random
from itertools import combinations

import pytest

from handaudit.engine.core.definitions import game_from
from handaudit.engine.core.games import GAMES
from handaudit.engine.equity.calculator import equities
from handaudit.engine.equity.matchups import Matchup
from handaudit.parsers import audit_file
from tests.support.evaluator import DECK
from tests.support.house_games import HouseHand, random_definition, shares
from tests.support.logs import judge, money, table

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
SEED = int(os.environ.get("FUZZ_SEED", "1"))
LIMPED = "Ann calls; Ben checks"
FLOP, TO_THE_END = "flop Kc 8d 3s; checks through", "river 2c; checks through"
TURN = "turn 5h; checks through"


def heads_up(game):
    return table("no-limit 1/2", 100, 100).replace("holdem", game)


def test_random_hands_of_random_games_pay_what_brute_force_pays(tmp_path):
    rng = random.Random(SEED)
    for _ in range(ROUNDS):
        hand = HouseHand(rng, random_definition(rng))
        (tmp_path / "house.yaml").write_text(hand.file, encoding="utf-8")
        (tmp_path / "log").write_text("\n".join(hand.lines), encoding="utf-8")
        (audit,) = audit_file(tmp_path / "log")
        story = "\n".join([hand.file, *hand.lines, *map(str, audit.findings)])
        assert (audit.findings, audit.net) == ([], hand.nets), story
        assert sum(audit.net.values()) == 0


@pytest.mark.slow
def test_equities_of_random_games_are_those_of_brute_force():
    rng, tried = random.Random(SEED), 0
    while tried < 12:
        definition = random_definition(rng)
        game, deck = game_from(definition), rng.sample(DECK, len(DECK))
        if not game.board_cards:
            continue
        hands = [tuple(deck.pop() for _ in range(game.hole_cards)) for _ in range(2)]
        board = tuple(deck.pop() for _ in range(game.board_cards - 1))
        won = [
            shares(definition["parts"], {n: (h, board + rest) for n, h in enumerate(hands)}, 1)[0]
            for rest in combinations(deck, 1)
        ]
        matchup = Matchup(game.definition, None, False, (board,), tuple(hands), (0, 0), ())
        assert equities(matchup)[0] == pytest.approx(sum(won) / len(won)), definition
        tried += 1


def test_an_equity_from_a_sample_of_boards_is_near_the_exact_one():
    hands = (("As", "Ah"), ("Kc", "Qc"))
    twice = json.dumps(
        json.loads(GAMES["holdem"].definition) | {"parts": [{"ranking": "high"}] * 2}
    )
    exact, sampled = (
        equities(Matchup(game, None, False, ((),), hands, (0, 0), ())) for game in ("holdem", twice)
    )
    assert sampled == pytest.approx(exact, abs=0.007) and sampled != exact


def test_a_discard_that_is_not_logged_is_known_from_the_showdown():
    start = heads_up("crazy-pineapple"), "Ann dealt As Ks 4d", LIMPED, FLOP, TURN, TO_THE_END
    assert judge(*start, "Ann shows As Ks; Ben shows Qs Qd").net == money(Ann=2, Ben=-2)
    assert judge(*start, "Ann shows; Ben shows Qs Qd").net is None
    judge(*start, "Ben shows Qs Qd; Ann shows As Ks 4d # wrong-card-count")
    judge(*start, "Ben shows Qs Qd; Ann shows As Ad # card-mismatch")


def test_a_hand_that_is_given_after_its_discard():
    play = heads_up("pineapple"), LIMPED, "Ann discards 4d", FLOP, "Ann had As Ks 4d", TURN
    assert judge(*play, TO_THE_END, "Ann shows; Ben shows Qs Qd").net == money(Ann=2, Ben=-2)


@pytest.mark.parametrize(
    "shown",
    [
        "Ann shows As Ks; Ben shows Qs Qd; board Kc 8d 3s 5h 2c",
        "Ann shows As Ks 4d; Ben shows Qs Qd 7c; flop Kc 8d 3s; Ann discards 4d; Ben discards 7c; "
        "turn 5h; river 2c",
    ],
)
def test_hands_are_turned_up_at_an_all_in_with_or_without_their_discards(shown):
    audit = judge(heads_up("crazy-pineapple"), "Ann shoves; Ben calls", shown)
    assert audit.net == money(Ann=100, Ben=-100)


@pytest.mark.parametrize(
    "play",
    [
        f"{FLOP}; Ann discards 4d 5d # wrong-draw",
        f"{FLOP}; Ann discards 4d; Ann discards As # wrong-draw",
        f"{FLOP}; Ann discards 9d # wrong-draw",
        f"{FLOP}; turn 5h; Ann discards 4d # warning wrong-draw",
        f"{FLOP}; {TURN}; Ann discards 4d # wrong-draw",
        f"{FLOP}; Ann discards 4d; turn 4d # duplicate-card",
    ],
)
def test_a_wrong_discard(play):
    judge(heads_up("crazy-pineapple"), "Ann dealt As Ks 4d", LIMPED, play)


def test_too_few_discards():
    start = heads_up("irish"), LIMPED, FLOP
    judge(*start, "Ann discards 4d # warning wrong-draw", TURN, "river 2c; Ben bets 2; Ann folds")
    judge(*start, "Ann discards 4d; Ann discards 7d", TURN, "river 2c; Ben bets 2; Ann folds")


@pytest.mark.parametrize(
    "cards",
    [
        f"preflop Kc; {LIMPED}; flop 8d 3s",
        f"preflop Kc; {LIMPED}; flop Kc 8d 3s",
        f"{LIMPED}; flop Kc 8d 3s",
    ],
)
def test_courchevels_flop_with_or_without_its_first_card(cards):
    shows = "Ann shows Ks Kd 9h 9c Td; Ben shows Qs Qd Js Jh Th"
    audit = judge(heads_up("courchevel"), cards, "checks through", TURN, TO_THE_END, shows)
    assert (audit.boards, audit.net["Ann"]) == ([("Kc", "8d", "3s", "5h", "2c")], 2)


def test_drawmaha_splits_between_the_board_and_the_hand_and_needs_its_turn():
    start = heads_up("drawmaha"), LIMPED, FLOP, "Ben draws 1; Ann stands pat"
    shows = "Ann shows Ks Kd 9h 9c Td; Ben shows Qs Qd Qh Jh Th"
    assert judge(*start, TURN, TO_THE_END, shows).net == money(Ann=0, Ben=0)
    judge(*start, "checks through; river 2c # missing-street")


def test_chicago_is_not_decided_without_knowing_which_cards_were_down():
    start = "game chicago fixed-limit 2/4 ante 9; hand 1; seat 1 Ann 9; seat 2 Ben 9"
    shows = "Ann shows Ks Kd As 2c 7h 9d Th; Ben shows 3s Qd 4c 5d 8h Jc 2d"
    ups = zip("As 2c 7h 9d".split(), "4c 5d 8h Jc".split(), strict=True)
    dealt = [f"Ann dealt {ours}; Ben dealt {theirs}" for ours, theirs in ups]
    assert judge(start, *dealt, shows).net == money(Ann=9, Ben=-9)
    assert judge(start, *dealt, shows.replace("Ks", "Kh")).net == money(Ann=0, Ben=0)
    assert judge(start, shows).net is None


def test_more_players_than_the_deck_can_serve():
    seats = [f"seat {number} P{number}x 50" for number in range(1, 9)]
    judge("game omaha-6 pot-limit 1/2; hand 1 # too-many-players", *seats, "button 1")


@pytest.mark.parametrize(
    ("spoken", "game"), [("Big O", "omaha-5-hi-lo"), ("5 card stud", "five-card-stud")]
)
def test_a_games_usual_name(spoken, game):
    assert judge(heads_up(spoken)).record.game == game
