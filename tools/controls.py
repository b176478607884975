"""Work any widget's controls at random, as a curious learner would, for tests and benchmarks."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ipywidgets as ipw

KINDS = (ipw.Button, ipw.Checkbox, ipw.Dropdown, ipw.ToggleButtons, ipw.IntSlider, ipw.FloatSlider, ipw.Text)


def controls(widget: Any) -> list[Any]:
    """The controls that are in view and enabled."""
    if widget.layout.display == "none" or getattr(widget, "disabled", False):
        return []
    if isinstance(widget, ipw.Box):
        return [control for child in widget.children for control in controls(child)]
    return [widget] if isinstance(widget, KINDS) else []


def change(control: Any, chance: random.Random) -> Callable[[], object]:
    """Something to do to the control."""
    if isinstance(control, ipw.Button):
        return control.click
    if isinstance(control, ipw.Checkbox):
        return partial(setattr, control, "value", not control.value)
    if isinstance(control, ipw.Text):
        return partial(
            setattr, control, "value", chance.choice([t for t in ("", "1", "2.5", "x") if t != control.value])
        )
    if isinstance(control, ipw.Dropdown | ipw.ToggleButtons):
        others = [index for index in range(len(control.options)) if index != control.index]
        return partial(setattr, control, "index", chance.choice(others or [control.index]))
    steps = round((control.max - control.min) / control.step)
    return partial(setattr, control, "value", control.min + control.step * chance.randint(0, steps))


def changes(widget: Any, count: int, seed: int = 0) -> Iterator[Callable[[], object]]:
    """Changes to make in turn. A line of controls is chosen first, so that a grid does not crowd out the rest."""
    chance = random.Random(seed)
    for _ in range(count):
        lines = [line for child in widget.children if (line := controls(child))]
        yield change(chance.choice(chance.choice(lines)), chance)
