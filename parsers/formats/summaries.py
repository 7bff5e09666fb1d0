"""Tournament summaries: PokerStars', GGPoker's, Winamax's, 888poker's, and iPoker's sessions."""

# Not compiled: it runs once a file.

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from html import unescape
from typing import Final

from handaudit.engine.core.money import format_amount
from handaudit.engine.record.hand_record import OWNER, PLAY_MONEY
from handaudit.engine.record.tournament import Finish
from handaudit.parsers.common.headings import YEAR_FIRST
from handaudit.parsers.common.records import fingerprint
from handaudit.parsers.common.results import Money, money_in
from handaudit.parsers.errors import FileError, UnreadLineError
from handaudit.parsers.input.decoding import plain_marks

_START: Final = re.compile(
    r"PokerStars Tournament #(?P<pokerstars>\d{1,20}), [^\n]{0,200}$"
    r"|(?<![\w ])Tournament #(?P<ggpoker>\d{1,20}), [^\n]{0,300}(?=\n\s{0,9}Buy-in: )"
    r"|Winamax Poker - Tournament summary : [^\n]{0,300}\((?P<winamax>\d{1,20})\)"
    r"|Tournament ID: (?P<poker888>\d{1,20})(?=\s{1,9}Buy-In:)"
    r"|<session-result>(?P<ipoker>)",
    re.MULTILINE,
)
_ENTRANT: Final = re.compile(
    r"(?m)^ {0,9}(\d{1,7}): (.{1,100}?)(?: \[(\d{1,3})\])? \((?:[^()\n]|\([^()\n]*\)){0,80}\),(.*)"
)
_SUM: Final = r"((?:[A-Z]{3} |[^\w\s])?\d[\d,]*(?:\.\d+)?)"
_CHIPS: Final = r"[\d,]+ chips"
_FIRST_SEATS: Final = 8000
"""The seats of an iPoker session's first hand are within this many characters of its heading."""
_LATER_DAY: Final = re.compile(r"\b(?:(?:Day|Stage) ?[2-9]|Final (?:Day|Stage))\b", re.IGNORECASE)


@dataclass
class Summary:
    """What a site says of one tournament's price and results."""

    site: str
    tournament: str
    line: int
    sha256: str
    started: datetime | None = None
    entry: Money | None = None
    currency: str | None = None
    owner: str | None = None
    one_entry: bool = False
    """Each of a player's entries has a summary of its own."""
    finishes: list[Finish] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def amount(self, text: str | None) -> int | None:
        """The amount in this text, or None if it is not in the tournament's own currency."""
        money = money_in(text or "", fine=self.site == "ggpoker")
        if money == Money(0, PLAY_MONEY):
            # A nothing needs no sign.
            return 0
        self.currency = self.currency or (money.currency if money else None)
        return money.amount if money and money.currency in (None, self.currency) else None

    def priced(self, text: str | None) -> int | None:
        self.entry = money_in(text or "", fine=self.site == "ggpoker")
        return self.amount(text)

    def believed(self, name: str, prize: int | None, pool: str | None) -> int | None:
        """A prize that is larger than the whole pool is a misprint, and so is not known."""
        most = self.amount(pool)
        if prize is None or not most or prize <= most:
            return prize
        self.doubts.append(
            f"{name}'s prize of {format_amount(prize)} is more than the pool of "
            f"{format_amount(most)}, so their result is taken as not known"
        )
        return None


def is_a_summary(head: str) -> bool:
    return _START.search(plain_marks(head)) is not None


def read_summaries(source: str, text: str) -> Iterator[Summary | FileError]:
    text = plain_marks(text)
    starts, line, at = list(_START.finditer(text)), 1, 0
    for start, end in zip(starts, [*(one.start() for one in starts[1:]), len(text)], strict=False):
        line, at = line + text.count("\n", at, start.start()), start.start()
        group, own = start.lastgroup or "", text[at:end]
        site = "888poker" if group == "poker888" else group
        summary = Summary(site, start[group], line, fingerprint(" ".join(own.split())))
        try:
            if time := re.search(f"(?:Tournament started |<startdate>){YEAR_FIRST}", own):
                year, month, day, hour, minute = map(int, time.groups()[:5])
                summary.started = datetime(year, month, day, hour, minute)
            _READERS[site](summary, own)
            yield summary
            yield from (FileError(source, doubt, line) for doubt in summary.doubts)
        except ValueError as error:
            cause = str(error) if isinstance(error, UnreadLineError) else "its date is impossible"
            yield FileError(source, f"the tournament summary cannot be read: {cause}", line)


