"""AdaBoost: small trees grown one after another, each attending to the rows that the last one got wrong."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ...impurity import shares
from ...splits.batch import Batch
from ..arrays import likeliest
from ..estimators import CARTClassifier
from ..model import Classifier, TableModel
from ..routing import stops
from ..tree import Tree
from .members import as_member, mean_importances

LIGHTEST = np.finfo(float).eps  # no row's weight ever shrinks to nothing
ROUNDING = 1e-12


def vote_for(error: float, n_classes: int) -> float:
    """SAMME's vote: 0 for a tree that is no better than guessing, and larger the fewer mistakes it makes."""
    return math.log((1 - error) / error) + math.log(n_classes - 1)


def reweigh(weight: np.ndarray, wrong: np.ndarray, vote: float) -> np.ndarray:
    """Multiply the weights of the mistakes by e to the power of the vote, and scale them all to add up to 1."""
    return np.maximum(shares(np.where(wrong, weight * math.exp(vote), weight)), LIGHTEST)


def boost(rows: Batch, learner: CARTClassifier, n_rounds: int) -> Iterator[tuple[Tree, float, float]]:
    """Each round's tree, its weighted error and its vote."""
    n_classes, weight, votes_so_far = rows.width, first_weights(rows), 0.0
    for _ in range(n_rounds):
        tree = learner.unpruned(replace(rows, weight=weight * len(weight)))
        wrong = answers(tree, rows.table.values) != rows.y
        error = weight[wrong].sum()
        if not wrong.any():  # its vote would be infinite, so let it outvote all the others
            yield tree, 0.0, votes_so_far + 1
            return
        if error >= 1 - 1 / n_classes - ROUNDING:  # no better than guessing: kept only if there is no other tree
            if not votes_so_far:
                yield tree, error, 1.0
            return
        vote = vote_for(error, n_classes)
        yield tree, error, vote
        weight, votes_so_far = reweigh(weight, wrong, vote), votes_so_far + vote


def first_weights(rows: Batch) -> np.ndarray:
    return shares(np.ones(len(rows.row)) if rows.weight is None else rows.weight)


def answers(tree: Tree, values: np.ndarray) -> np.ndarray:
    """The position of the class that a CART tree gives to each record."""
    at_node, answer = tree.decide(tree.outputs(np.arange(len(tree.parent)))), np.empty(len(values), dtype=np.intp)
    for record, node, _ in stops(tree, values):
        answer[record] = at_node.take(node)
    return answer


class BoostedClassifier(Classifier, TableModel):
    """AdaBoost in its form for any number of classes (SAMME), on CART trees that are stumps by default."""

    def __init__(self, n_estimators: int = 50, max_depth: int | None = 1) -> None:
        self.n_estimators, self.max_depth = n_estimators, max_depth

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Boost for `n_estimators` rounds, or until a tree is perfect or no better than guessing."""
        self._check_number("n_estimators", 1)
        rows = self.training_rows(X, y, sample_weight)
        learner = CARTClassifier(max_depth=self.max_depth)
        trees, errors, votes = zip(*boost(rows, learner, self.n_estimators), strict=True)
        self._learn_columns(X, rows)
        self.estimators_ = [as_member(CARTClassifier(max_depth=self.max_depth), self, tree) for tree in trees]
        self.estimator_errors_, self.estimator_weights_ = np.array(errors), np.array(votes)
        return self

    def _running_votes(self, X: Any) -> Iterator[np.ndarray]:
        """Records x classes: the votes cast so far, after each round."""
        values = self._read(X)
        votes, first_cell = np.zeros((len(values), len(self.classes_))), np.arange(len(values)) * len(self.classes_)
        for member, vote in zip(self.estimators_, self.estimator_weights_, strict=True):
            votes.ravel()[first_cell + answers(member.tree_, values)] += vote
            yield votes

    def votes(self, X: Any) -> np.ndarray:
        """For each record, the total vote for each of `classes_`."""
        *_, votes = self._running_votes(X)
        return votes

    def predict(self, X: Any) -> np.ndarray:
        """The class with the largest total vote."""
        return self.classes_[likeliest(self.votes(X))]

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """The predictions after one round, after two, and so on."""
        return (self.classes_[likeliest(votes)] for votes in self._running_votes(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """The votes as scikit-learn scales them. They rank records well, but huddle near an even split."""
        n_classes = len(self.classes_)
        lead = self.votes(X) / self.estimator_weights_.sum() * n_classes / max(n_classes - 1, 1) ** 2
        return shares(np.exp(lead).T).T

    def row_weights(self, X: Any, y: Any, sample_weight: Any = None) -> pd.DataFrame:
        """Replay the weight of each training row in each round. Rows and rounds are numbered from 1."""
        weights = np.column_stack([weight for weight, _ in self._replay(X, y, sample_weight)])
        kept = np.flatnonzero(np.ones(len(weights)) if sample_weight is None else sample_weight)
        rounds = pd.RangeIndex(1, weights.shape[1] + 1, name="round")
        return pd.DataFrame(weights, pd.Index(kept + 1, name="row"), rounds)

    def _replay(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each round's weights, and which rows its tree got wrong."""
        values, rows = self._read(X), self.training_rows(X, y, sample_weight)
        values = values if sample_weight is None else values[np.flatnonzero(sample_weight)]
        weight, truth = first_weights(rows), pd.Index(self.classes_).get_indexer(rows.table.classes)[rows.y]
        for member, error, vote in zip(self.estimators_, self.estimator_errors_, self.estimator_weights_, strict=True):
            wrong = answers(member.tree_, values) != truth
            if len(wrong) != round(member.tree_.size[0]) or not math.isclose(weight[wrong].sum(), error, rel_tol=1e-6):
                raise ValueError(
                    "These are not the rows that the model was fitted on. Pass the same X, y (and weights)."
                )
            yield weight, wrong
            weight = reweigh(weight, wrong, vote) if wrong.any() else weight

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each attribute's share of the impurity removed, averaged over the trees by their votes."""
        return mean_importances(self.estimators_, self.estimator_weights_)
