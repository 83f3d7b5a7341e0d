"""The whole doc comment as a completion of its opening marker."""

from lsprotocol import types

from gloss.lsp.documents import Document
from gloss.lsp.server import Server
from gloss.lsp.workers import import_late
from gloss.syntax.source import UnreadableSource

TRIGGERS = ['"', "'", "*", "/", "!", "#"]


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))
    async def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        typed_opener = import_late("gloss.docstrings.completion").typed_opener
        document = server.documents.get(params.text_document.uri)
        if document is None or not typed_opener(document.source, offset := document.offset(params.position)):
            return []
        return await server.answer(lambda: _items(server, document, offset))


def _items(server: Server, document: Document, offset: int) -> list[types.CompletionItem]:
    from gloss.docstrings.completion import complete, opening_at
    from gloss.lsp.surveys import survey_of

    try:
        opening = opening_at(survey_of(document), offset)
    except UnreadableSource:
        return []
    if opening is None or (comment := complete(opening, server.surveys.context(document))) is None:
        return []
    abilities = server.client_capabilities.text_document
    item = abilities and abilities.completion and abilities.completion.completion_item
    snippets = bool(item and item.snippet_support)
    return [
        types.CompletionItem(
            f"{opening.opener} Doc comment (Gloss)",
            kind=types.CompletionItemKind.Snippet,
            documentation=comment.plain,
            preselect=True,
            sort_text="\0",
            filter_text=opening.opener,
            insert_text_format=types.InsertTextFormat.Snippet if snippets else types.InsertTextFormat.PlainText,
            insert_text_mode=types.InsertTextMode.AdjustIndentation if snippets else types.InsertTextMode.AsIs,
            text_edit=types.TextEdit(
                document.range(opening.start, opening.end), comment.snippet if snippets else comment.plain
            ),
        )
    ]
