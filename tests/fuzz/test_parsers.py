import random

import pytest

from svm_core import InputError
from tests.fuzz.parsers import PARSERS


@pytest.mark.parametrize("parser", PARSERS)
def test_damaged_input_is_used_or_refused_in_a_sentence(parser):
    refusals = []
    for seed in range(150):
        try:
            parser(random.Random(seed))
        except InputError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 150
    assert all(10 < len(refusal.encode()) < 600 for refusal in refusals)
