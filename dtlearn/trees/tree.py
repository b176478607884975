"""The one tree type. Nodes are rows of flat arrays, so no depth is too great; `Node` reads one of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..data.encoding import Attribute
from ..impurity import shares
from ..splits.questions import Groups, Splits
from .divide import Takers
from .node import Node, likeliest
from .routing import stopping_nodes

NODE_ARRAYS = ("parent", "branch", "level", "share", "size", "votes", "impurity", "had_blanks")


@dataclass(eq=False, repr=False)
class Tree:
    """Parents come before their children, and a node's children stand together in branch order.

    The empty leaves of a split by value are not stored, since an attribute may have thousands of values.
    """

    attributes: list[Attribute]
    classes: np.ndarray | None  # None for regression
    target: Any
    splits: Splits
    parent: np.ndarray  # -1 at the root
    branch: np.ndarray  # which of the parent's branches leads here
    level: np.ndarray  # 0 at the root
    share: np.ndarray  # of a row that is blank at the parent
    size: np.ndarray  # the weight of the training rows
    votes: np.ndarray  # nodes x classes: class counts (the parent's, if empty); or nodes x 1: the mean
    impurity: np.ndarray
    had_blanks: np.ndarray  # did training rows lack this node's attribute?
    costs: np.ndarray | None = None  # true class x predicted class; None when all mistakes cost the same

    def __post_init__(self) -> None:
        child = (self.parent >= 0).nonzero()[0]
        parent = self.parent[child]
        self.n_children = np.bincount(parent, minlength=len(self.parent))
        self.first_child = np.arange(len(self.parent))  # a leaf leads to itself
        self.first_child[parent[::-1]] = child[::-1]
        self.by_value: Groups | None = None
        if (listed := self.splits.by_value[parent]).any():
            self.by_value = Groups(parent[listed], self.branch[child[listed]], child[listed])

    def child(self, node: np.ndarray, branch: np.ndarray) -> np.ndarray:
        """Where each branch leads. A leaf, or a branch that no training row took, leads back to the node."""
        child = self.first_child.take(node) + branch
        if self.by_value is not None:
            at = (self.splits.by_value.take(node) & (branch >= 0)).nonzero()[0]
            found = self.by_value.look_up(node.take(at), branch.take(at))
            child[at] = np.where(found < 0, node.take(at), found)
        if branch.min(initial=0) < 0:
            stuck = (branch < 0).nonzero()[0]
            child[stuck] = node.take(stuck)
        return child

    def outputs(self, node: np.ndarray) -> np.ndarray:
        """Nodes x classes: the class probabilities. For a quantity, one column holding the mean."""
        votes = self.votes.take(node, axis=0)
        return votes if self.classes is None else shares(votes.T).T

    def decide(self, probabilities: np.ndarray) -> np.ndarray:
        """The position of the class to answer with: the likeliest or, given costs, the cheapest on average."""
        return likeliest(probabilities if self.costs is None else -probabilities @ self.costs / self.costs.max())

    @property
    def root(self) -> Node:
        return Node(self, 0)

    @property
    def is_leaf(self) -> np.ndarray:
        return self.splits.column < 0

    @property
    def own_leaves(self) -> np.ndarray:
        """1 for a leaf; for any other node, how many empty leaves it has that are not stored."""
        return self.is_leaf + self.splits.n_branches - self.n_children

    @cached_property
    def takers(self) -> Takers:
        return Takers(self.parent, self.share, len(self.parent))

    @cached_property
    def leaves_below(self) -> np.ndarray:
        return self.sum_below(self.own_leaves)

    @property
    def n_leaves(self) -> int:
        return int(self.own_leaves.sum())

    @property
    def depth(self) -> int:
        return int(self.level.max())

    def nodes(self, max_depth: int | None = None) -> Iterator[Node]:
        """Every node, each before its children, as the tree is printed."""
        return self.root.walk(max_depth)

    def at(self, path: tuple[int, ...]) -> Node:
        """The node that these branch numbers lead to."""
        node = self.root
        for branch in path:
            node = node.child(branch)
        return node

    def find(self, *answers: Any) -> Node:
        """The node that these answers lead to, as in find("youth", "yes")."""
        node = self.root
        for answer in answers:
            node = node.follow(answer)
        return node

    def paths(self, record: Any) -> list[tuple[Node, float]]:
        """Where one record stops, with the share of it that stops there. Only a blank can give several."""
        return stopping_nodes(self, record)

    def levels(self) -> list[np.ndarray]:
        """The nodes at depth 1, at depth 2, and so on."""
        return np.split(self.level.argsort(kind="stable"), np.bincount(self.level).cumsum()[:-1])[1:]

    def sum_below(self, values: np.ndarray) -> np.ndarray:
        """For each node, the total of `values` over its subtree, itself included."""
        totals = values.astype(float)
        for level in reversed(self.levels()):
            np.add.at(totals, self.parent[level], totals[level])
        return totals

    def cut(self, becomes_leaf: np.ndarray) -> "Tree":
        """A copy in which the marked nodes are leaves."""
        becomes_leaf = becomes_leaf & ~self.is_leaf
        if not becomes_leaf.any():
            return self
        survives = np.ones(len(self.parent), dtype=bool)
        for level in self.levels():
            survives[level] = survives[self.parent[level]] & ~becomes_leaf[self.parent[level]]
        kept = survives.nonzero()[0]
        arrays = {name: getattr(self, name)[kept] for name in NODE_ARRAYS}
        arrays["parent"] = np.append(survives.cumsum() - 1, -1)[arrays["parent"]]
        arrays["had_blanks"] &= ~becomes_leaf[kept]
        return replace(self, splits=self.splits.take(np.where(becomes_leaf[kept], -1, kept)), **arrays)

    def __repr__(self) -> str:
        return f"Tree({self.n_leaves} leaves, depth {self.depth})"
