import itertools
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.utils.estimator_checks import check_estimator

import dtlearn as dt
from dtlearn.trees.c50.boosting import shift_weight
from dtlearn.trees.c50.global_pruning import prune_globally
from dtlearn.trees.c50.grouping import best_groups, groupings

EVERYTHING = {"rule_set": True, "n_estimators": 3, "winnow": True}


def table_of(counts, classes=("bad", "good")):
    """One attribute, from {value: class counts}."""
    rows = [
        (value, label) for value in counts for label, n in zip(classes, counts[value], strict=True) for _ in range(n)
    ]
    return pd.DataFrame({"a": [value for value, _ in rows]}), [label for _, label in rows]


@pytest.fixture
def bank():
    X = pd.DataFrame(list(itertools.product(["yes", "no"], repeat=4)) * 3, columns=list("abcd"))
    has = X == "yes"
    return X, ((has.a & has.b) | (has.c & has.d)).map({True: "lend", False: "refuse"})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("settings", [{}, {"rule_set": True, "n_estimators": 2}], ids=["tree", "boosted rules"])
def test_scikit_learns_own_checks(settings):
    assert "passed" in {result["status"] for result in check_estimator(dt.C50Classifier(**settings))}


def test_values_that_behave_alike_share_a_branch():
    counts = {"p": (20, 0, 0), "q": (0, 20, 1), "r": (19, 1, 0), "s": (0, 0, 20), "t": (1, 20, 0)}
    model = dt.C50Classifier().fit(*table_of(counts, "xyz"))
    assert model.tree_.root.split.groups == (("p", "r"), ("q", "t"), ("s",))
    assert model.predict_proba({"a": "unseen"})[0] == pytest.approx(np.array([40, 41, 21]) / 102)


def test_grouping_against_a_plain_search():
    def cost(counts):
        return -sum(n * math.log2(n / sum(counts)) for n in counts if n)

    assert [groupings(5, k) for k in range(1, 6)] == [1, 15, 25, 10, 1] and groupings(10, 2) == 511
    counts = np.random.default_rng(0).uniform(0, 5, (3, 20, 6)) ** 3
    counts[:, ::2, 4:] = 0  # padding
    found, _ = best_groups(counts.copy(), counts.sum(axis=(0, 2)), 0.001)
    for test, rows in enumerate(counts.transpose(1, 2, 0)):
        groups, stages = [[value] for value in range(6) if rows[value].any()], []
        n_values = len(groups)
        while len(groups) > 1:
            left = {tuple(group): cost(rows[group].sum(axis=0)) for group in groups}
            gain = cost(rows.sum(axis=0)) - sum(left.values()) - math.log2(groupings(n_values, len(groups)))
            stages.append((gain / cost([rows[group].sum() for group in groups]), groups))
            losses = {
                (a, b): cost(rows[[*a, *b]].sum(axis=0)) - left[a] - left[b] for a, b in itertools.combinations(left, 2)
            }
            a, b = min(losses, key=losses.get)
            groups = [group for group in groups if tuple(group) not in (a, b)] + [[*a, *b]]
        assert {value: min(group) for group in max(stages)[1] for value in group} == dict(
            enumerate(found[test, :n_values])
        )


@pytest.mark.parametrize("copies", [1, 10])
def test_a_name_column_is_not_grouped_into_the_answer(buys, copies):
    X, y = (pd.concat([part] * copies, ignore_index=True) for part in buys)
    model = dt.C50Classifier().fit(X.assign(name=[f"n{row}" for row in range(len(X))]), y)
    assert model.tree_.root.attribute == "age"


def test_global_pruning_stays_within_one_standard_error():
    X, y = dt.datasets.load("breast_cancer", return_X_y=True)
    model = dt.CARTClassifier(max_depth=5).fit(X, y)
    before, leaves = (model.predict(X) != y).sum(), model.get_n_leaves()
    model.tree_ = prune_globally(model.tree_)
    assert model.get_n_leaves() < leaves
    assert before <= (model.predict(X) != y).sum() <= before + math.sqrt(before * (1 - before / len(y)))


def test_a_rule_set_undoes_a_repeated_subtree(bank):
    model = dt.C50Classifier(rule_set=True).fit(*bank)
    rules = model.rules()
    assert dt.C50Classifier().fit(*bank).get_n_leaves() == 7
    assert sorted(rules["if"]) == ["a = yes and b = yes", "c = yes and d = yes", "otherwise"]
    assert rules["then"].tolist() == ["lend", "lend", "refuse"] and rules["rows"].tolist() == [12, 12, 27]
    assert rules["confidence"][:2].tolist() == pytest.approx([13 / 14] * 2)
    records = [dict(a="yes", b="yes", c=None, d=None), dict(a="yes", b=None, c="maybe", d="yes")]
    assert model.predict_proba(records)[:, 0] == pytest.approx([13 / 14, 1 / 29])
    assert model.feature_importances_.tolist() == [0.25] * 4


