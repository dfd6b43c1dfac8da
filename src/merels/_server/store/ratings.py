"""Queries on ratings. Each game is a rating period, and so is each week without one."""

from typing import Any

from sqlalchemy import Connection, Row, select
from typing_extensions import TypedDict

from ..._app.data.games import StoredGame, wall_time
from ..._app.play.glicko import PROVISIONAL_ABOVE, Rating
from ..._play import Seat
from ..._rules import OPPONENT, Colour
from .schema import ratings, visitors
from .visitors import get

_IDLE_PERIOD = 7 * 86_400_000


class RatingView(TypedDict):
    """A Glicko-2 rating."""

    rating: int
    deviation: int
    provisional: bool
    games: int


class LeaderView(RatingView):
    """A line of the leaderboard."""

    rank: int
    nickname: str
    you: bool


def seat_of(connection: Connection, visitor: str, variant: str) -> Seat:
    """A visitor's seat in a new game, with a rating if they have opted in."""
    found = get(connection, visitor)
    if found is None:
        return Seat()
    row = find(connection, visitor, variant) if found.ranked else None
    rating = round((rested(row) if row else Rating()).rating)
    return Seat(found.id, found.nickname, rating=rating if found.ranked else None, bot=found.bot)


def columns(rating: Rating, games: int) -> dict[str, Any]:
    """What is stored of a rating that has just changed."""
    return rating._asdict() | {"games": games, "updated": wall_time()}


def of_visitor(connection: Connection, visitor: str) -> dict[str, RatingView]:
    """A visitor's ratings as the API shows them, by variant."""
    rows = connection.execute(select(ratings).where(ratings.c.visitor_id == visitor))
    return {row.variant: _show(row) for row in rows}


def leaders(
    connection: Connection, variant: str, viewer: str | None, limit: int, bots: bool
) -> list[LeaderView]:
    """The best people or bots who opted in, with established ratings ahead of provisional ones."""
    query = select(ratings, visitors.c.nickname).join(visitors)
    query = query.where(ratings.c.variant == variant, visitors.c.ranked, ~visitors.c.suspended)
    query = query.where(visitors.c.bot == bots)
    settled = ratings.c.deviation <= PROVISIONAL_ABOVE
    rows = connection.execute(query.order_by(settled.desc(), ratings.c.rating.desc()).limit(limit))
    return [
        {"rank": rank, "nickname": row.nickname, **_show(row), "you": row.visitor_id == viewer}
        for rank, row in enumerate(rows, 1)
    ]


def rate(connection: Connection, stored: StoredGame) -> None:
    """Apply a finished game to both ratings, and write the changes on its seats."""
    game = stored.game
    assert game.result
    holders = {colour: seat.visitor or "" for colour, seat in game.seats.items()}
    # Locking both visitors in one order makes their games count one after the other.
    both = select(visitors.c.id).where(visitors.c.id.in_(holders.values())).order_by(visitors.c.id)
    if len(connection.execute(both.with_for_update(key_share=True)).all()) < 2:
        return
    rows = {colour: find(connection, who, game.variant) for colour, who in holders.items()}
    before: dict[Colour, Rating] = {c: rested(r) if r else Rating() for c, r in rows.items()}
    for colour, row in rows.items():
        score = 0.5 if game.result.winner is None else float(game.result.winner == colour)
        after = before[colour].after([(before[OPPONENT[colour]], score)])
        values = columns(after, row.games + 1 if row else 1)
        key = {"visitor_id": holders[colour], "variant": game.variant}
        if row:
            connection.execute(ratings.update().filter_by(**key), values)
        else:
            connection.execute(ratings.insert(), key | values)
        old, new = round(before[colour].rating), round(after.rating)
        game.seat(colour, game.seats[colour]._replace(rating=old, rating_change=new - old))


def find(connection: Connection, visitor: str, variant: str) -> Row[Any] | None:
    """A visitor's row for a game."""
    query = select(ratings).filter_by(visitor_id=visitor, variant=variant)
    return connection.execute(query).first()


def rested(row: Row[Any]) -> Rating:
    """The rating in a row, as it stands today."""
    rating = Rating(row.rating, row.deviation, row.volatility)
    return rating.rested((wall_time() - row.updated) / _IDLE_PERIOD)


def _show(row: Row[Any]) -> RatingView:
    rating = rested(row)
    return {
        "rating": round(rating.rating),
        "deviation": round(rating.deviation),
        "provisional": rating.provisional,
        "games": row.games,
    }
