"""Random tournaments over several tables, with results that are counted apart from the engine."""

from collections import Counter

from tests.support.dealer import Deal, Game

CHIPS, POOL, FEE, BOUNTY = 200, 20, 2, 6
SHARES = (50, 30, 20)
MOST_AT_A_TABLE = 5


class Tournament:
    """`counts`, `claims` and `levels` are places in `lines` where a fault can be planted."""

    def __init__(self, rng, players=11):
        self.rng, self.blinds, self.button_of = rng, (5, 10), {}
        self.lines = ["date 2026-05-02", "currency EUR", "tournament Spring Cup"]
        self.lines += [f"entry {POOL}+{FEE} for {CHIPS}", f"bounty {BOUNTY}"]
        self.lines += ["prizes 50% 30% 20%", "game holdem no-limit 5/10"]
        self.seats, self.turns = [], []
        """Each hand's seats, and the place in `lines` where it begins."""
        self.counts, self.claims, self.levels, self.out = [], [], [], []
        self.cost, self.bounties, self.numbers, self.pool = Counter(), Counter(), Counter(), 0
        self.stacks, self.tables, self.table = {}, {"A": {}, "B": {}, "C": {}}, None
        for at in range(players):
            self._enter(f"P{at}", "ABC"[at % 3])
        while len(self.stacks) > 1:
            self._balance()
            self._hand(rng.choice([name for name, seats in self.tables.items() if seats]))
            self._between_hands()
        self.out.append([*self.stacks])
        self.bounties[self.out[-1][0]] += 100 * BOUNTY
        self._claim(self.out[-1])

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    def dealers_logs(self, timed=True, push=None):
        """A log for each table or, if dealers move on after `push` hands, for each dealer."""
        logs, table, played, at_table = {}, None, Counter(), {}
        heading, level, arriving = self.lines[:7], [], {}

        def write(*lines):
            turn = played[table] // push if push else 0
            dealer = ("ABC".index(table) + turn) % 3
            log = logs.setdefault(dealer, [*heading])
            if at_table.get(dealer) != (table, *level):
                log += [f"table {table}", *level]
            at_table[dealer] = (table, *level)
            log += lines

        for at, line in enumerate(self.lines[7:], 7):
            if line.startswith("table "):
                table = line.removeprefix("table ")
            elif line.startswith("level "):
                level = [line]
            elif line.startswith("color up"):
                for log in logs.values():
                    log.append(line)
            elif at in self.turns:
                hand = self.turns.index(at)
                played[table] = int(line.split()[1]) - 1
                minutes = 23 * 60 + 30 + hand
                clock = f" {minutes // 60 % 24}:{minutes % 60:02}" if timed else ""
                write(line + clock, *self.seats[hand])
                arriving = {name: one for name, one in arriving.items() if one[0] != table}
            elif at not in self.counts:
                name, *words = line.split()
                if name in arriving:
                    write(arriving.pop(name)[1])
                write(line)
                if words[:1] == ["moves"]:
                    arriving[name] = words[3], f"{name} arrives from table {table} seat {words[5]}"
        return ["\n".join(log) + "\n" for log in logs.values()]

    def results(self):
        """Each player's place, and prize in cents."""
        prizes, results, place = [self.pool * share for share in SHARES], {}, 1
        for tied in reversed(self.out):
            share = sum(prizes[place - 1 : place - 1 + len(tied)]) // len(tied)
            results |= dict.fromkeys(tied, (place, share))
            place += len(tied)
        return results

    def _at(self, table):
        self.lines += [f"table {table}"] * (table != self.table)
        self.table = table

    def _free_seat(self, table):
        return self.rng.choice([at for at in range(1, 10) if at not in self.tables[table].values()])

    def _enter(self, name, table, verb="enters"):
        self._at(table)
        self.tables[table][name], self.stacks[name] = self._free_seat(table), CHIPS
        self.cost[name] += POOL + FEE
        self.pool += POOL - BOUNTY
        self.lines.append(f"{name} {verb} seat {self.tables[table][name]}")

    def _balance(self):
        while True:
            used = sorted(
                (t for t in self.tables if self.tables[t]), key=lambda t: len(self.tables[t])
            )
            small, large = used[0], used[-1]
            if len(self.stacks) <= MOST_AT_A_TABLE * (len(used) - 1):
                for name in list(self.tables[small]):
                    self._move(name, small, min(used[1:], key=lambda t: len(self.tables[t])))
            elif len(self.tables[large]) - len(self.tables[small]) > 1:
                self._move(self.rng.choice(list(self.tables[large])), large, small)
            else:
                return

    def _move(self, name, old, new):
        self._at(old)
        del self.tables[old][name]
        self.tables[new][name] = self._free_seat(new)
        self.lines.append(f"{name} moves to table {new} seat {self.tables[new][name]}")

    def _hand(self, table):
        self._at(table)
        self.numbers[table] += 1
        self.turns.append(len(self.lines))
        self.lines.append(f"hand {self.numbers[table]}")
        seats = self.tables[table]
        ring = sorted(seats, key=seats.get)
        self.seats.append([f"seat {seats[name]} {name} {self.stacks[name]}" for name in ring])
        for name in ring if self.rng.random() < 0.4 else []:
            self.counts.append(len(self.lines))
            self.lines.append(f"seat {seats[name]} {name} {self.stacks[name]}")
        last = self.button_of.get(table, 0)
        turn = next((at for at, name in enumerate(ring) if seats[name] > last), 0) + 1
        ring = ring[turn:] + ring[:turn]
        self.button_of[table] = seats[ring[-1]]
        self.lines.append(f"button {seats[ring[-1]]}")
        game = Game(small_blind=self.blinds[0], big_blind=self.blinds[1])
        deal = Deal(self.rng, game, {name: self.stacks[name] for name in ring})
        self.lines += deal.lines
        self._knock_out(deal, seats)

    def _knock_out(self, deal, seats):
        broke = {p.name: p.start for p in deal.players if not p.stack}
        self.stacks |= {player.name: player.stack for player in deal.players}
        for player in [player for player in deal.players if player.name in broke]:
            del self.stacks[player.name], seats[player.name]
            winners = deal.winners[player.name]
            self.bounties.update(dict.fromkeys(winners, 100 * BOUNTY // len(winners)))
        if sum(self.numbers.values()) < 8 and broke:
            self._enter(min(broke), self.table, self.rng.choice(["rebuys", "re-enters"]))
            del broke[min(broke)]
        groups = [[n for n in broke if broke[n] == size] for size in sorted({*broke.values()})]
        self.out += groups
        for tied in groups if sum(self.numbers.values()) >= 8 else []:
            self._claim(tied)

    def _claim(self, tied):
        above = len(self.cost) - sum(map(len, self.out[: self.out.index(tied) + 1]))
        share = sum(SHARES[above : above + len(tied)]) * self.pool // len(tied)
        for name in tied:
            self.claims.append(len(self.lines))
            self.lines.append(f"{name} finishes {above + 1} wins {share // 100}.{share % 100:02}")

    def _between_hands(self):
        played = sum(self.numbers.values())
        if len(self.stacks) < 2:
            return
        if played == 5:
            name = self.rng.choice(list(self.tables[self.table] or self.stacks))
            self._at(next(table for table, seats in self.tables.items() if name in seats))
            self.lines.append(f"{name} adds on 10 for 100")
            self.stacks[name] += 100
            self.cost[name] += 10
            self.pool += 10
        elif played % 10 == 0:
            self.blinds = 2 * self.blinds[0], 2 * self.blinds[1]
            self.levels.append(len(self.lines))
            self.lines.append(f"level {self.blinds[0]}/{self.blinds[1]}")
        elif played == 9:
            self.lines.append("color up 5")
            for table, seats in self.tables.items():
                for name in seats:
                    self._at(table)
                    self.stacks[name] = max(5, 5 * round(self.stacks[name] / 5))
                    self.lines.append(f"{name} has {self.stacks[name]}")
