import asyncio
import threading

import pytest
from websockets.exceptions import ConnectionClosed

from merels._app.host import Visitor
from merels._rules import MerelsError
from merels._server.limits import Buckets
from merels._server.live.engines import Engines
from merels._server.live.outbox import TRY_AGAIN, Close, Outbox
from merels._server.metrics import Metrics
from merels._server.settings import Limits, Settings
from tests.server.harness import PATIENCE, code, eventually, ok, running

TIGHT = Limits(burst=30, per_second=0.001, online_games=2, local_games=3, sockets=2)


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    with running(tmp_path_factory.mktemp("tight"), limits=TIGHT) as site:
        yield site


def test_a_classroom_behind_one_address_is_not_hindered(site):
    for _ in range(20):
        game, white, black = site.pair()
        tabs = white.open(game), black.open(game)
        assert tabs[0].do("move", move="d2", seq=0) == "ack"


def test_a_flood_is_refused_then_cut_off_and_others_play_on(tight):
    game, white, black = tight.pair()
    tab = black.open(game)
    answers = []
    with pytest.raises(ConnectionClosed, match="4429"):
        for _ in range(100):
            answers.append(tab.ask('{"type": "ping"}'))
    assert (answers[0], answers[-1]) == ("pong", "too-fast")
    refused = black.get("/api/v1/me")
    assert (code(refused), refused.headers["retry-after"]) == ("too-fast", "1")
    ok(white.move(game, "d2"))


@pytest.mark.parametrize(("opponent", "most"), [("online", 2), ("human", 3)])
def test_unfinished_games_are_limited(tight, opponent, most):
    player = tight.visitor()
    games = [player.create(opponent=opponent) for _ in range(most)]
    assert code(player.post("/api/v1/games", json={"opponent": opponent})) == "too-many-games"
    ok(player.delete(f"/api/v1/games/{games[0]}"))
    player.create(opponent=opponent)


def test_sockets_are_limited(tight):
    player = tight.visitor()
    game = player.create()
    tabs = player.open(game), player.open(game)
    assert player.socket(game).receive()["error"]["code"] == "too-many-sockets"
    tabs[0].close()
    eventually(lambda: player.socket(game).receive()["type"] == "state")


def test_newcomers_from_one_address_are_limited(tmp_path):
    with running(tmp_path, limits=Limits(newcomer_burst=1, newcomers_per_second=0.001)) as site:
        ok(site.visitor().get("/api/v1/me"))
        assert code(site.visitor().get("/api/v1/me")) == "too-fast"
        ok(site.visitor(host=True).get("/api/v1/me"))


def test_an_oversized_body_or_frame_is_refused(site):
    player = site.visitor()
    assert code(player.post("/api/v1/games", content=b" " * 70_000)) == "too-large"
    assert code(player.post("/api/v1/games", content=iter([b" " * 35_000] * 2))) == "too-large"
    with pytest.raises(ConnectionClosed):
        player.open(player.create()).ask(" " * 70_000)


def test_large_bodies_share_one_room_and_leave_it_when_answered(site):
    def restore(visitor, size):
        return code(visitor.post("/api/v1/me/restore", content=b" " * size))

    player, room = site.visitor(), site.services.settings.limits.upload_bytes
    with site.services.meters.uploads.hold("", room - 400_000):
        assert [restore(player, 399_000) for _ in range(3)] == ["bad-backup"] * 3
        assert restore(player, 500_000) == "engine-busy"
        assert restore(site.visitor(host=True), 500_000) == "bad-backup"
    with site.services.meters.uploads.hold("", room):
        assert restore(player, 60_000) == "bad-backup"


def test_a_reader_that_falls_behind_is_sent_away_without_a_wait():
    outbox = Outbox(most_unsent=3)
    for number in range(10):
        outbox.post({"number": number})
    assert outbox.unsent.get_nowait() == Close(TRY_AGAIN)
    assert outbox.unsent.empty()


def test_buckets_refill_and_forget_the_idle():
    now = 0
    buckets = Buckets(2, 1, lambda: now)
    buckets.take("a", 2)
    with pytest.raises(MerelsError):
        buckets.take("a")
    for now in range(1, 5000):
        buckets.take(str(now))
    assert buckets.level("a") == 2
    assert len(buckets._levels) < 2000


def test_a_busy_engine_delays_no_game(site):
    release = threading.Event()

    async def occupy():
        def hold(_):
            release.wait(PATIENCE)

        engines = site.services.engines
        return [asyncio.create_task(engines.run(Visitor(str(n)), hold)) for n in range(8)]

    jobs = site.run(occupy())
    player = site.visitor()
    player.open(player.create(opponent="easy", colour="black")).until(lambda game: game["seq"])
    assert not any(job.done() for job in jobs)
    release.set()


def test_engine_time_is_shared_out_and_the_computer_still_moves():
    async def refusal(call):
        with pytest.raises(MerelsError) as refused:
            await call
        return refused.value.code

    async def scene():
        limits = Limits(engine_seconds=0.01, engine_share=0.0001, engine_jobs=1)
        engines, greedy = Engines(Settings(limits=limits), Metrics()), Visitor("greedy")
        first = asyncio.create_task(engines.run(greedy, lambda stop: stop.wait(0.05)))
        await asyncio.sleep(0)
        assert await refusal(engines.run(greedy, print)) == "engine-busy"
        await first
        assert await refusal(engines.run(greedy, print)) == "engine-time"
        assert await engines.run(Visitor("other"), lambda _: "done") == "done"
        assert await engines.play("greedy", 1.0, lambda seconds, _: seconds) < 0.1
        assert await engines.play("fresh", 1.0, lambda seconds, _: seconds) == 1.0
        engines.close()

    asyncio.run(scene())
