"""Run under Pyodide: write the modules of the standard library that are in use, as bytecode.

Its value lists the bytecode files of all other modules.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

library = next(path for path in sys.path if path.endswith(".zip"))
used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
with ZipFile(library) as sources, ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        if (path := f"{library}/{name}") in used:
            code = compile(sources.read(name), path, "exec")
            compiled.writestr(ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code))

sorted(map(str, Path("/bytecode").rglob("*.pyc")))
