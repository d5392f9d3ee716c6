"""The LLM baseline: a chat model chooses among a span's candidates."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

import msgspec

from lexicon.convert.scorers.chat import ChatEndpoint
from lexicon.convert.scorers.marking import marked
from lexicon.convert.scorers.question import Question
from lexicon.errors import LexiconError

_CONTEXT = 200  # characters on each side
_MOST_CANDIDATES = 12
_CONCURRENCY = 4
_PROMPT = (
    "In this Korean text, which Hanja spelling does the word in 【】 have?\n\n"
    "{text}\n\n{candidates}\n\nAnswer with the number alone."
)
_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,2}(?![0-9])")


class LLMScorer:
    """Asks an OpenAI-compatible endpoint. Its key, if it needs one, is in `LEXICON_LLM_KEY`."""

    def __init__(
        self,
        url: str,
        model: str,
        *,
        concurrency: int = _CONCURRENCY,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        key = os.environ.get("LEXICON_LLM_KEY", "").strip()
        self._endpoint = ChatEndpoint(url, model, key, concurrency, options)

    @classmethod
    def from_environment(cls) -> Self:
        """There is no default endpoint, so no text goes anywhere that the user has not named."""
        url, model = os.environ.get("LEXICON_LLM_URL"), os.environ.get("LEXICON_LLM_MODEL")
        if not url or not model:
            raise LexiconError(
                "The `llm` scorer sends your text to an OpenAI-compatible endpoint. Name it in "
                "LEXICON_LLM_URL, such as http://127.0.0.1:8080/v1, and its model in "
                "LEXICON_LLM_MODEL."
            )
        concurrency = _setting("LEXICON_LLM_CONCURRENCY", int, "a whole number")
        options = _setting("LEXICON_LLM_OPTIONS", dict[str, Any], "a JSON object")
        concurrency = _CONCURRENCY if concurrency is None else concurrency
        return cls(url, model, concurrency=concurrency, options=options)

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """All for the candidate that the model names. Where it names none, the priors."""
        answers = [question.priors() for question in questions]
        shown = {
            place: _likeliest(question)
            for place, question in enumerate(questions)
            if len(question.candidates) > 1
        }
        prompts = [_prompt(questions[place], spellings) for place, spellings in shown.items()]
        unanswered = 0
        for (place, spellings), reply in zip(shown.items(), self._endpoint.replies(prompts)):
            if chosen := _chosen(reply, spellings):
                answers[place] = [float(o.hanja == chosen) for o in questions[place].candidates]
            else:
                unanswered += 1
        if unanswered:
            logging.getLogger(__name__).warning(
                "The LLM named no candidate in %d of %d replies, so frequency decided those.",
                unanswered,
                len(prompts),
            )
        return answers


def _setting(name: str, shape: Any, description: str) -> Any:
    if not (value := os.environ.get(name)):
        return None
    try:
        return msgspec.json.decode(value, type=shape)
    except msgspec.DecodeError:
        raise LexiconError(f"{name} must be {description}.") from None


def _likeliest(question: Question) -> list[str]:
    """By their priors: a baseline gets no hint from the default model's scores."""
    ranked = sorted(zip(question.priors(), question.candidates), key=lambda pair: -pair[0])
    return [offer.hanja for _, offer in ranked[:_MOST_CANDIDATES]]


def _prompt(question: Question, spellings: list[str]) -> str:
    numbered = "\n".join(f"{number}. {hanja}" for number, hanja in enumerate(spellings, 1))
    return _PROMPT.format(text=marked(question, _CONTEXT), candidates=numbered)


def _chosen(reply: str, spellings: list[str]) -> str | None:
    """The one candidate that the reply spells out, or else the one that it numbers."""
    reply = reply.rpartition("</think>")[2]
    if "<think>" in reply:  # it was cut off while reasoning
        return None
    spelt = {hanja for hanja in spellings if hanja in reply}
    numbers = map(int, _NUMBER.findall(reply))
    numbered = {spellings[number - 1] for number in numbers if 1 <= number <= len(spellings)}
    return next((named.pop() for named in (spelt, numbered) if len(named) == 1), None)
