import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from merels import records
from merels._server.settings import Limits
from tests.server.harness import PATIENCE, code, ok, running
from tests.server.test_visitors import everything_stored


class Club:
    """An organiser, and players who have joined."""

    def __init__(self, site, names="ABC", **wish):
        self.site, self.organiser = site, site.visitor()
        made = self.organiser.post("/api/v1/tournaments", json={"rounds": 3, **wish})
        assert made.status_code == 201, made.text
        self.id, self.code = made.json()["id"], made.json()["code"]
        self.path, self.players = f"/api/v1/tournaments/{self.id}", {}
        for name in names:
            ok(self.join(name))

    def join(self, name):
        self.players[name] = self.site.visitor()
        return self.players[name].post(f"{self.path}/join", json={"nickname": name})

    def enter(self, *names):
        return self.organiser.post(f"{self.path}/players", json={"nicknames": names})

    def start(self):
        return ok(self.organiser.post(f"{self.path}/rounds"))["rounds"][-1]["pairings"]

    def view(self):
        return ok(self.organiser.get(self.path))

    def points(self):
        return {line["nickname"]: line["points"] for line in self.view()["standings"]}

    def change(self, name, **change):
        everybody = self.view()["standings"] + self.view()["unlisted"]
        (number,) = (one["player"] for one in everybody if one["nickname"] == name)
        return self.organiser.patch(f"{self.path}/players/{number}", json=change)

    def decide(self, game, result, **more):
        return self.organiser.put(f"{self.path}/results/{game}", json={"result": result, **more})


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_tournament_is_played_to_its_end(each_site, system):
    club = Club(each_site, system=system, variant="liuziqi", name="Winter")
    for _ in range(3):
        game, bye = club.start()
        assert (bye["black"], bye["game"]) == (None, None)
        assert code(club.organiser.post(f"{club.path}/rounds")) == "round-running"
        ok(club.players[game["white"]].move(game["game"], "b1-b2"))
        ok(club.players[max(game["white"], game["black"])].do(game["game"], "resign"))
    bye = system == "swiss"
    assert club.view()["status"] == "over"
    assert club.points() == {"A": 2 + bye, "B": 1 + bye, "C": bye}
    assert (
        code(club.organiser.post(f"{club.path}/rounds"))
        == code(club.join("D"))
        == "tournament-over"
    )
    games = records.loads(each_site.visitor().get(f"{club.path}/export?format=pgn").text)
    assert [(g.tags["Event"], g.tags["Round"], len(g.moves)) for g in games] == [
        ("Winter", str(number), 1) for number in (1, 2, 3)
    ]


def test_many_taps_pair_one_round(each_site):
    club = Club(each_site, "ABCD")
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: club.organiser.post(f"{club.path}/rounds"), range(4))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert (len(club.view()["rounds"]), len(club.players["A"].games())) == (1, 1)


def test_a_match_has_a_second_game_with_the_colours_swapped(each_site):
    club = Club(each_site, games_a_round=2)
    first, bye = club.start()
    white = club.players[first["white"]]
    second = ok(white.do(first["game"], "resign"))["rematch"]
    assert ok(white.get(club.path))["you"]["game"] == second
    assert {code(white.do(second, kind)) for kind in ("abort", "rematch")} == {"tournament-game"}
    assert white.game(second)["you"] == ["black"]
    ok(club.decide(second, "1/2-1/2"))
    assert club.points() == {first["white"]: 0.5, first["black"]: 1.5, bye["white"]: 2}
    assert club.view()["status"] == "between-rounds"


def test_a_timeout_scores_and_the_organiser_can_correct_it(site):
    club = Club(site, "AB")
    (one,) = club.start()
    tabs = [player.open(one["game"]) for player in club.players.values()]
    site.skip(62)
    tabs[0].until(lambda game: game["result"])
    assert club.points() == {one["black"]: 1, one["white"]: 0}
    ok(club.decide(one["game"], "1-0"))
    assert club.points() == {one["white"]: 1, one["black"]: 0}
    tabs[1].until(lambda game: game["result"] == {"winner": "white", "reason": "organiser"})


