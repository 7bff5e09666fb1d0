"""Cards as people give them: in full, without their suits, or in words."""

import re
from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import (
    ANY_SUIT,
    JOKER,
    OTHER_SUIT,
    SAME_SUIT,
    UNKNOWN,
    Cards,
    lacks_suit,
)
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.tokens import Cursor

_RANK: Final = "[2-9tjqka]"
_CARD: Final = re.compile(rf"\?\?|xx|{_RANK}(?:[cdhsx]|\?(?!\?(?!\?)))?")
_RANKS_THEN_SUITS: Final = re.compile(rf"({_RANK}{{2,6}})(r|rb|o|os|off|fd|[cdhsx]{{2,6}}|s)")
_MOST_CARDS: Final = 52
_LONGEST_NAME: Final = 12
"""Of a hand, in words."""
_BETWEEN_CARDS: Final = "[](),"


@lru_cache(maxsize=1 << 14)
def _cards_in(word: str) -> Cards:
    """The cards that one word is, or none."""
    word = word.replace("10", "t").replace(",", "")
    if (suffixed := _RANKS_THEN_SUITS.fullmatch(word)) is not None:
        if cards := _with_suffix(suffixed[1].upper(), suffixed[2]):
            return cards
    if len(word) == 2 and word[0].isdecimal() and word[1] == "o":
        word = word[0]
    pieces = _CARD.findall(word)
    return tuple(map(_card, pieces)) if "".join(pieces) == word else ()


def _card(piece: str) -> str:
    if piece in ("??", "xx"):
        return UNKNOWN
    return piece[0].upper() + (piece[1] if piece[1:] in ("c", "d", "h", "s") else ANY_SUIT)


def _with_suffix(ranks: str, suffix: str) -> Cards:
    """`K83r`, `AKs`, `QJhh`, `AAxx`. Where it does not say which card has which suit, none does."""
    cards = tuple(rank + ANY_SUIT for rank in ranks)
    if suffix in ("r", "rb"):
        return _rainbow(cards) if len(ranks) > 2 else ()
    if suffix in ("s", "o", "os", "off"):
        return _suited(cards, suffix[0]) if len(ranks) == 2 else ()
    if set(suffix) == {"x"}:
        return cards + (UNKNOWN,) * len(suffix)
    if len(suffix) == len(ranks) and "x" not in suffix and suffix != "fd":
        if len(ranks) == 2 or len(set(suffix)) == 1:
            return tuple(rank + suit for rank, suit in zip(ranks, suffix, strict=True))
    return cards


def _rainbow(cards: Cards) -> Cards:
    return tuple(
        card[0] + OTHER_SUIT if 0 < at < 4 and lacks_suit(card) else card
        for at, card in enumerate(cards)
    )


def _suited(cards: Cards, mark: str) -> Cards:
    if cards[0][0] == cards[1][0]:
        return cards if mark == "o" else ()
    return cards[0], cards[1][0] + (SAME_SUIT if mark == "s" else OTHER_SUIT)


def _take_word(cursor: Cursor) -> Cards:
    token = cursor.peek()
    if token.is_mark and token.text != "?":
        return ()
    end = cursor.word_end(cursor.at)
    if _is_a_suit_after_a_hyphen(cursor, end):
        end += 1
    word = token.word
    for at in range(cursor.at + 1, end):
        word += cursor.tokens[at].word
    cards = _cards_in(word)
    if end == cursor.at + 1 and token.is_word and _is_a_name(token.text, cards):
        return ()
    if cards:
        cursor.at = end
    return cards


def _is_a_suit_after_a_hyphen(cursor: Cursor, at: int) -> bool:
    """As in `A-S`."""
    if at != cursor.at + 1 or len(cursor.peek().text) > 2 or cursor.word_end(at) != at + 1:
        return False
    return cursor.peek(1).gap == "-" and cursor.peek(1).word in ("c", "d", "h", "s")


