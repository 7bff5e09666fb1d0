"""Large inputs, made of copies of real hands with other numbers, players, tables and dates."""

import random
import re
from datetime import date, timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path

from handaudit.parsers import audit_file
from tests.support.dealer import Game
from tests.support.nights import Night

POKERSTARS = ("pokerstars/cash-2021", "pokerstars/zoom-2018", "pokerstars/tournaments")
_COPY, _CROWD, _DAY = "\1\2\3"
_DAYS_BETWEEN_COPIES = 5


class Original:
    """A PokerStars hand, marked where its copies differ."""

    def __init__(self, record):
        self.text = text = record.text
        names = "|".join(re.escape(seat.name) for seat in record.seats if len(seat.name) > 2)
        text = re.sub(rf"(?m)(?:^|(?<=: )|(?<=to ))(?:{names})(?=[: ]|$)", rf"\g<0>{_CROWD}", text)
        text = re.sub(r"(Hand #|Tournament #|Table ')", rf"\1{_COPY}", text)
        self._marked, *self._days = re.split(r"(\d{4}/\d\d/\d\d)", text)
        self._marked, self._days = _DAY.join([self._marked, *self._days[1::2]]), self._days[::2]

    def copy(self, number, crowd):
        text = self._marked.replace(_COPY, str(100 + number)).replace(_CROWD, f"_{crowd}")
        for day in self._days:
            text = text.replace(_DAY, _earlier(day, number), 1)
        return text


@cache
def _earlier(day, copy):
    moved = date(*map(int, day.split("/"))) - timedelta(_DAYS_BETWEEN_COPIES * copy)
    return f"{moved:%Y/%m/%d}"


def pokerstars_hands(corpus):
    """Each only once, as two copies of one hand might be given other players, and so conflict."""
    records = (a.record for folder in POKERSTARS for a in audit_file(Path(corpus, folder)))
    return [Original(record) for record in {one.identity: one for one in records}.values()]


def copies(hands, total, crowd):
    """Every `crowd` hands, all the players are new."""
    for at in range(total):
        yield hands[at % len(hands)].copy(at // len(hands), at // crowd)


def write_files(folder, texts, per_file):
    """Gives the size of all the text."""
    folder.mkdir(parents=True)
    texts, size = iter(texts), 0
    for number in count():
        some = list(islice(texts, per_file))
        if not some:
            return size
        text = "\n\n\n".join([*some, ""])
        size += (folder / f"{number:06}.txt").write_bytes(text.encode())
    return size


def _night(seed):
    return Night(random.Random(seed), Game(), 12)


def _on_its_own_day(seed):
    return _night(seed).text.replace("2026-03-06", str(date(2010, 1, 1) + timedelta(seed)))


def _from_the_middle(seed):
    return _night(seed).part(4, 11).replace("date 2026-03-06\n", "")


def _with_one_opening(seed):
    walk = "hand 0\nseat 1 Ann 50\nseat 2 Ben 50\nbutton 1\nAnn: folds\n"
    walk += "Ann: cashes out 45\nBen: cashes out 55\n"
    last_setting = f"{Game().settings()[-1]}\n"
    return _on_its_own_day(seed).replace(last_setting, last_setting + walk, 1)


BEGINNINGS = {
    "each with buy-ins on a day of its own": _on_its_own_day,
    "all in mid-game, with no date": _from_the_middle,
    "all with the same first hand": _with_one_opening,
    "all with one table, date and set of people": lambda seed: _night(seed).text,
}
