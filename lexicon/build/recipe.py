"""Recipes: which sources a build reads, and with what thresholds and weights."""

import difflib
import glob
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct, field

from lexicon.errors import RecipeError
from lexicon.paths import DATA, StrPath
from lexicon.sources.catalogue import CATALOGUE, KINDS, Published, split_location
from lexicon.sources.io.files import naming_errors, plain_file

BUILT_IN = ("starter", "open", "full")
GENERIC_KINDS = ("corpus", "glosses", "pairs", "parallel")
_Weight = Annotated[float, Meta(ge=0, le=1000)]
_Character = Annotated[str, Meta(min_length=1, max_length=1)]


class Source(Struct, omit_defaults=True):
    """One source. With neither `path` nor `url`, the catalogue's copy of its kind is fetched."""

    kind: str
    # A name goes into CSV cells and JSON keys, so it has no marks that either would act on.
    name: Annotated[str, Meta(pattern=r"^(\w[\w.:-]*)?\Z")] = ""
    path: str | None = None
    url: str | None = None
    sha256: str | None = None
    files: list[str] | None = None
    embedded: bool = False
    version: str | None = None
    licence: str | None = None
    commercial: bool | None = None
    weight: _Weight = 1.0
    years: tuple[int, int] | None = None
    corpora: list[str] | None = None
    meanings: bool = True
    era: Literal["modern", "historical"] | None = None
    """Whose ranking its counts lead. A source of no era counts in both."""
    genres: dict[str, _Weight] = {}
    text_field: str | None = None
    encoding: str | None = None
    replaces: str | None = None
    """An inherited source that this one holds all of, and that is therefore left out."""

    @property
    def options(self) -> dict[str, Any]:
        """The settings that the source's module sees."""
        names = ("years", "corpora", "meanings", "text_field", "encoding")
        return {name: getattr(self, name) for name in names}

    @property
    def published(self) -> Published | None:
        """Where the source is downloaded from, unless it is local."""
        if self.path or self.embedded:
            return None
        named = CATALOGUE.get(self.name)
        source = named if named and named.kind == self.kind else CATALOGUE.get(self.kind)
        source = source or Published("", 0)
        if self.url and self.url.endswith("/"):
            source = source._replace(url=self.url)
        elif self.url:
            source = Published(self.url, source.megabytes, fallback=source.fallback)
        files = tuple(self.files or source.files)
        return source._replace(sha256=self.sha256 or source.sha256, files=files)


class Thresholds(Struct):
    """What a mined string needs to be kept."""

    min_count: Annotated[int, Meta(ge=1)] = 3
    max_length: Annotated[int, Meta(ge=2, le=32)] = 16


class Weights(Struct):
    """The weight of each kind of evidence in a form's ranking."""

    corpus: _Weight = 1.0
    gloss: _Weight = 0.6
    dictionary: _Weight = 1.0
    compounds: _Weight = 1.0
    everyday: _Weight = 2.5
    """Of having a sense, and above all one that learners meet early."""


class Words(Struct):
    """Files of pairs that overrule every source and the validator."""

    add: list[str] = []
    pin: list[str] = []
    block: list[str] = []
    review: list[str] = []


class Variants(Struct):
    """Changes to the variant table."""

    fold: dict[_Character, _Character] = {}
    keep: list[_Character] = []


class Recipe(Struct):
    """Everything that decides a store's rows, beside the content of its files."""

    extends: str | None = None
    sources: list[Source] = []
    holdout: list[Literal["validation", "test"]] = []
    contact: Annotated[str, Meta(pattern=r"^[ -~]*\Z")] | None = None
    encoding: str | None = None
    thresholds: Thresholds = field(default_factory=Thresholds)
    weights: Weights = field(default_factory=Weights)
    words: Words = field(default_factory=Words)
    variants: Variants = field(default_factory=Variants)


_TABLES: dict[str, type[Struct]] = {
    "sources": Source,
    "thresholds": Thresholds,
    "weights": Weights,
    "words": Words,
    "variants": Variants,
}


def load_recipe(
    name: StrPath = "starter", add: Iterable[str] = (), encoding: str | None = None
) -> Recipe:
    """A built-in recipe or a TOML file, with `KIND:PATH` sources on top.

    `encoding` is that of the local files for which the recipe names none.
    """
    recipe = _convert(_read(str(name), Path.cwd(), ()), str(name))
    for source in recipe.sources:
        if not source.url and (published := source.published) and published.replaces != source.name:
            source.replaces = source.replaces or published.replaces
    replaced = {source.replaces for source in recipe.sources}
    recipe.sources = [source for source in recipe.sources if source.name not in replaced]
    for item in add:
        source = parse_source(item)
        if all((source.kind, source.path) != (old.kind, old.path) for old in recipe.sources):
            recipe.sources.append(source)
    recipe.encoding = encoding or recipe.encoding
    taken = [source.name for source in recipe.sources if source.name]
    if twice := [each for each in taken if taken.count(each) > 1]:
        raise RecipeError(f"{name}: two sources are named `{twice[0]}`. Rename one.")
    for source in recipe.sources:
        _check(source, str(name))
        if not source.name:
            source.name = _free_name(source, taken)
            taken.append(source.name)
        source.encoding = source.encoding or (recipe.encoding if source.path else None)
        source.era = source.era or KINDS[source.kind].era
        source.licence = source.licence or KINDS[source.kind].licence
        if source.commercial is None:
            kind = KINDS[source.kind]
            source.commercial = kind.commercial and source.licence == kind.licence
    # The starter's tables cannot be counted again, so duplicates must come after them.
    recipe.sources.sort(key=lambda source: not source.embedded)
    return recipe


