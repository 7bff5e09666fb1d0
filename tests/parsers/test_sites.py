"""Each site's own habits, as edits of one small hand in its layout."""

import gzip
from decimal import Decimal
from pathlib import Path

import pytest

from handaudit.cli.story.conclusion import debt_sentences
from handaudit.parsers import FileError, audit_file, audit_text
from handaudit.parsers.common.locales import local_amount, local_cards, with_english_cards
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.registry import WRITTEN
from handaudit.parsers.pipeline.conversion import Converter
from tests.conftest import SAMPLES
from tests.support.formats import in_format, piece_of
from tests.support.logs import judge, lines_of, table, traced
from tests.support.sites import LAYOUTS

START = table("no-limit 1/2", 100, 100, 100)
RAKED = lines_of(
    START,
    "Ann: raises to 10; Ben: folds; Cy: calls; flop 2c 7d Jh; Cy: checks; Ann: bets 15",
    "Cy: folds; rake 1; Ann: wins 20",
)
NETS = {"Ann": 10, "Ben": -1, "Cy": -10}
ALL_IN = lines_of(
    START,
    "Ann: all-in; Ben: folds; Cy: calls; flop 2c 7d Jh; turn 3s; river 9d",
    "Ann: shows As Ad; Cy: shows Ks Kd",
)


def edited(form, *changes, log=RAKED):
    text = in_format(log, form)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (audit,) = audit_text(text)
    return audit


def codes(audit):
    return audit.verdict, [f.code for f in audit.findings if f.severity != "note"]


@pytest.mark.parametrize(
    ("text", "hundredths"),
    [
        ("$1,250.50", 125_050),
        ("1.250,50 €", 125_050),
        ("0,02\xa0$", 2),
        ("10.000", 1_000_000),
        ("3\xa0023,5 $", 302_350),
        ("1'000", 100_000),
        ("50kr", 5_000),
        ("₮12,345", 1_234_500),
        ("0.05€", 5),
        ("RSD45.70", 4_570),
    ],
)
def test_amounts_in_any_locale(text, hundredths):
    assert local_amount(text) == hundredths


@pytest.mark.parametrize("text", ["1,2,3", "1.000.00", "3.37k", "0,500", "$", "-5", "ten"])
def test_an_amount_in_doubt_is_not_guessed(text):
    with pytest.raises(UnreadLineError):
        local_amount(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("[ 10Karo, KKreuz ]", "Td Kc"),
        ("[ Vs, Bh ]", "Qs Jh"),
        ("[ Vp, Dc ]", "Js Qh"),
        ("[ 7p, 8t, 2c ]", "7s 8c 2h"),
        ("[ Дs, Тh ]", "Qs Ah"),
    ],
)
def test_cards_in_any_language(text, cards):
    assert local_cards(with_english_cards(text)[1:-1]) == tuple(cards.split())


def test_a_card_in_doubt_is_named():
    audit = edited("888poker", "Jh", "Vh")
    assert audit.verdict == "unreadable"
    assert "a jack in French and a queen in Dutch" in audit.findings[0].message


@pytest.mark.parametrize("form", [form for form in LAYOUTS if "JSON" not in form])
def test_the_rake_is_found_and_the_hand_converts(form):
    (audit,) = traced(in_format(RAKED, form))
    assert (codes(audit), audit.net, audit.rake) == (("valid", []), NETS, 100)
    for target in WRITTEN:
        assert audit_text(piece_of(Converter(target), "hand", audit))[0].net == NETS


@pytest.mark.parametrize(
    ("form", "old", "new"),
    [
        ("888poker", "[ $20 ]", "[ $18 ]"),
        ("ignition", "result $20", "result $18"),
        ("partypoker, older", "wins $35", "wins $33"),
        ("ipoker", 'win="€20"', 'win="€18"'),
        ("888poker", "[ $20 ]", "[ $22 ]"),
        ("winamax", "collected 35€", "collected 20€"),
    ],
)
def test_what_is_left_over_must_be_a_plausible_rake(form, old, new):
    assert edited(form, old, new).errors[0].code == "wrong-payout"


