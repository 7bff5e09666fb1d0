# Each person, and the screen names that are theirs.
Ann: [live:Ann, pokerstars:annie_oakley]
Ben: [live:Ben, pokernow:benny]
