"""The memory of one searching thread: the game's block, and all else after it.

Kernels get its address as `t`, which therefore serves as their `game` too.
"""

from ..._kernels.encoding import MAX_MOVES
from ..._kernels.layout import GAME_WORDS, PAST_WORDS, Offsets
from .sizes import MOST_ROWS, SCRATCH_WORDS, STAGES

MAX_PLY = 128
MATE = 30_000
DECISIVE = 29_000
"""Beyond this a score is a proven result: `MATE` less the plies to the end."""
LARGEST_ESTIMATE = 9_000

PAST = 1_024
"""How many positions before the root are compared for repetition."""
SEEN_SLOTS = 4_096
BUCKET_BYTES = 32
SHALLOW_BUCKETS = 8_192
SHALLOW_DEPTH = 3

_block = Offsets(-GAME_WORDS // 8 * -8)
ACTIVATIONS = _block.take(SCRATCH_WORDS)  # First, because these two start on a cache line.
SHALLOW_TABLE = _block.take(SHALLOW_BUCKETS * BUCKET_BYTES // 8)
ROWS = _block.take(MOST_ROWS)

# Set before a search.
NODE_LIMIT = _block.take()  # Another thread stops the search by writing 0 here.
TABLE = _block.take()
TABLE_MASK = _block.take()
AGE = _block.take()
COMPASS = _block.take()
NETWORKS = _block.take(STAGES)
KEY_TAG = _block.take()  # Keeps scores on different scales apart in the table.
RESIDENT = _block.take()  # Solved sectors in memory, or 0.
REPETITION = _block.take()
QUIET_LIMIT = _block.take()
SALT = _block.take()
NOISE = _block.take()
SEES_CAPTURES = _block.take()  # Whether to play out captures at the horizon.
PIECE_BONUS = _block.take()
FUTILITY_MARGIN = _block.take()
FUTILITY_DEPTH = _block.take()
HOPELESS_MARGIN = _block.take()
BLEND_ABOVE = _block.take()
REDUCTIONS = _block.take(2 * 64 * 64 // 8)  # A byte by stage, depth and rank of the move.
ROOT_COUNT = _block.take()
ROOT_MOVES = _block.take(MAX_MOVES)

# Kept by the search.
NODES = _block.take()
KEYS = _block.take(PAST + MAX_PLY) + PAST  # By ply; the game's past lies at negative plies.
SEEN = _block.take(SEEN_SLOTS // 4)  # 16 bits by hash: how many of those keys have it.
QUIET = _block.take(MAX_PLY + 1)  # By ply: plies since a placement or capture.
PASTS = _block.take((MAX_PLY + 1) * PAST_WORDS)  # By ply: what the rules remember.
ENDING_LEFT = _block.take(MAX_PLY + 1)  # By ply: the plies until `ending-limit` draws.
LINE_LENGTHS = _block.take(MAX_PLY + 1)
BEST_LINES = _block.take(MAX_PLY * MAX_PLY)
MOVES = _block.take(MAX_PLY * MAX_MOVES)

# In WebAssembly no other thread can stop the search, so it calls a function that may.
WATCH = _block.take()
NEXT_WATCH = _block.take()  # The count of nodes at which to call it.
THREAD_WORDS = _block.size
