"""Rules files and aliases files."""
