"""The texts that the conversion model is fitted to, and the stores that have not counted them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from starter_tables import LOCATIONS
from xopen import xopen

from lexicon import Lexicon
from lexicon.build.recipe import load_recipe
from lexicon.evaluation.gold import Labelled, labelled
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import SPLITS, ListedSense, document_key
from lexicon.training.labelled_lines import UNKNOWN, LabelledLine, glossed_line

FOLDS = 5
COUNTED = ("modern-labelled", "written", "treaties", "kaebyok", "chosun")
"""The starter's sources that are also the network's training text."""
PLAIN_STORES = (("unihan", "libhangul", "kaebyok", "chosun", "kowiki"), ("unihan", "chosun"))
"""Like a store of format 1, and like one that a user builds from a small corpus alone."""

_KAEBYOK_SHARE = 4  # one article in so many is in a fold; the others teach collocations
_GLOSSES_OF_A_WORD = 12
_SENTENCES_OF_A_PAGE, _SHORTEST_SENTENCE = 14, 21
_HANJA_STEM = re.compile("(.*?)(?:하다|되다|시키다|스럽다|롭다|히)?")


def fold_of(name: str, key: int) -> int | None:
    """The fold of a source's document, if it is in one."""
    fold = key // 100 % (FOLDS * (_KAEBYOK_SHARE if name == "kaebyok" else 1))
    return fold if fold < FOLDS else None


def _kind(name: str) -> str:
    return next(source.kind for source in load_recipe("starter").sources if source.name == name)


def counted_documents(lex: Lexicon, data: Path, name: str) -> list[Labelled]:
    """A source's documents. The test split of the old corpora is kept for measuring."""
    splits = ("train", "validation") if name in ("kaebyok", "chosun") else SPLITS
    return list(labelled(lex._reader, _kind(name), data / LOCATIONS[name], splits, set()))


def fold_store(data: Path, work: Path, fold: int, documents: dict[str, list[Labelled]]) -> Lexicon:
    """The starter without one fold. The model thus meets its text as it will meet a user's."""
    if not (db := work / f"fold-{fold}.db").exists():
        recipe = 'extends = "starter"\n'
        for name in COUNTED:
            kept = {one.key for one in documents[name] if fold_of(name, one.key) != fold}
            path = work / f"{name}-{fold}.jsonl"
            path.write_text("".join(_lines_of(data / LOCATIONS[name], kept)), "utf-8")
            recipe += (
                f"[[sources]]\nname = '{name}'\nkind = '{_kind(name)}'\npath = '{path.name}'\n"
            )
        (work / f"fold-{fold}.toml").write_text(recipe, "utf-8")
        Lexicon.build(work / f"fold-{fold}.toml", db=db).close()
    return Lexicon.open(db)


def _lines_of(path: Path, keys: set[int]) -> Iterator[str]:
    with xopen(path, encoding="utf-8") as file:
        for line in file:
            record = json.loads(line)
            if document_key(record.get("mixed") or record["text"]) in keys:
                yield line


def store_of(work: Path, names: tuple[str, ...]) -> Lexicon:
    """A store of some of the starter's sources."""
    if not (db := work / f"{'+'.join(names)}.db").exists():
        source = "[[sources]]\nname = '{}'\nkind = '{}'\nembedded = true\n"
        recipe = db.with_suffix(".toml")
        recipe.write_text("".join(source.format(name, _kind(name)) for name in names), "utf-8")
        Lexicon.build(recipe, db=db).close()
    return Lexicon.open(db)


def homophone_sentences(data: Path) -> set[str]:
    """The written sentences that were made to show homophones, and not their frequency."""
    lines = (data / LOCATIONS["written"]).read_text("utf-8").splitlines()
    return {one["hangul"] for one in map(json.loads, lines) if one["genre"] == "homophones"}


def dictionary_lines(lex: Lexicon, data: Path) -> Iterator[LabelledLine]:
    """krdict's examples, with the headword labelled where it is found."""
    for sense in records("nikl", data / LOCATIONS["krdict"], Report()):
        if not isinstance(sense, ListedSense) or sense.spelling_of:
            continue
        form, spelling = headword(sense.hangul), lex.unify(headword(sense.hanja or sense.hangul))
        if sense.hanja and len(spelling) == len(form):
            spelling = _HANJA_STEM.fullmatch(spelling)[1]
            form = form[: len(spelling)]
        is_noun = sense.pos == "명사" and not sense.hanja
        is_usable = form and len(form) == len(spelling) and (is_noun or ANY_HANJA.search(spelling))
        for example in sense.examples:
            label = UNKNOWN * len(example)
            if is_usable and example.count(form) == 1:
                at = example.index(form)
                label = label[:at] + spelling + label[at + len(form) :]
            yield LabelledLine(example, label)


def gloss_lines(lex: Lexicon, data: Path, name: str) -> Iterator[LabelledLine]:
    """The sentences of a starter's source that gloss a homophone, up to a dozen for each."""
    seen: Counter[str] = Counter()
    for document in labelled(lex._reader, _kind(name), data / LOCATIONS[name], ("train",), set()):
        for sentence in document.sentences:
            text, mixed, _ = sentence
            words = [
                mixed[start:end]
                for start, end in sentence.answers()
                if end - start == 2
                and (entry := lex.lookup(text[start:end]))
                and len(entry.candidates) > 1
            ]
            if any(seen[word] < _GLOSSES_OF_A_WORD for word in words):
                seen.update(words)
                yield glossed_line(text, lex.unify(mixed))


def wikipedia_pages(lex: Lexicon, data: Path) -> Iterator[Labelled]:
    """Modern text that no source of the starter has whole."""
    return labelled(
        lex._reader, "wikipedia", data / "corpus/kowiki-large.txt.bz2", ("train",), set()
    )


def wikipedia_lines(lex: Lexicon, data: Path) -> Iterator[LabelledLine]:
    """The opening sentences of each page, which the model must label for itself."""
    for document in wikipedia_pages(lex, data):
        long = [one for one in document.sentences if len(one.text) >= _SHORTEST_SENTENCE]
        for text, mixed, _ in long[:_SENTENCES_OF_A_PAGE]:
            yield glossed_line(text, lex.unify(mixed))
