"""A hand in the layout of each site that handaudit reads and does not write."""

import json
import re
from itertools import count
from xml.sax.saxutils import quoteattr

from handaudit.engine.core.money import format_machine as figure
from handaudit.engine.record.events import (
    ANTE,
    BET,
    BIG_BLIND,
    CALL,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
    Action,
    Board,
    Show,
)
from handaudit.parsers.errors import InexpressibleError

_GAMES = {"holdem": 0, "omaha": 1}
_STRUCTURES = {"no-limit": 0, "pot-limit": 1}


class Layout:
    """The templates are a site's own words, and `says` also serves to plant faults."""

    money = "${}"
    gap = " "
    all_in = " and is all-in"
    posts = {
        ANTE: "posts ante {}",
        SMALL_BLIND: "posts small blind {}",
        BIG_BLIND: "posts big blind {}",
        STRADDLE: "posts straddle {}",
    }
    verbs = {CALL: "calls {added}", BET: "bets {added}", RAISE: "raises {added} to {to}"}
    refund = "Uncalled bet ({1}) returned to {0}"
    dealt = "Dealt to {} [{}]"
    shows = "{} shows [{}]"
    between_cards = " "

    def write(self, hand):
        record, stakes = hand.record, hand.record.stakes
        hand.refuse("Buying the River", "Fluffer", "more than one board", "a bomb pot")
        if record.game not in _GAMES or stakes.structure not in _STRUCTURES:
            raise InexpressibleError("this game")
        if any(post.kind not in self.posts for post in hand.posts):
            raise InexpressibleError("this post")
        self.hand, self.number = hand, 7_000_000 + int(hand.number)
        self.seats = [seat for seat in record.seats if seat.dealt_in]
        self.game, self.limit = _GAMES[record.game], _STRUCTURES[stakes.structure]
        self.small, self.big = self.sum(stakes.small_blind), self.sum(stakes.big_blind)
        self.clock = f"19:{int(hand.number) % 60:02}:00"
        self.board = hand.audit.boards[0]
        return "\n".join(self.lines()) + "\n\n"

    def sum(self, amount):
        return self.money.format(figure(amount))

    def spelt(self, cards):
        return self.between_cards.join(cards)

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        sums = {"added": self.sum(added or 0), "to": self.sum(to or 0), "by": self.sum(by or 0)}
        words = self.verbs.get(verb, f"{verb}s").format(**sums)
        return f"{name}{self.gap}{words}{self.all_in * all_in}"

    def posting(self):
        for post in self.hand.posts:
            yield post.player + self.gap + self.posts[post.kind].format(self.sum(post.amount))

    def play(self):
        for name, cards in self.hand.dealt.items():
            yield self.dealt.format(name, self.spelt(cards))
        earlier = ()
        for e in self.hand.play:
            if isinstance(e, Action):
                yield self.says(e.player, e.verb, e.added, e.to, e.by, e.all_in)
            else:
                yield self.street(e.street, earlier, e.cards)
                earlier += e.cards
        for name, amount in self.hand.refunds.items() if self.refund else ():
            yield self.refund.format(name, self.sum(amount))

    def street(self, name, earlier, cards):
        before = f"[{self.spelt(earlier)}] " * bool(earlier)
        return f"*** {name.upper()} *** {before}[{self.spelt(cards)}]"

    def showing(self):
        shown = [event for event in self.hand.showdown if isinstance(event, Show)]
        return [self.shows.format(event.player, self.spelt(event.cards)) for event in shown]

    def seating(self, template):
        return [template.format(s.number, s.name, self.sum(s.stack)) for s in self.seats]

    def won(self, with_refunds=False):
        """Each winner's total."""
        hand = self.hand
        back = hand.refunds if with_refunds else {}
        sums = {seat.name: hand.won(seat.name) + back.get(seat.name, 0) for seat in self.seats}
        return {name: amount for name, amount in sums.items() if amount}


