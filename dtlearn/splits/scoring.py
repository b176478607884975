"""Score a tally as splits by value, or as cuts along an ordered line of values."""

from dataclasses import dataclass

import numpy as np

from .runs import Runs
from .settings import Settings
from .tally import Tally


@dataclass
class Cuts:
    """The best cut of each run."""

    gain: np.ndarray  # -inf where no cut is allowed
    after: np.ndarray  # the last entry on the left
    sides: np.ndarray  # 2 x runs: the weight on the left and on the right
    allowed: np.ndarray  # per entry: may a cut follow it?


def gains(before: np.ndarray, after: np.ndarray, node_size: np.ndarray) -> np.ndarray:
    """Gain from costs. Dividing by the whole node's weight scales it by the share of rows that are known."""
    return (before - after) / node_size


def score_by_value(tally: Tally, node_size: np.ndarray, settings: Settings) -> np.ndarray:
    """The gain of giving every value its own branch."""
    cost = settings.criterion.cost
    return gains(cost(tally.runs.sum(tally.totals)), tally.runs.sum(cost(tally.totals)), node_size)


def best_cuts(runs: Runs, totals: np.ndarray, rows: np.ndarray, node_size: np.ndarray, settings: Settings) -> Cuts:
    """Try a cut after every entry of every run. The lowest wins a tie."""
    criterion = settings.criterion
    left, right = runs.sides(totals)
    left_size, right_size = criterion.size(left), criterion.size(right)
    after = left_size * criterion.impurity(left) + right_size * criterion.impurity(right)
    before = after.take(runs.lasts)  # a cut after the last entry leaves the rows whole
    gain = gains(runs.spread(before), after, runs.spread(node_size))

    allowed = np.ones(len(rows), dtype=bool) & settings.allows_weights(left_size, right_size)
    allowed[runs.lasts] = False
    if settings.min_rows > 1:
        allowed &= settings.allows_rows(*runs.sides(rows))
    gain[(~allowed).nonzero()[0]] = -np.inf
    best = runs.first_best(gain, settings.tolerance)
    return Cuts(gain.take(best), best, np.array([left_size.take(best), right_size.take(best)]), allowed)
