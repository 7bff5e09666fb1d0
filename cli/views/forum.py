"""A hand for a forum: in big blinds, with positions for names, and nothing to trace it by.

It is made from the replay alone, so no word of the log can come through.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from handaudit.cli.output.terminal import safe
from handaudit.cli.story.as_seen import without_hidden_cards
from handaudit.cli.story.audience import Audience
from handaudit.cli.story.holdings import holdings_of
from handaudit.cli.story.play import sentence_of
from handaudit.cli.story.story import game_title
from handaudit.engine.audit import Audit, Step
from handaudit.engine.core.cards import known, spell
from handaudit.engine.core.findings import VALID
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.privacy.sight import Sight
from handaudit.engine.record import events as ev
from handaudit.engine.record.known_cards import OWN, known_from_the_deal

_PLAY: Final = (ev.Post, ev.Action, ev.Draw, ev.Pip, ev.Refund, ev.Board)


def forum_text(audit: Audit, chosen: str | None) -> str:
    """`audit` must have been traced. Hero is whoever saved the log, or else the `chosen` player."""
    owners = [name for name, why in known_from_the_deal(audit.record).items() if why == OWN]
    sight = Sight(audit, owners or ([] if chosen is None else [chosen]))
    audience = Audience(audit, sight, hide_names=True, big_blinds=True)
    seen = without_hidden_cards(sight)
    parts = [[*_table(seen, audience, sight)], *_streets(seen, audience), [*_end(seen, audience)]]
    return "\n".join("".join(f"{safe(line)}\n" for line in part) for part in parts if part) + "\n"


def _table(audit: Audit, audience: Audience, sight: Sight) -> Iterator[str]:
    title = game_title(audit, audience)
    kind = "" if audit.record.tournament is None else ", in a tournament"
    yield f"{title[:1].upper()}{title[1:]}{kind}, {counted(len(audit.players), 'player')}"
    for player in audit.players:
        name, stack = audience.name(player.name), player.seat.stack
        facts = ["an unknown stack" if stack is None else audience.chips(stack)]
        if player.name in sight.own:
            name += f" ({player.position})" if player.position else ""
            if audit.record.played.board_cards and known(player.cards):
                facts.append(f"with {spell(player.cards)}")
        yield f"{name}: {', '.join(facts)}"


def _streets(audit: Audit, audience: Audience) -> Iterator[list[str]]:
    # In stud and draw, the players' own cards come round by round.
    kinds = _PLAY if audit.record.played.board_cards else (*_PLAY, ev.Dealt)
    steps = [step for step in audit.steps if isinstance(step.event, kinds)]
    last: Step | None = None
    for (street, board), some in groupby(steps, _street_of):
        played = list(some)
        boards = [step.event for step in played if isinstance(step.event, ev.Board)]
        heading = street.capitalize() + (f" of board {board + 1}" if board else "")
        if last is not None and not audit.record.conventions.pot_unknown:
            # Not every log gives an uncalled bet back before the next card.
            pot = min(last.pot, sum(pot.amount for pot in audit.pots) or last.pot)
            heading += f" ({audience.chips(pot)})"
        cards = " / ".join(spell(event.cards) for event in boards if event.cards)
        moves = [step for step in played if not isinstance(step.event, ev.Board)]
        sentences = [sentence_of(audit, step, audience) for step in moves]
        yield [f"{heading}: {cards}" if cards else heading, *filter(None, sentences)]
        last = played[-1]


def _street_of(step: Step) -> tuple[str, int]:
    """A board that is run again has its streets told again."""
    if isinstance(step.event, ev.Board):
        return step.event.street, step.event.board
    return step.street, 0


def _end(audit: Audit, audience: Audience) -> Iterator[str]:
    for holding in holdings_of(audit):
        name = audience.name(holding.player)
        if holding.hands:
            made = " / ".join(best.name for best in holding.hands)
            yield f"{name} has {spell(holding.cards)}: {made}"
        else:
            yield f"{name} does not show"
    for player in audit.players:
        if player.won:
            yield f"{audience.name(player.name)} wins {audience.chips(player.won)}"
    if audit.rake:
        yield f"The rake is {audience.chips(audit.rake)}"
    if audit.verdict != VALID:
        codes = listed(list(dict.fromkeys(str(error.code) for error in audit.errors)))
        yield f"This hand is {audit.verdict}" + (f": {codes}" if codes else "")
