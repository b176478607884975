"""Find the best split on every attribute at every node of a batch."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..impurity import TINY
from .batch import Batch
from .candidates import Candidate, describe
from .lineup import Lineup
from .questions import Groups, Splits, midpoint
from .runs import Runs
from .scoring import best_cuts, score_by_value
from .settings import Settings
from .subsets import best_subsets
from .sweep import Sweep
from .tally import Tally, tally_by_counting, tally_by_sorting

BLOCK = 65_000  # cells tallied at once; more would overflow the processor's cache
WIDER = 6  # counting makes fewer passes, so it can take this many times more
SHORT = 3000  # with fewer cuts than this to score, a sweep saves no time
COUNTING = 2  # counting beats sorting until its table has about this many cells for each case

# Until it has seen one large block freed, Linux's allocator gives memory back after every pass and must fetch it again
# for the next, which can double the time of a small fit. This block is never touched, so it costs nothing.
np.empty(30_000_000, dtype=np.uint8)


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

        sweep = Sweep(batch, settings) if settings.criterion.term else None
        for columns, numeric, counting in _kinds(batch, drawn):
            if best_only and sweep and numeric and not counting and (len(columns) - 2) * len(batch.row) > SHORT:
                columns = _finalists(sweep, columns, drawn)
            record = self._thresholds if numeric else self._subsets if settings.two_way else self._values
            for block, codes, n_values in _blocks(batch, columns, BLOCK * (WIDER if counting else 1)):
                if drawn is not None and not numeric:  # what only fills up a node's list passes for blank
                    codes *= (np.take_along_axis(drawn, block, axis=0) > 0).take(batch.node, axis=1)
                if counting:
                    tally = tally_by_counting(batch, codes, n_values)
                else:
                    lines = Lineup(batch, codes, n_values)
                    is_long = numeric and np.count_nonzero(lines.is_last) * batch.width > 2 * codes.size + SHORT
                    tally = tally_by_sorting(lines, sweep if is_long else None)
                if tally:
                    slot, node = np.divmod(tally.pair, batch.n_nodes)
                    column = block[slot] if block.ndim == 1 else block[slot, node]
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


def _kinds(batch: Batch, drawn: np.ndarray | None) -> Iterator[tuple[np.ndarray, bool, bool]]:
    """Attributes to treat alike, whether they are numeric, and whether counting beats sorting for them."""
    table = batch.table
    room = COUNTING * (len(batch.row) * np.where(table.is_numeric, 1, 2) + 300)  # text has no sweep to lose to
    countable = (table.n_values + 1) * (batch.n_nodes * batch.width) <= room
    if drawn is not None:  # every kind costs each node as much as the node that drew most of it, so have few kinds
        countable = np.where(table.is_numeric, countable[table.is_numeric].all(), countable[~table.is_numeric].all())
    kind = 2 * table.is_numeric + countable
    for number in sorted(set(kind.tolist())):
        columns = (kind == number).nonzero()[0]
        if drawn is not None:  # each node gets a list of its own, with those it drew first
            turn = drawn[columns]
            columns = columns[np.argsort(~turn, axis=0, kind="stable")[: np.count_nonzero(turn, axis=0).max()]]
        yield columns, number >= 2, number % 2 == 1


def _blocks(batch: Batch, columns: np.ndarray, n_cells: int) -> Iterator[tuple[np.ndarray, np.ndarray, int]]:
    """A few attributes at a time, with their codes for each case and the largest code there can be."""
    table, step = batch.table, max(1, n_cells // len(batch.row))
    for block in (columns[start : start + step] for start in range(0, len(columns), step)):
        if block.ndim == 2:
            codes = table.codes.take((block * len(table.y)).take(batch.node, axis=1) + batch.row)
        elif block[-1] - block[0] == len(block) - 1:  # neighbours: no index arithmetic is needed
            codes = table.codes[block[0] : block[-1] + 1].take(batch.row, axis=1)
        else:
            codes = table.codes.take(block[:, None] * len(table.y) + batch.row)
        yield block, codes, int(table.n_values[block].max())


def _finalists(sweep: Sweep, columns: np.ndarray, drawn: np.ndarray | None) -> np.ndarray:
    """1 x nodes: the attribute with the best threshold. The earliest wins a tie."""
    batch, nodes = sweep.batch, np.arange(sweep.batch.n_nodes)
    gain = np.concatenate([sweep.best_gains(Lineup(batch, *block[1:])) for block in _blocks(batch, columns, BLOCK)])
    if drawn is not None:
        gain[drawn[columns, nodes] == 0] = -np.inf
    slot = (gain >= gain.max(axis=0) - sweep.settings.tolerance).argmax(axis=0)
    return (columns[slot] if columns.ndim == 1 else columns[slot, nodes])[None]
