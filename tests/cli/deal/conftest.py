from contextlib import closing

import pytest

from handaudit.cli.deal.session import DealSession


@pytest.fixture
def session(desk):
    with closing(DealSession("log")) as session:
        yield session
