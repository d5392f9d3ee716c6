"""Records, training and evaluation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from lexicon.api.opened import as_locations
from lexicon.api.texts import ConvertOptions, Texts
from lexicon.db.forks import refuse_in_fork
from lexicon.errors import LexiconError
from lexicon.paths import StrPath, store_path
from lexicon.progress import Progress, quiet

if TYPE_CHECKING:
    from lexicon.convert.scorers.question import Scorer
    from lexicon.db.results import Era
    from lexicon.evaluation.measures import Evaluation
    from lexicon.evaluation.system import System
    from lexicon.export.provenance import Export
    from lexicon.training.adapting import Training


class Experiments(Texts):
    """Records, training and evaluation."""

    def evaluate(
        self,
        texts: StrPath | Iterable[StrPath],
        *,
        split: str | None = None,
        sample: int | None = None,
        rival_scorer: StrPath | Scorer | Callable[[], Scorer] | None = None,
        rival: Texts | None = None,
        predictions: StrPath | None = None,
        errors: StrPath | None = None,
        sentences: StrPath | None = None,
        **options: Unpack[ConvertOptions],
    ) -> Evaluation:
        """Measure conversion on `KIND:PATH` text, perhaps against another scorer or store.

        `predictions` is a file of another system's output, which is measured against this
        converter. `errors` and `sentences` are files to write: every error, and the Hangul input.
        """
        refuse_in_fork("Evaluation")
        from lexicon.evaluation.gold import text_files
        from lexicon.evaluation.trial import Trial, evaluate
        from lexicon.sources.dictionaries.lists import read_glossary

        glossary = options.get("glossary")
        trial = Trial(
            as_locations(texts),
            split,
            sample,
            options.get("scope", "words"),
            None if glossary is None else read_glossary(glossary),
            *(Path(path) if path else None for path in (predictions, errors, sentences)),
        )
        inputs = [path for _, path in text_files(trial.texts)]
        for target in filter(None, (trial.errors, trial.sentences)):
            _check_target(target, [*inputs, trial.predictions])
        systems = [_system(self, options)]
        if rival or rival_scorer:
            options["scorer"] = rival_scorer or options.get("scorer", "context")
            systems.append(_system(rival or self, options))
        return evaluate(systems, trial)

    def train(
        self, records: StrPath, output: StrPath, *, epochs: int = 2, progress: Progress = quiet
    ) -> Training:
        """Adapt the shipped model to exported records, and save the best that it becomes."""
        refuse_in_fork("Training")
        from lexicon.convert.model.storage import save_model, shipped_model
        from lexicon.export.provenance import check_file_target
        from lexicon.training.adapting import adapt
        from lexicon.training.record_sets import RecordSet

        check_file_target(Path(output))
        shards = RecordSet(Path(records))
        shards.check_origin(self._store)
        model, result = adapt(shipped_model(), shards, self._lattice_maker, epochs, progress)
        save_model(model, Path(output))
        return result

    @staticmethod
    def train_cross_encoder(
        records: StrPath,
        output: StrPath,
        *,
        base: str = "FacebookAI/xlm-roberta-base",
        epochs: int = 1,
        steps: int | None = None,
        batch_size: int = 16,
        learning_rate: float = 3e-5,
        db: StrPath | None = None,
    ) -> int:
        """Train a cross-encoder, save it in a folder, and return the number of records seen.

        It learns to correct the default model of the store `db`. If none is named and there is no
        default store, it corrects the records' priors.
        """
        refuse_in_fork("Training")
        from lexicon.training.cross_encoder_training import Schedule, train_cross_encoder
        from lexicon.training.record_sets import RecordSet

        record_set = RecordSet(Path(records))
        schedule = Schedule(base, epochs, steps, batch_size, learning_rate)
        if not db and not store_path().exists():
            return train_cross_encoder(record_set, None, Path(output), schedule)
        with Texts(db) as lex:
            presets = {False: "modern", True: "historical"}
            models = {key: _system(lex, {"preset": preset}) for key, preset in presets.items()}
            return train_cross_encoder(record_set, models, Path(output), schedule)

    def export_records(
        self,
        path: StrPath,
        texts: StrPath | Iterable[StrPath],
        *,
        splits: str | Sequence[str] | None = None,
        shards: int = 8,
        max_candidates: int = 12,
        keep_hangul: bool = False,
        hard_only: bool = False,
        ambiguous_only: bool = False,
        era: Era | None = None,
        scheduler: str | None = None,
    ) -> Export:
        """Training records from `KIND:PATH` text, as a folder of Parquet shards."""
        refuse_in_fork("Exporting records")
        from lexicon.evaluation.gold import checked_splits
        from lexicon.export.examples import Settings
        from lexicon.export.record_shards import export_records

        chosen = checked_splits(splits and as_locations(splits))
        settings = Settings(chosen, max_candidates, keep_hangul, hard_only, ambiguous_only, era)
        return export_records(
            self._store, Path(path), as_locations(texts), settings, shards, scheduler
        )


def _system(lex: Texts, options: ConvertOptions) -> System:
    from lexicon.evaluation.system import System

    historical = options.get("preset") == "historical"
    converter = lex.converter(**options)
    return System(lex._store, lex._reader, converter, lex.spans_many, historical)


def _check_target(target: Path, inputs: Sequence[Path | None]) -> None:
    from lexicon.export.provenance import check_file_target

    check_file_target(target)
    if target.resolve() in {path.resolve() for path in inputs if path}:
        raise LexiconError(f"{target} is an input, so it stays. Choose another name.")
