"""Reading requests and writing answers, for the API and the page alike."""

from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

Fields = TypeVar("Fields")


def json_response(answer: object, status: int = 200) -> Response:
    """Dictionaries and structs as a response."""
    return Response(msgspec.json.encode(answer), status, media_type="application/json")


async def fields_of(request: Request, kind: type[Fields], largest_body: int) -> Fields:
    """The query of a GET, or the JSON body of a POST."""
    try:
        if request.method != "POST":
            return msgspec.convert(dict(request.query_params), kind, strict=False)
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > largest_body:
                raise HTTPException(
                    413, f"The request is over the limit of {largest_body:,} bytes."
                )
        return msgspec.json.decode(body, type=kind)
    except ClientDisconnect as error:
        raise HTTPException(400, "The request was broken off.") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HTTPException(400, f"The request is malformed: {error}.") from error
