"""Winnowing: find out which attributes help before growing the real tree."""

from collections.abc import Callable

import numpy as np

from ...splits.batch import Batch
from ..arrays import likeliest
from ..routing import outputs
from ..tree import Tree


def winnow(rows: Batch, grow_with: Callable[[Batch, np.ndarray], Tree]) -> np.ndarray:
    """Mark the attributes worth keeping, by growing a trial tree on half of the rows and testing it on the rest."""
    everything = np.ones(len(rows.table.attributes), dtype=bool)
    is_held_out = rows.y.argsort(kind="stable").argsort() % 2 == 1  # every other row of each class
    half, held_out = rows.only(~is_held_out), rows.only(is_held_out)
    trial = grow_with(half, everything)
    baseline = errors(trial, held_out)

    useful = ~everything
    for column in np.unique(trial.splits.column[~trial.is_leaf]):
        useful[column] = errors(trial, held_out, blanked=column) >= baseline
    if not useful.any() or errors(grow_with(half, useful), held_out) > baseline:
        return everything  # winnowing did harm, so it is called off
    return useful


def errors(tree: Tree, rows: Batch, blanked: int | None = None) -> float:
    """The weight of the rows that the tree gets wrong, perhaps with one attribute hidden from it."""
    values = rows.table.values[rows.row]
    if blanked is not None:
        values[:, blanked] = np.nan
    wrong = likeliest(outputs(tree, values)) != rows.y
    return round(float(wrong.sum() if rows.weight is None else rows.weight @ wrong), 6)