class Winamax(Layout):
    money, refund = "{}€", ""
    verbs = Layout.verbs | {RAISE: "raises {by} to {to}"}

    def lines(self):
        hand, won = self.hand, self.won(with_refunds=True)
        game = f"{('Holdem', 'Omaha')[self.game]} {('no', 'pot')[self.limit]} limit"
        yield (
            f"Winamax Poker - CashGame - HandId: #41-{self.number}-1770404400 - {game} "
            f"({self.small}/{self.big}) - 2026/02/06 {self.clock} UTC"
        )
        yield f"Table: 'Arles' 9-max (real money) Seat #{hand.button} is the button"
        yield from [*self.seating("Seat {}: {} ({})"), "*** ANTE/BLINDS ***", *self.posting()]
        yield from ["*** PRE-FLOP ***", *self.play(), *self.showing()]
        yield from (f"{name} collected {self.sum(n)} from pot" for name, n in won.items())
        rake = f"Rake {self.sum(hand.audit.rake)}" if hand.audit.rake else "No rake"
        yield from ["*** SUMMARY ***", f"Total pot {self.sum(sum(won.values()))} | {rake}"]
        yield from [f"Board: [{self.spelt(self.board)}]"] * bool(self.board)
        for seat in [seat for seat in self.seats if seat.name in won]:
            yield f"Seat {seat.number}: {seat.name} won {self.sum(won[seat.name])}"


class Poker888(Layout):
    money, all_in, refund, between_cards = "[${}]", "", "", ", "
    verbs = Layout.verbs | {RAISE: "raises {added}"}
    dealt, shows = "Dealt to {} [ {} ]", "{} shows [ {} ]"

    def street(self, name, earlier, cards):
        return f"** Dealing {name} ** [ {self.spelt(cards)} ]"

    def lines(self):
        game = f"{('No', 'Pot')[self.limit]} Limit {('Holdem', 'Omaha')[self.game]}"
        yield f"#Game No : {self.number}"
        yield f"***** 888poker Hand History for Game {self.number} *****"
        yield f"{self.small[1:-1]}/{self.big[1:-1]} Blinds {game} - *** 06 02 2026 {self.clock}"
        yield from ["Table Bath 9 Max (Real Money)", f"Seat {self.hand.button} is the button"]
        yield f"Total number of players : {len(self.seats)}"
        yield from (f"Seat {s.number}: {s.name} ( ${figure(s.stack)} )" for s in self.seats)
        yield from [*self.posting(), "** Dealing down cards **", *self.play(), "** Summary **"]
        yield from self.showing()
        yield from (f"{name} collected [ ${figure(n)} ]" for name, n in self.won().items())


class OlderParty(Poker888):
    money = "[${} USD]"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        plain = super().says(name, verb, added, to, by)
        return f"{name} is all-In  {self.sum(added)}" if all_in else plain

    def street(self, name, earlier, cards):
        return super().street(name.title(), earlier, cards)

    def lines(self):
        game = ("NL ", "PL ")[self.limit] + ("Texas Hold'em", "Omaha")[self.game]
        yield f"***** Hand History for Game {self.number} *****"
        stakes = f"{self.small[1:-5]}/{self.big[1:-1]}"
        yield f"{stakes} {game} - Friday, February 06, {self.clock} EST 2026"
        yield from ["Table Cork (Real Money)", f"Seat {self.hand.button} is the button"]
        yield f"Total number of players : {len(self.seats)}/9"
        yield from (f"Seat {s.number}: {s.name} ( ${figure(s.stack)} USD )" for s in self.seats)
        yield from (f"{line}." for line in self.posting())
        yield from ["** Dealing down cards **", *self.play(), *self.showing()]
        yield from (f"{name} wins ${figure(n)} USD" for name, n in self.won(True).items())


class Party(Poker888):
    money = "({})"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        line = super().says(name, verb, added, to, by)
        return f"{name} raises {figure(added)} to {figure(to)}" if verb == RAISE else line

    def street(self, name, earlier, cards):
        return f"** Dealing {name.title()} ** :  [ {self.spelt(cards)} ]"

    def lines(self):
        hand, won = self.hand, self.won(with_refunds=True)
        game = f"{('Texas Holdem', 'Omaha')[self.game]} Game Table ({('NL', 'PL')[self.limit]})"
        yield f"***** Hand History For Game {self.number}k3x *****"
        yield f"{self.small[1:-1]}/{self.big[1:-1]} {game} - Fri Feb 06 {self.clock} EST 2026"
        yield f"Table Cork (Real Money) -- Seat {hand.button} is the button"
        yield f"Total number of players : {len(self.seats)}/9"
        yield from [*self.seating("Seat {}: {} {}"), *self.posting(), "** Dealing down cards **"]
        yield from [*self.play(), "** Summary **"]
        yield f"Main Pot: {figure(hand.pot - hand.audit.rake)} Rake: {figure(hand.audit.rake)}"
        yield from [f"Board: [ {self.spelt(self.board)} ]"] * bool(self.board)
        shown = {e.player: e.cards for e in hand.showdown if isinstance(e, Show)}
        for player in hand.audit.players:
            name, bet = player.name, player.paid + hand.refunds.get(player.name, 0)
            net = won.get(name, 0) - bet
            result = f"net +{figure(net)}" if net >= 0 else f"lost {figure(-net)}"
            taken = f"bet {figure(bet)}, collected {figure(won[name])}, " if name in won else ""
            cards = f"[ {self.spelt(shown[name])} ]" if name in shown else ""
            result = result if bet or taken else "didn't bet (folded)"
            yield f"{name} balance {figure(player.seat.stack + net)}, {taken}{result}{cards}"


