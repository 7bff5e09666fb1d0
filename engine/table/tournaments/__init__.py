"""A live tournament: its tables, places and prizes, from one dealer's log or from several."""
