"""Write the edition of Merels that needs no server, as a folder of static files."""

import argparse
import sys
from pathlib import Path

from .build import build
from .page import name_server

parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
parser.add_argument("folder", type=Path, nargs="?", default=Path("site"), help="default: site")
parser.add_argument("--tables", default="", help="a folder of published tables, or its address")
parser.add_argument("--server", default="", help="the address that 'Play live' leads to")
given = parser.parse_args()
if given.server and not given.server.startswith(("https://", "http://")):
    parser.error("--server takes a whole address, such as https://club.example")
site = given.folder
try:
    version = build(site, lambda folder: name_server(folder, given.server), given.tables)
except OSError as error:
    sys.exit(str(error))
size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
print(f"Wrote version {version} to {site}/ ({size / 1e6:.1f} MB). To try it:")
print(f"python3 -m tools.site.preview {site}")
