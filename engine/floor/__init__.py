"""A live hand: what the dealer's words mean, what the floor ruled, and what ruling is due."""
