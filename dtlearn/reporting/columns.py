"""Decide which columns can teach a tree anything, and whether the answer is a class or a quantity."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ..data.encoding import kind_of
from ..display.table import cell_text
from ..display.text import format_number, one_line

TASKS = ("classification", "regression")
MOST_CLASSES, MOST_NUMBERED_CLASSES = 200, 10
OWNERS = "student|customer|user|patient|person|subject|participant|respondent|employee|member|account|order|case|record"
ID_NAME = re.compile(
    rf"(.* |{OWNERS}|row|item|product|sample)?(id|uid|no|nr|key|code)|id .*|.*#|unnamed.*|row|index|serial|s/n|"
    rf"({OWNERS}|row|serial|roll|ticket|ref|reference|phone)( ?num| ?number)?|matrikelnummer|[编序学工]号"
)
MAYBE_ID_NAME = re.compile(r"(.* )?(num|number)")  # an invoice number, but also a Reynolds number
MEASURE_NAME = re.compile(r"(.* )?(year|age)s?")  # a table may well have one row for each


def describe_columns(X: pd.DataFrame, keep: Collection[Any], leave_out: Collection[Any]) -> pd.DataFrame:
    """A row for each column: how it was read, and why it is left out ("" if it is used)."""
    reasons = ["as you asked" if name in leave_out else "" if name in keep else why_useless(X[name]) for name in X]
    return pd.DataFrame(
        {
            "kind": [kind_of(X[name]) for name in X],
            "values": [summarise(X[name]) for name in X],
            "blanks": X.isna().sum().to_numpy(),
            "left_out": reasons,
        },
        index=X.columns,
    )


def summarise(column: pd.Series) -> str:
    """The range of numbers or dates, or the first few words."""
    known = column.dropna()
    if known.empty:
        return "none"
    if kind_of(column) != "text":
        return " to ".join(
            format_number(v) if isinstance(v, float) else cell_text(v) for v in known.agg(["min", "max"])
        )
    values = known.unique()
    words = ", ".join(one_line(value, 12) for value in values[:3])
    return words if len(values) <= 3 else f"{words} and {len(values) - 3:,} more"


def why_useless(column: pd.Series) -> str:
    known = column.dropna()
    if known.empty:
        return "it is empty"
    if known.nunique() == 1:
        return "it has only one value" + (" (if its blanks mean no, fill them in)" if column.hasnans else "")
    return why_id_like(column)


def why_id_like(column: pd.Series) -> str:
    """Why the column seems to name its rows rather than describe them, or "" if it does not."""
    known = column.dropna()
    n, distinct, kind = len(known), known.nunique(), kind_of(column)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_.:-]+", " ", str(column.name)).strip().lower()
    named = bool(ID_NAME.fullmatch(words))
    if kind == "text":
        if distinct == n and (n >= 5 or named):
            return "like an ID, its text differs in every row"
        if (n >= 10 and distinct >= 0.85 * n) or distinct > max(20, n / 2):
            return "like an ID, its text differs in most rows"
    elif kind == "number" and are_whole(known):
        if distinct >= 0.98 * n and _is_running(known.to_numpy(float)) and not MEASURE_NAME.fullmatch(words):
            return "like an ID, it is a running number"
        if MAYBE_ID_NAME.fullmatch(words) and not named:
            named = len(str(int(known.min()))) == len(str(int(known.max())))
        several_rows_each = re.fullmatch(f".*id|{OWNERS}", words) and distinct > max(20, n / 10)
        if named and (distinct == n or several_rows_each):
            return "its name and its values are those of an ID"
    return ""


def are_whole(known: pd.Series) -> bool:
    return known.dtype.kind != "m" and bool((known.to_numpy(float) == known.to_numpy(float).round()).all())


def _is_running(numbers: np.ndarray) -> bool:
    """Were these different whole numbers handed out by a counter, even if rows were since shuffled or dropped?"""
    numbers = np.unique(numbers)
    n, steps = len(numbers), np.diff(numbers)
    if n < 4 or steps.min() > 1:
        return False  # doses of 5, 10, 15 are measurements
    if steps.max() == 1 and (n >= 10 or numbers[0] % 100 <= 1):
        return True
    # Measurements crowded into so narrow a range would repeat, as birthdays do in a large class.
    expected_repeats = n * (n - 1) / 2 / (numbers[-1] - numbers[0] + 1)
    return bool(expected_repeats >= max(7, 0.05 * n))


def choose_task(y: pd.Series, task: str | None) -> tuple[str, str]:
    """Classification or regression, and why."""
    name, kind, distinct = f"The column {y.name!r}", kind_of(y), y.nunique()
    another = "Choose the column to predict with target= (--target)."
    if task not in (None, *TASKS):
        raise ValueError(f"task must be 'classification' or 'regression', not {task!r}.")
    if kind == "date" or y.dtype.kind == "m":
        raise ValueError(f"{name} holds dates or times, and a tree predicts a class or a number. {another}")
    if task == "regression" and kind == "text":
        raise ValueError(f"{name} holds text such as {y.iloc[0]!r}, and regression needs numbers. {another}")
    if task == "classification" and kind == "number" and distinct > 20 and not are_whole(y):
        raise ValueError(
            f"{name} is a measurement with {distinct:,} values: too many to be classes. "
            "Predict it as a quantity, or first sort it into a few ranges with pd.cut."
        )
    if (kind == "text" or task == "classification") and distinct > min(max(20, len(y) / 2), MOST_CLASSES):
        raise ValueError(f"{name} has {distinct:,} values in {len(y):,} rows: too many to be classes. {another}")
    if task:
        return task, "as you asked"
    if kind == "text":
        return "classification", "because the target holds labels, not numbers"
    if distinct <= min(MOST_NUMBERED_CLASSES, len(y) / 2) and (distinct <= 2 or are_whole(y)):
        why = f"because the target holds only {distinct} different number{'s' * (distinct > 1)}"
        return "classification", f"{why} (for quantities, pass task='regression' or --task regression)"
    why = f"because the target holds {distinct:,} different numbers"
    could_be_classes = are_whole(y) and distinct <= max(20, len(y) / 10)
    return "regression", why + " (for classes, pass task='classification' or --task classification)" * could_be_classes


def as_classes(y: pd.Series) -> pd.Series:
    """Labels that a classifier takes: whole numbers, even if blanks had made them 1.0 and 2.0, or else text."""
    if kind_of(y) == "number":
        return y.astype("int64") if are_whole(y) and y.abs().max() < 2**53 else y.map(str)
    return y.map(str) if y.dtype == object and y.map(type).nunique() > 1 else y
