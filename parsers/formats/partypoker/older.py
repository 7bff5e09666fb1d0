"""What the older format leaves out or prints out of order, as other readings of a hand."""

from handaudit.engine.core.findings import WARNING
from handaudit.engine.core.words import Words
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import HandRecord
from handaudit.engine.record.seating import clockwise
from handaudit.parsers.common.other_readings import posts_in, reread


def _is_an_older_tournament(record: HandRecord) -> bool:
    older = record.conventions.posts_optional and record.played.has_button
    return older and record.tournament is not None and record.button is not None


def _first_actions(record: HandRecord) -> list[ev.Action]:
    """Those before the flop, until someone acts for the second time."""
    actions: dict[str, ev.Action] = {}
    for event in record.events:
        if isinstance(event, ev.Board):
            break
        if isinstance(event, ev.Action) and actions.setdefault(event.player, event) is not event:
            break
    return list(actions.values())


def unprinted_blinds_lie_elsewhere(record: HandRecord) -> list[HandRecord]:
    """Where no blind is printed, who paid them is only inferred from the button.

    The small blind may be dead with no word of it, and a player who was just moved to the table may
    sit between the button and the blinds.
    """
    if not _is_an_older_tournament(record) or posts_in(record, ev.BIG_BLIND):
        return []
    behind = clockwise(record.seats, record.button or 0)[0]
    why = Words("The site prints no blinds, and the play shows that {name} paid none.", behind.name)
    moved = reread(record, behind.line, why)
    moved.button = behind.number
    if record.small_blind_dead:
        return [moved]
    why = Words("The site prints no blinds, and the play shows that there was no small one.")
    dead = reread(record, behind.line, why)
    dead.small_blind_dead = True
    return [dead, moved]


def absent_players_fold_early(record: HandRecord) -> list[HandRecord]:
    """In a tournament, the folds of those who are away may be printed before their turns."""
    if not _is_an_older_tournament(record):
        return []
    ring = [seat.name for seat in clockwise(record.seats, record.button or 0)]
    posted = [post.player for post in posts_in(record, ev.BIG_BLIND) if post.player in ring]
    blinds = 1 if record.small_blind_dead or len(ring) == 2 else 2
    opener = ring.index(posted[0]) + 1 if posted else blinds
    turns = ring[opener:] + ring[:opener]
    printed = [action for action in _first_actions(record) if action.player in turns]
    in_turn = sorted(printed, key=lambda action: turns.index(action.player))
    early = [
        action
        for at, action in enumerate(printed)
        if any(in_turn.index(later) < in_turn.index(action) for later in printed[at:])
    ]
    if not early or any(action.verb is not ev.FOLD for action in early):
        return []
    why = Words("The site prints the folds of absent players before their turns.")
    reading = reread(record, early[0].line, why)
    for old, new in zip(printed, in_turn, strict=True):
        reading.events[record.events.index(old)] = new
    return [reading]


def both_blinds_go_unprinted(record: HandRecord) -> list[HandRecord]:
    """Trackers' exports drop a newcomer's post of both blinds. Its dead part is in the award."""
    stakes = record.stakes
    if not record.conventions.posts_optional or record.tournament is not None:
        return []
    posts = [event for event in record.events if isinstance(event, ev.Post)]
    posted = {post.player for post in posts}
    checks = [a for a in _first_actions(record) if a.verb is ev.CHECK and a.player not in posted]
    put_in = sum([post.amount or 0 for post in posts])
    put_in += sum([e.added or 0 for e in record.events if isinstance(e, ev.Action)])
    paid = sum([event.amount or 0 for event in record.events if isinstance(event, ev.Award)])
    if not posts or not checks or paid <= put_in + len(checks) * stakes.big_blind:
        return []
    names = [check.player for check in checks]
    why = Words("The site leaves out the blinds of {names}, which are in the pot.", names)
    reading = reread(record, checks[0].line, why, WARNING)
    both, at = stakes.small_blind + stakes.big_blind, record.events.index(posts[-1]) + 1
    reading.events[at:at] = [ev.Post(posts[-1].line, name, ev.BOTH_BLINDS, both) for name in names]
    return [reading]
