"""The play, one moment at a time, with each finding in its place."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from handaudit.cli.story.audience import Audience
from handaudit.engine.audit import Audit, Choices, Step
from handaudit.engine.core.cards import Cards, known
from handaudit.engine.core.findings import Finding
from handaudit.engine.core.money import decimal
from handaudit.engine.core.wording import counted, listed
from handaudit.engine.core.words import PLAIN, Text, Wording, Words, chips, joined, list_of
from handaudit.engine.privacy.sight import Sight
from handaudit.engine.record import events as ev
from handaudit.engine.record.spoken import Implied
from handaudit.engine.settlement.pots import pot_name

SEATING = "seating"
SHOWDOWN = "showdown"
PAYOUT = "payout"
_PAYING = (ev.Award, ev.PotTotal, ev.Rake, ev.Fee, ev.CashOut, ev.SidePayment, ev.FinalStack)


@dataclass
class Turn:
    """Whose turn it is, and what they may do."""

    player: str
    to_call: Decimal | None
    """This and the raises are None where they rest on blinds that are not known."""
    least_raise: Decimal | None
    most_raise: Decimal | None
    """Totals for the round. Both are None if no raise is open; the most, if a stack is unknown."""
    options: list[str]

    def __str__(self) -> str:
        return listed(self.options, "or")


@dataclass
class Moment:
    """A line of the log and the snapshot just after it, as the pages and the JSON give them."""

    line: int | None
    street: str
    text: str
    pot: Decimal
    stacks: dict[str, Decimal | None]
    bets: dict[str, Decimal] = field(default_factory=dict)
    boards: list[Cards] = field(default_factory=list)
    out: list[str] = field(default_factory=list)
    all_in: list[str] = field(default_factory=list)
    showing: dict[str, Cards] = field(default_factory=dict)
    """In stud, each player's up-cards."""
    held: dict[str, Cards] = field(default_factory=dict)
    """In stud and draw, each hand as it is known at this moment."""
    shown: list[str] = field(default_factory=list)
    """The players whose hands are face up."""
    player: str | None = None
    action: str | None = None
    amount: Decimal | None = None
    """The chips that the player put in."""
    price: Decimal | None = None
    """What the player had to call."""
    pot_odds: float | None = None
    """That price, as a percentage of the pot that they could then win."""
    turn: Turn | None = None
    findings: list[Finding] = field(default_factory=list)


def turn_of(choices: Choices, wording: Wording = PLAIN) -> Turn:
    options = [wording.say(option) for option in _options(choices)]
    least, most = choices.raises if choices.raises and choices.raise_is_known else (None, None)
    to_call = decimal(choices.to_call) if choices.call_is_known else None
    return Turn(choices.player, to_call, _known(least), _known(most), options)


def _options(choices: Choices) -> list[Text]:
    options: list[Text] = []
    if choices.bring_in:
        options.append(Words("bring it in for {chips}", choices.bring_in))
    elif not choices.to_call:
        options.append("check")
    else:
        options.append("decline the card" if choices.purchase else "fold")
        if choices.can_call:
            call = Words("call {chips}", choices.to_call)
            options.append(call if choices.call_is_known else "call")
    if choices.raises is None:
        return options
    if not choices.raise_is_known:
        return [*options, "raise"]
    least, most = choices.raises
    if most is None:
        size = Words("{chips} or more", least)
    elif choices.fixed and least < most:
        size = Words("either {chips} or {chips}", least, most)
    else:
        size = chips(least) if least >= most else Words("between {chips} and {chips}", least, most)
    raising = "complete to" if choices.completes else "raise to"
    options.append(Words("{} {}", "bet" if choices.opens else raising, size))
    return options


