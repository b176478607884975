"""Sort a batch's cases by node and then by value, for several attributes at once."""

from functools import cached_property

import numpy as np

from .batch import Batch
from .runs import Runs


class Lineup:
    """A line of cases for each attribute. The nodes take up the same stretches of every line; blanks lead each."""

    def __init__(self, batch: Batch, codes: np.ndarray, n_values: int) -> None:
        """Packed into one integer each, the cases sort several times faster than by argsort."""
        self.batch = batch
        # With no weights, a case's class is all there is to know about it. Otherwise it carries its number.
        self.carries_class = batch.weight is None and batch.table.classes is not None
        carried, limit = (batch.y, batch.width) if self.carries_class else (np.arange(len(batch.row)), len(batch.row))
        carried_bits, code_bits = (limit - 1).bit_length(), n_values.bit_length()
        dtype = np.uint32 if (batch.n_nodes - 1).bit_length() + code_bits + carried_bits <= 32 else np.int64
        keys = np.left_shift(codes, carried_bits, dtype=dtype)
        keys |= (batch.node << (code_bits + carried_bits) | carried).astype(dtype, copy=False)
        keys.sort(axis=1)
        self.carried = keys & ((1 << carried_bits) - 1)
        keys >>= carried_bits
        self.is_last = np.ones(keys.shape, dtype=bool)  # of the cases that share a node and a value
        np.not_equal(keys[:, :-1], keys[:, 1:], out=self.is_last[:, :-1])
        keys &= (1 << code_bits) - 1
        self.code = keys

    @property
    def nodes(self) -> Runs:
        return self.batch.runs

    @cached_property
    def is_known(self) -> np.ndarray | None:
        """None when there are no blanks."""
        return None if self.code.take(self.nodes.starts, axis=1).all() else self.code > 0

    def of(self, per_case: np.ndarray) -> np.ndarray:
        """Something about each case, in the order of the lines."""
        return per_case.take(self.carried)

    @cached_property
    def labels(self) -> np.ndarray:
        small = np.min_scalar_type(self.batch.width)
        return self.carried.astype(small) if self.carries_class else self.of(self.batch.y.astype(small))
