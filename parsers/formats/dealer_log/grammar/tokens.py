"""The tokenizer, and a cursor that takes phrases from a line's tokens."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, Final, Generic, TypeVar

from mypy_extensions import i64

Meaning = TypeVar("Meaning")

_LETTER: Final = r"(?:[^\W\d_]|[♣♦♥♠♧♢♡♤❤\ufe0e\ufe0f])"
_PIECE: Final = re.compile(
    r"(?P<figure>[0-9]+(?:[.,'’][0-9]+)*|(?<![\w.])\.[0-9]+)"
    rf"|(?P<word>{_LETTER}+(?:['’‘ʼ`]{_LETTER}+)?)"
    r"|(?P<hyphen>(?<=[\w$€£♣♦♥♠\ufe0f])-(?=[\w$€£]))"
    r"|."
)
_PLAIN_LETTERS: Final = str.maketrans("♣♦♥♠♧♢♡♤❤’‘ʼ`", "cdhscdhsh''''", "\ufe0e\ufe0f")


class Token:
    """A run of letters, a figure or one mark. `r12` is two tokens, and so is `all-in`."""

    def __init__(self, text: str, gap: str, kind: str | None) -> None:
        self.text = text
        self.gap = gap
        """A space, a hyphen or nothing comes before it."""
        self.typed = gap + text
        self.folded = text.casefold()
        is_plain = text.isascii() and "`" not in text
        self.word = self.folded if is_plain else self.folded.translate(_PLAIN_LETTERS)
        self.has_an_apostrophe = kind == "word" and "'" in self.word
        self.is_word = kind == "word"
        self.is_figure = kind == "figure"
        self.is_mark = kind is None


END: Final = Token("\n", " ", None)
_TOKENS: Final[dict[str, list[Token]]] = {}
_MOST_REMEMBERED: Final = 1 << 15
_LONGEST_REMEMBERED: Final = 60


def tokens_of(line: str) -> list[Token]:
    """Most of a log's lines and words repeat, so the list may be shared. Do not change it."""
    tokens = _TOKENS.get(line)
    if tokens is None:
        parts = line.split()
        if len(parts) == 1:
            tokens = _tokens_between_spaces(parts[0])
        else:
            tokens = [token for part in parts for token in tokens_of(part)]
        if len(_TOKENS) >= _MOST_REMEMBERED:
            _TOKENS.clear()
        if len(line) <= _LONGEST_REMEMBERED:
            _TOKENS[line] = tokens
    return tokens


def _tokens_between_spaces(text: str) -> list[Token]:
    tokens, gap = [], " "
    for piece in _PIECE.finditer(text):
        if (kind := piece.lastgroup) == "hyphen":
            gap = "-"
        else:
            tokens.append(Token(piece[0], gap, kind))
            gap = ""
    return tokens


class Lexicon(Generic[Meaning]):
    """Phrases and their meanings. `fold(|s|ed), gives up` is four phrases.

    A space in a phrase may be typed as a hyphen, or left out.
    """

    def __init__(self, spellings: dict[Meaning, str], before_a_figure: bool = False) -> None:
        self.spellings = spellings
        self.before_a_figure = before_a_figure
        """A figure may follow with no space, as in `r12`."""
        self.meanings: dict[str, Meaning] = {}
        for meaning, text in spellings.items():
            for phrase in phrases_in(text):
                self.meanings[phrase] = meaning
                for joined in _run_together(phrase):
                    self.meanings.setdefault(joined, meaning)
        self.unfinished = {phrase[:at] for phrase in self.meanings for at in range(1, len(phrase))}
        self.starts = {*self.unfinished, *self.meanings}


def phrases_in(text: str) -> list[str]:
    phrases = []
    for spelling in text.split(", "):
        choices = [part.split("|") for part in re.split(r"[()]", spelling)]
        phrases += ["".join(parts) for parts in product(*choices)]
    return phrases


def _run_together(phrase: str) -> list[str]:
    """`is all in` is also `is allin`."""
    parts = phrase.split(" ")
    pairs = range(len(parts) - 1)
    ways = [[*parts[:at], parts[at] + parts[at + 1], *parts[at + 2 :]] for at in pairs]
    return ["".join(parts), *(" ".join(way) for way in ways)]


