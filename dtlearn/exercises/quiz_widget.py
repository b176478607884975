"""The quiz as a learner meets it: choose, commit to the choice, then read why each option is right or wrong."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from dtlearn.display.explain.notation import as_text
from dtlearn.exercises.feedback import Feedback, prose_html
from dtlearn.exercises.questions import Option, Question, arrange

# ipywidgets gives a radio label the height of one line, so long options would overlap.
STYLE = """<style>
.dt-quiz .widget-radio-box label {height:auto; line-height:1.5; padding:2px 0 2px 24px; position:relative}
.dt-quiz .widget-radio-box input {position:absolute; left:2px; top:3px; margin:0}
.dt-quiz .widget-html-content {line-height:1.5; color:var(--jp-content-font-color1)}
.dt-quiz button:focus-visible {outline:2px solid var(--jp-brand-color1)}
</style>"""


class Card(widgets.VBox):
    """One question. `first_try` is None until it is answered, and then whether that first answer was right."""

    def __init__(self, heading: str, options: list[Option], on_answer: Callable[[], None]) -> None:
        self.options = options
        self.on_answer = on_answer
        self.first_try: bool | None = None
        labels = [(as_text(option.label).replace("`", ""), i) for i, option in enumerate(options)]
        self.choice = widgets.RadioButtons(options=labels, value=None, layout={"width": "auto"})
        self.button = widgets.Button(description="Check", layout={"width": "90px"})
        self.reply = widgets.HTML()
        self.button.on_click(self._mark)
        self.choice.observe(lambda _: setattr(self.reply, "value", ""), "value")
        question = widgets.HTML(f"<b>{prose_html(heading)}</b>")
        super().__init__([question, self.choice, self.button, self.reply], layout={"margin": "0 0 14px 0"})

    def _mark(self, _: object) -> None:
        if self.choice.value is None:
            self.reply.value = Feedback("blank", "Choose an option first.")._repr_html_()
            return
        chosen = self.options[self.choice.value]
        if chosen.is_right:
            others = [f"Why not {other.label[:3]}? {other.why}" for other in self.options if other is not chosen]
            feedback = Feedback("right", "Right", chosen.why, *others)
        else:
            feedback = Feedback("wrong", "Not this one", chosen.why)
        self.reply.value = feedback._repr_html_()
        if self.first_try is None:
            self.first_try = chosen.is_right
            self.on_answer()


class Quiz(widgets.VBox):
    """A lesson's questions. Until the cell is run, a notebook shows them as text, with no answers."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.headings = [f"{i}. {question.text}" for i, question in enumerate(questions, 1)]
        self.cards = [Card(*both, self._add_up) for both in zip(self.headings, arrange(questions), strict=True)]
        self.score = widgets.HTML()
        super().__init__([widgets.HTML(STYLE), *self.cards, self.score], layout={"max_width": "900px"})
        self.add_class("dt-quiz")

    def _add_up(self) -> None:
        tries = [card.first_try for card in self.cards if card.first_try is not None]
        self.score.value = f"Answered {len(tries)} of {len(self.cards)}. Right at the first try: {sum(tries)}."

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n   ".join(map(as_text, [heading, *(option.label for option in card.options)]))
            for heading, card in zip(self.headings, self.cards, strict=True)
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = "".join(
            f"<p><b>{prose_html(heading)}</b><br>{'<br>'.join(prose_html(o.label) for o in card.options)}</p>"
            for heading, card in zip(self.headings, self.cards, strict=True)
        )
        invitation = "<p><i>Run this cell to answer, and to have every option explained.</i></p>"
        return super()._repr_mimebundle_(**kwargs) | {"text/plain": repr(self), "text/html": still + invitation}
