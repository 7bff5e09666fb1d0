"""Open Hand History."""
