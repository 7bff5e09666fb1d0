import random

import pytest

from tests.faults import mutants
from tests.faults.site_subjects import ALL_SUBJECTS as SUBJECTS
from tests.support.formats import in_format
from tests.support.logs import lines_of, table

HAND = lines_of(
    table("no-limit 5/10", 500, 40, 500),
    "Ann: raises to 30; Ben: calls; Cy: folds; flop 2c 7d Jh; Ben: all-in; Ann: calls",
    "turn 3s; river 9d; Ben: shows Ks Kd; Ann: shows As Ad; pot 90; Ann: wins 90",
)


@pytest.mark.parametrize("form", SUBJECTS)
@pytest.mark.first(1)
def test_a_mutant_is_flagged_unless_it_is_a_legal_hand(form):
    subject = SUBJECTS[form](HAND if form == "dealer-log" else in_format(HAND, form))
    counts, missed = mutants.run([subject], random.Random(3))
    assert [(kind, lines[at : at + 1]) for kind, _, at, lines in missed] == []
    assert counts["flagged"] > 40
