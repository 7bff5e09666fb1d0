import pytest

from handaudit.parsers import audit_text
from tests.support.logs import NAMES, judge, lines_of, money, now


def seated(game, *stacks, settings=""):
    seats = "; ".join(f"seat {at} {NAMES[at - 1]} {stack}" for at, stack in enumerate(stacks, 1))
    button = "" if "bring-in" in game else "; button 1"
    return f"game {game}; {settings}; hand 1; {seats}{button}"


def stud(*stacks, game="stud", settings=""):
    return seated(f"{game} fixed-limit 10/20 ante 1 bring-in 3", *stacks, settings=settings)


def dealt(*cards):
    return "; ".join(f"{name}: dealt {card}" for name, card in zip(NAMES, cards, strict=False))


DRAW = seated("2-7-triple-draw fixed-limit 2/4", 100, 100)
LIMPED = "Ann: calls; Ben: checks"
SIXTH_STREET = ("3d", "Kd"), ("5h", "4c"), ("7c", "8d")


@pytest.mark.parametrize(
    ("game", "cards", "order"),
    [
        ("stud", ("Ac", "2d", "2c"), ("Cy", "Ann", "Ben")),
        ("stud-hi-lo", ("Ac", "3d", "9c"), ("Ben", "Cy", "Ann")),
        ("razz", ("Ac", "Kh", "Ks"), ("Cy", "Ann", "Ben")),
    ],
)
def test_the_worst_card_brings_it_in(game, cards, order):
    first, second, third = order
    start = (stud(100, 100, 100, game=game), dealt(*cards))
    audit = judge(*start, f"{first}: brings in; {second}: folds; {third}: folds")
    assert audit.net[first] == 2
    judge(*start, f"{second}: brings in # wrong-bring-in; {third}: folds; {first}: folds")


def test_a_bring_in_is_its_size_or_the_full_bet():
    start = (stud(100, 100), dealt("2c", "Kd"))
    judge(*start, "Ann: bets 10; Ben: raises to 20; Ann: folds")
    judge(*start, "Ann: brings in 5 # wrong-bring-in; Ben: folds")
    judge(*start, "Ann: checks # wrong-bring-in; Ben: bets; Ann: folds")


def test_completing_is_not_a_raise():
    raises = "Ann: brings in; Ben: completes; Ann: raises; Ben: raises; Ann: raises to 40"
    judge(stud(100, 100), dealt("2c", "Kd"), raises, "Ben: folds")
    judge(stud(100, 100), dealt("2c", "Kd"), raises, "Ben: raises to 50 # raise-cap; Ann: folds")


def test_an_all_in_passes_the_bring_in_to_the_left():
    judge(stud(1, 100, 100), dealt("2c", "Kd", "3d"), "Ben: brings in; Cy: completes")


@pytest.mark.parametrize(
    ("game", "cards", "opener", "other"),
    [("stud", ("2d", "Ad"), "Ann", "Ben"), ("stud", ("3c", "4h"), "Ben", "Ann")],
)
def test_the_best_hand_showing_opens(game, cards, opener, other):
    start = (stud(100, 100, game=game), dealt("2c", "Kd"), "Ann: brings in; Ben: calls")
    judge(*start, dealt(*cards), f"{opener}: bets; {other}: folds")
    judge(*start, dealt(*cards), f"{other}: bets # wrong-opener; {opener}: folds")


def test_in_razz_the_lowest_hand_opens():
    start = (stud(100, 100, game="razz"), dealt("Ac", "Kd"), "Ben: brings in; Ann: calls")
    judge(*start, dealt("Ad", "Qd"), "Ben: bets; Ann: folds")


def test_equal_boards_follow_the_house():
    start = (stud(100, 100), dealt("2c", "Ks"), "Ann: brings in; Ben: calls", dealt("Kc", "2d"))
    judge(*start, "Ann: bets; Ben: folds")
    judge(*start, "Ben: bets; Ann: folds", rules="equal_boards: high_suit")
    judge(*start, "Ann: bets # wrong-opener; Ben: folds", rules="equal_boards: high_suit")


def test_an_open_pair_allows_the_big_bet_only_in_stud_high():
    play = (dealt("2c", "Kd"), "Ann: brings in; Ben: calls", dealt("2d", "Ad"))
    judge(stud(100, 100), *play, "Ann: bets 20; Ben: raises to 40; Ann: folds")
    judge(stud(100, 100, game="stud-hi-lo"), *play, "Ann: bets 20 # bet-too-large; Ben: folds")


