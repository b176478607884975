"""A student types into their sheet in JupyterLab, and the saved file is marked."""

import shutil

from dtlearn.teaching import make_sheets, mark
from dtlearn.teaching.homework.pages import right_answer
from tools.browser import PANEL


def test_a_sheet_filled_in_and_saved_gets_its_marks(open_notebook, server, tmp_path):
    (sheet,) = make_sheets(["$a$ *Bo* <i>x</i> $b$"], tmp_path, topics=["entropy", "tree"], seed=1).sheets
    entropy, tree = map(right_answer, sheet.parts)
    shutil.copy(tmp_path / "handouts" / f"{sheet.file}.ipynb", server.folder / "homework.ipynb")
    notebook = open_notebook("homework.ipynb")
    assert sheet.name in notebook.cells.first.inner_text()

    keyboard = notebook.page.keyboard
    notebook.page.locator(".jp-CodeCell .cm-content", has_text="q1a").click()
    for key in ["Home", *["ArrowRight"] * len('q1a = "')]:
        keyboard.press(key)
    keyboard.type(entropy.replace(".", ","))
    notebook.page.locator(".jp-CodeCell .cm-content", has_text="q2a").locator(".cm-line").nth(2).click()
    keyboard.type(tree)
    notebook.run_all()
    notebook.page.evaluate(f"{PANEL}.context.save()")

    assert mark(tmp_path, server.folder / "homework.ipynb").scripts[sheet.code].total == 5
