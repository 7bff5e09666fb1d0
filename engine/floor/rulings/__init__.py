"""The ruling that is due for a fault, and carrying one out."""
