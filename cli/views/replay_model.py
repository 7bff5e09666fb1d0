"""One hand, with all that a replay shows of it."""

from handaudit.cli.output.serialize import fields_of
from handaudit.cli.story.audience import Audience
from handaudit.cli.story.story import account_of
from handaudit.cli.views.explanations import Explanation, explanations
from handaudit.cli.views.verdicts import verdict_object
from handaudit.engine.audit import Audit
from handaudit.engine.version import VERSION
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.config.rules_file import rules_to_yaml
from handaudit.queries.analysis.marks import HandMarks, Marks
from handaudit.queries.row import Row


class Dispute:
    """`account`, `findings` and `marks` have only what the audience may see."""

    def __init__(
        self, source: str, audit: Audit, audience: Audience, marks: HandMarks | None = None
    ) -> None:
        self.source = source
        self.audit = audit
        self.record = audit.record
        self.audience = audience
        self.account = account_of(audit, audience)
        self.findings = [audience.finding(finding) for finding in audit.findings]
        # A note may name a player or a hidden card, or say what the user thinks of someone.
        is_the_user = audience.sight is None and not audience.hide_names
        self.marks = marks if marks and is_the_user else HandMarks()
        self.sha256 = fingerprint(audit.record.text)
        self.rules_yaml = rules_to_yaml(audit.rules)
        unnumbered = "A game with no hands" if self.record.counts_only else "A hand"
        self.title = unnumbered if self.record.number is None else f"Hand {self.record.number}"

    @property
    def setting(self) -> list[str]:
        """Where and when it was played, as far as the log says."""
        record = self.record
        when = record.started and f"{record.started:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        facts = [
            "PokerNow" if record.format == "pokernow" else record.table and f"table {record.table}",
            when,
            record.dealer and f"dealt by {record.dealer}",
            record.currency and f"in {record.currency}",
        ]
        return [fact for fact in facts if fact]

    @property
    def remedies(self) -> list[Explanation]:
        return [explanations()[code] for code in dict.fromkeys(e.code for e in self.audit.errors)]

    @property
    def marked(self) -> list[tuple[str, Marks]]:
        """The hand and the players that have tags or notes, each with what to call it."""
        players = [(self.audience.name(name), one) for name, one in self.marks.players.items()]
        return [pair for pair in [("This hand", self.marks.hand), *players] if pair[1]]

    def as_data(self) -> Row:
        record = self.record
        remedies = [
            {
                "code": entry.code,
                "rule": entry.rule,
                "remedy": entry.remedy,
                "rulebook": entry.rulebook,
            }
            for entry in self.remedies
        ]
        return {
            **verdict_object(self.source, self.audit),
            "table": record.table,
            "dealer": record.dealer,
            "started": record.started,
            **fields_of(self.account),
            "remedies": remedies,
            **fields_of(self.marks.hand),
            "marked_players": self.marks.players,
            "rules": self.audit.rules.name,
            "text": record.text,
            "sha256": self.sha256,
            "version": VERSION,
        }
