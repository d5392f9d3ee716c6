"""The application, and running it."""

import socket
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path

from lexicon.errors import LexiconError, needs_extra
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

    from lexicon.web.routes import API, json_response

_STATIC = Path(__file__).parent / "static"
_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}
_LOCAL = ("localhost", "127.0.0.1", "[::1]")


async def _page(_: Request) -> Response:
    return FileResponse(_STATIC / "index.html", headers=_POLICY)


async def _error(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    return json_response({"error": str(error)}, 500)


def create_app(db: StrPath | None = None, hosts: tuple[str, ...] = _LOCAL) -> Starlette:
    """The ASGI application. It answers only to these host names, so no other site can read it."""
    pages = [Route(path, _page) for path in ("/", "/convert", "/build")]
    app = Starlette(
        routes=[API, *pages, Mount("/static", StaticFiles(directory=_STATIC))],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)],
        exception_handlers={HTTPException: _error, LexiconError: _error},
    )
    app.state.lexicon = LiveLexicon(db)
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
