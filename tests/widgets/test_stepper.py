"""Every control of the stepper."""

import ipywidgets
import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.widgets import stepper

X, y = dt.datasets.load("buys_computer", return_X_y=True)


def play(widget):
    """The sentence at every move from here on."""
    said = [widget.parts[0]]
    while widget.position.value < widget.position.max:
        widget.forward.click()
        assert widget.error == ""
        said.append(widget.parts[0])
    return said


def test_the_steps_come_in_the_order_of_the_recursion():
    widget = dt.widgets.Stepper(X, y)
    assert widget.model.get_n_leaves() == 1
    *growing, last = play(widget)
    subtree = "123456" + "712" * 2 + "8"
    assert "".join(said[5] for said in growing) == "123456" + "7" + subtree + "712" + "7" + subtree + "8"
    assert "age wins, with a gain of 0.247" in growing[3] and "age has one value, so it is withdrawn" in growing[5]
    assert "does not prune" in last and widget.model.to_dict() == dt.ID3Classifier().fit(X, y).to_dict()


def test_back_jumps_slider_and_play():
    widget = dt.widgets.Stepper(X, y)
    first = widget.view.value
    widget.back.click()
    assert widget.position.value == 1
    widget.next_split.click()
    assert widget.model.get_n_leaves() == 1 and "0.694" in widget.view.value  # Info_age(D)
    widget.forward.click()
    assert widget.model.to_dict() == {"age": {"youth": "no", "middle_aged": "yes", "senior": "yes"}}
    widget.next_split.click()
    assert widget.parts[2][0].frame.index.tolist() == [1, 2, 8, 9, 11]
    widget.back.click()
    assert widget.parts[0].startswith("Step 3. The rows can still be separated by income, student or credit_rating")
    widget.play.value += 2
    assert widget.model.get_n_leaves() == 4
    widget.to_pruning.click()
    assert "the tree is grown" in widget.parts[0] and widget.play.value == widget.position.value
    widget.position.value = 1
    assert widget.view.value == first


def test_empty_branches_and_inseparable_rows():
    table = pd.DataFrame({"a": list("pppqqq"), "b": list("sttstu")})
    said = " ".join(play(dt.widgets.Stepper(table, list("xxyzzz"))))
    assert "No row has b = u. Attach a leaf of the majority class of the node above, x." in said
    assert "No attribute is left that separates the rows. So this is a leaf of the majority class, x (x and y" in said


def test_guessing():
    widget = dt.widgets.Stepper(X, y)
    widget.play.playing = True
    widget.guessing.value = True
    assert "0.247" not in widget.view.value and "age?" not in widget.view.value and not widget.play.playing
    widget.check_guess.click()
    assert "Choose an attribute" in widget.error
    widget.guess.value = "student"
    widget.check_guess.click()
    assert "student scores only 0.152. (0 right out of 1.)" in widget.parts[0]
    widget.next_split.click()
    assert [value for _, value in widget.guess.options] == ["income", "student", "credit_rating"]
    widget.guess.value = "student"
    widget.check_guess.click()
    assert "Right: student. (1 right out of 2.)" in widget.parts[0]
    widget.next_split.click()
    widget.guessing.value = False
    assert "credit_rating wins" in widget.parts[0]


def test_a_tied_guess_is_right():
    widget = dt.widgets.Stepper(X.assign(twin=X["age"]), y)
    widget.guessing.value = True
    widget.guess.value = "twin"
    widget.check_guess.click()
    assert widget.guesses == {(): ("twin", True)} and "ties with twin" in widget.parts[0]


def test_pruning_ends_at_the_models_own_tree():
    votes, party = dt.datasets.load("vote", return_X_y=True)
    widget = dt.widgets.Stepper(votes, party, "C4.5", start="pruning")
    assert any("replace it with a leaf" in said for said in play(widget))
    assert widget.model.to_text() == dt.C45Classifier().fit(votes, party).to_text()
    widget.algorithm.value = "CART"
    assert widget.parts[0].startswith("Cost-complexity pruning")
    widget.position.value = widget.position.max - 2
    assert "Every link is cut" in play(widget)[-1] and widget.model.get_n_leaves() == 1


def test_held_out_rows_and_own_settings():
    held_out = X.iloc[[0, 5, 13]], ["no", "yes", "yes"]
    widget = dt.widgets.Stepper(X, y, "ID3", *held_out, start="pruning")
    assert play(widget)[:2] == [
        "Reduced-error pruning at age = youth: replace it with a leaf.",
        "Reduced-error pruning at age = senior: replace it with a leaf.",
    ]
    assert widget.model.get_n_leaves() == 3
    shallow = dt.widgets.Stepper(X, y, dt.CARTClassifier(max_depth=1))
    said = " ".join(play(shallow))
    assert "max_depth = 1" in said and "age stays available" in said


def test_refusals(monkeypatch):
    for arguments, message in [({"algorithm": "id4"}, "ID3"), ({"start": "end"}, "growing"), ({"X_val": X}, "both")]:
        with pytest.raises(ValueError, match=message):
            dt.widgets.Stepper(X, y, **arguments)
    monkeypatch.setattr(stepper, "MOST_LEAVES", 5)
    widget = dt.widgets.Stepper(X, y)
    widget.algorithm.value = "CART"
    assert "too many to step through" in widget.error and widget.algorithm.value == "ID3"
    widget.forward.click()
    assert widget.error == "" and widget.parts[0].startswith("Step 2")


def test_two_are_independent_and_nothing_leaks(tmp_path):
    one, other = dt.widgets.Stepper(X, y), dt.widgets.Stepper(X, y)
    before = len(ipywidgets.widgets.widget._instances)
    one.algorithm.value = "CART"
    play(one)
    assert other.position.value == 1 and len(ipywidgets.widgets.widget._instances) == before
    other.save(tmp_path / "step.svg")
    assert "Make a node" in (tmp_path / "step.svg").read_text(encoding="utf-8")
