"""Fit the conversion model that ships in the package: python scripts/train_model.py DATA WORK.

DATA is the folder of corpora that the NOTICE credits. Each stage's result is kept in the folder
WORK, so a run that is stopped goes on where it was; empty it after any change. A whole run takes
about 70 minutes of one core, and 12 GB of memory. docs/model.md describes the stages.
"""

import pickle
import random
import sys
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import model_texts as texts
import numpy as np

from lexicon import Lexicon
from lexicon.caching import cached_property
from lexicon.convert.model import collocations
from lexicon.convert.model.scoring import Model
from lexicon.convert.model.storage import SHIPPED, save_model
from lexicon.evaluation.gold import Labelled
from lexicon.sources.passages import PassageKeys
from lexicon.training.collocation_fitting import fitted_collocations
from lexicon.training.labelled_lines import LabelledLine, labelled_lattices, labelled_line
from lexicon.training.meaning_fitting import fitted_meaning, new_meaning
from lexicon.training.network_fitting import (
    CorrectionFitter,
    Example,
    example,
    fitted_network,
)
from lexicon.training.self_training import Uses, gather_uses
from lexicon.training.word_vectors import word_vectors

ROUNDS = {
    1: (("krdict", "law-glosses", "kowiki"), 0.95),
    2: (("pages",), 0.85),
    3: (("krdict", "law-glosses", "kowiki", "written"), 0.85),
}
"""The corpora that each round labels, and the confidence that a word needs to count."""

MODERN_EPOCHS, OLD_EPOCHS, CORRECTION_EPOCHS, MEANING_EPOCHS = 6, 4, 3, 3
NETWORKS = 2
LINES_A_STEP = 24
CHARACTERS_A_LATTICE = 10_000
UNSPACED = 6  # one old line in so many loses its spaces
PLAIN_LINES = 1400
MODERN_COLLOCATIONS, OLD_COLLOCATIONS = 1_600_000, 700_000
OLD_LINES_A_LATTICE = 100
ERAS = (False, True)


def shuffled(items: Iterable) -> list:
    items = list(items)
    random.Random(0).shuffle(items)
    return items


def unspaced(line: LabelledLine) -> LabelledLine:
    """Newspapers of the time were hardly spaced, and there are few of them to learn from."""
    kept = [at for at, character in enumerate(line.text) if character != " "]
    return LabelledLine(*("".join(side[at] for at in kept) for side in line))


