"""The money: the ledger, payments, doubts, tournaments and the season."""
