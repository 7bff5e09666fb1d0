"""The end of a hand: pots, the showdown, and what was paid against what was due."""
