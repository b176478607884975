"""A tree written down by a person, as a nested dict."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..data.encoding import Attribute, encode_classes
from ..splits.questions import Splits
from ..splits.split import Split, to_arrays
from .model import TreeClassifier
from .tree import Tree
from .writing import looks_like_comparison

COMPARISON = re.compile(r"\s*(<=|≤|>)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\d{4}-\d\d-\d\d[ \d:.]*)\s*")
EXAMPLE = "{'age': {'youth': 'no', 'senior': 'yes'}}"


class HandBuiltTree(TreeClassifier):
    """Predicts, prints and draws like a fitted tree. A blank takes every branch equally."""


def build_tree(nested: Any, target: str = "class") -> HandBuiltTree:
    """A model from {attribute: {answer: subtree or class}}.

    An answer is a value, a tuple of values, or one of a pair such as "<= 30" and "> 30".
    """
    subtrees, splits, places = [nested], [], [(-1, 0, 0, 1.0)]
    for index, subtree in enumerate(subtrees):  # the list grows as children are found
        split, children = _read_node(subtree)
        splits.append(split)
        subtrees += children
        places += [(index, branch, places[index][2] + 1, 1 / len(children)) for branch in range(len(children))]
    parent, branch, level, share = map(np.array, zip(*places, strict=True))

    leaves = [index for index, split in enumerate(splits) if split is None]
    codes, classes = encode_classes(pd.Series([subtrees[index] for index in leaves]))
    votes = np.zeros((len(splits), len(classes)))
    votes[leaves, codes] = 1
    for index in range(len(splits) - 1, 0, -1):  # with no rows to count, each branch has an equal say
        votes[parent[index]] += votes[index] * share[index]

    attributes = _attributes([split for split in splits if split])
    questions, nothing = Splits.join([to_arrays(split, attributes) for split in splits]), np.zeros(len(splits))
    model = HandBuiltTree()
    model.tree_ = Tree(
        attributes, classes, target, questions, parent, branch, level, share, nothing, votes, nothing, nothing > 0
    )
    model.attributes_, model.classes_, model._by_name = attributes, classes, True
    return model


def _read_node(subtree: Any) -> tuple[Split | None, list]:
    if not isinstance(subtree, Mapping):
        if not pd.api.types.is_scalar(subtree) or pd.isna(subtree):
            raise ValueError(f"A branch must end in a class or in another question, not in {subtree!r}.")
        return None, []
    if len(subtree) != 1 or not isinstance(branches := next(iter(subtree.values())), Mapping) or not branches:
        raise ValueError(f"A question is one attribute with its answers, as in {EXAMPLE}; found {list(subtree)}.")
    (name,) = subtree
    tests = [COMPARISON.fullmatch(key) if isinstance(key, str) else None for key in branches]
    if not all(tests) and len(tests) == 2 and all(map(looks_like_comparison, branches)):
        raise ValueError(
            f"Write the threshold for {name!r} as '<= 30' and '> 30', with a plain number; found {list(branches)}. "
            "If these are words from the table, put each in a tuple, as in ('<30',)."
        )
    if not all(tests) or len(tests) == 1:
        groups = tuple(key if isinstance(key, tuple) else (key,) for key in branches)
        return Split(name, groups=groups), list(branches.values())
    below, *_, above = sorted((test for test in tests if test), key=lambda test: test[1] == ">")
    if len(tests) != 2 or below[1] == ">" or above[1] != ">" or _threshold(below[2]) != _threshold(above[2]):
        raise ValueError(f"{name!r} needs two answers with one threshold, such as '<= 30' and '> 30'.")
    return Split(name, threshold=_threshold(below[2])), [branches[below.string], branches[above.string]]


def _threshold(text: str) -> Any:
    return pd.Timestamp(text) if re.match(r"\d{4}-", text) else float(text)


def _attributes(splits: list[Split]) -> list[Attribute]:
    kinds: dict[Any, str] = {}
    values: dict[Any, dict] = {}
    for split in splits:
        kind = "text" if split.groups else "number" if isinstance(split.threshold, float) else "date"
        if kinds.setdefault(split.attribute, kind) != kind:
            raise ValueError(f"{split.attribute!r} is split at a threshold in one place and by value in another.")
        values.setdefault(split.attribute, {}).update({value: None for group in split.groups or () for value in group})
    return [Attribute(name, kind, tuple(values[name])) for name, kind in kinds.items()]
