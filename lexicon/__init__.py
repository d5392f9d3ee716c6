"""Build, query and export the dictionary behind a Hangul → mixed-script converter."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexicon.api.lexicon import Lexicon
from lexicon.db.entries import Candidate, Entry, Meaning, Sense
from lexicon.db.results import HardWord, Rejection, Stats, Variant
from lexicon.errors import LeakError, LexiconError, RecipeError, SourceError, StoreError
from lexicon.script.parts_of_speech import PartOfSpeech

if TYPE_CHECKING:
    from lexicon.convert.batches import Batch
    from lexicon.convert.candidates.offers import Offer
    from lexicon.convert.conversion import Choice, Conversion, Option
    from lexicon.convert.converter import Converter
    from lexicon.convert.scorers.llm import LLMScorer
    from lexicon.convert.scorers.question import Question, Scorer
    from lexicon.convert.spans import Span
    from lexicon.db.diff import Diff
    from lexicon.documents.document import Document
    from lexicon.documents.folders import Written
    from lexicon.documents.read_text import Reading, ReadSpan
    from lexicon.evaluation.measures import Evaluation
    from lexicon.export.provenance import Export
    from lexicon.reading.alignment import Step
    from lexicon.reading.validation import Verdict
    from lexicon.search.concordance import Line
    from lexicon.training.adapting import Training

# These are imported when first asked for, since their modules load large libraries.
_LAZY = {
    "Batch": "convert.batches",
    "Choice": "convert.conversion",
    "Conversion": "convert.conversion",
    "Converter": "convert.converter",
    "Diff": "db.diff",
    "Document": "documents.document",
    "Evaluation": "evaluation.measures",
    "Export": "export.provenance",
    "LLMScorer": "convert.scorers.llm",
    "Line": "search.concordance",
    "Offer": "convert.candidates.offers",
    "Option": "convert.conversion",
    "Question": "convert.scorers.question",
    "ReadSpan": "documents.read_text",
    "Reading": "documents.read_text",
    "Scorer": "convert.scorers.question",
    "Span": "convert.spans",
    "Step": "reading.alignment",
    "Training": "training.adapting",
    "Verdict": "reading.validation",
    "Written": "documents.folders",
}

__all__ = [
    "Batch",
    "Candidate",
    "Choice",
    "Conversion",
    "Converter",
    "Diff",
    "Document",
    "Entry",
    "Evaluation",
    "Export",
    "HardWord",
    "LLMScorer",
    "LeakError",
    "Lexicon",
    "LexiconError",
    "Line",
    "Meaning",
    "Offer",
    "Option",
    "PartOfSpeech",
    "Question",
    "ReadSpan",
    "Reading",
    "RecipeError",
    "Rejection",
    "Scorer",
    "Sense",
    "SourceError",
    "Span",
    "Stats",
    "Step",
    "StoreError",
    "Training",
    "Variant",
    "Verdict",
    "Written",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
