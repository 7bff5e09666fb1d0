"""The table during a hand, and the judges of what happens at it."""
