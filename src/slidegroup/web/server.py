"""The page's server: uvicorn, in a thread, on loopback."""

import socket
import time
from dataclasses import replace
from threading import Thread
from typing import Self

from slidegroup.api.reading import PositionLike
from slidegroup.model.path import Path
from slidegroup.pictures.subjects import Showable, Subject, read_subject, without_folders
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import whole
from slidegroup.web.loader import Loader, fragment
from slidegroup.web.photos import Picture, read_photo

PORT = 1313
SECONDS = 60.0
MEMORY = 2 * 10**9

_HOST = "127.0.0.1"


class Server:
    """A running server of the page, as `serve` returns it. Open its `url` in a browser.

    Call `close` to stop it, or use it in a `with` block.

    >>> with serve("swap:cube", port=0) as server:
    ...     server.url.endswith("/#v=1&puzzle=swap:cube")
    True
    """

    def __init__(
        self, subject: Subject | None, port: int, budget: Budget, photo: str | None = None
    ) -> None:
        import uvicorn

        from slidegroup.web.app import application
        from slidegroup.web.jobs import Jobs

        loader = Loader(subject.goal if subject else None, photo)
        link = fragment(loader.first, subject) if subject else ""
        self._jobs = Jobs(_bounded(budget))
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                application(loader, self._jobs),
                access_log=False,
                lifespan="off",
                log_config=None,
                log_level="error",
                proxy_headers=False,
                timeout_graceful_shutdown=1,
                ws="none",
            )
        )
        listener = _listen(port)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{_HOST}:{self.port}/{link}"
        self._thread = Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._uvicorn.started:
            time.sleep(0.005)

    def __repr__(self) -> str:
        return f"<Server at {self.url}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Cancel any requests that are in progress, and stop the server."""
        self._jobs.cancel_all()
        self._uvicorn.should_exit = True
        self._thread.join()


def serve(
    shown: Showable | None = None,
    position: PositionLike | None = None,
    *,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
    port: int = PORT,
    budget: Budget | None = None,
    picture: Picture | None = None,
) -> Server:
    """Start serving the page to this machine's browsers, and return the `Server` at once.

    With no puzzle, the page opens at the gallery. Otherwise `shown`, `position`, `moves`, `goal`
    and `picture` are as for `playable_html`. If `port` is 0 or is in use, a free one is chosen.

    The `budget` applies to each request separately. Limits that it leaves out are one minute, 2 GB,
    and all the cores but one.

    >>> with serve(port=0) as server:
    ...     server.url == f"http://127.0.0.1:{server.port}/"
    True
    """
    port = whole("the port", port, 0, 65535)
    if shown is None:
        if (position, moves, goal, picture) != (None, None, None, None):
            raise InputError("give a puzzle too, as the position, moves, goal or picture need one")
        return Server(None, port, budget or Budget())
    subject = without_folders(read_subject(shown, position, moves, goal))
    return Server(subject, port, budget or Budget(), read_photo(picture, subject.goal))


def _bounded(budget: Budget) -> Budget:
    """The budget with every limit filled in. One core is left for the browser and for hints."""
    return replace(
        budget,
        seconds=SECONDS if budget.seconds is None else budget.seconds,
        memory=budget.memory or min(MEMORY, budget.memory_allowed),
        threads=budget.threads or max(1, budget.threads_allowed - 1),
    )


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_HOST, port))
    except OSError:
        if port == 0:
            raise
        return _listen(0)
    # asyncio turns Nagle's algorithm off only for sockets that name TCP as their protocol.
    return socket.socket(proto=socket.IPPROTO_TCP, fileno=listener.detach())
