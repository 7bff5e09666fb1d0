"""Every word that the grammar knows, by its role."""

from enum import StrEnum
from fractions import Fraction
from typing import Final

from handaudit.engine.record import events as ev
from handaudit.engine.record.hand_record import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, SPREAD_LIMIT
from handaudit.engine.record.spoken import HERO, NEXT, PRONOUN, STRADDLER, VILLAIN, Decree
from handaudit.parsers.formats.dealer_log.grammar.tokens import Lexicon, words


class Act(StrEnum):
    """What a player is said to do. The value is the usual word for it."""

    FOLD = "folds"
    DECLINE = "declines"
    CHECK = "checks"
    CALL = "calls"
    LIMP = "limps"
    COMPLETE = "completes"
    BRING_IN = "brings in"
    BET = "bets"
    OPEN = "opens"
    RAISE = "raises"
    MIN_RAISE = "min-raises"
    POT = "pots"
    SHOVE = "all-in"
    CHECK_CALL = "check-calls"
    CHECK_FOLD = "check-folds"
    CHECK_RAISE = "check-raises"
    CHECK_SHOVE = "check-shoves"
    PUT_IN = "puts them all-in"
    BUY = "buys"

    SAY = "says"
    PUSH = "puts in"
    PULL = "pulls back"
    POST = "posts"
    STRADDLE = "straddles"
    DEALT = "dealt"
    HAS = "has"
    DRAW = "draws"
    DISCARD = "discards"
    STAND_PAT = "stands pat"
    PIP = "pips"
    SHOW = "shows"
    MUCK = "mucks"
    RETURNED = "returned"
    WIN = "wins"
    TAKE = "takes"
    STEAL = "takes it down"
    LOSE = "loses"
    SPLIT = "split"
    WALK = "gets a walk"

    BUY_IN = "buys in"
    TOP_UP = "tops up"
    REBUY = "rebuys"
    ADD_ON = "adds on"
    ENTER = "enters"
    CASH_OUT = "cashes out"
    SIT_OUT = "sits out"
    SIT_IN = "sits in"
    BUST = "busts"
    FINISH = "finishes"
    COUNT = "counts"
    TIP = "tips"
    TIME = "pays time"
    PAY = "pays"
    LEND = "lends"
    BORROW = "borrows"
    MOVE = "moves to"
    FLUFF = "fluffs"
    PENALTY = "is penalized"
    REMOVAL = "is removed"