def test_the_printed_rules_are_the_model():
    X, y = dt.datasets.load("spam", return_X_y=True)
    model = dt.C50Classifier(rule_set=True, min_cases=10).fit(X[::4], y[::4])
    rules, votes = model.rules(), pd.DataFrame(0.0, X.index, model.classes_)
    for _, rule in rules[:-1].iterrows():
        covered = X.eval(rule["if"].replace("≤", "<="))
        votes.loc[covered, rule["then"]] += rule["confidence"]
        assert rule["rows"] == covered[::4].sum()
        assert rule["accuracy"] == pytest.approx((y[::4][covered[::4]] == rule["then"]).mean())
    assert (votes > 0).all(axis=1).any()  # some rules disagree
    assert (model.predict(X) == votes.idxmax(axis=1).where(votes.any(axis=1), rules["then"].iloc[-1])).all()


@pytest.mark.parametrize("rule_set", [False, True])
def test_costs_choose_the_cheapest_class_and_counts_stay_real(rule_set):
    X, y = table_of({"p": (25, 75), "q": (2, 98)})
    frame = pd.DataFrame({"good": [0, 5], "bad": [1, 0]}, ["good", "bad"])
    for costs in ({("bad", "good"): 5}, [[0, 5], [1, 0]], frame):
        model = dt.C50Classifier(rule_set, costs=costs).fit(X, y)
        assert model.predict({"a": ["p", "q"]}).tolist() == ["bad", "good"]
        rules = model.rules().set_index("then")
        assert rules["rows"].tolist() == [100, 100] and rules["accuracy"]["bad"] == pytest.approx(0.25)
        assert "bad (100 rows, 75 wrong" in model.to_text()
        assert model.predict_proba({"a": "p"})[0] == pytest.approx([0.25, 0.75], abs=0.002)
    assert set(dt.C50Classifier(rule_set).fit(X, y).predict(X)) == {"good"}


def test_with_three_classes_the_cheapest_can_be_the_least_likely():
    costs = {("x", "y"): 10, ("y", "x"): 10}
    for rule_set in (False, True):
        model = dt.C50Classifier(rule_set, costs=costs).fit(*table_of({"p": (45, 45, 10)}, "xyz"))
        assert model.predict({"a": "p"}).tolist() == ["z"]


def test_costs_and_boosting_pay_on_unseen_rows():
    X, y = dt.datasets.load("credit", return_X_y=True)
    for n_estimators in (1, 3):
        paid = []
        for costs in (None, {("bad", "good"): 5}):
            model = dt.C50Classifier(n_estimators=n_estimators, costs=costs, min_cases=15)
            paid.append(y[cross_val_predict(model, X, y, cv=2) != y].map({"bad": 5, "good": 1}).sum())
        assert paid[1] < 0.8 * paid[0]
    X, y = dt.datasets.shape("diagonal", 1500)
    one, five = (dt.C50Classifier(n_estimators=n).fit(X[:150], y[:150]).score(X[150:], y[150:]) for n in (1, 5))
    assert five > one


def test_boosting_moves_weight_halfway_and_stops_when_perfect(bank):
    wrong = np.arange(10) < 2
    assert shift_weight(np.ones(10), wrong, np.ones(10)) == pytest.approx([1.75] * 2 + [0.8125] * 8)
    assert len(dt.C50Classifier(n_estimators=10).fit(*bank).estimators_) == 1


def test_winnowing_drops_useless_attributes():
    X, y = dt.datasets.shape("box", 600, noise=0.05, useless=8)
    model = dt.C50Classifier(winnow=True).fit(X, y)
    assert len(model.winnowed_) >= 7 and not {"across", "up"} & set(model.winnowed_)
    assert not {node.attribute for node in model.tree_.nodes()} & set(model.winnowed_)


@pytest.mark.parametrize("seed", range(8))
def test_any_small_table_works(random_table, seed):
    X, y = random_table(seed, 30 + 10 * seed, blanks=0.05 * seed, n_words=3 + seed)
    for X_part, y_part in ((X, y), (X[: seed + 1], y[: seed + 1]), (X, y * 0)):
        costs = {(y_part.max(), y_part.min()): 4} if y_part.nunique() > 1 else None
        model = dt.C50Classifier(**EVERYTHING | {"rule_set": seed % 2, "costs": costs}).fit(X_part, y_part)
        probabilities = pickle.loads(pickle.dumps(model)).predict_proba(X)
        assert probabilities.min() >= 0 and probabilities.sum(axis=1) == pytest.approx(1)
        assert set(model.predict(X)) <= set(y_part) and model.estimators_[0].to_text()


def test_only_one_tree_can_be_drawn(bank):
    model = dt.C50Classifier().fit(*bank)
    assert dt.plot_tree(model).axes
    with pytest.raises(ValueError, match="rule set, not a tree"):
        dt.plot_tree(model.set_params(rule_set=True).fit(*bank))
    with pytest.raises(ValueError, match=r"estimators_\[0\]"):
        model.set_params(n_estimators=2).fit(*bank).rules()


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ({"lend": 5}, "true class, predicted class"),
        ({("Lend", "refuse"): 5}, "Did you mean 'lend'"),
        ({("lend", "lend"): 5}, "costs nothing"),
        ({("lend", "refuse"): -1}, "must cost between"),
        ({("lend", "refuse"): "5"}, "must cost between"),
        ([1, 5], "a row for each true class"),
    ],
)
def test_bad_costs(bank, costs, message):
    with pytest.raises(ValueError, match=message):
        dt.C50Classifier(costs=costs).fit(*bank)
