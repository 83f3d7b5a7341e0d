"""The threads that keep work off the event loop: what the user waits for goes ahead of the rest."""

import asyncio
import importlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from types import ModuleType
from typing import TypeVar

QUIET_SECONDS = 0.4

T = TypeVar("T")

log = logging.getLogger(__name__)
_importing = threading.Lock()


def import_late(module: str) -> ModuleType:
    """Import what start-up skipped. Two threads that enter a package by different routes can leave it broken."""
    with _importing:
        return importlib.import_module(module)


def _pool(size: int, name: str) -> ThreadPoolExecutor:
    # The summariser brings in the libraries that any work may need.
    return ThreadPoolExecutor(size, name, import_late, ("gloss.summaries.callees",))


class Stopped(Exception):
    """The server is ending, so background work should too."""


class Workers:
    def __init__(self) -> None:
        self._urgent = _pool(3, "urgent")
        self._indexer = _pool(1, "index")
        self._reader = _pool(1, "ahead")
        self._timers: dict[object, asyncio.TimerHandle] = {}
        self._waiting = 0
        self._idle = threading.Event()
        self._idle.set()
        self._stopped = False

    async def urgently(self, work: Callable[[], T]) -> T:
        """Run what a request waits for. If the request is cancelled first, it never starts."""
        self._waiting += 1
        self._idle.clear()
        try:
            return await asyncio.wrap_future(self._urgent.submit(work))
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._idle.set()

    def index(self, work: Callable[[], object]) -> None:
        """Queue work that changes what a project knows. It runs in order."""
        self._indexer.submit(work).add_done_callback(self._log_failure)

    def ahead(self, work: Callable[[], object]) -> None:
        """Queue work that only makes later answers quicker or better."""
        self._reader.submit(work).add_done_callback(self._log_failure)

    def when_quiet(self, key: object, work: Callable[[], object] | None) -> None:
        """Queue work `ahead` after a pause, in place of any that waits under its key. Call it on the event loop."""
        if timer := self._timers.pop(key, None):
            timer.cancel()
        if work:
            self._timers[key] = asyncio.get_running_loop().call_later(QUIET_SECONDS, self.ahead, work)

    def give_way(self) -> None:
        """Wait, in background work, until no request does."""
        self._idle.wait()
        if self._stopped:
            raise Stopped

    def stop(self) -> None:
        self._stopped = True
        self._idle.set()
        for pool in (self._urgent, self._indexer, self._reader):
            pool.shutdown(wait=False, cancel_futures=True)

    def _log_failure(self, future: Future[object]) -> None:
        if not (self._stopped or future.cancelled()) and (error := future.exception()):
            log.error("Background work failed", exc_info=error)
