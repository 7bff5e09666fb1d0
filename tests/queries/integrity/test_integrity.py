import random
import re

import numpy as np
import pytest

from handaudit.queries.integrity import peeking
from handaudit.queries.integrity.evidence import Subjects, bar_for
from handaudit.queries.integrity.holdings import STRENGTH
from tests.queries.integrity.games import game, score
from tests.support.dealer import Deal, Game
from tests.support.logs import table


def flagged(desk, *options):
    rows = desk.json("integrity", *options)
    return {(row["test"], *row["players"]) for row in rows if row["flagged"]}


def test_a_fair_bet_has_a_mean_of_one_and_the_error_rate_is_never_overspent():
    hits = np.array([0, 0, 0, 1, 1, 0, 1, 1])
    runs = Subjects(hits, hits, np.repeat(range(4), 2))
    chances = [0.7 * 0.7, 0.7 * 0.3, 0.3 * 0.7, 0.3 * 0.3]
    for log_e in (runs.staked(hits / 0.3 - 1), runs.at_odds(hits, np.full(8, 0.3))):
        assert np.exp(log_e) @ chances == pytest.approx(1)
    assert 0.0099 < sum(7 / bar_for(subject, 7, 0.01) for subject in range(10**5)) < 0.01


def test_the_chance_of_holding_the_best_hand_has_no_bias():
    cards = np.random.default_rng(2).permuted(np.tile(np.arange(52), (20_000, 1)), axis=1)
    cards = cards[:, :12].reshape(-1, 6, 2)
    cards[::2, 4:] = -1
    strengths = np.where(cards[..., 0] >= 0, STRENGTH[cards[..., 0], cards[..., 1]], 0)
    behind = (cards[..., 0] >= 0).sum(axis=1, keepdims=True) - (cards[..., 0] >= 0).cumsum(axis=1)
    chances = peeking._chances(cards, strengths, behind, np.random.default_rng(3))[:, 1]
    best = strengths[:, 1] >= strengths[:, 2:].max(axis=1)
    for some in (chances < 0.1, chances > 0.5, chances >= 0):
        assert best[some].mean() == pytest.approx(chances[some].mean(), abs=0.01)


@pytest.mark.slow
def test_an_honest_game_is_not_flagged_and_gets_no_clean_bill(desk):
    desk.ingest(game(1, 250))
    rows = desk.json("integrity")
    assert len({row["test"] for row in rows}) == 6 and not any(row["flagged"] for row in rows)
    assert {row["dealer"] for row in rows if row["test"] == "hole-cards"} == {None, "Sam", "Kim"}
    out = " ".join(desk.run("integrity", "-p", "Ann").out.split())
    assert "good hands? Nothing found." in out and "beyond belief? Too little data." in out
    assert "of a player's hands being stacked" in out and "their equity over" in out
    assert "Was the game fair?" in desk.run("report").out


@pytest.mark.parametrize(
    ("cheat", "share", "hands", "wanted"),
    [
        ("stacked", 0.3, 150, ("hole-cards", "Ann")),
        ("peeking", 1, 500, ("peeking", "Ann")),
        ("dumping", 0.15, 300, ("chip-dumping", "Ann", "Dee")),
    ],
)
@pytest.mark.first(1)
def test_a_cheat_is_found(desk, cheat, share, hands, wanted):
    desk.ingest(game(2, hands, cheat, share))
    assert flagged(desk) == {wanted}
    assert ("Review these hands: id:" in " ".join(desk.run("integrity").out.split())) == (
        cheat == "dumping"
    )


@pytest.mark.slow
def test_a_player_whose_cards_are_often_missing_is_named_as_untested(desk):
    lines = game(1, 100).split("\n")
    gaps = [at for at, line in enumerate(lines) if line.startswith("Cy: dealt")][::5]
    desk.ingest("\n".join(line for at, line in enumerate(lines) if at not in gaps))
    for command in ("integrity", "report"):
        assert "no clean bill for Cy:" in " ".join(desk.run(command).out.split())
    out = desk.run("integrity", "-p", "Ann").out
    assert out.startswith("Nothing is flagged for Ann") and "clean bill for" not in out


@pytest.mark.slow
def test_nothing_found_says_for_how_many_when_some_have_too_little_data(desk):
    visit = game(2, 2).replace("Ann", "Zed")
    desk.ingest(game(1, 40))
    desk.ingest("table Visit", re.sub(r"(?m)^table .*", "", visit), name="visit.hands")
    for command in ("integrity", "report"):
        out = " ".join(desk.run(command).out.split())
        assert "good hands? Nothing found for 6 of 7 players, and too little data for" in out


def hands_of(count, *plays):
    start = table("no-limit 1/2", 50, 50, 50, settings="carry off").split("hand 1")
    return start[0], *(f"hand {n}{start[1]}{plays[n % len(plays)]}" for n in range(count))


