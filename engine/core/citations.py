"""The rules that are cited. Each number, and the year of the book, is here and nowhere else."""

# Not compiled: it is mostly a table, which is built once.

from typing import Final

from handaudit.engine.core.wording import Word

TDA_YEAR: Final = 2026
WSOP_SHORT_CALL: Final = "WSOP 2023 live-action rule 177"


class Tda(Word):
    """A rule of the Poker Tournament Directors Association, by what it is about."""

    CARDS_SPEAK = "13"
    FACE_UP_AT_AN_ALL_IN = "17"
    ODD_CHIPS = "21"
    SIDE_POTS = "23"
    DISPUTED_POTS = "24"
    OLD_BLINDS = "25-B"
    ABSENT_PLAYER = "32"
    DEAD_BUTTON = "34"
    MISDEALS = "37"
    CARDS_SEEN_IN_THE_DEAL = "37-A"
    LATE_MISDEAL = "37-D"
    FOULED_DECK = "37-E"
    BUTTON_SHORT_OF_CARDS = "39"
    CARDS_AFTER_ACTION = "40"
    IRREGULAR_BOARDS = "41"
    FOUR_CARD_FLOP = "41-A"
    WAYS_TO_BET = "42"
    AMOUNT_SAID_ALONE = "42-C"
    RAISE_AMOUNTS = "45"
    SPOKEN_TOTAL = "45-B"
    ONE_LARGE_CHIP = "46"
    SEVERAL_CHIPS = "47"
    EARLIER_CHIPS = "48"
    REOPENING = "49"
    RAISE_CAP = "50"
    SHORT_CALLS = "53"
    FORFEITED_CALL = "53-B"
    WRONG_BETS = "54"
    BET_PUT_RIGHT = "54-A"
    POT_PUT_RIGHT = "54-B"
    OUT_OF_TURN = "55"
    EARLY_ACTION = "55-A-1"
    SKIPPED_PLAYER = "55-A-2"
    EARLY_CHECK_HEADS_UP = "55-B"
    POT_LIMIT = "56"
    POT_SAID_IN_NO_LIMIT = "56-D"
    INVALID_DECLARATIONS = "57"
    STRING_BETS = "58"
    UNCLEAR_FIGURE = "59"
    EARLY_BOARD_CARD = "RP-5"


def citation(*rules: Tda) -> str:
    """With no rule, it says that the ruling is ours."""
    numbers = list(dict.fromkeys(rules))
    if not numbers:
        return "our ruling: no rulebook covers it"
    return f"TDA {TDA_YEAR} {'rules' if numbers[1:] else 'rule'} {', '.join(numbers)}"
