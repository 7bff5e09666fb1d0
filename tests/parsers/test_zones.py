"""Time zones, as users and logs name them."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from handaudit.parsers import audit_text
from handaudit.parsers.common.zones import zone_key
from tests.conftest import SAMPLES


@pytest.mark.parametrize(
    ("name", "hours"), [("UTC+2", 2), ("gmt-05:00", -5), ("UTC+0", 0), ("MDT", -6), ("NZT", 12)]
)
def test_a_zone_by_its_offset_or_letters(name, hours):
    assert ZoneInfo(zone_key(name)).utcoffset(datetime(2026, 7, 1)) == timedelta(hours=hours)


def test_pokernows_times_may_be_saved_with_an_offset():
    log = (SAMPLES / "pokernow.csv").read_text(encoding="utf-8")
    in_utc, in_india = (audit_text(log.replace("Z,", f"{end},"))[0] for end in ("Z", "+05:30"))
    assert in_utc.record.instant - in_india.record.instant == timedelta(hours=5, minutes=30)


def test_hands_stay_in_order_when_the_clocks_go_back():
    audits = audit_text(
        "date 2026-10-24\nzone Europe/Paris\ngame holdem no-limit 1/2\n"
        "hand 1 23:50\nseat 1 Ann 100\nseat 2 Ben 100\nbutton 1\nAnn f\n"
        "hand 2 02:50\nBen f\nhand 3 02:05\nAnn f\nhand 4 02:55\nBen f\nhand 5 03:10\nAnn f\n"
    )
    in_utc = [f"{audit.record.instant:%H:%M}" for audit in audits]
    assert in_utc == ["21:50", "00:50", "01:05", "01:55", "02:10"]


def first_hand(sample, letters):
    """The first hand of a sample, with other letters for its zone."""
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    text = re.sub(r"(:\d\d) [A-Z]{2,4}\b( \[.* ET\])?", rf"\1 {letters}", text, count=1)
    return audit_text(text)[0]


@pytest.mark.parametrize(
    "sample", ["pokerstars.txt", "partypoker.txt", "winamax.txt", "coinpoker.txt"]
)
def test_a_zone_that_is_not_known_is_reported(sample):
    known, unknown = first_hand(sample, "JST"), first_hand(sample, "IST")
    assert known.record.zone == ZoneInfo("Asia/Tokyo")
    assert (unknown.verdict, unknown.record.zone) == ("valid", None)
    (warning,) = [finding for finding in unknown.findings if finding not in known.findings]
    assert warning.severity == "warning" and "time zone `IST` is not known" in warning.message


@pytest.mark.parametrize(("letters", "hours"), [("MESZ", 2), ("ICT", 7), ("MSKS", 3), ("YEKST", 5)])
def test_the_letters_of_a_players_own_computer(letters, hours):
    record = first_hand("partypoker.txt", letters).record
    assert record.zone.utcoffset(record.started) == timedelta(hours=hours)


def test_a_phh_zone_that_is_not_known_is_reported():
    text = (SAMPLES / "study-hands.phhs").read_text(encoding="utf-8")
    dated = "year = 2026\nmonth = 3\nday = 6\ntime_zone = 'Mars/Olympus'\nvariant ="
    text = re.sub(r"(?m)^(year|month|day|time_zone\w*) =.*\n", "", text)
    hand = audit_text(text.replace("variant =", dated, 1))[0]
    assert any("`Mars/Olympus` is not known" in finding.message for finding in hand.findings)
