"""Who is in the class? Rosters and forms name their columns alike, so both find them here."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ...data.reading.cells import quote
from ...display.text import one_line
from .spreadsheet import TOP_ROWS, Row, read_rows

LONGEST_NAME = 200

# Headings, once their spaces and punctuation are gone. Where several columns fit, the earliest pattern wins.
HEADINGS = {
    "first": ["(student)?(first|given|fore)names?|first|vorname|prénom|voornaam"],
    "last": ["(student)?(last|family|sur)names?|last|nachname|nomdefamille|apellidos?|cognome|achternaam"],
    "name": [
        "(whatis)?(your|students?)?(full)?names?|nom|nombre|nome|naam|姓名|氏名|名前|이름|имя|фио|الاسم",
        "students?|pupils?|learners?|participants?",
    ],
    "id": [
        "(your)?(student|candidate|matriculation|registration|roll|sisuser)(id|number|no|nr)|idnumber|orgdefinedid"
        "|matrikelnummer|学号",
        "id",
        "username|userid|login|sisloginid",
    ],
    "email": ["(your|student)?e?mail(address|adresse)?"],
}
NOT_STUDENTS = {"points possible", "student, test"}  # rows that Canvas adds


@dataclass(frozen=True)
class Student:
    name: str = ""
    id: str = ""
    email: str = ""


def squeezed(text: str) -> str:
    """Only the letters and digits, in lower case."""
    return "".join(filter(is_word_character, unicodedata.normalize("NFKC", text).casefold()))


def is_word_character(character: str) -> bool:
    """A letter, a digit, or one of the marks that scripts such as Devanagari write vowels with."""
    return unicodedata.category(character)[0] in "LMN"


def find_identity(header: list[str]) -> dict[str, list[int]]:
    """The columns that may hold each thing in HEADINGS, likeliest first."""
    headings = [squeezed(cell) for cell in header]
    found = {
        what: [i for pattern in patterns for i, heading in enumerate(headings) if re.fullmatch(pattern, heading)]
        for what, patterns in HEADINGS.items()
    }
    return {what: columns for what, columns in found.items() if columns}


def student_in(cells: list[str], identity: dict[str, list[int]]) -> Student:
    def read(what: str) -> str:
        filled = (cells[i] for i in identity.get(what, []) if i < len(cells) and cells[i])
        return " ".join(one_line(next(filled, "")).split())

    first, last, name = read("first"), read("last"), read("name")
    if first and last:
        name = f"{first} {last}"
    elif not set(f"{first} {last}".split()) <= set(name.replace(",", " ").split()):
        name = f"{first} {name} {last}".strip()  # as in "Prénom, Nom" and in "Name, Surname"
    return Student(name, read("id"), read("email"))


def read_roster(path: Path, encoding: str = "utf-8", sheet: str | None = None) -> list[Student]:
    """The students of a spreadsheet with headings, or of a plain list with a name on each line."""
    rows = read_rows(path, encoding, sheet)
    header, rows = _split_header(rows)
    identity, students = find_identity(header), []
    for number, cells in rows:
        if len(header) == 1:
            cells = [", ".join(filter(None, cells))]  # the comma of "Lovelace, Ada" is part of the name
        elif any(cells[len(header) :]):
            raise ValueError(
                f"Row {number}, which starts with {quote(cells[0])}, has more cells than there are headings. "
                "Put quotes around a name that holds a comma."
            )
        student = student_in(cells, identity)
        if cells != header and student.name.casefold() not in NOT_STUDENTS:
            students.append((number, student))
    _check(students)
    return [student for _, student in students]


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header is the row near the top with the most known headings. A plain list needs none."""
    known = [len(find_identity(cells)) for _, cells in rows[:TOP_ROWS]]
    if any(known):
        at = known.index(max(known))
        at += known[at + 1 : at + 2] == [known[at]]  # the title "Students" above the heading "Name"
        return rows[at][1], rows[at + 1 :]
    for number, cells in rows:
        if len(list(filter(None, cells))) > 1:
            raise ValueError(
                f"Row {number} has several cells ({', '.join(map(quote, cells[:4]))}), and no heading says which is "
                "the name. Put a row of headings on top: name (or first name and last name), and id or email if any."
            )
    return ["name"], rows


def _check(students: list[tuple[int, Student]]) -> None:
    """Equal names are two people, but equal IDs are one person listed twice."""
    first_row: dict[str, int] = {}
    for number, student in students:
        if student == Student():
            raise ValueError(f"Row {number} has no name, ID or email. Fill one in, or delete the row.")
        if re.fullmatch(r"total\b[\W\d]*", (student.name or student.id).casefold()):
            raise ValueError(f"Row {number} looks like a total, not a student. Delete it.")
        if max(map(len, (student.name, student.id, student.email))) > LONGEST_NAME:
            raise ValueError(f"Row {number} has a name, ID or email of over {LONGEST_NAME} characters. Shorten it.")
        mark = student.id or student.email
        if squeezed(mark) and first_row.setdefault(mark.casefold(), number) != number:
            raise ValueError(
                f"Rows {first_row[mark.casefold()]} and {number} both have {quote(mark)}. List each student once."
            )
