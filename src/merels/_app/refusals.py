"""Every refusal that is not the rules', and the one shape in which any refusal is sent."""

from typing_extensions import TypedDict

from .._play.refusals import CAUSES as _PLAY_CAUSES
from .._rules import MerelsError
from .._tournament.refusals import CAUSES as _TOURNAMENT_CAUSES

_CONFLICTS = _PLAY_CAUSES | _TOURNAMENT_CAUSES
_REFUSALS = {
    "bad-request": (400, "the request is malformed at {field}"),
    "unknown-level": (400, "unknown level {level}"),
    "bad-nickname": (400, "a nickname is at most {most} visible characters on one line"),
    "bad-backup": (400, "this file is not a whole backup of Merels"),
    "newer-backup": (400, "this backup is from a newer Merels: update this one"),
    "damaged-entry": (400, "this entry is damaged at {field}"),
    "bad-link": (400, "this link does not hold a whole game"),
    "bad-code": (400, "this code is wrong, used or expired"),
    "too-many-moves": (400, "a game has at most {most} moves"),
    "bad-host": (400, "this server does not answer to the name {host}: see --public-url"),
    "bad-origin": (403, "requests from another site are refused"),
    "not-a-player": (403, "only a player of this game can do that"),
    "host-only": (403, "only the host of this server can do that"),
    "invitation-needed": (403, "this club is by invitation: its host has the code"),
    "suspended": (403, "the host of this server has suspended you"),
    "fair-play": (403, "help is closed to the players of a running online game"),
    "organiser-only": (403, "only the organiser of this tournament can do that"),
    "analysis-closed": (403, "analysis is closed to the players while their tournament runs"),
    "not-found": (404, "there is nothing at this address"),
    "no-such-game": (404, "there is no such game"),
    "no-such-tournament": (404, "there is no such tournament"),
    "no-such-member": (404, "there is no such member"),
    "bad-method": (405, "this address does not take that method"),
    "nickname-taken": (409, "somebody on this server has this nickname"),
    "seat-taken": (409, "both seats are taken"),
    "opponent-gone": (409, "your opponent has left this server"),
    "tournament-game": (409, "this is not possible in a tournament"),
    "link-game": (409, "this is not possible in a game by link"),
    "link-rewrites": (409, "this link changes moves that have been played"),
    "link-both-sides": (409, "this link plays for both sides"),
    "no-network": (409, "this machine is in no network that it can listen on"),
    "still-online": (409, "this game is still being played online"),
    "restoring-elsewhere": (409, "another tab is restoring this at the same time"),
    "too-large": (413, "the message is larger than {most} bytes"),
    "too-fast": (429, "too many requests: wait a moment"),
    "too-many-games": (429, "you have {most} unfinished games: finish or delete one"),
    "too-many-unfinished": (429, "this would give you more than {most} unfinished games"),
    "too-many-tournaments": (429, "you keep {most} tournaments: delete one"),
    "imports-full": (429, "your imported games would take more than {most} MB: delete some"),
    "notes-full": (429, "your notes would take more than {most} MB: delete some"),
    "too-many-chapters": (429, "a study has at most {most} chapters"),
    "games-full": (429, "this would give you more than {most} games: delete some"),
    "too-many-variants": (429, "you keep {most} games of your own: delete one"),
    "records-full": (429, "your training records of this kind would take more than {most} MB"),
    "too-many-sockets": (429, "too many games are open at once: close a tab"),
    "engine-time": (429, "your share of the computer's time is used up: wait {seconds} s"),
    "internal": (500, "the server failed; its log has the cause"),
    "damaged": (500, "the database is damaged here: its host should restore a backup"),
    "engine-busy": (503, "the computer is busy: try again in a moment"),
    "engine-failed": (503, "the engine could not be prepared: {cause}"),
    "unavailable": (503, "the server cannot reach its database: try again in a moment"),
    "storage-full": (507, "this device's storage is full"),
    "storage-closed": (507, "this tab can store nothing"),
}

CODES = {**_CONFLICTS, **{code: text for code, (_, text) in _REFUSALS.items()}}
"""Each code that the hosts add to those of the rules, with its English sentence."""


class ErrorView(TypedDict):
    """A refusal. `message` is English, and `details` holds the values that it quotes."""

    code: str
    message: str
    details: dict[str, str | int]


def refuse(code: str, **details: str | int) -> MerelsError:
    """The error for one of the `CODES`."""
    return MerelsError(code, CODES[code].format(**details), **details)


def status_of(error: MerelsError) -> int:
    """The HTTP status of a refusal."""
    if error.code in _REFUSALS:
        return _REFUSALS[error.code][0]
    return 409 if error.code in _CONFLICTS.keys() - {"bad-clock", "dead-position"} else 400


def show_error(error: MerelsError) -> ErrorView:
    """A refusal as it is sent."""
    return {"code": error.code, "message": str(error), "details": error.details}
