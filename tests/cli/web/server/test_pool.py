"""The pool, with real workers. Nothing here is timed: each test checks an order of events."""

import asyncio
import json

import pytest

pytest.importorskip("fastapi")

from support.exact import lattice

from mines.cli.web.api.questions import CountQuestion
from mines.cli.web.server.pool import Pool
from mines.cli.web.server.worker import Call, Worker
from mines.game import LimitError

EASY = Call("analyze", (CountQuestion(rows=["1??"], mine_count=1), 60))
# It ignores the pool's limit, as compiled code does.
ENDLESS = Call("analyze", (CountQuestion(rows=lattice(7, 199).rows(), mine_count=522), 3600))


def with_pool(limit, scenario):
    async def run():
        pool = Pool(limit)
        pool.open()
        try:
            await asyncio.wait_for(scenario(pool), 120)
        finally:
            await pool.close()

    asyncio.run(run())


async def answers(pool, **more):
    return json.loads(await pool.run(EASY, 60, **more))["safe"] == [[0, 2]]


@pytest.fixture
def stops(monkeypatch):
    """The workers that were killed."""
    stopped, stop = [], Worker.stop

    async def noting(worker):
        stopped.append(worker)
        await stop(worker)

    monkeypatch.setattr(Worker, "stop", noting)
    monkeypatch.setattr("mines.cli.web.server.pool.GRACE", 0.1)
    return stopped


def test_a_hard_position_blocks_nobody():
    async def scenario(pool):
        hard = asyncio.create_task(pool.run(ENDLESS, 3600))
        await asyncio.sleep(0)
        assert await answers(pool)
        assert not hard.done()

    with_pool(2, scenario)


def test_a_late_or_abandoned_call_is_killed_and_its_worker_replaced(stops):
    async def scenario(pool):
        with pytest.raises(LimitError, match=r"timeout of 0\.1 s"):
            await pool.run(ENDLESS, 0.1)
        assert await answers(pool)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.run(ENDLESS, 3600), 0.1)
        assert await answers(pool)
        assert len(stops) == 2

    with_pool(1, scenario)


def test_a_warm_up_is_announced_is_off_the_clock_and_outlives_its_request(monkeypatch, stops):
    warm_up, run, started = Call("warm_up"), Worker.run, []

    async def compiling(worker, call):
        if call != warm_up:
            return await run(worker, call)
        started.append(worker)
        worker.notice = "Compiling."
        await asyncio.sleep(1.5)
        return b""

    async def scenario(pool):
        impatient = asyncio.create_task(pool.run(EASY, 1, warm_up))
        patient = asyncio.create_task(pool.run(EASY, 1, warm_up))
        while pool.notices != ["Compiling."]:
            await asyncio.sleep(0.01)
        impatient.cancel()
        assert json.loads(await patient)["layouts"] == "1"
        assert (len(started), stops) == (1, [])

    monkeypatch.setattr(Worker, "run", compiling)
    with_pool(2, scenario)


def test_a_worker_that_dies_costs_one_answer():
    async def scenario(pool):
        with pytest.raises(LimitError, match="stopped unexpectedly"):
            await pool.run(Call("no_such_task"), 60)
        assert await answers(pool)

    with_pool(1, scenario)
