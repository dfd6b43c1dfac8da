"""The tables as the newest migration leaves them. A test holds the two equal."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()
MOST_UNWRITTEN = 60_000
"""The milliseconds by which `site.served` may lag behind a process that is alone."""


def visitor_column(*, primary_key: bool = False) -> Column[str]:
    """Marks a row as a visitor's own: it is exported, moved and erased with them."""
    owner = ForeignKey("visitors.id", ondelete="CASCADE")
    return Column("visitor_id", Text, owner, nullable=False, primary_key=primary_key)


site = Table(
    "site",
    metadata,
    Column("id", Text, primary_key=True),
    Column("served", BigInteger, nullable=False),
    Column("wall", BigInteger, nullable=False),
    Column("club", Text),
    # Counts the events after which each process checks its sockets and its open games.
    Column("epoch", Integer, nullable=False, server_default="0"),
)

visitors = Table(
    "visitors",
    metadata,
    Column("id", Text, primary_key=True),
    Column("nickname", Text, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("seen", BigInteger),
    Column("suspended", Boolean, nullable=False, server_default=false()),
    Column("recovery", Text),
    Column("nickname_key", Text),
    Column("bot", Boolean, nullable=False, server_default=false()),
    Index("visitors_by_recovery", "recovery"),
    Index("visitors_by_nickname", "nickname_key", unique=True),
)

credentials = Table(
    "credentials",
    metadata,
    Column("hash", Text, primary_key=True),
    visitor_column(),
    Index("credentials_by_visitor", "visitor_id"),
    info={"secret": True},
)

transfers = Table(
    "transfers",
    metadata,
    visitor_column(primary_key=True),
    Column("hash", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    Index("transfers_by_hash", "hash"),
    info={"secret": True},
)

ratings = Table(
    "ratings",
    metadata,
    visitor_column(primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Index("ratings_by_strength", "variant", "rating"),
)

# `state` holds the whole game. The other columns repeat what queries need to find it.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("online", Boolean, nullable=False),
    Column("listed", Boolean, nullable=False),
    Column("white_id", Text),
    Column("black_id", Text),
    Column("hidden_from", Text),
    Column("created", BigInteger, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Column("deadline", BigInteger),
    Column("state", Text, nullable=False),
    Column("white_label", Text),
    Column("black_label", Text),
    Index("games_by_white", "white_id"),
    Index("games_by_black", "black_id"),
    Index("games_by_deadline", "deadline"),
    Index("games_in_lobby", "listed", "status", "created"),
)

documents = Table(
    "documents",
    metadata,
    visitor_column(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

# `state` holds the whole tournament, but for who its players are.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("bars_analysis", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Index("tournaments_by_code", "code", unique=True),
)

# The visitor behind each player's number, where -1 is the organiser.
entrants = Table(
    "entrants",
    metadata,
    Column(
        "tournament_id", Text, ForeignKey(tournaments.c.id, ondelete="CASCADE"), primary_key=True
    ),
    Column("player", Integer, primary_key=True, autoincrement=False),
    visitor_column(),
    Index("entrants_by_visitor", "visitor_id"),
)
