"""Train the cross-encoder from shards of records, in one process or under torchrun."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from lexicon.atomic import replacing
from lexicon.convert.scorers.cross_encoder import DOCUMENTS, encoded, encoder_outputs, pretrained
from lexicon.errors import LexiconError, needs_extra
from lexicon.training.doubtful_records import DefaultModels, DoubtfulRecord, doubtful_examples
from lexicon.training.record_sets import RecordSet

with needs_extra("neural"):
    import torch
    from accelerate.utils import gather_object
    from torch.nn.utils.rnn import pad_sequence
    from torch.utils.data import DataLoader, IterableDataset
    from transformers import Trainer, TrainingArguments

_MOST_VALIDATION_EXAMPLES = 2000
_CORRECTION_WEIGHTS = (1.0, 0.75, 0.5, 0.25)


class Schedule(NamedTuple):
    """What to start from, and how long to train."""

    base: str
    epochs: int
    steps: int | None
    batch_size: int
    learning_rate: float


class _Examples(IterableDataset[DoubtfulRecord]):
    """One process's examples, shuffled and without end, so that no process runs out first."""

    def __init__(self, examples: list[DoubtfulRecord]) -> None:
        self._examples = examples

    def __iter__(self) -> Iterator[DoubtfulRecord]:
        for epoch in count():
            yield from Random(epoch).sample(self._examples, len(self._examples))


class _CorrectionTrainer(Trainer):
    def get_train_dataloader(self) -> DataLoader[DoubtfulRecord]:
        # The Trainer's own loader would deal one stream out to all the processes.
        assert isinstance(self.train_dataset, _Examples)
        return DataLoader(self.train_dataset, self.args.train_batch_size, collate_fn=self._collate)

    def _collate(self, examples: list[DoubtfulRecord]) -> dict[str, Any]:
        pairs = [pair for example in examples for pair in example.doubt.pairs()]
        return {
            **encoded(self.processing_class, pairs),
            "scores": torch.tensor([score for each in examples for score in each.doubt.scores]),
            "widths": [len(example.doubt.scores) for example in examples],
            "answers": torch.tensor([example.answer for example in examples]),
        }

    def compute_loss(self, model: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        scores, widths, answers = (inputs.pop(name) for name in ("scores", "widths", "answers"))
        logits = scores + model(**inputs).logits[:, 0].float()
        return torch.nn.functional.cross_entropy(_padded(logits.split(widths)), answers)


def _padded(rows: Sequence[torch.Tensor]) -> torch.Tensor:
    return pad_sequence(list(rows), batch_first=True, padding_value=-torch.inf)


def train_cross_encoder(
    records: RecordSet, models: DefaultModels | None, folder: Path, schedule: Schedule
) -> int:
    """Train, save the model from the first process, and return the number of records seen."""
    is_taken = folder.is_file() or (folder.is_dir() and any(folder.iterdir()))
    if is_taken and not (folder / DOCUMENTS).exists():
        raise LexiconError(f"{folder} holds something other than a model. Name a new folder.")
    most_candidates = records.manifest["max_candidates"]
    with TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        arguments = _arguments(scratch, schedule)
        torch.manual_seed(0)
        tokenizer, model = pretrained(schedule.base)
        _start_at_zero(model)
        # Most of XLM-R is its vocabulary, and on a CPU updating that would take most of a step.
        model.get_input_embeddings().requires_grad_(not arguments.use_cpu)
        found = doubtful_examples(_own_shards(records, arguments), models, most_candidates)
        examples = list(islice(found, schedule.steps and schedule.steps * schedule.batch_size))
        sizes = gather_object([len(examples)])
        if not all(sizes):
            raise LexiconError(
                f"The default model is in doubt about no record of a shard of {records.folder}, "
                "so there is nothing to learn. Export more text, or fewer shards."
            )
        per_step = arguments.train_batch_size * arguments.world_size
        arguments.max_steps = schedule.steps or max(1, schedule.epochs * sum(sizes) // per_step)
        arguments.warmup_steps = arguments.max_steps // 10
        dataset = _Examples(examples)
        _CorrectionTrainer(
            model, arguments, train_dataset=dataset, processing_class=tokenizer
        ).train()
    if arguments.process_index == 0:
        unseen = doubtful_examples(records.shards("validation"), models, most_candidates)
        validation = list(islice(unseen, _MOST_VALIDATION_EXAMPLES))
        weight = _correction_weight(tokenizer, model.eval(), validation)
        model.config.lexicon = {"correction_weight": weight, "max_candidates": most_candidates}
        with replacing(folder) as draft:
            model.save_pretrained(draft)
            tokenizer.save_pretrained(draft)
            np.save(draft / DOCUMENTS, records.keys("train", "validation"))
    return int(arguments.max_steps * per_step)


def _arguments(scratch: str, schedule: Schedule) -> TrainingArguments:
    """On a GPU the passes run in half precision. The weights stay in fp32."""
    gpu = torch.cuda.is_available()
    bf16 = gpu and torch.cuda.is_bf16_supported(including_emulation=False)
    return TrainingArguments(
        scratch,
        per_device_train_batch_size=schedule.batch_size,
        learning_rate=schedule.learning_rate,
        use_cpu=not gpu,
        bf16=bf16,
        fp16=gpu and not bf16,
        save_strategy="no",
        logging_steps=50,
        report_to="none",
        ddp_find_unused_parameters=False,
    )


def _own_shards(records: RecordSet, arguments: TrainingArguments) -> list[Path]:
    shards, processes = records.shards("train"), arguments.world_size
    if len(shards) % processes:
        raise LexiconError(
            f"{len(shards)} shards cannot be shared among {processes} processes. "
            f"Export with a multiple of {processes} as --shards."
        )
    return shards[arguments.process_index :: processes]


def _start_at_zero(model: Any) -> None:
    """With its last layer at zero, the untrained scorer is the default model."""
    layers = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear)]
    for weights in [layer for layer in layers if layer.out_features == 1][-1].parameters():
        torch.nn.init.zeros_(weights)


def _correction_weight(tokenizer: Any, model: Any, validation: list[DoubtfulRecord]) -> float:
    """The weight that does best on unseen records; 0 unless it clearly beats the default model."""
    if not validation:
        print("With no validation record in doubt, the correction is untested.", file=sys.stderr)
        return 1.0
    scores = _padded([torch.tensor(example.doubt.scores) for example in validation])
    outputs = encoder_outputs(tokenizer, model, [example.doubt for example in validation])
    corrections = pad_sequence(list(map(torch.tensor, outputs)), batch_first=True)
    answers = torch.tensor([example.answer for example in validation])

    def right(weight: float) -> int:
        return int(((scores + weight * corrections).argmax(1) == answers).sum())

    def losses(weight: float) -> torch.Tensor:
        logits = scores + weight * corrections
        return torch.nn.functional.cross_entropy(logits, answers, reduction="none")

    def is_a_gain(weight: float) -> bool:
        gains = losses(0) - losses(weight)
        standard_error = gains.std() / len(gains) ** 0.5
        return bool(gains.mean() > standard_error) and right(weight) >= right(0)

    useful = filter(is_a_gain, _CORRECTION_WEIGHTS)
    weight = min(useful, key=lambda weight: float(losses(weight).mean()), default=0.0)
    print(
        f"Of {len(validation):,} validation records in doubt, the default model has {right(0):,} "
        f"right, and with the full correction {right(1):,}. The correction gets weight {weight}.",
        file=sys.stderr,
    )
    return weight
