"""Judging the cards: each comes once, in the right number, and stays where it was dealt."""

from handaudit.engine.core.cards import UNKNOWN, Cards, known
from handaudit.engine.core.findings import Code
from handaudit.engine.core.game import Game
from handaudit.engine.core.wording import counted
from handaudit.engine.core.words import Words
from handaudit.engine.play.card_tracker import (
    BOARD,
    BURNT,
    DISCARDS,
    EXPOSED,
    FLUFFED,
    OWN,
    CardTracker,
    KnownHand,
    Sighting,
)
from handaudit.engine.record import edits
from handaudit.engine.record.events import (
    Board,
    BoardRecap,
    Burn,
    Dealt,
    Draw,
    Exposed,
    Holding,
    OwnCards,
    Show,
)


def judge_deck(game: Game, players: int, line: int) -> Sighting:
    """For a hand with more players than the deck can serve."""
    out, needed = Sighting(), players * game.hole_cards_by(0) + game.board_cards
    message = Words(
        "{} players of {} need {} cards, and the deck has {}.",
        players,
        game.title,
        needed,
        len(game.deck),
    )
    out.report(Code.TOO_MANY_PLAYERS, line, message)
    return out


def judge_burn(cards: CardTracker, burn: Burn) -> Sighting:
    out = Sighting()
    if isinstance(burn, Exposed):
        place(out, cards, burn.line, EXPOSED, burn.cards)
        return out
    if len(burn.cards) == 1 and cards.placed.get(burn.cards[0], ("", 0))[0] == EXPOSED:
        return out
    if len(burn.cards) != 1:
        message = Words("{} are burnt; a burn is one card.", counted(len(burn.cards), "card"))
        report(out, cards, Code.WRONG_CARD_COUNT, burn.line, message, BURNT)
    place(out, cards, burn.line, BURNT, burn.cards)
    return out


def judge_own_cards(cards: CardTracker, own: OwnCards) -> Sighting:
    out, game = Sighting(), cards.game
    if len(own.cards) != game.hole_cards:
        count = counted(len(own.cards), "card")
        message = Words("The hand has {}; a hand of {} has {}.", count, game.title, game.hole_cards)
        report(out, cards, Code.WRONG_CARD_COUNT, own.line, message, OWN)
    place(out, cards, own.line, OWN, own.cards)
    return out


def judge_holding(cards: CardTracker, holding: Holding) -> Sighting:
    """Word of a whole hand, or of some of it."""
    shown, size = holding.cards, cards.hand_size(holding.player)
    if cards.hole_cards < cards.game.hole_cards:
        shown = tuple([card for card in shown if card not in cards.boards[0]])
    if len(shown) > size or (0 < len(shown) < size and isinstance(holding, Dealt)):
        return judge_miscounted(cards, holding)
    out = Sighting()
    _hold(out, cards, holding, shown, size)
    if isinstance(holding, Show) and len(known(shown)) == size and not out.doubted:
        out.tabled = holding.player
    return out


def judge_miscounted(cards: CardTracker, holding: Holding) -> Sighting:
    out = Sighting()
    message = Words(
        "{name} has {}; a hand of {} has {}.",
        holding.player,
        counted(len(holding.cards), "card"),
        cards.game.title,
        cards.hand_size(holding.player),
    )
    report(out, cards, Code.WRONG_CARD_COUNT, holding.line, message, holding.player)
    return out


def _hold(out: Sighting, cards: CardTracker, holding: Holding, shown: Cards, size: int) -> None:
    """`shown` are among the `size` cards that the player has."""
    name, before = holding.player, cards.of(holding.player)
    new = known(shown)
    if before.cards:
        for card in new if len(set(new)) < len(new) else ():
            if new.count(card) > 1:
                message = Words("{card} is twice in {name}'s hand.", card, name)
                report(out, cards, Code.DUPLICATE_CARD, holding.line, message, name)
                return
        new = tuple([card for card in new if card not in before.cards])
    if not new:
        return
    perhaps = before.perhaps
    if perhaps:
        perhaps = tuple([card for card in perhaps if card not in new])
    room = size - len(before.cards) - len(new)
    if room < 0 or len(perhaps) - before.perhaps_gone > room:
        earlier = before.cards + before.perhaps
        first = cards.placed.get(earlier[0], ("", 0))[1]
        message = Words(
            "{name}'s cards are given as {cards} here, but as {cards} on line {}",
            name,
            shown,
            earlier,
            first,
        )
        if before.perhaps:
            message += f", and they have drawn only {before.perhaps_gone} since"
        report(out, cards, Code.CARD_MISMATCH, holding.line, Words("{}.", message), name)
        return
    in_order = not room and len(known(shown)) == size and not cards.game.has_button
    out.holder = name
    out.held = KnownHand(shown if in_order else before.cards + new, perhaps, before.perhaps_gone)
    if before.perhaps:
        kept = [card for card in new if cards.placed.get(card, ("", 0))[0] == name]
        new = tuple([card for card in new if card not in kept or new.count(card) > 1])
    place(out, cards, holding.line, name, new)


