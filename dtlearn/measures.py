"""The measures of lessons 02 to 05, for columns of a table. Each takes lists, arrays or Series.

Blanks in an attribute are left out of the counts, and a gain is then scaled by the share of rows that are known.
"""

from typing import Any

import numpy as np
import pandas as pd

from . import impurity
from .data.checks import as_column, as_columns, as_table
from .data.encoding import encode, encode_classes, encode_quantity, factorize
from .splits.batch import Batch
from .splits.candidates import Candidate, describe
from .splits.criteria import ENTROPY, GINI, VARIANCE, Criterion, find_criterion
from .splits.listing import list_two_way_splits
from .splits.search import Scores
from .splits.settings import Settings
from .splits.split import Split, for_rows


def class_counts(y: Any) -> pd.Series:
    """How many rows each class has."""
    labels = as_column(y)
    codes, classes = encode_classes(labels)
    return pd.Series(np.bincount(codes), index=pd.Index(classes, name=labels.name), name="rows")


def count_table(column: Any, y: Any) -> pd.DataFrame:
    """The class counts for each value of an attribute: a row for each value, a column for each class."""
    values, labels = as_columns(column, y)
    value_codes, distinct = factorize(values)
    class_codes, classes = encode_classes(labels)
    known = value_codes >= 0
    cells = value_codes[known].astype(np.intp) * len(classes) + class_codes[known]
    counts = np.bincount(cells, minlength=len(distinct) * len(classes)).reshape(len(distinct), len(classes))
    index = pd.Index(distinct, name=values.name, tupleize_cols=False)
    return pd.DataFrame(counts, index=index, columns=pd.Index(classes, name=labels.name))


def entropy(y: Any) -> float:
    """Info(D): how uncertain the class of a row is, in bits."""
    return float(impurity.entropy(class_counts(y)))


def gini(y: Any) -> float:
    """Gini(D): the chance that two rows drawn at random differ in class."""
    return float(impurity.gini(class_counts(y)))


def error_rate(y: Any) -> float:
    """The share of rows that guessing the commonest class gets wrong."""
    return float(impurity.error_rate(class_counts(y)))


def variance(y: Any) -> float:
    """The mean squared distance of a quantity from its mean."""
    return float(encode_quantity(as_column(y)).var())


def conditional_entropy(column: Any, y: Any) -> float:
    """Info_A(D): the entropy of each branch, weighted by its share of the rows."""
    return float(impurity.remainder(count_table(column, y).T, impurity.entropy))


def information_gain(column: Any, y: Any) -> float:
    """Gain(A) = Info(D) - Info_A(D), with one branch for each value."""
    counts = count_table(column, y).to_numpy()
    known_share = counts.sum() / len(y)
    return float(known_share * impurity.gain(counts.T, impurity.entropy))


def split_information(column: Any) -> float:
    """SplitInfo(A): the entropy of the branch sizes. Blanks count as one more branch."""
    branch_sizes = as_column(column, "The column").value_counts(dropna=False)
    return float(impurity.entropy(branch_sizes))


def gain_ratio(column: Any, y: Any) -> float:
    """GainRatio(A) = Gain(A) / SplitInfo(A), or 0 if A does not split the rows."""
    gain, split_info = information_gain(column, y), split_information(column)
    return gain / split_info if split_info > 0 else 0.0


def smoothed_gain_ratio(X: Any, y: Any) -> pd.Series:
    """Gain(A) / (SplitInfo(A) + the mean SplitInfo) for every attribute. Unlike the plain ratio, it cannot explode."""
    X, y = as_table(X, y)
    gains = pd.Series([information_gain(X[name], y) for name in X], index=X.columns)
    split_info = pd.Series([split_information(X[name]) for name in X], index=X.columns)
    return (gains / (split_info + split_info.mean())).fillna(0.0).rename("smoothed_gain_ratio")


def gini_index(column: Any, y: Any) -> float:
    """Gini_A(D): the weighted Gini of the best two-way split, by subset for text and by threshold for numbers."""
    return score_split(column, y, criterion="gini").after


def gini_gain(column: Any, y: Any) -> float:
    """Gini(D) - Gini_A(D) for the best two-way split."""
    return score_split(column, y, criterion="gini").gain


def variance_reduction(column: Any, y: Any) -> float:
    """The variance of a quantity, less the weighted variance after the best two-way split."""
    return score_split(column, y, criterion="variance").gain


def score_split(column: Any, y: Any, split: Split | None = None, criterion: Any = "gini") -> Candidate:
    """The counts, impurities and gain of one split; by default, of the best two-way split."""
    batch, measure = _one_column(column, y, criterion)
    if split is None:
        return _best_splits(batch, Settings(measure, two_way=True))[0]
    if getattr(column, "name", None) is None:
        split = Split(batch.table.attributes[0].name, split.threshold, split.groups)
    return describe(batch, 0, for_rows(split, batch), measure)


def two_way_splits(column: Any, y: Any, criterion: Any = "gini") -> pd.DataFrame:
    """Every threshold or subset of one attribute with its score, in the order that breaks ties."""
    return list_two_way_splits(*_one_column(column, y, criterion))


def compare_attributes(X: Any, y: Any) -> pd.DataFrame:
    """Every measure of every attribute. Numbers are scored at their best threshold, as the trees score them."""
    batch = Batch.of(encode(X, y))
    by_entropy = _best_splits(batch, Settings(ENTROPY, two_way=False))
    by_gini = _best_splits(batch, Settings(GINI, two_way=True))
    rows = [
        {
            "threshold": split.answers[0] if attribute.is_numeric and split.answers else "",
            "conditional_entropy": split.after,
            "information_gain": split.gain,
            "split_information": split.split_information,
            "gain_ratio": split.gain / split.split_information if split.split_information > 0 else 0.0,
            "gini_index": two_way.after,
            "gini_gain": two_way.gain,
            "gini_split": " | ".join(two_way.answers[: 1 if attribute.is_numeric else 2]),
        }
        for attribute, split, two_way in zip(batch.table.attributes, by_entropy, by_gini, strict=True)
    ]
    names = pd.Index([split.attribute for split in by_gini], name="attribute", tupleize_cols=False)
    comparison = pd.DataFrame(rows, index=names)
    return comparison if batch.table.is_numeric.any() else comparison.drop(columns="threshold")


def _one_column(column: Any, y: Any, criterion: Any) -> tuple[Batch, Criterion]:
    values, labels = as_columns(column, y)
    measure = VARIANCE if criterion == "variance" else find_criterion(criterion)
    frame = values.to_frame("A" if values.name is None else values.name)
    return Batch.of(encode(frame, labels.rename(None), regression=measure is VARIANCE)), measure


def _best_splits(batch: Batch, settings: Settings) -> list[Candidate]:
    scores = Scores(batch, settings)
    return [scores.candidate(column) for column in range(len(batch.table.attributes))]
