import pytest

import dtlearn as dt

PENGUINS = dt.datasets.load("penguins").dropna(subset=["bill_length_mm"]).reset_index(drop=True)
X, y = PENGUINS[["flipper_length_mm", "bill_length_mm"]], PENGUINS["species"]


def test_noise_mislabels_only_training_rows():
    w = dt.widgets.PruningExplorer(X, y)
    for percent, n_wrong in [(0, 0), (10, 17), (40, 68)]:
        w.noise.value = percent
        wrong = (w.labels != y).to_numpy()
        assert (wrong[~w.is_test].sum(), wrong[w.is_test].sum()) == (n_wrong, 0)
    assert w.y.equals(y)


@pytest.mark.parametrize("depth", [0, 2, 7])
def test_the_depth_limit_gives_the_tree_that_fitting_would(depth):
    w = dt.widgets.PruningExplorer(X, y)
    w.depth.value = depth
    fitted = dt.CARTClassifier(max_depth=depth).fit(X[~w.is_test], w.labels[~w.is_test])
    assert w.model.to_text() == fitted.to_text()
    error = 1 - fitted.score(X[w.is_test], y[w.is_test])
    assert w.curve["test"][depth] == pytest.approx(error)
    assert f"test error {error:.1%}" in w.view.value


@pytest.mark.parametrize("method", ["Reduced-error", "Pessimistic", "Cost-complexity"])
def test_each_kind_of_pruning_undoes_the_noise(method):
    w = dt.widgets.PruningExplorer(X, y)
    leaves, error = w.model.get_n_leaves(), w.test_error
    w.pruning.value = method
    assert w.error == ""
    assert w.model.get_n_leaves() < leaves / 5
    assert w.test_error < error / 2


def test_any_table_works_and_a_tiny_one_is_refused():
    w = dt.widgets.PruningExplorer(*dt.datasets.load("buys_computer", return_X_y=True))
    for _, method in w.pruning.options:
        w.pruning.value = method
        assert w.error == ""
    with pytest.raises(ValueError, match="At least 6"):
        dt.widgets.PruningExplorer(X[:3], y[:3])
