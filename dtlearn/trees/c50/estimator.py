"""C5.0, following its published descriptions. It is not RuleQuest's program, and its trees differ in detail."""

from typing import Any, Self

import numpy as np
import pandas as pd

from ...splits.batch import Batch
from ..arrays import likeliest
from ..c45 import collapse
from ..ensembles.members import as_member, mean_importances
from ..estimators import C45Classifier
from ..grow import grow
from ..model import LINES_SHOWN, TreeClassifier
from ..routing import outputs
from ..tree import Tree
from .boosting import boost
from .costs import Costs
from .global_pruning import prune_globally
from .grouping import GroupedGainRatio
from .rule_making import make_rules
from .rule_set import RuleSet
from .winnowing import winnow


class NotOneTree(ValueError, AttributeError):
    """A rule set or a committee was asked for its tree."""


class C50Classifier(TreeClassifier):
    """C4.5 with grouped values and global pruning and, on request, rule sets, boosting, winnowing and costs.

    `costs` is a dict such as {("bad", "good"): 5}, whose keys are (true class, predicted class).
    A fitted model has `tree_`, or `rule_set_`, or when boosted `estimators_`.
    """

    def __init__(
        self,
        rule_set: bool = False,
        n_estimators: int = 1,
        winnow: bool = False,
        costs: Any = None,
        confidence: float = 0.25,
        min_cases: float = 2,
    ) -> None:
        self.rule_set, self.n_estimators, self.winnow, self.costs = rule_set, n_estimators, winnow, costs
        self.confidence, self.min_cases = confidence, min_cases

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn a tree or a rule set, or with `n_estimators` a committee of them."""
        self._check_number("n_estimators", 1)
        self._check_number("min_cases", 1, whole=False)
        rows = self.training_rows(X, y, sample_weight)
        costs = Costs.of(self.costs, rows)
        rows = costs.tilt(rows)
        usable = winnow(rows, self._grow) if self.winnow else np.ones(len(rows.table.attributes), dtype=bool)

        def learn(rows: Batch, min_cases: float) -> tuple[Tree | RuleSet, np.ndarray, int]:
            tree = self._grow(rows, usable, min_cases)
            member = make_rules(tree, rows, costs) if self.rule_set else costs.untilt(tree)
            return member, _decide([member], rows.table.values) != rows.y, tree.n_leaves

        members = list(boost(rows, learn, self.n_estimators, self.min_cases))
        self._learn_columns(X, rows)
        self.winnowed_ = [attribute.name for attribute, kept in zip(self.attributes_, usable, strict=True) if not kept]
        for name in ("tree_", "rule_set_", "estimators_"):
            self.__dict__.pop(name, None)
        if self.n_estimators == 1:
            self._hold(members[0])
        else:
            settings = self.get_params() | {"n_estimators": 1}
            self.estimators_ = [as_member(C50Classifier(**settings), self)._hold(member) for member in members]
        return self

    def _grow(self, rows: Batch, usable: np.ndarray, min_cases: float = 0) -> Tree:
        tree = collapse(grow(rows, GroupedGainRatio(rows.width, max(self.min_cases, min_cases), usable)))
        return prune_globally(C45Classifier(confidence=self.confidence).pruned(tree, rows))

    def _hold(self, member: Tree | RuleSet) -> Self:
        if isinstance(member, RuleSet):
            self.rule_set_ = member
        else:
            self.tree_ = member
        return self

    def _members(self) -> list:
        models = vars(self).get("estimators_", [self])
        return [vars(model).get("rule_set_") or model.tree_ for model in models]

    def __getattr__(self, name: str) -> Any:
        if name == "tree_" and "estimators_" in vars(self):
            raise NotOneTree("This model is a committee. Choose one of its members, as in model.estimators_[0].")
        if name == "tree_" and "rule_set_" in vars(self):
            raise NotOneTree("This model is a rule set, not a tree. See model.rules(), or fit it with rule_set=False.")
        return super().__getattr__(name)

    def predict_proba(self, X: Any) -> np.ndarray:
        """For each record, the probability of each of `classes_`; a committee gives its members' average."""
        return _probabilities(self._members(), self._read(X))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each record or, with costs, the cheapest."""
        return self.classes_[_decide(self._members(), self._read(X))]

    def rules(self) -> pd.DataFrame:
        """A tree's rule for each leaf, or a rule set's rules with their confidence and the default last."""
        return self.rule_set_.table() if "rule_set_" in vars(self) else super().rules()

    def to_text(self, max_depth: int | None = None) -> str:
        return self.rule_set_.to_text() if "rule_set_" in vars(self) else super().to_text(max_depth)

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each attribute's share of the entropy removed or, for a rule set, of the rows that its conditions cover."""
        if "estimators_" in vars(self):
            return mean_importances(self.estimators_)
        return self.rule_set_.usage() if "rule_set_" in vars(self) else super().feature_importances_

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if "rule_set_" not in vars(self):
            return super()._repr_mimebundle_()
        lines = self.to_text().splitlines()
        if len(lines) > LINES_SHOWN:
            lines = [*lines[:LINES_SHOWN], f"(shortened; to_text() gives all {len(lines)} rules)"]
        return {"text/plain": "\n".join([repr(self), *lines])}


def _probabilities(members: list, values: np.ndarray) -> np.ndarray:
    each = (member.outputs(values) if isinstance(member, RuleSet) else outputs(member, values) for member in members)
    return sum(each, np.zeros(())) / len(members)


def _decide(members: list, values: np.ndarray) -> np.ndarray:
    """Trees weigh the costs as they answer. Rules weighed them when they were made, and now simply vote."""
    if isinstance(members[0], RuleSet):
        return likeliest(sum((member.tilted_outputs(values) for member in members), np.zeros(())))
    return members[0].decide(_probabilities(members, values))
