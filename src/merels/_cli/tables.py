"""`merels tables`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from .._engine.selfplay import sample_game
from .._rules import MerelsError, find_ruleset
from .._tables.format.sectors import Keeps, Sector, SectorPlan
from .options import RuleOption, VariantArgument, read_rules, say
from .probe import JsonOption
from .solve import MaxStonesOption, progress_bar

SAMPLE_GAMES = 100
"""Those of seeds 0 and up choose the sectors, when a budget cannot hold all."""


def command(
    variant: VariantArgument,
    as_json: JsonOption = False,
    rule: RuleOption = None,
    publish: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write what is solved, for a host that serves ranges."),
    ] = None,
    budget: Annotated[
        float | None,
        typer.Option(metavar="MB", help="Publish at most so much of this game."),
    ] = None,
    fetch: Annotated[
        str | None, typer.Option(metavar="URL", help="Download the tables published there.")
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Write N random positions with their values."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(help="For --sample: a .npz or JSON Lines file, in place of standard output."),
    ] = None,
    seed: Annotated[int, typer.Option(help="For --sample.")] = 0,
    max_stones: MaxStonesOption = None,
) -> None:
    """Show which tables of a game are built. Or publish, download or sample them."""
    from .._tables.queries import summary

    rules = read_rules(rule)
    plan = SectorPlan(find_ruleset(variant, rules))
    if sum(job is not None for job in (publish, fetch, sample or as_json or None)) > 1:
        raise MerelsError("bad-option", "give only one of --json, --publish, --fetch and --sample")
    if not sample and (output or seed or max_stones is not None):
        raise MerelsError("bad-option", "--output, --seed and --max-stones go with --sample")
    if budget is not None and not (publish and 0 < budget < float("inf")):
        raise MerelsError("bad-option", "--budget goes with --publish, and is a number above 0")
    if publish is not None:
        _publish(plan, publish, None if budget is None else int(budget * 1e6))
    elif fetch is not None:
        _fetch(plan, fetch)
    elif sample:
        _sample(plan, sample, seed, max_stones, output)
    elif as_json:
        print(json.dumps(summary(variant, rules)))
    else:
        _show(summary(variant, rules))


def _publish(plan: SectorPlan, folder: Path, budget: int | None) -> None:
    from .._tables.publish.folder import publish
    from .._tables.solve.estimates import say_bytes

    def reached() -> Iterator[Sector]:
        say(f"Not all values fit, so {SAMPLE_GAMES} games are played to see which matter most.")
        for seed in range(SAMPLE_GAMES):
            game = sample_game(plan.variant.name, plan.ruleset.changed, seed)
            yield from (Sector.of(frame.position) for frame in game.frames)

    with progress_bar(f"Publishing {plan.variant.name}") as show:
        listing = publish(plan, folder, budget, reached, lambda done: show(done, "thinning"))
    size = say_bytes(sum(entry.length for entry in listing.values()))
    timed = sum(entry.keeps > Keeps.VALUES for entry in listing.values())
    print(f"Published {len(listing)} files, {timed} of them with distances: {size} in {folder}")


def _fetch(plan: SectorPlan, address: str) -> None:
    from .._tables.publish.fetching import fetch
    from .._tables.solve.estimates import say_bytes

    with progress_bar(f"Fetching {plan.variant.name}") as show:

        def report(done: int, total: int) -> None:
            show(done / total, f"{say_bytes(done)} of {say_bytes(total)}")

        listing = fetch(plan, address, say, report)
    size = say_bytes(sum(entry.length for entry in listing.values()))
    print(f"All {len(listing)} files are here and verified: {size} in {plan.folder.parent}")


def _sample(
    plan: SectorPlan, count: int, seed: int, max_stones: int | None, output: Path | None
) -> None:
    from .._tables.queries import to_json
    from .._tables.sampling import draw

    drawn = draw(plan.ruleset, count, seed, max_stones)
    if not output:
        sys.stdout.writelines(to_json(*one) + "\n" for one in drawn)
    elif output.suffix.lower() == ".npz":
        from .._batch.samples import write_arrays

        write_arrays(output, plan.ruleset, drawn)
    else:
        output.write_text("".join(to_json(*one) + "\n" for one in drawn), "utf-8")


def _show(built: dict[str, Any]) -> None:
    from .._tables.solve.estimates import say_bytes

    variant = built["variant"]
    if built["fetched_bytes"]:
        print(f"Fetched, with values alone: {say_bytes(built['fetched_bytes'])}")
    if not built["sectors"]:
        print(f"No table of {variant} is built for these rules: see `merels solve`.")
        return
    by_stones: dict[int, Counter[str]] = {}
    for sector in built["sectors"]:
        totals = by_stones.setdefault(sum(sector[field] for field in Sector._fields), Counter())
        totals.update(sectors=1, positions=sector["positions"], bytes=sector["bytes"])
    print(f"{'Pieces':>6} {'Sectors':>8} {'Positions':>16} {'Size':>10}")
    for stones, totals in by_stones.items():
        size = say_bytes(totals["bytes"])
        print(f"{stones:>6} {totals['sectors']:>8} {totals['positions']:>16,} {size:>10}")
    lacking = built["positions"] < built["total_positions"]
    share = f"{built['positions']:,} of" if lacking else "all"
    print(
        f"{variant}: {share} {built['total_positions']:,} positions up to symmetry,"
        f" {say_bytes(built['bytes'])} in {built['folder']}"
    )
