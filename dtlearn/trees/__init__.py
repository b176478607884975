"""The tree, and growing, pruning, using and reading it."""
