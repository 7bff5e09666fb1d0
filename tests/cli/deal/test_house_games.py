"""Dealing games that have discards, a draw and a board, or a file of their own."""

from contextlib import closing
from pathlib import Path

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.cli.views import table as view
from handaudit.parsers import audit_file

MARKET = """
rounds: [{down: 4}, {board: 3}, {board: 1}, {board: 1, purchase: true}, {}]
parts: [{ranking: high, hole: 0-2}, {ranking: badugi, hole: 4}]
"""
FIVE_EACH = ["Qs Jd 2c 2d 2h", "Ah 9h 4c 4d 4h"]
TURN_AND_RIVER = ["5d", "x x", "Kh", "x x"]


def deal(game, *entries):
    """Gives the question that each entry answered, and the last hand's result."""
    questions = {}
    with closing(DealSession("log")) as session:
        for entry in [game, "Ann 100, Ben 100", "", *entries]:
            questions[entry] = view.question(session)
            reply = session.enter(entry)
            assert reply.taken, (entry, reply)
        return questions, view.last_result(session)


@pytest.mark.usefixtures("desk")
class TestDealing:
    def test_a_game_file(self):
        Path("market.yaml").write_text(MARKET, encoding="utf-8")
        play = ["c x", "Qh8h3c", "x x", "5d", "x x", "Kh", "b12 f", "x x"]
        _, result = deal("market.yaml 1/2", *play, "Qs Jd Js 2c", "Ah 9h 4s 2d")
        assert "8 to Ben and 8 to Ann" in result[1]
        assert "Ben high: " in result[1] and "Ann badugi: " in result[1]
        assert next(audit_file("log")).net == {"Ann": 6, "Ben": -6}

    def test_a_game_file_that_is_missing_is_named(self):
        with closing(DealSession("log")) as session:
            reply = session.enter("ours.yaml 1/2")
        assert not reply.taken and "ours.yaml: no such file" in reply.sentences[0]

    def test_a_discard(self):
        play = ["c x", "Qh8h3c", "x x", "Ann discards 2c", *TURN_AND_RIVER]
        _, result = deal("crazy pineapple 1/2", *play, "Qs Jd", "Ah 9h")
        assert result[1] == "Pot: 4 to Ann (a flush beats a pair)."

    def test_courchevel_asks_for_a_card_before_the_betting(self):
        play = ["Qh", "c x", "8h3c", "x x", *TURN_AND_RIVER]
        asked, result = deal("pl courchevel 1/2", *play, *FIVE_EACH)
        assert (asked["Qh"], asked["8h3c"]) == ("The start of the board?", "The flop?")
        assert result[0] == "Hand 1 is over, on Qh 8h 3c 5d Kh."

    def test_drawmaha_asks_for_the_draw_and_then_the_turn(self):
        play = ["c x", "Qh8h3c", "x x", "2 1", *TURN_AND_RIVER]
        asked, result = deal("pl drawmaha 1/2", *play, *FIVE_EACH)
        assert (asked["2 1"], asked["5d"]) == ("How many does Ben draw?", "The turn?")
        assert result[1].startswith("Pot: 4 to Ann")
