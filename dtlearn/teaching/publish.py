"""The lessons as web pages and slides, through nbconvert. Each file stands alone and needs no network."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import nbformat
import ziamath
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from dtlearn.display.text import escape_markdown
from dtlearn.lessons import REFERENCE_PAGES, lesson_files

FORMULA_SIZE = 100  # pixels to the em, as drawn; the page then sizes a formula in ems, to match its text


def publish(folder: str | Path, lessons: str | Path | None = None, overwrite: bool = False) -> Path:
    """Write a page and a slide deck for each lesson, with its stored outputs, and return the contents page."""
    folder = Path(folder).expanduser()
    sources = lesson_files(Path(lessons).expanduser() if lessons else None)
    if not sources:
        raise ValueError(f"There are no lessons in {lessons}. Their names start with a number, as in 02_entropy.ipynb.")
    references = [path for name in REFERENCE_PAGES if (path := sources[0].with_name(name)).is_file()]
    names = ["index.html", *(path.stem + ending for path in sources for ending in (".html", ".slides.html"))]
    names += [f"{path.stem}.html" for path in references]
    if not overwrite and (taken := [name for name in names if (folder / name).exists()]):
        raise ValueError(f"{folder / taken[0]} already exists. Choose another folder, or add --overwrite.")
    pages = dict(convert(sources, references))  # all of them first, so that a bad notebook leaves nothing half done
    folder.mkdir(parents=True, exist_ok=True)
    for name, html in pages.items():
        (folder / name).write_text(html, encoding="utf-8")
    return folder / "index.html"


def convert(sources: list[Path], references: list[Path]) -> Iterator[tuple[str, str]]:
    """The name and the HTML of each file of the edition."""
    exporter = Exporter(template_name="publishing", extra_template_basedirs=[str(Path(__file__).parent)])
    contents = ["# Decision trees\n", "| Lesson | Slides |", "|:--|:--|"]
    for path, notebook in [(path, read(path)) for path in sources]:
        title = title_of(notebook) or path.stem
        yield f"{path.stem}.html", exporter.export(notebook, title, "lesson", path)
        yield f"{path.stem}.slides.html", exporter.export(notebook, title, "slides", path)
        contents.append(f"| [{escape_markdown(title)}](<{path.stem}.html>) | [Slides](<{path.stem}.slides.html>) |")
    for path in references:
        notebook = page_of(path.read_text(encoding="utf-8"))
        title = title_of(notebook) or path.stem
        yield f"{path.stem}.html", exporter.export(notebook, title, "contents", path)
        contents.append(f"| [{escape_markdown(title)}]({path.stem}.html) | |")
    index = page_of("\n".join(contents))
    yield "index.html", exporter.export(index, "Decision trees", "contents", sources[0].with_name("index"))


def page_of(markdown: str) -> NotebookNode:
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(markdown)])


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} is not a readable notebook. Open it in JupyterLab to see why.") from error


def title_of(notebook: NotebookNode) -> str | None:
    headings = (re.match("# (.+)", cell.source) for cell in notebook.cells if cell.cell_type == "markdown")
    return next((heading[1] for heading in headings if heading), None)


class Exporter(HTMLExporter):
    """nbconvert's HTML exporter, with Markdown rendered by `Renderer`."""

    def export(self, notebook: NotebookNode, title: str, kind: str, path: Path) -> str:
        self.folder = path.parent
        colours = HtmlFormatter(style="default").get_style_defs(".highlight")
        resources = {"title": title, "kind": kind, "stem": path.stem, "code_colours": colours}
        return self.from_notebook_node(notebook, resources)[0]

    def default_filters(self) -> Iterator[tuple[str, Any]]:
        yield from super().default_filters()
        yield "render_markdown", self.render_markdown

    def render_markdown(self, source: str, attachments: dict[str, Any] | None = None) -> str:
        renderer = Renderer(escape=False, embed_images=True, path=str(self.folder), attachments=attachments or {})
        return MarkdownWithMath(renderer=renderer).render(source)


class Renderer(IPythonRenderer):
    """Draws formulas now, where nbconvert would leave them to a script from the web, and links pages to pages."""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if url in REFERENCE_PAGES:
            url = url.removesuffix(".md") + ".html"
        return super().link(text, re.sub(r"^(\d\d_[^/]*)\.ipynb(?=#|$)", r"\1.html", url), title)

    def inline_math(self, body: str) -> str:
        return formula(body, inline=True)

    def block_math(self, body: str) -> str:
        return f'<span class="display">{formula(body, inline=False)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


@lru_cache(maxsize=1024)
def formula(latex: str, inline: bool) -> str:
    """LaTeX as a picture that sits on the line of text and takes its size."""
    try:
        picture = ziamath.Latex(latex, size=FORMULA_SIZE, inline=inline, color="#1c1c1c").svgxml()
    except Exception as error:  # the converter's errors share no base class
        raise ValueError(f"The formula ${latex}$ cannot be drawn. Check its brackets and commands.") from error
    _, top, width, height = (float(number) / FORMULA_SIZE for number in picture.attrib["viewBox"].split())
    style = f"width:{width:.3f}em;vertical-align:{-top - height:.3f}em"
    data = b64encode(ElementTree.tostring(picture)).decode()
    return f'<img class="formula" alt="{escape(latex)}" style="{style}" src="data:image/svg+xml;base64,{data}">'
