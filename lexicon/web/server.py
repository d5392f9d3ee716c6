"""The application, and running it."""

import asyncio
import socket
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path

from lexicon.errors import LexiconError, StoreError, needs_extra
from lexicon.paths import StrPath
from lexicon.web.live import LiveLexicon

with needs_extra("web"):
    import uvicorn
    from starlette.applications import Starlette
    from starlette.exceptions import HTTPException
    from starlette.middleware import Middleware
    from starlette.middleware.trustedhost import TrustedHostMiddleware
    from starlette.requests import Request
    from starlette.responses import FileResponse, Response
    from starlette.routing import Mount, Route
    from starlette.staticfiles import StaticFiles
    from starlette.types import Scope

    from lexicon.web.json_api import API
    from lexicon.web.messages import json_response
    from lexicon.web.page_calls import PAGE_CALLS

_STATIC = Path(__file__).parent / "static"
_SCREENS = ("/", "/convert", "/build")
_POLICY = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}
_REVALIDATE = {"Cache-Control": "no-cache"}
_CONVERSIONS_AT_ONCE = 2
_LOCAL = ("localhost", "127.0.0.1", "[::1]")


class _PageFiles(StaticFiles):
    """A browser checks its copies, so that after an upgrade it mixes no old module with new."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_REVALIDATE)
        return response


async def _page(_: Request, status: int = 200) -> Response:
    return FileResponse(_STATIC / "index.html", status, _POLICY | _REVALIDATE)


async def _error(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        return json_response({"error": str(error)}, 500 if isinstance(error, StoreError) else 400)
    if error.status_code == 404 and not request.url.path.startswith(("/api/", "/page/")):
        return await _page(request, 404)  # the page says so itself
    return json_response({"error": error.detail}, error.status_code)


def create_app(db: StrPath | None = None, hosts: tuple[str, ...] = _LOCAL) -> Starlette:
    """The ASGI application. It answers only to these host names, so no other site can read it."""
    screens = [Route(path, _page) for path in _SCREENS]
    app = Starlette(
        routes=[API, PAGE_CALLS, *screens, Mount("/static", _PageFiles(directory=_STATIC))],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers={HTTPException: _error, LexiconError: _error},
    )
    app.state.lexicon = LiveLexicon(db)
    app.state.conversions = asyncio.Semaphore(_CONVERSIONS_AT_ONCE)
    return app


def serve(
    db: StrPath | None = None,
    host: str = "127.0.0.1",
    port: int = 8000,
    listening: Callable[[str], None] = print,
) -> None:
    """Serve until interrupted. `listening` is told the address, since port 0 takes a free one."""
    family, name = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise LexiconError(
            f"Cannot listen on {name}:{port}: {error}. Try another --port."
        ) from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address, port = listener.getsockname()[:2]
        app = create_app(db, (*_LOCAL, name) if ip_address(address).is_loopback else ("*",))
        listening(f"http://{name}:{port}")
        headers = [("X-Content-Type-Options", "nosniff")]
        uvicorn.Server(uvicorn.Config(app, log_level="warning", headers=headers)).run([listener])