class Run:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        work.mkdir(parents=True, exist_ok=True)
        if not (work / "starter.db").exists():
            Lexicon.build(db=work / "starter.db").close()
        self.starter = Lexicon.open(work / "starter.db")

    def kept(self, name: str, make: Callable[[], object]):
        if not (path := self.work / f"{name}.pkl").exists():
            print(f"Making {name}", flush=True)
            path.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())

    @cached_property
    def documents(self) -> dict[str, list[Labelled]]:
        def read() -> dict[str, list[Labelled]]:
            return {
                name: texts.counted_documents(self.starter, self.data, name)
                for name in texts.COUNTED
            }

        return self.kept("documents", read)

    @cached_property
    def stores(self) -> list[Lexicon]:
        folds = range(texts.FOLDS)
        return [texts.fold_store(self.data, self.work, fold, self.documents) for fold in folds]

    def lines(self, documents: Iterable[Labelled]) -> list[LabelledLine]:
        return shuffled(
            labelled_line(sentence.text, self.starter.unify(sentence.mixed), sentence.unsure)
            for document in documents
            for sentence in document.sentences
            if document.is_scored(sentence)
        )

    def fold_lines(self, name: str, fold: int | None) -> list[LabelledLine]:
        return self.lines(
            one for one in self.documents[name] if texts.fold_of(name, one.key) == fold
        )

    def examples(self, model: Model, store: Lexicon, lines, historical=False):
        lattices = labelled_lattices(store._lattice_maker, lines, historical, LINES_A_STEP)
        return [example(model, lattice) for lattice in lattices]

    def modern_examples(self, model: Model, *names: str, homophones: bool) -> Iterator[Example]:
        """Sentences that were written for their homophones are kept apart from the others."""
        chosen = texts.homophone_sentences(self.data)
        for fold, store in enumerate(self.stores):
            lines = [line for name in names for line in self.fold_lines(name, fold)]
            lines = [line for line in lines if (line.text in chosen) == homophones]
            yield from self.examples(model, store, shuffled(lines))

    def old_examples(self, model: Model) -> Iterator[Example]:
        for fold, store in enumerate(self.stores):
            lines = self.fold_lines("kaebyok", fold)
            lines[::UNSPACED] = map(unspaced, lines[::UNSPACED])
            lines += self.fold_lines("chosun", fold)
            yield from self.examples(model, store, shuffled(lines), historical=True)

    def plain_examples(self, model: Model) -> list[Example]:
        """Sentences as stores with no modern sources show them: one large, and one very small."""
        examples = []
        for fold, names in enumerate(texts.PLAIN_STORES):
            store = texts.store_of(self.work, names)
            examples += self.examples(
                model, store, self.fold_lines("modern-labelled", fold)[:PLAIN_LINES]
            )
        return examples

    def fitted(self, model: Model, plain: Iterable[Example] = ()) -> Model:
        """The model with the network and the corrections for today's text."""
        usual = list(self.modern_examples(model, "modern-labelled", "written", homophones=False))
        # These would mislead a network about how common words are, but they teach corrections.
        unusual = list(self.modern_examples(model, "written", homophones=True))
        unusual += self.modern_examples(model, "treaties", homophones=False)
        network = fitted_network([*usual, *plain], MODERN_EPOCHS, NETWORKS)
        model = replace(model, networks=dict.fromkeys(ERAS, network))
        fitter = CorrectionFitter(model)
        for one in shuffled(CORRECTION_EPOCHS * (usual + unusual)):
            fitter.step(one)
        return replace(model, corrections=fitter.corrections())

    def uses(self, name: str, model: Callable[[], Model], least_confidence: float) -> Uses:
        """The uses in a corpus, which is named with its round: `krdict.1`."""

        def gather() -> Uses:
            lines = shuffled(self.corpus(name.partition(".")[0]))
            size = CHARACTERS_A_LATTICE * len(lines) // sum(len(line.text) for line in lines)
            lattices = labelled_lattices(self.starter._lattice_maker, lines, False, size)
            return gather_uses(model(), lattices, least_confidence)

        return self.kept(f"uses-{name}", gather)

    def corpus(self, name: str) -> Iterable[LabelledLine]:
        if name == "krdict":
            return texts.dictionary_lines(self.starter, self.data)
        if name == "pages":
            return texts.wikipedia_lines(self.starter, self.data)
        if name == "written":
            chosen = texts.homophone_sentences(self.data)
            return [line for line in self.lines(self.documents[name]) if line.text in chosen]
        return texts.gloss_lines(self.starter, self.data, name)

    def blank(self) -> Model:
        words = self.kept("words", word_vectors)
        zeros = np.zeros(1 << collocations.BITS, np.int8)
        meanings = dict.fromkeys(ERAS, new_meaning(words))
        return Model(words, meanings, zeros, {}, zeros, np.zeros(0, np.int64))

    def with_meaning(self, corpora: list[Uses], epochs: int) -> Model:
        model = self.blank()
        meaning = fitted_meaning(model.meanings[False], model.words, corpora, epochs)
        return replace(
            model,
            collocations=fitted_collocations(corpora, 2, MODERN_COLLOCATIONS),
            meanings=dict.fromkeys(ERAS, meaning),
        )

    def labeller(self, round_number: int) -> Model:
        """The model that labels a round's text. The first knows nothing of meaning."""

        def fit() -> Model:
            if round_number == 1:
                return self.fitted(self.blank())
            return self.fitted(self.with_meaning(self.corpora(round_number - 1), epochs=2))

        return self.kept(f"labeller-{round_number}", fit)

    def corpora(self, round_number: int) -> list[Uses]:
        """Each corpus as it was last labelled, up to this round."""
        last = {name: at for at in range(1, round_number + 1) for name in ROUNDS[at][0]}
        return [
            self.uses(f"{name}.{at}", partial(self.labeller, at), ROUNDS[at][1])
            for name, at in last.items()
        ]

    def old_uses(self, half: int) -> Uses:
        """The uses in the articles of Kaebyok that are in no fold. Their labels are whole."""

        def gather() -> Uses:
            lines = self.fold_lines("kaebyok", None)[half::2]
            lattices = labelled_lattices(
                self.starter._lattice_maker, lines, True, OLD_LINES_A_LATTICE
            )
            return gather_uses(self.labeller(1), lattices, least_confidence=0)

        return self.kept(f"uses-kaebyok.{half}", gather)

    def document_keys(self) -> np.ndarray:
        """The fitted text that a store may not have counted. `evaluate` refuses it."""
        keys = array("q")
        for name in texts.COUNTED:
            passages = PassageKeys()
            for document in self.documents[name]:
                keys.append(document.key)
                passages.add(document.original.text)
            keys += passages.keys
        keys.extend(page.key for page in texts.wikipedia_pages(self.starter, self.data))
        return np.unique(keys)

    def with_old_meaning(self) -> Model:
        """The meaning of old text starts from today's, which knows far more words."""
        base = self.kept(
            "base", lambda: self.with_meaning(self.corpora(len(ROUNDS)), MEANING_EPOCHS)
        )
        corpora = [self.old_uses(0), self.old_uses(1)]
        meaning = fitted_meaning(base.meanings[False], base.words, corpora, MEANING_EPOCHS)
        old = fitted_collocations(corpora, 2, OLD_COLLOCATIONS)
        return replace(
            base,
            meanings=base.meanings | {True: meaning},
            collocations=np.where(base.collocations == 0, old, base.collocations),
        )

    def final(self) -> Model:
        base = rounded(self.kept("meanings", self.with_old_meaning))
        model = self.kept("modern", lambda: self.fitted(base, self.plain_examples(base)))
        old = self.kept(
            "historical",
            lambda: fitted_network(list(self.old_examples(base)), OLD_EPOCHS, NETWORKS),
        )
        documents = self.kept("keys", self.document_keys)
        return replace(model, networks=model.networks | {True: old}, documents=documents)


def rounded(model: Model) -> Model:
    """With its vectors as they will be saved, so that the networks are fitted to those."""
    meanings = {
        era: replace(meaning, parts=meaning.parts.rounded())
        for era, meaning in model.meanings.items()
    }
    return replace(model, words=model.words.rounded(), meanings=meanings)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    save_model(Run(Path(sys.argv[1]), Path(sys.argv[2])).final(), SHIPPED)
