"""A careless but honest host keeps a club's books, and each settlement is checked against the sum.

`python -m tests.support.careless_host FIRST_SEED COUNT` tells the story of each wrong one.
"""

import io
import json
import random
import shlex
import sys
from collections import Counter, defaultdict
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import combinations, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from handaudit.cli import main
from tests.support.true_books import DAYS, Books, Game, Part, Payment, plain

PEOPLE = ("Ann", "Mary Jo", "D'Arcy", "Ben", "Cy")
# A name on another site is another person, so these are unlike those at the table.
SCREEN_NAMES = ("otter", "heron", "badger", "lynx", "wren")
NICKNAMES = {"Ann": "Annie", "Ben": "Benny", "Mary Jo": "MJ"}
SUFFIXES = {"dealer-log": ".hands", "phh": ".phhs", "ohh": ".ohh", "pokerstars": ".txt"}

# The true answers to a doubt about each kind of text, with the most apt first.
ANOTHER_GAME = ("different",)
NOTHING_NEW = ("old", "same")
MORE_HANDS = ("same", "new")
CORRECTION = ("new", "same")


class WrongError(Exception):
    """handaudit and the true books disagree."""


class UnfitError(Exception):
    """The step has nothing to work on, or would leave a truth that no observer could tell."""


class Text(NamedTuple):
    content: str
    suffix: str
    parts: tuple[Part, ...]
    answers: tuple[str, ...]
    # A typed text is just what its parts say, so the host can edit it.
    typed: bool = True

    @property
    def games(self):
        return {part.game.id for part in self.parts}


def text_of(parts, answers):
    suffix = ".csv" if parts[0].game.online else ".hands"
    return Text("".join(part.text() for part in parts), suffix, tuple(parts), answers)


@dataclass
class Outcome:
    counts: Counter = field(default_factory=Counter)
    story: list[str] = field(default_factory=list)


