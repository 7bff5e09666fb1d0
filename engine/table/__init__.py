"""What carries over from one hand to the next."""
