import subprocess
import sys

PURE = {"fsrs", "merels", "typing_extensions"}


def test_the_core_loads_nothing_that_a_browser_lacks_and_no_tournaments():
    script = (
        "import sys; before = set(sys.modules); import merels._app.api;"
        "print(*set(sys.modules) - before)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    loaded = done.stdout.split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == PURE
    assert {name for name in loaded if "tournament" in name} == {
        "merels._tournament",
        "merels._tournament.refusals",
    }
