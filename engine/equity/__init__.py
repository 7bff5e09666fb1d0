"""Shares of a pot with cards still to come."""
