"""The page's shell and files. Their addresses name their version, so each is fetched once."""

import hashlib
import mimetypes
import re
import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ..._i18n import LOCALES, languages

WEB = LOCALES.parent.resolve()
_LOOK_SECONDS = 2
"""The files are looked at again this often at most, so that an edit shows without a restart."""
_LANGUAGES = "locales/languages.json"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
"""Windows' registry may say otherwise, and browsers refuse a module or picture of another type."""

_ROUTE = re.compile(r'\{\s*path: "([^"]+)",\s*page: "(\w+)"')
_IMPORT = re.compile(
    r"""(?:^(?:import|export)\ (?:[^;"]*?\ from\ )?  # A module's,
         |^\ +\(\)\ =>\ import\(                      # one in a list of extensions,
         |^@import\ (?:url\()?                        # or a sheet's.
        )"([^"]+)" """,
    re.MULTILINE | re.VERBOSE,
)


class _Release(NamedTuple):
    version: str
    shell: str
    pages: list[tuple[re.Pattern[str], str]]


@lru_cache(maxsize=1)
def _read(files: tuple[tuple[Path, int], ...]) -> _Release:
    digest = hashlib.sha256()
    for file, _ in files:
        digest.update(file.relative_to(WEB).as_posix().encode() + file.read_bytes())
    routes = _ROUTE.findall((WEB / "routes.js").read_text("utf-8"))
    pages = [(re.compile(re.sub(r":\w+", "[^/]+", path) + "/?"), page) for path, page in routes]
    _preloads.cache_clear()
    return _Release(digest.hexdigest()[:12], (WEB / "index.html").read_text("utf-8"), pages)


@lru_cache(maxsize=128)
def _preloads(*pages: str) -> str:
    """Lines that fetch some pages' files side by side, and not as each names the next."""
    files = [WEB / "styles" / "index.css", WEB / "main.js"]
    files += [WEB / "pages" / f"{page}.js" for page in pages]
    for file in files:
        names = _IMPORT.findall(file.read_text("utf-8"))
        imported = dict.fromkeys((file.parent / name).resolve() for name in names)
        files += [one for one in imported if one not in files]
    kinds = {".js": 'rel="modulepreload"', ".css": 'rel="preload" as="style"'}
    links = [f'{kinds[f.suffix]} href="/static/{f.relative_to(WEB).as_posix()}"' for f in files[2:]]
    links.insert(0, f'rel="preload" as="fetch" crossorigin href="/static/{_LANGUAGES}"')
    return "".join(f"    <link {link} />\n" for link in links)


class Page(StaticFiles):
    """Serves /static/VERSION/NAME for good, and /static/NAME as it is now."""

    def __init__(self) -> None:
        super().__init__(directory=WEB)
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._look()

    def _look(self) -> None:
        files = (one for one in sorted(WEB.rglob("*")) if one.suffix in _MEDIA_TYPES)
        self._release = _read(tuple((file, file.stat().st_mtime_ns) for file in files))
        self._looked = time.monotonic()

    def shell(self, path: str, query: str) -> Response:
        """The same page for every address, but for the files that it asks for ahead."""
        if time.monotonic() - self._looked > _LOOK_SECONDS:
            self._look()
        version, text, pages = self._release
        wanted = [page for pattern, page in pages if pattern.fullmatch(path)][:1]
        if wanted == ["home"] and query:  # Such an address starts a game.
            wanted.append("game")
        text = text.replace("  </head>", f"{_preloads(*wanted)}  </head>")
        return HTMLResponse(text.replace('"/static/', f'"/static/{version}/'))

    async def get_response(self, path: str, scope: Scope) -> Response:
        first, _, rest = Path(path).as_posix().partition("/")
        lasting = first == self._release.version
        name = rest if lasting else Path(path).as_posix()
        if name == _LANGUAGES:
            response: Response = JSONResponse(languages())
        else:
            response = await super().get_response(name, scope)
        if lasting:
            response.headers["cache-control"] = "public, max-age=31536000, immutable"
        return response
