import pytest
from sklearn.metrics import root_mean_squared_error
from sklearn.tree import DecisionTreeRegressor

import dtlearn as dt

CARS, MPG = dt.datasets.load("cars", return_X_y=True)
X = CARS[["weight", "horsepower", "origin"]]


def test_every_control():
    w = dt.widgets.RegressionExplorer(X, MPG)
    w.depth.value = 3
    weight, test = X[["weight"]], w.is_test
    theirs = DecisionTreeRegressor(max_depth=3).fit(weight[~test], MPG[~test]).predict(weight[test])
    assert w.model.predict(weight[test]) == pytest.approx(theirs)
    assert w.curve["test"][3] == pytest.approx(root_mean_squared_error(MPG[test], theirs))
    w.min_leaf.value = 40
    assert min(node.weight for node in w.model.tree_.nodes()) >= 40
    assert ">6000<" not in w.view.value
    w.beyond.value = True
    assert ">6000<" in w.view.value
    w.attribute.value = "horsepower"  # which has blanks
    assert w.model.tree_.root.attribute == "horsepower"
    assert w.error == ""


def test_classes_are_refused():
    with pytest.raises(ValueError, match="must hold numbers"):
        dt.widgets.RegressionExplorer(X[["weight"]], X["origin"])
