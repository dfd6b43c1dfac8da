import asyncio
from functools import partial

import pytest

from merels._waiting import Steps, finish, patiently, wait_for


class Source:
    """Answers with the number of the question, a moment later."""

    def __init__(self):
        self.asked = []

    def __call__(self, key):
        async def answer():
            self.asked.append(key)
            await asyncio.sleep(0)
            return len(self.asked)

        return wait_for(key, answer)


async def drive(begin):
    steps, found = Steps(begin), []
    while (step := await finish(lambda: next(steps, None))) is not None:
        found.append(step)
    return found


def test_work_gets_each_answer_once_and_a_new_one_when_it_asks_again():
    ask = Source()
    assert asyncio.run(finish(lambda: [ask("a"), ask("b"), ask("a")])) == [1, 2, 3]
    assert ask.asked == ["a", "b", "a"]


def test_a_failure_is_raised_where_the_work_waited():
    async def fail():
        raise OSError

    def work():
        try:
            return wait_for("file", fail)
        except OSError:
            return "estimate"

    assert asyncio.run(finish(work)) == "estimate"


def test_cancelling_the_work_cancels_what_it_waits_for():
    async def scene():
        arrival = asyncio.Future()
        task = asyncio.ensure_future(finish(lambda: wait_for("search", lambda: arrival)))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        return arrival.cancelled()

    assert asyncio.run(scene())


def test_a_generator_that_waits_begins_again_and_asks_nothing_twice():
    ask = Source()

    def steps():
        yield "begun"
        yield (yield from patiently(partial(ask, "a"), "pause"))
        yield ask("a")

    assert asyncio.run(drive(steps)) == ["begun", "pause", 1, "begun", 1, 2]
    assert ask.asked == ["a", "a"]


def test_a_patient_generator_may_be_run_through_in_one_go():
    ask = Source()

    def steps():
        for key in "ab":
            yield (yield from patiently(partial(ask, key), "pause"))

    assert asyncio.run(finish(lambda: list(steps()))) == [1, 2]


def test_waiting_is_refused_where_nothing_would_run_the_work_again():
    with pytest.raises(RuntimeError):
        Source()("a")
