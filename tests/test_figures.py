"""A figure in the manual that is followed by `<!-- its.name -->` is the one that was measured."""

import pytest

from benchmarks.figures import FIGURE, PAGES, with_results


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_figures_are_those_measured(page):
    text = page.read_text("utf-8")
    assert len(FIGURE.findall(text)) == text.count("<!-- ")
    assert with_results(text) == text


def test_a_figure_that_was_not_measured_is_noticed():
    text = "It is wrong in 77.7%<!-- conversion.all.wrong_words --> of words."
    assert with_results(text) != text
