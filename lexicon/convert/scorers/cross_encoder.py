"""The neural scorer: it reads the marked sentence with one candidate at a time."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from lexicon.convert.scorers.question import Question
from lexicon.errors import LexiconError, needs_extra

with needs_extra("neural"):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

DOCUMENTS = "documents.npy"
_CONTEXT = 48  # characters on each side
_LONGEST = 160  # tokens
_PAIRS = 64  # in one pass of the model


def marked(text: str, start: int, end: int) -> str:
    """The sentence around a span, with the span in brackets."""
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    return f"{before}【{text[start:end]}】{after}"


def encoded(tokenizer: Any, pairs: Sequence[tuple[str, str]]) -> dict[str, torch.Tensor]:
    """Marked sentences and candidates, as the model's input."""
    sentences, candidates = map(list, zip(*pairs))
    options = {"padding": True, "truncation": True, "max_length": _LONGEST, "return_tensors": "pt"}
    return dict(tokenizer(sentences, candidates, **options))


def pretrained(name: str) -> tuple[Any, Any]:
    """A tokenizer and an encoder with one output, by folder or by name on the model hub."""
    try:
        model = AutoModelForSequenceClassification.from_pretrained(name, num_labels=1)
        return AutoTokenizer.from_pretrained(name), model
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise LexiconError(f"Cannot load the model {name}: {cause}") from error


class CrossEncoderScorer:
    """A model that `lexicon train` wrote. It runs on a GPU, in half precision, if there is one."""

    def __init__(self, folder: Path) -> None:
        if not (folder / DOCUMENTS).is_file():
            raise LexiconError(f"{folder} is not a model that `lexicon train` wrote.")
        self.documents = np.load(folder / DOCUMENTS)
        self._tokenizer, model = pretrained(str(folder))
        self._model = (model.half().cuda() if torch.cuda.is_available() else model).eval()
        self._settings: dict[str, Any] = model.config.lexicon

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """A softmax over each span's likeliest candidates, as many as training had."""
        options = list(map(self._options, questions))
        pairs = [
            (marked(question.text, question.start, question.end), name)
            for question, names in zip(questions, options)
            if len(names) > 1
            for name in names
        ]
        logits, answers = iter(self._logits(pairs)), []
        for question, names in zip(questions, options):
            own = list(islice(logits, len(names))) if len(names) > 1 else [0.0]
            shares = dict(zip(names, torch.tensor(own).softmax(0).tolist()))
            answers.append([shares.get(offer.hanja, 0.0) for offer in question.candidates])
        return answers

    def _options(self, question: Question) -> list[str]:
        hangul = [question.text[question.start : question.end]] * self._settings["keep_hangul"]
        best = sorted(question.candidates, key=lambda offer: -offer.share)
        return [o.hanja for o in best[: self._settings["max_candidates"] - len(hangul)]] + hangul

    def _logits(self, pairs: list[tuple[str, str]]) -> list[float]:
        logits: list[float] = []
        with torch.inference_mode():
            for at in range(0, len(pairs), _PAIRS):
                inputs = encoded(self._tokenizer, pairs[at : at + _PAIRS])
                inputs = {name: tensor.to(self._model.device) for name, tensor in inputs.items()}
                logits += self._model(**inputs).logits[:, 0].float().tolist()
        return logits
