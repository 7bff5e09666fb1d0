"""Which texts tell of the same hands and games, and which of their hands count."""
