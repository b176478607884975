"""Array work on many lists at once. The lists lie end to end in one array; each is a "run"."""

import math

import numpy as np

NEAR = 50  # scores more than this many tolerances below the best cannot affect which one wins


class Runs:
    """Consecutive stretches of an array's last axis, none of them empty."""

    def __init__(self, sizes: np.ndarray) -> None:
        self.sizes = sizes
        ends = sizes.cumsum()
        self.starts, self.lasts = ends - sizes, ends - 1

    @classmethod
    def of(cls, labels: np.ndarray) -> "Runs":
        """The runs of equal values in `labels`."""
        is_edge = np.ones(len(labels) + 1, dtype=bool)
        is_edge[1:-1] = labels[1:] != labels[:-1]
        edges = is_edge.nonzero()[0]
        return cls(edges[1:] - edges[:-1])

    def sum(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, axis=-1)

    def max(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def spread(self, per_run: np.ndarray) -> np.ndarray:
        """Each run's value, repeated along the run."""
        return per_run.repeat(self.sizes, axis=-1)

    def positions(self) -> np.ndarray:
        """0, 1, 2, ... along each run."""
        return np.arange(self.lasts[-1] + 1) - self.spread(self.starts)

    def sides(self, values: np.ndarray, alike: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """For a cut after each position: the total of its run to the left, and to the right.

        `alike` saves work when every row of `values` has the same total for each run.
        """
        running, marks, unit = self._running(values, alike)
        return _times(running - self.spread(marks[..., :-1]), unit), _times(self.spread(marks[..., 1:]) - running, unit)

    def side(self, values: np.ndarray, right: int, alike: bool) -> np.ndarray:
        """Just one of the `sides`."""
        running, marks, unit = self._running(values, alike)
        return _times(self.spread(marks[..., 1:]) - running if right else running - self.spread(marks[..., :-1]), unit)

    def _running(self, values: np.ndarray, alike: bool) -> tuple[np.ndarray, np.ndarray, float]:
        """A running total in whole units, where it stands between runs, and the unit.

        Whole numbers add ten times faster than floats, and no rounding error passes from one run to the next.
        """
        unit = 1.0
        if values.dtype.kind == "f":
            unit = 2.0 ** (math.frexp(np.abs(values).sum())[1] - 62)
            values = values * (1 / unit)
        running = values.astype(np.int64)
        running.cumsum(axis=-1, out=running)
        ends = (running[0] if alike else running).take(self.lasts, axis=-1)
        marks = np.zeros((*ends.shape[:-1], len(self.sizes) + 1), dtype=np.int64)
        marks[..., 1:] = ends
        return running, marks, unit

    def first_best(self, scores: np.ndarray, tolerance: float) -> np.ndarray:
        """Where each run's best score is. A later score takes over only by beating the best by the tolerance."""
        near = (scores >= self.spread(self.max(scores) - NEAR * tolerance)).nonzero()[0]
        if len(near) == len(self.sizes):
            return near
        run = self.starts.searchsorted(near, side="right") - 1
        best = near[near.searchsorted(self.starts)]
        while (ahead := scores[near] > scores[best][run] + tolerance).any():
            near, run = near[ahead], run[ahead]
            best[run[::-1]] = near[::-1]  # assigned backwards, so that each run keeps its first
        return best


def _times(whole: np.ndarray, unit: float) -> np.ndarray:
    floats = whole.astype(float)
    if unit != 1.0:
        floats *= unit
    return floats


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """range(start, start + size) for each pair, end to end."""
    return np.arange(sizes.sum()) + (starts - (sizes.cumsum() - sizes)).repeat(sizes)


def renumber(keys: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys in order, and each key's position among them. Keys lie in range(limit)."""
    if limit > 8 * len(keys) + 1000:
        return np.unique(keys, return_inverse=True)
    is_used = np.zeros(limit, dtype=bool)
    is_used[keys] = True
    return is_used.nonzero()[0], (is_used.cumsum() - 1).take(keys)