def test_a_wrong_award_says_what_its_figures_leave_out():
    audit = edited("partypoker, older", "wins $35", "wins $30")
    assert "the pot is 21 before any rake" in audit.errors[0].message
    assert "leave out Ann's uncalled bet of 15" in audit.errors[0].message
    assert debt_sentences(audit) == [
        "The house owes Ann 6, less a rake of up to 1.27 that the site does not print."
    ]
    assert debt_sentences(edited("winamax", "collected 35€", "collected 30€")) == [
        "The house owes Ann 5."
    ]


def test_a_short_share_is_corrected_with_the_rake_that_the_others_paid():
    log = ALL_IN.replace("Ks Kd", "Ah Ac").replace("Ben: folds", "Ben: calls")
    log = lines_of(log, "Ben: shows Ks Kd; rake 6; Ann: wins 147; Cy: wins 147")
    audit = edited("888poker", "Cy collected [ $147", "Cy collected [ $100", log=log)
    assert (audit.errors[0].player, audit.owed) == ("Cy", {"Cy": 47})


def test_a_short_award_at_the_end_of_a_file_is_not_taken_for_a_cut():
    log = lines_of(
        table("no-limit 1/2", 100, 100, 10),
        "Ann: all-in; Ben: calls; Cy: calls",
        "flop 2c 7d Jh; turn 3s; river 9d; Ann: shows Qs Qd; Ben: shows Ks Kd; Cy: shows As Ad",
    )
    text = in_format(log, "partypoker, older").strip()
    assert audit_text(text.replace("wins $180", "wins $100"))[0].verdict == "invalid"
    assert audit_text(text.rpartition("\n")[0])[0].verdict == "incomplete"


@pytest.mark.parametrize("form", ["wpn", "ignition", "partypoker"])
def test_the_chips_added_by_a_raise_must_make_its_total(form):
    audit = edited(form, "10 to", "9 to")
    assert [error.code for error in audit.errors] == ["amount-mismatch"]


@pytest.mark.parametrize("form", LAYOUTS)
def test_a_file_may_end_without_a_line_break(form):
    assert audit_text(in_format(ALL_IN, form).rstrip())[0].verdict == "valid"


@pytest.mark.parametrize("form", ["winamax", "888poker", "partypoker", "ignition", "wpn"])
def test_a_history_that_went_through_a_word_processor(form):
    text = in_format(RAKED, form).replace(" - ", " – ", 1).replace(" ", "\xa0").rstrip()
    assert [audit.net for audit in audit_text(text + "\n" * (form == "wpn"))] == [NETS]


def test_a_walk_that_is_paid_whole_to_the_wrong_player_is_owed_whole():
    walk = lines_of(START, "Ann: folds; Ben: folds")
    assert edited("888poker", "Cy collected [ $2", "Ben collected [ $3", log=walk).owed == {
        "Ben": -3,
        "Cy": 3,
    }


def test_888_a_player_who_will_not_post_is_shown_folding():
    seat = "Seat 3: Cy"
    audit = edited(
        "888poker", seat, "Seat 3: Dee ( $50 )\nSeat 4: Cy", "Cy posts", "Dee folds\nCy posts"
    )
    assert (codes(audit), audit.net) == (("valid", []), NETS)


def test_888_a_hand_with_no_big_blind_is_void():
    top = in_format(RAKED, "888poker").partition("Cy posts")[0]
    (audit,) = audit_text(f"{top}Cy folds\nAnn folds\n** Summary **\nBen collected [ $1 ]\n")
    assert audit.verdict == "void"


@pytest.mark.parametrize(
    ("form", "post", "call"),
    [
        ("partypoker, older", "Ann posts small blind [$1 USD].", ("raises [$10", "raises [$9")),
        ("ignition", "Ann : Posts chip $1", ("Raises $10 to", "Raises $9 to")),
    ],
)
def test_a_newcomers_small_blind_is_live(form, post, call):
    deal = "*** HOLE" if form == "ignition" else "** Dealing down"
    assert edited(form, deal, f"{post}\n{deal}", *call).net == NETS


