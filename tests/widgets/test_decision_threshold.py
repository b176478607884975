import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier

import dtlearn as dt


@pytest.fixture
def widget():
    return dt.widgets.DecisionThreshold(*dt.datasets.load("credit", return_X_y=True))


def test_the_threshold_moves_the_confusion_matrix(widget):
    probability, is_bad = widget.probabilities["bad"], widget.y == "bad"
    assert widget.positive.value == "bad"
    assert f"AUC {metrics.roc_auc_score(is_bad, probability):.2f}" in widget.view.value
    for threshold in (0.2, 0.5, 0.8):
        widget.threshold.value = threshold
        flagged = probability >= threshold
        expected = metrics.confusion_matrix(is_bad, flagged, labels=[True, False])
        assert widget.confusion.to_numpy().tolist() == expected.tolist()
        for score in (metrics.precision_score, metrics.recall_score, metrics.accuracy_score):
            assert f"= {score(is_bad, flagged):.3f}" in widget.view.value


def test_the_cost_and_the_positive_class(widget):
    widget.threshold.value = 0
    assert widget.confusion.to_numpy().tolist() == [[300, 0], [700, 0]] and widget.cost == 700
    widget.positive.value = "good"
    assert widget.confusion.to_numpy().tolist() == [[700, 0], [300, 0]] and widget.cost == 300
    widget.threshold.value, widget.miss_cost.value = 0.7, 5
    assert widget.cost == 5 * widget.confusion.loc["good", "bad"] + widget.confusion.loc["bad", "good"]
    assert widget.error == ""


def test_any_model_a_lone_class_and_nothing_flagged():
    widget = dt.widgets.DecisionThreshold([[i] for i in range(11)], ["a", "b"] * 5 + ["<c>"], DummyClassifier())
    assert widget.confusion.to_numpy().tolist() == [[0, 1], [0, 10]]
    assert "Precision is undefined" in widget.view.value and "not &lt;c&gt;" in widget.view.value
    with pytest.raises(ValueError, match="at least two"):
        dt.widgets.DecisionThreshold([[1], [2]], ["a", "a"])
