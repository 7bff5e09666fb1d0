"""PHH, the Poker Hand History file format."""