class Host:
    """Works in the current folder. `run` takes arguments, and returns status, output and errors."""

    def __init__(self, seed, run):
        self.rng, self._run = random.Random(seed), run
        self.outcome = Outcome(story=[f"# Seed {seed}"])
        self.books = Books()
        self.currency = self.rng.choice(["USD", None])
        self.regulars = self.rng.randint(2, 4)
        self.numbers = count(1)
        self.files = {}
        self.written = []
        self.unread, self.removed, self.renamed = set(), set(), set()
        # The other days that copies of each game claim, which leave its own day open.
        self.other_days = defaultdict(set)
        # A file that was corrected without `--replace`, and the steps until the host sees to it.
        self.unanswered, self.delay = None, 0

    def play(self):
        """Stops at the first wrong settlement, since all that follow would rest on it."""
        weights = {
            self.new_game: 5,
            self.new_game_in_parts: 1.5,
            self.games_in_one_file: 1,
            self.add_game_to_file: 1,
            self.reuse_name: 1.5,
            self.copy: 2,
            self.copy_with_another_heading: 1.5,
            self.copy_some_hands: 1,
            self.restore_backup: 1.5,
            self.rename: 1,
            self.convert: 3,
            self.grow: 2,
            self.correct: 5,
            self.ingest_folder: 2,
            self.remove: 2.5,
            self.bring_back: 2,
            self.join_names: 2,
            self.pay: 6,
        }
        steps = self.rng.randint(12, 20)
        try:
            while steps:
                (step,) = self.rng.choices(list(weights), list(weights.values()))
                try:
                    step()
                except UnfitError:
                    continue
                steps -= 1
                self.look_at_books()
        except WrongError as error:
            self.outcome.counts["wrong"] += 1
            self.tell(f"# WRONG: {error}")
        return self.outcome

    # The folder and the command line

    def tell(self, line):
        self.outcome.story.append(line)

    def run(self, *arguments, statuses=(0,)):
        self.tell(shlex.join(["handaudit", *arguments]))
        status, out, err = self._run(*arguments)
        if status not in statuses or "handaudit failed" in err:
            raise WrongError(f"it exited with {status}, and said {err or out!r}")
        return out

    def ledger(self, *filters):
        return json.loads(self.run("ledger", *filters, "--format", "json", statuses=(0, 1)))

    def pick(self, choices):
        choices = list(choices)
        if not choices:
            raise UnfitError
        return self.rng.choice(choices)

    def new_name(self, suffix):
        # The word varies the order in which a folder's files are read.
        return f"{self.rng.choice(['a', 'night', 'poker', 'z'])}-{next(self.numbers)}{suffix}"

    def write(self, text, name=None):
        name = name or self.new_name(text.suffix)
        Path(name).write_bytes(text.content.encode())
        self.tell(f"cat > {name} <<'END'\n{text.content}END")
        return self.note(name, text)

    def note(self, name, text):
        self.files[name] = text
        self.written.append((name, text))
        self.unread.add(name)
        return name

    def ingest(self, name, *options):
        # Workers would take longer to start than these few hands take to read.
        self.run("ingest", *options, name, "--jobs", "1")
        for read in sorted(self.unread) if name == "." else [name]:
            self.unread.discard(read)
            self.books.given += [(read, part) for part in self.files[read].parts]

    def ingest_somehow(self, name):
        self.ingest(name if self.rng.random() < 0.75 else ".")

    def ingest_or_forget(self, name):
        if self.rng.random() < 0.75:
            self.ingest_somehow(name)

    def is_at_rest(self, text):
        """None of its games is in a removed file, or waits for an answer."""
        busy = self.removed | {self.unanswered} - {None}
        return not any(text.games & self.files[name].games for name in busy)

    def files_at_rest(self):
        return [
            n for n, text in self.files.items() if n not in self.unread and self.is_at_rest(text)
        ]

    def editable_files(self):
        return [
            name
            for name in self.files_at_rest()
            if self.files[name].typed
            and all(p == self.books.games[p.game.id].whole() for p in self.files[name].parts)
        ]

    def insist_on_telling_apart(self, parts):
        """A text that lies within another game's might be a copy, unless its date differs."""
        known = [part for _, text in self.written for part in text.parts] + list(parts)
        for part in parts:
            for other in known:
                if other.game.id == part.game.id:
                    continue
                shorter, longer = sorted([part.play(), other.play()], key=len)
                days = part.game.day, other.game.day
                days_differ = None not in days and days[0] != days[1]
                if shorter == longer or (shorter in longer and not days_differ):
                    raise UnfitError

    def accept(self, parts):
        """Makes these the true versions of their games."""
        self.insist_on_telling_apart(parts)
        self.books.games.update({part.game.id: part.game for part in parts})

    # New games

    def spell(self, name):
        luck = self.rng.random()
        if luck < 0.1:
            return NICKNAMES.get(name, name)
        if luck < 0.25:
            curly = name.replace("'", "’")
            return self.rng.choice([name.lower(), name.upper(), curly, curly.replace(" ", "")])
        return name

    def deal(self, game):
        game = replace(game, hands=(), first_number=1, revision=0)
        game = game.played_on(self.rng, self.rng.choice([1, 2, 3, *range(1, 13)]))
        return game.cashed_out() if self.rng.random() < 0.2 else game

    def invent_game(self, online=None):
        rng = self.rng
        earlier = [game for game in self.books.games.values() if online in (None, game.online)]
        if earlier and rng.random() < 0.2:
            return self.game_after(rng.choice(earlier), same_day=True)
        if online is None:
            online = not self.currency and rng.random() < 0.3
        people = SCREEN_NAMES if online else PEOPLE
        usual = rng.random() < 0.7
        names = people[: self.regulars] if usual else rng.sample(people, rng.randint(2, 5))
        game = Game(
            id=len(self.books.games),
            names=tuple(names if online else map(self.spell, names)),
            stacks=tuple(200 if usual else rng.choice([200, 250, 300]) for _ in names),
            day=rng.choice(DAYS) if online or rng.random() < 0.85 else None,
            table=rng.choice(["Kitchen", "Kitchen", "Porch", None]),
            minute=rng.choice([None, None, 14 * 60, 19 * 60, 23 * 60 + 50]),
            currency=self.currency,
            online=online,
            counts_every_hand=rng.random() < 0.25,
        )
        return self.deal(game)

    def game_after(self, game, same_day, unrecorded=0):
        """The same people sit down afresh at the same table."""
        game = replace(game, id=len(self.books.games) + unrecorded)
        if not same_day:
            day = self.pick(day for day in DAYS if game.day and day > game.day)
            return self.deal(replace(game, day=day))
        if game.minute is not None:
            taken = {other.minute for other in self.books.games.values()}
            later = range(game.minute + 120, 24 * 60, 120)
            game = replace(game, minute=self.pick(m for m in later if m not in taken))
        return self.deal(game)

    def new_game(self):
        parts = [self.invent_game().whole()]
        self.accept(parts)
        self.ingest_somehow(self.write(text_of(parts, ANOTHER_GAME)))

    def new_game_in_parts(self):
        game = self.invent_game()
        hands = len(game.hands)
        if hands < 3:
            raise UnfitError
        cuts = [0, *sorted(self.rng.sample(range(1, hands), self.rng.randint(1, 2))), hands]
        parts = [
            Part(game, range(max(0, first - self.rng.choice([0, 0, 1, 2])), end))
            for first, end in zip(cuts, cuts[1:], strict=False)
        ]
        self.accept(parts)
        self.rng.shuffle(parts)
        for part in parts:
            self.ingest(self.write(text_of([part], ANOTHER_GAME)))

    def games_in_one_file(self):
        games = [self.invent_game(online=False)]
        same_day = self.rng.random() < 0.4
        for _ in range(1 if same_day else self.rng.randint(1, 2)):
            games.append(self.game_after(games[-1], same_day, unrecorded=len(games)))
        parts = [game.whole() for game in games]
        self.accept(parts)
        self.ingest_somehow(self.write(text_of(parts, ANOTHER_GAME)))

    def add_game_to_file(self):
        name = self.pick(n for n in self.editable_files() if n.endswith(".hands"))
        parts = self.files[name].parts
        added = self.game_after(parts[-1].game, same_day=self.rng.random() < 0.3).whole()
        self.accept([added])
        self.ingest_somehow(self.write(text_of([*parts, added], ANOTHER_GAME), name))

    def reuse_name(self):
        name = self.pick(n for n in self.files_at_rest() if n.endswith((".hands", ".csv")))
        new = self.invent_game(online=name.endswith(".csv")).whole()
        self.accept([new])
        plainly_another = new.is_distinctive and all(
            old.is_distinctive for old in self.files[name].parts
        )
        self.write(text_of([new], ANOTHER_GAME), name)
        if plainly_another and self.rng.random() < 0.5:
            self.ingest(name, "--replace")
        else:
            self.ingest_somehow(name)

    # The same games again

    def copy(self):
        original = self.pick(self.files_at_rest())
        text = self.files[original]._replace(answers=NOTHING_NEW)
        if self.rng.random() < 0.4:
            content = text.content.replace("\r\n", "\n").replace("\n", "\r\n")
            text = text._replace(content=content)
        self.ingest_or_forget(self.write(text))

    def copy_with_another_heading(self):
        parts = [part for name in self.editable_files() for part in self.files[name].parts]
        game = self.pick(p.game for p in parts if p.is_distinctive and not p.game.online)
        if game.day and self.rng.random() < 0.5:
            copy = replace(game, day=self.pick(day for day in DAYS if day != game.day))
            self.other_days[game.id] |= {game.day, copy.day}
        else:
            copy = replace(game, table="Back Room")
        text = text_of([copy.whole()], NOTHING_NEW)._replace(typed=False)
        self.ingest_or_forget(self.write(text))

    def copy_some_hands(self):
        whole = self.rng.choice(self.files[self.pick(self.editable_files())].parts)
        first, end = sorted(self.rng.sample(range(len(whole.hands) + 1), 2))
        part = Part(whole.game, range(first, end))
        self.insist_on_telling_apart([part])
        self.ingest_somehow(self.write(text_of([part], NOTHING_NEW)))

    def restore_backup(self):
        old = [text for name, text in self.written if name in self.files]
        text = self.pick(t for t in old if t not in self.files.values() and self.is_at_rest(t))
        self.ingest_or_forget(self.write(text._replace(answers=NOTHING_NEW)))

    def rename(self):
        old = self.pick(self.files_at_rest())
        text = self.files.pop(old)
        new = self.new_name(text.suffix)
        Path(old).rename(new)
        self.tell(f"mv {old} {new}")
        self.renamed.add(new)
        self.ingest_somehow(self.note(new, text._replace(answers=NOTHING_NEW)))

    def convert(self):
        original = self.pick(self.files_at_rest())
        target, suffix = self.pick(SUFFIXES.items())
        name = self.new_name(suffix)
        self.run("convert", original, "--to", target, "--output", name)
        content = Path(name).read_bytes().decode()
        text = Text(content, suffix, self.files[original].parts, NOTHING_NEW, typed=False)
        self.ingest_or_forget(self.note(name, text))

    # Changes to a game

    def grow(self):
        name = self.pick(self.editable_files())
        *others, last = self.files[name].parts
        if last.game.is_over or len(last.hands) > 9:
            raise UnfitError
        grown = last.game.played_on(self.rng, self.rng.randint(1, 3)).whole()
        self.accept([grown])
        self.ingest_somehow(self.write(text_of([*others, grown], MORE_HANDS), name))

    def corrected(self, game):
        def changed(items, at, item):
            return (*items[:at], item, *items[at + 1 :])

        seat = self.rng.randrange(len(game.names))
        match self.rng.choice(["amount", "amount", "stack", "name", "date", "last", "numbers"]):
            case "amount":
                at = self.pick(at for at, hand in enumerate(game.hands) if hand.raiser)
                hand = replace(game.hands[at], raise_to=game.hands[at].raise_to + 2)
                return replace(game, hands=changed(game.hands, at, hand))
            case "stack":
                return replace(game, stacks=changed(game.stacks, seat, game.stacks[seat] + 20))
            case "name":
                seated = set(map(plain, game.names))
                absent = [p for p in PEOPLE if not seated & {plain(p), plain(NICKNAMES.get(p, p))}]
                return replace(game, names=changed(game.names, seat, self.pick(absent)))
            case "date" if game.day:
                return replace(game, day=self.pick(day for day in DAYS if day != game.day))
            case "last" if len(game.hands) > 1:
                return replace(game, hands=game.hands[:-1])
            case "numbers":
                return replace(game, first_number=game.first_number + self.pick([1, 3, 100]))
        raise UnfitError

    def correct(self):
        if self.unanswered:
            raise UnfitError
        name = self.pick(n for n in self.editable_files() if n.endswith(".hands"))
        parts = list(self.files[name].parts)
        at = self.rng.randrange(len(parts))
        old = parts[at].game
        parts[at] = replace(self.corrected(old), revision=old.revision + 1).whole()
        # A return to an earlier text could not be told from a backup of it.
        if parts[at].text() in (
            part.text() for _, part in self.books.given if part.game.id == old.id
        ):
            raise UnfitError
        self.accept([parts[at]])
        self.write(text_of(parts, CORRECTION), name)
        if self.rng.random() < 0.5:
            self.ingest(name, "--replace")
            return
        self.unanswered, self.delay = name, self.rng.choice([0, 0, 0, 0, 1, 2])
        # A stale copy that was read before the answer would make "the later text" a false one.
        if any(old.id in self.files[other].games for other in self.unread - {name}):
            self.delay = 0
            self.ingest(name)
        else:
            self.ingest_somehow(name)
        if not self.delay:
            self.answer_doubts()

    def ingest_folder(self):
        self.pick(self.files)
        self.ingest(".")

    def can_remove(self, name):
        """Whether it is plain what would be left of the file's games."""
        for game in self.files[name].games:
            left = self.books.hands(game, without=name)
            others = [p for n, p in self.books.given if n != name and p.game.id == game]
            if (
                (left and len(left) != max(left) - min(left) + 1)
                or not all(map(self.books.is_current, others))
                or any(game in self.files[unread].games for unread in self.unread)
            ):
                return False
        # A renamed file's former name may or may not be another file that gave its hands.
        return name not in self.renamed

    def remove(self):
        name = self.pick(filter(self.can_remove, self.files_at_rest()))
        self.run("remove", name)
        self.removed.add(name)
        games = self.files[name].games
        self.books.given = [
            (other, part)
            for other, part in self.books.given
            if other != name or part.game.id not in games
        ]
        if self.rng.random() < 0.5:
            self.ingest(".")

    def bring_back(self):
        name = self.pick(sorted(self.removed))
        self.removed.remove(name)
        self.ingest(name)

    # People and payments

    def join_names(self):
        if self.unanswered:
            raise UnfitError
        known = {person for game in self.books.counted() for person in self.people_in(game)}
        name, nickname = self.pick(p for p in NICKNAMES.items() if set(map(plain, p)) <= known)
        self.run("players", "--join", name, nickname)
        self.books.joins[plain(nickname)] = plain(name)

    def pay(self):
        filters, chosen = self.some_filter()
        ledger = self.ledger(*filters)
        if not ledger["transfers"] and not ledger["held"] and self.rng.random() < 0.8:
            raise UnfitError
        possible = self.judge(ledger, chosen, filters)
        # The host must know which games the payment is for.
        if len(possible) > 1 or ledger.get("waiting"):
            return
        (held,) = possible
        games = frozenset(chosen - self.books.settled_with(held))
        listed = [
            Payment(transfer["from"], transfer["to"], Decimal(transfer["amount"]), games)
            for transfer in ledger["transfers"]
        ]
        if listed and self.rng.random() < 0.6:
            self.pay_one(filters, self.rng.choice(listed))
        elif listed or not ledger["held"]:
            self.record(filters, "all", listed)
            if self.rng.random() < 0.3:
                self.run("ledger", *filters, "--paid", "all", statuses=(0, 1))

    def pay_one(self, filters, payment):
        def words(amount):
            return f"{payment.payer} pays {payment.payee} {amount}"

        luck = self.rng.random()
        if luck < 0.2:
            due = self.books.due(payment.games)
            payer, payee = map(self.books.person, payment[:2])
            too_much = min(-due[payer], due[payee]) + self.rng.choice([1, 100])
            self.run("ledger", *filters, "--paid", words(too_much), statuses=(2,))
            return
        owed = int(payment.amount)
        amount = owed if luck < 0.55 else self.rng.randint(1, owed)
        payment = payment._replace(amount=Decimal(amount))
        self.record(filters, words(amount), [payment])
        luck = self.rng.random()
        if luck < 0.4:
            self.run("ledger", *filters, "--paid", words(amount), statuses=(2,))
            if 2 * amount <= owed:
                self.record(filters, words(amount), [payment])
        elif luck < 0.5:
            journal = json.loads(self.run("journal", "--format", "json"))
            self.run("journal", "--undo", str(max(entry["entry"] for entry in journal)))
            self.books.payments.pop()

    def record(self, filters, words, payments):
        def gist(payment):
            return *map(self.books.person, payment[:2]), payment.amount

        repeats = set(map(gist, payments)) & set(map(gist, self.books.payments))
        again = ["--again"] if repeats else []
        self.run("ledger", *filters, "--paid", words, *again, statuses=(0, 1))
        self.books.payments += payments

    # Questions

    def people_in(self, game):
        game = self.books.games[game]
        seats = {seat for at in self.books.hands(game.id) for seat in game.hands[at].seats}
        return {self.books.person(game.names[seat - 1]) for seat in seats}

    def possible_days(self, game):
        days = {self.books.games[game].day} | self.other_days[game]
        if self.unanswered and game in self.files[self.unanswered].games:
            days |= {part.game.day for _, part in self.books.given if part.game.id == game}
        return days

    def games_in(self, period):
        def within(game):
            answers = {bool(day and day.startswith(period)) for day in self.possible_days(game)}
            if len(answers) > 1:
                raise UnfitError
            return answers.pop()

        chosen = set(filter(within, self.books.counted()))
        # Whether a date still chooses a removed game is left open.
        if set(filter(within, self.books.removed_but_paid())) - self.books.settled_with(chosen):
            raise UnfitError
        return chosen

    def last_of(self, games):
        def is_after(one, other):
            days, other_days = self.possible_days(one), self.possible_days(other)
            if None in days | other_days:
                return False
            one, other = self.books.games[one], self.books.games[other]
            if len(days | other_days) > 1:
                return min(days) > max(other_days)
            timed = all(g.minute is not None and not g.online for g in (one, other))
            return timed and one.minute > other.minute + 60

        if self.unanswered or self.books.removed_but_paid():
            raise UnfitError
        return {self.pick(g for g in games if all(is_after(g, other) for other in games - {g}))}

    def all_games(self):
        return self.books.counted() | self.books.removed_but_paid()

    def some_filter(self):
        """The arguments of a filter, and the games that it chooses."""
        counted = self.books.counted()
        game = self.books.games[self.pick(sorted(counted))]
        match self.rng.choice(["none", "day", "month", "last", "player"]):
            case "day" if game.day:
                return ["--date", game.day], self.games_in(game.day)
            case "month" if game.day:
                return ["--date", game.day[:7]], self.games_in(game.day[:7])
            case "last":
                return ["--last"], self.last_of(counted)
            case "player":
                name = self.rng.choice(game.names)
                theirs = {g for g in counted if self.books.person(name) in self.people_in(g)}
                return ["--player", name, "--last"], self.last_of(theirs)
        return [], self.all_games()

    def look_at_books(self):
        ledger = self.ledger()
        self.judge(ledger, self.all_games())
        if self.unanswered:
            self.delay -= 1
        can_wait = self.unanswered and self.delay > 0 and len(ledger["held"]) <= 1
        if (ledger["held"] or self.unanswered) and not can_wait:
            self.answer_doubts()
            self.judge(self.ledger(), self.all_games())
        try:
            filters, chosen = self.some_filter()
        except UnfitError:
            return
        if filters:
            self.judge(self.ledger(*filters), chosen, filters)

    def texts_in(self, doubt):
        """Every text that the doubt's files have held, with the latest last."""
        names = {Path(source).name for source in doubt["files"]}
        return [text for name, text in self.written if name in names]

    def settles(self, transfers, due, filters):
        settled = self.books.settled_by(transfers)
        if "--player" in filters:
            # A question about one player may list only the transfers that they are party to.
            player = self.books.person(filters[1])
            if all(player in map(self.books.person, (t["from"], t["to"])) for t in transfers):
                return settled.get(player) == due.get(player) and all(
                    0 < amount / due.get(person, -amount) <= 1 for person, amount in settled.items()
                )
        return settled == due

    def judge(self, ledger, chosen, filters=()):
        """Returns each set of games that may be the held ones, to judge by the transfers."""
        doubts = ledger["held"]
        if doubts and ledger["balances"]:
            raise WrongError("the books balance though a game is held")
        units = {transfer["unit"] for transfer in ledger["transfers"]}
        if units - {self.currency or "chips"}:
            raise WrongError(f"the transfers are in {sorted(units)}")
        # A file may have held several games, and one doubt may be between two of them.
        suspects = {
            game for doubt in doubts for text in self.texts_in(doubt) for game in text.games
        }
        sizes = range(2 * len(doubts) + 1)
        possible = [
            held
            for size in sizes
            for held in combinations(sorted(suspects), size)
            if self.settles(ledger["transfers"], self.books.due(chosen, held), filters)
        ]
        if not possible:
            settled = self.books.settled_by(ledger["transfers"])
            questions = [doubt["question"] for doubt in doubts]
            given = {person: float(amount) for person, amount in sorted(settled.items())}
            due = {
                person: float(amount) for person, amount in sorted(self.books.due(chosen).items())
            }
            raise WrongError(f"the transfers settle {given}, not {due}. Held: {questions}")
        self.outcome.counts["held" if doubts else "right"] += 1
        return possible

    def true_answer(self, doubt):
        offered = {answer["answer"]: answer["command"] for answer in doubt["answers"]}
        texts = self.texts_in(doubt)
        truths = texts[-1].answers if texts else ()
        if self.unanswered and self.files[self.unanswered] in texts and "new" in offered:
            truths = CORRECTION
        elif len({game for text in texts for game in text.games}) == 1 and truths == ANOTHER_GAME:
            # These are parts of one new game.
            truths = MORE_HANDS
        for truth in ("cash", *truths):
            if truth in offered:
                return offered[truth]
        raise WrongError(f"none of {sorted(offered)} truly answers {doubt['question']!r}")

    def answer_doubts(self):
        if self.unanswered and self.rng.random() < 0.5:
            self.ingest(self.unanswered, "--replace")
            self.unanswered = None
        for _ in range(10):
            doubts = self.ledger()["held"]
            if not doubts:
                break
            self.run(*shlex.split(self.true_answer(doubts[0]))[1:])
        else:
            raise WrongError("true answers do not end the doubts")
        self.unanswered = None


def run_in_process(*arguments):
    out, err = io.StringIO(), io.StringIO()
    status = 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(list(arguments))
        except SystemExit as stop:
            status = stop.code or 0
    return status, out.getvalue(), err.getvalue()


def play_many(first_seed, histories):
    counts = Counter()
    for seed in range(first_seed, first_seed + histories):
        with TemporaryDirectory() as folder, chdir(folder):
            outcome = Host(seed, run_in_process).play()
        counts += outcome.counts
        if outcome.counts["wrong"]:
            print(*outcome.story, "", sep="\n", flush=True)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in ("right", "held", "wrong")))
    return counts


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: python -m tests.support.careless_host FIRST_SEED COUNT")
    sys.exit(bool(play_many(int(sys.argv[1]), int(sys.argv[2]))["wrong"]))
