"""Upload a file and get its report."""

import io
import re
from functools import lru_cache, partial
from typing import Any

import ipywidgets as ipw
import pandas as pd

from ..data.reading import read_table
from ..data.reading.source import ENCODINGS
from ..display.tree_picture import tree_drawing
from ..reporting import Report, report
from .base import WIDTH, Html, Part, Widget, menu, show

REMEMBERED = 8
# Where the report names an option, the widget has a control.
CONTROLS = {
    r"pass keep= \(--keep\)": "choose it under Column and press Use it",
    r"pass leave_out=.*? \(--leave-out\)": "choose it under Column and press Leave it out",
    r"pass task=\S+ or --task regression": "predict it as a quantity",
    r"pass task=\S+ or --task classification": "predict it as a class",
}


class TreeFromFile(Widget):
    """`read_table` and `report` behind an upload button. It starts on `X` and `y` if they are given.

    `uploaded` is the whole table as it was read, and `report` its current report.
    """

    def __init__(self, X: Any = None, y: Any = None) -> None:
        super().__init__("A tree from your file", X, y, help="Upload a CSV, TSV or .xlsx file of up to 10 MB.")
        self.uploaded = pd.DataFrame() if X is None else self.table
        self.report: Report | None = None
        self._choices: dict[Any, bool] = {}  # the columns that the user put in or took out

        upload = ipw.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Upload a file", layout={"width": "auto"})
        self.upload = self.watch(upload, self._open)
        self.target = self.dropdown("Predict", [], action=self._grow)
        tasks = {"whatever fits": "", "a class": "classification", "a quantity": "regression"}
        self.task = self.dropdown("as", tasks, action=self._grow)
        self.column = self.dropdown("Column", [])
        self.switch = self.button("Leave it out", self._switch)

        self.encoding = self.dropdown("encoding", ENCODINGS, action=self._read)
        self.decimal = self.dropdown("decimal", {"automatic": "", "point": ".", "comma": ","}, action=self._read)
        self.dayfirst = self.dropdown("dayfirst", {"automatic": "", "True": True, "False": False}, action=self._read)
        self.sheet = self.textbox("sheet", action=self._read)
        self.text = self.textbox("text (columns, with ; between)", action=self._read)
        self._reading = self.row(self.encoding, self.decimal, self.dayfirst, self.sheet, self.text)
        show(self._reading, False)  # until there is a file to read

        self.start([self.upload, self.target, self.task], [self.column, self.switch], self._reading)
        if X is not None:
            self.update(self._offer_columns)

    def render(self) -> list[Part]:
        if self.report is None:
            return [] if self.upload.value or not self.uploaded.empty else ["No file yet."]
        self.switch.description = "Use it" if self.column.value in self.report.left_out else "Leave it out"
        return self._shown

    def still_parts(self) -> list[Part]:
        return self.parts[:2]

    def _open(self) -> None:
        """Start afresh: the options that suited the last file could misread this one."""
        self.encoding.index = self.decimal.index = self.dayfirst.index = self.task.index = 0
        self.sheet.value = self.text.value = ""
        show(self._reading, True)
        self._read()

    def _read(self) -> None:
        if not self.upload.value:
            raise ValueError("Upload a file first.")
        # Whatever goes wrong next, the last file's tree must not pass for this one's.
        self.uploaded = pd.DataFrame()
        self.target.options = self.column.options = []
        self._forget()
        self.uploaded = read_table(
            io.BytesIO(self.upload.value[0]["content"]),
            encoding=self.encoding.value,
            sheet=self.sheet.value.strip() or None,
            decimal=self.decimal.value or None,
            dayfirst=None if self.dayfirst.value == "" else self.dayfirst.value,
            text=[name.strip() for name in self.text.value.split(";") if name.strip()],
        )
        self._offer_columns()

    def _offer_columns(self) -> None:
        self._choices = {}
        # People go back and forth between a few choices.
        self._remembered = lru_cache(REMEMBERED)(partial(_report_and_view, self.uploaded))
        self.target.options = self.column.options = menu(self.uploaded.columns)
        self.target.index, self.column.index = self.uploaded.shape[1] - 1, 0
        self._grow()

    def _switch(self) -> None:
        name = self.column.value
        if name is not None and name == self.target.value:
            raise ValueError(f"{name!r} is the column to predict. Choose another to leave out.")
        self._choices[name] = name in self.report.left_out if self.report else not self._choices.get(name, False)
        self._grow()

    def _grow(self) -> None:
        if self.uploaded.empty:
            raise ValueError("Upload a file first.")
        self._forget()
        choices = {name: use for name, use in self._choices.items() if name in self.uploaded}
        choices.pop(self.target.value, None)
        keep = frozenset(name for name, use in choices.items() if use)
        found, self._shown = self._remembered(
            self.target.value, self.task.value or None, keep, frozenset(choices) - keep
        )
        self.report, self.X, self.y, self.model = found, found.X, found.y, found.model

    def _forget(self) -> None:
        self.X, self.y = pd.DataFrame(), pd.Series()
        self.report, self.model, self.parts = None, None, []
        self.switch.description = "Use it"


def _report_and_view(table: pd.DataFrame, target: Any, task: Any, keep: Any, drop: Any) -> tuple[Report, list[Part]]:
    found = report(table, target, task=task, keep=keep, leave_out=drop)
    summary = found.summary()
    return found, [
        Html(_reworded(summary.to_html()), _reworded(" ".join(b.text().replace("\n", " ") for b in summary.blocks))),
        tree_drawing(found.model, width=WIDTH),
        Html(f"<details><summary>Rules, scores and columns</summary>{found.details().to_html()}</details>"),
    ]


def _reworded(text: str) -> str:
    for option, control in CONTROLS.items():
        text = re.sub(option, control, text)
    return text
