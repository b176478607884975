"""A short cut for long columns of numbers: sweep along the line once and drop the cuts that cannot win.

This only saves time. The cuts that remain are scored from their class counts, and trees are the same without it.
"""

from collections.abc import Callable

import numpy as np

from .batch import Batch
from .runs import NEAR, Runs
from .settings import Settings

MARGIN = 1e-7  # far more than the sweep's rounding error
FEW_CLASSES = 4
SHORT = 3000  # below this many counts, scoring every cut is quicker


def is_worthwhile(batch: Batch, is_cut: np.ndarray, settings: Settings) -> bool:
    n_counts = int(np.count_nonzero(is_cut)) * batch.width
    return settings.criterion.term is not None and n_counts > len(is_cut) + SHORT


def shortlist(
    lines: Runs,
    is_cut: np.ndarray,
    y: np.ndarray,
    weight: np.ndarray | None,
    n_classes: int,
    node_size: np.ndarray,
    settings: Settings,
) -> tuple[np.ndarray, np.ndarray | None]:
    """Which cuts come close to the best of their line, and (for C4.5) how many each line allows."""
    term, purity = settings.criterion.term, settings.criterion.purity
    assert term and purity
    is_cut[lines.lasts] = False
    left, right = lines.sides(np.ones(len(y), dtype=bool) if weight is None else weight)
    n_cuts = None
    if settings.min_rows > 1:
        is_cut &= settings.allows_rows(*lines.sides(np.ones(len(y), dtype=bool)))
    if settings.min_weight:
        is_cut &= settings.allows_weights(left, right)
        n_cuts = lines.sum(is_cut)

    if y.dtype.kind == "f":
        left_terms, right_terms = map(term, lines.sides(y))
    elif n_classes <= FEW_CLASSES:
        left_terms, right_terms = _terms_class_by_class(lines, y, weight, n_classes, term, left, right)
    else:
        left_terms, right_terms = _terms_case_by_case(lines, y, weight, n_classes, term)
    score = purity(left, left_terms)
    score += purity(right, right_terms)
    score[(~is_cut).nonzero()[0]] = -np.inf
    good_enough = lines.max(score) - node_size * max(MARGIN, 2 * NEAR * settings.tolerance)
    return score > lines.spread(good_enough), n_cuts


def _terms_class_by_class(
    lines: Runs,
    y: np.ndarray,
    weight: np.ndarray | None,
    n_classes: int,
    term: Callable,
    left_size: np.ndarray,
    right_size: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Sum term(count) over the classes, on each side of every cut."""
    counts = [lines.sides(y == label if weight is None else (y == label) * weight) for label in range(1, n_classes)]
    sums = []
    for side, size in enumerate((left_size, right_size)):
        others = [count[side] for count in counts]
        total = term(size - sum(others[1:], others[0]))  # class 0 is whatever is left
        for count in others:
            total += term(count)
        sums.append(total)
    return sums[0], sums[1]


def _terms_case_by_case(
    lines: Runs, y: np.ndarray, weight: np.ndarray | None, n_classes: int, term: Callable
) -> tuple[np.ndarray, np.ndarray]:
    """The same sums at a cost that does not grow with the classes: passing one case changes only its own class."""
    labels = y.astype(np.min_scalar_type(n_classes))
    order = labels.argsort(kind="stable")
    line = lines.spread(np.arange(len(lines.sizes)) * n_classes)
    classmates = Runs.of((line + labels).take(order))
    own = np.ones(len(y), dtype=bool) if weight is None else weight.take(order)
    passed, ahead = map(term, classmates.sides(own))

    # What each case adds to the left sum when it is passed, and to the right sum until then.
    left_step, right_step = passed.copy(), -ahead
    left_step[1:] -= passed[:-1]
    left_step[classmates.starts] = passed[classmates.starts]
    right_step[1:] += ahead[:-1]
    right_step[classmates.starts] = passed[classmates.lasts] - ahead[classmates.starts]
    passed[order], ahead[order] = left_step, right_step
    return lines.sides(passed)[0], lines.sides(ahead)[1]
