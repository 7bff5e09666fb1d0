"""Hands of the sites in `tests/support/sites.py`, as lines that can be edited."""

import json
import re
from xml.sax.saxutils import quoteattr

from handaudit.engine.core.money import format_machine
from handaudit.parsers.common.locales import local_amount
from handaudit.parsers.errors import UnreadLineError
from tests.faults.subjects import SUBJECTS, Subject
from tests.support.sites import LAYOUTS, json_download, numbered

_FIGURE = re.compile(r"(?<![\w.,#+-])\d+(?:[.,\xa0]\d+)*(?!\w)")
_GERMAN = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}


class SiteHand(Subject):
    layout = None

    def split(self, text):
        text = re.sub(rf"(10|\w)({'|'.join(_GERMAN)})\b", lambda m: m[1] + _GERMAN[m[2]], text)
        return [
            line.strip() for line in re.sub(r"\b10([cdhs])\b", r"T\1", text).strip().split("\n")
        ]

    def join(self, lines):
        return super().join(lines) + "\n"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        """None for an all-in, if the site has no mark for one."""
        line = self.layout.says(name, verb, added, to, by, all_in)
        return None if all_in and line == self.layout.says(name, verb, added, to, by) else line

    def with_amount(self, at, old, new):
        line = self.lines[at]
        for match in _FIGURE.finditer(line, self.after_name(line)):
            try:
                if local_amount(match[0]) == old:
                    return line[: match.start()] + format_machine(new) + line[match.end() :]
            except UnreadLineError:
                continue
        return None

    def after_name(self, line):
        return max(super().after_name(line), line.find(" collected "), line.find("Collects:"))


class IgnitionHand(SiteHand):
    def split(self, text):
        return super().split(text.replace("  [ME]", " [ME]"))


class ResultsHand(SiteHand):
    """Every player has a line with their result, so an award moves between two of them."""

    def paid_instead(self, at, award, loser):
        winner = next(player for player in self.audit.players if player.name == award.player)
        theirs = [i for i, line in enumerate(self.lines) if self.is_result(line, loser.name)]
        if not theirs or winner.refund_due or loser.refund_due:
            return []
        lines = list(self.lines)
        lines[at] = self.result(lines[at], winner, 0)
        lines[theirs[0]] = self.result(lines[theirs[0]], loser, award.amount)
        return [(lines, theirs[0])]


class PartyHand(ResultsHand):
    def is_result(self, line, name):
        return line.startswith(f"{name} balance ")

    def result(self, line, player, won):
        net, cards = won - player.paid, "".join(line.partition("[")[1:])
        taken = f"bet {format_machine(player.paid)}, collected {format_machine(won)}, " * bool(won)
        sums = f"{taken}{'net +' if net >= 0 else 'lost '}{format_machine(abs(net))}"
        return f"{player.name} balance {format_machine(player.seat.stack + net)}, {sums}{cards}"


class OlderWpnHand(ResultsHand):
    def is_result(self, line, name):
        return line.startswith(f"Player {name} ") and "Collects: " in line

    def result(self, line, player, won):
        net = (
            f"{'Wins' if won >= player.paid else 'Loses'}: {format_machine(abs(won - player.paid))}"
        )
        return f"{line.partition('Collects: ')[0]}Collects: {format_machine(won)}. {net}."


class IPokerHand(ResultsHand):
    """Each element gets a line, with the actions in their order."""

    def split(self, text):
        heading = re.search(r"<!--(.*)-->", text)
        top = heading[1] if heading else text.partition("<game ")[0].replace("\n", "")
        game = text[text.index("<game ") :].partition("</game>")[0]
        opening, *rounds = re.split(r"<round[^>]*>", game)
        lines = [top, *re.split(r"(?=<player |</players>)", " ".join(opening.split()))]
        for at, part in enumerate(rounds):
            cards = re.findall(r"<cards[^>]*>[^<]*</cards>", part)
            mark = "</round>" * bool(at) + '<round no="0">'
            lines += [mark + cards.pop(0) if cards and at > 1 else mark, *cards]
            actions = re.findall(r"<action [^>]*>", part)
            lines += sorted(actions, key=lambda one: int(re.search(r' no="(\d+)"', one)[1]))
        return [*lines, "</round></game>"]

    def join(self, lines):
        return super().join(numbered(lines))

    def is_result(self, line, name):
        return f" name={quoteattr(name)}" in line

    def result(self, line, player, won):
        return re.sub(r' win="[^"]*"', f' win="{format_machine(won)}"', line)

    def card(self, card):
        return card[1].upper() + card[0].replace("T", "10")

    def who(self, name):
        return f"player={quoteattr(name)}"

    def after_name(self, line):
        return max(0, line.find(' win="'), line.find(' sum="'), line.find("<cards"))


class JsonHand(SiteHand):
    """The lines are those that findings name."""

    def split(self, text):
        if '"hands"' not in text:
            return text.split("\n")
        (hand,) = json.loads(text)["hands"]
        parts = (hand, *hand.pop("players"), *hand.pop("events"))
        return [json.dumps(part) for part in parts]

    def join(self, lines):
        kinds = {"players": '"stack"', "events": '"payload"'}
        lists = [
            f'"{key}": [{", ".join(x for x in lines if mark in x)}]' for key, mark in kinds.items()
        ]
        top = next((line[1:-1] + ", " for line in lines if '"gameType"' in line), "")
        return json_download([f"{{{top}{', '.join(lists)}}}"])

    def who(self, name):
        return f'"seat": {self.seat_of()[name]},'

    def seat_of(self):
        return {seat.name: seat.number for seat in self.audit.record.seats}

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        self.layout.seat_of = self.seat_of()
        return super().says(name, verb, added, to, by, all_in)

    def with_amount(self, at, old, new):
        return self.lines[at].replace(f'"value": {old}', f'"value": {new}')

    def without_card(self, line, card):
        return line.replace(f', "{card}"', "")


_OWN = {
    "partypoker": PartyHand,
    "wpn, older": OlderWpnHand,
    "ignition": IgnitionHand,
    "ipoker": IPokerHand,
    "pokernow, JSON": JsonHand,
}
ALL_SUBJECTS = SUBJECTS | {
    form: type(form, (_OWN.get(form, SiteHand),), {"layout": layout()})
    for form, layout in LAYOUTS.items()
}
