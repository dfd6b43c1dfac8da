"""What the build writes."""

from tools.site import python
from tools.site.licences import licences


def test_the_same_sources_give_the_same_bytes(tmp_path):
    def contents(folder):
        return {file.name: hash(file.read_bytes()) for file in folder.iterdir()}

    again = python._build(dict(python._app_files()), tmp_path)
    assert contents(again) == contents(python.build_python())


def test_the_site_is_under_30_megabytes(host):
    assert sum(f.stat().st_size for f in host.folder.rglob("*") if f.is_file()) < 30_000_000


def test_the_licences_hold_the_notices_themselves():
    text = licences()
    for words in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION",
        "error-stack-parser, in Pyodide",
        "stackframe, in Pyodide",
        "Makoto Matsumoto and Takuji Nishimura",
        "Vinay Sajip",
    ):
        assert words in text
