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
        """Of equally good attributes, a node takes the one it drew first, so that no column is favoured."""
        if places.depth:  # a node's seed follows from its path, not from which nodes happen to grow beside it
            self.seeds[places.index] = scramble(self.seeds[places.parent] + places.branch.astype(np.uint64))
        seeds, n_attributes = self.seeds[places.index], len(batch.table.attributes)
        splits = self.best_split(batch, draw(seeds, n_attributes, self.n_drawn))

        stuck = splits.column < 0
        if stuck.any() and self.n_drawn < n_attributes:  # go on drawing until an attribute separates the rows
            batch = batch.keep(stuck)
            rank = draw(seeds[stuck], n_attributes, n_attributes) * varies(batch)
            others = self.best_split(batch, rank * (rank == rank.max(axis=0)))
            place = np.where(stuck, len(stuck) + stuck.cumsum() - 1, np.arange(len(stuck)))
            splits = Splits.join([splits, others]).take(place)
        return splits

    def best_split(self, batch: Batch, rank: np.ndarray) -> Splits:
        scores = Scores(batch, self.settings, rank, best_only=True)
        best = scores.gain.max(axis=0)
        return scores.splits(np.where(best > -np.inf, (rank * (scores.gain >= best - TIE)).argmax(axis=0), -1))


def varies(batch: Batch) -> np.ndarray:
    """Attributes x nodes: do the node's rows have more than one known value?"""
    codes = batch.table.codes.take(batch.row[batch.node.argsort()], axis=1)
    lowest = np.minimum.reduceat(codes - np.uint32(1), batch.runs.starts, axis=1)  # a blank wraps round to the top
    return np.maximum.reduceat(codes, batch.runs.starts, axis=1).astype(int) - 1 > lowest


def draw(seeds: np.ndarray, n_attributes: int, n_drawn: int) -> np.ndarray:
    """Attributes x nodes: `n_drawn` for the one that a node draws first, down to 1 for the last, and 0 for the rest."""
    node, turns = np.arange(len(seeds)), np.arange(n_drawn, dtype=np.uint64)[:, None]
    picks = (scramble(seeds + turns + np.uint64(2)) % (n_attributes - turns) + turns).astype(np.intp)
    hat = np.arange(n_attributes, dtype=np.int32)[:, None].repeat(len(seeds), axis=1)
    rank = np.zeros(hat.shape, dtype=np.min_scalar_type(n_drawn))
    for turn, pick in enumerate(picks):
        rank[hat[pick, node], node] = n_drawn - turn
        hat[pick, node] = hat[turn]  # the rows of the hat from `turn + 1` on hold what is left to draw
    return rank


def scramble(number: np.ndarray) -> np.ndarray:
    """Turn 64-bit numbers into ones that pass for random (the SplitMix64 generator)."""
    number = (number + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        number ^= number >> np.uint64(shift)
        number *= np.uint64(factor)
    return number ^ number >> np.uint64(31)
