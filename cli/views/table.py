"""A game that is being dealt, in plain lines that need no colour."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from handaudit.cli.deal.counts import accounts
from handaudit.cli.deal.entries import second_board_street
from handaudit.cli.deal.session import DealSession, Reply
from handaudit.cli.output.tables import Numeral, span, table
from handaudit.cli.output.terminal import safe
from handaudit.cli.story.conclusion import debt_sentences, outcome_of
from handaudit.cli.story.play import turn_of
from handaudit.cli.story.pots import Outcome, PotAccount, pots_of
from handaudit.cli.story.story import game_title
from handaudit.engine.audit import Audit, Glance, Need, Place, Pot
from handaudit.engine.core.cards import spell
from handaudit.engine.core.findings import UNREADABLE
from handaudit.engine.core.money import format_amount, format_decimal
from handaudit.engine.core.wording import counted, listed, ordinal
from handaudit.engine.floor.progress import has_begun
from handaudit.engine.settlement.pots import pot_name
from handaudit.engine.table.tournaments.chops import chops
from handaudit.engine.table.tournaments.tournament import Tournament

_WIDEST_NAME: Final = 18
_MOST_POTS_WITH_NAMES: Final = 3
_QUESTIONS: Final = {
    Need.GAME: "Which game? Enter for no-limit holdem, or such as `plo`, `stud fixed-limit` or "
    "`holdem, buying the river`. For a night of counts alone, start with such as `Ann in 100`.",
    Need.STAKES: "What stakes? The blinds, such as `1/2`; in fixed-limit, the two bets.",
    Need.PLAYERS: "Who is playing? Give each name and stack, clockwise, such as `Ann 100`.",
}


def greeting(session: DealSession) -> list[str]:
    """What there is to say of a log that is opened again."""
    sentences, table = [], session.status.table
    if faults := session.faults():
        count = counted(len(faults), "fault")
        sentences.append(f"This log has {count}. On line {faults[0].line}: {faults[0].message}")
    if session.is_an_old_night and table.seat_of:
        sentences.append(
            f"This log is of {table.settings.day}, and not everyone has cashed out. Is tonight "
            "a new game? If so, cash them out and enter `date today`."
        )
    return sentences


def title(session: DealSession) -> str:
    now = session.status
    if session.is_of_counts:
        day = now.table.settings.day
        return f"A night of counts, {day}" if day else "A night of counts"
    if now.table.settings.played() is None:
        return safe(session.path)
    street = [now.glance.table.street] if session.need is not Need.PLAYERS else []
    settings = now.table.settings
    parts = [f"Hand {now.hand.record.number}", *street, game_title(now.hand)]
    parts += [str(settings.day)] if settings.day else []
    parts += [f"dealer {settings.dealer}"] if settings.dealer else []
    return safe(", ".join(parts))


def seat_lines(session: DealSession) -> list[str]:
    if session.is_of_counts:
        return _account_lines(session.status.hand)
    now, seating = session.status, session.need is Need.PLAYERS
    glance, record = now.glance, now.hand.record
    due = glance.players[0] if glance.players and not seating else None
    has_button = record.is_supported and record.played.has_button
    rows = []
    for place in glance.table.places:
        # Until the players are seated, the blinds are shown as not yet posted.
        bet = 0 if seating else place.bet
        stack = "?" if place.stack is None else format_amount(place.stack + place.bet - bet)
        position = "" if seating else _blind(place)
        notes = [_state(place), spell(place.face_up), _bought(place)]
        rows.append(
            [
                ">" if place.name == due else " ",
                place.seat,
                _short(place.name),
                "BTN" if has_button and place.seat == record.button else position,
                Numeral(stack),
                Numeral(format_amount(bet) if bet else ""),
                ", ".join(filter(None, notes)),
            ]
        )
    if not rows:
        return []
    return table([" ", "seat", "player", "   ", "stack", "bet", ""], rows, bold=False)


def _account_lines(first_hand: Audit) -> list[str]:
    players = accounts(first_hand)
    rows = [[_short(one.name), _figure(one.bought_in), _figure(one.counted)] for one in players]
    bought_in = sum(one.bought_in for one in players)
    counts = [one.counted for one in players if one.counted is not None]
    rows.append(["in all", _figure(bought_in), _figure(sum(counts) if counts else None)])
    return table(["player", "bought in", "counted"], rows, bold=False)


def _figure(amount: int | None) -> Numeral:
    return Numeral("" if amount is None else format_amount(amount))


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


def middle(session: DealSession) -> list[str]:
    """The board and the pots."""
    now = session.status
    glance = now.glance
    if session.need in _QUESTIONS:
        return []
    boards = [spell(board) for board in glance.table.boards if board]
    parts = [f"Board {' / '.join(boards)}"] if boards else []
    parts.append(f"Pot {format_amount(sum(pot.amount for pot in glance.pots))}")
    if now.fluffing:
        parts.append(f"Next fluffer: {now.fluffer}")
    lines = ["    ".join(parts)]
    if len(glance.pots) > 1:
        lines.append(_side_pots(glance.pots))
    return lines


def _side_pots(pots: Sequence[Pot]) -> str:
    parts = []
    for number, pot in enumerate(pots):
        part = f"{pot_name(number, len(pots)).removeprefix('the ')}: {format_amount(pot.amount)}"
        if len(pots) <= _MOST_POTS_WITH_NAMES:
            part += f" ({', '.join(pot.contenders)})"
        parts.append(part)
    return "; ".join(parts)


def question(session: DealSession) -> str:
    glance = session.status.glance
    if session.need is Need.GAME and session.is_of_counts:
        return (
            "Next buy-in or count, such as `Ann in 50` or `Ann out 160`. Start with `fix` to put "
            "one right. `l` shows who pays whom."
        )
    if session.is_after_a_gap:
        return "Give each stack that has changed, such as `Ann 143`, and then `button NAME`."
    if street := second_board_street(session.status.hand, glance):
        return f"The second board's {street}?"
    if session.need is Need.PLAYERS and glance.need is not Need.PLAYERS:
        return "Next player, or Enter to begin. `button NAME` moves the button."
    tournament = session.status.tournament
    if session.status.number and tournament is not None and tournament.is_over():
        return "The tournament is over. `l` shows who pays whom."
    if session.need is Need.PLAYERS and session.status.last is not None:
        return "A hand needs two players with chips. Enter such as `Ann buys in 100`."
    return _QUESTIONS.get(session.need) or _asked_in_play(glance)


def _asked_in_play(glance: Glance) -> str:
    if glance.choices is not None:
        sale = f" for the {glance.table.street}" if glance.choices.purchase else ""
        return f"{glance.players[0]} to act{sale}: {turn_of(glance.choices)}."
    if glance.need is Need.UP_CARDS:
        return f"Up-cards on {glance.table.street} for {listed(list(glance.players))}?"
    if glance.need is Need.DRAW:
        return f"How many does {glance.players[0]} draw?"
    if glance.need is Need.SHOW:
        return f"Showdown. {glance.players[0]}'s cards, or `m` for a muck?"
    if glance.next_street == "preflop":
        return "The start of the board?"
    return f"The {glance.next_street or 'new cards of the second run'}?"


def remarks(session: DealSession, reply: Reply) -> list[str]:
    """The answer to the last entry; the last hand's pots; and what is wrong before the deal."""
    now, sentences = session.status, list(reply.sentences)
    if not reply.taken and sentences:
        sentences[0] = f"Not taken. {sentences[0]}"
        return [*sentences, *_offer(reply.ways)]
    if not has_begun(now.hand) and session.need not in _QUESTIONS:
        sentences += [error.message for error in now.hand.errors]
    return sentences + last_result(session)


