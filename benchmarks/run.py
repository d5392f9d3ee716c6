"""Run every benchmark: python benchmarks/run.py. It takes about an hour on two cores."""

import subprocess
import sys
from pathlib import Path

ACCURACY = ("reading", "priors", "first_candidates", "conversion", "meaning_search")
SPEED = ("ingesting", "building", "many_files", "queries", "documents", "serving")

for name in (*ACCURACY, *SPEED):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
