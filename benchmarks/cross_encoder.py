"""The cross-encoder on modern text: python benchmarks/cross_encoder.py STORE [STEPS].

It trains on text that the default model has not seen: the odd lines of modern-dev, and the glosses
of whole Wikipedia pages. It measures on the even lines.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lexicon import Lexicon

DATA = Path(__file__).parents[2] / "shared" / "data"
BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEASURES = ("ambiguous_accuracy", "wrong_words", "right_words")


def main(store, steps="150"):
    lines = (DATA / "gold" / "modern-dev.jsonl").read_text("utf-8").splitlines(keepends=True)
    with TemporaryDirectory() as scratch, Lexicon.open(store) as lex:
        odd, even, records, model = (Path(scratch, name) for name in ("o", "e", "records", "model"))
        odd.write_text("".join(lines[0::2]), "utf-8")
        even.write_text("".join(lines[1::2]), "utf-8")
        texts = [f"parallel:{odd}", f"wikipedia:{DATA}/corpus/kowiki-pages.txt.bz2"]
        exported = lex.export_records(records, texts, shards=1, ambiguous_only=True)
        print({split: figures["records"] for split, figures in exported.details["splits"].items()})
        start = time.process_time()
        settings = {"steps": int(steps), "batch_size": 8, "learning_rate": 1e-4}
        seen = Lexicon.train_cross_encoder(records, model, base=BASE, db=store, **settings)
        print(f"Trained on {seen:,} records in {time.process_time() - start:.0f} s of CPU")
        result = lex.evaluate(f"parallel:{even}", scorer=model, rival_scorer="context", scope="all")
    for name in MEASURES:
        rival, low, high = result.differences[name]
        print(f"{name:20}{result.measures[name]:.4f} against {rival:.4f}, {low:+} to {high:+}")


if __name__ == "__main__":
    main(*sys.argv[1:])
