"""How long a working takes to make and typeset, on a small table and a large one."""

from functools import partial

import numpy as np
import pandas as pd

import dtlearn as dt
from tools.bench import best_time, duration, print_table


def table(n_rows):
    """Numbers, a few words with blanks, and a word for every second row."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"number": rng.normal(size=n_rows), "other": rng.normal(size=n_rows)})
    X["word"] = pd.Series(rng.choice(list("abcde"), n_rows)).mask(np.arange(n_rows) % 7 == 0)
    X["name"] = (np.arange(n_rows) // 2).astype(str)
    quantity = X.number + (X.word == "a") + rng.normal(size=n_rows) / 3
    return X, pd.Series(np.where(quantity > 0, "yes", "no")), quantity


def workings(n_rows):
    X, y, quantity = table(n_rows)
    few = X.drop(columns="name")
    c45, cart = dt.C45Classifier(max_depth=6).fit(few, y), dt.CARTClassifier(max_depth=6).fit(X, y)
    explain = dt.explain
    return {
        "entropy": lambda: explain.entropy(y),
        "information_gain, 5 values": lambda: explain.information_gain(X.word, y),
        "gain_ratio, rows / 2 values": lambda: explain.gain_ratio(X.name, y),
        "gini_index, rows / 2 values": lambda: explain.gini_index(X.name, y),
        "threshold": lambda: explain.threshold(X.number, y),
        "variance_reduction": lambda: explain.variance_reduction(X.number, quantity),
        "node, CART": lambda: explain.node(cart, X, y),
        "node, C4.5": lambda: explain.node(c45, few, y),
        "prediction, all blank": lambda: explain.prediction(c45, dict.fromkeys(few)),
        "pruning": partial(explain.pruning, dt.pruning_steps(cart, X, y)[0]),
    }


def main():
    small, large = workings(14), workings(100_000)
    rows = [
        [name, *(duration(best_time(lambda make=each[name]: make().to_html(), 3)) for each in (small, large))]
        for name in small
    ]
    print_table("dt.explain, to HTML", ["working", "14 rows", "100,000 rows"], rows)


if __name__ == "__main__":
    main()
