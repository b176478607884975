"""The widgets of lessons 12 to 14."""

from playwright.sync_api import expect


def test_ensembles_costs_and_the_gallery(run_cells):
    notebook = run_cells(
        "import dtlearn as dt\ntrees = dt.widgets.EnsembleExplorer(*dt.datasets.shape('wave', 200))\ntrees",
        "costs = dt.widgets.CostExplorer(*dt.datasets.load('credit', return_X_y=True))\ncosts",
        "gallery = dt.widgets.ClassifierGallery()\ngallery",
    )
    trees, costs, gallery = map(notebook.widget, range(3))
    trees.get_by_role("button", name="Boosting").click()
    trees.get_by_role("slider").press("ArrowRight")
    expect(trees).to_contain_text("Boosting with 2 trees")

    costs.get_by_role("slider").first.press("ArrowRight")
    expect(costs).to_contain_text("the cost is 2 ×")

    with notebook.changes(gallery):
        gallery.get_by_label("Shape").select_option("box")
    expect(gallery).to_contain_text("test rows: tree")
    assert notebook.evaluate("len(trees.model.estimators_), costs.model.costs") == "(2, {('bad', 'good'): 2})"
