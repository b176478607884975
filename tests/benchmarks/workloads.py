"""Invented tables for the benchmarks, and scikit-learn's tree with the encoding it needs."""

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification, make_friedman1
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def numbers(n_rows, n_classes=2, n_columns=20, seed=0):
    X, y = make_classification(n_rows, n_columns, n_informative=10, n_classes=n_classes, random_state=seed)
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y)


def quantity(n_rows, seed=0):
    X, y = make_friedman1(n_rows, 20, noise=1.0, random_state=seed)
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y)


def as_words(column, n_values):
    words = np.array([f"value {number}" for number in range(n_values)], dtype=object)
    return pd.Series(words[pd.qcut(column, n_values, labels=False)])


def text(n_rows, n_classes=2, seed=0):
    """12 columns of 2 to 10 words."""
    X, y = numbers(n_rows, n_classes, 12, seed)
    return pd.DataFrame({name: as_words(X[name], 2 + place % 9) for place, name in enumerate(X)}), y


def with_blanks(X, share, seed=0):
    return X.mask(np.random.default_rng(seed).random(X.shape) < share)


def mixed(n_rows, blanks=0.05, seed=0):
    """7 columns of numbers and 7 of 3 to 21 words."""
    X, y = numbers(n_rows, 2, 14, seed)
    X = X.assign(**{name: as_words(X[name], 3 + 3 * place) for place, name in enumerate(X.columns[:7])})
    return with_blanks(X, blanks, seed), y


def wide(n_rows, n_classes=2, seed=0):
    """300 columns of the numbers 0 to 4."""
    X, y = numbers(n_rows, n_classes, 300, seed)
    return (X + 2).round().clip(0, 4), y


def with_encoding(model, X):
    """Dense one-hot columns, which scikit-learn's trees fit faster than sparse ones."""
    words = X.select_dtypes(exclude="number").columns.tolist()
    if not words:
        return model
    encoder = OneHotEncoder(sparse_output=False, dtype=np.float32, handle_unknown="ignore")
    return make_pipeline(make_column_transformer((encoder, words), remainder="passthrough"), model)
