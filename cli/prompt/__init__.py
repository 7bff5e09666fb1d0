"""The prompt of `deal`: on a screen of its own, or a line at a time."""
