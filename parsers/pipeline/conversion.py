"""Writing hands in another format. Each is read back, and refused if it has changed."""

import re
from pathlib import PurePath

from handaudit.engine.audit import Audit
from handaudit.engine.core.findings import PAYOUT_CODES
from handaudit.engine.core.house_rules import PRESETS, HouseRules
from handaudit.engine.record.hand_record import BANKER
from handaudit.parsers.common.format import Chunk
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.transcript import transcribe
from handaudit.parsers.errors import FileError, InexpressibleError
from handaudit.parsers.formats.registry import FORMATS
from handaudit.parsers.pipeline.chunks import audit_chunk


class Converter:
    """Writes audited hands, one after another, as one file of another format."""

    def __init__(self, target: str, rules: HouseRules | None = None, zone: str = "UTC") -> None:
        """`rules` are the user's choice, under which the new file will be read too."""
        self._rules = rules
        self._zone = zone
        self._target = target
        self._writer = FORMATS[target].writer()
        self._identities: dict[tuple[str, object, str], list[str]] = {}

    def convert(self, source: str, audit: Audit) -> str:
        """The next piece of the file, from a traced audit. Raises InexpressibleError."""
        if audit.record.counts_only:
            return self._counts(audit)
        if not audit.players:
            raise InexpressibleError(f"a hand that is {audit.verdict}")
        table = audit.record.table or PurePath(source).stem
        hand = transcribe(audit, table, self._number(audit, table), self._zone)
        if self._target != "dealer-log":
            hand.refuse("a third blind or a kill", "a dead hand or a chop", "cards without suits")
        text = self._writer.write(hand)
        self._read_back(audit, text)
        return self._writer.append(text)

    def _counts(self, audit: Audit) -> str:
        from handaudit.parsers.formats.dealer_log.as_written import count_lines

        if self._target != "dealer-log":
            raise InexpressibleError("a game with no hands")
        if audit.record.problems.unread:
            raise InexpressibleError("a line that was not read")
        text = "\n".join([*count_lines(audit.record), ""])
        copies = [copy.ledger for copy in audit_chunk(Chunk(self._target, "", text))]
        ours, *theirs = (
            [(one.kind, one.key, one.amount) for one in ledger if one.kind != BANKER]
            for ledger in (audit.ledger, *copies)
        )
        if theirs != [ours]:
            raise InexpressibleError("a name in this game")
        # The next hand must state its settings again.
        self._writer = FORMATS[self._target].writer()
        return f"{text}\n"

    def _number(self, audit: Audit, table: str) -> str:
        """Different hands that share a number must not become one."""
        record = audit.record
        number = (
            record.number
            if re.fullmatch(r"[A-Za-z]{0,4}\d[\w-]{0,30}", record.number or "")
            else None
        )
        seen = self._identities.setdefault((table.casefold(), record.day, number or ""), [])
        hand = f"{record.identity}|{fingerprint(record.text)}"
        if hand not in seen:
            seen.append(hand)
        place = seen.index(hand) + 1
        if number is None:
            return str(place)
        return number if place == 1 else f"{number}-{place}"

    def _read_back(self, audit: Audit, text: str) -> None:
        # A dealer log names its rules file, which will be read from beside the new log.
        names_file = self._target == "dealer-log" and audit.rules.name not in PRESETS
        chunk = Chunk(self._target, "", text, rules=audit.rules if names_file else self._rules)
        try:
            copies = list(audit_chunk(chunk))
        except FileError:
            copies = []
        if len(copies) != 1:
            raise InexpressibleError("a name in this hand")
        (copy,) = copies
        ours, theirs = ({error.code for error in one.errors} for one in (audit, copy))
        if ours & PAYOUT_CODES and theirs & PAYOUT_CODES and audit.owed == copy.owed:
            # A format that gives only each player's total cannot say which pot went astray.
            ours, theirs = ours | PAYOUT_CODES, theirs | PAYOUT_CODES
        if theirs - ours:
            error = next(error for error in copy.errors if error.code not in ours)
            raise InexpressibleError(
                f"what its own rules would call {error.code} ({error.message.rstrip('.')})"
            )
        if ours - theirs:
            raise InexpressibleError(f"the fault {min(ours - theirs)}")
        if {player.name for player in audit.players} != {player.name for player in copy.players}:
            raise InexpressibleError(f"a name or line in this hand, which would be {copy.verdict}")
        if (copy.verdict, copy.net, copy.record.game) != (
            audit.verdict,
            audit.net,
            audit.record.game,
        ):
            raise InexpressibleError("this hand's game or result")
