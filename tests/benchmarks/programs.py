"""Run Weka's J48 and R's rpart, from Debian's weka and r-cran-rpart, on a table."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pandas as pd

WEKA = Path("/usr/share/java/weka.jar")
RPART = """library(rpart); table <- read.csv(commandArgs(TRUE)[1]); table$y <- factor(table$y)
control <- rpart.control(cp = 0, minsplit = 2, minbucket = 1, xval = 0, maxcompete = 0, maxsurrogate = 0)
cat(min(replicate(3, system.time(rpart(y ~ ., table, control = control))[["user.self"]])))"""


def has_j48():
    return WEKA.exists() and shutil.which("java") is not None


def has_rpart():
    return bool(shutil.which("Rscript")) and _run("Rscript", "-e", "cat(requireNamespace('rpart'))") == "TRUE"


def _run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def as_arff(X, y):
    """Values are declared in order of first appearance, and classes sorted, as dtlearn has them."""
    header, columns = ["@relation table"], {}
    for place, column in enumerate([*(X[name] for name in X), y]):
        if column.dtype.kind in "iuf" and column is not y:
            header.append(f"@attribute a{place} numeric")
            columns[place] = column.to_numpy()
        else:
            codes, values = pd.factorize(column, sort=column is y)
            header.append(f"@attribute a{place} {{{','.join(map(str, range(len(values))))}}}")
            columns[place] = pd.Series(codes, dtype="Int64").mask(codes < 0)
    return "\n".join([*header, "@data", pd.DataFrame(columns).to_csv(header=False, index=False, na_rep="?")])


def j48(X, y, prune=True):
    """J48's own report: the seconds it took to build the tree, its leaves, and the training rows it gets right."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.arff"
        path.write_text(as_arff(X, y), encoding="utf-8")
        options = ["-t", path, "-no-cv", *([] if prune else ["-U"])]
        report = _run("java", "-Xmx12g", "-cp", WEKA, "weka.classifiers.trees.J48", *options)
    labels = "Time taken to build model", "Number of Leaves", "Correctly Classified Instances"
    return [float(re.search(label + r"[\s:]+([\d.]+)", report)[1]) for label in labels]


def rpart_seconds(X, y):
    """Fully grown (to rpart's limit of depth 30), with cross-validation and surrogate splits switched off."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        X.assign(y=y).to_csv(path, index=False)
        return float(_run("Rscript", "-e", RPART.replace("\n", ";"), path))
