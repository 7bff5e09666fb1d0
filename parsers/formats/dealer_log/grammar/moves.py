"""What players do between hands: buying in, leaving, tipping and lending."""

from typing import Final

from handaudit.engine.core.wording import did_you_mean, quoted
from handaudit.engine.record import hand_record as kinds
from handaudit.engine.record.hand_record import Move
from handaudit.engine.record.spoken import BY_PLACE
from handaudit.engine.record.tournament import Price, Sale
from handaudit.parsers.errors import UnreadLineError
from handaudit.parsers.formats.dealer_log.grammar import vocabulary as known
from handaudit.parsers.formats.dealer_log.grammar.amounts import take_figure
from handaudit.parsers.formats.dealer_log.grammar.line import Fact, Keyword, Line
from handaudit.parsers.formats.dealer_log.grammar.people import take_player
from handaudit.parsers.formats.dealer_log.grammar.tokens import Lexicon, comes_next, words
from handaudit.parsers.formats.dealer_log.grammar.vocabulary import Act

JOINING: Final = (Act.BUY_IN, Act.REBUY, Act.ADD_ON, Act.ENTER, Act.FINISH, Act.TAKE, Act.SIT_IN)
"""A name that is not yet known at the table may start a line with these."""
_SEAT: Final = words("(|at |in |to )seat", before_a_figure=True)
_BEFORE_AN_AMOUNT: Final = words("again, for, with, another, (|and )buys in")
_FOR_A_HAND: Final = words("(|for )(a|this|one) hand")
_THE_DEALER: Final = words("(|to |for )(|the )dealer")
_FOR_TIME: Final = words("(|for |in )time(| charge)")
_OF_A_HAND: Final = words("(for|from) hand")
_A_TOTAL_OF: Final = words("(|for )(|a )total(| of)")
_IN_TOTAL: Final = words("(|in )total, in all, altogether, so far, now, (for the night|tonight)")
_MEANS: Final = Lexicon(
    {"cash": "(|in |paid |paid in )cash, paid", "credit": "(|on )credit, unpaid, iou, owed"}
)
_LEFT: Final = words("left, behind")
_PRIZE: Final = words("(|and )(wins|won|gets|takes|for)")
_ENDINGS: Final = ("st", "nd", "rd", "th")
_ORDINALS: Final = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACES: Final = Lexicon(dict(enumerate(_ORDINALS.split(), 1)))
_SALES: Final = {Act.REBUY: "rebuys", Act.ADD_ON: "adds on", Act.ENTER: "enters"}


def take_move(line: Line, who: str, act: Act) -> list[Fact] | None:
    if act is Act.FLUFF:
        return [Keyword("fluffer", who)]
    move = _READERS[act](line, Move(line.number, _KINDS.get(act, ""), who, who.casefold()), act)
    if move is not None and who.startswith(BY_PLACE):
        raise UnreadLineError("Between hands, give a name or a seat, and not a position.")
    return None if move is None else [move]


def _take_amount(line: Line) -> int | None:
    start = line.at
    while line.take(_BEFORE_AN_AMOUNT):
        pass
    figure = take_figure(line)
    if figure is None:
        line.back_to(start)
        return None
    line.take(known.CHIPS)
    return line.chips(figure)


def refuse_a_misspelt_rebuy(line: Line, name: str) -> None:
    if hint := did_you_mean(name, line.table.players()):
        raise UnreadLineError(f"{quoted(name)} rebuys, but has not bought in.{hint}")


def sees_a_seat(line: Line) -> bool:
    return comes_next(line, lambda line: take_seat(line) is not None)


def sees_a_place(line: Line) -> bool:
    return line.peek().word == "in" or line.peek(1).word in _ENDINGS


def take_seat(line: Line) -> int | None:
    start = line.at
    line.mark(",")
    line.mark("(")
    if line.take(_SEAT):
        line.mark("#")
        number = line.whole_number()
        if number is not None and number < 1000:
            line.mark(")")
            return number
    line.at = start
    return None


