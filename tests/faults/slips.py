"""Faults made by editing a legal hand, so that the rest of the log is as it was.

Each planter yields every fault that it could make: the lines, and the index of the faulty one.
"""

import re
from itertools import pairwise

from handaudit.engine.core.cards import UNKNOWN
from handaudit.engine.core.games import GAMES
from handaudit.engine.record import events as ev
from handaudit.engine.settlement.pots import winners_of

PLANTERS = {}
_WAGERS = (ev.BET, ev.RAISE)


def plants(code):
    return lambda planter: PLANTERS.setdefault(code, planter)


def put(subject, at, line):
    if line is not None and line != subject.lines[at]:
        yield [*subject.lines[:at], line, *subject.lines[at + 1 :]], at


def insert(subject, at, *lines):
    return [*subject.lines[:at], *lines, *subject.lines[at:]], at


def _events(subject, kind):
    return [(subject.index(e.line), e) for e in subject.audit.record.events if isinstance(e, kind)]


def _actions(subject):
    steps = [
        s for s in subject.audit.steps if isinstance(s.event, ev.Action) and s.verb and s.choices
    ]
    return [(subject.index(step.event.line), step) for step in steps]


def _game(subject):
    return GAMES[subject.audit.record.game]


def _stud_openings(subject):
    """The first action of each street, by its index."""
    firsts = {step.street: (at, step) for at, step in reversed(_actions(subject))}
    return {} if _game(subject).has_button else dict(firsts.values())


def _chip(subject):
    amounts = [step.added for step in subject.audit.steps]
    return 100 if all(amount % 100 == 0 for amount in amounts) else 1


def _off(rng, subject, amount):
    """A figure that is a little or a lot wrong, and still positive."""
    chip = _chip(subject)
    wrong = [
        amount + chip,
        amount - chip,
        amount + 10 * chip,
        2 * amount,
        amount // 2 // chip * chip,
    ]
    return rng.choice([other for other in wrong if 0 < other != amount])


def _wager(subject, step, total, all_in=False, by_error=0):
    """This player bets or raises to a total, in place of what they did."""
    name = step.event.player
    before = step.bets[name] - step.added
    price = before + step.choices.to_call
    verb = ev.BET if step.choices.opens else ev.RAISE
    return subject.says(name, verb, total - before, total, total - price + by_error, all_in)


def _reach(step):
    name = step.event.player
    return step.bets[name] + step.stacks[name]


@plants("out-of-turn")
def _swap(subject, rng):
    for (first, one), (second, other) in pairwise(_actions(subject)):
        if one.street == other.street and first not in _stud_openings(subject):
            lines = list(subject.lines)
            lines[first], lines[second] = lines[second], lines[first]
            yield lines, first


@plants("inactive-player")
def _act_again(subject, rng):
    for at, step in _actions(subject):
        for name in {*step.out, *step.all_in} - {step.event.player}:
            yield insert(subject, at, subject.says(name, ev.CHECK))


@plants("illegal-check")
def _check(subject, rng):
    for at, step in _actions(subject) if subject.states_calls else []:
        if step.choices.to_call and step.verb in (ev.FOLD, ev.CALL):
            yield from put(subject, at, subject.says(step.event.player, ev.CHECK))


@plants("wrong-call")
def _miscall(subject, rng):
    for at, step in _actions(subject) if subject.states_calls else []:
        name, wrong = step.event.player, _off(rng, subject, step.added or 1)
        # A dealer's call of the round's total is ambiguous, and accuses nobody.
        if step.verb == ev.CALL and step.bets[name] != wrong < step.added + step.stacks[name]:
            total = step.bets[name] - step.added + wrong
            # Against a big blind that was posted short, anything up to the whole of it is a call.
            posted = max([0, *(bet for other, bet in step.bets.items() if other != name)])
            if not posted <= total <= subject.audit.record.stakes.big_blind:
                yield from put(subject, at, subject.says(name, ev.CALL, wrong, total))


@plants("bet-too-small")
def _too_small(subject, rng):
    chip = _chip(subject)
    for at, step in _actions(subject):
        if step.verb in _WAGERS and step.choices.raises:
            price = step.bets[step.event.player] - step.added + step.choices.to_call
            # Under the least that any house allows, as some formats do not say whose rules applied.
            least = min(step.choices.raises[0], price + subject.audit.record.stakes.small_bet)
            if least - price > chip:
                total = rng.randrange(price + chip, least, chip)
                yield from put(subject, at, _wager(subject, step, total))


