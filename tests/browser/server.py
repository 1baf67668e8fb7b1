"""A web server on loopback that serves byte ranges, counts them, and misbehaves on request."""

import re
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

MOST_WAITING = 100


class Handler(SimpleHTTPRequestHandler):
    """The query picks a manner: "whole" ignores ranges, "private" refuses other origins, and "broken" fails all but
    the first range."""

    def __init__(self, request, address, server):
        super().__init__(request, address, server, directory=server.folder)

    def log_message(self, *_):
        pass

    def end_headers(self):
        # Content-Range stays hidden from other origins, as it does on many real servers.
        if not self.path.endswith("?private"):
            self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def do_GET(self):
        with suppress(ConnectionError):
            self.answer()

    def answer(self):
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        path = Path(self.translate_path(self.path))
        if not wanted or not path.is_file() or self.path.endswith("?whole"):
            return super().do_GET()
        size = path.stat().st_size
        first, last = int(wanted[1]), min(int(wanted[2]), size - 1)
        if self.path.endswith("?broken") and last > 0:
            return self.send_error(503)
        if gate := self.server.gate:
            gate.acquire()
        with path.open("rb") as file:
            file.seek(first)
            body = file.read(last + 1 - first)
        self.server.range_bytes += len(body)
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{last}/{size}")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.range_bytes = 0
        self.gate = None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def hold(self):
        """From now on, each range waits for a release of the gate."""
        self.gate = threading.Semaphore(0)

    def flow(self):
        gate, self.gate = self.gate, None
        if gate:
            gate.release(MOST_WAITING)
