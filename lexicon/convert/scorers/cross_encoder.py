"""The neural scorer: it corrects the default model's scores where that model is in doubt."""

from collections.abc import Sequence
from itertools import islice
from math import exp, log
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexicon.convert.scorers.marking import marked
from lexicon.convert.scorers.plugins import from_logits
from lexicon.convert.scorers.question import Question
from lexicon.errors import LexiconError, needs_extra

with needs_extra("neural"):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

DOCUMENTS = "documents.npy"
CERTAIN = 0.95
"""A span is in doubt unless its first candidate has this share of its probability."""

_LEAST_SHARE = 0.005  # a candidate with less is not worth a pass of the encoder
_CONTEXT = 48  # characters on each side
_LONGEST = 160  # tokens
_PAIRS_IN_A_PASS = {"cpu": 32, "cuda": 512}


class DoubtfulSpan(NamedTuple):
    """The candidates of a span that the encoder reads."""

    sentence: str
    """With the span marked."""
    places: list[int]
    """Among the question's candidates."""
    spellings: list[str]
    scores: list[float]
    """The default model's log probabilities."""

    def pairs(self) -> list[tuple[str, str]]:
        """The encoder's inputs, one for each candidate."""
        return [(self.sentence, spelling) for spelling in self.spellings]


def doubt(question: Question, probabilities: Sequence[float], most: int) -> DoubtfulSpan | None:
    """What to ask the encoder, given the default model's probabilities."""
    total = sum(probabilities)
    ranked = sorted(range(len(probabilities)), key=probabilities.__getitem__, reverse=True)
    places = [place for place in ranked[:most] if probabilities[place] > _LEAST_SHARE * total]
    if len(places) < 2 or probabilities[places[0]] >= CERTAIN * total:
        return None
    spellings = [question.candidates[place].hanja for place in places]
    scores = [log(probabilities[place]) for place in places]
    return DoubtfulSpan(marked(question, _CONTEXT), places, spellings, scores)


def pretrained(name: str) -> tuple[Any, Any]:
    """A tokenizer and an encoder with one output, by folder or by name on the model hub."""
    try:
        # Weights that were saved in half precision are too coarse for a step of training.
        model = AutoModelForSequenceClassification.from_pretrained(
            name, num_labels=1, dtype=torch.float32
        )
        return AutoTokenizer.from_pretrained(name), model
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise LexiconError(f"Cannot load the model {name}: {cause}") from error


def encoded(tokenizer: Any, pairs: Sequence[tuple[str, str]]) -> dict[str, torch.Tensor]:
    """Marked sentences and candidates, as the model's input."""
    sentences, candidates = map(list, zip(*pairs))
    options = {"padding": True, "truncation": True, "max_length": _LONGEST, "return_tensors": "pt"}
    return dict(tokenizer(sentences, candidates, **options))


def encoder_outputs(
    tokenizer: Any, model: Any, doubts: Sequence[DoubtfulSpan]
) -> list[list[float]]:
    """The encoder's output for each candidate of each span."""
    pairs = [pair for each in doubts for pair in each.pairs()]
    by_length = sorted(set(pairs), key=lambda pair: (len(pair[0]), pair))  # less to pad
    stream, outputs = iter(by_length), list[float]()
    with torch.inference_mode():
        while some := list(islice(stream, _PAIRS_IN_A_PASS[model.device.type])):
            inputs = {name: x.to(model.device) for name, x in encoded(tokenizer, some).items()}
            outputs += model(**inputs).logits[:, 0].float().tolist()
    output_of = dict(zip(by_length, outputs))
    return [[output_of[pair] for pair in each.pairs()] for each in doubts]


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
        """The default model's probabilities, dealt out anew among the candidates in doubt."""
        if "correction_weight" not in self._settings:
            return self._score_alone(questions)
        weight, most = self._settings["correction_weight"], self._settings["max_candidates"]
        answers = [list(map(exp, each.scores)) or each.priors() for each in questions]
        asked = [
            (answer, found)
            for question, answer in zip(questions, answers)
            if weight and (found := doubt(question, answer, most))
        ]
        outputs = encoder_outputs(self._tokenizer, self._model, [found for _, found in asked])
        for (answer, found), corrections in zip(asked, outputs):
            mass = sum(answer[place] for place in found.places)
            logits = [score + weight * each for score, each in zip(found.scores, corrections)]
            for place, share in zip(found.places, from_logits(logits)):
                answer[place] = mass * share
        return answers

    def _score_alone(self, questions: Sequence[Question]) -> list[list[float]]:
        """A model of version 0.1 gives whole logits, perhaps with one for the Hangul."""
        shown = []
        for question in questions:
            hangul = [question.text[question.start : question.end]] * self._settings["keep_hangul"]
            offers = sorted(question.candidates, key=lambda offer: -offer.share)
            best = [each.hanja for each in offers[: self._settings["max_candidates"] - len(hangul)]]
            shown.append(DoubtfulSpan(marked(question, _CONTEXT), [], best + hangul, []))
        choices = [each for each in shown if len(each.spellings) > 1]
        outputs, answers = iter(encoder_outputs(self._tokenizer, self._model, choices)), []
        for question, each in zip(questions, shown):
            logits = next(outputs) if len(each.spellings) > 1 else [0.0]
            shares = dict(zip(each.spellings, from_logits(logits)))
            answers.append([shares.get(offer.hanja, 0.0) for offer in question.candidates])
        return answers