def test_stud_hi_lo_splits_and_the_odd_chip_goes_high():
    audit = judge(
        stud(4, 4, 100, game="stud-hi-lo", settings="chip 1"),
        "Ann: brings in; Ben: calls; Cy: folds",
        "Ann: shows Ac 2d 3h 4s 8c Jd Qh; Ben: shows Kc Kd Kh 9s 9c Td 5h",
    )
    assert audit.net == money(Ann=0, Ben=1, Cy=-1)


def test_the_odd_chip_in_stud_goes_to_the_highest_card_by_suit():
    play = (
        stud(4, 4, 100, settings="chip 1"),
        "Ann: brings in; Ben: calls; Cy: folds",
        "Ann: shows Ac Kd Qh Js 9c 2d 3h; Ben: shows As Kc Qd Jh 9s 2c 3d",
    )
    assert judge(*play).net == money(Ann=0, Ben=1, Cy=-1)
    judge(*play, "Ann: wins 5 # odd-chip; Ben: wins 4")


def test_one_last_card_for_all_is_wrong_while_the_deck_lasts():
    play = "Ann: brings in; Ben: calls; seventh street 9d # wrong-card-count"
    judge(stud(4, 4), play, "Ann: wins")


def test_players_draw_in_order_from_the_button():
    judge(DRAW, LIMPED, "Ben: draws 2; Ann: stands pat; Ben: bets; Ann: folds")
    judge(DRAW, LIMPED, "Ann: stands pat # wrong-draw; Ben: draws 2; Ben: bets; Ann: folds")


@pytest.mark.parametrize(
    "draw",
    [
        "Ben: draws 6 # wrong-draw",
        "Ben: discards Qs # wrong-draw",
        "Ben: discards Kc; Ben: dealt 3c 9d # wrong-draw",
    ],
)
def test_a_player_draws_what_they_threw_away(draw):
    held = "Ben: dealt 2c 4d 5h 7s Kc"
    judge(DRAW, held, LIMPED, draw, "Ann: stands pat; Ben: bets; Ann: folds")


def test_a_discard_cannot_come_back_while_the_deck_lasts():
    draws = "Ben: discards Kc; Ann: draws 1; Ann: dealt Kc # duplicate-card"
    judge(DRAW, LIMPED, draws, "Ben: bets; Ann: folds")


def test_a_shown_hand_must_fit_the_draws():
    judge(
        seated("five-card-draw no-limit 1/2", 100, 100),
        "Ben: dealt 2c 4d 5h 7s Kc",
        LIMPED,
        "Ben: draws 1; Ann: stands pat; Ben: checks; Ann: checks",
        "Ben: shows 2c 4d 5h As Ac # card-mismatch; Ann: mucks",
    )


@pytest.mark.parametrize(
    ("game", "better", "worse"),
    [
        ("five-card-draw", "2c 3d 4h 5s 6c", "Ac Ad Ah Ks Qc"),
        ("2-7-single-draw", "Kc Qd 9h 8s 7c", "2c 3d 4h 5s 6c"),
        ("badugi", "Kc Qd Jh Ts", "Ac 2d 3h 4h"),
    ],
)
def test_each_game_has_its_own_ranking(game, better, worse):
    first = " ".join(["Jc", "Jd", "Js", "Tc", "Td"][: len(worse.split())])
    play = f"Ben: dealt {first}; Ann: all-in; Ben: calls; Ben: shows {worse}; Ann: shows {better}"
    assert judge(seated(f"{game} no-limit 1/2", 9, 9), play).net == money(Ann=9, Ben=-9)
    judge(seated(f"{game} no-limit 1/2", 9, 9), play, "Ben: wins 18 # wrong-winner")


def test_in_a_mixed_game_the_button_waits_through_stud():
    log = lines_of(
        seated("holdem fixed-limit 10/20", 100, 100, 100),
        "Ann: folds; Ben: folds",
        "game razz fixed-limit 10/20 ante 1 bring-in 3; hand 2",
        "Ben: brings in; Cy: folds; Ann: folds",
        "game badugi fixed-limit 10/20; hand 3; Ben: folds; Cy: folds",
    )
    audits = audit_text(log)
    assert [audit.verdict for audit in audits] == ["valid"] * 3
    assert audits[-1].net == money(Ann=5, Ben=0, Cy=-5)