@plants("bet-too-large")
def _too_large(subject, rng):
    for at, step in _actions(subject):
        if step.verb in _WAGERS and step.choices.raises:
            total = step.choices.raises[1] + _chip(subject) * rng.choice([1, 5, 20])
            # Some houses count the small blind as a big one.
            total += subject.audit.record.stakes.big_blind * subject.audit.rules.any_known_house
            if total + 100 < _reach(step):
                yield from put(subject, at, _wager(subject, step, total))


@plants("over-stack")
def _over_stack(subject, rng):
    for at, step in _actions(subject):
        if step.verb in _WAGERS:
            total = _reach(step) + _chip(subject) * rng.choice([1, 5, 50])
            yield from put(subject, at, _wager(subject, step, total))


@plants("amount-mismatch")
def _disagree(subject, rng):
    for at, step in _actions(subject):
        name = step.event.player
        others = [n for n in step.stacks if n not in step.out and n != name]
        covers = all(step.stacks[n] + step.bets[n] <= step.bets[name] for n in others)
        if step.verb in _WAGERS and step.stacks[name] and not covers and name not in step.all_in:
            yield from put(subject, at, _wager(subject, step, step.bets[name], all_in=True))
        if step.verb == ev.RAISE and step.event.by and step.stacks[name]:
            line = _wager(subject, step, step.bets[name], by_error=_chip(subject))
            yield from put(subject, at, line)


def _small_blind_unstated(record):
    """A site's fixed-limit header gives only the bets, so a third to two thirds of one is legal."""
    return record.stakes.structure == "fixed-limit" and record.format in ("pokerstars", "ggpoker")


def _stakes_from_the_posts(record):
    marks = {
        "ignition": "Level ",
        "ipoker": "<bigblind>|<gametype>[^<]*/",
        "partypoker": r"\d/\D?\d.* - ",
    }
    return record.format in marks and not re.search(marks[record.format], record.text)


@plants("wrong-blind")
def _wrong_blind(subject, rng):
    stacks = {player.name: player.seat.stack for player in subject.audit.players}
    record = subject.audit.record
    unstated = record.format in ("phh", "pokernow") or _stakes_from_the_posts(record)
    for at, post in [] if unstated else _events(subject, ev.Post):
        wrong = _off(rng, subject, post.amount or 1)
        if post.kind == ev.SMALL_BLIND and _small_blind_unstated(record):
            big = record.stakes.big_blind
            wrong = 2 * big if big <= 3 * wrong <= 2 * big else wrong
        if post.kind in (ev.SMALL_BLIND, ev.BIG_BLIND) and 3 * post.amount < stacks[post.player]:
            if wrong < stacks[post.player] // 2:
                yield from put(subject, at, subject.with_amount(at, post.amount, wrong))
    posts = [(at, post) for at, post in _events(subject, ev.Post) if post.kind != ev.ANTE]
    if unstated and record.format != "phh" and len(posts) == 2 and not posts[1][1].all_in:
        # Its logs do not state the blinds, so the fault is one from the wrong seat.
        at, big = posts[1]
        for name in set(stacks) - {posts[0][1].player, big.player}:
            yield from put(subject, at, subject.with_player(subject.lines[at], big.player, name))


@plants("early-card")
def _early_card(subject, rng):
    last_actions = {at for at, _ in _actions(subject)}
    for at, board in _events(subject, ev.Board):
        if at - 1 in last_actions and not board.board and board.cards:
            lines = list(subject.lines)
            lines[at - 1], lines[at] = lines[at], lines[at - 1]
            yield lines, at - 1


@plants("missing-street")
def _missing_street(subject, rng):
    boards = _events(subject, ev.Board)
    if len(subject.audit.boards) == 1 and subject.audit.record.format != "phh":
        for (at, board), (following, _) in pairwise(boards):
            if board.street == "turn":
                yield [*subject.lines[:at], *subject.lines[following:]], at


def _card_lines(subject):
    """Each card, with the index of the line that first gives it."""
    first = {}
    for at, event in _events(subject, ev.Board | ev.Holding):
        for card in event.cards:
            first.setdefault(card, (at, event))
    return {card: place for card, place in first.items() if card != UNKNOWN}


@plants("duplicate-card")
def _duplicate(subject, rng):
    first = _card_lines(subject)
    for card, (at, event) in first.items():
        earlier = [other for other, (line, _) in first.items() if line < at]
        if earlier and isinstance(event, ev.Board if _game(subject).board_cards else ev.Dealt):
            twin = rng.choice(earlier)
            yield [subject.with_card(line, card, twin) for line in subject.lines], at


