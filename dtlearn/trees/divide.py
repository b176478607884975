"""Deal a batch's training rows out among the branches of its splits."""

from dataclasses import dataclass

import numpy as np

from ..impurity import TINY
from ..splits.batch import Batch
from ..splits.criteria import Criterion
from ..splits.questions import Splits
from ..splits.runs import Runs, ranges, renumber
from ..splits.settings import TIE

MOST_COPIES = 50_000_000


class Takers:
    """For each node, the children that take a share of a row with a blank there."""

    def __init__(self, parent: np.ndarray, share: np.ndarray, n_parents: int) -> None:
        takers = ((share > 0) & (parent >= 0)).nonzero()[0]
        self.child = takers[parent[takers].argsort(kind="stable")]
        self.count = np.bincount(parent[takers], minlength=n_parents)
        self.first = self.count.cumsum() - self.count

    def share_out(self, node: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Copy a row at each of these nodes to its takers. Gives each copy's original, and its child."""
        copies = self.count.take(node)
        if copies.sum() > MOST_COPIES:
            raise ValueError(
                f"Sharing blanks among so many branches would make more than {MOST_COPIES:,} fractional cases. "
                "Leave out the text column that has thousands of values, or use CARTClassifier."
            )
        return np.arange(len(node)).repeat(copies), self.child.take(ranges(self.first.take(node), copies))


@dataclass
class Children:
    batch: Batch
    origin: np.ndarray  # per child: its parent's number in the batch that was divided
    branch: np.ndarray  # per child
    share: np.ndarray  # per child: how much of a row with a blank it takes
    had_blanks: np.ndarray  # per parent


def divide(batch: Batch, splits: Splits, fit_blanks_by: Criterion | None) -> Children:
    """Every node must have a split. Blanks all go where they fit best or, with no criterion, are shared out."""
    branch = splits.branch(batch.node, batch.table.values, batch.row)
    blank = (branch < 0).nonzero()[0]
    known = (branch >= 0).nonzero()[0] if len(blank) else slice(None)
    child, origin, child_branch = _number_children(splits, batch.node[known], branch[known])
    weight = None if batch.weight is None else batch.weight[known]
    children = Batch(batch.table, batch.row[known], child, weight, len(origin))
    families = Runs(np.bincount(origin))
    had_blanks = np.bincount(batch.node.take(blank), minlength=batch.n_nodes) > 0

    if fit_blanks_by is None:
        size = children.size + TINY * (families.spread(families.max(children.size)) == 0)  # none known: equal shares
        share = size / families.spread(families.sum(size))
    else:
        appeal = children.size / families.spread(batch.size)  # with no blanks to judge by, the largest branch
        if len(blank):
            rise = _rise_in_cost(batch, children, origin, np.flatnonzero(branch >= 0), blank, fit_blanks_by)
            best_fit = rise <= families.spread(-families.max(-rise)) + TIE
            appeal = np.where(best_fit, appeal, -1.0)
        share = np.zeros(len(origin))
        share[families.first_best(appeal, TIE)] = 1.0

    if len(blank):
        copied, taker = Takers(origin, share, batch.n_nodes).share_out(batch.node.take(blank))
        case = np.concatenate([known, blank.take(copied)])
        if batch.weight is not None or len(copied) > len(blank):
            weight = np.ones(len(case)) if batch.weight is None else batch.weight.take(case)
            weight[len(child) :] *= share.take(taker)
        children = Batch(batch.table, batch.row.take(case), np.concatenate([child, taker]), weight, len(origin))
    return Children(children, origin, child_branch, share, had_blanks)


def _number_children(splits: Splits, node: np.ndarray, branch: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each case's child, and each child's parent and branch. A split by value gets no child for an absent value."""
    first = splits.n_branches.cumsum() - splits.n_branches
    child = first.take(node) + branch
    if splits.by_value.any():
        has_rows = np.bincount(node, minlength=len(first)) > 0
        always = ranges(first, np.where(splits.by_value, ~has_rows, splits.n_branches))
        used, number = renumber(np.concatenate([child, always]), int(splits.n_branches.sum()))
        child = number[: len(child)]
    else:
        used = np.arange(first[-1] + splits.n_branches[-1])
    origin = first.searchsorted(used, side="right") - 1
    return child, origin, used - first.take(origin)


def _rise_in_cost(
    batch: Batch, children: Batch, origin: np.ndarray, known: np.ndarray, blank: np.ndarray, criterion: Criterion
) -> np.ndarray:
    """How much the impurity left by the split would rise if each child took all of its parent's blanks."""
    alone = batch.totals(children.node, children.n_nodes, known)
    blanks = batch.totals(batch.node.take(blank), batch.n_nodes, blank).take(origin, axis=1)
    return (criterion.cost(alone + blanks) - criterion.cost(alone)) / batch.size.take(origin)
