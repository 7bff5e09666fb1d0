"""Some old logs count an uncalled bet in the pot, and pay it back as part of an award."""

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import VALID
from handaudit.engine.record.events import ANTE, DEAD, STRADDLE, Action, Post


def uncalled_in_pot(audit: Audit, posts: list[Post]) -> dict[str, int]:
    """The uncalled bet that a traced hand left in its pot, by its player's name.

    Each of `posts` gives the chips added, but a straddle gives the player's total.
    """
    if not audit.record.conventions.uncalled_in_pot or audit.verdict != VALID:
        return {}
    if any(player.refund_due for player in audit.players):
        return {}
    payments = [step for step in audit.steps if step.added]
    if not payments:
        return {}
    last = payments[-1]
    bets = last.bets if isinstance(last.event, Action) else _live_posts(posts)
    for name, bet in bets.items():
        matched = max((other for rival, other in bets.items() if rival != name), default=0)
        if bet > matched:
            return {name: bet - matched}
    return {}


def _live_posts(posts: list[Post]) -> dict[str, int]:
    """Antes and dead blinds are no part of a player's bet."""
    live: dict[str, int] = {}
    for post in posts:
        if post.kind == STRADDLE:
            live[post.player] = post.amount or 0
        elif post.kind not in (ANTE, DEAD):
            live[post.player] = live.get(post.player, 0) + (post.amount or 0)
    return live
