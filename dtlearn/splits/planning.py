"""The quickest way to tally each attribute: by counting or sorting, and how many at a time. It changes no tree."""

from collections.abc import Iterator

import numpy as np

from .batch import Batch
from .lineup import Lineup
from .settings import Settings
from .sweep import Sweep
from .tally import Tally, tally_by_counting, tally_by_sorting

BLOCK = 65_000  # cells tallied at once; more would overflow the processor's cache
WIDER = 6  # counting makes fewer passes, so it can take this many times more
SHORT = 3000  # with fewer cuts than this to score, a sweep saves no time
COUNTING = 2  # counting beats sorting until its table has about this many cells for each case

# Until it has seen one large block freed, Linux's allocator gives memory back after every pass and must fetch it again
# for the next, which can double the time of a small fit. This block is never touched, so it costs nothing.
np.empty(30_000_000, dtype=np.uint8)


def tallies(
    batch: Batch, settings: Settings, drawn: np.ndarray | None, best_only: bool
) -> Iterator[tuple[Tally, np.ndarray, np.ndarray, bool]]:
    """Each tally, with the attribute and the node of each of its runs, and whether they are numeric."""
    sweep = Sweep(batch, settings) if settings.criterion.term else None
    for columns, numeric, counting in _kinds(batch, drawn):
        if best_only and sweep and numeric and not counting and (len(columns) - 2) * len(batch.row) > SHORT:
            columns = _finalists(sweep, columns, drawn)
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
                yield tally, block[slot] if block.ndim == 1 else block[slot, node], node, numeric


def _kinds(batch: Batch, drawn: np.ndarray | None) -> Iterator[tuple[np.ndarray, bool, bool]]:
    """Attributes to treat alike, whether they are numeric, and whether counting beats sorting for them."""
    table = batch.table
    room = COUNTING * (len(batch.row) * np.where(table.is_numeric, 1, 2) + 300)  # text has no sweep to lose to
    countable = (table.n_values + 1) * (batch.n_nodes * batch.width) <= room
    if drawn is not None:  # every kind costs each node as much as the node that drew most of it, so have few kinds
        countable = np.where(table.is_numeric, countable[table.is_numeric].all(), countable[~table.is_numeric].all())
    elif table.codes.shape[0] * len(batch.row) <= SHORT:  # in a small batch, each kind costs more than its cases do
        countable &= countable.all()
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
