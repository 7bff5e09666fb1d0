"""Draws, which are made in order from the button before the betting, and discards."""

from handaudit.engine.core.findings import ERROR, WARNING, Code
from handaudit.engine.core.wording import counted
from handaudit.engine.core.words import Text, Words
from handaudit.engine.play.betting_round import BettingRound
from handaudit.engine.play.judgement import Judgement
from handaudit.engine.play.player import Player
from handaudit.engine.play.turns import why_inactive
from handaudit.engine.record import edits
from handaudit.engine.record.events import Draw, Event


class DrawJudgement(Judgement):
    """The faults in a draw or a discard, and whether it is followed."""

    def __init__(self) -> None:
        super().__init__()
        self.counts = False
        """Whether the draw is followed. One that cannot have happened is ignored."""
        self.passed_over: list[Player] = []
        """They may have drawn any cards, and may yet draw without a further finding."""


def judge_draw(betting: BettingRound, draw: Draw) -> DrawJudgement:
    why: Text
    out, hand = DrawJudgement(), betting.hand
    player = hand.by_name.get(draw.player)
    meant = [edits.instead(draw)]
    if betting.to_draw:
        due = betting.to_draw[0].name
        meant.append(edits.instead(draw, Draw(draw.line, due, draw.count, draw.cards)))
    if player is None or not player.live:
        if not hand.log.has_against(Code.INACTIVE_PLAYER, draw.player):
            message = Words(
                "{name} draws, but {}. The draw is ignored.", draw.player, why_inactive(player)
            )
            if player is not None:
                meant.append(edits.still_in(player.name, player.left_at))
            out.report(Code.INACTIVE_PLAYER, draw.line, message, draw.player, meant=meant)
        return out
    out.counts = player in betting.to_draw or player in betting.may_yet_draw
    if player in betting.to_draw:
        out.passed_over = betting.to_draw[: betting.to_draw.index(player)]
    if out.passed_over:
        why = Words("it is {name}'s turn to draw", out.passed_over[0].name)
    elif out.counts:
        return out
    elif hand.live < 2:
        why = "the hand is over"
    elif betting.spec.draw:
        why = f"has already had the {betting.name}"
    else:
        why = f"{hand.game.title} has no draw here"
    message = Words("{name} {}, but {}.", draw.player, "draws" if draw.count else "stands pat", why)
    out.report(Code.WRONG_DRAW, draw.line, message, draw.player, meant=meant)
    return out


def judge_discard(betting: BettingRound, draw: Draw, given_up: int) -> DrawJudgement:
    """Discards are made in any order, and may be made early. `given_up` are those logged so far."""
    out, game = DrawJudgement(), betting.hand.game
    player = betting.hand.by_name.get(draw.player)
    rounds = range(len(game.rounds))
    index = next((at for at in rounds if game.discards_by(at) > given_up), None)
    if player is None or not player.live:
        message = Words("{name} discards, but {}.", draw.player, why_inactive(player))
        out.report(Code.INACTIVE_PLAYER, draw.line, message, draw.player)
        return out
    due = 0 if index is None else game.discards_by(index) - given_up
    out.counts = 0 < draw.count <= due
    if index is None or not out.counts:
        thrown = counted(draw.count, "card")
        message = Words(
            "{name} discards {}, but has {} to give up.", player.name, thrown, due or "none"
        )
        out.report(Code.WRONG_DRAW, draw.line, message, player.name, meant=[edits.instead(draw)])
    elif index <= betting.index and game.rounds[index].board:
        message = Words(
            "{name} discards after the {} is dealt.", player.name, game.rounds[index].name
        )
        # With no bet made since, the two lines may only have been typed in the wrong order.
        in_doubt = index == betting.index and not betting.actions
        out.report(Code.WRONG_DRAW, draw.line, message, player.name, WARNING if in_doubt else ERROR)
    return out


def cards_thrown(discards: list[Draw]) -> int:
    return sum([discard.count for discard in discards])


def judge_all_discards(betting: BettingRound, discards: list[Draw]) -> Judgement:
    """Discards need not be logged, so one that is logged short may only be logged in part."""
    out, game = Judgement(), betting.hand.game
    last, given_up = discards[-1], cards_thrown(discards)
    totals = [game.discards_by(index) for index in range(betting.index + 1)]
    due = next((total for total in totals if total >= given_up), given_up)
    if given_up < due:
        thrown = counted(given_up, "card")
        message = Words("{name} discards {}, but has {} to give up.", last.player, thrown, due)
        out.report(Code.WRONG_DRAW, last.line, message, last.player, WARNING)
    return out


def goes_unlogged(betting: BettingRound) -> bool:
    """Whether the log may be leaving out this round's draws altogether."""
    return betting.hand.conventions.draws_optional and not betting.draws


def judge_undrawn(betting: BettingRound, event: Event) -> DrawJudgement:
    """`event` goes on with the hand while some players have yet to draw."""
    out = DrawJudgement()
    out.passed_over = list(betting.to_draw)
    names = [player.name for player in betting.to_draw if not player.mucked]
    if names and not goes_unlogged(betting):
        message = Words(
            "Play goes on, but {names} {} not drawn or stood pat in the {}.",
            names,
            "has" if len(names) == 1 else "have",
            betting.name,
        )
        meant = [edits.postponed(event, len(names))]
        out.report(Code.WRONG_DRAW, event.line, message, names[0], meant=meant)
    return out
