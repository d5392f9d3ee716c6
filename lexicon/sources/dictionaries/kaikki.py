"""kaikki.org's extract of English Wiktionary: the Korean file or the raw one of every language."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from lexicon.script.hanja import ANY_HANJA, HANJA, headword
from lexicon.sources.dictionaries.entry_fields import (
    alternatives,
    character,
    spelt_senses,
    word_senses,
)
from lexicon.sources.io.files import InputFile
from lexicon.sources.records import ListedSense, Record

_STEM = re.compile(rf"\^?([가-힣]+)\(([{HANJA}]+)\)")
_NAMED_CHARACTER = re.compile(rf"\s*([{HANJA}])\s*(?:[:(]|$)")
_FORM_OF = re.compile(r"(?i)^hanja form of [^“]*(?:“(.*)”)?.*")


class _Form(msgspec.Struct):
    form: str = ""
    tags: list[str] = []


class _Template(msgspec.Struct):
    name: str = ""
    args: dict[str, Any] = {}


class _Target(msgspec.Struct):
    word: str = ""
    extra: str | None = None


class _Example(msgspec.Struct):
    text: str = ""
    ref: str | None = None
    """The book that it is quoted from."""


class _Sense(msgspec.Struct):
    glosses: list[str] = []
    topics: list[str] = []
    examples: list[_Example] = []
    form_of: list[_Target] = []
    alt_of: list[_Target] = []

    @property
    def targets(self) -> list[_Target]:
        """The words that this one is another form of."""
        return self.form_of + self.alt_of

    def points_at(self, word: str) -> bool:
        return any(target.word == word for target in self.targets)

    def definition(self) -> str | None:
        extras = [target.extra for target in self.targets if target.extra]
        for gloss in extras + self.glosses[-1:]:  # the earlier glosses are its parents'
            if (gloss := _FORM_OF.sub(r"\1", gloss)) and not gloss.startswith("More inform"):
                return gloss
        return None


class _Entry(msgspec.Struct):
    word: str = ""
    lang_code: str = ""
    pos: str = ""
    forms: list[_Form] = []
    head_templates: list[_Template] = []
    etymology_templates: list[_Template] = []
    senses: list[_Sense] = []

    def tagged(self, tag: str) -> list[str]:
        """The forms with this tag, or else the head template's argument of the same name."""
        forms = [form.form for form in self.forms if tag in form.tags]
        return forms or [str(head.args[tag]) for head in self.head_templates if tag in head.args]

    def described(self, senses: list[_Sense]) -> list[ListedSense]:
        """These senses of it, with no spelling yet. If none is defined, one bare sense."""
        found = []
        for sense in senses:
            if definition := sense.definition():
                free = tuple(each.text for each in sense.examples if each.text and not each.ref)
                field, quoted = next(iter(sense.topics), None), len(sense.examples) - len(free)
                found.append(
                    ListedSense(None, "", self.pos, None, field, definition, "en", free, quoted)
                )
        return found or [ListedSense(None, "", self.pos)]

    def is_native(self) -> bool:
        """Whether a word with no Hanja form is a word of its own, whose origin shows none."""
        origins = (
            str(value) for template in self.etymology_templates for value in template.args.values()
        )
        inflected = all(sense.targets for sense in self.senses)
        return not inflected and not any(map(ANY_HANJA.search, origins))


def read(file: InputFile) -> Iterator[Record]:
    """Pairs come only from a headword's own fields: prose and linked words name other words."""
    for _, entry in file.json_lines(_Entry, needle=b'"ko"'):
        if entry.lang_code != "ko":
            file.skip("other language")
        elif records := list(dict.fromkeys(_records(entry))):
            yield from records
        else:
            file.skip("no word")


def _records(entry: _Entry) -> Iterator[Record]:
    if entry.pos == "character":
        yield from _character(entry)
    elif entry.pos == "syllable":
        for sense in entry.senses:
            # A box of notes may come first, with the character's own gloss nested under it.
            for gloss in sense.glosses[-1:] + sense.glosses[:-1]:
                if named := _NAMED_CHARACTER.match(gloss):
                    yield from character(named[1], entry.word, None)
                    break
    elif ANY_HANJA.search(entry.word):
        targets = dict.fromkeys(target.word for sense in entry.senses for target in sense.targets)
        for form in entry.tagged("hangeul") or targets:
            if not ANY_HANJA.search(form):  # else it points at a variant spelling
                own = [sense for sense in entry.senses if sense.points_at(form)]
                yield from spelt_senses(entry.word, form, entry.described(own or entry.senses))
    elif spellings := entry.tagged("hanja") or _stems(entry):
        yield from spelt_senses("/".join(spellings), entry.word, entry.described(entry.senses))
    elif entry.is_native():
        yield from word_senses([], entry.word, entry.described(entry.senses))


def _stems(entry: _Entry) -> list[str]:
    """A 하다 verb may spell its stem only in `{{af|ko|충전(充電)|-하다}}`."""
    word = headword(entry.word)
    return [
        match[2]
        for template in entry.etymology_templates
        if template.name in ("af", "affix", "suffix", "suf")
        and (match := _STEM.fullmatch(str(template.args.get("2", ""))))
        and word == match[1] + "하다"
    ]


def _character(entry: _Entry) -> Iterator[Record]:
    named = [part for form in entry.tagged("eumhun") for part in alternatives(form)]
    for head in entry.head_templates:
        if head.name == "ko-hanja" and not named:
            named = [" ".join([str(head.args[key]) for key in "123" if key in head.args][-2:])]
    said: dict[str, str] = {}
    for part in named + [part for form in entry.tagged("hangeul") for part in alternatives(form)]:
        hun, _, eum = part.strip().rpartition(" ")
        for syllable in alternatives(eum):
            said.setdefault(syllable, " ".join(alternatives(hun)))
    for eum, hun in said.items():
        yield from character(entry.word, eum, hun)
