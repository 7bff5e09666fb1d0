"""Comparing the stacks of a site's stored hands, whatever files and runs they came in."""

from contextlib import suppress
from typing import Final

import polars as pl

from handaudit.engine.audit import Audit
from handaudit.engine.table.continuity import LONGEST_GAP, judge_stacks
from handaudit.queries.errors import AlteredTextError
from handaudit.queries.ingest import schema
from handaudit.queries.ingest.columns import put_finding
from handaudit.queries.ingest.frames import frame_of
from handaudit.queries.ingest.loader import insert
from handaudit.queries.ingest.rows import Rows
from handaudit.queries.store.store import Store
from handaudit.queries.store.stored_hands import StoredHands

_ORDINAL: Final = -2
"""It marks the findings that come from no one hand's text."""
_PAIRS_AT_ONCE: Final = 2_000


def compare_stacks(store: Store) -> list[int]:
    """Gives the id of the hand of each warning. The caller holds the transaction."""
    if not store.value("continuity.any"):
        return []
    store.run("continuity.pairs", gap=LONGEST_GAP)
    store.run("continuity.forget")
    texts, rows = StoredHands(store), Rows(schema.FINDINGS)
    suspects = store.run("continuity.suspects")
    for start in range(0, len(suspects), _PAIRS_AT_ONCE):
        pairs = suspects[start : start + _PAIRS_AT_ONCE]
        hands = {
            hand.hand_id: hand for hand in texts.fetch({one for pair in pairs for one in pair})
        }
        latest: dict[int, Audit | None] = {}
        for pair in pairs:
            with suppress(AlteredTextError):
                before, audit = (
                    latest.get(i) or texts.audit(hands[i], texts.chosen_rules(hands[i]))
                    for i in pair
                )
                latest = {pair[1]: audit}
                if before is not None and audit is not None:
                    for finding in judge_stacks(before, audit):
                        text = audit.record.line_text(finding.line)
                        put_finding(rows, pair[1], _ORDINAL, finding, text)
    findings = frame_of(rows).with_columns(hand_id=pl.col("place"))
    insert(store, "findings", findings)
    return findings["hand_id"].to_list()
