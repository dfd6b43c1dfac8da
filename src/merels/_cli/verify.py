"""`merels verify`."""

from typing import Annotated

import typer

from .._rules import MerelsError, find_ruleset
from .._tables import open_tables
from .._tables.probe.verifying import check
from .options import RuleOption, VariantArgument, read_rules, say
from .solve import MaxStonesOption, progress_bar


def command(
    variant: VariantArgument,
    samples: Annotated[int, typer.Option(min=1, help="Random positions of each sector.")] = 100,
    full: Annotated[bool, typer.Option("--full", help="Check every position.")] = False,
    max_stones: MaxStonesOption = None,
    seed: Annotated[int | None, typer.Option(help="Decides the sample.")] = None,
    rule: RuleOption = None,
) -> None:
    """Check every file's checksums, and values against their moves under the pure-Python rules."""
    tables = open_tables(find_ruleset(variant, read_rules(rule)))
    positions = faults = 0
    with progress_bar(f"Verifying {variant}") as show:
        for checked in check(tables, None if full else samples, max_stones, seed):
            positions, faults = positions + checked.positions, faults + len(checked.faults)
            for fault in checked.faults:
                say(fault)
            show(checked.done, f"{positions:,} positions")
    if faults:
        message = f"the tables of {variant} have faults: {faults} listed above"
        raise MerelsError("damaged-table", message)
    print(f"All files are intact, and {positions:,} positions agree with their moves.")