def test_ignition_a_big_blind_may_be_all_in_on_the_first_ante():
    log = lines_of(
        table("no-limit 5/10", 100, 2, settings="ante 3"),
        "flop 2c 7d Jh; turn 3s; river 9d",
        "Ann: shows As Ad; Ben: shows Ks Kd",
    ).replace("Ben", "Big Blind")
    audit = edited("ignition", "Ante chip $2", "All-in $2", log=log)
    assert (audit.verdict, audit.net) == ("valid", {"Ann": 2, "Big Blind": -2})


def test_ignition_old_files_give_a_raises_total_and_no_streets():
    audit = edited(
        "ignition",
        "Raises $10 to $10",
        "Raises $10",
        "Big blind",
        "Big blind/Bring in",
        "*** FLOP *** [2c 7d Jh]\n",
        "",
    )
    assert (codes(audit), audit.boards) == (("valid", []), [("2c", "7d", "Jh")])


@pytest.mark.parametrize(
    ("form", "log", "changes"),
    [
        ("ignition", RAKED, ("Ben : Folds\n", "Ben : Folds\n" * 3)),
        ("coinpoker", ALL_IN, ("collected ₮201", "collected ₮163")),
        (
            "winamax",
            lines_of(table("no-limit 1/2", 9, 9, 9, 9), "Dee: folds; Ann: folds; Ben: folds"),
            ("Seat #1 is", "Seat #4 is"),
        ),
    ],
    ids=["lines repeated", "a cash-out with no line", "the button a seat behind"],
)
def test_a_sites_own_slip_accuses_no_player(form, log, changes):
    assert codes(edited(form, *changes, log=log)) == ("valid", ["site-misprint"])


def test_wpn_pays_a_side_pot_inside_a_refund():
    log = lines_of(
        table("no-limit 1/2", 100, 100, 10),
        "Ann: raises to 20; Ben: calls; Cy: calls",
        "flop 2c 7d Jh; Ben: bets 30; Ann: folds; turn 3s; river 9d",
        "Ben: shows Ks Kd; Cy: shows As Ad",
    )
    changes = (
        "Ben collected $20 from main pot\n",
        "",
        "3s 9d]\n",
        "3s 9d]\nSeat 2: Ben showed [Ks Kd] and won $10\n",
    )
    audit = edited("wpn", "bet ($30)", "bet ($50)", *changes, log=log)
    assert (codes(audit), audit.net) == (("valid", ["site-misprint"]), audit_text(log)[0].net)
    assert edited("wpn", "bet ($30)", "bet ($51)", *changes, log=log).verdict == "invalid"


def test_ipoker_refuses_entities():
    text = '<!DOCTYPE s [<!ENTITY a "aaaa">]>\n' + in_format(RAKED, "ipoker")
    with pytest.raises(FileError, match="defines entities"):
        audit_text(text)
    assert edited("ipoker", "Ann", "&a;").verdict == "unreadable"


@pytest.mark.parametrize("order", [("stub", "whole"), ("whole", "stub")])
def test_ipoker_the_finished_copy_counts(desk, order):
    whole = in_format(RAKED, "ipoker")
    Path("whole").write_text(whole, encoding="utf-8")
    stub = whole.partition('<round no="1">')[0].replace("€20", "€0") + "</game></session>"
    Path("stub").write_text(stub, encoding="utf-8")
    for name in order:
        desk.run("ingest", name)
    assert desk.rows("SELECT verdict, status FROM hands") == [("valid", "counted")]
    desk.run("verify")


def test_ipoker_a_session_that_gives_its_result_is_read_from_python(tmp_path):
    result = "<nickname>Ann</nickname><place>1</place></general>"
    path = tmp_path / "session.xml"
    path.write_text(in_format(RAKED, "ipoker").replace("</general>", result, 1), encoding="utf-8")
    assert [audit.record.site for audit in audit_file(path)] == ["ipoker"]


def test_a_tournament_summary_is_refused_where_hands_are_wanted():
    path = SAMPLES / "pokerstars-summary.txt"
    with pytest.raises(FileError, match="summary holds no hands"):
        list(audit_file(path))
    with pytest.raises(FileError, match="summary holds no hands"):
        audit_text(path.read_text(encoding="utf-8"))


