"""Writes the page's types from the API's description: `python -m tools.page_types`."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from merels._server.http.app import openapi
from merels._server.http.page import WEB

TARGET = WEB / "api" / "schema.d.ts"
_ROOT = Path(__file__).parent.parent
_BANNER = "/** The API's requests and views. `make types` writes this file from the Python. */"
_ORIGIN = re.compile(r"( \*\n)? \* This interface was referenced by .*\n.*\n")


def _for_typescript(node: Any) -> Any:
    """A schema in the older dialect that the generator reads, with no name for each field."""
    if isinstance(node, list):
        return [_for_typescript(item) for item in node]
    if not isinstance(node, dict):
        return node
    plain = {k: _for_typescript(v) for k, v in node.items() if k != "title" or isinstance(v, dict)}
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")
    if keys := plain.pop("propertyNames", {}).get("enum"):
        each = plain.pop("additionalProperties")
        plain |= {"properties": dict.fromkeys(keys, each), "required": keys}
    return plain


def page_types() -> str:
    """The text of `TARGET`."""
    schemas = _for_typescript(openapi("/api/")["components"]["schemas"])
    whole = json.dumps({"title": "Api", "type": "object", "$defs": schemas})
    options = ["--unreachableDefinitions", "--no-additionalProperties", "--bannerComment", _BANNER]
    text = subprocess.run(
        [shutil.which("json2ts", path=_ROOT / "node_modules" / ".bin") or "json2ts", *options],
        input=whole.replace("#/components/schemas/", "#/$defs/"),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    return _ORIGIN.sub("", text).replace("/**\n */\n", "").replace("export interface Api {}\n", "")


if __name__ == "__main__":
    TARGET.write_text(page_types(), "utf-8", newline="\n")
