"""Work in a thread of its own, which stops when nobody is listening any more.

A quick answer is one JSON object. A slow one is a stream of lines that show progress, with the
answer last; hanging up cancels it.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from threading import Event, Thread

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, SlidegroupError, Stopped
from slidegroup.web.description import Json

MOST_JOBS = 200
REPORT_SECONDS = 0.25

_log = logging.getLogger(__name__)


def attempt(work: Callable[[], Json]) -> tuple[int, Json]:
    """The answer or the error, with its HTTP status."""
    try:
        return 200, work()
    except InputError as error:
        return 400, failure(error)
    except MemoryError:
        return 503, {"error": "the machine ran out of memory"}
    except Stopped as stopped:
        return 503, failure(stopped) | {"lower_bound": stopped.lower_bound}
    except Exception:
        _log.exception("a request failed")
        return 500, {"error": "slidegroup has a fault; the server's terminal has the details"}


def failure(error: SlidegroupError) -> Json:
    """The message without the advice, which only a user of the command or library could take."""
    return {"error": error.message}


def reply(status: int, answer: Json) -> Response:
    return Response(_line(answer), status, media_type="application/json")


class Jobs:
    """Runs work under one budget, each piece with its own clock and its own cancel."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._running: set[_Job] = set()

    def __len__(self) -> int:
        return len(self._running)

    async def run(self, work: Callable[[Budget], Json]) -> Response:
        if len(self._running) >= MOST_JOBS:
            return reply(503, {"error": "the server has too much to do; try again in a moment"})
        job = _Job(work, self._budget)
        self._running.add(job)
        job.outcome.add_done_callback(lambda _: self._running.discard(job))
        return reply(*job.outcome.result()) if await job.finishes_soon() else job

    def cancel_all(self) -> None:
        for job in list(self._running):
            job.cancel.set()


class _Job(StreamingResponse):
    def __init__(self, work: Callable[[Budget], Json], budget: Budget) -> None:
        super().__init__(self._lines(), media_type="application/x-ndjson")
        self._loop = asyncio.get_running_loop()
        self._progress: Json = {"progress": "", "share": None}
        self.outcome: asyncio.Future[tuple[int, Json]] = self._loop.create_future()
        self.cancel = Event()
        own = replace(budget, cancel=self.cancel, progress=self._report).started()
        Thread(target=self._work, args=[lambda: work(own)], daemon=True).start()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.cancel.set()

    async def finishes_soon(self) -> bool:
        await asyncio.wait([self.outcome], timeout=REPORT_SECONDS)
        return self.outcome.done()

    async def _lines(self) -> AsyncIterator[str]:
        yield _line(self._progress)
        while not await self.finishes_soon():
            yield _line(self._progress)
        yield _line(self.outcome.result()[1])

    def _work(self, work: Callable[[], Json]) -> None:
        outcome = attempt(work)
        with suppress(RuntimeError):  # The server has closed.
            self._loop.call_soon_threadsafe(self.outcome.set_result, outcome)

    def _report(self, line: str, share: float | None) -> None:
        self._progress = {"progress": line, "share": share}


def _line(answer: Json) -> str:
    return json.dumps(answer, separators=(",", ":")) + "\n"
