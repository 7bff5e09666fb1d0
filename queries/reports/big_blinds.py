"""Tournament play in big blinds, as a chip of one tournament is not worth a chip of another."""

from typing import Final

from handaudit.queries.analysis.stats import Results

BIG_BLINDS: Final = "big blinds"


class AddableResults(Results):
    """Results in which each tournament hand counts in its own big blinds."""

    def define_view(self) -> None:
        super().define_view()
        self._store.run("big_blinds.results")
