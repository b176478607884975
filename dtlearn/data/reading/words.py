"""Read a column as words, unless one word seems to be spelt in two ways."""

import unicodedata

import numpy as np

from .cells import Cells, quote


def as_text(cells: Cells) -> np.ndarray:
    return cells.spread(np.array(cells.values, dtype=object), np.nan)


def read_words(cells: Cells) -> np.ndarray:
    """The column as text. A tree would give Yes and yes a branch each, so such a pair is refused."""
    names_or_comments = len(cells.values) > max(20, cells.counts.sum() / 2)
    if not names_or_comments:
        seen: dict[str, int] = {}
        for value, word in enumerate(cells.values):
            twin = seen.setdefault(_loosely(word), value)
            if twin != value:
                usual, odd = (twin, value) if cells.counts[twin] >= cells.counts[value] else (value, twin)
                what = f"looks like {quote(cells.values[usual])} in row {cells.row_of(usual)}, spelt another way"
                raise cells.problem(odd, what, "Spell them alike")
    return as_text(cells)


def _loosely(word: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")
