"""From a table to a pruned tree with an honest score, in one call.

task and columns (what to use) -> scoring and fold_trees (cross-validation) -> cautions (reasons for doubt) -> result
(how it all reads). comparison scores other kinds of classifier, for lesson 14.
"""

from .one_call import report
from .result import Report
from .scoring import confusion_matrix

__all__ = ["Report", "confusion_matrix", "report"]