BETTING: Final = Lexicon(
    {
        Act.FOLD: "f, fld, fold(|s|ed)(| it), gives up, gave up, lay(|s) it down, let(|s) it go, "
        "(|is )out, pass(|es|ed)",
        Act.DECLINE: "decline(|s|d)(| turn| river| the turn| the river)",
        Act.CHECK: "x, chk(|s), ck, check(|s|ed)(| it), xb, taps, knocks",
        Act.CALL: "c, (|cold |over |flat |smooth |hero )call(|s|ed)(| it)(| off), flat(|s|ted), "
        "defend(|s|ed), peel(|s|ed), float(|s|ed), snap(|s|ped)(| it off), come(|s) along",
        Act.LIMP: "(|over |open )limp(|s|ed)(| in| along| it)",
        Act.COMPLETE: "complete(|s|d)(| it), make(|s) (|it )up",
        Act.BRING_IN: "(bring|brings|brought) (|it )in",
        Act.BET: "b, (|value |over |donk |block |down )bet(|s)(| out), (lead|leads|led)(| out), "
        "cb, c bet(|s), donk(|s|ed), fire(|s|d), (|double |triple )barrel(|s|ed), stab(|s|bed), "
        "bluff(|s|ed), probe(|s|d), continue(|s|d)",
        Act.OPEN: "o, open(|s|ed), open raise(|s|d), rfi, (make|makes|made) it, go, goes",
        Act.RAISE: "r, rr, rs, (3|4|5)!, limp(/| )(|re )raise(|s|d), "
        "(|re |over )raise(|s|d)(| it)(| up), (|cold )(3|4|5|6) b, "
        "(|cold )(3|4|5|6|three|four|five) bet(|s), squeeze(|s|d), sqz, iso(|s|late|lates|lated), "
        "iso raise(|s|d), bump(|s|ed)(| it)(| up), cap(|s|ped)(| it)",
        Act.MIN_RAISE: "min (r|raise|raises|raised|bet|bets|click|clicks|open|opens), mr, "
        "click(|s|ed) (|it )back",
        Act.POT: "(|re )pot(|s|ted)(| it)",
        Act.SHOVE: "(|is |am |was |goes |go |went |moves |move |moved |pushes )(all in|ai), "
        "move(|s|d) in, (|re |open |over )(shove|shoves|shoved|jam|jams|jammed), "
        "(|re |open |over )rip(|s|ped)(| it| it in), "
        "ship(|s|ped)(| it), (3|4|5)( bet|b) (jam|jams|shove|shoves)",
        Act.CHECK_CALL: "x/c, xc, x/call, check(|s|ed)(/| | and )call(|s|ed)",
        Act.CHECK_FOLD: "x/f, xf, x/fold, check(|s|ed)(/| | and )fold(|s|ed)",
        Act.CHECK_RAISE: "x/r, xr, c/r, x/raise, check(|s|ed)(/| )raise(|s|d)",
        Act.CHECK_SHOVE: "(x/|check |check/)(jam|jams|shove|shoves|ai)",
        Act.PUT_IN: "(put|puts|set|sets) (him|her|me|them|hero|villain|v) (|all )in",
        Act.BUY: "(buy|buys|bought)(| it| card| turn| river| the card| the turn| the river)",
    },
    before_a_figure=True,
)
OTHER_PLAY: Final[dict[Act, str]] = {
    Act.SAY: "say(|s), said, announce(|s|d), declare(|s|d)",
    Act.PUSH: "(put|puts|push|pushes|pushed|throw|throws|threw|toss|tosses|tossed)(| in| out)",
    Act.PULL: "(pull|pulls|pulled|takes|took) back",
    Act.POST: "post(|s|ed)",
    Act.STRADDLE: "(|re |double )straddle(|s|d)",
    Act.DEALT: "(|is |was |am |are |gets |get )dealt, hold(|s|ing), held, "
    "(look|looks) down at, (wake|wakes) up with, pick up",
    Act.HAS: "(has|had|have)(| got), got",
    Act.DRAW: "draw(|s), drew",
    Act.DISCARD: "discard(|s|ed)",
    Act.STAND_PAT: "(stand|stands|stood|stay|stays|is) pat, pat(|s)",
    Act.PIP: "pip(|s)",
    Act.SHOW: "show(|s|ed)(| down), table(|s|d), (turns|turned|rolls) over, flip(|s|ped)(| over)",
    Act.MUCK: "muck(|s|ed)(| hand)",
    Act.RETURNED: "(|is )return(|s|ed)",
    Act.WIN: "win(|s), won, picks up, steal(|s), collect(|s|ed), scoop(|s|ed), get(|s), drag(|s), "
    "is (paid|awarded|pushed), (|is |am |are )good, double(|s|d)(| up| through)",
    Act.TAKE: "take(|s), took",
    Act.STEAL: "(take|takes|took) (|it )down",
    Act.LOSE: "lose(|s), lost, (|is )eliminated",
    Act.SPLIT: "split(|s), chop(|s|ped), share(|s|d)",
    Act.WALK: "(get|gets|got) (a|the) walk",
}
BETWEEN_HANDS: Final[dict[Act, str]] = {
    Act.BUY_IN: "(buy|buys|bought) in, join(s|ed), (sits|sat) down, arrives, enters the game, "
    "(|is )in for, sits",
    Act.TOP_UP: "re load(|s), buys back in, add(|s|ed), top(|s|ped) (up|off)",
    Act.REBUY: "re (buy|buys|bought), re enter(s|ed)",
    Act.ADD_ON: "add(|s|ed) on",
    Act.ENTER: "enter(s|ed)(| the tournament)",
    Act.CASH_OUT: "cash(|es|ed)(| out), leaves(| the table), left, quits, racks up, goes home",
    Act.SIT_OUT: "(sit|sits|sat|sitting|is sitting) out, is away, steps (away|out), takes a break",
    Act.SIT_IN: "(sit|sits|sat) (|back )in, (|is |comes )back(| in)",
    Act.BUST: "(bust|busts|busted|is busted|is broke|is felted)(| out), goes out",
    Act.FINISH: "finish(es|ed)",
    Act.COUNT: "counts, stack(| is), is at",
    Act.TIP: "tip(|s|ped), toke(|s|d)",
    Act.TIME: "(|pay |pays |paid )time(| charge)",
    Act.PAY: "(|re)(pay|pays|paid)(| back), gives(| back)",
    Act.LEND: "lend(|s), lent, loans",
    Act.BORROW: "borrows",
    Act.MOVE: "(move|moves|moved|changes|changes seat|changes seats|switches|goes) to",
    Act.FLUFF: "is (|the )fluffer, fluffs",
    Act.PENALTY: "(|is )(penalized|penalised|docked)",
    Act.REMOVAL: "(|is )removed(| from play)",
}
VERBS: Final = Lexicon(BETTING.spellings | OTHER_PLAY | BETWEEN_HANDS, before_a_figure=True)
FORUM_KEYS: Final = Lexicon({Act.CHECK_CALL: "c/c", Act.CHECK_FOLD: "c/f"})
"""After a name, the first `c` is a check. With no name, these are two players' actions."""

