"""PokerNow's JSON download. It has the hands of the CSV log, and nothing of what comes between.

The file is one long line, so it is laid out with a line for each player and event, and those are
the lines that findings name.
"""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any, Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.games import STREETS, omaha
from handaudit.engine.core.money import UNIT
from handaudit.engine.core.wording import quoted
from handaudit.engine.record import events as ev
from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import (
    NO_LIMIT,
    POT_LIMIT,
    HandRecord,
    new_record,
    stakes_of,
)
from handaudit.parsers import limits
from handaudit.parsers.common.format import Chunk, unread, unsupported
from handaudit.parsers.common.line_patterns import HandReading
from handaudit.parsers.common.notation import printed_amount, read_cards
from handaudit.parsers.common.records import fill_record
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.formats.pokernow import habits
from handaudit.parsers.formats.pokernow.tournaments import note_a_tournament

Fields = dict[str, Any]
_HANDS: Final = re.compile(r'"hands"\s*:\s*\[')
_GAME_ID: Final = re.compile(r'"gameId"\s*:\s*"([\w-]{1,60})"')
_OWNER: Final = re.compile(r'"playerId"\s*:\s*"([\w-]{1,60})"')
_GAP: Final = re.compile(r"[\s,]*")
_POSTS: Final = {2: ev.BIG_BLIND, 3: ev.SMALL_BLIND, 4: ev.BIG_BLIND, 5: ev.DEAD}
_CHECK, _CALL, _WAGER, _BOARD, _AWARD, _FOLD, _SHOW, _END, _REFUND = 0, 7, 8, 9, 10, 11, 12, 15, 16
_VOTE, _BOUNTY = 14, 18


def is_json(text: str) -> bool:
    return text.lstrip()[:1] == "{" and _HANDS.search(text, 0, 64_000) is not None


def read_json(chunk: Chunk, table: str, conventions: Conventions) -> list[HandRecord]:
    named, owner = _GAME_ID.search(chunk.text), _OWNER.search(chunk.text, 0, 2_000)
    conventions = replace(conventions, carries_over=False)
    records, lines = [], list[str]()
    for fields, text in _hands(chunk):
        record = new_record("pokernow", "pokernow", len(lines) + 1, conventions)
        own = _laid_out(fields) if fields is not None else [text]
        lines += own
        record.text, record.file_lines = "\n".join(own), lines
        record.table, record.zone = named[1] if named else table, UTC
        records.append(fill_record(record, partial(_fill, fields), long_lines=True))
        owners = [seat.name for seat in record.seats if owner and seat.key == owner[1]]
        record.owner = owners[0] if owners else None
    began = min((record.started for record in records if record.started), default=None)
    for record in records:
        record.began, record.day = began, began and began.date()
        record.open_ended = record is records[-1]
    note_a_tournament(records, chunk.played_as, False)
    return records


def _hands(chunk: Chunk) -> list[tuple[Fields | None, str]]:
    """Each hand's fields or, where the file is cut or damaged, the rest of its text."""
    text, found = chunk.text, list[tuple[Fields | None, str]]()
    opening = _HANDS.search(text)
    at, decoder = opening.end() if opening else 0, json.JSONDecoder(parse_float=Decimal)
    while (gap := _GAP.match(text, at)) and text[gap.end() : gap.end() + 1] not in ("]", ""):
        try:
            fields, at = decoder.raw_decode(text, gap.end())
        except RecursionError:
            cause = f"the JSON is nested beyond the limit of {limits.NESTING}"
            raise FileError(chunk.source, cause) from None
        except ValueError:
            return [*found, (None, " ".join(text[gap.end() :][: limits.LINE].split()))]
        found.append((fields, "") if _is_a_hand(fields) else (None, text[gap.end() : at][:200]))
    if _HANDS.search(text, at):
        raise FileError(chunk.source, "the file holds more than one download: keep them apart")
    return found


def _is_a_hand(fields: object) -> bool:
    lists = ("players", "events")
    return isinstance(fields, dict) and all(isinstance(fields.get(key), list) for key in lists)


def _laid_out(fields: Fields) -> list[str]:
    rest = {key: value for key, value in fields.items() if key not in ("players", "events")}
    parts = (rest, *fields["players"], *fields["events"])
    return [json.dumps(part, default=str, ensure_ascii=False) for part in parts]


def _fill(fields: Fields | None, record: HandRecord) -> None:
    if fields is None:
        raise UnreadLineError("From here the JSON is damaged or cut short: download it again.")
    hand = _Hand(record, fields)
    steps = [hand.describe]
    steps += [partial(hand.seat_player, player) for player in fields["players"]]
    steps += [partial(hand.play, event) for event in fields["events"]]
    for hand.line, step in enumerate(steps, record.line):
        try:
            step()
        except UnreadLineError as error:
            record.problems.unread.append(unread(hand.line, str(error)))
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            record.problems.unread.append(unread(hand.line, "A field is missing or damaged."))
        if record.problems.unsupported:
            return
    habits.stacks_come_after_dead_blinds(record)
    habits.shows_before_awards(record)
    habits.option_printed_as_a_call(record)
    record.problems.other_readings = (*habits.OTHER_READINGS, habits.stacks_come_after_antes)
    record.cut = not any(isinstance(event, ev.Award) for event in record.events)
    posts = {event.kind for event in record.events if isinstance(event, ev.Post)}
    record.small_blind_dead = (
        True if ev.BIG_BLIND in posts and ev.SMALL_BLIND not in posts else None
    )


