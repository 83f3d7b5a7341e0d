"""Keeping up with the client: its documents, folders, files and settings."""

import asyncio
import contextlib
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.uris import to_fs_path

from gloss.lsp.documents import Document, encoded
from gloss.lsp.server import Server
from gloss.syntax.languages import language_of
from gloss.syntax.source import Source, UnreadableSource

SETTINGS_FILES = ("gloss.toml", "pyproject.toml")


def path_of(uri: str) -> Path:
    """Return a file's path, or a relative stand-in for a buffer that is not one."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path or uri.rpartition("/")[2].partition("?")[0] or "untitled")


def register(server: Server) -> None:
    _register_documents(server)
    _register_workspace(server)


def _register_documents(server: Server) -> None:
    # pygls would keep a second copy of each text, and a future for each edit.
    for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
        del server.protocol.fm.builtin_features[method]

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        opened, path = params.text_document, path_of(params.text_document.uri)
        if language := language_of(path, opened.language_id):
            encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
            source = Source(encoded(opened.text), language)
            server.documents[opened.uri] = Document(opened.uri, path, opened.version, source, encoding)
            _read_libraries(server, opened.uri)
            server.announce(opened.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        if uri in server.documents:
            for change in params.content_changes:
                server.documents[uri] = server.documents[uri].changed(change, params.text_document.version)
            server.announce(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        _files_changed(server, [params.text_document.uri])
        _read_libraries(server, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if server.documents.pop(params.text_document.uri, None):
            server.announce(params.text_document.uri)


def _register_workspace(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.loop = asyncio.get_running_loop()
        _set_folders(server)
        _set_settings(server, params.initialization_options)

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        _ask_for_settings(server)
        abilities = server.client_capabilities.workspace
        if abilities and abilities.did_change_watched_files and abilities.did_change_watched_files.dynamic_registration:
            # Everything, because a deleted or renamed folder is reported only under its own name.
            watched = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            registration = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watched)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and "gloss" in params.settings:
            _set_settings(server, params.settings["gloss"])
        else:
            _ask_for_settings(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
        _set_folders(server)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
        _files_changed(server, [change.uri for change in params.changes])


def _read_libraries(server: Server, uri: str) -> None:
    def read() -> None:
        from gloss.summaries.model import load_model

        if document := server.documents.get(uri):
            load_model(server.settings_of(document).summary_model)
            project = server.project_of(document)
            with contextlib.suppress(UnreadableSource):
                project.read_libraries(document.path, document.source, server.workers.give_way)

    server.workers.ahead(read)


def _files_changed(server: Server, uris: list[str]) -> None:
    paths = [path_of(uri) for uri in uris]
    server.projects.files_changed(paths)
    if any(path.name in SETTINGS_FILES for path in paths):
        _settings_changed(server)


def _set_folders(server: Server) -> None:
    uris = list(server.workspace.folders) or [server.workspace.root_uri or ""]
    server.projects.set_folders([path_of(uri) for uri in uris if uri.startswith("file:")])
    server.forget_roots()


def _ask_for_settings(server: Server) -> None:
    if (abilities := server.client_capabilities.workspace) and abilities.configuration:
        asked = types.ConfigurationParams([types.ConfigurationItem(section="gloss")])
        server.workspace_configuration(asked, lambda answers: _set_settings(server, answers and answers[0]))


def _set_settings(server: Server, settings: Any) -> None:
    if isinstance(settings, dict) and settings != server.projects.user_settings:
        server.projects.user_settings = settings
        _settings_changed(server)


def _settings_changed(server: Server) -> None:
    server.projects.reload_settings()
    for uri, document in server.documents.items():
        document.memo.clear()
        _read_libraries(server, uri)
        server.announce(uri)