@plants("wrong-card-count")
def _lose_card(subject, rng):
    for at, event in _events(subject, ev.Board | ev.Dealt):
        first_deal = _game(subject).board_cards or all(at < act for act, _ in _actions(subject))
        if len(event.cards) > 1 and UNKNOWN not in event.cards and first_deal:
            yield from put(subject, at, subject.without_card(subject.lines[at], event.cards[-1]))


def _unseen_card(subject, rng):
    text = subject.join(subject.lines)
    deck = sorted(_game(subject).deck)
    return rng.choice([card for card in deck if subject.card(card) not in text])


@plants("card-mismatch")
def _other_cards(subject, rng):
    dealt = {e.player for _, e in _events(subject, ev.Dealt) if UNKNOWN not in e.cards}
    seen = {card for _, event in _events(subject, ev.Dealt) for card in event.cards}
    for at, event in _events(subject, ev.Show | ev.BoardRecap):
        recap = isinstance(event, ev.BoardRecap)
        if event.cards and (recap or event.player in dealt) and not subject.audit.record.fluffer:
            whole = recap or seen.issuperset(event.cards)
            line = subject.with_card(subject.lines[at], event.cards[0], _unseen_card(subject, rng))
            yield from put(subject, at, line) if whole else ()


def _misstated(subject, rng, kind):
    for at, claim in _events(subject, kind):
        if claim.amount:
            wrong = _off(rng, subject, claim.amount)
            yield from put(subject, at, subject.with_amount(at, claim.amount, wrong))


plants("wrong-refund")(lambda subject, rng: _misstated(subject, rng, ev.Refund))
plants("wrong-pot")(lambda subject, rng: _misstated(subject, rng, ev.PotTotal))


@plants("wrong-rake")
def _wrong_rake(subject, rng):
    return _misstated(subject, rng, ev.Rake) if subject.audit.rules.rake else ()


@plants("wrong-payout")
def _wrong_payout(subject, rng):
    if not _events(subject, ev.CashOut) and subject.audit.record.format != "phh":
        faults = _misstated(subject, rng, ev.Award)
        yield from (fault for fault in faults if not _could_be_rake(subject, fault[0]))


