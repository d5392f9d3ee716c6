"""Run every benchmark: python benchmarks/run.py. It takes about an hour on two cores."""

import subprocess
import sys
from pathlib import Path

for name in ("reading", "priors", "conversion", "ingesting", "building", "queries", "serving"):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
