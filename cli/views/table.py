"""A game that is being dealt, in plain lines that need no colour."""

from collections.abc import Sequence
from typing import Final

from handaudit.cli.deal.session import DealSession, Reply
from handaudit.cli.output.tables import Figure, span, table
from handaudit.cli.output.terminal import safe
from handaudit.cli.story.conclusion import debt_sentences, outcome_of
from handaudit.cli.story.play import turn_of
from handaudit.cli.story.pots import Outcome, PotAccount, pots_of
from handaudit.cli.story.story import game_title
from handaudit.engine.audit import Audit, Glance, Need, Place
from handaudit.engine.core.cards import spell
from handaudit.engine.core.findings import UNREADABLE
from handaudit.engine.core.money import format_amount, format_decimal
from handaudit.engine.core.wording import listed, ordinal
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.settlement.pots import pot_name

_WIDEST_NAME: Final = 18
_QUESTIONS: Final = {
    Need.GAME: "Which game? Enter for no-limit holdem, or such as `plo`, `stud fixed-limit` or "
    "`holdem, buying the river`.",
    Need.STAKES: "What stakes? The blinds, such as `1/2`; in fixed-limit, the two bets.",
    Need.PLAYERS: "Who is playing? Give each name and stack, clockwise, such as `Ann 100`.",
}


def title(book: DealSession) -> str:
    now = book.standing
    if now.table.settings.played() is None:
        return safe(book.path)
    street = [now.glance.table.street] if book.need is not Need.PLAYERS else []
    return safe(", ".join([f"Hand {now.hand.record.number}", *street, game_title(now.hand)]))


def seat_lines(book: DealSession) -> list[str]:
    now, seating = book.standing, book.need is Need.PLAYERS
    glance, record = now.glance, now.hand.record
    due = glance.players[0] if glance.players and not seating else None
    has_button = record.is_supported and record.played.has_button
    rows = [
        [
            ">" if place.name == due else " ",
            place.seat,
            _short(place.name),
            "BTN" if has_button and place.seat == record.button else _blind(place) * (not seating),
            Figure(
                "?" if place.stack is None else format_amount(place.stack + place.bet * seating)
            ),
            Figure(format_amount(place.bet) if place.bet and not seating else ""),
            ", ".join(filter(None, [_state(place), spell(place.face_up), _bought(place)])),
        ]
        for place in glance.table.places
    ]
    return (
        table([" ", "seat", "player", "   ", "stack", "bet", ""], rows, bold=False) if rows else []
    )


def _short(name: str) -> str:
    name = safe(name)
    while span(name) > _WIDEST_NAME:
        name = f"{name[:-2]}~"
    return name


def _state(place: Place) -> str:
    if place.mucked:
        return "mucked"
    if not place.live:
        return "folded"
    if place.all_in:
        return "all-in"
    return place.away if place.in_round else "declines"


def _blind(place: Place) -> str:
    return place.position if place.position in ("SB", "BB") else ""


def _bought(place: Place) -> str:
    return f"has the {listed(list(place.bought))}" if place.bought else ""


def middle(book: DealSession) -> list[str]:
    """The board and the pots."""
    now = book.standing
    glance = now.glance
    if book.need in _QUESTIONS:
        return []
    boards = [spell(board) for board in glance.table.boards if board]
    parts = [f"Board {' / '.join(boards)}"] if boards else []
    parts.append(f"Pot {format_amount(sum(pot.amount for pot in glance.pots))}")
    parts += [f"Next fluffer: {now.fluffer}"] * now.fluffing
    pots = [
        f"{pot_name(number, len(glance.pots)).removeprefix('the ')}: {format_amount(pot.amount)}"
        + f" ({', '.join(pot.contenders)})" * (len(glance.pots) < 4)
        for number, pot in enumerate(glance.pots)
    ]
    return ["    ".join(parts), *["; ".join(pots)] * (len(pots) > 1)]


def question(book: DealSession) -> str:
    glance = book.standing.glance
    if book.need is Need.PLAYERS and glance.need is not Need.PLAYERS:
        return "Next player, or Enter to begin. `button NAME` moves the button."
    tournament = book.standing.tournament
    if book.need is Need.PLAYERS and tournament is not None and tournament.is_over():
        return "The tournament is over. `l` shows who pays whom."
    if book.need is Need.PLAYERS and book.standing.last is not None:
        return "A hand needs two players with chips. Enter such as `Ann buys in 100`."
    return _QUESTIONS.get(book.need) or _asked_in_play(glance)


