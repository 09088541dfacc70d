"""The arrays that a network works in, since kernels allocate nothing."""

import numpy as np

from tapete.bots.nn.layers import Floats, Indices
from tapete.core.fields import GROUPS, Fields
from tapete.core.state import MOST_SEATS

Workspace = tuple[Floats, Indices, Fields]

# The rows of its first array. From RATINGS on, each is an output of the network, by action.
ONES, SUMMARY, RATINGS = range(3)
SCRATCH = RATINGS + 2 * MOST_SEATS
_ROWS = SCRATCH + 5 + 2 * GROUPS  # As many as `shared` names, which needs the most.


def blank_workspace(width: int) -> Workspace:
    rows = np.zeros((_ROWS, width), np.float32)
    rows[ONES] = 1
    return rows, np.zeros(width, np.int64), np.zeros(width, np.int8)
