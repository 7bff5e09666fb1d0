"""Questions about the stored hands."""
