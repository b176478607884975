import pytest

import dtlearn as dt


def test_each_fold_tests_once():
    labels = dt.plots.folds(4).axes[0].texts
    assert len(labels) == 16
    assert [label.get_position() for label in labels if label.get_text() == "test"] == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_equal_scores_do_not_hide_each_other():
    dots, mean = dt.plots.score_spread({"tree": [0.6, 0.6, 0.9]}, baseline=0.5).axes[0].collections
    assert dots.get_offsets()[:, 0].tolist() == [0.6, 0.6, 0.9]
    assert dots.get_offsets()[0, 1] != dots.get_offsets()[1, 1]
    assert mean.get_segments()[0][0, 0] == pytest.approx(0.7)
