import numpy as np
import pytest

from dictemb.vectors import distinct


@pytest.mark.parametrize(
    ("numbers", "wanted"), [([], []), ([4], [4]), ([3, -1, 3, 0, -1], [-1, 0, 3]), ([[2, 1], [2, 2]], [1, 2])]
)
def test_distinct_numbers_come_once_and_in_order(numbers, wanted):
    assert distinct(np.array(numbers, np.int64)).tolist() == wanted