def test_names_are_unique_and_a_code_is_read_however_it_is_typed(site):
    club = Club(site, ["Ada"])
    assert code(club.join("ＡＤＡ ")) == "name-taken"
    assert code(club.join(" ")) == "bad-request"
    typed = f"{club.code[:3]}-{club.code[3:]}".lower()
    again = ok(
        club.players["Ada"].post(f"/api/v1/tournaments/{typed}/join", json={"nickname": "x"})
    )
    assert [line["nickname"] for line in again["standings"]] == ["Ada"]
    assert {code(site.visitor().get(f"/api/v1/tournaments/{x}")) for x in ("NONE", "%00", "-")} == {
        "no-such-tournament"
    }


def test_a_rude_name_is_changed_everywhere_and_stays_changed(site):
    club = Club(site, ["Rude", "B"])
    ok(club.players["Rude"].choose(nickname="Kim"))
    (one,) = club.start()
    assert code(club.change("Rude", nickname="b")) == "name-taken"
    assert "Rude" not in club.change("Rude", nickname="Kim").text
    ok(club.players["Rude"].choose(nickname="Rude"))
    assert {p["nickname"] for p in club.organiser.game(one["game"])["players"].values()} == {
        "Kim",
        "B",
    }


def test_a_pupil_whose_device_died_goes_on_from_another(each_site):
    club = Club(each_site, "AB")
    (one,) = club.start()
    name, dead = one["white"], club.players[one["white"]]
    assert code(club.join(name)) == "name-taken"
    ok(club.change(name, released=True))
    assert ok(club.join(name))["you"]["game"] == one["game"]
    ok(club.players[name].move(one["game"], "d2"))
    assert code(dead.do(one["game"], "resign")) == "not-a-player"
    assert code(club.join(name)) == "name-taken"


def test_a_leaver_forfeits_and_may_return_but_a_removed_player_may_not(site):
    club = Club(site, "ABCD", games_a_round=2)
    one, two = club.start()
    leaver, removed = club.players[one["white"]], club.players[two["black"]]
    ok(leaver.post(f"{club.path}/leave"))
    ok(club.change(two["black"], status="removed"))
    assert {name for name, points in club.points().items() if points == 2} == {
        one["black"],
        two["white"],
    }
    ok(removed.post(f"{club.path}/leave"))
    assert code(removed.post(f"{club.path}/join", json={"nickname": "new"})) == "removed"
    ok(leaver.post(f"{club.path}/join", json={"nickname": "x"}))
    assert two["black"] not in {name for p in club.start() for name in (p["white"], p["black"])}


@pytest.mark.parametrize("paired", [False, True])
def test_a_pupil_who_joined_again_takes_their_first_place(each_site, paired):
    club = Club(each_site, ["Ada", "Ben", "Cy"] + ["Ben 2"] * paired)
    pairings = club.start()
    if not paired:
        ok(club.join("Ben 2"))
    ok(club.change("Ben", released=True))
    ben = club.players["Ben 2"]
    you = ok(ben.post(f"{club.path}/join", json={"nickname": "ben"}))["you"]
    assert (you["nickname"], you["status"]) == ("Ben", "playing")
    (own,) = (one for one in pairings if "Ben" in (one["white"], one["black"]))
    assert own["game"] is None or ben.game(own["game"])["you"]
    playing = {s["nickname"] for s in club.view()["standings"] if s["status"] == "playing"}
    assert playing == {"Ada", "Ben", "Cy"} and ("Ben 2" in club.points()) == paired
    assert ok(club.players["Ben"].get(club.path))["you"]["nickname"] is None


def test_the_organiser_alone_sees_and_brings_back_one_who_was_never_paired(site):
    club = Club(site)
    ok(club.change("C", status="removed"))
    assert "C" not in club.points() and ok(club.players["A"].get(club.path))["unlisted"] == []
    ok(club.change("C", status="playing"))
    assert "C" in club.points()


def test_one_leave_does_not_finish_a_tournament_of_three(site):
    club = Club(site)
    game, bye = club.start()
    ok(club.decide(game["game"], "1-0"))
    leaver = club.players[bye["white"]]
    view = ok(leaver.post(f"{club.path}/leave"))
    assert (view["status"], view["can_pair"]) == ("stalled", False)
    assert ok(leaver.post(f"{club.path}/join", json={"nickname": "x"}))["can_pair"]
    assert len(club.start()) == 2


