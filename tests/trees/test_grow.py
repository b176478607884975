"""Growing, against plain Python that tries every split, and against scikit-learn."""

import math
import pickle
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtlearn as dt
from dtlearn.splits import batch, planning


def cost(rows, criterion):
    """Weight x impurity. A row is a dict of its values, "y" and "weight"."""
    total = sum(row["weight"] for row in rows)
    if not rows:
        return 0
    if criterion == "variance":
        mean = sum(row["weight"] * row["y"] for row in rows) / total
        return sum(row["weight"] * (row["y"] - mean) ** 2 for row in rows)
    shares = Counter()
    for row in rows:
        shares[row["y"]] += row["weight"] / total
    return total * sum(p * (1 - p if criterion == "gini" else -math.log2(p)) for p in shares.values())


def partitions(rows, name, two_way):
    values = sorted({row[name] for row in rows})
    if len(values) < 2:
        return
    if isinstance(values[0], float):
        lefts = [values[:end] for end in range(1, len(values))]
    elif two_way:
        lefts = [left for size in range(1, len(values) // 2 + 1) for left in combinations(values, size)]
    else:
        yield [[row for row in rows if row[name] == value] for value in values]
        return
    for left in lefts:
        yield [[row for row in rows if (row[name] in left) == side] for side in (True, False)]


def deal(node, rows, criterion):
    """The rows of each child, checking on the way that the blanks went where they fit best."""
    name = node.attribute
    blank = [row for row in rows if pd.isna(row[name])]
    parts = [[r for r in rows if not pd.isna(r[name]) and node.follow(r[name]) == child] for child in node.children]
    (taker,) = [place for place, child in enumerate(node.children) if child.blank_share == 1]
    rise = [cost(part + blank, criterion) - cost(part, criterion) for part in parts]
    assert rise[taker] == pytest.approx(min(r for r, part in zip(rise, parts, strict=True) if part), abs=1e-8)
    if not blank:
        assert node.children[taker].weight == pytest.approx(max(child.weight for child in node.children))
    return parts, [part + blank * (place == taker) for place, part in enumerate(parts)]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("learner", ["ID3", "CART", "regression"])
def test_every_node_makes_the_best_split(random_table, learner, seed):
    criterion = {"ID3": "entropy", "CART": "gini", "regression": "variance"}[learner]
    least = 1 + (seed % 4 == 3) * 2
    X, y = random_table(seed, n_classes=0 if learner == "regression" else 2 + seed % 3, blanks=0.15 * (seed % 2))
    weight = np.random.default_rng(seed).uniform(0.1, 3, len(y)) if seed % 3 == 0 else np.ones(len(y))
    model = {"ID3": dt.ID3Classifier, "CART": dt.CARTClassifier, "regression": dt.CARTRegressor}[learner]
    model = model(min_samples_leaf=least).fit(X, y, weight)
    waiting = [(model.tree_.root, X.assign(y=y, weight=weight).to_dict("records"))]
    while waiting:
        node, rows = waiting.pop()
        assert node.weight == pytest.approx(sum(row["weight"] for row in rows))
        savings = {}
        for name in X:
            known = [row for row in rows if not pd.isna(row[name])]
            allowed = [p for p in partitions(known, name, learner != "ID3") if min(map(len, p)) >= least]
            if allowed:
                savings[name] = cost(known, criterion) - min(sum(cost(part, criterion) for part in p) for p in allowed)
        assert node.is_leaf == (not savings or len({row["y"] for row in rows}) < 2)
        if not node.is_leaf:
            best = max(savings.values())
            assert node.attribute == next(name for name in savings if savings[name] > best - 1e-9)
            known_parts, parts = deal(node, rows, criterion)
            saved = cost(sum(known_parts, []), criterion) - sum(cost(part, criterion) for part in known_parts)
            assert saved == pytest.approx(best, abs=1e-8)
            waiting += zip(node.children, parts, strict=True)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("kind", ["gini", "entropy", "regression"])
def test_matches_scikit_learn_where_no_tie_arises(kind, weighted):
    X, y = make_classification(3000, 6, n_informative=4, n_classes=5, n_clusters_per_class=1, random_state=1)
    X = X.astype(np.float32).astype(float)
    weight = np.random.default_rng(0).uniform(0.5, 2, len(y)) if weighted else None
    limits = {"max_depth": 4, "min_samples_leaf": 30, "min_samples_split": 100, "min_impurity_decrease": 0.002}
    if kind == "regression":
        y = X[:, 0] * X[:, 1] + y
        ours, theirs = dt.CARTRegressor(**limits), DecisionTreeRegressor(**limits)
    else:
        ours, theirs = dt.CARTClassifier(kind, **limits), DecisionTreeClassifier(criterion=kind, **limits)
    ours.fit(X, y, weight), theirs.fit(X, y, weight)
    predict = "predict" if kind == "regression" else "predict_proba"
    assert ours.get_n_leaves() == theirs.get_n_leaves()
    np.testing.assert_allclose(getattr(ours, predict)(X), getattr(theirs, predict)(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-12)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("learner", [dt.ID3Classifier, dt.C45Classifier, dt.CARTClassifier, dt.CARTRegressor])
def test_short_cuts_and_batch_sizes_never_change_the_tree(random_table, monkeypatch, learner, seed):
    X, y = random_table(seed, 300, 0 if learner is dt.CARTRegressor else [2, 3, 7, 12][seed], blanks=0.1 * (seed > 1))
    weight = np.random.default_rng(seed).uniform(0.2, 2, len(y)) if seed % 2 else None
    monkeypatch.setattr(planning, "SHORT", 10**9)
    plain = learner(max_depth=7).fit(X, y, weight).to_text()
    monkeypatch.setattr(planning, "SHORT", -(10**9))
    monkeypatch.setattr(planning, "COUNTING", 0)
    monkeypatch.setattr(batch, "PORTION", 250)
    assert learner(max_depth=7).fit(X, y, weight).to_text() == plain


def test_textbook_trees(buys):
    assert dt.ID3Classifier().fit(*buys).to_dict() == {
        "age": {
            "youth": {"student": {"no": "no", "yes": "yes"}},
            "middle_aged": "yes",
            "senior": {"credit_rating": {"fair": "yes", "excellent": "no"}},
        }
    }
    fish = dt.ID3Classifier().fit(*dt.datasets.load("fish", return_X_y=True))
    assert fish.to_dict() == {"no_surfacing": {"yes": {"flippers": {"yes": "yes", "no": "no"}}, "no": "no"}}


def test_zero_gain_stops_only_c45():
    X, y = [["a", "a"], ["a", "b"], ["b", "a"], ["b", "b"]] * 2, [0, 1, 1, 0] * 2
    assert dt.ID3Classifier().fit(X, y).score(X, y) == dt.CARTClassifier().fit(X, y).score(X, y) == 1
    c45 = dt.C45Classifier().fit(X, y)
    assert c45.get_n_leaves() == 1
    assert "gains nothing" in dt.inspect_node(c45, X, y).reason


def test_ties_go_to_the_earliest_column_then_the_lowest_threshold():
    X = pd.DataFrame({"b": [1, 2, 3, 4], "a": [4, 3, 2, 1]})
    assert dt.CARTClassifier().fit(X, list("xyyx")).tree_.root.split == dt.Split("b", threshold=1.5)
    assert dt.CARTClassifier(max_depth=0).fit(X, list("yyxx")).predict(X[:1]) == ["x"]


def test_a_category_keeps_its_order_and_its_empty_branch():
    X = pd.DataFrame({"size": pd.Categorical(["L", "S", "S"], ["S", "M", "L"])})
    model = dt.ID3Classifier().fit(X, ["big", "small", "small"])
    assert model.to_text() == "size = S: small (2 rows)\nsize = M: small (no rows)\nsize = L: big (1 row)"
    assert model.get_n_leaves() == 3
    np.testing.assert_allclose(model.predict_proba([["M"], ["XL"]]), [[1 / 3, 2 / 3]] * 2)


@pytest.mark.parametrize(
    ("low", "high"), [(1e-300, 2e-300), (1e308, 1.7e308), (1.0, np.nextafter(1, 2)), (-1.7e308, 1.7e308), (0, 5e-324)]
)
@pytest.mark.parametrize("learner", [dt.CARTClassifier, dt.C45Classifier])
def test_any_two_numbers_are_told_apart_in_the_tree_and_in_print(learner, low, high):
    X, y = [[low]] * 3 + [[high]] * 3, list("aaabbb")
    model = learner().fit(X, y)
    assert model.score(X, y) == dt.build_tree(model.to_dict()).score(X, y) == 1


def test_a_record_on_the_printed_threshold_goes_left():
    model = dt.CARTClassifier().fit([[0.1], [0.7]], ["left", "right"])
    assert model.tree_.root.child(0).answer == "≤ 0.4"
    assert model.predict([[0.4]]) == ["left"]


@pytest.mark.parametrize(("shift", "scale"), [(0, 1e-60), (0, 1e60), (1e9, 1)])
def test_the_units_of_a_quantity_do_not_matter(random_table, shift, scale):
    X, y = random_table(0, n_classes=0)
    usual, scaled = dt.CARTRegressor(3).fit(X, y), dt.CARTRegressor(3).fit(X, y * scale + shift)
    assert scaled.rules()["if"].tolist() == usual.rules()["if"].tolist()


def test_many_values_and_classes_get_a_good_subset():
    words = pd.DataFrame({"word": [f"w{n % 40}" for n in range(400)]})
    y = ["common" if n % 40 < 20 else f"rare {n % 2}" for n in range(400)]
    left, _ = dt.CARTClassifier(max_depth=1).fit(words, y).tree_.root.split.groups
    assert set(left) == {f"w{n}" for n in range(20)}


def test_empty_leaves_take_no_memory():
    X = pd.DataFrame({"a": [f"a{n // 2}" for n in range(4000)], "b": [f"b{(n + 1) // 2 % 2000}" for n in range(4000)]})
    y = [0, 1] * 2000
    model = dt.ID3Classifier().fit(X, y)
    assert (model.get_n_leaves(), model.score(X, y)) == (2000 * 2000, 1)
    assert len(pickle.dumps(model)) < 2_000_000


def test_a_tree_3000_deep():
    X, y = np.arange(3001)[:, None], np.arange(3001) % 2
    model = pickle.loads(pickle.dumps(dt.CARTClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y)) == (3000, 1)
    assert len(model.to_text().splitlines()) == 6000
    assert model.rules()["if"][1500] == "1498.5 < x0 ≤ 1499.5"
    assert dt.build_tree(model.to_dict()).get_depth() == 3000
    assert [leaf.depth for leaf, _ in model.tree_.paths([3000])] == [3000]


def test_a_learners_own_impurity(random_table):
    X, y = random_table(1)

    def my_gini(counts):
        return 1 - sum((count / sum(counts)) ** 2 for count in counts)

    assert dt.CARTClassifier(my_gini).fit(X, y).to_text() == dt.CARTClassifier().fit(X, y).to_text()
    with pytest.raises(ValueError, match="class counts, not labels"):
        dt.ID3Classifier(dt.entropy).fit(X, y)
    with pytest.raises(ValueError, match=r"failed on the class counts \[4, 0, 0\]"):
        dt.ID3Classifier(lambda counts: sum(math.log(count) for count in counts)).fit(X, y)
    with pytest.raises(ValueError, match="must return a number"):
        dt.ID3Classifier(lambda counts: None).fit(X, y)


def test_the_path_of_a_record_agrees_with_predict(random_table):
    X, y = random_table(5, 120, blanks=0.25)
    model = dt.C45Classifier(prune=False).fit(X, y)
    for (_, record), expected in zip(X[:20].iterrows(), model.predict_proba(X), strict=False):
        paths = model.tree_.paths(record)
        np.testing.assert_allclose(sum(share * leaf.distribution for leaf, share in paths), expected)
        assert all(left.path < right.path for (left, _), (right, _) in pairwise(paths))
