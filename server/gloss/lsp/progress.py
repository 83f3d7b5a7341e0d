"""Work-done progress."""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from lsprotocol import types

if TYPE_CHECKING:
    from gloss.lsp.server import Server


@contextlib.contextmanager
def progress(server: "Server", title: str) -> Iterator[Callable[[int, int], None]]:
    """Show a worker's progress, if the client takes it."""
    token, percentage, begun, ended = str(uuid.uuid4()), 0, False, False

    def send(value: object) -> None:
        if begun:
            server.progress(types.ProgressParams(token, value))

    def begin(_: object) -> None:
        nonlocal begun
        begun = True
        send(types.WorkDoneProgressBegin(title, percentage=percentage))
        if ended:
            end()

    def end() -> None:
        nonlocal ended
        ended = True
        send(types.WorkDoneProgressEnd())

    def report(done: int, total: int) -> None:
        nonlocal percentage
        if 100 * done // total > percentage:
            percentage = 100 * done // total
            server.on_loop(send, types.WorkDoneProgressReport(message=f"{done}/{total} files", percentage=percentage))

    if (window := server.client_capabilities.window) and window.work_done_progress:
        server.on_loop(server.window_work_done_progress_create, types.WorkDoneProgressCreateParams(token), begin)
    try:
        yield report
    finally:
        server.on_loop(end)
