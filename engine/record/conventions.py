"""The habits that a format declares, and that the engine allows for."""

from collections.abc import Callable
from dataclasses import dataclass

# It takes what each winner would get with no rake, what each was paid, the rake and the fees.
UnevenRake = Callable[[dict[str, int], dict[str, int], int, int], bool]


@dataclass(frozen=True)
class Conventions:
    """What a format is known to leave out, or to mean by its silence."""

    posts_optional: bool = False
    """Blinds or antes left out altogether were correctly posted."""
    posts_nominal: bool = False
    """A post gives the amount due, even from a player who has less."""
    antes_whole: bool = False
    """A player who is short of the ante can still win every ante."""
    awards_optional: bool = False
    """A hand with no award is whole, and asks who should be paid."""
    uncalled_in_pot: bool = False
    """With no refund line, an uncalled bet may be counted in the pot and come back as an award."""
    rake_unstated: bool = False
    """Awards are after a rake that has no line of its own."""
    uncalled_in_awards: bool = False
    """No refund is printed, and an uncalled bet is part of its player's award."""
    uncalled_in_total: bool = False
    """It is then part of the total pot too."""
    uncalled_either_way: bool = False
    """Some of the site's hands leave it out of the award, and nothing says which."""
    most_rake_percent: int = 0
    """The rake is never printed. In a cash game, what the awards leave over is it, up to this."""
    rake_needs_a_flop: bool = False
    no_end_mark: bool = False
    """Only a blank line shows that all the awards of a file's last hand have been written."""
    silent_muck: bool = False
    """A player who does not show at the showdown has mucked."""
    cash_out_hides_award: bool = False
    """A cashed-out player's award says what the showdown would have paid, and was not paid."""
    all_in_covers: bool = False
    """A bet of all that any opponent can call may be marked all-in."""
    absent_all_in_folds: bool = False
    """In a tournament, a player who is away, and all-in from their forced bets, is folded."""
    uneven_rake: UnevenRake | None = None
    """Whether unequal charges on those who share a pot are the site's own way of taking rake."""
    posts_are_totals: bool = False
    """A missed big blind includes a small blind that the same player has just posted."""
    dead_posts_as_stated: bool = False
    """Antes may differ from seat to seat, and the excess is a dead post of any size."""
    names_hidden: bool = False
    """The site gives the players other names in each copy of a hand."""
    draws_optional: bool = False
    """A draw in which nobody's discards are logged took place all the same."""
    own_cards_only: bool = False
    """Each player gets their own copy of the hand, with their own hole cards."""
    shown_as_dealt: bool = False
    """Other players' cards that are given with the deal are there because they were shown."""
    either_rules: bool = False
    """A tournament names no rules, so what `tda` or `standard` allows is legal."""
    carries_over: bool = False
    """The log records enough for each hand to be checked against the one before."""
    stacks_cut_to_a_cap: bool = False
    """At a table with a cap that is not stated, any larger stack is given as the cap."""
    lists_every_seat: bool = False
    """A player left off a list of seats has left the table."""
    site_moves_button: bool = False
    """The button follows rules of the site's own, which the log does not give."""
    button_stays: bool = False
    """When players sit out and leave two, the button may stay with the one who is the big blind."""
    small_posts_live: bool = False
    """A small blind that is posted from another seat counts towards its player's call."""
    folds_implied: bool = False
    """A player who is passed over, owes chips and takes no further part has folded."""
    from_memory: bool = False
    """What is not told was uneventful, and nobody is all-in unless they are said to be."""
    loosely_told: bool = False
    """It says nothing of the order of play, so checks may be left out, and folds told late."""
    blinds_unknown: bool = False
    """The stakes are stand-ins that accuse nobody, and no figure may be drawn from them."""
    pot_unknown: bool = False
    """Some of the betting is not told, so only who wins can be, and not how much."""
