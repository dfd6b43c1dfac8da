"""The solved tables: what is built, the host's switch for a solve, and the files themselves."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, Response
from typing_extensions import TypedDict

from ..._app.refusals import ErrorView, refuse, show_error
from ..._app.requests import Request
from ..._home import data_dir
from ..._rules import MerelsError, find_ruleset
from ..._tables import Tables, open_tables
from ..._tables.format import manifest
from ..._tables.solve import jobs
from ..._tables.solve.estimates import check_room, estimate
from ..._tables.supply import solves_itself
from .depends import HOST_ONLY, MaybeVisitor
from .routing import Routes

routes = Routes()


@dataclass
class TablesChoice(Request):
    """A game's rules, and for a start, how much of it to solve."""

    variant: str = "nine"
    rules: dict[str, str] = field(default_factory=dict)
    max_stones: int | None = None

    def tables(self) -> Tables:
        """The tables of these rules."""
        return open_tables(find_ruleset(self.variant, self.rules))


class SolveOfferView(TypedDict):
    """What a solve would take, and why this machine cannot do it if so."""

    max_stones: int | None
    positions: int
    seconds: float
    memory: int
    disk: int
    refusal: ErrorView | None


class SolveProgressView(TypedDict):
    """How far a solve has come."""

    done: float
    seconds_left: float


class TablesView(TypedDict):
    """What is built of a game's tables, and what could be.

    Unless `whole`, only the moving phase can be solved. `built` says that nothing more can.
    `exact` says that every position of a game has a value, if only from published tables.
    `away` says that their host has failed of late.
    """

    solvable: bool
    whole: bool
    built: bool
    small: bool
    complete: bool
    exact: bool
    away: bool
    opening: int
    max_stones: int | None
    bytes: int
    damaged: int
    running: bool
    progress: SolveProgressView | None
    failure: str | None
    offers: list[SolveOfferView]


_ENDINGS = (9, 10)
"""The pieces up to which any game is solved in seconds. The first that is missing is offered."""


def _show_offer(tables: Tables, max_stones: int | None) -> SolveOfferView | None:
    groups = tables.missing(max_stones)
    if not groups:
        return None
    refusal = None
    try:
        check_room(tables.plan, groups)
    except MerelsError as error:
        refusal = show_error(error)
    needs = estimate(tables.plan, groups)
    return {
        "max_stones": max_stones,
        "positions": needs.positions,
        "seconds": needs.seconds,
        "memory": needs.memory,
        "disk": needs.disk,
        "refusal": refusal,
    }


def _show(tables: Tables) -> TablesView:
    plan = tables.plan
    # In this order, a solve that has just ended is never shown as idle and incomplete.
    running, progress, failure = jobs.status(plan)
    endings = [] if plan.small else [most for most in _ENDINGS if not tables.solved_to(most)]
    extents = [*endings[:1], None]
    offers = [_show_offer(tables, most) for most in extents if plan.solvable and not running]
    return {
        "solvable": plan.solvable,
        "whole": plan.whole,
        "built": tables.built,
        "small": solves_itself(plan),
        "complete": tables.complete,
        "exact": tables.reach_the_end,
        "away": tables.host_away,
        "opening": tables.opening,
        "max_stones": tables.max_stones,
        "bytes": tables.size,
        "damaged": len(tables.damage),
        "running": running,
        "progress": {"done": progress.done, "seconds_left": progress.seconds_left}
        if progress
        else None,
        # The cause may name the host's folders, so only its code is for everybody.
        "failure": failure.code if failure else None,
        "offers": [offer for offer in offers if offer],
    }


@routes.add("POST", "/api/page/tables")
async def show_tables(request: TablesChoice, visitor: MaybeVisitor) -> TablesView:
    return await run_in_threadpool(_show, request.tables())


@routes.add("POST", "/api/page/tables/start", dependencies=[HOST_ONLY])
async def start_solve(request: TablesChoice) -> TablesView:
    await run_in_threadpool(jobs.start, request.tables(), request.max_stones)
    return await run_in_threadpool(_show, request.tables())


@routes.add("POST", "/api/page/tables/stop", dependencies=[HOST_ONLY])
async def stop_solve(request: TablesChoice) -> TablesView:
    await run_in_threadpool(jobs.stop, request.tables().plan)
    return await run_in_threadpool(_show, request.tables())


_LISTED_SECONDS = 3
_ANY_SITE = {"access-control-allow-origin": "*"}


@lru_cache(maxsize=1)
def _publish(home: Path, moment: float) -> tuple[bytes, dict[str, Path]]:
    """The manifest of all that this machine holds at a moment, and where each file really is."""
    held = manifest.held(home)
    listed: manifest.Manifest = {}
    for entry in held:
        listed.setdefault(entry.path.partition("/")[0], {})[entry.sector] = entry
    return manifest.dumps(listed), {entry.path: path for entry, path in held.items()}


async def _published() -> tuple[bytes, dict[str, Path]]:
    return await run_in_threadpool(_publish, data_dir(), time.monotonic() // _LISTED_SECONDS)


@routes.add("GET", f"/tables/{manifest.NAME}", include_in_schema=False)
async def list_table_files() -> Response:
    return Response((await _published())[0], headers=_ANY_SITE, media_type="application/json")


@routes.add("GET", "/tables/{folder}/{file}", include_in_schema=False)
async def read_table_file(connection: HTTPConnection) -> Response:
    path = (await _published())[1].get("{folder}/{file}".format_map(connection.path_params))
    if not (path and path.exists()):
        raise refuse("not-found")
    headers = _ANY_SITE | {"cache-control": "public, max-age=31536000, immutable, no-transform"}
    return FileResponse(path, headers=headers, media_type="application/gzip")
