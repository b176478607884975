"""C5.0's second pruning pass, which judges the tree as a whole."""

import math
from dataclasses import replace

from ...impurity import error_rate
from .. import cost_complexity
from ..tree import Tree


def prune_globally(tree: Tree) -> Tree:
    """Cut the weakest links for as long as the training error stays within one standard error of what it was."""
    by_errors = replace(tree, impurity=error_rate(tree.votes.T))
    alphas, errors, _ = cost_complexity.path(by_errors)
    standard_error = math.sqrt(max(errors[0] * (1 - errors[0]), 0) / tree.size[0])
    alpha = alphas[errors <= errors[0] + standard_error + 1e-12][-1]
    return tree.cut(cost_complexity.cutting_alphas(by_errors) <= alpha)
