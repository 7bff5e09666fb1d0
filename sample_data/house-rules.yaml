# The club's rules: the standard game, with a rake and straddles from any seat.
extends: standard
straddle: any
rake: {percent: 5, cap: 3, rounding: down, no_flop_no_drop: false}
