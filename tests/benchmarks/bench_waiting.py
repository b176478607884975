"""Other things that a user waits for: starting up, writing a tree out, and running each lesson."""

import subprocess
import sys
import time
from functools import partial

import nbformat
from nbclient import NotebookClient
from workloads import numbers

import dtlearn as dt
from dtlearn.lessons import lesson_files
from tools.bench import best_time, duration, print_table

COMMANDS = {
    "import dtlearn": ["-c", "import dtlearn"],
    "dtlearn --help": ["-m", "dtlearn", "--help"],
    "The first entropy, which loads pandas": ["-c", "import dtlearn; dtlearn.entropy([1, 2])"],
    "The first fit, which loads scikit-learn": ["-c", "import dtlearn; dtlearn.ID3Classifier().fit([[1]], [1])"],
    "Importing scikit-learn's trees alone": ["-c", "import sklearn.tree"],
}


def elapsed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def starting():
    for name, arguments in COMMANDS.items():
        run = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
        yield name, duration(min(elapsed(run) for _ in range(3)))


def writing():
    for X, y in (dt.datasets.load("buys_computer", return_X_y=True), numbers(100_000)):
        model = dt.CARTClassifier().fit(X, y)
        calls = model.rules, model.to_text, model.to_dict
        yield f"{model.get_n_leaves():,}", *(duration(best_time(call)) for call in calls)


def lessons():
    for path in lesson_files():
        client = NotebookClient(nbformat.read(path, as_version=4), resources={"metadata": {"path": path.parent}})
        yield path.stem, duration(elapsed(client.execute))


if __name__ == "__main__":
    print_table("In a fresh process", ["Work", "Time"], starting())
    print_table("Writing a tree out", ["Leaves", "rules()", "to_text()", "to_dict()"], writing())
    print_table("Each lesson, with its kernel's start", ["Lesson", "Time"], lessons())
