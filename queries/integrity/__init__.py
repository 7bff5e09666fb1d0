"""Whether a game was fair: tests of the deal, the luck and the players."""
