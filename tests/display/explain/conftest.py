"""A reader with a calculator: it sees only the printed text of a working, and redoes every sum in it."""

import math
import re

import pytest

NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[-+]\d+)?")


def as_python(step):
    """The step as an expression, or None if it holds a symbol or a gap."""
    step = re.sub(r"(?<=\d),(?=\d{3})", "", step)
    for printed, python in zip("−×²^√[]", ["-", "*", "**2", "**", "sqrt", "(", ")"], strict=True):
        step = step.replace(printed, python)
    step = re.sub(r"(?<=\d) log₂", " * log2", step).replace("log₂", "log2")
    rest, numbers = NUMBER.subn("", re.sub("log2|sqrt", "", step))
    return step if numbers and re.fullmatch(r"[-+*/() ]*", rest) else None


def evaluate(expression):
    """Its value, and how far the rounding of its printed decimals could have moved that."""

    def value(text):
        return eval(text, {"log2": math.log2, "sqrt": math.sqrt})

    result, slack = value(expression), 1e-9
    for number in NUMBER.finditer(expression):
        if "." in number[0]:
            digits, _, exponent = number[0].partition("e")
            half = 0.5 * 10.0 ** (int(exponent or 0) - max(3, len(digits.partition(".")[2])))
            nudged = f"{expression[: number.start()]}{float(number[0]) + half}{expression[number.end() :]}"
            slack += abs(value(nudged) - result)
    return result, slack


def redo_sums(working):
    """Assert that the numeric steps of each chain of equals signs agree. Returns how many were compared."""
    compared = 0
    lines = [line for line in re.sub(r"\n += ", " = ", str(working)).splitlines() if line.startswith("  ")]
    for line in re.split(r"  +", "".join(lines)):  # a formula, or a cell of a table
        values = [evaluate(step) for step in map(as_python, line.split(" = ")) if step]
        for (first, slack), (second, more) in zip(values, values[1:], strict=False):
            assert abs(first - second) <= 1.05 * (slack + more) + (5e-4 if second == round(second) else 0), line
            compared += 1
    return compared


@pytest.fixture
def redo():
    return redo_sums


@pytest.fixture
def words():
    """The printed text on one line, so that wrapping does not matter."""
    return lambda working: " ".join(str(working).split())
