"""A very short training of the cross-encoder: python benchmarks/cross_encoder.py.

It trains on text that the default model has not seen: the odd lines of modern-dev, and the glosses
of whole Wikipedia pages. It measures on the even lines.
"""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from results import record
from stores import DATA, PAGES, starter

from lexicon import Lexicon

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SETTINGS = {"steps": 25, "batch_size": 8, "learning_rate": 1e-4}
MEASURES = ("ambiguous_accuracy", "wrong_words", "right_words")


def main():
    lines = (DATA / "gold" / "modern-dev.jsonl").read_text("utf-8").splitlines(keepends=True)
    with TemporaryDirectory() as scratch, starter() as lex:
        odd, even, records, model = (
            Path(scratch, name) for name in ("odd", "even", "records", "model")
        )
        odd.write_text("".join(lines[0::2]), "utf-8")
        even.write_text("".join(lines[1::2]), "utf-8")
        lex.export_records(records, [f"parallel:{odd}", PAGES], shards=1, ambiguous_only=True)
        start = time.process_time()
        seen = Lexicon.train_cross_encoder(records, model, base=BASE, db=lex.path, **SETTINGS)
        seconds = time.process_time() - start
        weight = json.loads((model / "config.json").read_text())["lexicon"]["correction_weight"]
        record("cross_encoder", records=seen, seconds=seconds, weight=weight)
        result = lex.evaluate(f"parallel:{even}", scorer=model, rival_scorer="context", scope="all")
    for name in MEASURES:
        rival, low, high = result.differences[name]
        record(
            f"cross_encoder.{name}", difference=result.measures[name] - rival, low=low, high=high
        )


if __name__ == "__main__":
    main()
