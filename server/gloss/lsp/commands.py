"""`workspace/executeCommand`: the features that LSP has no request for."""

from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from gloss.lsp.server import Server
from gloss.lsp.sync import path_of
from gloss.lsp.workers import import_late

# Each module is imported when it is first needed, which keeps start-up short.
COMMANDS = {
    "gloss.draftPullRequest": "gloss.pulls.request",
    "gloss.recommendReviewers": "gloss.reviewers.request",
    "gloss.suggestTags": "gloss.questions.request",
}


def register(server: Server) -> None:
    # pygls's own dispatch keeps a future for each call. Its table still holds every feature's commands.
    del server.protocol.fm.builtin_features[types.WORKSPACE_EXECUTE_COMMAND]
    handlers = server.protocol.fm.commands
    for name in COMMANDS:
        handlers[name] = partial(_answer, server, name)

    @server.feature(types.WORKSPACE_EXECUTE_COMMAND)
    async def execute(params: types.ExecuteCommandParams) -> object:
        match params.arguments:
            case [dict(argument)] if params.command in handlers:
                return await handlers[params.command](argument)
        raise JsonRpcInvalidParams(f"The commands are {', '.join(handlers)}; each takes one object")


async def _answer(server: Server, command: str, argument: dict[str, object]) -> object:
    return await server.answer(lambda: _run(server, command, argument))


def _run(server: Server, command: str, argument: dict[str, object]) -> object:
    if command == "gloss.recommendReviewers" and server.projects.folders and not argument.get("root"):
        argument = argument | {"root": str(server.projects.folders[0])}
    for key in ("root", "history"):
        if isinstance(uri := argument.get(key), str) and uri.startswith("file:"):
            argument = argument | {key: str(path_of(uri))}
    return import_late(COMMANDS[command]).answer(argument, server.projects.settings_of(None))
