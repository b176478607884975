import io
from datetime import datetime

import pandas as pd

import dtlearn as dt

SHOP = dt.datasets.load("buys_computer").assign(name=[f"Zoë {i}" for i in range(14)]).iloc[:, [5, 0, 1, 2, 3, 4]]


def upload(widget, content):
    file = {"name": "f", "type": "", "size": len(content), "content": memoryview(content)}
    widget.upload.value = (file | {"last_modified": datetime.now()},)


def test_upload_then_choose_the_target_and_the_columns():
    widget = dt.widgets.TreeFromFile()
    widget.switch.click()
    assert widget.error == "Upload a file first."
    upload(widget, SHOP.to_csv(index=False).encode())
    assert (widget.error, widget.model.tree_.root.attribute, list(widget.report.left_out)) == ("", "age", ["name"])
    assert widget.switch.description == "Use it" and "press Use it" in widget.view.value
    widget.switch.click()
    assert "name" in widget.X
    widget.column.value = "age"
    assert widget.switch.description == "Leave it out"
    widget.switch.click()
    assert "age" not in widget.table and "Left out: age" in widget.view.value
    widget.target.value = "age"
    assert widget.y.name == "age" and "Predicting age" in widget.view.value
    widget.switch.click()
    assert "column to predict" in widget.error
    widget.task.value = "regression"
    assert "needs numbers" in widget.error and widget.model is None
    widget.task.label = "whatever fits"
    assert widget.error == "" and widget.report.task == "classification"


def test_each_message_is_cured_by_its_option_and_the_old_tree_goes():
    widget = dt.widgets.TreeFromFile(*dt.datasets.load("weather", return_X_y=True))
    assert widget.model.tree_.root.attribute == "outlook"
    upload(widget, ("day;size;gene;é\n" + "01/02/2024;1.234;Aa;p\n01/03/2024;2.345;aa;q\n" * 3).encode("cp1252"))
    for option, value in {"encoding": "cp1252", "dayfirst": True, "decimal": ",", "text": "gene"}.items():
        assert f"{option}=" in widget.error and "outlook" not in widget.view.value and widget.model is None
        getattr(widget, option).value = value
    assert widget.error == ""
    assert widget.uploaded.iloc[0].tolist() == [pd.Timestamp(2024, 2, 1), 1234, "Aa", "p"]
    upload(widget, b"day,y\n03/04/2024,p\n")
    assert "dayfirst=" in widget.error  # the last file's answer is not assumed


def test_a_measurement_is_refused_as_a_class_and_a_new_file_is_not_taken_for_the_old():
    widget = dt.widgets.TreeFromFile(*dt.datasets.load("cars", return_X_y=True))
    widget.task.label = "a class"
    assert "is a measurement with 129 values" in widget.error and widget.model is None
    upload(widget, b"weight,mpg\n1.5,2.5\n2.5,3.5\n3.5,9.5\n")
    assert widget.y.tolist() == [2.5, 3.5, 9.5]


def test_a_workbook_with_two_sheets(tmp_path):
    widget, file = dt.widgets.TreeFromFile(), io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as book:
        for name in ("fish", "weather"):
            dt.datasets.load(name).to_excel(book, sheet_name=name, index=False)
    upload(widget, file.getvalue())
    assert "several sheets" in widget.error
    widget.sheet.value = "weather"
    assert widget.y.name == "play"
    widget.save(tmp_path / "tree.png")
    assert (tmp_path / "tree.png").stat().st_size > 10_000
