"""Judge each node of a student's tree on the rows that reach it. So any tied tree is right, and a wrong turn
does not spoil good work below it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ... import impurity
from ...exercises import slips
from ...exercises.target import RIGHT, Verdict
from .key import Table
from .rules import Typed

MESSAGES = {
    "no empty-branch case": "A value that no row here has still gets a branch, with its parent's majority class.",
    "missing branch": "A split needs a branch for every value of its attribute.",
    "stopped too soon": "The rows here still have different classes, so the node needs another split.",
    "split a pure node": "The rows here all have one class, so the node is a leaf.",
    "wrong class at a leaf": "A leaf gives the class of its rows or, if it has none, its parent's majority class.",
    "not the best split": "Another attribute has a larger gain on the rows of this node.",
}


@dataclass
class Rows:
    """The rows of a sheet's table that reach one node."""

    table: Table
    rows: list[list[str]]
    parent: "Rows | None" = None

    @classmethod
    def of(cls, table: Table) -> "Rows":
        return cls(table, table.rows)

    def values(self, attribute: str) -> list[str]:
        column = self.table.columns.index(attribute)
        return list(dict.fromkeys(row[column] for row in self.table.rows))

    def branch(self, attribute: str, value: str) -> "Rows":
        column = self.table.columns.index(attribute)
        return Rows(self.table, [row for row in self.rows if row[column] == value], self)

    @cached_property
    def classes(self) -> Counter[str]:
        return Counter(row[-1] for row in self.rows)

    @cached_property
    def majority(self) -> set[str]:
        if not self.rows and self.parent:
            return self.parent.majority
        return {name for name, count in self.classes.items() if count == max(self.classes.values())}

    @cached_property
    def gains(self) -> dict[object, float]:
        """Of the attributes that separate these rows."""
        gains: dict[object, float] = {}
        for attribute in self.table.columns[:-1]:
            branches = [self.branch(attribute, value).classes for value in self.values(attribute)]
            if sum(map(bool, branches)) > 1:
                gains[attribute] = float(impurity.gain(np.array([[b[c] for b in branches] for c in self.classes])))
        return gains

    def predictions(self, record: dict[str, str]) -> set[str]:
        """The classes that ID3 may give a record, however it breaks ties."""
        if len(self.classes) < 2:
            return self.majority
        best = [str(name) for name in self.gains if slips.judge_choice(name, self.gains).right]
        return {label for name in best for label in self.branch(name, record[name]).predictions(record)}


def judge_nodes(node: Typed | None, rows: Rows, path: tuple[str, ...] = ()) -> Iterator[Verdict]:
    """A verdict for each node, the root's first. A branch that is missing counts as a node."""
    verdict = _judge_node(node, rows)
    where = f"Where {' and '.join(path)}" if path else "At the root"
    yield verdict if verdict.right else Verdict(False, verdict.slip, f"{where}: {verdict.message}")
    if node and node.attribute and len(rows.classes) > 1:
        for value in rows.values(node.attribute):
            below = (*path, f"{node.attribute} = {value}")
            yield from judge_nodes(node.branches.get(value), rows.branch(node.attribute, value), below)


def _judge_node(node: Typed | None, rows: Rows) -> Verdict:
    if node is None:
        return _slip("missing branch" if rows.rows else "no empty-branch case")
    if len(rows.classes) < 2:
        if node.attribute:
            return _slip("split a pure node" if rows.rows else "no empty-branch case")
        return RIGHT if node.prediction in rows.majority else _slip("wrong class at a leaf")
    if not node.attribute:
        return _slip("stopped too soon")
    verdict = slips.judge_choice(node.attribute, rows.gains)
    return verdict if verdict.right or verdict.slip else _slip("not the best split")


def _slip(name: str) -> Verdict:
    return Verdict(False, name, MESSAGES[name])
