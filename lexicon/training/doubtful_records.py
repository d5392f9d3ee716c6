"""The records that a cross-encoder learns from: those on which the default model is in doubt."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from lexicon.convert.candidates.offers import Offer
from lexicon.convert.scorers.cross_encoder import DoubtfulSpan, doubt
from lexicon.convert.scorers.question import Question
from lexicon.evaluation.system import System
from lexicon.training.record_sets import read_shard

DefaultModels = dict[bool, System]
"""The default converter for each value of a record's `historical`."""

_RECORDS_AT_ONCE = 500


class DoubtfulRecord(NamedTuple):
    """A span in doubt, and the place of the right one among the candidates that are read."""

    doubt: DoubtfulSpan
    answer: int


def doubtful_examples(
    shards: Sequence[Path], models: DefaultModels | None, most_candidates: int
) -> Iterator[DoubtfulRecord]:
    """Each shard's examples, shuffled. With no default model, the records' priors stand in."""
    for shard in shards:
        # A gold that was only put among the candidates would teach that the rarest is right.
        records = read_shard(shard).filter(
            "in_lexicon", pl.col("gold") != pl.col("form"), pl.col("candidates").list.len() > 1
        )
        shuffled = records.collect().sample(fraction=1, shuffle=True, seed=0)
        for some in shuffled.iter_slices(_RECORDS_AT_ONCE):
            for (historical,), of_era in some.group_by("historical", maintain_order=True):
                yield from _examples(
                    of_era, models[historical] if models else None, most_candidates
                )


def _examples(records: pl.DataFrame, model: System | None, most: int) -> Iterator[DoubtfulRecord]:
    questions, golds = [], []
    columns = ("text", "start", "end", "gold", "candidates", "priors", "historical")
    for text, start, end, gold, spellings, priors, historical in records[columns].iter_rows():
        form = text[start:end]
        if model:
            offers = model.known_candidates(form)
        else:
            listed = zip(spellings, priors)
            offers = tuple(
                Offer(hanja, "lexicon", prior) for hanja, prior in listed if hanja != form
            )
        if len(offers) > 1:
            questions.append(Question(text, start, end, offers, historical))
            golds.append(gold)
    answers = model.converter.answers(questions) if model else map(Question.priors, questions)
    for question, gold, probabilities in zip(questions, golds, answers):
        if (found := doubt(question, probabilities, most)) and gold in found.spellings:
            yield DoubtfulRecord(found, found.spellings.index(gold))