def test_a_wrong_draw_does_not_hide_a_wrong_winner():
    audit = judge(
        seated("2-7-single-draw no-limit 1/2", 100, 100),
        LIMPED,
        "Ben: draws 6 # wrong-draw; Ann: stands pat; Ben: checks; Ann: checks",
        "Ben: shows Kc Kd 5h 8s 6c; Ann: shows 2d 3d 4h 5s 7h; Ben: wins 4 # wrong-winner",
    )
    assert audit.owed == money(Ann=4, Ben=-4)


@pytest.mark.parametrize(
    ("game", "better", "worse", "reason"),
    [
        ("2-7-single-draw", "Kc Qd Jh 9s 8c", "Ac 5d 4h 3s 2c", "aces are high"),
        ("badugi", "Kc Qd Jh Ts", "Ac 2d 3h 4h", "four cards beat three"),
    ],
)
def test_a_lowball_ruling_says_why(game, better, worse, reason):
    play = f"Ann: all-in; Ben: calls; Ben: shows {worse}; Ann: shows {better}"
    audit = judge(seated(f"{game} no-limit 1/2", 9, 9), play, "Ben: wins 18 # wrong-winner")
    assert reason in audit.errors[0].message


def test_a_bring_in_is_less_than_the_small_bet():
    (audit,) = audit_text(
        lines_of(stud(9, 9, settings="bring-in 11"), "Ann: brings in; Ben: folds")
    )
    assert "more than the small bet" in audit.findings[0].message
    assert audit.verdict == "unreadable"


def test_a_bring_in_for_the_full_bet_and_a_wrong_call_of_it():
    judge(
        "game stud fixed-limit 4/8 bring-in 1; hand 1; seat 1 Ann 50; seat 2 Ben 50",
        "Ann brings in 4; Ben calls 3 # wrong-call; Ann bets; Ben folds; Ann wins 8",
    )


TO_SIXTH = (
    stud(100, 100),
    *(dealt("Kc", "3d"), "Ben: brings in; Ann: calls"),
    *(dealt("2c", "4c"), "Ann: checks; Ben: checks"),
    *(dealt("5h", "6h"), "Ann: checks; Ben: checks"),
    *(dealt("7h", "6s"), "Ben: bets; Ann: calls"),
)


@pytest.mark.parametrize("heading", ["", "seventh street"])
def test_a_fault_that_opens_a_round_is_ruled_in_that_round(heading):
    audit = judge(*TO_SIXTH, heading, "Ann: bets # wrong-opener; Ben: folds")
    assert audit.net == money(Ann=24, Ben=-24)
    ruling = now(*TO_SIXTH, heading, "Ann: bets")
    assert (ruling.floor, ruling.player, ruling.to_call) == (["floor: back to Ben"], "Ben", 0)
    ruling = now(*TO_SIXTH, heading, "Ben: bets 30")
    assert (ruling.back, ruling.player, ruling.to_call) == (money(Ben=10), "Ann", 20)


def test_a_bring_in_by_the_wrong_player_goes_back_until_someone_acts():
    start = (stud(100, 100, 100), dealt("Kc", "3d", "9h"))
    audit = judge(*start, "Ann: brings in # wrong-bring-in")
    assert not audit.finished
    ruling = now(*start, "Ann: brings in")
    assert (ruling.player, ruling.back) == ("Ben", money(Ann=3))
    ruled = "Ann: brings in # warning wrong-bring-in; floor: back to Ben; Ben: brings in; all fold"
    assert judge(*start, ruled).net == money(Ann=-1, Ben=2, Cy=-1)
    assert now(*start, "Ann: brings in; Ben: calls").floor == ["floor: stands"]


@pytest.mark.parametrize("fourth", ["", dealt("2c", "4c", "5c")])
@pytest.mark.parametrize(
    ("cards", "low"), [(("Kc", "3d", "9h"), "Ben"), (("3d", "Kc", "9h"), "Ann")]
)
def test_all_call_goes_round_the_table_when_the_next_action_is_a_street_later(cards, low, fourth):
    high = "Ann" if low == "Ben" else "Ben"
    play = f"{low}: brings in; all call; {fourth}; {high}: bets; all fold"
    assert judge(stud(100, 100, 100), dealt(*cards), play).net[high] == 8


def test_checks_through_is_a_whole_street():
    play = "Ann: brings in; Ben: calls; checks through; Ben: bets 20; Ann: folds"
    assert judge(stud(100, 100), play).net["Ben"] == 4


