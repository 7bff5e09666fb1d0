"""The iPoker network: the client's XML, and the text that PokerTracker exports."""