def _find(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text, re.MULTILINE)
    return None if found is None else found[1].strip()


def _count(pattern: str, text: str) -> int | None:
    found = _find(pattern, text)
    return None if found is None else int(found.replace(",", "")[:9])


def _pokerstars(summary: Summary, text: str) -> None:
    """The summary is written when its owner goes out, so others may be still playing."""
    entrants = _count(r"^ *([\d,]+) players", text)
    price = summary.priced(_find(r"^ *(?:Buy-In:|(?=Freeroll))(.*)", text))
    own_place = _count(r"You finished (?:the tournament )?in (\d+)", text)
    rows, addressee = list(_ENTRANT.finditer(text)), _find(r"^Dear (.{1,100}),", text)
    rebuys = _find(rf"You made \d+ rebuys? and \d+ addons? for a total of {_SUM}", text)
    if entrants is not None and rows:
        # Where there are rebuys, the summary does not say what the others spent.
        finishes = _listed(summary, text, entrants, own_place, None if rebuys else price)
    elif entrants is not None and addressee is not None:
        award = _find(rf"\. An? {_SUM} award", text)
        paid = summary.amount(award) if award else 0
        finish = Finish(summary.line, addressee, addressee, own_place, entrants, 1, price)
        finishes = {addressee: replace(finish, prize=paid, cashed=bool(award))}
        summary.owner = addressee
    else:
        raise UnreadLineError("it lists no players. It may be cut short, or not in English")
    if summary.owner is not None:
        own = finishes[summary.owner]
        more = rebuys or _find(rf"You made \d+ re-entries for a total of {_SUM}", text)
        extra = summary.amount(more)
        cost = price + extra if price is not None and extra is not None else own.cost
        bounties = _find(rf"You collected \d+ bount\w+ for a total of {_SUM}", text)
        finishes[summary.owner] = replace(own, cost=cost, bounties=summary.amount(bounties))
    summary.finishes = list(reversed(finishes.values()))


def _listed(
    summary: Summary, text: str, entrants: int, own_place: int | None, price: int | None
) -> dict[str, Finish]:
    """Each player's best place in PokerStars' list, with the prizes of all their entries."""
    rows = list(_ENTRANT.finditer(text))
    # While entries are still open, the site gives no place, and its ranks will change.
    ranked = own_place is not None or not any("still playing" in row[4] for row in rows)
    entries = Counter(row[2] for row in rows)
    ticket = _find(r"Target Tournament #\d+ Buy-In:(.*)", text)
    pool = _find(rf"Total Prize Pool: ({_SUM}(?: [A-Z]{{2,3}}\b)?)", text)
    best: dict[str, Finish] = {}
    for row in reversed(rows):
        place, name, fate = int(row[1]), row[2], row[4].strip()
        entries[name] = max(entries[name], int(row[3] or 1))
        playing = fate == "still playing"
        paid = None if playing else _prize(summary, fate, ticket)
        if "qualified for" not in fate:
            paid = summary.believed(name, paid, pool)
        earlier = best[name].prize if name in best else 0
        best[name] = Finish(
            summary.line,
            name,
            name,
            place if ranked and not playing else None,
            entrants,
            entries[name],
            None if price is None else price * entries[name],
            prize=None if paid is None or earlier is None else paid + earlier,
            cashed=None if playing else bool(fate),
        )
    # Where a place is shared, the summary does not say which of them it was written for.
    at_own_place = {row[2] for row in rows if int(row[1]) == own_place}
    summary.owner = at_own_place.pop() if len(at_own_place) == 1 else None
    return best


