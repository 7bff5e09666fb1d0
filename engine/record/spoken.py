"""What a dealer writes that means nothing until the table is known.

`engine.floor` turns these into the plain events that are judged.
"""

from fractions import Fraction
from typing import Final

from handaudit.engine.core.cards import Cards
from handaudit.engine.core.wording import Word
from handaudit.engine.record.events import Action, Award, Board, Event, PlayerEvent, Post, Verb

BY_PLACE: Final = "\n"
"""This goes before a position that stands for a name, as no name holds a line break."""
NEXT: Final = "next"
"""The position of whoever is due."""
PRONOUN: Final = "he"
"""The position of the one opponent whom `he` or `she` can mean."""
HERO: Final = "Hero"
"""The teller of a jotted hand."""
VILLAIN: Final = "Villain"
STRADDLER: Final = "the straddler"
EVERY_CHIP: Final = -1
SAME_BET: Final = "same bet"


class Gesture(PlayerEvent):
    """Words spoken and chips pushed. `said` is a verb, `pot`, `same bet`, or empty.

    `amount` is a figure that was spoken, and `chips` are the parts of `pushed`, if they are known.
    `pulled` is what they first took back of their earlier bet, which may be `EVERY_CHIP`.
    """

    def __init__(
        self,
        line: int,
        player: str,
        said: str = "",
        amount: int | None = None,
        pushed: int | None = None,
        chips: tuple[int, ...] = (),
    ) -> None:
        self.line = line
        self.player = player
        self.said = said
        self.amount = amount
        self.pushed = pushed
        self.chips = chips
        self.pulled = 0


class Slang(Word):
    """A dealer's word for an action whose verb or size depends on the betting."""

    BARE_RAISE = "raises"
    LIMP = "limps"
    COMPLETE = "completes"
    POT = "pots"
    SHOVE = "is all-in for"
    BUY = "buys"
    LEAST = "min-raises"
    CHECK_RAISE = "check-raises"
    CHECK_CALL = "check-calls"
    CHECK_FOLD = "check-folds"
    CALL_TO = "calls a total of"
    BARE = "a figure alone"
    MORE = "more"
    PUT_IN = "puts them all-in"
    TIMES = "times the bet"
    OF_THE_POT = "of the pot"


class Shorthand(Action):
    """An action whose verb or size depends on the betting. Its figure is in `to`."""

    def __init__(
        self, line: int, player: str, slang: Slang, to: int | None, all_in: bool = False
    ) -> None:
        super().__init__(line, player, Verb.BET_OR_RAISE, None, to, None, all_in)
        self.slang = slang
        self.ratio: Fraction | None = None
        """How many times the bet it is, or what part of the pot."""
        self.after_a_check = slang in (Slang.CHECK_RAISE, Slang.CHECK_CALL, Slang.CHECK_FOLD)


class Implied(Action):
    """An action that no line gives, and that must have happened."""


class Loses(PlayerEvent):
    """Of two players, the other wins."""

    def __init__(self, line: int, player: str) -> None:
        self.line = line
        self.player = player


class YetToAct(PlayerEvent):
    """The player is said to have been passed over, and so has not folded."""

    def __init__(self, line: int, player: str) -> None:
        self.line = line
        self.player = player


class PotSoFar(Event):
    """The pot as it is stated in mid-hand, give or take `slack`, which tests the reading."""

    def __init__(self, line: int, amount: int, slack: int = 0) -> None:
        self.line = line
        self.amount = amount
        self.slack = slack
        self.may_be_the_total = False


class PlayersLeft(Event):
    """How many are said to be still in, which tests the reading."""

    def __init__(self, line: int, count: int) -> None:
        self.line = line
        self.count = count


class Takes(Award):
    """A line such as `takes 3`, which means cards at a draw, and chips elsewhere."""


class Around(Event):
    """Each player in turn does the same, as far as `until` if it names one."""

    def __init__(
        self, line: int, verb: Verb, until: str = "", to_the_end: bool = False, only: str = ""
    ) -> None:
        self.line = line
        self.verb = verb
        self.until = until
        self.only = only
        """This is `blinds`, `limpers` or `both`, if the line speaks of them alone."""
        self.to_the_end = to_the_end
        """The later streets are checked too."""


class WholeBoard(Event):
    """The board on one line, with or without the streets that are out already."""

    def __init__(self, line: int, cards: Cards) -> None:
        self.line = line
        self.cards = cards


class RunAgain(Event):
    """From here, a street that comes a second time starts another board."""

    def __init__(self, line: int) -> None:
        self.line = line


class OthersMuck(Event):
    """Everyone who has not shown mucks."""

    def __init__(self, line: int) -> None:
        self.line = line


class NoFlush(Event):
    """Whatever the suits that are not given, nobody made a flush with them."""

    def __init__(self, line: int) -> None:
        self.line = line


class Decree(Word):
    """A kind of decision that the floor can make."""

    ACTION = "action"
    BACK_TO = "back to"
    TAKES_BACK = "takes back"
    DEAD = "is dead"
    NO_RAISE = "may not raise"
    GETS_A_CARD = "gets a card"
    VOID = "void"
    STANDS = "stands"


class Ruling(Event):
    """A decision of the floor. `subject` is a player or a street."""

    def __init__(
        self, line: int, decree: Decree, subject: str = "", action: Action | Post | None = None
    ) -> None:
        self.line = line
        self.decree = decree
        self.subject = subject
        self.action = action


PLAY: Final = (Action, Gesture, Around, Board, WholeBoard)
"""The first of these ends a hand's heading."""
