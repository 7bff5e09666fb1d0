"""The readers and writers, one format each."""
