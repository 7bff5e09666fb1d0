"""Whom the story of a hand is for, and so how its names, amounts and cards are worded."""

from dataclasses import replace
from decimal import Decimal

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import Cards
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.money import hundredths
from handaudit.engine.core.words import Text, Wording
from handaudit.engine.privacy.quoting import LINE_LEFT_OUT, quoted_line, told_words
from handaudit.engine.privacy.sight import Sight


class Audience(Wording):
    """By default it is the user, who sees everything as the log has it."""

    def __init__(
        self,
        audit: Audit,
        sight: Sight | None = None,
        hide_names: bool = False,
        big_blinds: bool = False,
        hide_ids: bool = False,
    ) -> None:
        stakes = audit.record.stakes
        self.hide_names = hide_names
        self.sight = sight
        """The cards that they may see, if that is not all."""
        self._stand_ins = _stand_ins(audit) | dict.fromkeys(sight.own if sight else (), "Hero")
        self._plain_names = _without_ids(audit) if hide_ids else {}
        self._big_blind = (stakes.big_blind or stakes.small_bet) if big_blinds else 0
        self._retold = {f.words: told_words(sight, f) for f in audit.findings} if sight else {}

    def say(self, text: Text) -> str:
        return text if isinstance(text, str) else text.replacing(self._retold).worded(self)

    def name(self, name: str) -> str:
        if self.hide_names:
            return self._stand_ins.get(name, "A player")
        return self._plain_names.get(name, name)

    def chips(self, amount: int | Decimal) -> str:
        if not self._big_blind:
            return super().chips(amount)
        exact = Decimal(hundredths(amount) if isinstance(amount, Decimal) else amount)
        return f"{exact / self._big_blind:,.2f}".rstrip("0").rstrip(".") + " bb"

    def figure(self, amount: int) -> str:
        return self.chips(amount).replace(",", "")

    def quote(self, text: str) -> str:
        return LINE_LEFT_OUT if self.hide_names else text

    def finding(self, finding: Finding) -> Finding:
        """With no card that is hidden from them."""
        return replace(finding, words=finding.words.replacing(self._retold))

    def cards_of(self, name: str, cards: Cards) -> Cards:
        return cards if self.sight is None else self.sight.masked(name, cards)

    def quoted_line(self, line: int, text: str) -> str:
        return text if self.sight is None else quoted_line(self.sight, line, text)


def _without_ids(audit: Audit) -> dict[str, str]:
    """Where two players share a name, a log adds their ids. A reader is better served by seats."""
    return {
        seat.name: f"{seat.name.removesuffix(suffix)} (seat {seat.number})"
        for seat in audit.record.seats
        if seat.name.endswith(suffix := f" @ {seat.key}")
    }


def _stand_ins(audit: Audit) -> dict[str, str]:
    """Each player goes by their position, numbered if it is shared, or else by their seat."""
    stand_ins = {seat.name: f"Seat {seat.number}" for seat in audit.record.seats}
    for player in audit.players:
        sharing = [other for other in audit.players if other.position == player.position]
        if player.position:
            number = sharing.index(player) + 1 if len(sharing) > 1 else ""
            stand_ins[player.name] = f"{player.position}{number}"
    return stand_ins
