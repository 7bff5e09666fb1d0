"""When two typed names are one."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

_APOSTROPHES: Final = re.compile("[‘’ʼ`´′]")


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """Without its case and spaces, and with one kind of apostrophe."""
    name = unicodedata.normalize("NFC", _APOSTROPHES.sub("'", name))
    return "".join(name.casefold().split())
