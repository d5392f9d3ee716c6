"""The one file of results. tests/test_figures.py holds the manual's figures to it."""

import json
from pathlib import Path

RESULTS = Path(__file__).with_name("results.json")


def record(name, **figures):
    """Print some figures, and keep them as `name.figure`."""
    figures = {key: round(value, 4) for key, value in figures.items() if value is not None}
    print(name, *(f"{key}={value}" for key, value in figures.items()), flush=True)
    results = json.loads(RESULTS.read_text("utf-8")) if RESULTS.exists() else {}
    results |= {f"{name}.{key}": value for key, value in figures.items()}
    RESULTS.write_text(json.dumps(results, indent=0, sort_keys=True) + "\n", "utf-8")