def _buy_in(line: Line, move: Move, act: Act) -> Move | None:
    seat = take_seat(line)
    if seat is not None:
        line.mark(",:")
    is_in_for = (line.peek(-2).word, line.peek(-1).word) == ("in", "for")
    up_to = kinds.TO_TOTAL if is_in_for and line.peek().word != "another" else ""
    if line.take(_A_TOTAL_OF):
        up_to = kinds.TO_TOTAL
    elif act is not Act.BUY_IN and line.take(known.TO):
        up_to = kinds.TO_STACK
    amount = _take_amount(line)
    if line.take(known.MORE) or line.word("again"):
        up_to = ""
    elif line.take(_IN_TOTAL):
        up_to = up_to or kinds.TO_TOTAL
    in_cash = _take_means(line)
    seat = take_seat(line) if seat is None else seat
    if amount is None:
        return None
    in_cash = in_cash or _take_means(line)
    return move._replace(kind=kinds.BUY_IN, amount=amount, seat=seat, up_to=up_to, in_cash=in_cash)


def _take_means(line: Line) -> bool:
    """Whether the money is said to change hands now. `cash out` is the next statement."""
    start = line.at
    line.mark(",(")
    means = line.take(_MEANS)
    if means is None or not (line.peek().is_mark or line.peek().word in ("seat", "each", "out")):
        line.at = start
        return False
    if (line.peek(-1).word, line.peek().word) == ("cash", "out") or line.peek().text in "$€£":
        line.at = start
        return False
    line.mark(")")
    return means == "cash"


def _sale(line: Line, move: Move, act: Act) -> Move | None:
    """`rebuys 10+1 for 1000` and `rebuys` alone are a tournament's. One figure is a top-up."""
    start = line.at
    price = take_figure(line)
    fee = take_figure(line) if price is not None and line.mark("+") else None
    if price is not None and line.peek().word == "for" and (chips := _take_amount(line)):
        sale = Sale(_SALES[act], Price(price.amount, 0 if fee is None else fee.amount))
        return move._replace(amount=chips, seat=take_seat(line), sale=sale)
    line.at = start
    if act is not Act.ENTER and (top_up := _buy_in(line, move, act)) is not None:
        return top_up
    line.at = start
    if act is Act.ADD_ON:
        raise UnreadLineError("Give the price and the chips, such as `adds on 10 for 2000`.")
    return move._replace(seat=take_seat(line), sale=Sale(_SALES[act], None))


def _cash_out(line: Line, move: Move, act: Act) -> Move:
    amount = _take_amount(line)
    return move._replace(amount=amount, in_cash=_take_means(line))


def _sit(line: Line, move: Move, act: Act) -> Move | None:
    if act is Act.SIT_OUT:
        line.take(_FOR_A_HAND)
    elif line.peek().word == "seat":
        return _buy_in(line, move, act)
    return move


def _count(line: Line, move: Move, act: Act) -> Move | None:
    line.mark(":")
    figure = take_figure(line)
    line.take(known.CHIPS)
    line.take(_LEFT)
    return None if figure is None else move._replace(amount=line.chips(figure))


def take_place(line: Line, act: Act) -> int | None:
    """After `busts`, a figure is a place only with `in` or an ending such as `rd`."""
    start = line.at
    is_marked = line.word("in") or act is Act.FINISH or line.peek(1).word in _ENDINGS
    place = line.take(_PLACES)
    if place is None and is_marked and line.peek().text.isdecimal() and len(line.peek().text) < 5:
        place, line.at = int(line.peek().text), line.word_end(line.at)
    if place is None:
        line.at = start
    else:
        line.word("place")
    return place


def _finish(line: Line, move: Move, act: Act) -> Move | None:
    place = take_place(line, act)
    if place is None:
        return move._replace(kind=kinds.HAS, amount=0) if act is Act.BUST else None
    start = line.at
    line.mark(",")
    prize = _take_amount(line) if line.take(_PRIZE) else None
    if prize is None:
        line.at = start
    return move._replace(kind=kinds.FINISH, amount=prize, place=place)