class _Hand:
    def __init__(self, record: HandRecord, fields: Fields) -> None:
        self.record, self.events, self.line = record, record.events, record.line
        self._table = HandReading(record)
        self._fields = fields
        self._bet_made = True
        self._paid = False

    def _money(self, figure: object) -> int:
        amount = printed_amount(str(figure))
        if self._fields.get("cents") and amount % UNIT:
            raise UnreadLineError(f"{quoted(str(figure))} is not a whole number of cents.")
        return amount // UNIT if self._fields.get("cents") else amount

    def describe(self) -> None:
        record, fields = self.record, self._fields
        record.number, record.identity = str(int(fields["number"])), f"pokernow|{fields['id']}"
        record.started = datetime(1970, 1, 1) + timedelta(seconds=fields["startedAt"] // 1000)
        record.button = None if fields.get("dealerSeat") is None else int(fields["dealerSeat"])
        record.double_board = bool(fields.get("doubleBoard"))
        game = fields["gameType"].lower()
        if re.match(r"omaha|plo|oh", game):
            count = max((len(p.get("hand") or ()) for p in fields["players"]), default=4)
            low = re.search(r"8|hl|lo$", game.removeprefix("plo")) is not None
            named_count = 5 if "5" in game else 4
            record.game = omaha(count if count in (5, 6) else named_count, low)
        elif game != "th":
            record.game, record.problems.unsupported = game, unsupported(self.line, quoted(game))
        blinds = self._money(fields["smallBlind"]), self._money(fields["bigBlind"])
        stakes = stakes_of(NO_LIMIT if game == "th" else POT_LIMIT, *blinds)
        record.stakes = replace(stakes, bomb_pot=bool(fields.get("bombPot")))

    def seat_player(self, player: Fields) -> None:
        name, key = player["name"].strip(), player["id"].strip()
        name = f"{name} @ {key}" if name in self._table.seats else name
        self._table.line = self.line
        self._table.seat(int(player["seat"]), name, self._money(player["stack"])).key = key
        if cards := _cards(player.get("hand")):
            whole = len(cards) == len(player["hand"])
            self.events.append(
                ev.Dealt(self.line, name, cards) if whole else ev.Holding(self.line, name, cards)
            )

    def _who(self, seat: object) -> str:
        if not isinstance(seat, int) or seat not in self._table.by_number:
            raise UnreadLineError(f"Nobody is in seat {quoted(str(seat))}.")
        return self._table.by_number[seat]

    def play(self, event: Fields) -> None:
        facts, line = event["payload"], self.line
        kind = facts["type"]
        if kind == _BOARD:
            street, run = STREETS[facts["turn"] - 1], int(facts.get("run") or 1)
            self.events.append(ev.Board(line, street, _cards(facts["cards"]), max(run - 1, 0)))
            self._bet_made = False
        elif kind == _BOUNTY:
            self._bounties(facts["receivedBounties"], facts["paidBounties"])
        elif kind not in (_VOTE, _END):
            self._play_of(self._who(facts["seat"]) if "seat" in facts else "", kind, facts)

    def _play_of(self, name: str, kind: int, facts: Fields) -> None:
        line, all_in = self.line, bool(facts.get("allIn"))
        if not name:
            raise UnreadLineError(f"An event of type {quoted(str(kind))} is not known.")
        if kind in (_CHECK, _FOLD):
            self.events.append(ev.Action(line, name, ev.CHECK if kind == _CHECK else ev.FOLD))
        elif kind == _SHOW:
            self.events.append(
                (ev.Holding if self._paid else ev.Show)(line, name, _cards(facts["cards"]))
            )
        elif kind == _REFUND:
            self.events.append(ev.Refund(line, name, self._money(facts["value"])))
        elif kind == _AWARD:
            self._paid = True
            self.events.append(ev.Award(line, name, self._money(facts["value"])))
            if facts.get("combination"):
                self.events.append(ev.BestFive(line, name, _cards(facts["combination"])))
        elif kind in (_CALL, _WAGER) and not self._before_the_bomb():
            # The least bet is made with the button that calls, and is logged as a call.
            verb = ev.BET
            if self._bet_made:
                verb = ev.CALL if kind == _CALL else ev.RAISE
            self.events.append(
                ev.Action(line, name, verb, to=self._money(facts["value"]), all_in=all_in)
            )
            self._bet_made = True
        else:
            post = _POSTS.get(kind) or self._other_post(kind, facts)
            self.events.append(ev.Post(line, name, post, self._money(facts["value"]), all_in))

    def _before_the_bomb(self) -> bool:
        return self.record.stakes.bomb_pot and not any(isinstance(e, ev.Board) for e in self.events)

    def _other_post(self, kind: int, facts: Fields) -> ev.PostKind:
        """The site publishes no list of types, so these are told by the hand's own settings."""
        if not any(isinstance(event, (ev.Action, ev.Board)) for event in self.events):
            if self._before_the_bomb() or facts["value"] <= (self._fields.get("ante") or 0):
                return ev.ANTE
            if facts["seat"] == self._fields.get("straddleSeat"):
                return ev.STRADDLE
        raise UnreadLineError(f"An event of type {quoted(str(kind))} is not known.")

    def _bounties(self, received: list[list[int]], paid: list[list[int]]) -> None:
        for seat, amount in received:
            payee = self._who(seat)
            self.events.append(ev.Bounty(self.line, payee, self._money(amount), payee))
            for payer, share in paid:
                part = self._money(share) // len(received)
                self.events.append(ev.Bounty(self.line, self._who(payer), -part, payee))


def _cards(cards: list[str | None] | None) -> Cards:
    return read_cards(" ".join(card for card in cards or () if card))
