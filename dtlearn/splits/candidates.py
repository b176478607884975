"""One split of one node, with every number behind its score."""

from dataclasses import dataclass

import numpy as np

from .. import impurity
from .batch import Batch
from .criteria import Criterion
from .questions import Splits
from .split import Split, answers, from_arrays


@dataclass
class Candidate:
    """A split that was considered. Counts and impurities are those of the rows whose value is known."""

    attribute: object
    split: Split | None  # None when the attribute cannot split these rows
    answers: list[str]
    counts: np.ndarray  # branches x classes (no columns for a quantity)
    sizes: np.ndarray  # the weight in each branch
    impurities: np.ndarray
    means: np.ndarray | None  # for a quantity
    blank_weight: float
    before: float
    after: float
    gain: float  # (before - after) x the share of the rows that are known
    split_information: float
    score: float  # what the algorithm compares
    penalty: float = 0.0  # what C4.5 takes off the gain for having tried `n_cuts` thresholds
    n_cuts: int = 0
    rejected: str | None = None


def describe(batch: Batch, column: int, splits: Splits, criterion: Criterion) -> Candidate:
    """Work out one split of a batch's only node. With no split, the known rows stay together as one branch."""
    table = batch.table
    labels = answers(splits, 0, table.attributes)
    branch = splits.branch(batch.node, table.values, batch.row)
    known = ((branch >= 0) & (table.codes[column].take(batch.row) > 0)).nonzero()[0]
    row, weight = batch.row[known], None if batch.weight is None else batch.weight[known]
    whole = Batch(table, row, np.zeros_like(row), weight, 1)
    parts = Batch(table, row, branch[known], weight, max(len(labels), 1))
    if table.classes is None:
        counts, (means, impurities) = np.zeros((parts.n_nodes, 0)), parts.mean_and_variance
        before = float(whole.mean_and_variance[1][0])
    else:
        counts, means, impurities = parts.counts.T, None, criterion.impurity(parts.counts)
        before = float(criterion.impurity(whole.counts)[0])
    after = float(impurity.shares(parts.size) @ impurities)
    blank_weight = float(batch.size[0] - whole.size[0])
    gain = (before - after) * float(whole.size[0] / batch.size[0])
    if abs(gain) <= 1e-13 * before:  # rounding noise
        gain = 0.0
    return Candidate(
        attribute=table.attributes[column].name,
        split=from_arrays(splits, 0, table.attributes),
        answers=labels,
        counts=counts,
        sizes=parts.size,
        impurities=impurities,
        means=means,
        blank_weight=blank_weight,
        before=before,
        after=after,
        gain=gain,
        split_information=float(impurity.entropy(np.append(parts.size, blank_weight))),
        score=gain,
    )
