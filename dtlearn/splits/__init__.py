"""The kinds of split, and the search for the best one at many nodes at once."""