class Ignition(Layout):
    gap, all_in = " : ", ""
    posts = {ANTE: "Ante chip {}", SMALL_BLIND: "Small Blind {}", BIG_BLIND: "Big blind {}"}
    verbs = {
        CALL: "Calls {added}",
        BET: "Bets {added}",
        RAISE: "Raises {added} to {to}",
        "fold": "Folds",
        "check": "Checks",
    }
    refund = "{} : Return uncalled portion of bet {}"
    dealt = "{} : Card dealt to a spot [{}]"

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        line = super().says(name, verb, added, to, by)
        if all_in and verb == RAISE:
            return line.replace(" : Raises", " : All-in(raise)")
        return f"{name} : All-in {self.sum(added)}" if all_in else line

    def lines(self):
        hand = self.hand
        game = f"{('HOLDEM', 'OMAHA')[self.game]} {('No', 'Pot')[self.limit]} Limit"
        yield f"Ignition Hand #{self.number} TBL#505 {game} - 2026-02-06 {self.clock}"
        yield from [
            *self.seating("Seat {}: {} ({} in chips)"),
            *self.posting(),
            "*** HOLE CARDS ***",
        ]
        for player in hand.audit.players:
            if player.cards and player.name not in hand.dealt:
                yield self.dealt.format(player.name, self.spelt(player.cards))
        yield from self.play()
        for event in hand.showdown:
            cards = self.spelt(hand.cards_of(event.player)).replace("??", "").strip()
            yield f"{event.player} : " + (
                "Showdown" if isinstance(event, Show) else f"Mucks [{cards}]"
            )
        yield from (f"{name} : Hand result {self.sum(n)}" for name, n in self.won().items())
        yield from ["*** SUMMARY ***", f"Total Pot({self.sum(hand.pot)})"]
        yield from [f"Board [{self.spelt(self.board)}]"] * bool(self.board)


class Wpn(Layout):
    posts = Layout.posts | {
        SMALL_BLIND: "posts the small blind {}",
        BIG_BLIND: "posts the big blind {}",
    }

    def lines(self):
        hand, rake = self.hand, self.hand.audit.rake
        game = f"{('Holdem', 'Omaha')[self.game]}({('No', 'Pot')[self.limit]} Limit)"
        stakes = f"{self.small}/{self.big}"
        yield f"Hand #{self.number} - {game} - {stakes} - 2026/02/06 {self.clock} UTC"
        yield f"Dover 9-max Seat #{hand.button} is the button"
        yield from [*self.seating("Seat {}: {} ({})"), *self.posting(), "*** HOLE CARDS ***"]
        yield from [*self.play(), *self.showing()]
        won = {name: self.sum(amount) for name, amount in self.won().items()}
        if hand.showdown:
            yield from (f"{name} collected {amount} from main pot" for name, amount in won.items())
        yield "*** SUMMARY ***"
        yield f"Total pot {self.sum(hand.pot - rake)} | Rake {self.sum(rake)} | JP Fee $0.00"
        yield from [f"Board [{self.spelt(self.board)}]"] * bool(self.board)
        for seat in [seat for seat in self.seats if seat.name in won and not hand.showdown]:
            yield f"Seat {seat.number}: {seat.name} did not show and won {won[seat.name]}"


