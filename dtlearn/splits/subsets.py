"""The best way to divide a text attribute's values into two groups."""

from functools import cache

import numpy as np

from ..impurity import TINY
from .runs import Runs, ranges
from .scoring import best_cuts, gains
from .settings import Settings
from .tally import Tally

ALWAYS_LISTED = 4  # values; up to here every subset is tried, so that ties fall as they do by hand
MOST_LISTED = 12  # values: 2,047 subsets
ORDERINGS = 4  # beyond that, the values are ordered by their share of each of this many of the commonest classes


@cache
def all_subsets(n_values: int) -> np.ndarray:
    """Values x subsets: does the value go right? The first always goes left, so no split is listed twice."""
    return (2 * np.arange(1, 2 ** (n_values - 1)) >> np.arange(n_values)[:, None] & 1).astype(float)


def best_subsets(tally: Tally, node_size: np.ndarray, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """Each run's best gain, and for each entry whether it goes right."""
    sizes = tally.runs.sizes
    gain, goes_right = np.full(len(sizes), -np.inf), np.zeros(len(tally.rows), dtype=bool)
    listed = sizes <= ALWAYS_LISTED
    if not listed.all():
        listed |= (sizes <= MOST_LISTED) & ~_ordering_is_exact(tally, settings)
    # Runs of like length are padded to one length and scored together. 0 stands for ordering, -1 for no split.
    padded = np.where(sizes < 2, -1, listed * np.maximum(sizes, min(ALWAYS_LISTED, sizes.max()) * (len(sizes) < 200)))
    for length in set(padded.tolist()) - {-1}:
        alike = (padded == length).nonzero()[0]
        step = max(1, 100_000 // (len(tally.totals) << length)) if length else len(alike)
        for chosen in (alike[start : start + step] for start in range(0, len(alike), step)):
            runs, entry = Runs(sizes[chosen]), ranges(tally.runs.starts[chosen], sizes[chosen])
            find = _try_every_subset if length else _try_in_order
            found = find(runs, tally.totals.take(entry, axis=1), tally.rows[entry], node_size[chosen], settings)
            gain[chosen], goes_right[entry] = found
    return gain, goes_right


def _ordering_is_exact(tally: Tally, settings: Settings) -> np.ndarray:
    """Breiman's theorem: for a quantity or two classes, the best subset is a cut in the order of the means."""
    if settings.min_rows > 1 or settings.criterion.name == "custom":
        return np.array(False)
    if settings.criterion.name == "variance":
        return np.array(True)
    return (tally.runs.sum(tally.totals) > 0).sum(axis=0) <= 2


def _try_every_subset(
    runs: Runs, totals: np.ndarray, rows: np.ndarray, node_size: np.ndarray, settings: Settings
) -> tuple[np.ndarray, np.ndarray]:
    right = all_subsets(int(runs.sizes.max()))
    n_runs, (n_values, n_subsets) = len(runs.sizes), right.shape
    run, position = runs.spread(np.arange(n_runs)), runs.positions()
    grid = np.zeros((len(totals) + 1, n_runs, n_values))  # the last layer counts rows
    grid[:-1, run, position], grid[-1, run, position] = totals, rows
    on_left, on_right = grid @ (1 - right), grid @ right

    cost = settings.criterion.cost
    gain = gains(cost(runs.sum(totals))[:, None], cost(on_left[:-1]) + cost(on_right[:-1]), node_size[:, None])
    gain[~settings.allows_rows(on_left[-1], on_right[-1])] = -np.inf
    best = Runs(np.full(n_runs, n_subsets)).first_best(gain.ravel(), settings.tolerance)
    return gain.take(best), right[position, runs.spread(best % n_subsets)] > 0


def _try_in_order(
    runs: Runs, totals: np.ndarray, rows: np.ndarray, node_size: np.ndarray, settings: Settings
) -> tuple[np.ndarray, np.ndarray]:
    n_runs, entries = len(runs.sizes), np.arange(len(rows))
    run, size = runs.spread(np.arange(n_runs)), np.maximum(settings.criterion.size(totals), TINY)
    if settings.criterion.name == "variance":
        layers = np.ones((1, n_runs), dtype=int)  # the sum of y
    else:
        counts = runs.sum(totals)
        many = (counts > 0).sum(axis=0).max() > 2
        layers = np.argsort(-counts, axis=0, kind="stable")[: ORDERINGS if many else 1]
    gain, goes_right = np.full(n_runs, -np.inf), np.zeros(len(rows), dtype=bool)
    for layer in layers:
        mean = totals[runs.spread(layer), entries] / size
        order = np.lexsort((mean.round(11), run))  # rounded, so that noise does not decide between equal means
        cuts = best_cuts(runs, totals.take(order, axis=1), rows[order], node_size, settings)
        better = cuts.gain > gain + settings.tolerance
        gain[better] = cuts.gain[better]
        changed = runs.spread(better)
        goes_right[order[changed]] = (entries > runs.spread(cuts.after))[changed]
    return gain, goes_right ^ runs.spread(goes_right[runs.starts])
