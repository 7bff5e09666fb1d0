"""Patterns that are compiled when first used: a short log needs few, and all take 0.1 s."""

# Not compiled: a pattern gains its methods at run time.

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use its own methods, as the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
