"""Count the classes for each value of each attribute at each node: the tables that every split is scored from.

A "pair" is one attribute at one node. Blanks are left out, so splits are scored on the known rows.
"""

from dataclasses import dataclass

import numpy as np

from .batch import Batch
from .runs import Runs
from .settings import Settings
from .shortlist import is_worthwhile, shortlist


@dataclass
class Tally:
    """One run for each pair, and along it one entry for each value present, in order."""

    runs: Runs
    pair: np.ndarray  # per run: attribute x number of nodes + node, counting attributes within this block
    totals: np.ndarray  # classes x entries
    rows: np.ndarray  # per entry
    lowest: np.ndarray  # per entry: its code. Numbers with no promising cut between them share an entry,
    highest: np.ndarray  # which then spans from the lowest code to the highest
    n_cuts: np.ndarray | None = None  # per run: how many cuts were allowed before any were merged away


def tally_by_counting(batch: Batch, codes: np.ndarray, n_values: int) -> Tally | None:
    """For attributes with few values: one pass, into a table with a cell for every possibility."""
    n_codes = n_values + 1
    n_cells = len(codes) * batch.n_nodes * n_codes
    cell = codes + batch.node * n_codes
    cell += np.arange(0, n_cells, batch.n_nodes * n_codes)[:, None]
    totals = batch.totals(cell, n_cells)
    if batch.weight is None:
        rows = totals[0].astype(np.intp) if batch.table.classes is None else totals.sum(axis=0)
    else:
        rows = np.bincount(cell.ravel(), minlength=n_cells)
    rows[::n_codes] = 0  # code 0 is a blank
    present = (rows > 0).nonzero()[0]
    if len(present) == 0:
        return None
    pair = present // n_codes
    code, runs = present - pair * n_codes, Runs.of(pair)
    return Tally(runs, pair.take(runs.starts), totals.take(present, axis=1), rows.take(present), code, code)


def tally_by_sorting(batch: Batch, codes: np.ndarray, n_values: int, cutting: Settings | None) -> Tally | None:
    """For attributes with many values: line the cases up. Given `cutting`, hopeless cuts are merged away."""
    code, carried = _line_up(batch, codes, n_values)
    sizes = batch.n_rows[None].repeat(len(codes), axis=0).ravel()
    if code.min() == 0:
        is_known = code > 0
        sizes, known = Runs(sizes).sum(is_known), is_known.nonzero()[0]
        code, carried = code.take(known), carried.take(known)
    if len(code) == 0:
        return None
    pair = sizes.nonzero()[0]
    lines, n_cuts = Runs(sizes.take(pair)), None
    is_last = np.empty(len(code), dtype=bool)
    np.not_equal(code[:-1], code[1:], out=is_last[:-1])
    if cutting and is_worthwhile(batch, is_last, cutting):
        node_size = batch.size.take(pair % batch.n_nodes)
        is_last, n_cuts = shortlist(lines, is_last, *_unpack(batch, carried), batch.width, node_size, cutting)
    is_last[lines.lasts] = True
    last = is_last.nonzero()[0]
    rows = _steps(last)
    entry = np.arange(len(last)).repeat(rows)
    if _carries_class(batch):
        cell = carried * np.intp(len(last)) + entry
        totals = np.bincount(cell, minlength=batch.width * len(last)).reshape(batch.width, -1)
    elif batch.table.classes is None:  # adding up stretches is faster than counting into cells
        weight = rows if batch.weight is None else Runs(rows).sum(batch.weight.take(carried))
        totals = np.array([weight, *(Runs(rows).sum(moment.take(carried)) for moment in batch.moments)])
    else:
        totals = batch.totals(entry, len(last), carried)
    runs = Runs(_steps(last.searchsorted(lines.lasts)))
    return Tally(runs, pair, totals, rows, code.take(last - rows + 1), code.take(last), n_cuts)


def _steps(lasts: np.ndarray) -> np.ndarray:
    """The lengths of the stretches that end at these positions."""
    steps = lasts + 1
    steps[1:] -= lasts[:-1] + 1
    return steps


def _carries_class(batch: Batch) -> bool:
    """With no weights, a case's class is all there is to know about it. Otherwise the sort carries its number."""
    return batch.weight is None and batch.table.classes is not None


def _line_up(batch: Batch, codes: np.ndarray, n_values: int) -> tuple[np.ndarray, np.ndarray]:
    """Sort by node, then code. Packed into one integer, the cases sort several times faster than by argsort."""
    carried, limit = (batch.y, batch.width) if _carries_class(batch) else (np.arange(len(batch.row)), len(batch.row))
    carried_bits, code_bits = (limit - 1).bit_length(), n_values.bit_length()
    dtype = np.uint32 if (batch.n_nodes - 1).bit_length() + code_bits + carried_bits <= 32 else np.int64
    keys = np.left_shift(codes, carried_bits, dtype=dtype)
    keys |= (batch.node << (code_bits + carried_bits) | carried).astype(dtype)
    keys.sort(axis=1)
    keys = keys.ravel()
    carried = keys & ((1 << carried_bits) - 1)
    keys >>= carried_bits
    keys &= (1 << code_bits) - 1
    return keys, carried if _carries_class(batch) else carried.astype(np.intp, copy=False)


def _unpack(batch: Batch, carried: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """The class (or weighted quantity) and the weight of each case in the line."""
    if _carries_class(batch):
        return carried, None
    y = batch.moments[0] if batch.table.classes is None else batch.y
    return y.take(carried), None if batch.weight is None else batch.weight.take(carried)