def test_coinpoker_pools_only_its_own_stand_ins():
    audit = edited("coinpoker", log=RAKED.replace("Ben", "0a1b2c3d"))
    assert [seat.key for seat in audit.record.seats] == ["Ann", "(anonymous)", "Cy"]


def test_hidden_players_are_pooled_and_have_no_sessions(desk):
    log = RAKED.replace("Ann", "Hero").replace("Ben", "0a1b2c3d").replace("Cy", "9f8e7d6c")
    Path("coin.txt").write_text(in_format(log, "coinpoker"), encoding="utf-8")
    desk.run("ingest", "coin.txt")
    stats = {row["player"]: (row["hands"], Decimal(row["net"])) for row in desk.json("stats")}
    assert stats == {"Hero": (1, 10), "(anonymous)": (2, -11)}
    assert [row["player"] for row in desk.json("sessions")] == ["Hero"]


@pytest.mark.parametrize("order", [("log.csv", "hands.json"), ("hands.json", "log.csv")])
@pytest.mark.first(1)
def test_a_pokernow_game_as_csv_and_as_json_is_one_game(desk, order):
    log = lines_of(ALL_IN, "Cy: buys in 50; hand 2; Ben: folds; Cy: folds")
    Path("log.csv").write_text(in_format(log, "pokernow"), encoding="utf-8")
    download = (
        in_format(log, "pokernow, JSON")
        .replace("17704044", "17728235")
        .replace("17704045", "17728236")
    )
    Path("hands.json").write_text(download, encoding="utf-8")
    for name in order:
        desk.run("ingest", name)
    rows = desk.rows("SELECT status, source, count(*) FROM hands GROUP BY ALL")
    assert rows == [("counted", "log.csv", 2)]
    nets = {row["player"]: Decimal(row["net"]) for row in desk.json("ledger")["players"]}
    assert nets == {"Ann": 102, "Ben": -1, "Cy": -101}
    desk.run("verify")


def test_two_tables_that_start_together_are_two_games(desk):
    walk = lines_of(START, "Ann: folds; Ben: folds")
    other = walk.replace("Ann", "Dee").replace("Ben", "Eli")
    for name, log in (("one.csv", walk), ("two.csv", other)):
        Path(name).write_text(in_format(log, "pokernow"), encoding="utf-8")
    desk.run("ingest", "one.csv", "two.csv")
    assert desk.rows("SELECT status, count(*) FROM hands GROUP BY ALL") == [("counted", 2)]


def test_a_pokernow_download_alone_gives_the_debts(desk):
    log = lines_of(ALL_IN, "Cy: buys in 50; hand 2; Ben: folds; Cy: folds")
    Path("hands.json.gz").write_bytes(gzip.compress(in_format(log, "pokernow, JSON").encode()))
    desk.run("ingest", "hands.json.gz")
    assert "Cy pays Ann 101" in desk.run("ledger").out
    desk.run("verify")


@pytest.mark.parametrize(
    "changes",
    [
        ("*** ", "* ", " ***", " *"),
        (" in chips", " in Chips"),
        ("Total pot", "Total pot:", "Board", "Board:"),
        ("Jh]\nCy", "Jh] {Rake: 0}\nCy"),
        ("Ann collected 20 from pot\n", ""),
        ("Seat #1 is", "Seat #0 is"),
        ("Hold'em No Limit", "No Limit Texas Hold'em"),
        ("Hand #", "Hand #tour_"),
    ],
)
def test_dialects_of_pokerstars(changes):
    audit = edited("pokerstars", *changes)
    assert (codes(audit), audit.net) == (("valid", []), NETS)


def test_a_cancelled_hands_summary_pays_nothing():
    top = (
        in_format(RAKED, "pokerstars")
        .partition("Seat 3")[0]
        .replace("Seat 2: Ben (100 in chips)\n", "")
    )
    end = "Ann: posts small blind 1\nHand cancelled\n*** SUMMARY ***\nSeat 1: Ann collected (0)\n"
    assert audit_text(top + end)[0].verdict == "void"


