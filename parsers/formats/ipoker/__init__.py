"""The iPoker network's XML: a session's heading, and then its games."""
