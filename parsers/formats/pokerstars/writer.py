"""Writing hands in PokerStars' layout, which most trackers import."""

from collections.abc import Iterator
from datetime import datetime
from typing import Final
from zoneinfo import ZoneInfo

from handaudit.engine.audit import PlayerResult
from handaudit.engine.core.cards import UNKNOWN, Cards, spell
from handaudit.engine.core.games import STREETS, is_omaha
from handaudit.engine.core.money import format_machine
from handaudit.engine.core.wording import counted
from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, POT_LIMIT_PREFLOP
from handaudit.parsers.common.notation import CURRENCIES
from handaudit.parsers.common.originals import mark_of
from handaudit.parsers.common.transcript import GUN_FIRST, Transcript, digits_of
from handaudit.parsers.common.zones import EASTERN, UNDATED
from handaudit.parsers.errors import InexpressibleError
from handaudit.parsers.formats.pokerstars.lines import STUD_STREETS

_STRUCTURES: Final = {
    NO_LIMIT: "No Limit",
    POT_LIMIT: "Pot Limit",
    FIXED_LIMIT: "Limit",
    POT_LIMIT_PREFLOP: "Pot Limit Pre-Flop, No Limit Post-Flop",
}
_SIGNS: Final = {code: sign for sign, code in CURRENCIES.items()} | {"CAD": "$", "AUD": "$"}
_NOT_AWARDED: Final = " (pot not awarded as player cashed out)"
_RUNS: Final = ("FIRST", "SECOND", "THIRD")
_GAMES: Final = {
    "holdem": "Hold'em",
    "short-deck": "6+ Hold'em",
    "stud": "7 Card Stud",
    "stud-hi-lo": "7 Card Stud Hi/Lo",
    "razz": "Razz",
    "five-card-draw": "5 Card Draw",
    "2-7-single-draw": "Single Draw 2-7 Lowball",
    "2-7-triple-draw": "Triple Draw 2-7 Lowball",
    "badugi": "Badugi",
}
_STUD_TITLES: Final = {street: title for title, street in STUD_STREETS.items()}
_AFTER_DRAWS: Final = {
    "draw": "",
    "first draw": "1st ",
    "second draw": "2nd ",
    "third draw": "3rd ",
}
_BOARD_BEFORE: Final = {"flop": 0, "turn": 3, "river": 4}


class PokerStarsWriter:
    """Writes each hand as PokerStars would have printed it."""

    def write(self, hand: Transcript) -> str:
        hand.refuse(
            *("Buying the River", "Fluffer", "a payment beside the pot", "a bomb pot"),
            *("money added by the house", "two boards from the start", "an unknown stack"),
            *("up-cards or draws that are not logged", "spread-limit betting", "a button ante"),
            GUN_FIRST,
        )
        if hand.record.stakes.button_blind:
            hand.refuse("a cap on the betting")
        if hand.record.game not in _GAMES and not is_omaha(hand.record.played):
            raise InexpressibleError(hand.record.played.title)
        if len(hand.audit.boards) > len(_RUNS):
            raise InexpressibleError("more than three boards")
        return "\n".join([*_Hand(hand).lines(), ""])

    def append(self, text: str) -> str:
        return f"{text}\n\n"


def _time(when: datetime | None) -> str:
    """The time is given in the players' own zone, and then in the site's."""
    eastern = UNDATED if when is None else when.astimezone(ZoneInfo(EASTERN))
    site_time = f"{_clock(eastern)} ET"
    if when is None or when.utcoffset() == eastern.utcoffset():
        return site_time
    letters = when.tzname() or ""
    return f"{_clock(when)} {letters if letters.isalpha() else 'CUST'} [{site_time}]"


def _clock(when: datetime) -> str:
    """It is `2026/03/06 19:42:00`, without the cost of `strftime`."""
    return f"{when.date().isoformat().replace('-', '/')} {when.time().isoformat('seconds')}"