FILLERS: Final = words(
    "the, then, now, just, also, too, as well, again, finally, only, still, quickly, instantly, "
    "reluctantly, sigh(|s), crying, snap, insta, (tank|tanks|tanked|thinks|waits|looks)(| and), "
    "silently, in silence, (|and )says nothing, no word, "
    "without (a word|saying anything|speaking), in turn, (|in the )dark, face up, "
    "in position, ip, oop, tight, loose, passive, aggro, "
    "aggressive, on the side, into the side, lol, obv, gg"
)
"""These mean nothing, wherever they stand."""
BEFORE_A_VERB: Final = words("has to, must, will, decide(|s|d) to, who")
AFTER_A_VERB: Final = words(
    "back, behind, blind, straight, in full, pre(| flop), it, off, (|his |her |their |my )option"
)
EARLY: Final = words("out of turn, oot, early, too early")
PASSING_OVER: Final = Lexicon(
    {"skipping": "skipping, skips, ahead of", "before": "before", "but": "but"}
)
HAS_ACTED: Final = words("(|has |had )acted, acts, (can|could) act")
HAS_NOT_ACTED: Final = words(
    "(has not|hasn't|had not|hadn't) acted(| yet), (|is )(yet|still) to act"
)
NOT_NAMES: Final = words(
    "no, not, never, nobody, none, nothing, someone, somebody, anyone, almost, nearly, maybe, "
    "perhaps, probably, should, would, could, might, may not, can, cannot, can't, didn't, "
    "doesn't, don't, won't, if, unless, but, or, so, when, after, before, because, why, what, "
    "who, and, to, with, at, as, this, that, there, another, other, one, some, "
    "always, usually, often, dealer, floor"
)

POSITIONS: Final = Lexicon(
    {
        "SB": "sb, small blind",
        "BB": "bb, big blind",
        "UTG": "utg, under the gun",
        "UTG+1": "utg(+| |+ | + )1, +1",
        "UTG+2": "utg(+| |+ | + )2, +2",
        "EP": "ep, early position",
        "MP": "mp, mp1, middle position, mid position",
        "MP2": "mp2, mp+1",
        "LJ": "lj, lo jack, low jack",
        "HJ": "hj, hi jack, high jack",
        "CO": "co, cut off",
        "BTN": "btn, bu, (|dealer )button, otb",
    }
)
PEOPLE: Final = Lexicon(
    {
        HERO: "hero(|'s), h, i, i'm, im, i've, me, we, we're, us, my",
        VILLAIN: "villain(|'s), v, vil, vill, opp, opponent",
        STRADDLER: "straddle, straddler, str",
    }
)
PRONOUNS: Final = Lexicon({PRONOUN: "he, she, him, her, he's, she's", NEXT: "next"})
NUMBERED: Final = Lexicon({"Seat": "seat, seats, s, st", "V": "v, villain"}, before_a_figure=True)
SITTING: Final = words("(|is |am |are )(in|on|from|at), is, am, are")
OTHER_SEATS: Final = Lexicon(
    {"BTN": "dealer(| button), dealing, deals, (has|had) (|the )button", "SB": "small", "BB": "big"}
)
"""After a name, these are positions too."""
HAS_THE_BUTTON: Final = words("(has|is on|is) the button")
COVERS: Final = words(
    "cover(|s|ing)(| all| everyone| both| him| her| me| hero| villain| table| the table), "
    "(has|have|had|got) (him|her|me|everyone) covered, (has|have) more"
)
STACK: Final = words(
    "(|starting )stack(| of| size), start(|s|ed|ing)(| with| the hand with), playing, sitting on"
)
OF_A_STACK: Final = words(
    "(|starting )stack, deep, eff, effective, behind, left, total, "
    "to start(| the hand), at (|the )start(| of hand| of the hand)"
)
TYPES: Final = words(
    "reg, regular, rec, fish, whale, nit, lag, tag, pro, omc, unknown, player, guy, lady, kid, "
    "(big|short) stack, chip leader"
)
WITH: Final = words("with, w, w/, holding")

