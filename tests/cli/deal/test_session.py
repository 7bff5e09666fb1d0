"""Dealing a game, entry by entry."""

import os
import random
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from handaudit.cli.deal.session import DealSession
from handaudit.cli.views import table as view
from handaudit.engine.audit import Need
from handaudit.engine.judging import replay
from handaudit.parsers import audit_file, audit_text
from handaudit.parsers.errors import FileError
from tests.conftest import SAMPLES
from tests.support.logs import judge, table
from tests.support.nights import Night, random_game
from tests.support.typist import is_action, type_in

NIGHTS = ["no-limit-night", "limit-night", "buying-the-river", "fluffer"]
SEATED = ["nl holdem 1/2", "Ann 100, Ben 40, Cy 100", ""]


def take(session, *entries):
    for entry in entries:
        reply = session.enter(entry)
        assert reply.taken, (entry, reply)
    return reply


def results(audits):
    return [(audit.verdict, audit.net, [d.amount for d in audit.decisions]) for audit in audits]


def on_disk():
    return Path("log").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("name", NIGHTS)
@pytest.mark.first(1)
def test_a_sample_night_takes_under_four_keystrokes_an_action(session, name):
    shutil.copy(SAMPLES / "house-rules.yaml", ".")
    text = (SAMPLES / f"{name}.hands").read_text(encoding="utf-8")
    text = text if "FUZZ_ROUNDS" in os.environ else text.partition("\nhand 13")[0]
    typed = type_in(text.splitlines(), session)
    session.close()
    Path("sample").write_text(text, encoding="utf-8")
    assert results(audit_file("log")) == results(audit_file("sample"))
    keys = [len(entry) + 1 for line, entry in typed if is_action(line)]
    assert len(keys) == sum(map(is_action, text.splitlines()))
    assert sum(keys) / len(keys) < 4


