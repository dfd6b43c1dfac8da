"""The operations of a `TournamentHost`. They follow `_app.api`, which does not load them."""

from ..api import Operation
from . import entering, looking, organising

_ALL = "/api/v1/tournaments"
_ONE = f"{_ALL}/{{tournament_id}}"

OPERATIONS = [
    Operation("POST", _ALL, organising.create_tournament, enrols=True, status=201),
    Operation("GET", _ALL, looking.list_tournaments),
    Operation("GET", _ONE, looking.get_tournament),
    Operation("PATCH", _ONE, organising.change_tournament),
    Operation("DELETE", _ONE, organising.delete_tournament, status=204),
    Operation("POST", f"{_ONE}/join", entering.join_tournament, enrols=True),
    Operation("POST", f"{_ONE}/leave", entering.leave_tournament),
    Operation("POST", f"{_ONE}/organiser", organising.take_over, enrols=True),
    Operation("POST", f"{_ONE}/rounds", organising.start_round),
    Operation("POST", f"{_ONE}/players", entering.add_players),
    Operation("PATCH", f"{_ONE}/players/{{player}}", entering.change_player),
    Operation("PUT", f"{_ONE}/results/{{game}}", organising.set_result),
    Operation("GET", f"{_ONE}/export", looking.export_tournament),
    Operation("GET", "/api/page/tournaments/{tournament_id}/boards", looking.show_boards),
]
