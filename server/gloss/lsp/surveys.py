"""What the doc comment features know of each open document and of its project."""

import time
from pathlib import Path

from gloss.docstrings.documenter import Context, Documenter
from gloss.docstrings.precedents import Precedents
from gloss.docstrings.scanning import Scanner
from gloss.docstrings.survey import Survey
from gloss.lsp.documents import Document
from gloss.lsp.server import Server

FIRST_LOOK_SECONDS = 0.5  # how long a request reads the nearest files of a project that is not yet read
RESCAN_SECONDS = 10.0


def survey_of(document: Document) -> Survey:
    survey: Survey = document.memo.setdefault("survey", Survey(document.path, document.source))
    return survey


class Surveys:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._scanners: dict[object, Scanner] = {}
        self._next_scan: dict[Scanner, float] = {}

    def documenter(self, document: Document) -> Documenter:
        return Documenter(survey_of(document), self.context(document))

    def lister(self, document: Document) -> Documenter:
        """Return a documenter for listing actions: one for each version, made from what has been read by then."""
        if "lister" not in document.memo:
            document.memo["lister"] = Documenter(survey_of(document), self.context(document, wait=False))
        lister: Documenter = document.memo["lister"]
        return lister

    def context(self, document: Document, wait: bool = True) -> Context:
        """Call it from a worker. With `wait`, a project that is not yet read gets a first look."""
        server = self._server
        root, settings = server.root_of(document), server.settings_of(document)
        precedents = self._precedents(root, document, wait) if root else Precedents({})
        return Context(root or document.path.parent, settings, lambda: server.project_of(document), precedents)

    def _precedents(self, root: Path, document: Document, wait: bool) -> Precedents:
        settings, language = self._server.settings_of(document), document.source.language
        key = root, tuple(settings.exclude), tuple(language.styles)
        scanner = self._scanners.setdefault(key, Scanner(root, settings, language))
        if self._next_scan.get(scanner, 0) < time.monotonic():
            self._next_scan[scanner] = float("inf")
            # By way of the other queue, so that it follows the index that opening the document starts.
            workers = self._server.workers
            workers.ahead(lambda: workers.index(lambda: self._scan(scanner)))
        deadline = time.monotonic() + FIRST_LOOK_SECONDS
        for _ in scanner.glance(document.path.parent) if wait and not scanner.is_complete else ():
            if time.monotonic() > deadline:
                break
        return scanner.precedents

    def _scan(self, scanner: Scanner) -> None:
        began, known = time.monotonic(), scanner.precedents
        for _ in scanner.scan(spare_cores=1):
            self._server.workers.give_way()
        self._next_scan[scanner] = time.monotonic() + max(RESCAN_SECONDS, 5 * (time.monotonic() - began))
        if scanner.precedents is not known:
            self._server.on_loop(self._announce)

    def _announce(self) -> None:
        for document in self._server.documents.values():
            document.memo.pop("lister", None)
            self._server.announce(document.uri)
