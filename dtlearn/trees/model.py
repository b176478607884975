"""What every model shares: reading new records, and showing its tree."""

from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags
from sklearn.utils.validation import column_or_1d

from ..data.checks import as_column, as_table, as_weights, check_pairing, has_names
from ..data.encoding import encode, encode_classes
from ..splits.batch import Batch
from ..splits.runs import renumber
from . import writing
from .routing import outputs, read_records, stops
from .tree import Tree

LINES_SHOWN = 60


class TableModel(BaseEstimator):
    """A scikit-learn estimator that takes raw tables: text, numbers, dates and blanks."""

    _repr_html_ = None  # scikit-learn's diagram says nothing about the tree

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def __getattr__(self, name: str) -> Any:
        if name in ("tree_", "classes_", "attributes_") and "attributes_" not in vars(self):
            raise NotFittedError(f"This {type(self).__name__} has not learnt anything yet. Call .fit(X, y) first.")
        return object.__getattribute__(self, name)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self)}

    def training_rows(self, X: Any, y: Any, sample_weight: Any = None) -> Batch:
        """Check and encode a table. Rows of weight 0 are left out altogether."""
        if isinstance(y, np.ndarray) and y.shape[1:] == (1,):
            y = column_or_1d(y, warn=True)
        frame, target = as_table(X, y)
        weight = as_weights(sample_weight, len(frame))
        regression = not isinstance(self, ClassifierMixin)
        return Batch.of(encode(frame, target, regression, None if weight is None else weight > 0), _non_zero(weight))

    def _learn_columns(self, X: Any, root: Batch) -> None:
        self.attributes_, self.n_features_in_ = root.table.attributes, len(root.table.attributes)
        self._by_name = has_names(X)
        if root.table.classes is not None:
            self.classes_ = root.table.classes

    @property
    def feature_names_in_(self) -> np.ndarray:
        names = [attribute.name for attribute in self.attributes_]
        if not self._by_name or not all(isinstance(name, str) for name in names):
            raise AttributeError("This model was fitted on columns without names.")
        return np.array(names, dtype=object)

    def _read(self, X: Any) -> np.ndarray:
        return read_records(X, self.attributes_, self._by_name, type(self).__name__)

    def _check_number(self, name: str, least: float, whole: bool = True, optional: bool = False) -> None:
        value = getattr(self, name)
        is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
        if not (is_number and value >= least) and not (optional and value is None):
            kind = "a whole number" if whole else "a number"
            raise ValueError(f"{name} must be {kind}, {least} or more{', or None' * optional}; not {value!r}.")


def _non_zero(weight: np.ndarray | None) -> np.ndarray | None:
    return None if weight is None or (weight[weight > 0] == 1).all() else weight[weight > 0]


class TreeModel(TableModel):
    """A model that is one tree."""

    tree_: Tree

    def get_depth(self) -> int:
        return self.tree_.depth

    def get_n_leaves(self) -> int:
        """Empty leaves count too."""
        return self.tree_.n_leaves

    def to_text(self, max_depth: int | None = None) -> str:
        return writing.to_text(self.tree_, max_depth)

    def to_dict(self) -> Any:
        return writing.to_dict(self.tree_)

    def rules(self) -> pd.DataFrame:
        return writing.rules(self.tree_)

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each attribute's share of all the impurity that the tree's splits remove."""
        tree = self.tree_
        cost, inner = tree.impurity * tree.size, ~tree.is_leaf
        totals = np.bincount(tree.splits.column[inner], tree.saving(cost)[inner], len(tree.attributes))
        return totals / totals.sum() if totals.sum() > 1e-12 * cost[0] else np.zeros(len(totals))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """In a notebook, a fitted model shows as much of its tree as fits on a screen."""
        if not hasattr(self, "tree_"):
            return super()._repr_mimebundle_()
        lines_so_far = np.bincount(self.tree_.level, self.tree_.splits.n_branches).cumsum()
        lines = self.to_text(max(1, int((lines_so_far <= LINES_SHOWN).sum()))).splitlines()
        if lines_so_far[-1] > LINES_SHOWN:
            lines = [*lines[:LINES_SHOWN], f"(shortened; to_text() gives all {self.get_n_leaves()} leaves)"]
        return {"text/plain": "\n".join([repr(self), *lines])}


class Classifier(ClassifierMixin):
    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of records classed rightly. Unlike scikit-learn's, this takes any class, such as pd.cut's."""
        predicted, (codes, classes) = self.predict(X), encode_classes(as_column(y))
        check_pairing(X, y, len(predicted), len(codes))
        return float(np.average(predicted.astype(object) == classes.astype(object)[codes], weights=sample_weight))


class TreeClassifier(Classifier, TreeModel):
    """A tree whose leaves are classes."""

    def predict_proba(self, X: Any) -> np.ndarray:
        """For each record, the probability of each of `classes_`."""
        return outputs(self.tree_, self._read(X))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each record."""
        tree, values = self.tree_, self._read(X)
        stop = np.empty(len(values), dtype=np.intp)
        for row, node, weight in stops(tree, values):
            if weight is not None:  # some records are shared among several leaves
                return self.classes_[tree.decide(outputs(tree, values))]
            stop[row] = node
        reached, position = renumber(stop, len(tree.parent))
        return self.classes_[tree.decide(tree.outputs(reached))].take(position)
