"""Running a file of tests again without the processor's special instructions."""

import os
import subprocess
import sys

from merels._kernels import bits


def passes_on_the_portable_path(file, *options):
    if os.environ.get("MERELS_PORTABLE"):
        return not bits.BMI2 and not bits.has_feature("avx2")
    run = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", file, *options]
    return subprocess.run(run, env=os.environ | {"MERELS_PORTABLE": "1"}).returncode == 0
