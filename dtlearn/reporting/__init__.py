"""From a table to a pruned tree with an honest score, in one call.

columns (what to use) -> scoring (cross-validation) -> cautions (reasons for doubt) -> result (how it all reads).
"""

from .one_call import report
from .result import Report
from .scoring import confusion_matrix

__all__ = ["Report", "confusion_matrix", "report"]
