"""Links that another device can open, with their QR codes."""

from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from ..._app.play.bylink import qr_code
from ..settings import Settings
from .addresses import host_name, is_loopback, network_urls


class LinkView(TypedDict):
    """An address with its picture as a `data:` URL, and whether another device can open it."""

    url: str
    qr: str
    reachable: bool


def show_link(request: HTTPConnection, settings: Settings, path: str) -> LinkView:
    """A path at the address in use, or at the network's if that one works only on this machine."""
    host = request.headers["host"].lower()
    bases = [f"{request.scope['scheme']}://{host}"]
    if settings.public_url or is_loopback(host_name(host)):
        bases = network_urls(settings) + bases
    url = bases[0] + path
    return {
        "url": url,
        "qr": qr_code(url),
        "reachable": not is_loopback(host_name(url.split("/")[2])),
    }
