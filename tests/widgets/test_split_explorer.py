import pandas as pd
import pytest

import dtlearn as dt


@pytest.fixture
def explorer():
    return dt.widgets.SplitExplorer(*dt.datasets.load("buys_computer", return_X_y=True))


def test_each_attribute(explorer):
    for name, gain in {"income": 0.029, "student": 0.152, "credit_rating": 0.048, "age": 0.247}.items():
        explorer.attribute.value = name
        assert f"a gain of {gain}" in explorer.view.value
        assert explorer.model.tree_.root.attribute == name and explorer.model.get_depth() == 1


def test_inside_a_branch(explorer):
    for branch, winner in {"age = senior": "credit_rating", "age = youth": "student"}.items():
        explorer.within.label = branch
        assert len(explorer.table) == 5 and explorer.gains.idxmax() == winner
        assert explorer.gains.max() == pytest.approx(0.971, abs=1e-3)
    explorer.within.label = "age = middle_aged"
    assert explorer.error == "" and not explorer.gains.any()
    explorer.within.label = "the whole table"
    assert len(explorer.table) == 14


def test_without_weights_the_wrong_attribute_wins(explorer):
    explorer.within.label, explorer.attribute.value = "student = yes", "income"
    assert explorer.gains.idxmax() != "income"
    explorer.weighted.value = False
    assert explorer.gains.idxmax() == "income"
    assert "give 0.270 against 0.592" in explorer.view.value  # 0.811 / 3


def test_arithmetic(explorer):
    assert "Information gain of age" not in explorer.view.value
    explorer.arithmetic.value = True
    assert "Information gain of age" in explorer.view.value


def test_numbers_blanks_constants_and_markup():
    X = pd.DataFrame({"size": [1, 2, 3, None], "<i>$": ["<i>$", "b", None, "b"], "same": 1, "blank": None})
    explorer = dt.widgets.SplitExplorer(X, ["a", "b", "b", "c"])
    assert explorer.split.answers == ["≤ 1.5", "> 1.5"]
    explorer.arithmetic.value = True
    for _, branch in explorer.within.options:
        for name in X:
            explorer.within.value, explorer.attribute.value = branch, name
            assert explorer.error == "" and "><i>$" not in explorer.view.value