def _could_be_rake(subject, lines):
    """Where the rake is not printed, another award may leave another that is plausible."""
    record, pot = subject.audit.record, sum(pot.amount for pot in subject.audit.pots)
    habits = record.conventions
    if not habits.most_rake_percent:
        return False
    paid = [
        sum(e.amount for e in one.events if isinstance(e, ev.Award))
        for one in (record, subject.judge(lines)[1][-1].record)
    ]
    left = subject.audit.rake + paid[0] - paid[1]
    percent = habits.most_rake_percent * (record.tournament is None)
    raked = percent and (subject.audit.boards[0] or not habits.rake_needs_a_flop)
    # The site may also leave an uncalled bet in the pot, with no word of it.
    silent = not _events(subject, ev.Refund) and (
        habits.uncalled_in_pot or habits.uncalled_either_way
    )
    uncalled = sum(player.refund_due for player in subject.audit.players) * bool(silent)
    backs = (0, -uncalled if habits.uncalled_in_awards else uncalled)
    return any(
        0 <= left + back <= ((pot + max(back, 0)) * percent // 100 + 1) * bool(raked)
        for back in backs
    )


@plants("wrong-winner")
def _wrong_winner(subject, rng):
    audit = subject.audit
    if any(pot.unseen for pot in audit.pots) or _events(subject, ev.CashOut):
        return
    winners = {name for pot in audit.pots for name in winners_of(pot)}
    losers = [player for player in audit.players if player.name not in winners]
    for at, award in _events(subject, ev.Award) if audit.record.format != "phh" else []:
        for loser in [player for player in losers if player.showdown] or losers[:1]:
            if award.amount and "(hand:" not in subject.lines[at]:
                yield from subject.paid_instead(at, award, loser)


@plants("odd-chip")
def _odd_chip(subject, rng):
    awards, audit = _events(subject, ev.Award), subject.audit
    if len(audit.pots) == 1 and len(awards) == 2 and len(audit.pots[0].contests) == 1:
        (first, more), (second, less) = awards
        if audit.record.format == "dealer-log" and more.amount - less.amount == 100:
            lines = list(subject.lines)
            lines[first] = subject.with_amount(first, more.amount, less.amount)
            lines[second] = subject.with_amount(second, less.amount, more.amount)
            yield lines, first


@plants("wrong-misdeal")
def _void_after_paying(subject, rng):
    if subject.audit.record.format == "dealer-log" and _events(subject, ev.Award):
        yield insert(subject, len(subject.lines), "misdeal")


@plants("wrong-summary")
def _misreported(subject, rng):
    for at, recap in _events(subject, ev.SeatRecap):
        if recap.story.folded:
            line = subject.lines[at]
            yield from put(subject, at, line[: line.rindex(" folded")] + " won")


@plants("wrong-cash-out")
def _wrong_cash_out(subject, rng):
    """A player who has folded is paid, or one who is all-in is paid twice their due."""
    for at, cash in _events(subject, ev.CashOut):
        if 10 * cash.amount > sum(pot.amount for pot in subject.audit.pots):
            yield from put(subject, at, subject.with_amount(at, cash.amount, 2 * cash.amount))
    for at, _ in _events(subject, ev.Award)[-1:] if subject.cash_out else []:
        for _, step in _actions(subject):
            if step.verb == ev.FOLD:
                yield insert(subject, at + 1, subject.cash_out.format(step.event.player))


@plants("wrong-pip")
def _wrong_pip(subject, rng):
    for at, step in _actions(subject):
        if step.choices.purchase and step.verb == ev.FOLD:
            yield insert(subject, at + 1, f"{step.event.player}: pips {step.street}")


@plants("fluffer-count")
def _fluffer_count(subject, rng):
    for at, event in _events(subject, ev.FlufferHands):
        yield from put(subject, at, subject.lines[at] + " " + "??" * len(event.hands[0]))
        if event.kept:
            yield from put(subject, at, subject.lines[at].rpartition(" ")[0])


@plants("fluffer-card")
def _fluffer_card(subject, rng):
    offer = [event.hands for _, event in _events(subject, ev.FlufferHands)]
    seen = [event.player for _, event in _events(subject, ev.Holding)]
    for at, event in _events(subject, ev.Holding) if offer else []:
        if seen.count(event.player) == 1:
            rejected = rng.choice([cards for cards in offer[0] if cards not in offer[1]])
            line = subject.lines[at].replace(" ".join(event.cards), " ".join(rejected))
            yield from put(subject, at, line)


def _wrong_starter(subject, third_street):
    """The first two actions of a street change places, or the bring-in changes hands."""
    openings = _stud_openings(subject)
    for (first, one), (second, other) in pairwise(_actions(subject)):
        if first in openings and one.street == other.street:
            # Where equal hands are showing, some houses would let either open.
            ranks = [sorted(card[0] for card in one.showing[s.event.player]) for s in (one, other)]
            if (one.street == "third street") == third_street and ranks[0] != ranks[1]:
                lines = list(subject.lines)
                lines[first], lines[second] = lines[second], lines[first]
                yield lines, first


plants("wrong-opener")(lambda subject, rng: _wrong_starter(subject, False))


@plants("wrong-bring-in")
def _wrong_bring_in(subject, rng):
    yield from _wrong_starter(subject, True)
    for at, step in _actions(subject) if subject.audit.record.stakes.bring_in else []:
        wrong = _off(rng, subject, step.added or 1)
        if step.verb == ev.BRING_IN and wrong < step.stacks[step.event.player]:
            if wrong != subject.audit.record.stakes.small_bet:
                yield from put(subject, at, subject.with_amount(at, step.added, wrong))


@plants("wrong-draw")
def _wrong_draw(subject, rng):
    draws = _events(subject, ev.Draw)
    for (first, _), (second, _) in pairwise(draws):
        if second == first + 1:
            lines = list(subject.lines)
            lines[first], lines[second] = lines[second], lines[first]
            yield lines, first
    dealt = {e.player for _, e in _events(subject, ev.Dealt) if UNKNOWN not in e.cards}
    for at, draw in draws:
        if draw.cards and UNKNOWN not in draw.cards and draw.player in dealt:
            line = subject.with_card(subject.lines[at], draw.cards[0], _unseen_card(subject, rng))
            yield from put(subject, at, line)
    for at, event in _events(subject, ev.Dealt):
        if draws and at > draws[0][0] and len(event.cards) > 1 and UNKNOWN not in event.cards:
            yield from put(subject, at, subject.without_card(subject.lines[at], event.cards[-1]))
