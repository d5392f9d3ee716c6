"""The JSON API. Its answers have the shapes of the command line's `--json`."""

from collections.abc import Callable

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lexicon.api.lexicon import Lexicon
from lexicon.db.results import Era
from lexicon.shapes import entry_shapes, text_shapes
from lexicon.shapes.plain import Shape, plain
from lexicon.web.editor.editor_draft import Preset, Scope
from lexicon.web.messages import fields_of, json_response
from lexicon.web.overview import public_stats

LONGEST_FIELD = 20_000
"""In characters."""
LARGEST_BODY = 256 * 1024


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    form: str | None = None
    meaning: str | None = None
    hanja: str | None = None
    hangul: str | None = None
    text: str | None = None
    preset: Preset = "modern"
    era: Era = "modern"
    scope: Scope = "words"
    first: bool = False
    northern: bool = False
    glossary: dict[str, str] | None = None

    def __getitem__(self, name: str) -> str:
        value: str | None = getattr(self, name)
        if value is None:
            raise HTTPException(400, f"The field `{name}` is missing.")
        if len(value) > LONGEST_FIELD:
            raise HTTPException(413, f"`{name}` is over the limit of {LONGEST_FIELD:,} characters.")
        return value


def _convert(lex: Lexicon, fields: _Fields) -> Shape:
    conversion = lex.convert(
        fields["text"],
        preset=fields.preset,
        scope=fields.scope,
        first=fields.first,
        glossary=fields.glossary,
    )
    return text_shapes.conversion(conversion)


def _read(lex: Lexicon, fields: _Fields) -> Shape:
    return text_shapes.read(lex, fields["text"], northern=fields.northern, glossary=fields.glossary)


def _stats(lex: Lexicon, _: _Fields) -> Shape:
    hard_words = plain(lex.hard_words())
    return public_stats(lex) | {"titles": entry_shapes.FIGURES, "hard_words": hard_words}


_ANSWERS: dict[str, Callable[[Lexicon, _Fields], Shape]] = {
    "lookup": lambda lex, fields: entry_shapes.lookup(lex, fields["form"], era=fields.era),
    "search": lambda lex, fields: entry_shapes.search(lex, fields["meaning"]),
    "read": _read,
    "unify": lambda lex, fields: text_shapes.unify(lex, fields["text"]),
    "check": lambda lex, fields: text_shapes.verdict(lex.check(fields["hanja"], fields["hangul"])),
    "spans": lambda lex, fields: text_shapes.spans(fields["text"], lex.spans(fields["text"])),
    "convert": _convert,
    "stats": _stats,
}


def _is_one_word(form: str) -> bool:
    return len(form) < 100 and form.isalpha()


async def _answer(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _ANSWERS:
        raise HTTPException(404, f"There is no such call. Choose from: {', '.join(_ANSWERS)}.")
    fields = await fields_of(request, _Fields, LARGEST_BODY)
    lex = request.app.state.lexicon.current()
    if name == "lookup" and _is_one_word(fields["form"]):  # quicker than the handover to a thread
        return json_response(_ANSWERS[name](lex, fields))
    return json_response(await run_in_threadpool(_ANSWERS[name], lex, fields))


API = Route("/api/{name}", _answer, methods=["GET", "POST"])
