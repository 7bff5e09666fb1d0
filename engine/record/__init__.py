"""A hand as its log gives it."""
