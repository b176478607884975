import pytest

import dtlearn as dt


def test_every_control_changes_the_rules():
    widget = dt.widgets.CostExplorer(*dt.datasets.load("credit", return_X_y=True))
    X, y = widget.X[widget.is_test], widget.y[widget.is_test]
    missed_at_first = widget.confusion.loc["bad", "good"]
    widget.price.value = 5
    wrong = widget.model.predict(X) != y
    assert widget.model.costs == {("bad", "good"): 5} and widget.cost == y[wrong].map({"bad": 5, "good": 1}).sum()
    assert widget.confusion.loc["bad", "good"] == (y[wrong] == "bad").sum() < missed_at_first / 2
    assert "otherwise bad" in widget.view.value
    widget.min_cases.value = 2
    assert len(widget.model.rules()) > 8 and " more" in widget.view.value
    widget.dear.value = "good"
    assert widget.model.costs == {("good", "bad"): 5} and widget.error == ""


def test_three_classes_and_one():
    X, y = dt.datasets.load("penguins", return_X_y=True)
    widget = dt.widgets.CostExplorer(X, y)
    widget.price.value = 3
    assert widget.model.costs == {("Chinstrap", "Adelie"): 3, ("Chinstrap", "Gentoo"): 3}
    assert widget.confusion.index.tolist() == ["Chinstrap", "not Chinstrap"]
    with pytest.raises(ValueError, match="at least two"):
        dt.widgets.CostExplorer(X[:50], y[:50])
