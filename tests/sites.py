"""A loopback server that imitates the sources' sites, and their mishaps."""

import hashlib
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Sites(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests = {}, []
        self.headers = defaultdict(dict)
        """For each path, headers to send beside the usual ones."""
        self.mishaps = defaultdict(list)
        """For each path, what goes wrong in its next requests: a status, cut, or new content."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    """A path with /resolve/ in it is Hugging Face's hub, which sends each file from /cdn."""

    def log_message(self, *_):
        pass

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        site, path = self.server, self.path.partition("?")[0]
        site.requests.append((path, dict(self.headers)))
        mishap = site.mishaps[path].pop(0) if site.mishaps[path] else None
        on_cdn, on_hub = path.startswith("/cdn/"), "/resolve/" in path
        if isinstance(mishap, bytes) and not on_cdn:
            site.files[path] = mishap
        if mishap == 429:
            wait = {"RateLimit": '"resolvers";r=0;t=1'} if on_hub else {"Retry-After": 1}
            return self.answer(429, wait)
        if isinstance(mishap, int):
            return self.answer(mishap, {})
        content = site.files.get(path.removeprefix("/cdn"))
        if content is None:
            return self.answer(404, {})
        if on_cdn:  # its ETag varies, and it never answers 304
            content = mishap if isinstance(mishap, bytes) else content
            return self.send_file(content, {"ETag": f'"{len(site.requests)}"'}, mishap)
        if on_hub:
            digest = f'"{hashlib.sha256(content).hexdigest()}"'
            location = f"/cdn{path}?signature={len(site.requests)}"
            return self.answer(302, {"Location": location, "X-Linked-ETag": digest})
        headers = {"ETag": f'"{hashlib.md5(content).hexdigest()}"'} | site.headers[path]
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self.answer(304, headers)
        return self.send_file(content, headers, mishap)

    def send_file(self, content, headers, mishap):
        status = 200
        if self.headers["Range"] and self.headers["If-Range"] in (None, headers["ETag"]):
            start, size = int(self.headers["Range"][6:-1]), len(content)
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
            content, status = content[start:], 206
        if mishap == "cut":
            headers["Content-Length"], content = len(content), content[: len(content) // 2]
        self.answer(status, headers, content)
