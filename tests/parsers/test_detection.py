"""A site that is not read is named, and its hands are never taken for a dealer's."""

import pytest

from handaudit.parsers import FileError, audit_text

PLAY = """
Seat 1: Ann (50)
Seat 2: Ben (50)
Ann posts small blind 1
Ben posts big blind 2
Ann raises to 6
Ben folds
Ann wins 4
"""
LOG = "game holdem nl 1/2\n{hand}\nseat 1 Ann 50\nseat 2 Ben 50\nbutton 1\nAnn: {play}\n"


@pytest.mark.parametrize(
    ("site", "heading"),
    [
        ("Absolute Poker", "Stage #1700000001: Holdem  No Limit $2 - 2009-07-01 20:00:00 (ET)"),
        ("Betclic", "*** HEADER ***\nSite: Betclic.fr\nGame Type: NL Texas Hold'em"),
        ("BetOnline", "BetOnline Poker Game #91: Hold'em No Limit ($1/2) - 2012/03/07 15:02 ET"),
        ("Donkhouse", "2026-06-06 20:16:53: New hand (ID Aa1Bb2) of NL Texas Holdem"),
        ("Full Tilt", "FullTiltPoker Game #2100000001: Table Oak - $1/$2 - No Limit Hold'em"),
        ("Ongame", "***** History for hand R5-100000001-7 *****"),
        ("Poker Mavens", "Hand #501-12 - 2026-03-06 19:00:00\nGame: NL Hold'em - Blinds 1/2"),
        ("Unibet", "Unibet Hand #16 - 1/2 - No Limit Hold'Em - UTC 20:30:00 2026/07/09"),
    ],
)
def test_a_site_with_no_reader_is_named(site, heading):
    with pytest.raises(FileError, match=f"{site} cannot be read yet"):
        audit_text(heading + PLAY)


@pytest.mark.parametrize(
    "heading",
    [
        "Acme Deal 48151623421, table Oak\nGame: NL Hold'em 1/2",
        "Round at Acme, 2026/03/06 19:00:00\nBlinds 1/2",
    ],
)
@pytest.mark.parametrize("hands", [1, 20])
def test_an_unknown_site_is_no_dealer_log(heading, hands):
    with pytest.raises(FileError, match="not a hand history in a known format"):
        audit_text(f"{heading}{PLAY}Ann: bet 6, net result 2, balance 52\n\n" * hands)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("# Site: Betclic, for once\n" + LOG.format(hand="hand 1", play="folds"), "valid"),
        (LOG.format(hand="hand 48151623421", play="flods 7"), "unreadable"),
        ("Ring 0207946012 to join\n" + LOG.format(hand="hand 1", play="flods 7"), "unreadable"),
        (LOG.format(hand="Hand #48151623421", play="folds"), "valid"),
    ],
)
def test_a_dealer_may_write_a_long_number(text, verdict):
    assert [audit.verdict for audit in audit_text(text)] == [verdict]
