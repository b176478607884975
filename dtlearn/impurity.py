"""How mixed is a set of rows? Every measure here starts from class counts, such as [9, 5].

Classes run down the first axis, so a table with one column for each branch gives one answer for each branch.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

Impurity = Callable[[np.ndarray], np.ndarray]

TINY = 1e-300  # stands in for 0 under a division or a logarithm


def shares(counts: ArrayLike) -> np.ndarray:
    """Each count as a fraction of the total."""
    counts = np.asarray(counts)
    return counts / np.maximum(counts.sum(axis=0), TINY)


def entropy(counts: ArrayLike) -> np.ndarray:
    """Info(D): the average surprise of a row's class, in bits."""
    p = shares(counts)
    surprise = -np.log2(np.maximum(p, TINY))  # finite at p = 0, so 0 log 0 is 0
    return (p * surprise).sum(axis=0) + 0.0  # adding 0.0 turns -0.0 into 0.0


def gini(counts: ArrayLike) -> np.ndarray:
    """Gini(D): the chance that two rows drawn at random differ in class."""
    p = shares(counts)
    return (p * (1 - p)).sum(axis=0)  # the same as 1 - the sum of p squared


def error_rate(counts: ArrayLike) -> np.ndarray:
    """The share of rows outside the commonest class."""
    p = shares(counts)
    return p.sum(axis=0) - p.max(axis=0)


def remainder(table: ArrayLike, impurity: Impurity = entropy) -> np.ndarray:
    """Info_A(D) or Gini_A(D): the branches' impurities, weighted by their rows."""
    table = np.asarray(table)
    branch_sizes = table.sum(axis=0)
    return (shares(branch_sizes) * impurity(table)).sum(axis=0)


def gain(table: ArrayLike, impurity: Impurity = entropy) -> np.ndarray:
    """Gain(A): the impurity before a split, less what remains after it."""
    table = np.asarray(table)
    before = impurity(table.sum(axis=1))
    return np.maximum(before - remainder(table, impurity), 0.0)  # never -0.000


def variance(moments: ArrayLike) -> np.ndarray:
    """The impurity of a quantity, from its count, its sum and its sum of squares."""
    count, total, squares = np.asarray(moments)
    count = np.maximum(count, TINY)
    return np.maximum(squares - total * (total / count), 0.0) / count
