"""What C5.0 adds to C4.5: grouped values, global pruning, rule sets, boosting, costs and winnowing."""
