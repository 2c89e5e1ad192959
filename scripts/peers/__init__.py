"""Times other libraries as vkbench times a kernel in cold mode.

Runs follow one another with a barrier between them, and rotate over enough sets of buffers that
none is still in a cache when its turn comes again.
"""

import math

ROTATED_BYTES = 256 * 2**20
MOST_SETS = 1024
BATCHES = 5


def set_count(bytes_per_run: int) -> int:
    return min(MOST_SETS, math.ceil(ROTATED_BYTES / bytes_per_run))


def run_count(sets: int, least: int) -> int:
    """The runs in one batch: whole turns of the rotation."""
    return sets * math.ceil(least / sets)
