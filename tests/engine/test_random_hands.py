"""The engine against a dealer that shares no code with it, and against PokerKit."""

import os
import random
import warnings
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pokerkit
import pytest

from handaudit.parsers import audit_text
from tests.support import pokerkit_table
from tests.support.dealer import Game, at_random
from tests.support.logs import traced
from tests.support.nights import STRUCTURES, Night, one_hand, random_game

HANDS = int(os.environ.get("FUZZ_ROUNDS", "0")) // 10 or 50
_AUTOMATIC = (
    *("ANTE_POSTING", "BET_COLLECTION", "BLIND_OR_STRADDLE_POSTING", "HAND_KILLING"),
    *("HOLE_CARDS_SHOWING_OR_MUCKING", "CHIPS_PUSHING", "CHIPS_PULLING", "RUNOUT_COUNT_SELECTION"),
)


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.parametrize(
    ("name", "buying", "fluffer"),
    [
        ("holdem", False, False),
        ("holdem", True, False),
        ("holdem", False, True),
        ("holdem", True, True),
        ("omaha-hi-lo", False, False),
        ("short-deck", False, False),
    ],
)
@pytest.mark.first(3)
def test_legal_hands_are_valid(structure, name, buying, fluffer):
    for seed in range(HANDS):
        rng = random.Random(seed)
        game = random_game(
            rng, structure=structure, name=name, buying=buying, rake_percent=seed % 2 * 5
        )
        lines, deal = one_hand(rng, game, fluffer)
        (audit,) = traced("\n".join(lines))
        assert (audit.verdict, audit.findings, audit.owed) == ("valid", [], {}), seed
        assert audit.net == deal.nets
        assert sum(audit.net.values()) == -deal.rake
        offered = [
            (c.player, c.to_call, c.can_call, c.raises)
            for c in (s.choices for s in audit.steps)
            if c
        ]
        assert offered == [
            (
                t.player,
                100 * t.to_call,
                t.can_call,
                t.raises and (100 * t.raises[0], 100 * t.raises[1]),
            )
            for t in deal.turns
        ]


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.first(1)
def test_the_engines_own_awards_equal_pokerkits(structure):
    compared = 0
    for seed in range(2 * HANDS):
        rng = random.Random(seed)
        game = Game(structure, ante=seed % 3 // 2)
        lines, deal = one_hand(rng, game, least_stack=12)
        # PokerKit reopens the betting after a short all-in by other rules than ours.
        if not deal.short_all_in:
            unpaid = [line for line in lines if ": wins" not in line and line != "chip 1"]
            (audit,) = audit_text("\n".join(["chip 0.01", *unpaid]))
            theirs = _pokerkit_nets(game, deal)
            assert all(abs(audit.net[name] - net) < Decimal("0.1") for name, net in theirs.items())
            compared += 1
    assert compared > HANDS // 2


def _pokerkit_nets(game, deal):
    """In hundredths, so that odd chips, which it gives out by merged pots, are only cents."""
    automations = tuple(getattr(pokerkit.Automation, name) for name in _AUTOMATIC)
    sizes = (1000, 2000) if game.structure == "fixed-limit" else (1000,)
    kind = pokerkit.FixedLimitTexasHoldem if len(sizes) == 2 else pokerkit.NoLimitTexasHoldem
    table = kind(automations, True, 100 * game.ante, (500, 1000), *sizes)
    if game.structure == "pot-limit":
        table.betting_structure = pokerkit.BettingStructure.POT_LIMIT
    state = table([100 * player.start for player in deal.players], len(deal.players))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for player in deal.players:
            state.deal_hole("".join(player.cards))
        for who, move in deal.moves:
            # It has a lone player with chips check, where we do not.
            while who == "board" and state.actor_index is not None:
                assert state.checking_or_calling_amount == 0
                state.check_or_call()
            if who == "board":
                state.burn_card("??")
                state.deal_board("".join(move))
                continue
            assert deal.players[state.actor_index].name == who
            if move is None:
                state.fold()
            else:
                state.complete_bet_or_raise_to(100 * move) if move else state.check_or_call()
    assert not state.status
    return {p.name: Decimal(net) / 100 for p, net in zip(deal.players, state.payoffs, strict=True)}


@pytest.mark.parametrize("structure", STRUCTURES)
@pytest.mark.first(1)
def test_buying_both_cards_and_checking_the_final_round_is_plain_holdem(structure):
    def buys_everything(rng, deal, player, turn):
        if len(deal.board) < 4:
            choice = at_random(rng, deal, player, turn) if deal.price < 40 else 0
            return choice and turn.raises[0]
        final = "final" in deal.lines
        return turn.raises[0] if turn.raises and not final and not deal.price else 0

    for seed in range(80):
        game = Game(structure, buying=True)
        lines, deal = one_hand(random.Random(seed), game, policy=buys_everything, least_stack=3000)
        asked = [line for line in lines if ": wins" not in line]
        end = asked.index("final") if "final" in asked else len(asked)
        plain = [line for line in asked[:end] if "pips" not in line and "variant" not in line]
        plain += [line for line in asked[end:] if ": shows" in line]
        (bought,), (held,) = (audit_text("\n".join(log)) for log in (asked, plain))
        assert (bought.verdict, held.verdict) == ("valid", "valid")
        assert bought.net == held.net == deal.nets


@pytest.mark.parametrize("seed", range(HANDS // 8))
@pytest.mark.first(1)
def test_random_nights_are_valid_and_their_ledgers_balance(desk, seed):
    rng = random.Random(seed)
    game = replace(random_game(rng, buying=seed % 2 == 0), rake_percent=5)
    night = Night(rng, game, 60, fluffing=seed % 3 / 4)
    assert desk.ingest(night.text)["valid"] == 60
    assert desk.rows("SELECT count(*) FROM findings") == [(0,)]
    books = desk.json("ledger")
    nets = {row["player"]: Decimal(row["net"]) for row in books["players"]}
    assert {n: net for n, net in nets.items() if net} == {n: v for n, v in night.nets.items() if v}
    assert books["balances"]
    assert sum(nets.values()) == -night.rake
    settled = Counter(nets | {"the house": night.rake})
    for payment in books["transfers"]:
        settled[payment["from"]] += Decimal(payment["amount"])
        settled[payment["to"]] -= Decimal(payment["amount"])
    assert not any(settled.values())
    for row in books["players"]:
        assert Decimal(row["cashed_out"]) - Decimal(row["bought_in"]) == Decimal(row["net"])


@pytest.mark.parametrize("game", pokerkit_table.GAMES)
@pytest.mark.first(1)
def test_stud_and_draw_pay_what_pokerkit_pays(game):
    showdowns = 0
    for seed in range(60):
        hand = pokerkit_table.PokerKitHand(random.Random(seed), game)
        unpaid = [line for line in hand.lines if ": wins" not in line]
        for lines in (hand.lines, unpaid):
            (audit,) = audit_text("\n".join(lines))
            assert (audit.verdict, audit.findings, audit.net) == ("valid", [], hand.nets), seed
        showdowns += ": shows" in unpaid[-1]
    assert showdowns > 20