def words(text: str, before_a_figure: bool = False) -> Lexicon[bool]:
    """Phrases that all mean the same."""
    return Lexicon({True: text}, before_a_figure)


class Cursor:
    """A place among the tokens of a line."""

    def __init__(self, text: str) -> None:
        self.tokens = tokens_of(text)
        self.at = 0
        self.furthest = 0
        """The first token that no rule has got past."""
        self.spaces_part_figures = True
        """`1 250` is one figure. In a jotted hand it may well be two."""

    def peek(self, ahead: i64 = 0) -> Token:
        # Compiled, these are machine integers, and this is the most called of all.
        at: i64 = i64(self.at) + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else END

    def at_the_end(self) -> bool:
        return self.at >= len(self.tokens)

    def back_to(self, at: int) -> None:
        self.furthest = max(self.furthest, self.at)
        self.at = at

    def take(self, lexicon: Lexicon[Meaning]) -> Meaning | None:
        """Take the longest of its phrases that comes next, and give the meaning."""
        if self.peek().word not in lexicon.starts:
            return None
        phrase, start = "", self.at
        meaning: Meaning | None = None
        for at in range(start, len(self.tokens)):
            token = self.tokens[at]
            if token.gap and at > start:
                phrase += "/" if token.gap == "-" and phrase == "x" else " "
            phrase += token.word
            found = lexicon.meanings.get(phrase)
            if found is not None and self._ends_a_word(at, lexicon.before_a_figure):
                meaning, self.at = found, at + 1
            if phrase not in lexicon.unfinished:
                break
        return meaning

    def sees(self, lexicon: Lexicon[Any]) -> bool:
        return self.meaning_ahead(lexicon) is not None

    def sees_any(self, lexicons: Iterable[Lexicon[Any]]) -> bool:
        return any(self.sees(lexicon) for lexicon in lexicons)

    def meaning_ahead(self, lexicon: Lexicon[Meaning]) -> Meaning | None:
        """Give the meaning of what comes next, and leave it there."""
        start = self.at
        meaning = self.take(lexicon)
        self.at = start
        return meaning

    def _ends_a_word(self, at: int, before_a_figure: bool) -> bool:
        following = self.peek(at + 1 - self.at)
        if following.gap or following.is_mark or self.tokens[at].is_mark:
            return True
        return before_a_figure and following.is_figure

    def mark(self, marks: str) -> bool:
        """Take one of these marks, if it comes next."""
        token = self.peek()
        found = token.is_mark and token.text in marks
        if found:
            self.at += 1
        return found

    def word(self, *choices: str) -> bool:
        """Take one of these words, if it comes next."""
        found = self.peek().word in choices and self._ends_a_word(self.at, False)
        if found:
            self.at += 1
        return found

    def whole_number(self) -> int | None:
        """A count or a seat, which is never money."""
        text = self.peek().text
        if not self.peek().is_figure or not text.isdecimal() or len(text) > 4:
            return None
        if not self._ends_a_word(self.at, False):
            return None
        self.at += 1
        return int(text)

    def word_end(self, start: int) -> int:
        """Where a word ends that has letters and figures run together, as `K83r` has."""
        end = start + 1
        while end < len(self.tokens) and not self.tokens[end].gap:
            if self.tokens[end].is_mark and self.tokens[end].text != "?":
                break
            end += 1
        return end

    def typed(self, start: int, end: int) -> str:
        """These tokens as they were typed."""
        if end == start + 1 <= len(self.tokens):
            return self.tokens[start].text
        text = "".join([token.typed for token in self.tokens[start:end]])
        return text[len(self.tokens[start].gap) :] if text else ""


AnyCursor = TypeVar("AnyCursor", bound=Cursor)


def comes_next(cursor: AnyCursor, take: Callable[[AnyCursor], object]) -> bool:
    """Whether this rule would take something here. The cursor stays where it is."""
    start = cursor.at
    found = take(cursor)
    cursor.at = start
    return bool(found)
