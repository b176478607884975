"""The one growing procedure. The numbers in `grow` are the eight steps of lesson 06."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ..splits.batch import Batch
from ..splits.criteria import Criterion
from ..splits.questions import Splits
from .divide import Children, divide
from .tree import Tree


@dataclass
class Places:
    """Where a batch's nodes stand in the growing tree."""

    index: np.ndarray
    parent: np.ndarray
    branch: np.ndarray
    depth: int

    def __getitem__(self, wanted: Any) -> "Places":
        return Places(self.index[wanted], self.parent[wanted], self.branch[wanted], self.depth)


class Method(Protocol):
    """A selection method: all that tells ID3, C4.5 and CART apart while they grow."""

    criterion: Criterion
    fractional: bool  # blanks are shared among the branches, instead of all taking one

    def stops(self, batch: Batch, depth: int) -> dict[str, np.ndarray]:
        """Each stopping rule in words, with the nodes it stops."""

    def select(self, batch: Batch, places: Places) -> Splits:
        """The best split of each node, or a leaf where there is none."""


def grow(roots: Batch, method: Method) -> Tree:
    """Grow a tree. Instead of calling itself for each branch, this keeps a list of the nodes still waiting."""
    tree = Seedling(method.criterion)
    waiting = [(roots, tree.add_roots(roots))]  # 1. Make a node.
    while waiting:
        batch, places = waiting.pop()

        # 2. If all its rows have one class (or a stopping rule applies), it stays a leaf.
        is_open = ~batch.is_pure()
        for stopped in method.stops(batch, places.depth).values():
            is_open &= ~stopped
        if not is_open.any():
            continue
        batch, places = batch.keep(is_open), places[is_open]

        # 3. If no attribute separates the rows, it stays a leaf too. 4. Otherwise ask for the best split.
        splits = method.select(batch, places)
        found = splits.column >= 0
        if not found.any():
            continue
        if not found.all():
            batch, places, splits = batch.keep(found), places[found], splits.take(found.nonzero()[0])

        # 5. Label the node. 6. After a split by value each branch holds one value, so the attribute is used up.
        # 7. Each branch gets a node, which waits its turn; an empty one answers as its parent does.
        children = divide(batch, splits, None if method.fractional else method.criterion)
        below = tree.add_children(places, splits, children)
        waiting += [(portion, below[part]) for part, portion in children.batch.portions()]
    return tree.finish(roots)  # 8. Return it.


class Seedling:
    """Collects the nodes of a growing tree."""

    def __init__(self, criterion: Criterion) -> None:
        self.criterion = criterion
        self.n_nodes = 0
        self.nodes: list[tuple[np.ndarray, ...]] = []
        self.labels: list[tuple[np.ndarray, Splits, np.ndarray]] = []

    def add_roots(self, batch: Batch) -> Places:
        return self._add(batch, np.full(batch.n_nodes, -1), np.zeros(batch.n_nodes, int), np.ones(batch.n_nodes), 0)

    def add_children(self, parents: Places, splits: Splits, children: Children) -> Places:
        self.labels.append((parents.index, splits, children.had_blanks))
        parent = parents.index.take(children.origin)
        return self._add(children.batch, parent, children.branch, children.share, parents.depth + 1)

    def _add(self, batch: Batch, parent: np.ndarray, branch: np.ndarray, share: np.ndarray, depth: int) -> Places:
        summary = np.array(batch.mean_and_variance) if batch.table.classes is None else batch.counts
        self.nodes.append((parent, branch, np.full(batch.n_nodes, depth), share, batch.size, summary.T))
        self.n_nodes += batch.n_nodes
        return Places(np.arange(self.n_nodes - batch.n_nodes, self.n_nodes), parent, branch, depth)

    def finish(self, roots: Batch) -> Tree:
        table = roots.table
        parent, branch, level, share, size, summary = map(np.concatenate, zip(*self.nodes, strict=True))
        if table.classes is None:
            votes, impurity = summary[:, :1].copy(), summary[:, 1].copy()
        else:
            votes = np.ascontiguousarray(summary, dtype=float)
            parts = range(0, self.n_nodes, 10_000)
            impurity = np.concatenate([self.criterion.impurity(summary[at : at + 10_000].T) for at in parts])
        votes[size == 0] = votes[parent[size == 0]]

        splits, had_blanks = Splits.leaves(self.n_nodes), np.zeros(self.n_nodes, dtype=bool)
        if self.labels:
            labelled, questions, blanks = zip(*self.labels, strict=True)
            index, label = np.concatenate(labelled), np.full(self.n_nodes, -1)
            label[index], had_blanks[index] = np.arange(len(index)), np.concatenate(blanks)
            splits = Splits.join(list(questions)).take(label)
        nodes = parent, branch, level, share, size.astype(float), votes, impurity, had_blanks
        return Tree(table.attributes, table.classes, table.target, splits, *nodes)
