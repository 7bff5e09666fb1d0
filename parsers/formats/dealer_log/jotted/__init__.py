"""One hand as it is told from memory, with no seats and much left out."""