class OlderWpn(Layout):
    money, refund = "({})", "Uncalled bet {1} returned to {0}"
    posts = {
        ANTE: "ante {}",
        SMALL_BLIND: "has small blind {}",
        BIG_BLIND: "has big blind {}",
        STRADDLE: "straddle {}",
    }
    verbs = Poker888.verbs

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        plain = super().says(name, verb, added, to, by)
        return f"Player {name} allin {self.sum(added)}" if all_in else f"Player {plain}"

    def street(self, name, earlier, cards):
        return super().street(name, earlier, cards).replace("*** [", "***: [")

    def lines(self):
        hand, won = self.hand, self.won()
        if self.game != self.limit:
            raise InexpressibleError("a structure that goes without saying")
        game = ("Hold'em", "Omaha")[self.game]
        yield f"Game started at: 2016/2/6 {self.clock}"
        yield f"Game ID: {self.number} {self.small[1:-1]}/{self.big[1:-1]} Dover ({game})"
        yield from [f"Seat {hand.button} is the button", *self.seating("Seat {}: {} {}.")]
        yield from (f"Player {line}" for line in self.posting())
        for name, cards in hand.dealt.items():
            yield from (f"Player {name} received card: [{card}]" for card in cards)
        yield from (line for line in self.play() if not line.startswith("Dealt to "))
        yield "------ Summary ------"
        yield f"Pot: {figure(hand.pot - hand.audit.rake)}. Rake {figure(hand.audit.rake)}"
        shown = {e.player: e.cards for e in hand.showdown if isinstance(e, Show)}
        for player in hand.audit.players:
            name, got = player.name, won.get(player.name, 0)
            cards = (
                f"shows: [{self.spelt(shown[name])}]" if name in shown else "does not show cards"
            )
            net = f"{'Wins' if got >= player.paid else 'Loses'}: {figure(abs(got - player.paid))}"
            yield (
                f"{'*' * bool(got)}Player {name} {cards}. Bets: {figure(player.paid)}. "
                f"Collects: {figure(got)}. {net}."
            )
        yield f"Game ended at: 2016/2/6 {self.clock}"


class CoinPoker(Layout):
    money, gap, refund, shows = "₮{}", ": ", "{}: RETURN {}", "{}: shows [{}]"
    posts = Layout.posts | {STRADDLE: "STRADDLE {}"}
    verbs = Winamax.verbs

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        plain = super().says(name, verb, added, to, by)
        return f"{name}: ALLIN {self.sum(added)}" if all_in else plain

    def lines(self):
        hand = self.hand
        if self.game != self.limit:
            raise InexpressibleError("this game")
        game = f"{('NLH', 'PLO')[self.game]} ({self.small}/{self.big})"
        yield f"CoinPoker Hand #{self.number}: {game} 2026/02/06 {self.clock} CET"
        yield f"Table '2051' 9-max Seat #{hand.button} is the button"
        yield from [
            *self.seating("Seat {}: {} ({} in chips)"),
            *self.posting(),
            "*** HOLE CARDS ***",
        ]
        yield from [*self.play(), "*** SHOWDOWN ***", *self.showing()]
        yield from (f"{a.player} collected {self.sum(a.amount)} from pot" for a in hand.awards)
        yield "*** SUMMARY ***"
        yield f"Total pot {self.sum(hand.pot)} | Rake {self.sum(hand.audit.rake)}"
        yield from ["Hand was run once", f"Board [ {self.spelt(self.board)} ]"]


class IPoker(Layout):
    money, refund = "€{}", ""
    posts = {ANTE: 15, SMALL_BLIND: 1, BIG_BLIND: 2}
    verbs = {"fold": 0, CALL: 3, "check": 4, BET: 5, RAISE: 23}

    def action(self, name, kind, amount):
        return (
            f'<action no="0" player={quoteattr(name)} sum="{self.sum(amount or 0)}" type="{kind}"/>'
        )

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        kind = 7 if all_in else self.verbs[verb]
        return self.action(name, kind, to if kind == 23 else added)

    def spelt(self, cards):
        return " ".join(card[1].upper() + card[0].replace("T", "10") for card in cards)

    def street(self, name, earlier, cards):
        return f'</round><round no="0"><cards type="{name.title()}">{self.spelt(cards)}</cards>'

    def lines(self):
        return numbered(list(self.elements()))

    def elements(self):
        hand, won = self.hand, self.won()
        game = (
            f"{('Holdem', 'Omaha')[self.game]} {('NL', 'PL')[self.limit]} {self.small}/{self.big}"
        )
        yield '<session sessioncode="61"><general><client_version>25.1.1.9</client_version>'
        yield f"<mode>real</mode><gametype>{game}</gametype><tablename>Elm</tablename></general>"
        yield f'<game gamecode="{self.number}">'
        yield f"<general><startdate>2026-02-06 {self.clock}</startdate><players>"
        for s in self.seats:
            yield (
                f'<player seat="{s.number}" name={quoteattr(s.name)} chips="{self.sum(s.stack)}" '
                f'dealer="{int(s.number == hand.button)}" win="{self.sum(won.get(s.name, 0))}"/>'
            )
        yield '</players></general><round no="0">'
        yield from (self.action(p.player, self.posts[p.kind], p.amount) for p in hand.posts)
        yield '</round><round no="0">'
        for p in [player for player in hand.audit.players if player.cards]:
            yield f'<cards type="Pocket" player={quoteattr(p.name)}>{self.spelt(p.cards)}</cards>'
        yield from (line for line in self.play() if not line.startswith("Dealt to "))
        yield "</round></game></session>"


