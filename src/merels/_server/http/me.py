"""A visitor's own identity."""

from dataclasses import dataclass
from typing import Literal

from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from ..._app.host import Visitor
from ..._app.play.seating import read_nickname
from ..._app.refusals import refuse
from ..._app.requests import Request
from ..players import identity
from ..services import Services
from ..store import ratings, visitors
from .depends import CurrentVisitor, MaybeVisitor, Server, enrol
from .guard import set_cookie
from .links import LinkView, show_link
from .routing import Routes

routes = Routes()


@dataclass
class Choices(Request):
    """What to change of a visitor. `ranked` opts in to ratings and the leaderboard."""

    nickname: str | None = None
    ranked: bool | None = None
    bot: Literal[True] | None = None
    """Declares a program. It cannot be undone, or its rating would stand among people's."""


@dataclass
class Claim(Request):
    """A transfer code, or the club's invitation code."""

    code: str


@dataclass
class Recover(Claim):
    """A recovery code, and whether the visitor's other devices are to be shut out."""

    sign_out_others: bool = False


class RecoveryView(TypedDict):
    """A code that is shown only this once."""

    code: str


class MeView(TypedDict):
    """A visitor, with their ratings by variant. `recovery` is "due" if they should have a code."""

    nickname: str
    ranked: bool
    bot: bool
    host: bool
    recovery: Literal["none", "due", "kept"]
    ratings: dict[str, ratings.RatingView]


class TransferView(LinkView):
    """A code that works once, for so many seconds, and its link."""

    code: str
    seconds: int


@routes.add("GET", "/api/v1/me")
async def get_me(connection: HTTPConnection, server: Server, visitor: CurrentVisitor) -> MeView:
    """Who is asking. A stranger becomes a visitor."""
    if not connection.state.cookies:
        # Browsers drop a cookie after 400 days, so each visit renews it.
        set_cookie(connection, server.cookie, connection.cookies[server.cookie])
        await server.database.write(visitors.note_visit, visitor.id)
    return await _show(server, visitor)


@routes.add("PATCH", "/api/v1/me")
async def change_me(request: Choices, server: Server, visitor: CurrentVisitor) -> MeView:
    """Set the nickname, or opt in to or out of ratings."""
    nickname = visitor.nickname if request.nickname is None else read_nickname(request.nickname)
    ranked = visitor.ranked if request.ranked is None else request.ranked
    changed = visitor._replace(nickname=nickname, ranked=ranked, bot=request.bot or visitor.bot)
    await identity.change_choices(server, visitor, changed)
    return await _show(server, changed)


@routes.add("POST", "/api/v1/me/transfer")
async def transfer(
    connection: HTTPConnection, server: Server, visitor: CurrentVisitor
) -> TransferView:
    """A code that makes another browser this visitor too."""
    code = await server.database.write(visitors.offer_transfer, visitor.id)
    # A fragment is sent to no server, so the code shows in no log.
    link = await show_link(connection, f"/transfer#{code}")
    return {**link, "code": code, "seconds": visitors.TRANSFER_SECONDS}


@routes.add("POST", "/api/v1/me/claim/preview")
async def preview_claim(
    request: Claim, server: Server, old: MaybeVisitor
) -> identity.ClaimPreviewView:
    """What a code would do. Nothing is used up."""
    return await server.database.read(identity.preview_claim, old, request.code)


@routes.add("POST", "/api/v1/me/claim")
async def claim(
    request: Claim, connection: HTTPConnection, server: Server, old: MaybeVisitor
) -> MeView:
    """Become the visitor who made a code."""
    claimed = await server.database.write(visitors.claim, request.code)
    return await _show(server, await become(connection, server, old, claimed))


@routes.add("POST", "/api/v1/me/recovery")
async def make_recovery(server: Server, visitor: CurrentVisitor) -> RecoveryView:
    """A new recovery code, which replaces the old one."""
    return {"code": await server.database.write(visitors.offer_recovery, visitor.id)}


@routes.add("POST", "/api/v1/me/recover")
async def recover(
    request: Recover, connection: HTTPConnection, server: Server, old: MaybeVisitor
) -> MeView:
    """Become the visitor whose recovery code this is."""
    claimed = await server.database.write(visitors.recover, request.code)
    new = await become(connection, server, old, claimed)
    if claimed and request.sign_out_others:
        await server.database.write(visitors.sign_out_others, new.id, claimed[1])
    return await _show(server, new)


@routes.add("POST", "/api/v1/me/join")
async def join_club(
    request: Claim, connection: HTTPConnection, server: Server, known: MaybeVisitor
) -> MeView:
    """Become a visitor of a club that is by invitation."""
    return await _show(server, known if known.id else await enrol(connection, server, request.code))


@routes.add("DELETE", "/api/v1/me", status=204)
async def erase_me(connection: HTTPConnection, server: Server, visitor: MaybeVisitor) -> None:
    """Resign running games and erase the visitor."""
    await identity.erase(server, visitor.id)
    set_cookie(connection, server.cookie, None)


async def become(
    connection: HTTPConnection, server: Services, old: Visitor, claimed: tuple[Visitor, str] | None
) -> Visitor:
    """Make this browser the visitor, with a new secret, to whom a code or a key has led."""
    if claimed is None:
        raise refuse("bad-code")
    new, secret = claimed
    await identity.move_over(server, old, connection.cookies.get(server.cookie, ""), new)
    set_cookie(connection, server.cookie, secret)
    return new._replace(is_owner=old.is_owner)


async def _show(server: Services, visitor: Visitor) -> MeView:
    recovery = await server.database.read(visitors.recovery_state, visitor.id)
    return {
        "nickname": visitor.nickname,
        "ranked": visitor.ranked,
        "bot": visitor.bot,
        "host": visitor.is_owner,
        # The host's link brings their games back.
        "recovery": "none" if visitor.is_owner and recovery == "due" else recovery,
        "ratings": await server.database.read(ratings.of_visitor, visitor.id),
    }
