"""A legal hand as lines that can be edited, whatever its format."""

import csv
import json
import re
from decimal import Decimal

from handaudit.engine.core.money import format_machine
from handaudit.engine.record.events import BET, CALL, RAISE
from handaudit.parsers import audit_text
from tests.support.formats import pokernow_card, pokernow_csv
from tests.support.logs import traced

_NUMBER = re.compile(r"(?<![\w.#-])\d+(?:\.\d+)?(?![\w♣♦♥♠])")
_QUOTED = re.compile(r"""["']([^"']*)["']""")


class Subject:
    """A dealer log. `lines` are in the order of play, and an edit gives a changed copy of them."""

    states_calls = True
    cash_out = None

    def __init__(self, text, rules=None):
        self.rules = rules
        self.lines = self.split(text)
        self.audits = traced(self.join(self.lines), rules)
        self.audit = self.audits[-1]

    def split(self, text):
        return text.strip().split("\n")

    def join(self, lines):
        return "\n".join(lines) + "\n"

    def index(self, line, lines=None):
        return line - 1

    def judge(self, lines):
        """Each error's code and index, and the audits."""
        audits = audit_text(self.join(lines), self.rules)
        return [(e.code, self.index(e.line, lines)) for a in audits for e in a.errors], audits

    def card(self, card):
        return card

    def who(self, name):
        return name

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        figure = {
            CALL: f" {format_machine(added)}",
            BET: f" {format_machine(to)}",
            RAISE: f" to {format_machine(to)}",
        }
        return f"{name}: {verb}s{figure.get(verb, '')}{' all-in' * all_in}"

    def with_amount(self, at, old, new):
        """The line with another figure, or None if it does not give this one."""
        line = self.lines[at]
        start = self.after_name(line)
        found = [m for m in _NUMBER.finditer(line, start) if Decimal(m[0]) * 100 == old]
        return (
            line[: found[0].start()] + format_machine(new) + line[found[0].end() :]
            if found
            else None
        )

    def after_name(self, line):
        names = [self.who(player.name) for player in self.audit.players]
        return max([0, *(len(name) for name in names if line.startswith(name))])

    def with_card(self, line, old, new):
        start = self.after_name(line)
        pattern = rf"(?<![A-Za-z0-9]){self.card(old)}(?![A-Za-z0-9])"
        return line[:start] + re.sub(pattern, self.card(new), line[start:])

    def without_card(self, line, card):
        return re.sub(rf"(?:,? ){self.card(card)}(?![A-Za-z0-9])", "", line, count=1)

    def with_player(self, line, old, new):
        return line.replace(self.who(old), self.who(new), 1)

    def paid_instead(self, at, award, loser):
        """The lines with this award going to the loser, if it can, and the index of theirs."""
        line = self.with_player(self.lines[at], award.player, loser.name)
        return [([*self.lines[:at], line, *self.lines[at + 1 :]], at)] * (line != self.lines[at])


class PokerStars(Subject):
    cash_out = "{} cashed out the hand for 1"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        figure = {
            CALL: f" {format_machine(added)}",
            BET: f" {format_machine(to)}",
            RAISE: f" {format_machine(by)} to {format_machine(to)}",
        }
        return f"{name}: {verb}s{figure.get(verb, '')}{' and is all-in' * all_in}"


class PokerNow(Subject):
    def split(self, text):
        rows = [row for row in csv.reader(text.strip().split("\n")) if row and row[0] != "entry"]
        return [row[0] for row in sorted(rows, key=lambda row: int(row[2]))]

    def join(self, lines):
        return pokernow_csv(lines)

    def index(self, line, lines=None):
        return len(lines or self.lines) + 1 - line

    def card(self, card):
        return pokernow_card(card)

    def who(self, name):
        key = next(seat.key for seat in self.audit.record.seats if seat.name == name)
        return re.search(rf'"[^"]* [@#] {re.escape(key)}"', "\n".join(self.lines))[0]

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        figure = {
            CALL: f" {format_machine(to)}",
            BET: f" {format_machine(to)}",
            RAISE: f" to {format_machine(to)}",
        }
        return f"{self.who(name)} {verb}s{figure.get(verb, '')}{' and go all in' * all_in}"


class Phh(Subject):
    states_calls = False

    def split(self, text):
        def spread(match):
            actions = _QUOTED.findall(match[1])
            return "actions = [\n" + "".join(f'"{action}",\n' for action in actions) + "]"

        return re.sub(r"(?s)actions = \[(.*?)\]", spread, text).strip().split("\n")

    def who(self, name):
        order = re.search(r"players = (.*)", "\n".join(self.lines))[1]
        return f"p{_QUOTED.findall(order).index(name) + 1}"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        words = {
            "fold": "f",
            BET: f"cbr {format_machine(to)}",
            RAISE: f"cbr {format_machine(to)}",
        }.get(verb, "cc")
        return None if all_in else f'"{self.who(name)} {words}",'

    def with_card(self, line, old, new):
        return line.replace(old, new) if re.match(r'"(d d|p\d+ sm)', line) else line

    def without_card(self, line, card):
        return line.replace(card, "")


class OpenHandHistory(Subject):
    """Each seat, round, action, pot and award gets a line, and `join` puts the commas back."""

    def split(self, text):
        hand = json.loads(text)["ohh"]
        self.ids = {player["name"]: player["id"] for player in hand["players"]}
        rounds, pots = hand.pop("rounds"), hand.pop("pots")
        lines = ['{"ohh": ' + json.dumps(hand)[:-1] + ', "rounds": [']
        for number, street in enumerate(rounds):
            actions = street.pop("actions")
            lines.append(f'{"]}, " * bool(number)}{json.dumps(street)[:-1]}, "actions": [')
            lines += [
                json.dumps({k: v for k, v in a.items() if k != "action_number"}) for a in actions
            ]
        lines.append(']}], "pots": [')
        for number, pot in enumerate(pots):
            wins = pot.pop("player_wins")
            lines.append(f'{"]}, " * bool(number)}{json.dumps(pot)[:-1]}, "player_wins": [')
            lines += [json.dumps(win) for win in wins]
        return [*lines, "]}]}}"]

    def join(self, lines):
        commas = [
            line + "," * (line.endswith("}") and following.startswith("{"))
            for line, following in zip(lines, [*lines[1:], ""], strict=True)
        ]
        return super().join(commas)

    def who(self, name):
        return f'"player_id": {self.ids[name]},'

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        rest = f'"amount": {format_machine(added)}, "is_allin": {str(all_in).lower()}'
        return f'{{{self.who(name)} "action": "{verb.title()}", {rest}}}'

    def after_name(self, line):
        return max(0, line.find('amount"'))

    def with_card(self, line, old, new):
        return line.replace(f'"{old}"', f'"{new}"')

    def without_card(self, line, card):
        return line.replace(f', "{card}"', "")


SUBJECTS = {
    "dealer-log": Subject,
    "pokerstars": PokerStars,
    "ggpoker": PokerStars,
    "pokernow": PokerNow,
    "phh": Phh,
    "ohh": OpenHandHistory,
}
