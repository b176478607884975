"""The authors' tools, and the strictness of nbval as it is set up here."""

import re
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import get_sanitize_patterns

from tools import bench
from tools.browser import write_notebook
from tools.refresh import refresh

WIDGET_WITH_STILL = """
from IPython.display import display
view = {"model_id": __import__("uuid").uuid4().hex, "version_major": 2, "version_minor": 0}
display({"application/vnd.jupyter.widget-view+json": view, "text/html": "<b>still</b>"}, raw=True)
"""


def test_refreshing_stores_outputs_and_nothing_that_varies(tmp_path):
    paths = [tmp_path / "a.ipynb", tmp_path / "b.ipynb"]
    for path in paths:
        write_notebook(path, ["print( 6*7 )", WIDGET_WITH_STILL])
        refresh(path)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    first, second = nbformat.read(paths[0], as_version=4).cells
    assert (first.source, first.outputs[0].text) == ("print(6 * 7)", "42\n")
    assert second.outputs[0].data == {"text/html": "<b>still</b>"}


def sanitise(text):
    for pattern, replacement in get_sanitize_patterns(
        Path(__file__).with_name("nbval.cfg").read_text(encoding="utf-8")
    ):
        text = re.sub(pattern, replacement, text)
    return text


def test_the_sanitiser_hides_the_name_of_the_text_dtype_and_no_result():
    assert sanitise("Name: age, dtype: object") == sanitise("Name: age, dtype: str")
    assert sanitise("Index(['a'], dtype='object')") == sanitise("Index(['a'], dtype='str')")
    results = "Gain(age) = 0.247, 14 rows, object, str, dtype: float64"
    assert sanitise(results) == results


@pytest.fixture
def benchmarks(tmp_path, monkeypatch):
    (tmp_path / "bench_bad.py").write_text("raise SystemExit(1)", encoding="utf-8")
    (tmp_path / "bench_good.py").write_text("import os; print('threads', os.environ['OMP_NUM_THREADS'])", "utf-8")
    monkeypatch.setattr(bench, "FOLDER", tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "8")


def test_benchmarks_run_on_one_thread_and_a_failure_stops_no_other(benchmarks, capfd):
    assert bench.main([]) == "Failed: bad"
    assert "threads 1" in capfd.readouterr().out


def test_benchmarks_are_chosen_by_name(benchmarks):
    assert bench.main(["good"]) == 0
    assert "Choose from: bad, good" in bench.main(["other"])
