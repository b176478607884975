"""What an algorithm asks of the search."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .criteria import Criterion

TIE = 1e-10  # gains closer than this differ only by rounding


@dataclass(frozen=True)
class Settings:
    criterion: Criterion
    two_way: bool  # text splits into two subsets, instead of one branch for each value
    min_rows: int = 1  # in each branch
    min_weight: Callable[[np.ndarray], np.ndarray] | None = None  # on each side of a cut, given their total weight
    min_cases: float = 0.0  # the weight that at least two branches of a split by value must have
    tolerance: float = TIE

    def allows_weights(self, left: np.ndarray, right: np.ndarray) -> np.ndarray | bool:
        if self.min_weight is None:
            return True
        return np.minimum(left, right) >= self.min_weight(left + right) - self.tolerance

    def allows_rows(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return (left >= self.min_rows) & (right >= self.min_rows)
