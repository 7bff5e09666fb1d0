"""The store: its schema, ingest and statistics. Its interface is the commands and the tables."""
