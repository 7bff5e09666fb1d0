"""Opening the store, and reading back what it holds."""
