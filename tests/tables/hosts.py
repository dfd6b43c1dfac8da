"""Web hosts on the loopback address that misbehave, each in one way."""

import gzip
import time
from contextlib import contextmanager

from tools.site.preview import Ranges
from tools.site.serving import serving

FAULTS = [
    "away", "slow", "dripping", "refusing", "ignoring", "compressing", "damaging", "shifting",
    "lacking", "redirecting", "cutting", "padding",
]  # fmt: skip


class Host:
    """Serves a folder with whichever `fault` is set, and notes what it is asked."""

    def __init__(self, delay):
        self.url, self.fault, self.delay = "", None, delay
        self.asked = []

    def handler(host):
        class Handler(Ranges):
            def do_GET(self):
                host.asked.append((self.path, self.headers.get("Range")))
                fault = host.fault if self.path.endswith(".gz") or host.fault == "away" else None
                if fault == "away":
                    self.close_connection = True
                elif fault in ("refusing", "lacking"):
                    self.send_error(503 if fault == "refusing" else 404)
                elif fault == "redirecting":
                    self.send_response(302)
                    self.send_header("Location", "/elsewhere")
                    self.send_header("Content-Length", "0")
                    self.end_headers()
                else:
                    time.sleep(host.delay * (fault == "slow"))
                    if fault == "ignoring":
                        del self.headers["Range"]
                    super().do_GET()

            def end_headers(self):
                self.send_header("Access-Control-Allow-Origin", "*")
                super().end_headers()

            def send_range(self, data, place):
                data = _SPOIL.get(host.fault, bytes)(data)
                self.send_response(206)
                self.send_header("Content-Range", place)
                self.send_header("Content-Length", str(len(data)))
                if host.fault == "compressing":
                    self.send_header("Content-Encoding", "gzip")
                self.end_headers()
                if host.fault == "cutting":
                    data, self.close_connection = data[: len(data) // 2 + 1], True
                while host.fault == "dripping" and data:
                    self.wfile.write(data[:1])
                    data = data[1:]
                    time.sleep(host.delay / 5)
                self.wfile.write(data)

        return Handler


_SPOIL = {
    "compressing": gzip.compress,
    "damaging": lambda data: bytes(byte ^ 4 for byte in data),
    "shifting": lambda data: data[4:] + data[:4],
    "padding": lambda data: data + bytes(1 << 20),
}


@contextmanager
def hosting(folder, delay=1.0):
    """A `Host` of a folder. When it is slow, it takes `delay` seconds."""
    host = Host(delay)
    with serving(folder, host.handler()) as host.url:
        yield host
