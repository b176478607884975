import re

from dtlearn.cli import main
from dtlearn.exercises.lesson_02 import QUIZ


def test_prints_one_right_option_for_each_question(capsys):
    assert main(["answers", "02"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Lesson 2\n")
    assert out.count("RIGHT.") == len(QUIZ)


def test_prints_every_quiz_by_default(capsys):
    main(["answers"])
    assert re.findall(r"(?m)^Lesson (\d+)$", capsys.readouterr().out)[:14] == [str(i) for i in range(1, 15)]


def test_an_unknown_lesson_is_one_line_and_prints_no_answers(capsys):
    assert main(["answers", "2", "entropy"]) == 1
    out, err = capsys.readouterr()
    assert out == "" and "Choose from lessons" in err and err.count("\n") == 1
