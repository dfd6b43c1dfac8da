"""The club's face, and the page on which its host keeps order. No game or note is shown here."""

import shutil
import tempfile
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path

from fastapi import Response
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse
from typing_extensions import TypedDict

from ..._app.data.games import StoredGame
from ..._app.host import Visitor
from ..._app.play.seating import read_nickname
from ..._app.refusals import refuse
from ..._app.requests import Request, require
from ..._app.tournaments.host import TournamentHost
from ..._app.tournaments.organising import take_over
from ..players import identity
from ..services import Services
from ..store import backups, club, games, members, tournaments, visitors
from ..store.codes import new_code
from .depends import HOST_ONLY, ForVisitor, MaybeVisitor, Server
from .links import LinkView, show_link
from .me import RecoveryView
from .routing import Routes

routes = Routes()
_LONGEST = {"name": 60, "legal": 5000, "privacy": 5000}
_MEMBERS_A_PAGE = 50
_MEMBER = "/api/page/club/members/{member}"


@dataclass
class ClubChange(Request):
    """What to change. `by_invitation` makes a new code, or with false lets anybody join."""

    name: str | None = None
    legal: str | None = None
    privacy: str | None = None
    by_invitation: bool | None = None


@dataclass
class MemberChange(Request):
    """What to change of a member."""

    nickname: str | None = None
    suspended: bool | None = None


class InvitationView(LinkView):
    """The code without which nobody joins, and a link that carries it."""

    code: str


class ClubView(TypedDict):
    """The host's words, as plain text. Only the host is shown the `invitation`."""

    name: str
    legal: str
    privacy: str
    invitation: InvitationView | None


class MembersView(TypedDict):
    """A page of members, and the id of the one who asks."""

    members: list[members.MemberView]
    more: bool
    you: str


@routes.add("GET", "/api/page/club")
async def get_club(connection: HTTPConnection, server: Server) -> ClubView:
    """What anybody may read, member or not."""
    name, legal, privacy, code = await server.database.read(club.load)
    invitation: InvitationView | None = None
    if code and connection.state.is_owner:
        invitation = {**await show_link(connection, f"/join#{code}"), "code": code}
    return {"name": name, "legal": legal, "privacy": privacy, "invitation": invitation}


@routes.add("PATCH", "/api/page/club", dependencies=[HOST_ONLY])
async def change_club(request: ClubChange, connection: HTTPConnection, server: Server) -> ClubView:
    """Set the club's texts, or its invitation."""
    given = asdict(request)
    fields = {name: given[name].strip() for name in _LONGEST if given[name] is not None}
    for name, words in fields.items():
        require(len(words) <= _LONGEST[name], name)
    if request.by_invitation is not None:
        fields["invitation"] = new_code(8) if request.by_invitation else ""
    await server.database.write(club.change, fields)
    return await get_club(connection, server)


@routes.add("GET", "/api/page/club/members", dependencies=[HOST_ONLY])
async def list_members(
    server: Server, visitor: MaybeVisitor, search: str = "", offset: int = 0
) -> MembersView:
    """The members, or those with this in their nickname."""
    require(0 <= offset < 2**31, "offset")
    found = await server.database.read(
        members.search, read_nickname(search), _MEMBERS_A_PAGE + 1, offset
    )
    more = len(found) > _MEMBERS_A_PAGE
    return {"members": found[:_MEMBERS_A_PAGE], "more": more, "you": visitor.id}


@routes.add("PATCH", _MEMBER, status=204, dependencies=[HOST_ONLY])
async def change_member(member: str, request: MemberChange, server: Server) -> None:
    """Rename a member, or suspend them, which calls off their challenges and stops slow clocks."""
    found = await _member(server, member)
    if request.nickname is not None:
        renamed = found._replace(nickname=read_nickname(request.nickname))
        await identity.change_choices(server, found, renamed)

    def follow(stored: StoredGame, now: int) -> None:
        game = stored.game
        if request.suspended:
            _call_off(stored, now)
        # In a live game the opponent sits at the board, and must not be kept there.
        if stored.is_shared and game.clock and game.clock.slow and not game.result:
            own, awaited = set(game.colours(member)), set(game.awaited)
            game.wait_for(awaited | own if request.suspended else awaited - own, now)

    if request.suspended is not None:
        await server.database.write(members.suspend, member, request.suspended)
        unfinished = await server.database.read(games.ids_of, member, True)
        await server.runner.change_each(unfinished, follow)


@routes.add("DELETE", _MEMBER, status=204, host=ForVisitor, dependencies=[HOST_ONLY])
async def erase_member(member: str, host: TournamentHost, server: Server) -> None:
    """Erase a member as they could themselves, but take over the tournaments that they run."""
    found = await _member(server, member)
    for name in await server.database.read(tournaments.of_visitor, found.id, True):
        await take_over(host, name)
    await identity.erase(server, found.id)


@routes.add("POST", f"{_MEMBER}/recovery", dependencies=[HOST_ONLY])
async def issue_recovery(member: str, server: Server) -> RecoveryView:
    """A new recovery code for a member who has lost theirs."""
    found = await _member(server, member)
    return {"code": await server.database.write(visitors.offer_recovery, found.id)}


@routes.add("DELETE", "/api/page/club/challenges/{challenge}", status=204, dependencies=[HOST_ONLY])
async def remove_challenge(challenge: str, server: Server) -> None:
    """Take a challenge out of the lobby, unless somebody has taken it up."""
    await server.runner.change_each([challenge], _call_off)


@routes.add("GET", "/api/page/club/backup", dependencies=[HOST_ONLY])
async def download_backup(server: Server) -> Response:
    """A copy of the whole server, for `merels restore`."""
    folder = Path(tempfile.mkdtemp(prefix="merels-"))
    file = folder / f"merels-{date.today()}.sqlite3"
    try:
        await run_in_threadpool(backups.back_up, server.database.backend, file)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(file, filename=file.name, background=BackgroundTask(shutil.rmtree, folder))


async def _member(server: Services, member: str) -> Visitor:
    found = await server.database.read(visitors.get, member) if member.isprintable() else None
    if found is None:
        raise refuse("no-such-member")
    return found


def _call_off(stored: StoredGame, now: int) -> None:
    if stored.listed and stored.game.status == "waiting":
        stored.game.abort(now)