def moments_of(audit: Audit, audience: Audience) -> list[Moment]:
    if not audit.players:
        return []
    stacks = {player.name: _known(player.seat.stack) for player in audit.players}
    moments = [Moment(None, SEATING, "The players are seated", decimal(0), stacks)]
    if not audit.record.played.board_cards:
        moments[0].held = dict.fromkeys(stacks, ())
    told: list[tuple[Step, Moment]] = []
    for before, step in zip([None, *audit.steps], audit.steps, strict=False):
        if text := sentence_of(audit, step, audience):
            moments.append(_moment(audit, step, before, moments[-1], text, audience))
            told.append((step, moments[-1]))
    for finding in audit.findings:
        _place(finding, told, moments, audit, audience)
    if audit.finished:
        moments.append(_ending(audit, moments[-1], audience))
    return moments


def sentence_of(audit: Audit, step: Step, audience: Audience) -> str:
    """It is empty for a step that tells nothing new."""
    text = _words(audit, step)
    if text and audience.sight is not None:
        text = _words_face_down(step, audience.sight) or text
    return audience.say(text)


def _known(amount: int | None) -> Decimal | None:
    return None if amount is None else decimal(amount)


def _moment(
    audit: Audit, step: Step, before: Step | None, last: Moment, text: str, audience: Audience
) -> Moment:
    event, street = step.event, last.street
    if isinstance(event, ev.Show | ev.Muck) and street != PAYOUT:
        street = SHOWDOWN if len(step.stacks) - len(step.out) > 1 else street
    elif isinstance(event, _PAYING):
        street = PAYOUT
    elif isinstance(event, ev.Board):
        street = event.street
    elif isinstance(event, ev.Action | ev.Post | ev.Draw) or street == SEATING:
        street = step.street
    elif isinstance(event, ev.Dealt) and not audit.record.played.board_cards:
        street = step.street
    moment = Moment(
        line=event.line if _is_logged(audit, event) else None,
        street=street,
        text=text,
        pot=decimal(step.pot),
        stacks={name: _known(stack) for name, stack in step.stacks.items()},
        bets={name: decimal(bet) for name, bet in step.bets.items() if bet},
        boards=[board for board in step.boards if board],
        out=step.out,
        all_in=step.all_in,
        showing=step.showing,
        held={name: audience.cards_of(name, cards) for name, cards in step.held.items()},
        shown=[*last.shown, event.player] if isinstance(event, ev.Show) else last.shown,
        player=event.player if isinstance(event, ev.PlayerEvent) else None,
        action=step.verb or None,
        amount=decimal(step.added) if step.verb else None,
        turn=None if step.choices is None else turn_of(step.choices, audience),
    )
    if isinstance(event, ev.Action) and step.verb:
        price = _price(step, before, event.player)
        moment.price = decimal(price)
        if price and before is not None and not audit.record.conventions.pot_unknown:
            bets = before.bets if before.street == step.street else {}
            reach = bets.get(event.player, 0) + price
            pot = before.pot - sum(max(0, bet - reach) for bet in bets.values())
            moment.pot_odds = round(100 * price / (pot + price), 1)
    return moment


def _is_logged(audit: Audit, event: ev.Event) -> bool:
    return any(event is logged for logged in audit.record.events)


def _price(step: Step, before: Step | None, name: str) -> int:
    if step.choices is not None and step.choices.player == name:
        return step.choices.to_call
    if before is None or before.street != step.street:
        return 0
    return max(0, before.price - before.bets[name])


def _posts(audit: Audit, step: Step, post: ev.Post) -> Text:
    posted = Words("{} {chips}{}", post.kind, step.added, _all_in(step, post.player))
    if _is_logged(audit, post):
        return Words("{name} posts {}", post.player, posted)
    if audit.record.conventions.from_memory and not step.added:
        return ""
    if audit.record.conventions.blinds_unknown:
        posted = Words("the {}", post.kind)
    return Words("{name} posts {} (implied)", post.player, posted)


