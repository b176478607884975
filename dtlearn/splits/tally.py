"""Count the classes for each value of each attribute at each node: the tables that every split is scored from.

A "pair" is one attribute at one node. Blanks are left out, so splits are scored on the known rows.
"""

from dataclasses import dataclass

import numpy as np

from .batch import Batch
from .lineup import Lineup
from .runs import Runs
from .sweep import Sweep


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


def tally_by_sorting(lines: Lineup, sweep: Sweep | None) -> Tally | None:
    """For attributes with many values. With a sweep, values that have no promising cut between them are merged."""
    batch, is_last, allowed = lines.batch, lines.is_last, None
    if sweep:
        is_last, allowed = sweep.promising_cuts(lines)
        is_last[:, lines.nodes.lasts] = True
        if lines.is_known is not None:
            is_last |= lines.is_last & ~lines.is_known
    last = is_last.ravel().nonzero()[0]
    rows = last + 1
    rows[1:] -= last[:-1] + 1
    entry, carried = np.arange(len(last)).repeat(rows), lines.carried.ravel()
    if lines.carries_class:
        totals = np.bincount(carried * np.intp(len(last)) + entry, minlength=batch.width * len(last))
        totals = totals.reshape(batch.width, -1)
    else:
        totals = batch.totals(entry, len(last), carried)

    if lines.is_known is not None:
        known = lines.is_known.take(last).nonzero()[0]
        if len(known) == 0:
            return None
        last, rows, totals = last.take(known), rows.take(known), totals.take(known, axis=1)
    pair = np.arange(len(is_last) * batch.n_nodes).repeat(np.tile(batch.n_rows, len(is_last))).take(last)
    runs = Runs.of(pair)
    pair = pair.take(runs.starts)
    n_cuts = None if allowed is None else lines.nodes.sum(allowed).take(pair)
    return Tally(runs, pair, totals, rows, lines.code.take(last - rows + 1), lines.code.take(last), n_cuts)
