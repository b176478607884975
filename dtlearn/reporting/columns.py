"""Decide which columns can teach a tree anything."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ..data.encoding import kind_of
from ..display.table import cell_text
from ..display.text import format_number, one_line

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
