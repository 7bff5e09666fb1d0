"""A game's XML as elements that know their lines. No entity is ever defined or expanded."""

from xml.parsers import expat

from handaudit.parsers.errors import UnreadLineError


class Element:
    """One XML element, with the line on which it starts."""

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag = tag
        self.attributes = attributes
        self.line = line
        self.text = ""


class Round:
    """The cards and the actions of one round, each in the order of the file."""

    def __init__(self, number: str) -> None:
        self.number = number
        self.cards: list[Element] = []
        self.actions: list[Element] = []


class Elements:
    """The elements of a piece of XML, sorted by what they are as the parser meets them.

    A declaration is not allowed inside an element, and the piece is read inside one.
    """

    def __init__(self, piece: str, first_line: int) -> None:
        self.players: list[Element] = []
        """They are followed by their knockouts."""
        self.rounds = [Round("")]
        self.others: list[Element] = []
        """These are the game itself, and its facts."""
        self._lines_before = first_line - 1
        self._opened = 0
        self._texts: list[str] = []
        self._awaits_text: Element | None = None
        closed: list[str] = []
        parser = self._parser = expat.ParserCreate()
        parser.Parse("<piece>", False)
        parser.buffer_text = True
        # Most of the time goes in calls from the parser, and a list's own method is the cheapest.
        parser.EndElementHandler = closed.append
        parser.CharacterDataHandler = self._texts.append
        parser.StartElementHandler = self._start
        try:
            parser.Parse(piece, False)
        except expat.ExpatError as error:
            line = self._lines_before + error.lineno
            cause = expat.errors.messages[error.code]
            raise UnreadLineError(f"The XML is damaged on line {line}: {cause}.") from None
        finally:
            # The parser and this object would keep each other until a collection.
            parser.StartElementHandler = None
        self._give_text()
        self.whole = len(closed) == self._opened
        """Every element was closed."""

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._awaits_text is not None:
            self._give_text()
        self._opened += 1
        element = Element(tag, attributes, self._lines_before + self._parser.CurrentLineNumber)
        if tag == "action":
            self.rounds[-1].actions.append(element)
        elif tag == "player" or tag == "knockout":
            self.players.append(element)
        elif tag == "round":
            number = attributes.get("no", "")
            if number != self.rounds[-1].number:
                self.rounds.append(Round(number))
        else:
            (self.rounds[-1].cards if tag == "cards" else self.others).append(element)
            self._awaits_text = element
            self._texts.clear()

    def _give_text(self) -> None:
        if self._awaits_text is not None and self._texts:
            self._awaits_text.text = self._texts[0].strip()
        self._awaits_text = None

    def facts(self) -> dict[str, str]:
        return {one.tag: one.text for one in self.others}
