"""Downloading all that a host has published of a game."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import httpx

from ..._rules import MerelsError
from ..format import manifest
from ..format.files import DamagedTableError, discard, inspect, own_path, patiently
from ..format.manifest import Entry, Listing
from ..format.sectors import SectorPlan
from ..probe.network import Network, asking
from ..probe.pieces import at_once
from ..solve.estimates import free_disk, say_bytes
from ..solve.run import own_folder

_TRIES = 3
"""In a row that bring nothing new. Any other broken download simply goes on."""


def fetch(
    plan: SectorPlan,
    address: str,
    say: Callable[[str], None] = lambda text: None,
    report: Callable[[int, int], object] = lambda done, total: None,
) -> Listing:
    """Download what is missing or damaged here. `report` gets the bytes done, and all to do.

    The solver's files go where a solve puts them, and thin ones into a folder of their own.
    """
    address, game = address.rstrip("/") + "/", plan.folder.name
    folder, network = manifest.fetched_dir(plan.home), Network(plan.home)
    try:
        data = at_once(network.whole(address + manifest.NAME, manifest.MOST_BYTES))
        listed = manifest.loads(data)
    except (OSError, ValueError) as error:
        raise _failed(address, str(error)) from None
    listing = {s: entry for s, entry in listed.get(game, {}).items() if s in plan.sectors}
    if not listing:
        message = f"{address} has no tables of {plan.variant.name} for these rules"
        raise MerelsError("no-tables", message)

    def place(entry: Entry) -> Path:
        return folder / entry.path if entry.thin else own_path(plan, entry.sector)

    with own_folder(plan, say), closing(network.client):
        (folder / game).mkdir(parents=True, exist_ok=True)
        unsolved = [e for e in listing.values() if not _intact(plan, e, own_path(plan, e.sector))]
        wanted = [e for e in unsolved if not (e.thin and _intact(plan, e, place(e), thin=True))]
        total, done = sum(entry.length for entry in wanted), 0
        if total > (free := free_disk(plan)):
            message = f"not enough disk space: {say_bytes(total)} wanted, {say_bytes(free)} free"
            raise MerelsError("no-disk", message, needed=total, free=free)
        try:
            for entry in sorted(wanted, key=lambda entry: entry.sector.stones):
                draft = folder / f"{entry.path}.part"
                for size in _download(network.client, address + entry.path, entry.length, draft):
                    report(done + size, total)
                if not _intact(plan, entry, draft, entry.thin):
                    discard(draft)
                    raise OSError(f"{entry.path} arrived damaged")
                patiently(partial(draft.replace, place(entry)))
                done += entry.length
        except OSError as error:
            raise _failed(address, f"{error}. What has arrived is kept") from None
        finally:
            _list(folder, game, [e for e in unsolved if e.thin and place(e).exists()])
    return listing


def _list(folder: Path, game: str, entries: list[Entry]) -> None:
    """Add files to the manifest, in place of any that an earlier fetch brought of their sectors."""
    held = manifest.read(folder).get(game, {})
    manifest.replace(folder, game, held | {entry.sector: entry for entry in entries})
    (folder / manifest.NAME).touch()  # Readers then try again what they had found damaged.
    for entry in entries:
        if (earlier := held.get(entry.sector, entry)) != entry:
            discard(folder / earlier.path)


def _failed(address: str, cause: str) -> MerelsError:
    return MerelsError("fetch-failed", f"cannot fetch the tables at {address}: {cause}")


def _intact(plan: SectorPlan, entry: Entry, path: Path, thin: bool = False) -> bool:
    with suppress(DamagedTableError):
        return inspect(path, plan, entry.sector, whole=True, thin=thin) is not None
    return False


def _download(client: httpx.Client, url: str, length: int, draft: Path) -> Iterator[int]:
    """Bring a file to its full length, from where an earlier try left it. Yields its sizes."""
    tries = furthest = 0
    with draft.open("ab") as file:
        while (size := file.tell()) < length:
            tries, furthest = 1 if size > furthest else tries + 1, max(furthest, size)
            try:
                with asking(client, url, f"{size}-") as answer:
                    if answer.status_code == httpx.codes.OK:  # The host ignores ranges.
                        file.seek(file.truncate(0))
                    elif answer.status_code != httpx.codes.PARTIAL_CONTENT:
                        raise OSError(f"{url} answers {answer.status_code}")
                    for part in answer.iter_bytes():
                        file.write(part)
                        if file.tell() > length:
                            return
                        yield file.tell()
                if file.tell() < length:
                    raise OSError(f"{url} is cut short")
            except OSError:
                if tries >= _TRIES:
                    raise
