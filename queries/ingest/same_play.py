"""Whether two records with one identity tell the same story."""

from handaudit.engine.audit import Audit, PlayerResult


def same_play(one: Audit, other: Audit) -> bool:
    """True for one hand as two players saw it, or as two programs wrote it down."""
    if not one.players or not other.players:
        alike = one.verdict == other.verdict and not one.record.problems.unread
        return alike and one.record.conventions.own_cards_only
    if _story(one) != _story(other):
        return False
    if one.record.format == other.record.format and _context(one) != _context(other):
        return False
    return all(_agree(*pair) for pair in zip(one.players, other.players, strict=True))


def _story(audit: Audit) -> object:
    places: dict[object, int] = {player.seat.number: player.index for player in audit.players}
    decisions = [(places[d.seat], d.street, d.action, d.amount) for d in audit.decisions]
    errors = [error.code for error in audit.errors]
    return len(places), decisions, audit.boards, audit.verdict, errors, audit.rake


def _context(audit: Audit) -> object:
    record = audit.record
    moves = [(move.kind, move.key, move.amount) for move in (*record.before, *record.after)]
    if record.conventions.own_cards_only:
        return record.game
    return record.game, record.stakes, record.number, record.day, record.dealer, record.unit, moves


def _agree(one: PlayerResult, other: PlayerResult) -> bool:
    """Names are left aside: some sites call each player `Hero` in their own copy."""
    stacks = {one.seat.stack, other.seat.stack} - {None}
    cards = {*one.cards, *other.cards}
    if len(one.cards) == len(other.cards) == 1:
        cards = set(one.cards)
    whole_hand = max(len(one.cards), len(other.cards))
    return len(stacks) < 2 and one.net == other.net and len(cards) <= whole_hand