@pytest.mark.parametrize("brand", ["Betfair", "SupremaPoker", "Oak Club"])
def test_each_brand_is_a_site_of_its_own(brand):
    audit = edited("pokerstars", "PokerStars", brand)
    assert (audit.net, audit.record.site) == (NETS, brand.lower().replace(" ", ""))


def test_a_club_tells_a_bomb_pot_once_for_each_board():
    top = in_format(RAKED, "ggpoker").partition("Ben: posts")[0]
    antes = "".join(f"{name}: posts the ante 6\n" for name in NETS)
    play = "Ben: bets 9\nCy: folds\nAnn: folds\nUncalled bet (9) returned to Ben\n"
    flops = "".join(f"*** FLOP *** [{cards}]\n{play}" for cards in ("2c 7d Jh", "3c 8d Qh"))
    end = "Ben collected 9 from pot\n" * 2 + "*** SUMMARY ***\nTotal pot 18\n"
    (audit,) = audit_text(f"{top}{antes}*** HOLE CARDS ***\n{flops}{end}")
    assert (codes(audit), audit.net) == (("valid", []), {"Ann": -6, "Ben": 12, "Cy": -6})


@pytest.mark.parametrize("first_words", ["PokerStars Hand #", "Mano de PokerStars n.º "])
def test_a_translated_history_is_named(desk, first_words):
    text = (
        in_format(RAKED, "pokerstars").replace("Seat ", "Asiento ").replace("in chips", "en fichas")
    )
    Path("mano.txt").write_text(text.replace("PokerStars Hand #", first_words), encoding="utf-8")
    result = desk.run("check", "mano.txt", status=None)
    assert "in English" in " ".join((result.out + result.err).split())


def test_a_history_in_an_email(tmp_path):
    body = in_format(RAKED, "pokerstars").replace("Hold'em", "Hold=\n'em")
    (tmp_path / "mail").write_text(
        f"MIME-Version: 1.0\nContent-Transfer-Encoding: quoted-printable\n\nYour hands:\n\n{body}",
        encoding="utf-8",
    )
    assert [audit.net for audit in audit_file(tmp_path / "mail")] == [NETS]


def test_partypoker_a_newcomer_who_is_left_off_the_seats():
    seat = "Seat 3: Cy ( $100 USD )\n"
    audit = edited("partypoker, older", seat, "", "Cy posts", "Cy has joined the table.\nCy posts")
    assert (codes(audit), audit.net) == (("valid", []), NETS)
    assert [(s.number, s.stack) for s in audit.record.seats if s.name == "Cy"] == [(3, None)]


def test_partypoker_lines_that_the_mac_client_runs_together():
    audit = edited("partypoker, older", "Ann wins", "Ann does not show cards.Ann wins")
    assert (codes(audit), audit.net) == (("valid", []), NETS)


def test_888_a_side_pot_is_won_by_a_hand_that_is_said_to_be_mucked():
    log = lines_of(
        table("no-limit 1/2", 20, 100, 100),
        "Ann: all-in; Ben: all-in; Cy: calls; flop 2c 7d Jh; turn 3s; river 9d",
        "Ann: shows As Ad; Ben: shows Qs Qd; Cy: shows Ks Kd",
    )
    assert codes(edited("888poker", "Cy shows", "Cy mucks", log=log)) == ("valid", [])


@pytest.mark.parametrize(("total", "fault"), [(4, ""), (8, ""), (9, " # bet-too-large")])
def test_a_short_all_in_that_counts_as_the_whole_bet(total, fault):
    rules = "limit_reopen: half_as_whole"
    play = "Ann: calls; Ben: calls; Cy: checks; flop 2c 7d Jh; Ben: all-in"
    judge(table("fixed-limit 4/8", 100, 7, 100), play, f"Cy: raises to {total}{fault}", rules=rules)


def test_decimal_commas_in_pokerstars_layout():
    log = lines_of(table("no-limit 0.25/0.50", 100, 100, 100), "Ann: folds; Ben: folds")
    assert edited("pokerstars", "0.25", "0,25", "0.50", "0,50", log=log).verdict == "valid"
