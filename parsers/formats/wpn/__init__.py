"""The Winning Poker Network: Americas Cardroom and its skins, in two formats."""
