"""Every kind of thing that a player keeps beside their games, which `copies` joins."""

from .kind import Kind
from .notes import Notes, Source
from .practice import Progress, SavedLine, Schedule, Tally
from .reviews import Findings, History, KeptReview
from .variants import OwnVariant

KINDS: dict[str, type[Kind]] = {
    kind.KIND: kind
    for kind in (
        Source,
        Notes,
        Progress,
        SavedLine,
        Tally,
        Schedule,
        Findings,
        KeptReview,
        History,
        OwnVariant,
    )
}
OF_GAME = [kind for kind in KINDS.values() if kind.OF_GAME]
