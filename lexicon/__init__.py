"""Build, query and export the dictionary behind a Hangul → mixed-script converter."""

from importlib import import_module
from typing import TYPE_CHECKING

from lexicon.api.lexicon import Lexicon
from lexicon.db.results import Candidate, Entry, HardWord, Meaning, Rejection, Stats, Variant
from lexicon.errors import LeakError, LexiconError, RecipeError, SourceError, StoreError

if TYPE_CHECKING:
    from lexicon.convert.candidates.offers import Offer
    from lexicon.convert.conversion import Choice, Conversion, Option
    from lexicon.convert.scorers.question import Question, Scorer
    from lexicon.convert.spans import Span
    from lexicon.db.diff import Diff
    from lexicon.evaluation.measures import Evaluation
    from lexicon.export.provenance import Export
    from lexicon.reading.alignment import Step
    from lexicon.reading.validation import Verdict

# These are imported when first asked for, since their modules load large libraries.
_LAZY = {
    "Choice": "convert.conversion",
    "Conversion": "convert.conversion",
    "Diff": "db.diff",
    "Evaluation": "evaluation.measures",
    "Export": "export.provenance",
    "Offer": "convert.candidates.offers",
    "Option": "convert.conversion",
    "Question": "convert.scorers.question",
    "Scorer": "convert.scorers.question",
    "Span": "convert.spans",
    "Step": "reading.alignment",
    "Verdict": "reading.validation",
}

__all__ = [
    "Candidate",
    "Choice",
    "Conversion",
    "Diff",
    "Entry",
    "Evaluation",
    "Export",
    "HardWord",
    "LeakError",
    "Lexicon",
    "LexiconError",
    "Meaning",
    "Offer",
    "Option",
    "Question",
    "RecipeError",
    "Rejection",
    "Scorer",
    "SourceError",
    "Span",
    "Stats",
    "Step",
    "StoreError",
    "Variant",
    "Verdict",
]


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