def judge_earlier(cards: CardTracker, dealt: Dealt, size: int) -> Sighting:
    """The log's repeat of the `size` cards that a player had before these."""
    out = Sighting()
    if len(dealt.earlier) > size:
        message = Words(
            "{name} is said to hold {cards} before this deal, but had {}.",
            dealt.player,
            dealt.earlier,
            counted(size, "card"),
        )
        report(out, cards, Code.WRONG_CARD_COUNT, dealt.line, message, dealt.player)
    else:
        _hold(out, cards, dealt, dealt.earlier, max(size, len(cards.of(dealt.player).cards)))
    return out


def judge_street(cards: CardTracker, dealt: Dealt, index: int) -> Sighting:
    """A stud player's new cards. Where some come face down, the up-card may be given alone."""
    out, game, name = Sighting(), cards.game, dealt.player
    count = len(dealt.cards)
    if index == len(game.rounds) or game.hole_cards_by(index) > cards.hole_cards:
        message = Words("{name} is dealt {cards}, but already has a whole hand.", name, dealt.cards)
        report(out, cards, Code.WRONG_CARD_COUNT, dealt.line, message, name)
        return out
    spec = game.rounds[index]
    if count != spec.down + spec.up and count != spec.up:
        message = Words(
            "{name} is dealt {} on {}; it should be {}.",
            name,
            counted(count, "card"),
            spec.name,
            spec.down + spec.up,
        )
        report(out, cards, Code.WRONG_CARD_COUNT, dealt.line, message, name)
    else:
        _add(out, cards, dealt)
    return out


def judge_replacements(cards: CardTracker, dealt: Dealt, due: int | None) -> Sighting:
    """The cards that a player draws. `due` is how many they threw away, if that is known."""
    out, name = Sighting(), dealt.player
    if due is not None and len(dealt.cards) != due:
        owed = Words("is due {}", due) if due else "is due none"
        message = Words(
            "{name} is dealt {} in the draw, but {}.", name, counted(len(dealt.cards), "card"), owed
        )
        report(out, cards, Code.WRONG_DRAW, dealt.line, message, name)
    else:
        _add(out, cards, dealt)
    return out


def judge_first_cards(cards: CardTracker, dealt: Dealt) -> Sighting:
    """The hand as it was dealt, given only once the player has discarded from it."""
    out, name, before = Sighting(), dealt.player, cards.of(dealt.player)
    earlier = [card for card, (where, _) in cards.placed.items() if where == name]
    new = tuple([card for card in known(dealt.cards) if card not in earlier])
    named = [card for card in new if cards.placed.get(card, ("", 0))[0] == DISCARDS]
    if len({*known(dealt.cards), *earlier}) > len(dealt.cards):
        message = Words(
            "{name}'s cards are given as {cards} here, but as {cards} before.",
            name,
            dealt.cards,
            earlier,
        )
        report(out, cards, Code.CARD_MISMATCH, dealt.line, message, name)
        return out
    new = tuple([card for card in new if card not in named])
    place(out, cards, dealt.line, name, new)
    unnamed = cards.given_up[name] - len(named)
    out.holder = name
    if unnamed > 0:
        out.held = KnownHand(before.cards, before.perhaps + new, unnamed)
    else:
        out.held = KnownHand(before.cards + new)
    return out


def _add(out: Sighting, cards: CardTracker, dealt: Dealt) -> None:
    name, before, new = dealt.player, cards.of(dealt.player), known(dealt.cards)
    most = max(cards.hole_cards, cards.game.cards_dealt - cards.given_up.get(name, 0))
    if len(before.cards) + len(new) > (most if cards.game.hands_resize else cards.hole_cards):
        # They have shown a hand already, so these can only be cards of it.
        _hold(out, cards, dealt, new, cards.hole_cards)
        return
    place(out, cards, dealt.line, name, new)
    out.holder, out.held = name, KnownHand(before.cards + new, before.perhaps, before.perhaps_gone)


def judge_discards(cards: CardTracker, draw: Draw) -> Sighting:
    out, name, size = Sighting(), draw.player, cards.hand_size(draw.player)
    before, named = cards.of(name), known(draw.cards)
    unheld = tuple([card for card in named if card not in before.cards + before.perhaps])
    surely_held = len(before.cards) + max(0, len(before.perhaps) - before.perhaps_gone)
    if draw.count > size:
        why = Words("draws {} cards, but a hand of {} has {}", draw.count, cards.game.title, size)
    elif draw.cards and len(draw.cards) != draw.count:
        why = Words("draws {}, but discards {cards}", counted(draw.count, "card"), draw.cards)
    elif len(set(named)) < len(named):
        why = Words("discards {cards}, which has one card twice", draw.cards)
    elif surely_held + len(unheld) > size:
        why = Words("discards {cards}, but holds {cards}", unheld, before.cards + before.perhaps)
    else:
        place(out, cards, draw.line, name, unheld)
        out.placed.update(dict.fromkeys(named, (DISCARDS, draw.line)))
        out.holder, out.held = name, _after_discards(before, named, draw.count - len(named))
        return out
    report(out, cards, Code.WRONG_DRAW, draw.line, Words("{name} {}.", name, why), name)
    everything = before.cards + before.perhaps
    out.holder, out.held = name, KnownHand((), everything, len(everything))
    return out


