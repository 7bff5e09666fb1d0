"""A report, which puts statistics and the books together."""
