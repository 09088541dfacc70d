"""A position as small counts, or *fields*: the inputs of networks of format 2.

Some fields describe the whole position, some each group of cards that compete with one another,
and some each action. Cards are counted by their place among the live ones, so one set of weights
serves every group, card and size of table. A network skips a field that is 0.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tapete.core.jit import kernel

Fields = NDArray[np.int8]

GROUPS = 4
MOST_COUNT = 7


class FieldCounts(NamedTuple):
    """How many fields each of a game's kernels writes."""

    context: int
    group: int
    action: int
    secrets: int


@kernel
def put_count(fields: Fields, at: int, value: int) -> int:
    """Returns the next position. A value outside 0 to MOST_COUNT counts as the nearest."""
    fields[np.uint64(at)] = min(max(int(value), 0), MOST_COUNT)
    return at + 1


@kernel
def put_large_count(fields: Fields, at: int, value: int) -> int:
    return put_count(fields, put_count(fields, at, value), value - MOST_COUNT)