def _charge(line: Line, move: Move, act: Act) -> Move | None:
    line.take(_THE_DEALER)
    line.mark(":")
    amount = _take_amount(line)
    line.take(_THE_DEALER)
    return None if amount is None else move._replace(amount=amount)


def _penalty(line: Line, move: Move, act: Act) -> Move | None:
    amount = _take_amount(line)
    return move._replace(amount=amount) if amount else None


def _payment(line: Line, move: Move, act: Act) -> Move | None:
    """`pays Ben 5`, `pays 5 to Ben` or `borrows 5 from Ben`."""
    other = take_player(line)
    line.word("back")
    figure = take_figure(line)
    if figure is None:
        return None
    move = move._replace(amount=line.chips(figure))
    if other is None and act is Act.PAY and line.take(_FOR_TIME):
        return move._replace(kind=kinds.TIME_CHARGE)
    line.word("back")
    if other is None and line.peek().word == ("from" if act is Act.BORROW else "to"):
        line.at += 1
        other = take_player(line)
    if other is None:
        return None
    line.word("back")
    if other == move.name or other.startswith(BY_PLACE):
        raise UnreadLineError("Give the name of another player.")
    if act is Act.BORROW:
        return move._replace(name=other, key=other.casefold(), other=move.name)
    return move._replace(other=other, hand=_take_hand_number(line))


def _take_hand_number(line: Line) -> str | None:
    start = line.at
    line.mark("(")
    if not line.take(_OF_A_HAND) or line.at_the_end():
        line.at = start
        return None
    line.mark("#")
    first = line.at
    line.at += 1
    while line.peek().gap != " " and line.peek().text not in "),;":
        line.at += 1
    return line.typed(first, line.at).lower().removesuffix(".")


def _change_seat(line: Line, move: Move, act: Act) -> Move | None:
    if line.peek().word != "table":
        seat = take_seat(line)
        return None if seat is None else move._replace(seat=seat)
    line.at += 1
    start = end = line.at
    seat = None
    while not line.at_the_end() and line.peek().text != ";":
        if end > start and (seat := take_seat(line)) is not None:
            break
        line.at = end = line.at + 1
    table = line.typed(start, end).removesuffix(".")
    return move._replace(kind=kinds.LEAVE_TABLE, seat=seat, other=table) if table else None


_READERS: Final = {
    **dict.fromkeys((Act.BUY_IN, Act.TOP_UP), _buy_in),
    **dict.fromkeys(_SALES, _sale),
    Act.CASH_OUT: _cash_out,
    **dict.fromkeys((Act.SIT_OUT, Act.SIT_IN), _sit),
    Act.COUNT: _count,
    **dict.fromkeys((Act.FINISH, Act.BUST), _finish),
    **dict.fromkeys((Act.TIP, Act.TIME), _charge),
    **dict.fromkeys((Act.PAY, Act.LEND, Act.BORROW), _payment),
    Act.MOVE: _change_seat,
    Act.PENALTY: _penalty,
    Act.REMOVAL: _cash_out,
}
_KINDS: Final = {
    **dict.fromkeys(_SALES, kinds.BUY_IN),
    Act.CASH_OUT: kinds.CASH_OUT,
    Act.SIT_OUT: kinds.SIT_OUT,
    Act.SIT_IN: kinds.SIT_IN,
    Act.COUNT: kinds.HAS,
    Act.TIP: kinds.TIP,
    Act.TIME: kinds.TIME_CHARGE,
    Act.PAY: kinds.PAYMENT,
    Act.LEND: kinds.LOAN,
    Act.BORROW: kinds.LOAN,
    Act.MOVE: kinds.CHANGE_SEAT,
    Act.PENALTY: kinds.PENALTY,
    Act.REMOVAL: kinds.REMOVAL,
}


def seated(fact: Fact, seat: int | None) -> Fact:
    """The seat may have come before the verb."""
    return fact._replace(seat=seat) if isinstance(fact, Move) and fact.seat is None else fact
