"""Rewrites a log that is in full words as a hurried dealer might have typed it."""

import re
from decimal import Decimal

_WORDS = {
    "folds": ["f", "fold", "folded"],
    "declines": ["f", "declined"],
    "checks": ["x", "check", "checked"],
    "calls": ["c", "called", "calls {}", "c {}", "flats"],
    "bets": ["b {}", "b{}", "bet {}", "leads {}", "makes it {}", "opens {}"],
    "raises to": ["r {}", "r{}", "raised to {}", "raises {}", "makes it {}", "re-raises to {}"],
}
_ALL_IN = ["shoves", "jams", "is all-in", "goes all in", "is all-in for {}", "shoved"]
_ACTION = re.compile(rf"(.*): ({'|'.join(_WORDS)}) ?(\d*)( all-in)?")
_ROUND_OF = {"folds": ["folds around", "all fold"], "checks": ["checks through", "all check"]}


def in_shorthand(rng, night):
    lines, seats, done = [], {}, 0
    for played in night.played:
        lines += night.lines[done : played.start]
        seats = {m[2]: m[1] for ln in played.opening if (m := re.match(r"seat (\d+) (.*) \d", ln))}
        lines += _hand(rng, night.lines[played.start : played.end], seats, night.game)
        done = played.end
    return "\n".join([*lines, *night.lines[done:]]) + "\n"


def _hand(rng, lines, seats, game):
    blinds = {"small blind": "SB", "big blind": "BB"} if game.small_blind else {}
    places = {ln.split(":")[0]: at for ln in lines for kind, at in blinds.items() if kind in ln}
    typed, at, joinable = [], 0, False

    def who(name):
        return rng.choice([name, name, name.lower(), f"seat {seats[name]}", places.get(name, name)])

    while at < len(lines):
        action = _ACTION.fullmatch(lines[at])
        if action is None:
            typed, at, joinable = [*typed, lines[at]], at + 1, False
            continue
        text, count = _several(rng, lines[at:], who)
        text = text or f"{who(action[1])}{rng.choice([': ', ' '])}{_words(rng, action, game)}"
        if joinable and rng.random() < 0.5:
            text = typed.pop() + rng.choice(["; ", ", "]) + text
        typed, at, joinable = [*typed, text], at + count, True
    return typed


def _several(rng, lines, who):
    """A run of folds or of checks in one phrase, and the number of lines that it stands for."""
    actions = [_ACTION.fullmatch(line) for line in lines]
    verb = actions[0][2]
    count = next(at for at, one in enumerate(actions) if one is None or one[2] != verb)
    if verb not in _ROUND_OF or rng.random() < 0.4:
        return None, 1
    if actions[count] is None:
        return rng.choice(_ROUND_OF[verb]), count
    return f"{verb} to {who(actions[count][1])}", count


def _words(rng, action, game):
    _, verb, figure, all_in = action.groups()
    if all_in and rng.random() < 0.6:
        return rng.choice(_ALL_IN).format(figure)
    if figure and rng.random() < 0.2:
        figure = f"{Decimal(figure) / game.big_blind}bb"
    return rng.choice(_WORDS[verb]).format(figure)
