"""ID3, C4.5 and CART: three choices of score, split shape, stopping and pruning for one growing procedure."""

from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils import Bunch

from ..data.checks import as_column, check_pairing
from ..splits.batch import Batch
from ..splits.criteria import VARIANCE, Criterion, check_impurity, find_criterion
from ..splits.settings import Settings
from . import cost_complexity
from .c45 import GainRatio, collapse
from .greedy import Greedy
from .grow import grow
from .model import TreeClassifier, TreeModel
from .pessimistic import Pruner
from .routing import outputs
from .tree import Tree


class Learner(TreeModel):
    """A tree that is grown from a table."""

    max_depth: int | None

    def method(self, root: Batch) -> Greedy:
        """The selection method for these training rows."""
        raise NotImplementedError

    def unpruned(self, root: Batch) -> Tree:
        return grow(root, self.method(root))

    def pruned(self, tree: Tree, root: Batch) -> Tree:
        return tree

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn a tree from the attributes X and the answers y."""
        root = self.training_rows(X, y, sample_weight)
        self.tree_ = self.pruned(self.unpruned(root), root)
        self._learn_columns(X, root)
        return self


class LargestGain(Learner):
    """The stopping rules that ID3 and CART share. They count rows, never weights."""

    two_way: bool
    criterion: Any
    min_samples_split: int
    min_samples_leaf: int
    min_impurity_decrease: float

    def _criterion(self, root: Batch) -> Criterion:
        if root.table.classes is None:
            return VARIANCE
        if callable(self.criterion):
            check_impurity(self.criterion, root.width)
        return find_criterion(self.criterion)

    def method(self, root: Batch) -> Greedy:
        self._check_number("max_depth", 0, optional=True)
        self._check_number("min_samples_split", 2)
        self._check_number("min_samples_leaf", 1)
        self._check_number("min_impurity_decrease", 0, whole=False)
        settings = Settings(self._criterion(root), self.two_way, self.min_samples_leaf)
        return Greedy(settings, self.max_depth, self.min_samples_split, self.min_impurity_decrease * root.size[0])


class ID3Classifier(TreeClassifier, LargestGain):
    """Quinlan's ID3: the largest information gain, one branch for each value, and no pruning."""

    two_way = False

    def __init__(
        self,
        criterion: Any = "entropy",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_impurity_decrease: float = 0.0,
    ) -> None:
        self.criterion, self.max_depth = criterion, max_depth
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease


class C45Classifier(TreeClassifier, Learner):
    """Quinlan's C4.5: gain ratio, thresholds, fractional cases and pessimistic pruning."""

    def __init__(
        self,
        prune: bool = True,
        confidence: float = 0.25,
        min_cases: float = 2,
        subtree_raising: bool = True,
        max_depth: int | None = None,
    ) -> None:
        self.prune, self.confidence, self.min_cases = prune, confidence, min_cases
        self.subtree_raising, self.max_depth = subtree_raising, max_depth

    def method(self, root: Batch) -> Greedy:
        self._check_number("max_depth", 0, optional=True)
        self._check_number("min_cases", 1, whole=False)
        return GainRatio(root.width, self.min_cases, self.max_depth)

    def unpruned(self, root: Batch) -> Tree:
        return collapse(super().unpruned(root))

    def pruner(self, tree: Tree) -> Pruner:
        if not (isinstance(self.confidence, float) and 0 < self.confidence <= 0.5):
            raise ValueError(
                f"confidence must be above 0 and at most 0.5 (lower prunes more), not {self.confidence!r}."
            )
        return Pruner(tree, self.confidence, self.subtree_raising)

    def pruned(self, tree: Tree, root: Batch) -> Tree:
        return self.pruner(tree).prune(root) if self.prune else tree


class CART(LargestGain):
    """Two-way splits and cost-complexity pruning. `ccp_alpha` is a number, "cv" or "1se"."""

    two_way = True
    ccp_alpha: float | str

    def pruned(self, tree: Tree, root: Batch) -> Tree:
        if self.ccp_alpha in ("cv", "1se"):
            self.ccp_alpha_ = cost_complexity.choose_alpha(tree, root, self.unpruned, self.ccp_alpha == "1se")
        elif isinstance(self.ccp_alpha, str):
            raise ValueError(f"ccp_alpha must be a number, 'cv' or '1se', not {self.ccp_alpha!r}.")
        else:
            self._check_number("ccp_alpha", 0, whole=False)
            self.ccp_alpha_ = float(self.ccp_alpha)
        return cost_complexity.prune(tree, self.ccp_alpha_)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """Each alpha at which the fully grown tree shrinks, with the impurity and the leaves from there on."""
        alphas, impurities, n_leaves = cost_complexity.path(self.unpruned(self.training_rows(X, y, sample_weight)))
        return Bunch(ccp_alphas=alphas, impurities=impurities, n_leaves=n_leaves)


class CARTClassifier(TreeClassifier, CART):
    """Breiman, Friedman, Olshen and Stone's CART: the two-way split that lowers the Gini index most."""

    def __init__(
        self,
        criterion: Any = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float | str = 0.0,
    ) -> None:
        self.criterion, self.max_depth, self.ccp_alpha = criterion, max_depth, ccp_alpha
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease


class CARTRegressor(RegressorMixin, CART):
    """CART for a quantity: the two-way split that lowers the variance most, and a mean in each leaf."""

    def __init__(
        self,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float | str = 0.0,
    ) -> None:
        self.max_depth, self.ccp_alpha = max_depth, ccp_alpha
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease

    def predict(self, X: Any) -> np.ndarray:
        """The mean of the leaf that each record reaches."""
        return outputs(self.tree_, self._read(X))[:, 0]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """R squared: 1 for perfect predictions, 0 for always answering the mean."""
        predicted, truth = self.predict(X), as_column(y)
        check_pairing(X, y, len(predicted), len(truth))
        return float(r2_score(truth, predicted, sample_weight=sample_weight))
