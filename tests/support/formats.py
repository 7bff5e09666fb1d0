"""A dealer log in each format, including those that only the tests write."""

import csv
import io
import re
from datetime import datetime, timedelta

from handaudit.engine.core.money import format_machine
from handaudit.engine.record.events import ANTE, BET, CALL, DEAD, RAISE, Action, Show
from handaudit.engine.record.hand_record import BUY_IN, CASH_OUT
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.transcript import transcribe
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.pipeline.conversion import Attempt, Converter
from tests.support.logs import traced
from tests.support.sites import LAYOUTS, json_download

FORMATS = ("dealer-log", "pokerstars", "ggpoker", "pokernow", "phh", "ohh", *LAYOUTS)
_POKERNOW_GAMES = {"holdem": "Texas Hold'em", "omaha": "Omaha Hi", "omaha-hi-lo": "Omaha Hi/Lo 8"}


def piece_of(converter, source, audit):
    """The next piece of the converter's file, from a traced audit. Raises InexpressibleError."""
    (attempt,) = converter.draft([Attempt(Chunk(audit.record.format, source, ""), audit)])
    if attempt.lack is not None:
        raise InexpressibleError(attempt.lack)
    return converter.append(attempt.draft)


def in_format(log, name):
    """Raises InexpressibleError if the format cannot hold one of the log's hands."""
    if name == "pokernow":
        return pokernow_csv([entry for hand in pokernow_hands(log) for entry in hand])
    if name in LAYOUTS:
        hands = [transcribe(audit, "t", str(at)) for at, audit in enumerate(traced(log), 1)]
        texts = [LAYOUTS[name]().write(hand) for hand in hands]
        return json_download(texts) if name == "pokernow, JSON" else "".join(texts)
    converter = Converter("pokerstars" if name == "ggpoker" else name)
    text = "".join(piece_of(converter, "log", audit) for audit in traced(log))
    # It stands for a site's own text, which is no copy of anything.
    text = re.sub(r"(?m)^handaudit \[observer\].*\n", "", text)
    return text.replace("PokerStars Hand #", "Poker Hand #HD") if name == "ggpoker" else text


def pokernow_hands(log):
    """The entries for each hand, with the buy-ins and cash-outs on either side of it."""
    return [
        [
            *_pokernow_moves(audit.record.before),
            *_pokernow_entries(transcribe(audit, "t", str(at))),
            *_pokernow_moves(audit.record.after),
        ]
        for at, audit in enumerate(traced(log), 1)
    ]


def pokernow_csv(entries, second=0):
    """The site puts the newest row first. Each comes a second after the one before."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["entry", "at", "order"])
    for at, entry in reversed(list(enumerate(entries, second))):
        clock = datetime(2026, 3, 6, 19) + timedelta(seconds=at)
        writer.writerow([entry, f"{clock.isoformat()}.000Z", 177282360000000 + 100_000 * at])
    return text.getvalue()


def who(name):
    return f'"{name} @ id{name.encode().hex()}"'


def _pokernow_moves(moves):
    for move in moves:
        if move.kind in (BUY_IN, CASH_OUT):
            verb = "joined" if move.kind == BUY_IN else "quits"
            stack = format_machine(move.amount)
            yield f"The player {who(move.name)} {verb} the game with a stack of {stack}."


def pokernow_card(card):
    return card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])]


def _pokernow_entries(hand):
    record = hand.record
    if record.game not in _POKERNOW_GAMES or record.stakes.structure == "fixed-limit":
        raise InexpressibleError("this game")
    hand.refuse("Buying the River", "Fluffer")

    def spelt(cards):
        return ", ".join(map(pokernow_card, cards))

    game = f"{record.stakes.structure.replace('-', ' ').title()} {_POKERNOW_GAMES[record.game]}"
    button = next(seat.name for seat in record.seats if seat.number == hand.button)
    yield f"-- starting hand #{hand.number}  ({game}) (dealer: {who(button)}) --"
    seats = [
        f"#{s.number} {who(s.name)} ({format_machine(s.stack)})" for s in record.seats if s.dealt_in
    ]
    yield f"Player stacks: {' | '.join(seats)}"
    for post in hand.posts:
        kind = {ANTE: "an ante", DEAD: "a missing small blind"}.get(post.kind, f"a {post.kind}")
        amount = format_machine(post.amount) + " and go all in" * post.all_in
        yield f"{who(post.player)} posts {kind} of {amount}"
    boards = {}
    for event in hand.play:
        if not isinstance(event, Action):
            earlier = boards.setdefault(
                event.board,
                list(boards.get(0, [])[: {"flop": 0, "turn": 3, "river": 4}[event.street]]),
            )
            run = " (second run)" * event.board
            yield f"{event.street.title()}{run}: {spelt(earlier)} [{spelt(event.cards)}]"
            earlier += event.cards
        elif event.verb in (CALL, BET, RAISE):
            words = f"{event.verb}s {'to ' * (event.verb == RAISE)}{format_machine(event.to)}"
            yield f"{who(event.player)} {words}{' and go all in' * event.all_in}"
        else:
            yield f"{who(event.player)} {event.verb}s"
    for name, amount in hand.refunds.items():
        yield f"Uncalled bet of {format_machine(amount)} returned to {who(name)}"
    for event in hand.showdown:
        if isinstance(event, Show):
            yield f"{who(event.player)} shows a {spelt(event.cards)}."
    for award in hand.awards:
        yield f"{who(award.player)} collected {format_machine(award.amount)} from pot"
    yield f"-- ending hand #{hand.number} --"
