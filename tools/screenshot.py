"""Photograph a notebook in real JupyterLab, as PNG pages 1280 pixels wide.

Usage: python tools/screenshot.py NN|NOTEBOOK FOLDER [--dark] [--unrun]
"""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path

from tools.browser import PANEL, Notebook, chromium, jupyterlab
from tools.refresh import find_notebook

PAGE_HEIGHT = 1600

# Scrolls to the first cell that is not wholly in view, or onwards through a cell taller than the page.
NEXT_PAGE = f"""() => {{
    const view = {PANEL}.content.outerNode, edge = view.getBoundingClientRect();
    const next = [...view.querySelectorAll('.jp-Cell')].map(cell => cell.getBoundingClientRect())
        .find(cell => cell.bottom > edge.bottom);
    if (next) view.scrollTop += next.top - edge.top > edge.height / 2 ? next.top - edge.top : edge.height - 100;
    return Boolean(next);
}}"""


def pages(notebook: Notebook) -> Iterator[bytes]:
    notebook.page.wait_for_timeout(2000)  # formulas are typeset a moment after everything else
    notebook.page.evaluate(f"{PANEL}.content.outerNode.scrollTop = 0")
    yield notebook.page.screenshot()
    while notebook.page.evaluate(NEXT_PAGE):
        notebook.page.wait_for_timeout(300)
        yield notebook.page.screenshot()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebook", type=find_notebook)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--unrun", action="store_true", help="show the notebook as it is on first opening")
    arguments = parser.parse_args()
    path, folder = arguments.notebook, arguments.folder
    stem = path.stem + "-dark" * arguments.dark + "-unrun" * arguments.unrun
    folder.mkdir(parents=True, exist_ok=True)
    with jupyterlab() as server, chromium() as browser:
        shutil.copyfile(path, server.folder / path.name)
        notebook = Notebook(browser, server, path.name, dark=arguments.dark, height=PAGE_HEIGHT)
        if not arguments.unrun:
            notebook.run_all(allow_errors=True)
        for number, picture in enumerate(pages(notebook), 1):
            page = folder / f"{stem}-{number:02}.png"
            page.write_bytes(picture)
            print(page)


if __name__ == "__main__":
    main()
