"""The error for an entry that `deal` does not take."""


class RefusedError(Exception):
    """An entry is not taken, for the reasons in `sentences`."""

    def __init__(self, *sentences: str) -> None:
        self.sentences = list(sentences)
