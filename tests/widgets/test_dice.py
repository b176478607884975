import pytest

import dtlearn as dt


@pytest.mark.parametrize(
    ("die", "bits"), [("cube", 2.585), ("tetrahedron", 2), ("coin", 1), ("ball", 0), ("loaded cube", 1.392)]
)
def test_presets(die, bits):
    dice = dt.widgets.Dice()
    dice.presets[die].click()
    assert f"entropy is {bits:.3f} bits" in dice.view.value


def test_every_slider_counts_and_a_die_with_no_faces_is_a_message():
    dice = dt.widgets.Dice()
    for slider, bits in zip(dice.weights, [2.322, 2, 1.585, 1, 0], strict=False):
        slider.value = 0
        assert dice.entropy == pytest.approx(bits, abs=1e-3)
    dice.weights[5].value = 0
    assert "at least one face" in dice.error
    dice.roll[10].click()
    assert dice.rolls == []
    dice.weights[0].value = 3
    assert dice.error == "" and dice.probabilities.tolist() == [1, 0, 0, 0, 0, 0]


def test_rolls_add_up_and_belong_to_one_die():
    dice = dt.widgets.Dice()
    dice.presets["coin"].click()
    dice.roll[10].click()
    dice.roll[1000].click()
    assert set(dice.table["face"]) == {1, 2}
    assert f"its 1,010 rolls is {dt.entropy(dice.rolls):.3f}" in dice.view.value
    dice.forget.click()
    assert dice.rolls == []
    dice.roll[10].click()
    dice.weights[2].value = 1
    assert dice.rolls == []