EVERYONE: Final = Lexicon(
    {
        "all": "all(| others), every(one|body)(| else), each player, "
        "(|the )(rest|others), the table, they",
        "both": "both(| players)",
        "blinds": "(|both |all )(|the )blinds(| both| all)",
        "limpers": "(|both |all )(|the )limper(|s)(| both| all)",
    }
)
AROUND: Final = words("(|all )(around|round)")
TO_THE_END: Final = words("down, all the way(| down)")
THROUGH: Final = words("(|all )(through|thru)")
NO_CALLERS: Final = words("no caller(|s), no calls, (nobody|no one) call(s|ed), (|bb )walk(|s)")
SOME_PLAYERS: Final = Lexicon(
    {Act.CALL: "caller(|s), calls", Act.LIMP: "limper(|s), limps", Act.FOLD: "fold(|s)"}
    | {Act.CHECK: "checks"}
)
PLAYERS_LEFT: Final = words("way(|s), handed, players")
HEADS_UP: Final = words("heads up, hu")

TO: Final = words("to, up to", before_a_figure=True)
BY: Final = words("by, another, an extra, the extra")
FOR: Final = words("for, of, the full, with, (|for )(his|her|my) last")
MORE: Final = words("more, on top, extra")
TOTAL: Final = words("total, in total, all day, in all, to go")
ALL_IN: Final = words("(|and )(|is )all in, ai, (|and )(jam|jams|shove|shoves)")
FOR_LESS: Final = words("for less")
WHAT_IS_CALLED: Final = words("the (bet|raise|3 bet|all in|shove|jam|straddle|rest)")
BETS_SO_FAR: Final = words("(|at |for )(3|4|5|three|four|five) bets")
INTO: Final = words("into(| the pot of| a pot of| pot of)")
LEAST: Final = words("min, minimum")
POT: Final = words("(|of )(|the )pot, psb")
SHARES: Final = Lexicon(
    {
        Fraction(1, 4): "quarter, one quarter",
        Fraction(1, 3): "third, one third",
        Fraction(1, 2): "half",
        Fraction(2, 3): "two thirds",
        Fraction(3, 4): "three quarters",
        Fraction(1): "full",
    }
)
BIG_BLINDS: Final = words("bb, bbs, bb's, big blinds, bigs")
SMALL_BETS: Final = words("sb, sbs, small bets")
BIG_BETS: Final = words("big bets")
MONEY: Final = words("usd, eur, gbp, cad, aud, chf, dollar(|s), euro(|s), pound(|s), bucks, quid")
NOTES: Final = Lexicon({5: "(|a )fiver", 10: "(|a )tenner"})
ABOUT: Final = words("~, about, around, approx, roughly")
NUMBERS: Final = Lexicon(
    dict(
        zip(
            [*range(1, 20), *range(20, 100, 10)],
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
            "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
            "eighty ninety".split(),
            strict=True,
        )
    )
)
SCALES: Final = Lexicon({100: "hundred", 1000: "thousand, grand", 1_000_000: "million"})

