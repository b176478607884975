import pytest

import dtlearn as dt

LABELS = ["yes"] * 9 + ["no"] * 5


def test_sliders_set_the_rows():
    mix = dt.widgets.ClassMix(LABELS)
    assert "entropy is 0.940" in mix.view.value
    mix.sliders["yes"].value = 5
    assert "entropy is 1.000" in mix.view.value
    mix.sliders["other"].value = 10
    assert "entropy is 1.500" in mix.view.value
    mix.sliders["no"].value = 0
    assert mix.y.value_counts().to_dict() == {"other": 10, "yes": 5}


def test_stirring_changes_the_picture_and_not_the_number():
    mix = dt.widgets.ClassMix(LABELS)
    before = mix.view.value
    mix.stir.click()
    assert mix.view.value != before and "entropy is 0.940" in mix.view.value


def test_arithmetic_and_no_rows():
    mix = dt.widgets.ClassMix(["<b>$", "other"])
    mix.arithmetic.value = True
    assert "Info(D)" in mix.view.value and "<b>$" not in mix.view.value
    mix.sliders["<b>$"].value = mix.sliders["other"].value = 0
    assert "no rows" in mix.error
    mix.sliders["another"].value = 1
    assert mix.error == "" and "entropy is 0.000" in mix.view.value


def test_large_tables_and_many_classes():
    assert len(dt.widgets.ClassMix(LABELS * 1000).view.value) < 20_000
    with pytest.raises(ValueError, match="13 classes"):
        dt.widgets.ClassMix(range(13))
