"""Rows are put in the order that their schema declares."""

import pytest

from handaudit.queries.ingest import schema
from handaudit.queries.ingest.frames import frame_of
from handaudit.queries.ingest.rows import Rows


def test_a_table_with_no_rows_has_its_columns():
    assert frame_of(Rows(schema.FINDINGS)).columns == list(schema.FINDINGS)


def test_a_value_out_of_order_is_refused():
    with pytest.raises(ValueError, match="`path` where `size`"):
        Rows(schema.FILES).number("size", 1)