def _asked_in_play(glance: Glance) -> str:
    if glance.choices is not None:
        sale = f" for the {glance.table.street}" * glance.choices.purchase
        return f"{glance.players[0]} to act{sale}: {turn_of(glance.choices)}."
    if glance.need is Need.UP_CARDS:
        return f"Up-cards on {glance.table.street} for {listed(list(glance.players))}?"
    if glance.need is Need.DRAW:
        return f"How many does {glance.players[0]} draw?"
    if glance.need is Need.SHOW:
        return f"Showdown. {glance.players[0]}'s cards, or `m` for a muck?"
    return f"The {glance.next_street or 'new cards of the second run'}?"


def remarks(book: DealSession, reply: Reply) -> list[str]:
    """The answer to the last entry; the last hand's pots; and what is wrong before the deal."""
    now, sentences = book.standing, list(reply.sentences)
    if not reply.taken and sentences:
        sentences[0] = f"Not taken. {sentences[0]}"
        return [*sentences, *_offer(reply.ways)]
    if not has_begun(now.hand) and book.need not in _QUESTIONS:
        sentences += [error.message for error in now.hand.errors]
    return sentences + last_result(book)


def last_result(book: DealSession) -> list[str]:
    """With the places of those who have just gone out of a tournament, and of its winner."""
    last, tournament = book.standing.last, book.standing.tournament
    if last is None or tournament is None:
        return [] if last is None else result(last)
    sentences, standings = result(last), tournament.standings()
    for player in last.players:
        if (places := standings.places(player.seat.key)) is not None:
            prize = standings.prize(player.seat.key)
            won = f", and wins {format_amount(prize)}" if prize else ""
            sentences.append(f"{player.name} finishes {ordinal(places.start)}{won}.")
    return sentences


def _offer(ways: Sequence[list[str]]) -> list[str]:
    if len(ways) < 2:
        return [f"`!` records it{', with that ruling' * any(way)}." for way in ways]
    rulings = [way[-1].removeprefix("floor: ") for way in ways]
    keys = [f"`!{number}` {ruling}" for number, ruling in enumerate(rulings, 1)]
    return [f"To record it: {listed(keys, 'or')}."]


def result(hand: Audit) -> list[str]:
    """Which pot goes to whom, and why."""
    name = f"Hand {hand.record.number}"
    pots = pots_of(hand, with_equities=False)
    if hand.verdict is UNREADABLE or hand.record.void or not any(pot.right for pot in pots):
        won = [f"{p.name} wins {format_amount(p.won)}." for p in hand.players if p.won]
        return [
            f"{name}: {' '.join([*won * any(pot.unseen for pot in pots), str(outcome_of(hand))])}"
        ]
    contested = any(len(pot.contenders) > 1 for pot in pots)
    board = f", on {' / '.join(map(spell, hand.boards))}" * (contested and any(hand.boards))
    back = [
        f"{p.name} takes back {format_amount(p.refund_due)}." for p in hand.players if p.refund_due
    ]
    rake = [f"The house takes {format_amount(hand.rake)}."] * bool(hand.rake)
    first = " ".join([f"{name} is over{board}.", *back, *rake])
    return [first, *map(_pot_sentence, pots), *debt_sentences(hand)]


def _pot_sentence(pot: PotAccount) -> str:
    right = pot.right or {}
    shares = [f"{format_decimal(share)} to {name}" for name, share in right.items()]
    reasons = [
        _part(outcome, pot) + outcome.reason
        for outcome in (pot.outcomes if len(pot.contenders) > 1 else [])
    ]
    why = f" ({'; '.join(reasons)})" if reasons else ""
    return f"{pot.name.capitalize()}: {listed(shares)}{why}."


def _part(outcome: Outcome, pot: PotAccount) -> str:
    board = f" on board {outcome.board}" * any(one.board > 1 for one in pot.outcomes)
    side = ("low" if outcome.low else "high") * any(one.low for one in pot.outcomes)
    return f"{listed(outcome.winners)}{f' {side}' * bool(side)}{board}: " * bool(side or board)
