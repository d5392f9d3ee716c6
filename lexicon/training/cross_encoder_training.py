"""Train the cross-encoder from shards of records, in one process or under torchrun."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import polars as pl

from lexicon.atomic import replacing
from lexicon.convert.scorers.cross_encoder import DOCUMENTS, encoded, marked, pretrained
from lexicon.errors import LexiconError, needs_extra
from lexicon.training.record_sets import RecordSet

with needs_extra("neural"):
    import accelerate  # noqa: F401  (the Trainer needs it, and says so less clearly)
    import torch
    from torch.nn.utils.rnn import pad_sequence
    from torch.utils.data import DataLoader, IterableDataset
    from transformers import Trainer, TrainingArguments

_Record = tuple[str, int, int, list[str], int]


class _Records(IterableDataset[_Record]):
    """One process's shards, shuffled and without end, so that no process runs out first."""

    def __init__(self, shards: list[Path]) -> None:
        self._shards = shards

    def __iter__(self) -> Iterator[_Record]:
        for seed in count():
            rows = pl.scan_parquet(self._shards[seed % len(self._shards)], glob=False)
            rows = rows.select("text", "start", "end", "candidates", "gold_index")
            choices = rows.filter(pl.col("candidates").list.len() > 1).collect()
            if choices.is_empty():
                raise LexiconError("A shard has no record with two candidates. Export more text.")
            yield from choices.sample(fraction=1, shuffle=True, seed=seed).iter_rows()


class _SoftmaxTrainer(Trainer):
    def get_train_dataloader(self) -> DataLoader[_Record]:
        # The Trainer's own loader would deal one stream out to all the processes.
        assert isinstance(self.train_dataset, _Records)
        return DataLoader(self.train_dataset, self.args.train_batch_size, collate_fn=self._collate)

    def _collate(self, records: list[_Record]) -> dict[str, Any]:
        pairs = [(marked(text, a, b), name) for text, a, b, names, _ in records for name in names]
        return {
            **encoded(self.processing_class, pairs),
            "widths": [len(record[3]) for record in records],
            "answers": torch.tensor([record[4] for record in records]),
        }

    def compute_loss(self, model: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        widths, answers = inputs.pop("widths"), inputs.pop("answers")
        logits = model(**inputs).logits[:, 0].float().split(widths)
        table = pad_sequence(list(logits), batch_first=True, padding_value=-torch.inf)
        return torch.nn.functional.cross_entropy(table, answers)


def train_crossencoder(
    records: RecordSet,
    folder: Path,
    base: str,
    epochs: int,
    steps: int | None,
    batch_size: int,
    learning_rate: float,
) -> int:
    """Train, save the model from the first process, and return the number of records seen."""
    if (
        folder.exists()
        and not (folder / DOCUMENTS).exists()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise LexiconError(f"{folder} holds something other than a model. Name a new folder.")
    gpu = torch.cuda.is_available()
    bf16 = gpu and torch.cuda.is_bf16_supported(including_emulation=False)
    with TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        arguments = TrainingArguments(
            scratch,
            per_device_train_batch_size=batch_size,
            learning_rate=learning_rate,
            use_cpu=not gpu,
            bf16=bf16,
            fp16=gpu and not bf16,
            save_strategy="no",
            logging_steps=50,
            report_to="none",
            ddp_find_unused_parameters=False,
        )
        shards, processes = records.shards("train"), arguments.world_size
        if len(shards) % processes:
            raise LexiconError(
                f"{len(shards)} shards cannot be shared among {processes} processes. "
                f"Export with a multiple of {processes} as --shards."
            )
        per_step = arguments.train_batch_size * processes
        choices = records.manifest["splits"]["train"]["ambiguous"]
        arguments.max_steps = steps or max(1, epochs * choices // per_step)
        arguments.warmup_steps = arguments.max_steps // 10
        torch.manual_seed(0)
        tokenizer, model = pretrained(base)
        # Most of XLM-R is its vocabulary, and on a CPU updating that would take most of a step.
        model.get_input_embeddings().requires_grad_(gpu)
        own = _Records(shards[arguments.process_index :: processes])
        _SoftmaxTrainer(model, arguments, train_dataset=own, processing_class=tokenizer).train()
    if arguments.process_index == 0:
        model.config.lexicon = {k: records.manifest[k] for k in ("keep_hangul", "max_candidates")}
        with replacing(folder) as draft:
            model.save_pretrained(draft)
            tokenizer.save_pretrained(draft)
            np.save(draft / DOCUMENTS, records.keys("train"))
    return int(arguments.max_steps * per_step)
