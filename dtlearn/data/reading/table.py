"""`read_table`: the steps of reading a file, in order."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..checks import find_column
from . import stray_rows
from .cells import Cells
from .dates import read_dates
from .layout import find_layout, find_separator
from .numbers import is_exact, read_numbers
from .parsing import Column, blanks, parse
from .source import Source, read_bytes, to_utf8
from .words import as_text, read_words
from .workbook import is_workbook, sheet_as_csv


def read_table(
    source: Source,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel (.xlsx) file as a table of numbers, dates and text.

    Empty cells and `?` are missing. Anything ambiguous raises a ValueError that names the row, the column and the
    cure. The options are those cures:

    encoding: of a text file that is not UTF-8, such as "cp1252".
    sheet: the sheet's name, if a workbook has several.
    decimal: "." or ",", if the numbers do not show which (1,234).
    dayfirst: True or False, if the dates do not show which (01/02/2024).
    text: the columns to keep as text, just as they are written.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    content = read_bytes(source)
    if is_workbook(content):
        decimal = decimal or "."
        content = sheet_as_csv(content, sheet, decimal)
        layout = find_layout(content, ",")
    else:
        content = to_utf8(content, encoding)
        layout = find_layout(content, find_separator(content))
    text = [str(find_column(name, layout.names)) for name in ([text] if isinstance(text, str) else text)]

    columns, rows, decimal = parse(content, layout, decimal, text)
    if not len(rows):
        raise ValueError(f"The file has column names in row {layout.header_row}, but no rows of data below them.")
    stray_rows.check_second_header(columns, rows, layout)
    stray_rows.check_header(columns, layout)
    stray_rows.check_units([column for column in columns if isinstance(column, Cells) and column.name not in text])
    stray_rows.check_total_label(columns, text)

    def convert(column: Column) -> np.ndarray:
        if not isinstance(column, Cells):
            return column
        if column.name in text:
            return as_text(column)
        if not column.values:
            return np.full(len(rows), np.nan)
        values = read_dates(column, dayfirst)
        if values is None:
            values = read_numbers(column, decimal, layout.separator)
        return read_words(column) if values is None else values

    converted = {
        name or f"unnamed_{place}": _whole_if_possible(convert(column))
        for place, (name, column) in enumerate(zip(layout.names, columns, strict=True), start=1)
        if name or not blanks(column).all()
    }
    table = pd.DataFrame(converted, copy=False)
    stray_rows.check_last_row(table, rows)
    return table


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    """Classes such as 1, 2 and 5 should not be shown as 1.0, 2.0 and 5.0."""
    if values.dtype.kind == "f" and values[0].is_integer() and (values == np.rint(values)).all() and is_exact(values):
        return values.astype(np.int64)
    return values