def last_result(session: DealSession) -> list[str]:
    """The last hand's result, and the places that it decides in a tournament."""
    last, tournament = session.status.last, session.status.tournament
    if last is None:
        return []
    if tournament is None:
        return result(last)
    sentences, standings = result(last), tournament.standings()
    if tournament.is_partial():
        return sentences
    for player in last.players:
        if (places := standings.places(player.seat.key)) is not None:
            prize = standings.prize(player.seat.key)
            won = f", and wins {format_amount(prize)}" if prize else ""
            sentences.append(f"{player.name} finishes {ordinal(places.start)}{won}.")
            if last.record.terms is not None and last.record.terms.hand_for_hand:
                sentences.append("Whoever goes out at another table in this deal shares the place.")
    left = len(tournament.stacks())
    if left <= len(standings.prizes() or []) + 1 and not tournament.is_over():
        sentences.append("`l` shows what a deal would pay.")
    return sentences


def tournament_lines(tournament: Tournament, hand: Audit) -> list[str]:
    """How a tournament stands before this hand. Until it is over, nobody can be told to pay."""
    here = {seat.key: seat.stack for seat in hand.record.seats}
    stacks = {key: here.get(key, stack) for key, stack in tournament.stacks().items()}
    rows: list[list[object]] = [
        [_short(tournament.names[key]), _figure(stacks[key]), "", _figure(None)]
        for key in sorted(stacks, key=lambda key: -(stacks[key] or 0))
    ]
    if tournament.is_partial():
        known = table(["player", "stack"], [row[:2] for row in rows], bold=False)
        return [*known, "", "This log has only part of the tournament. Give `ledger` all its logs."]
    standings = tournament.standings()
    places = {key: found.start for key in standings.out if (found := standings.places(key))}
    for key in sorted(places, key=lambda key: places[key]):
        name, prize = _short(tournament.names[key]), standings.prize(key)
        rows.append([name, _figure(None), ordinal(places[key]), _figure(prize or None)])
    lines = [*table(["player", "stack", "place", "prize"], rows, bold=False), ""]
    if standings.priced and standings.pool:
        lines.append(f"The prize pool is {format_amount(standings.pool)}.")
    if prizes := standings.prizes():
        lines.append(f"The prizes are {listed([format_amount(prize) for prize in prizes])}.")
    lines.append("Who pays whom is shown when the tournament is over.")
    return lines + _deal_lines(tournament, here)


