"""A class to mark, and a student who works each sheet from the printed tables alone, with `math` and nothing else."""

import csv
import json
import math
import re
from collections import Counter
from pathlib import Path

import pytest

from dtlearn.teaching import make_sheets
from dtlearn.teaching.homework.key import load_key

SEED = 731_902_468_115
ROSTER = [
    ["Ada Example", "007", "ada@example.org"],
    ["李 伟", "008", "wei@example.org"],
    ["Sam Lee", "009", "sam1@example.org"],
    ["Sam Lee", "010", "sam2@example.org"],
    ["../x", "011", ""],
    ["=1+1", "012", ""],
    ["<b>$a$ *Bo*", "013", ""],
    ["प्रिया", "014", ""],
]


class ByHand:
    """Rows are dicts, whose last entry is the class. `log` is the logarithm that this student uses."""

    def __init__(self, log=math.log2):
        self.log = log

    @staticmethod
    def rows(table):
        return [dict(zip(table.columns, row, strict=True)) for row in table.rows]

    @staticmethod
    def classes(rows):
        return [list(row.values())[-1] for row in rows]

    @staticmethod
    def split(rows, name):
        return [[row for row in rows if row[name] == value] for value in sorted({row[name] for row in rows})]

    def info(self, labels):
        return -sum(n / len(labels) * self.log(n / len(labels)) for n in Counter(labels).values())

    def gini(self, labels):
        return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())

    def after(self, parts, measure):
        return sum(len(part) * measure(self.classes(part)) for part in parts) / sum(map(len, parts))

    def gain(self, rows, name):
        return self.info(self.classes(rows)) - self.after(self.split(rows, name), self.info)

    def gains(self, rows):
        return {name: self.gain(rows, name) for name in list(rows[0])[:-1]}

    def gini_index(self, rows, name):
        parts = self.split(rows, name)
        return min(self.after([part, [row for row in rows if row not in part]], self.gini) for part in parts)

    def leaves(self, rows, everything=None, path=(), root=None):
        """ID3, as (path, class, rows) for each leaf."""
        everything, labels = everything or rows, self.classes(rows)
        if len(set(labels)) == 1:
            return [(path, labels[0], rows)]
        gains = self.gains(rows)
        name = root or max(gains, key=lambda name: (round(gains[name], 9), len(self.split(rows, name)) > 1))
        found = []
        for value in sorted({row[name] for row in everything}):
            part, below = [row for row in rows if row[name] == value], (*path, (name, value))
            found += self.leaves(part, everything, below) if part else [(below, max(labels, key=labels.count), [])]
        return found

    def rules(self, rows, root=None):
        return [
            f"if {' and '.join(f'{name} = {value}' for name, value in path)} then {label}"
            for path, label, _ in self.leaves(rows, root=root)
        ]

    def answers(self, sheet):
        """By label: a number, or text."""
        found = []
        for question in sheet.questions:
            work = getattr(self, "_" + question.title.lower().replace(" ", "_"))
            names = [name for part in question.parts for name in re.findall(r"[_(]([a-z]+)[()]", part.ask)]
            found += work(self.rows(sheet.table), question, names)
        return dict(zip((part.label for part in sheet.parts), found, strict=True))

    def typed(self, sheet):
        return {label: f"{x:.3f}" if isinstance(x, float) else str(x) for label, x in self.answers(sheet).items()}

    def _entropy(self, rows, question, names):
        return [self.info(self.classes(rows))]

    def _information_gain(self, rows, question, names):
        gains = self.gains(rows)
        return [
            self.after(self.split(rows, names[0]), self.info),
            *map(gains.get, names[1:]),
            max(gains, key=gains.get),
        ]

    def _gain_ratio(self, rows, question, names):
        bottoms = {name: self.info([row[name] for row in rows]) for name in names}
        ratios = {name: self.gain(rows, name) / bottoms[name] for name in names}
        return [*(x for name in ratios for x in (bottoms[name], ratios[name])), max(ratios, key=ratios.get)]

    def _gini_index(self, rows, question, names):
        indexes = {name: self.gini_index(rows, name) for name in names}
        return [self.gini(self.classes(rows)), *indexes.values(), min(indexes, key=indexes.get)]

    def threshold_gains(self, table):
        rows, name = sorted(self.rows(table), key=lambda row: row[table.columns[0]]), table.columns[0]
        before = self.info(self.classes(rows))
        return {
            (rows[i - 1][name] + rows[i][name]) / 2: before - self.after([rows[:i], rows[i:]], self.info)
            for i in range(1, len(rows))
        }

    def _thresholds(self, rows, question, names):
        return list(max(self.threshold_gains(question.table).items(), key=lambda item: item[1]))

    def _the_whole_tree(self, rows, question, names):
        return ["\n".join(self.rules(rows))]

    def _prediction(self, rows, question, names):
        leaves = self.leaves(rows)
        return [
            next(label for path, label, _ in leaves if set(path) <= set(record.items()))
            for record in self.rows(question.table)
        ]

    def _pruning(self, rows, question, names):
        name, value = re.search(r"where (\w+) = (\w+)", question.text).groups()
        leaves = re.findall(r"\|   (\w+) = (\w+): (\w+) \((\d+) row", question.tree)
        trained = [label for _, _, label, n in leaves for _ in range(int(n))]
        here = [row for row in self.rows(question.table) if row[name] == value]
        said = [next(label for below, answer, label, _ in leaves if row[below] == answer) for row in here]
        subtree = sum(label != true for label, true in zip(said, self.classes(here), strict=True))
        leaf = sum(true != max(trained, key=trained.count) for true in self.classes(here))
        return [subtree, leaf, "prune" if leaf <= subtree else "keep"]


@pytest.fixture(scope="session")
def by_hand():
    return ByHand()


@pytest.fixture(scope="session")
def with_ln():
    return ByHand(math.log)


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    """The folder of a homework on every topic, for an awkward class."""
    folder = tmp_path_factory.mktemp("class")
    with open(folder / "roster.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "id", "email"], *ROSTER])
    make_sheets(folder / "roster.csv", folder / "homework", seed=SEED, topics="all")
    return folder / "homework"


@pytest.fixture(scope="session")
def sheets(homework):
    return load_key(homework).sheets


@pytest.fixture(scope="session")
def sample():
    """A stored key of format version 1. Never make it again: every release must mark it as it is."""
    return Path(__file__).parent / "sample"


@pytest.fixture
def fill_in(homework):
    """fill_in(sheet, answers, path) types between the quotes of the sheet's own notebook, and saves it."""

    def fill_in(sheet, answers, path):
        notebook = json.loads((homework / "handouts" / f"{sheet.file}.ipynb").read_text(encoding="utf-8"))
        for cell in notebook["cells"]:
            for label, text in answers.items():
                cell["source"] = cell["source"].replace(f'q{label} = "" ', f'q{label} = "{text}" ')
                cell["source"] = cell["source"].replace(f'q{label} = """\n', f'q{label} = """\n{text}')
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook), encoding="utf-8")

    return fill_in
