"""The JSON API. Its answers have the shapes of the command line's `--json`."""

from collections.abc import Callable
from typing import Literal

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lexicon.api.lexicon import Lexicon
from lexicon.shapes import entries as entry_shapes
from lexicon.shapes import texts as text_shapes
from lexicon.shapes.plain import Shape, plain

LONGEST_TEXT = 20_000
"""Characters in one field of a request."""
LARGEST_BODY = 256 * 1024


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    form: str | None = None
    meaning: str | None = None
    hanja: str | None = None
    hangul: str | None = None
    text: str | None = None
    preset: Literal["modern", "historical"] = "modern"
    glossary: dict[str, str] | None = None

    def __getitem__(self, name: str) -> str:
        value: str | None = getattr(self, name)
        if value is None:
            raise HTTPException(400, f"The field `{name}` is missing.")
        if len(value) > LONGEST_TEXT:
            raise HTTPException(413, f"`{name}` is over the limit of {LONGEST_TEXT:,} characters.")
        return value


def _convert(lex: Lexicon, fields: _Fields) -> Shape:
    done = lex.convert(fields["text"], preset=fields.preset, glossary=fields.glossary)
    return text_shapes.conversion(done)


def _stats(lex: Lexicon, _: _Fields) -> Shape:
    figures: Shape = plain(lex.stats())
    for source in figures["sources"]:
        del source["location"]  # a path on the server is no visitor's business
    return figures | {"titles": entry_shapes.FIGURES, "hard_words": plain(lex.hard_words())}


_ANSWERS: dict[str, Callable[[Lexicon, _Fields], Shape]] = {
    "lookup": lambda lex, fields: entry_shapes.lookup(lex, fields["form"]),
    "search": lambda lex, fields: entry_shapes.search(lex, fields["meaning"]),
    "read": lambda lex, fields: text_shapes.read(lex, fields["text"]),
    "unify": lambda lex, fields: text_shapes.unify(lex, fields["text"]),
    "check": lambda lex, fields: text_shapes.verdict(lex.check(fields["hanja"], fields["hangul"])),
    "spans": lambda lex, fields: text_shapes.spans(fields["text"], lex.spans(fields["text"])),
    "convert": _convert,
    "stats": _stats,
}


def json_response(shape: Shape, status: int = 200) -> Response:
    """A shape as a response."""
    return Response(msgspec.json.encode(shape), status, media_type="application/json")


async def _fields(request: Request) -> _Fields:
    try:
        if request.method != "POST":
            return msgspec.convert(dict(request.query_params), _Fields)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise HTTPException(
                    413, f"The request is over the limit of {LARGEST_BODY:,} bytes."
                )
        return msgspec.json.decode(body, type=_Fields)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(400, f"The request is malformed: {error}.") from error


async def _answer(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _ANSWERS:
        raise HTTPException(404, f"There is no such call. Choose from: {', '.join(_ANSWERS)}.")
    lex, fields = request.app.state.lexicon.current(), await _fields(request)
    if name == "lookup" and len(fields["form"]) < 100:  # quicker than the handover to a thread
        return json_response(_ANSWERS[name](lex, fields))
    return json_response(await run_in_threadpool(_ANSWERS[name], lex, fields))


API = Route("/api/{name}", _answer, methods=["GET", "POST"])
