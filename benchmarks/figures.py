"""Write the results into the manual: python benchmarks/figures.py.

A figure that is followed by `<!-- its.name -->` is replaced by the result of that name, with as
many decimals as it had. The sentences around it are left for you to check.
"""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
FIGURE = re.compile(
    r"(?:(?<=[ (])-)?\d[\d,]*(?:\.(?P<decimals>\d+))?"
    r"(?P<mark>(?P<percent>%?)[^\d<|]{0,4}<!-- (?P<name>\S+) -->)"
)


def with_results(text):
    results = json.loads((ROOT / "benchmarks" / "results.json").read_text("utf-8"))

    def measured(figure):
        value = results[figure["name"]] * (100 if figure["percent"] else 1)
        return f"{value:,.{len(figure['decimals'] or '')}f}{figure['mark']}"

    return FIGURE.sub(measured, text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(with_results(page.read_text("utf-8")), "utf-8")
