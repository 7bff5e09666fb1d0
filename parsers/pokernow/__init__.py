"""PokerNow's CSV log."""
