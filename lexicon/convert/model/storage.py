"""A model as one `.npz` file, which holds no pickles and no text."""

import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon.atomic import replacing
from lexicon.caching import loaded_once
from lexicon.convert.model import collocations
from lexicon.convert.model.meaning import MeaningModel
from lexicon.convert.model.network import Network
from lexicon.convert.model.scoring import Model
from lexicon.convert.model.vectors import Vectors
from lexicon.errors import LexiconError
from lexicon.paths import DATA

FORMAT = 2
SHIPPED = DATA / "model.npz"
_LAYERS = ("first_layer", "bias", "second_layer")
_ERAS = {False: "modern", True: "historical"}
_Arrays = Mapping[str, NDArray[Any]]


@contextmanager
def opened(path: Path) -> Iterator[_Arrays]:
    """The arrays of a model file of any format that this version reads."""
    try:
        with np.load(path) as file:
            if file["format"] > FORMAT:
                raise LexiconError(f"{path} is from a newer version. Upgrade hanja-lexicon.")
            yield file
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile) as error:
        raise LexiconError(f"{path} is not a model that `lexicon train` wrote.") from error


def save_model(model: Model, path: Path) -> None:
    """Write the model. Its vectors and layers are rounded."""
    arrays: dict[str, Any] = {
        **_packed_vectors("words", model.words),
        **_packed_table("collocations", model.collocations),
        **_packed_table("corrections", model.corrections),
    }
    for historical, era in _ERAS.items():
        meaning, network = model.meanings[historical], model.networks[historical]
        layers = vars(network) | {name: getattr(meaning, name) for name in _LAYERS}
        arrays |= {f"{era}_{name}": layer.astype(np.float16) for name, layer in layers.items()}
        arrays |= _packed_vectors(f"{era}_parts", meaning.parts)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, documents=model.documents, **arrays)


def read_model(file: _Arrays) -> Model:
    """The model that `save_model` wrote."""
    return Model(
        words=_vectors("words", file),
        meanings={historical: _meaning(era, file) for historical, era in _ERAS.items()},
        collocations=_table("collocations", file),
        networks={historical: _network(era, file) for historical, era in _ERAS.items()},
        corrections=_table("corrections", file),
        documents=file["documents"],
    )


@loaded_once
def shipped_model() -> Model:
    """The model in the package."""
    with opened(SHIPPED) as file:
        return read_model(file)


def _meaning(era: str, file: _Arrays) -> MeaningModel:
    first, bias, second = (file[f"{era}_{name}"].astype(np.float32) for name in _LAYERS)
    return MeaningModel(first, bias, second, _vectors(f"{era}_parts", file))


def _network(era: str, file: _Arrays) -> Network:
    return Network(*(file[f"{era}_{field.name}"].astype(np.float32) for field in fields(Network)))


def _packed_vectors(name: str, vectors: Vectors) -> _Arrays:
    vectors = vectors.rounded()
    step = vectors.step
    values = np.rint(vectors.values / step).astype(np.int8)
    return {f"{name}_keys": vectors.keys, f"{name}_step": np.array(step), name: values}


def _vectors(name: str, file: _Arrays) -> Vectors:
    step = float(file[f"{name}_step"])
    return Vectors(file[f"{name}_keys"], file[name] * np.float32(step), step)


def _packed_table(name: str, table: NDArray[np.int8]) -> _Arrays:
    """A table is mostly zeros, so a bit says where it is not."""
    return {f"{name}_places": np.packbits(table != 0), name: table[table != 0]}


def _table(name: str, file: _Arrays) -> NDArray[np.int8]:
    filled = np.flatnonzero(np.unpackbits(file[f"{name}_places"]).view(bool))
    table = np.zeros(1 << collocations.BITS, np.int8)
    table[filled] = file[name]
    return table
