"""What is dear to make is made once in a run, however many processes share the run."""

import os

from filelock import FileLock


def made_once(temporary, name, make):
    """The folder that `make` has filled. `temporary` is pytest's folder for this process."""
    folder = (temporary.parent if "PYTEST_XDIST_WORKER" in os.environ else temporary) / name
    with FileLock(folder.with_suffix(".lock")):
        if not (done := folder.with_suffix(".done")).exists():
            folder.mkdir(exist_ok=True)
            make(folder)
            done.touch()
    return folder
