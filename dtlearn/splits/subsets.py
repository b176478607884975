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

Found = tuple[np.ndarray, np.ndarray, np.ndarray]  # each run's gain; some entries, and whether each goes right


@cache
def all_subsets(n_values: int) -> np.ndarray:
    """Values x subsets: does the value go right? The first always goes left, so no split is listed twice."""
    return (2 * np.arange(1, 2 ** (n_values - 1)) >> np.arange(n_values)[:, None] & 1).astype(float)


def best_subsets(tally: Tally, node_size: np.ndarray, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """Each run's best gain, and for each entry whether it goes right."""
    sizes = tally.runs.sizes
    gain, goes_right = np.full(len(sizes), -np.inf), np.zeros(len(tally.rows), dtype=bool)
    listed = sizes <= ALWAYS_LISTED
    if len(middling := (~listed & (sizes <= MOST_LISTED)).nonzero()[0]):
        listed[middling] = np.logical_not(_ordering_is_exact(tally, middling, settings))
    # Runs of one length are scored together. When there are few, padding the short ones saves calls to NumPy.
    shortest = min(ALWAYS_LISTED, sizes.max()) if len(sizes) < 200 else 0
    padded = np.where(sizes < 2, -1, listed * np.maximum(sizes, shortest))  # 0: by ordering; -1: no split
    for length in set(padded.tolist()) - {-1}:
        alike = (padded == length).nonzero()[0]
        step = max(1, 200_000 // (len(tally.totals) << length)) if length else len(alike)
        for chosen in (alike[start : start + step] for start in range(0, len(alike), step)):
            find = _try_every_subset if length else _try_in_order
            gain[chosen], entry, right = find(tally, chosen, node_size.take(chosen), settings)
            goes_right[entry[right]] = True
    return gain, goes_right


def _ordering_is_exact(tally: Tally, chosen: np.ndarray, settings: Settings) -> np.ndarray | bool:
    """Breiman's theorem: for a quantity or two classes, the best subset is a cut in the order of the means."""
    if settings.min_rows > 1 or settings.criterion.name == "custom":
        return False
    if settings.criterion.name == "variance" or len(tally.totals) <= 2:
        return True
    runs = Runs(tally.runs.sizes.take(chosen))
    counts = runs.sum(tally.totals.take(ranges(tally.runs.starts.take(chosen), runs.sizes), axis=1))
    return (counts > 0).sum(axis=0) <= 2


def _try_every_subset(tally: Tally, chosen: np.ndarray, node_size: np.ndarray, settings: Settings) -> Found:
    sizes = tally.runs.sizes.take(chosen)
    right, position = all_subsets(int(sizes.max())).T, np.arange(sizes.max())[:, None]
    entry, is_real = tally.runs.starts.take(chosen) + position, position < sizes  # values x runs
    totals = np.multiply(tally.totals.take(entry, axis=1, mode="clip"), is_real, dtype=float)
    rows = tally.rows.take(entry, mode="clip") * is_real

    # Each subset's two sides, then all the values together, are scored in one go.
    sides = np.concatenate([1 - right, right, np.ones((1, len(position)))])
    cost, n_subsets = settings.criterion.cost(sides @ totals), len(right)
    gain = gains(cost[-1], cost[:n_subsets] + cost[n_subsets:-1], node_size)
    if settings.min_rows > 1 or not is_real.all():
        gain[~settings.allows_rows((1 - right) @ rows, right @ rows)] = -np.inf
    best = (gain >= gain.max(axis=0) - settings.tolerance).argmax(axis=0)
    return gain[best, np.arange(len(best))], entry, (right.take(best, axis=0).T > 0) & is_real


def _try_in_order(tally: Tally, chosen: np.ndarray, node_size: np.ndarray, settings: Settings) -> Found:
    runs = Runs(tally.runs.sizes.take(chosen))
    entry = ranges(tally.runs.starts.take(chosen), runs.sizes)
    totals, rows = tally.totals.take(entry, axis=1), tally.rows.take(entry)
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
        order = np.argsort(run + 1j * mean.round(11), kind="stable")  # by run, then by mean, ignoring rounding noise
        cuts = best_cuts(runs, totals.take(order, axis=1), rows[order], node_size, settings)
        better = cuts.gain > gain + settings.tolerance
        gain[better] = cuts.gain[better]
        changed = runs.spread(better)
        goes_right[order[changed]] = (entries > runs.spread(cuts.after))[changed]
    return gain, entry, goes_right ^ runs.spread(goes_right[runs.starts])
