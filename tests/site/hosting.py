"""The built site on a plain host, under a path."""

import shutil
from contextlib import contextmanager

from tests.once import made_once
from tools.site.build import build
from tools.site.serving import Files, serving

PATH = "some/where/"


class Host:
    """`url` is the site's, and `sent` lists the files that it has sent. `cut` ends all answers."""

    def __init__(self, folder):
        self.folder, self.sent, self.cut = folder / PATH, [], False

    def publish(self, alter=lambda folder: None):
        return build(self.folder, alter)


@contextmanager
def hosting(folder, *, redirect=False):
    """With `redirect`, a server's address such as /games leads to that page of the site."""
    host = Host(folder)

    class Handler(Files):
        def do_GET(self):
            if host.cut:
                self.close_connection = True
            elif redirect and not self.path.startswith(f"/{PATH}"):
                at_home = self.path.partition("?")[0] == "/"
                self.send_response(302)
                self.send_header(
                    "Location", f"/{PATH}{self.path[1:] if at_home else '#' + self.path}"
                )
                self.send_header("Content-Length", "0")
                self.end_headers()
            else:
                host.sent.append(
                    self.path.partition("?")[0].removeprefix(f"/{PATH}") or "index.html"
                )
                super().do_GET()

    shutil.copytree(made_once(folder.parent, "built-site", build), host.folder)
    with serving(folder, Handler) as url:
        host.url = url + PATH
        yield host
    shutil.rmtree(host.folder)
