"""A real LSP client that drives `gloss serve` over stdio, with the capabilities of a real editor."""

import asyncio
import sys

from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client


class Editor:
    def __init__(self, client, root):
        self.client = client
        self.root = root
        self.versions = {}

    @classmethod
    async def start(
        cls, root, capabilities=None, encoding="utf-16", settings=None, folders=None, python=sys.executable
    ):
        client = make_test_lsp_client()
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        await client.start_io(str(python), "-m", "gloss", "serve", "--stdio")
        capabilities = capabilities or client_capabilities("visual-studio-code")
        capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        client.set_configuration(settings or {}, section="gloss")
        editor = cls(client, root)
        editor.initialized = await client.initialize_session(
            types.InitializeParams(
                capabilities,
                initialization_options=settings,
                workspace_folders=[types.WorkspaceFolder(each.as_uri(), each.name) for each in folders or [root]],
            )
        )
        return editor

    async def close(self):
        await asyncio.wait_for(self.client.shutdown_session(), 60)
        await self.client.stop()

    def identifier(self, name):
        return types.TextDocumentIdentifier(name if ":" in name else (self.root / name).as_uri())

    def open(self, name, text=None, language=""):
        """Open a file of the project, a buffer with other text, or any URI."""
        uri = self.identifier(name).uri
        text = (self.root / name).read_bytes().decode() if text is None else text
        self.versions[uri] = 1
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )

    def edit(self, name, start, end, text):
        uri = self.identifier(name).uri
        self.versions[uri] += 1
        change = types.TextDocumentContentChangePartial(types.Range(types.Position(*start), types.Position(*end)), text)
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def hover(self, name, line, character):
        position = types.Position(line, character)
        return await self.client.text_document_hover_async(types.HoverParams(self.identifier(name), position))

    async def command(self, name, argument):
        return await self.client.workspace_execute_command_async(types.ExecuteCommandParams(name, [argument]))

    async def indexed(self, projects=1):
        """Wait until the server has reported the end of this many indexes."""
        async with asyncio.timeout(120):
            while (
                sum(reports[-1].kind == "end" for reports in self.client.progress_reports.values() if reports)
                < projects
            ):
                await asyncio.sleep(0.02)