def numbered(lines):
    """iPoker's rounds and actions, in the order in which they stand."""
    counts = {"round": count(), "action": count(1)}
    pattern = re.compile(r'<(round|action)([^<>]*?) no="\d+"')
    return [
        pattern.sub(lambda m: f'<{m[1]}{m[2]} no="{next(counts[m[1]])}"', line) for line in lines
    ]


class PokerNowJson(Layout):
    posts = {SMALL_BLIND: 3, BIG_BLIND: 2, ANTE: 1, STRADDLE: 6}
    verbs = {"check": 0, CALL: 7, BET: 8, RAISE: 8, "fold": 11}

    def event(self, kind, name, **facts):
        seat = {"seat": self.seat_of[name]} if name else {}
        return {"at": 1770404400000, "payload": {"type": kind, **seat, **facts}}

    def says(self, name, verb, added=0, to=0, by=0, all_in=False):
        facts = {"value": to} if verb in (CALL, BET, RAISE) else {}
        return json.dumps(
            self.event(self.verbs[verb], name, **facts, **{"allIn": True} if all_in else {})
        )

    def lines(self):
        hand, stakes = self.hand, self.hand.record.stakes
        if self.game != self.limit:
            raise InexpressibleError("this game")
        self.seat_of = {seat.name: seat.number for seat in self.seats}
        events = [self.event(self.posts[p.kind], p.player, value=p.amount) for p in hand.posts]
        for e in hand.play:
            if isinstance(e, Board):
                turn = ("flop", "turn", "river").index(e.street) + 1
                events.append(self.event(9, "", turn=turn, run=1, cards=e.cards))
            else:
                events.append(
                    json.loads(self.says(e.player, e.verb, e.added, e.to, e.by, e.all_in))
                )
        events += [self.event(16, name, value=amount) for name, amount in hand.refunds.items()]
        events += [
            self.event(12, e.player, cards=e.cards) for e in hand.showdown if isinstance(e, Show)
        ]
        events += [self.event(10, award.player, value=award.amount) for award in hand.awards]
        straddlers = [self.seat_of[post.player] for post in hand.posts if post.kind == STRADDLE]
        yield json.dumps(
            {
                "id": f"h{self.number}",
                "number": hand.number,
                "gameType": ("th", "omaha")[self.game],
                "cents": True,
                "smallBlind": stakes.small_blind,
                "bigBlind": stakes.big_blind,
                "ante": stakes.ante or None,
                "straddleSeat": (*straddlers, None)[0],
                "dealerSeat": hand.button,
                "startedAt": 1770404400000 + 60_000 * int(hand.number),
                "bombPot": False,
                "players": [
                    {
                        "id": f"id{s.name.encode().hex()}",
                        "seat": s.number,
                        "name": s.name,
                        "stack": s.stack,
                    }
                    for s in self.seats
                ],
                "events": events,
            },
            ensure_ascii=False,
        )


def json_download(hands):
    return f'{{"gameId":"pglSample","hands":[{",".join(hand.strip() for hand in hands)}]}}'


LAYOUTS = {
    "winamax": Winamax,
    "888poker": Poker888,
    "partypoker": Party,
    "partypoker, older": OlderParty,
    "ignition": Ignition,
    "wpn": Wpn,
    "wpn, older": OlderWpn,
    "ipoker": IPoker,
    "coinpoker": CoinPoker,
    "pokernow, JSON": PokerNowJson,
}
