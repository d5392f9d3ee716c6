"""A figure in the manual that is followed by `<!-- its.name -->` is the one that was measured."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RESULTS = json.loads((ROOT / "benchmarks" / "results.json").read_text("utf-8"))
FIGURE = re.compile(r"([\d,]+(?:\.(\d+))?)(%?)[^\d<|]{0,4}<!-- (\S+) -->")
PAGES = [ROOT / name for name in ("README.md", "README.ko.md")] + [
    ROOT / "docs" / name for name in ("model.md", "performance.md", "reading.md")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_figures_are_those_measured(page):
    text = page.read_text("utf-8")
    figures = FIGURE.findall(text)
    assert 0 < len(figures) == text.count("<!-- ")
    for written, decimals, percent, name in figures:
        measured = RESULTS[name] * (100 if percent else 1)
        assert written == f"{measured:,.{len(decimals)}f}", name
