"""Cards as a person gives them: in full, from memory, or with the name of the hand after them."""

from functools import lru_cache
from typing import Final

from handaudit.engine.core.cards import ANY_SUIT, OTHER_SUIT, SAME_SUIT, UNKNOWN, Cards, lacks_suit
from handaudit.parsers.common.lazy_patterns import lazy_pattern
from handaudit.parsers.common.notation import read_cards
from handaudit.parsers.errors import UnreadLineError

_RANK: Final = r"(?:10|[2-9tjqka])"
_CLASS: Final = lazy_pattern(rf"({_RANK})(?!\1)({_RANK}) ?(s|o|suited|off(?:-?suit)?)")
_PIECE: Final = lazy_pattern(
    rf"\?\?|xx|({_RANK})([cdhs♣♦♥♠]|\?(?!\?(?!\?))|x)?[\ufe0f]?|[\s,\[\]()-]"
)
_RAINBOW: Final = lazy_pattern(r",? ?\(?(?:rainbow|r\b)\)?")
_RANK_WORDS: Final = (
    "deuces?|twos?|treys?|threes?|fours?|fives?|six(?:es)?|sevens?|eights?|nines?|tens?|jacks?"
    "|queens?|kings?|aces?"
)
_HAND_WORDS: Final = (
    rf"{_RANK_WORDS}|pair|set|trips|quads|straight|flush|full|house|boat|royal|wheel|broadway|nuts?"
    r"|high|low|top|kind|kicker|card|over|up|overpair|nothing|air|bluff|draw|busted|missed|pocket"
)
HAND_NAME: Final = (
    rf"(?:(?:a|an|the) )?(?:{_HAND_WORDS})"
    rf"(?:[ ,-]{{1,2}}(?:{_HAND_WORDS}|of|a|and|to|with|the)){{0,9}}"
)
_ONE_RANK: Final = "deuce|two|trey|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace"
_LETTERS: Final = dict(zip((w[:3] for w in _ONE_RANK.split("|")), "2233456789tjqka", strict=True))
_IN_WORDS: Final = lazy_pattern(
    rf"pocket ({_RANK_WORDS})\b|({_ONE_RANK})[ -]({_ONE_RANK})\b(?! high| low| kicker)"
)
_NAMED: Final = lazy_pattern(rf"[ ,:=-]{{1,3}}\(?(?:(?:for|with) )?{HAND_NAME}\)?$")


def some_cards(text: str) -> Cards:
    cards = read_cards(text)
    if not cards:
        raise UnreadLineError("The cards are missing. Write `??` for each that is not known.")
    return cards


def told_cards(text: str) -> Cards:
    """`As Kd`, `AK`, `Kx 8 3`, `K83 rainbow`."""
    try:
        return some_cards(text)
    except UnreadLineError:
        bare = _RAINBOW.sub("", text.lower())
        pieces = list(_PIECE.finditer(bare))
        if not bare or "".join(piece[0] for piece in pieces) != bare:
            raise
    cards: list[str] = []
    rainbow = word.start() if (word := _RAINBOW.search(text.lower())) else 0
    for piece in [piece for piece in pieces if piece[1] or piece[0] in ("??", "xx")]:
        if piece[1] and piece[2] in (None, "?", "x"):
            mark = OTHER_SUIT if 0 < len(cards) < 4 and piece.start() < rainbow else ANY_SUIT
            cards.append(piece[1].replace("10", "t").upper() + mark)
        else:
            cards += read_cards(piece[0])
    return tuple(cards)


@lru_cache(maxsize=1 << 13)
def held_cards(text: str) -> Cards:
    """The same, or `AKs` and `AKo`. `Kx` alone is a king and a card that is not known."""
    text = _NAMED.sub("", f" {_in_letters(text.lower())}").strip()
    if (kind := _CLASS.fullmatch(text.strip("[]()"))) is not None:
        high, low = (rank.replace("10", "t").upper() for rank in kind.groups()[:2])
        return high + ANY_SUIT, low + (SAME_SUIT if kind[3][0] == "s" else OTHER_SUIT)
    cards = told_cards(text) if text else ()
    if len(cards) == 1 and lacks_suit(cards[0]):
        return (*cards, UNKNOWN) if text[-1] in "x?" else some_cards(text)
    return cards


def _in_letters(text: str) -> str:
    """`pocket fours` and `ace king` are cards, where `fours` and `ace high` only name a hand."""
    match = _IN_WORDS.match(text)
    if match is None:
        return text
    ranks = [match[1]] * 2 if match[1] else [match[2], match[3]]
    return "".join(_LETTERS[rank[:3]] for rank in ranks) + text[match.end() :]


def spell_told(cards: Cards) -> str:
    """The reverse of the two above."""
    marks = [card[1] for card in cards if lacks_suit(card)]
    if len(cards) == 2 and marks[1:] in ([SAME_SUIT], [OTHER_SUIT]):
        return cards[0][0] + cards[1][0] + ("s" if marks[1] == SAME_SUIT else "o")
    words = [card[0] + "x" if lacks_suit(card) else card for card in cards]
    if OTHER_SUIT in marks:
        words.append("rainbow")
    return " ".join(words)
