"""The widgets of lessons 2, 4 and 5 in real JupyterLab. Lesson 3's is in test_lessons.py."""

from playwright.sync_api import expect


def test_each_answers_to_its_controls(run_cells):
    notebook = run_cells(
        'import dtlearn as dt\nX, y = dt.datasets.load("buys_computer", return_X_y=True)\ndt.widgets.Dice()',
        "dt.widgets.ClassMix(y)",
        "dt.widgets.NameTrap(X, y)",
        "dt.widgets.SubsetPicker(X, y)",
    )
    dice, mix, trap, picker = map(notebook.widget, range(4))
    dice.get_by_role("button", name="Loaded cube").press("Enter")
    expect(dice).to_contain_text("entropy is 1.392 bits")
    mix.get_by_role("slider").last.press("ArrowRight")
    expect(mix).to_contain_text("entropy is 1.231 bits")
    trap.get_by_role("checkbox").last.press("Space")
    expect(trap).to_contain_text("Escaped: age wins")
    picker.get_by_role("checkbox").first.press("Space")
    expect(picker).to_contain_text("this is the Gini index of age")
