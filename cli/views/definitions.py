"""The rates that filters define, in the form of a file of statistics."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from handaudit.cli.output.terminal import paint, safe
from handaudit.parsers.config.statistics_file import statistic_to_yaml

if TYPE_CHECKING:
    from handaudit.queries.analysis.definitions import Definition


def definition_lines(definitions: Iterable["Definition"]) -> Iterator[str]:
    for one in definitions:
        name, *filters = statistic_to_yaml(one.name, one.chance, one.taken).splitlines()
        yield f"{paint(name, 'bold')}  {paint(safe(f'# {one.origin}'), 'faint')}"
        yield from map(safe, filters)