def _words(audit: Audit, step: Step) -> Text:
    """A sentence for an event; none for a summary's repeat of what was said."""
    event = step.event
    if isinstance(event, ev.Post):
        return _posts(audit, step, event)
    if isinstance(event, ev.Action):
        # What a call adds before the flop may depend on blinds that nobody has given.
        is_unsized = audit.record.conventions.blinds_unknown and not any(step.boards)
        done = "calls" if is_unsized and step.verb is ev.CALL else _action(step, event)
        implied = " (implied)" if isinstance(event, Implied) else ""
        return Words("{name} {}{}", event.player, done, implied)
    if isinstance(event, ev.Board):
        which = f" of board {event.board + 1}" if event.board else ""
        return Words("The {}{} is {cards}", event.street, which, event.cards) if event.cards else ""
    if isinstance(event, ev.FlufferHands):
        hands = joined([Words("{cards}", cards) for cards in event.hands], ", ")
        return _fluffs(audit, event, hands)
    if isinstance(event, ev.OwnCards):
        return Words("Whoever saved the log is dealt {cards}", event.cards)
    if isinstance(event, ev.Burn):
        return Words(
            "{cards} is {}", event.cards, "exposed" if isinstance(event, ev.Exposed) else "burnt"
        )
    if isinstance(event, ev.Interlude):
        return "The blinds chop" if isinstance(event, ev.Chop) else event.text
    if isinstance(event, ev.Figure):
        return _figure(event, audit)
    if isinstance(event, ev.Draw):
        return _draw(audit, event, event.cards)
    if isinstance(event, ev.PlayerEvent):
        words = _players_words(event)
        up = step.showing.get(event.player, ())
        if words and isinstance(event, ev.Dealt) and len(up) > 1 and up[-1] in event.cards:
            words += Words(", showing {cards}", up)
        return Words("{name} {}", event.player, words) if words else ""
    return ""


def _words_face_down(step: Step, sight: Sight) -> Text | None:
    """The sentence for an event as the others saw it, if that is not the usual one."""
    event = step.event
    if isinstance(event, ev.Note):
        return "A note is left out"
    if isinstance(event, ev.Dealt) and event.player not in sight.own:
        up = step.showing.get(event.player, ())
        if up:
            return Words("{name} is showing {cards}", event.player, up)
        return Words("{name} is dealt cards, face down", event.player)
    if not sight.hidden_in(event):
        return None
    if isinstance(event, ev.Draw):
        return _draw(sight.audit, event, ())
    if isinstance(event, ev.Muck):
        return Words("{name} mucks", event.player)
    if isinstance(event, ev.FlufferHands):
        return _fluffs(sight.audit, event, counted(len(event.hands), "hand"))
    if isinstance(event, ev.Burn):
        return "A card is burnt"
    return "Cards are dealt, face down"


def _figure(event: ev.Figure, audit: Audit) -> Text:
    what = {ev.PotTotal: "The pot is given as", ev.Rake: "The rake is", ev.Fee: "A fee takes"}
    what |= {ev.Tax: "A tax is given as", ev.Drop: "The drop is"}
    if audit.record.conventions.from_memory:
        what[ev.HouseMoney] = "The pot holds"
    subject = what.get(type(event), "The house adds")
    return Words("{} {chips}", subject, event.amount) if event.amount else ""


def _fluffs(audit: Audit, event: ev.FlufferHands, hands: Text) -> Words:
    verb = "keeps" if event.kept else "is offered"
    return Words("{name} {} {}", audit.record.fluffer, verb, hands)


def _draw(audit: Audit, event: ev.Draw, thrown: Cards) -> Words:
    """`thrown` are the cards that may be told."""
    if audit.record.played.has_discards:
        what = Words("{cards}", thrown) if known(thrown) else counted(event.count, "card")
        return Words("{name} discards {}", event.player, what)
    if not event.count:
        return Words("{name} stands pat", event.player)
    draws = Words("{name} draws {}", event.player, event.count)
    return draws + Words(", throwing {cards}", thrown) if known(thrown) else draws


def _action(step: Step, action: ev.Action) -> Text:
    name, verb = action.player, step.verb
    if not verb:
        return f"is logged with a {action.verb}, which changes nothing".replace(" a all", " an all")
    if verb == ev.FOLD and step.added:
        return Words("folds, and forfeits {chips}", step.added)
    if verb == ev.FOLD:
        return "folds" if name in step.out else f"declines the {step.street}"
    if verb == ev.CHECK:
        return "checks"
    if verb == ev.BRING_IN:
        return Words("brings it in for {chips}{}", step.added, _all_in(step, name))
    if verb == ev.RAISE and step.choices is not None and step.choices.completes:
        return Words("completes to {chips}{}", step.bets[name], _all_in(step, name))
    amount = step.added if verb == ev.CALL else step.bets[name]
    return Words(
        "{}s {}{chips}{}", verb, "to " if verb == ev.RAISE else "", amount, _all_in(step, name)
    )


