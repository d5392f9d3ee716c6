"""Search by meaning in any language, with a multilingual sentence encoder."""

import hashlib
import json
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from lexicon.atomic import replacing
from lexicon.caching import cached_property
from lexicon.db.search import sense_definitions
from lexicon.db.store import Store
from lexicon.errors import LexiconError, needs_extra
from lexicon.paths import cache_path
from lexicon.progress import Progress

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

_PART = 2048
"""Senses in one file of the index. A run that is stopped goes on from the last whole part."""
_PRIOR_SENSES = 50
"""A language with fewer senses than this is judged mostly by the whole index."""
_LONGEST_TEXT = 1000  # characters, which is more than an encoder reads


def _sense_text(form: str, hanja: str, definition: str | None) -> str:
    """The encoder knows many words by their Hangul or Hanja, so these go before the definition."""
    word = f"{form} ({hanja})"
    return f"{word}: {definition}"[:_LONGEST_TEXT] if definition else word


def standardised(
    similarities: NDArray[np.float32], groups: list[NDArray[np.intp]]
) -> NDArray[np.float32]:
    """How far each sense stands out from the others that are defined in its language.

    An encoder finds a Korean question somewhat like every Korean definition, so by raw similarity
    those would crowd out the right English one.
    """
    scores = np.empty_like(similarities)
    mean, spread = similarities.mean(), similarities.std()
    for group in groups:
        own = similarities[group]
        weight = len(own) / (len(own) + _PRIOR_SENSES)
        scale = weight * own.std() + (1 - weight) * spread
        scores[group] = (own - weight * own.mean() - (1 - weight) * mean) / (scale or 1)
    return scores


class SemanticIndex:
    """A vector for each sense of a store that has Hanja."""

    def __init__(self, store: Store, encoder: str, progress: Progress) -> None:
        senses = sense_definitions(store)
        if not senses:
            raise LexiconError(
                f"{store.path} has no senses to search. Build it with a dictionary that has some, "
                "such as `nikl` or `kaikki`."
            )
        self._encoder_name = encoder
        self._pairs = [(form, hanja) for form, hanja, _, _ in senses]
        languages = np.array([language or "" for *_, language in senses])
        self._by_language = [np.flatnonzero(languages == one) for one in np.unique(languages)]
        texts = [_sense_text(form, hanja, definition) for form, hanja, definition, _ in senses]
        parts = [
            self._part(texts[start : start + _PART], progress, start / len(texts))
            for start in range(0, len(texts), _PART)
        ]
        self._vectors = np.concatenate(parts, dtype=np.float32)

    def nearest(self, question: str, limit: int) -> list[tuple[str, str]]:
        """Forms and spellings, each ranked by its sense that is closest to the question."""
        asked = self._encoder.encode_query([question[:_LONGEST_TEXT]], normalize_embeddings=True)
        similarities = self._vectors @ np.asarray(asked[0], np.float32)
        pairs: dict[tuple[str, str], None] = {}
        for sense in np.argsort(-standardised(similarities, self._by_language), kind="stable"):
            pairs[self._pairs[sense]] = None
            if len(pairs) == limit:
                break
        return list(pairs)

    @cached_property
    def _encoder(self) -> "SentenceTransformer":
        with needs_extra("semantic"):
            from sentence_transformers import SentenceTransformer

        try:
            return SentenceTransformer(self._encoder_name)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise LexiconError(
                f"Cannot load the encoder {self._encoder_name} ({cause}). "
                "Check the connection, or name a model's folder with --encoder."
            ) from error

    @cached_property
    def _encoder_key(self) -> str:
        """A name can come to mean other weights, so an encoder is known by its weights."""
        digest = hashlib.sha256(self._encoder_name.encode())
        for weights in self._encoder.parameters():
            digest.update(weights.detach().flatten()[:64].float().cpu().numpy().tobytes())
        return digest.hexdigest()

    def _part(self, texts: list[str], progress: Progress, share: float) -> NDArray[np.float16]:
        """A part is filed under its texts, so a rebuild with the same senses encodes nothing."""
        key = hashlib.sha256(json.dumps([self._encoder_key, texts]).encode()).hexdigest()
        path = cache_path() / "semantic" / f"{key[:32]}.safetensors"
        if (vectors := _cached(path)) is None:
            progress("Indexing the senses, which is done once", share)
            encoded = self._encoder.encode_document(texts, batch_size=64, normalize_embeddings=True)
            vectors = np.asarray(encoded, np.float16)
            with replacing(path) as draft:
                save_file({"vectors": vectors}, draft)
        return vectors


def _cached(path: Path) -> NDArray[np.float16] | None:
    try:
        return load_file(path)["vectors"]
    except (OSError, SafetensorError):
        return None
