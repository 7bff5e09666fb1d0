"""PokerStars text, and the dialects of it that other sites print."""