def test_luck_that_never_fails_is_flagged_unless_losers_may_hide(desk):
    play = "Ann shoves; Ben calls; Cy folds; board 7c 7d 2h 9s Jc; Ann shows 7s 3d; "
    desk.ingest(*hands_of(12, play + "Ben shows As Ad"))
    assert ("all-in-luck", "Ann") in flagged(desk)
    assert "about 1 run in 10,000 is this bad" in " ".join(desk.run("integrity").out.split())
    hidden = desk.write("other.hands", *hands_of(24, play + "Ben shows As Ad", play + "Ben mucks"))
    desk.run("ingest", hidden, "--db", "other.duckdb")
    assert not any(
        row["test"] == "all-in-luck" for row in desk.json("integrity", "--db", "other.duckdb")
    )


def test_cards_that_are_known_for_being_shown_are_not_counted(desk):
    down = "Ann calls; Ben folds; Cy checks; board 7c 8d 2h 9s Kc; checked down"
    desk.ingest(*hands_of(30, f"{down}; Ann shows As Ad; Cy shows 4s 3d"))
    assert not any(row["test"] == "hole-cards" for row in desk.json("integrity"))


def test_soft_play_is_found_and_follows_aliases(desk):
    def pot(one, other, third, flop):
        order = sorted([(one, "calls"), (other, "calls"), (third, "folds")])
        return (
            "; ".join(f"{n} {'checks' if (n, v) == ('Cy', 'calls') else v}" for n, v in order)
            + flop
        )

    down = "; board 7c 8d 2h 9s Kc; checked down; Ann shows 4s 3d; Ben shows Js 3c"
    bet = "; flop 7c 8d 2h; b 4; f"
    desk.ingest(
        *hands_of(
            90,
            pot("Ann", "Ben", "Cy", down),
            pot("Ann", "Cy", "Ben", bet),
            pot("Ben", "Cy", "Ann", bet),
        )
    )
    desk.write("people.yaml", "Annie: [Ann]")
    assert ("soft-play", "Annie", "Ben") in flagged(desk, "--aliases", "people.yaml")


def test_a_river_that_favours_one_player(desk):
    cards = "Ann dealt 7s 7h; Ben dealt As Ad; Cy dealt 4s 3d; Ann calls; Ben calls; Cy folds"
    desk.ingest(*hands_of(8, f"{cards}; board 2c 8d Kh 9s 7c; checked down"))
    (row,) = [r for r in desk.json("integrity") if r["test"] == "board" and r["players"] == ["Ann"]]
    assert (row["flagged"], row["observed"], row["expected"]) == (True, 8, round(8 * 2 / 42, 4))


@pytest.mark.parametrize("favoured", [False, True])
def test_a_fluffer_may_keep_the_best_hands_but_not_aim_them(desk, favoured):
    class Fluffed(Deal):
        cards_logged = 1

        def _deal_holes(self, fluffer):
            hands = sorted((self._draw(2) for _ in range(6)), key=score, reverse=True)
            kept = hands[:3] if favoured else self.rng.sample(hands[:3], 3)
            self.lines += ["fluffer Dee", f"offered {' '.join(map(''.join, hands))}"]
            for player in self.players:
                player.cards = kept[("Ann", "Ben", "Cy").index(player.name)]

    rng, stacks = random.Random(3), dict.fromkeys(("Ben", "Cy", "Ann"), 500)
    start = table("no-limit 5/10", 500, 500, 500, 500, settings="carry off; chip 1").split("hand 1")
    deals = ["\n".join(Fluffed(rng, Game(), stacks).lines) for _ in range(80)]
    desk.ingest(start[0], *(f"hand {n}{start[1]}{lines}" for n, lines in enumerate(deals)))
    assert flagged(desk) == ({("fluffer", "Dee", "Ann")} if favoured else set())
    assert [row["events"] for row in desk.json("integrity") if row["test"] == "hole-cards"] == [80]


def test_a_store_with_no_valid_hand_gets_no_clean_bill(desk):
    desk.ingest(table("no-limit 1/2", 50, 50), "Ann raises to 3; Ben folds")
    out = desk.run("integrity").out
    assert "Nothing found" not in out and desk.json("integrity") == []


@pytest.mark.slow
def test_those_who_lose_honestly_beside_a_dumper_are_not_suspected(desk):
    desk.ingest(game(3, 600, "dumping", 0.3))
    rows = [row for row in desk.json("integrity") if row["test"] == "chip-dumping"]
    assert [row["players"] for row in rows if row["e_value"] > 10] == [["Ann", "Dee"]]


@pytest.mark.parametrize("count", [50, 40])
def test_a_night_of_counts_is_no_hand_that_is_left_out(desk, count):
    counts = f"Ana buys in 100; Bo buys in 100; Ana cashes out 150; Bo cashes out {count}"
    desk.ingest(table("no-limit 1/2", 100, 100), "Ann folds")
    desk.ingest("date 2026-03-06", counts, name="counts.txt")
    assert (("counts" if count == 50 else "unsettled"),) in desk.rows("SELECT verdict FROM hands")
    assert "not valid" not in " ".join(desk.run("integrity").out.split())
    wrong = "Ann folds; Ann wins 2"
    desk.ingest("date 2026-03-13", table("no-limit 1/2", 70, 80), wrong, name="wrong.hands")
    assert "Left out as not valid: 1 hand." in " ".join(desk.run("integrity").out.split())
