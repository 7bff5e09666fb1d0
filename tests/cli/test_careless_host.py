"""Whatever an honest host does with the files, a settlement is right or it is held."""

import os
from collections import Counter
from contextlib import chdir
from functools import partial

import pytest

from tests.support.careless_host import Host

HISTORIES = int(os.environ.get("FUZZ_ROUNDS", "0")) // 100 or 3
FIRST_SEED = int(os.environ.get("FUZZ_SEED", "1"))


@pytest.mark.slow
def test_no_settlement_is_wrong_and_few_are_held(desk, tmp_path):
    counts = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + HISTORIES):
        folder = tmp_path / str(seed)
        folder.mkdir()
        with chdir(folder):
            outcome = Host(seed, partial(desk.run, status=None)).play()
        assert not outcome.counts["wrong"], "\n".join(outcome.story)
        counts += outcome.counts
    assert counts["held"] <= counts.total() / 10, counts
