import ipywidgets as ipw
import pandas as pd
import pytest

from dtlearn.display.charts import bar_chart
from dtlearn.widgets.base import Widget


class Sharing(Widget):
    def __init__(self, X, y):
        super().__init__("Sharing", X, y)
        self.renders = 0
        self.people = self.slider("People", 2, 0, 9)
        self.cakes = self.textbox("Cakes", "6")
        self.again = self.button("Start again", self.start_again)
        self.start([self.people, self.cakes, self.again])

    def start_again(self):
        self.people.value, self.cakes.value = 2, "6"

    def render(self):
        self.renders += 1
        if not self.cakes.value.isdigit():
            raise ValueError(f"{self.cakes.value} is not a number.")
        share = int(self.cakes.value) / self.people.value
        return [f"{share:g} each", [bar_chart("Share", {"one": share}), self.rows(marked=[1])]]


@pytest.fixture
def widget():
    X = pd.DataFrame({"n": range(20)}, index=range(100, 120))
    return Sharing(X, pd.Series(["a", "b"] * 10, name="kind"))


def test_a_change_redraws_once_however_many_controls_it_sets(widget):
    widget.people.value = 3
    assert "2 each" in widget.view.value
    widget.cakes.value = "9"
    widget.again.click()
    assert "3 each" in widget.view.value and widget.renders == 4


def test_an_error_shows_as_text_and_the_widget_carries_on(widget):
    widget.cakes.value = "<i>"
    assert widget.error == "<i> is not a number."
    assert "&lt;i&gt;" in widget._message.value and "dt-stale" in widget.view.value
    widget.cakes.value, widget.people.value = "6", 0
    assert widget.error.startswith("ZeroDivisionError")
    widget.people.value = 6
    assert widget.error == widget._message.value == "" and "dt-stale" not in widget.view.value


def test_a_stale_view_stays_dim_until_it_is_drawn_again(widget):
    widget.cakes.value = "many"
    widget.next_page.click()
    assert widget.error and "dt-stale" in widget.view.value


def test_pages_turn_without_rendering(widget):
    widget.next_page.click()
    assert "16 to 20 of 20" in widget.view.value
    widget.previous_page.click()
    assert "1 to 15 of 20" in widget.view.value and widget.renders == 1


def test_the_table_is_a_copy_numbered_afresh():
    X, y = pd.DataFrame({"n": [1, 2]}, index=[7, 9]), pd.Series(["a", "b"], name="kind")
    widget = Sharing(X, y)
    widget.X.iloc[0, 0] = 99
    assert widget.table.to_dict("list") == {"n": [99, 2], "kind": ["a", "b"]} and X["n"].tolist() == [1, 2]


def test_the_bundle_has_a_still_and_stable_text(widget):
    data, _ = widget._repr_mimebundle_()
    assert data["text/plain"] == "<Sharing widget>" and data["image/png"].startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in data
    assert {"3 each", "Share"} <= {text.get_text() for text in widget.figure().axes[0].texts}


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_save(widget, tmp_path, ending, start):
    widget.save(tmp_path / f"picture.{ending}")
    assert (tmp_path / f"picture.{ending}").read_bytes().startswith(start)


def test_closing_frees_every_control():
    before = set(ipw.widgets.widget._instances)
    Sharing([[1], [2]], ["a", "b"]).close()
    assert set(ipw.widgets.widget._instances) <= before