def test_nobody_is_promised_a_board_in_the_last_round(site):
    club = Club(site, rounds=1)
    club.start()
    assert (code(club.join("D")), club.view()["rounds_to_come"]) == ("last-round", False)


def test_a_forfeit_is_no_meeting_until_the_organiser_says_that_it_was_played(site):
    club = Club(site, "AB")
    game = club.start()[0]["game"]
    view = ok(club.decide(game, "1-0", forfeit=True))
    assert (view["rounds"][0]["pairings"][0]["forfeited"], view["can_pair"]) == ([game], True)
    assert ok(club.decide(game, "1-0"))["status"] == "over"


def test_the_host_takes_over_from_an_organiser_who_lost_their_browser(each_site):
    club, host = Club(each_site), each_site.visitor(host=True)
    assert ok(club.players["A"].get("/api/v1/tournaments"))["others"] == []
    assert club.id in [one["id"] for one in ok(host.get("/api/v1/tournaments"))["others"]]
    assert ok(host.post(f"{club.path}/organiser"))["you"]["organiser"]
    assert club.id in [one["id"] for one in ok(host.get("/api/v1/tournaments"))["tournaments"]]
    assert code(club.organiser.post(f"{club.path}/rounds")) == "organiser-only"


def test_players_without_a_browser_play_on_real_boards(site):
    club = Club(site, ["Online"], rounds=3, clock={"move_seconds": 86400})
    assert code(club.enter("Ada", "ＡＤＡ")) == code(club.enter("Bo", "online")) == "name-taken"
    assert (code(club.enter("Bo", "x" * 25)), code(club.enter(" "))) == (
        "bad-nickname",
        "bad-request",
    )
    ok(club.enter(" Ada\r", "", "Bo\u00a0\tLee", "王五"))
    assert list(club.points()) == ["Online", "Ada", "Bo Lee", "王五"]
    for _ in range(3):
        for one in club.start():
            assert one["on_board"] and club.organiser.game(one["game"])["clock"] is None
            assert ok(club.players["Online"].get(club.path))["you"]["game"] is None
            ok(club.decide(one["game"], "1-0" if one["white"] < one["black"] else "0-1"))
    assert club.points() == {"Ada": 3, "Bo Lee": 2, "Online": 1, "王五": 0}
    assert club.players["Online"].games() == []
    games = records.loads(club.organiser.get(f"{club.path}/export?format=pgn").text)
    assert [game.tags["Round"] for game in games] == list("112233")


def league(site, names, **wish):
    club = Club(site, names, system="round-robin", league=True, rounds=None, **wish)
    club.start()
    return club


def games_of(club, name):
    pairings = (one for each in club.view()["rounds"] for one in each["pairings"])
    return [one for one in pairings if one["game"] and name in (one["white"], one["black"])]


def test_a_league_opens_every_game_at_once_and_a_latecomers_later(site):
    club = league(site, "ABCD", clock={"move_seconds": 3 * 86400})
    assert [len(player.games()) for player in club.players.values()] == [3] * 4
    assert code(club.organiser.post(f"{club.path}/rounds")) == "round-running"
    last = games_of(club, "A")[-1]
    assert club.organiser.game(last["game"])["clock"]["running"] == "white"
    ok(club.decide(last["game"], "1/2-1/2"))
    assert ok(club.join("E"))["can_pair"]
    club.start()
    assert [len(player.games()) for player in club.players.values()] == [4] * 5
    ok(club.players["E"].post(f"{club.path}/leave"))
    assert sorted(club.points().values()) == [0, 1, 1, 1.5, 1.5]
    assert ok(club.organiser.patch(club.path, json={"ended": True}))["status"] == "over"
    assert sorted(club.points().values()) == [0, 1, 1, 1.5, 1.5]


def test_a_league_by_appointment_waits_for_both_and_bars_only_a_running_position(site):
    club = league(site, "ABC", clock={"total_seconds": 300})
    one = games_of(club, "A")[0]
    white, black, game = club.players[one["white"]], club.players[one["black"]], one["game"]

    def barred(*moves):
        return white.post("/api/page/openings/nine", json={"moves": moves}).status_code == 403

    assert (code(white.move(game, "d2")), barred()) == ("by-appointment", False)
    white.open(game)
    black.open(game)
    ok(white.move(game, "d2"))
    assert (barred("d2"), barred("a1", "a4", "g7")) == (True, False)


