"""Array work on many lists at once. The lists lie end to end in one array; each is a "run"."""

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
        return np.maximum.reduceat(values, self.starts)

    def spread(self, per_run: np.ndarray) -> np.ndarray:
        """Each run's value, repeated along the run."""
        return per_run.repeat(self.sizes, axis=-1)

    def positions(self) -> np.ndarray:
        """0, 1, 2, ... along each run."""
        return np.arange(self.lasts[-1] + 1) - self.spread(self.starts)

    def sides(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For a cut after each position: the total of its run to the left, and to the right."""
        unit = 1.0
        if values.dtype.kind == "f":
            # Adding in fixed point is ten times faster, and no rounding error passes from one run to the next.
            unit = 2.0 ** (int(np.frexp(self.sum(np.abs(values)).max())[1]) - 61)
            values = values * (1 / unit)
        steps = values.astype(np.int64)
        steps[..., self.starts[1:]] -= self.sum(steps)[..., :-1]  # so that each run starts again from 0
        left = steps.cumsum(axis=-1, out=steps).astype(float)
        if unit != 1.0:
            left *= unit
        right = self.spread(left.take(self.lasts, axis=-1))
        right -= left
        return left, right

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
