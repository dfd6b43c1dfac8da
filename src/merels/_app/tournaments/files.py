"""A tournament's table as CSV, and its games as PGN."""

import csv
import io
from collections.abc import AsyncIterator
from functools import partial

from ..._records import dumps
from ..data.games import StoredGame
from ..data.records import to_record
from ..data.shelf import in_steps
from ..files.downloads import Download
from ..host import Host
from .views import TournamentView


def table_file(view: TournamentView) -> Download:
    """The standings. The byte order mark tells a spreadsheet that they are UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["place", "name", "points", *view["tie_breaks"]])
    for line in view["standings"]:
        figures = (f"{figure:g}" for figure in (line["points"], *line["tie_breaks"]))
        writer.writerow([line["place"], _as_text(line["nickname"]), *figures])

    async def pieces() -> AsyncIterator[str]:
        yield "\ufeff" + text.getvalue()

    return Download(f"merels-{view['code']}.csv", "text/csv", pieces())


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    # Where a spreadsheet splits at semicolons, what follows one would begin a cell of its own.
    return ";".join(p if p[:1].isalpha() else f"'{p}" for p in name.split(";"))


def games_file(host: Host, view: TournamentView) -> Download:
    """Every game, round by round."""
    ids = [
        game for one in view["rounds"] for pairing in one["pairings"] for game in pairing["games"]
    ]

    def write(stored: StoredGame) -> str:
        record = to_record(stored)
        record.tags["Event"] = view["name"] or view["code"]
        return dumps(record) + "\n"

    async def pieces() -> AsyncIterator[str]:
        for step in in_steps(ids):
            for stored in await host.store.load_games(step):
                yield await host.chore(partial(write, stored))

    return Download(f"merels-{view['code']}.pgn", "text/plain", pieces())
