"""The vocabulary of poker: cards, rankings, games, house rules, money and findings."""