STREETS: Final = Lexicon(
    {"flop": "(|on )(|the )flop, otf", "turn": "(|on )(|the )turn, ott"}
    | {"river": "(|on )(|the )(river|riv), otr"}
)
STREET_KEYS: Final = Lexicon({"flop": "f", "turn": "t", "river": "r"})
COMES: Final = words("(|card |cards )(comes|came|is|was|brings|runs|runs out), card(|s), of")
BOARDS: Final = Lexicon(
    {
        0: "(|final |full )board, run out",
        1: "(first|1st|top) (board|run|run out), run 1, board 1:, first, 1st",
        2: "(second|2nd) (board|run|run out), run 2, board 2:, second, 2nd",
    }
)
RUN_AGAIN: Final = words(
    "(|they |we )(|agree to )(run|runs|ran|running) (|it )"
    "(twice|two times|three times|2 times|3 times), rit"
)
RUN_ONCE: Final = words(
    "(|they |we )(run|runs|ran) (|it )once, once, one time, one board, single board"
)
PREFLOP: Final = words("pre(| flop)(| action| card), pf, p")
SHOWDOWN: Final = words("(|at )show down, sd, on their backs")
NO_SHOWDOWN: Final = words("(no|without) (|a )show(| down), (doesn't|didn't|does not|did not) show")
LABELS: Final = words("action(|s), hole cards, otth, spoiler, n/a")
RESULT: Final = words("result(|s), net, profit, outcome")
NO_FLUSH: Final = words("no flush(|es)(| possible), rainbow")
QUESTIONS: Final = words("(who wins|ruling|what now|thoughts)?")
QUESTION_WORDS: Final = words("how much, what(|s|'s), why, who (gets|wins|is first), who's first")
ASKING: Final = words(
    "is, was, can, could, should, would, do, did, does, must, may, how, what(|s|'s), why, any, "
    "who(|'s), allowed, legal"
)

