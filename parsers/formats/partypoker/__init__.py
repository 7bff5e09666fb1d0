"""partypoker, in its older format and its current one."""
