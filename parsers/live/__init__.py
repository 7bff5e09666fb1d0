"""Logs that are still being written: by a dealer at our prompt, or by anyone elsewhere."""
