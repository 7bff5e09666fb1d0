"""Keeping a report to the cards that the table saw, by replaying the hands that it draws on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import known, spell
from handaudit.engine.core.findings import Code, Finding
from handaudit.engine.privacy.quoting import LINE_LEFT_OUT, fault_alone, quoted_line, told_words
from handaudit.engine.privacy.sight import Sight, seen_in_hands
from handaudit.engine.record.hand_record import HandRecord
from handaudit.parsers.pipeline.chunks import audit_chunk
from handaudit.queries.analysis.scope import Scope
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.row import Row
from handaudit.queries.store.stored_hands import StoredHand, StoredHands

MOST_REPLAYED: Final = 2_000
"""For the grids of starting hands. More would hold the report up."""


class SeenCards:
    """Takes the hidden cards out of a report's rows. A hand that cannot be replayed shows none."""

    def __init__(self, scope: Scope, all_cards: bool, own_too: bool = True) -> None:
        self.all_cards = all_cards
        self._store = scope.store
        self._texts = StoredHands(scope.store)
        self._fetched: dict[int, StoredHand] = {}
        self._mine = scope.my_ids if scope.filters.me and own_too else []

    def fetch(self, ids: Iterable[int]) -> list[StoredHand]:
        """The hands are kept, as the store unpacks every text between two that are asked for."""
        wanted = set(ids)
        for hand in self._texts.fetch(wanted - self._fetched.keys()):
            self._fetched[hand.hand_id] = hand
        return [self._fetched[hand_id] for hand_id in sorted(wanted & self._fetched.keys())]

    def sights(self, ids: Iterable[int], trace: bool = False) -> dict[int, Sight]:
        wanted, own_seats, sights = list(set(ids)), set(), {}
        if wanted and self._mine:
            own_seats = set(self._store.run("report.own_seats", hands=wanted, mine=self._mine))
        for hand_id, audit in self.audits(wanted, trace):
            own = [p.name for p in audit.players if (hand_id, p.seat.number) in own_seats]
            sights[hand_id] = Sight(audit, own)
        return sights

    def audits(self, ids: Iterable[int], trace: bool = False) -> Iterator[tuple[int, Audit]]:
        # The hands of one log are replayed together, as each depends on those before it.
        logs: dict[tuple[str | int, str], list[StoredHand]] = defaultdict(list)
        for hand in self.fetch(ids):
            logs[hand.document_id or hand.hand_id, hand.rules_id].append(hand)
        for log in logs.values():
            yield from self._audits(log, trace)

    def _audits(self, log: list[StoredHand], trace: bool) -> Iterator[tuple[int, Audit]]:
        ids = {hand.line: hand.hand_id for hand in log if hand.intact}

        def is_traced(record: HandRecord) -> bool:
            is_stud = record.is_supported and not record.played.has_button
            return record.line in ids and (trace or is_stud)

        try:
            chunk = self._texts.chunk(log[0], self._texts.chosen_rules(log[0]))
        except AlteredTextError:
            return
        for audit in audit_chunk(chunk, is_traced):
            if audit.record.line in ids:
                yield ids.pop(audit.record.line), audit
            if not ids:
                return

    def perhaps_shown(self) -> list[int]:
        """The hands that must be replayed for `starting_hands`."""
        if self.all_cards:
            return []
        return self._store.column("report.perhaps_shown", mine=self._mine, most=MOST_REPLAYED)

    def starting_hands(self, perhaps_shown: list[int]) -> list[Row]:
        """For each featured player, the results of each starting hand that may be shown."""
        shown = [
            (hand_id, seat)
            for hand_id, audit in self.audits(perhaps_shown)
            for seat in _seats_shown(audit)
        ]
        return self._store.records(
            "report.starting_hands",
            all_cards=self.all_cards,
            mine=self._mine,
            hands=[hand_id for hand_id, _ in shown],
            seats=[seat for _, seat in shown],
        )

    def pots(self, pots: list[Row]) -> list[Row]:
        if self.all_cards:
            return pots
        sights = self.sights(pot["id"] for pot in pots)
        for pot in pots:
            for seat in pot["players"] or []:
                seat["cards"] = _cards_seen(sights.get(pot["id"]), seat)
        return pots

    def shown_down(self, showdowns: list[Row]) -> list[Row]:
        """Those in which all that is known of the hand was seen."""
        if self.all_cards:
            return showdowns
        sights = self.sights(row["hand_id"] for row in showdowns)
        return [
            row for row in showdowns if _cards_seen(sights.get(row["hand_id"]), row) == row["cards"]
        ]

    def findings(self, findings: list[Row]) -> list[Row]:
        if self.all_cards:
            return findings
        sights = self.sights(row["id"] for row in findings)
        for row in findings:
            sight = sights.get(row["id"])
            row["message"] = _message_seen(sight, row)
            if sight is None or row["code"] == Code.UNREAD_LINE:
                row["line_text"] = LINE_LEFT_OUT
            else:
                row["line_text"] = quoted_line(sight, row["line"], row["line_text"] or "")
        return findings


def _seats_shown(audit: Audit) -> list[int]:
    """The seats whose every card the table saw."""
    seen = seen_in_hands(audit)
    return [
        player.seat.number
        for player in audit.players
        if player.cards and seen[player.name].issuperset(player.cards)
    ]


def _message_seen(sight: Sight | None, row: Row) -> str:
    """The store keeps only a finding's message, so its values are taken from the replay."""
    if sight is None:
        return fault_alone(row["code"])
    stored = Finding(Code(row["code"]), row["severity"], row["line"], row["message"], row["player"])
    replayed = (one for one in sight.audit.findings if one.message == stored.message)
    return str(told_words(sight, next(replayed, stored)))


def _cards_seen(sight: Sight | None, seat: Row) -> str | None:
    if sight is None or seat["cards"] is None:
        return None
    for player in sight.audit.players:
        if player.seat.number == seat["seat"]:
            cards = sight.masked(player.name, tuple(seat["cards"].split()))
            return spell(cards) if known(cards) else None
    return None
