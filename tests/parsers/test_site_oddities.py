"""Small hands in each site's own layout, written out in full."""

from datetime import timedelta

import pytest

from handaudit.parsers import FileError, audit_text
from tests.support.logs import money

WPN_CASH_OUT = """\
Hand #41 - Holdem(No Limit) - $0.50/$1.00 - 2026/05/04 20:00:00 UTC
Elm 6-max Seat #1 is the button
Seat 1: ann ($20.00)
Seat 2: ben ($50.00)
ann posts the small blind $0.50
ben posts the big blind $1.00
*** HOLE CARDS ***
Dealt to ann [Qs Qd]
ann raises $19.50 to $20.00 and is all-in
ben calls $19.00
*** FLOP *** [3c 8d Th]
*** TURN *** [3c 8d Th] [2c]
*** RIVER *** [3c 8d Th 2c] [5s]
*** SHOW DOWN ***
ann shows [Qs Qd]
ben shows [7s 7d]
ann cashed out hand for $30.40 | Cash Out Fee $0.31
*** SUMMARY ***
Total pot $38.00 | Rake $2.00
Board [3c 8d Th 2c 5s]
Seat 1: ann (button) showed [Qs Qd] and won $38.00 (pot not awarded as player cashed out)
Seat 2: ben (big blind) showed [7s 7d] and lost
"""
SPLASH = """\
CoinPoker Hand #42: NLH (₮0.50/₮1) 2026/05/04 20:00:00 CEST
Table '9' 6-max Seat #1 is the button
Seat 1: Hero (₮40 in chips)
Seat 2: ben (₮40 in chips)
SPLASH dropped ₮3
Hero: posts small blind ₮0.50
ben: posts big blind ₮1
*** HOLE CARDS ***
Dealt to Hero [Ks 9s]
Hero: raises ₮2 to ₮3
ben: folds
Hero: RETURN ₮2
*** SHOWDOWN ***
Hero collected ₮2 from pot
*** SUMMARY ***
Total pot ₮5 | Rake ₮0
Seat 1: Hero won (₮2)
"""
NO_SMALL_BLIND = """\
***** Hand History for Game 44 *****
NL Texas Hold'em  Trny:5 Level:1  Blinds(20/40) - Monday, May 04, 20:00:00 EDT 2026
Table Elm (6) Table #1 (Real Money)
Seat 3 is the button
Seat 1: ann ( 900 )
Seat 2: ben ( 900 )
Seat 3: cy ( 900 )
There is no Small Blind in this hand as the Big Blind of the previous hand left the table.
** Dealing down cards **
ben raises [100]
cy folds
ann folds
ben wins 140 chips
"""
WEPLAY = """\
Weplay Hand #45:  Hold'em No Limit ($0.50/$1) - 2026/05/04 20:00:00 BST
Table 'Elm #2'(77) 6-max (Money 3) Seat #1 is the button
Seat 1: ann ($40 in chips)
Seat 2: ben ($40 in chips)
ann: posts small blind $0.50
ben: posts big blind $1
*** HOLE CARDS ***
ann: raises $2.50 to $3
ben: calls $2
*** FLOP *** []
ben: bets $2
ann: folds
Uncalled bet ($2) returned to ben
ben collected $6 from pot
*** SUMMARY ***
Total pot $6 | Rake $0
Board [Qh 9s 3d]
"""
COINPOKER_OF_2025 = """\
CoinPoker Hand #46: Hold'em No Limit (0.50/1.00 ) 2025/05/04 20:00:00 GMT
Table 'Elm' 7-max Seat #1 is the button
Seat 1: ann (9.00 in chips)
Seat 2: ben (40.00 in chips)
Seat 3: cy (40.00 in chips)
ben: posts small blind 0.50
cy: posts big blind 1.00
ann: posts small blind (dead) 0.50
*** HOLE CARDS ***
ann: raises 8.50 and is all-in
ben: folds
cy: folds
Uncalled bet (7.50) returned to ann
ann collected 3.00 from pot
*** SUMMARY ***
Total pot 3.00 | Rake 0
"""
BOTH_BLINDS = """\
["1.5"]
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, -3]
min_bet = 2
starting_stacks = [50, 50, 50]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 cbr 6", "p1 f", "p2 f"]
players = ["ann", "ben", "cy"]
_rows = [
  [3]
]
"""
PASTED = """\
PokerStars Hand #43:  Hold’em No Limit ($0.50 / $1 USD) - 2026/05/04 20:00:00 ET
Table ‘Elm’ 6-max Seat #1 is the button
Seat 1: ann ($40 in chips)
Seat 2: ben ($40 in chips)
ann: posts small blind $0.50
ben: posts big blind $1
*** HOLE CARDS ***
ann: folds
Uncalled bet ($0.50) returned to ben
ben collected $1 from pot
ben: shows [Ks 9s]
*** SUMMARY ***
Total pot $1 | Rake $0
Seat 2: ben (big blind) showed
"""


@pytest.mark.parametrize(
    ("text", "nets"),
    [
        (WPN_CASH_OUT, money(ann=10.4, ben=-20)),
        (SPLASH, money(Hero=4, ben=-1)),
        (NO_SMALL_BLIND, money(ann=-40, ben=40, cy=0)),
        (WEPLAY, money(ann=-3, ben=3)),
        (COINPOKER_OF_2025, money(ann=1.5, ben=-0.5, cy=-1)),
        (BOTH_BLINDS, money(ann=-1, ben=-2, cy=3)),
        (PASTED, money(ann=-0.5, ben=0.5)),
    ],
)
def test_the_money_is_what_the_players_got(text, nets):
    (audit,) = audit_text(text)
    assert (audit.verdict, audit.net) == ("valid", nets), audit.findings


@pytest.mark.parametrize(
    ("site", "start"),
    [
        ("Betclic", "*** HEADER ***\nSite: Betclic.fr"),
        ("Unibet", "Unibet Hand #5 - 0.05/0.10"),
        ("Donkhouse", "2026-01-02 03:04:05: New hand (ID a1) of NL Texas Holdem"),
    ],
)
def test_a_site_that_is_not_read_is_named_and_not_taken_for_a_jotted_hand(site, start):
    with pytest.raises(FileError, match=f"{site} cannot be read"):
        audit_text(f"{start}\nAnn raises to 6\nBen calls\nCy folds\n")


def test_a_summer_time_is_known_by_its_letters():
    record = audit_text(WEPLAY)[0].record
    assert record.zone.utcoffset(record.started) == timedelta(hours=1)
