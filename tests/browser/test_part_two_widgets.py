"""The widgets of lessons 7, 8 and 10, and a working with awkward names, in real JupyterLab."""

from playwright.sync_api import expect


def test_each_answers_to_its_controls(run_cells):
    notebook = run_cells(
        "import dtlearn as dt\nfrom sklearn.datasets import load_iris\n"
        "X, y = load_iris(return_X_y=True)\ndt.widgets.ThresholdExplorer(X, y)",
        "dt.widgets.PruningExplorer(X, y)",
        'dt.widgets.RegressionExplorer(*dt.datasets.load("cars", return_X_y=True))',
        'dt.explain.entropy(["$5 to $9", "<i>x</i>", r"\\(y\\)"])',
    )
    threshold, pruning, regression = map(notebook.widget, range(3))
    with notebook.changes(threshold):
        threshold.get_by_role("slider").first.press("ArrowRight")
    threshold.get_by_role("button", name="Go to the best").press("Enter")
    expect(threshold).to_contain_text("No threshold gains more")
    pruning.get_by_role("button", name="Pessimistic").press("Enter")
    expect(pruning).to_contain_text("C4.5, with its own pruning")
    regression.get_by_role("slider").first.press("ArrowRight")
    expect(regression).to_contain_text("4 leaves")
    for name in ("$5 to $9", "<i>x</i>", r"\(y\)"):
        expect(threshold.page.get_by_role("cell", name=name)).to_have_text(name)
