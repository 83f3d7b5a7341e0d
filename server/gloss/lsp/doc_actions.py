"""Code actions that add and update doc comments. Listing them reads only the syntax tree."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from gloss.errors import GlossError
from gloss.lsp.doc_diagnostics import diagnostic
from gloss.lsp.documents import Document
from gloss.lsp.hover import anticipate
from gloss.lsp.server import Server
from gloss.records import read_record
from gloss.syntax.definitions import Definition
from gloss.syntax.source import UnreadableSource

if TYPE_CHECKING:
    from gloss.docstrings.documenter import Documenter

COMMAND = "gloss.document"  # carries an action for clients that cannot resolve one
ONE = "refactor.rewrite.docComment"
SELECTION = "refactor.rewrite.docComments"
FILE = "source.docComments"
STALE = "source.updateDocComments"  # for running on save
KINDS = [types.CodeActionKind.QuickFix, ONE, SELECTION, FILE, STALE]


@dataclass(frozen=True)
class Job:
    uri: str
    version: int
    scope: str  # ONE, at `start`; else a kind that covers the span
    start: int
    end: int
    renamed: bool | None = None  # settles a doubtful rename


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(KINDS, resolve_provider=True))
    async def code_action(params: types.CodeActionParams) -> Sequence[types.CodeAction | types.Command]:
        document = server.documents.get(params.text_document.uri)
        if document is None:
            return []
        anticipate(server, document.uri, document.offset(params.range.start))  # editors ask as the cursor moves
        list_actions = partial(_actions, server, document, params)
        # Once this version has been surveyed, what is left for a cursor costs less than a turn on a worker.
        is_surveyed = "lister" in document.memo and ("work", FILE) in document.memo
        is_quick = is_surveyed and params.range.start == params.range.end and _resolves(server)
        return list_actions() if is_quick else await server.answer(list_actions)

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        if action.data is not None:
            action.edit = await edit_for(action.data)
        return action

    @server.command(COMMAND)
    async def apply(job: dict[str, object]) -> None:
        await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(await edit_for(job), "Gloss"))

    async def edit_for(data: object) -> types.WorkspaceEdit:
        try:
            job = read_record(Job, data, "The action")
        except GlossError as error:
            raise JsonRpcInvalidParams(str(error)) from None
        document = current(job)
        edit = await server.answer(lambda: _edit(server, server.surveys.documenter(document), document, job))
        current(job)
        return edit

    def current(job: Job) -> Document:
        document = server.documents.get(job.uri)
        if document is None or document.version != job.version:
            raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)
        return document


def _resolves(server: Server) -> bool:
    abilities = server.client_capabilities.text_document
    support = abilities and abilities.code_action and abilities.code_action.resolve_support
    return bool(support and "edit" in support.properties)


def _actions(
    server: Server, document: Document, params: types.CodeActionParams
) -> Sequence[types.CodeAction | types.Command]:
    workspace = server.client_capabilities.workspace
    start, end = sorted((document.offset(params.range.start), document.offset(params.range.end)))
    documenter = server.surveys.lister(document)
    try:
        offers = list(_offers(documenter, document, start, end, params.context.only))
    except UnreadableSource:
        return []
    found: list[types.CodeAction | types.Command] = []
    for action, job in offers:
        if _resolves(server):
            action.data = asdict(job)
        elif workspace and workspace.apply_edit:
            action.command = types.Command(action.title, COMMAND, arguments=[asdict(job)])
        elif job.scope == ONE or params.context.only:  # such a client takes an edit now or never
            try:
                action.edit = _edit(server, server.surveys.documenter(document), document, job)
            except GlossError:
                continue
        else:
            continue
        found.append(action.command if action.command and not params.context.only else action)
    return found


def _offers(
    documenter: "Documenter", document: Document, start: int, end: int, only: Sequence[str] | None
) -> Iterator[tuple[types.CodeAction, Job]]:
    def is_wanted(kind: str) -> bool:
        return not only or any(f"{kind}.".startswith(f"{prefix}.") for prefix in only)

    def job(scope: str, start: int, end: int) -> Job:
        return Job(document.uri, document.version, scope, start, end)

    definition = documenter.survey.at(start)
    if definition and not definition.is_documented and is_wanted(ONE):
        yield types.CodeAction("Add doc comment", ONE), job(ONE, start, start)
    elif definition and (drift := documenter.drifts.of(definition)) and is_wanted(types.CodeActionKind.QuickFix.value):
        diagnostics = [diagnostic(document, definition, drift.message)]
        either = {f": {drift.guess}": True, ": describe the new parameter afresh": False}
        for choice, renamed in (either if drift.doubtful else {"": None}).items():
            action = types.CodeAction(f"Update doc comment{choice}", types.CodeActionKind.QuickFix, diagnostics)
            action.is_preferred = not drift.doubtful
            yield action, replace(job(ONE, start, start), renamed=renamed)
    elif definition and definition.is_documented and is_wanted(ONE) and documenter.everything_missing(definition):
        yield types.CodeAction("Update doc comment", ONE), job(ONE, start, start)
    size = len(document.source.text)
    for title, many in (
        ("Document this selection", job(SELECTION, start, end)),
        ("Document this file", job(FILE, 0, size)),
        ("Update the doc comments in this file", job(STALE, 0, size)),
    ):
        is_offered = is_wanted(many.scope) and (many.scope != STALE or STALE in (only or ()))
        if is_offered and many.start < many.end and _has_work(documenter, document, many):
            yield types.CodeAction(title, many.scope), many


def _has_work(documenter: "Documenter", document: Document, job: Job) -> bool:
    question = job, documenter
    asked, answer = document.memo.get(("work", job.scope), (None, False))
    if asked != question:
        swept = _swept(documenter, job)
        enough = len(swept) > (job.scope == SELECTION)
        answer = enough and (any(not each.is_documented for each in swept) or any(map(documenter.drifts.of, swept)))
        document.memo["work", job.scope] = question, answer
    return bool(answer)


def _swept(documenter: "Documenter", job: Job) -> list[Definition]:
    from gloss.docstrings.coverage import documentable

    found = documentable(documenter.survey, documenter.context.precedents.declared)
    return [
        each
        for each in found
        if job.start <= each.name_start < job.end
        and (each.is_documented or job.scope != STALE)
        and (job.scope != SELECTION or each is not documenter.survey.module)
    ]


def _edit(server: Server, documenter: "Documenter", document: Document, job: Job) -> types.WorkspaceEdit:
    from gloss.docstrings.planning import plan

    if job.scope == ONE:
        planned = plan(documenter, chosen=filter(None, [documenter.survey.at(job.start)]), renamed=job.renamed)
    else:
        planned = plan(documenter, _swept(documenter, job))
    if planned.declined and not planned.changes and job.scope != STALE:
        definition, reason = planned.declined[0]
        raise GlossError(f"Gloss left {definition.name} as it is: {reason}.")
    edits = [types.TextEdit(document.range(edit.start, edit.end), edit.text) for _, edit in planned.changes]
    workspace = server.client_capabilities.workspace
    if not (workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes):
        return types.WorkspaceEdit(changes={document.uri: edits})
    versioned = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(versioned, edits)])
