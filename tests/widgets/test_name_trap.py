import pandas as pd
import pytest

import dtlearn as dt

SWITCHES = ("names", "rare", "divide", "smooth", "filter", "two_rows")


@pytest.fixture(scope="module")
def trap():
    return dt.widgets.NameTrap(*dt.datasets.load("buys_computer", return_X_y=True))


@pytest.mark.parametrize(
    ("ticked", "copies", "winner", "score"),
    [
        ("", 1, "age", 0.247),
        ("names", 1, "name", 0.940),
        ("names divide", 1, "name", 0.247),
        ("names divide smooth", 1, "name", 0.168),
        ("names divide smooth filter", 1, "name", 0.168),
        ("names divide filter two_rows", 1, "age", 0.156),
        ("names divide", 4, "name", 0.162),
        ("names divide", 5, "age", 0.156),
        ("names divide filter", 5, "name", 0.153),
        ("rare", 1, "age", 0.247),
        ("rare divide", 1, "left_handed", 0.305),
        ("rare divide smooth", 1, "age", 0.092),
        ("rare divide filter", 1, "age", 0.156),
        ("rare divide two_rows", 1, "age", 0.156),
        ("names rare two_rows", 1, "age", 0.247),
    ],
)
def test_what_the_lesson_says(trap, ticked, copies, winner, score):
    trap.copies.value = copies
    for switch in SWITCHES:
        getattr(trap, switch).value = switch in ticked.split()
    assert (trap.error, trap.winner, trap.model.tree_.root.attribute) == ("", winner, winner)
    assert trap.scores.loc[winner, "score"] == pytest.approx(score, abs=5e-4)
    assert len(trap.table) == 14 * copies and ("Trapped" in trap.view.value) == (winner != "age")


def test_a_table_with_its_own_name_column_numbers_and_blanks():
    X = pd.DataFrame({"name": ["a", "b", "c"], "size": [1.5, None, 2.5]})
    trap = dt.widgets.NameTrap(X, ["x", "y", "y"])
    assert list(trap.X) == ["new_name", "name", "size"] and list(X) == ["name", "size"]
    assert "ties with name" in trap.view.value
    trap.two_rows.value = trap.filter.value = True
    assert trap.winner is None and trap.model.get_n_leaves() == 1 and "Every attribute is barred" in trap.view.value
