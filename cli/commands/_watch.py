"""`--watch`: reading files again as they change, and telling only what is new."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from handaudit.cli.commands._files import collected, report_file
from handaudit.cli.output import terminal
from handaudit.cli.output.serialize import to_json
from handaudit.cli.views import verdicts
from handaudit.cli.views.findings import finding_lines, summary
from handaudit.cli.watch.changes import HandSighting, News, sighting_of
from handaudit.cli.watch.files import Watcher, is_quiet
from handaudit.engine.core.house_rules import HouseRules
from handaudit.parsers.errors import FileError
from handaudit.parsers.input.discovery import InputFile
from handaudit.parsers.pipeline.runs import Run
from handaudit.parsers.pipeline.tasks import Audits
from handaudit.queries.row import Row


class _Seen(NamedTuple):
    sighting: HandSighting
    verdict: Row
    findings: list[Row]


def _seen(audits: Audits) -> list[_Seen]:
    return [
        _Seen(
            sighting_of(chunk, audit),
            verdicts.verdict_object(chunk.source, audit),
            verdicts.as_findings([(chunk, audit)]),
        )
        for chunk, audit in audits
    ]


class Watch:
    """Follows files, and tells of each hand once."""

    def __init__(
        self,
        paths: list[str],
        rules: HouseRules | None,
        form: str,
        jobs: int | None,
        encoding: str | None = None,
    ) -> None:
        if form not in ("table", "jsonl"):
            raise terminal.UsageError("--watch never ends, so its format is `table` or `jsonl`.")
        self.watcher = Watcher(paths, encoding)
        self._rules, self.form, self.jobs = rules, form, jobs
        self._news = News()
        self._sizes: dict[str, int] = {}
        self._problems: set[str] = set()
        self._begun = False

    def changes(self) -> Iterator[list[InputFile]]:
        for files in self.watcher.changes():
            yield files
            if not self._begun:
                terminal.notice("Watching. Ctrl-C stops.")
            self._begun = True
            terminal.flush()

    def run_of(self, files: list[InputFile]) -> Run:
        """A file that is still being written may not be readable yet, and is not complained of."""
        waiting = {file.path: file for file in files if not is_quiet(file)}

        def report(problem: FileError) -> None:
            if problem.source in waiting:
                self.watcher.look_again(waiting[problem.source])
            elif str(problem) not in self._problems:
                self._problems.add(str(problem))
                report_file(problem)

        run = Run([], self._rules, report)
        run.files = files
        return run

    def tell(
        self, files: list[InputFile], aloud: bool, severity: str | None = None
    ) -> list[InputFile]:
        """Gives the files that have nothing to store yet: no news, and no whole last hand."""
        by_path, told = {file.full_path: file for file in files}, Counter[str]()
        with_hands: set[str] = set()
        settled: set[str] = set()
        for seen in collected(self.run_of(files), _seen, self.jobs):
            hand, file = seen.sighting, by_path.get(seen.sighting.path)
            with_hands.add(hand.path)
            if hand.doubtful and file and not is_quiet(file):
                self.watcher.look_again(file)
                continue
            new = self._news.of(hand)
            if new is not None or (hand.whole and hand.last):
                settled.add(hand.path)
            if new is not None and aloud:
                told[seen.verdict["verdict"]] += 1
                self._show(seen, {(fault.line, fault.message) for fault in new}, severity)
        if aloud and told and not self._begun and self.form == "table":
            terminal.say(summary(told, len(with_hands)))
        terminal.flush()
        waiting = [
            file
            for path, file in by_path.items()
            if self._begun and path in with_hands - settled and not is_quiet(file)
            if file.size >= self._sizes.get(path, 0)
        ]
        self._sizes.update({path: file.size for path, file in by_path.items()})
        return waiting

    def _show(self, seen: _Seen, new: set[tuple[int, str]], severity: str | None) -> None:
        hand = seen.verdict
        if self.form == "jsonl":
            terminal.say(to_json(hand))
            return
        for finding in [row for row in seen.findings if (row["line"], row["message"]) in new]:
            if severity in (None, finding["severity"]):
                terminal.say(*finding_lines(finding), "")
        if self._begun and seen.sighting.whole and not new:
            name = "the hand" if hand["hand"] is None else f"hand {hand['hand']}"
            terminal.say(
                terminal.safe(f"{hand['source']}:{hand['line']}: {name} is {hand['verdict']}.")
            )
