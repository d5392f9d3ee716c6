"""kaikki.org's extract of English Wiktionary: the Korean file or the raw one of every language."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from lexicon.script.hanja import ANY_HANJA, HANJA, headword
from lexicon.sources.dictionaries.entries import alternatives, character, word_pairs
from lexicon.sources.io.files import InputFile
from lexicon.sources.records import Record

_STEM = re.compile(rf"\^?([가-힣]+)\(([{HANJA}]+)\)")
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


class _Sense(msgspec.Struct):
    glosses: list[str] = []
    form_of: list[_Target] = []
    alt_of: list[_Target] = []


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

    def meaning(self) -> str | None:
        for sense in self.senses:
            extras = [target.extra for target in sense.form_of + sense.alt_of if target.extra]
            for gloss in extras + sense.glosses[-1:]:
                if (gloss := _FORM_OF.sub(r"\1", gloss)) and not gloss.startswith("More inform"):
                    return gloss
        return None


def read(file: InputFile) -> Iterator[Record]:
    """Pairs come only from a headword's own fields: prose and linked words name other words."""
    for _, entry in file.json_lines(_Entry, needle=b'"ko"'):
        if entry.lang_code != "ko":
            file.skip("other language")
        elif records := list(dict.fromkeys(_records(entry))):
            yield from records
        else:
            file.skip("no Hanja")


def _records(entry: _Entry) -> Iterator[Record]:
    if entry.pos == "character":
        yield from _character(entry)
    elif entry.pos == "syllable":
        for sense in entry.senses:
            for gloss in sense.glosses[:1]:
                yield from character(gloss.partition(":")[0].strip(), entry.word, None)
    elif ANY_HANJA.search(entry.word):
        targets = [target for sense in entry.senses for target in sense.form_of + sense.alt_of]
        meanings = {target.word: target.extra for target in reversed(targets)}
        for form in entry.tagged("hangeul") or list(meanings):
            if not ANY_HANJA.search(form):  # else it points at a variant spelling
                meaning = meanings.get(form) or entry.meaning()
                yield from word_pairs(entry.word, form, meaning, entry.pos)
    else:
        for spelling in entry.tagged("hanja") or _stems(entry):
            yield from word_pairs(spelling, entry.word, entry.meaning(), entry.pos)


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
