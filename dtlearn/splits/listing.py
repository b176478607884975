"""Every two-way split of one attribute, for a learner to look through."""

import numpy as np
import pandas as pd

from ..impurity import shares
from .batch import Batch
from .criteria import Criterion
from .questions import Splits, midpoint
from .runs import Runs
from .settings import TIE
from .split import Split, from_arrays, threshold_text
from .subsets import MOST_LISTED, all_subsets
from .tally import Tally, tally_by_counting

COLUMNS = ["left", "right", "split", "left_counts", "right_counts", "left_impurity", "right_impurity", "impurity"]


def list_two_way_splits(batch: Batch, criterion: Criterion) -> pd.DataFrame:
    """A row for each threshold or subset of the table's only attribute. For a quantity, the counts are row counts."""
    table = batch.table
    tally = tally_by_counting(batch, table.codes, int(table.n_values[0]))
    if tally is None or len(tally.rows) < 2:
        return pd.DataFrame(columns=[*COLUMNS, "gain", "best"])
    names, left, right = (_thresholds if table.is_numeric[0] else _subsets)(batch, tally)
    sizes = np.array([criterion.size(left), criterion.size(right)])
    impurities = np.array([criterion.impurity(left), criterion.impurity(right)])
    after = (shares(sizes) * impurities).sum(axis=0)
    gain = np.maximum(criterion.impurity(left + right) - after, 0) * sizes.sum(axis=0) / batch.size[0]
    best = Runs(np.array([len(gain)])).first_best(gain, TIE)
    unit = 1.0
    if table.classes is None:  # the engine measures a quantity in standard deviations
        unit, left, right = batch.mean_and_variance[1][0], left[:1], right[:1]
    counts = [list(map(tuple, side.T.round().astype(int).tolist())) for side in (left, right)]
    listing = pd.DataFrame(dict(zip(COLUMNS, [*names, *counts, *(impurities * unit), after * unit], strict=True)))
    return listing.assign(gain=gain * unit, best=listing.index == best[0])


def _thresholds(batch: Batch, tally: Tally) -> tuple[list[list], np.ndarray, np.ndarray]:
    attributes, values = batch.table.attributes, batch.table.levels
    nodes = range(len(values) - 1)
    splits = Splits.leaves(len(nodes))
    splits.column[:], splits.low, splits.high = 0, values[:-1], values[1:]
    splits.threshold = midpoint(splits.low, splits.high)
    texts = [threshold_text(splits, node, attributes) for node in nodes]
    names: list[list] = [[f"{sign} {text}" for text in texts] for sign in "≤>"]
    left, right = tally.runs.sides(tally.totals)
    return [*names, [from_arrays(splits, node, attributes) for node in nodes]], left[:, :-1], right[:, :-1]


def _subsets(batch: Batch, tally: Tally) -> tuple[list[list], np.ndarray, np.ndarray]:
    attribute = batch.table.attributes[0]
    values = [attribute.values[code - 1] for code in tally.lowest]
    if len(values) > MOST_LISTED:
        raise ValueError(
            f"{attribute.name!r} has {len(values)} values, and the subsets of more than {MOST_LISTED} are too many "
            "to list. score_split finds a good one without listing them."
        )
    goes_right = all_subsets(len(values))
    groups = [
        tuple(tuple(value for value, side in zip(values, subset, strict=True) if side == wanted) for wanted in (0, 1))
        for subset in goes_right.T.tolist()
    ]
    names: list[list] = [[", ".join(map(str, pair[side])) for pair in groups] for side in (0, 1)]
    names.append([Split(attribute.name, groups=pair) for pair in groups])
    return names, tally.totals @ (1 - goes_right), tally.totals @ goes_right
