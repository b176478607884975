"""Large and awkward tables: memory, growth with the rows, and the fit beside J48 and rpart."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
import programs
from sklearn.tree import DecisionTreeClassifier
from workloads import mixed, numbers, text, with_blanks

import dtlearn as dt
from tools.bench import best_time, duration, print_table


def blanks():
    X, y = numbers(100_000)
    return with_blanks(X, 0.3), y


def many_values():
    X, y = numbers(100_000)
    return X.assign(code=[f"c{n}" for n in np.random.default_rng(0).permutation(len(y)) % 50_000]), y


def many_classes():
    return numbers(100_000, 100)


AWKWARD = {"30% blanks": blanks, "a text column of 50,000 values": many_values, "100 classes": many_classes}


def fit_once(model, make):
    X, y = make()
    start = time.process_time()
    model.fit(X, y)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
    return time.process_time() - start, peak


def alone(name, model, make):
    """In a fresh process, so that the peak memory is this fit's own. It includes the table and the libraries."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds, peak = pool.submit(fit_once, model, make).result()
    return [name, type(model).__name__, duration(seconds), f"{peak:.2f} GB"]


def large_fits():
    for model in (dt.CARTClassifier(), DecisionTreeClassifier(), dt.C45Classifier()):
        yield alone("1,000,000 x 20 numbers", model, partial(numbers, 1_000_000))
    for name, make in AWKWARD.items():
        for learner in (dt.ID3Classifier, dt.C45Classifier, dt.CARTClassifier):
            yield alone(f"100,000 rows, {name}", learner(), make)


def growth():
    tables = [numbers(n_rows) for n_rows in (10_000, 100_000, 1_000_000)]
    for model in (dt.CARTClassifier(max_depth=8), dt.C45Classifier(max_depth=8)):
        small, medium, large = (best_time(partial(model.fit, X, y), 3, 10) for X, y in tables)
        ratios = f"{medium / small:.1f}, {large / medium:.1f}"
        yield [type(model).__name__, *map(duration, (small, medium, large)), ratios]


def against_programs():
    def row(name, model, table, program, theirs):
        ours = best_time(partial(model.fit, *table), 3)
        return [name, duration(ours), program, duration(theirs), f"{theirs / ours:.1f}"]

    if programs.has_rpart():
        table = numbers(100_000)
        yield row("CART, 100,000 x 20 numbers", dt.CARTClassifier(), table, "rpart", programs.rpart_seconds(*table))
    else:
        print("rpart is not installed, so its row is skipped.")
    if not programs.has_j48():
        print("Weka is not installed, so its rows are skipped.")
        return
    for name, table in {
        "30,000 x 20 numbers": numbers(30_000),
        "30,000 x 12 text": text(30_000),
        "30,000 x 14 mixed, 5% blanks": mixed(30_000),
        "100,000 x 20 numbers, 30% blanks": blanks(),
    }.items():
        yield row(f"C4.5, {name}", dt.C45Classifier(), table, "J48", programs.j48(*table)[0])


if __name__ == "__main__":
    print_table("Default settings", ["Table", "Model", "Fit", "Peak memory"], large_fits())
    print_table("Depth 8, 20 columns", ["Model", "10,000 rows", "100,000", "1,000,000", "Each step costs"], growth())
    print_table("Other programs", ["Workload", "dtlearn", "Program", "Its time", "Ratio"], against_programs())
