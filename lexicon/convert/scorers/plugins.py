"""Load the scorers that users plug in, and hold their answers to the contract."""

import importlib
import re
import sys
from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from math import exp, inf, isnan
from pathlib import Path
from typing import Any

from lexicon.caching import loaded_once
from lexicon.convert.scorers.question import Question, Scorer
from lexicon.errors import LexiconError

BATCH_SIZE = 256
"""Questions in one call of a scorer, unless the user or the scorer's `batch_size` says more."""

_IMPORT_PATH = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")
_MOST_PROBABILITY = 1.01  # half precision rounds a softmax to a little over 1


def load_plugin(name: str) -> Scorer:
    """`llm`, `package.module:Class`, or the folder of a cross-encoder."""
    if name == "llm":
        from lexicon.convert.scorers.llm import LLMScorer

        return LLMScorer.from_environment()
    if (path := Path(name).expanduser()).is_dir():
        return _cross_encoder(path.resolve(), path.stat().st_mtime_ns)
    if _IMPORT_PATH.fullmatch(name):
        return _imported(name)
    raise LexiconError(
        f"The scorer {name} is not `context`, `frequency`, `llm`, `package.module:Class` "
        "or a model's path."
    )


@loaded_once
def _cross_encoder(folder: Path, _modified: int) -> Scorer:
    from lexicon.convert.scorers.cross_encoder import CrossEncoderScorer

    return CrossEncoderScorer(folder)


@loaded_once
def _imported(name: str) -> Scorer:
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:  # as `python -m lexicon` has it
        sys.path.append(here)
    try:
        found: Any = reduce(getattr, attribute.split("."), importlib.import_module(module))
    except Exception as error:  # the user's code may raise anything
        raise LexiconError(
            f"Cannot load the scorer {name}: {type(error).__name__}: {error}. Its module must be "
            "installed or in the current folder."
        ) from error
    scorer: Scorer = instantiated(found)
    _check_is_scorer(scorer)
    return scorer


def instantiated(scorer: Any) -> Any:
    """A class or a function is called with no arguments. Anything else stays as it is."""
    is_factory = isinstance(scorer, type) or (callable(scorer) and not _is_scorer(scorer))
    return _made_by(scorer) if is_factory and isinstance(scorer, Hashable) else scorer


@loaded_once  # making a scorer may load a model
def _made_by(factory: Callable[[], Scorer]) -> Scorer:
    try:
        scorer = factory()
    except Exception as error:  # the user's code may raise anything
        name = getattr(factory, "__name__", factory)
        raise LexiconError(
            f"Cannot make a scorer of {name}: {type(error).__name__}: {error}. A class or a "
            "function that makes a scorer must need no arguments."
        ) from error
    _check_is_scorer(scorer)
    return scorer


def _is_scorer(scorer: object) -> bool:
    return any(callable(getattr(scorer, method, None)) for method in ("score", "logits"))


def _check_is_scorer(scorer: object) -> None:
    if not _is_scorer(scorer):
        raise LexiconError(
            f"{type(scorer).__name__} is no scorer. It needs a method `score(questions)` that "
            "gives probabilities, or `logits(questions)`."
        )


def ask(
    scorer: Any, questions: Sequence[Question], batch_size: int | None = None
) -> list[list[float]]:
    """Each question's probabilities, from the scorer's `score` or else from its `logits`."""
    _check_is_scorer(scorer)
    if batch_size is None:
        batch_size = getattr(scorer, "batch_size", None) or BATCH_SIZE
    if batch_size < 1:
        raise LexiconError("The batch size must be 1 or more.")
    answers: list[list[float]] = []
    for start in range(0, len(questions), batch_size):
        batch = list(questions[start : start + batch_size])
        if callable(getattr(scorer, "score", None)):
            answers += map(_checked, _rows(scorer.score(batch), batch))
        else:
            answers += map(from_logits, _rows(scorer.logits(batch), batch))
    return answers


def _rows(answers: Any, questions: list[Question]) -> list[list[float]]:
    """A two-dimensional array or tensor may be padded on the right."""
    widths = [len(question.candidates) for question in questions]
    if getattr(answers, "ndim", None) == 2 and len(answers) == len(widths):
        answers = [row[:width] for row, width in zip(answers.tolist(), widths)]
    try:
        rows = [list(map(float, row)) for row in answers]
    except (TypeError, ValueError):
        rows = []
    if list(map(len, rows)) != widths:
        raise LexiconError(
            "A scorer must give one probability for each candidate, or one logit, "
            "in a row for each question."
        )
    return rows


def _checked(probabilities: list[float]) -> list[float]:
    if not (min(probabilities) >= 0 and sum(probabilities) <= _MOST_PROBABILITY):
        raise LexiconError(
            "A scorer's probabilities must be 0 or more, and sum to at most 1. "
            "If they are logits, name the method `logits` in place of `score`."
        )
    return probabilities


def from_logits(logits: Sequence[float]) -> list[float]:
    """A softmax. Minus infinity rules a candidate out, and all of them leaves the Hangul."""
    if any(map(isnan, logits)) or inf in logits:
        raise LexiconError("A scorer's logits must not be NaN or plus infinity.")
    if (best := max(logits)) == -inf:
        return [0.0] * len(logits)
    odds = [exp(logit - best) for logit in logits]
    total = sum(odds)
    return [each / total for each in odds]
