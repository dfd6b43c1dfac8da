"""The page's own files, and what turns them into an app that a plain host can serve."""

import hashlib
import html
import json
import shutil
import subprocess
from base64 import b64encode
from pathlib import Path

from merels._i18n import languages
from tools.wasm.cache import PACKAGE, search_modules

WEB = PACKAGE / "_web"
VERSION = "%VERSION%"
"""Stands for the name of the version's folder, which is known last."""

_FIRST_DATA = ("variants.json", "starts.json", "locales/languages.json")
_HEAD = f"""\
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="{VERSION}/offline/icons/192.png" />
    <meta name="theme-color" content="#d9a860" />
    <link rel="stylesheet" href="{VERSION}/styles/offline.css" />
""" + "".join(
    f'    <link rel="preload" as="fetch" crossorigin href="{VERSION}/{name}" />\n'
    for name in _FIRST_DATA
)
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; "
    # The search's workers are started from a blob, and so come under the page's policy.
    "script-src 'self' '{early}' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'"
)


def digest(content: bytes) -> str:
    """In the form that `integrity` and a content security policy take."""
    return "sha256-" + b64encode(hashlib.sha256(content).digest()).decode()


def copy_page(folder: Path) -> None:
    """Write the page's files, with the worker in the server's place."""
    unused = shutil.ignore_patterns("*.js", "*.css", "*.d.ts", "terminal.json")
    shutil.copytree(WEB, folder, ignore=unused, dirs_exist_ok=True)
    subprocess.run(["node", Path(__file__).with_name("bundle.mjs"), WEB, folder], check=True)
    for module in search_modules():
        shutil.copyfile(module, folder / "offline" / module.name)
    for language in languages():
        _join_catalogues(folder / "locales" / language)
    (folder / "locales" / "languages.json").write_text(json.dumps(languages()))
    (folder / "offline" / "manifest.json").rename(folder / "manifest.json")
    (folder / "share" / "embed.html").rename(folder / "embed.html")
    early = (folder / "early.js").read_text("utf-8").strip()
    (folder / "early.js").unlink()
    _adapt(folder / "index.html", early, _HEAD)
    _adapt(folder / "embed.html", early, "")


def name_server(folder: Path, url: str) -> None:
    """Have the home page lead to a server for live games, if one is given."""
    if url:
        page = folder / "index.html"
        named = f'<html data-server="{html.escape(url)}" '
        page.write_text(page.read_text("utf-8").replace("<html ", named, 1), "utf-8")


def _join_catalogues(folder: Path) -> None:
    """One file in the place of the folder, since a game would ask for its areas one by one."""
    areas = {file.stem: json.loads(file.read_bytes()) for file in sorted(folder.glob("*.json"))}
    text = json.dumps(areas, ensure_ascii=False, separators=(",", ":"))
    folder.with_suffix(".json").write_text(text, "utf-8")
    shutil.rmtree(folder)


def _adapt(page: Path, early: str, head: str) -> None:
    """Make a page find its files under any path, and hold it to asking no other host."""
    policy = _POLICY.format(early=digest(early.encode()))
    changes = {
        '<script src="/static/early.js">': "<script>" + early,
        '"/static/main.js"': '"/static/offline/main.js"',
        '"/static/': f'"{VERSION}/',
        "<html ": "<html data-serverless ",
        "<title>": f'<meta http-equiv="Content-Security-Policy" content="{policy}" />\n    <title>',
        "  </head>": f"{head}  </head>",
    }
    text = page.read_text("utf-8")
    for old, new in changes.items():
        text = text.replace(old, new)
    page.write_text(text, "utf-8")
