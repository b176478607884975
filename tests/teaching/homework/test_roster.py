import openpyxl
import pytest

from dtlearn.teaching.homework.roster import Student, read_roster

ANN, BO = Student("Ann Ng", "007", "a@example.org"), Student("Bö Roy", "012", "b@example.org")


def read(tmp_path, text, saved_as="utf-8", **options):
    (tmp_path / "roster.csv").write_bytes(text.encode(saved_as))
    return read_roster(tmp_path / "roster.csv", **options)


@pytest.mark.parametrize(
    "text",
    [
        "name,id,email\nAnn Ng,007,a@example.org\nBö Roy,012,b@example.org",
        "\ufeffsep=;\r\nE-mail;Student No.;Full name\r\na@example.org;007; Ann  Ng \r\n;;\r\nb@example.org;012;Bö Roy",
        "Students\n\nSurname\tFirst name\tID number\tEmail address\tGroup\nNg\tAnn\t007\ta@example.org\t1\n"
        "Roy\tBo\u0308\t012\tb@example.org\t2\n",
        "Nom;Prénom;ID;Mail\nNg;Ann;007;a@example.org\nRoy;Bö;012;b@example.org",
        "Student,ID,SIS User ID,Email\n    Points Possible,,,\nAnn Ng,1,007,a@example.org\nBö Roy,2,012,b@example.org\n"
        '"Student, Test",3,,',
    ],
)
def test_rosters_as_they_are_exported(tmp_path, text):
    assert read(tmp_path, text) == [ANN, BO]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann\nNA\n\nAnn\n", ["Ann", "NA", "Ann"]),
        ("Name\nNg, Ann\nRoy, Bo\nCher\n", ["Ng, Ann", "Roy, Bo", "Cher"]),
        ("Ann\nSid\nCount Bo\n", ["Ann", "Sid", "Count Bo"]),
        ("Students\nName\nAnn\n", ["Ann"]),
        ("Name,Surname\nLeena,Lee\nBo Roy,Roy\n", ["Leena Lee", "Bo Roy"]),
        ('"Ng, Ann"\n"Roy, Bo"\n', ["Ng, Ann", "Roy, Bo"]),
        ("first name,last name\nCher,\n,Roy\nLee,Lee", ["Cher", "Roy", "Lee Lee"]),
    ],
)
def test_lists_of_names(tmp_path, text, names):
    assert [student.name for student in read(tmp_path, text)] == names


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Class list"], [], ["Name", "ID"], ["Ann Ng", 20270001]):
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert read_roster(tmp_path / "roster.xlsx") == [Student("Ann Ng", "20270001")]


def test_other_encodings_are_named_not_guessed(tmp_path):
    with pytest.raises(ValueError, match="--encoding"):
        read(tmp_path, "Bö Roy", "cp1252")
    assert read(tmp_path, "Bö Roy", "cp1252", encoding="cp1252") == [Student("Bö Roy")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann,007\nBo,012", "Row 1 .* no heading says which is the name"),
        ("name,id\nNg, Ann,007", "Row 2.* more cells"),
        ("name,id\nAnn,007\nBo,012\nAnn,007", "Rows 2 and 4 both have '007'"),
        ("name,group\nAnn,1\n,2", "Row 3 has no name"),
        ("name,id\nAnn,7\nTotal,1", "Row 3 looks like a total"),
        ("x" * 201, "over 200 characters"),
    ],
)
def test_doubtful_rosters_are_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)