@pytest.mark.parametrize("name", [*NIGHTS[2:], "mixed-games"])
@pytest.mark.first(1)
def test_every_line_of_a_log_is_an_entry(session, name):
    shutil.copy(SAMPLES / "house-rules.yaml", ".")
    take(session, *(SAMPLES / f"{name}.hands").read_text(encoding="utf-8").splitlines())
    session.close()
    assert results(audit_file("log")) == results(audit_file(SAMPLES / f"{name}.hands"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_ROUNDS", "0")) // 30 or 2))
@pytest.mark.first(1)
def test_random_nights_with_undos_and_breaks(desk, seed):
    rng = random.Random(seed)
    game = random_game(rng, buying=seed % 2 == 1, straddles=False)
    night, session = Night(rng, game, 5, fluffing=seed % 4 // 2 * 0.5), DealSession("log")
    for line in night.lines:
        before = on_disk(), view.seat_lines(session)
        if type_in([line], session) and rng.random() < 0.1:
            assert session.undo().taken
            assert (on_disk(), view.seat_lines(session)) == before
            type_in([line], session)
        if is_action(line) and not session.status.number and rng.random() < 0.1:
            screen = view.seat_lines(session), view.middle(session), view.question(session)
            session.close()
            session = DealSession("log")
            assert (
                view.seat_lines(session),
                view.middle(session),
                view.question(session),
            ) == screen
    session.close()
    assert results(audit_file("log")) == results(audit_text(night.text))


def test_a_new_file_is_asked_for_its_game_stakes_and_players(session):
    needs = []
    for entry in ["plo, buying the river", "2/5", "Mary Jo 200", "Ben 100", ""]:
        needs.append(session.need)
        take(session, entry)
    assert needs == [Need.GAME, Need.STAKES, *[Need.PLAYERS] * 3]
    assert on_disk()[:3] == ["game omaha pot-limit 2/5", "variant buying-the-river", "chip 1"]
    assert view.question(session) == "Mary Jo to act: fold, call 3 or raise to between 10 and 15."


def test_entries_are_written_in_full_words(session):
    take(session, *SEATED, "BTN r 3bb", "f c", "Kc8d3s", "checks through # slowly")
    assert on_disk()[-6:] == [
        *("Ann: raises to 6", "Ben: folds", "Cy: calls 4", "flop Kc 8d 3s"),
        *("Cy: checks", "Ann: checks # slowly"),
    ]


@pytest.mark.parametrize(
    ("entries", "cause", "recorded"),
    [
        (["r3"], "made up to 4", ["Ann: raises to 3", "floor: Ann raises to 4"]),
        (["x"], "may now call or fold", ["Ann: checks", "floor: back to Ann"]),
        (["Ben calls"], "goes back to Ann", ["Ben: calls", "floor: back to Ann"]),
        (["Kc 8d 3s"], "does not play", ["flop Kc 8d 3s", "floor: takes back flop"]),
        (["f f", "Ben wins 2"], "Ben owes Cy 2", ["Ben: folds", "Ben: wins 2"]),
        (["Dee buys in 5"], "least buy-in is 20", ["Dee: buys in 5 seat 4"]),
    ],
)
def test_an_illegal_entry_gets_its_ruling_and_can_be_recorded(session, entries, cause, recorded):
    take(session, *SEATED, *entries[:-1])
    before, reply = on_disk(), session.enter(entries[-1])
    assert (reply.taken, on_disk()) == (False, before)
    assert cause in " ".join(reply.sentences)
    take(session, "!")
    assert on_disk()[-len(recorded) :] == recorded
    take(session, "f")


def test_the_floors_choice_is_asked_for(session):
    take(session, *SEATED, "r6 r20")
    assert len(session.enter("Cy calls 4").ways) == 2
    assert not session.enter("!").taken
    take(session, "!2")
    assert on_disk()[-1] == "floor: Cy folds"


def test_a_floor_line_after_a_refusal_records_both(session):
    take(session, *SEATED)
    session.enter("r3")
    take(session, "floor: Ann calls")
    assert on_disk()[-2:] == ["Ann: raises to 3", "floor: Ann calls"]


@pytest.mark.parametrize(
    "entry",
    [
        "nonsense",
        "rebuy 50",
        "tip 1",
        "Zed folds",
        "b",
        "blinds 5/10",
        "Ann has 5",
        "hand 9",
        "Dee buys in 50 seat 1",
    ],
)
def test_what_is_not_understood_or_does_not_belong_is_not_written(session, entry):
    take(session, *SEATED, "c")
    before, reply = on_disk(), session.enter(entry)
    assert (reply.taken, bool(reply.sentences), on_disk()) == (False, True, before)


def test_a_showdown_asks_only_for_the_cards_that_it_needs(session):
    take(session, *SEATED, "r 60", "c c", "Kc 8d 3s", "x x", "5h", "x x", "2c", "x b10 c")
    assert view.middle(session)[1] == "main pot: 120 (Ben, Cy, Ann); side pot 1: 60 (Cy, Ann)"
    asked = []
    for cards in ["9c 9d", "Ah Ad", "m"]:
        asked.append(session.status.glance.players[0])
        take(session, cards)
    assert asked == ["Ann", "Ben", "Cy"]
    main, side, totals = view.result(session.status.last)[1:]
    assert totals == "In all: 120 to Ben and 60 to Ann."
    assert re.fullmatch(r"Main pot: 120 to Ben \(.*aces beat nines\)\.", main)
    assert side.startswith("Side pot 1: 60 to Ann")


def test_the_rake_can_follow_the_hand_or_come_from_the_rules(desk, session):
    desk.write("rake.yaml", "rake: {percent: 10, cap: 3}")
    take(session, *SEATED, "r10 c f", "Kc 8d 3s", "b5 f", "rake 1", "rules rake.yaml")
    take(session, "r20 c f", "Kc 8d 3s", "b5 f")
    session.close()
    assert [(audit.verdict, audit.rake) for audit in audit_file("log")] == [
        *(("valid", 100), ("valid", 300))
    ]


SHOWDOWN = ["r6 f c", "Kc 8d 3s", "checked down", "5h", "2c"]


@pytest.mark.parametrize("awards", [["Ann and Cy split"], ["Cy wins 7", "Ann wins 6"]])
def test_a_pot_is_split_with_no_cards_shown(session, awards):
    take(session, *SEATED, *SHOWDOWN, *awards)
    assert session.status.last.net == {"Ann": 0, "Ben": -1, "Cy": 1}


def test_the_winner_tips_and_the_rake_comes_after(session):
    take(session, *SEATED, *SHOWDOWN, "Ah Ad", "Qh Qd", "tip 1", "rake 2", "f")
    assert on_disk()[-6:-3] == ["Cy: tips 1", "rake 2", "Cy: wins 11"]


def test_a_tip_above_the_award_may_come_out_of_it():
    shove = "Ann: all-in; Ben: calls; board 2c 7d Jh 3s 9d; Ann: shows As Ad; Ben: shows Ks Kd"
    start = table("no-limit 1/2", 20, 20)
    for lines in ("Ann: tips 30; Ann: wins 40", "Ann: wins 40; Ann: tips 30"):
        audit = judge(start, shove, lines)
        assert audit.verdict == "valid"
        assert [entry.amount for entry in audit.ledger if entry.kind == "tip"] == [-3000]


@pytest.mark.parametrize(
    "entries",
    [
        ["fluffer Cy", "Cy cashes out"],
        ["fluffer Cy", "stud fl 4/8"],
        ["f f; straddle", "Dee buys in 50"],
    ],
)
def test_a_change_that_would_spoil_the_hand_is_refused(session, entries):
    take(session, *SEATED, entries[0])
    assert not session.enter(entries[1]).taken


def test_a_buy_in_in_mid_hand_is_said_to_wait(session):
    assert take(session, *SEATED, "r6", "Dee buys in 80").sentences[0].startswith("After this hand")


def test_running_it_twice(session):
    take(session, *SEATED, "a f c", "run it twice", "Kc 8d 3s 5h 2c", "Ks 4d 4c", "9h", "Js")
    take(session, "Ah Ad", "Kd Qd")
    assert len(session.status.last.boards) == 2
    assert session.status.last.verdict == "valid"


def test_stud_and_draw(session):
    take(session, "stud fixed-limit 4/8 ante 1 bring-in 2", "Ann 100, Ben 100", "", "Qd 3c")
    assert view.question(session).startswith("Ben to act: bring it in for 2")
    take(session, "b r c", "5s", "3h", "b f", "game 2-7-single-draw no-limit 1/2", "c x", "2", "p")
    take(session, "x x", "2c 4d 5h 7s 6c", "2d 3d 4h 5s 7h")
    session.close()
    assert [audit.verdict for audit in audit_file("log")] == ["valid"] * 2


def test_undo_goes_back_through_earlier_sittings(desk):
    with closing(DealSession("log")) as session:
        take(session, *SEATED)
        screens = []
        for entry in "f" * 80:
            screens.append((view.title(session), view.seat_lines(session)))
            take(session, entry)
    with closing(DealSession("log")) as session:
        for screen in reversed(screens[1:]):
            assert session.undo().taken
            assert (view.title(session), view.seat_lines(session)) == screen


def test_a_second_deal_is_refused(session):
    with pytest.raises(FileError, match="being dealt already"):
        DealSession("log")


def test_a_full_disk_loses_nothing(session):
    resource = pytest.importorskip("resource")
    take(session, *SEATED, "c")
    before, limit = on_disk(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize("log") + 5, limit[1]))
    try:
        reply = session.enter("c")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert (reply.taken, on_disk()) == (False, before)
    assert "cannot be written" in reply.sentences[0]
    take(session, "c")


@pytest.mark.skipif(
    not replay.__file__.endswith(".py"), reason="a compiled class cannot be patched"
)
@pytest.mark.parametrize(
    ("game", "entries"),
    [
        ("nl holdem 1/2", "c;c;r6;f;c;Kc 8d 3s;x;b10;c;5h;b5;f;r6;f;f;Dee buys in 50;f"),
        ("nl holdem 1/2", "r6;all call;Kc 8d 3s;checked down;5h;2c;Ah Ad;m;m;UTG r 3bb;all fold"),
        ("plo 1/2", "p;p;f;c;Kc 8d 3s;p;f;folds around"),
        ("nl holdem 1/2", "Ann puts in chip 25;c;Cy says raise 8;f;c;Kc 8d 3s;b5;f"),
        ("nl holdem 1/2", "rules rake.yaml;r10;c;f;Kc 8d 3s;b5;f;r10;f;f"),
        ("stud fixed-limit 2/4", "2c;8d;9s;b1;c;c;Ah;Kh;Qh;x;x;x"),
    ],
)
def test_an_entry_plays_its_hand_at_most_twice(desk, session, monkeypatch, game, entries):
    desk.write("rake.yaml", "rake: {percent: 10, cap: 3}")
    take(session, game, *SEATED[1:])
    built, build = [], replay.Replay.__init__

    def counted(self, record, *arguments):
        built.append(record.number)
        build(self, record, *arguments)

    monkeypatch.setattr(replay.Replay, "__init__", counted)
    for entry in entries.split(";"):
        built.clear()
        number = session.status.hand.record.number
        take(session, entry)
        assert 0 < built.count(number) <= 2, entry


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8-sig", ""), ("utf-16", ""), ("utf-16-be", "\ufeff"), ("cp1252", "")],
)
def test_a_file_is_added_to_as_it_was_saved(desk, encoding, mark):
    text = mark + (
        "game holdem no-limit 1/2\r\nhand 1\r\nseat 1 Zoë 50\r\nseat 2 René 50\r\nbutton 1\r\nZoë c"
    )
    Path("log").write_bytes(text.encode(encoding))
    with closing(DealSession("log")) as session:
        take(session, "x", "Kc 8d 3s")
        session.undo()
    assert Path("log").read_bytes() == f"{text}\r\nRené: checks\r\n".encode(encoding)


@pytest.mark.parametrize("name", ["pokerstars.txt", "house-rules.yaml", "pokernow.csv"])
def test_another_kind_of_file_is_left_alone(desk, name):
    shutil.copy(SAMPLES / name, "log")
    with pytest.raises(FileError, match="not a dealer log"):
        DealSession("log")
    assert Path("log").read_bytes() == (SAMPLES / name).read_bytes()


@pytest.mark.parametrize("entry", ["gap", "banker Bo"])
def test_a_log_that_was_left_before_anyone_sat_down_is_opened_again(desk, entry):
    desk.write("begun", "table Kitchen", entry)
    session = DealSession("begun")
    take(session, "Ann in 100")
    session.close()
    assert "Ann" in Path("begun").read_text()


def test_an_edit_made_elsewhere_is_read_and_not_overwritten(session):
    take(session, *SEATED, "r6")
    Path("saved").write_text(Path("log").read_text().replace("to 6", "to 8"))
    os.replace("saved", "log")
    assert "read again" in session.enter("c").sentences[0]
    take(session, "c")
    assert on_disk()[-2:] == ["Ann: raises to 8", "Ben: calls 7"]


def test_a_misspelt_name_is_refused_at_the_showdown_too(session):
    take(session, *SEATED, "a c f", "2c 7d 9h", "3s", "4d")
    reply = session.enter("Ann lends Benn 5")
    assert (reply.taken, "Did you mean `Ben`?" in reply.sentences[0]) == (False, True)
    take(session, "Ah Ad", "Ks Kd")


def test_a_wrong_cash_out_in_mid_hand_is_told_and_does_not_stop_the_next_hand(session):
    take(session, *SEATED, "r6", "Ann cashes out 100", "f f")
    line = on_disk().index("Ann: cashes out 100") + 1
    assert f"correct line {line}" in take(session, "c").sentences[0]
    assert take(session, "x").sentences == []


def test_a_rake_after_the_awards_are_written_is_told_how_to_go_in(session):
    take(session, *SEATED, "r6 c f", "2c 7d 9h", "b 10 f", "Cy buys in 50")
    assert "undo" in " ".join(session.enter("rake 1").sentences)
    session.undo()
    take(session, "rake 1")


def test_a_newcomer_with_nearly_a_players_name_is_pointed_out(session):
    take(session, *SEATED, "f f")
    assert "Did you mean `Ann`?" in take(session, "Anne buys in 20").sentences[-1]


def test_a_player_who_was_passed_over_is_still_asked_to_call(session):
    take(session, *SEATED, "r6 c f", "2c 7d 9h")
    assert not session.enter("Ann bets 10").taken
    take(session, "floor: stands")
    assert session.status.glance.players == ("Ben",)
    take(session, "c")
    assert session.need is Need.STREET
