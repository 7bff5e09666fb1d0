"""The account of a traced audit: what happened, what should have, and who owes whom.

Money here is `Decimal`, as an account is what people and their programs read.
"""
