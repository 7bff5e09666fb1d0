"""Taking a hand through the judges, one event at a time, to its audit."""
