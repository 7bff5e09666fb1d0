from dataclasses import fields

from handaudit.engine.record.conventions import Conventions
from handaudit.engine.record.hand_record import HandRecord, new_record
from handaudit.parsers import audit_text

NAMES = [part.name for part in fields(HandRecord)]


def test_a_copy_has_every_field():
    (audit,) = audit_text("1/2. BTN raises to 6, SB folds, BB folds")
    copy = audit.record.copy()
    assert copy is not audit.record
    assert [getattr(copy, name) for name in NAMES] == [getattr(audit.record, n) for n in NAMES]


def test_new_records_share_nothing_that_can_change():
    start = "phh", "phh", 3, Conventions()
    one, other, plain = new_record(*start), new_record(*start), HandRecord(*start)
    for name in NAMES:
        value = getattr(one, name)
        if isinstance(value, list) or name == "problems":
            assert value is not getattr(other, name)
        assert name == "problems" or value == getattr(plain, name)
