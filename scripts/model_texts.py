"""The texts that the conversion model is fitted to, and the stores that have not counted them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexicon import Lexicon
from lexicon.evaluation.gold import Labelled, labelled
from lexicon.evaluation.sentence import Sentence
from lexicon.script.hanja import ANY_HANJA, headword
from lexicon.sources.catalogue import records
from lexicon.sources.io.files import Report
from lexicon.sources.records import Document, Sense, document_key
from lexicon.training.labels import UNKNOWN, LabelledLine, glossed_line

FOLDS = 5
WRITTEN = Path(__file__).parent / "sentences"
COUNTED = {
    "modern-labelled": ("parallel", "modern-labelled.jsonl.gz"),
    "treaties": ("corpus", "treaties.jsonl"),
    "kaebyok": ("corpus", "kaebyok.jsonl.gz"),
    "chosun": ("corpus", "chosun.jsonl.gz"),
}
"""The starter's sources that are also the network's training text."""

_KAEBYOK_SHARE = 4  # one article in so many is in a fold; the others teach collocations
_GLOSSES_OF_A_WORD = 12
_SENTENCES_OF_A_PAGE, _SHORTEST_SENTENCE = 14, 21
_HANJA_STEM = re.compile("(.*?)(?:하다|되다|시키다|스럽다|롭다|히)?")


def fold_of(name: str, key: int) -> int | None:
    """The fold of a source's document, if it is in one."""
    fold = key // 100 % (FOLDS * (_KAEBYOK_SHARE if name == "kaebyok" else 1))
    return fold if fold < FOLDS else None


def counted_documents(lex: Lexicon, data: Path, name: str) -> list[Labelled]:
    """A source's documents. The test split of the old corpora is kept for measuring."""
    kind, file = COUNTED[name]
    old = name in ("kaebyok", "chosun")
    splits = ("train", "validation") if old else ("train", "validation", "test")
    return list(labelled(lex._reader, kind, data / "corpus" / file, splits, set()))


def fold_store(data: Path, work: Path, fold: int, documents: dict[str, list[Labelled]]) -> Lexicon:
    """The starter without one fold. The model thus meets its text as it will meet a user's."""
    if not (db := work / f"fold-{fold}.db").exists():
        recipe = 'extends = "starter"\n'
        for name, (kind, file) in COUNTED.items():
            kept = {one.key for one in documents[name] if fold_of(name, one.key) != fold}
            path = work / f"{name}-{fold}.jsonl"
            path.write_text("".join(_lines_of(data / "corpus" / file, kept)), "utf-8")
            recipe += f"[[sources]]\nname = '{name}'\nkind = '{kind}'\npath = '{path.name}'\n"
        (work / f"fold-{fold}.toml").write_text(recipe, "utf-8")
        Lexicon.build(work / f"fold-{fold}.toml", db=db).close()
    return Lexicon.open(db)


def _lines_of(path: Path, keys: set[int]) -> Iterator[str]:
    from xopen import xopen

    with xopen(path, encoding="utf-8") as file:
        for line in file:
            record = json.loads(line)
            if document_key(record.get("mixed") or record["text"]) in keys:
                yield line


def store_without_modern_sources(work: Path) -> Lexicon:
    """A store like those of format 1, which must convert too."""
    if not (db := work / "plain.db").exists():
        kinds = {"unihan": "unihan", "libhangul": "libhangul", "kowiki": "wikipedia"}
        kinds |= {"kaebyok": "corpus", "chosun": "corpus"}
        source = "[[sources]]\nname = '{}'\nkind = '{}'\nembedded = true\n"
        recipe = "".join(source.format(*item) for item in kinds.items())
        (work / "plain.toml").write_text(recipe, "utf-8")
        Lexicon.build(work / "plain.toml", db=db).close()
    return Lexicon.open(db)


def written_documents(lex: Lexicon) -> Iterator[Labelled]:
    """The project's own model-labelled sentences."""
    for path in sorted(WRITTEN.glob("*.txt")):
        for mixed in path.read_text("utf-8").splitlines():
            sentences = [Sentence(lex.read(mixed), mixed)]
            yield Labelled(Document(path.name, mixed), document_key(mixed), sentences, True)


def dictionary_lines(lex: Lexicon, data: Path) -> Iterator[LabelledLine]:
    """krdict's examples, with the headword labelled where it is found."""
    for sense in records("nikl", data / "dictionaries" / "krdict.xml.xz", Report()):
        if not isinstance(sense, Sense) or sense.spelling_of:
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


def gloss_lines(
    lex: Lexicon, kind: str, path: Path, used: list[Labelled]
) -> Iterator[LabelledLine]:
    """The sentences that gloss a homophone, up to a dozen for each. `used` gathers documents."""
    seen: Counter[str] = Counter()
    for document in labelled(lex._reader, kind, path, ("train",), set()):
        used.append(document._replace(sentences=[]))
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


def wikipedia_lines(lex: Lexicon, path: Path) -> Iterator[LabelledLine]:
    """The opening sentences of each page, which the model must label for itself."""
    for document in labelled(lex._reader, "wikipedia", path, ("train",), set()):
        long = [one for one in document.sentences if len(one.text) >= _SHORTEST_SENTENCE]
        for text, mixed, _ in long[:_SENTENCES_OF_A_PAGE]:
            yield glossed_line(text, lex.unify(mixed))