def _all_in(step: Step, name: str) -> str:
    return ", all-in" if step.added and name in step.all_in else ""


def _players_words(event: ev.PlayerEvent) -> Text:
    if isinstance(event, ev.Dealt):
        return Words("is dealt {cards}", event.cards) if set(event.cards) - {"??"} else ""
    if isinstance(event, ev.Show | ev.Muck):
        verb = "shows" if isinstance(event, ev.Show) else "mucks"
        return joined([verb, Words("{cards}", event.cards)])
    if isinstance(event, ev.Pip):
        return f"puts a pip on the {event.street}"
    if isinstance(event, ev.Award):
        pot = "" if event.pot is None else pot_name(event.pot, 2)
        if event.amount is None:
            return f"is given {pot or 'the pot'}"
        paid = Words("is paid {chips}", event.amount)
        return paid + Words(" from {}", pot) if pot else paid
    if isinstance(event, ev.Refund):
        return Words("takes back {chips}, uncalled", event.amount)
    if isinstance(event, ev.CashOut):
        return Words("cashes out the hand for {chips}", event.amount)
    if isinstance(event, ev.SidePayment):
        verb = "pays" if event.amount < 0 else "receives"
        return Words("{} {chips} beside the pot", verb, abs(event.amount))
    return Words("ends with {chips}", event.amount) if isinstance(event, ev.FinalStack) else ""


def _place(
    finding: Finding,
    told: list[tuple[Step, Moment]],
    moments: list[Moment],
    audit: Audit,
    audience: Audience,
) -> None:
    """A finding on a line that is no step of the play gets a moment of its own."""
    on_line = [(step, moment) for step, moment in told if moment.line == finding.line]
    if on_line:
        _, moment = max(reversed(on_line), key=lambda pair: _fit(finding, *pair))
        moment.findings.append(audience.finding(finding))
        return
    place = audit.record.place
    at = 0
    for index, moment in enumerate(moments):
        if moment.line is not None and place(moment.line) <= place(finding.line):
            at = index
    if moments[at].line != finding.line:
        quote = audience.quoted_line(finding.line, audit.record.line_text(finding.line))
        text = audience.say(Words("The log says: {quote}", quote[:200]))
        moments.insert(at + 1, _still(moments[at], finding.line, text))
        at += 1
    moments[at].findings.append(audience.finding(finding))


def _fit(finding: Finding, step: Step, moment: Moment) -> int:
    """How many signs there are that a finding is about this one of its line's events."""
    signs = [moment.player == finding.player, finding in step.reported]
    return signs.count(True)


def _still(moment: Moment, line: int | None, text: str) -> Moment:
    """The same table, with nobody acting."""
    idle = replace(
        moment, player=None, action=None, amount=None, price=None, turn=None, pot_odds=None
    )
    return replace(idle, line=line, text=text, findings=[])


def _ending(audit: Audit, last: Moment, wording: Wording) -> Moment:
    stacks = {
        p.name: None if p.seat.stack is None or p.net is None else decimal(p.seat.stack + p.net)
        for p in audit.players
    }
    won = [
        Words("{chips} to {name}", player.won, player.name)
        for player in audit.players
        if player.won
    ]
    text = (
        "The hand is over"
        if audit.awards_logged or not won
        else Words("The pot goes: {}", list_of(won))
    )
    ending = _still(last, None, wording.say(text))
    tabled = [p.name for p in audit.players if p.showdown and not p.mucked and p.cards]
    ending.shown = list(dict.fromkeys([*last.shown, *tabled]))
    return replace(ending, street=PAYOUT, stacks=stacks, bets={}, all_in=[], pot=decimal(0))
