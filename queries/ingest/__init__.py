"""Putting hands into the store."""
