"""The secret that makes its holder the host of a server."""

import os
import secrets

from filelock import FileLock

from .._home import data_dir
from .._rules import MerelsError

_SHORTEST = 16


def host_key() -> str:
    """MERELS_HOST_KEY, or else the key in MERELS_HOME, which is made when first needed."""
    key, source = os.environ.get("MERELS_HOST_KEY"), "MERELS_HOST_KEY"
    if not key:
        file = data_dir() / "host-key"
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock")):
            file.touch(0o600)
            file.chmod(0o600)
            key, source = file.read_text("utf-8-sig", "replace").strip(), f"the key in {file}"
            if not key:
                file.write_text((key := secrets.token_urlsafe(24)) + "\n")
    if len(key) < _SHORTEST:
        raise MerelsError("bad-option", f"{source} must have at least {_SHORTEST} characters")
    return key