def _prize(summary: Summary, fate: str, ticket: str | None) -> int | None:
    """`fate` is the end of a player's row, and `ticket` is the price of a satellite's target."""
    if not fate:
        return 0
    if "qualified for" in fate:
        return summary.amount(ticket)
    return summary.amount(_find(rf"^({_SUM}(?: [A-Z]{{2,3}}\b)?)", fate))


def _ggpoker(summary: Summary, text: str) -> None:
    """The summary gives only its owner's result, with any bounties in it."""
    row = re.search(r"(?m)^ *(\d{1,7})(?:st|nd|rd|th) : (.{1,100}?), (.*)", text)
    if row is None:
        raise UnreadLineError("it gives no result. It may be cut short, or not in English")
    price = summary.priced(_find(r"^ *Buy-in:(.*)", text))
    entries = 1 + (_count(r"You (?:made|have re-entered) (\d+) (?:re-entr|time)", text) or 0)
    title, name, goes_on = text.partition("\n")[0], row[2], "have advanced to" in text
    if entries == 1 and _LATER_DAY.search(title):
        # The summary repeats the price, which was paid on the first day.
        entries = 0
    if goes_on or "chips" in row[3]:
        # A first day pays only bounties. Any prize is in the summary of the last day.
        cash = [summary.amount(one) for one in re.findall(_SUM, re.sub(_CHIPS, "", row[3]))]
        prize = None if None in cash else sum(filter(None, cash))
    else:
        prize = summary.amount(_find(rf"received a total of {_SUM}", text) or _find(_SUM, row[3]))
    if "Mystery Battle Royale" not in title:
        # That game's bounties are drawn from a fund, and one may be worth many pools.
        prize = summary.believed(name, prize, _find(rf"Total Prize Pool: {_SUM}", text))
    summary.owner = name
    summary.finishes = [
        Finish(
            summary.line,
            name,
            name,
            None if goes_on else int(row[1]),
            _count(r"^ *([\d,]+) Players", text),
            entries,
            None if price is None else price * entries,
            prize=prize,
            cashed=None if goes_on or prize is None else prize > 0,
        )
    ]


def _winamax(summary: Summary, text: str) -> None:
    name = summary.owner = _find(r"^ *Player :(.+)", text) or OWNER
    if "You finished" not in text:
        raise UnreadLineError("it gives no result. It may be cut short, or not in English")
    summary.one_entry = True
    pool, entrants = _find(r"^ *Prizepool :(.*)", text), _count(r"Registered players : (\d+)", text)
    cost = summary.priced(_with_its_bounty(summary, text, pool, entrants))
    for what in ("Rebuy", "Addon"):
        if count := _count(rf"Your {what.lower()}s : (\d+)", text):
            each = summary.amount(_find(rf"{what} cost :(.*)", text))
            cost = None if cost is None or each is None else cost + count * each
    parts = [part.strip() for part in (_find(r"^ *You won (.*)", text) or "").split("+")]
    bounties = [summary.amount(part[7:]) for part in parts if part.startswith("Bounty ")]
    prizes = [
        summary.believed(name, _winamax_prize(summary, part, text), pool)
        for part in parts
        if part and not part.startswith("Bounty ")
    ]
    place = _count(r"You finished in (\d+)", text)
    has_ended = place is not None or bool(prizes)
    prize = sum(filter(None, prizes)) if has_ended and None not in prizes else None
    summary.finishes = [
        Finish(
            summary.line,
            name,
            name,
            place,
            entrants,
            1,
            cost,
            prize=prize,
            bounties=sum(filter(None, bounties)),
            cashed=bool(prizes) if has_ended else None,
        )
    ]


def _winamax_prize(summary: Summary, part: str, text: str) -> int | None:
    """A ticket's worth may be printed in cents, where the tournament's name has it right."""
    worth = summary.amount(part.removeprefix("Ticket "))
    named = summary.amount(_find(r"summary : .*Ticket ([\d.,]+ ?[€$])", text))
    return named if part.startswith("Ticket ") and named and worth == 100 * named else worth


