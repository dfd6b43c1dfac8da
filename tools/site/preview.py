"""Serve a folder on this machine, with ranges: `python -m tools.site.preview FOLDER [PORT]`."""

import re
import sys
from contextlib import suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from .serving import Files


class Ranges(Files):
    """Python's own handler ignores ranges, by which the solved tables are read."""

    def do_GET(self) -> None:
        asked = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        path = Path(self.translate_path(self.path))
        if not (asked and path.is_file()):
            return super().do_GET()
        size, start = path.stat().st_size, int(asked[1])
        last = min(int(asked[2] or size), size - 1)
        if start > last:
            return self.send_error(416)
        with path.open("rb") as file:
            file.seek(start)
            return self.send_range(file.read(last + 1 - start), f"bytes {start}-{last}/{size}")

    def send_range(self, data: bytes, place: str) -> None:
        """Answer with a part of a file."""
        self.send_response(206)
        self.send_header("Content-Range", place)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


if __name__ == "__main__":
    place = "127.0.0.1", int([*sys.argv, "8000"][2])
    with ThreadingHTTPServer(place, partial(Ranges, directory=sys.argv[1])) as server:
        server.socket.listen(128)
        print("Serving http://{}:{}/ until Ctrl+C".format(*place), flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