def _is_a_name(text: str, cards: Cards) -> bool:
    """The letters of `Ada`, `Jack` and `Kat` would pass for cards."""
    lacking = [card for card in cards if lacks_suit(card)]
    if not lacking or len(cards) < 2 or text[:2].isupper():
        return False
    if text == "at":
        return True
    has_suits = len(lacking) < len(cards) and UNKNOWN not in cards
    return has_suits or (text.istitle() and text.isalpha() and text[1] != "x")


def is_cards(cursor: Cursor) -> bool:
    """Whether the next word is cards, and could be neither a figure nor a name such as `AJ`."""
    start = cursor.at
    cards = _take_word(cursor)
    end, cursor.at = cursor.at, start
    if cursor.peek().text in ("as", "ah", "ad"):
        return cursor.peek(1).is_figure or len(cursor.peek(1).word) == 2
    if cursor.peek().is_figure:
        return bool(cards) and end > start + 1 and cursor.peek(1).word not in ("k", "x")
    return len(cards) > 2 or end > start + 1 or any(card[1] != ANY_SUIT for card in cards)


def take_cards(cursor: Cursor, wanted: int) -> Cards:
    """Take every card that follows. Without suits they could be figures, so `wanted` are enough."""
    cards: Cards = ()
    while len(cards) < _MOST_CARDS and not cursor.at_the_end():
        start, after_a_comma = cursor.at, cursor.peek().text == ","
        while cursor.at < start + len(_BETWEEN_CARDS) and cursor.mark(_BETWEEN_CARDS):
            pass
        is_a_phrase = cursor.peek().word in ("xx", "xxx", "xxxx") or _starts_a_phrase(cursor)
        is_a_figure = len(cursor.peek().text) > 1 and cursor.peek(-1).text == "("
        if len(cards) == 2 < wanted and (last := _take_last_of_a_rainbow(cursor)):
            return _rainbow(cards + last)
        more = _take_word(cursor) or (_one_in_words(cursor) if len(cards) < wanted else ())
        in_full = all(not lacks_suit(card) for card in more) and not is_a_phrase
        has_room = len(cards) + len(more) <= wanted or not cards
        fits = has_room or (in_full and not after_a_comma)
        is_something_else = (is_a_phrase and more != (UNKNOWN,)) or (is_a_figure and not in_full)
        if not more or not fits or (is_something_else and len(cards) >= 2):
            cursor.at = start
            break
        cards += more
        if len(cards) in (3, 4, 5) and _takes_rainbow(cursor):
            cards = _rainbow(cards)
    return cards


def _take_last_of_a_rainbow(cursor: Cursor) -> Cards:
    """As in `K 8 3r`."""
    end = cursor.word_end(cursor.at)
    word = cursor.typed(cursor.at, end).casefold()
    cards = _cards_in(word[:-1]) if word.endswith("r") else ()
    if len(cards) != 1:
        return ()
    cursor.at = end
    return cards


def _starts_a_phrase(cursor: Cursor) -> bool:
    """`a set`, `as well` and `2 pair` only look like cards."""
    if cursor.peek().word not in ("a", "as", "2", "two", "three", "four"):
        return False
    start = cursor.at
    is_an_article = cursor.word("a")
    others = known.RANKS if is_an_article else known.FILLERS
    found = cursor.sees(known.HAND_WORDS) or cursor.sees(others)
    cursor.at = start
    return found


def _one_in_words(cursor: Cursor) -> Cards:
    if cursor.word(JOKER):
        # Before a verb, it is a player's name.
        if not cursor.sees(known.VERBS) and cursor.peek().text != ":":
            return (JOKER,)
        cursor.at -= 1
    rank = cursor.take(known.RANKS)
    return () if rank is None else (rank + (cursor.take(known.SUITS) or ANY_SUIT),)


def _takes_rainbow(cursor: Cursor) -> bool:
    start = cursor.at
    cursor.mark(",(")
    alone = cursor.peek().word == "r" and cursor.peek().text != "R" and cursor.at == start
    if alone and not cursor.peek(1).is_figure and cursor.peek(1).text != ":":
        cursor.at += 1
        return True
    if cursor.take(known.RAINBOW):
        return True
    cursor.at = start
    return False