def _with_its_bounty(summary: Summary, text: str, pool: str | None, entrants: int | None) -> str:
    """An old knockout's buy-in leaves out the bounty, which the pool shows to be as much again."""
    price = _find(r"^ *Buy-In :(.*)", text) or ""
    parts = price.split("+")
    if len(parts) != 2 or "Type : knockout" not in text or not entrants:
        return price
    share = summary.amount(parts[0])
    is_doubled = share and summary.amount(pool) == 2 * share * entrants
    return f"{parts[0]}+{price}" if is_doubled else price


def _poker888(summary: Summary, text: str) -> None:
    """The summary has no date, and gives only its owner's result."""
    row = re.search(r"(?m)^ *(.{1,100}?) finished (\d{1,7})/(\d{1,7})(?: and won (.*))?", text)
    if row is None:
        raise UnreadLineError("it gives no result. It may be cut short, or not in English")
    cost = summary.priced(_find(r"Buy-In:(.*)", text))
    for label, what in (("Rebuy", "rebuy"), ("Add-On", "add-on")):
        if count := _count(rf"performed (\d+) {what}", text):
            each = summary.amount(_find(rf"^ *{label}:(.*)", text))
            cost = None if cost is None or each is None else cost + count * each
    name = summary.owner = row[1]
    summary.one_entry = True
    prize = summary.amount(row[4]) if row[4] else 0
    finish = Finish(summary.line, name, name, int(row[2]), int(row[3]), 1, cost)
    summary.finishes = [replace(finish, prize=prize, cashed=bool(row[4]))]


def session_results(text: str) -> str:
    """The headings of iPoker's tournament sessions, each on its own line of the text."""
    if "<place>" not in text:
        return ""
    found, at = [], 0
    for heading in re.finditer(r"(?s)<session\b.{0,8000}?</general>", text):
        if "<place>" in heading[0] and "<nickname>" in heading[0]:
            found += ["\n" * text.count("\n", at, heading.start()), f"<session-result>{heading[0]}"]
            code = _find(r'sessioncode="(\d{1,20})"', heading[0])
            if code and f'reg_code="{code}"' in text[heading.end() : heading.end() + _FIRST_SEATS]:
                found.append(f"<registration>{code}</registration>")
            at = heading.end()
    return "".join(found)


def _ipoker(summary: Summary, text: str) -> None:
    facts = {
        tag: unescape(value).strip() for tag, value in re.findall(r"<(\w+)>([^<]*)</\1>", text)
    }
    name, place = facts.get("nickname", ""), facts.get("place", "")
    summary.tournament = (
        facts.get("tournamentcode") or facts.get("tablename", "").rpartition(" ")[2]
    )
    cost = summary.priced(facts.get("totalbuyin"))
    if cost is None:
        cost = summary.priced(facts.get("buyin"))
    elif 0 < (summary.amount(facts.get("buyin")) or 0) < cost:
        # The total has the rebuys in it.
        summary.priced(facts.get("buyin"))
    win = facts.get("win", "")
    # A prize may have no sign of its own.
    bare = re.fullmatch(r"[\d., ]+", win) and summary.currency not in (None, PLAY_MONEY)
    prize = summary.amount(f"{win} {summary.currency}" if bare else win)
    number = int(place[:9]) if place.isdecimal() and int(place[:9]) else None
    prize = prize if number or prize else None
    # An entry may be saved many times. Older clients tell entries apart only by how they ended.
    if entry := facts.get("registration") or (number and f"{number} {prize}"):
        summary.one_entry = True
        summary.sha256 = fingerprint(f"{summary.tournament} {name} {entry}")
    summary.owner, cashed = name, None if prize is None else prize > 0
    if name:
        summary.finishes = [
            Finish(summary.line, name, name, number, None, 1, cost, None, prize, cashed=cashed)
        ]


_READERS: Final = {
    "pokerstars": _pokerstars,
    "ggpoker": _ggpoker,
    "winamax": _winamax,
    "888poker": _poker888,
    "ipoker": _ipoker,
}
