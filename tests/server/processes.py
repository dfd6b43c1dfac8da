"""Real processes to start and kill: `merels serve`, and a PostgreSQL of our own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

KEY = "the-hosts-key-in-the-tests"


class Serving:
    """`merels serve`, which comes back on the same port after a kill."""

    def __init__(self, *options, port=0):
        self._options, self.port = options, port

    def start(self):
        command = [sys.executable, "-m", "merels", "serve", "--no-browser", *self._options]
        command += ["--log-level=warning"] + ([] if self.port is None else [f"--port={self.port}"])
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"MERELS_HOST_KEY": KEY}
        )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, "the server ended before it was ready"
            self.greeting += line
        self.url, self.port = re.search(r"(http://[\d.]+:(\d+))", self.greeting).groups()
        return self

    def stop(self, how=signal.SIGKILL):
        compilers = psutil.Process(self.process.pid).children()
        self.process.send_signal(how)
        self.process.communicate(timeout=60)
        for compiler in compilers:
            with suppress(psutil.NoSuchProcess):
                compiler.kill()
        return self.process.returncode

    __enter__ = start

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()


def postgres_programs():
    """The folder of PostgreSQL's programs, or None."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


class Postgres:
    """A cluster in a temporary folder, reached by a Unix socket in that folder."""

    def __init__(self, folder):
        self._folder, self._names = folder, count()

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        command = [postgres_programs() / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self._folder, **user)

    def start(self):
        options = f"-c listen_addresses='' -k {self._folder} -p 5432"
        self.run("pg_ctl", "-w", "-l", self._folder / "log", "-o", options, "start")

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self.run("pg_ctl", "-w", "-m", "immediate", "stop")

    def new_database(self):
        name = f"merels{next(self._names)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://merels@/{name}?host={self._folder}&port=5432"


@contextmanager
def postgres_cluster():
    with tempfile.TemporaryDirectory(prefix="merels-pg-") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        cluster = Postgres(Path(folder))
        cluster.run("initdb", "-U", "merels", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()
