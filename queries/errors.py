"""What can go wrong with the store, or with a question put to it."""


class StoreError(Exception):
    """A store that cannot be opened or written. The message names the file and the cause."""


class AlteredTextError(StoreError):
    """A stored text that no longer matches its hash."""


class QueryError(Exception):
    """A question that cannot be answered as it was put."""