def parse_source(item: str) -> Source:
    """A source from `KIND:PATH`."""
    kind, path = split_location(item)
    source = Source(kind, path=str(Path(path).expanduser().absolute()))
    _check(source, item)
    return source


def _read(name: str, folder: Path, seen: tuple[Path, ...]) -> dict[str, Any]:
    path = (
        DATA / "recipes" / f"{name}.toml" if name in BUILT_IN else folder / Path(name).expanduser()
    )
    if not path.is_file():
        raise RecipeError(f"The recipe {name} is no file. {_suggestion(name, BUILT_IN)}")
    if path.resolve() in seen:
        raise RecipeError(f"{path} extends itself.")
    try:
        with naming_errors(str(path)), plain_file(path).text() as text:
            table = tomllib.loads(text.read())
    except tomllib.TOMLDecodeError as error:
        raise RecipeError(f"{path} is not valid TOML: {error}.") from error
    _check_keys(table, Recipe, str(path))
    _convert(table, str(path))
    for source in table.get("sources", ()):
        if "path" in source:
            source["path"] = str(path.parent / Path(source["path"]).expanduser())
    for key, files in table.get("words", {}).items():
        table["words"][key] = [str(path.parent / Path(file).expanduser()) for file in files]
    if "extends" not in table:
        return table
    return _merged(_read(table["extends"], path.parent, (*seen, path.resolve())), table)


def _merged(base: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    """Tables merge and lists add up. A source that repeats a name changes that source."""
    merged = dict(base)
    for key, value in table.items():
        if key == "sources":
            sources = {s.get("name", id(s)): s for s in base.get(key, ())}
            for source in value:
                name = source.get("name", source["kind"] if source["kind"] in CATALOGUE else None)
                if name not in sources or ("name" not in source and sources[name].get("embedded")):
                    name = id(source)
                old = dict(sources.get(name, {}))
                moved = {"embedded": False} if "path" in source or "url" in source else {}
                if old.get("embedded") and (moved | source).get("embedded") is False:
                    old.pop("version", None)
                sources[name] = old | moved | source
            merged[key] = list(sources.values())
        elif isinstance(value, dict):
            merged[key] = _merged(base.get(key, {}), value)
        else:
            merged[key] = base.get(key, []) + value if isinstance(value, list) else value
    return merged


def _convert(table: dict[str, Any], where: str) -> Recipe:
    try:
        return msgspec.convert(table, Recipe)
    except msgspec.ValidationError as error:
        raise RecipeError(f"{where}: {error}.") from error


def _check_keys(table: object, shape: type[Struct], where: str) -> None:
    if isinstance(table, list):
        for item in table:
            _check_keys(item, shape, where)
    elif isinstance(table, dict):
        for key, value in table.items():
            if key not in shape.__struct_fields__:
                advice = _suggestion(key, shape.__struct_fields__)
                raise RecipeError(f"{where}: unknown key `{key}`. {advice}")
            if shape is Recipe and key in _TABLES:
                _check_keys(value, _TABLES[key], where)


def _check(source: Source, where: str) -> None:
    if source.kind not in KINDS:
        advice = _suggestion(source.kind, KINDS)
        raise RecipeError(f"{where}: unknown kind `{source.kind}`. {advice}")
    if source.published and not source.published.url:
        raise RecipeError(f"{where}: a `{source.kind}` source needs a `path` or a `url`.")
    if source.embedded and not (DATA / "starter" / source.name / "facts.json").exists():
        raise RecipeError(f"{where}: the starter has no source named `{source.name}`.")
    if source.kind != "okhc" and (source.years or source.corpora):
        raise RecipeError(f"{where}: only an `okhc` source takes `years` and `corpora`.")


def _suggestion(word: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(word.lower(), list(known), 1)
    return f"Did you mean `{near[0]}`?" if near else f"Choose from: {', '.join(known)}."


def _free_name(source: Source, taken: list[str]) -> str:
    """`kaikki` for a published kind, `corpus:news` for the user's `news.txt`."""
    if source.kind not in GENERIC_KINDS and source.kind not in taken:
        return source.kind
    location = source.path or urlsplit(source.url or "").path  # the rest may hold a password
    parts = [part for part in Path(location).parts if not glob.has_magic(part)]
    stem = re.sub(r"\W+", "-", (parts or [""])[-1].partition(".")[0]).strip("-")
    names = (f"{source.kind}:{stem}{f'-{n}' if n > 1 else ''}" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
