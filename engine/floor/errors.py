"""The error for a dealer's line that cannot be followed."""

# Not compiled: few hands need it.


class UnclearError(Exception):
    """A line that reads well enough has no meaning at this table."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
