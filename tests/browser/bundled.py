"""The server's page in two files.

Each visitor of a test starts with an empty cache, and fetching a hundred modules and sheets would
take longer than most tests do. `test_pages.py` and `tests/platforms` load them one by one.
"""

import shutil
import subprocess
from pathlib import Path

from merels._server.http.page import WEB

_ESBUILD = Path(__file__).parents[2] / "node_modules" / ".bin" / "esbuild"


def bundle(folder):
    """Fill a folder with the page's files, and give the prelude that has a `Server` send them."""
    shutil.copytree(WEB, folder, dirs_exist_ok=True)
    # The modules find the other files from one folder down, and so must their bundle.
    entries = ["core/bundle=main.js", "styles/index=styles/index.css"]
    options = ["--bundle", "--format=esm", "--external:../assets/*", "--log-level=error"]
    subprocess.run([_ESBUILD, *entries, *options, f"--outdir={folder}"], cwd=WEB, check=True)
    (folder / "main.js").write_text('import "./core/bundle.js";\n')
    for page in (folder / "pages").glob("*.js"):
        page.write_text("")  # Else the server would have its imports fetched ahead.
    return f"from merels._server.http import page; page.WEB = type(page.WEB)({str(folder)!r})"
