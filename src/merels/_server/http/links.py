"""Links that another device can open, with their QR codes."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from ..._app.play.bylink import qr_code
from .addresses import host_name, is_loopback, network_urls


class LinkView(TypedDict):
    """An address with its picture as a `data:` URL, and whether another device can open it."""

    url: str
    qr: str
    reachable: bool


async def show_link(request: HTTPConnection, path: str) -> LinkView:
    """A path at the address in use, or at the network's if that one works only on this machine."""
    settings, host = request.app.state.services.settings, request.headers["host"].lower()
    bases = [f"{request.scope['scheme']}://{host}"]
    if settings.public_url or is_loopback(host_name(host)):
        bases = await run_in_threadpool(network_urls, settings) + bases
    url = bases[0] + path
    return {
        "url": url,
        "qr": await run_in_threadpool(qr_code, url),
        "reachable": not is_loopback(host_name(url.split("/")[2])),
    }
