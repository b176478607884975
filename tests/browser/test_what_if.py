"""The table editor, fragility and side-by-side widgets, and the look that all widgets share."""

from playwright.sync_api import expect

START = "import dtlearn as dt\nX, y = dt.datasets.load('buys_computer', return_X_y=True)\n"
CLIPPED = """widget => [...widget.querySelectorAll('button, label, .dt-controls, .dt-part')]
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent)"""


def test_table_editor(run_cells):
    notebook = run_cells(START + "w = dt.widgets.TableEditor(X.assign(price=1).iloc[:, [4, 0, 2]], y)\nw")
    widget = notebook.widget()
    price = widget.get_by_title("price of row 2", exact=True)
    price.fill("cheap")
    price.press("Enter")
    expect(widget.get_by_role("alert")).to_contain_text("price holds numbers")
    expect(price).to_have_value("1")

    flip = widget.get_by_title("Flip the class of row 3", exact=True)
    flip.press("Enter")
    expect(widget).to_contain_text("student now beats age at the root")
    expect(flip).to_be_focused()
    expect(widget.get_by_role("alert")).to_have_count(0)
    assert notebook.evaluate("w.model.tree_.root.attribute") == "'student'"
    widget.get_by_role("button", name="Undo").click()
    expect(flip).to_have_text("yes")
    assert widget.evaluate(CLIPPED) == []


def test_fragility_and_side_by_side_in_the_dark(run_cells):
    notebook = run_cells(
        START + "dt.widgets.Fragility(X.rename(columns={'age': '$a$ge'}), y)", "dt.widgets.SideBySide(X, y)", dark=True
    )
    fragility, side_by_side = notebook.widget(0), notebook.widget(1)
    expect(fragility).to_contain_text("The root asks about $a$ge. For 5 of the 14 rows")
    fragility.get_by_role("combobox").select_option("row 13 to no")
    expect(fragility.locator("svg").last).to_contain_text("With row 13 flipped")
    fragility.get_by_role("button", name="Resample").click()
    fragility.get_by_role("button", name="Draw new samples").press("Enter")
    expect(fragility).to_contain_text("of 8 samples")
    expect(fragility.locator("svg text").first).to_have_css("fill", "rgb(255, 255, 255)")

    expect(side_by_side).to_contain_text("first disagree at the root")
    side_by_side.get_by_label("Compare").select_option("ID3 with C4.5")
    expect(side_by_side).to_contain_text("agree at every node")
    assert fragility.evaluate(CLIPPED) == side_by_side.evaluate(CLIPPED) == []
