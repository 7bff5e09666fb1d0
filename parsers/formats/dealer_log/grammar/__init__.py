"""The grammar of dealer logs and jotted hands: from a typed line to the facts that it states."""
