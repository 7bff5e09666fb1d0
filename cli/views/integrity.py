"""Whether the game was fair, in words that a host can read out."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from handaudit.cli.output.terminal import paint, wrapped
from handaudit.engine.core.wording import counted, listed
from handaudit.queries.integrity.inquiry import (
    ANSWERS,
    FLAGGED,
    NOTHING_FOUND,
    TOO_LITTLE,
    WORTH_A_LOOK,
    Inquiry,
)
from handaudit.queries.integrity.pairs import BIG_LOSS
from handaudit.queries.row import Row


class _Question(NamedTuple):
    asks: str
    subject: str
    event: str
    finding: str
    cheat: str
    needs: str


_QUESTIONS: Final = {
    "hole-cards": _Question(
        "Is anyone dealt too many good hands?",
        "player",
        "hand",
        "{who}: TT+, AQ or AK in {observed} of {events}, where {expected} were expected.",
        "{} of a player's hands being stacked",
        "a player's cards in every hand, as in their own history",
    ),
    "board": _Question(
        "Is the board fair?",
        "check",
        "board",
        "{who}: not as a fair deck gives them, over {events}.",
        "{} of the boards being fixed",
        "hands with a flop",
    ),
    "all-in-luck": _Question(
        "Is anyone's luck at all-ins beyond belief?",
        "player",
        "all-in",
        "{who} won {observed} of {events}, where {expected} were expected.",
        "{} of a player's lost all-ins being rescued",
        "all-ins with cards to come, and every hand in them shown",
    ),
    "peeking": _Question(
        "Does anyone play as if they saw hidden cards?",
        "player",
        "decision",
        "{who} played with the best hand {observed} times in {events}, where {expected} were "
        "expected.",
        "peeking before the flop in {} of hands",
        "every player's cards in every hand",
    ),
    "chip-dumping": _Question(
        "Do anyone's big losses keep going to one player?",
        "pair",
        "big loss",
        f"{{0}} lost {BIG_LOSS} big blinds or more to {{1}} in {{observed}} of {{events}}, where "
        "{expected} were expected.",
        "{} of a player's big losses being given to one friend",
        f"losses of {BIG_LOSS} big blinds, at a table of three or more",
    ),
    "soft-play": _Question(
        "Do two players go easy on each other?",
        "pair",
        "pot",
        "{0} and {1} checked down {observed} of {events} together, where {expected} were expected.",
        "a pair checking down {} of their pots by agreement",
        "two players who have pots against each other, and ten each against others",
    ),
    "fluffer": _Question(
        "Do a fluffer's best hands go to one player?",
        "pair",
        "hand",
        "With {0} fluffing, {1} had the best in {observed} of {events}, where {expected} were "
        "expected.",
        "the best hand being passed to one player in {} of a fluffer's turns",
        "the hands that were kept, and who had them",
    ),
}
_OF_BEHAVIOUR: Final = ("chip-dumping", "soft-play")
_MOST_FINDINGS: Final = 5
_MOST_HANDS: Final = 20


class Answer(NamedTuple):
    """What the tests say about one question of fairness."""

    test: str
    question: str
    word: str
    sentences: list[str]
    in_part: str = ""
    """Where nothing is found, but only some of the subjects have enough data: how many."""

    def headline(self) -> str:
        return f"{self.word.capitalize()}{self.in_part}."


def conclusion(inquiry: Inquiry) -> str:
    given = list(answers(inquiry))
    words = [answer.word for answer in given]
    parts = [f"{words.count(word)} {word}" for word in (FLAGGED, WORTH_A_LOOK) if word in words]
    whose = f" for {_some_of(inquiry.chosen)}" if inquiry.chosen else ""
    if parts:
        return f"Of {len(words)} questions{whose}: {listed(parts)}."
    count = words.count(TOO_LITTLE)
    text = f"Nothing is flagged{whose}"
    if count:
        have = "has" if count == 1 else "have"
        text += f", and {count} of {len(words)} questions {have} too little data"
    if some := sum(bool(answer.in_part) for answer in given):
        are = "is" if some == 1 else "are"
        text += f". {counted(some, 'question')} {are} answered only in part"
    return f"{text}."


def _some_of(names: list[str]) -> str:
    more = len(names[_MOST_FINDINGS:])
    return listed([*names[:_MOST_FINDINGS], counted(more, "other")] if more else names)


def introduction(inquiry: Inquiry) -> str:
    counts = inquiry.counts
    sentences = [f"{counted(counts['hands'], 'hand')} tested."]
    if counts["not_valid"]:
        sentences.append(f"Left out as not valid: {counted(counts['not_valid'], 'hand')}.")
    if inquiry.judged_earlier:
        sentences.append(
            "Some were stored by an earlier version: run `handaudit reaudit` to test their cards."
        )
    sentences.append(
        f"An honest game has at most a {100 * inquiry.error_rate:g}% chance of any flag, "
        "however often this is run."
    )
    return " ".join(sentences)


def answers(inquiry: Inquiry, hand_names: Mapping[int, str] = {}) -> Iterator[Answer]:
    """A hand that is not among `hand_names` goes by its id."""
    for test, question in _QUESTIONS.items():
        rows = [row for row in inquiry.rows if row["test"] == test]
        if test == "fluffer" and not inquiry.counts["fluffed"]:
            continue
        word = min((row["answer"] for row in rows), key=ANSWERS.index, default=TOO_LITTLE)
        suspects = suspects_among(rows)
        sentences = [_finding(question, row, hand_names) for row in suspects[:_MOST_FINDINGS]]
        if suspects[_MOST_FINDINGS:]:
            sentences.append(f"And {len(suspects) - _MOST_FINDINGS} more: see --format json.")
        if test == "hole-cards" and rows and inquiry.unsampled:
            sentences.append(
                f"This is no clean bill for {_some_of(inquiry.unsampled)}: a player is not tested "
                "in a file that has their cards in fewer than nine hands of ten."
            )
        sentences.append(
            " ".join([*_extent(question, rows, bool(suspects)), *_left_out(inquiry, test)])
        )
        whole = [row for row in rows if not row["dealer"]] or rows
        enough, in_part = sum(row["answer"] == NOTHING_FOUND for row in whole), ""
        if word == NOTHING_FOUND and enough < len(whole):
            subjects = counted(len(whole), question.subject)
            in_part = f" for {enough:,} of {subjects}, and too little data for the rest"
            word, in_part = (word, in_part) if enough else (TOO_LITTLE, "")
        yield Answer(test, question.asks, word, sentences, in_part)


def suspects_among(rows: list[Row]) -> list[Row]:
    """Only these are named, with their hands."""
    return [row for row in rows if row["answer"] in (FLAGGED, WORTH_A_LOOK)]


def _counted(count: int, event: str) -> str:
    return counted(count, event).replace("losss", "losses")


def _finding(question: _Question, row: Row, hand_names: Mapping[int, str]) -> str:
    who = ", in ".join(filter(None, [listed(row["players"]), row["about"]]))
    if row["dealer"]:
        who += f", dealt by {row['dealer']}"
    figures = {key: f"{row[key]:,.1f}".removesuffix(".0") for key in ("observed", "expected")}
    events = _counted(row["events"], question.event)
    text = question.finding.format(*row["players"], who=who, events=events, **figures)
    hands = ", ".join(hand_names.get(hand, f"id:{hand}") for hand in row["hands"][-_MOST_HANDS:])
    if len(row["hands"]) > _MOST_HANDS:
        hands += f" (the latest {_MOST_HANDS} of {len(row['hands']):,})"
    if not row["players"]:
        text = text[:1].upper() + text[1:]
    text += f" {_strength(row)}"
    if not row["flagged"]:
        text += " Among so many checks, that can still be chance."
    if row["test"] in _OF_BEHAVIOUR:
        return f"{text} It may have an honest cause. Review these hands: {hands}."
    return text


def _strength(row: Row) -> str:
    e_value = row["e_value"]
    times = "a billion" if e_value >= 1e9 else f"{float(f'{e_value:.2g}'):,.0f}"
    what = "Ordinary play" if row["test"] in _OF_BEHAVIOUR else "Chance"
    return f"{what} would give evidence so strong at most once in {times} times."


def _extent(question: _Question, rows: list[Row], any_found: bool) -> list[str]:
    if not rows:
        return [f"It needs {question.needs}. This is no clean bill."]
    most = max(row["events"] for row in rows)
    whole = [row for row in rows if not row["dealer"]] or rows
    size = f"{counted(len(whole), question.subject)}, with up to {_counted(most, question.event)}"
    if len(whole) > 1:
        size += " each"
    if len(whole) < len(rows):
        size += ", and again by dealer"
    size += "."
    rows, best = whole, max(row["e_value"] for row in rows)
    sizes = sorted(row["smallest_cheat"] for row in rows if row["smallest_cheat"])
    if not sizes:
        warning = "Even constant cheating could be missed in so few. This is no clean bill."
        return [size] if any_found else [size, warning]
    least, usual = (f"{100 * share:g}%" for share in (sizes[0], sizes[len(sizes) // 2]))
    only = "only " if usual == "100%" else ""
    sentences = [size, f"It would have noticed {only}{question.cheat.format(usual)}."]
    if least != usual:
        sentences.append(f"Where there is most data, {least} would be enough.")
    if len(sizes) < len(rows):
        sentences.append(f"For {len(rows) - len(sizes):,} of them there is too little data to say.")
    if not any_found:
        weak = f"could come once in {best:,.0f} times by chance: not rare, in so many checks"
        sentences.append(
            "No evidence stands out." if best < 20 else f"The strongest evidence {weak}."
        )
    return sentences


def _left_out(inquiry: Inquiry, test: str) -> list[str]:
    counts, plain = inquiry.counts, inquiry.counts["plain"]
    games = inquiry.other_games(test)
    causes = {f"of other games ({', '.join(games)})": sum(games.values())}
    if test == "hole-cards":
        causes["with no player's cards always logged"] = plain - counts["sampled"]
    elif test == "peeking":
        causes["with some cards hidden"] = plain - counts["face_up"]
    elif test == "all-in-luck":
        causes["with two boards, or from logs where losers may not show"] = counts[
            "all_ins_left_out"
        ]
    if test in ("peeking", "all-in-luck"):
        causes["fluffed"] = counts["fluffed"]
    parts = [f"{counted(hands, 'hand')} {why}" for why, hands in causes.items() if hands]
    sentences = [f"Left out: {listed(parts)}."] if parts else []
    if test == "board" and counts["face_up"] < counts["hands"]:
        sentences.append("Where any cards are hidden, only the suits are tested.")
    if test == "hole-cards" and counts["fluffed"]:
        sentences.append("Of a fluffer's hands, only those offered are tested.")
    return sentences


def run_sentence(run: Row) -> str:
    side, word = ("above", "good") if run["gap"] >= 0 else ("below", "bad")
    rarity = f"about 1 run in {run['one_in']:,} is this {word}"
    rarity = "that is an ordinary run" if run["one_in"] < 3 else rarity
    gap = counted(round(abs(run["gap"])), "big blind")
    return (
        f"{run['player']} is {gap} {side} their equity over "
        f"{counted(run['all_ins'], 'all-in')}: {rarity}."
    )


def integrity_lines(inquiry: Inquiry) -> Iterator[str]:
    yield paint(wrapped(conclusion(inquiry)), "bold")
    yield wrapped(introduction(inquiry))
    for answer in answers(inquiry):
        tones = {FLAGGED: "error", WORTH_A_LOOK: "warning", TOO_LITTLE: "note"}
        tone = "note" if answer.in_part else tones.get(answer.word, "good")
        gap = "\n  " if answer.in_part else " "
        yield from ("", f"{paint(answer.question, 'bold')}{gap}{paint(answer.headline(), tone)}")
        yield from (wrapped(sentence, "  ") for sentence in answer.sentences)
    if runs := inquiry.runs():
        yield from ("", paint("How each has run", "bold"))
        yield from (wrapped(run_sentence(run), "    ", "  ") for run in runs)


def worth_telling(
    inquiry: Inquiry, is_a_night: bool, hand_names: Mapping[int, str] = {}
) -> list[Answer]:
    """One night is too short for most tests, and its report is not the place to say so."""
    given = answers(inquiry, hand_names)
    return [answer for answer in given if not is_a_night or answer.word != TOO_LITTLE]


def in_brief(inquiry: Inquiry, is_a_night: bool) -> Iterator[str]:
    told = worth_telling(inquiry, is_a_night)
    if not told:
        return
    yield from ("", paint("Was the game fair?", "bold"))
    for answer in told:
        yield wrapped(f"{answer.question} {answer.headline()}", "    ", "  ")
        yield from (wrapped(finding, "    ") for finding in answer.sentences[:-1])
    yield "`handaudit integrity` says how much could have been seen."
