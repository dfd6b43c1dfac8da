"""Games whose moves travel in links. Each visitor stands for a browser with the site."""

import random

import pytest

from merels import Board
from merels._app.play.linkform import Letter, pack, unpack
from merels._rules import PRESETS, VARIANTS, MerelsError
from tests.server.harness import code, moves_of, ok

KEY = "A-b_C1234567"


def opened(browser, link):
    return browser.post("/api/page/links", json={"packed": link})


class Friend:
    def __init__(self, site):
        self.browser = site.visitor()

    def open(self, link):
        self.id = ok(opened(self.browser, link))["id"]
        return self.game

    def play(self, move):
        return ok(self.browser.move(self.id, move))["link"]

    def do(self, kind):
        return ok(self.browser.do(self.id, kind))["link"]

    @property
    def game(self):
        return self.browser.game(self.id)


@pytest.fixture
def friends(site):
    """White and Black after 1. d2 d6."""
    white, black = Friend(site), Friend(site)
    white.id = white.browser.create(opponent="link")
    assert (white.game["link"], white.game["clock"]) == (None, None)
    black.open(white.play("d2"))
    white.open(black.play("d6"))
    return white, black


def forged(link, moves, **changes):
    board = Board("nine")
    for move in moves.split():
        board.push(move)
    return pack(unpack(link)._replace(board=board, **changes))


def random_game(variant, rules, seed):
    board, rng = Board(variant, rules=rules), random.Random(seed)
    while len(board.moves) < 100 and not board.outcome():
        board.push(rng.choice(board.legal_moves()))
    return board


@pytest.mark.parametrize(
    ("variant", "rules"),
    [(name, {}) for name in VARIANTS] + [(p.variant, p.rules) for p in PRESETS],
)
def test_a_link_carries_a_hundred_plies_in_two_hundred_letters(variant, rules):
    for seed in range(4):
        board = random_game(variant, dict(rules), seed)
        packed = pack(Letter(KEY, board, "black", True, "agreed"))
        letter = unpack(packed + ").")
        assert (letter.board.moves, letter.board.rules) == (board.moves, board.rules)
        assert (letter.key, *letter[2:]) == (KEY, "black", True, "agreed")
        assert len(packed) <= 200


def test_a_link_that_is_cut_or_altered_is_never_read_as_another_game():
    board = Board("nine", "W:Wa1,d1,g4,g7:Bb2,d2,f4,c3:H0,0", {"flying": "no"})
    board.push("g4-g1xc3")
    packed = pack(Letter(KEY, board, "white", False, ""))
    assert unpack(packed).board.position() == board.position()
    for at in range(len(packed)):
        for spoilt in (
            packed[:at],
            packed[:at] + packed[at + 1 :],
            f"{packed[:at]}Q{packed[at + 1 :]}",
        ):
            try:
                assert pack(unpack(spoilt)) == packed
            except MerelsError as error:
                assert error.code == "bad-link"


def test_each_side_keeps_one_game_and_an_old_link_opens_it(friends):
    white, black = friends
    old = white.play("f2")
    black.open(old)
    white.open(black.play("b6"))
    black.open(white.play("b2xd6"))
    for friend in friends:
        assert moves_of(friend.open(old)) == ["d2", "d6", "f2", "b6", "b2xd6"]
        assert friend.browser.games() == [friend.id]
    assert (white.game["you"], black.game["you"], black.game["link"]) == (
        ["white"],
        ["black"],
        None,
    )


def test_a_browser_with_nothing_stored_takes_up_a_game_halfway(site, friends):
    white, _ = friends
    other = Friend(site)
    assert other.open(white.play("f2"))["you"] == ["black"]
    assert len(moves_of(white.open(other.play("b2")))) == 4


@pytest.mark.parametrize(
    ("moves", "changes", "refusal"),
    [
        ("d2 b6 f2", {}, "link-rewrites"),
        ("f2", {}, "link-rewrites"),
        ("d2 d6 f2 b6 a1", {}, "link-both-sides"),
        ("d2 d6 f2", {"sender": "black"}, "link-both-sides"),
        ("d2 d6 f2", {"ending": "black resigned"}, "link-both-sides"),
        ("d2 d6 f2", {"ending": "agreed"}, "link-both-sides"),
    ],
)
def test_a_link_that_cheats_is_refused_and_changes_nothing(friends, moves, changes, refusal):
    white, black = friends
    before = black.game
    assert code(opened(black.browser, forged(white.play("f2"), moves, **changes))) == refusal
    assert black.game == before


