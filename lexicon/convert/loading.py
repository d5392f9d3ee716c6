"""Put a converter together from what a user names."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from lexicon.caching import loaded_once
from lexicon.convert.converter import Converter
from lexicon.convert.drafting import Drafter
from lexicon.convert.guessed_names import Guesses
from lexicon.convert.lattice_maker import LatticeMaker
from lexicon.convert.model.scoring import Model
from lexicon.convert.model.storage import FORMAT, opened, read_model, shipped_model
from lexicon.convert.presets import PRESETS, SCOPES
from lexicon.convert.scorers.plugins import instantiated, load_plugin
from lexicon.convert.scorers.question import FrequencyScorer, Scorer
from lexicon.convert.scorers.syllable_window import SyllableWindowScorer
from lexicon.convert.settled import DocumentMemory
from lexicon.convert.terms import Terms
from lexicon.convert.user_evidence import UserWords
from lexicon.errors import LexiconError
from lexicon.paths import StrPath
from lexicon.reading.model import ReadingModel
from lexicon.reading.runs import RunReader

ScorerName = StrPath | Scorer | Callable[[], Scorer] | Model


def _loaded(name: ScorerName) -> Scorer | Model:
    """`context`, `frequency`, the path of a trained model, a plug-in, or a scorer or its class."""
    if not isinstance(name, str | os.PathLike):
        made: Scorer | Model = instantiated(name)
        return made
    if name in ("context", "frequency"):
        return shipped_model() if name == "context" else FrequencyScorer()
    if not (path := Path(name).expanduser()).is_file():
        return load_plugin(os.fspath(name))
    return _trained(path.resolve(), path.stat().st_mtime_ns)


@loaded_once
def _trained(path: Path, _modified: int) -> Scorer | Model:
    with opened(path) as file:
        return read_model(file) if file["format"] == FORMAT else SyllableWindowScorer(file)


class Converters:
    """The converters of one store. They share its candidates."""

    def __init__(self, lattice_maker: LatticeMaker, reading_model: ReadingModel) -> None:
        self._lattice_maker = lattice_maker
        self._reader = RunReader(reading_model)
        self._user_words = UserWords(lattice_maker.store)

    def get(
        self,
        preset: str = "modern",
        scorer: ScorerName = "context",
        glossary: StrPath | Mapping[str, str] | None = None,
        gate: float | None = None,
        tau: float | None = None,
        scope: str = "words",
        batch_size: int | None = None,
    ) -> Converter:
        """`gate` and `tau` overrule the preset's."""
        if preset not in PRESETS:
            raise LexiconError(f"Unknown preset `{preset}`. Choose from: {', '.join(PRESETS)}.")
        if scope not in SCOPES:
            raise LexiconError(f"A converter's scope is {' or '.join(SCOPES)}, not `{scope}`.")
        settings = PRESETS[preset]
        settings = settings._replace(
            gate=settings.gate if gate is None else gate, tau=settings.tau if tau is None else tau
        )
        if not (0 <= settings.gate <= 1 and 0 <= settings.tau <= 1):
            raise LexiconError("The gate and tau must be between 0 and 1.")
        terms = Terms()
        if glossary is not None:
            from lexicon.sources.dictionaries.lists import read_glossary

            terms = Terms(read_glossary(glossary))
        loaded = _loaded(scorer)
        model, other = (loaded, None) if isinstance(loaded, Model) else (shipped_model(), loaded)
        drafter = Drafter(self._lattice_maker, self._user_words, model, settings.historical, scope)
        offers = self._lattice_maker.finder.offers
        guesses = None if settings.historical else Guesses(self._reader.model.surnames, offers)
        new_memory = partial(DocumentMemory, self._reader, offers, terms, guesses)
        return Converter(drafter, new_memory, settings, other, batch_size)
