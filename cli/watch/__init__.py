"""Following files as they are written: which have changed, and what is new in them."""
