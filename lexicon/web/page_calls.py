"""The calls that the page makes. They change with the page, and are no part of the JSON API."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from lexicon.api.lexicon import Lexicon
from lexicon.web import overview, search_box
from lexicon.web.editor import choices, document_files, glossary_files, revision
from lexicon.web.editor.editor_draft import EditorDraft
from lexicon.web.messages import fields_of, json_response

LARGEST_BODY = 32 * 1024 * 1024
"""Room for a file of 20 MB in base64, with its draft."""

_CALLS: dict[str, tuple[type, Callable[[Lexicon, Any], object]]] = {
    "search": (search_box.Query, search_box.search),
    "complete": (search_box.Query, search_box.complete),
    "overview": (dict, lambda lex, _: overview.overview(lex)),
    "edit": (EditorDraft, revision.show),
    "candidates": (choices.PlaceWithOffers, choices.candidates),
    "fit": (choices.TypedSpelling, choices.fit),
    "open-document": (document_files.Upload, lambda _, asked: document_files.prose(asked)),
    "write-document": (document_files.Download, document_files.write),
    "check-terms": (glossary_files.TypedTerms, lambda _, asked: glossary_files.check(asked)),
    "read-glossary": (glossary_files.GlossaryUpload, lambda _, asked: glossary_files.read(asked)),
    "write-glossary": (EditorDraft, glossary_files.write),
}


async def _answer(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _CALLS:
        raise HTTPException(404, "The server does not know this call. Reload the page.")
    kind, answer = _CALLS[name]
    fields: object = await fields_of(request, kind, LARGEST_BODY)
    # The page gives up on a conversion when the text changes again. While they wait their turn,
    # those are dropped, and so do not slow down the one that is wanted.
    async with request.app.state.conversions if name == "edit" else nullcontext():
        if await request.is_disconnected():
            return Response(status_code=204)
        lex = request.app.state.lexicon.current()
        return json_response(await run_in_threadpool(answer, lex, fields))


PAGE_CALLS = Route("/page/{name}", _answer, methods=["POST"])
