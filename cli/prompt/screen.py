"""The table on a screen of its own."""

import re
import textwrap
from collections.abc import Callable
from typing import Final

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    VSplit,
    Window,
)
from prompt_toolkit.layout.menus import CompletionsMenu

from handaudit.cli.deal.session import DealSession, Reply
from handaudit.cli.output.terminal import in_colour, safe
from handaudit.cli.prompt import words
from handaudit.cli.prompt.completion import LogCompleter
from handaudit.cli.views import table
from handaudit.engine.audit import Need

_BETTING_KEYS: Final = "f x c  b 10  r 6  a all-in"
_COUNTING_KEYS: Final = "Ann in 50  Ann out 160"
_OTHER_KEYS: Final = "? help  Ctrl-Z undo  Ctrl-L ledger  Ctrl-D leave"
_ROWS_OF_THE_PROMPT: Final = 2
_STYLES: Final = re.compile("\x1b\\[[\\d;]*m")
Line = tuple[str, str]


class Screen:
    """The full-screen prompt, with the table above the line that is being typed."""

    def __init__(self, session: DealSession, greeting: list[str]) -> None:
        self._session = session
        self._reply = Reply(True, greeting)
        self._page: list[str] = []
        """The ledger or the help, in place of the table."""
        self._scrolled = 0
        self._entry = Buffer(
            completer=LogCompleter(session), multiline=False, accept_handler=self._accept
        )
        entry = Window(BufferControl(self._entry), height=1)
        prompt = VSplit([Window(FormattedTextControl("> "), width=2), entry])
        keys = Window(FormattedTextControl(self._keys), height=1, style="reverse")
        body = HSplit([Window(FormattedTextControl(self._text)), prompt, keys])
        menu = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        self._app: Application[None] = Application(
            Layout(FloatContainer(body, [menu]), entry),
            key_bindings=self._bindings(),
            full_screen=True,
        )

    def run(self) -> None:
        self._app.run(set_exception_handler=False)

    def _accept(self, entry: Buffer) -> bool:
        self._do(entry.text)
        return False

    def _do(self, entry: str) -> None:
        word, was_paging = entry.strip().lower(), bool(self._page)
        self._page, self._scrolled = [], 0
        try:
            if word in words.QUIT:
                self._app.exit()
            elif page := words.page_for(self._session, entry):
                self._page = "\n".join(page).split("\n")
            elif word or (not was_paging and self._session.need in (Need.GAME, Need.PLAYERS)):
                self._reply = words.answer(self._session, entry)
        except Exception as error:
            self._app.exit(exception=error)

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        empty = Condition(lambda: not self._entry.text)

        def does(entry: str) -> Callable[[KeyPressEvent], None]:
            def handle(_: KeyPressEvent) -> None:
                self._entry.reset()
                self._do(entry)

            return handle

        keys.add("c-z")(does("undo"))
        keys.add("c-l")(lambda _: self._do("" if self._page else "ledger"))
        keys.add("c-d", filter=empty)(does("quit"))
        keys.add("c-c", filter=empty)(does("quit"))
        keys.add("c-c", filter=~empty)(lambda _: self._entry.reset())
        keys.add("!", filter=empty & Condition(lambda: len(self._reply.ways) == 1))(does("!"))
        for digit in "123456789":
            keys.add(digit, filter=Condition(lambda: self._entry.text == "!"))(does(f"!{digit}"))
        keys.add("tab")(lambda _: self._complete())
        keys.add("pagedown")(lambda _: self._scroll(5))
        keys.add("pageup")(lambda _: self._scroll(-5))
        return keys

    def _complete(self) -> None:
        if self._entry.complete_state:
            self._entry.complete_next()
        else:
            self._entry.start_completion(select_first=True)

    def _scroll(self, lines: int) -> None:
        self._scrolled = max(0, self._scrolled + lines)

    def _keys(self) -> str:
        return f"{_COUNTING_KEYS if self._session.is_of_counts else _BETTING_KEYS} | {_OTHER_KEYS}"

    def _text(self) -> StyleAndTextTuples:
        size, session = self._app.output.get_size(), self._session

        def folded(sentences: list[str], style: str = "") -> list[Line]:
            texts = (textwrap.wrap(safe(one), max(20, size.columns - 1)) for one in sentences)
            return [(style, line) for text in texts for line in text]

        if self._page:
            top, asked = [], [("bold", "Enter goes back to the table.")]
            rest = [("", _STYLES.sub("", line)) for line in self._page]
        else:
            rows = table.seat_lines(session)
            seats = [("bold" if row.startswith(">") else "", row) for row in rows]
            top = [("bold", table.title(session)), *seats, *folded(table.middle(session))]
            asked = folded([table.question(session)], "bold")
            alarm = "fg:ansired" if in_colour() and not self._reply.taken else ""
            rest = folded(table.remarks(session, self._reply), alarm)
        room = max(2, size.rows - _ROWS_OF_THE_PROMPT - len(top) - len(asked))
        gap = [("", "")] if top and len(rest) < room else []
        rest = gap + self._in_view(rest, room)
        lines = [*top, *rest, *[("", "")] * (room - len(rest)), *asked]
        return [(style, f"{line}\n") for style, line in lines[-(size.rows - _ROWS_OF_THE_PROMPT) :]]

    def _in_view(self, lines: list[Line], room: int) -> list[Line]:
        if len(lines) <= room:
            return lines
        self._scrolled = min(self._scrolled, len(lines) - room + 1)
        seen = lines[self._scrolled : self._scrolled + room - 1]
        return [*seen, ("reverse", "PgDn and PgUp show the rest")]
