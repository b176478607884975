"""Find the best split on every attribute at every node of a batch."""

from dataclasses import replace

import numpy as np

from ..impurity import TINY
from .batch import Batch
from .candidates import Candidate, describe
from .planning import tallies
from .questions import Groups, Splits, midpoint
from .runs import Runs
from .scoring import best_cuts, score_by_value
from .settings import Settings
from .subsets import best_subsets
from .tally import Tally


class Scores:
    """The best split on each attribute at each node. Every array is attributes x nodes.

    `drawn` (attributes x nodes) limits each node to some of the attributes, as a random forest does: those
    that are not 0 (or False). Unsigned numbers also rank them, and a tie then goes to the highest.
    With `best_only`, attributes that cannot have the largest gain may be left unscored.
    """

    def __init__(
        self, batch: Batch, settings: Settings, drawn: np.ndarray | None = None, best_only: bool = False
    ) -> None:
        self.batch, self.settings = batch, settings
        shape = len(batch.table.attributes), batch.n_nodes
        self.gain = np.full(shape, -np.inf)  # stays -inf where the attribute offers no split
        self.too_small = np.zeros(shape, dtype=bool)  # a split by value whose branches are below the minimum
        self.low, self.high = np.zeros((2, *shape), dtype=np.intp)  # the codes on either side of a threshold
        self.subsets: list[tuple[np.ndarray, ...]] = []  # (place in these arrays, code, goes right)
        if settings.min_weight:  # only C4.5 needs these
            self.split_information, self.n_cuts, self.known_rows, self.known_weight = np.zeros((4, *shape))
        elif batch.weight is not None:  # weights then matter only in proportion, and are most precise near 1
            batch = replace(batch, weight=batch.weight * (batch.n_rows / batch.size).take(batch.node))

        for tally, column, node, numeric in tallies(batch, settings, drawn, best_only):
            record = self._thresholds if numeric else self._subsets if settings.two_way else self._values
            record(tally, column * batch.n_nodes + node, batch.size.take(node))
        if drawn is not None:
            self.gain[drawn == 0] = -np.inf

    def _thresholds(self, tally: Tally, place: np.ndarray, node_size: np.ndarray) -> None:
        cuts = best_cuts(tally.runs, tally.totals, tally.rows, node_size, self.settings)
        self.gain.put(place, cuts.gain)
        self.low.put(place, tally.highest.take(cuts.after))
        self.high.put(place, tally.lowest.take(cuts.after + 1, mode="clip"))
        if self.settings.min_weight:
            self.n_cuts.put(place, tally.runs.sum(cuts.allowed) if tally.n_cuts is None else tally.n_cuts)
            self.known_rows.put(place, tally.runs.sum(tally.rows))
            self._sizes(Runs(np.full(len(place), 2)), cuts.sides.T.ravel(), place, node_size)

    def _subsets(self, tally: Tally, place: np.ndarray, node_size: np.ndarray) -> None:
        gain, goes_right = best_subsets(tally, node_size, self.settings)
        self.gain.put(place, gain)
        self.subsets.append((tally.runs.spread(place), tally.lowest, goes_right))

    def _values(self, tally: Tally, place: np.ndarray, node_size: np.ndarray) -> None:
        runs, settings = tally.runs, self.settings
        self.gain.put(place, np.where(runs.sizes > 1, score_by_value(tally, node_size, settings), -np.inf))
        if settings.min_weight:
            sizes = tally.totals.sum(axis=0)
            self.too_small.put(place, runs.sum(sizes >= settings.min_cases - settings.tolerance) < 2)
            self._sizes(runs, sizes, place, node_size)
        elif settings.min_rows > 1:
            self.too_small.put(place, runs.max(tally.rows < settings.min_rows))

    def _sizes(self, branches: Runs, sizes: np.ndarray, place: np.ndarray, node_size: np.ndarray) -> None:
        """SplitInfo is the entropy of the branch sizes, with the blanks as one more branch."""
        known = branches.sum(sizes)
        self.known_weight.put(place, known)
        self.split_information.put(
            place, branches.sum(_bits(sizes / branches.spread(node_size))) + _bits(1 - known / node_size)
        )

    def splits(self, column: np.ndarray) -> Splits:
        """Each node's best split on the given attribute; -1 makes a leaf."""
        table, n_nodes = self.batch.table, self.batch.n_nodes
        splits = Splits.leaves(n_nodes)
        splits.column = column
        is_split = column >= 0
        splits.n_branches = 2 * is_split
        is_cut = is_split & table.is_numeric.take(column)
        if len(cut := is_cut.nonzero()[0]):
            before_first = table.first_level.take(column[cut]) - 1
            splits.low[cut] = low = table.levels.take(before_first + self.low[column[cut], cut])
            splits.high[cut] = high = table.levels.take(before_first + self.high[column[cut], cut])
            splits.threshold[cut] = midpoint(low, high)
        is_text = is_split & ~is_cut
        if not self.settings.two_way:
            splits.by_value = is_text
            splits.n_branches[is_text] = table.n_values[column[is_text]]
        elif is_text.any():
            place, code, goes_right = map(np.concatenate, zip(*self.subsets, strict=True))
            attribute, node = np.divmod(place, n_nodes)
            won = (attribute == column.take(node)).nonzero()[0]
            splits.grouping[is_text] = is_text.nonzero()[0]
            splits.groups = Groups(node.take(won), code.take(won).astype(np.intp) - 1, goes_right.take(won))
        return splits

    def candidate(self, column: int) -> Candidate:
        """One attribute's best split in full, for a batch of one node."""
        splits = self.splits(np.array([column if self.gain[column, 0] > -np.inf else -1]))
        return describe(self.batch, column, splits, self.settings.criterion)


def _bits(share: np.ndarray) -> np.ndarray:
    return -share * np.log2(np.maximum(share, TINY))
