"""The one file of results. tests/test_figures.py holds the manual's figures to it."""

import json
import re
from pathlib import Path

RESULTS = Path(__file__).with_name("results.json")


def key(title):
    """A title as a part of a figure's name."""
    return re.sub(r"\W+", "_", title.lower().replace(",0", "0")).strip("_")


def record(name, note="", **figures):
    """Print some figures, and keep them as `name.figure`."""
    figures = {figure: round(value, 6) for figure, value in figures.items() if value is not None}
    print(name, *(f"{figure}={value}" for figure, value in figures.items()), note, flush=True)
    results = json.loads(RESULTS.read_text("utf-8")) if RESULTS.exists() else {}
    results |= {f"{name}.{figure}": value for figure, value in figures.items()}
    RESULTS.write_text(json.dumps(results, indent=0, sort_keys=True) + "\n", "utf-8")
