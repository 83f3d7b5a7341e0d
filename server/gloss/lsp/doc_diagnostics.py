"""A hint on each definition whose doc comment disagrees with it."""

from contextlib import suppress
from functools import partial

from lsprotocol import types

from gloss.lsp.documents import Document
from gloss.lsp.server import Server
from gloss.syntax.definitions import Definition
from gloss.syntax.source import UnreadableSource


def diagnostic(document: Document, definition: Definition, faults: str) -> types.Diagnostic:
    return types.Diagnostic(
        document.range(definition.name_start, definition.name_end),
        f"The doc comment is out of date: {faults}.",
        types.DiagnosticSeverity.Hint,
        code="stale-doc-comment",
        source="gloss",
    )


def register(server: Server) -> None:
    marked: set[str] = set()

    def changed(uri: str) -> None:
        document, work = server.documents.get(uri), None
        if document and server.settings_of(document).diagnostics:
            work = partial(examine, document)
        server.workers.when_quiet(("diagnostics", uri), work)
        if not work and uri in marked:
            marked.remove(uri)
            server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def examine(document: Document) -> None:
        found = []
        with suppress(UnreadableSource):
            documenter = server.surveys.documenter(document)
            for definition in documenter.survey.definitions:
                server.workers.give_way()
                if server.documents.get(document.uri) is not document:
                    return
                if drift := documenter.drifts.of(definition):
                    found.append(diagnostic(document, definition, drift.message))
        server.on_loop(publish, document, found)

    def publish(document: Document, found: list[types.Diagnostic]) -> None:
        if server.documents.get(document.uri) is document and server.settings_of(document).diagnostics:
            marked.add(document.uri)
            server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(document.uri, found, document.version)
            )

    server.listeners.append(changed)
