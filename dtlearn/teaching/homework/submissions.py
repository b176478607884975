"""Gather what came back: notebooks, a zip of them, or a form's spreadsheet. One bad file never stops the rest."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...data.reading.cells import quote
from ...data.reading.source import read_bytes
from .key import Key
from .notebook import read_notebook
from .roster import Student, find_identity, squeezed, student_in
from .spreadsheet import TOP_ROWS, check_size, read_rows

SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls")
LABEL = re.compile(r"(?:q\d+_)?(?:q|question|answer|part)?[ .]*(\d+)[ ._(-]?\(?([a-z])(?![a-z\d])")
FORM_EXTRAS = ("[score]", "[feedback]")  # Google Forms adds these columns to each question of a quiz


@dataclass
class Submission:
    source: str  # a file, or a row of one
    code: str = ""
    student: Student = Student()
    answers: dict[str, str] = field(default_factory=dict)  # by label; none is blank
    damage: str = ""  # why it could not be read


@dataclass
class Reader:
    key: Key
    encoding: str = "utf-8"
    sheet: str | None = None

    def __post_init__(self) -> None:
        self.kinds = {part.label: part.kind for part in self.key.sheets[0].parts}
        self.codes = {squeezed(sheet.code) for sheet in self.key.sheets}

    def gather(self, path: Path, leave_out: set[Path]) -> Iterator[Submission]:
        """A spreadsheet named on its own must be readable, since it holds the whole class."""
        if path.is_dir():
            for file in sorted(path.rglob("*")):
                name = file.relative_to(path).as_posix()
                if file.is_file() and not _is_litter(name) and leave_out.isdisjoint([file, *file.parents]):
                    yield from self._file(file, name)
        elif path.suffix.lower() in (".ipynb", ".zip") and path.exists():
            yield from self._file(path, path.name)
        else:
            yield from self._spreadsheet(path, path.name)

    def _file(self, path: Path, name: str) -> Iterator[Submission]:
        try:
            if path.suffix.lower() in SPREADSHEETS:
                yield from self._spreadsheet(path, name)
            elif path.suffix.lower() == ".zip":
                yield from self._zip(path, name)
            else:
                _check_notebook(name, path.stat().st_size)
                yield self._notebook(read_bytes(path), name)
        except (ValueError, OSError, zipfile.BadZipFile) as error:
            yield Submission(name, damage=getattr(error, "strerror", None) or str(error))

    def _zip(self, path: Path, name: str) -> Iterator[Submission]:
        """Read in memory. Nothing is unpacked to disk."""
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                if member.is_dir() or _is_litter(member.filename):
                    continue
                source = f"{name}/{member.filename}"
                try:
                    _check_notebook(member.filename, member.file_size)
                    with archive.open(member) as file:
                        yield self._notebook(file.read(member.file_size), source)
                except (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
                    yield Submission(source, damage=str(error))

    def _notebook(self, content: bytes, source: str) -> Submission:
        found = read_notebook(content, [label for label, kind in self.kinds.items() if kind == "tree"])
        answers = {label: found[label] for label in self.kinds if label in found}
        return Submission(source, found["sheet"], Student(found.get("name", "")), answers)

    def _spreadsheet(self, path: Path, name: str) -> Iterator[Submission]:
        rows = read_rows(path, self.encoding, self.sheet)
        n_labels = [len(self.kinds.keys() & set(map(_label, cells))) for _, cells in rows[:TOP_ROWS]]
        if not any(n_labels):
            raise ValueError(f"No row of headings names the parts ({', '.join(self.kinds)}). See form.csv.")
        (_, header), *rows = rows[n_labels.index(max(n_labels)) :]
        columns = self._answer_columns(header)
        about = ["" if i in columns.values() else heading for i, heading in enumerate(header)]
        identity, code_column = find_identity(about), self._code_column(about, [cells for _, cells in rows])
        if code_column is not None or "starttime" in map(squeezed, header):  # a form's own ID counts the responses
            identity["id"] = [i for i in identity.get("id", []) if squeezed(header[i]) != "id"]
        if code_column is None and not any(identity.values()):
            raise ValueError("No column says whose answers these are. Add one headed Sheet code, Name, ID or Email.")
        n_needed = max(columns.values()) + 1
        for number, cells in rows:
            if cells == header:  # two exports, one below the other
                continue
            code = cells[code_column] if code_column is not None and code_column < len(cells) else ""
            submission = Submission(f"{name}, row {number}", code, student_in(cells, identity))
            if len(cells) < n_needed or any(cells[len(header) :]):
                submission.damage = (
                    f"The row has {len(cells)} cells for {len(header)} headings, so answers may be under the wrong "
                    "ones. Give each blank its separator, and put quotes around an answer that holds one."
                )
            else:
                submission.answers = {label: cells[i] for label, i in columns.items() if cells[i]}
            yield submission

    def _answer_columns(self, header: list[str]) -> dict[str, int]:
        columns: dict[str, int] = {}
        for i, heading in enumerate(header):
            if (label := _label(heading)) in self.kinds and columns.setdefault(label, i) != i:
                raise ValueError(
                    f"Two columns are for part {label}: {quote(header[columns[label]])}, {quote(heading)}."
                )
        if absent := [label for label in self.kinds if label not in columns]:
            raise ValueError(f"There is no column for {', '.join(absent)}. Start each heading with its part's label.")
        return columns

    def _code_column(self, header: list[str], rows: list[list[str]]) -> int | None:
        """Known by what it holds, so that its heading may be in any language."""
        held = [sum(squeezed(row[i]) in self.codes for row in rows if i < len(row)) for i in range(len(header))]
        if any(held):
            return held.index(max(held))
        return next((i for i, heading in enumerate(header) if re.search("sheet|^code$", squeezed(heading))), None)


def _label(heading: str) -> str:
    """2b, from a heading such as "2b", "Q2(b)" or "2b. The first gain"."""
    found = LABEL.match(heading.lower())
    return found[1] + found[2] if found and not heading.lower().endswith(FORM_EXTRAS) else ""


def _is_litter(name: str) -> bool:
    """What Jupyter, macOS, Windows and Excel leave beside people's files."""
    return any(
        part != ".." and (part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini"))
        for part in PurePosixPath(name).parts
    )


def _check_notebook(name: str, size: int) -> None:
    if not re.search(r"\.ipynb(\.(txt|json))?$", name.lower()):  # browsers and mail add these endings
        raise ValueError("The file is not a notebook (.ipynb).")
    check_size(size)
