"""One split as a person states it, and its translation to and from the engine's arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..data.checks import find_column, suggest
from ..data.encoding import Attribute
from .batch import Batch
from .questions import NO_BRANCH, Groups, Splits


@dataclass(frozen=True)
class Split:
    """A question about one attribute: a branch for each value, a threshold, or groups of values."""

    attribute: Any
    threshold: Any = None
    groups: tuple[tuple, ...] | None = None


def to_arrays(split: Split | None, attributes: list[Attribute]) -> Splits:
    """The engine's form of one split, or of a leaf."""
    splits = Splits.leaves(1)
    if split is None:
        return splits
    names = [attribute.name for attribute in attributes]
    splits.column[0] = column = names.index(find_column(split.attribute, names))
    attribute = attributes[column]
    if attribute.is_numeric != (split.threshold is not None):
        kind = "numbers, so it needs a" if attribute.is_numeric else "text, so it cannot have a"
        raise ValueError(f"{attribute.name!r} holds {kind} threshold.")
    if attribute.is_numeric:
        number = _microseconds(split.threshold) if attribute.kind == "date" else float(split.threshold)
        if not np.isfinite(number):
            raise ValueError(f"A threshold must be a finite number, not {split.threshold!r}.")
        splits.n_branches[0], splits.threshold[0] = 2, number
    elif not attribute.values:
        raise ValueError(f"{attribute.name!r} is blank in every row, so it cannot split them.")
    elif split.groups is None:
        splits.n_branches[0], splits.by_value[0] = len(attribute.values), True
    else:
        splits.n_branches[0], splits.grouping[0] = len(split.groups), 0
        splits.groups = _groups(split.groups, attribute)
    return splits


def for_rows(split: Split | None, batch: Batch) -> Splits:
    """`to_arrays`, making sure that each row of the batch's one node has a branch to take."""
    splits = to_arrays(split, batch.table.attributes)
    if split and (splits.branch(batch.node, batch.table.values, batch.row) == NO_BRANCH).any():
        raise ValueError(f"The groups must include every value of {split.attribute!r} that reaches the node.")
    return splits


def _groups(groups: tuple[tuple, ...], attribute: Attribute) -> Groups:
    position = {value: index for index, value in enumerate(attribute.values)}
    listed = [value for group in groups for value in group]
    for value in listed:
        if value not in position:
            raise ValueError(f"{attribute.name!r} has no value {value!r}. {suggest(value, position)}")
    if len(set(listed)) < len(listed) or not all(map(len, groups)):
        raise ValueError(f"Each branch of {attribute.name!r} needs a value, and no value can take two branches.")
    branch = np.arange(len(groups)).repeat([len(group) for group in groups])
    return Groups(np.zeros_like(branch), np.array([position[value] for value in listed]), branch)


def from_arrays(splits: Splits, node: int, attributes: list[Attribute]) -> Split | None:
    """One node's split, or None at a leaf."""
    if splits.column[node] < 0:
        return None
    attribute = attributes[splits.column[node]]
    if attribute.is_numeric:
        threshold = float(splits.threshold[node])
        return Split(attribute.name, _date(threshold) if attribute.kind == "date" else threshold)
    if splits.by_value[node]:
        return Split(attribute.name)
    assert splits.groups is not None
    groups: list[list] = [[] for _ in range(splits.n_branches[node])]
    for position, branch in zip(*splits.groups.entries(splits.grouping[node]), strict=True):
        groups[branch].append(attribute.values[position])
    return Split(attribute.name, groups=tuple(map(tuple, groups)))


def answer(splits: Splits, node: int, branch: int, attributes: list[Attribute]) -> str:
    """The label on one branch."""
    attribute = attributes[splits.column[node]]
    if attribute.is_numeric:
        return f"{'≤>'[branch]} {threshold_text(splits, node, attributes)}"
    if splits.by_value[node]:
        return str(attribute.values[branch])
    assert splits.groups is not None
    entries = zip(*splits.groups.entries(splits.grouping[node]), strict=True)
    return ", ".join(str(attribute.values[position]) for position, taken in entries if taken == branch)


def answers(splits: Splits, node: int, attributes: list[Attribute]) -> list[str]:
    return [answer(splits, node, branch, attributes) for branch in range(splits.n_branches[node])]


def threshold_text(splits: Splits, node: int, attributes: list[Attribute]) -> str:
    """A threshold in full if it is short, or else with just enough digits to separate its neighbours."""
    threshold, low, high = float(splits.threshold[node]), float(splits.low[node]), float(splits.high[node])
    if attributes[splits.column[node]].kind == "date":
        moment = _date(threshold)
        moment = next((t for t in map(moment.floor, ("D", "s")) if low <= _microseconds(t) < high), moment)
        return str(moment).removesuffix(" 00:00:00")
    if float(f"{threshold:.7g}") != threshold:
        rounded = (float(f"{threshold:.{digits}g}") for digits in range(4, 18))
        threshold = next((number for number in rounded if low <= number < high), threshold)
    return repr(threshold + 0.0).removesuffix(".0")


def _date(microseconds: float) -> pd.Timestamp:
    return pd.Timestamp(np.datetime64(int(np.floor(microseconds)), "us"))


def _microseconds(date: Any) -> float:
    return float(pd.Timestamp(date).to_datetime64().astype("M8[us]").astype(np.int64))
