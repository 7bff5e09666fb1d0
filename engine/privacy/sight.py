"""Which cards of a hand its readers may see."""

from collections import defaultdict
from collections.abc import Collection

from handaudit.engine.audit import Audit
from handaudit.engine.core.cards import UNKNOWN, Cards, known
from handaudit.engine.record import events as ev


class Sight:
    """The cards that the table saw, with any that are the reader's own.

    A card counts as seen only where it was seen: one that is on the board and also in a folded
    hand is still hidden in that hand. Stud's up-cards are found only in a traced audit.
    """

    def __init__(self, audit: Audit, own: Collection[str] = ()) -> None:
        self.audit = audit
        self.own = frozenset(own)
        """The players whose cards the reader knows from the deal."""
        events = [*audit.record.events, *(audit.record.typed or [])]
        self._seen_of = seen_in_hands(audit)
        self.seen = {card for cards in self._seen_of.values() for card in cards}
        for event in events:
            if self._is_face_up(event):
                self.seen.update(cards_in(event))
        self.hidden: set[str] = set()
        """The cards that the log puts somewhere that was not seen."""
        self.hiding: set[str] = set()
        """The players who had such cards."""
        self.private_lines: set[int] = set()
        self.open_lines: set[int] = set()
        """The lines that give cards, by whether any of them is hidden."""
        for event in events:
            self._sort(event)
        self.open_lines -= self.private_lines

    def _is_face_up(self, event: ev.Event) -> bool:
        if isinstance(event, ev.Board | ev.BoardRecap | ev.Exposed | ev.Show):
            return True
        return isinstance(event, ev.PlayerEvent) and event.player in self.own

    def _sort(self, event: ev.Event) -> None:
        hidden = self.hidden_in(event)
        self.hidden.update(hidden)
        if hidden and isinstance(event, ev.PlayerEvent):
            self.hiding.add(event.player)
        # A note is free text, so it can give a hand away in any words.
        if hidden or isinstance(event, ev.Note):
            self.private_lines.add(event.line)
        elif cards_in(event):
            self.open_lines.add(event.line)

    def hidden_in(self, event: ev.Event) -> Cards:
        if self._is_face_up(event):
            return ()
        cards = cards_in(event)
        if isinstance(event, ev.Holding):
            return tuple(card for card in cards if card not in self._seen_of[event.player])
        if isinstance(event, ev.Draw | ev.Burn):
            return cards
        if isinstance(event, ev.FlufferHands | ev.OwnCards):
            return tuple(card for card in cards if not self.was_in_a_hand(card))
        return tuple(card for card in cards if card not in self.seen)

    def was_in_a_hand(self, card: str) -> bool:
        """Whether the reader saw that some player held it."""
        return any(card in cards for cards in self._seen_of.values()) or any(
            card in player.cards for player in self.audit.players if player.name in self.own
        )

    def masked(self, player: str, cards: Cards) -> Cards:
        """A player's cards, with `??` for each that was not seen."""
        if player in self.own:
            return cards
        return tuple(card if card in self._seen_of[player] else UNKNOWN for card in cards)


def cards_in(event: ev.Event) -> Cards:
    if isinstance(event, ev.Dealt | ev.Board):
        return known(event.earlier + event.cards)
    if isinstance(event, ev.FlufferHands):
        return known(tuple(card for hand in event.hands for card in hand))
    if isinstance(
        event, ev.Holding | ev.Draw | ev.Burn | ev.OwnCards | ev.BestFive | ev.BoardRecap
    ):
        return known(event.cards)
    return ()


def seen_in_hands(audit: Audit) -> dict[str, set[str]]:
    """By name, the cards that the table saw each player hold."""
    record = audit.record
    seen: dict[str, set[str]] = defaultdict(set)
    tabled = _tabled_without_a_line(audit)
    folds = {
        (event.line, event.player)
        for event in record.events
        if isinstance(event, ev.Action) and event.verb is ev.FOLD
    }
    for event in record.events:
        if isinstance(event, ev.Show):
            seen[event.player].update(event.cards)
            if not event.cards:
                tabled.add(event.player)
        elif type(event) is ev.Holding:
            # These are a hand that is folded face up, and one that is shown once the play is over.
            if (event.line, event.player) in folds or record.conventions.shown_as_dealt:
                seen[event.player].update(event.cards)
    for player in audit.players:
        if player.name in tabled:
            seen[player.name].update(player.cards)
    for step in audit.steps:
        for name, up_cards in step.showing.items():
            seen[name].update(up_cards)
    return seen


def _tabled_without_a_line(audit: Audit) -> set[str]:
    """Those who must have shown, though the log may give their cards only with the deal.

    A hand that wins a showdown, or is paid at one, was read. A loser may have mucked, unless the
    hands were turned up at an all-in.
    """
    record, habits = audit.record, audit.record.conventions
    contests = [contest for pot in audit.pots for contest in pot.contests]
    compared = {name for contest in contests if len(contest.values) > 1 for name in contest.values}
    claiming = {name for contest in contests for name in contest.winners}
    claiming |= {event.player for event in record.events if isinstance(event, ev.Award)}
    tabled = compared & claiming
    standing = {player.name for player in audit.players if player.showdown and not player.mucked}
    if audit.betting_ended_early and len(standing) > 1 and not habits.silent_muck:
        tabled |= standing
    if habits.shown_as_dealt and record.owner is not None:
        tabled |= standing - {record.owner}
    return tabled
