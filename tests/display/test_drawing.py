import random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from dtlearn.display.charts import Chart, bar_chart, mix_chart
from dtlearn.display.drawing import Box, Dots, Drawing, Label, Lines, Paint, beside, wrap
from dtlearn.display.style import ACCENT, text_width
from dtlearn.display.table import Table, cell_text

AWKWARD = '<b>"a" & $x$ \\(y\\) 好'


def shapes(drawing, kind):
    return [shape for *_, shape in drawing.placed_shapes() if isinstance(shape, kind)]


def texts(drawing):
    return [label.text for label in shapes(drawing, Label)]


def test_svg_keeps_text_as_text():
    svg = Drawing(99, 20, AWKWARD, [Label(0, 10, AWKWARD + "\x00")]).svg()
    assert "".join(ElementTree.fromstring(svg).itertext()).strip() == AWKWARD
    assert "$x$" not in svg.partition("<text")[2]


def test_placed_and_shrunk_shapes_land_where_they_should():
    red = Drawing(80, 80, shapes=[Box(40, 40, 40, 40, Paint("#ff0000"))])
    red.shrink_to(40)
    whole = beside([Drawing(60, 40), red], gap=0)
    canvas = FigureCanvasAgg(whole.figure())
    canvas.draw()
    rows, columns = np.nonzero(np.asarray(canvas.buffer_rgba())[:, :, 1] < 128)
    assert np.array([columns.min(), columns.max(), rows.min(), rows.max()]) / 1.5 == pytest.approx(
        [80, 100, 20, 40], abs=1
    )
    assert 'transform="translate(60.0 0.0) scale(0.5)"' in whole.svg()


def test_wrapping_fits_the_width_and_loses_nothing_without_saying_so():
    chance = random.Random(0)
    for _ in range(300):
        text = "".join(chance.choices("aiW_ -好", k=chance.randrange(60)))
        lines = wrap(text, 80, 12)
        assert len(lines) <= 3 and all(text_width(line, 12) <= 80 for line in lines)
        assert lines[-1].endswith("…") or "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert wrap("physician_fee_freeze", 100, 12) == ["physician_fee_", "freeze"]


def test_bars_are_in_proportion_and_the_best_stands_out():
    chart = bar_chart("Gain", {"a": 0.5, "b": 0.125, "c": np.nan}, best=["a"])
    a, b, c = shapes(chart, Box)
    assert (a.width / b.width, c.width, a.paint.fill) == (4, 0, ACCENT)
    assert {"0.500", "0.125", "–"} <= set(texts(chart))


def test_of_many_bars_the_longest_are_kept_and_the_rest_counted():
    shown = texts(bar_chart("Gain", {f"x{i}": i for i in range(1000)}, best=["x0"]))
    assert {"x0", "x999", "and 984 more"} <= set(shown) and "x1" not in shown


def test_a_mix_is_divided_by_its_counts():
    counts = pd.DataFrame({"no": [3, 0], "yes": [1, 2]}, index=["p", "q"])
    widths = [box.width for box in shapes(mix_chart("Mix", counts, {"no": "#111111", "yes": "#222222"}), Box)[:3]]
    assert np.divide(widths, widths[1]) == pytest.approx([3, 1, 2])


def test_points_are_placed_by_the_axes_and_blanks_left_out():
    chart = Chart("t", "x", "y", (0, 10), (0, 1))
    chart.dots([0, 10, 10, np.nan], [0, 1, 1, 0.5])
    expected = np.array([[chart.left, chart.bottom], [chart.right, chart.top]])
    assert shapes(chart, Dots)[-1].centres == pytest.approx(expected, abs=0.5)


def test_regions_cover_the_cells_of_their_class():
    chart = Chart("t", "x", "y", (0, 8), (0, 8))
    x, y = chart.grid(8).T
    chart.regions((x < 2) & (y > 4), {True: "#123456"})
    corners = np.concatenate(shapes(chart, Lines)[-1].runs)
    assert [*corners.min(axis=0), *corners.max(axis=0)] == pytest.approx(
        [chart.left, chart.top, chart.left + (chart.right - chart.left) / 4, (chart.top + chart.bottom) / 2]
    )


@pytest.mark.parametrize("x", [[5, 5, 5], [np.nan], [1e-12, 3e-12], [1e18, 2e18], [1e6, 1e6 + 0.001]])
def test_any_range_gets_distinct_ticks(x):
    chart = Chart("t", "x", "y", x, (0, 1))
    ticks = [label.text for label in shapes(chart, Label) if label.y == chart.bottom + 13]
    assert len(set(ticks)) == len(ticks) >= 2


def test_a_table_shows_one_page_as_written():
    table = Table(pd.DataFrame({AWKWARD: [f"v{i}." for i in range(40)]}), marked=[16])
    page = table.html(1)
    assert "16 to 30 of 40" in page and "v15." in page and "v30." not in page and "v14." not in page
    assert page.count("dt-marked") == 1 and "$x$" not in page and "&lt;b&gt;" in page
    assert "v39." in texts(table.drawing(2))


def test_cells_read_naturally():
    cells = [3.0, 0.1 + 0.2, None, pd.NA, pd.Timestamp("2024-03-01"), "007", True]
    assert [cell_text(cell) for cell in cells] == ["3", "0.3", "?", "?", "2024-03-01", "007", "True"]
