"""Real workers. Nothing here is timed: each test checks an order of events."""

import asyncio
import json
import os
import time

import pytest

pytest.importorskip("fastapi")

from anyio import to_process
from support.exact import lattice

from mines.cli.web.api.questions import AdviceQuestion, AnalysisQuestion
from mines.cli.web.server.workers import TaskRunner
from mines.game import LimitError

EASY = AnalysisQuestion(rows=["1??"], mine_count=1)
HARD = AnalysisQuestion(rows=lattice(13, 199).rows(), mine_count=1000)


class Unpickled:
    """A question that calls a function in the worker, before any task can check the time."""

    def __init__(self, *call):
        self.call = call

    def __reduce__(self):
        return self.call


def with_workers(most, scenario):
    async def run():
        await asyncio.wait_for(scenario(TaskRunner(most)), 120)

    asyncio.run(run())


async def answers(workers):
    answer = await workers.run("analyze", EASY, 60, asyncio.Event())
    return json.loads(answer.body)["safe"] == [[0, 2]]


def test_a_hard_position_blocks_nobody():
    async def scenario(workers):
        hard = asyncio.create_task(workers.run("analyze", HARD, 3600, asyncio.Event()))
        await asyncio.sleep(0)
        assert await answers(workers)
        assert not hard.done()

    with_workers(2, scenario)


def test_a_late_or_unwanted_task_is_killed_and_its_worker_replaced():
    endless = Unpickled(time.sleep, (3600,))

    async def scenario(workers):
        assert await answers(workers)
        with pytest.raises(LimitError, match=r"timeout of 0\.1 s"):
            await workers.run("analyze", endless, 0.1, asyncio.Event())
        assert await answers(workers)
        unwanted = asyncio.Event()
        asyncio.get_running_loop().call_later(0.1, unwanted.set)
        with pytest.raises(LimitError):
            await workers.run("analyze", endless, 3600, unwanted)
        assert await answers(workers)

    with_workers(1, scenario)


def test_a_worker_is_not_killed_while_it_compiles_the_search(monkeypatch):
    monkeypatch.setattr("mines.cli.web.server.workers.GRACE", 0.01)

    async def scenario(workers):
        assert await answers(workers)
        before, unwanted = await to_process.run_sync(os.getpid), asyncio.Event()
        asyncio.get_running_loop().call_later(0.01, unwanted.set)
        question = AdviceQuestion(rows=["1?", "1?"], mine_count=1)
        assert (await workers.run("advise", question, 60, unwanted)).body == ""
        assert await to_process.run_sync(os.getpid) == before

    with_workers(1, scenario)


def test_a_worker_that_dies_costs_one_answer():
    async def scenario(workers):
        with pytest.raises(LimitError, match="stopped unexpectedly"):
            await workers.run("analyze", Unpickled(os._exit, (1,)), 60, asyncio.Event())
        assert await answers(workers)

    with_workers(1, scenario)
