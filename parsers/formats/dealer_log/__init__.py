"""The dealer log: one fact a line, as a dealer can type it at the table."""
