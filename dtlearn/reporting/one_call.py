"""`report`: the steps from a table to a scored tree, in order."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import Any

import pandas as pd
from tqdm import tqdm

from ..data.checks import as_frame, find_column
from ..data.reading import read_table
from ..trees.estimators import C45Classifier, CARTClassifier, CARTRegressor
from .cautions import FEW_ROWS, find_leaks, list_cautions, some
from .columns import describe_columns
from .result import Report
from .scoring import fit_and_score
from .task import as_classes, choose_task

LONG_WORK = 50_000  # cells; from here on, show progress


def report(table: Any, target: Any = None, *, task: str | None = None, keep: Any = (), leave_out: Any = ()) -> Report:
    """Grow a pruned tree for one column of a table or a file, and score it on rows that it has not seen.

    target: the column to predict, in any letter case. The last one by default.
    task: "classification" or "regression". By default the target's values decide.
    keep: columns to use although they look like IDs.
    leave_out: columns not to use.
    """
    table = as_frame(read_table(table) if isinstance(table, str | PathLike) else table)
    if isinstance(target, list | pd.Series):
        raise ValueError("target must be the name of one of the table's columns, such as target='species'.")
    target = table.columns[-1] if target is None else find_column(target, table.columns)
    keep, leave_out = _find_columns(keep, table), _find_columns(leave_out, table)
    if table.shape[1] < 2:
        raise ValueError(
            f"The table has only the column {target!r}, and a tree needs others to predict it from. "
            "In a file, separate the columns with commas, semicolons or tabs."
        )
    if target in leave_out:
        raise ValueError(f"{target!r} is the column to predict, so it cannot be left out.")

    answered = table[table[target].notna()]
    if len(answered) < 2:
        raise ValueError(f"Only {len(answered)} of the rows have a value of {target!r}. A score needs at least 2.")
    task, why = choose_task(answered[target], task)
    y = as_classes(answered[target]) if task == "classification" else answered[target]
    columns = describe_columns(table, [*keep, target], leave_out)
    X = answered.loc[:, (columns["left_out"] == "") & (columns.index != target)]
    if X.shape[1] == 0:
        reasons = [f"{name!r} ({reason})" for name, reason in columns["left_out"].items() if reason]
        raise ValueError(
            f"No column is left to predict {target!r} from. Left out: {some(reasons, limit=3, length=120)}. "
            "To use a column anyway, name it with keep= (--keep)."
        )

    model, method = _choose_model(task, len(y))
    progress = partial(tqdm, desc="Growing trees", unit="tree", leave=False)
    scores = fit_and_score(model, X, y, progress if X.size >= LONG_WORK else iter)
    leaks = find_leaks(model, X, y, scores)
    cautions = list_cautions(X, y, task == "classification", leaks)
    return Report(
        X=X,
        y=y,
        task=task,
        why_task=why,
        n_unanswered=len(table) - len(answered),
        columns=columns,
        model=model,
        method=method,
        scores=scores,
        suspicious=list(leaks),
        cautions=cautions,
    )


def _find_columns(names: Any, table: pd.DataFrame) -> list[Any]:
    one = isinstance(names, str) or not isinstance(names, Iterable)
    return [find_column(name, table.columns) for name in ([names] if one else names)]


def _choose_model(task: str, n_rows: int) -> tuple[Any, str]:
    if task == "classification" and n_rows < FEW_ROWS:
        # So few rows cannot spare any for choosing the pruning, and C4.5 needs none.
        return C45Classifier(), "C4.5, with pessimistic pruning"
    method = "CART, with cost-complexity pruning chosen by cross-validation"
    if task == "regression":  # in a large table, tiny leaves take most of the time and are seldom kept
        return CARTRegressor(min_samples_leaf=max(1, n_rows // 2000), ccp_alpha="1se"), method
    return CARTClassifier(ccp_alpha="1se"), method
