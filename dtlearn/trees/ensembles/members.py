"""Make the trees of a committee into models of their own."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..model import TableModel, TreeClassifier
from ..tree import NODE_ARRAYS, Tree

Member = TypeVar("Member", bound=TreeClassifier)


def as_member(model: Member, committee: TableModel, tree: Tree | None = None) -> Member:
    """Give an unfitted model the committee's columns and one of its trees, so that it can predict and be drawn."""
    model.attributes_, model.n_features_in_ = committee.attributes_, committee.n_features_in_
    model.classes_, model._by_name = committee.classes_, committee._by_name
    if tree is not None:
        model.tree_ = tree
    return model


def separate(grove: Tree) -> list[Tree]:
    """The trees that were grown together from several roots."""
    root = np.arange(len(grove.parent))
    for level in grove.levels():
        root[level] = root[grove.parent[level]]
    trees = []
    for nodes in np.split(root.argsort(kind="stable"), np.bincount(root).cumsum()[:-1]):
        arrays = {name: getattr(grove, name)[nodes] for name in NODE_ARRAYS}
        arrays["parent"][1:] = nodes.searchsorted(arrays["parent"][1:])
        trees.append(replace(grove, splits=grove.splits.take(nodes), **arrays))
    return trees


def mean_importances(members: list, votes: np.ndarray | None = None) -> np.ndarray:
    """The members' attribute importances, averaged by their votes and scaled to add up to 1."""
    mean = np.average([member.feature_importances_ for member in members], axis=0, weights=votes)
    return mean / (mean.sum() or 1)
