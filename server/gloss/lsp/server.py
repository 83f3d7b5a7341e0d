"""The language server's state, which its features share."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from gloss import __version__
from gloss.errors import GlossError
from gloss.lsp.documents import Document
from gloss.lsp.progress import progress
from gloss.lsp.projects import Projects
from gloss.lsp.workers import Workers, import_late
from gloss.settings import Settings

if TYPE_CHECKING:
    from gloss.lsp.surveys import Surveys
    from gloss.summaries.project import Project

T = TypeVar("T")


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:  # pygls would leave the request unanswered
                self._send_response(data["id"], error=error.to_response_error())
            raise


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("gloss", __version__, protocol_cls=_Protocol)
        self.documents: dict[str, Document] = {}  # by URI; only those in a supported language
        self.workers = Workers()
        self.projects = Projects(self.workers, partial(progress, self), self.warn)
        # Each is called on the event loop, with a document's URI, when it or what is known of it has changed.
        self.listeners: list[Callable[[str], object]] = []
        self.loop: asyncio.AbstractEventLoop | None = None
        self._roots: dict[Path, Path | None] = {}

    @cached_property
    def surveys(self) -> "Surveys":
        """Use it from a worker: the code for doc comments is loaded only now, so that the first hover need not wait."""
        surveys: Surveys = import_late("gloss.lsp.surveys").Surveys(self)
        return surveys

    def announce(self, uri: str) -> None:
        for listener in self.listeners:
            listener(uri)

    def root_of(self, document: Document) -> Path | None:
        if document.path not in self._roots:
            self._roots[document.path] = self.projects.root_of(document.path)
        return self._roots.get(document.path)

    def forget_roots(self) -> None:
        self._roots = {}

    def settings_of(self, document: Document) -> Settings:
        return self.projects.settings_of(self.root_of(document))

    def project_of(self, document: Document) -> "Project":
        """Return a document's project. Call it from a worker."""
        return self.projects.get(self.root_of(document))

    async def answer(self, work: Callable[[], T]) -> T:
        """Run a request's work off the event loop. A GlossError fails the request, with its message."""
        try:
            return await self.workers.urgently(work)
        except (GlossError, OSError) as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None

    def on_loop(self, action: Callable[..., object], *arguments: object) -> None:
        """Call something on the event loop, from any thread."""
        if self.loop is not None:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self.loop.call_soon_threadsafe(action, *arguments)

    def warn(self, message: str) -> None:
        self.on_loop(self.window_show_message, types.ShowMessageParams(types.MessageType.Warning, f"Gloss: {message}"))
