"""Parsing a hand's TOML. Most fields are the same from hand to hand, and are parsed only once."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, Final

import tomli

_BEFORE_A_FIELD: Final = re.compile(r"\n(?=[a-z_]{1,40}+ = )")
_LONGEST_REMEMBERED: Final = 100


def fields_of(text: str, has_a_heading: bool) -> dict[str, Any]:
    """Its lists may be shared with other hands, so do not change them. Raises as tomli does."""
    with suppress(ValueError, ArithmeticError):
        if (fields := _field_by_field(text, has_a_heading)) is not None:
            return fields
    # This also gives the line of any fault.
    document = tomli.loads(text, parse_float=Decimal)
    return next(iter(document.values())) if has_a_heading else document


def _field_by_field(text: str, has_a_heading: bool) -> dict[str, Any] | None:
    """Pieces that are each TOML, with one key that no other has, mean what the whole does.

    A cut inside a string or a list leaves it open, and a table's heading makes a second key.
    """
    opening, *pieces = _BEFORE_A_FIELD.split(f"\n{text}")
    if list(_piece(opening).values()) != ([{}] if has_a_heading else []):
        return None
    fields: dict[str, Any] = {}
    for count, piece in enumerate(pieces, 1):
        field = _remembered(piece) if len(piece) <= _LONGEST_REMEMBERED else _piece(piece)
        fields.update(field)
        if len(field) != 1 or len(fields) != count:
            return None
    return fields


def _piece(text: str) -> dict[str, Any]:
    # With no line break, tomli finds the end by catching an exception, which is slow.
    return tomli.loads(f"{text}\n", parse_float=Decimal)


@lru_cache(maxsize=1 << 12)
def _remembered(text: str) -> dict[str, Any]:
    return _piece(text)