FIFTH_AND_SIXTH = f"{dealt('9h', '5s')}; {dealt('9d', 'Js')}"


@pytest.mark.parametrize(
    "rest",
    [
        "checked down",
        f"{dealt('Kd', '4d')}; checked down; {FIFTH_AND_SIXTH}",
        f"checked down; {dealt('Kd', '4d')}; {FIFTH_AND_SIXTH}",
        f"{dealt('Kd', '4d')}; {FIFTH_AND_SIXTH}; checked down",
        f"{dealt('Kd', '4d')}; Ann: checks; checked down; sixth street",
    ],
)
def test_stud_is_checked_down_with_or_without_its_cards(rest):
    start = (stud(100, 100), dealt("Kc", "3d"), "Ben: brings in; Ann: calls")
    audit = judge(*start, rest, "Ann: shows Ks Jc Kc Kd 9h 9d Qd; Ben: mucks; Ann: wins 8")
    assert (audit.verdict, len(audit.decisions)) == ("valid", 9)


@pytest.mark.parametrize("draws", ["", "Ben: draws 1; Ann: stands pat; " * 3])
def test_a_draw_game_is_checked_down_with_or_without_its_draws(draws):
    shows = "Ben: shows 2c 4d 5h 7s Kc; Ann: shows 2h 6d 9s 8s 3c; Ann: wins 4"
    audit = judge(DRAW, LIMPED, "checked down", draws + shows)
    assert (audit.findings, len(audit.decisions)) == ([], 8)


@pytest.mark.parametrize("words", ["takes 3", "takes three", "took 3 cards"])
def test_takes_is_of_cards_at_the_draw_and_of_chips_after_the_hand(words):
    play = f"Ben: {words}; Ann: takes 1; Ben: bets; Ann: folds; Ben: takes 4"
    assert judge(DRAW, LIMPED, play).net == money(Ann=-2, Ben=2)
    judge(DRAW, "Ann: folds; Ben: takes 3 # wrong-payout")


def test_a_player_who_is_passed_over_in_the_draw_has_yet_to_draw():
    audit = judge(DRAW, LIMPED, "Ann: draws 2 # wrong-draw")
    assert audit.findings[-1].message == "The log stops on Ben's turn to draw."
    assert now(DRAW, LIMPED, "Ann: draws 2").player is None


def test_a_bare_post_in_stud_is_asked_about():
    audit = judge(stud(100, 100), "Ann: posts 3 # warning unread-line; Ben: folds")
    assert "`brings in`" in audit.findings[0].message


@pytest.mark.parametrize(
    "seventh",
    [
        "exposed Ah; Ann: dealt 9s; Ben: dealt Ah",
        "Ann: dealt Ah; exposed Ah; Ann: dealt 9s; Ben: dealt Ah",
        "exposed 2c # duplicate-card",
    ],
)
def test_an_exposed_last_card_may_come_again(seventh):
    streets = [f"{dealt(*two)}; Ben: checks; Ann: checks" for two in SIXTH_STREET]
    start = stud(100, 100), dealt("2c", "Ks"), "Ann: brings in; Ben: calls"
    judge(*start, *streets, seventh, "Ben: bets; Ann: folds")
    judge(*start, "exposed Ah; Ann: dealt Ah # duplicate-card")


def test_under_the_tda_the_high_suit_opens_even_in_razz():
    start = stud(99, 99, game="razz"), dealt("2c", "7s"), "Ben: brings in; Ann: calls"
    judge(*start, dealt("7d", "2h"), "Ben: bets; Ann: folds", rules="extends: tda")
    judge(*start, dealt("7d", "2h"), "Ann: bets # wrong-opener; Ben: folds", rules="extends: tda")


def test_the_burns_are_shuffled_in_before_the_muck():
    game = seated("2-7-triple-draw fixed-limit 2/4", *[99] * 6).replace("button 1", "button 6")
    first = "all call; burn Kc; Ann: discards As 2s 3s; Ben: draws 4; Cy: draws 4; Dee: draws 4"
    second = "checks through; Ann: pat; Ben: pat; Cy: pat; Dee: pat; Eli: pat"
    start, rules = (game, first, "Eli: draws 3; Fay: draws 2", second), "extends: tda"
    judge(*start, "Fay: draws 1; Fay: dealt Kc", rules=rules)
    judge(*start, "Fay: draws 1; Fay: dealt As # duplicate-card", rules=rules)
    judge(*start, "Fay: draws 3; Fay: dealt As Kc 9d", rules=rules)
