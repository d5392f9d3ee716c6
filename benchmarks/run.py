"""Run every benchmark: python benchmarks/run.py. It takes about an hour and a half on two cores."""

import subprocess
import sys
from pathlib import Path

ACCURACY = ("reading", "priors", "first_candidates", "conversion", "synonyms")
MODELS = ("meaning_search", "cross_encoder")  # these download a pretrained model
SPEED = ("ingesting", "building", "many_files", "wikipedia", "queries", "documents", "serving")

for name in (*ACCURACY, *MODELS, *SPEED):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
