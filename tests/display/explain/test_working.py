import re
from html.parser import HTMLParser

import pandas as pd
import pytest

import dtlearn as dt
from dtlearn.display.explain import Working
from dtlearn.display.explain.notation import as_html, as_text, brackets, fraction, log2, power, root, sub

HOSTILE = [
    "<script>x</script>",
    "$5 to $9",
    r"\(a\) \begin{b}",
    '"&lt;',
    "类别",
    "two\nlines",
    "\ufdd0sub\ufdd1",
    "{0}",
]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.open = set(), [], []
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (fraction("1 + 2", 3.5), "(1 + 2)/3.5"),
        (fraction(1, fraction(2, 3)), "1/(2/3)"),
        (power(brackets(fraction(9, 14)), 2), "(9/14)²"),
        (power(0.25, fraction(1, 6)), "0.25^(1/6)"),
        (f"{sub('Info', 'age')} {log2(8)} {root(2)}", "Info_age log₂(8) √(2)"),
    ],
)
def test_notation_as_text(line, text):
    assert as_text(line) == text


def test_a_fraction_still_reads_with_its_styles_stripped():
    assert "".join(Page(as_html(fraction("1 + 2", 14))).texts) == "(1 + 2)/14"


def test_printed_layout():
    part = Working("Part").formula("long", "2", "2").formula("x", "1")
    working = Working("Title").say("Hello.").table(["名", "n"], [["abc", 2.5], ["d", 10.0]]).include(part)
    assert str(working).splitlines() == [
        *["Title", "=====", "", "Hello.", ""],
        *["  名     n", "  ---  ---", "  abc  2.5", "  d     10", ""],
        *["Part", "", "  long = 2", "     x = 1"],
    ]


def test_adding_to_a_working_leaves_an_included_one_alone():
    part = Working().formula("x", "1")
    Working().include(part).formula("y", "2")
    assert str(part) == "  x = 1"


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text_everywhere(name):
    X, y = pd.DataFrame({name: [name, "b", None, "b", name]}), pd.Series([name, "y", "y", "y", name])
    model = dt.C45Classifier(prune=False, min_cases=1).fit(X, y)
    workings = [dt.explain.entropy(y), dt.explain.gain_ratio(X[name], y), dt.explain.gini_gain(X[name], y)]
    workings += [dt.explain.node(model, X, y), dt.explain.prediction(model, X.iloc[2])]
    workings += [dt.explain.fractional_cases(model, X, y)]
    workings += [dt.explain.pruning(dt.pruning_steps(dt.CARTClassifier().fit(X, y), X, y)[0])]
    for working in workings:
        page = Page(working._repr_html_())
        assert not page.open
        assert page.tags <= {"div", "span", "b", "sub", "sup", "table", "thead", "tbody", "tr", "th", "td"}
        assert not any(re.search(r"[$\\]", text) and len(text) > 1 for text in page.texts)
        assert name.replace("\n", " ") in "".join(page.texts)
        assert name.replace("\n", " ") in " ".join(str(working).split())
