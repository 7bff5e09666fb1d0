"""The one definition of a session, which statistics, hourly rates and `--last` all use."""

from handaudit.queries.store.statements import statement


def in_sessions(spans: str, whose: str = "NULL") -> str:
    """A query of the table `spans`, which has `first` and `last`, with a `session_number` added.

    Each value of the column `whose` has its own sessions.
    """
    return statement("sessions.numbered", spans=spans, whose=whose, gap=statement("sessions.gap"))
