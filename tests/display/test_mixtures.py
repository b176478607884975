import pytest

import dtlearn as dt
from dtlearn.display.drawing import Box, Dots, Label
from dtlearn.display.mixtures import entropy_split, split_diagram, surprise_blocks


def shapes(drawing, kind):
    return [shape for *_, shape in drawing.placed_shapes() if isinstance(shape, kind)]


def test_the_blocks_area_is_the_entropy():
    chart = surprise_blocks([0.5, 0.25, 0.125, 0.125, 0], "abcde", 1.75)
    one_bit = (chart.right - chart.left) * (chart.down(0) - chart.down(1))
    blocks = [shape for shape in chart.shapes if isinstance(shape, Box)]
    assert sum(block.width * block.height for block in blocks) / one_bit == pytest.approx(1.75)


def test_every_row_is_a_dot_before_and_after_the_split():
    X, y = dt.datasets.load("buys_computer", return_X_y=True)
    diagram = split_diagram(entropy_split(X["age"], y), {"no": "red", "yes": "blue"}, "entropy")
    dots = [(shape.paint.fill, len(shape.centres)) for shape in shapes(diagram, Dots)]
    assert dots == [("red", 5), ("blue", 9), ("red", 3), ("blue", 2), ("blue", 4), ("red", 2), ("blue", 3)]
    assert {"entropy 0.940", "entropy 0.971", "entropy 0.000"} <= {label.text for label in shapes(diagram, Label)}


def test_a_huge_split_is_cut_down_and_says_so():
    diagram = split_diagram(entropy_split([f"v{i}" for i in range(3000)], [0, 1] * 1500), {0: "red", 1: "blue"})
    texts = {label.text for label in shapes(diagram, Label)}
    assert {"One dot is up to 20 rows.", "2,985 more branches are not drawn."} <= texts


def test_the_curves_and_the_square_hold_the_right_numbers():
    assert [line.get_ydata().max() for line in dt.plots.impurity_curves().axes[0].lines] == [1, 0.5, 0.5]
    assert "0.375" in dt.plots.gini_square([*"aaab"]).axes[0].get_title()
    names, attribute = dt.plots.ratio_against_rows([*"aabb"], [*"xxyy"], copies=2).axes[0].lines
    assert list(names.get_ydata()) == pytest.approx([1 / 2, 1 / 3]) and list(attribute.get_ydata()) == [1, 1]


def test_the_gap_under_the_curve_is_the_gain():
    hot, outcome = [*"yyyynnnn"], [*"ffwwwwww"]
    panels = dt.plots.gain_on_the_curve(hot, outcome, ["gini", "error_rate"]).axes
    assert [ax.get_title() for ax in panels] == ["Gini falls by 0.125", "Error rate falls by 0.000"]
    assert panels[0].lines[-1].get_xydata().tolist() == [[0.75, 0.25]]


def test_bad_input():
    with pytest.raises(ValueError, match="add up to 1"):
        dt.plots.average_surprise([9, 5])
    with pytest.raises(ValueError, match="two attributes"):
        dt.plots.splits_of(*dt.datasets.load("buys_computer", return_X_y=True))
