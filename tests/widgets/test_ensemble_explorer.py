import pytest

import dtlearn as dt
from dtlearn.widgets import ensemble_explorer


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    monkeypatch.setattr(ensemble_explorer, "MOST_TREES", 12)


def error_of(widget):
    return 1 - widget.model.score(widget.X[widget.is_test], widget.y[widget.is_test])


def test_every_control_changes_the_model_on_show():
    widget = dt.widgets.EnsembleExplorer(*dt.datasets.shape("wave", 200, noise=0.1))
    for method, kind, depth in [("Random forest", dt.ForestClassifier, None), ("Boosting", dt.BoostedClassifier, 1)]:
        widget.method.value = method
        for trees in (3, 12):
            widget.trees.value = trees
            assert type(widget.model) is kind and widget.model.max_depth == depth
            assert len(widget.model.estimators_) == trees and f"test error {error_of(widget):.1%}" in widget.view.value
    widget.depth.value = 0
    assert "stops after round 1, because that tree is perfect" in widget.view.value
    widget.method.value, widget.depth.value = "Bagging", 2
    assert (widget.model.max_features, widget.model.max_depth, widget.error) == (None, 2, "")
    assert widget.curve.loc[12, "test"] == pytest.approx(error_of(widget))


def test_any_other_table_shows_the_newest_tree():
    widget = dt.widgets.EnsembleExplorer(*dt.datasets.load("penguins", return_X_y=True), method="Boosting")
    widget.trees.value = 4
    assert "Tree 4" in widget.view.value and widget.model.estimators_[3].tree_.root.attribute in widget.view.value
    with pytest.raises(ValueError, match="'Bagging'"):
        dt.widgets.EnsembleExplorer(widget.X, widget.y, method="voting")