def take_street(cursor: Cursor, wanted: int) -> Cards:
    start = cursor.at
    if cursor.peek().word in ("a", "an", "the") and _is_an_article(cursor, wanted):
        cursor.at += 1
    if wanted == 1 and cursor.take(known.BLANK):
        return (UNKNOWN,)
    cards = take_cards(cursor, wanted)
    if not cards:
        cursor.at = start
    elif len(cards) == 1 and lacks_suit(cards[0]) and (suit := cursor.take(known.SUITS)):
        cards = (cards[0][0] + suit,)
    else:
        cursor.take(known.TEXTURES)
    return cards


def _is_an_article(cursor: Cursor, wanted: int) -> bool:
    """`the turn is a 5` has one card, and so has `turn a`."""
    if cursor.peek().word != "a":
        return True
    start = cursor.at
    cursor.at += 1
    follows = cursor.take(known.BLANK) or len(take_cards(cursor, wanted)) == wanted
    cursor.at = start
    return bool(follows) and cursor.peek().text == "a"


def take_hand(cursor: Cursor, wanted: int) -> Cards:
    """A player's cards. `Kx` alone is a king and a card that is not known."""
    start = cursor.at
    if cursor.peek().word == "pocket":
        cursor.at += 1
        rank = cursor.take(known.PAIRS) or cursor.take(known.PAIRS_IN_FIGURES)
        if rank is not None:
            return (rank + ANY_SUIT,) * 2
    cards = () if _starts_a_phrase(cursor) else take_cards(cursor, wanted)
    if len(cards) == 1 and lacks_suit(cards[0]):
        cards = (*cards, UNKNOWN) if cursor.peek(-1).word[-1] in "x?" else ()
    elif cards and cursor.peek(-1).word in known.RANKS.meanings and _names_a_hand(cursor):
        cards = ()
    if len(cards) == 2 and all(map(lacks_suit, cards)):
        if (mark := cursor.take(known.SUITED)) is not None:
            cards = _suited(cards, mark)
        elif (suit := cursor.take(known.SUITS)) is not None:
            cards = cards[0][0] + suit, cards[1][0] + suit
    if cards:
        cursor.take(known.TEXTURES)
    else:
        cursor.at = start
    return cards


def _names_a_hand(cursor: Cursor) -> bool:
    return cursor.peek().word in ("high", "low", "kicker")


def take_hand_name(cursor: Cursor) -> bool:
    """Take words such as `two pair, aces and eights`. The cards speak, so they change nothing."""
    start = end = cursor.at
    for _ in range(_LONGEST_NAME):
        for _ in range(_LONGEST_NAME):
            if not (cursor.take(known.HAND_LINKS) or cursor.mark(",(=:-")):
                break
        at = cursor.at
        if cursor.take(known.HAND_WORDS) or cursor.take(known.PAIRS) or cursor.take(known.RANKS):
            end = cursor.at
        elif len(_take_word(cursor)) == 1 and _is_part_of_a_name(cursor, at, end > start):
            end = cursor.at
        else:
            break
    cursor.at = end
    return end > start


def _is_part_of_a_name(cursor: Cursor, at: int, has_begun: bool) -> bool:
    """`K high` and `a set of 9s` have a rank in letters."""
    return _names_a_hand(cursor) or (has_begun and cursor.tokens[at - 1].word == "of")


def spell_told(cards: Cards) -> str:
    """Spell cards so that they are read back the same."""
    marks = [card[1] for card in cards if lacks_suit(card)]
    if len(cards) == 2 and marks[1:] in ([SAME_SUIT], [OTHER_SUIT]):
        return cards[0][0] + cards[1][0] + ("s" if marks[1] == SAME_SUIT else "o")
    words = [card[0] + "x" if lacks_suit(card) else card for card in cards]
    if OTHER_SUIT in marks:
        words.append("rainbow")
    return " ".join(words)
