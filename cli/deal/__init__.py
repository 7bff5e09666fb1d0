"""A session of `deal`: entries go into a dealer log. It has no terminal in it."""
