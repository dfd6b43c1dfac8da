"""A doubled or late action changes nothing, and nobody is left stuck or untold."""

import pytest

from merels._app.play import presence
from tests.server.harness import code, moves_of, ok


def begun(site, **wish):
    game, white, black = site.pair(**wish)
    ok(white.move(game, "d2"))
    ok(black.move(game, "d6"))
    return game, white, black


@pytest.mark.parametrize("kind", ["draw", "takeback"])
@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_second_answer_makes_no_offer(site, kind, answer):
    game, white, black = begun(site)
    offer = ok(white.do(game, kind, colour="white", seq=2))["offer_id"]
    once = ok(black.do(game, answer, offer=offer))
    assert code(black.do(game, answer, offer=offer)) == "no-offer"
    assert black.game(game)["version"] == once["version"]
    declined = {"kind": kind, "by": "white", "withdrawn": False}
    assert white.game(game)["declined"] == (declined if answer == "decline" else None)


def test_an_answer_is_for_its_own_offer_alone(site):
    game, white, black = begun(site)
    draw = ok(white.do(game, "draw"))["offer_id"]
    assert code(white.do(game, "accept", offer=draw)) == "no-offer"
    assert ok(white.do(game, "decline", offer=draw))["declined"]["withdrawn"]
    assert code(black.do(game, "accept", offer=draw)) == "no-offer"
    ok(white.do(game, "takeback"))
    assert code(black.do(game, "accept", offer=draw)) == "no-offer"
    assert code(black.do(game, "takeback", colour="black")) == "stale-action"
    assert moves_of(black.game(game)) == ["d2", "d6"]


def test_a_resignation_that_comes_after_a_timeout_resigns_nobody_else(site):
    player = site.visitor()
    game = player.create(variant="liuziqi")
    player.open(game).until(lambda _: True)
    site.skip(62)
    assert code(player.do(game, "resign", colour="white", seq=0)) == "stale-action"
    assert ok(player.do(game, "resign", colour="white"))["result"]["winner"] == "black"


def test_an_action_for_the_opponents_colour_is_refused(site):
    game, white, _ = begun(site)
    assert code(white.do(game, "resign", colour="black")) == "not-a-player"


def test_a_doubled_take_back_undoes_one_move(site):
    player = site.visitor()
    game = player.create()
    for move in ("d2", "d6"):
        shown = ok(player.move(game, move))
    assert shown["takeback"] == 1
    ok(player.do(game, "takeback", seq=2))
    assert code(player.do(game, "takeback", seq=2)) == "stale-action"
    assert moves_of(player.game(game)) == ["d2"]


def test_a_doubled_rematch_makes_one_game_and_a_deleted_one_can_be_made_again(site):
    player = site.visitor()
    game = player.create(opponent="easy")
    ok(player.do(game, "resign"))
    first, second = (ok(player.do(game, "rematch"))["rematch"] for _ in range(2))
    assert first == second and set(player.games()) == {game, first}
    ok(player.delete(f"/api/v1/games/{first}"))
    assert player.open(game).game["rematch"] is None
    assert player.game(ok(player.do(game, "rematch"))["rematch"])["you"] == ["black"]


def test_a_declined_or_withdrawn_rematch_may_be_offered_again(site):
    game, white, black = begun(site)
    ok(white.do(game, "resign"))
    for answerer in (black, white):
        ok(answerer.do(game, "decline", offer=ok(white.do(game, "rematch"))["offer_id"]))
    offer = ok(white.do(game, "rematch"))["offer_id"]
    assert code(white.do(game, "rematch")) == "offer-repeated"
    assert ok(black.do(game, "accept", offer=offer))["rematch"]


def test_the_one_who_stays_may_claim_an_untimed_game_after_the_stated_time(site, monkeypatch):
    game, white, black = site.pair(clock=None)
    stayer, leaver = white.open(game), black.open(game)
    ok(white.move(game, "d2"))
    assert white.game(game)["claim"] is None
    leaver.close()
    claim = stayer.until(lambda shown: shown["claim"])["claim"]
    assert claim["by"] == "white" and 90_000 < claim["in"] <= 120_000
    assert code(white.do(game, "claim")) == "too-early"
    monkeypatch.setattr(presence, "CLAIM_SECONDS", 0)
    assert code(black.do(game, "claim")) == "too-early"
    assert ok(white.do(game, "claim"))["result"] == {"winner": "white", "reason": "desertion"}


def ranked_pair(site):
    players = site.visitor(), site.visitor()
    for player in players:
        ok(player.choose(ranked=True))
    return players


def test_a_game_that_changed_no_rating_is_not_called_rated(site):
    white, black = ranked_pair(site)
    game = white.create(opponent="online")
    assert ok(black.join(game))["rated"]
    ended = ok(white.do(game, "resign"))
    assert (ended["rated"], ended["players"]["white"]["rating"]) == (False, None)
    ok(white.do(game, "rematch"))
    assert black.game(ok(black.do(game, "rematch"))["rematch"])["rated"]


def test_opting_out_reaches_a_waiting_challenge(site):
    white, black = ranked_pair(site)
    game = white.create(opponent="online")
    ok(white.choose(ranked=False))
    assert not ok(black.join(game))["rated"]


@pytest.mark.parametrize(("first", "counts"), [("white", [0, 1, 1, 2]), ("black", [0, 1, 2, 2])])
def test_a_list_counts_moves_as_a_review_numbers_them(site, first, counts):
    player, seen = site.visitor(), []
    game = player.create(rules={"first": first})
    for move in ("d2", "d6", "a1", "a7"):
        seen.append(ok(player.get("/api/v1/games"))["games"][0]["moves_played"])
        ok(player.move(game, move))
    assert seen == counts
