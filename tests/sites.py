"""A loopback server that imitates the sources' sites, and their mishaps."""

import hashlib
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Sites(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.redirects, self.requests = {}, {}, []
        self.mishaps = defaultdict(list)
        """For each path, what goes wrong in its next requests: 429, cut, or new content."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        site, path = self.server, self.path
        site.requests.append((path, dict(self.headers)))
        mishap = site.mishaps[path].pop(0) if site.mishaps[path] else None
        if isinstance(mishap, bytes):
            site.files[path] = mishap
        if mishap == 429:
            return self.answer(429, {"Retry-After": 1})
        if path in site.redirects:
            return self.answer(307, site.redirects[path])
        if path not in site.files:
            return self.answer(404, {})
        content, status = site.files[path], 200
        headers = {"ETag": f'"{hashlib.md5(content).hexdigest()}"'}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self.answer(304, headers)
        if self.headers["If-Range"] == headers["ETag"]:
            start, size = int(self.headers["Range"][6:-1]), len(content)
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
            content, status = content[start:], 206
        if mishap == "cut":
            headers["Content-Length"], content = len(content), content[: len(content) // 2]
        return self.answer(status, headers, content)
