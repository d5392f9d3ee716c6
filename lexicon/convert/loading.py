"""Put a converter together from what a user names."""

import os
from collections.abc import Mapping
from functools import lru_cache, partial
from pathlib import Path

from lexicon.convert.converter import Converter
from lexicon.convert.gate import Gate
from lexicon.convert.presets import PRESETS
from lexicon.convert.prose import ProseScorer
from lexicon.convert.scorers.context import ContextScorer, starter_scorer
from lexicon.convert.scorers.question import FrequencyScorer, Scorer
from lexicon.convert.spans import SpanFinder
from lexicon.errors import LexiconError
from lexicon.paths import StrPath
from lexicon.reading.model import Tables


def load_scorer(name: StrPath | Scorer) -> Scorer:
    """`context`, `frequency`, the path of a trained model, or a scorer as it is."""
    if not isinstance(name, str | os.PathLike):
        return name
    if name in ("context", "frequency"):
        return starter_scorer() if name == "context" else FrequencyScorer()
    if not (path := Path(name).expanduser()).exists():
        raise LexiconError(f"The scorer {name} is not `context`, `frequency` or a model's path.")
    return _trained(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(2)
def _trained(path: Path, _modified: int) -> Scorer:
    if not path.is_dir():
        return ContextScorer.load(path)
    from lexicon.convert.scorers.cross_encoder import CrossEncoderScorer

    return CrossEncoderScorer(path)


class Converters:
    """The converters of one store. They share its spans, and those of one model share a gate."""

    def __init__(self, finder: SpanFinder, tables: Tables) -> None:
        self._finder, self._tables = finder, tables
        self._gate = lru_cache(4)(self._new_gate)
        self._prose = lru_cache(2)(partial(ProseScorer, offers=finder.offers))

    def _new_gate(self, model: ContextScorer, era: str) -> Gate:
        return Gate(self._finder.offers, model.calibration.gates[era], era == "historical")

    def get(
        self,
        preset: str = "modern",
        scorer: StrPath | Scorer = "context",
        glossary: StrPath | Mapping[str, str] | None = None,
        gate: float | None = None,
        tau: float | None = None,
        scope: str = "words",
    ) -> Converter:
        """`gate` and `tau` overrule the preset's."""
        if preset not in PRESETS:
            raise LexiconError(f"Unknown preset `{preset}`. Choose from: {', '.join(PRESETS)}.")
        changes = {name: x for name, x in (("gate", gate), ("tau", tau)) if x is not None}
        if not all(0 <= value <= 1 for value in changes.values()):
            raise LexiconError("The gate and tau must be between 0 and 1.")
        if glossary is not None and not isinstance(glossary, Mapping):
            from lexicon.sources.dictionaries.lists import read_glossary

            glossary = read_glossary(str(glossary))
        loaded = load_scorer(scorer)
        model = loaded if isinstance(loaded, ContextScorer) else starter_scorer()
        settings = PRESETS[preset]._replace(**changes)  # type: ignore[arg-type]
        own = self._gate(model, preset)
        if loaded is model:
            loaded = self._prose(model)
        return Converter(self._finder, self._tables, own, loaded, settings, glossary)