def test_a_draw_offer_travels_and_a_declined_one_stays_declined(friends):
    white, black = friends
    white.play("f2")
    offer = white.do("draw")
    assert black.open(offer)["offer"] == {"kind": "draw", "by": "white"}
    black.do("decline")
    assert black.open(offer)["offer"] is None
    assert white.open(black.play("b2"))["offer"] is None
    black.open(white.do("draw"))
    assert code(white.browser.do(white.id, "decline")) == "link-game"
    assert white.open(black.do("draw"))["result"] == {"winner": None, "reason": "agreement"}


def test_a_resignation_counts_although_it_crosses_a_move(friends):
    white, black = friends
    move, resignation = white.play("f2"), black.do("resign")
    lost = {"winner": "white", "reason": "resignation"}
    assert white.open(resignation)["result"] == black.open(move)["result"] == lost
    assert white.game["link"] is None


@pytest.mark.parametrize("crossing", [False, True])
def test_a_rematch_is_one_new_game_for_each_with_the_colours_swapped(friends, crossing):
    white, black = friends
    ok(white.browser.put(f"/api/page/games/{white.id}/friend", json={"nickname": "Bo"}))
    white.open(black.do("resign"))
    if crossing:
        black.do("rematch")
    black.open(white.do("rematch"))
    black.do("rematch")
    first, black.id = white.id, black.game["rematch"]
    again = white.open(black.play("a1"))
    assert (again["you"], again["players"]["white"]["nickname"]) == (["black"], "Bo")
    assert white.browser.game(first)["rematch"] == white.id
    assert moves_of(black.open(white.play("a4"))) == ["a1", "a4"]
    assert [len(friend.browser.games()) for friend in friends] == [2, 2]


def test_there_is_no_help_and_no_way_back_but_the_game_can_be_deleted(friends):
    white, black = friends
    browser = white.browser
    assert code(browser.post(f"/api/v1/games/{white.id}/hint")) == "fair-play"
    assert code(browser.post("/api/v1/analysis", json={"moves": ["d2", "d6"]})) == "fair-play"
    assert code(browser.do(white.id, "takeback")) == "link-game"
    assert code(black.browser.get(f"/api/v1/games/{white.id}")) == "no-such-game"
    ok(browser.delete(f"/api/v1/games/{white.id}"))


def test_a_backup_carries_a_running_game_to_another_browser(site, friends):
    white, black = friends
    other = Friend(site)
    for move, reply in (("f2", "b2"), ("a1", "a4")):
        link = white.play(move)
        backup = white.browser.get("/api/v1/me/export").content
        assert ok(other.browser.post("/api/v1/me/restore", content=backup))["games"] == 1
        black.open(link)
        white.open(answer := black.play(reply))
    assert moves_of(other.open(answer)) == moves_of(white.game)
    assert (other.game["you"], other.browser.games()) == (["white"], [other.id])


def test_a_friends_backup_does_not_turn_a_game_round(friends):
    white, black = friends
    black.open(white.play("f2"))
    answer, own = black.play("b2"), white.id
    backup = black.browser.get("/api/v1/me/export").content
    assert ok(white.browser.post("/api/v1/me/restore", content=backup))["games"] == 1
    assert (white.open(answer)["you"], white.id) == (["white"], own)


def test_a_game_without_a_move_closes_no_analysis(site):
    browser = site.visitor()
    browser.create(opponent="link")
    assert browser.post("/api/page/openings/nine", json={"moves": []}).is_success


@pytest.mark.parametrize("own", [False, True])
def test_whole_games_travel_with_forced_passes_and_rules_of_ones_own(site, own):
    white, black, rng = Friend(site), Friend(site), random.Random(1)
    wish = {"rules": {"blocked": "passes"}, "position": "W:Wa4,d2,g4,d7,f6:Ba1,d1,g1,a7:H0,0"}
    if own:
        design = {"title": "A; b=c 五", "board": "nine", "pieces": 5}
        made = ok(white.browser.post("/api/page/variants", json=design))
        wish = {"variant": made["name"], "rules": {"definition": made["definition"]}}
    white.id = white.browser.create(opponent="link", **wish)
    mover, other = white, black
    for move in [None] * 6 if own else ["f6-f4", "f4-f6", "d2-b2", "d1-d2"]:
        if link := mover.play(move or rng.choice(mover.game["legal"])["notation"]):
            other.open(link)
            mover, other = other, mover
    assert moves_of(white.game) == moves_of(black.game)
    assert own or moves_of(black.game).count("pass") == 2


def test_a_friend_who_is_blocked_passes_without_being_sent_the_game(site):
    white, black = Friend(site), Friend(site)
    position = "W:Wa7,b4,d2,f4,g7:Ba1,a4,d1,g1:H0,0"
    white.id = white.browser.create(opponent="link", position=position, rules={"blocked": "passes"})
    assert white.play("f4-g4") is None
    black.open(white.play("d2-d3"))
    white.open(black.play("d1-d2"))
    assert [len(moves_of(one.game)) for one in (white, black)] == [4, 4]
