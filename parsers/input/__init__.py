"""From paths and archives to text."""