def _deal_lines(tournament: Tournament, here: dict[str, int | None]) -> list[str]:
    """What each kind of deal would pay, when everyone who is left is at this table."""
    prizes, left = tournament.standings().prizes(), tournament.stacks()
    stacks = [stack for key in left if (stack := here.get(key))]
    if not prizes or len(stacks) < max(len(left), 2):
        return []
    deals = chops(stacks, prizes)
    columns = [[_figure(one) for one in column] for column in (stacks, *deals.values())]
    names = [_short(tournament.names[key]) for key in left]
    rows = [list(row) for row in zip(names, *columns, strict=True)]
    heading = ["player", "stack", *(f"chop by {kind}" for kind in deals)]
    return ["", "A deal before this hand would pay:", *table(heading, rows, bold=False)]


def _offer(ways: Sequence[list[str]]) -> list[str]:
    if not ways:
        return []
    if len(ways) == 1:
        return ["`!` records it, with that ruling." if ways[0] else "`!` records it."]
    rulings = [way[-1].removeprefix("floor: ") for way in ways]
    keys = [f"`!{number}` {ruling}" for number, ruling in enumerate(rulings, 1)]
    return [f"To record it: {listed(keys, 'or')}."]


def result(hand: Audit) -> list[str]:
    """Which pot goes to whom, and why."""
    name = f"Hand {hand.record.number}"
    pots = pots_of(hand, with_equities=False)
    if hand.verdict is UNREADABLE or hand.record.void or not any(pot.right for pot in pots):
        won = []
        if any(pot.unseen for pot in pots):
            won = [f"{p.name} wins {format_amount(p.won)}." for p in hand.players if p.won]
        return [" ".join([f"{name}:", *won, str(outcome_of(hand))])]
    board = ""
    if any(len(pot.contenders) > 1 for pot in pots) and any(hand.boards):
        board = f", on {' / '.join(map(spell, hand.boards))}"
    first = [f"{name} is over{board}."]
    for player in hand.players:
        if player.refund_due:
            first.append(f"{player.name} takes back {format_amount(player.refund_due)}.")
    if hand.rake:
        first.append(f"The house takes {format_amount(hand.rake)}.")
    return [" ".join(first), *map(_pot_sentence, pots), *_totals(hand), *debt_sentences(hand)]


def _totals(hand: Audit) -> list[str]:
    totals: Counter[str] = Counter()
    for pot in hand.pots:
        totals.update(pot.right)
    shares = [f"{format_amount(total)} to {name}" for name, total in totals.items() if total]
    return [f"In all: {listed(shares)}."] if len(hand.pots) > 1 else []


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
    """Where a pot is in parts, each reason starts with who won which."""
    which = []
    if len({one.part for one in pot.outcomes}) > 1:
        which.append(outcome.part)
    if any(one.board > 1 for one in pot.outcomes):
        which.append(f"on board {outcome.board}")
    return f"{listed(outcome.winners)} {' '.join(which)}: " if which else ""
