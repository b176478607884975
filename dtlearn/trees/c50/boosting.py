"""C5.0's boosting. It moves weight to the mistakes by adding, not multiplying, so that no row comes to dominate."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...splits.batch import Batch

Member = TypeVar("Member")

NEGLIGIBLE = 0.1  # of a row


def shift_weight(weight: np.ndarray, wrong: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """Take the mistakes halfway towards holding half of all the weight. Each row counts as so many `copies`."""
    moved = (weight.sum() / 2 - weight[wrong].sum()) / 2
    return np.where(wrong, weight + moved * copies / copies[wrong].sum(), weight * (1 - moved / weight[~wrong].sum()))


def boost(rows: Batch, learn: Callable[[Batch], tuple[Member, np.ndarray]], n_rounds: int) -> Iterator[Member]:
    """`learn` gives a model and its mistakes. Stop early at one that is all but perfect, or wrong half of the time."""
    copies = weight = np.ones(len(rows.row)) if rows.weight is None else rows.weight
    for number in range(n_rounds):
        member, wrong = learn(rows)
        is_poor = weight[wrong].sum() >= weight.sum() / 2 - 1e-9
        if number == 0 or not is_poor:
            yield member
        if is_poor or weight[wrong].sum() < NEGLIGIBLE:
            return
        weight = shift_weight(weight, wrong, copies)
        rows = replace(rows, weight=weight)