def _after_discards(before: KnownHand, named: Cards, unnamed: int) -> KnownHand:
    kept = tuple([card for card in before.cards if card not in named])
    perhaps = tuple([card for card in before.perhaps if card not in named])
    if unnamed:
        return KnownHand((), kept + perhaps, before.perhaps_gone + unnamed)
    return KnownHand(kept, perhaps, before.perhaps_gone)


def judge_board(
    cards: CardTracker, event: Board, start: int, count: int, street_missing: bool
) -> Sighting:
    """A street's `count` cards, from place `start` of its board."""
    out = Sighting()
    new, board = event.cards, cards.boards[event.board]
    if len(new) != count:
        message = Words(
            "The {} has {}; it should have {}.", event.street, counted(len(new), "card"), count
        )
        report(out, cards, Code.WRONG_CARD_COUNT, event.line, message, BOARD)
        new = (new + (UNKNOWN,) * count)[:count]
    if event.earlier and not street_missing and not _agree(event.earlier, board[:start]):
        _board_differs(out, cards, event.line, event.earlier, board[:start])
    there = board[start : start + count]
    if known(there):
        if there != new:
            message = Words("The {} is dealt again; it was {cards}.", event.street, there)
            report(out, cards, Code.WRONG_CARD_COUNT, event.line, message, BOARD)
        return out
    place(out, cards, event.line, BOARD, new)
    out.board_number = event.board
    if len(board) == start:
        out.board = board + new
    else:
        out.board = (board + (UNKNOWN,) * start)[:start] + new + board[start + count :]
    return out


def judge_shared_card(cards: CardTracker, event: Board, live: int) -> Sighting:
    """One last card for everyone is right only if the deck would run out."""
    out = judge_board(cards, event, 0, 1, False)
    if cards.stub > live + 1:
        message = Words(
            "One card is dealt for everyone on {}, but the deck has at least {} left, for "
            "{} players.",
            event.street,
            cards.stub,
            live,
        )
        out.report(Code.WRONG_CARD_COUNT, event.line, message, meant=[edits.instead(event)])
    return out


def judge_recap(cards: CardTracker, recap: BoardRecap) -> Sighting | None:
    board = cards.boards[recap.board] if recap.board < len(cards.boards) else ()
    # A later board may be summarised by only the cards that it does not share.
    if _agree(recap.cards, board[-len(recap.cards) :] if recap.board else board):
        return None
    out = Sighting()
    _board_differs(out, cards, recap.line, recap.cards, board)
    return out


def _board_differs(
    out: Sighting, cards: CardTracker, line: int, stated: Cards, dealt: Cards
) -> None:
    was = Words("{cards}", dealt) or "not dealt"
    message = Words("The board is given as {cards} here, but it was {}.", stated, was)
    report(out, cards, Code.CARD_MISMATCH, line, message, BOARD)


def _agree(stated: Cards, dealt: Cards) -> bool:
    if stated == dealt:
        return True
    seen = known(stated)
    if len(stated) != len(dealt) or len(set(seen)) < len(seen):
        return False
    return len({*seen, *known(dealt)}) <= len(dealt)


def place(out: Sighting, cards: CardTracker, line: int, where: str, new: Cards) -> None:
    """Put cards in a player's hand or another place, if they can be there."""
    for card in new:
        first = out.placed.get(card) or cards.placed.get(card)
        if first is not None and (first[0] != FLUFFED or where[0] == "\n"):
            there = first[0][1:] if first[0][0] == "\n" else Words("in {name}'s hand", first[0])
            message = Words("{card} is already {}, on line {}.", card, there, first[1])
            report(out, cards, Code.DUPLICATE_CARD, line, message, where, first[0])
        elif card in cards.game.deck:
            out.placed[card] = (where, line)
        elif card != UNKNOWN:
            message = Words("{card} is not in the deck for {}.", card, cards.game.title)
            report(out, cards, Code.CARD_MISMATCH, line, message, where)


def report(
    out: Sighting, cards: CardTracker, code: Code, line: int, message: Words, *places: str
) -> None:
    """One slip shows wherever the same cards are repeated, so each place is reported once."""
    if not any(where in cards.doubted or where in out.doubted for where in places):
        out.report(code, line, message, None if places[0][0] == "\n" else places[0])
    out.doubted += places
    if code is Code.WRONG_DRAW and places[0] not in cards.doubted:
        out.misdrawn = places[0]
