"""The selection method of ID3 and CART: take the split with the largest gain."""

from dataclasses import dataclass

import numpy as np

from ..splits.batch import Batch
from ..splits.questions import Splits
from ..splits.runs import Runs
from ..splits.search import Scores
from ..splits.settings import Settings
from .grow import Places

CANNOT_SPLIT = "It does not separate these rows."


@dataclass
class Rating:
    """How every attribute fared at every node. The arrays are attributes x nodes."""

    scores: Scores
    score: np.ndarray  # what the method compares
    refusals: dict[str, np.ndarray]  # each reason for ruling an attribute out, with where it applies
    penalty: np.ndarray | None = None
    average_gain: np.ndarray | None = None  # per node

    def eligible_scores(self) -> np.ndarray:
        return np.where(np.logical_or.reduce(list(self.refusals.values())), -np.inf, self.score)

    def winners(self) -> np.ndarray:
        """Each node's best attribute, or -1. The earliest column wins a tie."""
        n_attributes, n_nodes = self.score.shape
        score = self.eligible_scores().T.ravel()
        best = Runs(np.full(n_nodes, n_attributes)).first_best(score, self.scores.settings.tolerance)
        return np.where(score.take(best) > -np.inf, best % n_attributes, -1)


class Greedy:
    fractional = False
    search = Scores

    def __init__(self, settings: Settings, max_depth: int | None, min_rows: int = 2, min_removed: float = 0.0) -> None:
        """A node needs `min_rows` to be split, and its split must remove `min_removed` of gain x weight."""
        self.settings, self.criterion = settings, settings.criterion
        self.max_depth, self.min_rows, self.min_removed = max_depth, min_rows, min_removed

    def stops(self, batch: Batch, depth: int) -> dict[str, np.ndarray]:
        rules = {}
        if self.max_depth is not None and depth >= self.max_depth:
            rules[f"The node is at max_depth = {self.max_depth}."] = np.ones(batch.n_nodes, dtype=bool)
        if self.min_rows > 2:
            rules[f"The node has fewer rows than min_samples_split = {self.min_rows}."] = batch.n_rows < self.min_rows
        return rules

    def rate(self, batch: Batch, drawn: np.ndarray | None = None, best_only: bool = False) -> Rating:
        scores = self.search(batch, self.settings, drawn, best_only)
        no_split = scores.gain == -np.inf
        refusals = {CANNOT_SPLIT: no_split}
        if self.settings.min_rows > 1:
            reason = f"It cannot give every branch min_samples_leaf = {self.settings.min_rows} rows."
            refusals = {reason: no_split | scores.too_small}
        if self.min_removed > 0:
            unit = batch.mean_and_variance[1] if batch.table.classes is None else 1.0
            removed = (scores.gain + self.settings.tolerance) * (unit * batch.size)
            refusals["Its gain is too small for min_impurity_decrease."] = removed < self.min_removed
        return Rating(scores, scores.gain, refusals)

    def splits(self, scores: Scores, column: np.ndarray) -> Splits:
        """Each node's split on the given attribute."""
        return scores.splits(column)

    def select(self, batch: Batch, places: Places) -> Splits:
        rating = self.rate(batch, best_only=True)
        return self.splits(rating.scores, rating.winners())