def _pot_name(number: int | None, side_pots: int) -> str:
    if number is None:
        return "pot"
    if number == 0:
        return "main pot"
    return f"side pot-{number}" if side_pots > 1 else "side pot"


def _as_the_site_posts(hand: Transcript) -> list[ev.Post]:
    """The site has no dead blind: only a second small blind, or both blinds in one post."""
    posts = [post for post in hand.posts if post.kind != ev.DEAD]
    for dead in [post for post in hand.posts if post.kind == ev.DEAD]:
        if dead.amount != hand.record.stakes.small_blind:
            raise InexpressibleError("a dead post that is not a small blind")
        live = next((p for p in posts if p.player == dead.player and p.kind == ev.BIG_BLIND), None)
        if live is None:
            posts.append(ev.Post(dead.line, dead.player, ev.SMALL_BLIND, dead.amount, dead.all_in))
        else:
            both = (live.amount or 0) + (dead.amount or 0)
            all_in = live.all_in or dead.all_in
            posts[posts.index(live)] = ev.Post(live.line, live.player, ev.BOTH_BLINDS, both, all_in)
    return posts


class _Hand:
    def __init__(self, hand: Transcript) -> None:
        self._hand = hand
        self._record = hand.record
        self._sign = _SIGNS.get(hand.record.currency or "", "")
        self._folded_on: dict[str, str] = {}
        self._stud = not hand.record.played.has_button
        self._draw = hand.record.played.has_draws
        self._seen: dict[str, Cards] = {}
        # `_where` is how the summary names the round that is being written.
        if self._stud:
            self._first_heading, self._where = "3rd STREET", "on the 3rd Street"
        elif self._draw:
            self._first_heading, self._where = "DEALING HANDS", "before the Draw"
        else:
            self._first_heading, self._where = "HOLE CARDS", "before Flop"

    def _money(self, amount: int | None) -> str:
        return self._sign + format_machine(amount or 0)

    def lines(self) -> Iterator[str]:
        yield from self._heading()
        yield from self._posts()
        yield from self._play()
        if self._hand.audit.finished:
            yield from self._ending()
            yield from self._summary()
        # Trackers pass over chat, and no real chat comes after the summary.
        yield f'handaudit [observer] said, "{mark_of(self._record)}"'

    def _game(self) -> str:
        game = self._record.played
        if game.must_use is None:
            return _GAMES[game.name]
        cards = f"{game.hole_cards} Card " if game.hole_cards > 4 else ""
        return f"{cards}Omaha Hi/Lo" if game.low else f"{cards}Omaha"

    def _stakes(self) -> str:
        stakes, money = self._record.stakes, self._money
        sizes = f"{money(stakes.small_blind)}/{money(stakes.big_blind)}"
        if stakes.button_blind:
            ante = max((p.amount or 0 for p in self._hand.posts if p.kind == ev.ANTE), default=0)
            sizes = f"Button Blind {money(stakes.big_blind)} - Ante {money(ante)}"
        elif stakes.structure == FIXED_LIMIT:
            sizes = f"{money(stakes.small_bet)}/{money(stakes.big_bet)}"
        cap = "" if stakes.cap is None else f" - {money(stakes.cap)} Cap -"
        return f"({sizes}{cap}{f' {self._record.currency}' if self._record.currency else ''})"

    def _heading(self) -> Iterator[str]:
        hand, record = self._hand, self._record
        game = f"{self._game()} {_STRUCTURES[record.stakes.structure]}"
        what = f" {game} {self._stakes()}"
        if record.tournament is not None:
            event = (
                record.tournament
                if record.tournament.isdecimal()
                else digits_of(record.tournament, 10)
            )
            what = f"Tournament #{event}, Freeroll {game} - Level I {self._stakes()}"
        number = "".join(filter(str.isdecimal, hand.unique_number()))
        yield f"PokerStars Hand #{number}: {what} - {_time(hand.when)}"
        size = record.table_size or max(hand.button, *(seat.number for seat in record.seats))
        button = "" if self._stud else f" Seat #{hand.button} is the button"
        yield f"Table '{hand.table}' {size}-max{button}"
        for seat in sorted(record.seats, key=lambda seat: seat.number):
            if seat.dealt_in:
                yield f"Seat {seat.number}: {seat.name} ({self._money(seat.stack)} in chips)"

    def _posts(self) -> Iterator[str]:
        for post in _as_the_site_posts(self._hand):
            kind: str = {ev.ANTE: "the ante", ev.BOTH_BLINDS: "small & big blinds"}.get(
                post.kind, post.kind
            )
            if post.kind == ev.BIG_BLIND and self._record.stakes.button_blind:
                kind = "button blind"
            amount = self._money(post.amount) + self._all_in(post.all_in)
            yield f"{post.player}: posts {kind} {amount}"
        yield f"*** {self._first_heading} ***"
        for name, cards in self._hand.dealt.items():
            yield from self._dealt(name, cards[-1:] if self._stud and UNKNOWN in cards else cards)

    def _dealt(self, name: str, cards: Cards) -> Iterator[str]:
        """The site repeats the cards that it has shown before."""
        if UNKNOWN not in cards:
            earlier = self._seen.get(name, ())
            self._seen[name] = earlier + cards
            yield f"Dealt to {name} {f'[{spell(earlier)}] ' if earlier else ''}[{spell(cards)}]"

    def _discards(self, draw: ev.Draw) -> Iterator[str]:
        name, named = draw.player, bool(draw.cards) and UNKNOWN not in draw.cards
        if not draw.count:
            yield f"{name}: stands pat"
            return
        kept = [card for card in self._seen.get(name, ()) if named and card not in draw.cards]
        self._seen[name] = tuple(kept)
        cards = f" [{spell(draw.cards)}]" if named else ""
        yield f"{name}: discards {counted(draw.count, 'card')}{cards}"
        later = self._hand.play[self._hand.play.index(draw) :]
        new = next(event for event in later if isinstance(event, ev.Dealt) and event.player == name)
        yield from self._dealt(name, new.cards)

    @staticmethod
    def _all_in(all_in: bool) -> str:
        return " and is all-in" if all_in else ""

    def _play(self) -> Iterator[str]:
        """An uncalled bet goes back as soon as the betting is over."""
        hand, end = self._hand, self._hand.end_of_betting()
        yield from self._events(hand.play[:end])
        for name, amount in hand.refunds.items():
            yield f"Uncalled bet ({self._money(amount)}) returned to {name}"
        yield from self._events(hand.play[end:])

    def _events(self, play: list[ev.Action | ev.Board | ev.Dealt | ev.Draw]) -> Iterator[str]:
        for event in play:
            if isinstance(event, ev.Board):
                self._where, heading = self._round(event)
                yield from heading
            elif isinstance(event, ev.Draw):
                yield from self._discards(event)
            elif isinstance(event, ev.Dealt):
                if self._stud:
                    yield from self._dealt(event.player, event.cards)
            else:
                if event.verb == ev.FOLD:
                    self._folded_on[event.player] = self._where
                yield f"{event.player}: {self._action(event)}{self._all_in(event.all_in)}"

    def _action(self, action: ev.Action) -> str:
        if action.verb == ev.RAISE:
            return f"raises {self._money(action.by)} to {self._money(action.to)}"
        if action.verb == ev.BRING_IN:
            return f"brings in for {self._money(action.added)}"
        if action.verb in (ev.BET, ev.CALL):
            return f"{action.verb}s {self._money(action.added)}"
        return f"{action.verb}s"

    def _round(self, event: ev.Board) -> tuple[str, list[str]]:
        """How the summary names the round, and its heading. A single draw has none."""
        if self._stud:
            title = _STUD_TITLES[event.street]
            shared = f" [{spell(event.cards)}]" if event.cards else ""
            where = "River" if title == "RIVER" else title.replace("STREET", "Street")
            return f"on the {where}", [f"*** {title} ***{shared}"]
        if self._draw:
            which = _AFTER_DRAWS[event.street]
            return f"after the {which}Draw", [f"*** {event.street.upper()} ***"] if which else []
        return f"on the {event.street.title()}", [self._street(event)]

    def _street(self, event: ev.Board) -> str:
        boards = self._hand.audit.boards
        run_again = any(
            isinstance(e, ev.Board) and e.board and e.street == event.street
            for e in self._hand.play
        )
        run = f"{_RUNS[event.board]} " if run_again else ""
        earlier = (
            boards[event.board][: _BOARD_BEFORE[event.street]] if event.street in STREETS else ()
        )
        cards = [f"[{spell(cards)}]" for cards in (earlier, event.cards) if cards]
        return f"*** {run}{event.street.upper()} *** {' '.join(cards)}"

    def _ending(self) -> Iterator[str]:
        hand = self._hand
        if any(player.showdown for player in hand.audit.players):
            yield "*** SHOW DOWN ***"
        for event in hand.showdown:
            if isinstance(event, ev.Show):
                name = self._hand_name(event.player)
                yield f"{event.player}: shows [{spell(event.cards)}]{f' ({name})' if name else ''}"
            else:
                yield f"{event.player}: mucks hand"
        sides = len(hand.audit.pots) - 1
        for award in reversed(hand.awards):
            if award.player not in hand.cash_outs:
                pot = _pot_name(award.pot, sides)
                yield f"{award.player} collected {self._money(award.amount)} from {pot}"
        for name, amount in hand.cash_outs.items():
            yield f"{name} cashed out the hand for {self._money(amount)}"

    def _hand_name(self, name: str) -> str:
        contests = [c for pot in self._hand.audit.pots for c in pot.contests if name in c.values]
        made = {c.low: c.order.name(c.values[name]) for c in reversed(contests)}
        return f"HI: {made[False]}; LO: {made[True]}" if len(made) > 1 else made.get(False, "")

    def _summary(self) -> Iterator[str]:
        hand, audit = self._hand, self._hand.audit
        yield "*** SUMMARY ***"
        fees = f" | Jackpot {self._money(hand.fees)}" if hand.fees else ""
        rake = self._money(audit.rake - hand.fees)
        yield f"Total pot {self._money(hand.pot)} | Rake {rake}{fees}"
        if len(audit.boards) > 1:
            yield f"Hand was run {'twice' if len(audit.boards) == 2 else 'three times'}"
        for run, board in zip(_RUNS, audit.boards, strict=False):
            if board:
                title = f"{run} Board" if len(audit.boards) > 1 else "Board"
                yield f"{title} [{spell(board)}]"
        for player in sorted(audit.players, key=lambda player: player.seat.number):
            roles = {"SB": " (small blind)", "BB": " (big blind)"}
            button = " (button)" if player.seat.number == hand.button else ""
            who = f"{player.name}{button}{roles.get(player.position, '')}"
            yield f"Seat {player.seat.number}: {who} {self._outcome(player)}".rstrip()

    def _outcome(self, player: PlayerResult) -> str:
        hand, name = self._hand, player.name
        if name in self._folded_on and not hand.won(name):
            return f"folded {self._folded_on[name]}"
        won = hand.won(name)
        event = next((event for event in hand.showdown if event.player == name), None)
        cards: Cards = event.cards if event else ()
        if isinstance(event, ev.Muck):
            return f"mucked [{spell(cards)}]" if cards else "mucked"
        if event is not None and player.showdown:
            result = f"won ({self._money(won)})" if won else "lost"
            made = self._hand_name(name)
            sold = _NOT_AWARDED if won and name in hand.cash_outs else ""
            return f"showed [{spell(cards)}] and {result}{f' with {made}' if made else ''}{sold}"
        return f"collected ({self._money(won)})" if won and name not in hand.cash_outs else ""
