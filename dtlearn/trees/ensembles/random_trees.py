"""The two sources of chance in a forest: each tree's rows, and each node's attributes."""

import numpy as np

from ...splits.batch import Batch
from ...splits.criteria import GINI
from ...splits.questions import Splits
from ...splits.search import Scores
from ...splits.settings import TIE, Settings
from ..greedy import Greedy
from ..grow import Places


def bootstrap(n_rows: int, seed: int) -> np.ndarray:
    """Draw n rows from n, putting each back, and count how often every row was drawn."""
    drawn = np.random.default_rng(seed).integers(n_rows, size=n_rows)
    return np.bincount(drawn, minlength=n_rows)


class RandomAttributes(Greedy):
    """CART's selection method, except that each node chooses among a few attributes drawn at random."""

    def __init__(self, roots: Batch, seeds: np.ndarray, n_drawn: int, max_depth: int | None, min_rows: int) -> None:
        super().__init__(Settings(GINI, two_way=True, min_rows=min_rows), max_depth)
        self.n_drawn = n_drawn
        self.seeds = np.zeros(2 * len(roots.row), dtype=np.uint64)  # by node; a two-way tree has no more nodes
        self.seeds[: len(seeds)] = seeds

    def select(self, batch: Batch, places: Places) -> Splits:
        lots = self.draw_lots(places, len(batch.table.attributes))  # attributes x nodes; the lowest are drawn
        drawn = lots <= np.partition(lots, self.n_drawn - 1, axis=0)[self.n_drawn - 1]
        scores = Scores(batch, self.settings, None if drawn.all() else drawn)
        splits = scores.splits(lowest_lot(lots, scores.gain >= scores.gain.max(axis=0) - TIE, scores))

        stuck = splits.column < 0
        if stuck.any() and not drawn.all():  # none of those separates the rows, so go on drawing until one does
            scores = Scores(batch.keep(stuck), self.settings)
            others = scores.splits(lowest_lot(lots[:, stuck], True, scores))
            place = np.where(stuck, len(stuck) + stuck.cumsum() - 1, np.arange(len(stuck)))
            splits = Splits.join([splits, others]).take(place)
        return splits

    def draw_lots(self, places: Places, n_attributes: int) -> np.ndarray:
        """A node's lots follow from its tree's seed and its path, not from which nodes happen to grow beside it."""
        if places.depth:
            self.seeds[places.index] = scramble(self.seeds[places.parent] + places.branch.astype(np.uint64))
        return scramble(self.seeds[places.index] + np.arange(2, 2 + n_attributes, dtype=np.uint64)[:, None])


def lowest_lot(lots: np.ndarray, wanted: np.ndarray | bool, scores: Scores) -> np.ndarray:
    """Each node's first-drawn attribute among those that are wanted and can split it, or -1."""
    usable = wanted & (scores.gain > -np.inf)
    return np.where(usable.any(axis=0), (~lots * usable).argmax(axis=0), -1)


def scramble(number: np.ndarray) -> np.ndarray:
    """Turn 64-bit numbers into ones that pass for random (the SplitMix64 generator)."""
    number = (number + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        number ^= number >> np.uint64(shift)
        number *= np.uint64(factor)
    return number ^ number >> np.uint64(31)