RANKS: Final = Lexicon(
    {"2": "deuce, two", "3": "trey, three", "4": "four", "5": "five", "6": "six", "7": "seven"}
    | {"8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
)
PAIRS: Final = Lexicon(
    {"2": "deuces, twos", "3": "treys, threes", "4": "fours", "5": "fives", "6": "sixes"}
    | {"7": "sevens", "8": "eights", "9": "nines", "T": "tens", "J": "jacks", "Q": "queens"}
    | {"K": "kings", "A": "aces"}
)
PAIRS_IN_FIGURES: Final = Lexicon(
    {rank: f"{rank}s, {rank}'s" for rank in "23456789"} | {"T": "10s"}
)
SUITS: Final = Lexicon(
    {
        "c": "(|of )club(|s)",
        "d": "(|of )diamond(|s)",
        "h": "(|of )heart(|s)",
        "s": "(|of )spade(|s)",
    }
)
SUITED: Final = Lexicon({"s": "suited", "o": "off, off suit"})
RAINBOW: Final = words("rainbow, rb")
TEXTURES: Final = words(
    "two tone, monotone, ds, ss, double suited, single suited, fd, flush draw, "
    "(two|2|three|all) (clubs|diamonds|hearts|spades)"
)
"""The suits are then taken as not known, so that no ruling can rest on them."""
BLANK: Final = words("blank, brick")
HAND_WORDS: Final = words(
    "(|one |two |2 |top |middle |bottom |second |over )pair(|s), top two, set, trip(|s), quad(|s), "
    "(three|four) of a kind, plays, straight, flush, full(| house), boat, royal, wheel, broadway, "
    "nut(|s), high, low, top, middle, bottom, kicker, high card, over, up, nothing, air, bluff, "
    "same, higher, better, house, (|is )on (|the )board, nutflush, "
    "draw, busted, missed, rivered, turned, flopped, tptk, (|is )good, no good"
)
HAND_LINKS: Final = words("of, a, an, and, to, with, w, the, for")

IS_BEST: Final = words("wins, holds(| up), takes it, (|is |are )good")
DEALT_TO: Final = words("dealt to")

CARDS: Final = words("(|hole )card(|s)")
WIN_LINKS: Final = words("from, in, of, for, the, a")
EVERY_POT: Final = words(
    "main and side(| pot| pots), both(| pots| boards| runs| times), it all, everything"
)
OWN_RESULTS: Final = Lexicon(
    {
        Act.WIN: "win, won, scoop(|ed), hold, held, double(|d)(| up), mhig, "
        "(mine's|mine is|my hand is) good",
        Act.LOSE: "lose, lost, loss, out, bust(|ed|o)",
    }
)
"""With no name, after the play, these are the teller's."""
LAST_STACK: Final = words("(up|down|back) to, (|end |final |new )stack(| now| after), now")
COMPARES: Final = Lexicon(
    {"wins": "beat(|s), >, (holds|wins|good) (against|over|vs)", "loses": "(lose|loses|lost) to, <"}
    | {"against": "vs, vs., versus"}
)
WHICH_POT: Final = Lexicon({0: "main(| pot)", 1: "side(| pot)"})
THE_POT: Final = words("(|the )(|total |final )pot(| size)(| is| was| of| now)")
GOES_TO: Final = words("(|goes |pushed |awarded |paid )to")
WINNER: Final = words("winner(| is), (ship|ships)(| it) to, push(|ed) to")
UNCONTESTED: Final = words("uncontested, down, blinds(| and antes)")
CHOP: Final = words(
    "(|the )(|blinds |sb and bb |they |we |pot |pot is )(chop|chops|chopped|split)(| it| it up)"
)
FEES: Final = Lexicon(
    {"rake": "(|the )rake(|d)", "drop": "(|the )(|jackpot )drop(|ped), jackpot, bbj"}
)
EACH: Final = words("each, a player, per player, apiece")
EXPOSED: Final = words("(exposed|boxed)(| card)")
POSTS: Final = Lexicon(
    {
        ev.SMALL_BLIND: "small blind, sb",
        ev.BIG_BLIND: "big blind, bb",
        ev.THIRD_BLIND: "third blind",
        ev.ANTE: "ante(|s|d)",
        ev.STRADDLE: "straddle",
        ev.DEAD: "dead(| blind| small blind)",
    }
)
SPOKEN: Final = Lexicon(
    {"raise": "(|re )raise", "bet": "bet", "call": "call", "check": "check", "fold": "fold"}
    | {"all-in": "all in", "pot": "pot", "same bet": "same(| bet)"}
)
CHIPS: Final = words("chip(|s)")
OWN_CHIPS: Final = words("(|his |her |their |the )(chips|bet|blind)")

FLOOR: Final = words("floor(| rules| ruling| says)(| that), ruling(| that)")
REASONS: Final = words("string (bet|raise), short call, under raise, out of turn")
DECREES: Final = Lexicon(
    {
        Decree.BACK_TO: "(|action |turn )(|goes )back to",
        Decree.TAKES_BACK: "take(|s) back, re deal(|s), (|is )(taken back|re dealt), comes back",
        Decree.VOID: "(|hand is )void, misdeal",
        Decree.DEAD: "kill(|s), (|hand )(|is )dead",
        Decree.NO_RAISE: "may not raise",
        Decree.GETS_A_CARD: "gets (a|another) card",
        Decree.STANDS: "(|it |action |bet |raise |call |card |flop |turn |river )stands",
    }
)
BINDS: Final = words("(bet|raise|call|check|fold|action) (stands|binds|is binding)")
REMARKS: Final = words(
    "(game|table) (broke|breaks|over|is over|ends|ended|closed), last hand, "
    "end of (|the )(game|night|session), break"
)

KEYWORDS: Final = Lexicon(
    {
        **{
            word: word
            for word in "table dealer tournament date zone currency rules variant carry chip "
            "game blinds ante level entry bounty hand seat fluffer offered kept kill burn run "
            "final misdeal first second draw cap".split()
        },
        "folds": "folds implied, folds written",
        "bring-in": "bring in",
        "color up": "colo(r|ur) up",
        "prizes": "prizes, payouts",
        "button": "(|dealer )(button|btn)(| moves| goes| is)(| to| on| at)",
        "button ante": "button ante",
        "hand for hand": "hand for hand",
        "bomb": "bomb",
        "third": "third, 3rd",
        "fourth": "fourth, 4th",
        "fifth": "fifth, 5th",
        "sixth": "sixth, 6th",
        "seventh": "seventh, 7th",
    },
    before_a_figure=True,
)
"""Each of these starts a line of its own kind, and is followed by a name or a value."""

STRUCTURES: Final = Lexicon(
    {NO_LIMIT: "no limit, nl", POT_LIMIT: "pot limit, pl", FIXED_LIMIT: "(|fixed )limit, fl"}
    | {SPREAD_LIMIT: "spread(| limit)"},
    before_a_figure=True,
)
SHORT_FORMS: Final = Lexicon(
    {
        (NO_LIMIT, "holdem"): "nlh, nlhe, nlth",
        (FIXED_LIMIT, "holdem"): "lhe, flhe",
        (POT_LIMIT, "omaha"): "plo, plo4",
        (POT_LIMIT, "omaha-5"): "plo5, 5 card plo",
        (POT_LIMIT, "omaha-6"): "plo6, 6 card plo",
        (POT_LIMIT, "omaha-hi-lo"): "plo8, plo hi lo, plo hi/lo",
        (FIXED_LIMIT, "omaha-hi-lo"): "lo8, flo8",
        ("", "omaha-hi-lo"): "o8, o/8",
        ("", "short-deck"): "6+",
    }
)
OTHER_GAMES: Final = words(
    "wild(|s), joker(|s), baseball, follow the queen, anaconda, guts, open face, ofc, chinese, "
    "sviten, archie, badacey, manila, super, hi lo, high low, lowball, "
    "watermelon, ocean, cincinnati, iron cross, criss cross, indian, acey deucey, three card, "
    "crazy, mexican, canadian, reverse, royal holdem, roll your own, spit"
)
HI_LO: Final = words("hi lo, hi/lo, high low, 8 or better")
IN_BIG_BLINDS: Final = words("(|all )(amounts|sizes|stacks|figures) in (bb|bbs|big blinds)")
BUYING: Final = words("buying the river, btr")
TERMS: Final = words("game, stakes, format")
BLINDS: Final = words("blinds(| are| at)")
ANTES: Final = Lexicon(
    {
        "each": "(|running |everyone |everybody |all )ante(|s)",
        "big blind": "(bb|big blind) ante, bba",
        "button": "(btn|button) ante",
    },
    before_a_figure=True,
)
CAP: Final = words("(|betting )cap(| of| at| is), capped at", before_a_figure=True)
NO_CAP: Final = words("no cap, uncapped, cap (none|off)")
NO_ANTE: Final = words("no ante(|s)")
BRING_IN: Final = words("bring in")
EFFECTIVE: Final = words("(eff|effective|eff.)(| stack| stacks), deep, (|starting )stack(|s)", True)
TABLE_SIZE: Final = words("max, handed, players")
BOMB_POT: Final = words("bomb pot")
NO_BLINDS: Final = words("no blinds")
FIRST_TO_ACT: Final = words("action (starts|begins)(| on| with| in| at)")
ACTS_FIRST: Final = words("(acts|act|is|goes) first, first to act")
BETS_A_ROUND: Final = words("bet cap, bets max")
SHORT_DECK_RULES: Final = Lexicon(
    {"flush": "flush beats (|a )(full house|boat)", "trips": "(trips|set) beat(|s) (|a )straight"}
)
OCCASIONS: Final = words(
    "(mon|tues|wednes|thurs|fri|satur|sun)day, tonight, today, yesterday, last night, night, "
    "live, online, zoom, cash, home game, casino, club, room, session, vlog, notes, full ring, "
    "tournament, tourney, mtt, sng, deep stack, turbo, main event, event, satellite, freezeout, "
    "daily, nightly, buy in, gtd, day, level, lvl, final table, ft, bubble, itm, left, paid, "
    "remaining, dispute, dealer's choice, mix(|ed)(| game), horse, round, next hand, setup, "
    "bounty, mystery, pko, update, spin, rush, bullet, srp, 3bp, 4bp, bvb, stream, must move, "
    "am, pm, mon, tues, wed, thurs, fri, sat, sun"
)
"""A title may have these, with the names of places and the figures that go with them."""
COLUMNS: Final = words(
    "street, player(|s), name, who, seat, action(|s), amount, size, cards, hand, position, pos, "
    "stack, board, pot(| after), note(|s)"
)
FIELDS: Final = words("position, pos, seat:, hand, cards, hole cards, holding")
NOTE_LABELS: Final = words("(notes|question|takeaway|comment|comments|thoughts|mood):")
CORRECTIONS: Final = words("actually, sorry, wait, meant, correction, edit, twice, double, kill")
"""A remark with one of these may change the hand."""
