"""The pictures of lessons 12 to 14."""

import pandas as pd
import pytest
from matplotlib.text import Text

import dtlearn as dt

POINTS = pd.DataFrame({"a": [2, 3, 1, 5, 7, 6], "b": [2, 3, 4, 5, 5, 7]})
CLASSES = list("xxxyyy")


def words(figure):
    return " | ".join(text.get_text() for text in figure.findobj(Text))


def test_the_circle_reaches_the_third_neighbour():
    (circle,) = dt.plots.neighbours(POINTS, CLASSES, (3.5, 5), k=3).axes[0].patches
    assert circle.radius == pytest.approx((2.5**2 + 1) ** 0.5)
    with pytest.raises(ValueError, match="two columns of numbers"):
        dt.plots.neighbours(POINTS.assign(c=1), CLASSES, (3.5, 5))


def test_the_support_vectors_are_ringed():
    assert dt.plots.widest_street(POINTS, CLASSES).axes[0].collections[-1].get_offsets().tolist() == [[3, 3], [5, 5]]


def test_the_pictures_say_what_was_worked_out():
    y = list("xxyyyx")
    assert "Round 1: error 0.167, vote 1.609" in words(
        dt.plots.boosting_rounds(dt.BoostedClassifier(3).fit(POINTS, y), POINTS, y)
    )
    assert "$mine$" in words(dt.plots.regions_of({"$mine$": dt.CARTClassifier().fit(POINTS, y)}, POINTS, y))
    evidence = dt.plots.bayes_evidence(*dt.datasets.load("buys_computer", return_X_y=True), {"age": "youth"})
    assert "64.3" in words(evidence) and "60" in words(evidence)
    assert "12.5%" in words(dt.plots.scoreboard({"t": pd.DataFrame({"accuracy": [0.875]}, ["m"])}))
    assert "0 out of bag" in words(dt.plots.bootstrap_samples(1, 1))