def test_nobody_claims_a_league_game_and_it_takes_no_room_from_others(tmp_path):
    with running(tmp_path, limits=Limits(online_games=2)) as site:
        club = league(site, "ABC", clock=None)
        one = games_of(club, "A")[0]
        black = club.players[one["black"]]
        assert black.open(one["game"]).game["claim"] is None
        black.create(opponent="online")


def test_analysis_is_closed_to_the_players_alone_and_only_while_it_runs(site):
    club, line = Club(site, analysis=False), {"position": "W:Wa1,d1:Bb2,d2,f2:H0,0"}

    def barred():
        everybody = club.players["A"], club.organiser
        return [one.post("/api/v1/analysis", json=line).status_code == 403 for one in everybody]

    assert barred() == [False, False]
    ok(club.decide(club.start()[0]["game"], "0-0"))
    assert barred() == [True, False]
    ok(club.organiser.patch(club.path, json={"ended": True}))
    assert barred() == [False, False]


def test_the_organisers_power_ends_at_the_tournament(site):
    club, other = Club(site), Club(site)
    own, foreign = club.start()[0]["game"], other.start()[0]["game"]
    private, *_ = site.pair()
    assert {code(club.decide(game, "1-0")) for game in (foreign, private)} == {"no-such-game"}
    assert code(club.organiser.do(own, "resign")) == "not-a-player"
    for intruder in (site.visitor(), club.players["A"], other.organiser):
        answers = [
            intruder.post(f"{club.path}/rounds"),
            intruder.patch(club.path, json={"ended": True}),
            intruder.patch(f"{club.path}/players/0", json={"released": True}),
            intruder.put(f"{club.path}/results/{own}", json={"result": "1-0"}),
            intruder.delete(club.path),
        ]
        assert {(answer.status_code, code(answer)) for answer in answers} == {
            (403, "organiser-only")
        }
    assert code(other.organiser.post(f"{club.path}/leave")) == "not-a-player"


def test_a_follower_hears_of_their_board(each_site):
    club = Club(each_site, "AB")
    tab = club.players["A"].socket_at(f"/api/page/tournaments/{club.id}/socket")
    assert json.loads(tab.socket.recv(PATIENCE))["you"]["game"] is None
    (one,) = club.start()
    assert json.loads(tab.socket.recv(PATIENCE))["you"]["game"] == one["game"]
    boards = ok(each_site.visitor().get(f"/api/page/tournaments/{club.code}/boards"))
    assert [game["id"] for game in boards["games"]] == [one["game"]]


def test_names_stay_text_in_the_table(site):
    names = ["=1+1", "007", 'a,"b"', "x;=2", "王五"]
    answer = site.visitor().get(f"{Club(site, names).path}/export")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'007", 'a,"b"', "x;'=2", "王五"]
    assert {row["place"] for row in rows} == {"1"}


def test_a_result_outlives_its_players_and_games_outlive_their_tournament(each_site):
    club = Club(each_site, ["Forget me", "B"])
    (one,) = club.start()
    ok(club.players["Forget me"].delete("/api/v1/me"))
    assert club.points() == {"B": 1, "#1": 0}
    assert "Forget me" not in everything_stored(each_site)
    ok(club.organiser.delete(club.path))
    assert club.players["B"].game(one["game"])["tournament"] is None
    assert code(club.players["B"].get(club.path)) == "no-such-tournament"


@pytest.mark.parametrize(
    "wish",
    [
        {"rounds": 0},
        {"rounds": 16},
        {"games_a_round": 3},
        {"variant": "x"},
        {"clock": {}},
        {"system": "x"},
        {"league": True},
        {"league": True, "system": "round-robin", "analysis": False},
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(site, wish):
    assert site.visitor().post("/api/v1/tournaments", json=wish).status_code == 400


def test_the_limits_hold(site):
    club = Club(site, "", system="round-robin")
    ok(club.enter(*(f"p{number}" for number in range(40))))
    assert code(club.join("one more")) == "tournament-full"
    answers = [club.organiser.post("/api/v1/tournaments", json={}) for _ in range(20)]
    assert answers[-2].is_success and code(answers[-1]) == "too-many-tournaments"
