"""A piece of XML as elements that know their lines. No entity is ever defined or expanded."""

from xml.parsers import expat

from handaudit.parsers.errors import UnreadLineError


class Element:
    """One XML element, with the line on which it starts."""

    def __init__(self, tag: str, attributes: dict[str, str], line: int, round: str) -> None:
        self.tag = tag
        self.attributes = attributes
        self.line = line
        self.round = round
        """The number of the round that it is in, if any."""
        self.texts: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.texts).strip()


def elements_of(piece: str, first_line: int) -> tuple[list[Element], bool]:
    """In the order in which they open, and whether all were closed.

    A declaration is not allowed inside an element, and the piece is read inside one.
    """
    parser, found, inside = expat.ParserCreate(), list[Element](), list[Element]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "round":
            number = attributes.get("no", "")
        else:
            number = inside[-1].round if inside else ""
        found.append(Element(tag, attributes, first_line + parser.CurrentLineNumber - 1, number))
        inside.append(found[-1])

    def end(tag: str) -> None:
        inside.pop()

    def characters(text: str) -> None:
        inside[-1].texts.append(text)

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = characters
    try:
        parser.Parse(f"<piece>{piece}", False)
    except expat.ExpatError as error:
        line = first_line + error.lineno - 1
        cause = expat.errors.messages[error.code]
        raise UnreadLineError(f"The XML is damaged on line {line}: {cause}.") from None
    return found[1:], len(inside) == 1
