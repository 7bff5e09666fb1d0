"""What has become of a stored hand. Only those that are counted have results."""

from typing import Final

from handaudit.engine.core.wording import Word


class Status(Word):
    """The values of `hands.status`."""

    COUNTED = "counted"
    CONFLICT = "conflict"
    COPY = "copy"
    REPLACED = "replaced"
    REMOVED = "removed"


COUNTED: Final = Status.COUNTED
CONFLICT: Final = Status.CONFLICT
COPY: Final = Status.COPY
REPLACED: Final = Status.REPLACED
REMOVED: Final = Status.REMOVED
